"""Turns a `largest` into an ordinary search, which every back end knows."""

from .. import limits
from ..errors import listed
from ..loading.model import BOOL, IMPLIED, Body, Largest, Range, Row, Rows, Search, name_node
from .tile import Tile
from .values import Ceiling, Tree, Values, all_of, formula

CANDIDATE = "candidate"


def expand(values: Values, largest: Largest, variable: str) -> tuple[Tree, Body]:
    """What `candidate` means, and the search. Its `variable` counts down the places in the range; 1 is the least."""
    span, place = largest.range, name_node(variable)
    first, last, step = values.ends(span)
    plain = not span.factor and not span.listed and span.first.text == span.step.text == "1"
    candidate = place if plain else _at_place(values, span, first, step, place)
    tile = Tile(values, largest.layout, [CANDIDATE])
    uses = [use for use in tile.uses.values() if use.known]
    shares = [tile.reserve, *(share.bytes for use in uses for share in use.shares)]
    tests = [*tile.requirements, *(formula("a <= b", use.need, use.budget) for use in uses)]
    top = values.keep(Ceiling(last, tests, shares))

    where = all_of([*tile.demands, *tile.within, tile.works])
    if span.listed:
        count = formula("a", len(span.listed))
    elif span.factor:
        count = formula("min(floor_log2(max(a // b, 1)) + 1, c)", top, first, len(_powers(span.factor)))
    else:
        count = top if plain else formula("(a - b) // c + 1", top, first, step)
    if span.listed or span.factor:
        where = formula("a <= b <= c and d", first, candidate, top, where)
    # The premises are tested ahead of the search, which would take a refusal for a tile that does not fit.
    count = values.keep(formula("b if a else b", all_of([premise for premise, _ in values.premises]), count))

    fits = f"fits {listed(tile.uses)}".strip()
    otherwise = largest.otherwise or values.refusal(["no candidate from ", first, " to ", last, f" {fits}"])
    candidates = values.written(formula("count_down(a, 1)", count), "the range, from the top that its bytes allow,")
    passes = values.written(values.keep(where, BOOL), f"the tile {fits}")
    search = Search(candidates, passes, otherwise, variable, forgiving=True)
    if plain:
        return candidate, search
    found = values.keep(search._replace(otherwise=values.written(formula("0"))))
    answer = values.written(_at_place(values, span, first, step, found), f"the largest candidate that {fits}")
    none = Row(values.written(formula("a == 0", found)), otherwise, span.at, IMPLIED)
    return candidate, Rows((none, Row(None, answer, span.at, IMPLIED)))


def _powers(factor: int) -> list[int]:
    return [factor**power for power in range(limits.INPUT_BITS) if not factor**power >> limits.INPUT_BITS]


def _at_place(values: Values, span: Range, first: Tree, step: Tree, place: Tree) -> Tree:
    if not span.listed and span.factor in (0, 2):
        return values.keep(formula("b * pow2(a - 1)" if span.factor else "a * c + (b - c)", place, first, step))
    found = [formula("a", each) for each in span.listed] or [formula("a * b", first, n) for n in _powers(span.factor)]
    tests = [*(values.written(formula("a == b", place, number)) for number in range(1, len(found))), None]
    rows = (Row(test, values.written(value), span.at, IMPLIED) for test, value in zip(tests, found, strict=True))
    return values.keep(Rows(tuple(rows)))
