"""The built-ins as formulas. A float32 is its bit pattern.

One that has no exact formula is an unknown function with facts about it. Facts are asserted whichever branch a call
takes, so each must hold for any arguments at all.
"""

import operator
from collections.abc import Callable, Iterator
from functools import partial, reduce
from typing import Any, NamedTuple

from ... import limits
from ...graph.arithmetic import float32_bits
from .lists import Facts, Run
from .terms import (
    NUMBER,
    TRUTH,
    choose,
    equal,
    every,
    floor_div,
    implies,
    known,
    negation,
    some,
    term,
    unknown,
)

_WORD, _SIGN, _INFINITY = 64, 1 << 31, 0x7F800000
_MOST_JOINED = 64  # items that are written out


class Shape(NamedTuple):
    """It has an axis for each place that it can have. Those past `length` mean nothing."""

    length: Any
    axes: tuple[Any, ...]

    def items(self) -> Iterator[tuple[Any, Any]]:
        """Each axis, after whether the shape has it."""
        return ((index < self.length, axis) for index, axis in enumerate(self.axes))

    def at(self, index: Any) -> Any:
        rows = enumerate(self.axes[1:], start=1)
        return reduce(lambda rest, row: choose(equal(index, row[0]), row[1], rest), rows, (*self.axes, 0)[0])


def as_run(facts: Facts, items: Shape | Run) -> Run:
    if isinstance(items, Run):
        return items
    return Run(facts, unknown(f"list of {len(items.axes)}", 0, *items.axes), items.at, 0, items.length)


class Steps(NamedTuple):
    """Candidates from `first` to `last`, if `filled`. Halvings have a `step` of None."""

    first: Any
    last: Any
    step: Any
    filled: Any = True

    def precedes(self, one: Any, other: Any) -> Any:
        return one < other if self.step == 1 else other < one


def either(condition: Any, then: Any, otherwise: Any) -> Any:
    """`choose`, for values of any kind. None is the value of a refusal, and gives way to the other."""
    if then is None or otherwise is None:
        return otherwise if then is None else then
    if not isinstance(then, Shape | Run) or known(condition):
        return choose(condition, then, otherwise)
    if isinstance(then, Run) or isinstance(otherwise, Run):
        facts = then.facts if isinstance(then, Run) else otherwise.facts
        return as_run(facts, otherwise).unless(condition, as_run(facts, then))
    pairs = zip(then.axes + otherwise.axes[len(then.axes) :], otherwise.axes + then.axes[len(otherwise.axes) :])  # noqa: B905
    return Shape(choose(condition, then.length, otherwise.length), tuple(choose(condition, *pair) for pair in pairs))


def alike(left: Any, right: Any) -> Any:
    for run, other in ((left, right), (right, left)):
        if isinstance(run, Run) and isinstance(other, Run):
            return run.equals(other)
        if isinstance(run, Run):
            axes = (implies(there, equal(run.at(index), axis)) for index, (there, axis) in enumerate(other.items()))
            found = every(equal(run.length, other.length), *axes)
            run.facts.append(implies(found, equal(run.unknown("prod"), _prod(run.facts, other))))
            return found
    if not isinstance(left, Shape):
        return equal(left, right)
    axes = (implies(there, equal(axis, other)) for (there, axis), other in zip(left.items(), right.axes, strict=False))
    return every(equal(left.length, right.length), *axes)


def in_order(bits: Any) -> Any:
    """A number that compares as the float32 does."""
    return choose(bits < _SIGN, bits, _SIGN - bits)


def is_finite(bits: Any) -> Any:
    return some(every(bits >= 0, bits < _INFINITY), every(bits >= _SIGN, bits < _SIGN + _INFINITY))


def _shape(length: Any, most: int, axis: Callable[[int], Any]) -> Shape:
    return Shape(length, tuple(map(axis, range(length if known(length) else most))))


def _quotient(facts: list[Any], a: Any, b: Any) -> Any:
    found = floor_div(a, b)
    if not known(a) and a.op == "floor" and not known(b, a.args[1]):  # Z3 seldom finds this by itself
        at_once = floor_div(a.args[0], a.args[1] * b)
        facts.append(implies(every(b > 0, negation(equal(a.args[1], 0))), equal(found, at_once)))
    return found


def _remainder(facts: list[Any], a: Any, b: Any) -> Any:
    if known(b) and b > 0:
        return a % b if known(a) else term("mod", NUMBER, a, b)
    left = a - b * floor_div(a, b)
    facts.append(implies(b > 0, left >= 0, left < b))
    return left


def _prod(facts: list[Any], shape: Shape) -> Any:
    axes = [choose(there, axis, 1) for there, axis in shape.items()]
    if known(shape.length):
        return reduce(operator.mul, axes, 1)
    found = unknown("prod", *axes, *[1] * (limits.RANK - len(axes)))
    facts.append(implies(every(*(axis >= 1 for axis in axes)), *(found >= axis for axis in (1, *axes))))
    facts.append(equal(equal(found, 0), some(*(equal(axis, 0) for axis in axes))))
    few = shape.length <= 1
    return choose(few, (*axes, 1)[0], found)


def _pow2(facts: list[Any], a: Any) -> Any:
    facts.append(unknown("pow2", a) > 1 << _WORD)
    return reduce(lambda rest, n: choose(equal(a, n), 1 << n, rest), range(_WORD + 1), unknown("pow2", a))


