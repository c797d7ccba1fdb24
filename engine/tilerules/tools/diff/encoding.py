"""Translates terms into Z3 formulas over unbounded integers.

Whatever is not spelled out exactly (a long search, a float, the product of a shape of unknown rank) becomes a free
variable with true facts about it. So "no such input" is a proof, and every input found must be replayed.
"""

import itertools
import operator
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

import z3

from ... import limits
from ...graph.arithmetic import floor_log2, halvings
from ...loading.model import BOOL, INT, SHAPE
from .logic import Shape, choose, equal, every, floor_div, known, modulo, negation, product_of, some
from .terms import Domain, Term

PROOF_RANK = 8
_UNROLLED = 16
_WORD = 64

Candidates = Mapping[int, Any]


class Value(NamedTuple):
    """`ok`: it has a value. `hit`: its first failure is the one being watched for."""

    value: Any
    ok: Any = True
    hit: Any = False


def in_turn(steps: Sequence[Value], value: Any = None) -> Value:
    """Evaluate these in order, stopping at the first failure."""
    ok, hit = True, False
    for step in steps:
        ok, hit = every([ok, step.ok]), some([hit, every([ok, step.hit])])
    return Value(None if ok is False else value, ok, hit)


def _branch(test: Value, then: Callable[[], Value], otherwise: Callable[[], Value]) -> Value:
    if test.ok is False:
        return test
    if known(test.value):
        taken = then() if test.value else otherwise()
    else:
        taken = Value(*(choose(test.value, a, b) for a, b in zip(then(), otherwise(), strict=True)))
    return in_turn([test, taken], taken.value)


_TOTAL: dict[str, Callable[..., Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "negate": operator.neg, "not": negation},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": equal},
    "!=": lambda left, right: negation(equal(left, right)),
    "min": lambda *numbers: reduce(lambda a, b: choose(a < b, a, b), numbers),
    "max": lambda *numbers: reduce(lambda a, b: choose(a > b, a, b), numbers),
    "tuple": lambda *axes: Shape(len(axes), axes),
    "len": lambda shape: shape.length,
    "in": lambda item, shape: some(every([i < shape.length, equal(item, axis)]) for i, axis in enumerate(shape.axes)),
    "after": lambda *values: values[-1],
    "halvings": lambda *ends: ends,
    "count_up": lambda *ends: ends,
}
_DIVIDING: dict[str, Callable[[Any, Any], Any]] = {
    "//": floor_div,
    "%": modulo,
    "ceil_div": lambda number, divisor: (
        floor_div(number + divisor - 1, divisor) if known(divisor) and divisor > 0 else -floor_div(-number, divisor)
    ),
    "align_up": lambda number, divisor: _DIVIDING["ceil_div"](number, divisor) * divisor,
    "align_down": lambda number, divisor: floor_div(number, divisor) * divisor,
}


