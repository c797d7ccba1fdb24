"""Reads `structs`: tiling structs that are declared once, and that tables fill by the names of their fields."""

import ast
import re

from .. import limits
from ..errors import Position, Problems, suggestion
from .definitions import c_type_of
from .model import SHIPPED, Expression, StatedField, StatedStruct
from .reader import REPORTED, Map, items
from .sources import Entry, Sources

_C_TYPE = r"u?int(8|16|32|64)|float32|bool"


class Structs:
    def __init__(self, sources: Sources, problems: Problems) -> None:
        self._sources, self._problems = sources, problems
        self._read: dict[Position, StatedStruct] = {}
        self._pending: list[str] = []

    def declared(self, name: str, at: Position) -> StatedStruct | None:
        """A table sees only the declarations on its own side: a struct that it spells out itself is the nearer one."""
        entry = self._find(name, at)
        return self.read(entry) if entry and entry.overlay == (at.file in self._sources.overlay_labels) else None

    def _find(self, name: str, at: Position) -> Entry | None:
        self._sources.open_mentioning(name, as_key=True)
        meant = self._sources.meant("structs", name, at)
        return next((entry for entry in self._sources.seen_from("structs", at) if entry.name == meant), None)

    def read(self, entry: Entry) -> StatedStruct:
        """With no field filled."""
        if entry.at not in self._read:
            node = Map(entry.at) if entry.body is REPORTED else entry.body
            self._problems.sightings += entry.body is REPORTED
            self._pending.append(entry.name)
            fields: dict[str, StatedField] = {}
            for field in (field for line, at in items(node, "fields") for field in self._fields(line, at)):
                if fields.setdefault(field.name, field) is not field:
                    self._problems.add(field.at, f"the struct already has a field {field.name}; rename one")
            self._pending.pop()
            name = entry.name.rpartition(".")[2]  # without the mark of one that an overlay hides
            self._read[entry.at] = StatedStruct(name, tuple(fields.values()), node.get("layout") == "c")
        return self._read[entry.at]

    def _fields(self, line: str, at: Position) -> list[StatedField]:
        written, _, names = line.removesuffix(";").partition(" ")
        found = []
        for name, brackets in re.findall(r"(\w+)((?: *\[[^]]*\])*)", names):
            lengths = tuple(Expression(each, ast.Constant(int(each)), at) for each in re.findall(r"\d+", brackets))
            field = StatedField(name, c_type_of(written), lengths, None, at)
            if not re.fullmatch(_C_TYPE, field.c_type):
                if lengths:
                    self._problems.add(at, "an array holds numbers, not structs; give each struct a field of its own")
                field = self._nested(field._replace(c_type="", lengths=()), written)
            found.append(field)
        return found

    def _nested(self, field: StatedField, name: str) -> StatedField:
        entry = self._find(name, field.at)
        if entry and entry.name in self._pending:
            self._problems.add(field.at, f"{name} holds itself: {' -> '.join((*self._pending, name))}; remove a field")
        elif len(self._pending) >= limits.INCLUDE_DEPTH:
            self._problems.add(field.at, f"the structs nest past the limit of {limits.INCLUDE_DEPTH}; flatten them")
        elif entry:
            return field._replace(declared=self.read(entry))
        elif table := self._table_giving(name, field.at):
            return field._replace(declared=table)
        else:
            known = [*self._sources.entries("structs"), "int32", "uint32", "int64", "uint64", "float32", "bool"]
            hint = suggestion(name, known, "write a C type such as uint32, or declare it under `structs`")
            self._problems.add(field.at, f"unknown type {name}; {hint}")
        return field

    def _table_giving(self, struct: str, at: Position) -> str | None:
        """A table whose result is this struct, by its own `struct` or that of a part."""
        sources, parts = self._sources, list[str]()
        waiting = [struct]
        for word in waiting:
            sources.open_mentioning(word)
            for kind in ("tables", "parts"):
                for entry in sources.seen_from(kind, at):
                    body = entry.body if isinstance(entry.body, Map) else Map(entry.at)
                    stated = body.get("struct")
                    gives = struct == (stated.get("name") if isinstance(stated, Map) else stated)
                    if gives or any(sources.meant("parts", *each) in parts for each in items(body, "include")):
                        if kind == "tables":
                            return entry.name
                        if entry.name not in parts:
                            parts.append(entry.name)
                            waiting.append(entry.name.removeprefix(SHIPPED))
        return None
