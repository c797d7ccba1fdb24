"""Finds the best tile that fits.

Scratch sizes are not monotonic in the shape, so bisection would be wrong. A box of tiles is skipped only where its
buffers alone are certain to overflow, or its objective is certain to lose; every other tile is tried.
"""

import heapq
import itertools
import math
import time

from ...errors import InputError
from .. import Progress
from .bounds import BoxBounds
from .plan import FIXED, OBJECTIVE
from .usage import Gauge

_SMALL_BOX = 128  # below this, trying each tile is quicker than bounding halves

Box = tuple[range, ...]


def _count(box: Box) -> int:
    return math.prod(map(len, box))


class TileSearch:
    """Of tiles with an equal objective, the one that is largest in the first varied name wins."""

    def __init__(self, gauge: Gauge) -> None:
        self.gauge, self.plan = gauge, gauge.plan
        self.best: tuple[float, tuple[int, ...]] = (-math.inf, ())
        self.waiting: list[tuple[float, tuple[int, ...], Box]] = []
        self.settled = 0

    def run(self, time_limit: float, progress: Progress | None) -> dict[str, int] | None:
        whole = tuple(self.plan.ranges.values())
        deadline = time.monotonic() + time_limit
        self.add(whole)
        while self.waiting:
            loss, _, box = heapq.heappop(self.waiting)
            if (-loss, tuple(values[-1] for values in box)) <= self.best:
                break
            if _count(box) <= _SMALL_BOX:
                self.try_each(box)
            else:
                self.split(box)
            if time.monotonic() > deadline:
                raise InputError(f"the search is over the limit of {time_limit:g} s; narrow the ranges or add a `step`")
            if progress:
                progress(self.settled, _count(whole))
        return dict(zip(self.plan.ranges, self.best[1], strict=True)) if self.best[0] > -math.inf else None

    def add(self, box: Box) -> None:
        bounds = BoxBounds(self.plan.program, dict(zip(self.plan.ranges, box, strict=True)))
        fixed, objective = bounds.of(FIXED), bounds.of(OBJECTIVE)
        if fixed and fixed[0] > self.plan.ub_bytes:
            self.settled += _count(box)
        else:
            corner = tuple(-values[-1] for values in box)  # distinct for each box, so boxes are never compared
            heapq.heappush(self.waiting, (-objective[1] if objective else -math.inf, corner, box))

    def split(self, box: Box) -> None:
        # The axis with the widest ratio is the one that loosens the bound on a product most.
        axis = max(range(len(box)), key=lambda index: (len(box[index]) > 1, box[index][-1] / (box[index][0] or 0.5)))
        middle = len(box[axis]) // 2
        for half in (box[axis][:middle], box[axis][middle:]):
            self.add((*box[:axis], half, *box[axis + 1 :]))

    def try_each(self, box: Box) -> None:
        names, layout_of, budget = list(self.plan.ranges), self.gauge.layout, self.plan.ub_bytes
        for tile in itertools.product(*map(reversed, box)):
            try:
                layout = layout_of(**dict(zip(names, tile, strict=True)))
            except InputError:
                continue
            rank = layout[OBJECTIVE], tile
            if rank > self.best and layout[FIXED] <= budget and self.gauge.usage(layout).fits:
                self.best = rank
        self.settled += _count(box)
