"""Narrows a diff to the tables that the changes can reach, and compares what is not a table."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache, cached_property
from typing import Any

from ...errors import listed
from ...hardware.targets import Target
from ...loading.model import CHIP, Table
from ...loading.reader import Map, section
from ...loading.sources import SECTIONS, Entry
from ...resolve.library import Library
from .mentions import DEFINED, entries_named, indirect, possible_users, without_examples, words_in


class Impact:
    def __init__(self, old: Library, new: Library) -> None:
        self.old, self.new = old, new
        self.reaches_everything = _foundations(old) != _foundations(new)
        self._edited_values, self._words = cache(self._values_edited_in), cache(self._words_of)

    @cached_property
    def changed(self) -> set[str]:
        """The parts, tables and structs whose entries differ."""
        old, new = self.old.sources, self.new.sources
        files = [{(file.raw, file.overlay) for file in sources.files} for sources in (old, new)]
        # A file on both sides gives the same entries, unless an overlay has pushed some aside.
        aside = any(sources.shadowed(kind) for sources in (old, new) for kind in DEFINED)
        old.open_files(lambda file: aside or (file.raw, file.overlay) not in files[1])
        new.open_all()
        unread = {file.label for file in new.files if not aside and (file.raw, file.overlay) in files[0]}
        found: set[str] = set()
        for kind in DEFINED:
            before, after = ({_text(entry): entry for entry in sources.opened(kind)} for sources in (old, new))
            found |= {entry.name for text, entry in before.items() if text not in after}
            found |= {entry.name for text, entry in after.items() if text not in before and entry.at.file not in unread}
        if not found.isdisjoint(entry.name for entry in old.opened("structs")):  # its declaration may be gone
            found |= {table.name for table in self.old.all_tables() if not found.isdisjoint(table.structs)}
        return found

    @cached_property
    def reached(self) -> set[str]:
        """The tables that are changed or touched, and those that call one of them at any remove."""
        users = possible_users(self.new, self.changed)
        own = {name for name in self.changed if not self._edited_values(name)}
        own |= {table.name for table in users if self._touches(table)}
        return own | {table.name for table in self.new.tables_using(own, users)}

    def _touches(self, table: Table) -> bool:
        """Whether its own text changes. A value in a part counts only if something else there names it."""
        changed = self.changed & {table.name, *table.parts, *table.structs}
        edited = [self._edited_values(name) for name in changed]
        if not changed or not all(edited) or table.roots:  # the engine itself reads its roots
            return bool(changed)
        said = [*(self._words(name) for name in (table.name, *table.parts)), self._words("")]
        return any(sum(words[value] for words in said) > 1 for values in edited for value in values)

    def _values_edited_in(self, name: str) -> list[str]:
        """If it is a part, and all but the formulas of these values is as it was."""
        found = [entries_named(library, name) for library in (self.old, self.new)]
        if any([kind for kind, entry in each if isinstance(entry.body, Map)] != ["parts"] for each in found):
            return []
        old, new = (each[0][1] for each in found)
        before, after = (section(entry.body, "values") for entry in (old, new))
        outlines = (each._replace(body=each.body | {"values": [*section(each.body, "values")]}) for each in (old, new))
        if len({*map(_text, outlines)}) > 1:
            return []
        return [word for key in after if repr(before[key]) != repr(after[key]) for word in words_in(key)[:1]]

    def _words_of(self, name: str) -> Counter[str]:
        bodies = [without_examples(entry.body) for _, entry in entries_named(self.new, name)]
        return Counter(words_in(bodies if name else [body for _, body in indirect(self.new)]))

    def only_in_values(self, table: Table) -> bool:
        """Whether the table changes in nothing but values of its parts, which its vendor functions cannot read."""
        others = (self.changed | self.reached) & {*self.new.dependencies(table)} | self.changed & {table.name}
        return not self.reaches_everything and all(map(self._edited_values, others))

    def changed_callees(self, table: Table) -> list[str]:
        """The tables through which a change may reach this one; none if it may come another way too."""
        if self.reaches_everything or self._touches(table):
            return []
        return sorted(self.new.dependencies(table) & self.reached)

    def tables(self) -> tuple[list[str], list[str]]:
        """The names of all tables, and of those that a change may reach."""
        reached = sorted(self.reached)
        names = sorted({entry.name for library in (self.old, self.new) for entry in library.sources.opened("tables")})
        return names, names if self.reaches_everything else reached


def _text(entry: Entry) -> str:
    """As parsed, in order and with types, but for examples."""
    return repr((entry.name, entry.overlay, without_examples(entry.body)))


def _foundations(library: Library) -> Any:
    """What any table may depend on: every other section."""
    sources = library.sources
    kinds = [kind for kind in SECTIONS if kind not in DEFINED]
    return [[*map(_text, (*sources.entries(kind).values(), *sources.shadowed(kind).values()))] for kind in kinds]


def hardware_changes(old: Library, new: Library) -> tuple[str, ...]:
    before, after = _described(old), _described(new)
    own_names = {name for each in (before, after) for kind in ("architecture", "chip", "dtype") for name in each[kind]}
    for each in (before, after):
        each["name"] = {name: facts for name, facts in each["name"].items() if name not in own_names}
    # These serve only the writers of rules, to whom a new one is like a new value.
    for kind in ("former name", "usual vendor name"):
        after[kind] = {name: facts for name, facts in after[kind].items() if name in before[kind] or facts.get("table")}
    return tuple(line for kind in before for line in _changes(kind, before[kind], after[kind]))


def fact_changes(pair: Sequence[Target], readers: Mapping[str, Set[str]]) -> Iterator[str]:
    """Between two architectures: the facts of their chips that differ, and that tables with the same rules read."""
    for fact, tables in sorted(readers.items()):
        values = ({chip.fact(fact.removeprefix(CHIP)) for chip in target.chips} or {None} for target in pair)
        was, now = (
            listed([*sorted(v for v in each if v is not None), *["unknown"] * (None in each)], "or") for each in values
        )
        if was != now:
            names = listed(sorted(tables)) if len(tables) < 4 else f"{len(tables)} tables"
            yield f"{fact} is {was} on {pair[0]} and {now} on {pair[1]}; it is read, by the same rules, in {names}"


def _described(library: Library) -> dict[str, dict[str, Mapping[str, Any]]]:
    hardware, sources = library.hardware, library.sources
    meanings = {name: listed(sorted(map(str, hardware.matching(name))), "or") for name in hardware.spellings}
    renamed = {name: sources.older.name(name) for name in sources.entries("renamed")}
    return {
        "architecture": {name: hardware.arch_facts(name) for name in hardware.architectures},
        "chip": {name: {"family": c.family, "arch": c.arch, **dict(c.facts())} for name, c in hardware.chips.items()},
        "fact": {name: fact._replace(about="")._asdict() for name, fact in hardware.facts.items()},
        "memory": {name: {**entry.body, "about": None} for name, entry in sources.entries("memories").items()},
        "dtype": {name: {"bits": bits} for name, bits in library.dtypes.bits.items()},
        "name": {name: {"meaning": meaning} for name, meaning in (meanings | library.dtypes.spellings).items()},
        "optional prefix": dict.fromkeys(sources.optional_prefixes, {}),
        "former name": {
            name: {"meaning": to, "table": to if sources.has_table(to) else None} for name, to in renamed.items()
        },
        "usual vendor name": {name: dict(entry.body) for name, entry in sources.entries("vendor_names").items()},
    }


def _changes(kind: str, old: Mapping[str, Mapping[str, Any]], new: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    for name in {**old, **new}:
        if name not in old or name not in new:
            yield f"the {kind} {name} is {'removed (breaking)' if name in old else 'added'}"
            continue
        facts = {fact: (old[name].get(fact), new[name].get(fact)) for fact in {**old[name], **new[name]}}
        said = [f"its {fact} from {_said(was)} to {_said(now)}" for fact, (was, now) in facts.items() if was != now]
        if said:
            yield f"the {kind} {name} changes {listed(said)}"


def _said(value: object) -> object:
    return "none" if value is None else value
