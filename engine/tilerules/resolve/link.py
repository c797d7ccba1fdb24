"""Resolves a Table for one target: picks its branches, applies `except`, and writes out the tables it calls."""

import ast
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from ..errors import Problems, listed
from ..hardware.targets import Target
from ..loading.model import (
    BOOL,
    C_KINDS,
    C_TYPES,
    FLOAT,
    INT,
    SEQUENCE,
    TEMPLATE,
    UNKNOWN,
    Body,
    ByArch,
    Definition,
    Expression,
    Input,
    Largest,
    Refusal,
    Row,
    Rows,
    Search,
    Table,
    name_node,
)
from .calls import result_of
from .checks import refusals_of, warnings_of
from .dependents import dependents
from .fields import cases_of
from .names import Names
from .program import Case, Program
from .typecheck import KIND_WORDS, Meter, Typed, mismatch
from .unit import Context, Linked, Namespace, Scope, Unit


def link(table: Table, target: Target, context: Context, meter: Meter, thorough: bool = False) -> Program:
    """`thorough` also checks the table's own values that no output reads."""
    return program_of(Linker(table, target, context, meter, Namespace()), thorough)


def program_of(linker: "Linker", thorough: bool) -> Program:
    table, target, context, space = linker.table, linker.target, linker.context, linker.space
    inputs = linker.inputs()
    require = tuple(map(linker.check, refusals_of(linker)))
    if TEMPLATE in table.values:
        linker.value(TEMPLATE)
    outputs = {name: linker.output_type(name) for name in table.outputs}
    cases = linker.cases()
    warn = tuple(map(linker.check, warnings_of(linker, inputs, table.warn)))
    for value in table.values.values() if thorough else ():
        if value.owner == table.name and not value.parameters and value.name not in table.roots:
            linker.value(value.name)
    return Program(
        name=table.name,
        target=target,
        inputs=MappingProxyType(space.facts | inputs),
        values=MappingProxyType(space.values),
        kinds=MappingProxyType(space.kinds),
        outputs=MappingProxyType(outputs),
        require=require,
        warn=warn,
        struct=table.struct,
        dtypes=context.dtypes,
        functions=context.functions,
        cases=cases,
        dependents=dependents(space.values) if space.has_changing_values else {},
        reads=frozenset(space.reads),
        made={},
        overlay=table.overlay,
    )


