"""Checks the kinds in an expression, and rebuilds its tree with every name resolved."""

import ast
import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from .. import limits
from ..errors import Problem, Problems, RuleError, listed
from ..graph.arithmetic import Undefined, float32
from ..graph.builtins import FLOAT_ARITHMETIC, SIGNATURES
from ..loading.model import BOOL, CHOICE, DTYPE, FLOAT, INT, SEQUENCE, SHAPE, UNKNOWN, Expression, name_node
from ..loading.syntax import FAULTY, position_in

Typed = tuple[ast.expr, str]
FAULT: Typed = (FAULTY, UNKNOWN)


def shapes(count: int) -> str:
    """The kind of several shapes. Their number is part of it."""
    return f"{count} shape{'s' * (count != 1)} in parentheses"


SHAPE_COUNTS = {shapes(count): count for count in range(1, limits.RANK + 1)}
KIND_WORDS = {
    INT: "a number",
    BOOL: "true or false",
    SHAPE: "a shape",
    DTYPE: "a dtype",
    CHOICE: "a named choice",
    FLOAT: "a float32",
    SEQUENCE: "a sequence of candidates",
    **{kind: kind for kind in SHAPE_COUNTS},
}
_ADVICE = {
    (INT, SHAPE): "take prod(shape), len(shape) or one axis, such as shape[-1]",
    (INT, DTYPE): "take sizeof(dtype)",
    (INT, BOOL): "write `1 if flag else 0`",
    (BOOL, INT): "compare it, as in `n != 0`",
    (INT, FLOAT): "write a fraction of a whole number as `x * 3 // 2`, or use float32_mul and float32_div",
    (FLOAT, INT): "write float32_div(n, 1)",
    (SHAPE, INT): "write a list of one number as `(n,)`",
    (SEQUENCE, INT): "use halvings(n), count_down(n, step) or count_up(start, stop)",
}


def mismatch(wanted: str, found: str) -> str | None:
    if UNKNOWN in (wanted, found) or wanted == found:
        return None
    advice = _ADVICE.get((wanted, found), "use a value of that kind")
    return f"expected {KIND_WORDS[wanted]} here, found {KIND_WORDS[found]}; {advice}"


