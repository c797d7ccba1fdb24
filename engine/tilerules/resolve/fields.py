"""Links a table's `data`: each element of each field becomes a value of its own, so back ends see only numbers."""

import ast
from collections.abc import Iterator
from math import prod

from .. import limits
from ..errors import Position, Problem, RuleError
from ..graph.structs import DATA_ALIGNMENT, Field, Record, unfilled
from ..loading.model import (
    C_KINDS,
    C_TYPES,
    FLOAT,
    IMPLIED,
    INT,
    SHAPE,
    UNKNOWN,
    Body,
    Definition,
    Expression,
    Message,
    Refusal,
    Row,
    Rows,
    StatedField,
    StatedStruct,
    bodies,
    formula,
    name_node,
    tables_in,
    with_expressions,
)
from .calls import call_of, called_table
from .fold import Folder
from .names import Names
from .program import Case
from .typecheck import KIND_WORDS, mismatch, shapes
from .unit import Scope, Unit


def cases_of(linker: Unit) -> dict[str, Case]:
    table, cases = linker.table, {}
    for stated in table.cases:
        data = _Fields(linker).record(stated.data) if stated.data else None
        cases[stated.template] = Case(stated.outputs, data)
    return cases or {"": Case(tuple(table.outputs), _of_outputs(linker))}


def _of_outputs(linker: Unit) -> Record | None:
    stated = linker.table.struct
    if stated is None:
        return None
    return Record(stated.name, tuple(Field(name, linker.output_type(name), (), (name,)) for name in stated.fields), 1)


