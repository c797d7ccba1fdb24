"""Decides formulas that multiply and divide unknowns, while Z3 sees only linear arithmetic.

Each number is multiplied out into a polynomial, and each monomial becomes one unknown. Where a model gets a product
wrong, Z3 is told true laws of multiplication that the model breaks, and asked again. So "impossible" is a proof.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from math import gcd
from typing import Any, NamedTuple

from .terms import NUMBER, TRUTH, Term, in_order_of_use, sort_of

Monomial = tuple[int, ...]  # the numbers of its atoms, sorted

_MOST_TERMS = 48  # of a product that is multiplied out
_MOST_DEGREE = 4  # of a monomial whose atoms are replaced by their definitions
_MOST_LIFTED = 8  # monomials of one product, in one round
_COMPARISONS = 6  # of one product with others, in one round

# In `signs`, p is a * b. In `grows`, p is a * b and q is c * d. In `near`, q is (a + g) // b - a // b.
_LAWS = """
(define-fun signs ((a Int) (b Int) (p Int)) Bool (and
  (=> (= a 0) (= p 0)) (=> (= b 0) (= p 0)) (=> (= a 1) (= p b)) (=> (= b 1) (= p a))
  (=> (and (> a 0) (> b 0)) (>= p (+ a b (- 1)))) (=> (and (< a 0) (< b 0)) (>= p (- (- a) b 1)))
  (=> (and (> a 0) (< b 0)) (<= p (+ (- a) b 1))) (=> (and (< a 0) (> b 0)) (<= p (+ a (- b) 1)))))
(define-fun left_over ((r Int) (b Int)) Bool
  (and (=> (> b 0) (and (<= 0 r) (< r b))) (=> (< b 0) (and (< b r) (<= r 0)))))
(define-fun near ((g Int) (b Int) (q Int)) Bool (=> (> b 0) (and
  (=> (>= g 0) (>= q 0)) (=> (<= g 0) (<= q 0)) (=> (<= g b) (<= q 1)) (=> (>= g (- b)) (>= q (- 1))))))
(define-fun scaled ((a Int) (b Int) (p Int)) Bool (=> (>= b 0) (and
  (=> (>= a 0) (>= p 0)) (=> (<= a 0) (<= p 0)) (=> (> a 0) (>= p b)) (=> (< a 0) (<= p (- b))))))
(define-fun grows ((a Int) (b Int) (p Int) (c Int) (d Int) (q Int)) Bool (=> (and (<= 0 a c) (<= 0 b d)) (and
  (<= p q) (=> (< a c) (<= (+ p d) q)) (=> (< b d) (<= (+ p c) q)))))
