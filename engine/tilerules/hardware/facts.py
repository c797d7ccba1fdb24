"""The facts that architectures and chips may state, as the rules declare them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..errors import Position, Problems, listed, quoted, suggestion
from ..loading.reader import REPORTED, Map, read_bytes, read_yaml, section
from ..loading.schema import data_folder
from ..loading.sources import Sources

ARCH, CHIP = "arch.", "chip."

_OTHER_KEYS = {ARCH: ("about", "like", "like_for", "except", "aliases"), CHIP: ("arch", "family", "aliases")}


class Fact(NamedTuple):
    name: str
    about: str
    default: int | None
    ini: str | None  # Section.key in a CANN platform file

    @property
    def short(self) -> str:
        """The key that an architecture or chip states it under."""
        return self.name.partition(".")[2]


def declared_facts(sources: Sources, problems: Problems) -> dict[str, Fact]:
    entries = sorted(sources.entries("facts").values(), key=lambda entry: entry.overlay)
    bodies = {entry.name: entry.body for entry in entries}
    if sources.replaces_shipped or all(entry.overlay for entry in entries):
        # A rule set may be older than the facts that the tools read.
        path = data_folder("rules") / "facts.yaml"
        installed = read_yaml(read_bytes(path, str(path)), str(path), problems) or Map(Position(""))
        bodies = section(installed, "facts") | bodies
    facts = {name: _fact(name, body if isinstance(body, Map) else {}) for name, body in bodies.items()}
    for entry in entries:
        scope, _, short = entry.name.partition(".")
        if short in _OTHER_KEYS.get(f"{scope}.", ()):
            problems.add(entry.at, f"`{short}` already has a meaning there; choose another name")
    return facts


def _fact(name: str, body: dict[str, Any]) -> Fact:
    return Fact(name, body.get("about", ""), body.get("default"), body.get("ini"))


def stated_facts(body: Map, scope: str, facts: Mapping[str, Fact], problems: Problems) -> dict[str, int]:
    """The facts in an architecture's or chip's own lines, by their short names."""
    stated = {}
    for key, value in body.items():
        if key in _OTHER_KEYS[scope] or value is REPORTED:
            continue
        if scope + key not in facts:
            problems.add(body.key_at[key], f"unknown key {quoted(key)}; {_hint(key, scope, facts)}")
        elif type(value) is int and 0 <= value < 2**63:
            stated[key] = value
        else:
            wanted = "a whole number from 0 to 2**63 - 1, in digits alone with no quotes or leading zero"
            problems.add(
                body.value_at[key], f"expected {wanted}, found {'nothing' if value is None else quoted(value)}"
            )
    return stated


def _hint(key: str, scope: str, facts: Mapping[str, Fact]) -> str:
    if CHIP + key in facts or ARCH + key in facts:
        return f"state it under `{'chips' if scope == ARCH else 'architectures'}`"
    allowed = [*_OTHER_KEYS[scope], *(fact.short for fact in facts.values() if fact.name.startswith(scope))]
    return suggestion(key, allowed, f"declare {scope}{key[:80]} under `facts`, or use {listed(allowed[:40], 'or')}")
