"""Writes out the tables that share an entry of `alike`, by filling in each one's `$fields`."""

import re
from collections.abc import Iterator
from typing import Any

from .. import limits
from ..errors import Position, Problems, listed, quoted, suggestion
from .reader import REPORTED, Map, Seq, Wrapped, section

_FIELD = re.compile(r"\$(\$|[A-Za-z_][A-Za-z0-9_]*)")
_PROSE = ("about", "message", "refuse", "refused", "warns")


class Writer:
    """One writer serves many files, so that many small ones cannot add up to more than its limit."""

    def __init__(self, problems: Problems) -> None:
        self.problems = problems
        self.written = 0  # in characters

    def tables(self, entry: Map) -> Iterator[tuple[str, Any, Position]]:
        """The name, body and position of each. A body is REPORTED if it could not be written out."""
        lines = section(entry, "tables")
        shared = entry.with_items({key: value for key, value in entry.items() if key != "tables"})
        size = len(repr(shared))
        for name, fields in lines.items():
            at, before = lines.key_at[name], self.problems.sightings
            body = REPORTED
            if fields is not REPORTED and self.has_room(size, at):
                table = _Table(self, name, at, Map(at) if fields is None else fields)
                body = table.filled(shared, at, False)[0]
                if self.problems.sightings == before:
                    table.report_unused()
            yield name, body if self.problems.sightings == before else REPORTED, at

    def has_room(self, size: int, at: Position) -> bool:
        fitted = self.written <= limits.FILE_BYTES
        self.written += size
        if self.written <= limits.FILE_BYTES:
            return True
        if fitted:
            message = f"written out, `alike` is over the limit of {limits.FILE_BYTES} bytes"
            self.problems.add(at, f"{message}; move what the tables share to a part")
        self.problems.sightings += 1
        return False


class _Table:
    def __init__(self, writer: Writer, name: str, at: Position, fields: Map) -> None:
        self.writer, self.problems, self.name, self.at, self.fields = writer, writer.problems, name, at, fields
        self.sizes = {field: len(repr(value)) for field, value in fields.items()}
        self.used: set[str] = set()

    def filled(self, node: Any, at: Position, prose: bool) -> tuple[Any, Position]:
        if isinstance(node, Map):
            return self.mapping(node), at
        if isinstance(node, Seq):
            built = Seq(node.at)
            for pair in zip(node, node.value_at, strict=True):
                item, item_at = self.filled(*pair, prose)
                built.append(item)
                built.value_at.append(item_at)
            return built, at
        if not isinstance(node, str) or "$" not in node:
            return node, at
        if (alone := _FIELD.fullmatch(node)) and alone[1] != "$":
            return self.field(alone[1]), self.fields.value_at.get(alone[1], at)
        return Wrapped(_FIELD.sub(lambda found: self.in_text(found, at, prose), node)), at

    def mapping(self, node: Map) -> Map:
        built = Map(node.at)
        for written, value in node.items():
            key, key_at = self.filled(written, node.key_at[written], False)
            if not isinstance(key, str):
                self.problems.add(key_at, f"{written} stands as a key, so it must be a name; change it")
            elif key in built and key is not REPORTED:
                self.problems.add(key_at, f"{self.name} would have the key {quoted(key)} twice; change one")
            else:
                built.key_at[key] = key_at
                built[key], built.value_at[key] = self.filled(value, node.value_at[written], key in _PROSE)
        return built

    def field(self, field: str) -> Any:
        self.used.add(field)
        if field not in self.fields:
            hint = suggestion(field, self.fields, "add it to this line")
            self.problems.add(self.at, f"{self.name} gives no value for ${field}; {hint}")
            return REPORTED
        return self.fields[field] if self.writer.has_room(self.sizes[field], self.at) else REPORTED

    def in_text(self, found: re.Match[str], at: Position, prose: bool) -> str:
        if found[1] == "$":
            return "$"
        value = self.field(found[1])
        text = str(value).lower() if isinstance(value, bool) else str(value)
        before, after = found.string[max(found.start() - 1, 0) : found.start()], found.string[found.end() :][:1]
        if value is REPORTED:
            self.problems.sightings += 1
        elif not prose and (re.match(r"[\w.]", before) or after in (".", "$")):
            self.problems.add(at, f"{found[0]} is a piece of a name; give the whole name, so that a search finds it")
        elif isinstance(value, Map | Seq | None) or not (prose or re.fullmatch(r"[\w.]+", text)):
            wanted = "text" if prose else "one name or number; put a formula under `values`"
            self.problems.add(self.fields.value_at[found[1]], f"{found[0]} stands inside a line, so it takes {wanted}")
        return text

    def report_unused(self) -> None:
        for field in self.fields.keys() - self.used:
            hint = f"the fields here are {listed(sorted(self.used))}" if self.used else "remove it"
            self.problems.add(self.fields.key_at[field], f"nothing reads the field {quoted(field)}; {hint}")
