"""Resolves a Table for one target: picks its branches, applies `except`, and writes out the tables it calls."""

import ast
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from .dtypes import Dtypes
from .errors import InputError, Position, Problems, listed, quoted, suggestion
from .functions import SIGNATURES
from .hardware import FACTS, Hardware, Target
from .model import (
    BOOL,
    CHOICE,
    DTYPE,
    FLOAT,
    INT,
    SEQUENCE,
    UNKNOWN,
    Body,
    ByArch,
    Check,
    Definition,
    Expression,
    Input,
    Message,
    Program,
    Refusal,
    Row,
    Rows,
    Search,
    Table,
    names_in,
)
from .placement import Placement
from .typecheck import FAULT, KIND_WORDS, Checker, Meter, Typed, mismatch

_C_TYPES = {INT: "uint32", BOOL: "bool", FLOAT: "float32"}
_KINDS = {c_type: kind for kind, c_type in _C_TYPES.items()}
_FACT_PREFIX = "chip."


class Context(NamedTuple):
    """What linking needs of a rule set."""

    hardware: Hardware
    dtypes: Dtypes
    functions: Mapping[str, Callable[..., Any]]
    problems: Problems
    called_table: Callable[[str, Position, Problems], Table | None]
    replacements: Callable[[str], Mapping[str, Definition]]


class Scope(NamedTuple):
    """The names in reach besides the table's values, each with its tree in the program."""

    local: Mapping[str, Typed] = MappingProxyType({})
    choices: Sequence[str] = ()
    inputs_only: bool = False


class Linked(NamedTuple):
    kind: str
    parameter_kinds: tuple[str, ...]
    steps: int
    height: int


def link(table: Table, target: Target, context: Context, meter: Meter, thorough: bool = False) -> Program:
    """`thorough` also checks the table's own values that no output reads."""
    linker = _Linker(table, target, context, meter, {}, {})
    inputs = linker.inputs()
    require = tuple(linker.check(check) for check in table.require)
    outputs = {name: linker.output_type(name) for name in table.outputs}
    warn = tuple(linker.check(check) for check in table.warn)
    for value in table.values.values() if thorough else ():
        if value.owner == table.name and not value.parameters:
            linker.value(value.name)
    # A warning about the chip's limits has nothing to say where the chip is not known.
    unknown = {name for name, value in linker.values.items() if isinstance(value.body, Refusal)}
    unknown = {name for name in unknown if name.startswith(_FACT_PREFIX)}
    warn = tuple(check for check in warn if not unknown or unknown.isdisjoint(names_in(check.holds.tree)))
    return Program(
        name=table.name,
        target=target,
        inputs=MappingProxyType(inputs),
        values=MappingProxyType(linker.values),
        kinds=MappingProxyType(linker.kinds),
        outputs=MappingProxyType(outputs),
        require=require,
        warn=warn,
        struct=table.struct,
        dtypes=context.dtypes,
        functions=context.functions,
    )


def _name(text: str) -> ast.Name:
    return ast.Name(text, ast.Load())


