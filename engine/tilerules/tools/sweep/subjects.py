"""What a sweep runs: a table, or a plan."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from ... import limits
from ...api.ruleset import RuleSet
from ...backends.columns import columns
from ...backends.python import compile_program
from ...errors import InputError, Position, RuleError, listed
from ...hardware.memories import Memory
from ...hardware.targets import Target
from ...loading.model import Input, Table

_FIGURES = ("used_bytes", "ub_bytes", "scratch_bytes", "spare_bytes")


class Answer(Protocol):
    @property
    def warnings(self) -> tuple[str, ...]: ...
    def as_dict(self) -> dict[str, Any]: ...


class Panel(NamedTuple):
    """One chart of a plot. A line marks the room in `memory`."""

    label: str
    outputs: Sequence[str]
    in_bytes: bool = True
    memory: Memory | None = None


class Subject(NamedTuple):
    name: str
    inputs: Mapping[str, Input]
    outputs: Sequence[str]
    panels: Sequence[Panel]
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
    memories = rules.library.hardware.memories
    stated = [(memory, [name for name in memory.scratch if name in sizes]) for memory in memories]
    panels = [Panel(f"space in {memory.name}", names, True, memory) for memory, names in stated if names]
    panels = panels or [Panel("size", sizes[:2], True, memories[0])] * bool(sizes)
    return Subject(table.name, table.inputs, list(outputs), panels, function, table.name)


class _Fitted(NamedTuple):
    figures: dict[str, Any]
    warnings: tuple[str, ...]

    def as_dict(self) -> dict[str, Any]:
        return self.figures


def of_plan(rules: RuleSet, path: str) -> Subject:
    from ..fit.fitting import solve
    from ..fit.plan import Plan
    from ..fit.usage import Filling

    plan = Plan(path, rules)
    memories = rules.library.hardware.memories
    called = [(name, each.at) for each in plan.layout.operators for name in (each.table, each.table.lower())]
    sizes = {output for pair in called if (table := rules.library.known_table(*pair)) for output in table.outputs}
    used = [memory for memory in memories if memory.name in plan.memories or sizes.intersection(memory.scratch[:1])]
    names = [memory.name for memory in used if used != memories[:1]]  # the first alone needs no more columns
    more = [*["binds"] * bool(names), *(f"memories.{name}.{field}" for name in names for field in Filling._fields)]
    taken = ("arch", "fits", *_FIGURES, "warnings", "error", *["binds", "memories"] * bool(names))
    headings = {name: f"tile.{name}" if name in taken else name for name in plan.ranges}

    def function(target: Target) -> Callable[..., Answer]:
        def fitted(strict: bool, **given: Any) -> Answer:
            try:
                answer = solve(plan, target, None, given, strict, limits.PLAN_SECONDS)
            except RuleError as error:  # other inputs, or another chip, may suit the plan
                raise InputError("; ".join(map(str, error.problems))) from None
            tile = {headings[name]: value for name, value in (answer.tile or {}).items()}
            figures = {"fits": answer.fits, **tile, **{name: getattr(answer, name) for name in _FIGURES}}
            if names:
                figures |= {"binds": " ".join(answer.binds), "memories": answer.as_dict()["memories"]}
            unexplained = not answer.fits and not answer.binds
            return _Fitted(figures, answer.warnings + answer.limits * unexplained)

        return fitted

    outputs, arch = ["fits", *headings.values(), *_FIGURES, *more], plan.document.get("arch")
    panels = [Panel(listed(headings.values()), [*headings.values()], in_bytes=False)] if headings else []
    panels += [Panel(name, [f"memories.{name}.{end}_bytes" for end in ("used", "budget")]) for name in names]
    panels = panels or [Panel(memories[0].name, ["used_bytes", "ub_bytes"])]
    return Subject(Path(path).name, plan.inputs, outputs, panels, function, None, arch and str(arch))
