"""The facts that architectures and chips may state, as the rules declare them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..errors import InputError, Position, Problems, listed, quoted, suggestion
from ..loading.reader import REPORTED, Map, read_bytes, read_yaml, section
from ..loading.schema import data_folder
from ..loading.sources import Entry, Sources
from .layers import Layers, aside
from .units import read_amount

ARCH, CHIP = "arch.", "chip."

UNKNOWN = "unknown"

Stated = Mapping[str, int | None]  # by short name; None where a fact is said to be unknown

_OTHER_KEYS = {
    ARCH: ("about", "like", "like_for", "except", "only", "unsupported", "aliases"),
    CHIP: ("arch", "family", "aliases"),
}


class Fact(NamedTuple):
    name: str
    about: str
    default: int | None
    ini: str | None  # Section.key in a CANN platform file
    least: int
    most: int
    exact_chip: bool

    @property
    def short(self) -> str:
        """The key that an architecture or chip states it under."""
        return self.name.partition(".")[2]

    def read(self, value: object) -> int:
        """A whole number, or text that holds one. Only a size takes a unit."""
        is_size = self.name.endswith("_bytes")
        typed = isinstance(value, str) and re.match("[1-9]|0$" if is_size else "([1-9][0-9]*|0)$", value.strip())
        number = read_amount(self.short, str(value)) if typed else value
        if type(number) is not int or not self.least <= number <= self.most:
            wanted = f"a whole number from {self.least} to {self.most}" + ", such as 4096 or 4KiB" * is_size
            found = "nothing" if value is None else quoted(value)
            raise InputError(f"{self.short} must be {wanted}, with no leading zero; found {found}")
        return number


class Facts(dict[str, Fact]):
    """Each declared fact by its full name."""

    def __init__(self, sources: Sources, layers: Layers, problems: Problems) -> None:
        self._layers, self._problems = layers, problems
        self.own: dict[str, str] = {}  # the names under which an overlay's facts hide shipped ones
        shipped = layers.entries("facts", False)
        if sources.replaces_shipped or not shipped:  # a rule set may be older than the facts that the tools read
            path = data_folder("rules") / "facts.yaml"
            installed = read_yaml(read_bytes(path, str(path)), str(path), problems) or Map(Position(""))
            self |= {name: _fact(name, body) for name, body in section(installed, "facts").items()}
        for entry in [*shipped, *layers.entries("facts", True)]:
            self._declare(entry)

    def written(self, name: str, at: Position) -> str:
        """What a rule file means by a full name: an overlay reads its own fact where it hides a shipped one."""
        return self.own.get(name, name) if self._layers.is_overlay(at) else name

    def defaults(self, scope: str) -> Stated:
        return {fact.short: fact.default for name, fact in self.items() if name.startswith(scope)}

    def stated(self, body: Map, scope: str) -> Stated:
        """The facts in the lines of an architecture, a family or a chip."""
        stated = {}
        for key, value in body.items():
            if key in _OTHER_KEYS[scope] or value is REPORTED:
                continue
            fact = self.get(self.written(scope + key, body.at))
            if fact is None:
                self._problems.add(body.key_at[key], f"unknown key {quoted(key)}; {self._hint(key, scope)}")
                continue
            try:
                if isinstance(value, str) and re.fullmatch("[1-9][0-9]{0,18}", value):
                    raise InputError(f"expected a number, found the text {quoted(value)}; remove the quotes")
                is_unknown = isinstance(value, str) and value.lower() == UNKNOWN
                stated[fact.short] = None if is_unknown else fact.read(value)
            except InputError as error:
                self._problems.add(body.value_at[key], str(error))
        return stated

    def of_chip(self, stated: Stated, of_arch: Stated) -> tuple[tuple[str, int], ...]:
        """The known facts. Unless it is stated, `usable_X` is `X` less the architecture's `reserved_X`."""
        known = dict(stated)
        for usable in (fact for name, fact in self.items() if name.startswith(f"{CHIP}usable_")):
            short = usable.short.removeprefix("usable_")
            whole, reserved = stated.get(short), of_arch.get(f"reserved_{short}", 0)
            if usable.short not in stated and whole is not None and reserved is not None:
                known[usable.short] = max(whole - reserved, 0)
            size = known.get(usable.short)
            if whole is not None and size is not None and not usable.least <= size <= whole:
                raise InputError(f"{usable.short} comes to {size}; it must be from {usable.least} to {short}, {whole}")
        return tuple((short, value) for short, value in {**self.defaults(CHIP), **known}.items() if value is not None)

    def _declare(self, entry: Entry) -> None:
        name = entry.name
        scope, short = name[: len(ARCH)], name[len(ARCH) :]
        if scope not in _OTHER_KEYS:  # the schema has reported it
            return
        if short in _OTHER_KEYS[scope]:
            self._problems.add(entry.at, f"{name} already has a meaning; choose another name")
            return
        if entry.overlay and name in self:
            self._layers.note_shadowing("facts", name, entry.at, "a fact")
            name = self.own[entry.name] = scope + aside(short, {fact.short for fact in self.values()}, "own_")
        self[name] = _fact(name, entry.body)

    def _hint(self, key: str, scope: str) -> str:
        if CHIP + key in self or ARCH + key in self:
            return f"state it under `{'chips' if scope == ARCH else 'architectures'}`"
        allowed = [*_OTHER_KEYS[scope], *(fact.short for fact in self.values() if fact.name.startswith(scope))]
        return suggestion(key, allowed, f"declare {scope}{key[:80]} under `facts`, or use {listed(allowed[:40], 'or')}")


def _fact(name: str, body: object) -> Fact:
    stated = body if isinstance(body, Map) else Map(Position(""))
    bounds = stated.get("least", 0), stated.get("most", 2**63 - 1)
    exact_chip = stated.get("exact_chip", False)
    return Fact(name, stated.get("about", ""), stated.get("default"), stated.get("ini"), *bounds, exact_chip)
