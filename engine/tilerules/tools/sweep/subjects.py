"""What a sweep runs: a table, or a plan."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from ... import limits
from ...api.ruleset import RuleSet
from ...backends.columns import columns
from ...backends.python import compile_program
from ...errors import InputError, Position, RuleError
from ...hardware.targets import Target
from ...loading.model import Input, Table

_FIGURES = ("used_bytes", "ub_bytes", "scratch_bytes", "spare_bytes")


class Answer(Protocol):
    @property
    def warnings(self) -> tuple[str, ...]: ...
    def as_dict(self) -> dict[str, Any]: ...


class Subject(NamedTuple):
    name: str
    inputs: Mapping[str, Input]
    outputs: Sequence[str]
    drawn: Sequence[str]  # the outputs that a plot shows
    in_bytes: bool  # whether those are sizes
    function: Callable[[Target], Callable[..., Answer]]
    table: str | None = None
    default_arch: str | None = None


def subject_named(rules: RuleSet, name: str, as_vendor: bool = False) -> Subject:
    path = Path(name)
    looks_like_a_file = path.suffix.lower() in (".yaml", ".yml", ".json") or len(path.parts) > 1
    if looks_like_a_file and not rules.library.known_table(name, Position("")):
        if as_vendor:
            raise InputError("--as-vendor is for tables; a plan is always fitted to what the kernels need")
        return of_plan(rules, name)
    return of_table(rules, rules.library.table(name), as_vendor)


def of_table(rules: RuleSet, table: Table, as_vendor: bool) -> Subject:
    def function(target: Target) -> Callable[..., Answer]:
        return compile_program(rules.program(table.name, target, True, as_vendor), quiet=True)

    outputs: Iterable[str] = table.outputs
    if table.cases:  # fields may differ between architectures
        outputs = columns(rules.program(table.name, arch, True, as_vendor) for arch in rules.architectures(table.name))
    sizes = [name for name in table.outputs if name in table.in_bytes]
    return Subject(table.name, table.inputs, list(outputs), sizes, True, function, table.name)


class _Fitted(NamedTuple):
    figures: dict[str, Any]
    warnings: tuple[str, ...]

    def as_dict(self) -> dict[str, Any]:
        return self.figures


def of_plan(rules: RuleSet, path: str) -> Subject:
    from ..fit.fitting import solve
    from ..fit.plan import Plan

    plan = Plan(path, rules)
    taken = ("arch", "fits", *_FIGURES, "warnings", "error")
    headings = {name: f"tile.{name}" if name in taken else name for name in plan.ranges}

    def function(target: Target) -> Callable[..., Answer]:
        def fitted(strict: bool, **given: Any) -> Answer:
            try:
                answer = solve(plan, target, None, given, strict, limits.PLAN_SECONDS)
            except RuleError as error:  # other inputs, or another chip, may suit the plan
                raise InputError("; ".join(map(str, error.problems))) from None
            tile = {headings[name]: value for name, value in (answer.tile or {}).items()}
            return _Fitted(
                {"fits": answer.fits, **tile, **{name: getattr(answer, name) for name in _FIGURES}}, answer.warnings
            )

        return fitted

    outputs, arch = ["fits", *headings.values(), *_FIGURES], plan.document.get("arch")
    drawn = list(headings.values()) or ["used_bytes"]
    return Subject(Path(path).name, plan.inputs, outputs, drawn, not headings, function, None, arch and str(arch))
