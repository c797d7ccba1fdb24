"""One table on one target, as nodes."""

from collections.abc import Mapping
from typing import NamedTuple

from ..loading.model import Definition, Input
from .nodes import Node
from .structs import Record


class Condition(NamedTuple):
    """A `require` or a `warn`. Where `holds` is false, the nodes of `message` are evaluated, and may refuse."""

    holds: Node
    message: tuple[str | Node, ...]


class Branch(NamedTuple):
    """A template, or all of a table that has none. `fields` go with the leaves of `data`, in their order."""

    template: str
    when: Node
    require: tuple[Condition, ...]
    outputs: Mapping[str, Node]
    fields: tuple[Node, ...]
    warn: tuple[Condition, ...]
    data: Record | None


class Graph(NamedTuple):
    """A call is evaluated in the order of the fields here, and then of those of the first branch that applies.

    Outputs and fields refuse where they do not fit their C types. The last branch's `when` is true or refuses.
    """

    inputs: Mapping[str, Input]
    defaults: Mapping[str, Node]
    require: tuple[Condition, ...]
    branches: tuple[Branch, ...]
    origin: Mapping[Node, Definition]  # the first value that each node was found to be

    def roots(self) -> list[Node]:
        conditions = [*self.require, *(each for branch in self.branches for each in (*branch.require, *branch.warn))]
        roots = [piece for each in conditions for piece in (each.holds, *each.message) if isinstance(piece, Node)]
        roots += [node for branch in self.branches for node in (branch.when, *branch.outputs.values(), *branch.fields)]
        return [*self.defaults.values(), *roots]
