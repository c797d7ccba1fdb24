"""Collects the values that a layout adds to a table, from the engine's formulas and from what the user wrote."""

import ast
from collections.abc import Collection, Sequence
from pathlib import PurePath
from typing import NamedTuple, Protocol

from .. import limits
from ..errors import InputError, Position, Problems
from ..hardware.targets import Hardware, Target
from ..loading import model
from ..loading.model import (
    BOOL,
    CHIP,
    IMPLIED,
    INT,
    SHIPPED,
    Body,
    Expression,
    Input,
    Message,
    Range,
    Refusal,
    Row,
    Rows,
    Stated,
    Table,
)

Tree = ast.expr
Words = Sequence[str | Tree | Expression]


class Callee(NamedTuple):
    """A table as it is on the target. `inputs` have the choices that apply there."""

    table: Table
    inputs: dict[str, Input]
    absent: str  # why the target lacks it, if it does
    reserve_user: str  # the table, itself or one that it stands for, whose kernel uses the API's reserve


class Site(Protocol):
    """Where a layout stands, and what it may ask of the rule set."""

    table: Table
    target: Target
    hardware: Hardware
    problems: Problems
    variables: Collection[str]  # the parameters in reach
    chip_comes_later: bool  # its facts are given with each call

    def size_named(self, name: str, at: Position) -> Callee | None: ...
    def tiling_of(self, size: Table, at: Position) -> Callee | None: ...


class Loose(NamedTuple):
    """A literal, such as 3KiB or torch.half, or an expression. Only the kinds of the table's names tell which."""

    stated: Expression
    wanted: Input
    choices: tuple[str, ...]
    fixed: bool  # it cannot read the candidate


class Ceiling(NamedTuple):
    """Any number up to `last` such that no greater candidate passes all of `tests`."""

    last: Tree
    tests: Sequence[Tree]
    shares: Sequence[Tree]  # numbers that they add up, none of which is negative


class Added(NamedTuple):
    name: str
    body: Body | Loose | Ceiling
    kind: str


def formula(text: str, *parts: Tree | int) -> Tree:
    """`a`, `b` and so on stand for the parts."""
    return model.formula(text, *(ast.Constant(part) if isinstance(part, int) else part for part in parts))


def joined(operator: str, parts: Sequence[Tree], empty: int = 0) -> Tree:
    """As a balanced tree, so that many parts do not make a deep one."""
    if half := len(parts) // 2:
        return formula(operator, joined(operator, parts[:half]), joined(operator, parts[half:]))
    return parts[0] if parts else ast.Constant(empty)


def all_of(tests: Sequence[Tree]) -> Tree:
    return ast.BoolOp(ast.And(), [*tests]) if tests[1:] else tests[0] if tests else ast.Constant(True)


