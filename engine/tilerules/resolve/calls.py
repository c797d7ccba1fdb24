"""Writes out the call of another table. It refuses exactly where that table, called alone, would."""

import ast
from collections.abc import Iterator, Sequence

from .. import limits
from ..errors import Position, listed, suggestion
from ..graph.structs import C_RANGES, Field, Record, leaves
from ..loading.model import (
    ACCEPTED,
    AS_VENDOR,
    BOOL,
    C_KINDS,
    GIVEN,
    IMPLIED,
    INT,
    SHAPE,
    SILENT,
    TEMPLATE,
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
    among,
    dotted,
    formula,
    name_node,
    names_in,
)
from ..loading.templates import is_template
from . import refusals
from .checks import is_given, refusals_of, warnings_of
from .fold import Folder
from .names import Names
from .typecheck import FAULT, Typed
from .unit import Call, Linked, Unit

_WORKED_OUT = "a == a"  # true, unless working the value out refuses


def called_table(names: Names, call: ast.Call) -> Table | None:
    caller, name = names.linker, dotted(call.func)
    table = caller.context.called_table(name, names.expression.at, names.problems)
    if table and caller.is_within(table):
        cycle = " -> ".join(each.name for each in (*caller.callers, caller.table, table))
        names.fault(call, f"the tables call each other in a cycle: {cycle}; share a part instead")
        return None
    return table


def result_of(names: Names, node: ast.Call, path: Sequence[str]) -> Typed:
    """Besides what a rule can type, `path` may be ACCEPTED, SILENT, or the value behind an element of the data."""
    caller, meter, at = names.linker, names.meter, names.expression.at
    table = called_table(names, node)
    if table is None:
        return names.check(FAULT[0])
    meter.depth += 4
    meter.charge(names.expression, 4)
    before, repeated = meter.steps, meter.repeated
    call, read = call_of(names, node, table), ".".join(path)
    callee = call.callee
    name = _value_at(callee if callee.placement.supported else callee.where_supported(), path, names, node)
    body: Body = Refusal(Message((f"{table.name} is not supported on {caller.target.arch}",)), at)
    kind = C_KINDS.get(stated, INT) if (stated := table.outputs.get(read)) else UNKNOWN
    if name and callee.placement.supported:
        linked = callee.value(name)
        meter.charge(names.expression, 1, max(linked.height, callee.linked[ACCEPTED].height))
        answer = name_node(callee.prefix + name)
        body, kind = Expression(read, ast.IfExp(name_node(callee.prefix + ACCEPTED), answer, answer), at), linked.kind
    call.steps += meter.steps - before
    meter.depth -= 4
    if names.scope.local:
        caller.space.has_changing_values = True
        meter.repeated = repeated + 1 + call.steps // limits.CALL_DISCOUNT
    return caller.store(Definition(f"{callee.prefix[:-1]}->{read}", (), body, at, ""), kind) if name else FAULT


def call_of(names: Names, node: ast.Call, table: Table) -> Call:
    """Calls that are written alike, over the same variables, are one."""
    caller, local = names.linker, names.scope.local
    key = ast.dump(node), tuple(ast.dump(local[name][0]) for name in names_in(node) if name in local)
    if key not in caller.calls:
        keywords = [each for each in node.keywords if each.arg != AS_VENDOR or AS_VENDOR in table.inputs]
        stated = [_reading(names, each.value) for each in node.keywords if each not in keywords]
        callee = caller.callee(table, as_vendor=stated[0] if stated else None)
        caller.calls[key] = Call(callee)
        bind(names, ast.copy_location(ast.Call(node.func, [], keywords), node), callee)
    return caller.calls[key]


def _reading(names: Names, stated: ast.expr) -> bool:
    before = names.problems.sightings
    tree = names.check(stated, BOOL)[0]
    if names.problems.sightings == before:
        tree = Folder(names.linker.values, names.linker.context.functions).tree(tree)
        if isinstance(tree, ast.Constant):
            return bool(tree.value)
        names.fault(stated, f"{AS_VENDOR} cannot depend on the inputs; write true or false")
    return False


