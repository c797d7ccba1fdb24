"""Compares one table on one pair of targets: both readings, its promises and its vendor functions, chip by chip."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from ...errors import InputError
from ...hardware.chips import chip_target
from ...hardware.targets import Hardware, Target
from ...loading.model import AS_VENDOR, CHIP, Overload, Table
from ...resolve.library import Library
from ...resolve.program import Program
from ...resolve.support import lacks_kernel
from ...resolve.unit import PLATFORM
from .calls import Call
from .comparison import Comparer, Examples, Verdict, identical
from .interface import Remarks
from .promises import BROKEN, breaks, may_break, newly_broken, weakened
from .report import ADDED, BOTH, CHANGED, REMOVED, SAFE, SAME, UNKNOWN, VENDOR
from .witness import Pair

_EMPTY = "no input was found that either side accepts, so a proof would be empty"

Targets = tuple[Target, ...]  # of the old side and the new
Subject = Callable[[int, Target], Call]  # what is to be compared, for a side's number and a target


class Judged(NamedTuple):
    """`calls` are those that the verdict's witness is for."""

    verdict: Verdict
    calls: Sequence[Call] = ()
    reading: str = BOTH
    function: str | None = None


class Readings:
    def __init__(
        self,
        libraries: Sequence[Library],
        tables: Sequence[Table],
        comparer: Comparer,
        chips: Callable[[Targets, tuple[str, ...]], list[Targets]],
    ) -> None:
        self.libraries, self.tables, self.comparer, self._chips = libraries, tables, comparer, chips
        self.reads: set[str] = set()  # all that has gone into what it compared
        self.facts_apart: set[str] = set()  # read by the same rules on two architectures, whose chips differ
        self._whole, self._examples = cache(self._call), cache(self._inputs_of_examples)

    def judged(self, pair: Targets, declared: Remarks, keeps_functions: bool) -> Iterator[Judged]:
        """`keeps_functions` says that they are known to reach the table as they did."""
        whole, examples = self._whole, partial(self._examples, "")
        lineages = (self.libraries[side].hardware.lineage(pair[side].arch, self.tables[side].name) for side in (0, 1))
        refuses = all(map(lacks_kernel, self.tables, lineages))  # every call, in the safe reading
        safe, calls = (Verdict(), []) if refuses else self._reading(whole, pair, examples)
        own, vendors, theirs = Judged(safe.remarking(declared), calls), safe, pair
        if refuses or any(AS_VENDOR in whole(side, _any_chip(pair[side])).program.reads for side in (0, 1)):
            theirs = tuple(map(_as_vendor, pair))
            twins = (whole(side, _as_vendor(call.program.target)) for side, call in enumerate(calls))
            if safe.inputs is None or not Pair(*twins).interest(safe.inputs, interpreted=True):
                vendors, calls = self._reading(whole, theirs, examples)
                alike = safe.inputs is vendors.inputs is None and safe.remarks == vendors.remarks
                if not alike or safe.verdict != vendors.verdict:
                    own = own._replace(reading=SAFE) if safe.verdict != SAME else own
                    if vendors.verdict != SAME:
                        yield Judged(vendors, calls, VENDOR)
        if own.verdict.verdict != SAME or vendors.verdict == SAME:
            yield own._replace(verdict=own.verdict.joined(Verdict(proved=vendors.proved)))
        if vendors.as_a_whole or not keeps_functions:
            yield from self._functions(vendors, theirs)

    def _functions(self, table: Verdict, pair: Targets) -> Iterator[Judged]:
        """One that is the same goes unmentioned."""
        before, after = (_by_signature(each.reproduces) for each in self.tables)
        for key in {**before, **after}:
            if key not in after:
                yield Judged(Verdict(REMOVED, remarks=Remarks(("the function is removed",))), function=key[0])
            elif key not in before:
                yield Judged(Verdict(ADDED), function=key[0])
            elif (found := Judged(*self._function((before[key], after[key]), table, pair))).verdict.verdict != SAME:
                yield found._replace(function=key[0])

    def _call(self, side: int, target: Target) -> Call:
        return self._noted(self.libraries[side].program(self.tables[side], target, folded=False))

    def _noted(self, program: Program) -> Call:
        self.reads |= program.reads
        return Call(program)

    def _inputs_of_examples(self, function: str) -> list[Any]:
        """Those in other files take long to read, so they serve only where none stands beside the table."""
        for read in (Library.own_examples, Library.all_examples):
            every = (pair for side in (0, 1) for pair in read(self.libraries[side], self.tables[side]))
            if found := {repr(each.given): each.given for called, each in every if called == function}:
                break
        return list(found.values())

    def _reading(self, table: Subject, pair: Targets, examples: Examples) -> tuple[Verdict, list[Call]]:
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

    def _function(self, overloads: Sequence[Overload], table: Verdict, pair: Targets) -> tuple[Verdict, list[Call]]:
        """`table` is the verdict on the table behind it."""
        whole, examples = self._whole, partial(self._examples, overloads[1].function)

        def adapter(side: int, target: Target) -> Call:
            return self._noted(self.libraries[side].adapter(overloads[side], _as_vendor(target), folded=False))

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
        self, subject: Subject, pair: Targets, examples: Examples, quickly: bool = False
    ) -> tuple[Verdict, list[Call]]:
        """With the calls that its witness is for."""
        general = [subject(side, _any_chip(pair[side])) for side in (0, 1)]
        verdict, facts = Verdict(), _chip_facts(general)
        if pair[0].name != pair[1].name and all(each.kind == "architecture" for each in pair) and identical(*general):
            self.facts_apart.update(facts)  # which is said once, and not for each table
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

    def _is_identical(self, general: list[Call], pair: Targets) -> bool:
        facts = _chip_facts(general)
        alike = all(_known(old, facts) == _known(new, facts) for old, new in self._chips(pair, facts))
        return alike and identical(*general)


def chip_pairs(libraries: Sequence[Library], pair: Targets, facts: tuple[str, ...]) -> list[Targets]:
    """The pair itself, then one for each way that the chips and families within it differ in these facts."""
    old, new = (_within(libraries[side].hardware, pair[side]) if facts else {} for side in (0, 1))
    if pair[0].name == pair[1].name:
        pairs: Iterable[Targets] = [(old[key], new[key]) for key in new if key in old]
    else:  # nothing matches the chips of one architecture with those of another
        own = ([found for found in each.values() if found.kind == "chip"] for each in (old, new))
        pairs = itertools.product(*(found or [target] for found, target in zip(own, pair, strict=True)))
    distinct: dict[tuple[Any, ...], Targets] = {}
    for chips in (pair, *pairs):
        distinct.setdefault(tuple(_known(chip, facts) for chip in chips), chips)
    return [tuple(chip._replace(as_vendor=pair[0].as_vendor) for chip in chips) for chips in distinct.values()]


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