class _Fields:
    """The values that its records name are the linker's, without its prefix."""

    def __init__(self, linker: Unit) -> None:
        self.linker, self.problems = linker, linker.problems
        self.elements = 0

    def record(self, source: str | StatedStruct) -> Record | None:
        if isinstance(source, StatedStruct):
            fields = tuple(filter(None, map(self.field, source.fields)))
            return Record(source.name, fields, 1 if source.plain else DATA_ALIGNMENT)
        written = self.linker.table.values[source]
        if not any(_struct_calls(written.body)):
            self.problems.add(written.at, "`data` takes `field: value` lines, or the call of a table that has a struct")
        return self.called(written)

    def nested(self, stated: StatedField) -> Record | None:
        source, at = stated.source, stated.at
        if stated.c_type or stated.lengths:
            self.problems.add(at, f"{stated.name} is given a struct, but has a C type or a length; remove one of them")
        declared = self.given_by(stated.declared, at) if isinstance(stated.declared, str) else None
        declared = self.record(stated.declared) if isinstance(stated.declared, StatedStruct) else declared
        if source is None or (isinstance(source, str) and _is_zero(self.linker.table.values[source].body)):
            return declared
        record = self.record(source)
        if declared and record and unfilled(record) != declared:
            given = f"a {record.name}" if record.name != declared.name else "one with other fields"
            self.problems.add(at, f"{stated.name} is declared as a {declared.name}, and is given {given}; fix one")
        return record

    def given_by(self, name: str, at: Position) -> Record | None:
        """The layout of a table's struct."""
        linker = self.linker
        table = linker.context.called_table(name, at, self.problems)
        if table is None or linker.is_within(table):
            self.problems.add(at, f"the struct of {name} cannot stand here; declare this type under `structs`")
            return None
        data = next(iter(linker.callee(table).where_supported().cases().values())).data
        return unfilled(data) if data else None

    def field(self, stated: StatedField) -> Field | None:
        linker, source = self.linker, stated.source
        if (
            stated.declared
            or isinstance(source, StatedStruct)
            or (source and any(_struct_calls(linker.table.values[source].body)))
        ):
            record = self.nested(stated)
            return Field(stated.name, record) if record else None
        lengths = tuple(self.length(length) for length in stated.lengths)
        self.count(prod(lengths), stated.at)
        if source is None or _is_zero(linker.table.values[source].body):
            return Field(stated.name, stated.c_type or C_TYPES[INT], lengths, (None,) * prod(lengths))
        wanted = C_KINDS.get(stated.c_type, INT) if stated.c_type else UNKNOWN
        kind = linker.value(source, wanted=FLOAT if wanted == FLOAT else UNKNOWN).kind
        if lengths:
            return self.array(stated, source, lengths, kind)
        if kind not in (*C_TYPES, UNKNOWN):
            advice = f"give it a length, as in `{stated.name}[8]`" if kind == SHAPE else "change it"
            self.problems.add(
                stated.at, f"a field is a number or a flag, and {stated.name} is {KIND_WORDS[kind]}; {advice}"
            )
        elif message := mismatch(wanted, kind):
            self.problems.add(stated.at, message)
        return Field(stated.name, stated.c_type or C_TYPES.get(kind, C_TYPES[INT]), (), (source,))

    def count(self, elements: int, at: Position) -> None:
        self.elements += elements
        if self.elements > limits.STRUCT_ELEMENTS:
            raise RuleError(
                Problem(at, f"the struct is over the limit of {limits.STRUCT_ELEMENTS} elements; shrink it")
            )
        self.linker.meter.charge(Expression("", ast.Constant(0), at), 1 + elements // 32)

    def length(self, stated: Expression) -> int:
        linker, before = self.linker, self.problems.sightings
        tree = linker.expression(stated, Scope(), INT)[0].tree
        if self.problems.sightings == before:
            tree = Folder(linker.values, linker.context.functions).tree(tree)
            if isinstance(tree, ast.Constant) and isinstance(tree.value, int) and tree.value > 0:
                return tree.value
            self.problems.add(stated.at, f"the length {stated.text} must be 1 or more, and the same for all inputs")
        return 1

    def array(self, stated: StatedField, source: str, lengths: tuple[int, ...], kind: str) -> Field | None:
        if stated.c_type in C_KINDS and C_KINDS[stated.c_type] != INT:
            self.problems.add(stated.at, f"lists hold whole numbers, so an array of {stated.c_type} can only be 0")
            return None
        whole = name_node(source)
        counts = [count for count in range(1, min(lengths[0], limits.RANK) + 1) if kind == shapes(count)]
        if len(lengths) == 2 and counts:
            rows: list[ast.expr] = [_item(whole, row) for row in range(counts[0])]
        elif len(lengths) == 1 and kind == SHAPE:
            rows = [whole]
        else:
            wanted = "a list, such as a shape" if len(lengths) == 1 else f"up to {lengths[0]} shapes, as in `(a, b)`"
            if kind != UNKNOWN:
                self.problems.add(stated.at, f"{stated.name} takes {wanted}, or 0; this is {KIND_WORDS[kind]}")
            return None
        values = [name for at, row in enumerate(rows) for name in self.row(stated, f"{source}[{at}]", row, lengths[-1])]
        values += [None] * (prod(lengths) - len(values))
        return Field(stated.name, stated.c_type or C_TYPES[INT], lengths, tuple(values))

    def row(self, stated: StatedField, name: str, items: ast.expr, length: int) -> Iterator[str | None]:
        at = stated.at
        too_long = Expression(stated.name, formula(f"len(a) > {length}", items), at)
        words = f"{stated.name} holds {length} items, and is given ", too_long._replace(tree=formula("len(a)", items))
        rows = (
            Row(too_long, Refusal(Message(words), at), at, IMPLIED),
            Row(None, Expression(name, items, at), at, IMPLIED),
        )
        fitting = name_node(self.linker.derive(name, Rows(rows), at))
        for index in range(length):
            element = Expression(stated.name, formula(f"a[{index}] if len(a) > {index} else 0", fitting), at)
            yield self.linker.derive(f"{name}[{index}]", element, at) if index < limits.LIST_ITEMS else None

    def called(self, written: Definition) -> Record | None:
        """Each element is the field's own body, with that element read from each call in it."""
        records = [self.record_of(expression, call) for expression, call in _struct_calls(written.body)]
        if not records or None in records:
            return None
        if len(set(records)) > 1:
            self.problems.add(written.at, "these calls give different structs; use one template for each")
        assert records[0]
        return self.projected(records[0], written, written.name)

    def record_of(self, expression: Expression, call: ast.Call) -> Record | None:
        names = Names(expression, self.linker, Scope())
        table = called_table(names, call)
        if table is None:
            return None
        if len(table.cases) > 1 or not (table.struct or (table.cases and table.cases[0].data)):
            names.fault(
                call, f"{table.name} does not give one struct; read an output, as in `{table.name}(...).output`"
            )
            return None
        self.linker.meter.depth += 12
        self.linker.meter.charge(expression, 4)
        callee = call_of(names, call, table).callee
        if not callee.placement.supported:  # the call refuses, but the struct still takes its room
            callee = callee.where_supported()
        (case,) = callee.cases().values()
        self.linker.meter.depth -= 12
        return case.data

    def projected(self, record: Record, written: Definition, path: str) -> Record:
        fields = []
        for field in record.fields:
            name = f"{path}.{field.name}"
            self.count(len(field.values), written.at)
            if isinstance(field.type, Record):
                fields.append(field._replace(type=self.projected(field.type, written, name)))
                continue
            values = [
                value and self.element(written, f"{name}[{at}]" if field.lengths else name, value, field.type)
                for at, value in enumerate(field.values)
            ]
            fields.append(field._replace(values=tuple(values)))
        return record._replace(fields=tuple(fields))

    def element(self, written: Definition, name: str, value: str, c_type: str) -> str:
        kind = C_KINDS.get(c_type, INT)

        def reading(tree: ast.expr) -> ast.expr:
            if isinstance(tree, ast.IfExp):
                return ast.IfExp(tree.test, reading(tree.body), reading(tree.orelse))
            if _is_struct_call(tree):
                return ast.copy_location(ast.Attribute(tree, value, ast.Load()), tree)
            return (
                ast.Constant(False) if kind == C_KINDS["bool"] and ast.dump(tree) == ast.dump(ast.Constant(0)) else tree
            )

        body = with_expressions(written.body, lambda each: each._replace(tree=reading(each.tree)))
        self.linker.define(written._replace(name=name, body=body, owner=""), (), Scope(), kind)
        return name


def _item(items: ast.expr, index: int) -> ast.expr:
    return ast.Subscript(items, ast.Constant(index), ast.Load())


def _is_zero(body: Body) -> bool:
    return isinstance(body, Expression) and body.text == "0"


def _is_struct_call(tree: ast.expr) -> bool:
    return isinstance(tree, ast.Call) and not tree.args and bool(tables_in(ast.Call(tree.func, [], tree.keywords)))


def _struct_calls(body: Body) -> Iterator[tuple[Expression, ast.Call]]:
    for inner in bodies(body):
        waiting = [inner.tree] if isinstance(inner, Expression) else []
        while waiting:
            if isinstance(tree := waiting.pop(), ast.IfExp):
                waiting += tree.body, tree.orelse
            elif isinstance(tree, ast.Call) and isinstance(inner, Expression) and _is_struct_call(tree):
                yield inner, tree
