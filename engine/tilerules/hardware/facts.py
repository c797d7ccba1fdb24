"""The facts that architectures and chips may state, as the rules declare them."""

from typing import NamedTuple

from ..errors import Position, Problems, listed, quoted, suggestion
from ..loading.reader import REPORTED, Map, read_bytes, read_yaml, section
from ..loading.schema import data_folder
from ..loading.sources import Entry, Sources
from .layers import Layers, aside

ARCH, CHIP = "arch.", "chip."

_OTHER_KEYS = {ARCH: ("about", "like", "like_for", "except", "aliases"), CHIP: ("arch", "family", "aliases")}


class Fact(NamedTuple):
    name: str
    about: str
    default: int | None
    ini: str | None  # Section.key in a CANN platform file
    least: int

    @property
    def short(self) -> str:
        """The key that an architecture or chip states it under."""
        return self.name.partition(".")[2]


class Facts(dict[str, Fact]):
    """Each declared fact by its full name."""

    def __init__(self, sources: Sources, layers: Layers, problems: Problems) -> None:
        self._layers, self._problems = layers, problems
        self._own: dict[str, str] = {}
        shipped = layers.entries("facts", False)
        if sources.replaces_shipped or not shipped:  # a rule set may be older than the facts that the tools read
            path = data_folder("rules") / "facts.yaml"
            installed = read_yaml(read_bytes(path, str(path)), str(path), problems) or Map(Position(""))
            self |= {name: _fact(name, body) for name, body in section(installed, "facts").items()}
        for entry in [*shipped, *layers.entries("facts", True)]:
            self._declare(entry)

    def written(self, name: str, at: Position) -> str:
        """What a rule file means by a full name: an overlay keeps its own fact where one of that name shipped later."""
        return self._own.get(name, name) if self._layers.is_overlay(at) else name

    def stated(self, body: Map, scope: str) -> dict[str, int]:
        """The facts in an architecture's or chip's own lines, by their short names."""
        stated = {}
        for key, value in body.items():
            if key in _OTHER_KEYS[scope] or value is REPORTED:
                continue
            fact = self.get(self.written(scope + key, body.at))
            if fact is None:
                self._problems.add(body.key_at[key], f"unknown key {quoted(key)}; {self._hint(key, scope)}")
            elif type(value) is int and fact.least <= value < 2**63:
                stated[fact.short] = value
            else:
                wanted = f"a whole number from {fact.least} to 2**63 - 1, with no quotes, unit or leading zero"
                found = "nothing" if value is None else quoted(value)
                self._problems.add(body.value_at[key], f"expected {wanted}, found {found}")
        return stated

    def _declare(self, entry: Entry) -> None:
        name = entry.name
        scope, short = name[: len(ARCH)], name[len(ARCH) :]
        if scope not in _OTHER_KEYS:  # the schema has reported it
            return
        if short in _OTHER_KEYS[scope] or (entry.overlay and name in self and self._layers.is_reserved("facts", name)):
            self._problems.add(entry.at, f"{name} already has a meaning; choose another name")
            return
        if entry.overlay and name in self:
            self._layers.note_shadowing("facts", name, entry.at, "a fact")
            name = self._own[entry.name] = scope + aside(short, {fact.short for fact in self.values()}, "own_")
        self[name] = _fact(name, entry.body)

    def _hint(self, key: str, scope: str) -> str:
        if CHIP + key in self or ARCH + key in self:
            return f"state it under `{'chips' if scope == ARCH else 'architectures'}`"
        allowed = [*_OTHER_KEYS[scope], *(fact.short for fact in self.values() if fact.name.startswith(scope))]
        return suggestion(key, allowed, f"declare {scope}{key[:80]} under `facts`, or use {listed(allowed[:40], 'or')}")


def _fact(name: str, body: object) -> Fact:
    stated = body if isinstance(body, Map) else Map(Position(""))
    return Fact(name, stated.get("about", ""), stated.get("default"), stated.get("ini"), stated.get("least", 0))
