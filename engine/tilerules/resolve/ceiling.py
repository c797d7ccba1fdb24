"""Works out where the search of a `largest` may start: no candidate above that can fit.

A tile's bytes need not grow with the candidate, but most lie above a polynomial in it, and that can be solved.
Whatever a polynomial assumes, such as that a factor is not negative, is tested when the table is called.
"""

import ast
import math
from collections import Counter
from collections.abc import Collection, Sequence
from functools import reduce
from itertools import product, zip_longest
from types import SimpleNamespace
from typing import Any, NamedTuple

from .. import limits
from ..errors import Position
from ..graph.builtins import BUILTINS, OPERATORS
from ..graph.nodes import FALSE, TRUE, Node, apply, branch, const, junction, make, reached, refuse, shape, unguarded
from ..graph.translate import Translator
from ..graph.walker import rows_of
from ..layout.values import Tree, formula, joined
from ..loading.model import BOOL, CHOICE, DTYPE, FLOAT, INT, SHAPE, UNKNOWN, Expression, Search, name_node
from .fold import Folder
from .lower import Lowering
from .unit import Unit

# Past these a bound only gets looser, which costs time and changes no answer.
_MOST_FLOORS, _MOST_DEGREE, _MOST_ARMS, _MOST_NODES = 4, 4, 16, 1000

_FEW = 8  # operators have special cases for a few rows, which a bound may pass over by never being less

ZERO, ONE = const(0), const(1)
_CANDIDATE = make("input", INT, detail="the candidate")
_NATURAL = ("pow2", "floor_log2", "largest_divisor", "gcd", "len")
_SYMBOLS = frozenset(OPERATORS.values())


class Floor(NamedTuple):
    """Where `given` all hold, a value is at least the polynomial with these coefficients, over `divisor`."""

    terms: tuple[Node, ...]
    divisor: Node = ONE
    given: tuple[Node, ...] = ()


