"""Formulas over unbounded integers. What is known in Python stays an int or a bool, and never reaches the solver."""

from collections.abc import Callable, Iterable
from typing import Any
from weakref import WeakValueDictionary

NUMBER, TRUTH = "Int", "Bool"

# Z3's own division rounds down only for a positive divisor.
_PRELUDE = "(define-fun floor ((a Int) (b Int)) Int (ite (> b 0) (div a b) (div (- a) (- b))))"
# What stays known of a product or quotient `c` of two unknowns where it is not worked out.
_ROUGHLY = """
(define-fun rough_* ((a Int) (b Int) (c Int)) Bool (and
  (= (= c 0) (or (= a 0) (= b 0))) (=> (= a 1) (= c b)) (=> (= b 1) (= c a))
  (=> (and (> a 0) (> b 0)) (>= c (+ a b (- 1))))
  (=> (and (> a 0) (< b 0)) (<= c (+ (- a) b 1))) (=> (and (< a 0) (> b 0)) (<= c (+ a (- b) 1)))))
(define-fun rough_floor ((a Int) (b Int) (c Int)) Bool (=> (> b 0) (and
  (=> (= b 1) (= c a)) (= (> c 0) (>= a b)) (= (< c (- 1)) (< a (- b))) (ite (< a 0) (<= a c (- 1)) (<= 0 c a)))))
(declare-fun some_* (Int Int) Int)
(declare-fun some_floor (Int Int) Int)
"""


def _operator(op: str, sort: str, flipped: bool = False, neutral: int | None = None) -> Callable[[Any, Any], Any]:
    return lambda a, b: a if b == neutral else term(op, sort, *((b, a) if flipped else (a, b)))


class Term:
    """Equal terms are one object. An `op` between bars is an unknown: a constant, or a function of `args`."""

    __slots__ = ("op", "sort", "args", "__weakref__")

    def __init__(self, op: str, sort: str, args: tuple[Any, ...]) -> None:
        self.op, self.sort, self.args = op, sort, args

    __add__ = __radd__ = _operator("+", NUMBER, neutral=0)
    __mul__ = __rmul__ = _operator("*", NUMBER, neutral=1)
    __sub__, __rsub__ = _operator("-", NUMBER, neutral=0), _operator("-", NUMBER, flipped=True)
    __lt__, __gt__ = _operator("<", TRUTH), _operator("<", TRUTH, flipped=True)
    __le__, __ge__ = _operator("<=", TRUTH), _operator("<=", TRUTH, flipped=True)


_made: WeakValueDictionary[tuple[Any, ...], Term] = WeakValueDictionary()


def term(op: str, sort: str, *args: Any) -> Any:
    return _made.get((op, sort, args)) or _made.setdefault((op, sort, args), Term(op, sort, args))


def unknown(name: str, *args: Any, sort: str = NUMBER) -> Any:
    return term(f"|{name}|", sort, *args)


def known(*values: Any) -> bool:
    return all(isinstance(value, int) for value in values)


def _junction(op: str, decisive: bool, conditions: Iterable[Any]) -> Any:
    left = dict.fromkeys(conditions)
    left.pop(not decisive, None)
    return decisive if decisive in left else term(op, TRUTH, *left) if len(left) > 1 else next(iter(left), not decisive)


def every(*conditions: Any) -> Any:
    return _junction("and", False, conditions)


def some(*conditions: Any) -> Any:
    return _junction("or", True, conditions)


def negation(condition: Any) -> Any:
    return not condition if known(condition) else term("not", TRUTH, condition)


def implies(condition: Any, *results: Any) -> Any:
    return some(negation(condition), every(*results))


def equal(left: Any, right: Any) -> Any:
    return left == right if left is right or known(left, right) else term("=", TRUTH, left, right)


def choose(condition: Any, then: Any, otherwise: Any) -> Any:
    if known(condition) or then == otherwise:
        return then if condition else otherwise
    return term("ite", sort_of(then), condition, then, otherwise)


def floor_div(number: Any, divisor: Any) -> Any:
    """Anything goes for a divisor of zero."""
    if known(number, divisor) and divisor:
        return number // divisor
    if not known(number) and number.op == "*" and divisor in number.args:  # so prod(shape) // shape[-1] is linear
        return number.args[number.args[0] == divisor]
    return number if divisor == 1 else 1 if number is divisor else term("floor", NUMBER, number, divisor)


def sort_of(value: Any) -> str:
    return value.sort if isinstance(value, Term) else TRUTH if isinstance(value, bool) else NUMBER


def in_order_of_use(whole: Any) -> list[Term]:
    """Every term in it, each after its arguments."""
    found: dict[Term, None] = {}
    waiting = [whole] if isinstance(whole, Term) else []
    while waiting:
        if missing := [arg for arg in waiting[-1].args if isinstance(arg, Term) and arg not in found]:
            waiting += reversed(missing)
        else:
            found[waiting.pop()] = None
    return list(found)


def script(whole: Any, linear: bool = False) -> list[str]:
    """The lines of SMT-LIB that assert it. If `linear` they assert less, which Z3 decides far sooner."""
    names: dict[Term, str] = {}

    def written(value: Any) -> str:
        return names[value] if isinstance(value, Term) else f"(- {-value})" if value < 0 else str(value).lower()

    declared, named, facts = {_PRELUDE + _ROUGHLY * linear: None}, [], []
    for top in in_order_of_use(whole):
        op, args = top.op, " ".join(map(written, top.args))
        names[top] = f"t{len(names)}" if args else op
        if op[0] == "|":
            declared[f"(declare-fun {op} ({' '.join(map(sort_of, top.args))}) {top.sort})"] = None
        elif linear and op in ("*", "floor") and not known(top.args[1]):  # a known factor stands last
            facts.append(f"(rough_{op} {args} {names[top]})")
            op = f"some_{op}"
        named += [f"(let (({names[top]} ({op} {args})))"] if args else []
    return [*declared, "(assert", *named, "(and", *facts, written(whole) + ")" * (len(named) + 2)]
