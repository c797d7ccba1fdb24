"""What the names in one expression mean: inputs, values, choices, chip facts, and calls of other tables."""

import ast
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from ..errors import listed, quoted, suggestion
from ..graph.builtins import SIGNATURES
from ..hardware.targets import FACTS
from ..loading.model import (
    BOOL,
    C_KINDS,
    CHOICE,
    DTYPE,
    INT,
    Body,
    Check,
    Definition,
    Expression,
    Message,
    Refusal,
    Row,
    Rows,
    Table,
    name_node,
)
from .typecheck import FAULT, Checker, Typed, mismatch

if TYPE_CHECKING:
    from .link import Linker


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


class Names(Checker):
    def __init__(self, expression: Expression, linker: "Linker", scope: Scope) -> None:
        super().__init__(expression, linker.meter, linker.problems)
        self.linker = linker
        self.scope = scope

    def name(self, node: ast.Name) -> Typed:
        linker, name = self.linker, node.id
        table = linker.table
        if name in self.scope.local:
            return self.scope.local[name]
        name = table.former[name].name if name in table.former else name
        if name in table.inputs or name in table.values:
            if self.scope.inputs_only:
                return self.fault(node, f"a default may read only the inputs above it, and {name} is not one")
            if name in table.inputs:
                self.meter.charge(self.expression, 0, linker.linked[name].height if name in linker.linked else 0)
                return name_node(linker.prefix + name), table.inputs[name].kind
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
            return name_node(linker.prefix + name), linked.kind
        self.meter.repeated += linked.steps
        self.meter.steps += linked.steps if seen else 0
        for wanted, (_, found) in zip(linked.parameter_kinds, arguments, strict=True):
            if message := mismatch(wanted, found):
                return self.fault(node, message)
        self.meter.charge(self.expression, 2)
        return ast.Call(name_node(linker.prefix + name), [tree for tree, _ in arguments], []), linked.kind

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
        at, full_name = self.expression.at, f"{callee.prefix[:-1]}->{output}"
        body: Body = Refusal(Message((f"{name} is not supported on {linker.target.arch}",)), at)
        kind = C_KINDS.get(table.outputs[output], INT)
        if callee.placement.supported:
            linked = callee.value(output)
            self.meter.charge(self.expression, len(guards), linked.height)
            answer = Expression(output, name_node(callee.prefix + output), at)
            refusals = (Row(_negated(guard.holds), Refusal(guard.message, at), at, "when") for guard in guards)
            body, kind = Rows((*refusals, Row(None, answer, at, "otherwise"))), linked.kind
        self.meter.depth -= 4
        return linker.store(Definition(full_name, (), body, at, ""), kind)

    def source(self, call: ast.Call) -> str:
        return self.expression.text[call.col_offset : call.end_col_offset]

    def bind(self, call: ast.Call, table: Table) -> tuple["Linker", list[Check]]:
        """Define the called table's inputs as values, and return what it requires of them."""
        callee, at = self.linker.callee(table), self.expression.at
        guards: list[Check] = []
        self.linker.calls[self.source(call)] = callee, guards
        given = {str(keyword.arg): keyword.value for keyword in call.keywords}
        given = {table.former[name].name if name in table.former else name: tree for name, tree in given.items()}
        for name in given.keys() - table.inputs.keys():
            self.fault(call, f"{table.name} has no input {name}; {suggestion(name, table.inputs)}")
        if len(given) < len(call.keywords):
            self.fault(call, "an input is given twice; keep one")
        arguments = Names(self.expression, self.linker, self.scope._replace(choices=callee.choices))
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
