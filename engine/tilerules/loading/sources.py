"""Opens only those rule files that a call needs, and indexes what they define."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..errors import Position, Problems
from .files import RuleFile
from .reader import REPORTED, Map, items, read_yaml, section
from .schema import validate

SECTIONS = ("architectures", "families", "chips", "dtypes", "facts", "renamed", "parts", "tables")

# Lists and mappings of a table whose other members are still worth checking when one is malformed.
_SEPARABLE = ("values", "outputs", "except", "examples", "require", "warn", "reproduces")


class Entry(NamedTuple):
    """One named thing in a section of a file. `body` is REPORTED if it is malformed."""

    name: str
    body: Any
    at: Position
    overlay: bool


class Sources:
    """An index of rule files that fills as names are asked for: parsing them all would slow every start."""

    def __init__(self, files: Sequence[RuleFile], problems: Problems) -> None:
        self.files = files
        self.problems = problems
        self.optional_prefixes: list[str] = []
        self.has_unreadable_file = False
        self.overlay_labels = {file.label for file in files if file.overlay}
        self.replaces_shipped = not any(file.shipped for file in files)
        self._unopened = dict(enumerate(files))
        self._index: defaultdict[str, dict[str, Entry]] = defaultdict(dict)

    def find(self, kind: str, name: str) -> Entry | None:
        self.open_mentioning(name, as_key=True)
        if name not in self._index[kind]:
            self.open_all()
        return self._index[kind].get(name)

    def entries(self, kind: str) -> dict[str, Entry]:
        self.open_mentioning(kind, as_key=True)
        return self._index[kind]

    def opened(self, kind: str) -> list[Entry]:
        return list(self._index[kind].values())

    def open_mentioning(self, word: str, as_key: bool = False) -> None:
        text = word.encode(errors="replace")
        holding = [number for number, file in self._unopened.items() if text in file.raw]
        if holding:
            exact = re.compile(re.escape(text) + (rb"(?=[\"' \t]*:)" if as_key else rb"\b"))
            for number in holding:
                raw = self._unopened[number].raw
                if any(raw[max(0, hit.start() - 1) : hit.start()] != b"_" for hit in exact.finditer(raw)):
                    self._open(number)

    def open_files(self, wanted: Callable[[RuleFile], bool]) -> None:
        for number in [number for number, file in self._unopened.items() if wanted(file)]:
            self._open(number)

    def open_all(self) -> None:
        self.open_files(lambda file: True)

    def open_overlays(self) -> None:
        """Open them, and each base file that might define one of their names again."""
        self.open_files(lambda file: file.overlay)
        for kind in ("parts", "tables"):
            for entry in self.opened(kind):
                if entry.overlay:
                    self.open_mentioning(entry.name, as_key=True)

    def validated(self, kind: str, entry: Entry, examples: bool = False) -> Any:
        """The body of a table or part, or a table's examples alone. Malformed pieces become REPORTED."""
        body = entry.body
        if isinstance(body, Map):
            body = _copy(
                body,
                {key: value for key, value in body.items() if (key == "examples" and kind == "tables") == examples},
            )
        document = _holding(kind, _holding(entry.name, body, entry.at), entry.at)
        for path in validate(document, "rules", self.problems):
            _set_aside(document, path or (kind, entry.name))
        return document[kind][entry.name]

    def _open(self, number: int) -> None:
        file = self._unopened.pop(number)
        document = read_yaml(file.raw, file.label, self.problems)
        broken = [()] if document is None else validate(_outline(document), "rules", self.problems)
        self.has_unreadable_file |= any(len(path) < 2 for path in broken)
        if document is None or () in broken:
            return
        for path in broken:
            _set_aside(document, path)
        self.optional_prefixes += [prefix for prefix, _ in items(document, "optional_prefixes")]
        for kind in SECTIONS:
            named = section(document, kind)
            for name, body in named.items():
                at = named.key_at[name]
                self._add(kind, Entry(name, Map(at) if body is None else body, at, file.overlay))

    def _add(self, kind: str, entry: Entry) -> None:
        other = self._index[kind].setdefault(entry.name, entry)
        if other is not entry:
            first, second = (entry, other) if other.overlay and not entry.overlay else (other, entry)
            self._index[kind][entry.name] = first
            self.problems.add(second.at, f"{entry.name} is already defined at {first.at}; choose another name")


def _set_aside(document: Map, path: tuple[str | int, ...]) -> None:
    """Replace the smallest piece around a malformed value that the rest of the file can do without."""
    kept = path[:4] if len(path) >= 4 and path[2] in _SEPARABLE else path[:2]
    node: Any = document
    for step in kept[:-1]:
        node = node[step]
        if node is REPORTED:
            return
    node[kept[-1]] = REPORTED


def _outline(document: Map) -> Map:
    """The file without the bodies of its tables and parts. Validation is slow, so each waits until it is used."""
    named = [kind for kind in ("parts", "tables") if isinstance(document.get(kind), Map)]
    emptied = {kind: _copy(document[kind], {name: {} for name in document[kind]}) for kind in named}
    return _copy(document, {**document, **emptied})


def _copy(original: Map, contents: dict[str, Any]) -> Map:
    copied = Map(original.at)
    copied.update(contents)
    copied.key_at, copied.value_at = original.key_at, original.value_at
    return copied


def _holding(key: str, value: Any, at: Position) -> Map:
    holder = Map(at)
    holder[key], holder.key_at[key], holder.value_at[key] = value, at, at
    return holder
