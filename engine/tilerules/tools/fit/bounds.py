"""Bounds a plan's formulas over a whole box of tiles, so that the search can skip the box."""

import ast
from collections.abc import Callable, Mapping

from ...graph.builtins import RUN
from ...loading.model import Expression
from ...resolve.program import Program

ceil_div, floor_log2, floor_pow2 = RUN["ceil_div"], RUN["floor_log2"], RUN["floor_pow2"]

# The least and the greatest value, or None where nothing is known.
Bounds = tuple[int, int] | None


def _times(left: tuple[int, int], right: tuple[int, int]) -> Bounds:
    corners = [a * b for a in left for b in right]
    return (min(corners), max(corners)) if max(map(abs, corners)).bit_length() < 512 else None


def _over(left: tuple[int, int], right: tuple[int, int], round_up: bool = False) -> Bounds:
    if right[0] < 1:
        return None
    corners = [ceil_div(a, b) if round_up else a // b for a in left for b in right]
    return min(corners), max(corners)


def _aligned(left: tuple[int, int], right: tuple[int, int], round_up: bool) -> Bounds:
    multiples = _over(left, right, round_up)
    return multiples and _times(multiples, right)


_RULES: dict[object, Callable[..., Bounds]] = {
    ast.Add: lambda left, right: (left[0] + right[0], left[1] + right[1]),
    ast.Sub: lambda left, right: (left[0] - right[1], left[1] - right[0]),
    ast.Mult: _times,
    ast.FloorDiv: _over,
    ast.Mod: lambda left, right: (0, right[1] - 1) if right[0] > 0 else None,
    ast.USub: lambda only: (-only[1], -only[0]),
    ast.IfExp: lambda left, right: (min(left[0], right[0]), max(left[1], right[1])),
    "min": lambda *each: (min(low for low, _ in each), min(high for _, high in each)),
    "max": lambda *each: (max(low for low, _ in each), max(high for _, high in each)),
    "ceil_div": lambda left, right: _over(left, right, round_up=True),
    "align_up": lambda left, right: _aligned(left, right, round_up=True),
    "align_down": lambda left, right: _aligned(left, right, round_up=False),
    "floor_pow2": lambda only: (floor_pow2(only[0]), floor_pow2(only[1])),
    "floor_log2": lambda only: (floor_log2(only[0]), floor_log2(only[1])),
}


class BoxBounds:
    def __init__(self, program: Program, box: Mapping[str, range]) -> None:
        self._program = program
        self._known: dict[str, Bounds] = {name: (values[0], values[-1]) for name, values in box.items()}

    def of(self, name: str) -> Bounds:
        if name not in self._known:
            body = self._program.values[name].body
            self._known[name] = self._tree(body.tree) if isinstance(body, Expression) else None
        return self._known[name]

    def _tree(self, node: ast.expr) -> Bounds:
        match node:
            case ast.Constant(int(number)):
                return number, number
            case ast.Name(name):
                return self.of(name)
            case ast.BinOp(left, op, right):
                return self._apply(type(op), [left, right])
            case ast.UnaryOp(unary, operand):
                return self._apply(type(unary), [operand])
            case ast.IfExp(_, then, otherwise):
                return self._apply(ast.IfExp, [then, otherwise])
            case ast.Call(ast.Name(name), arguments):
                return self._apply(name, arguments)
        return None

    def _apply(self, operation: object, operands: list[ast.expr]) -> Bounds:
        if operation not in _RULES:
            return None
        bounds = [self._tree(operand) for operand in operands]
        return None if None in bounds else _RULES[operation](*bounds)
