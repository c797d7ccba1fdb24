"""Architectures, families and chips, and what a typed name stands for."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from .. import limits
from ..errors import InputError, Position, Problems, listed, quoted, suggestion
from ..loading.reader import REPORTED, Map, items, section
from ..loading.sources import Entry, Sources
from .facts import ARCH, CHIP, Fact, declared_facts, stated_facts

FACTS = ("ub_bytes", "usable_ub_bytes", "vector_cores")


class Architecture(NamedTuple):
    name: str
    like: str | None
    like_for: Mapping[str, str]
    entry: Entry
    stated: Mapping[str, int]  # its own facts, by their short names


class Chip(NamedTuple):
    name: str
    family: str | None
    arch: str
    ub_bytes: int
    usable_ub_bytes: int
    vector_cores: int | None
    other_facts: tuple[tuple[str, int], ...] = ()

    def facts(self) -> tuple[tuple[str, int], ...]:
        """Each fact that is known of it, with its short name."""
        known = [(name, getattr(self, name)) for name in FACTS if getattr(self, name) is not None]
        return (*known, *self.other_facts)

    def fact(self, name: str) -> int | None:
        return dict(self.facts()).get(name)


class Target(NamedTuple):
    """What `arch` means in a call: an architecture, and the chips whose shared facts apply."""

    name: str
    arch: str
    kind: str
    chips: tuple[Chip, ...]

    def __str__(self) -> str:
        return self.name if self.name == self.arch else f"{self.name} ({self.arch})"

    def fact(self, name: str) -> int:
        values = {value for chip in self.chips if (value := chip.fact(name)) is not None}
        if not values or any(chip.fact(name) is None for chip in self.chips):
            way_out = "state it for a chip of your own" if self.chips else "describe its chip"
            raise InputError(f"the rules give no {name} for {self.name}; {way_out} under `chips`")
        if len(values) > 1:
            raise InputError(
                f"the chips of {self.name} have {min(values)} to {max(values)} {name}; "
                f"name the exact chip, such as {self.chips[-1].name} (`tilerules chips` lists them)"
            )
        return values.pop()


def _chip_target(chip: Chip) -> Target:
    return Target(chip.name, chip.arch, "chip", (chip,))


def _key(name: object) -> str:
    return str(name).strip().lower().replace("-", "_")


def _body(entry: Entry) -> Map:
    return Map(entry.at) if entry.body is REPORTED else entry.body


class Hardware:
    def __init__(self, sources: Sources, problems: Problems) -> None:
        self._problems = problems
        self._sources = sources
        self.facts = declared_facts(sources, problems)
        self._entries = sources.entries("architectures")
        self._arch_keys = {_key(name): name for name in reversed(self._entries)}
        self.architectures = {name: self._architecture(entry) for name, entry in self._entries.items()}
        self._cut_cycles()
        chips = [(self._chip(entry), entry) for entry in sources.entries("chips").values()]
        self.chips = {chip.name: chip for chip, _ in chips if chip}
        self._targets: dict[str, list[Target]] = {}
        self.spellings: list[str] = []
        for overlay in (False, True):
            self._name_targets([(chip, entry) for chip, entry in chips if chip], overlay)

    def target(self, name: object) -> Target:
        """`name` may be written ARCHITECTURE/NAME, to choose among things that share it."""
        if isinstance(name, Target):
            return name
        if not isinstance(name, str) and not (type(name) is int and name.bit_length() < 64):
            raise InputError(f"arch must name an architecture or a chip, not {quoted(name)}; {self._advice()}")
        within, _, typed = str(name).rpartition("/")
        found = self.matching(typed)
        if within:
            found = [target for target in found if target.arch == self.target(within[-80:]).arch]
        if not found:
            hint = suggestion(typed, self.spellings, self._advice())
            raise InputError(f"unknown architecture or chip {quoted(name)}; {hint}")
        if len(found) > 1:
            raise InputError(f"{name} is ambiguous; write {listed(map(self._choice, found), 'or')}")
        return found[0]

    def of_architecture(self, arch: str) -> Target:
        named = (found for found in self.matching(arch) if found.name == found.arch == arch)
        return next(named, Target(arch, arch, "architecture", ()))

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
        known = self._defaults(ARCH)
        for name in reversed(self.lineage(arch)):
            known |= self.architectures[name].stated
        return known

    def distinct_chips(self, arch: str, facts: Iterable[str] | None = None) -> list[Target]:
        """One chip for each set of values that the architecture's chips, an overlay's too, have for these facts."""
        names = [name.removeprefix(CHIP) for name in (self.facts if facts is None else facts)]
        chips = {tuple(map(chip.fact, names)): chip for chip in self.chips.values() if chip.arch == arch}
        return [_chip_target(chip) for chip in chips.values()]

    def matching(self, name: str) -> list[Target]:
        keys = [_key(prefix + name.strip()) for prefix in ("", *self._sources.optional_prefixes)]
        return next((self._targets[key] for key in keys if key in self._targets), [])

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

    def reserved_ub_bytes(self, arch: str) -> int:
        return self.arch_facts(arch).get("reserved_ub_bytes", 0)

    def arch_named(self, name: object, at: Position) -> str | None:
        """The architecture that a rule file refers to."""
        found = self._arch_keys.get(_key(name))
        if found is None and name is not REPORTED and not self._sources.has_unreadable_file:
            self._problems.add(at, f"unknown architecture {quoted(name)}; {suggestion(str(name), self._entries)}")
        return found

    def _defaults(self, scope: str) -> dict[str, int]:
        return {fact.short: fact.default for fact in self.facts_of(scope) if fact.default is not None}

    def _advice(self) -> str:
        return f"use {listed(list(self.architectures)[:40], 'or')}, or a chip from `tilerules chips`"

    def _choice(self, target: Target) -> str:
        if target.kind == "architecture":
            return target.name
        members = f": {listed(chip.name for chip in target.chips[:8])}" if target.kind == "family" else ""
        return f"{target.arch}/{target.name} (the {target.kind}{members})"

    def _architecture(self, entry: Entry) -> Architecture:
        body = _body(entry)
        like = self.arch_named(body["like"], body.value_at["like"]) if "like" in body else None
        named = section(body, "like_for")
        models = {table: self.arch_named(model, named.value_at[table]) for table, model in named.items()}
        like_for = {table: model for table, model in models.items() if model}
        before = self._problems.sightings
        stated = stated_facts(body, ARCH, self.facts, self._problems)
        if self._problems.sightings > before and like is None:  # the unknown key may be a mistyped `like`
            entry = entry._replace(body=REPORTED)
        return Architecture(entry.name, like, MappingProxyType(like_for), entry, stated)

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

    def _chip(self, entry: Entry) -> Chip | None:
        body = _body(entry)
        arch = self.arch_named(body["arch"], body.value_at["arch"]) if body else None
        if arch is None:
            return None
        usable = body.get("usable_ub_bytes", body["ub_bytes"] - self.reserved_ub_bytes(arch))
        if not 0 < usable <= body["ub_bytes"]:
            self._problems.add(entry.at, f"usable UB comes to {usable} bytes; it must be from 1 to ub_bytes")
        known = self._defaults(CHIP) | stated_facts(body, CHIP, self.facts, self._problems)
        others = tuple(sorted((name, value) for name, value in known.items() if name not in FACTS))
        return Chip(entry.name, body.get("family"), arch, body["ub_bytes"], usable, known.get("vector_cores"), others)

    def _name_targets(self, chips: list[tuple[Chip, Entry]], overlay: bool) -> None:
        """Names come in two layers, so that an overlay's chip never alters what a shipped name means."""
        members: defaultdict[tuple[str, str], list[Chip]] = defaultdict(list)
        for chip, entry in chips:
            if entry.overlay == overlay:
                self._name(_chip_target(chip), entry)
                members["", chip.arch].append(chip)
                if chip.family and not (overlay and self.matching(chip.family)):
                    members[chip.family, chip.arch].append(chip)
        for name, entry in self._entries.items():
            if entry.overlay == overlay:
                self._name(Target(name, name, "architecture", tuple(members["", name])), entry)
        described = self._sources.entries("families")
        families = [Target(name, arch, "family", tuple(held)) for (name, arch), held in members.items() if name]
        for family in families:
            if [chip.name for chip in family.chips] != [family.name]:
                undescribed = Entry(family.name, REPORTED, Position(""), False)
                self._name(family, described.get(family.name, undescribed))
        self._report_empty_families(described.values(), {family.name for family in families}, overlay)

    def _report_empty_families(self, entries: Iterable[Entry], filled: set[str], overlay: bool) -> None:
        for entry in entries:
            if entry.overlay == overlay and entry.name not in filled and not self._problems:
                self._problems.add(entry.at, f"no chip is of the family {entry.name}; set `family` on one")

    def _name(self, target: Target, entry: Entry) -> None:
        for spelling, at in [(target.name, entry.at), *items(_body(entry), "aliases")]:
            # With a prefix left off, the new name must not capture one that is in use, as DAV_950 would 950.
            short = (_key(spelling).removeprefix(_key(prefix)) for prefix in ("", *self._sources.optional_prefixes))
            taken = [other for form in short for other in self.matching(form)] if entry.overlay else []
            if taken := [other for other in taken if other != target]:
                self._problems.add(at, f"{spelling} already means {taken[0]}; choose another name")
            elif target not in self._targets.setdefault(_key(spelling), []):
                self._targets[_key(spelling)].append(target)
                self.spellings.append(str(spelling))
