"""Compares two sides table by table, and groups the architectures that change alike."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ...errors import Position
from ...hardware.targets import Target
from ...loading.model import CHIP, ByArch, Overload, Refusal, Table, bodies, expressions_in, expressions_in_checks
from ...resolve.fold import fold
from ...resolve.library import Library
from ...resolve.program import Program
from .. import Progress
from ..commands import calc_command, vendor_command
from .comparison import BOUNDS, Comparer, Verdict, declared_changes
from .report import ADDED, CHANGED, REMOVED, SAME, UNKNOWN, DiffReport, Finding, Witness
from .samples import Inputs
from .witness import Pair, causes, shrinks_minimum

_SEVERITY = {SAME: 0, UNKNOWN: 1, CHANGED: 2}


class Side(NamedTuple):
    label: str
    library: Library
    rules_option: tuple[str, ...]

    def program(self, table: Table | None, target: Target) -> Program | None:
        """Unfolded; None where the table does not exist."""
        if table is None or not self.library.supports(table, target.arch):
            return None
        return self.library.program(table, target, folded=False)


class Differ:
    def __init__(self, old: Side, new: Side, seconds: float) -> None:
        self.old, self.new = old, new
        self.comparer = Comparer(seconds)
        self._witnesses: dict[tuple[Any, ...], Witness] = {}
        self._settled: set[Position] = set()  # vendor functions found the same, on every architecture

    def chosen(self, names: list[str], wanted: Sequence[str]) -> list[str]:
        for name in wanted:
            if name not in names:
                self.new.library.table(name)  # words the error
        return [name for name in names if not wanted or name in wanted]

    def report(
        self,
        names: list[str],
        affected: set[str],
        targets: Sequence[tuple[Target, ...]],
        hardware: tuple[str, ...],
        progress: Progress | None,
    ) -> DiffReport:
        findings = []
        for done, name in enumerate(names):
            if name in affected:
                findings += _grouped(self.table(name, targets))
            else:
                findings.append(Finding(name, tuple(pair[1].name for pair in targets), SAME))
            if progress:
                progress(done + 1, len(names))
        for side in (self.old, self.new):
            side.library.problems.raise_any()
        return DiffReport(
            self.old.label, self.new.label, tuple(findings), hardware, BOUNDS, self.comparer.wanted_solver
        )

    def table(self, name: str, targets: Sequence[tuple[Target, ...]]) -> Iterator[Finding]:
        sides = self.old, self.new
        tables = [side.library.find_table(name) for side in sides]
        declared = tuple(declared_changes(tables[0], tables[1])) if tables[0] and tables[1] else ()

        def examples() -> list[Any]:
            found = (side.library.examples(table) for side, table in zip(sides, tables, strict=True) if table)
            return list({repr(example.given): example.given for group in found for example in group}.values())

        for pair in targets:
            old, new = self.old.program(tables[0], pair[0]), self.new.program(tables[1], pair[1])
            blank = Finding(name, (pair[1].name,), SAME)
            if old and new and tables[0] and tables[1]:
                verdicts = [self.finding(blank, *each, examples) for each in self.on_each_chip(tables, old, new)]
                worst = max(verdicts, key=lambda finding: (_SEVERITY[finding.verdict], finding.proved))
                if declared:
                    worst = worst._replace(verdict=CHANGED, proved=False, notes=worst.notes + declared)
                yield worst
                yield from self.functions(blank, tables[0], tables[1], pair)
            elif old:
                yield blank._replace(verdict=REMOVED, breaking=("calls are refused",))
            else:
                yield blank._replace(verdict=ADDED if new else SAME)

    def on_each_chip(self, tables: list[Table | None], old: Program, new: Program) -> Iterator[tuple[Program, Program]]:
        """A table that reads a fact on which the chips differ is compared on each kind of chip too."""
        yield old, new
        facts = (value for each in (old, new) for name, value in each.values.items() if name.startswith(CHIP))
        if old.target.arch != new.target.arch or not any(isinstance(value.body, Refusal) for value in facts):
            return
        for target in self.new.library.hardware.distinct_chips(new.target.arch):
            before, after = self.old.program(tables[0], target), self.new.program(tables[1], target)
            if before and after:
                yield before, after

    def finding(self, blank: Finding, old: Program, new: Program, examples: Callable[[], Any]) -> Finding:
        folded = fold(old)[0], fold(new)[0]
        found: Verdict = self.comparer.compare(*folded, examples)
        finding = blank._replace(verdict=found.verdict, proved=found.proved, breaking=found.breaking, notes=found.notes)
        if found.inputs is None:
            return finding
        key = blank.table, blank.function, id(found.inputs)  # the comparer keeps one dict for each pair of programs
        if key not in self._witnesses:
            self._witnesses[key] = self.witness(blank, old, new, found.inputs)
        witness = self._witnesses[key]
        return finding._replace(witness=witness, risk=shrinks_minimum(witness.old, witness.new))

    def witness(self, blank: Finding, old: Program, new: Program, found: Inputs) -> Witness:
        pair, arch = Pair(old, new), new.target.name
        inputs = {name: found[name] for name in {**new.inputs, **old.inputs} if name in found}
        before, after = pair.old.outcome(inputs, interpreted=True), pair.new.outcome(inputs, interpreted=True)
        write, subject = (vendor_command, blank.function) if blank.function else (calc_command, blank.table)
        command = write(subject, arch, pair.new.own(inputs), self.new.rules_option)
        return Witness(arch, inputs, before, after, causes(old, new, inputs), command)

    def functions(self, blank: Finding, old: Table, new: Table, targets: tuple[Target, ...]) -> Iterator[Finding]:
        """Changes to how the vendor's functions reach the table. One that is the same goes unmentioned."""
        before, after = _by_signature(old.reproduces), _by_signature(new.reproduces)
        for key in {**before, **after}:
            named = blank._replace(function=key[0])
            if key not in before or key not in after:
                gone = key in before
                yield named._replace(verdict=REMOVED if gone else ADDED, breaking=("the function is removed",) * gone)
                continue
            if after[key].at in self._settled:
                continue
            adapters = [
                side.library.adapter(overload, target, folded=False)
                for side, overload, target in zip((self.old, self.new), (before[key], after[key]), targets, strict=True)
            ]
            finding = self.finding(named, adapters[0], adapters[1], list)
            if before[key].returns != after[key].returns:
                finding = finding._replace(verdict=CHANGED, breaking=(*finding.breaking, "what it returns changes"))
            if finding.verdict != SAME:
                yield finding
            elif not any(_depends_on_target(each.adapter) for each in (before[key], after[key])):
                self._settled.add(after[key].at)


