"""Finds an input on which two programs differ, makes it small, and names the rows responsible."""

import itertools
import time
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import suppress
from typing import Any, NamedTuple

from ...backends.explain import Narrator, Step
from ...errors import InputError, Position
from ...loading.model import ADAPTED, Check, Message
from ...resolve.program import Program
from .calls import Call, Inputs, Outcome
from .samples import USUAL_SIZES

_SAMPLES_AFTER_A_FIND = 150  # to look for a more realistic input, and for a minimum that shrinks
_SHRINK_TRIES = 400


class Cause(NamedTuple):
    side: str
    name: str
    text: str
    at: Position


def flattened(value: Any, path: str = "") -> dict[str, Any]:
    """Each number of a result, under a name such as `data.dims[1]`."""
    if isinstance(value, Mapping):
        members = [(f"{path}.{name}" if path else name, member) for name, member in value.items()]
    elif isinstance(value, list):
        members = [(f"{path}[{index}]", member) for index, member in enumerate(value)]
    else:
        return {path: value}
    return {name: leaf for label, member in members for name, leaf in flattened(member, label).items()}


def shrinks_minimum(old: Outcome, new: Outcome) -> bool:
    before, after = (outcome.outputs.get("min_bytes") if outcome.outputs else None for outcome in (old, new))
    return before is not None and after is not None and after < before


def interest(old: Outcome, new: Outcome, shared: Set[str]) -> int:
    """0 if the outcomes agree; else higher, the more a reviewer would want to see this input.

    `shared` has the labels of the warnings that both sides have. The others are reworded, so only their count matters.
    """
    if old.outputs is None or new.outputs is None:
        answered = old if new.outputs is None else new
        return 0 if answered.outputs is None else 2 + (not answered.warnings)
    if repr(old.outputs) != repr(new.outputs):  # as text, since 0.0 and -0.0 have other bytes
        before, after = ({"template": "", **flattened(each.outputs)} for each in (old, new))
        if any(repr(after.get(name, value)) != repr(value) for name, value in before.items()):
            return 4 + 2 * shrinks_minimum(old, new) + (not old.warnings and not new.warnings)
    said = [sorted(label for label in each.labels if label in shared) for each in (old, new)]
    return int(len(old.warnings) != len(new.warnings) or said[0] != said[1])


def _oddness(inputs: Inputs) -> tuple[int, int]:
    sizes = [size for value in inputs.values() for size in (value if isinstance(value, tuple) else [value])]
    numbers = [size for size in sizes if type(size) is int]
    odd_ranks = sum(abs(len(value) - 2) for value in inputs.values() if isinstance(value, tuple))
    usual = [
        USUAL_SIZES.index(size) if size in USUAL_SIZES else 30 + size.bit_length() + 99 * (size == 0)
        for size in numbers
    ]
    return 40 * odd_ranks + sum(usual) + len(inputs), sum(numbers)


