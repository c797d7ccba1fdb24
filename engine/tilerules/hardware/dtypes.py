"""Element types: their widths, and the names they go by."""

from ..errors import Position, Problems, nearest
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
        # To state a shipped dtype again, as wide as it is, hides nothing.
        again = {(entry.name, _bits(entry)) for entry in own}
        hidden = [e.name for e in shipped if e.name.lower() in in_overlays and (e.name, _bits(e)) not in again]
        self._hidden = {name: aside(name, {name, *in_overlays}) for name in hidden}
        for entry in shipped:
            self._add(self._hidden.get(entry.name, entry.name), entry, set())
        self._shipped, yielding = frozenset(entry.name for entry in shipped), set(self.spellings)
        for entry in own:
            self._add(entry.name, entry, yielding)
        # What dtype_of_size gives in a shipped table, and in an overlay's.
        self.first_of_size = {size: self._hidden.get(name, name) for size, name in _first_of_size(shipped).items()}
        self.first_of_size_in_overlays = _first_of_size(own) | self.first_of_size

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

    def is_list_of_dtypes(self, names: list[str], at: Position) -> bool:
        """A slip in one name leaves it so. Beside a word that is unlike any dtype, a dtype's name is a plain choice."""
        seen = self.bits if self._layers.is_overlay(at) else self._shipped
        others = [name for name in names if name not in seen]
        return len(others) < len(names) and all(nearest(name, self.spellings) for name in others)

    def _add(self, name: str, entry: Entry, yielding: set[str]) -> None:
        self.bits[name] = _bits(entry)
        for spelling, at in dict.fromkeys([(name, entry.at), *_spellings(entry)]):
            key = spelling.lower()
            if key in yielding:
                yielding.remove(key)
                if (shipped := self.spellings.pop(key)) != name:
                    self._layers.note_shadowing("dtypes", spelling, at, shipped)
            if (meant := self.spellings.setdefault(key, name)) != name:
                self._problems.add(at, f"{spelling} already means {meant}; choose another name")


def _bits(entry: Entry) -> int:
    body = entry.body
    if isinstance(body, Map):
        return int(body["bits"] if "bits" in body else 8 * body["bytes"])
    return 8 if body is REPORTED else int(8 * body)


def _first_of_size(entries: list[Entry]) -> dict[int, str]:
    """A dtype that is stated in bits stands for no size."""
    in_bytes = [entry for entry in entries if not (isinstance(entry.body, Map) and "bits" in entry.body)]
    return {_bits(entry) // 8: entry.name for entry in reversed(in_bytes) if _bits(entry)}


def _spellings(entry: Entry) -> list[tuple[str, Position]]:
    aliases = items(entry.body, "aliases") if isinstance(entry.body, Map) else []
    return [(entry.name, entry.at), *((str(alias), at) for alias, at in aliases)]