class Bounder:
    """`changing` has the values that change with the search's variable, as `dependents` gives them."""

    def __init__(self, unit: Unit, at: Position, candidate: str, changing: dict[str, tuple[str, ...]]) -> None:
        self.unit, self.at = unit, at
        self.lowering = _Opaque(unit, changing)
        self.lowering.known[candidate] = _CANDIDATE
        self.height = unit.meter.deepest - unit.meter.depth  # of the values that a bound may read

    def ceiling(self, tests: Sequence[Tree], shares: Sequence[Tree], last: Tree) -> Tree:
        """Each test that holds a need within a budget gives a bound. `shares` are never negative."""
        lower = self.lowering.tree
        floors = _Floors({unguarded(lower(share)) for share in shares})
        budgets = [pair for test in tests for pair in _budgets(lower(test))]
        found = [self.bound(floor, budget, last) for need, budget in budgets for floor in floors.of(need)]
        if not (bounds := [*filter(None, found)]):
            return last
        least = self.keep(formula("max(a, b)" if floors.past_few else "a", joined("min(a, b)", bounds), _FEW))
        # What refuses here may refuse for no candidate that the search would try.
        once, answers = formula("count_up(1, 2)"), formula("a == a", least)
        tried = self.search(once, answers, formula("0"), self.unit.variable("attempt", INT), 0, forgiving=True)
        return formula("min(c, a if b > 0 else c)", least, tried, last)

    def bound(self, floor: Floor, budget: Node, last: Tree) -> Tree | None:
        terms, divisor, given = floor
        room = _minus(_times(budget, divisor), terms[0])
        rising = [_at_least(term, 0) for term in terms[2:]] + [_at_least(term, len(terms) == 2) for term in terms[1:2]]
        holds = junction("and", dict.fromkeys([*rising, *given]))
        if len(terms) < 2 or holds is FALSE or len(reached([holds, room, *terms])) > _MOST_NODES:
            return None
        test, left, *factors = self.trees([holds, room, *terms[1:]])
        if len(factors) == 1:
            return formula("b if a else c", test, self.keep(formula("a // b", left, factors[0])), last)
        power = self.unit.variable("power", INT)  # the first of two that overflows
        size = formula("0")
        for term in reversed(factors):
            size = formula("(a + b) * pow2(c)", size, term, name_node(power))
        powers, over = formula("count_up(0, a)", limits.INPUT_BITS), formula("a > b", size, left)
        found = self.search(powers, over, formula("floor_log2(a) + 1", last), power, 24)
        return formula("pow2(b) - 1 if a else c", test, found, last)

    def written(self, tree: Tree) -> Expression:
        return Expression("the size of the tile", tree, self.at)

    def keep(self, tree: Tree, kind: str = INT) -> Tree:
        return self.unit.implied(self.written(tree), kind, self.at)[0]

    def search(self, among: Tree, test: Tree, none: Tree, variable: str, steps: int, forgiving: bool = False) -> Tree:
        search = Search(self.written(among), self.written(test), self.written(none), variable, steps)
        return self.unit.implied(search._replace(forgiving=forgiving, forgives_all=forgiving), INT, self.at)[0]

    def trees(self, roots: Sequence[Node]) -> list[Tree]:
        """The nodes as formulas of the program again. One that is shared becomes a value."""
        nodes, meter = reached(roots), self.unit.meter
        uses, trees, heights = (
            Counter(arg for node in nodes for arg in node.args),
            dict[Node, Tree](),
            dict[Node, int](),
        )
        for node in nodes:
            op, args = node.op, [trees[arg] for arg in node.args]
            if op == "const":
                tree: Tree = ast.Constant(node.detail)
            elif op == "input" and isinstance(node.detail, str):
                tree = name_node(node.detail)
            elif op == "input":
                tree = ast.Call(name_node(node.detail[0]), self.trees(node.detail[1:]), [])
            elif op == "if":
                rows = zip(args[-3::-2], args[-2::-2], strict=True)
                tree = reduce(lambda otherwise, row: ast.IfExp(row[0], row[1], otherwise), rows, args[-1])
            elif op in ("and", "or", "shape"):
                joint = ast.And() if op == "and" else ast.Or()
                tree = ast.Tuple(args, ast.Load()) if op == "shape" else ast.BoolOp(joint, args)
            elif op in _SYMBOLS or op in ("axis", "slice", "refuse"):
                special = {"axis": "a[b]", "slice": "a[b:c]", "refuse": "1 // 0", "negate": "-a", "not": "not a"}
                tree = formula(special.get(op, f"a {op} b"), *args)
            else:
                tree = args[-1] if op == "after" else ast.Call(name_node(op), args, [])
            heights[node] = max((heights[arg] for arg in node.args), default=0) + (len(args) // 2 if op == "if" else 1)
            meter.charge(self.written(tree), 1, self.height + heights[node])
            trees[node] = self.keep(tree, node.kind) if args and uses[node] + roots.count(node) > 1 else tree
        return [trees[root] for root in roots]


class _Opaque(Lowering):
    """Writes out what changes with the candidate. Any other value becomes an input of its name."""

    def __init__(self, linker: Unit, changing: dict[str, tuple[str, ...]]) -> None:
        context, self.kinds = linker.context, linker.kinds
        program: Any = SimpleNamespace(
            values=linker.values, inputs={}, dependents=changing, dtypes=context.dtypes, functions=context.functions
        )
        super().__init__(program, worded=False, metered=False)
        self.folder = Folder(linker.values, context.functions)

    def name(self, name: str) -> Node:
        kind = self.kinds.get(name, BOOL)
        if name in self.known or name in self.changing:
            return super().name(name)
        if kind not in (INT, BOOL, SHAPE, FLOAT, DTYPE, CHOICE):
            return super().name(name) if name in self.program.values else refuse("rule")
        folded = self.folder.tree(name_node(name))
        return const(folded.value) if isinstance(folded, ast.Constant) else self.opaque(kind, name)

    def opaque(self, kind: str, detail: object) -> Node:
        node = make("input", CHOICE if kind == DTYPE else kind, detail=detail)
        self.names_of[node] = frozenset(self.program.dtypes.bits)
        return node

    def lookup(self, op: str, key: Node) -> Node:
        if key.op == "const" or not _is_fixed(key):
            return super().lookup(op, key)
        return self.opaque(INT if key.kind == CHOICE else DTYPE, (op, key))

    def member(self, item: Node, others: Sequence[Node]) -> Node:
        return Translator.member(self, item, others)

    def apply(self, op: str, args: Sequence[Node]) -> Node:
        """Only values matter here, not refusals; without its guards a list can be taken apart."""
        args = [unguarded(arg) for arg in args]
        lists = [arg.args if arg.op == "shape" else [*map(const, arg.detail)] for arg in args if _is_written_list(arg)]
        if op == "slice" and lists and args[1].op == args[2].op == "const":
            return shape(lists[0][args[1].detail : args[2].detail])
        if op == "join" and len(lists) == 2:
            return shape([*lists[0], *lists[1]])
        found = super().apply(op, args)
        if (
            found.op == op
            and (bare := [unguarded(arg) for arg in found.args])
            and UNKNOWN not in (a.kind for a in bare)
        ):
            return apply(op, *bare)
        return unguarded(found)


def _budgets(test: Node) -> list[tuple[Node, Node]]:
    """Where the test is true, the first of each pair is at most the second, which is the same for every candidate."""
    op, args = (test := unguarded(test)).op, test.args
    if op == "and":
        return [pair for arg in args for pair in _budgets(arg)]
    negated = op == "not"
    op, args = (args[0].op, args[0].args) if negated else (op, args)
    if op not in ("<", "<=", ">", ">=", "!=" if negated else "=="):
        return []
    need, budget = args[::-1] if op[0] == ("<" if negated else ">") else args
    return [(need, budget)] if budget.kind == INT and _is_fixed(budget) else []


def _is_written_list(node: Node) -> bool:
    return node.op == "shape" or (node.op == "const" and node.kind == SHAPE)


def _is_fixed(node: Node) -> bool:
    """Whether it is the same for every candidate, and can be written as a formula again."""
    if _CANDIDATE.detail in node.inputs:
        return False
    plain = ("const", "input", "shape", "if", "and", "or", "after", "refuse")
    return all(each.op in plain or each.op in BUILTINS for each in reached([node]))


class _Floors:
    def __init__(self, natural: Collection[Node]) -> None:
        self.natural = natural
        self.known: dict[Node, list[Floor]] = {_CANDIDATE: [Floor((ZERO, ONE))]}
        self.past_few = False  # whether the floors hold only for candidates above _FEW

    def of(self, node: Node) -> list[Floor]:
        """Each holds by itself. None is known if the list is empty."""
        node = unguarded(node)
        if node not in self.known:
            found = [] if node.kind != INT else [Floor((node,))] if _is_fixed(node) else self._varying(node)
            sound = [floor for floor in dict.fromkeys(found) if FALSE not in floor.given]
            self.known[node] = _steepest(sound) or ([Floor((ZERO,))] if node in self.natural else [])
        return self.known[node]

    def _varying(self, node: Node) -> list[Floor]:
        op, args = node.op, [unguarded(arg) for arg in node.args]
        if op == "if":
            return self._chosen(rows_of(node), node.args[-1])
        if op in _NATURAL:
            return [Floor((ZERO,))]
        if op == "floor_pow2":
            return [floor._replace(divisor=_times(floor.divisor, const(2))) for floor in self.of(args[0])]
        if op not in BUILTINS or len(args) != 2:
            return []
        a, b = args[::-1] if op == "*" and _is_fixed(args[0]) else args
        if op == "+":
            return _sum([self.of(a), self.of(b)])
        if op == "max":
            return self.of(a) + self.of(b)
        if op == "min":
            return [_least(pair) for pair in product(self.of(a), self.of(b))]
        if not _is_fixed(b):
            return [_product(*pair) for pair in product(self.of(a), self.of(b))] if op == "*" else []
        if op == "*":
            return [_scaled(floor, b, _at_least(b, 0)) for floor in self.of(a)]
        if op == "-":
            return _sum([self.of(a), [Floor((_minus(ZERO, b),))]])
        if op not in ("%", "//", "ceil_div", "align_up", "align_down"):
            return []
        floors = [Floor((ZERO,))] if op == "%" else self.of(a)
        floors = _sum([floors, [Floor((_minus(ONE, b),))]]) if op in ("//", "align_down") else floors
        over = b if op in ("//", "ceil_div") else ONE
        return [Floor(terms, _times(divisor, over), (*given, _at_least(b, 1))) for terms, divisor, given in floors]

    def _only_for_few(self, test: Node) -> bool:
        """Whether it is false for every candidate above _FEW."""
        op, args = (test := unguarded(test)).op, test.args
        if op in ("and", "or"):
            return (any if op == "and" else all)(map(self._only_for_few, args))
        if op not in ("==", "<", "<=") or args[1].op != "const":
            return False
        for terms, divisor, given in self.of(args[0]):
            if len(terms) == 2 and all(node.op == "const" for node in (*terms, divisor, *given)):
                start, slope = (term.detail for term in terms)
                if slope > 0 and start + slope * (_FEW + 1) > args[1].detail * divisor.detail:
                    self.past_few = True
                    return True
        return False

    def _chosen(self, rows: list[tuple[Node, Node]], otherwise: Node) -> list[Floor]:
        rows = [(test, arm) for test, arm in rows if arm.kind != UNKNOWN and not self._only_for_few(test)]
        if not rows:
            return self.of(otherwise)
        *rows, (_, otherwise) = [(test, arm) for test, arm in (*rows, (TRUE, otherwise)) if arm.kind != UNKNOWN]
        arms = [self.of(arm) for arm in (*(arm for _, arm in rows), otherwise)] if len(rows) < _MOST_ARMS else [[]]
        if not all(arms):
            return []
        tests = [test for test, _ in rows]
        choices = [[floors[index % len(floors)] for floors in arms] for index in range(max(map(len, arms)))]
        if not all(map(_is_fixed, tests)):
            return [*map(_least, choices)]

        def chosen(each: Sequence[Node]) -> Node:
            return branch(zip(tests, each, strict=False), each[-1])

        return [
            Floor(
                tuple(map(chosen, zip_longest(*(floor.terms for floor in floors), fillvalue=ZERO))),
                chosen([floor.divisor for floor in floors]),
                (chosen([junction("and", floor.given) for floor in floors]),),
            )
            for floors in choices
        ]


def _steepest(floors: list[Floor]) -> list[Floor]:
    return ([floor for floor in floors if 1 < len(floor.terms) <= _MOST_DEGREE + 1] or floors[:1])[:_MOST_FLOORS]


def _at_least(node: Node, least: int) -> Node:
    return apply("not", apply("<", node, const(int(least))))


def _times(a: Node, b: Node) -> Node:
    """Constants gather on the right, where they fold."""
    a, b = (b, a) if a.op == "const" else (a, b)
    if b.op == "const" and a.op == "*" and a.args[1].op == "const":
        a, b = a.args[0], apply("*", a.args[1], b)
    return ZERO if b is ZERO else apply("*", a, b)


def _plus(a: Node, b: Node) -> Node:
    return b if a is ZERO else apply("+", a, b)


def _minus(a: Node, b: Node) -> Node:
    return apply("-", a, b)


def _scaled(floor: Floor, factor: Node, *given: Node) -> Floor:
    terms, divisor, known = floor
    if factor.op == divisor.op == "const" and (common := math.gcd(factor.detail, divisor.detail)):
        factor, divisor = const(factor.detail // common), const(divisor.detail // common)
    return Floor(tuple(_times(term, factor) for term in terms), divisor, (*known, *given))


def _together(floors: Collection[Floor], combine: Any) -> Floor:
    """Over a common divisor, power by power."""
    divisors = list(dict.fromkeys(floor.divisor for floor in floors))
    factors = [reduce(_times, [other for other in divisors if other is not each.divisor], ONE) for each in floors]
    rows = [[_times(term, factor) for term in each.terms] for each, factor in zip(floors, factors, strict=True)]
    terms = tuple(reduce(combine, column) for column in zip_longest(*rows, fillvalue=ZERO))
    return Floor(terms, reduce(_times, divisors), tuple(dict.fromkeys(test for each in floors for test in each.given)))


def _sum(addends: Sequence[list[Floor]]) -> list[Floor]:
    half = len(addends) // 2
    if not half:
        return addends[0]
    return _steepest([_together(pair, _plus) for pair in product(_sum(addends[:half]), _sum(addends[half:]))])


def _least(floors: Collection[Floor]) -> Floor:
    return _together(floors, lambda a, b: a if a is b else apply("min", a, b))


def _product(a: Floor, b: Floor) -> Floor:
    """The powers past the highest are left out, which only lowers it."""
    terms = [ZERO] * min(len(a.terms) + len(b.terms) - 1, _MOST_DEGREE + 1)
    for (i, x), (j, y) in product(enumerate(a.terms), enumerate(b.terms)):
        if i + j < len(terms):
            terms[i + j] = _plus(terms[i + j], _times(x, y))
    natural = (_at_least(term, 0) for term in (*a.terms, *b.terms))
    return Floor(tuple(terms), _times(a.divisor, b.divisor), (*a.given, *b.given, *natural))
