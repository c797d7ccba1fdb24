"""Connectives over values that are either Python's or Z3's. What is known in Python never reaches the solver."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import z3


class Shape(NamedTuple):
    """Axes past `length` are 1. `product`, if set, stands in for their product."""

    length: Any
    axes: tuple[Any, ...]
    product: Any = None

    def axis(self, index: Any) -> Any:
        if known(index):
            return self.axes[index] if 0 <= index < len(self.axes) else 1
        found = 1
        for position, axis in enumerate(self.axes):
            found = choose(index == position, axis, found)
        return found


def known(*values: Any) -> bool:
    return all(isinstance(value, int) for value in values)


def every(conditions: Iterable[Any]) -> Any:
    open_ones = [condition for condition in conditions if condition is not True]
    if any(condition is False for condition in open_ones):
        return False
    return z3.And(open_ones) if len(open_ones) > 1 else open_ones[0] if open_ones else True


def some(conditions: Iterable[Any]) -> Any:
    open_ones = [condition for condition in conditions if condition is not False]
    if any(condition is True for condition in open_ones):
        return True
    return z3.Or(open_ones) if len(open_ones) > 1 else open_ones[0] if open_ones else False


def negation(condition: Any) -> Any:
    return not condition if known(condition) else z3.Not(condition)


def choose(condition: Any, then: Any, otherwise: Any) -> Any:
    """None is the value of a failure, and gives way to the other arm."""
    if known(condition):
        return then if condition else otherwise
    if then is None or otherwise is None or then is otherwise or (known(then, otherwise) and then == otherwise):
        return otherwise if then is None else then
    if isinstance(then, Shape):
        rank = max(len(then.axes), len(otherwise.axes))
        axes = tuple(choose(condition, then.axis(index), otherwise.axis(index)) for index in range(rank))
        products = [product_of(shape) if known(shape.length) else shape.product for shape in (then, otherwise)]
        product = None if any(product is None for product in products) else choose(condition, *products)
        return Shape(choose(condition, then.length, otherwise.length), axes, product)
    return z3.If(condition, then, otherwise)


def equal(left: Any, right: Any) -> Any:
    if isinstance(left, Shape) != isinstance(right, Shape):
        return False
    if isinstance(left, Shape):
        rank = max(len(left.axes), len(right.axes))
        return every([equal(left.length, right.length), *(equal(left.axis(i), right.axis(i)) for i in range(rank))])
    if left is right or (isinstance(left, z3.ExprRef) and isinstance(right, z3.ExprRef) and left.eq(right)):
        return True
    if (type(left) is bool or z3.is_bool(left)) != (type(right) is bool or z3.is_bool(right)):
        return False
    return left == right


def product_of(shape: Shape) -> Any:
    product: Any = 1
    for axis in shape.axes:
        product = axis if known(product) and product == 1 else product if known(axis) and axis == 1 else product * axis
    return product


def floor_div(number: Any, divisor: Any) -> Any:
    """Z3 rounds toward minus infinity only for a positive divisor. Anything goes for a zero one."""
    if known(divisor):
        if divisor == 0 or known(number):
            return number // (divisor or 1)
        return number / divisor if divisor > 0 else -number / -divisor
    if z3.is_mul(number) and number.num_args() == 2:  # as in prod(shape) // shape[-1], which stays linear this way
        for factor, other in (number.children(), reversed(number.children())):
            if factor.eq(divisor):
                return other
    number = z3.IntVal(number) if known(number) else number
    return 1 if number.eq(divisor) else z3.If(divisor > 0, number / divisor, -number / -divisor)


def modulo(number: Any, divisor: Any) -> Any:
    if known(divisor):
        if divisor == 0 or known(number):
            return number % (divisor or 1)
        return number % divisor if divisor > 0 else -(-number % -divisor)
    return z3.If(divisor > 0, number % divisor, -(-number % -divisor))
