"""The architectures and chips of a rule set, with their facts."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from .. import limits
from ..errors import InputError, Position, Problems, listed, quoted, suggestion
from ..loading.reader import REPORTED, Map, section
from ..loading.sources import Entry, Sources
from .chips import FACTS, Chip, Target, chip_target
from .dtypes import Dtypes
from .facts import ARCH, CHIP, Fact, Facts
from .layers import Layers
from .names import Names, key_of

__all__ = ["FACTS", "Architecture", "Chip", "Hardware", "Target"]


class Architecture(NamedTuple):
    name: str
    like: str | None
    like_for: Mapping[str, str]
    entry: Entry
    stated: Mapping[str, int]  # its own facts, by their short names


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
        self._shipped_keys = {key_of(written): name for written, name in reversed(self._shipped.items())}
        own = {key_of(name): name for name, entry in reversed(self._entries.items()) if entry.overlay}
        self._own_keys = {key: name for key, name in own.items() if not self._is_reserved(key)}
        self.architectures = {name: self._architecture(name, entry) for name, entry in self._entries.items()}
        self._cut_cycles()
        chips = [(chip, entry) for name, entry in layers.side_by_side("chips") if (chip := self._chip(name, entry))]
        self.chips = {chip.name: chip for chip, _ in chips}
        self._names = Names(self._entries, chips, layers, sources.optional_prefixes, problems)
        self.spellings = self._names.spellings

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
        known = self._defaults(ARCH)
        for name in reversed(self.lineage(arch)):
            known |= self.architectures[name].stated
        # A table taken with `like_for` may read a fact that only its model has.
        tables = {table for name in self.lineage(arch) for table in self.architectures[name].like_for}
        lent: dict[str, set[int]] = {}
        for model in {name for table in tables for name in self.lineage(arch, table)}:
            for short, value in self.architectures[model].stated.items():
                lent.setdefault(short, set()).add(value)
        return {short: min(values) for short, values in sorted(lent.items()) if len(values) == 1} | known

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

    def reserved_ub_bytes(self, arch: str) -> int:
        return self.arch_facts(arch).get("reserved_ub_bytes", 0)

    def arch_named(self, name: object, at: Position) -> str | None:
        """The architecture that a rule file refers to."""
        key = key_of(name)
        found = (self._layers.is_overlay(at) and self._own_keys.get(key)) or self._shipped_keys.get(key)
        if found is None and name is not REPORTED and not self._sources.has_unreadable_file:
            self._problems.add(at, f"unknown architecture {quoted(name)}; {suggestion(str(name), self._entries)}")
        return found

    def written(self, name: str, at: Position) -> str:
        """What a rule file means by an exact name: shipped files keep their architecture where an overlay hides it."""
        return name if self._layers.is_overlay(at) else self._shipped.get(name, name)

    def _is_reserved(self, key: str) -> bool:
        return key in self._shipped_keys and self._layers.is_reserved("architectures", key)

    def _defaults(self, scope: str) -> dict[str, int]:
        return {fact.short: fact.default for fact in self.facts_of(scope) if fact.default is not None}

    def _advice(self) -> str:
        return f"use {listed(list(self.architectures)[:40], 'or')}, or a chip from `tilerules chips`"

    def _choice(self, target: Target) -> str:
        if target.kind == "architecture":
            return target.name
        members = f": {listed(chip.name for chip in target.chips[:8])}" if target.kind == "family" else ""
        return f"{target.arch}/{target.name} (the {target.kind}{members})"

    def _architecture(self, name: str, entry: Entry) -> Architecture:
        body = _body(entry)
        like = self.arch_named(body["like"], body.value_at["like"]) if "like" in body else None
        named = section(body, "like_for")
        models = {table: self.arch_named(model, named.value_at[table]) for table, model in named.items()}
        like_for = {table: model for table, model in models.items() if model}
        before = self._problems.sightings
        stated = self.facts.stated(body, ARCH)
        if self._problems.sightings > before and like is None:  # the unknown key may be a mistyped `like`
            entry = entry._replace(body=REPORTED)
        return Architecture(name, like, MappingProxyType(like_for), entry, stated)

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
        usable = body.get("usable_ub_bytes", body["ub_bytes"] - self.reserved_ub_bytes(arch))
        if not 0 < usable <= body["ub_bytes"]:
            self._problems.add(entry.at, f"usable UB comes to {usable} bytes; it must be from 1 to ub_bytes")
        known = self._defaults(CHIP) | self.facts.stated(body, CHIP)
        others = tuple(sorted((short, value) for short, value in known.items() if short not in FACTS))
        return Chip(name, body.get("family"), arch, body["ub_bytes"], usable, known.get("vector_cores"), others)
