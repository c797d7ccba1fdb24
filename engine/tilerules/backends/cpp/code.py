"""C++ expressions, with what is known of their values. None has an effect, so they may be moved and repeated."""

from collections.abc import Mapping
from typing import NamedTuple

from ... import limits
from ..interval import NO, YES, Bounds, Items, Span
from .text import HIGHEST, LOWEST, number

INT64 = Span(LOWEST, HIGHEST)
# The C++ types of values, besides those of `holder`. A View only points at the items of one of those.
INT, BOOL, FLOAT, NAME, VIEW, CANDIDATES = "Int", "bool", "float", "Name", "View", "Candidates"


class Code(NamedTuple):
    text: str
    type: str
    bounds: Bounds
    operator: str = ""  # the outermost, if it needs brackets as an operand
    is_power: bool = False  # of two
    lasts: bool = False  # a View of an input's items, which no block's end takes away
    made_by: str = ""  # the built-in, or "shape"
    args: "tuple[Code, ...]" = ()
    cases: "tuple[Code, Mapping[str, int]] | None" = None  # a dtype that decides the value, and the value for each

    @property
    def constant(self) -> int | None:
        """Exact, also where 64 bits do not hold it."""
        return self.bounds.low if self.type in (INT, BOOL) and self.bounds.low == self.bounds.high else None

    @property
    def is_list(self) -> bool:
        return type(self.bounds) is Items

    def within(self, operator: str = "") -> str:
        """As an operand."""
        return self.text if self.operator in ("", operator) else f"({self.text})"


TRUE, FALSE = Code("true", BOOL, YES), Code("false", BOOL, NO)
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def whole(value: int) -> Code:
    is_power = value > 0 and value & (value - 1) == 0
    return Code(number(value), INT, Span(value, value), "-" if value < 0 else "", is_power)


def holder(longest: int) -> str:
    """The type of a list that has room for this many items."""
    return f"List<{longest}>" if longest > limits.RANK else "Shape"


def made(function: str, bounds: Items, *args: Code) -> Code:
    """The call of a function that makes a list."""
    type = holder(len(bounds.spans))
    chosen = "" if type == holder(0) else f"<{type}>"
    return Code(f"{function}{chosen}({', '.join(arg.text for arg in args)})", type, bounds)


def fits(span: Span, room: Span = INT64) -> bool:
    return room.low <= span.low and span.high <= room.high


def infix(a: Code, operator: str, b: Code, type: str, bounds: Bounds) -> Code:
    def side(code: Code, is_left: bool) -> str:
        binds_tighter = code.operator == "*" and operator in ("+", "-")
        if operator in _OPPOSITES:
            binds_tighter = code.operator in ("+", "-", "*", "/")
        elif operator in ("&&", "||"):
            binds_tighter = code.operator in (operator, "!", *_OPPOSITES)
        chains = is_left and code.operator == operator and operator in "+-*"
        return code.text if binds_tighter or chains else code.within()

    return Code(f"{side(a, True)} {operator} {side(b, False)}", type, bounds, operator)


def negated(test: Code) -> Code:
    bounds = Span(1 - test.bounds.high, 1 - test.bounds.low)
    if test.constant is not None:
        return FALSE if test.constant else TRUE
    opposite, mark = _OPPOSITES.get(test.operator), f" {test.operator} "
    if opposite and test.text.count(mark) == 1:  # floats are finite, so this holds for them too
        return Code(test.text.replace(mark, f" {opposite} "), BOOL, bounds, opposite)
    if test.operator == "!":
        return Code(test.text[1:], BOOL, bounds)
    return Code(f"!{test.within()}", BOOL, bounds, "!")


def chosen(test: Code, then: Code, otherwise: Code, bounds: Bounds) -> Code:
    if then.type == BOOL and then.constant is not None:
        if otherwise.constant is not None:
            return test if then.constant else negated(test)
        left, operator = (test, "||") if then.constant else (negated(test), "&&")
        return infix(left, operator, otherwise, BOOL, bounds)
    if then.type == BOOL and otherwise.constant is not None:
        return chosen(negated(test), otherwise, then, bounds)
    # Between two plain numbers, C++ would choose an int of 32 bits.
    first = f"Int{{{then.text}}}" if None not in (then.constant, otherwise.constant) else then.within()
    condition = test.within() if test.operator == "?" else test.text
    return Code(f"{condition} ? {first} : {otherwise.within('?')}", then.type, bounds, "?")
