"""Finds the best tile that fits.

Scratch sizes are not monotonic in the shape, so bisection would be wrong. A box of tiles is skipped only where
intervals show that none of them fits, or that its objective must lose; every other tile is tried.
"""

import heapq
import itertools
import math
import time
from collections.abc import Sequence

from ...backends.interval import NO, Intervals, Span, of_value
from ...backends.python import compile_program
from ...errors import InputError
from ...graph.nodes import Node, junction, reached
from ...resolve.fold import fold
from ...resolve.passes import graph_of
from .. import Progress
from .plan import LinkedPlan, giving

_SMALL_BOX = 128  # below this, trying each tile is quicker than bounding halves

Box = tuple[Sequence[int], ...]


def _count(box: Box) -> int:
    return math.prod(map(len, box))


def _decidable(tests: Sequence[Node]) -> Node:
    """Those that lack no fact. Intervals would take the refusal of one that does for tiles that do not fit."""
    kept = (
        test
        for test in tests
        if not any(each.op == "refuse" and each.detail[0] == "absent" for each in reached([test]))
    )
    return junction("and", kept)


class TileSearch:
    """Of tiles with an equal objective, the one that is largest in the first varied name wins."""

    def __init__(self, plan: LinkedPlan) -> None:
        self.plan = plan
        tests = [*plan.tile.demands, *plan.tile.within]
        folded = fold(giving(plan.program, [plan.objective, plan.works, plan.fits, *tests]))[0]
        self.objective, works, _, *within = graph_of(folded).branches[0].outputs.values()
        self.within, self.works = _decidable(within), _decidable([works])
        self.worth, self.fits = (
            compile_program(giving(folded, [value]), quiet=True) for value in (plan.objective, plan.fits)
        )
        self.best: tuple[float, tuple[int, ...]] = (-math.inf, ())
        self.waiting: list[tuple[float, tuple[int, ...], Box]] = []
        self.settled = self.in_vain = 0
        nodes = reached([self.objective, self.within, self.works])
        self.constants = {node: of_value(node.detail) for node in nodes if node.op == "const"}

    def run(self, time_limit: float, progress: Progress | None) -> dict[str, int] | None:
        whole = tuple(self.plan.ranges.values())
        deadline = time.monotonic() + time_limit
        self.add(whole)
        while self.waiting:
            loss, _, box = heapq.heappop(self.waiting)
            if (-loss, tuple(values[-1] for values in box)) <= self.best:
                break
            if not self.may_fit(box):
                self.settled += _count(box)
            elif _count(box) <= _SMALL_BOX:
                self.try_each(box)
            else:
                self.split(box)
            if time.monotonic() > deadline:
                raise InputError(f"the search is over the limit of {time_limit:g} s; narrow the ranges or add a `step`")
            if progress:
                progress(self.settled, _count(whole))
        if self.best[0] > -math.inf:
            return dict(zip(self.plan.ranges, self.best[1], strict=True))
        self.fits(**{name: values[0] for name, values in self.plan.ranges.items()})  # the objective may lack a fact
        return None

    def bounds(self, box: Box) -> Intervals:
        names = self.plan.ranges
        bounds = Intervals({name: Span(values[0], values[-1]) for name, values in zip(names, box, strict=True)})
        bounds.known.update(self.constants)
        return bounds

    def add(self, box: Box) -> None:
        if objective := self.bounds(box).value(self.objective):
            corner = tuple(-values[-1] for values in box)  # distinct for each box, so boxes are never compared
            heapq.heappush(self.waiting, (-objective.high, corner, box))

    def may_fit(self, box: Box) -> bool:
        bounds = self.bounds(box)
        if bounds.value(self.within) in (None, NO):
            return False
        # Tilings take long to bound, and in most plans rule out no box. Then they are tried less and less often.
        self.in_vain += 1
        if math.isqrt(self.in_vain) ** 2 == self.in_vain and bounds.value(self.works) in (None, NO):
            self.in_vain = 0
        return self.in_vain > 0

    def split(self, box: Box) -> None:
        # The axis with the widest ratio is the one that loosens the bound on a product most.
        axis = max(range(len(box)), key=lambda index: (len(box[index]) > 1, box[index][-1] / (box[index][0] or 0.5)))
        middle = len(box[axis]) // 2
        for half in (box[axis][:middle], box[axis][middle:]):
            self.add((*box[:axis], half, *box[axis + 1 :]))

    def try_each(self, box: Box) -> None:
        names = list(self.plan.ranges)
        for tile in itertools.product(*map(reversed, box)):
            given = dict(zip(names, tile, strict=True))
            try:
                rank = self.worth(**given)._values[0], tile
            except InputError:
                continue
            if rank > self.best and self.fits(**given)._values[0]:
                self.best = rank
        self.settled += _count(box)
