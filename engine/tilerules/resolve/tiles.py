"""Links the values that `layout` expands a plan or a `largest` into."""

import ast
import re
from collections.abc import Collection
from typing import Any

from ..errors import InputError, Position, listed
from ..layout.largest import CANDIDATE, expand
from ..layout.values import Callee, Ceiling, Loose, Values
from ..loading.layouts import beside
from ..loading.model import (
    CHOICE,
    DTYPE,
    FLOAT,
    IN_TILE,
    INT,
    SHAPE,
    UNKNOWN,
    Body,
    Definition,
    Expression,
    Input,
    Largest,
    Rows,
    Search,
    Table,
    expressions_in,
    formula,
    tables_in,
)
from ..loading.syntax import FAULTY, parse_expression
from . import literals
from .dependents import dependents
from .typecheck import FAULT, Typed, mismatch
from .unit import PLATFORM, Linked, Scope, Unit


def expanded(unit: Unit, largest: Largest, scope: Scope) -> tuple[Body, Scope]:
    """An ordinary body that stands for it, and its scope. The values that it reads are linked."""
    tiles, place = Tiles(unit, scope), unit.variable("place", INT)
    values = Values(tiles, place, largest.range.at)
    candidate, body = expand(values, largest, place)
    tiles.scope = scope = scope.adding(place, place, INT)
    unit.space.has_changing_values = True
    tiles.link(values, place, getattr(candidate, "id", ""))
    return tiles.metered(body), scope