class _Linker:
    """Links one table. A table that it calls gets a linker of its own, which writes to the same values."""

    def __init__(
        self,
        table: Table,
        target: Target,
        context: Context,
        meter: Meter,
        values: dict[str, Definition],
        kinds: dict[str, str],
        callers: tuple[str, ...] = (),
        prefix: str = "",
    ) -> None:
        self.table, self.target, self.context, self.meter = table, target, context, meter
        self.values, self.kinds, self.callers, self.prefix = values, kinds, callers, prefix
        self.problems = context.problems
        self.placement = Placement(table, target.arch, context.hardware)
        self.choices = [name for found in table.inputs.values() if found.kind == CHOICE for name in found.choices]
        self.choices += table.foreign_choices
        self.linked: dict[str, Linked] = {}
        self.pending: list[str] = []
        self.calls: dict[str, tuple[_Linker, list[Check]]] = {}

    def inputs(self) -> dict[str, Input]:
        linked: dict[str, Input] = {}
        for name, found in self.table.inputs.items():
            choices = self.placement.choices(found, self.problems)
            self.problems.sightings += found.kind == UNKNOWN
            default = None
            if found.default:
                earlier = {other: (_name(self.prefix + other), linked[other].kind) for other in linked}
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
        if kind not in (*_C_TYPES, UNKNOWN):
            self.problems.add(at, f"an output is a number or a flag, and {name} is {KIND_WORDS[kind]}; change it")
        elif stated and (message := mismatch(_KINDS.get(stated, INT), kind)):
            self.problems.add(at, message)
        return stated or _C_TYPES.get(kind, _C_TYPES[INT])

    def check(self, check: Check) -> Check:
        return Check(self.expression(check.holds, Scope(), BOOL)[0], self.message(check.message, Scope()))

    def message(self, message: Message, scope: Scope) -> Message:
        pieces = (piece if isinstance(piece, str) else self.expression(piece, scope)[0] for piece in message.pieces)
        return Message(tuple(pieces))

    def expression(self, expression: Expression, scope: Scope, wanted: str = UNKNOWN) -> tuple[Expression, str]:
        tree, kind = _Names(expression, self, scope).check(expression.tree, wanted)
        return Expression(expression.text, tree, expression.at), kind

    def value(self, name: str, parameter_kinds: tuple[str, ...] = ()) -> Linked:
        """Link a value on first use. A function takes the kinds of its first call's arguments."""
        if name not in self.linked:
            written = self.table.values[name]
            replacement = self.placement.replacement(written, self.context.replacements)
            parameters = tuple(f"{self.prefix}{name}.{parameter}" for parameter in written.parameters)
            self.kinds.update(zip(parameters, parameter_kinds, strict=True))
            local = {
                short: (_name(full), self.kinds[full])
                for short, full in zip(written.parameters, parameters, strict=True)
            }
            chosen = written._replace(body=replacement.body, at=replacement.at) if replacement else written
            wanted = self.unreplaced_kind(name, parameter_kinds) if replacement else UNKNOWN
            self.pending.append(name)
            self.define(chosen._replace(parameters=parameters), parameter_kinds, Scope(local), wanted)
            self.pending.pop()
        return self.linked[name]

    def unreplaced_kind(self, name: str, parameter_kinds: tuple[str, ...]) -> str:
        """So that an `except` of the wrong kind is reported where it stands, not where it is read."""
        context = self.context._replace(problems=Problems(), replacements=lambda arch: {})
        return _Linker(self.table, self.target, context, self.meter, {}, {}).value(name, parameter_kinds).kind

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
        return _name(definition.name), kind

    def body(self, body: Body, scope: Scope, owner: str, kind: str) -> tuple[Body, str]:
        """`kind` is what earlier rows gave; every row must give the same."""
        if isinstance(body, Expression):
            linked, found = self.expression(body, scope, kind)
            return linked, kind if found == UNKNOWN else found
        if isinstance(body, Refusal):
            return body._replace(message=self.message(body.message, scope)), kind
        if isinstance(body, Search):
            return self.search(body, scope, owner, kind)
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
        inner = scope._replace(local={**scope.local, "candidate": (_name(variable), INT)})
        where, _ = self.expression(search.where, inner, BOOL)
        steps = self.meter.repeated - before
        self.meter.depth += 1
        otherwise, _ = self.body(search.otherwise, scope, owner, INT)
        self.meter.depth -= 1
        return Search(candidates, where, otherwise, variable, steps), INT

    def fact(self, fact: str, at: Position) -> Typed:
        try:
            number = self.target.fact(fact)
            body: Body = Expression(str(number), ast.Constant(number), at)
        except InputError as error:
            body = Refusal(Message((str(error),)), at)
        name = _FACT_PREFIX + fact
        return (_name(name), INT) if name in self.values else self.store(Definition(name, (), body, at, ""), INT)

    def callee(self, table: Table) -> "_Linker":
        earlier = sum(linker.table.name == table.name for linker, _ in self.calls.values())
        prefix = f"{self.prefix}{table.name}{f'#{earlier + 1}' if earlier else ''}:"
        callers = (*self.callers, self.table.name)
        return _Linker(table, self.target, self.context, self.meter, self.values, self.kinds, callers, prefix)


