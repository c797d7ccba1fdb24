"""Opens only those rule files that a call needs, and indexes what they define."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ..errors import Position, Problem, Problems
from .alike import Writer
from .files import RuleFile, only_section
from .reader import REPORTED, Map, holding, items, read_yaml, section
from .schema import validate
from .vendor_names import UsualNames

SECTIONS = (
    *("architectures", "families", "chips", "dtypes", "facts", "memories"),
    *("renamed", "vendor_names", "structs", "parts", "tables"),
)

# Lists and mappings of a table whose other members are still worth checking when one is malformed.
_SEPARABLE = ("values", "outputs", "except", "examples", "require", "warn", "reproduces", "templates", "data")
# Architectures, families and chips share their spellings, and so one list in `reserved`.
_HARDWARE = ("architectures", "families", "chips")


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
        self.replaces_shipped = not any(file.shipped for file in files)
        self._base_labels = {file.label for file in files} - self.overlay_labels
        # By the only section that a file holds, if no answer depends on that section; else under "".
        self._unopened: defaultdict[str, dict[int, RuleFile]] = defaultdict(dict)
        for number, file in enumerate(files):
            self._unopened[only_section(file.raw)][number] = file
        self._index: defaultdict[str, dict[str, Entry]] = defaultdict(dict)
        self._examples: list[Entry] = []
        self._record: dict[str, set[str]] = {}
        self._moved: dict[tuple[str, str, bool], str] = {}  # by kind, name, and whether base rules refer to it
        self._writers = {overlay: Writer(problems) for overlay in (False, True)}
        self._usual = UsualNames(lambda: self._vendor_names, problems)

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

    def shadowed(self, kind: str) -> dict[str, Entry]:
        """The base entries whose names an overlay has taken."""
        return self._shadowed[kind]

    def meant(self, kind: str, name: str, at: Position | None = None) -> str:
        """What a table or part is indexed as, given the place that names it. None is the caller of the API."""
        if at and (moved := self._moved.get((kind, name, at.file in self._base_labels))):
            return moved
        renamed = self.renamed(name)
        own = self._index[kind].get(name) if renamed else None
        if not renamed or (own and (not own.overlay or not at or at.file not in self._base_labels)):
            return name
        return self._moved.get((kind, renamed, True), renamed)

    def companion(self, size: str, role: str) -> str:
        """How the author of a table, named as it is indexed, would name the one that has this role beside it."""
        moves = (written for (kind, written, _), moved in self._moved.items() if (kind, moved) == ("tables", size))
        return f"{next(moves, size).rpartition('.')[0]}.{role}"

    def renamed(self, name: str) -> str | None:
        entry = self._renamed.get(name)
        if entry is None or entry.body is REPORTED:
            return None
        return str(entry.body["to"] if isinstance(entry.body, Map) else entry.body)

    def is_reserved(self, kind: str, name: object) -> bool:
        """Whether it is a mistake for an overlay to define this name of the base rules again."""
        return self.released(kind) is None or self.was_released(kind, name)

    def was_released(self, kind: str, name: object) -> bool:
        spelling = str(name).strip()
        if kind in (*_HARDWARE, "dtypes"):
            spelling = spelling.lower().replace("-", "_")
        return spelling in (self.released(kind) or ())

    def released(self, kind: str) -> set[str] | None:
        """The first release's names of this kind. None if the rules keep no record of them."""
        self.open_files(lambda file: True, "reserved")
        self.open_mentioning("reserved", as_key=True)
        return self._record.get("hardware" if kind in _HARDWARE else kind)

    def note(self, at: Position, message: str) -> None:
        """For `check` to point out, without failing."""
        self.notices.add(Problem(at, message))

    def written_out_bytes(self) -> int:
        return sum(writer.written for writer in self._writers.values())

    def open_mentioning(self, word: str, as_key: bool = False, among: Callable[[RuleFile], bool] = bool) -> None:
        text, unopened = word.encode(errors="replace"), self._unopened[""]
        holding = [number for number, file in unopened.items() if text in file.raw and among(file)]
        if holding:
            exact = re.compile(re.escape(text) + (rb"(?=[\"' \t]*:)" if as_key else rb"\b"))
            for number in holding:
                raw = unopened[number].raw if number in unopened else b""
                if any(raw[max(0, hit.start() - 1) : hit.start()] != b"_" for hit in exact.finditer(raw)):
                    self._open(unopened.pop(number))

    def open_files(self, wanted: Callable[[RuleFile], bool], holding_only: str = "") -> None:
        unopened = self._unopened[holding_only]
        for number in [number for number, file in unopened.items() if wanted(file)]:
            if number in unopened:  # opening one file may open another
                self._open(unopened.pop(number))

    def open_all(self) -> None:
        """Every file that an answer can depend on."""
        self.open_files(lambda file: True)

    def open_overlays(self) -> None:
        """Open them, and each base file that might define one of their names again."""
        self.open_files(lambda file: file.overlay)
        self.open_files(lambda file: file.overlay, "reserved")
        for kind in ("structs", "parts", "tables"):
            for entry in self.opened(kind):
                if entry.overlay:
                    self.open_mentioning(entry.name, as_key=True)
        for entry in self.opened("tables"):
            if entry.overlay and entry.name != entry.name.lower():
                self._keep_spelling(entry)

    def examples(self, only_overlays: bool = False) -> list[Entry]:
        """The lists under top-level `examples`, each named as its table is indexed."""
        self.open_files(lambda file: file.overlay or not only_overlays, "examples")
        found = [entry for entry in self._examples if entry.overlay or not only_overlays]
        return [entry._replace(name=self.meant("tables", entry.name, entry.at)) for entry in found]

    def validated(self, kind: str, entry: Entry) -> Any:
        """A table or part without its examples, with full names in `include` and `reproduces`."""
        body = entry.body
        if isinstance(body, Map):
            body = body.with_items({key: value for key, value in body.items() if key != "examples" or kind == "parts"})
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

    @cached_property
    def _vendor_names(self) -> dict[str, Any]:
        return {name: entry.body for name, entry in self.entries("vendor_names").items()}

    @cached_property
    def _renamed(self) -> dict[str, Entry]:
        return self.entries("renamed")

    def _valid(self, kind: str, body: Any, at: Position) -> Any:
        """Malformed pieces become REPORTED."""
        document = holding(kind, holding("body", body, at), at)
        for path in validate(document, "rules", self.problems):
            _set_aside(document, path or (kind, "body"))
        return document[kind]["body"]

    def _open(self, file: RuleFile) -> None:
        document = read_yaml(file.raw, file.label, self.problems)
        broken = [()] if document is None else validate(_outline(document), "rules", self.problems)
        self.has_unreadable_file |= any(len(path) < 2 or path[0] == "alike" for path in broken)
        if document is None or () in broken:
            return
        for path in broken:
            _set_aside(document, path)
        self.optional_prefixes += [prefix for prefix, _ in items(document, "optional_prefixes")]
        self._keep_record(document, file)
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

    def _keep_record(self, document: Map, file: RuleFile) -> None:
        if "reserved" in document and file.overlay:
            self.problems.add(document.key_at["reserved"], "only a whole rule set can reserve names; remove this")
            return
        for kind, names in section(document, "reserved").items():
            self._record.setdefault(kind, set()).update(str(names).split())

    def _add(self, kind: str, entry: Entry) -> None:
        other = self._index[kind].setdefault(entry.name, entry)
        if other is entry:
            return
        first, second = (entry, other) if other.overlay and not entry.overlay else (other, entry)
        if first.overlay == second.overlay or self.is_reserved(kind, entry.name):
            self._index[kind][entry.name] = first
            self.problems.add(second.at, f"{entry.name} is already defined at {first.at}; choose another name")
            return
        self._index[kind][entry.name], self._shadowed[kind][entry.name] = second, first
        hidden = (
            f", which is now {self._move(kind, first, 'shipped')}" if kind in ("structs", "parts", "tables") else ""
        )
        self.note(second.at, f"{entry.name} shadows the one at {first.at}{hidden}; rename yours to keep them apart")

    def _keep_spelling(self, entry: Entry) -> None:
        """Callers type table names in any letter case, and an overlay must not capture a spelling that was in use."""
        usual = entry.name.lower()
        self.open_mentioning(usual, as_key=True)
        base = self._index["tables"].get(usual)
        if base and not base.overlay and self.is_reserved("tables", usual):
            del self._index["tables"][entry.name]
            moved = self._move("tables", entry, "overlay")
            self.note(entry.at, f"to a caller {entry.name} means the shipped {usual}; rename yours, or call {moved}")

    def _move(self, kind: str, entry: Entry, prefix: str) -> str:
        """Index it under a longer name. Files on its own side go on finding it by the short one."""
        name = f"{prefix}.{entry.name}"
        while name in self._index[kind]:
            name = f"{prefix}.{name}"
        self._index[kind][name] = entry._replace(name=name)
        self._moved[kind, entry.name, not entry.overlay] = name
        return name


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
