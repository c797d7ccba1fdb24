"""Keeps a user's names apart from those of the shipped parts in one table.

The nearest definition wins, and shipped text never sees a user's names, other than those that it `needs`. Where both
have a name, shipped text has it written with the mark SHIPPED, as does the shipped value that is hidden.
"""

import ast
import copy
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar, cast

from ..errors import Position, Problems
from .model import CHOICE, SHIPPED, Check, Definition, Expression, Input, Table, dotted, name_node, with_expressions
from .reader import Map, section

Stated = TypeVar("Stated")
ScopeAt = Callable[[Position], Mapping[str, str]]  # the names to write, for the text at a position
Note = Callable[[Position, str], None]


class Piece(NamedTuple):
    """What one table or part states itself. `parts` has the part itself and those that it includes, at any remove."""

    name: str
    overlay: bool
    node: Map
    inputs: list[Input]
    values: list[Definition]
    outputs: dict[str, str]
    require: list[Check]
    warn: list[Check]
    parts: frozenset[str] = frozenset()

    def needs(self, name: str) -> bool:
        """If the part also defines the name, that is a default, which the table may replace."""
        return name.removeprefix(SHIPPED) in section(self.node, "needs")

    def firm(self) -> Iterator[Input | Definition]:
        return (item for named in (self.inputs, self.values) for item in named if not self.needs(item.name))

    def words(self) -> Iterator[tuple[str, Position]]:
        """Its choices and groups: the names that stand for themselves."""
        yield from ((name, found.at) for found in self.inputs if found.kind == CHOICE for name in found.choices)
        yield from section(self.node, "archs").key_at.items()

    def in_templates(self, key: str) -> Iterator[tuple[str, Position]]:
        """The names under their `values` or `outputs`, without parameters or C types."""
        templates = section(self.node, "templates")
        for named in (section(section(templates, name), key) for name in templates):
            yield from ((head.partition("(")[0].split()[-1], named.key_at[head]) for head in named)


class Scopes:
    """`outer` holds the names that have a meaning outside any table, such as built-ins and dtypes."""

    def __init__(self, pieces: Sequence[Piece], outer: Container[str], note: Note, problems: Problems) -> None:
        self._note, self._problems = note, problems
        users = [piece for piece in pieces if piece.overlay]
        self._shipped = shipped = [piece for piece in pieces if not piece.overlay]
        self._own = {item.name: item for piece in users for item in piece.firm()}
        self._own_outputs = {name for piece in users for name in piece.outputs}
        # These hide no output, as a template may state its own formula for one.
        self._local = dict(each for piece in users for key in ("values", "outputs") for each in piece.in_templates(key))
        self._local.update(each for piece in users for each in piece.words())
        words = {word for piece in shipped for word, _ in piece.words()}
        self._marked = {name for name in self._own if name in outer or name in words}
        self._choices: list[str] = []
        self._taken_over: set[Position] = set()
        parts = {piece.name: self._without_hidden(piece) for piece in shipped}
        self.pieces = [self._rest_of(piece) if piece.overlay else parts[piece.name] for piece in pieces]

    def kept_apart(self, table: Table) -> Table:
        """The joined table, in which a user's text reads what it hides as `shipped.NAME`."""
        scopes = {
            part.node.at: {name: SHIPPED + name for name in self._marked if not self._is_left_open(part, name)}
            for part in self._shipped
        }
        of_user = {SHIPPED + name: SHIPPED + name for name in self._marked}

        def scope_at(at: Position) -> Mapping[str, str]:
            above = [start for start in scopes if start.file == at.file and start <= at]
            return scopes[max(above)] if above else of_user

        parts = {part.name: scopes[part.node.at] for part in self._shipped}
        return renamed_in(table, scope_at)._replace(foreign_choices=tuple(self._choices), scopes=parts)

    def _is_left_open(self, part: Piece, name: str) -> bool:
        """Whether the part, or one that it includes, needs the name, and no shipped part around them supplies it."""

        def within(outer: Piece) -> list[Piece]:
            return [each for each in self._shipped if each.name in outer.parts]

        supplied = (within(root) for root in self._shipped)
        met = {each.name for group in supplied if any(_defines(other, name) for other in group) for each in group}
        return name in self._own and any(each.needs(name) and each.name not in met for each in within(part))

    def _without_hidden(self, part: Piece) -> Piece:
        inputs, values, outputs = [], [], dict(part.outputs)
        for found in part.inputs:
            own = self._own.get(found.name)
            at = own.at if own else self._local.get(found.name)
            if at and found.default:
                self._choices += found.choices if found.kind == CHOICE else ()
                values.append(self._hide(Definition(found.name, (), found.default, found.at, part.name), at))
            elif own:  # the part has no value of its own for it, and so needs it
                self._note(own.at, f"{own.name} takes the place of the input of {part.name} at {found.at}")
                self._marked.discard(own.name)
                if isinstance(own, Input):  # where the part had it, as a default reads only the inputs above it
                    inputs.append(own)
                    self._taken_over.add(own.at)
            else:
                inputs.append(found)
        for value in part.values:
            name, own = value.name, self._own.get(value.name)
            at = own.at if own else None if name in outputs else self._local.get(name)
            if at is None or (part.needs(name) and self._is_left_open(part, name)):
                values.append(value)
                continue
            values.append(self._hide(value, at))
            if name in outputs and name not in self._own_outputs:
                del outputs[name]
                if any("struct" in each.node and "data" not in each.node for each in self._shipped):
                    message = f"{name} is a field of the struct of {part.name}; state it under `outputs`, or rename it"
                    self._problems.add(at, message)
        return part._replace(inputs=inputs, values=values, outputs=outputs)

    def _hide(self, value: Definition, by: Position) -> Definition:
        name, part = value.name, value.owner
        self._note(by, f"{name} hides the one of {part} at {value.at}, which that part goes on reading")
        self._marked.add(name)
        return value._replace(name=SHIPPED + name, keys=(f"{part}.{name}",))

    def _rest_of(self, piece: Piece) -> Piece:
        return piece._replace(inputs=[found for found in piece.inputs if found.at not in self._taken_over])


