"""Checks the kinds in an expression, and rebuilds its tree with every name resolved."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from .. import limits
from ..errors import Problem, Problems, RuleError, listed
from ..graph.builtins import SIGNATURES
from ..loading.model import BOOL, CHOICE, DTYPE, FLOAT, INT, SEQUENCE, SHAPE, UNKNOWN, Expression
from ..loading.syntax import FAULTY, position_in

Typed = tuple[ast.expr, str]
FAULT: Typed = (FAULTY, UNKNOWN)

KIND_WORDS = {
    INT: "a number",
    BOOL: "true or false",
    SHAPE: "a shape",
    DTYPE: "a dtype",
    CHOICE: "a named choice",
    FLOAT: "a float32",
    SEQUENCE: "a sequence of candidates",
}
_ADVICE = {
    (INT, SHAPE): "take prod(shape), len(shape) or one axis, such as shape[-1]",
    (INT, DTYPE): "take sizeof(dtype)",
    (INT, BOOL): "write `1 if flag else 0`",
    (BOOL, INT): "compare it, as in `n != 0`",
    (SEQUENCE, INT): "use halvings(n), count_down(n, step) or count_up(start, stop)",
}


def mismatch(wanted: str, found: str) -> str | None:
    if UNKNOWN in (wanted, found) or wanted == found:
        return None
    advice = _ADVICE.get((wanted, found), "use a value of that kind")
    return f"expected {KIND_WORDS[wanted]} here, found {KIND_WORDS[found]}; {advice}"


class Meter:
    """Bounds the work and the stack that an evaluation can take, before any is run."""

    def __init__(self) -> None:
        self.steps = 0
        self.repeated = 0  # steps of the current definition that a call repeats; values are computed once
        self.depth = 0
        self.deepest = 0

    def charge(self, expression: Expression, steps: int, depth: int = 0) -> None:
        self.steps += steps
        self.repeated += steps
        self.deepest = max(self.deepest, self.depth + depth)
        if self.deepest > limits.CHAIN_DEPTH:
            message = f"values and operations nest past the limit of {limits.CHAIN_DEPTH} here; shorten the chain"
            raise RuleError(Problem(expression.at, message))
        if self.steps > limits.TABLE_STEPS:
            message = f"the table, written out, is over the limit of {limits.TABLE_STEPS} steps; simplify it"
            raise RuleError(Problem(expression.at, message))


class Checker(ABC):
    """One expression's check. A subclass says what names mean."""

    def __init__(self, expression: Expression, meter: Meter, problems: Problems) -> None:
        self.expression = expression
        self.meter = meter
        self.problems = problems

    @abstractmethod
    def name(self, node: ast.Name) -> Typed: ...

    @abstractmethod
    def attribute(self, node: ast.Attribute) -> Typed: ...

    @abstractmethod
    def defined_function(self, node: ast.Call, name: str) -> Typed: ...

    @abstractmethod
    def choices_of(self, tree: ast.expr) -> Sequence[str]: ...

    def fault(self, node: ast.expr, message: str) -> Typed:
        self.problems.add(position_in(self.expression, getattr(node, "col_offset", 0)), message)
        return FAULT

    def check(self, node: ast.expr, wanted: str = UNKNOWN) -> Typed:
        if node is FAULTY:
            self.problems.sightings += 1
            return FAULT
        self.meter.depth += 1
        self.meter.charge(self.expression, 1)
        tree, kind = _RULES[type(node)](self, node)
        self.meter.depth -= 1
        if kind == SEQUENCE and wanted != SEQUENCE:
            return self.fault(node, "a sequence of candidates belongs directly after `first_of`")
        if message := mismatch(wanted, kind):
            return self.fault(node, message)
        return tree, kind

    def _constant(self, node: ast.Constant) -> Typed:
        if isinstance(node.value, int) and node.value.bit_length() > 128:
            return self.fault(node, "the number is over the limit of 128 bits")
        return node, BOOL if isinstance(node.value, bool) else INT

    def _binary(self, node: ast.BinOp) -> Typed:
        return ast.BinOp(self.check(node.left, INT)[0], node.op, self.check(node.right, INT)[0]), INT

    def _unary(self, node: ast.UnaryOp) -> Typed:
        kind = BOOL if isinstance(node.op, ast.Not) else INT
        return ast.UnaryOp(node.op, self.check(node.operand, kind)[0]), kind

    def _boolean(self, node: ast.BoolOp) -> Typed:
        return ast.BoolOp(node.op, [self.check(value, BOOL)[0] for value in node.values]), BOOL

    def _conditional(self, node: ast.IfExp) -> Typed:
        test, _ = self.check(node.test, BOOL)
        body, kind = self.check(node.body)
        orelse, other_kind = self.check(node.orelse, kind)
        return ast.IfExp(test, body, orelse), other_kind if kind == UNKNOWN else kind

    def _comparison(self, node: ast.Compare) -> Typed:
        if any(isinstance(op, ast.In | ast.NotIn) for op in node.ops):
            return self._membership(node)
        ordered = not all(isinstance(op, ast.Eq | ast.NotEq) for op in node.ops)
        left, kind = self.check(node.left, INT if ordered else UNKNOWN)
        others = [self._compared_with(left, other, kind) for other in node.comparators]
        return ast.Compare(left, node.ops, others), BOOL

    def _membership(self, node: ast.Compare) -> Typed:
        group = node.comparators[0]
        if len(node.ops) > 1:
            return self.fault(node, "`in` cannot be chained with another comparison; join them with `and`")
        if not isinstance(group, ast.Tuple | ast.List):
            return ast.Compare(self.check(node.left, INT)[0], node.ops, [self.check(group, SHAPE)[0]]), BOOL
        left, kind = self.check(node.left)
        members = ast.Tuple([self._compared_with(left, member, kind) for member in group.elts], ast.Load())
        return ast.Compare(left, node.ops, [members]), BOOL

    def _compared_with(self, left: ast.expr, node: ast.expr, kind: str) -> ast.expr:
        right, _ = self.check(node, kind)
        choices = self.choices_of(left)
        if choices and isinstance(right, ast.Constant) and right.value not in choices:
            self.fault(node, f"this is never {right.value!s}; compare it with {listed(choices, 'or')}")
        return right

    def _shape(self, node: ast.Tuple | ast.List) -> Typed:
        if len(node.elts) > limits.RANK:
            return self.fault(node, f"the shape is over the limit of {limits.RANK} axes")
        return ast.Tuple([self.check(axis, INT)[0] for axis in node.elts], ast.Load()), SHAPE

    def _subscript(self, node: ast.Subscript) -> Typed:
        shape, _ = self.check(node.value, SHAPE)
        index = node.slice
        if not isinstance(index, ast.Slice):
            return ast.Subscript(shape, self.check(index, INT)[0], ast.Load()), INT
        if index.step:
            return self.fault(index, "a slice takes no step; write shape[start:stop]")
        lower, upper = (self.check(end, INT)[0] if end else None for end in (index.lower, index.upper))
        return ast.Subscript(shape, ast.Slice(lower, upper, None), ast.Load()), SHAPE

    def _call(self, node: ast.Call) -> Typed:
        if not isinstance(node.func, ast.Name):
            return self.fault(node, "methods are not allowed; call a table as `op.size(shape=shape).min_bytes`")
        name = node.func.id
        if node.keywords:
            return self.fault(node, f"{name} takes its arguments in order; drop the `name=`")
        if name not in SIGNATURES:
            return self.defined_function(node, name)
        takes, gives, repeats, steps = SIGNATURES[name]
        if repeats:
            takes += takes[-1:] * (len(node.args) - len(takes))
        if len(node.args) != len(takes):
            return self.fault(node, f"{name} takes {listed(KIND_WORDS[kind] for kind in takes)}; fix the call")
        self.meter.charge(self.expression, steps)
        arguments = [self.check(argument, kind)[0] for argument, kind in zip(node.args, takes, strict=True)]
        return ast.Call(node.func, arguments, []), gives


_RULES: dict[type, Any] = {
    ast.Name: lambda checker, node: checker.name(node),
    ast.Attribute: lambda checker, node: checker.attribute(node),
    ast.Slice: lambda checker, node: checker.fault(node, "a shape takes one index or one slice"),
    ast.Constant: Checker._constant,
    ast.BinOp: Checker._binary,
    ast.UnaryOp: Checker._unary,
    ast.BoolOp: Checker._boolean,
    ast.IfExp: Checker._conditional,
    ast.Compare: Checker._comparison,
    ast.Tuple: Checker._shape,
    ast.List: Checker._shape,
    ast.Subscript: Checker._subscript,
    ast.Call: Checker._call,
}
