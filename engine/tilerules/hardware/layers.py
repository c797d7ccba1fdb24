"""Keeps an overlay's names apart from the shipped ones that they hide."""

from collections.abc import Collection

from ..errors import Position
from ..loading.sources import Entry, Sources


def aside(name: str, taken: Collection[str], prefix: str = "shipped_") -> str:
    """Another name for something whose own is in use."""
    return aside(prefix + name, taken, prefix) if name in taken else name


class Layers:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    def entries(self, kind: str, overlay: bool) -> list[Entry]:
        """Those of the overlays, or all the shipped ones, also where an overlay has the same name."""
        entries = [*self._sources.entries(kind).values(), *self._sources.shadowed(kind).values()]
        return [entry for entry in entries if entry.overlay == overlay]

    def side_by_side(self, kind: str) -> list[tuple[str, Entry]]:
        """Every entry under a name of its own, the shipped ones first."""
        named = self._sources.entries(kind)
        shipped = [(e.name if named[e.name] is e else aside(e.name, named), e) for e in self.entries(kind, False)]
        return [*shipped, *((entry.name, entry) for entry in self.entries(kind, True))]

    def is_overlay(self, at: Position) -> bool:
        return at.file in self._sources.overlay_labels

    def note_shadowing(self, kind: str, name: object, at: Position, shipped: object) -> None:
        if name not in self._sources.shadowed(kind):  # else it is noted already
            self._sources.note(at, f"{name} hides the shipped name for {shipped}; rename yours to use both")
