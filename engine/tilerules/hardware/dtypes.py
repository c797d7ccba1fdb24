"""Element types: their widths, and the names they go by."""

from collections.abc import Iterable

from ..errors import Problems
from ..loading.reader import REPORTED, Map, items
from ..loading.sources import Entry


class Dtypes:
    def __init__(self, entries: Iterable[Entry], problems: Problems) -> None:
        self.bits: dict[str, int] = {}
        self.spellings: dict[str, str] = {}
        for name, body, at, _ in sorted(entries, key=lambda entry: entry.overlay):
            aliases = []
            if isinstance(body, Map):
                self.bits[name] = body["bits"] if "bits" in body else 8 * body["bytes"]
                aliases = items(body, "aliases")
            else:
                self.bits[name] = 8 if body is REPORTED else 8 * body
            for spelling, spelling_at in [(name, at), *aliases]:
                meant = self.spellings.setdefault(str(spelling).lower(), name)
                if meant != name:
                    problems.add(spelling_at, f"{spelling} already means {meant}; choose another name")

    def find(self, value: object) -> str | None:
        """The dtype that text, or a NumPy or torch dtype, stands for."""
        if value is float or value is int:  # 64 bits wide to NumPy and torch, 32 to the vendor
            return None
        if isinstance(value, int):
            return None
        text = value.__name__ if isinstance(value, type) else str(value)
        return self.spellings.get(text.strip().replace("::", ".").rpartition(".")[2].lower())
