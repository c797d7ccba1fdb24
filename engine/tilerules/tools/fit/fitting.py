"""The answer to a plan: the tile, where its bytes go, and what stops it from growing."""

import ast
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ... import limits
from ...api.ruleset import RuleSet, default_rules
from ...backends.reference import Evaluation, interpret, issue_warnings
from ...backends.result import Result
from ...errors import InputError
from ...loading.model import GIVEN, Check
from ...resolve.layout import WORKSPACE, Called
from .. import Progress
from .plan import NAME, LinkedPlan, Plan, PlanSource, giving
from .search import TileSearch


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
    arch: str | None,
    ub_bytes: int | str | None,
    inputs: Mapping[str, Any],
    strict: bool,
    time_limit: float,
    progress: Progress | None = None,
) -> Fit:
    linked = plan.link(arch, ub_bytes, inputs, strict)
    best = TileSearch(linked).run(time_limit, progress)
    tile = best if best is not None else {name: values[0] for name, values in linked.ranges.items()}
    usage = _Usage(linked, tile, strict)
    if best is None:
        reasons = [f"{'even ' + tile_text(tile) if tile else 'the plan'} {usage.obstacle()}"]
    else:
        reasons = [_growth(linked, best, name, strict) for name in best]
    scratch = []
    for index, operator in enumerate(linked.tile.scratch):
        need, asked = usage.needs[index] if index < len(usage.needs) else (None, None)
        tiling, workspace = None, None
        if operator.tiling and best is not None:
            given = usage.inputs_of(operator.tiling)
            tiling = interpret(plan.rules.program(operator.tiling.linker.table.name, linked.target), given)
            workspace = given.get(WORKSPACE)
        use = "max" if operator.use_max else "min"
        scratch.append(Scratch(operator.size.linker.table.name, use, need, tiling, asked, workspace))
    return Fit(
        arch=str(linked.target),
        fits=best is not None,
        tile=best if linked.ranges else {},
        used_bytes=usage.fixed + usage.scratch,
        ub_bytes=linked.ub_bytes,
        scratch_bytes=usage.scratch,
        spare_bytes=linked.ub_bytes - usage.fixed - usage.scratch,
        reserve_bytes=usage.reserve,
        buffers=usage.buffers,
        scratch=tuple(scratch),
        limits=tuple(reasons),
        warnings=tuple(dict.fromkeys(usage.warnings)),
        kept_back=linked.tile.kept_back,
    )


def tile_text(tile: Mapping[str, int]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in tile.items())


class _Usage:
    """One tile, worked out piece by piece for as long as nothing refuses it."""

    def __init__(self, plan: LinkedPlan, tile: Mapping[str, int], strict: bool) -> None:
        self.plan, self.tile, layout = plan, tile, plan.tile
        self.objective = self.fixed = self.reserve = self.scratch = 0
        self.buffers: dict[str, int] = {}
        self.needs: list[tuple[int, ...]] = []  # each with what is asked
        self.warnings: list[str] = []
        self.refusal = ""
        try:
            shares = [plan.objective, layout.fixed, layout.reserve, *layout.buffers.values()]
            self.objective, self.fixed, self.reserve, *sizes = self.read(shares, "", plan.warn)
            self.buffers = dict(zip(layout.buffers, sizes, strict=True))
            for each in layout.scratch:
                self.needs.append(self.read([each.need, each.asked], each.size.linker.table.name, each.size.warn))
                self.scratch = max(self.scratch, self.needs[-1][0])
            self.within = self.fixed + self.scratch <= plan.ub_bytes
            for tiling in (each.tiling for each in layout.scratch if self.within and each.tiling):
                self.read([tiling.usable], tiling.linker.table.name, tiling.warn)
            if strict and self.within and self.warnings:
                self.refusal, self.warnings = "; ".join(self.warnings), []
        except InputError as error:
            self.refusal = str(error)

    def read(self, values: Sequence[ast.Name], table: str, warn: Sequence[Check] = ()) -> tuple[Any, ...]:
        program = giving(self.plan.program, values)._replace(name=table or NAME, warn=tuple(warn))
        found, warnings = Evaluation(program).run(self.tile, [value.id for value in values])
        self.warnings += [warning.removeprefix(f"{NAME}: ") for warning in warnings]
        return found

    def inputs_of(self, called: Called) -> dict[str, Any]:
        prefix, inputs = called.linker.prefix, called.linker.table.inputs
        names = [
            name
            for name, found in inputs.items()
            if not found.optional or self.read([ast.Name(prefix + name + GIVEN)], "")[0]
        ]
        return dict(zip(names, self.read([ast.Name(prefix + name) for name in names], ""), strict=True))

    def obstacle(self) -> str:
        if self.refusal:
            return f"is refused ({self.refusal})"
        budget, used = self.plan.ub_bytes, self.fixed + self.scratch
        cause = "the buffers alone overflow"
        if self.fixed <= budget:
            largest = self.plan.tile.scratch[[need for need, _ in self.needs].index(self.scratch)]
            cause = f"the scratch of {largest.size.linker.table.name} does not fit"
        return f"needs {used:,} of {budget:,} bytes, over by {used - budget:,}: {cause}"


def _growth(plan: LinkedPlan, tile: Mapping[str, int], name: str, strict: bool) -> str:
    values = plan.ranges[name]
    if tile[name] == values[-1]:
        return f"{name} is at the end of its range"
    larger = values[values.index(tile[name]) + 1]
    usage = _Usage(plan, {**tile, name: larger}, strict)
    if not usage.refusal and usage.within:
        return f"{name} = {larger} fits too, but lowers the objective to {usage.objective}"
    return f"{name} = {larger} {usage.obstacle()}"