def _floor_log2(facts: list[Any], a: Any) -> Any:
    facts.append(unknown("floor_log2", a) >= _WORD)
    return reduce(lambda rest, n: choose(a < 2 << n, n, rest), reversed(range(_WORD)), unknown("floor_log2", a))


def _gcd(facts: list[Any], a: Any, b: Any) -> Any:
    found = unknown("gcd", a, b)
    facts += [found >= 0, equal(found, unknown("gcd", b, a)), equal(equal(found, 0), every(equal(a, 0), equal(b, 0)))]
    facts += [implies(number > 0, found <= number, equal(_remainder(facts, number, found), 0)) for number in (a, b)]
    return found


def _largest_divisor(facts: list[Any], a: Any, b: Any) -> Any:
    found = unknown("largest_divisor", a, b)
    facts += [
        found >= 1,
        implies(b >= 1, found <= b),
        implies(a >= 1, found <= a, equal(_remainder(facts, a, found), 0)),
    ]
    return found


def _float32(facts: list[Any], a: Any) -> Any:
    found, one = unknown("float32", a), float32_bits(1.0)
    size = in_order(found)
    facts += [is_finite(found), implies(a > 0, size >= one), implies(a < 0, size <= -one)]
    return choose(equal(a, 0), 0, found)


def _some_float(name: str, facts: list[Any], *args: Any) -> Any:
    found = unknown(name, *args)
    facts += [is_finite(found), implies(every(*(arg < _SIGN for arg in args)), found < _SIGN)]
    return found


def _slice(facts: Facts, shape: Shape | Run, start: Any, stop: Any) -> Shape | Run:
    def clamped(index: Any) -> Any:
        if known(index) and index >= limits.LIST_ITEMS and isinstance(shape, Run):
            return shape.length
        place = choose(index < 0, index + shape.length, index)
        return 0 if index == 0 else choose(place < 0, 0, choose(place > shape.length, shape.length, place))

    first, last = clamped(start), clamped(stop)
    if isinstance(shape, Run):
        return shape.cut(first, last)
    most = min(len(shape.axes), -start) if known(start) and start < 0 else len(shape.axes)
    return _shape(choose(last > first, last - first, 0), most, lambda index: shape.at(first + index))


def _counted(facts: Facts, a: Any, b: Any) -> Shape | Run:
    if known(a, b) and b - a <= limits.LIST_ITEMS:
        return Shape(max(b - a, 0), tuple(range(a, b)))
    return Run(facts, unknown("counted"), lambda place: place, a, choose(a < b, b, a))


def _join(facts: Facts, a: Shape | Run, b: Shape | Run) -> Shape | Run:
    if isinstance(a, Run) or isinstance(b, Run) or len(a.axes) + len(b.axes) > _MOST_JOINED:
        return as_run(facts, a).joined(as_run(facts, b))

    def axis(index: int) -> Any:
        return choose(index < a.length, a.at(index), b.at(index - a.length))

    return _shape(a.length + b.length, len(a.axes) + len(b.axes), axis)


def _extreme(beats: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    def better(best: Any, item: tuple[Any, Any]) -> Any:
        return choose(every(item[0], beats(item[1], best)), item[1], best)

    return lambda facts, shape: reduce(better, shape.items(), shape.at(0))


# Each takes the list of facts to add to, and then its arguments.
CASES: dict[str, Callable[..., Any]] = {
    "+": lambda _, a, b: a + b,
    "-": lambda _, a, b: a - b,
    "*": lambda _, a, b: a * b,
    "<": lambda _, a, b: a < b,
    "==": lambda _, a, b: alike(a, b),
    "not": lambda _, a: negation(a),
    "//": _quotient,
    "%": _remainder,
    "pow2": _pow2,
    "floor_log2": _floor_log2,
    "gcd": _gcd,
    "largest_divisor": _largest_divisor,
    "float32": _float32,
    "float32_bits": lambda _, a: a,
    **{name: partial(_some_float, name) for name in ("float32_div", "float32_mul", "float32_sqrt")},
    "float32_mul_is_finite": lambda _, a, b: unknown("finite product", a, b, sort=TRUTH),
    "float32_div_is_finite": lambda _, a, b: some(
        in_order(b) >= float32_bits(1.0), unknown("finite", a, b, sort=TRUTH)
    ),
    "len": lambda _, shape: shape.length,
    "prod": _prod,
    "sum": lambda _, shape: sum(choose(there, axis, 0) for there, axis in shape.items()),
    "least": _extreme(operator.lt),
    "greatest": _extreme(operator.gt),
    "in": lambda _, a, shape: some(*(every(there, equal(a, axis)) for there, axis in shape.items())),
    "axis": lambda _, shape, index: shape.at(choose(index < 0, index + shape.length, index)),
    "slice": _slice,
    "join": _join,
    "counted": _counted,
    "halvings": lambda _, a: Steps(choose(a > 0, a, 0), 0, None),
    "count_up": lambda _, a, b: Steps(a, b - 1, 1, a < b),
    "count_down": lambda facts, a, b: Steps(a, 1 + _remainder(facts, a - 1, b), 0 - b, every(a > 0, b > 0)),
}

# Those that differ where a list is a Run.
LONG_CASES: dict[str, Callable[..., Any]] = {
    "prod": lambda _, run: run.total("prod"),
    "sum": lambda _, run: run.total("sum"),
    "least": lambda _, run: run.extreme(operator.lt),
    "greatest": lambda _, run: run.extreme(operator.gt),
    "in": lambda _, a, run: run.holds(a),
}