class Meter:
    """Bounds the work and the stack that an evaluation can take, before any is run."""

    def __init__(self, most_steps: int = 0) -> None:
        self.most_steps = most_steps or limits.TABLE_STEPS
        self.steps = 0
        self.repeated = 0  # steps of the current definition that a call repeats; values are computed once
        self.depth = 0
        self.deepest = 0

    def begin(self) -> int:
        """Starts to measure one chain apart from its siblings. `height` takes what this returns."""
        outer, self.deepest = self.deepest, self.depth
        return outer

    def height(self, outer: int) -> int:
        height, self.deepest = self.deepest - self.depth, outer
        return height

    def charge(self, expression: Expression, steps: int, depth: int = 0) -> None:
        self.steps += steps
        self.repeated += steps
        self.deepest = max(self.deepest, self.depth + depth)
        limits.make_room(self.deepest)
        if self.deepest > limits.CHAIN_DEPTH:
            message = f"values and operations nest past the limit of {limits.CHAIN_DEPTH} here; shorten the chain"
            raise RuleError(Problem(expression.at, message))
        if self.steps > self.most_steps:
            message = f"the table, written out, is over the limit of {self.most_steps} steps; simplify it"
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
    def function(self, node: ast.Call, name: str) -> Typed: ...

    @abstractmethod
    def each(self, node: ast.GeneratorExp) -> Typed: ...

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
        if _is_number(node) and (wanted == FLOAT or (wanted != INT and isinstance(ast.literal_eval(node), float))):
            tree, kind = self._float(node)
        elif wanted == FLOAT and isinstance(node, ast.IfExp):
            tree, kind = self._conditional(node, FLOAT)
        else:
            tree, kind = _RULES[type(node)](self, node)
        self.meter.depth -= 1
        if kind == SEQUENCE and wanted != SEQUENCE:
            return self.fault(node, "a sequence of candidates belongs directly after `first_of` or `best_of`")
        if wanted == SEQUENCE and kind == SHAPE:
            return tree, kind
        if message := mismatch(wanted, kind):
            return self.fault(node, message)
        return tree, kind

    def _constant(self, node: ast.Constant) -> Typed:
        if isinstance(node.value, float):
            return self.fault(node, "numbers are whole; write a fraction as `x * 3 // 2`, or float32_div(3, 2)")
        if isinstance(node.value, int) and node.value.bit_length() > 128:
            return self.fault(node, "the number is over the limit of 128 bits")
        return node, {bool: BOOL, int: INT, str: CHOICE}[type(node.value)]

    def _float(self, node: ast.expr) -> Typed:
        try:
            number = float32(ast.literal_eval(node))
        except Undefined:
            number = math.inf
        return (
            (ast.Constant(number), FLOAT)
            if math.isfinite(number)
            else self.fault(node, "this is too large for float32")
        )

    def _binary(self, node: ast.BinOp) -> Typed:
        left, kind = self.check(node.left, UNKNOWN if isinstance(node.op, ast.Add) else INT)
        right, other_kind = self.check(
            node.right, UNKNOWN if isinstance(node.op, ast.Add) and kind in (SHAPE, UNKNOWN) else INT
        )
        if kind == SHAPE and other_kind in (SHAPE, UNKNOWN) or (kind, other_kind) == (UNKNOWN, SHAPE):
            return ast.Call(name_node("join"), [left, right], []), SHAPE
        for side, found in ((node.left, kind), (node.right, other_kind)):
            if message := mismatch(INT, found):
                return self.fault(side, message)
        return ast.BinOp(left, node.op, right), UNKNOWN if kind == other_kind == UNKNOWN else INT

    def _unary(self, node: ast.UnaryOp) -> Typed:
        kind = BOOL if isinstance(node.op, ast.Not) else INT
        return ast.UnaryOp(node.op, self.check(node.operand, kind)[0]), kind

    def _boolean(self, node: ast.BoolOp) -> Typed:
        return ast.BoolOp(node.op, [self.check(value, BOOL)[0] for value in node.values]), BOOL

    def _conditional(self, node: ast.IfExp, wanted: str = UNKNOWN) -> Typed:
        test, _ = self.check(node.test, BOOL)
        body, kind = self.check(node.body, wanted)
        orelse, other_kind = self.check(node.orelse, kind)
        return ast.IfExp(test, body, orelse), other_kind if kind == UNKNOWN else kind

    def _comparison(self, node: ast.Compare) -> Typed:
        if any(isinstance(op, ast.In | ast.NotIn) for op in node.ops):
            return self._membership(node)
        ordered = not all(isinstance(op, ast.Eq | ast.NotEq) for op in node.ops)
        sides = [node.left, *node.comparators]
        # A bare number takes its kind from what it is compared with.
        leading = next((side for side in sides if not _is_number(side)), node.left)
        first, kind = self.check(leading)
        if message := mismatch(INT, kind) if ordered and kind != FLOAT else _single(kind):
            first, kind = self.fault(leading, message)
        left, *others = (first if side is leading else self._compared_with(first, side, kind) for side in sides)
        return ast.Compare(left, node.ops, others), BOOL

    def _membership(self, node: ast.Compare) -> Typed:
        group = node.comparators[0]
        if len(node.ops) > 1:
            return self.fault(node, "`in` cannot be chained with another comparison; join them with `and`")
        if not isinstance(group, ast.Tuple | ast.List):
            return ast.Compare(self.check(node.left, INT)[0], node.ops, [self.check(group, SHAPE)[0]]), BOOL
        left, kind = self.check(node.left)
        if message := _single(kind):
            return self.fault(node, message)
        members = ast.Tuple([self._compared_with(left, member, kind) for member in group.elts], ast.Load())
        return ast.Compare(left, node.ops, [members]), BOOL

    def _compared_with(self, left: ast.expr, node: ast.expr, kind: str) -> ast.expr:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):  # only the engine writes one
            return node
        right, _ = self.check(node, kind)
        choices = self.choices_of(left)
        if choices and isinstance(right, ast.Constant) and right.value not in choices:
            self.fault(node, f"this is never {right.value!s}; compare it with {listed(choices, 'or')}")
        return right

    def _shape(self, node: ast.Tuple | ast.List) -> Typed:
        items, kind = [], UNKNOWN
        for item in node.elts:
            tree, found = self.check(item, kind)
            items.append(tree)
            kind = found if kind == UNKNOWN else kind
            if kind != SHAPE and (message := mismatch(INT, kind)):
                return self.fault(item, message)
        if len(items) > (most := limits.RANK if kind == SHAPE else limits.LIST_ITEMS):
            return self.fault(node, f"the list is over the limit of {most} items; shorten it")
        return ast.Tuple(items, ast.Load()), shapes(len(items)) if kind == SHAPE else SHAPE

    def _subscript(self, node: ast.Subscript) -> Typed:
        shape, kind = self.check(node.value)
        index = node.slice
        several = kind in SHAPE_COUNTS and not isinstance(index, ast.Slice)
        if not several and (message := mismatch(SHAPE, kind)):
            return self.fault(node.value, message)
        if not isinstance(index, ast.Slice):
            return ast.Subscript(shape, self.check(index, INT)[0], ast.Load()), SHAPE if several else INT
        if index.step:
            return self.fault(index, "a slice takes no step; write shape[start:stop]")
        lower, upper = (self.check(end, INT)[0] if end else None for end in (index.lower, index.upper))
        return ast.Subscript(shape, ast.Slice(lower, upper, None), ast.Load()), SHAPE

    def _call(self, node: ast.Call) -> Typed:
        if not isinstance(node.func, ast.Name):
            advice = "call a table and read one output, as in `op.size(shape=shape).min_bytes`"
            return self.fault(
                node, f"methods are not allowed, and a whole result fits only a field of `data`; {advice}"
            )
        if node.keywords:
            return self.fault(node, f"{node.func.id} takes its arguments in order; drop the `name=`")
        return self.function(node, node.func.id)

    def builtin(self, node: ast.Call, name: str) -> Typed:
        takes, gives, *_, steps = SIGNATURES[name]
        self.meter.charge(self.expression, steps)
        if name in _OF_A_LIST and len(node.args) == 1:
            items, kind = self.check(node.args[0])
            if name == "len" and kind in SHAPE_COUNTS:
                return ast.Constant(SHAPE_COUNTS[kind]), INT
            if kind == INT and name != "len":
                return self.fault(node, f"{name} takes a list, or a number and a number; fix the call")
            message = mismatch(SHAPE, kind)
            return self.fault(node.args[0], message) if message else (_called(_OF_A_LIST[name], items), INT)
        if name in ("min", "max"):
            takes += takes[-1:] * (len(node.args) - len(takes))
        if len(node.args) != len(takes):
            return self.fault(node, f"{name} takes {listed(KIND_WORDS[kind] for kind in takes)}; fix the call")
        if name in FLOAT_ARITHMETIC:
            return _called(name, *map(self._float_or_whole, node.args)), gives
        return _called(name, *[self.check(each, kind)[0] for each, kind in zip(node.args, takes, strict=True)]), gives

    def _float_or_whole(self, node: ast.expr) -> ast.expr:
        tree, kind = self.check(node)
        message = kind != FLOAT and mismatch(INT, kind)
        return self.fault(node, message)[0] if message else tree


_OF_A_LIST = {"len": "len", "min": "least", "max": "greatest"}


def _called(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(name_node(name), list(arguments), [])


def _is_number(node: ast.expr) -> bool:
    bare = node.operand if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub) else node
    return isinstance(bare, ast.Constant) and type(bare.value) in (int, float)


def _single(kind: str) -> str | None:
    return (
        "several shapes cannot be compared at once; write `all(... for each in shapes)`"
        if kind in SHAPE_COUNTS
        else None
    )


_RULES: dict[type, Any] = {
    ast.Name: lambda checker, node: checker.name(node),
    ast.Attribute: lambda checker, node: checker.attribute(node),
    ast.GeneratorExp: lambda checker, node: checker.each(node),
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
