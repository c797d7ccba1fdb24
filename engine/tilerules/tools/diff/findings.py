"""Compares two sides table by table and chip by chip, and groups the architectures that change alike."""

import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from ...errors import InputError
from ...hardware.chips import chip_target
from ...hardware.facts import ARCH
from ...hardware.targets import Hardware, Target
from ...loading.model import AS_VENDOR, CHIP, Overload, Table
from ...resolve.library import Library
from ...resolve.program import Program
from ...resolve.support import lacks_kernel
from ...resolve.unit import PLATFORM
from ..commands import calc_command, vendor_command
from .calls import Call
from .comparison import Comparer, Examples, Verdict, identical
from .impact import Impact
from .interface import Remarks, declared, declared_changes
from .mentions import Standings
from .promises import BROKEN, breaks, may_break, newly_broken, weakened
from .report import ADDED, CHANGED, REMOVED, SAFE, SAME, UNKNOWN, VENDOR, Finding, Witness
from .witness import Pair, causes, shrinks_minimum

_EMPTY = "no input was found that either side accepts, so a proof would be empty"

# What is to be compared, for a side's number and a target.
Subject = Callable[[int, Target], Call]


class Side(NamedTuple):
    label: str
    library: Library
    rules_option: tuple[str, ...]


class Differ:
    def __init__(self, old: Side, new: Side, seconds: float, impact: Impact | None) -> None:
        self.impact = impact
        self.sides = old, new
        self.libraries = old.library, new.library
        self.comparer = Comparer(seconds)
        self.facts_read: dict[str, set[str]] = {}  # by the tables whose rules two architectures share
        self._calls: dict[int, list[Call]] = {}  # by the id of their witness
        self._chips = cache(self._chip_pairs)
        self._found: dict[tuple[str, tuple[Target, ...]], list[Finding]] = {}
        self._standings = [*map(Standings, self.libraries)]
        # For each table and standing, the architectures that were compared, with the facts that this read.
        self._compared: dict[Hashable, list[tuple[tuple[Target, ...], set[str]]]] = {}

    def table(self, name: str, targets: Iterable[Sequence[Target]]) -> list[Finding]:
        groups: dict[str, Finding] = {}
        for finding in (finding for pair in targets for finding in self._findings(name, tuple(pair))):
            witness = finding.witness
            outcome = witness and (witness.inputs, witness.old.outputs, witness.new.outputs)
            key = repr((finding._replace(architectures=(), witness=None), outcome))
            first = groups.get(key, finding._replace(architectures=()))
            groups[key] = first._replace(architectures=first.architectures + finding.architectures)
        return [*map(self._with_causes, groups.values())]

    def _with_causes(self, finding: Finding) -> Finding:
        if (witness := finding.witness) is None:
            return finding
        old, new = self._calls[id(witness)]
        return finding._replace(witness=witness._replace(causes=causes(old, new, dict(witness.inputs))))

    def _findings(self, name: str, pair: tuple[Target, ...]) -> list[Finding]:
        if (name, pair) not in self._found:
            self._found[name, pair] = [Finding(name, (), UNKNOWN)]  # what a cycle of calls meets
            self._found[name, pair] = list(self._on(name, pair))
        return self._found[name, pair]

    def _on(self, name: str, pair: tuple[Target, ...]) -> Iterator[Finding]:
        found = [library.find_table(library.sources.meant("tables", name)) for library in self.libraries]
        blank, libraries = Finding(name, (pair[1].name,), SAME), self.libraries
        tables = [table for table in found if table]
        exists = [table and libraries[side].supports(table, pair[side].arch) for side, table in enumerate(found)]
        if bool(exists[0]) != bool(exists[1]):
            if exists[1]:
                libraries[1].program(tables[-1], pair[1], folded=False)  # a mistake in it is an error
            yield blank._replace(
                verdict=REMOVED if exists[0] else ADDED, breaking=("calls are refused",) * bool(exists[0])
            )
            return
        stated = [declared(libraries[side], table, pair[side].arch) for side, table in enumerate(found) if table]
        if not exists[0]:  # its refusal names the table to use instead
            hints = [{"support": each["support"] if each["support"].startswith("use ") else "none"} for each in stated]
            remarks = declared_changes(tables[:1] * 2, hints) if len(tables) == 2 else Remarks()
            yield self._finding(blank, Verdict().remarking(remarks), [])
            return

        if (behind := self._behind(tables[1], pair)) and all(each.verdict == SAME for each in behind):
            yield blank._replace(proved=any(each.proved for each in behind))
            return

        standing = name, *(each.of(table, pair[0].arch) for each, table in zip(self._standings, tables, strict=True))
        earlier = self._compared.setdefault(standing, []) if self.impact else []
        for other, reads in earlier:
            if self._facts(other, reads) == self._facts(pair, reads):
                yield from (each._replace(architectures=blank.architectures) for each in self._found[name, other])
                return
        reads = set()
        yield from self._compare(blank, tables, pair, declared_changes(tables, stated), reads)
        earlier.append((pair, reads))

    def _facts(self, pair: tuple[Target, ...], reads: set[str]) -> Any:
        """What the two sides say of these facts. Each architecture has chips of its own."""
        if any(name.startswith(CHIP) for name in reads):
            return pair
        sides = (library.hardware.arch_facts(pair[0].arch).items() for library in self.libraries)
        return [[(short, value) for short, value in facts if ARCH + short in reads] for facts in sides]

    def _compare(
        self, blank: Finding, tables: list[Table], pair: tuple[Target, ...], remarks: Remarks, reads: set[str]
    ) -> Iterator[Finding]:
        """Both readings, and then the vendor functions. It adds to `reads` all that goes into them."""
        libraries = self.libraries

        def noted(program: Program) -> Call:
            reads.update(program.reads)
            return Call(program)

        @cache
        def whole(side: int, target: Target) -> Call:
            return noted(libraries[side].program(tables[side], target, folded=False))

        def adapter(overloads: Sequence[Overload], side: int, target: Target) -> Call:
            return noted(libraries[side].adapter(overloads[side], _as_vendor(target), folded=False))

        @cache
        def examples(function: str) -> list[Any]:
            """Those in other files take long to read, so they serve only where none stands beside the table."""
            for read in (Library.own_examples, Library.all_examples):
                every = (pair for side in (0, 1) for pair in read(libraries[side], tables[side]))
                if found := {repr(each.given): each.given for called, each in every if called == function}:
                    break
            return list(found.values())

        own_examples = partial(examples, "")
        lineages = [library.hardware.lineage(pair[side].arch, blank.table) for side, library in enumerate(libraries)]
        refuses = all(map(lacks_kernel, tables, lineages))  # every call, in the safe reading
        safe, calls = (Verdict(), []) if refuses else self._reading(whole, pair, own_examples)
        finding = self._finding(blank, safe.remarking(remarks), calls)
        vendors, theirs = safe, pair
        if refuses or any(AS_VENDOR in whole(side, _any_chip(pair[side])).program.reads for side in (0, 1)):
            theirs = tuple(map(_as_vendor, pair))
            twins = (whole(side, _as_vendor(call.program.target)) for side, call in enumerate(calls))
            if safe.inputs is None or not Pair(*twins).interest(safe.inputs, interpreted=True):
                vendors, calls = self._reading(whole, theirs, own_examples)
                alike = safe.inputs is vendors.inputs is None and safe.remarks == vendors.remarks
                if not alike or safe.verdict != vendors.verdict:
                    finding = finding._replace(reading=SAFE) if safe.verdict != SAME else finding
                    if vendors.verdict != SAME:
                        yield self._finding(blank._replace(reading=VENDOR), vendors, calls)
        if finding.verdict != SAME or vendors.verdict == SAME:
            yield finding._replace(proved=finding.verdict == SAME and (safe.proved or vendors.proved))

        if self.impact and self.impact.only_in_values(tables[1]) and not vendors.as_a_whole:
            return
        before, after = (_by_signature(table.reproduces) for table in tables)
        for key in {**before, **after}:
            named = blank._replace(function=key[0])
            if key not in before or key not in after:
                gone = key in before
                yield named._replace(verdict=REMOVED if gone else ADDED, breaking=("the function is removed",) * gone)
                continue
            overloads = before[key], after[key]
            verdict, calls = self._function(
                overloads, partial(adapter, overloads), whole, vendors, theirs, partial(examples, key[0])
            )
            if verdict.verdict != SAME:  # one that is the same goes unmentioned
                yield self._finding(named, verdict, calls)

    def _reading(self, table: Subject, pair: tuple[Target, ...], examples: Examples) -> tuple[Verdict, list[Call]]:
        """Its answers and its promises. An input that breaks a promise is the witness that matters most."""
        verdict, calls = self._on_every_chip(table, pair, examples)
        general = [table(side, _any_chip(pair[side])) for side in (0, 1)]
        verdict = verdict.joined(weakened(general[0], general[1], self.comparer))
        if verdict.inputs is not None and breaks(calls[0], calls[1], verdict.inputs):
            return verdict.remarking(BROKEN), calls
        facts = _chip_facts(general)
        for chips in self._chips(pair, facts) if may_break(*general) else ():
            old, new = (table(side, chips[side]) for side in (0, 1)) if facts else general
            if (inputs := newly_broken(old, new, verdict.verdict == SAME, examples, self.comparer)) is not None:
                return verdict._replace(inputs=inputs).remarking(BROKEN), [old, new]
        return verdict, calls

    def _behind(self, table: Table, pair: tuple[Target, ...]) -> list[Finding]:
        """The findings on its callees, if it can change only through them. A call gives what the table alone does."""
        library, arch = self.libraries[1], pair[1].arch
        names = self.impact.changed_callees(table) if self.impact else []
        callees = [library.find_table(name) for name in names]
        lineages = {tuple(library.hardware.lineage(arch, name)) for name in (table.name, *names)}
        if len(lineages) > 1 or not all(callee and library.supports(callee, arch) for callee in callees):
            return []
        return [finding for name in names for finding in self._findings(name, pair)]

    def _function(
        self,
        overloads: Sequence[Overload],
        adapter: Subject,
        whole: Subject,
        table: Verdict,
        pair: tuple[Target, ...],
        examples: Examples,
    ) -> tuple[Verdict, list[Call]]:
        """`table` is the verdict on the table behind it."""

        def function(side: int, target: Target) -> Call:
            program, returns = whole(side, target).program, overloads[side].returns or {}
            outputs = [returns] if isinstance(returns, str) else returns.values() or program.outputs
            return Call(program.giving(outputs), adapter(side, target).program)

        before, after = (_returns(overloads[side], whole(side, _any_chip(pair[side]))) for side in (0, 1))
        if before != after and (overloads[0].returns or overloads[1].returns):
            return Verdict().remarking(Remarks(("what it returns changes",))), []
        follows_table = table.verdict != SAME or not table.as_a_whole
        if follows_table and self._is_identical([adapter(side, _any_chip(pair[side])) for side in (0, 1)], pair):
            return Verdict(), []
        verdict, calls = self._on_every_chip(function, pair, examples, quickly=table.verdict == CHANGED)
        # Where the table has changed, the function is worth a mention only with a witness or a remark of its own.
        return Verdict() if (table.verdict, verdict.verdict) == (CHANGED, UNKNOWN) else verdict, calls

    def _on_every_chip(
        self, subject: Subject, pair: tuple[Target, ...], examples: Examples, quickly: bool = False
    ) -> tuple[Verdict, list[Call]]:
        """With the calls that its witness is for."""
        general = [subject(side, _any_chip(pair[side])) for side in (0, 1)]
        verdict, facts = Verdict(), _chip_facts(general)
        if pair[0].name != pair[1].name and all(each.kind == "architecture" for each in pair) and identical(*general):
            for fact in facts:  # their chips differ, which is said once and not for each table
                self.facts_read.setdefault(fact, set()).add(general[1].program.name)
            return verdict, general
        answering = (bool(facts) or not self.comparer.recalled(*general)) and self._is_identical(general, pair)
        if answering and general[0].program.inputs.keys() >= set(facts):  # a budget reads some as it is linked
            return verdict, general
        for chips in self._chips(pair, facts):
            calls = [subject(side, chips[side]) for side in (0, 1)] if facts else general
            quickly = quickly or verdict.verdict != SAME  # no proof could make it the same
            verdict = verdict.joined(self.comparer.compare(calls[0], calls[1], examples, quickly))
            if verdict.inputs is not None:
                against = (f"the old side is {chips[0].name}",) * (chips != pair and chips[0].name != chips[1].name)
                return verdict.remarking(Remarks((), against)), calls
            answering = answering or verdict.verdict != SAME or self.comparer.accepts_anything(calls[0], examples)
        if not answering and facts and not general[0].adapter:  # the rules may know no chip that has these facts
            answering = self.comparer.compare(general[0], general[1], examples).verdict == SAME
            answering = answering and self.comparer.accepts_anything(general[0], examples)
        return verdict if answering else Verdict(UNKNOWN, remarks=Remarks((), (_EMPTY,))), general

    def _is_identical(self, general: list[Call], pair: tuple[Target, ...]) -> bool:
        facts = _chip_facts(general)
        alike = all(_known(old, facts) == _known(new, facts) for old, new in self._chips(pair, facts))
        return alike and identical(*general)

    def _chip_pairs(self, pair: tuple[Target, ...], facts: tuple[str, ...]) -> list[tuple[Target, ...]]:
        """The pair itself, then one for each way that the chips and families within it differ in these facts."""
        old, new = (_within(self.libraries[side].hardware, pair[side]) if facts else {} for side in (0, 1))
        if pair[0].name == pair[1].name:
            pairs: Iterable[tuple[Target, ...]] = [(old[key], new[key]) for key in new if key in old]
        else:  # nothing matches the chips of one architecture with those of another
            own = ([found for found in each.values() if found.kind == "chip"] for each in (old, new))
            pairs = itertools.product(*(found or [target] for found, target in zip(own, pair, strict=True)))
        distinct: dict[tuple[Any, ...], tuple[Target, ...]] = {}
        for chips in (pair, *pairs):
            distinct.setdefault(tuple(_known(chip, facts) for chip in chips), chips)
        return [tuple(chip._replace(as_vendor=pair[0].as_vendor) for chip in chips) for chips in distinct.values()]

    def _finding(self, blank: Finding, found: Verdict, calls: list[Call]) -> Finding:
        finding = blank._replace(verdict=found.verdict, proved=found.proved, **found.remarks._asdict())
        if found.inputs is None:
            return finding
        (old, new), arch = calls, calls[1].program.target.name
        inputs = {name: found.inputs[name] for name in {**new.entry.inputs, **old.entry.inputs} if name in found.inputs}
        call = arch, new.own(inputs), self.sides[1].rules_option
        as_vendor = blank.reading == VENDOR
        command = (
            vendor_command(blank.function, *call) if blank.function else calc_command(blank.table, *call, as_vendor)
        )
        before, after = (each.outcome(found.inputs, interpreted=True) for each in calls)
        witness = Witness(arch, inputs, before, after, (), command)
        self._calls[id(witness)] = calls
        return finding._replace(witness=witness, risk=shrinks_minimum(before, after))