class Tiles:
    """Tells `layout` where it stands, and links what it adds."""

    def __init__(self, unit: Unit, scope: Scope) -> None:
        self.unit, self.scope = unit, scope
        self.table, self.target, self.problems = unit.table, unit.target, unit.problems
        self.hardware = unit.context.hardware
        self.variables: Collection[str] = scope.local.keys()
        self.chip_comes_later = unit.target.kind == PLATFORM
        self._steps = 0  # that one candidate takes

    def size_named(self, name: str, at: Position) -> Callee | None:
        context = self.unit.context
        spellings = (context.known_table(IN_TILE + spelling, at) for spelling in (name, name.lower()))
        table = next(filter(None, spellings), None) or context.called_table(IN_TILE + name, at, self.problems)
        return self._callee(table) if table else None

    def tiling_of(self, size: Table, at: Position) -> Callee | None:
        table = self.unit.context.known_table(IN_TILE + beside(size.name, "tiling"), at)
        return self._callee(table) if table and table is not size else None

    def _callee(self, table: Table) -> Callee:
        placement = self.unit.callee(table).placement
        if not placement.supported:
            absent = f"{table.name} is not supported on {self.target}; it supports {listed(sorted(table.groups))}"
            return Callee(table, {}, absent, "")
        inputs = {
            name: found._replace(choices=placement.choices(found, self.problems))
            for name, found in table.inputs.items()
        }
        return Callee(table, inputs, "", self._reserve_user(table))

    def _reserve_user(self, first: Table) -> str:
        """A user's table stands for the operators that it calls. A shipped one says for itself what its kernel does."""
        tables = [first]
        for table in tables:
            if self.unit.callee(table).placement.stands_as in table.uses_api_reserve:
                return table.name
            for written in expressions_in(tuple(table.values.values()) if table.overlay else ()):
                called = (self.unit.context.known_table(name, written.at) for name in tables_in(written.tree))
                tables += [each for each in called if each and all(each is not seen for seen in tables)]
        return ""

    def link(self, values: Values, place: str = "", candidate: str = "") -> None:
        """`candidate` names the value that the word means, or is `place`, the variable of the search."""
        unit, meter, faults = self.unit, self.unit.meter, self.problems.sightings
        linked_candidate = place if candidate == place else unit.prefix + candidate
        inside = self.scope.adding(CANDIDATE, linked_candidate, INT) if place else self.scope
        for name, body, kind in values.added:
            if not isinstance(body, Loose | Ceiling):
                unit.define(Definition(name, (), self.metered(body), values.at, ""), (), inside, kind)
                continue
            outer, repeated = meter.begin(), meter.repeated
            if isinstance(body, Loose):
                scope = (self.scope if body.fixed else inside)._replace(choices=body.choices)
                written = body.stated._replace(tree=self._loose(body.stated, body.wanted, scope))
            else:
                changing = dependents({**unit.values, "": Definition("", (place,), Rows(()), values.at, "")})
                own = (unit.linked.get(each.removeprefix(unit.prefix)) for each in changing.get(place, ()))
                self._steps = sum(each.steps for each in own if each)
                sound = self.problems.sightings == faults
                written = values.written(
                    self._ceiling(body, linked_candidate, changing, values.at) if sound else FAULTY
                )
            unit.linked[name] = Linked(kind, (), meter.repeated - repeated, meter.height(outer) + 1)
            meter.repeated = repeated
            unit.store(Definition(unit.prefix + name, (), written, values.at, ""), kind)

    def metered(self, body: Body) -> Body:
        return body._replace(steps_per_candidate=self._steps) if isinstance(body, Search) else body

    def _ceiling(self, stated: Ceiling, candidate: str, changing: dict[str, tuple[str, ...]], at: Position) -> ast.expr:
        from .ceiling import Bounder

        def linked(tree: ast.expr) -> ast.expr:
            return self.unit.expression(Expression("", tree, at), self.scope)[0].tree

        tests, shares, last = [*map(linked, stated.tests)], [*map(linked, stated.shares)], linked(stated.last)
        return Bounder(self.unit, at, candidate, changing).ceiling(tests, shares, last)

    def _loose(self, stated: Expression, wanted: Input, scope: Scope) -> ast.expr:
        tree, kind = self._literal_or_formula(stated, wanted, scope)
        if (wanted.kind, kind) == (SHAPE, INT):  # a lone number is a shape of one axis
            return formula("(a,)", tree)
        if fault := mismatch(wanted.kind, kind):
            self.problems.add(stated.at, fault)
        return tree

    def _literal_or_formula(self, stated: Expression, wanted: Input, scope: Scope) -> Typed:
        """A name of the table wins over a literal of the same spelling, such as `half`, only if its kind fits."""
        unit, name = self.unit, getattr(stated.tree, "id", "")
        value = self.table.values.get(name)
        own = name in scope.local or name in self.table.inputs or (value and not value.parameters)
        own = own or name in filter(None, self.table.groups.values())
        if own and (linked := unit.expression(stated, scope))[1] == wanted.kind:
            return linked[0].tree, wanted.kind
        try:
            return ast.Constant(self._literal(stated, wanted)), wanted.kind
        except InputError as error:
            plain = r"(?!0x)-?[0-9][0-9_.,]* *[A-Za-z]*" if wanted.kind in (INT, SHAPE, FLOAT) else r"[\w.:]+"
            if not own and re.fullmatch(plain, stated.text):
                self.problems.add(stated.at, str(error))
                return FAULT
        if parse_expression(stated.text, stated.at, self.problems).tree is FAULTY:
            return FAULT
        found, kind = unit.expression(stated, scope, UNKNOWN if wanted.kind == SHAPE else wanted.kind)
        return found.tree, kind

    def _literal(self, stated: Expression, wanted: Input) -> Any:
        name, text, dtypes = wanted.name, stated.text, self.unit.context.dtypes
        if wanted.kind == DTYPE:
            where = f" on {self.target.arch}"
            return literals.read_dtype(name, dtypes.written(text, stated.at), dtypes, wanted.choices, where)
        if wanted.kind == SHAPE:
            return literals.read_shape(name, text, wanted.longest, wanted.signed, wanted.is_list)
        if wanted.kind == CHOICE:
            return literals.read_choice(name, text, wanted.choices)
        if wanted.kind == INT:
            return literals.read_int(name, text, wanted.signed)
        return (literals.read_float if wanted.kind == FLOAT else literals.read_flag)(name, text)
