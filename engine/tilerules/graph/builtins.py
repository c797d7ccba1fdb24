"""The functions and operators of the rule language."""

import ast
import math
import operator
import struct
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .. import limits
from ..errors import listed
from ..hardware.dtypes import Dtypes
from ..loading.model import DTYPE, FLOAT, INT, SEQUENCE, SHAPE


class Undefined(ArithmeticError):
    """An operation has no result. The text completes a sentence that starts with a value's name."""


def multiply(left: int, right: int) -> int:
    product = left * right
    if product.bit_length() > limits.PRODUCT_BITS:
        raise Undefined(f"grows past the limit of {limits.PRODUCT_BITS} bits")
    return product


def prod(shape: tuple[int, ...]) -> int:
    product = 1
    for length in shape:
        product = multiply(product, length)
    return product


def ceil_div(number: int, divisor: int) -> int:
    return -(-number // divisor)


def align_up(number: int, multiple: int) -> int:
    return number + -number % multiple


def align_down(number: int, multiple: int) -> int:
    return number - number % multiple


def floor_log2(number: int) -> int:
    return max(number, 1).bit_length() - 1


def floor_pow2(number: int) -> int:
    return 1 << floor_log2(number)


def pow2(exponent: int) -> int:
    if not 0 <= exponent < limits.PRODUCT_BITS:
        raise Undefined(f"needs a power of two outside the limit of 0 to {limits.PRODUCT_BITS - 1}")
    return 1 << exponent


def largest_divisor(number: int, at_most: int) -> int:
    if number < 0 or at_most < 1 or number >> 64:
        raise Undefined("needs a divisor that does not exist, or one of a number over 64 bits")
    if number % at_most == 0:
        return at_most
    root = math.isqrt(number)
    if min(root, at_most) > limits.DIVISOR_TRIALS:
        raise Undefined(f"needs more than the limit of {limits.DIVISOR_TRIALS} trial divisions")
    if at_most > root:  # a divisor above the root pairs with one below it
        for partner in range(ceil_div(number, at_most), root + 1):
            if number % partner == 0:
                return number // partner
    divisor = min(at_most, root)
    while number % divisor:
        divisor -= 1
    return divisor


def _single(number: float) -> float:
    return float(struct.unpack("<f", struct.pack("<f", float(number)))[0])


def float32_div(numerator: int, denominator: int) -> float:
    try:
        return _single(_single(numerator) / _single(denominator))
    except OverflowError:
        raise Undefined("is too large for float32") from None


def float32_bits(number: float) -> int:
    return int.from_bytes(struct.pack("<f", number), "little")


def halvings(start: int) -> Iterator[int]:
    while start > 0:
        yield start
        start >>= 1
    yield 0


def count_down(start: int, step: int) -> range:
    if step < 1:
        raise Undefined("counts down by less than 1")
    return range(start, 0, -step)


class Signature(NamedTuple):
    takes: tuple[str, ...]
    gives: str
    repeats: bool = False  # whether the last argument may be given many times
    steps: int = 1


SIGNATURES = {
    "min": Signature((INT, INT), INT, repeats=True),
    "max": Signature((INT, INT), INT, repeats=True),
    "len": Signature((SHAPE,), INT),
    "prod": Signature((SHAPE,), INT, steps=4),
    "sizeof": Signature((DTYPE,), INT),
    "bitsof": Signature((DTYPE,), INT),
    "dtype_of_size": Signature((INT,), DTYPE),
    "ceil_div": Signature((INT, INT), INT),
    "align_up": Signature((INT, INT), INT),
    "align_down": Signature((INT, INT), INT),
    "floor_log2": Signature((INT,), INT),
    "floor_pow2": Signature((INT,), INT),
    "pow2": Signature((INT,), INT),
    "largest_divisor": Signature((INT, INT), INT, steps=4000),
    "float32_div": Signature((INT, INT), FLOAT, steps=4),
    "float32_bits": Signature((FLOAT,), INT),
    "halvings": Signature((INT,), SEQUENCE),
    "count_down": Signature((INT, INT), SEQUENCE),
    "count_up": Signature((INT, INT), SEQUENCE),
}

OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: multiply,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, group: item in group,
    ast.NotIn: lambda item, group: item not in group,
}


def bind_functions(dtypes: Dtypes) -> dict[str, Callable[..., Any]]:
    """Every function in SIGNATURES, for one rule set's dtypes."""
    first_of_size = {bits // 8: name for name, bits in reversed(dtypes.bits.items()) if bits and bits % 8 == 0}

    def sizeof(dtype: str) -> int:
        if dtypes.bits[dtype] % 8:
            raise Undefined(f"needs a dtype of whole bytes, and {dtype} has {dtypes.bits[dtype]} bits")
        return dtypes.bits[dtype] // 8

    def dtype_of_size(size: int) -> str:
        if size not in first_of_size:
            raise Undefined(f"needs an element size of {listed(sorted(first_of_size), 'or')} bytes, not {size}")
        return first_of_size[size]

    named: list[Callable[..., Any]] = [
        min,
        max,
        len,
        prod,
        sizeof,
        dtype_of_size,
        ceil_div,
        align_up,
        align_down,
    ]
    named += [floor_log2, floor_pow2, pow2, largest_divisor, float32_div, float32_bits, halvings, count_down]
    return {function.__name__: function for function in named} | {
        "bitsof": dtypes.bits.get,
        "count_up": range,
    }
