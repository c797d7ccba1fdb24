"""The functions and operators of the rule language, one record each."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from .. import limits
from ..errors import listed
from ..hardware.dtypes import Dtypes
from ..loading.model import BOOL, DTYPE, FLOAT, INT, SEQUENCE, SHAPE, UNKNOWN
from . import arithmetic as by


class Builtin(NamedTuple):
    """The texts are expressions of the language over the arguments `a` and `b`."""

    takes: tuple[str, ...]
    gives: str
    run: Callable[..., Any] | None = None
    expands: str = ""  # then it needs no `run`, and no back end needs a case for it
    defined_if: tuple[tuple[str, str], ...] = ()  # each condition, with what to say where it is false
    steps: int = 1


_ONE, _TWO, _ALIKE = (INT,), (INT, INT), (UNKNOWN, UNKNOWN)
_NOT_ZERO = (("b != 0", by.BY_ZERO),)
_FLOAT32_LIMIT = 2**128 - 2**103 - 2**74  # the least whole number that rounds to infinity by way of a double

# Those that rules call by name.
FUNCTIONS = {
    "min": Builtin(_TWO, INT, min, "a if a < b else b"),
    "max": Builtin(_TWO, INT, max, "a if a > b else b"),
    "len": Builtin((SHAPE,), INT, len),
    "prod": Builtin((SHAPE,), INT, by.prod, steps=4),
    "sum": Builtin((SHAPE,), INT, sum, steps=4),
    "ceil_div": Builtin(_TWO, INT, None, "-(-a // b)", _NOT_ZERO),
    "align_up": Builtin(_TWO, INT, None, "a + -a % b", _NOT_ZERO),
    "align_down": Builtin(_TWO, INT, None, "a - a % b", _NOT_ZERO),
    "floor_log2": Builtin(_ONE, INT, by.floor_log2),
    "floor_pow2": Builtin(_ONE, INT, None, "pow2(floor_log2(a))"),
    "pow2": Builtin(_ONE, INT, by.pow2, defined_if=((f"0 <= a < {limits.PRODUCT_BITS}", by.NO_POWER),)),
    "gcd": Builtin(_TWO, INT, math.gcd, steps=16),
    "largest_divisor": Builtin(
        _TWO,
        INT,
        by.largest_divisor,
        defined_if=(
            (f"b >= 1 and 0 <= a <= {2**64 - 1}", by.NO_DIVISOR),
            (
                f"b <= {limits.DIVISOR_TRIALS} or a < {(limits.DIVISOR_TRIALS + 1) ** 2} or a % b == 0",
                by.TOO_MANY_TRIALS,
            ),
        ),
        steps=4000,
    ),
    "float32_div": Builtin(
        (FLOAT, FLOAT),
        FLOAT,
        by.float32_div,
        defined_if=(("b != 0.0", by.BY_ZERO), ("float32_div_is_finite(a, b)", by.TOO_LARGE_A_FLOAT)),
        steps=4,
    ),
    "float32_mul": Builtin(
        (FLOAT, FLOAT),
        FLOAT,
        by.float32_mul,
        defined_if=(("float32_mul_is_finite(a, b)", by.TOO_LARGE_A_FLOAT),),
        steps=4,
    ),
    "float32_sqrt": Builtin((FLOAT,), FLOAT, by.float32_sqrt, defined_if=(("a >= 0.0", by.NO_ROOT),), steps=4),
    "float32_bits": Builtin((FLOAT,), INT, by.float32_bits),
    "halvings": Builtin(_ONE, SEQUENCE, by.halvings),
    "count_down": Builtin(_TWO, SEQUENCE, by.count_down, defined_if=(("b >= 1", by.NO_STEP),)),
    "count_up": Builtin(_TWO, SEQUENCE, range),
}

# These depend on the rule set's dtypes. A graph holds each as a `lookup` in a table, so back ends need no case.
DTYPE_FUNCTIONS = {
    "sizeof": Builtin((DTYPE,), INT),
    "bitsof": Builtin((DTYPE,), INT),
    "dtype_of_size": Builtin(_ONE, DTYPE),
}
OVERLAY_DTYPE_OF_SIZE = "dtype_of_any_size"
SIGNATURES = FUNCTIONS | DTYPE_FUNCTIONS
# These take whole numbers too, which they round to float32.
FLOAT_ARITHMETIC = [name for name, builtin in FUNCTIONS.items() if builtin.gives == FLOAT]
# Written like functions, and rewritten while a table is linked.
FORMS = ("any", "all", "given")

BUILTINS = FUNCTIONS | {
    "+": Builtin(_TWO, INT, operator.add),
    "-": Builtin(_TWO, INT, operator.sub),
    "*": Builtin(_TWO, INT, by.multiply),
    "//": Builtin(_TWO, INT, operator.floordiv, defined_if=_NOT_ZERO),
    "%": Builtin(_TWO, INT, operator.mod, defined_if=_NOT_ZERO),
    "negate": Builtin(_ONE, INT, operator.neg, "0 - a"),
    "not": Builtin((BOOL,), BOOL, operator.not_),
    "==": Builtin(_ALIKE, BOOL, operator.eq),
    "!=": Builtin(_ALIKE, BOOL, operator.ne, "not a == b"),
    "<": Builtin(_ALIKE, BOOL, operator.lt),
    "<=": Builtin(_ALIKE, BOOL, operator.le, "not b < a"),
    ">": Builtin(_ALIKE, BOOL, operator.gt, "b < a"),
    ">=": Builtin(_ALIKE, BOOL, operator.ge, "not a < b"),
    "in": Builtin((INT, SHAPE), BOOL, lambda item, items: item in items),
    "axis": Builtin(
        (SHAPE, INT), INT, operator.getitem, defined_if=(("b < len(a) if b >= 0 else -b <= len(a)", by.NO_AXIS),)
    ),
    "slice": Builtin((SHAPE, INT, INT), SHAPE, lambda items, start, stop: items[start:stop]),
    "join": Builtin(
        (SHAPE, SHAPE), SHAPE, by.join, defined_if=((f"len(a) + len(b) <= {limits.LIST_ITEMS}", by.TOO_LONG),)
    ),
    "counted": Builtin(_TWO, SHAPE, by.counted, defined_if=((f"b - a <= {limits.LIST_ITEMS}", by.TOO_LONG),)),
    "least": Builtin((SHAPE,), INT, lambda items: min(by.filled(items)), defined_if=(("len(a) > 0", by.EMPTY),)),
    "greatest": Builtin((SHAPE,), INT, lambda items: max(by.filled(items)), defined_if=(("len(a) > 0", by.EMPTY),)),
    "float32": Builtin(
        _ONE, FLOAT, by.float32, defined_if=((f"-{_FLOAT32_LIMIT} < a < {_FLOAT32_LIMIT}", by.TOO_LARGE_A_FLOAT),)
    ),
    "float32_div_is_finite": Builtin((FLOAT, FLOAT), BOOL, by.float32_div_is_finite),
    "float32_mul_is_finite": Builtin((FLOAT, FLOAT), BOOL, by.float32_mul_is_finite),
}

OPERATORS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%", ast.USub: "negate", ast.Not: "not"},
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.In: "in"},
}

RUN: dict[str, Any] = {name: builtin.run for name, builtin in BUILTINS.items() if builtin.run}
for _name, _builtin in BUILTINS.items():
    if _builtin.run is None:  # an expansion is Python too, and this file is its only source
        RUN[_name] = eval(f"lambda {', '.join('ab'[: len(_builtin.takes)])}: {_builtin.expands}", dict(RUN))


def bind_functions(dtypes: Dtypes) -> dict[str, Callable[..., Any]]:
    """Every built-in, for one rule set's dtypes."""

    def sizeof(dtype: str) -> int:
        if dtypes.bits[dtype] % 8:
            raise by.Undefined(f"needs a dtype of whole bytes, and {dtype} has {dtypes.bits[dtype]} bits")
        return dtypes.bits[dtype] // 8

    def of_size(sizes: Mapping[int, str], size: int) -> str:
        if size not in sizes:
            raise by.Undefined(f"{no_such_size(sizes)}{size}")
        return sizes[size]

    finders = {name: partial(of_size, sizes) for name, sizes in dtypes_by_size(dtypes).items()}
    return RUN | finders | {"sizeof": sizeof, "bitsof": dtypes.bits.get}


def dtypes_by_size(dtypes: Dtypes) -> dict[str, Mapping[int, str]]:
    """An overlay's tables see its dtypes too, but those must not change what a shipped table takes."""
    return {"dtype_of_size": dtypes.first_of_size, OVERLAY_DTYPE_OF_SIZE: dtypes.first_of_size_in_overlays}


def no_such_size(sizes: Mapping[int, str]) -> str:
    return f"needs an element size of {listed(sorted(sizes), 'or')} bytes, not "
