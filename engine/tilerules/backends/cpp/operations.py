"""Each built-in as C++, in the cheapest form that the bounds of its arguments allow. The functions are in prelude.h."""

from collections.abc import Callable
from functools import partial, reduce
from typing import NamedTuple

from ..interval import MAYBE, Bounds, Intervals, Span
from .code import BOOL, CANDIDATES, FALSE, FLOAT, INT, TRUE, VIEW, Code, fits, infix, made, negated, whole
from .order import Known, at_most
from .text import LOWEST

_UINT32 = Span(0, (1 << 32) - 1)


class Checked(NamedTuple):
    """A call whose result may be past 64 bits. It takes the variable to set as its last argument."""

    function: str
    args: tuple[Code, ...]


class Limited(NamedTuple):
    """An expression whose result is past 64 bits just where `overflows` is true."""

    overflows: str
    code: Code


# From the bounds of the result, and the arguments.
Case = Callable[..., Code | Checked | Limited]


def call(function: str, type: str = INT) -> Callable[..., Code]:
    return lambda bounds, *args: Code(f"{function}({', '.join(arg.text for arg in args)})", type, bounds)


def _checked(function: str, operator: str = "") -> Case:
    def case(bounds: Span, *args: Code) -> Code | Checked:
        return infix(args[0], operator, args[1], INT, bounds) if operator and fits(bounds) else Checked(function, args)

    return case


_add, _subtract, _multiply = _checked("add", "+"), _checked("subtract", "-"), _checked("multiply", "*")


def _width(a: Code, b: Code) -> str:
    """Many processors divide 32 bits faster. A compiler needs no division for a constant."""
    is_narrow = b.constant is None and fits(a.bounds, _UINT32) and fits(b.bounds, _UINT32)
    return "<std::uint32_t>" if is_narrow else ""


def _is_natural(a: Code, b: Code) -> bool:
    return bool(a.bounds.low >= 0 and b.bounds.low > 0)


def _quotient(natural: str, general: str) -> Case:
    def case(bounds: Span, a: Code, b: Code) -> Code | Limited:
        if natural == "over" and b.is_power and (b.constant is None or a.bounds.low < 0):
            return call("shifted")(bounds, a, b)
        if _is_natural(a, b):
            return call(natural + _width(a, b))(bounds, a, b)
        code = call(general)(bounds, a, b)
        if a.bounds.low > LOWEST or not b.bounds.low <= -1 <= b.bounds.high:
            return code
        tests = [f"{side.within()} == {wanted}" for side, wanted in ((a, "lowest"), (b, -1)) if side.constant is None]
        return Limited(" && ".join(tests), code)

    return case


def _below(b: Code) -> Span:
    return Span(min(b.bounds.low + 1, 0), max(b.bounds.high - 1, 0))


def _remainder(bounds: Span, a: Code, b: Code) -> Code:
    function = "low_bits" if b.is_power else "modulo" + _width(a, b) if _is_natural(a, b) else "floor_mod"
    return call(function)(bounds, a, b)


def _align_up(bounds: Span, a: Code, b: Code) -> Code | Checked | Limited:
    if _is_natural(a, b) and not b.is_power:
        return _multiply(bounds, call("over_up" + _width(a, b))(Span(0, a.bounds.high), a, b), b)
    return _add(bounds, a, call("low_padding" if b.is_power else "padding")(_below(b), a, b))


def _pow2(bounds: Span, a: Code) -> Code | Limited:
    code = call("pow2")(bounds, a)._replace(is_power=True)
    return code if a.bounds.high < 63 else Limited(f"{a.within()} > 62", code)


def _comparison(operator: str) -> Case:
    def case(bounds: Span, a: Code, b: Code) -> Code:
        if a.text == b.text:  # a compiler would warn of it
            return TRUE if operator in ("==", "<=", ">=") else FALSE
        if not a.is_list:
            return infix(a, operator, b, BOOL, bounds)
        same = call("same", BOOL)(MAYBE, a, b)
        return same if operator == "==" else negated(same)

    return case


def _product(bounds: Span, items: Code) -> Code | Checked:
    if items.made_by == "slice" and items.args[1].constant == 0:
        return Checked("prod_before", (items.args[0], items.args[2]))
    return call("prod")(bounds, items) if fits(bounds) else Checked("prod", (items,))


def _slice(bounds: Bounds, items: Code, start: Code, stop: Code) -> Code:
    return call("slice", VIEW)(bounds, items, start, stop)._replace(lasts=items.lasts)


