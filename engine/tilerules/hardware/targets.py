"""The architectures and chips of a rule set, with their facts."""

import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

from .. import limits
from ..errors import InputError, Position, Problems, listed, nearest, quoted, suggestion
from ..loading.model import SHIPPED
from ..loading.reader import REPORTED, Map, items, section
from ..loading.sources import Entry, Sources
from .chips import Chip, Target, chip_target
from .dtypes import Dtypes
from .facts import ARCH, CHIP, Fact, Facts, Stated
from .layers import Layers
from .memories import Memories
from .names import Names, key_of

__all__ = ["Architecture", "Chip", "Hardware", "Target"]


class Architecture(NamedTuple):
    name: str
    like: str | None
    like_for: Mapping[str, str]
    entry: Entry
    stated: Stated
    only: tuple[str, ...]  # names of tables, in which * stands for any text
    unsupported: tuple[str, ...]

    def lacks(self, table: str, of_overlay: bool) -> bool:
        """A shipped architecture speaks only of shipped tables."""
        table = table.removeprefix(SHIPPED)  # also where an overlay hides it
        kept, dropped = (any(fnmatchcase(table, name) for name in names) for names in (self.only, self.unsupported))
        return (dropped or not kept) and (self.entry.overlay or not of_overlay)


def _body(entry: Entry) -> Map:
    return Map(entry.at) if entry.body is REPORTED else entry.body


