"""Writes out the call of another table: its inputs become values, and its `require` a value that refuses."""

import ast
from typing import TYPE_CHECKING, NamedTuple

from .. import limits
from ..errors import listed, suggestion
from ..loading.model import (
    BOOL,
    C_KINDS,
    GIVEN,
    IMPLIED,
    INT,
    UNKNOWN,
    Body,
    Check,
    Definition,
    Expression,
    Input,
    Message,
    Refusal,
    Row,
    Rows,
    Table,
    dotted,
    name_node,
    names_in,
    with_expressions,
)
from ..loading.templates import is_template
from .typecheck import FAULT, Typed

if TYPE_CHECKING:
    from .link import Linker
    from .names import Names

ACCEPTED = "the inputs are accepted"


class Linked(NamedTuple):
    kind: str
    parameter_kinds: tuple[str, ...]
    steps: int
    height: int


class Call:
    """`steps` counts all that has been written out for it."""

    def __init__(self, callee: "Linker") -> None:
        self.callee, self.steps, self.height = callee, 0, 0


def called_table(names: "Names", call: ast.Call) -> Table | None:
    linker, name = names.linker, dotted(call.func)
    table = linker.context.called_table(name, names.expression.at, names.problems)
    if table and table.name in (*linker.callers, linker.table.name):
        cycle = " -> ".join((*linker.callers, linker.table.name, name))
        names.fault(call, f"the tables call each other in a cycle: {cycle}; share a part instead")
        return None
    return table


def table_output(names: "Names", node: ast.Call, output: str) -> Typed:
    """`output` may also be the value behind a field of the table's data, which no rule can type."""
    linker, meter, at = names.linker, names.meter, names.expression.at
    table = called_table(names, node)
    if table is None:
        return names.check(FAULT[0])
    if output not in table.outputs and output.isidentifier():
        return names.fault(node, f"{table.name} has no output {output}; {suggestion(output, table.outputs)}")
    meter.depth += 4
    meter.charge(names.expression, 4)
    before, repeated = meter.steps, meter.repeated
    call = call_of(names, node, table)
    callee = call.callee
    body: Body = Refusal(Message((f"{table.name} is not supported on {linker.target.arch}",)), at)
    kind = C_KINDS.get(stated, INT) if (stated := table.outputs.get(output)) else UNKNOWN
    if callee.placement.supported:
        linked = callee.value(output)
        meter.charge(names.expression, 1, max(linked.height, call.height))
        answer = name_node(callee.prefix + output)
        tree = ast.IfExp(name_node(callee.prefix + ACCEPTED), answer, answer)
        body, kind = Expression(output, tree, at), linked.kind
    call.steps += meter.steps - before
    meter.depth -= 4
    if names.scope.local:
        linker.space.has_changing_values = True
        meter.repeated = repeated + 1 + call.steps // limits.CALL_DISCOUNT
    return linker.store(Definition(f"{callee.prefix[:-1]}->{output}", (), body, at, ""), kind)


def call_of(names: "Names", node: ast.Call, table: Table) -> Call:
    """Calls that are written alike, over the same variables, are one."""
    linker, local = names.linker, names.scope.local
    key = ast.dump(node), tuple(ast.dump(local[name][0]) for name in names_in(node) if name in local)
    if key not in linker.calls:
        call = linker.calls[key] = Call(linker.callee(table))
        bind(names, node, call.callee)
        call.height = names.meter.deepest - names.meter.depth
    return linker.calls[key]


def bind(names: "Names", node: ast.Call, callee: "Linker") -> None:
    table, at = callee.table, names.expression.at
    given = {str(keyword.arg): keyword.value for keyword in node.keywords}
    given = {table.current_name(name): tree for name, tree in given.items()}
    for name in given.keys() - table.inputs.keys():
        names.fault(node, f"{table.name} has no input {name}; {suggestion(name, table.inputs)}")
    if len(given) < len(node.keywords):
        names.fault(node, "an input is given twice; keep one")
    if not callee.placement.supported:
        return
    arguments = type(names)(names.expression, names.linker, names.scope._replace(choices=callee.choices))
    guards = []
    for name, found in callee.inputs().items():
        if name not in given and found.required:
            names.fault(node, f"{table.name} needs its input {name}; add `{name}=...`")
        guards += _bind_input(arguments, callee, found, given.get(name))
    for check in table.require:
        if check.template:
            other = ast.UnaryOp(ast.Not(), is_template(check.template, at).tree)
            check = check._replace(holds=check.holds._replace(tree=ast.BoolOp(ast.Or(), [other, check.holds.tree])))
        guards.append(callee.check(check))
    rows = [Row(with_expressions(guard.holds, _negated), Refusal(guard.message, at), at, IMPLIED) for guard in guards]
    body = Rows((*rows, Row(None, Expression("true", ast.Constant(True), at), at, IMPLIED)))
    callee.store(Definition(callee.prefix + ACCEPTED, (), body, at, ""), BOOL)


def _bind_input(arguments: "Names", callee: "Linker", found: Input, argument: ast.expr | None) -> list[Check]:
    """Returns what the table requires of it."""
    name, meter, at = found.name, arguments.meter, arguments.expression.at
    tree = arguments.check(argument, found.kind)[0] if argument else found.default.tree if found.default else FAULT[0]
    body: Body = Expression(name, tree, at)
    if found.optional:
        passed_on = argument and arguments.optional_input(argument)
        present = name_node(arguments.linker.prefix + passed_on + GIVEN) if passed_on else ast.Constant(bool(argument))
        callee.store(Definition(callee.prefix + name + GIVEN, (), Expression(name, present, at), at, ""), BOOL)
        body = body if argument else Refusal(Message((f"{callee.table.name} needs its input {name} here",)), at)
    own, _ = callee.store(Definition(callee.prefix + name, (), body, at, ""), found.kind)
    callee.linked[name] = Linked(found.kind, (), 0, meter.deepest - meter.depth + 2)
    if not found.choices:
        return []
    allowed = ast.Compare(own, [ast.In()], [ast.Tuple([*map(ast.Constant, found.choices)], ast.Load())])
    message = Message((f"{callee.table.name} takes {listed(found.choices, 'or')} as {name}",))
    return [Check(Expression(f"{name} is allowed", allowed, at), message)]


def _negated(condition: Expression) -> Expression:
    return Expression(f"not ({condition.text})", ast.UnaryOp(ast.Not(), condition.tree), condition.at)