def bind(names: Names, node: ast.Call, callee: Unit) -> None:
    """Its inputs become values, and all that could refuse it becomes the value ACCEPTED."""
    table, at = callee.table, names.expression.at
    given = {str(keyword.arg): keyword.value for keyword in node.keywords}
    for name in given.keys() - table.inputs.keys():
        names.fault(node, f"{table.name} has no input {name}; {suggestion(name, table.inputs)}")
    if len(given) < len(node.keywords):
        names.fault(node, "an input is given twice; keep one")
    if not callee.placement.supported:
        return
    arguments = Names(names.expression, names.linker, names.scope._replace(choices=callee.choices))
    checks: list[Check] = []
    for name, found in callee.inputs().items():
        if name not in given and found.required:
            names.fault(node, f"{table.name} needs its input {name}; add `{name}=...`")
        _bind_input(arguments, callee, found, given.get(name))
        if name in given or found.default:
            checks += _input_checks(arguments, callee, found)
    checks += refusals_of(callee)
    cases = callee.cases()
    by_template = {name: _refusing([check for check in checks if check.template == name]) for name in ("", *cases)}
    for name, (outputs, data) in cases.items():
        results = [(output, callee.output_type(output), output) for output in outputs]
        in_range = list(_type_checks(callee, [*results, *(leaf[:3] for leaf in leaves(data))], at))
        by_template[name] += _refusing(in_range, "range")
    accepted = Row(None, Expression("true", ast.Constant(True), at), at, IMPLIED)
    rows = [Row(is_template(name, at), Rows((*by_template[name], accepted)), at, IMPLIED) for name in cases if name]
    callee.derive(ACCEPTED, Rows((*by_template[""], *rows, accepted)), at)


def _refusing(checks: Sequence[Check], cause: str = "rule") -> list[Row]:
    return [
        Row(_negated(holds), Refusal(check.message, holds.at, "promise" if check.promise else cause), holds.at, IMPLIED)
        for check in checks
        for holds in [check.holds]
    ]


def _negated(condition: Expression) -> Expression:
    return condition._replace(text=f"not ({condition.text})", tree=ast.UnaryOp(ast.Not(), condition.tree))


def _bind_input(arguments: Names, callee: Unit, found: Input, argument: ast.expr | None) -> None:
    name, meter, at = found.name, arguments.meter, arguments.expression.at
    outer = meter.begin()
    if argument:
        tree = arguments.check(argument, found.kind)[0]
    else:  # it may read the inputs above it
        tree = found.default.tree if found.default else FAULT[0]
        earlier = [callee.linked.get(read.removeprefix(callee.prefix)) for read in names_in(tree)]
        meter.charge(arguments.expression, 0, max([1, *(linked.height for linked in earlier if linked)]))
    body: Body = Expression(name, tree, at)
    if found.optional:
        passed_on = argument and arguments.optional_input(argument)
        present = name_node(arguments.linker.prefix + passed_on + GIVEN) if passed_on else ast.Constant(bool(argument))
        callee.store(Definition(callee.prefix + name + GIVEN, (), Expression(name, present, at), at, ""), BOOL)
        if not argument:
            body = Refusal(Message((f"{callee.table.name} needs its input {name} here",)), at, "absent")
    callee.store(Definition(callee.prefix + name, (), body, at, ""), found.kind)
    callee.linked[name] = Linked(found.kind, (), 0, meter.height(outer) + 2)


def _input_checks(arguments: Names, callee: Unit, found: Input) -> Iterator[Check]:
    """What reading the input would demand of it, unless it is the caller's own input and has met that already."""
    name, table, at = found.name, callee.table.name, arguments.expression.at
    tree = getattr(callee.values[callee.prefix + name].body, "tree", None)
    caller = arguments.linker
    passed_on = caller.table.inputs.get(getattr(tree, "id", "").removeprefix(caller.prefix))
    top, quoted = 1 << limits.INPUT_BITS, Expression(name, name_node(name), at)
    words: tuple[str | Expression, ...]
    if found.choices:
        test, words = among(name, found.choices), (f"{table} takes {listed(found.choices, 'or')} as {name}",)
    elif passed_on and passed_on.signed <= found.signed and passed_on.longest <= found.longest:
        return
    elif found.kind not in (INT, SHAPE):
        test, words = formula(_WORKED_OUT, name_node(name)), ()
    else:
        least, numbers = (-top, "numbers") if found.signed else (0, "numbers of 0 or more")
        text = f"{least} <= a < {top}"
        if found.kind == SHAPE:
            text = f"len(a) == 0 or len(a) <= {found.longest} and min(a) >= {least} and max(a) < {top}"
            numbers = f"up to {found.longest} {numbers}"
        test = formula(text, name_node(name))
        words = f"{table} takes {numbers} within {limits.INPUT_BITS} bits as {name}, and is given ", quoted
    if found.optional:
        test = formula("not a or b", is_given(name_node(name)), test)
    yield Check(Expression(f"{name} is allowed", test, at), Message(words))


