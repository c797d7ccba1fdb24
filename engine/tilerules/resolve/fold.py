"""Works out in advance whatever does not depend on the inputs, and drops the rows that cannot fire."""

import ast
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any

from ..graph.builtins import SIGNATURES
from ..graph.structs import leaves
from ..loading.model import (
    CALL,
    SEQUENCE,
    TEMPLATE,
    Body,
    Check,
    Definition,
    Expression,
    Rows,
    Search,
    with_expressions,
)
from .evaluator import Evaluator
from .program import Program


def fold(program: Program) -> tuple[Program, set[str]]:
    """The simpler program, and the names of the values that were read to make it."""
    folder = Folder(program.values, program.functions)
    inputs = {
        name: found._replace(default=folder.expression(found.default)) if found.default else found
        for name, found in program.inputs.items()
    }
    require, warn = folder.checks(program.require), folder.checks(program.warn)
    fields = [leaf.value for case in program.cases.values() for leaf in leaves(case.data)]
    roots = dict.fromkeys([*program.values.keys() & {TEMPLATE}, *program.outputs, *fields])
    for name in roots:
        folder.value(name)
    kept = {name: value for name, value in folder.values.items() if name in roots or not _stand_in(value)}
    changes: dict[str, Any] = {"inputs": MappingProxyType(inputs), "values": MappingProxyType(kept)}
    changes["dependents"] = {
        name: tuple(filter(kept.__contains__, names)) for name, names in program.dependents.items()
    }
    return program._replace(require=require, warn=warn, **changes), set(folder.values)


def _stand_in(value: Definition) -> ast.expr | None:
    """The constant, or the other name, that a value is."""
    tree = value.body.tree if isinstance(value.body, Expression) and not value.parameters else None
    return tree if isinstance(tree, ast.Constant | ast.Name) else None


def _is(tree: ast.expr, flag: bool) -> bool:
    return isinstance(tree, ast.Constant) and tree.value is flag


class Folder:
    def __init__(self, written: Mapping[str, Definition], functions: Mapping[str, Callable[..., Any]]) -> None:
        self.written, self.functions = written, functions
        self.values: dict[str, Definition] = {}

    def checks(self, checks: tuple[Check, ...]) -> tuple[Check, ...]:
        folded = [check._replace(holds=self.expression(check.holds)) for check in checks]
        kept = [check for check in folded if not _is(check.holds.tree, True)]
        return tuple(check._replace(message=with_expressions(check.message, self.expression)) for check in kept)

    def value(self, name: str) -> Definition:
        if name not in self.values:
            written = self.written[name]
            self.values[name] = written._replace(body=self.body(written.body))
        return self.values[name]

    def body(self, body: Body) -> Body:
        if isinstance(body, Expression):
            return self.expression(body)
        if isinstance(body, Search):
            own: Search = with_expressions(body._replace(otherwise=Rows(())), self.expression)
            return own._replace(otherwise=self.body(body.otherwise))
        if not isinstance(body, Rows):
            return with_expressions(body, self.expression)  # type: ignore[no-any-return]
        rows = []
        for row in body.rows:
            when = self.expression(row.when) if row.when else None
            if when and _is(when.tree, False):
                continue
            last = when is None or _is(when.tree, True)
            rows.append(row._replace(when=None if last else when, then=self.body(row.then)))
            if last:
                break
        return rows[0].then if len(rows) == 1 else Rows(tuple(rows))

    def expression(self, expression: Expression) -> Expression:
        return Expression(expression.text, self.tree(expression.tree), expression.at)

    def tree(self, node: Any) -> Any:
        if node is None or isinstance(node, ast.Constant):
            return node
        if isinstance(node, ast.Name):
            return (_stand_in(self.value(node.id)) or node) if node.id in self.written else node
        if isinstance(node, ast.IfExp):
            test = self.tree(node.test)
            if isinstance(test, ast.Constant):
                return self.tree(node.body if test.value else node.orelse)
            return ast.IfExp(test, self.tree(node.body), self.tree(node.orelse))
        if isinstance(node, ast.BoolOp):
            return self.boolean(node)
        fields = {}
        operands: list[ast.AST] = []
        for name, field in ast.iter_fields(node):
            if name in ("func", "op", "ops", "ctx", "keywords"):
                fields[name] = field
            else:
                fields[name] = [self.tree(item) for item in field] if isinstance(field, list) else self.tree(field)
                operands += fields[name] if isinstance(field, list) else [fields[name]]
        return self.computed(type(node)(**fields), operands)

    def boolean(self, node: ast.BoolOp) -> ast.expr:
        decisive = isinstance(node.op, ast.Or)
        kept = []
        for value in node.values:
            operand = self.tree(value)
            if not _is(operand, not decisive):
                kept.append(operand)
            if _is(operand, decisive):
                break
        return ast.BoolOp(node.op, kept) if len(kept) > 1 else kept[0] if kept else ast.Constant(not decisive)

    def computed(self, node: ast.expr, operands: list[ast.AST]) -> ast.expr:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            if node.func.id == CALL:
                self.value(ast.literal_eval(node.args[0]))
                return node
            if node.func.id in SIGNATURES and SIGNATURES[node.func.id].gives == SEQUENCE:
                return node
        if isinstance(node, ast.Slice) or not all(isinstance(operand, ast.Constant) for operand in operands):
            return node
        try:
            with Evaluator({}, self.functions) as evaluate:
                return ast.Constant(evaluate("", node))
        except (ArithmeticError, IndexError):
            return node  # a call that reaches it is refused, with the value's name