def _defines(piece: Piece, name: str) -> bool:
    return any(item.name == name for item in piece.firm())


def keys_of(table: Table, value: Definition) -> tuple[str, ...]:
    """What `except` may call a value. The key that names the table wins over the one that names the part."""
    return (f"{table.name}.{value.name}", f"{value.owner}.{value.name}") if value.keys is None else value.keys


def as_read_in(table: Table, replacement: Definition) -> Definition:
    """An `except` for a shipped part reads that part's names, also where the table hides them."""
    scope = table.scopes.get(replacement.name.rpartition(".")[0])
    return renamed(replacement, lambda at: scope) if scope else replacement


def renamed(piece: Stated, scope_at: ScopeAt) -> Stated:
    """With other names in its expressions. Variables and parameters change alike, so they still hide them."""

    def rename(node: Any, scope: Mapping[str, str]) -> Any:
        if isinstance(node, list):
            return [rename(item, scope) for item in node]
        if isinstance(node, ast.Name | ast.Attribute) and not (name := dotted(node)).startswith("?"):
            return ast.copy_location(name_node(scope[name]), node) if name in scope else node
        if not isinstance(node, ast.AST):
            return node
        own = copy.copy(node)
        for key, field in ast.iter_fields(node):
            setattr(own, key, rename(field, scope))
        return own

    def change(expression: Expression) -> Expression:
        scope = scope_at(expression.at)
        try:
            return expression._replace(tree=rename(expression.tree, scope)) if scope else expression
        except RecursionError:  # far past the limit of nesting, which linking reports
            return expression

    changed = with_expressions(piece, change)
    if isinstance(changed, Definition) and changed.parameters:
        scope = scope_at(changed.at)
        changed = changed._replace(parameters=tuple(scope.get(name, name) for name in changed.parameters))
    return cast(Stated, changed)


def renamed_in(table: Table, scope_at: ScopeAt) -> Table:
    return table._replace(
        inputs=MappingProxyType({name: renamed(found, scope_at) for name, found in table.inputs.items()}),
        values=MappingProxyType({name: renamed(value, scope_at) for name, value in table.values.items()}),
        require=renamed(table.require, scope_at),
        warn=renamed(table.warn, scope_at),
        cases=renamed(table.cases, scope_at),
    )