def _type_checks(callee: Unit, results: Sequence[tuple[str, str, str]], at: Position) -> Iterator[Check]:
    """`results` has each label, C type and value. Many fields of a tiling are one value under several names."""
    seen = set()
    for label, c_type, name in results:
        source = callee.prefix + name
        while source in callee.values and isinstance(tree := getattr(callee.values[source].body, "tree", 0), ast.Name):
            source = tree.id
        if (c_type, source) in seen:
            continue
        seen.add((c_type, source))
        value, label = Expression(label, name_node(name), at), f"{label} of {callee.table.name}"
        if c_type not in C_RANGES:
            yield Check(value._replace(tree=formula(_WORKED_OUT, value.tree)), Message(()))
        for test, end in zip(("a >= b", "a <= b"), C_RANGES.get(c_type, ()), strict=False):
            words = refusals.overflow(label, value, c_type, end > 0, callee.table.overlay)
            yield Check(value._replace(tree=formula(test, value.tree, ast.Constant(end))), Message(words))


def _value_at(callee: Unit, path: Sequence[str], names: Names, node: ast.Call) -> str | None:
    """The name of the callee's value for what the caller reads."""
    table, (first, *inner), at = callee.table, path, names.expression.at
    if not inner and (first in table.outputs or (first != SILENT and not first.isidentifier())):
        return first
    if first == SILENT:
        tests = [
            formula("not a or b", is_template(check.template, at).tree, check.holds.tree)
            if check.template
            else check.holds.tree
            for check in warnings_of(callee, callee.inputs(), table.warn)
        ]
        return callee.derive(SILENT, Expression(SILENT, ast.BoolOp(ast.And(), [ast.Constant(True), *tests]), at), at)
    if path == ["template"] and TEMPLATE in table.values:
        return TEMPLATE
    if first != "data" or not inner:
        advice = "read a field, as in `.data.rows`" if first == "data" else suggestion(first, table.outputs)
        names.fault(node, f"{table.name} has no output {'.'.join(path)}; {advice}")
        return None
    found = {name: _field_at(case.data, inner) for name, case in callee.cases().items()}
    read = ".".join(path)
    rows = [
        Row(is_template(name, at) if name else None, Expression(read, _elements(field), at), at, IMPLIED)
        for name, field in found.items()
        if field
    ]
    if not rows:
        known = {leaf.path.partition("[")[0] for case in callee.cases().values() for leaf in leaves(case.data)}
        hint = suggestion(".".join(inner), sorted(known), "`tilerules show` lists its fields")
        names.fault(node, f"the data of {table.name} has no number or array {'.'.join(inner)}; {hint}")
        return None
    if rows[-1].when:
        words = "the template ", Expression(TEMPLATE, name_node(TEMPLATE), at), f" of {table.name} gives no {read}"
        rows.append(Row(None, Refusal(Message(words), at), at, IMPLIED))
    return callee.derive(f"the {read}", Rows(tuple(rows)), at)


def _field_at(record: Record | None, path: Sequence[str]) -> Field | None:
    field = next((field for field in record.fields if field.name == path[0]), None) if record else None
    if field and isinstance(field.type, Record):
        return _field_at(field.type, path[1:]) if path[1:] else None
    return None if path[1:] else field


def _elements(field: Field) -> ast.expr:
    zero = ast.Constant({"bool": False, "float32": 0.0}.get(str(field.type), 0))
    items: list[ast.expr] = [name_node(name) if name else zero for name in field.values]
    for length in reversed(field.lengths):
        items = [ast.Tuple(items[start : start + length], ast.Load()) for start in range(0, len(items), length)]
    return items[0]
