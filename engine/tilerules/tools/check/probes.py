"""Calls a table on chosen inputs, and notes all that goes wrong. Whatever `check` reports has been seen here."""

import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

from ... import limits
from ...backends.explain import Trace
from ...backends.reference import Evaluation
from ...errors import InputError, Position
from ...graph.structs import C_RANGES, leaves
from ...loading.model import TEMPLATE, Body, Check, Expression, Refusal, Row, Rows, Search
from ...resolve.program import Program
from ..diff.calls import Call, Inputs
from ..diff.samples import Sampler

# A called table's C types and promises. A promise about that table must hold even where they refuse.
NOT_ASSUMED = ("range", "promise")
_BY_ZERO, _UNDEFINED = "by zero", "undefined"
_SHRINK_TRIES = 1500


class _Stop(InputError):
    def __init__(self, error: InputError, cause: str, formula: Expression | None = None) -> None:
        super().__init__(*error.args)
        self.cause, self.formula = cause, formula


class Probe(Trace):
    """One traced call, which never raises. It tests every promise, and goes on past a C type."""

    def __init__(self, program: Program, inputs: Inputs, steps: int = limits.SEARCH_STEPS) -> None:
        super().__init__(program)
        self.inputs, self.refusal = inputs, ""
        self.search_steps = self._first_step = limits.SEARCH_STEPS - steps
        self.kept: set[Position] = set()
        self.broken: dict[Position, tuple[Check, str]] = {}  # with why it cannot be worked out, if so
        self.overflows: dict[str, tuple[str, int]] = {}  # by label: the value's name, and what it comes to
        self.zero_division: Expression | None = None
        self.admitted = self.inverted = self.lenient = False
        try:
            values, warnings = self.run(inputs)
        except InputError as error:
            self.refusal = str(error)
            if isinstance(stop := error.__context__, _Stop) and stop.cause == _BY_ZERO and not self.overflows:
                self.zero_division = stop.formula
            return
        sizes = dict(zip(program.cases[self.template].outputs, values, strict=False))
        least, most = sizes.get("min_bytes", 0), sizes.get("max_bytes", float("inf"))
        self.inverted = not warnings and not self.overflows and least > most

    @property
    def cost(self) -> int:
        return 10 + len(self) + (self.search_steps - self._first_step) // 4

    def course(self) -> Any:
        """What tells apart two calls that go different ways."""
        flags = {name for name, value in self.items() if value is True}
        return self.admitted, self.fired, flags, self.overflows.keys()

    def require(self) -> None:
        checks = [check for check in self.program.require if check.template == self.template]
        for check in checks:
            if not check.promise and not self.formula(check.holds):
                raise InputError(self.text(check.message))
        self.admitted = bool(self.template) or TEMPLATE not in self.program.values
        for error in [error for check in checks if check.promise if (error := self._test(check))]:
            raise error

    def _test(self, check: Check) -> InputError | None:
        try:
            if self.formula(check.holds):
                self.kept.add(check.holds.at)
                return None
            self.broken[check.holds.at] = check, ""
            return InputError(self.text(check.message))
        except _Stop as stop:
            if stop.cause in NOT_ASSUMED and not self.lenient:
                self.lenient = True
                self._test(check)
            elif stop.cause == _BY_ZERO or (stop.cause not in NOT_ASSUMED and self._has_results()):
                self.broken.setdefault(check.holds.at, (check, str(stop)))
            return stop
        except InputError as error:
            return error

    def _has_results(self) -> bool:
        """A missing axis or a called table may be how the table refuses an input, with no fault of the promise's."""
        outputs, data = self.program.cases[self.template]
        with suppress(InputError):
            return all(self[name] is not None for name in (*outputs, *(leaf.value for leaf in leaves(data))))
        return False

    def output(self, label: str, c_type: str, name: str) -> Any:
        value, bounds = self[name], C_RANGES.get(c_type)
        if bounds and not bounds[0] <= value <= bounds[1]:
            self.overflows[label] = name, value
        return value

    def fire(self, body: Rows) -> Row:
        if self.lenient:
            body = Rows(tuple(row for row in body.rows if getattr(row.then, "cause", "") not in NOT_ASSUMED))
        return Evaluation.fire(self, body) if self.overflows else super().fire(body)  # a call ends at the first

    def passes(self, search: Search) -> Any:
        outer, self.lenient = self.lenient, self.lenient and not search.forgiving
        try:
            return super().passes(search)
        finally:
            self.lenient = outer

    def body(self, body: Body) -> Any:
        if type(body) is Refusal and body.cause != "absent":
            raise _Stop(InputError(self.text(body.message)), body.cause)
        return super().body(body)

    def failure(self, expression: Expression, error: Exception) -> InputError:
        cause = _BY_ZERO if isinstance(error, ZeroDivisionError) else _UNDEFINED
        return _Stop(super().failure(expression, error), cause, expression)


