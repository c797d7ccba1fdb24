"""Bounds every value that a node can take while the inputs range over a box, wherever it does not refuse."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from .. import limits
from ..graph.arithmetic import floor_log2
from ..graph.builtins import FLOAT_ARITHMETIC
from ..graph.graph import Graph
from ..graph.nodes import Node, inside
from ..graph.walker import Walker, rows_of
from ..loading.model import BOOL, INT, SHAPE, Input


class Span(NamedTuple):
    """Both ends are included. A flag is 0 or 1. A sequence has the span of its candidates, which may be empty."""

    low: int
    high: int


class Items(NamedTuple):
    """A list. `spans` has one for each position that the list may have."""

    shortest: int
    spans: tuple[Span, ...]


# A Span, Items, a frozenset of names, ANY for a float or any name, or None where the node always refuses.
Bounds = Any
ANY = "any"
NO, YES, MAYBE = Span(0, 0), Span(1, 1), Span(0, 1)
_LARGEST_PRODUCT = (1 << limits.PRODUCT_BITS) - 1
_ANY_PRODUCT = Span(-_LARGEST_PRODUCT, _LARGEST_PRODUCT)
_NARROWING_DEPTH = 6
_LENGTHS_TOLD_APART = limits.RANK + 1  # a list with more possible lengths gets one span for all its items


def _flag(may_be_true: bool, may_be_false: bool) -> Span:
    return NO if not may_be_true else MAYBE if may_be_false else YES


def hull(each: Iterable[Bounds]) -> Bounds:
    found = [bounds for bounds in each if bounds is not None]
    if len(found) < 2 or ANY in found:
        return ANY if ANY in found else found[0] if found else None
    if type(found[0]) is Span:
        lows, highs = zip(*found, strict=True)
        return Span(min(lows), max(highs))
    if type(found[0]) is Items:
        positions = range(max(len(items.spans) for items in found))
        spans = (hull(items.spans[at] for items in found if at < len(items.spans)) for at in positions)
        return Items(min(items.shortest for items in found), tuple(spans))
    return frozenset().union(*found)


def _meet(a: Span, b: Span) -> Span | None:
    low, high = max(a.low, b.low), min(a.high, b.high)
    return Span(low, high) if low <= high else None


def _add(a: Span, b: Span) -> Span:
    return Span(a.low + b.low, a.high + b.high)


def _times(a: Span, b: Span) -> Span | None:
    if a.low >= 0 and b.low >= 0 and (high := a.high * b.high) <= _LARGEST_PRODUCT:
        return Span(a.low * b.low, high)
    corners = [x * y for x in a for y in b]
    return _meet(Span(min(corners), max(corners)), _ANY_PRODUCT)


def is_near_the_limit(product: Span | None) -> bool:
    return product is None or max(product.high, -product.low) >= _LARGEST_PRODUCT


def _negate(a: Span) -> Span:
    return Span(-a.high, -a.low)


def _divisors(b: Span) -> list[Span]:
    """Its negative part and its positive part."""
    return [part for part in (Span(b.low, min(b.high, -1)), Span(max(b.low, 1), b.high)) if part.low <= part.high]


def _over(a: Span, b: Span) -> Span | None:
    if a.low >= 0 and b.low > 0:
        return Span(a.low // b.high, a.high // b.low)
    corners = [x // y for part in _divisors(b) for y in part for x in a]
    return Span(min(corners), max(corners)) if corners else None


def _remainder(a: Span, b: Span) -> Bounds:
    if b.low == b.high != 0 and a.low // b.low == a.high // b.low:
        return Span(a.low % b.low, a.high % b.low)
    if a.low >= 0 and b.low > 0:
        return a if a.high < b.low else Span(0, min(a.high, b.high - 1))
    return hull(Span(0, part.high - 1) if part.low > 0 else Span(part.low + 1, 0) for part in _divisors(b))


def _align_down(a: Span, b: Span) -> Span | None:
    if b.low == b.high != 0:
        return Span(a.low - a.low % b.low, a.high - a.high % b.low)
    rest = _remainder(a, b)
    return rest and Span(max(a.low - rest.high, 0) if a.low >= 0 else a.low - rest.high, a.high - rest.low)


def _upward(downward: Callable[[Span, Span], Span | None]) -> Callable[[Span, Span], Span | None]:
    return lambda a, b: (found := downward(_negate(a), b)) and _negate(found)


def _pow2(a: Span) -> Span | None:
    exponent = _meet(a, Span(0, limits.PRODUCT_BITS - 1))
    return exponent and Span(1 << exponent.low, 1 << exponent.high)


def _equal(a: Bounds, b: Bounds) -> Span:
    if type(a) is Span:
        return _flag(a.low <= b.high and b.low <= a.high, not a.low == a.high == b.low == b.high)
    if type(a) is type(b) is frozenset:
        return _flag(bool(a & b), len(a | b) > 1)
    return MAYBE


def _less(a: Bounds, b: Bounds) -> Span:
    return _flag(a.low < b.high, a.high >= b.low) if type(a) is Span else MAYBE


def _not(a: Span) -> Span:
    return Span(1 - a.high, 1 - a.low)


def _reduced(step: Callable[[Span, Span], Span | None], start: Span) -> Callable[[Items], Bounds]:
    def over_each_length(items: Items) -> Bounds:
        totals: list[Span | None] = [start]
        for span in items.spans:
            totals.append(totals[-1] and step(totals[-1], span))
        return hull(totals[items.shortest :])

    return over_each_length


def _lengths(items: Items) -> range:
    return range(items.shortest, len(items.spans) + 1)


def _axis(items: Items, index: Span) -> Bounds:
    from_start = items.spans[max(index.low, 0) : max(index.high + 1, 0)]
    from_end = items.spans[max(items.shortest + index.low, 0) : max(len(items.spans) + min(index.high, -1) + 1, 0)]
    return hull(from_start + (from_end if index.low < 0 else ()))


def _exactly(spans: tuple[Span, ...]) -> Items:
    return Items(len(spans), spans)


def _slice(items: Items, start: Span, stop: Span) -> Bounds:
    if start.low < start.high or stop.low < stop.high:
        return Items(0, (hull(items.spans),) * len(items.spans))
    taken = [range(length)[start.low : stop.low] for length in _lengths(items)]
    shortest, longest = min(map(len, taken)), max(map(len, taken))
    if start.low >= 0:
        return Items(shortest, items.spans[start.low : start.low + longest])
    if len(taken) > _LENGTHS_TOLD_APART:
        return Items(shortest, (hull(items.spans),) * longest)
    return hull(_exactly(items.spans[places.start : places.stop]) for places in taken)


def _join(a: Items, b: Items) -> Bounds:
    fitting = [length for length in _lengths(a) if length + b.shortest <= limits.LIST_ITEMS]
    if len(fitting) > _LENGTHS_TOLD_APART:
        longest = min(len(a.spans) + len(b.spans), limits.LIST_ITEMS)
        return Items(a.shortest + b.shortest, (hull(a.spans + b.spans),) * longest)
    return hull(Items(length + b.shortest, (a.spans[:length] + b.spans)[: limits.LIST_ITEMS]) for length in fitting)


def _counted(start: Span, stop: Span) -> Items:
    counts = stop.low - start.high, stop.high - start.low
    shortest, longest = (min(max(count, 0), limits.LIST_ITEMS) for count in counts)
    return Items(shortest, tuple(Span(start.low + at, min(start.high + at, stop.high - 1)) for at in range(longest)))


def candidates_of(source: Span | Items | None) -> Bounds:
    return hull(source.spans) if isinstance(source, Items) else source and _meet(source, source)


def of_value(value: Any) -> Bounds:
    if isinstance(value, tuple):
        return _exactly(tuple(map(of_value, value)))
    return Span(int(value), int(value)) if isinstance(value, int) else frozenset([value]) if type(value) is str else ANY


def accepted(inputs: Mapping[str, Input]) -> dict[str, Bounds]:
    """All that a caller may give."""
    return {name: _accepted(wanted) for name, wanted in inputs.items()}


def _accepted(wanted: Input) -> Bounds:
    size = Span(0, (1 << limits.INPUT_BITS) - 1)
    number = Span(-size.high - 1, size.high) if wanted.signed else size
    kinds = {INT: number, BOOL: MAYBE, SHAPE: Items(0, (number,) * wanted.longest)}
    return kinds.get(wanted.kind) or frozenset(wanted.choices) or ANY


class Intervals(Walker[Bounds]):
    CASES: Mapping[str, Callable[..., Bounds]] = {  # type: ignore[misc]
        "+": _add,
        "-": lambda a, b: Span(a.low - b.high, a.high - b.low),
        "*": _times,
        "//": _over,
        "%": _remainder,
        "negate": _negate,
        "min": lambda a, b: Span(min(a.low, b.low), min(a.high, b.high)),
        "max": lambda a, b: Span(max(a.low, b.low), max(a.high, b.high)),
        "ceil_div": lambda a, b: (
            Span(-(-a.low // b.high), -(-a.high // b.low)) if a.low >= 0 < b.low else _upward(_over)(a, b)
        ),
        "align_up": _upward(_align_down),
        "align_down": _align_down,
        "floor_log2": lambda a: Span(*map(floor_log2, a)),
        "pow2": _pow2,
        "gcd": lambda a, b: Span(int(a.low > 0 or b.low > 0), max(map(abs, (*a, *b)))),
        "largest_divisor": lambda a, b: Span(1, max(1, min(a.high, b.high) if a.low > 0 else b.high)),
        "not": _not,
        "==": _equal,
        "!=": lambda a, b: _not(_equal(a, b)),
        "<": _less,
        "<=": lambda a, b: _not(_less(b, a)),
        ">": lambda a, b: _less(b, a),
        ">=": lambda a, b: _not(_less(a, b)),
        "in": lambda a, items: _flag(any(_meet(a, span) for span in items.spans), True),
        "len": lambda items: Span(items.shortest, len(items.spans)),
        "prod": _reduced(lambda a, b: _times(a, b) or _ANY_PRODUCT, YES),  # a later 0 saves one that is too large
        "sum": _reduced(_add, NO),
        "least": lambda items: hull(items.spans),
        "greatest": lambda items: hull(items.spans),
        "axis": _axis,
        "slice": _slice,
        "join": _join,
        "counted": _counted,
        "halvings": lambda a: Span(0, max(a.high, 0)),
        "count_down": lambda a, step: Span(1, a.high),
        "count_up": lambda a, b: Span(a.low, b.high - 1),
        **dict.fromkeys(("float32", *FLOAT_ARITHMETIC), lambda *_: ANY),
        **dict.fromkeys(("float32_div_is_finite", "float32_mul_is_finite"), lambda a, b: MAYBE),
        "float32_bits": lambda a: Span(0, (1 << 32) - 1),
    }

    def __init__(self, inputs: Mapping[str, Bounds]) -> None:
        super().__init__()
        self.inputs = inputs
        self.known: Any = {}  # `fit` bounds thousands of boxes, and a chain of scopes would take most of its time

    @contextmanager
    def scope(self) -> Iterator[None]:
        outer, self.known = self.known, self.known.copy()
        try:
            yield
        finally:
            self.known = outer

    def value(self, node: Node) -> Bounds:
        return self.known[node] if node in self.known else super().value(node)

    def const(self, node: Node) -> Bounds:
        return of_value(node.detail)

    def input(self, node: Node) -> Bounds:
        return self.inputs[node.detail]

    def given(self, node: Node) -> Bounds:
        return MAYBE

    def apply(self, node: Node, args: Sequence[Bounds]) -> Bounds:
        return None if None in args else self.CASES[node.op](*args)

    def shape(self, node: Node, args: Sequence[Bounds]) -> Bounds:
        return None if None in args else _exactly(tuple(args))

    def among(self, node: Node, args: Sequence[Bounds]) -> Bounds:
        if type(args[0]) is frozenset:
            return _flag(not args[0].isdisjoint(node.detail), not args[0].issubset(node.detail))
        return args[0] and Span(
            *map(max, zip(NO, *(_equal(args[0], of_value(each)) for each in node.detail), strict=True))
        )

    def lookup(self, node: Node, args: Sequence[Bounds]) -> Bounds:
        return args[0] and hull(of_value(result) for key, result in node.detail if _equal(args[0], of_value(key)).high)

    def after(self, node: Node, args: Sequence[Bounds]) -> Bounds:
        return None if None in args else args[-1]

    def refuse(self, node: Node, args: Sequence[Bounds]) -> Bounds:
        return None

    def branch(self, node: Node) -> Bounds:
        # Arms are bounded before their tests are assumed: bounding a shared value anew in each arm is exponential.
        open_rows: list[tuple[Node | None, Node]] = []
        for test, then in [*rows_of(node), (None, node.args[-1])]:
            holds = self.value(test) if test else YES
            if holds is not None and holds.high:
                self.value(then)
                open_rows.append((test, then))
            if holds is None or holds.low:
                break
        if len(open_rows) < 2 or node.kind != INT:
            return hull(self.value(then) for _, then in open_rows)
        arms = []
        with self.scope():
            for condition, then in open_rows:
                with self.scope():
                    arms += [self.value(then)] if condition is None or self.assume(condition) else []
                if condition is None or not self.assume(condition, False):
                    break
        return hull(arms)

    def junction(self, node: Node) -> Bounds:
        decisive, decided = NO if node.op == "and" else YES, False
        for operand in node.args:
            found = self.value(operand)
            if found is None or found == decisive:
                return decisive if decided else found
            decided = decided or found == MAYBE
        return MAYBE if decided else _not(decisive)

    def attempt(self, node: Node) -> Bounds:
        found = self.value(node.args[0])
        return MAYBE if found and found.high else NO

    def _passing(self, loop: Node) -> list[Bounds]:
        """The candidates, and the bounds of what the loop works out for one. Nothing if none can pass its test."""
        candidates = candidates_of(self.value(loop.args[0]))
        if not candidates:
            return []
        with self.bound(loop, candidates):
            where, *others = [self.value(loop.args[index]) for index in inside(loop)]
        return [candidates, where, *others] if where and where.high else []

    def first(self, node: Node) -> Bounds:
        return hull([*self._passing(node)[:1], self.value(node.args[2])])

    def best(self, node: Node) -> Bounds:
        return hull([*self._passing(node)[:1], self.value(node.args[3])])

    def each(self, node: Node) -> Bounds:
        source, passing = self.value(node.args[0]), self._passing(node)
        if not passing or passing[2] is None:
            return source and Items(0, ())
        return Items(source.shortest * passing[1].low, (passing[2],) * len(source.spans))

    def assume(self, test: Node, truth: bool = True) -> bool:
        """Narrows, in this scope, what the test compares. False if the test cannot come out so."""
        found = self.value(test)
        if found is None or found == (NO if truth else YES):
            return False
        self.known[self.key(test)] = YES if truth else NO
        op, args = test.op, test.args
        if op in ("not", "after") or (op == "attempt" and truth):
            return self.assume(args[-1], truth != (op == "not"))
        if op == ("and" if truth else "or"):
            return found != MAYBE or all(self.assume(operand, truth) for operand in args)
        if op not in _ORDERS or args[0].kind != INT:
            return True
        # What the sign of the difference may be.
        signs = [sign for sign in (-1, 0, 1) if _ORDERS[op](sign, 0) == truth]
        a, b = map(self.value, args)
        if a is None or b is None:
            return False
        below, above = (signs[0] if signs[0] >= 0 else None), (signs[-1] if signs[-1] <= 0 else None)
        left = Span(a.low if below is None else b.low + below, a.high if above is None else b.high + above)
        right = Span(b.low if above is None else a.low - above, b.high if below is None else a.high - below)
        return self.narrow(args[0], left) and self.narrow(args[1], right)

    def narrow(self, node: Node, to: Span, depth: int = _NARROWING_DEPTH) -> bool:
        """Takes it, in this scope, that a number lies in a span; and so bounds its operands. False if it cannot."""
        before = self.value(node)
        span = before and _meet(before, to)
        if span is None or span == before:
            return span is not None
        self.known[self.key(node)] = span
        if depth and (node.op == "after" or (node.op == "if" and all(arm.op == "refuse" for arm in node.args[1::2]))):
            return self.narrow(node.args[-1], span, depth - 1)
        if depth and node.op in _OPERANDS and None not in (operands := list(map(self.value, node.args))):
            narrower = zip(node.args, _OPERANDS[node.op](span, *operands), strict=False)
            return all(self.narrow(operand, to, depth - 1) for operand, to in narrower)
        if node.op in ("len", "prod"):
            shortest, spans = self.value(node.args[0])
            if node.op == "len":
                shortest, spans = max(shortest, span.low), spans[: span.high]
            elif span.low > 0 and all(item.low >= 0 for item in spans):
                spans = tuple(_meet(item, Span(1, span.high)) or item for item in spans)
            self.known[self.key(node.args[0])] = Items(shortest, spans)
            return bool(shortest <= len(spans))
        return True


def _factors(result: Span, a: Span, b: Span) -> list[Span]:
    is_positive = result.low > 0 and a.low >= 0 and b.low >= 0
    return [Span(1, result.high // max(other.low, 1)) for other in (b, a)] if is_positive else []


# Where the operands lie, given where the result does.
_OPERANDS: dict[str, Callable[[Span, Span, Span], list[Span]]] = {
    "*": _factors,
    "+": lambda result, a, b: [_add(result, _negate(b)), _add(result, _negate(a))],
    "max": lambda result, a, b: [Span(a.low, result.high), Span(b.low, result.high)],
    "align_up": lambda result, a, b: [Span(a.low, result.high)] * (b.low > 0),
}
_ORDERS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    ">=": operator.ge,
}


class _Survey(Intervals):
    def __init__(self, inputs: Mapping[str, Bounds]) -> None:
        super().__init__(inputs)
        self.seen: dict[Node, Bounds] = {}

    def made(self, node: Node, value: Bounds) -> Bounds:
        self.seen[node] = hull([self.seen.get(node), value])
        return value


def survey(graph: Graph, inputs: Mapping[str, Bounds] | None = None) -> dict[Node, Bounds]:
    """The bounds of each node that a call can reach, wherever the call reaches it. `inputs` narrows or adds some."""
    walker = _Survey(accepted(graph.inputs) | dict(inputs or {}))

    def reach(nodes: Iterable[str | Node]) -> None:
        for node in nodes:
            if isinstance(node, Node):
                walker.value(node)

    def passes(conditions: Iterable[Any]) -> bool:
        for condition in conditions:
            reach([condition.holds, *condition.message])
            if not walker.assume(condition.holds):
                return False
        return True

    reach(graph.defaults.values())
    for branch in graph.branches if passes(graph.require) else ():
        reach([branch.when])
        with walker.scope():
            if walker.assume(branch.when) and passes(branch.require):
                reach([*branch.outputs.values(), *branch.fields])
                reach(piece for condition in branch.warn for piece in (condition.holds, *condition.message))
    return walker.seen
