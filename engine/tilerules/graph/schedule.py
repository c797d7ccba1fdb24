"""Helps a back end that writes statements to work each node out once, and no sooner than it is needed."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from ..loading.model import UNKNOWN
from .nodes import LOOPS, Node


class Schedule:
    def __init__(self, roots: list[Node], arguments: Callable[[Node], Sequence[Node]] = lambda node: node.args) -> None:
        """`arguments` may leave out tests and arms of an `if` that the back end never writes."""
        self._arguments = arguments
        self.uses = Counter(roots)
        waiting = list(self.uses)
        while waiting:
            for arg in arguments(waiting.pop()):
                waiting += [] if arg in self.uses else [arg]
                self.uses[arg] += 1
        self.nodes = sorted(self.uses, key=lambda node: node.serial)
        self._needs: dict[Node, int] = {}  # a set of `nodes`, as bits
        for place, node in enumerate(self.nodes):
            self._needs[node] = 1 << place | self._needs_of_arguments(node)

    def certain(self, roots: Iterable[Node]) -> list[Node]:
        """The nodes that are evaluated whenever all these are and none refuses, each after its arguments."""
        bits = 0
        for root in roots:
            bits |= self._needs.get(root, 0)
        return [self.nodes[place] for place, bit in enumerate(reversed(f"{bits:b}")) if bit == "1"]

    def _needs_of_arguments(self, node: Node) -> int:
        needs, args = self._needs, self._arguments(node)
        if node.op == "if":
            later = None if args[-1].kind == UNKNOWN else needs[args[-1]]
            for test, then in reversed(list(zip(args[:-1:2], args[1::2], strict=True))):
                if then.kind != UNKNOWN:
                    later = needs[then] if later is None else later & needs[then]
                later = None if later is None else later | needs[test]
            return later or needs[args[0]]
        bits = 0
        for arg in args[:1] if node.op in (*LOOPS, "and", "or") else () if node.op in ("attempt", "refuse") else args:
            bits |= needs[arg]
        return bits
