"""How the built-ins that take more than a line are computed."""

import math
import struct
from collections.abc import Iterator
from functools import reduce

from .. import limits

SINGLE = struct.Struct("<f")
_INFINITE = 2.0**128 - 2.0**103  # the least double that rounds to infinity as a float32

NO_POWER = f"needs a power of two outside the limit of 0 to {limits.PRODUCT_BITS - 1}"
NO_DIVISOR = "needs a divisor that does not exist, or one of a number over 64 bits"
TOO_MANY_TRIALS = f"needs more than the limit of {limits.DIVISOR_TRIALS} trial divisions"
TOO_LARGE_A_FLOAT = "is too large for float32"
NO_ROOT = "takes the square root of a negative number"
NO_STEP = "counts down by less than 1"
TOO_LONG = f"makes a list that is over the limit of {limits.LIST_ITEMS} items"
EMPTY = "needs a list with at least one item"
BY_ZERO = "divides by zero for these inputs"
NO_AXIS = "reads an axis that the shape does not have"


class Undefined(ArithmeticError):
    """An operation has no result. The text completes a sentence that starts with a value's name."""


def multiply(left: int, right: int) -> int:
    product = left * right
    if product.bit_length() > limits.PRODUCT_BITS:
        raise Undefined(f"grows past the limit of {limits.PRODUCT_BITS} bits")
    return product


def prod(shape: tuple[int, ...]) -> int:
    if len(shape) <= limits.RANK and (product := math.prod(shape)).bit_length() <= limits.PRODUCT_BITS:
        return product
    return 0 if 0 in shape else reduce(multiply, shape)  # stops as soon as it is too large


def floor_log2(number: int) -> int:
    return max(number, 1).bit_length() - 1


def pow2(exponent: int) -> int:
    if not 0 <= exponent < limits.PRODUCT_BITS:
        raise Undefined(NO_POWER)
    return 1 << exponent


def largest_divisor(number: int, at_most: int) -> int:
    if number < 0 or at_most < 1 or number >> 64:
        raise Undefined(NO_DIVISOR)
    if number % at_most == 0:
        return at_most
    root = math.isqrt(number)
    if min(root, at_most) > limits.DIVISOR_TRIALS:
        raise Undefined(TOO_MANY_TRIALS)
    if at_most > root:  # a divisor above the root pairs with one below it
        for partner in range(-(-number // at_most), root + 1):
            if number % partner == 0:
                return number // partner
    divisor = min(at_most, root)
    while number % divisor:
        divisor -= 1
    return divisor


def float32(number: float) -> float:
    """Rounded to a double, and that to the nearest float32."""
    try:
        return float(SINGLE.unpack(SINGLE.pack(float(number)))[0])
    except OverflowError:
        raise Undefined(TOO_LARGE_A_FLOAT) from None


def float32_div(numerator: float, denominator: float) -> float:
    return float32(float32(numerator) / float32(denominator))


def float32_div_is_finite(numerator: float, denominator: float) -> bool:
    return abs(numerator / denominator) < _INFINITE


def float32_mul(left: float, right: float) -> float:
    return float32(float32(left) * float32(right))


def float32_mul_is_finite(left: float, right: float) -> bool:
    return abs(left * right) < _INFINITE


def float32_sqrt(number: float) -> float:
    if number < 0:
        raise Undefined(NO_ROOT)
    return float32(math.sqrt(float32(number)))


def float32_bits(number: float) -> int:
    return int.from_bytes(SINGLE.pack(number), "little")


def halvings(start: int) -> Iterator[int]:
    while start > 0:
        yield start
        start >>= 1
    yield 0


def count_down(start: int, step: int) -> range:
    if step < 1:
        raise Undefined(NO_STEP)
    return range(start, 0, -step)


def counted(start: int, stop: int) -> tuple[int, ...]:
    if stop - start > limits.LIST_ITEMS:
        raise Undefined(TOO_LONG)
    return tuple(range(start, stop))


def join(left: tuple[int, ...], right: tuple[int, ...]) -> tuple[int, ...]:
    if len(left) + len(right) > limits.LIST_ITEMS:
        raise Undefined(TOO_LONG)
    return left + right


def filled(items: tuple[int, ...]) -> tuple[int, ...]:
    if not items:
        raise Undefined(EMPTY)
    return items
