"""What is known of each node at one point of a function: its bounds, given the tests that have passed by there."""

from collections import ChainMap
from typing import Any

from ...graph.builtins import BUILTINS
from ...graph.nodes import Node, const, unguarded
from ...loading.model import CHOICE, INT
from ..interval import ANY, Bounds, Intervals, Items, Span


def meet(a: Bounds, b: Bounds) -> Bounds:
    """Both hold. Where they cannot, the code never runs, and the first will do."""
    if type(a) is type(b) is Span and a.low <= b.high and b.low <= a.high:
        return Span(max(a.low, b.low), min(a.high, b.high))
    if type(a) is type(b) is Items and max(a.shortest, b.shortest) <= min(len(a.spans), len(b.spans)):
        return Items(max(a.shortest, b.shortest), tuple(map(meet, a.spans, b.spans)))
    return a & b or a if type(a) is type(b) is frozenset else a


class Facts(Intervals):
    """The bounds are of exact values, whether or not 64 bits hold them."""

    def move_to(self, known: ChainMap[Any, Bounds], bindings: dict[int, tuple[int, Bounds]]) -> None:
        self.known, self._bindings = known, bindings

    def of_result(self, op: str, args: list[Bounds]) -> Bounds:
        if op == "floor_pow2":
            return self.CASES["pow2"](self.CASES["floor_log2"](*args))
        assert op in BUILTINS
        return self.CASES[op](*args)

    def narrowed(self, node: Node, bounds: Bounds) -> Bounds:
        """For a node that has been worked out."""
        for same in {node, unguarded(node)}:
            bounds = meet(bounds, self.known.get(self.key(same)))
        return bounds

    def assume(self, test: Node, truth: bool = True) -> bool:
        if not super().assume(test, truth):
            return False
        subject, other = (test.args + (test, test))[:2]
        if test.op == "in" and not truth and subject is const(0) and (items := self.value(other)):
            spans = (Span(1, span.high) if span.low == 0 < span.high else span for span in items.spans)
            self.known[self.key(other)] = items._replace(spans=tuple(spans))
        is_equality = test.op in ("==", "!=") and other.op == "const"
        if not (is_equality or test.op == "among"):
            return True
        values, is_one = {other.detail} if is_equality else set(test.detail), truth != (test.op == "!=")
        bounds = self.value(subject)
        if subject.kind == CHOICE and bounds not in (None, ANY):
            self.known[self.key(subject)] = (bounds & values if is_one else bounds - values) or bounds
        elif subject.kind == INT and bounds is not None:
            without = Span(bounds.low + (bounds.low in values), bounds.high - (bounds.high in values))
            return self.narrow(subject, Span(min(values), max(values)) if is_one else without)
        return True
