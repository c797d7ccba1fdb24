"""What the parsed entries of a rule set mention: it tells which tables and architectures need no look of their own."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from typing import Any

from ...hardware.names import key_of
from ...loading.model import SHIPPED, Table
from ...loading.reader import Map, section
from ...loading.sources import Entry
from ...resolve.library import Library

DEFINED = "parts", "tables", "structs"


def without_examples(body: Any) -> Any:
    return {key: value for key, value in body.items() if key != "examples"} if isinstance(body, dict) else body


def entries_named(library: Library, name: str) -> list[tuple[str, Entry]]:
    """Of those that are open, each after its kind."""
    return [(kind, entry) for kind in DEFINED for entry in library.sources.opened(kind) if entry.name == name]


def _texts(node: Any, place: Hashable = ()) -> Iterator[tuple[str, Hashable, Any]]:
    """Each text with its place, which the items of a list share, and the keys of a mapping; a key with its value."""
    if isinstance(node, str):
        yield node, place, None
    elif isinstance(node, dict):
        for key, value in node.items():
            yield key, place, value
            yield from _texts(value, (place, key))
    elif isinstance(node, list):
        for index, item in enumerate(node):
            yield from _texts(item, (place,) if isinstance(item, str) else (place, index))


def words_in(node: Any) -> list[str]:
    return re.findall(r"\w+", " ".join(text for text, _, _ in _texts(node)))


def indirect(library: Library) -> list[tuple[str, Any]]:
    """What adds to a table from outside, each after the name that it is for."""
    bodies = (each.entry.body for each in library.hardware.architectures.values())
    replaced = [pair for body in bodies if isinstance(body, Map) for pair in section(body, "except").items()]
    return replaced + [(name, entry.body) for name, entry in library.sources.entries("renamed").items()]


def possible_users(library: Library, names: Iterable[str]) -> list[Table]:
    """All tables that may use one of these names. However a name is spelt or wrapped, its first word is there."""

    def first_word(name: str) -> str:
        return next((word for word in words_in(name.lower()) if f"{word}." != SHIPPED), "")

    sources = library.sources
    sources.open_all()
    stated = [(entry.name, without_examples(entry.body)) for kind in DEFINED for entry in sources.opened(kind)]
    users: defaultdict[str, set[str]] = defaultdict(set)
    for name, body in stated + indirect(library):
        user = first_word(name)
        for word in set(words_in(body)):
            users[word.lower()].add(user)
    for name in sources.entries("renamed"):  # an `except` may go by a former name
        users[first_word(name)].add(first_word(sources.older.name(name)))
    reached, waiting = set[str](), {"", *map(first_word, names)}
    while waiting:
        reached |= waiting
        waiting = {user for word in waiting for user in users[word]} - reached
    found = (library.find_table(name) for name in sorted(sources.entries("tables")) if first_word(name) in reached)
    return [table for table in found if table]


class Standings:
    """A table can tell two architectures apart only by their facts, or where its text names one without the other."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._keys = {key_of(name) for name in library.hardware.architectures}
        self._any_key = re.compile("|".join(map(re.escape, self._keys)))
        self._places = cache(self._places_in)
        self._used = cache(self._used_by)

    def of(self, table: Table, arch: str) -> Hashable:
        """Equal for two architectures only if they stand in the same places, in the table and in all that it uses."""
        hardware, used = self._library.hardware, self._used(table.name)
        found = []
        for each in (hardware.architectures[name] for name in hardware.lineage(arch)):
            if (
                each.like_for
                or self._library.replacements(each.name)
                or self._library.sources.shadowed("architectures")
            ):
                return arch
            places = tuple(self._places(name).get(key_of(each.name)) for name in used)
            lacking = tuple(each.lacks(name, other.overlay) for name, other in used.items() if other)
            found += [(places, lacking)] * any((*places, *lacking))
        return tuple(found)

    def _used_by(self, name: str) -> dict[str, Table | None]:
        library, used, waiting = self._library, {}, [name]
        while waiting:
            if (name := waiting.pop()) not in used:
                used[name] = table = library.find_table(name) if library.sources.has_table(name) else None
                waiting += library.dependencies(table) if table else ()
        return used

    def _places_in(self, name: str) -> dict[str, tuple[Hashable, ...]]:
        found: defaultdict[str, tuple[Hashable, ...]] = defaultdict(tuple)
        bodies = [without_examples(entry.body) for _, entry in entries_named(self._library, name)]
        for text, place, value in _texts(bodies):
            if self._any_key.search(whole := key_of(text)):
                listed = {key_of(word) for word in text.replace(",", " ").split()}
                for key in (key for key in self._keys if key in whole):
                    found[key] += ((place, repr(value)) if key in listed <= self._keys else key,)
        return found