class Values:
    """Each comes after those that it reads. Their names start with `stem` and hold a space, so no rule can type one.

    A premise holds for every tile or for none, so breaking one refuses the plan or the call.
    """

    def __init__(self, site: Site, stem: str, at: Position, in_plan: bool = False) -> None:
        self.site, self.stem, self.at, self.in_plan = site, stem, at, in_plan
        self.added: list[Added] = []
        self.premises: list[tuple[ast.Name, Position]] = []
        self._facts: dict[tuple[str, str], ast.Name] = {}

    def written(self, tree: Tree, text: str = "the size of the tile", at: Position | None = None) -> Expression:
        return Expression(text, tree, at or self.at)

    def keep(self, body: Tree | Body | Loose | Ceiling, kind: str = INT) -> ast.Name:
        """As a value of its own, which is worked out once."""
        if isinstance(body, ast.Name) and body.id.startswith(f"{self.stem} "):
            return body
        name = f"{self.stem} {len(self.added)}"
        self.added.append(Added(name, self.written(body) if isinstance(body, ast.expr) else body, kind))
        return ast.Name(name, ast.Load())

    def refusal(self, words: Words, at: Position | None = None, firm: bool = False) -> Refusal:
        """No search passes over one that is `firm`: it is of the layout, not of one tile, and so names the line."""
        at = at or self.at
        place = [f"{PurePath(at.file).name}:{at.line}: "] * firm
        pieces = tuple(self.written(word) if isinstance(word, ast.expr) else word for word in (*place, *words))
        return Refusal(Message(pieces), at, "absent" if firm else "rule")

    def unless(self, broken: Tree, refusal: Refusal, value: Tree, kind: str = INT) -> ast.Name:
        rows = Row(self.written(broken), refusal, self.at, IMPLIED), Row(None, self.written(value), self.at, IMPLIED)
        return self.keep(Rows(rows), kind)

    def demand(self, holds: Tree, refusal: Refusal) -> ast.Name:
        """True, or it refuses."""
        return self.unless(formula("not a", holds), refusal, ast.Constant(True), BOOL)

    def premise(self, holds: Tree | bool, words: Words, at: Position) -> None:
        self.premises.append((self.demand(formula("a", holds), self.refusal(words, at, firm=not self.in_plan)), at))

    def fact(self, name: str | int, otherwise: int | None = None) -> Tree:
        """As shipped text reads it, whichever facts the table's own file sees. `otherwise` is for an unknown one."""
        if isinstance(name, int):
            return ast.Constant(name)
        scope, _, short = name.partition(".")
        tree: Tree = ast.Attribute(model.name_node(scope), short, ast.Load())
        if otherwise is not None:
            tree = formula("a if b(a) else c", tree, model.name_node(SHIPPED + "given"), otherwise)
        if (key := (name, str(otherwise))) not in self._facts:
            self._facts[key] = self.keep(self.written(tree, name, self.site.hardware.memories[0].at))
        return self._facts[key]

    def why_unknown(self, *facts: str | int) -> str:
        """Empty if they are all known, or may yet be given."""
        try:
            for name in facts:
                if isinstance(name, str) and not (self.site.chip_comes_later and name.startswith(CHIP)):
                    self.site.hardware.fact(self.site.target, name)
        except InputError as error:
            return str(error)
        return ""

    def ends(self, span: Range) -> tuple[Tree, Tree, Tree]:
        """Its `from`, `to` and `step`. An end below 0 only leaves the range empty."""
        first, last, step = (
            self.piece(stated, Input(key, INT, span.at, signed=True), fixed=True)
            for key, stated in (("from", span.first), ("to", span.last), ("step", span.step))
        )
        self.premise(formula("a >= 0", first), ["the range starts at ", first, "; start at 0 or more"], span.at)
        stalls = f"the range never grows; {'start at' if span.factor else 'step by'} 1 or more"
        self.premise(formula("a >= 1", first if span.factor else step), [stalls], span.at)
        return first, last, step

    def count(self, label: str, stated: Expression) -> Tree:
        """A number that the user wrote, which must not be negative."""
        value = self.piece(stated, Input(label, INT, stated.at))
        if isinstance(value, ast.Constant) or stated.text == "candidate":
            return value
        return self.unless(formula("a < 0", value), self.refusal([f"{label} is negative"]), value)

    def piece(self, stated: Stated, wanted: Input, choices: tuple[str, ...] = (), fixed: bool = False) -> Tree:
        """What the user wrote for a number, a shape, a dtype or an operator's input."""
        if isinstance(stated, Expression):
            plain = (
                wanted.kind == INT and len(stated.text) < 10 and stated.text == str(getattr(stated.tree, "value", ""))
            )
            is_number = plain and stated.text.isdigit()
            return stated.tree if is_number else self.keep(Loose(stated, wanted, choices, fixed), wanted.kind)
        at = stated[0].at if stated else wanted.at
        if len(stated) > wanted.longest:
            self.site.problems.add(at, f"{wanted.name} is over the limit of {wanted.longest} items")
        items = [
            self.piece(item, Input(f"axis {index} of {wanted.name}", INT, item.at, signed=wanted.signed))
            for index, item in enumerate(stated)
        ]
        starts = range(0, len(items) or 1, limits.RANK)
        runs: list[Tree] = [ast.Tuple(items[start : start + limits.RANK], ast.Load()) for start in starts]
        return self.keep(self.written(joined("a + b", runs), at=at), wanted.kind)
