"""Resolves a Table for one target: picks its branches, applies `except`, and writes out the tables it calls."""

import ast
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from ..errors import InputError, Position, Problems, listed
from ..hardware.dtypes import Dtypes
from ..hardware.targets import Hardware, Target
from ..loading.model import (
    BOOL,
    C_KINDS,
    C_TYPES,
    CHIP,
    FLOAT,
    GIVEN,
    INT,
    SEQUENCE,
    TEMPLATE,
    UNKNOWN,
    Body,
    ByArch,
    Check,
    Definition,
    Expression,
    Input,
    Largest,
    Message,
    Refusal,
    Row,
    Rows,
    Search,
    Table,
    name_node,
    named_choices,
    names_in,
)
from .calls import Call, Linked
from .dependents import dependents
from .fields import cases_of
from .names import Names, Scope
from .placement import Placement
from .program import Program
from .support import support_on, support_warnings
from .typecheck import KIND_WORDS, SHAPE_COUNTS, Meter, Typed, mismatch

# The kind of a target whose chip is known only at run time. Its facts become optional inputs.
PLATFORM = "platform"


class Context(NamedTuple):
    """What linking needs of a rule set."""

    hardware: Hardware
    dtypes: Dtypes
    functions: MappingProxyType[str, Callable[..., Any]]
    problems: Problems
    called_table: Callable[[str, Position, Problems], Table | None]
    known_table: Callable[[str, Position], Table | None]  # for one that need not exist
    companion: Callable[[Table, str], Table | None]  # OP.kernel or OP.tiling, of OP.size
    replacements: Callable[[str], Mapping[str, Definition]]
    is_overlay: Callable[[Position], bool]


class Namespace:
    """What the linkers of one program write to."""

    def __init__(self) -> None:
        self.values: dict[str, Definition] = {}
        self.kinds: dict[str, str] = {}
        self.facts: dict[str, Input] = {}
        self.reads: set[str] = set()
        self.warn: list[Check] = []  # about the layouts of `largest`
        self.has_changing_values = False  # whether a value reads a parameter or a candidate


def link(table: Table, target: Target, context: Context, meter: Meter, thorough: bool = False) -> Program:
    """`thorough` also checks the table's own values that no output reads."""
    return program_of(Linker(table, target, context, meter, Namespace()), thorough)


def program_of(linker: "Linker", thorough: bool) -> Program:
    table, target, context, space = linker.table, linker.target, linker.context, linker.space
    inputs = linker.inputs()
    require = tuple(linker.check(check) for check in table.require)
    if TEMPLATE in table.values:
        linker.value(TEMPLATE)
    outputs = {name: linker.output_type(name) for name in table.outputs}
    cases = cases_of(linker)
    warn = linker.warnings(table.warn, inputs)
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
        warn=(*warn, *{check.message.pieces[0]: check for check in space.warn}.values()),
        struct=table.struct,
        dtypes=context.dtypes,
        functions=context.functions,
        former={old: new for old, new in table.former.items() if new.name in inputs},
        cases=MappingProxyType(cases),
        dependents=dependents(space.values) if space.has_changing_values else {},
        reads=frozenset(space.reads),
        made={},
    )


def _where_facts_are_known(check: Check, space: Namespace) -> list[Check]:
    """A warning about the chip's limits has nothing to say where the chip is not known."""
    named = [name for name in dict.fromkeys(names_in(check.holds.tree)) if name.startswith(CHIP)]
    if any(isinstance(space.values[name].body, Refusal) for name in named if name in space.values):
        return []
    absent: list[ast.expr] = [ast.UnaryOp(ast.Not(), name_node(name + GIVEN)) for name in named if name in space.facts]
    holds = check.holds._replace(tree=ast.BoolOp(ast.Or(), [*absent, check.holds.tree]))
    return [check._replace(holds=holds) if absent else check]


