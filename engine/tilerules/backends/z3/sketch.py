"""Leaves out what lies far from a question. What is left out may be anything in its interval, so a proof stands."""

import heapq
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ...graph.nodes import Node, make, reached, refuse
from ...loading.model import BOOL, INT, SEQUENCE, SHAPE, UNKNOWN, Input
from ..interval import Intervals, Items, Span, accepted, hull

_ASIDE = 4  # how much further off a guard lies, or a node that matters only for its refusals
_WIDEST = 1 << 64  # larger bounds only slow the solver


class Sketches:
    """Of `nodes`, where all the `guards` are true. `watched` has the causes of refusals that must stay apart."""

    def __init__(
        self, nodes: Sequence[Node], guards: Sequence[Node], inputs: Mapping[str, Input], watched: Collection[str]
    ) -> None:
        self.nodes, self.guards, self.all = nodes, guards, reached([*nodes, *guards])
        self._intervals = Intervals(accepted(inputs))
        for guard in guards:
            self._intervals.assume(guard)
        self._causes: dict[Node, frozenset[str]] = {}
        for node in self.all:
            own = [node.detail.what if node.detail.what in watched else "other"] if node.op == "refuse" else []
            self._causes[node] = frozenset(own).union(*map(self._causes.__getitem__, node.args))

    def keeping(self, size: int) -> dict[Node, Node]:
        """Each root, with no more than the nearest `size` numbers worked out, and no list made item by item."""
        waiting = [
            (far, node.serial, node) for far, roots in ((0, self.nodes), (_ASIDE, self.guards)) for node in roots
        ]
        heapq.heapify(waiting)
        is_kept: dict[Node, bool] = {}
        while waiting:
            far, _, node = heapq.heappop(waiting)
            if node not in is_kept:
                is_free = node.kind in (BOOL, SEQUENCE, UNKNOWN) or not node.args
                is_kept[node] = is_free or (size > 0 and node.op != "each")
                size -= is_kept[node] and not is_free
                for arg in node.args if is_kept[node] else ():
                    step = _ASIDE if node.op == "after" and arg is not node.args[-1] else not is_free
                    heapq.heappush(waiting, (far + step, arg.serial, arg))
        made: dict[Node, Node] = {}
        for node in (node for node in self.all if node in is_kept):
            args = map(made.__getitem__, node.args)
            made[node] = make(node.op, node.kind, args, node.detail) if is_kept[node] else self._anything(node)
        return made

    def _anything(self, node: Node) -> Node:
        variables = [make("var", INT, detail=level) for level in sorted(node.free)]
        bounds: Any = None if node.free or node.kind not in (INT, SHAPE) else self._intervals.value(node)
        span = hull(bounds.spans) if isinstance(bounds, Items) else bounds
        ends = [end if abs(end) <= _WIDEST else None for end in span] if isinstance(span, Span) else [None, None]
        value, rows = make("anything", node.kind, variables, (node, *ends)), list[Node]()
        for cause in sorted(self._causes[node] | {"absent"} if node.can_miss else self._causes[node]):
            rows += make("anything", BOOL, variables, ((node, cause), None, None)), refuse(cause)
        return make("if", node.kind, (*rows, value)) if node.can_refuse else value