class Pair:
    def __init__(self, old: Call, new: Call) -> None:
        self.old, self.new = old, new
        self._shared = old.labels & new.labels
        self.ample = 6 if "min_bytes" in new.program.outputs else 4  # the most interest, but for warnings

    def interest(self, inputs: Inputs, interpreted: bool = False) -> int:
        return interest(self.old.outcome(inputs, interpreted), self.new.outcome(inputs, interpreted), self._shared)

    def search(self, samples: Iterable[Inputs], count: int, deadline: float) -> Inputs | None:
        best, found = 0, None
        for tried, inputs in enumerate(samples):
            if (level := self.interest(inputs)) > best:
                best, found, count = level, inputs, tried + _SAMPLES_AFTER_A_FIND
            if tried >= count or best > self.ample or time.monotonic() > deadline:
                break
        return found

    def shrunk(self, inputs: Inputs, deadline: float) -> Inputs:
        rank = self.interest(inputs), [-part for part in _oddness(inputs)]
        tries = itertools.count()
        improved = True
        while improved:
            improved = False
            for simpler in self._simpler(inputs):
                plainness = [-part for part in _oddness(simpler)]
                if plainness <= rank[1]:
                    continue
                if next(tries) > _SHRINK_TRIES or time.monotonic() > deadline:
                    return inputs
                if (level := self.interest(simpler)) >= rank[0]:
                    inputs, rank, improved = simpler, (level, plainness), True
                    break
        return inputs

    def _simpler(self, inputs: Inputs) -> Iterator[Inputs]:
        for name, value in inputs.items():
            if not any(name in side.entry.inputs and side.entry.inputs[name].required for side in (self.old, self.new)):
                yield {key: other for key, other in inputs.items() if key != name}
            if type(value) is int:
                yield from (inputs | {name: size} for size in _simpler_sizes(value))
            elif isinstance(value, tuple):
                if len(value) > 4:
                    yield from (inputs | {name: half} for half in (value[: len(value) // 2], value[len(value) // 2 :]))
                    yield inputs | {name: USUAL_SIZES[:1] * len(value)}
                if len(value) > 2:
                    yield from (inputs | {name: shape} for shape in (value[1:], (value[0] * value[1], *value[2:])))
                elif len(value) < 2:
                    yield from (inputs | {name: (lead, *value)} for lead in (8, 1))
                for index, axis in enumerate(value):
                    for size in _simpler_sizes(axis):
                        yield inputs | {name: (*value[:index], size, *value[index + 1 :])}


def _simpler_sizes(size: int) -> list[int]:
    return [*USUAL_SIZES, *(size // divisor for divisor in (64, 8, 7, 5, 3, 2)), size - size % 64]


class _Detective(Narrator):
    def __init__(self, program: Program, inputs: Inputs) -> None:
        super().__init__(program)
        self.spoken: list[Message] = []
        self.given, self.outputs = inputs, Inputs()
        with suppress(InputError):
            self.outputs = {name.removeprefix(ADAPTED): value for name, value in self.result(inputs).items()}

    def text(self, message: Message) -> str:
        self.spoken.append(message)
        return super().text(message)

    def failed_checks(self) -> list[Check]:
        checks = (*self.program.require, *self.program.warn)
        return [check for check in checks if any(check.message is message for message in self.spoken)]

    def forms(self) -> dict[str, list[Step]]:
        by_name: dict[str, list[Step]] = {}
        for step in self.steps.values():
            by_name.setdefault(step.name.partition("(")[0], []).append(step)
        return by_name


def _wording(step: Step) -> str:
    conditions = "".join(f"{row.condition}: " for row in step.rows)
    return f"{conditions}{step.formula}"


def causes(old: Call, new: Call, inputs: Inputs) -> tuple[Cause, ...]:
    """The formulas, rows and checks that ran on one side and not on the other."""
    found: list[Cause] = []
    given = [old.own(inputs), new.own(inputs)]
    for programs in zip(old.programs, new.programs, strict=True):
        before, after = map(_Detective, programs, given)
        found += _causes({"old": before, "new": after})
        given = [before.outputs, after.outputs]
    return tuple(dict.fromkeys(found))


def _causes(runs: dict[str, _Detective]) -> list[Cause]:
    found = []
    for (side, run), other in zip(runs.items(), reversed(runs.values()), strict=True):
        others, inputs = other.forms(), run.given
        for name, steps in run.forms().items():
            if name not in others and name in other.program.values:
                continue  # the other side took another branch above it
            for step in steps:
                if _wording(step) not in map(_wording, others.get(name, [])):
                    found.append(Cause(side, name, _wording(step), step.rows[-1].at if step.rows else step.at))
        failed_there = [check.holds.text for check in other.failed_checks()]
        for check in run.failed_checks():
            if check.holds.text not in failed_there:
                kind = "warn" if check not in run.program.require else "ensure" if check.promise else "require"
                found.append(Cause(side, kind, check.holds.text, check.holds.at))
        for name, wanted in run.program.inputs.items():
            twin = other.program.inputs.get(name)
            if twin and inputs.get(name) in set(wanted.choices) - set(twin.choices):
                found.append(Cause(side, name, f"takes {inputs[name]}", wanted.at))
            elif (
                name not in inputs
                and wanted.default
                and (not twin or not twin.default or twin.default.text != wanted.default.text)
            ):
                found.append(Cause(side, name, f"default {wanted.default.text}", wanted.default.at))
    return found
