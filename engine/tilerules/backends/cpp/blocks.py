"""Keeps the blocks of a function as they are written, and works each value out once, in the block where it belongs.

Statements stand in the graph's order, so the first refusal is the interpreter's. A value that several blocks need, or
that a loop does not change, belongs to a block further out. If it cannot refuse, it is worked out there. If it can, it
becomes a lambda that runs when it is first needed, unless it is so short that repeating it is plainer.
"""

import re
from collections import ChainMap
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ...graph.graph import Graph
from ...graph.nodes import Node, unguarded
from ...graph.walker import LAZY, Walker
from ..interval import Bounds
from .code import BOOL, FALSE, INT, TRUE, VIEW, Code, made, whole
from .facts import Facts, meet
from .names import Locals
from .places import TOP, Places
from .statements import Statement, TooLarge, conditional, flattened, only_computes

MOST_STEPS = 200_000
_REPEATED_LINES, _REPEATED_IN_A_MESSAGE = 4, 40
_INLINED_LINES = 60
_LONGEST_EXPRESSION = 72
_LAZY = (*LAZY, "refuse")


class Left(Exception):
    """The statements so far always leave the block."""


@dataclass
class Block:
    outer: "Block | None"
    label: Hashable
    known: ChainMap[Any, Any]
    facts: ChainMap[Any, Bounds]
    bindings: dict[int, tuple[int, Code]]
    lines: list[Statement] = field(default_factory=list)
    turns: int = 1  # how often it may run in one call
    is_loop: bool = False
    is_sealed: bool = False  # nothing moves out of it
    is_rare: bool = False  # it only gives a message
    is_forgiven: bool = False  # a search passes over its refusals, so they need no words
    is_left: bool = False


class Later(NamedTuple):
    """A value that is worked out where it is needed: by a lambda, or if it is short, in place."""

    size: int
    body: Block
    refuses: str = ""  # calls the lambda, unless that has been done
    code: Code | None = None