def _any_chip(target: Target) -> Target:
    """Its chip's facts are inputs."""
    return target._replace(kind=PLATFORM)


def _as_vendor(target: Target) -> Target:
    return target._replace(as_vendor=True)


def _chip_facts(calls: list[Call]) -> tuple[str, ...]:
    reads = {name for call in calls for program in call.programs for name in program.reads}
    return tuple(sorted(name for name in reads if name.startswith(CHIP)))


def _known(target: Target, facts: Iterable[str]) -> tuple[int | None, ...]:
    def value(fact: str) -> int | None:
        try:
            return target.fact(fact.removeprefix(CHIP))
        except InputError:
            return None

    return tuple(map(value, facts))


def _within(hardware: Hardware, target: Target) -> dict[tuple[str, str], Target]:
    """An architecture's chips, an overlay's too, and then its families. A family's chips; or a chip itself."""
    named = [*map(chip_target, hardware.chips.values())]
    named += [found for name in hardware.spellings for found in hardware.matching(name)]
    inside = [each for each in named if each.arch == target.arch and each.kind != "architecture"]
    kept = inside if target.kind == "architecture" else [each for each in inside if {*each.chips} <= {*target.chips}]
    return {(each.kind, each.name): each for each in kept}


def _returns(overload: Overload, table: Call) -> Any:
    """The names in order, and whether `bytes` takes the result."""
    returns = overload.returns or {name: name for name in table.program.outputs}
    has_bytes = not overload.returns and bool(table.program.struct)
    return returns if isinstance(returns, str) else list(returns.items()), has_bytes


def _by_signature(overloads: Iterable[Overload]) -> dict[tuple[str, int], Overload]:
    """Overloads of one name are matched in the order that a call tries them."""
    found: dict[tuple[str, int], Overload] = {}
    for overload in sorted(overloads, key=lambda each: len(each.adapter.inputs)):
        found[overload.function, sum(name == overload.function for name, _ in found)] = overload
    return found