def explore(call: Call, seeds: Sequence[Inputs], seed: int) -> Iterator[Probe]:
    """The examples, then without end: samples, admitted inputs with one number changed, and the edges between."""
    rng, admitted = random.Random(seed), list[Probe]()

    def probed(inputs: Inputs) -> Probe:
        probe = Probe(call.program, inputs, limits.SEARCH_STEPS // 20)
        admitted.extend([probe] * probe.admitted)
        return probe

    samples = iter(Sampler([call], seeds))
    yield from map(probed, itertools.islice(samples, len(seeds)))
    for turn in itertools.count():
        yield probed(next(samples))
        if not admitted or not (places := _places((near := rng.choice(admitted)).inputs)):
            continue
        place, low = rng.choice(list(places.items()))
        bits = rng.randint(0, rng.choice((8, 14, 20, 24, 34, limits.INPUT_BITS)))
        high = rng.choice((rng.getrandbits(bits), rng.getrandbits(bits), (1 << bits) - 1, low + 1, max(low - 1, 0)))
        yield (far := probed(_with(near.inputs, place, min(high, (1 << limits.INPUT_BITS) - 1))))
        while turn % 4 == 0 and far.course() != near.course() and abs(high - low) > 1:
            middle = _between(low, high)
            yield (probe := probed(_with(near.inputs, place, middle)))
            low, high = (middle, high) if probe.course() == near.course() else (low, middle)
            admitted[-1:] = admitted[-1:] if abs(high - low) < 3 or not probe.admitted else []


def _between(one: int, other: int) -> int:
    low, high = sorted((one, other))
    return 1 << (low.bit_length() + high.bit_length()) // 2 if high > 8 * low >= 0 and high > 8 else (low + high) // 2


def _places(inputs: Inputs) -> dict[tuple[str, int], int]:
    """Each number among them, by its input and its axis."""
    return {
        (name, index): number
        for name, value in inputs.items()
        for index, number in enumerate(value if isinstance(value, tuple) else [value])
        if type(number) is int
    }


def _with(inputs: Inputs, place: tuple[str, int], number: int) -> Inputs:
    name, index = place
    old = inputs[name]
    return {**inputs, name: (*old[:index], number, *old[index + 1 :]) if isinstance(old, tuple) else number}


def size_of(inputs: Inputs) -> int:
    return max(map(abs, _places(inputs).values()), default=0)


def shrunk(program: Program, inputs: Inputs, shows: Callable[[Probe], Any]) -> Inputs:
    """Smaller inputs that show the same."""
    budget = 100 * _SHRINK_TRIES
    while True:
        for smaller in _smaller(program, inputs):
            probe = Probe(program, smaller, limits.SEARCH_STEPS // 20)
            budget -= max(probe.cost, 100)
            if budget < 0:
                return inputs
            if shows(probe):
                inputs = smaller
                break
        else:
            return inputs


def _smaller(program: Program, inputs: Inputs) -> Iterator[Inputs]:
    for name, value in inputs.items():
        if not program.inputs[name].required:
            yield {key: other for key, other in inputs.items() if key != name}
        if isinstance(value, tuple) and len(value) > 1:
            parts = [value[: len(value) // 2], value[1:], value[:-1], (value[0] * value[1], *value[2:])]
            yield from ({**inputs, name: part} for part in dict.fromkeys(parts))
    places = _places(inputs)
    for step in range(5):  # the long strides first
        for place, number in places.items():
            strides = [number - (number >> shift) for shift in range(1, min(number.bit_length(), 40))]
            powers = [(1 << bits) + odd for bits in range(number.bit_length()) for odd in (0, 1)]
            for less in ([1], powers, range(3, 17), strides, range(number - 1, number - 9, -1))[step]:
                if 0 < less < number:
                    yield _with(inputs, place, less)
                    if [*places.values()].count(number) > 1:  # shapes that must agree
                        alike = [each for each, other in places.items() if other == number]
                        yield reduce(lambda changed, each: _with(changed, each, less), alike, inputs)  # noqa: B023