class Linker(Unit):
    _cases: Mapping[str, Case] | None = None

    def inputs(self) -> dict[str, Input]:
        linked: dict[str, Input] = {}
        for name, found in self.table.inputs.items():
            choices = self.placement.choices(found, self.problems)
            self.problems.sightings += found.kind == UNKNOWN
            default = None
            if found.default:
                earlier = {other: (name_node(self.prefix + other), linked[other].kind) for other in linked}
                default, _ = self.expression(found.default, Scope(earlier, inputs_only=True), found.kind)
                if choices and isinstance(default.tree, ast.Constant) and default.tree.value not in choices:
                    self.problems.add(default.at, f"the default must be {listed(choices, 'or')}")
            linked[name] = found._replace(choices=choices, by_arch=(), default=default)
            self.kinds[self.prefix + name] = found.kind
        return linked

    def output_type(self, name: str) -> str:
        stated, at = self.table.outputs[name], self.table.values[name].at
        kind = self.value(name).kind
        if not name.isidentifier():  # an adapter's output is checked as the input that it becomes
            return ""
        if kind not in (*C_TYPES, UNKNOWN):
            self.problems.add(at, f"an output is a number or a flag, and {name} is {KIND_WORDS[kind]}; change it")
        elif stated and (message := mismatch(C_KINDS.get(stated, INT), kind)):
            self.problems.add(at, message)
        return stated or C_TYPES.get(kind, C_TYPES[INT])

    def cases(self) -> Mapping[str, Case]:
        if self._cases is None:
            self._cases = MappingProxyType(cases_of(self))
        return self._cases

    def result_of(self, expression: Expression, scope: Scope, call: ast.Call, path: Sequence[str]) -> Typed:
        return result_of(Names(expression, self, scope), call, path)

    def expression(self, expression: Expression, scope: Scope, wanted: str = UNKNOWN) -> tuple[Expression, str]:
        tree, kind = Names(expression, self, scope).check(expression.tree, wanted)
        return Expression(expression.text, tree, expression.at), kind

    def value(self, name: str, parameter_kinds: tuple[str, ...] = (), wanted: str = UNKNOWN) -> Linked:
        """Link a value on first use. A function takes the kinds of its first call's arguments."""
        if name not in self.linked:
            written = self.table.values[name]
            replacement = self.placement.replacement(written, self.context.replacements)
            parameters = tuple(f"{self.prefix}{name}.{parameter}" for parameter in written.parameters)
            self.kinds.update(zip(parameters, parameter_kinds, strict=True))
            local = {
                short: (name_node(full), self.kinds[full])
                for short, full in zip(written.parameters, parameters, strict=True)
            }
            chosen = written._replace(body=replacement.body, at=replacement.at) if replacement else written
            if self.table.outputs.get(name.rpartition(".")[2]) == C_TYPES[FLOAT] and name not in self.table.roots:
                wanted = FLOAT
            wanted = self.unreplaced_kind(name, parameter_kinds) if replacement else wanted
            self.pending.append(name)
            self.define(chosen._replace(parameters=parameters), parameter_kinds, Scope(local), wanted)
            self.pending.pop()
        return self.linked[name]

    def fixed_input(self, name: str) -> str:
        """Link the value that an `except` puts in an input's place. Returns its name."""
        own = f"{name} by except"
        if own not in self.linked:
            self.pending.append(name)
            self.define(self.fixed[name]._replace(name=own), (), Scope(), self.table.inputs[name].kind)
            self.pending.pop()
        return own

    def unreplaced_kind(self, name: str, parameter_kinds: tuple[str, ...]) -> str:
        """So that an `except` of the wrong kind is reported where it stands, not where it is read."""
        context = self.context._replace(problems=Problems(), replacements=lambda arch: {})
        original = Linker(self.table, self.target, context, self.meter, Namespace(), self.callers)
        return original.value(name, parameter_kinds).kind

    def define(self, written: Definition, parameter_kinds: tuple[str, ...], scope: Scope, wanted: str) -> None:
        meter, name = self.meter, written.name
        outer = meter.begin()
        outer_repeated, meter.repeated = meter.repeated, 0
        meter.depth += 2
        body, kind = self.body(written.body, scope, name, wanted)
        meter.depth -= 2
        self.linked[name] = Linked(kind, parameter_kinds, meter.repeated, meter.height(outer))
        meter.repeated = outer_repeated
        self.store(written._replace(name=self.prefix + name, body=body), kind)

    def body(self, body: Body, scope: Scope, owner: str, kind: str) -> tuple[Body, str]:
        """`kind` is what earlier rows gave; every row must give the same."""
        if isinstance(body, Expression):
            linked, found = self.expression(body, scope, kind)
            return linked, kind if found == UNKNOWN else found
        if isinstance(body, Refusal):
            return body._replace(message=self.message(body.message, scope)), kind
        if isinstance(body, Search):
            return self.search(body, scope, owner, kind)
        if isinstance(body, Largest):
            from .tiles import expanded

            return self.body(*expanded(self, body, scope), owner, kind)
        assert isinstance(body, Rows | ByArch)
        rows = []
        self.meter.depth += 1
        for row in self.placement.branch(body, self.problems) if isinstance(body, ByArch) else body.rows:
            when = self.expression(row.when, scope, BOOL)[0] if row.when else None
            then, kind = self.body(row.then, scope, owner, kind)
            rows.append(Row(when, then, row.at, row.label))
        self.meter.depth -= 1
        return Rows(tuple(rows)), kind

    def search(self, search: Search, scope: Scope, owner: str, kind: str) -> tuple[Body, str]:
        if message := mismatch(kind, INT):
            self.problems.add(search.candidates.at, message)
        variable = search.variable if search.variable in self.kinds else f"{self.prefix}{owner}.candidate"
        self.kinds[variable] = INT
        candidates, _ = self.expression(search.candidates, scope, SEQUENCE)
        before = self.meter.repeated
        inner = scope.adding("candidate", variable, INT)
        where, _ = self.expression(search.where, inner, BOOL)
        keys = tuple(self.expression(key, inner, INT)[0] for key in search.keys)
        until = self.expression(search.until, inner, BOOL)[0] if search.until else None
        steps = self.meter.repeated - before + search.steps_per_candidate - 1
        self.meter.depth += 1
        otherwise, _ = self.body(search.otherwise, scope, owner, INT)
        self.meter.depth -= 1
        linked = Search(candidates, where, otherwise, variable, steps, keys, until)
        return linked._replace(forgiving=search.forgiving, forgives_all=search.forgives_all), INT