class Blocks(Walker[Code]):
    def __init__(self, graph: Graph, facts: Facts, names: Locals) -> None:
        super().__init__()
        self.graph, self.facts, self.names = graph, facts, names
        self.places = Places(graph)
        self.known: ChainMap[Any, Any]  # the Code of each node's key and of each text, and the Later of some
        self.steps, self.most_steps = 0, MOST_STEPS
        self.inlined: dict[str, int] = {}  # the lines that each call of a lambda stands for
        self.named: dict[Node, str] = {}  # the rules' names, without those of the tables and templates that they are of
        for node, definition in graph.origin.items():
            self.named.setdefault(unguarded(node), re.split(r"[:>.]", definition.name)[-1])
        self.move_to(Block(None, TOP, ChainMap(), ChainMap(), {}))

    def move_to(self, block: Block) -> None:
        self.block, self.known, self._bindings = block, block.known, block.bindings
        self.facts.move_to(block.facts, {level: (at, code.bounds) for level, (at, code) in block.bindings.items()})

    @contextmanager
    def inside(self, block: Block) -> Iterator[Block]:
        outer = self.block
        self.move_to(block)
        try:
            yield block
        except Left:
            block.is_left = True
        finally:
            self.move_to(outer)

    def inner(self, label: Hashable = None, **changes: Any) -> Block:
        """A block in this one. The caller writes its lines here once it is finished, after what has moved out of it."""
        block = self.block
        fresh: dict[str, Any] = {"lines": [], "is_loop": False, "is_sealed": False, "is_left": False}
        known, facts = block.known.new_child(), block.facts.new_child()
        return replace(block, outer=block, label=label, known=known, facts=facts, **fresh | changes)

    def write(self, *statements: Statement) -> None:
        self.block.lines += statements

    def leave(self, text: str) -> Left:
        self.write(Statement(text))
        return Left()

    def value(self, node: Node) -> Code:
        self.steps += 1
        if self.steps > self.most_steps:
            raise TooLarge(f"writing it takes more than {MOST_STEPS} steps")
        key = self.key(node)
        code = self.known.get(key) or (node.args and self._from_further_out(node))
        code = self.known[key] = code or self._worked_out(node)
        code = self._sharpened(node, code)
        self.facts.known[key] = code.bounds
        if code.type == INT:  # nodes that differ only in their guards share a variable
            self.facts.known[code.text] = code.bounds
        return code

    def _sharpened(self, node: Node, code: Code) -> Code:
        code = code._replace(bounds=meet(self.facts.narrowed(node, code.bounds), self.facts.known.get(code.text)))
        if code.type == BOOL and [arg.type for arg in code.args] == [INT, INT]:  # a later test may have decided it
            sides = [meet(arg.bounds, self.facts.known.get(arg.text)) for arg in code.args]
            code = code._replace(bounds=meet(code.bounds, self.facts.of_result(code.made_by, sides)))
        if code.constant is None:
            return code
        return whole(code.constant) if code.type == INT else TRUE if code.constant else FALSE

    def _named(self, node: Node, code: Code) -> Code:
        is_shared = self.places.uses.get(node, 0) > 1 and node.args and code.type != BOOL
        if node in self.named or is_shared or len(code.text) > _LONGEST_EXPRESSION:
            return self.kept(code, self.hint(node))
        return code

    def hint(self, node: Node) -> str:
        if name := self.named.get(unguarded(node)):
            return name
        words = {"*": "product", "prod": "product", "+": "total", "-": "difference", "//": "quotient", "%": "rest"}
        words |= {"len": "rank", "lookup": "size", "axis": "length", "first": "found", "best": "best", "each": "items"}
        return words.get(node.op) or ("holds" if node.kind == "bool" else "items" if node.kind == "shape" else "value")

    def kept(self, code: Code, hint: str) -> Code:
        """In a variable."""
        if code.text.isidentifier() or code.constant is not None:
            return code
        if code.text not in self.known:
            name = self.names.new(hint)
            self.write(Statement(f"const {code.type} {name} = {code.text};", name))
            self.known[code.text] = Code(name, code.type, code.bounds)
        return code._replace(text=self.known[code.text].text, operator="")

    def lasting(self, code: Code) -> Code:
        """In a form that outlives its block."""
        return made("copy", code.bounds, code) if code.type == VIEW and not code.lasts else code

    def _home(self, node: Node) -> Block:
        """The innermost block that holds all its uses, or one further out where a loop does not change it."""
        reach = [self.block]
        while (block := reach[-1]).outer and not block.is_sealed:
            if any(block.bindings[level] != block.outer.bindings.get(level) for level in node.free):
                break
            reach.append(block.outer)
        if len(reach) == 1:
            return self.block
        labels = {block.label: at for at, block in reversed(list(enumerate(reach)))}
        home = next((labels[label] for label in self.places.around(node) if label in labels), len(reach) - 1)
        return reach[max([home, *(at + 1 for at, block in enumerate(reach[:-1]) if block.is_loop)])]

    def _from_further_out(self, node: Node) -> Code | None:
        key = self.key(node)
        if (key, "later") not in self.known:
            home = self._home(node)
            if home is self.block or node.op == "refuse":
                return None
            self._place(node, home)
        later: Any = self.known.get((key, "later"))
        if key in self.known or later is None:
            return self.known.get(key)
        if later.size <= (_REPEATED_IN_A_MESSAGE if self.block.is_rare else _REPEATED_LINES):
            return None
        self.write(conditional(later.refuses, [Statement("return false;")]))
        if later.code is None:
            raise self.leave("return false;")
        for other, code in later.body.known.maps[0].items():  # what it has surely called
            if (other, "later") in self.known and self.known[other, "later"].code == code:
                self.known[other] = code
        for other, bounds in later.body.facts.maps[0].items():
            self.facts.known[other] = meet(self.facts.known.get(other) or bounds, bounds)
        return later.code  # type: ignore[no-any-return]

    def _place(self, node: Node, home: Block) -> None:
        key, code, is_rare = self.key(node), None, self.block.is_rare
        with self.inside(home):
            with self.inside(self.inner(node)) as trial:
                code = self._worked_out(node)
            if code and only_computes(trial.lines) and not is_rare:
                home.lines += trial.lines
                home.known.update(trial.known.maps[0])
                home.facts.update(trial.facts.maps[0])
                return
            texts = [each.text for each in flattened(trial.lines)]
            size = MOST_STEPS if any(text.startswith("for ") for text in texts) else len(texts)
            if size <= _REPEATED_LINES:
                home.known[key, "later"] = Later(size, trial)
            elif size > _REPEATED_IN_A_MESSAGE or not is_rare:
                inlined = sum(self.inlined.get(text, 1) for text in texts)
                home.known[key, "later"] = later = Later(size, trial, *self._lambda(node, trial, code, inlined))
                self.inlined[f"if ({later.refuses})"] = inlined if inlined <= _INLINED_LINES else 1

    def _worked_out(self, node: Node) -> Code:
        args = [] if node.op in _LAZY else list(map(self.value, node.args))
        code = self.known[self.key(node)] = self._named(node, self._sharpened(node, self._visit(node, args)))
        return code

    def _lambda(self, node: Node, body: Block, code: Code | None, size: int) -> tuple[str, Code | None]:
        """Returns the test that is true where it refuses, and the value."""
        hint = self.hint(node)
        function, done = self.names.new(f"find {hint}"), self.names.new(f"has {hint}")
        if code and code.constant is None:
            code = self.lasting(code)
            at = next((at for at, line in enumerate(body.lines) if line.sets == code.text), None)
            name = self.names.new(hint) if at is None else code.text
            self.write(Statement(f"{code.type} {name}{{}};", name))
            if at is None:
                body.lines.append(Statement(f"{name} = {code.text};", name))
            else:  # its declaration has moved out
                body.lines[at] = Statement(f"{name} = {body.lines[at].text.partition(' = ')[2] or '{};'}", name)
            code = code._replace(text=name, operator="", cases=None, made_by="", args=())
        if code:
            body.lines.append(Statement(f"return {done} = true;"))
        self.write(Statement(f"bool {done} = false;", done))
        hint = "() TILERULES_INLINE" if size <= _INLINED_LINES else ""
        self.write(Statement(f"const auto {function} = [&]{hint}", function, body.lines, end="};"))
        return f"!{done} && !{function}()", code