"""


class Sum(NamedTuple):
    """A polynomial. Its constant has the empty monomial."""

    terms: tuple[tuple[Monomial, int], ...]

    def plus(self, other: "Sum", factor: int = 1) -> "Sum":
        total = dict(self.terms)
        for monomial, coefficient in other.terms:
            total[monomial] = total.get(monomial, 0) + factor * coefficient
        return Sum(tuple(sorted(term for term in total.items() if term[1])))

    def times(self, factor: int) -> "Sum":
        return _ZERO.plus(self, factor)

    def constant(self) -> int | None:
        return None if self.terms and self.terms[-1][0] else sum(coefficient for _, coefficient in self.terms)

    def at(self, model: Mapping[str, int]) -> int:
        return sum(factor * (model.get(_name(monomial), 0) if monomial else 1) for monomial, factor in self.terms)

    def __str__(self) -> str:
        numerals = ((monomial, str(factor) if factor > 0 else f"(- {-factor})") for monomial, factor in self.terms)
        parts = [f"(* {numeral} {_name(monomial)})" if monomial else numeral for monomial, numeral in numerals]
        return f"(+ 0 {' '.join(parts)})" if parts else "0"


_ZERO, _ONE = Sum(()), Sum((((), 1),))


def _name(monomial: Monomial) -> str:
    return "x" + "_".join(map(str, monomial))


def _alone(monomial: Monomial) -> Sum:
    return Sum(((monomial, 1),))


class Product:
    """`whole` is `left * right`. `derived` has the products that follow from the definitions of its atoms."""

    def __init__(self, left: Sum, right: Sum, whole: Sum) -> None:
        self.left, self.right, self.whole = left, right, whole
        self.derived: list[Product] | None = None
        self.lifted: list[Product] = []


class _View(NamedTuple):
    """A product in a model, with its signs turned so that neither factor is negative."""

    sums: tuple[Sum, Sum, Sum]
    a: int
    b: int
    p: int

    def swapped(self) -> "_View":
        return _View((self.sums[1], self.sums[0], self.sums[2]), self.b, self.a, self.p)

    def outgrows(self, other: "_View") -> bool:
        """Whether the two break the law `grows`."""
        least = max(other.b * (self.a < other.a), other.a * (self.b < other.b))
        return self.a <= other.a and self.b <= other.b and self.p + least > other.p


class Linear:
    """One formula. `take` gives the lines of SMT-LIB that Z3 has not had yet."""

    def __init__(self, formula: Term) -> None:
        self._formula, self._lines, self._said = formula, [_LAWS], set[str]()
        self._sums: dict[Term, Sum] = {}
        self._truths: dict[Term, str] = {}
        self._gaps: list[tuple[Sum, ...]] = []  # for each atom, the sums whose signs define it
        self._arms: dict[int, tuple[Sum, ...]] = {}  # for an atom, the sums that it is likely to equal
        self._by_divisor: dict[Sum, list[tuple[Sum, Sum]]] = {}
        self._quotients: dict[tuple[Sum, Sum], Sum] = {}
        self._products: dict[tuple[Sum, Sum], Product] = {}
        self._products_in: dict[Term, list[Product]] = {}
        self._lets, self._ties = list[str](), list[str]()  # the truths, and what ties atoms to their terms
        self._rounds = 0
        for each in in_order_of_use(formula):
            self._used = self._products_in[each] = list[Product]()
            if each.sort == NUMBER:
                self._sums[each] = self._number(each)
            else:
                self._truths[each] = self._truth(each)
        # A macro in place of each `let` would be written out in full in every model.
        whole = " ".join([*self._ties, self._truths[formula]])
        self._lines += ["(assert", *self._lets, f"(and {whole})" + ")" * (len(self._lets) + 1)]

    def take(self) -> list[str]:
        lines, self._lines = self._lines, []
        return lines

    def unknowns(self, model: Mapping[str, int]) -> dict[str, int]:
        """The values of the formula's own unknowns. That of a function has its argument after its name."""
        numbers = {
            " ".join([each.op[1:-1], *(str(self._sum(arg).at(model)) for arg in each.args)]): found.at(model)
            for each, found in self._sums.items()
            if each.op[0] == "|" and len(each.args) < 2
        }
        return numbers | {each.op[1:-1]: model.get(name, 0) for each, name in self._truths.items() if not each.args}

    def refine(self, model: Mapping[str, int]) -> bool:
        """Adds laws that the model breaks. False if it has every product right that the formula rests on."""
        self._rounds += 1
        products = self._relevant(model)
        views = {product: _view(product, model) for product in products}
        wrong = [product for product, view in views.items() if view.a * view.b != view.p]
        if not wrong:
            return False
        if sum(map(self._signs, products)) + sum(self._lift(product, model) for product in wrong):
            return True
        for product in wrong[: 4 + 2 * self._rounds]:
            view = views[product]
            told = sum(self._law("grows", *sums) for sums in islice(_misordered(view, views.values()), _COMPARISONS))
            if not self._derive(product) and (not told or self._rounds % 4 == 0):
                self._pin(view)
        return True

    def _say(self, line: str) -> bool:
        if line in self._said:
            return False
        self._said.add(line)
        self._lines.append(line)
        return True

    def _law(self, name: str, *sums: Sum) -> bool:
        return self._say(f"(assert ({name} {' '.join(map(str, sums))}))")

    def _signs(self, product: Product) -> bool:
        return self._law("signs", product.left, product.right, product.whole)

    def _pin(self, view: _View) -> None:
        """With one factor at a number, a product is linear. A power of two towards the wrong value settles a range."""
        for side in (view, view.swapped()):
            (left, right, whole), wanted = side.sums, max(side.p, 0) // max(side.b, 1)
            middle = 1 << (side.a.bit_length() + wanted.bit_length()) // 2
            numbers = [side.a] * (side.a <= side.b) + [middle] * (min(side.a, wanted) < middle < max(side.a, wanted))
            for number in numbers:
                self._law("scaled", left.plus(_ONE, -number), right, whole.plus(right, -number))

    def _lift(self, product: Product, model: Mapping[str, int]) -> bool:
        """Where an atom stands for a choice, the arm that the model takes can stand for it in a monomial."""
        self._used, told = product.lifted, 0
        waiting = [monomial for monomial, _ in product.whole.terms]
        for monomial in islice(waiting, _MOST_LIFTED):
            for place, atom in enumerate(monomial if 1 < len(monomial) <= _MOST_DEGREE + 1 else ()):
                if arm := next(
                    (arm for arm in self._arms.get(atom, ()) if arm.at(model) == model.get(f"x{atom}", 0)), None
                ):
                    known = len(self._used)
                    whole = self._times(arm, self._declared(monomial[:place] + monomial[place + 1 :]))
                    if self._say(f"(assert (=> (= x{atom} {arm}) (= {_name(monomial)} {whole})))"):
                        told += 1
                    else:
                        del self._used[known:]
                    waiting += (each for each, _ in whole.terms)
                    break
        return told > 0

    def _derive(self, product: Product) -> bool:
        """Multiplies what defines an atom by the rest of its monomial."""
        if product.derived is not None:
            return False
        self._used = product.derived = []
        monomial = product.whole.terms[0][0]
        if product.whole == _alone(monomial) and len(monomial) <= _MOST_DEGREE:
            for place, atom in enumerate(monomial):
                for gap in self._gaps[atom]:
                    self._times(gap, _alone(monomial[:place] + monomial[place + 1 :]))
        return bool(sum(map(self._signs, product.derived)))

    def _relevant(self, model: Mapping[str, int]) -> list[Product]:
        """The products that make the formula true in this model. Those of its first conditions come first."""
        truths: dict[Any, bool] = {True: True, False: False}

        def value(each: Any) -> int:
            return truths[each] if sort_of(each) == TRUTH else self._sum(each).at(model)

        for each, name in self._truths.items():
            truths[each] = bool(model.get(name)) if each.op[0] == "|" else _TESTS[each.op](*map(value, each.args))
        found: dict[Product, None] = {}
        seen, waiting = set(), [self._formula]
        while waiting:
            top = waiting.pop()
            if isinstance(top, Term) and top not in seen:
                seen.add(top)
                found.update(dict.fromkeys(self._products_in[top]))
                if top.op == "ite":
                    waiting += top.args[0], top.args[1 if truths[top.args[0]] else 2]
                elif top.op == ("or" if truths.get(top) else "and"):
                    waiting.append(next(arg for arg in top.args if truths[arg] == truths[top]))
                else:
                    waiting += reversed(top.args)
        layer = list(found)
        for _ in range(1 + self._rounds // 8):
            layer = [
                each for product in layer for each in (*(product.derived or ()), *product.lifted) if each not in found
            ]
            found.update(dict.fromkeys(layer))
        return list(found)

    def _text(self, value: Any) -> str:
        return str(self._sum(value)) if sort_of(value) == NUMBER else self._truths.get(value) or str(value).lower()

    def _sum(self, value: Any) -> Sum:
        return self._sums[value] if isinstance(value, Term) else _ONE.times(value)

    def _applied(self, each: Term) -> str:
        if each.op[0] == "|":
            self._say(f"(declare-fun {each.op} ({' '.join(map(sort_of, each.args))}) {each.sort})")
        return f"({each.op} {' '.join(map(self._text, each.args))})"

    def _truth(self, each: Term) -> str:
        name = f"b{len(self._truths)}"
        if each.op[0] != "|":
            self._lets.append(f"(let (({name} {self._applied(each)}))")
        else:
            self._say(f"(declare-const {name} Bool)")
            self._ties += [f"(= {name} {self._applied(each)})"] if each.args else []
        return name

    def _number(self, each: Term) -> Sum:
        if each.op == "ite" or each.op[0] == "|":
            atom = self._atom()
            if each.args:
                self._ties.append(f"(= {atom} {self._applied(each)})")
            if each.op == "ite":
                arms = self._arms[len(self._gaps) - 1] = tuple(map(self._sum, each.args[1:]))
                self._gaps[-1] = tuple(atom.plus(arm, -1) for arm in arms)
            return atom
        a, b = map(self._sum, each.args)
        if each.op in ("+", "-"):
            return a.plus(b, 1 if each.op == "+" else -1)
        if each.op == "*":
            return self._times(a, b)
        return self._floor(a, b) if each.op == "floor" else a.plus(self._times(self._floor(a, b), b), -1)

    def _atom(self) -> Sum:
        self._gaps.append(())
        self._say(f"(declare-const x{len(self._gaps) - 1} Int)")
        return _alone((len(self._gaps) - 1,))

    def _times(self, a: Sum, b: Sum) -> Sum:
        for one, other in ((a, b), (b, a)):
            if (number := one.constant()) is not None:
                return other.times(number)
        if len(a.terms) * len(b.terms) > _MOST_TERMS:
            whole = self._products[a, b].whole if (a, b) in self._products else self._atom()
        else:
            whole = _ZERO
            for left, factor in a.terms:
                for right, other_factor in b.terms:
                    whole = whole.plus(self._monomial(left, right), factor * other_factor)
        self._use(a, b, whole)
        return whole

    def _monomial(self, left: Monomial, right: Monomial) -> Sum:
        monomial = tuple(sorted(left + right))
        if left and right:
            self._say(f"(declare-const {_name(monomial)} Int)")
            self._use(self._declared(left), self._declared(right), _alone(monomial))
        return self._declared(monomial)

    def _declared(self, monomial: Monomial) -> Sum:
        """A monomial that is left when an atom is taken out may be new."""
        if len(monomial) > 1 and f"(declare-const {_name(monomial)} Int)" not in self._said:
            self._monomial(monomial[:1], monomial[1:])
        return _alone(monomial)

    def _use(self, a: Sum, b: Sum, whole: Sum) -> None:
        self._used.append(self._products.get((b, a)) or self._products.setdefault((a, b), Product(a, b, whole)))

    def _floor(self, a: Sum, b: Sum) -> Sum:
        """Anything goes for a divisor of zero. The sign is turned so that the atom of a size is not negative."""
        divisor = b.constant()
        if divisor == 0:
            return _ZERO
        if divisor is None:
            return self._exactly(a, b) or self._quotient(a, b, -1 if all(factor < 0 for _, factor in a.terms) else 1)
        if divisor < 0:
            return self._floor(a.times(-1), b.times(-1))
        whole = Sum(tuple((each, factor // divisor) for each, factor in a.terms if not each or not factor % divisor))
        whole, rest = whole.times(1), a.plus(whole, -divisor)
        if rest.constant() is not None:
            return whole
        if rest.terms[-1][1] < 0:
            return whole.plus(self._floor(_ONE.times(divisor - 1).plus(rest, -1), b), -1)
        common = gcd(divisor, *(factor for each, factor in rest.terms if each))
        rest = Sum(tuple((each, factor // common) for each, factor in rest.terms)).times(1)
        return whole.plus(self._quotient(rest, _ONE.times(divisor // common), 1))

    def _exactly(self, a: Sum, b: Sum) -> Sum | None:
        """The quotient, if the divisor is one term and a factor of each of the number's."""
        (atoms, divisor), found = b.terms[0], _ZERO
        for monomial, factor in a.terms:
            if len(b.terms) > 1 or factor % divisor or any(monomial.count(x) < atoms.count(x) for x in atoms):
                return None
            left = [x for x in dict.fromkeys(monomial) for _ in range(monomial.count(x) - atoms.count(x))]
            found = found.plus(_alone(tuple(left)), factor // divisor)
        self._times(found, b)
        return found

    def _quotient(self, a: Sum, b: Sum, sign: int) -> Sum:
        is_new = (a, b) not in self._quotients
        atom = self._quotients[a, b] = self._atom() if is_new else self._quotients[a, b]
        left = a.plus(self._times(atom, b), -sign)
        if is_new:
            self._gaps[-1] = left, b.plus(left, -1).plus(_ONE, -1)
            self._law("left_over", left, b)
            self._relate(atom, a if sign > 0 else b.plus(a, -1).plus(_ONE, -1), b)
        return atom.times(sign)

    def _relate(self, atom: Sum, a: Sum, b: Sum) -> None:
        """The newest atom is `a // b`. Such a quotient rounded up is the one rounded down, or 1 more."""
        for other, number in self._by_divisor.setdefault(b, []):
            gap = a.plus(number, -1)
            if dict(gap.terms).keys() <= {(), *dict(b.terms)}:
                self._law("near", gap, b, atom.plus(other, -1))
                self._arms.setdefault(len(self._gaps) - 1, tuple(other.plus(_ONE, step) for step in (0, 1, -1)))
        self._by_divisor[b].append((atom, a))


_TESTS: dict[str, Callable[..., Any]] = {
    "<": lambda a, b: a < b,
    "<=": lambda a, b: a <= b,
    "=": lambda a, b: a == b,
    "not": lambda a: not a,
    "and": lambda *each: all(each),
    "or": lambda *each: any(each),
    "ite": lambda test, then, otherwise: then if test else otherwise,
}


def _view(product: Product, model: Mapping[str, int]) -> _View:
    sums = product.left, product.right, product.whole
    a, b, p = (each.at(model) for each in sums)
    if a >= 0 and b >= 0:
        return _View(sums, a, b, p)
    s, t = -1 if a < 0 else 1, -1 if b < 0 else 1
    return _View((sums[0].times(s), sums[1].times(t), sums[2].times(s * t)), a * s, b * t, p * s * t)


def _misordered(view: _View, others: Any) -> Iterator[tuple[Sum, ...]]:
    """The pairs that break the law `grows`; first those that share a factor."""
    pairs = [pair for other in others for side in (view, view.swapped()) for pair in ((side, other), (other, side))]
    broken = [(*one.sums, *other.sums) for one, other in pairs if one.outgrows(other)]
    return iter(sorted(broken, key=lambda sums: sums[0] != sums[3] and sums[1] != sums[4]))
