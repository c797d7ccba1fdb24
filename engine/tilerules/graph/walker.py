"""The one walk over a graph. A back end says what each sort of node becomes."""

from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any, ClassVar, Generic, TypeVar

from .builtins import BUILTINS
from .nodes import Node, as_branch
from .translate import expansion

V = TypeVar("V")

LAZY = ("if", "and", "or", "attempt", "first", "best", "each")


class Walker(ABC, Generic[V]):
    """Works each node out once in a scope, and once for each binding of the variables that it reads.

    A method that is given `args` gets them worked out, from left to right. The others call `value` on what they need.
    """

    # What the back end does for each built-in. One that expands may be left out.
    CASES: ClassVar[Mapping[str, Any]]

    def __init__(self) -> None:
        self.known: ChainMap[Any, V] = ChainMap()
        self._bindings: dict[int, tuple[int, V]] = {}
        self._binding_numbers = count()

    @classmethod
    def uncovered(cls) -> list[str]:
        return [name for name, builtin in BUILTINS.items() if name not in cls.CASES and not builtin.expands]

    def key(self, node: Node) -> Any:
        return (node, *(self._bindings[level][0] for level in sorted(node.free))) if node.free else node

    def value(self, node: Node) -> V:
        """Recurses only into lazy nodes, so that a long chain of arithmetic takes no stack."""
        waiting = [node]
        while waiting:
            top = waiting[-1]
            if self.key(top) not in self.known:
                eager = () if top.op in LAZY else top.args
                if missing := [arg for arg in reversed(eager) if self.key(arg) not in self.known]:
                    waiting += missing
                    continue
                found = self._visit(top, [self.known[self.key(arg)] for arg in eager])
                self.known[self.key(top)] = self.made(top, found)
            waiting.pop()
        return self.known[self.key(node)]

    @contextmanager
    def scope(self) -> Iterator[None]:
        """What is worked out inside is forgotten afterwards."""
        outer, self.known = self.known, self.known.new_child()
        try:
            yield
        finally:
            self.known = outer

    @contextmanager
    def bound(self, loop: Node, value: V) -> Iterator[None]:
        """Inside, the loop's variable has this value."""
        outer, self._bindings = (
            self._bindings,
            {**self._bindings, loop.detail.level: (next(self._binding_numbers), value)},
        )
        try:
            yield
        finally:
            self._bindings = outer

    def _visit(self, node: Node, args: list[V]) -> V:
        if node.op == "var":
            return self._bindings[node.detail][1]
        if node.op in self.CASES:
            return self.apply(node, args)
        if node.op in BUILTINS:
            return self.value(expansion(node))
        method: Callable[..., V] = getattr(
            self, {"if": "branch", "and": "junction", "or": "junction"}.get(node.op, node.op)
        )
        return method(node) if node.op in LAZY or node.op in ("const", "input", "given") else method(node, args)

    def made(self, node: Node, value: V) -> V:
        """A chance to name or simplify each result."""
        return value

    def junction(self, node: Node) -> V:
        return self.value(as_branch(node.op, node.args))

    @abstractmethod
    def const(self, node: Node) -> V: ...
    @abstractmethod
    def input(self, node: Node) -> V: ...
    @abstractmethod
    def given(self, node: Node) -> V: ...
    @abstractmethod
    def apply(self, node: Node, args: Sequence[V]) -> V: ...
    @abstractmethod
    def shape(self, node: Node, args: Sequence[V]) -> V: ...
    @abstractmethod
    def among(self, node: Node, args: Sequence[V]) -> V: ...
    @abstractmethod
    def lookup(self, node: Node, args: Sequence[V]) -> V: ...
    @abstractmethod
    def after(self, node: Node, args: Sequence[V]) -> V: ...
    @abstractmethod
    def refuse(self, node: Node, args: Sequence[V]) -> V: ...
    @abstractmethod
    def branch(self, node: Node) -> V: ...
    @abstractmethod
    def attempt(self, node: Node) -> V: ...
    @abstractmethod
    def first(self, node: Node) -> V: ...
    @abstractmethod
    def best(self, node: Node) -> V: ...
    @abstractmethod
    def each(self, node: Node) -> V: ...


def rows_of(node: Node) -> list[tuple[Node, Node]]:
    """The tests and arms of an `if`, without its last arm."""
    return list(zip(node.args[:-1:2], node.args[1::2], strict=True))