class Hardware:
    def __init__(self, sources: Sources, problems: Problems) -> None:
        self._problems = problems
        self._sources = sources
        self._layers = layers = Layers(sources)
        self.dtypes = Dtypes(layers, problems)
        self.facts = Facts(sources, layers, problems)
        self._entries = dict(layers.side_by_side("architectures"))
        self._shipped = {entry.name: name for name, entry in self._entries.items() if not entry.overlay}
        self._shipped_keys = {key_of(each): pair[1] for pair in reversed(self._shipped.items()) for each in pair}
        self._own_keys = {key_of(name): name for name, entry in reversed(self._entries.items()) if entry.overlay}
        self.architectures = {name: self._architecture(name, entry) for name, entry in self._entries.items()}
        self._cut_cycles()
        self._exact = tuple(fact.short for fact in self.facts_of(CHIP) if fact.exact_chip)
        self._of_arch = {name: self._inherited(name) for name in self.architectures}
        families = [entry for overlay in (False, True) for entry in layers.entries("families", overlay)]
        self._of_family = {(entry.name, entry.overlay): self.facts.stated(_body(entry), CHIP) for entry in families}
        chips = [(chip, entry) for name, entry in layers.side_by_side("chips") if (chip := self._chip(name, entry))]
        self.chips = {chip.name: chip for chip, _ in chips}
        self._names = Names(self._entries, chips, layers, sources.optional_prefixes, problems)
        self.spellings = self._names.spellings

    @cached_property
    def memories(self) -> Memories:
        return Memories(self._layers, self.facts, self._problems)

    def target(self, name: object, at: Position | None = None) -> Target:
        """`name` may be ARCHITECTURE/NAME, to choose among things that share it. `at` is where a rule file has it."""
        if isinstance(name, Target):
            return name
        if not isinstance(name, str) and not (type(name) is int and name.bit_length() < 64):
            raise InputError(f"arch must name an architecture or a chip, not {quoted(name)}; use {self._known()}")
        within, _, typed = str(name).rpartition("/")
        found = self._names.matching(typed, at is None or self._layers.is_overlay(at))
        if within:
            found = [target for target in found if target.arch == self.target(within[-80:], at).arch]
        if not found:
            hint = _way_out(typed, self.spellings, self._known())
            raise InputError(f"unknown architecture or chip {quoted(name)}; {hint}")
        if len(found) > 1:
            raise InputError(f"{name} is ambiguous; write {listed(map(self._choice, found), 'or')}")
        return found[0]

    def with_facts(self, target: Target, given: Mapping[str, object]) -> Target:
        """The target with other values for some of its chips' facts, which go by their full names."""
        stated = {}
        for name, value in given.items():
            fact = self.facts.get(self.facts.own.get(name, name))
            if fact is None or not name.startswith(CHIP):
                hint = suggestion(name, [each.name for each in self.facts_of(CHIP)])
                hint = "an architecture's facts take an overlay: see `tilerules new-arch`" if fact else hint
                raise InputError(f"{quoted(name)} is not a fact of a chip; {hint}")
            stated[fact.short] = fact.read(value)
        if not stated:
            return target
        name = f"{target.name} with {listed(f'{short}={value}' for short, value in stated.items())}"
        if len(target.chips) < 2:
            target = chip_target(Chip(target.name, None, target.arch, tuple(target.facts().items())))._replace(
                as_vendor=target.as_vendor
            )
        outdated = {f"usable_{short}" for short in stated}
        chips = []
        for chip in target.chips:
            kept = {short: value for short, value in chip.known if short not in outdated}
            chips.append(chip._replace(known=self.facts.of_chip(kept | stated, self._of_arch[chip.arch])))
        return target._replace(name=name, chips=tuple(chips))

    def of_architecture(self, arch: str) -> Target:
        return self._names.architectures.get(arch) or Target(arch, arch, "architecture", ())

    def fact(self, target: Target, name: str) -> int:
        """The value of a fact, by its full name."""
        if name not in self.facts:
            raise InputError(f"unknown fact {quoted(name)}; {suggestion(name, self.facts, 'declare it under `facts`')}")
        if name.startswith(CHIP):
            return target.fact(name.removeprefix(CHIP))
        short = name.removeprefix(ARCH)
        value = self.arch_facts(target.arch).get(short)
        if value is None:
            way_out = "state it for an architecture of your own under `architectures`"
            raise InputError(f"the rules give no {short} for {target.arch}; {way_out}")
        return value

    def facts_of(self, scope: str) -> list[Fact]:
        return [fact for fact in self.facts.values() if fact.name.startswith(scope)]

    def arch_facts(self, arch: str) -> dict[str, int]:
        """Each fact that is known of an architecture, by its short name."""
        return {short: value for short, value in self._of_arch[arch].items() if value is not None}

    def distinct_chips(self, arch: str, facts: Iterable[str] | None = None) -> list[Target]:
        """One chip for each set of values that the architecture's chips, an overlay's too, have for these facts."""
        names = [name.removeprefix(CHIP) for name in (self.facts if facts is None else facts)]
        chips = {tuple(map(chip.fact, names)): chip for chip in self.chips.values() if chip.arch == arch}
        return [chip_target(chip) for chip in chips.values()]

    def matching(self, name: str) -> list[Target]:
        return self._names.matching(name)

    def lineage(self, arch: str, table: str | None = None) -> list[str]:
        """The architecture, then those it takes after for this table, nearest first."""
        chain = [arch]
        while len(chain) <= limits.LIKE_DEPTH:
            last = self.architectures[chain[-1]]
            model = last.like_for.get(table or "", last.like)
            if model is None:
                break
            chain.append(model)
        return chain

    def arch_named(self, name: object, at: Position, asker: str = "") -> str | None:
        """The architecture that a rule file refers to. One that hides a shipped architecture may be like that one."""
        key = key_of(name)
        own, shipped = self._own_keys.get(key) if self._layers.is_overlay(at) else None, self._shipped_keys.get(key)
        found = (shipped or own) if own == asker else (own or shipped)
        if found is None and name is not REPORTED and not self._sources.has_unreadable_file:
            hint = _way_out(str(name), self._entries, listed(list(self._entries)[:40], "or"))
            self._problems.add(at, f"unknown architecture {quoted(name)}; {hint}")
        return found

    def written(self, name: str, at: Position) -> str:
        """What a rule file means by an exact name: shipped files keep their architecture where an overlay hides it."""
        return name if self._layers.is_overlay(at) else self._shipped.get(name, name)

    def _inherited(self, arch: str) -> Stated:
        stated: dict[str, int | None] = {}
        for name in reversed(self.lineage(arch)):
            stated |= self.architectures[name].stated
        # A table taken with `like_for` may read a fact that only its model has.
        tables = {table for name in self.lineage(arch) for table in self.architectures[name].like_for}
        lent: dict[str, set[int | None]] = {}
        for model in {name for table in tables for name in self.lineage(arch, table)}:
            for short, value in self.architectures[model].stated.items():
                lent.setdefault(short, set()).add(value)
        agreed = {short: values.pop() for short, values in lent.items() if len(values) == 1}
        usual = self.facts.defaults(ARCH).items()
        return {short: agreed.get(short) if default is None else default for short, default in usual} | stated

    def _known(self) -> str:
        return f"{listed(list(self.architectures)[:40], 'or')}, or a chip from `tilerules chips`"

    def _choice(self, target: Target) -> str:
        if target.kind == "architecture":
            return target.name
        members = f": {listed(chip.name for chip in target.chips[:8])}" if target.kind == "family" else ""
        return f"{target.arch}/{target.name} (the {target.kind}{members})"

    def _architecture(self, name: str, entry: Entry) -> Architecture:
        body = _body(entry)
        like = self.arch_named(body["like"], body.value_at["like"], name) if "like" in body else None
        named = section(body, "like_for")
        models = {table: self.arch_named(model, named.value_at[table], name) for table, model in named.items()}
        like_for = {self._sources.meant("tables", table, entry.at): model for table, model in models.items() if model}
        before = self._problems.sightings
        stated = self.facts.stated(body, ARCH)
        if self._problems.sightings > before and like is None:  # the unknown key may be a mistyped `like`
            entry = entry._replace(body=REPORTED)
        only = tuple(str(table) for table, _ in items(body, "only")) or ("*",)
        unsupported = tuple(str(table) for table, _ in items(body, "unsupported"))
        return Architecture(name, like, MappingProxyType(like_for), entry, stated, only, unsupported)

    def _cut_cycles(self) -> None:
        for name, architecture in self.architectures.items():
            for table in (None, *architecture.like_for):
                chain = self.lineage(name, table)
                if len(chain) <= limits.LIKE_DEPTH or (name not in chain[1:] and len(set(chain)) < len(chain)):
                    continue
                body = _body(architecture.entry)
                at = body["like_for"].value_at[table] if table else body.value_at["like"]
                if name in chain[1:]:
                    cycle = " -> ".join(chain[: chain.index(name, 1) + 1])
                    self._problems.add(at, f"`like` runs in a cycle: {cycle}; end it at a shipped architecture")
                else:
                    self._problems.add(at, f"the chain of `like` is over the limit of {limits.LIKE_DEPTH}")
                self.architectures[name] = architecture._replace(like=None, like_for={})
                break

    def _chip(self, name: str, entry: Entry) -> Chip | None:
        body = _body(entry)
        arch = self.arch_named(body["arch"], body.value_at["arch"]) if body else None
        if arch is None:
            return None
        family = body.get("family")
        stated = {**self._of_family.get((family or "", entry.overlay), {}), **self.facts.stated(body, CHIP)}
        try:
            return Chip(name, family, arch, self.facts.of_chip(stated, self._of_arch[arch]), self._exact)
        except InputError as error:
            self._problems.add(entry.at, str(error))
            return Chip(name, family, arch)


def _way_out(typed: str, spellings: Iterable[str], known: str) -> str:
    """Another model number is other hardware, however close it looks. Only a slip before the number gets a guess."""

    def model(name: str) -> str:
        return re.sub("^[^0-9]*|_", "", key_of(name))

    close = nearest(typed, [name for name in spellings if model(name) == model(typed)])
    start = f"did you mean {close}? To" if close else f"use {known}. To"
    return f"{start} add new hardware, run `tilerules new-arch NAME --like ARCH` and pass its overlay as `--rules`"
