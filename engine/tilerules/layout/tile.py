"""Where one tile's bytes go, and whether it fits. A plan and a `largest` share this."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..hardware.memories import Memory
from ..loading.layouts import refuse_slips
from ..loading.model import ACCEPTED, BOOL, SILENT, Layout, names_in
from .budget import budget_of, size_of
from .buffers import bytes_of, memory_of
from .operators import WORKSPACE, Scratch, scratch_of
from .values import Tree, Values, all_of, formula, joined


class Share(NamedTuple):
    """`name` is a buffer's, or the table's of an operator."""

    name: str
    phase: str
    bytes: Tree
    operator: Scratch | None = None


class Use(NamedTuple):
    """What the tile holds in one memory. `phases` has the bytes of each, and under "" those that are always alive."""

    shares: list[Share]
    phases: dict[str, Tree]
    need: Tree
    budget: Tree
    known: bool  # whether the budget is


class Tile:
    """It fits if its `demands` hold, its bytes are `within` each memory, and it `works` with each tiling.

    Each of them may refuse instead. `varying` has the names that may differ from tile to tile.
    """

    def __init__(self, values: Values, layout: Layout, varying: Collection[str]) -> None:
        self.values, self.memories = values, values.site.hardware.memories
        self.requirements = [values.keep(check.holds, BOOL) for check in layout.require]
        self.demands = [
            values.demand(holds, values.refusal(check.message.pieces, check.holds.at))
            for holds, check in zip(self.requirements, layout.require, strict=True)
        ]
        self.shares: dict[str, list[Share]] = {memory.name: [] for memory in self.memories}
        self._budgets: dict[str, Tree] = {}
        self._place_buffers(layout, varying)
        self.operators = [found for each in layout.operators if (found := scratch_of(values, each))]
        for operator in self.operators:
            self._place_scratch(operator)
        phases = {each.phase: each.at for each in layout.buffers} | {each.phase: each.at for each in self.operators}
        refuse_slips(phases, values.site.problems)
        first = self.memories[0].name
        self.reserve = values.keep(values.count("the reserve", layout.reserve))
        in_use = self.shares[first] or layout.reserve.text != "0" or any(each.tiling for each in self.operators)
        self.budget = budget_of(values, layout, self.operators, bool(in_use) or values.in_plan)
        self._budgets[first] = self.budget.bytes
        used = [memory for memory in self.memories if (in_use if memory.name == first else self.shares[memory.name])]
        self.uses = {memory.name: self._use(memory) for memory in used}
        # An operator that takes nothing of a memory can do without its size.
        self.within = [
            values.keep(formula("a <= b" if name in self._budgets else "a == 0 or a <= b", use.need, use.budget), BOOL)
            for name, use in self.uses.items()
        ]
        self.workspaces = [self._workspace(each) if each.tiling else None for each in self.operators]
        self.tiled = self._of_tilings(ACCEPTED)
        self.works = values.keep(all_of([*filter(None, self.tiled)]), BOOL)

    def silent(self) -> Tree:
        """Whether no operator draws a warning."""
        sizes = [each.read(self.values, each.size, SILENT, BOOL) for each in self.operators]
        return all_of([*sizes, *filter(None, self._of_tilings(SILENT))])

    def _place_buffers(self, layout: Layout, varying: Collection[str]) -> None:
        values, counted = self.values, []
        for buffer in layout.buffers:
            memory, copies = memory_of(values.site, buffer), values.count(f"copies of {buffer.name}", buffer.copies)
            if memory is not self.memories[0] and memory.name not in self._budgets:
                self._budgets[memory.name] = size_of(values, memory, buffer.memory_at)
            size = values.keep(bytes_of(values, buffer, memory, copies))
            self.shares[memory.name].append(Share(buffer.name, buffer.phase, size))
            counted.append(Share(buffer.name, buffer.phase, copies))
        if not counted or values.why_unknown("arch.max_buffers"):
            return
        count, most = values.keep(_peak(_phases(counted))), values.fact("arch.max_buffers")
        words = "there are ", count, " buffers, counting each copy, and a kernel has at most ", most, "; merge some"
        if any(name in varying for buffer in layout.buffers for name in names_in(buffer.copies.tree)):
            self.demands.append(values.demand(formula("a <= b", count, most), values.refusal(words)))
        else:
            values.premise(formula("a <= b", count, most), words, layout.buffers[-1].at)

    def _place_scratch(self, operator: Scratch) -> None:
        values, table = self.values, operator.size.name
        needs = operator.needs(values)
        for memory in (each for each in self.memories if each.name in needs):
            need, shares = values.keep(needs[memory.name]), self.shares[memory.name]
            alive = (each for each in shares if not each.operator and _meet(each.phase, operator.phase))
            if memory.exclusive and (buffer := next(alive, None)):
                clash = (
                    f"{table} holds all of {memory.name} while it runs, and {buffer.name} is alive there too; "
                    "give the two different phases"
                )
                need = values.unless(formula("a > 0", need), values.refusal([clash], operator.at, firm=True), need)
            shares.append(Share(table, operator.phase, need, operator))

    def _use(self, memory: Memory) -> Use:
        values, shares = self.values, self.shares[memory.name]
        phases: dict[str, Tree] = {phase: values.keep(total) for phase, total in _phases(shares).items()}
        need = formula("a + b", _peak(phases), self.reserve) if memory is self.memories[0] else _peak(phases)
        budget = self._budgets.get(memory.name)
        known = bool(budget) or not values.why_unknown(memory.size)
        return Use(shares, phases, values.keep(need), budget or values.fact(memory.size), known)

    def _workspace(self, operator: Scratch) -> Tree:
        """All of the first memory that is free while it runs."""
        use = self.uses[self.memories[0].name]
        others = [each for each in use.shares if not (each.operator and each.phase == operator.phase)]
        taken = _peak(_phases([each for each in others if _meet(each.phase, operator.phase)]))
        return self.values.keep(formula("max(a - (b + c), 0)", use.budget, taken, self.reserve))

    def _of_tilings(self, output: str) -> list[Tree | None]:
        return [
            operator.read(self.values, operator.tiling, output, BOOL, **{WORKSPACE: workspace})
            if operator.tiling and workspace
            else None
            for operator, workspace in zip(self.operators, self.workspaces, strict=True)
        ]


def _meet(phase: str, other: str) -> bool:
    return not phase or not other or phase == other


def _phases(shares: Sequence[Share]) -> dict[str, Tree]:
    """The operators of one phase run in turn, and so share their bytes."""
    totals = {}
    for phase in dict.fromkeys(["", *(share.phase for share in shares)]):
        buffers = [each.bytes for each in shares if each.phase == phase and not each.operator]
        scratch = [each.bytes for each in shares if each.phase == phase and each.operator]
        totals[phase] = joined("a + b", [*buffers, *([joined("max(a, b)", scratch)] if scratch else [])])
    return totals


def _peak(phases: dict[str, Tree]) -> Tree:
    """What has no phase, plus the largest phase."""
    always, *others = phases.values()
    return formula("a + b", always, joined("max(a, b)", others)) if others else always
