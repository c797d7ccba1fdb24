"""Compares two rule sets, or two architectures of one, table by table."""

import os
import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from ... import limits
from ...errors import InputError
from ...fold import fold
from ...hardware import Target
from ...library import Library
from ...model import Overload, Program, Refusal, Table
from ...ruleset import RuleSet, load
from ...verify import Verifier
from ..commands import calc_command
from .comparison import BOUNDS, Comparer, Verdict
from .impact import affected_tables, hardware_changes
from .report import ADDED, CHANGED, REMOVED, SAME, UNKNOWN, DiffReport, Finding, Witness
from .snapshots import Snapshot, snapshot, working_tree
from .witness import Pair, causes, shrinks_minimum

Progress = Callable[[int, int | None], None]
_SEVERITY = {SAME: 0, UNKNOWN: 1, CHANGED: 2}


def diff(
    old: str | os.PathLike[str] | None = None,
    new: str | os.PathLike[str] | None = None,
    *,
    arch: str | None = None,
    against: str | None = None,
    rules: RuleSet | None = None,
    tables: Sequence[str] = (),
    path: str = "rules",
    time_limit: float = limits.PROOF_SECONDS,
    progress: Progress | None = None,
) -> DiffReport:
    """Compare OLD with NEW, each a rules folder or a git revision; or compare `arch` with `against` in `rules`.

    NEW defaults to the working tree. `path` is the rules folder within the repository. `time_limit` is in seconds,
    for each table and group of architectures.
    """
    if against is not None:
        if arch is None or old is not None or new is not None:
            raise InputError("to compare two architectures, give --arch and --against, and no OLD or NEW")
        library = (rules or load()).library
        targets = library.hardware.target(arch), library.hardware.target(against)
        options = tuple(sorted(library.sources.overlay_labels))
        before, after = (_Side(str(target), library, options) for target in targets)
        differ = _Differ(before, after, time_limit)
        names = [table.name for table in library.all_tables()]
        return differ.report(differ.chosen(names, tables), set(names), [targets], (), progress)
    if old is None:
        raise InputError("give OLD, a rules folder or a git revision such as HEAD; or --arch and --against")
    if rules is not None:
        raise InputError("--rules goes with --against; to review an overlay, give it as OLD or NEW")
    before, after = _open(snapshot(old, path)), _open(working_tree(path) if new is None else snapshot(new, path))
    differ = _Differ(before, after, time_limit)
    names, affected = affected_tables(before.library, after.library)
    hardware = before.library.hardware, after.library.hardware
    archs = list({**hardware[0].architectures, **hardware[1].architectures})
    if arch is not None:
        archs = [hardware[1 if hardware[1].matching(arch) else 0].target(arch).arch]
    pairs = [tuple(each.of_architecture(name) for each in hardware) for name in archs]
    changes = hardware_changes(before.library, after.library)
    return differ.report(differ.chosen(names, tables), affected, pairs, changes, progress)


class _Side(NamedTuple):
    label: str
    library: Library
    rules_option: tuple[str, ...]

    def program(self, table: Table | None, target: Target) -> Program | None:
        """Unfolded; None where the table does not exist."""
        if table is None or target.arch not in self.library.supporting(table):
            return None
        return self.library.program(table, target, folded=False)


def _open(found: Snapshot) -> _Side:
    library = Library(found.files)
    verifier = Verifier(library)
    verifier.overlays()
    for name in library.hardware.architectures:
        verifier.architecture(name)
    library.problems.raise_any()
    return _Side(found.label, library, found.rules_option)


class _Differ:
    def __init__(self, old: _Side, new: _Side, seconds: float) -> None:
        self.old, self.new = old, new
        self.comparer = Comparer(seconds)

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

        @cache
        def examples() -> list[Any]:
            found = (side.library.examples(table) for side, table in zip(sides, tables, strict=True) if table)
            return list({repr(example.given): example.given for group in found for example in group}.values())

        for pair in targets:
            old, new = self.old.program(tables[0], pair[0]), self.new.program(tables[1], pair[1])
            blank = Finding(name, (pair[1].name,), SAME)
            if old and new and tables[0] and tables[1]:
                verdicts = [self.finding(blank, *each, examples) for each in self.on_each_chip(tables, old, new)]
                yield max(verdicts, key=lambda finding: (_SEVERITY[finding.verdict], finding.proved))
                yield from self.functions(blank, tables[0], tables[1], pair)
            elif old or new:
                yield (
                    blank._replace(verdict=REMOVED, breaking=("calls are refused",))
                    if old
                    else blank._replace(verdict=ADDED)
                )
            else:
                yield blank

    def on_each_chip(self, tables: list[Table | None], old: Program, new: Program) -> Iterator[tuple[Program, Program]]:
        """A table that reads a fact on which the chips differ is compared on each kind of chip too."""
        yield old, new
        facts = (value for each in (old, new) for name, value in each.values.items() if name.startswith("chip."))
        if old.target.arch != new.target.arch or not any(isinstance(value.body, Refusal) for value in facts):
            return
        chips = [chip for chip in self.new.library.hardware.chips.values() if chip.arch == new.target.arch]
        for chip in {chip[3:]: chip for chip in chips}.values():
            target = Target(chip.name, chip.arch, "chip", (chip,))
            before, after = self.old.program(tables[0], target), self.new.program(tables[1], target)
            if before and after:
                yield before, after

    def finding(self, blank: Finding, old: Program, new: Program, examples: Callable[[], Any]) -> Finding:
        folded = fold(old)[0], fold(new)[0]
        found: Verdict = self.comparer.compare(*folded, examples)
        finding = blank._replace(verdict=found.verdict, proved=found.proved, breaking=found.breaking, notes=found.notes)
        if found.inputs is None:
            return finding
        pair = Pair(*folded)
        inputs = {name: found.inputs[name] for name in {**new.inputs, **old.inputs} if name in found.inputs}
        before, after = pair.old.outcome(inputs, interpreted=True), pair.new.outcome(inputs, interpreted=True)
        command = calc_command(blank.table, new.target.name, pair.new.own(inputs), self.new.rules_option)
        if blank.function:
            arguments = ", ".join(f"{k}={v!r}" for k, v in {"arch": new.target.name, **pair.new.own(inputs)}.items())
            rules = f"load({', '.join(map(repr, self.new.rules_option))})"
            command = shlex.join(
                ["python", "-c", f"import tilerules; print(tilerules.{rules}.cann.{blank.function}({arguments}))"]
            )
        witness = Witness(new.target.name, inputs, before, after, causes(old, new, inputs), command)
        return finding._replace(witness=witness, risk=shrinks_minimum(before, after))

    def functions(self, blank: Finding, old: Table, new: Table, targets: tuple[Target, ...]) -> Iterator[Finding]:
        """Changes to how the vendor's functions reach the table. One that is the same goes unmentioned."""
        before, after = _by_signature(old.reproduces), _by_signature(new.reproduces)
        for key in {**before, **after}:
            named = blank._replace(function=key[0])
            if key not in before or key not in after:
                gone = key in before
                yield named._replace(verdict=REMOVED if gone else ADDED, breaking=("the function is removed",) * gone)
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
