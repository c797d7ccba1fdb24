"""Finds, for each node, the blocks of the function that hold all its uses. That is the graph's dominator tree."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ...graph.graph import Condition, Graph
from ...graph.nodes import FALSE, LOOPS, TRUE, Node, inside, reached
from ...graph.walker import rows_of

# A choice among more rows than this is written as one flat block, and not as a nest of `else`.
NESTED_ROWS = 12

# The label of a block is TOP, the node that it works out, or (its owner, its part, a number).
TOP = "top"


class Row(NamedTuple):
    test: Node
    truth: bool
    then: Node


def rows(node: Node) -> list[Row]:
    """Those of an `if`, `and` or `or`. The node's last argument is what follows them."""
    if node.op == "if":
        return [Row(test, True, then) for test, then in rows_of(node)]
    return [Row(test, node.op == "or", TRUE if node.op == "or" else FALSE) for test in node.args[:-1]]


def conjuncts(test: Node) -> tuple[Node, ...]:
    return test.args if test.op == "and" else (test,)


class Places:
    def __init__(self, graph: Graph) -> None:
        self._above: dict[Hashable, Hashable] = {}
        self._depth: dict[Hashable, int] = {TOP: 0}
        self.uses: dict[Node, int] = {}
        for node in graph.defaults.values():
            self._use(node, TOP)
        self._conditions(graph.require, TOP)
        for number, branch in enumerate(graph.branches):
            block: Hashable = TOP
            for at, test in enumerate(conjuncts(branch.when)):
                self._use(test, block)
                block = self._block((number, "when", at), block)
            self._conditions((*branch.require, *branch.warn), block)
            for node in (*branch.outputs.values(), *branch.fields):
                self._use(node, block)
        for node in reversed(reached(self.uses)):
            self._arguments(node)

    def around(self, node: Node) -> Iterator[Hashable]:
        """The labels, from the innermost out."""
        label: Hashable = node
        while label in self._above:
            label = self._above[label]
            yield label

    def _conditions(self, conditions: tuple[Condition, ...], block: Hashable) -> None:
        for holds, message in conditions:
            for node in (holds, *message):
                if isinstance(node, Node):
                    self._use(node, block)

    def _arguments(self, node: Node) -> None:
        if node.op in ("if", "and", "or"):
            rest: Hashable = node
            for at, (test, _, then) in enumerate(rows(node)):
                self._use(test, rest)
                self._use(then, self._block((node, "then", at), rest))
                rest = self._block((node, "else", at), rest) if at <= NESTED_ROWS else rest
            return self._use(node.args[-1], rest)
        parts = dict.fromkeys(inside(node), "turn") if node.op in LOOPS else {}
        parts |= {"first": {2: "none"}, "best": {3: "none"}, "attempt": {0: "attempt"}}.get(node.op, {})
        for at, arg in enumerate(node.args):
            self._use(arg, self._block((node, parts[at], 0), node) if at in parts else node)

    def _block(self, label: Hashable, within: Hashable) -> Hashable:
        self._above[label], self._depth[label] = within, self._depth[within] + 1
        return label

    def _use(self, node: Node, block: Hashable) -> None:
        self.uses[node] = self.uses.get(node, 0) + 1
        other = self._above.get(node, block) if node.args else TOP
        while node.args and other != block:
            if self._depth[other] > self._depth[block]:
                other = self._above[other]
            else:
                block = self._above[block]
        self._block(node, other)
