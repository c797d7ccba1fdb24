"""Element types: their widths, and the names they go by."""

from collections.abc import Iterable

from ..errors import Position, Problems
from ..loading.reader import REPORTED, Map, items
from ..loading.sources import Entry
from .layers import Layers, aside


class Dtypes:
    def __init__(self, layers: Layers, problems: Problems) -> None:
        self._layers, self._problems = layers, problems
        self.bits: dict[str, int] = {}
        self.spellings: dict[str, str] = {}
        shipped, own = layers.entries("dtypes", False), layers.entries("dtypes", True)
        in_overlays = {spelling.lower() for entry in own for spelling, _ in _spellings(entry)}
        contested = [spelling for entry in shipped for spelling, _ in _spellings(entry)] if own else []
        later = {spelling for spelling in contested if not layers.is_reserved("dtypes", spelling)}
        hidden = [entry.name for entry in shipped if entry.name in later and entry.name.lower() in in_overlays]
        self._hidden = {name: aside(name, {name, *in_overlays}) for name in hidden}
        for entry in shipped:
            self._add(self._hidden.get(entry.name, entry.name), entry, set())
        self._shipped = frozenset(self.bits)
        # What dtype_of_size gives in a shipped table.
        self.first_of_size = self._first_of_size(self.bits)
        yielding = {spelling.lower() for spelling in later}
        for entry in own:
            self._add(entry.name, entry, yielding)
        # And in an overlay's table, where a dtype that shipped later must not displace the overlay's own.
        last = {self._hidden.get(name, name) for name in later} & self._shipped
        self.first_of_size_in_overlays = self._first_of_size(sorted(self.bits, key=last.__contains__))

    def find(self, value: object) -> str | None:
        """The dtype that text, or a NumPy or torch dtype, stands for."""
        if value is float or value is int:  # 64 bits wide to NumPy and torch, 32 to the vendor
            return None
        if isinstance(value, int):
            return None
        text = value.__name__ if isinstance(value, type) else str(value)
        return self.spellings.get(text.strip().replace("::", ".").rpartition(".")[2].lower())

    def written(self, name: str, at: Position) -> str:
        """What a rule file means by a name: shipped files keep their dtype where an overlay hides it."""
        return name if self._layers.is_overlay(at) else self._hidden.get(name, name)

    def marks_list(self, name: str, at: Position) -> bool:
        """Whether a list that holds this name is one of dtypes. An overlay may have had it as a plain choice."""
        if name in self._shipped and self._layers.is_overlay(at):
            return self._layers.is_reserved("dtypes", name)
        return self.written(name, at) in self.bits

    def _add(self, name: str, entry: Entry, yielding: set[str]) -> None:
        body = entry.body
        if isinstance(body, Map):
            self.bits[name] = body["bits"] if "bits" in body else 8 * body["bytes"]
        else:
            self.bits[name] = 8 if body is REPORTED else 8 * body
        for spelling, at in dict.fromkeys([(name, entry.at), *_spellings(entry)]):
            key = spelling.lower()
            if key in yielding:
                yielding.remove(key)
                self._layers.note_shadowing("dtypes", spelling, at, self.spellings.pop(key))
            if (meant := self.spellings.setdefault(key, name)) != name:
                self._problems.add(at, f"{spelling} already means {meant}; choose another name")

    def _first_of_size(self, names: Iterable[str]) -> dict[int, str]:
        whole = [name for name in names if self.bits[name] and self.bits[name] % 8 == 0]
        return {self.bits[name] // 8: name for name in reversed(whole)}


def _spellings(entry: Entry) -> list[tuple[str, Position]]:
    aliases = items(entry.body, "aliases") if isinstance(entry.body, Map) else []
    return [(entry.name, entry.at), *((str(alias), at) for alias, at in aliases)]
