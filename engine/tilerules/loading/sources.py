"""Opens only those rule files that a call needs, and indexes what they define."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..errors import Position, Problem, Problems
from .alike import Writer
from .files import RuleFile, holds_only_examples
from .migrate import OlderForms
from .model import SHIPPED
from .reader import REPORTED, Map, holding, items, read_yaml, section
from .schema import validate
from .vendor_names import UsualNames

SECTIONS = (
    *("architectures", "families", "chips", "dtypes", "facts", "memories"),
    *("renamed", "vendor_names", "structs", "parts", "tables"),
)

# Lists and mappings of a table whose other members are still worth checking when one is malformed.
_SEPARABLE = ("values", "outputs", "except", "examples", "require", "warn", "reproduces", "templates", "data")
# The sections whose entries are reached as `shipped.NAME` where an overlay hides them.
_MOVABLE = ("structs", "parts", "tables")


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
        self.notices: set[Problem] = set()
        self._shadowed: defaultdict[str, dict[str, Entry]] = defaultdict(dict)
        self.optional_prefixes: list[str] = []
        self.has_unreadable_file = False
        self.overlay_labels = {file.label for file in files if file.overlay}
        self.shipped_labels = {file.label for file in files if file.shipped}
        self.replaces_shipped = not self.shipped_labels
        self._base_labels = {file.label for file in files} - self.overlay_labels
        self._unopened: dict[bool, dict[int, RuleFile]] = {False: {}, True: {}}  # by whether it holds only examples
        for number, file in enumerate(files):
            self._unopened[holds_only_examples(file.raw)][number] = file
        self._index: defaultdict[str, dict[str, Entry]] = defaultdict(dict)
        self._examples: list[Entry] = []
        self._moved: dict[tuple[str, str], str] = {}  # what the base entries that are hidden are indexed as
        self.older = OlderForms(lambda: {name: entry[1:3] for name, entry in self.entries("renamed").items()})
        self._writers = {overlay: Writer(problems) for overlay in (False, True)}
        self._usual = UsualNames(self._vendor_names, problems)

    def find(self, kind: str, name: str) -> Entry | None:
        self.open_mentioning(name, as_key=True)
        if name not in self._index[kind]:
            self.open_all()
        return self._index[kind].get(name)

    def has_table(self, name: str) -> bool:
        """Unlike `find`, it opens only the files that mention the name."""
        self.open_mentioning(name, as_key=True)
        return name in self._index["tables"]

    def entries(self, kind: str) -> dict[str, Entry]:
        # A shipped file opens a section at the start of a line; elsewhere the word is prose.
        heading = b"" if kind == "tables" else f"\n{kind}:".encode()
        self.open_mentioning(kind, True, lambda file: not file.shipped or heading in b"\n" + file.raw)
        return self._index[kind]

    def opened(self, kind: str) -> list[Entry]:
        return list(self._index[kind].values())

    def seen_from(self, kind: str, at: Position) -> list[Entry]:
        """Of those that are opened. Shipped text sees no overlay."""
        return [entry for entry in self.opened(kind) if not (entry.overlay and at.file in self.shipped_labels)]

    def shadowed(self, kind: str) -> dict[str, Entry]:
        """The base entries whose names an overlay has taken."""
        return self._shadowed[kind]

    def meant(self, kind: str, name: str, at: Position | None = None) -> str:
        """What a struct, part or table is indexed as, given the place that names it. None is the caller of the API."""
        index, plain = self._index[kind], name.removeprefix(SHIPPED)
        if at and at.file in self._base_labels and (kind, name) in self._moved:
            return self._moved[kind, name]
        if name in index:
            return name
        if plain != name and not (plain in index and index[plain].overlay):  # nothing hides it
            return plain
        if at is None or at.file in self.shipped_labels or (today := self.older.name(name)) == name:
            return name
        return self._moved.get((kind, today), today)

    def note(self, at: Position, message: str) -> None:
        """For `check` to point out, without failing."""
        self.notices.add(Problem(at, message))

    def written_out_bytes(self) -> int:
        return sum(writer.written for writer in self._writers.values())

    def open_mentioning(self, word: str, as_key: bool = False, among: Callable[[RuleFile], bool] = bool) -> None:
        text, unopened = word.encode(errors="replace"), self._unopened[False]
        holding = [number for number, file in unopened.items() if text in file.raw and among(file)]
        if holding:
            exact = re.compile(re.escape(text) + (rb"(?=[\"' \t]*:)" if as_key else rb"\b"))
            for number in holding:
                raw = unopened[number].raw if number in unopened else b""
                if any(raw[max(0, hit.start() - 1) : hit.start()] != b"_" for hit in exact.finditer(raw)):
                    self._open(unopened.pop(number))

    def open_files(self, wanted: Callable[[RuleFile], bool], examples: bool = False) -> None:
        unopened = self._unopened[examples]
        for number in [number for number, file in unopened.items() if wanted(file)]:
            if number in unopened:  # opening one file may open another
                self._open(unopened.pop(number))

    def open_all(self) -> None:
        """Every file that an answer can depend on."""
        self.open_files(lambda file: True)

    def open_overlays(self) -> None:
        """Open them, and each base file that might define one of their names again."""
        self.open_files(lambda file: file.overlay)
        for kind in _MOVABLE:
            for entry in self.opened(kind):
                if entry.overlay:
                    self.open_mentioning(entry.name, as_key=True)

    def examples(self, only_overlays: bool = False) -> list[Entry]:
        """The lists under top-level `examples`, each named as its table is indexed."""
        self.open_files(lambda file: file.overlay or not only_overlays, examples=True)
        found = [entry for entry in self._examples if entry.overlay or not only_overlays]
        return [entry._replace(name=self.meant("tables", entry.name, entry.at)) for entry in found]

    def validated(self, kind: str, entry: Entry) -> Any:
        """A table or part without its examples, with full names in `include` and `reproduces`."""
        body = entry.body
        if isinstance(body, Map):
            body = body.with_items({key: value for key, value in body.items() if key != "examples" or kind == "parts"})
            body = body if entry.at.file in self.shipped_labels else self.older.body(entry.name, body)
        body = self._valid(kind, body, entry.at)
        if body is REPORTED:
            return body
        if "include" in body:
            names = (self.meant("parts", name, at) for name, at in items(body, "include"))
            body["include"] = body["include"].with_items(names)
        return self._usual.spelled_out(body)

    def valid_examples(self, stated: Any, at: Position) -> list[Map]:
        body = self._valid("tables", holding("examples", stated, at), at)
        return [node for node, _ in items(body, "examples")] if isinstance(body, Map) else []

    def _vendor_names(self, at: Position) -> dict[str, Any]:
        named = self.entries("vendor_names")
        hidden = self._shadowed["vendor_names"] if at.file in self._base_labels else {}
        return {name: entry.body for name, entry in (named | hidden).items()}

    def _valid(self, kind: str, body: Any, at: Position) -> Any:
        """Malformed pieces become REPORTED."""
        document = holding(kind, holding("body", body, at), at)
        for path in validate(document, "rules", self.problems):
            _set_aside(document, path or (kind, "body"))
        return document[kind]["body"]

    def _open(self, file: RuleFile) -> None:
        document = read_yaml(file.raw, file.label, self.problems)
        document = document and self.older.document(document)
        broken = [()] if document is None else validate(_outline(document), "rules", self.problems)
        self.has_unreadable_file |= any(len(path) < 2 or path[0] == "alike" for path in broken)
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
        for shared, _ in items(document, "alike"):
            for name, body, at in self._writers[file.overlay].tables(shared):
                self._add("tables", Entry(name, body, at, file.overlay))
        named = section(document, "examples")
        self._examples += [Entry(name, body, named.key_at[name], file.overlay) for name, body in named.items()]

    def _add(self, kind: str, entry: Entry) -> None:
        index = self._index[kind]
        other = index.setdefault(entry.name, entry)
        if other is entry:
            return
        if other.overlay == entry.overlay or (not entry.overlay and entry.name in self._shadowed[kind]):
            first = other if other.overlay == entry.overlay else self._shadowed[kind][entry.name]
            return self.problems.add(entry.at, f"{entry.name} is already defined at {first.at}; choose another name")
        base, own = (entry, other) if other.overlay else (other, entry)
        index[own.name], self._shadowed[kind][own.name] = own, base
        words = f"{own.name} hides the one at {base.at}"
        if kind in _MOVABLE:
            name = own.name
            while name in index:
                name = SHIPPED + name
            index[name], self._moved[kind, own.name] = base._replace(name=name), name
            words += f", which the shipped rules go on using, and which you can name as {name}"
        if kind != "memories":  # there an overlay changes single keys
            self.note(own.at, words)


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
    """The file without its tables, parts and examples. Validation is slow, so each waits until it is used."""
    emptied = {
        kind: document[kind].with_items(dict.fromkeys(document[kind], empty))
        for kind, empty in (("parts", {}), ("tables", {}), ("examples", []))
        if isinstance(document.get(kind), Map)
    }
    return document.with_items({**document, **emptied})