def _depends_on_target(adapter: Table) -> bool:
    """Whether it has a `by_arch`, or a dot, which reads a chip's fact or calls a table."""
    written = [value.body for value in adapter.values.values()]
    defaults = [found.default for found in adapter.inputs.values() if found.default]
    formulas = [
        *(each for body in written for each in expressions_in(body)),
        *expressions_in_checks(adapter),
        *defaults,
    ]
    return (
        any(isinstance(inner, ByArch) for body in written for inner in bodies(body))
        or any(found.by_arch for found in adapter.inputs.values())
        or any("." in each.text for each in formulas)
    )


def _by_signature(overloads: Iterable[Overload]) -> dict[tuple[str, int], Overload]:
    """Overloads of one name are matched by their order of size."""
    found: dict[tuple[str, int], Overload] = {}
    for overload in sorted(overloads, key=lambda each: (len(each.adapter.inputs), sorted(each.adapter.inputs))):
        found[overload.function, sum(name == overload.function for name, _ in found)] = overload
    return found


def _grouped(findings: Iterable[Finding]) -> list[Finding]:
    groups: dict[str, Finding] = {}
    for finding in findings:
        witness = finding.witness
        outcome = witness and (witness.inputs, witness.old.outputs, witness.new.outputs)
        key = repr((finding._replace(architectures=(), witness=None), outcome))
        first = groups.get(key)
        groups[key] = first._replace(architectures=first.architectures + finding.architectures) if first else finding
    return list(groups.values())
