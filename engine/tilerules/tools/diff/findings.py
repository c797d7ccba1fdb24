"""Goes through a table's architectures, compares those that need it, and groups those that change alike."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from ...hardware.facts import ARCH, CHIP
from ...hardware.targets import Target
from ...loading.model import Table
from ...resolve.library import Library
from ..commands import calc_command, vendor_command
from .comparison import Comparer, Verdict
from .impact import Impact
from .interface import Remarks, declared, declared_changes
from .mentions import Standings
from .readings import Judged, Readings, Targets, chip_pairs
from .report import ADDED, REMOVED, SAME, UNKNOWN, VENDOR, Finding, Witness
from .witness import causes, shrinks_minimum


class Side(NamedTuple):
    label: str
    library: Library
    rules_option: tuple[str, ...]


class Differ:
    def __init__(self, old: Side, new: Side, seconds: float, impact: Impact | None) -> None:
        self.impact, self.libraries, self._rules_option = impact, (old.library, new.library), new.rules_option
        self.comparer = Comparer(seconds)
        self.facts_read: dict[str, set[str]] = {}  # by the tables whose rules two architectures share
        self._chips = cache(partial(chip_pairs, self.libraries))
        self._standings = [*map(Standings, self.libraries)]
        self._found: dict[tuple[str, Targets], list[Judged]] = {}
        # For each table and standing, the architectures that were compared, with the facts that this read.
        self._compared: dict[Hashable, list[tuple[Targets, set[str]]]] = {}

    def table(self, name: str, targets: Iterable[Sequence[Target]]) -> list[Finding]:
        groups: dict[str, tuple[Judged, list[str]]] = {}
        for pair in targets:
            for judged in self._judged(name, tuple(pair)):
                verdict, calls, *what = judged
                shown = [call.outcome(verdict.inputs, True).outputs for call in calls if verdict.inputs is not None]
                key = repr((verdict[:3], sorted((verdict.inputs or {}).items()), shown, what))
                groups.setdefault(key, (judged, []))[1].append(pair[1].name)
        return [self._finding(name, archs, judged) for judged, archs in groups.values()]

    def _judged(self, name: str, pair: Targets) -> list[Judged]:
        if (name, pair) not in self._found:
            self._found[name, pair] = [Judged(Verdict(UNKNOWN))]  # what a cycle of calls meets
            self._found[name, pair] = self._on(name, pair)
        return self._found[name, pair]

    def _on(self, name: str, pair: Targets) -> list[Judged]:
        libraries = self.libraries
        found = [library.find_table(library.sources.meant("tables", name)) for library in libraries]
        tables = [table for table in found if table]
        was, is_now = (
            bool(table and libraries[side].supports(table, pair[side].arch)) for side, table in enumerate(found)
        )
        if was and not is_now:
            return [Judged(Verdict(REMOVED, remarks=Remarks(("calls are refused",))))]
        if is_now and not was:
            libraries[1].program(tables[-1], pair[1], folded=False)  # a mistake in it is an error
            return [Judged(Verdict(ADDED))]
        stated = [declared(libraries[side], table, pair[side].arch) for side, table in enumerate(found) if table]
        if not was:  # its refusal names the table to use instead
            hints = [{"support": each["support"] if each["support"].startswith("use ") else "none"} for each in stated]
            return [Judged(Verdict().remarking(declared_changes(tables[:1] * 2, hints) if tables[1:] else Remarks()))]

        if (behind := self._behind(tables[1], pair)) and all(each.verdict == SAME for each in behind):
            return [Judged(Verdict(proved=any(each.proved for each in behind)))]

        standing = name, *(each.of(table, pair[0].arch) for each, table in zip(self._standings, tables, strict=True))
        earlier = self._compared.setdefault(standing, []) if self.impact else []
        for other, reads in earlier:
            if self._facts(other, reads) == self._facts(pair, reads):
                return self._found[name, other]

        readings = Readings(libraries, tables, self.comparer, self._chips)
        keeps_functions = self.impact is not None and self.impact.only_in_values(tables[1])
        judged = [*readings.judged(pair, declared_changes(tables, stated), keeps_functions)]
        earlier.append((pair, readings.reads))
        for fact in readings.facts_apart:
            self.facts_read.setdefault(fact, set()).add(name)
        return judged

    def _facts(self, pair: Targets, reads: set[str]) -> Any:
        """What the two sides say of these facts. Each architecture has chips of its own."""
        if any(name.startswith(CHIP) for name in reads):
            return pair
        sides = (library.hardware.arch_facts(pair[0].arch).items() for library in self.libraries)
        return [[(short, value) for short, value in facts if ARCH + short in reads] for facts in sides]

    def _behind(self, table: Table, pair: Targets) -> list[Verdict]:
        """The verdicts on its callees, if it can change only through them. A call gives what the table alone does."""
        library, arch = self.libraries[1], pair[1].arch
        names = self.impact.changed_callees(table) if self.impact else []
        callees = [library.find_table(name) for name in names]
        lineages = {tuple(library.hardware.lineage(arch, name)) for name in (table.name, *names)}
        if len(lineages) > 1 or not all(callee and library.supports(callee, arch) for callee in callees):
            return []
        return [judged.verdict for name in names for judged in self._judged(name, pair)]

    def _finding(self, table: str, archs: list[str], judged: Judged) -> Finding:
        (verdict, proved, (breaking, notes), given, _), calls, reading, function = judged
        finding = Finding(table, (*archs,), verdict, function, proved, False, breaking, notes, None, reading)
        if given is None:
            return finding
        (old, new), arch = calls, calls[1].program.target.name
        inputs = {name: given[name] for name in {**new.entry.inputs, **old.entry.inputs} if name in given}
        call = arch, new.own(inputs), self._rules_option
        command = vendor_command(function, *call) if function else calc_command(table, *call, reading == VENDOR)
        before, after = (each.outcome(given, interpreted=True) for each in calls)
        witness = Witness(arch, inputs, before, after, causes(old, new, inputs), command)
        return finding._replace(witness=witness, risk=shrinks_minimum(before, after))
