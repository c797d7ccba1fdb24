"""The answer to a plan: the tile, where its bytes go, and what stops it from growing."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ... import limits
from ...api.ruleset import RuleSet, default_rules
from ...backends.reference import issue_warnings
from ...backends.result import Result
from ...loading.reader import Map
from .. import Progress
from .plan import FIXED, OBJECTIVE, RESERVE, PlanReader, PlanSource, read_document
from .search import TileSearch
from .usage import Gauge, Usage


class Scratch(NamedTuple):
    table: str
    use: str
    bytes: int | None  # None if it, or an operator before it, refuses the tile
    tiling: Result | None
    asked_bytes: int | None = None  # the vendor's number; less than `bytes` where the kernel writes more
    workspace_bytes: int | None = None  # what the tiling is for


class Fit(NamedTuple):
    """If no tile in the ranges fits, `tile` is None and the figures are those of the smallest."""

    arch: str
    fits: bool
    tile: Mapping[str, int] | None
    used_bytes: int
    ub_bytes: int
    scratch_bytes: int
    spare_bytes: int  # negative when over
    reserve_bytes: int
    buffers: Mapping[str, int]
    scratch: tuple[Scratch, ...]
    limits: tuple[str, ...]
    warnings: tuple[str, ...]
    kept_back: Mapping[str, int]  # what is left out of ub_bytes, by cause

    def as_dict(self) -> dict[str, Any]:
        scratch = [{**each._asdict(), "tiling": each.tiling and each.tiling.as_dict()} for each in self.scratch]
        return {**self._asdict(), "scratch": scratch, "limits": list(self.limits), "warnings": list(self.warnings)}


def fit(
    plan: PlanSource,
    *,
    arch: str | None = None,
    ub_bytes: int | str | None = None,
    rules: RuleSet | None = None,
    strict: bool = False,
    time_limit: float = limits.PLAN_SECONDS,
) -> Fit:
    """The best tile for a plan, given as a file or a dict. With `strict`, a tile that draws a warning does not fit."""
    answer = solve(read_document(plan), arch, ub_bytes, rules or default_rules(), strict, time_limit)
    issue_warnings(answer.warnings, strict=False)
    return answer


def solve(
    document: Map,
    arch: str | None,
    ub_bytes: int | str | None,
    rules: RuleSet,
    strict: bool,
    time_limit: float,
    progress: Progress | None = None,
) -> Fit:
    with rules.library.lock:
        plan = PlanReader(document, rules).read(arch, ub_bytes)
    gauge = Gauge(plan, strict)
    best = TileSearch(gauge).run(time_limit, progress)
    tile = best if best is not None else {name: values[0] for name, values in plan.ranges.items()}
    layout, usage = gauge.measure(tile)
    used = _used(layout, usage)
    scratch = []
    for index, operator in enumerate(plan.operators):
        tiling, workspace = _at(usage.tilings, index) or (None, None)
        use, need, asked = "max" if operator.use_max else "min", _at(usage.needs, index), _at(usage.asked, index)
        scratch.append(Scratch(operator.size.name, use, need, tiling, asked, workspace))
    if best is None:
        reasons = [f"{'even ' + tile_text(tile) if tile else 'the plan'} {_obstacle(gauge, layout, usage)}"]
    else:
        reasons = [_growth(gauge, best, name) for name in best]
    return Fit(
        arch=str(plan.target),
        fits=usage.fits,
        tile=best if plan.ranges else {},
        used_bytes=used,
        ub_bytes=plan.ub_bytes,
        scratch_bytes=max(usage.needs, default=0),
        spare_bytes=plan.ub_bytes - used,
        reserve_bytes=layout[RESERVE] if layout else 0,
        buffers={name: layout[output] for name, output in plan.buffers.items()} if layout else {},
        scratch=tuple(scratch),
        limits=tuple(reasons),
        warnings=tuple(dict.fromkeys(usage.warnings)),
        kept_back=plan.kept_back,
    )


def _at(values: tuple[Any, ...], index: int) -> Any:
    return values[index] if index < len(values) else None


def _used(layout: Result | None, usage: Usage) -> int:
    return int(layout[FIXED] if layout else 0) + max(usage.needs, default=0)


def tile_text(tile: Mapping[str, int]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in tile.items())


def _obstacle(gauge: Gauge, layout: Result | None, usage: Usage) -> str:
    if usage.refusal or layout is None:
        return f"is refused ({usage.refusal})"
    plan, used = gauge.plan, _used(layout, usage)
    cause = "the buffers alone overflow"
    if layout[FIXED] <= plan.ub_bytes:
        cause = f"the scratch of {plan.operators[usage.needs.index(max(usage.needs))].size.name} does not fit"
    return f"needs {used:,} of {plan.ub_bytes:,} bytes, over by {used - plan.ub_bytes:,}: {cause}"


def _growth(gauge: Gauge, tile: Mapping[str, int], name: str) -> str:
    values = gauge.plan.ranges[name]
    if tile[name] == values[-1]:
        return f"{name} is at the end of its range"
    larger = {**tile, name: tile[name] + values.step}
    layout, usage = gauge.measure(larger)
    if usage.fits and layout:
        return f"{name} = {larger[name]} fits too, but lowers the objective to {layout[OBJECTIVE]}"
    return f"{name} = {larger[name]} {_obstacle(gauge, layout, usage)}"