class _Names(Checker):
    """What the names in one expression mean."""

    def __init__(self, expression: Expression, linker: _Linker, scope: Scope) -> None:
        super().__init__(expression, linker.meter, linker.problems)
        self.linker = linker
        self.scope = scope

    def name(self, node: ast.Name) -> Typed:
        linker, name = self.linker, node.id
        table = linker.table
        if name in self.scope.local:
            return self.scope.local[name]
        if name in table.inputs or name in table.values:
            if self.scope.inputs_only:
                return self.fault(node, f"a default may read only the inputs above it, and {name} is not one")
            if name in table.inputs:
                self.meter.charge(self.expression, 0, linker.linked[name].height if name in linker.linked else 0)
                return _name(linker.prefix + name), table.inputs[name].kind
            return self.use(node, name, [])
        if name in ("true", "false"):
            return ast.Constant(name == "true"), BOOL
        if name in linker.choices or name in self.scope.choices:
            return ast.Constant(name), CHOICE
        if name in linker.context.dtypes.bits:
            return ast.Constant(name), DTYPE
        return self.fault(node, f"unknown name {quoted(name)}; {self.way_out(name)}")

    def way_out(self, name: str) -> str:
        linker = self.linker
        if name.lower() in ("on", "off", "yes", "no"):
            return "write true or false"
        if name == "arch":
            return "branch on the architecture with `by_arch`"
        if meant := linker.context.dtypes.find(name):
            return f"did you mean {meant}?"
        known = [*self.scope.local, *linker.table.inputs, *linker.table.values, *linker.choices]
        return suggestion(name, [*known[:500], *linker.context.dtypes.bits], "define it under `values`")

    def use(self, node: ast.expr, name: str, arguments: list[Typed]) -> Typed:
        linker = self.linker
        parameters = linker.table.values[name].parameters
        if len(parameters) != len(arguments):
            return self.fault(node, f"write {name}" + (f"({', '.join(parameters)})" if parameters else " alone"))
        if name in linker.pending:
            cycle = " -> ".join([*linker.pending[linker.pending.index(name) :], name])
            return self.fault(node, f"the values run in a cycle: {cycle}; define one without the others")
        seen = name in linker.linked
        linked = linker.value(name, tuple(kind for _, kind in arguments))
        self.meter.charge(self.expression, 0, linked.height)
        if not arguments:
            return _name(linker.prefix + name), linked.kind
        self.meter.repeated += linked.steps
        self.meter.steps += linked.steps if seen else 0
        for wanted, (_, found) in zip(linked.parameter_kinds, arguments, strict=True):
            if message := mismatch(wanted, found):
                return self.fault(node, message)
        self.meter.charge(self.expression, 2)
        return ast.Call(_name(linker.prefix + name), [tree for tree, _ in arguments], []), linked.kind

    def defined_function(self, node: ast.Call, name: str) -> Typed:
        values = self.linker.table.values
        if name not in values or self.scope.inputs_only:
            known = [*SIGNATURES, *(value.name for value in values.values() if value.parameters)]
            return self.fault(node, f"unknown function {quoted(name)}; {suggestion(name, known)}")
        return self.use(node, name, [self.check(argument) for argument in node.args])

    def choices_of(self, tree: ast.expr) -> Sequence[str]:
        found = self.linker.table.inputs.get(tree.id) if isinstance(tree, ast.Name) else None
        return found.choices if found and found.kind == CHOICE else ()

    def attribute(self, node: ast.Attribute) -> Typed:
        if isinstance(node.value, ast.Name) and node.value.id == "chip":
            if node.attr not in FACTS:
                return self.fault(node, f"a chip has no {node.attr}; {suggestion(node.attr, FACTS)}")
            return self.linker.fact(node.attr, self.expression.at)
        if not isinstance(node.value, ast.Call) or node.value.args:
            return self.fault(node, "a dot reads only `chip.fact` or `op.size(input=value).output`")
        if self.scope.local or self.scope.inputs_only:
            return self.fault(node, "a function, search or default cannot call a table; give the call its own value")
        return self.table_output(node.value, node.attr)

    def table_output(self, call: ast.Call, output: str) -> Typed:
        linker = self.linker
        name = _dotted(call.func)
        if name in (*linker.callers, linker.table.name):
            cycle = " -> ".join((*linker.callers, linker.table.name, name))
            return self.fault(call, f"the tables call each other in a cycle: {cycle}; share a part instead")
        table = linker.context.called_table(name, self.expression.at, self.problems)
        if table is None:
            return self.check(FAULT[0])
        if output not in table.outputs:
            return self.fault(call, f"{name} has no output {output}; {suggestion(output, table.outputs)}")
        self.meter.depth += 4
        self.meter.charge(self.expression, 4)
        callee, guards = linker.calls.get(self.source(call)) or self.bind(call, table)
        at, full_name = self.expression.at, f"{callee.prefix[:-1]}.{output}"
        body: Body = Refusal(Message((f"{name} is not supported on {linker.target.arch}",)), at)
        kind = _KINDS.get(table.outputs[output], INT)
        if callee.placement.supported:
            linked = callee.value(output)
            self.meter.charge(self.expression, len(guards), linked.height)
            answer = Expression(output, _name(callee.prefix + output), at)
            refusals = (Row(_negated(guard.holds), Refusal(guard.message, at), at, "when") for guard in guards)
            body, kind = Rows((*refusals, Row(None, answer, at, "otherwise"))), linked.kind
        self.meter.depth -= 4
        return linker.store(Definition(full_name, (), body, at, ""), kind)

    def source(self, call: ast.Call) -> str:
        return self.expression.text[call.col_offset : call.end_col_offset]

    def bind(self, call: ast.Call, table: Table) -> tuple[_Linker, list[Check]]:
        """Define the called table's inputs as values, and return what it requires of them."""
        callee, at = self.linker.callee(table), self.expression.at
        guards: list[Check] = []
        self.linker.calls[self.source(call)] = callee, guards
        given = {str(keyword.arg): keyword.value for keyword in call.keywords}
        for name in given.keys() - table.inputs.keys():
            self.fault(call, f"{table.name} has no input {name}; {suggestion(name, table.inputs)}")
        if len(given) < len(call.keywords):
            self.fault(call, "an input is given twice; keep one")
        arguments = _Names(self.expression, self.linker, self.scope._replace(choices=callee.choices))
        for name, found in callee.inputs().items() if callee.placement.supported else ():
            if name not in given and found.default is None:
                self.fault(call, f"{table.name} needs its input {name}; add `{name}=...`")
            tree = found.default.tree if found.default else FAULT[0]
            tree = arguments.check(given[name], found.kind)[0] if name in given else tree
            own, _ = callee.store(Definition(callee.prefix + name, (), Expression(name, tree, at), at, ""), found.kind)
            callee.linked[name] = Linked(found.kind, (), 0, self.meter.deepest - self.meter.depth + 2)
            if found.choices:
                allowed = ast.Compare(own, [ast.In()], [ast.Tuple([*map(ast.Constant, found.choices)], ast.Load())])
                message = Message((f"{table.name} takes {listed(found.choices, 'or')} as {name}",))
                guards.append(Check(Expression(f"{name} is allowed", allowed, at), message))
        guards += [callee.check(check) for check in table.require if callee.placement.supported]
        return callee, guards


def _negated(condition: Expression) -> Expression:
    return Expression(f"not ({condition.text})", ast.UnaryOp(ast.Not(), condition.tree), condition.at)


def _dotted(node: ast.expr) -> str:
    words = []
    while isinstance(node, ast.Attribute):
        words.append(node.attr)
        node = node.value
    return ".".join([node.id if isinstance(node, ast.Name) else "?", *reversed(words)])
