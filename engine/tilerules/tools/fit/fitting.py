"""The answer to a plan: the tile, where its bytes go, and what stops it from growing."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ... import limits
from ...api.ruleset import RuleSet, default_rules
from ...backends.reference import issue_warnings
from ...backends.result import Result
from ...hardware.targets import Target
from ...layout.budget import IN_BITS
from ...layout.operators import WORKSPACE
from ...loading.layouts import loose
from ...resolve.literals import read_int
from .. import Progress
from .plan import GIVEN_BY_CALLER, Plan, PlanSource
from .search import TileSearch
from .usage import Filling, Share, Usage


class Scratch(NamedTuple):
    table: str
    use: str
    bytes: int | None  # None if it refuses the tile
    tiling: Result | None
    asked_bytes: int | None = None  # the vendor's number; less than `bytes` where the kernel writes more
    workspace_bytes: int | None = None  # what the tiling is for


class Fit(NamedTuple):
    """If no tile in the ranges fits, `tile` is None and the figures are those of the smallest.

    The figures outside `memories` and `shares` are of the first memory.
    """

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
    memories: Mapping[str, Filling]  # those in use
    shares: tuple[Share, ...]
    binds: tuple[str, ...]  # the memories that overflow, or would with the next larger tile

    def as_dict(self) -> dict[str, Any]:
        return {
            **{key: list(value) if isinstance(value, tuple) else value for key, value in self._asdict().items()},
            "scratch": [{**each._asdict(), "tiling": each.tiling and each.tiling.as_dict()} for each in self.scratch],
            "memories": {name: filling._asdict() for name, filling in self.memories.items()},
            "shares": [share._asdict() for share in self.shares],
        }


def fit(
    plan: PlanSource,
    *,
    inputs: Mapping[str, Any] | None = None,
    arch: str | None = None,
    ub_bytes: int | str | None = None,
    rules: RuleSet | None = None,
    strict: bool = False,
    time_limit: float = limits.PLAN_SECONDS,
) -> Fit:
    """The best tile for a plan, given as a file or a dict. With `strict`, a tile that draws a warning does not fit."""
    answer = solve(Plan(plan, rules or default_rules()), arch, ub_bytes, inputs or {}, strict, time_limit)
    issue_warnings(answer.warnings, strict=False)
    return answer


def solve(
    plan: Plan,
    arch: str | Target | None,
    ub_bytes: int | str | None,
    inputs: Mapping[str, Any],
    strict: bool,
    time_limit: float,
    progress: Progress | None = None,
) -> Fit:
    layout = plan.layout
    if ub_bytes is not None:
        in_bits = isinstance(ub_bytes, str) and IN_BITS.fullmatch(ub_bytes.strip())
        layout = layout._replace(
            ub_bytes=loose(ub_bytes if in_bits else read_int("ub_bytes", ub_bytes), GIVEN_BY_CALLER)
        )
    linked = plan.link(layout, arch, inputs, strict)
    best = TileSearch(linked).run(time_limit, progress)

    def usage_of(tile: Mapping[str, int]) -> Usage:
        return Usage(plan.rules.library, linked, tile, strict)

    usage = usage_of(best if best is not None else {name: values[0] for name, values in linked.ranges.items()})
    if best is None:
        reasons = [f"{'even ' + tile_text(usage.tile) if usage.tile else 'the plan'} {usage.obstacle()}"]
        binds = usage.over
        if usage.broken and usage.tile and not usage.over:  # a requirement may rule out the small tiles
            lax = plan.link(layout._replace(require=()), arch, inputs, strict)
            if (roomy := TileSearch(lax).run(time_limit, progress)) and roomy != usage.tile:
                reasons = [f"{tile_text(roomy)} is the best that there is room for, and {usage_of(roomy).obstacle()}"]
    else:
        reasons, binds = [], []
        for name, values in linked.ranges.items():
            if best[name] == values[-1]:
                reasons.append(f"{name} is at the end of its range")
                continue
            larger = usage_of({**best, name: values[values.index(best[name]) + 1]})
            loses = f"fits too, but lowers the objective to {larger.objective}"
            reasons.append(f"{name} = {larger.tile[name]} {larger.obstacle() or loses}")
            binds += larger.over
    return _answer(usage, best is not None, reasons, [name for name in linked.tile.uses if name in binds])


def _answer(usage: Usage, fits: bool, reasons: list[str], binds: list[str]) -> Fit:
    layout = usage.plan.tile
    first, budget = layout.memories[0].name, usage.read(layout.budget.bytes)
    used = usage.memories[first].used_bytes if first in usage.memories else 0
    own = [share for share in usage.shares if share.memory == first]
    needs, scratch = (share.bytes for share in own if share.use), []
    for index, (operator, workspace) in enumerate(zip(layout.operators, layout.workspaces, strict=True)):
        tiling = usage.calls[index][1] if fits else None
        given = workspace if tiling and operator.tiling and WORKSPACE in operator.tiling.inputs else None
        need = next(needs) if any(operator is each.operator for each in layout.shares[first]) else 0
        asked = usage.vendor_asks(index) if need else need
        use = "max" if operator.use_max else "min"
        scratch.append(Scratch(operator.size.name, use, need, tiling, asked, usage.read(given) if given else None))
    return Fit(
        arch=str(usage.plan.target),
        fits=fits,
        tile=dict(usage.tile) if fits or not usage.tile else None,
        used_bytes=used,
        ub_bytes=budget,
        scratch_bytes=usage.scratch_bytes(first),
        spare_bytes=budget - used,
        reserve_bytes=usage.reserve,
        buffers={share.name: share.bytes for share in own if not share.use and share.bytes is not None},
        scratch=tuple(scratch),
        limits=tuple(reasons),
        warnings=() if usage.strict else usage.warnings,
        kept_back={cause: size for cause, tree in layout.budget.kept_back.items() if (size := usage.read(tree))},
        memories=usage.memories,
        shares=tuple(usage.shares),
        binds=tuple(binds),
    )


def tile_text(tile: Mapping[str, int]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in tile.items())