CASES: dict[str, Case] = {
    "+": _add,
    "-": _subtract,
    "*": _multiply,
    "negate": lambda bounds, a: _subtract(bounds, whole(0), a),
    "//": _quotient("over", "floor_div"),
    "ceil_div": _quotient("over_up", "ceil_div"),
    "%": _remainder,
    "align_up": _align_up,
    "align_down": lambda bounds, a, b: _subtract(bounds, a, _remainder(_below(b), a, b)),
    "pow2": _pow2,
    "floor_pow2": lambda bounds, a: Code(f"pow2(floor_log2({a.text}))", INT, bounds, is_power=True),
    "gcd": _checked("gcd"),
    "largest_divisor": lambda bounds, a, b: call("largest_divisor" + _width(a, b))(bounds, a, b),
    "prod": _product,
    "sum": _checked("sum"),
    "not": lambda bounds, a: negated(a),
    **{operator: _comparison(operator) for operator in ("==", "!=", "<", "<=", ">", ">=")},
    **{name: call(name) for name in ("min", "max", "floor_log2", "len", "axis", "least", "greatest", "float32_bits")},
    **{name: call(name, CANDIDATES) for name in ("halvings", "count_down", "count_up")},
    **{name: partial(made, name) for name in ("join", "counted")},
    "slice": _slice,
    "in": call("is_in", BOOL),
    **{name: call(name, FLOAT) for name in ("float32", "float32_sqrt")},
    "float32_div": lambda bounds, a, b: infix(a, "/", b, FLOAT, bounds),
    "float32_mul": lambda bounds, a, b: Code(f"{a.within()} * {b.within()}", FLOAT, bounds, "*"),
    **{name: call(name, BOOL) for name in ("float32_div_is_finite", "float32_mul_is_finite")},
}


def shortcut(op: str, args: list[Code], known: Known) -> Code | None:
    """The result, where how the arguments were made, or their bounds, allow a cheaper way to it."""
    if op == "join" and not all(arg.bounds.spans for arg in args):
        return args[not args[0].bounds.spans]
    if op in ("least", "greatest") and args[0].made_by == "shape" and args[0].args:
        word = "min" if op == "least" else "max"
        items = {item.text: item for item in args[0].args}.values()
        return reduce(lambda a, b: call(word)(Intervals.CASES[word](a.bounds, b.bounds), a, b), items)
    if op == "float32_div_is_finite" and args[1].made_by == "float32":  # a whole number, and already tested for 0
        return TRUE
    if len(args) != 2 or args[0].type != INT or args[1].type != INT:
        return None
    a, b = args
    if op in ("min", "max") and ((is_lower := at_most(a, b, known)) or at_most(b, a, known)):
        return a if is_lower == (op == "min") else b
    if op in ("<", ">=") and at_most(b, a, known):
        return FALSE if op == "<" else TRUE
    if op in (">", "<=") and at_most(a, b, known):
        return FALSE if op == ">" else TRUE
    if op == "min" and a.made_by == b.made_by == "//" and a.args[0].text == b.args[0].text:
        (top, x), y = a.args, b.args[1]
        if _is_natural(top, x) and _is_natural(top, y):  # one division in place of two
            larger = call("max")(Intervals.CASES["max"](x.bounds, y.bounds), x, y)
            return call("over")(Intervals.CASES["min"](a.bounds, b.bounds), top, larger)
    if op == "//" and a.made_by == "*" and b.text in (texts := [factor.text for factor in a.args]):
        return a.args[texts[0] == b.text]
    if op == "+" and (a.made_by, b.made_by) == ("*", "%") and (quotient := a.args[0]).made_by == "//":
        texts = [x.text for x in (*quotient.args, a.args[1])]
        if texts == [x.text for x in (*b.args, b.args[1])]:  # whole pieces and the rest
            return b.args[0]
    is_aligned = a.made_by == "align_up" and a.args[1].is_power and b.bounds.high <= a.args[1].bounds.low
    if op in ("align_up", "%") and is_aligned and b.is_power:
        return whole(0) if op == "%" else a
    if op == "%" and 0 <= a.bounds.low <= a.bounds.high < b.bounds.low:
        return a
    if b.constant == (0 if op in ("+", "-") else 1) and op in ("+", "-", "*", "//", "ceil_div", "align_up"):
        return a
    return b if (op, a.constant) in (("+", 0), ("*", 1)) else None
