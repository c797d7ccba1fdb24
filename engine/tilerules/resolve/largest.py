"""Turns `largest` into ordinary searches, which every back end knows."""

import ast
from typing import TYPE_CHECKING

from .. import limits
from ..loading.model import IMPLIED, INT, Body, Largest, Range, Refusal, Row, Rows, Search, name_node
from .ceiling import ceiling, changing_with
from .layout import Guard, Tile, Tree, formula
from .names import Scope

if TYPE_CHECKING:
    from .link import Linker


def link_largest(linker: "Linker", largest: Largest, scope: Scope) -> Body:
    """The search counts down the places of the candidates in their range, from 1 for the least."""
    meter, span, faults = linker.meter, largest.range, linker.problems.sightings
    tile = Tile(linker, scope, span.at)
    first, last, step = tile.ends(span)
    # An end below 0 only leaves the range empty.
    guards: list[Guard] = [(formula("a < 0", first), ["`from` is negative; start at 0 or more"])]
    guards.append((formula("a < 1" if not span.factor else "b < 1", step, first), [stalls(span)]))

    place, repeated = linker.variable("place", INT), meter.repeated
    plain = not span.factor and not span.listed and tile.constant(first) == tile.constant(step) == 1
    candidate = ast.Name(place, ast.Load()) if plain else _at_place(tile, span, first, step, name_node(place))
    tile.scope = scope.adding("candidate", candidate.id, INT)
    tile.lay_out(largest.layout, scope)
    steps = meter.repeated - repeated

    changing = changing_with(linker, place)
    top = ceiling(tile, candidate.id, changing, last) if linker.problems.sightings == faults else last
    where = formula("a and b", tile.within, tile.works)
    if span.listed:
        count = formula("a", len(span.listed))
    elif span.factor:
        count = formula("min(floor_log2(a // b) + 1, c)", top, first, len(_powers(span.factor)))
    else:
        count = top if plain else formula("(a - b) // c + 1", top, first, step)
    if span.listed or span.factor:
        where = formula("a <= b <= c and d", first, candidate, top, where)
    # The search would take a budget that is refused, as on a chip that is not known, for tiles that do not fit.
    count = tile.guarded([*guards, *tile.missing, (formula("a != a", tile.budget), [])], count)
    copies = tile.too_many_buffers()
    linker.space.warn += [*tile.warn, *([copies] if tile.constant(copies.holds.tree) is False else [])]

    meter.depth += 1
    otherwise = largest.otherwise and linker.body(largest.otherwise, scope, place, INT)[0]
    meter.depth -= 1
    words = "no candidate from ", first, " to ", last, " fits UB"
    otherwise = otherwise or Refusal(tile.message(words), span.at)
    candidates = tile.written(formula("count_down(a, 1)", count), "the range, from the top that its bytes allow,")
    search = Search(candidates, tile.written(where, "the tile fits UB"), otherwise, place, steps, forgiving=True)
    if plain:
        return search
    found = tile.keep(search._replace(otherwise=tile.written(ast.Constant(0))))
    answer = tile.written(_at_place(tile, span, first, step, found), "the largest candidate that fits UB")
    none = Row(tile.written(formula("a == 0", found)), otherwise, span.at, IMPLIED)
    return Rows((none, Row(None, answer, span.at, IMPLIED)))


def stalls(span: Range) -> str:
    return "the range never grows; start at 1 or more" if span.factor else "the range never grows; step by 1 or more"


def _powers(factor: int) -> list[int]:
    return [factor**power for power in range(limits.INPUT_BITS) if not factor**power >> limits.INPUT_BITS]


def _at_place(tile: Tile, span: Range, first: Tree, step: Tree, place: Tree) -> ast.Name:
    if not span.listed and span.factor in (0, 2):
        return tile.keep(formula("b * pow2(a - 1)" if span.factor else "a * c + (b - c)", place, first, step))
    values = [formula("a", value) for value in span.listed] or [
        formula("a * b", first, n) for n in _powers(span.factor)
    ]
    tests = [*(tile.written(formula("a == b", place, number)) for number in range(1, len(values))), None]
    rows = (Row(test, tile.written(value), span.at, IMPLIED) for test, value in zip(tests, values, strict=True))
    return tile.keep(Rows(tuple(rows)))