class Encoder:
    """`fixed` pins inputs: a flag or choice to its value, a shape to its rank. `watch` is "mark" or "division"."""

    def __init__(self, domains: Mapping[str, Domain], fixed: Mapping[str, Any], watch: str = "") -> None:
        self.domains, self.fixed, self.watch = domains, fixed, watch
        self.facts: list[Any] = []
        self.symbols: dict[Any, int] = {}
        self.inputs: dict[str, Any] = {}
        self._values: dict[Any, tuple[Value, list[Any]]] = {}

    def symbol(self, name: Any) -> int:
        return self.symbols.setdefault(name, len(self.symbols))

    def input(self, name: str) -> Any:
        if name not in self.inputs:
            kind, choices = self.domains[name]
            if kind == SHAPE:
                self.inputs[name] = self._shape(name)
            elif kind == INT:
                self.inputs[name] = self._size(name)
            elif kind == BOOL:
                self.inputs[name] = self.fixed[name] if name in self.fixed else z3.Bool(name)
            elif name in self.fixed or len(choices) == 1:
                self.inputs[name] = self.symbol(self.fixed.get(name, choices[0]))
            else:
                self.inputs[name] = z3.Int(name)
                self.facts.append(self.among(self.inputs[name], choices))
        return self.inputs[name]

    def among(self, value: Any, names: Sequence[str]) -> Any:
        return some(value == self.symbol(name) for name in names)

    def _size(self, name: str) -> Any:
        size = z3.Int(name)
        self.facts += [size >= 0, size < 1 << limits.INPUT_BITS]
        return size

    def _shape(self, name: str) -> Shape:
        axes = tuple(self._size(f"{name}[{index}]") for index in range(self.fixed.get(name, PROOF_RANK)))
        if name in self.fixed:
            return Shape(len(axes), axes)
        length = z3.Int(f"len {name}")
        self.facts += [length >= 0, length <= PROOF_RANK, *(z3.Or(i < length, a == 1) for i, a in enumerate(axes))]
        return Shape(length, axes, self._product(Shape(length, axes)))

    def _product(self, shape: Shape) -> Any:
        if shape.product is not None or known(shape.length):
            return product_of(shape) if shape.product is None else shape.product
        product = self._opaque(f"prod {len(shape.axes)}", *shape.axes)
        positive = every(axis >= 1 for axis in shape.axes)
        self.facts += [
            some([negation(positive), every(product >= axis for axis in shape.axes)]),
            equal(product == 0, some(axis == 0 for axis in shape.axes)),
            some([negation(every(axis == 1 for axis in shape.axes[1:])), product == shape.axis(0)]),
        ]
        return product

    def _opaque(self, name: str, *numbers: Any) -> Any:
        return z3.Function(name, *[z3.IntSort()] * (len(numbers) + 1))(*numbers)

    def term(self, term: Term, candidates: Candidates = {}) -> Value:  # noqa: B006
        bound = [candidates.get(level) for level in sorted(term.loose)]
        key = (term, *(value.get_id() if isinstance(value, z3.ExprRef) else str(value) for value in bound))
        if key not in self._values:
            self._values[key] = self._encode(term, candidates), bound  # `bound` is kept alive, for its ids
        return self._values[key][0]

    def _encode(self, term: Term, candidates: Candidates) -> Value:
        op, args = term.op, term.args
        if op == "constant":
            return Value(term.payload if known(term.payload) else self.symbol(term.payload))
        if op == "input":
            return Value(self.input(term.payload))
        if op == "candidate":
            return Value(candidates.get(term.payload, z3.Int(f"candidate {term.payload}")))
        if op in ("refuse", "mark"):
            return Value(None, False, op == self.watch)
        if op == "if":
            test, then, otherwise = args
            return _branch(
                self.term(test, candidates),
                lambda: self.term(then, candidates),
                lambda: self.term(otherwise, candidates),
            )
        steps = [self.term(arg, candidates) for arg in (args[:1] if op == "search" else args)]
        if any(step.ok is False for step in steps):
            return in_turn(steps)
        values = [step.value for step in steps]
        last = self._search(term, values[0], candidates) if op == "search" else self._apply(term, values)
        return in_turn([*steps, last], last.value)

    def _apply(self, term: Term, values: list[Any]) -> Value:
        op, first = term.op, values[0] if values else None
        if op in _TOTAL:
            return Value(_TOTAL[op](*values))
        if op in _DIVIDING or op == "float32_div":
            value = _DIVIDING[op](*values) if op in _DIVIDING else self._opaque(op, *values)
            return Value(value, values[1] != 0, self.watch == "division" and values[1] == 0)
        if op == "lookup":
            rows = [[side if known(side) else self.symbol(side) for side in pair] for pair in term.payload]
            found = reduce(lambda rest, row: choose(first == row[0], row[1], rest), rows, 0)
            return Value(found, some(first == key for key, _ in rows))
        if op == "prod":
            return Value(self._product(values[0]))
        if op == "axis":
            shape, index = values
            position = choose(index < 0, index + shape.length, index)
            return Value(shape.axis(position), every([position >= 0, position < shape.length]))
        if op == "slice":
            return Value(_slice(*values))
        if op == "count_down":
            return Value(tuple(values), values[1] >= 1)
        return self._numeric(op, values)

    def _numeric(self, op: str, values: list[Any]) -> Value:
        number = values[0]
        if op == "pow2":
            ok = every([number >= 0, number < limits.PRODUCT_BITS])
            if known(number):
                return Value(1 << number if ok else None, ok)
            exact = range(_WORD + 1)
            return Value(reduce(lambda rest, n: z3.If(number == n, 1 << n, rest), exact, self._opaque(op, number)), ok)
        if op in ("floor_log2", "floor_pow2"):
            result: Callable[[int], int] = (lambda n: 1 << n) if op == "floor_pow2" else (lambda n: n)
            if known(number):
                return Value(result(floor_log2(number)))
            beyond = self._opaque(op, number)
            self.facts.append(beyond >= result(_WORD))
            return Value(
                reduce(lambda rest, n: z3.If(number < 2 << n, result(n), rest), reversed(range(_WORD)), beyond)
            )
        found = self._opaque(op, *values)
        if op == "largest_divisor":
            ok = every([number >= 0, values[1] >= 1])
            self.facts.append(some([negation(ok), every([found >= 1, found <= values[1]])]))
            return Value(found, ok)
        assert op == "float32_bits"
        self.facts.append(z3.And(found >= 0, found < 1 << 32))
        return Value(found)

    def _search(self, term: Term, ends: tuple[Any, ...], candidates: Candidates) -> Value:
        source, where, otherwise = term.args

        def test(candidate: Any) -> Value:
            return self.term(where, {**candidates, term.payload: candidate})

        def from_here(remaining: list[Any]) -> Value:
            if not remaining:
                return self.term(otherwise, candidates)
            return _branch(test(remaining[0]), lambda: Value(remaining[0]), lambda: from_here(remaining[1:]))

        if known(*ends):
            sequence = (
                halvings(*ends)
                if source.op == "halvings"
                else range(*ends)
                if source.op == "count_up"
                else range(ends[0], 0, -ends[1])
            )
            few = list(itertools.islice(sequence, _UNROLLED + 1))
            if len(few) <= _UNROLLED:
                return from_here(few)
        found, exists = z3.FreshInt("found"), z3.FreshBool("exists")
        low, high = _lowest_and_highest(source.op, ends)
        passed, endless = test(found), source.op == "halvings"
        holds = passed.ok is not False and some([negation(passed.ok), passed.value])
        self.facts.append(z3.Implies(exists, every([holds, found >= low, found <= high])))
        if endless and (at_zero := test(0)).ok is True:  # halvings end at 0, which most tests let through
            self.facts.append(z3.Implies(at_zero.value, exists))
        tried = Value(exists, True if passed.ok is True else z3.FreshBool("ok"), False)
        tried = tried._replace(hit=passed.hit is not False and every([negation(tried.ok), z3.FreshBool("hit")]))
        return _branch(tried, lambda: Value(found), lambda: self.term(otherwise, candidates))


def _lowest_and_highest(sequence: str, ends: tuple[Any, ...]) -> tuple[Any, Any]:
    if sequence == "count_up":
        return ends[0], ends[1] - 1
    return (1, ends[0]) if sequence == "count_down" else (0, choose(ends[0] > 0, ends[0], 0))


def _slice(shape: Shape, start: Any, stop: Any = None) -> Shape:
    def clamped(index: Any) -> Any:
        position = choose(index < 0, index + shape.length, index)
        return choose(position < 0, 0, choose(position > shape.length, shape.length, position))

    first, last = clamped(start), shape.length if stop is None else clamped(stop)
    length = choose(last > first, last - first, 0)
    rank = length if known(length) else len(shape.axes)
    return Shape(length, tuple(choose(index < length, shape.axis(first + index), 1) for index in range(rank)))