class Linker:
    """Links one table. A table that it calls gets a linker of its own, which writes to the same namespace."""

    def __init__(
        self,
        table: Table,
        target: Target,
        context: Context,
        meter: Meter,
        space: Namespace,
        callers: tuple[str, ...] = (),
        prefix: str = "",
        asked: str = "",
    ) -> None:
        self.table, self.target, self.context, self.meter = table, target, context, meter
        self.space, self.values, self.kinds = space, space.values, space.kinds
        self.callers, self.prefix = callers, prefix
        self.problems = context.problems
        self.asked = asked or (*callers, table.name)[0]
        self.placement = Placement(table, target.arch, context.hardware, self.asked)
        self.fixed = self.placement.fixed_inputs(context.replacements)
        self.choices = named_choices(table) + table.foreign_choices
        self.linked: dict[str, Linked] = {}
        self.pending: list[str] = []
        self.calls: dict[Any, Call] = {}
        space.reads.update((table.name, *table.parts))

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

    def check(self, check: Check) -> Check:
        return check._replace(
            holds=self.expression(check.holds, Scope(), BOOL)[0], message=self.message(check.message, Scope())
        )

    def warnings(self, stated: Sequence[Check], inputs: dict[str, Input]) -> list[Check]:
        table, lineage = self.table, self.placement.lineage
        warn = [self.check(check) for check in stated if not (check.fallback and support_on(table, lineage))]
        warn += support_warnings(table, lineage, inputs, self.prefix)
        return [kept for check in warn for kept in _where_facts_are_known(check, self.space)]

    def message(self, message: Message, scope: Scope) -> Message:
        return Message(
            tuple(piece if isinstance(piece, str) else self.quoted(piece, scope) for piece in message.pieces)
        )

    def quoted(self, expression: Expression, scope: Scope) -> Expression:
        linked, kind = self.expression(expression, scope)
        if kind in SHAPE_COUNTS:
            self.problems.add(expression.at, "a message quotes one shape at a time, as in `{shapes[0]}`")
        return linked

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
        outer_deepest, meter.deepest = meter.deepest, meter.depth
        outer_repeated, meter.repeated = meter.repeated, 0
        meter.depth += 2
        body, kind = self.body(written.body, scope, name, wanted)
        meter.depth -= 2
        self.linked[name] = Linked(kind, parameter_kinds, meter.repeated, meter.deepest - meter.depth)
        meter.deepest, meter.repeated = outer_deepest, outer_repeated
        self.store(written._replace(name=self.prefix + name, body=body), kind)

    def store(self, definition: Definition, kind: str) -> Typed:
        self.values[definition.name], self.kinds[definition.name] = definition, kind
        return name_node(definition.name), kind

    def implied(self, body: Body, kind: str, at: Position) -> Typed:
        """A value with no name in the rules."""
        self.space.has_changing_values = True
        return self.store(Definition(f"value {len(self.values)}", (), body, at, ""), kind)

    def variable(self, name: str, kind: str) -> str:
        variable = f"{name}#{len(self.kinds)}"
        self.kinds[variable] = kind
        return variable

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
            from .largest import link_largest

            if message := mismatch(kind, INT):
                self.problems.add(body.range.at, message)
            return link_largest(self, body, scope), INT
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
        variable = f"{self.prefix}{owner}.candidate"
        self.kinds[variable] = INT
        candidates, _ = self.expression(search.candidates, scope, SEQUENCE)
        before = self.meter.repeated
        inner = scope.adding("candidate", variable, INT)
        where, _ = self.expression(search.where, inner, BOOL)
        keys = tuple(self.expression(key, inner, INT)[0] for key in search.keys)
        until = self.expression(search.until, inner, BOOL)[0] if search.until else None
        steps = self.meter.repeated - before
        self.meter.depth += 1
        otherwise, _ = self.body(search.otherwise, scope, owner, INT)
        self.meter.depth -= 1
        return Search(candidates, where, otherwise, variable, steps, keys, until, search.forgiving), INT

    def fact(self, name: str, at: Position) -> Typed:
        self.space.reads.add(name)
        if self.target.kind == PLATFORM and name.startswith(CHIP):
            self.space.facts[name], self.kinds[name] = Input(name, INT, at, optional=True), INT
        elif name not in self.values:
            try:
                number = self.context.hardware.fact(self.source_of(name), name)
                body: Body = Expression(str(number), ast.Constant(number), at)
            except InputError as error:
                body = Refusal(Message((str(error),)), at)
            self.store(Definition(name, (), body, at, ""), INT)
        return name_node(name), INT

    def source_of(self, fact: str) -> Target:
        """A table that follows another model by `like_for` takes from it the facts that the target lacks."""
        hardware, (scope, _, short) = self.context.hardware, fact.partition(".")
        models = (arch for arch in self.placement.lineage if scope == "arch" and short in hardware.arch_facts(arch))
        return self.target._replace(arch=next(models, self.target.arch))

    def callee(self, table: Table, prefix: str = "", asked: str = "") -> "Linker":
        earlier = sum(call.callee.table.name == table.name for call in self.calls.values())
        prefix = prefix or f"{self.prefix}{table.name}{f'#{earlier + 1}' if earlier else ''}:"
        callers = (*self.callers, self.table.name)
        return Linker(table, self.target, self.context, self.meter, self.space, callers, prefix, asked or self.asked)

    def where_supported(self) -> "Linker":
        """A linker of the same table on an architecture that has it, whose values are thrown away."""
        target = self.context.hardware.of_architecture(next(iter(self.table.groups), self.target.arch))
        return Linker(self.table, target, self.context, self.meter, Namespace(), self.callers)
