"""Joins a table and the parts that it includes into one Table."""

from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from .. import limits
from ..errors import Position, Problems, printable, quoted, suggestion
from .definitions import by_name, known_outputs, prose, read_checks, read_inputs, read_outputs, read_values
from .model import Check, Definition, Former, Input, Struct, Table, Vocabulary
from .reader import REPORTED, Map, items, section
from .reproduces import read_overloads
from .sources import Entry, Sources
from .structs import Structs
from .support import read_support
from .templates import with_cases

if TYPE_CHECKING:
    from ..hardware.dtypes import Dtypes
    from ..hardware.targets import Hardware


class Piece(NamedTuple):
    """What one table or part states itself."""

    name: str
    node: Map
    inputs: list[Input]
    values: list[Definition]
    outputs: dict[str, str]
    require: list[Check]
    warn: list[Check]


class _Unusable(Exception):
    """A reported fault leaves too little of the table to check."""


class Assembler:
    def __init__(self, sources: Sources, hardware: "Hardware", dtypes: "Dtypes", problems: Problems) -> None:
        self._sources = sources
        self._hardware = hardware
        self._dtypes = dtypes
        self._problems = problems
        self.structs = Structs(sources, problems)
        self._parts: dict[str, Piece | None] = {}

    def table(self, entry: Entry) -> Table | None:
        entry = entry._replace(body=self._sources.validated("tables", entry))
        try:
            if entry.body is REPORTED:
                return None
            included: dict[str, Piece] = {}
            self._include(entry.body, included, ())
            return self._join(entry, [*included.values(), self._piece(entry.name, entry.body)])
        except _Unusable:
            return None

    def part(self, entry: Entry) -> Piece | None:
        if entry.name not in self._parts:
            body = self._sources.validated("parts", entry)
            self._parts[entry.name] = None if body is REPORTED else self._piece(entry.name, body)
        return self._parts[entry.name]

    def _piece(self, name: str, node: Map) -> Piece:
        problems = self._problems
        values = read_values(name, node, problems)
        outputs, types = read_outputs(name, node, problems)
        inputs = read_inputs(section(node, "inputs"), self._dtypes, problems)
        require, ensure, warn = (read_checks(node, key, problems) for key in ("require", "ensure", "warn"))
        return Piece(name, node, inputs, values + outputs, types, require + ensure, warn)

    def _include(self, node: Map, included: dict[str, Piece], within: tuple[str, ...]) -> None:
        for name, at in items(node, "include"):
            if name in included:
                continue
            entry = self._sources.find("parts", name)
            if name in within:
                self._problems.add(at, f"`include` runs in a cycle: {' -> '.join((*within, name))}; remove one")
            elif len(within) >= limits.INCLUDE_DEPTH:
                self._problems.add(at, f"the chain of `include` is over the limit of {limits.INCLUDE_DEPTH}")
            elif entry is None and not self._sources.has_unreadable_file:
                hint = suggestion(name, self._sources.entries("parts"), "define it under `parts`")
                self._problems.add(at, f"unknown part {quoted(name)}; {hint}")
            elif entry and (part := self.part(entry)):
                self._include(part.node, included, (*within, name))
                included[name] = part
                continue
            raise _Unusable

    def _join(self, entry: Entry, pieces: list[Piece]) -> Table:
        taken: dict[str, Position] = {}
        inputs = by_name((item for piece in pieces for item in piece.inputs), taken, self._problems)
        # A value that a part also lists under `needs` is a default, which the table may replace.
        defined = [(item, item.name in section(piece.node, "needs")) for piece in pieces for item in piece.values]
        firm = {*inputs, *(item.name for item, default in defined if not default)}
        kept = (item for item, default in defined if not (default and item.name in firm))
        values = by_name(kept, taken, self._problems)
        outputs = {name: kind for piece in pieces for name, kind in piece.outputs.items() if name in values}
        self._check_complete(entry, pieces, taken)
        groups, unsupported = self._placement(pieces)
        layout = self._stated_once(pieces, "struct")
        table = Table(
            name=entry.name,
            about=prose(entry.body),
            at=entry.at,
            groups=MappingProxyType(groups),
            unsupported=unsupported,
            inputs=MappingProxyType(inputs),
            values=MappingProxyType(values),
            outputs=MappingProxyType(outputs),
            require=tuple(sorted((check for piece in pieces for check in piece.require), key=lambda c: c.promise)),
            warn=tuple(check for piece in pieces for check in piece.warn),
            parts=tuple(piece.name for piece in pieces[:-1]),
            overlay=entry.overlay,
            tile_rows=next(iter(known_outputs(self._tile_rows(pieces), outputs, self._problems)), None),
            support=read_support(
                section(self._stated_once(pieces, "support"), "support"),
                inputs,
                Vocabulary(self._dtypes, self._hardware.arch_named),
                self._problems,
            ),
            former=self._former(pieces, taken),
            uses_api_reserve=any(piece.node.get("uses_api_reserve") for piece in pieces),
            no_kernel={
                arch: at
                for piece in pieces
                for name, at in items(piece.node, "no_kernel")
                if (arch := self._hardware.arch_named(name, at))
            },
            context={
                name: (str(text).lower() if isinstance(text, bool) else str(text), stated.value_at[name])
                for stated in (section(piece.node, "context") for piece in pieces)
                for name, text in stated.items()
            },
        )
        templates = [(piece.name, section(piece.node, "templates")) for piece in (pieces[-1], *pieces[:-1])]
        data = self._stated_once(pieces, "data")
        if data or any(stated for _, stated in templates):
            table = with_cases(table, templates, data or layout, self._problems, self.structs)
        else:
            table = table._replace(struct=self._struct(layout, outputs))
        stated = (pair for piece in pieces for pair in items(piece.node, "in_bytes"))
        in_bytes = [*known_outputs(stated, table.outputs, self._problems)]
        table = table._replace(
            in_bytes=frozenset(in_bytes + [name for name in table.outputs if name.endswith("_bytes")])
        )
        signature = section(self._stated_once(pieces, "signature"), "signature")
        overloads = [
            read_overloads(table, node, at, signature, self._dtypes, self._problems)
            for node, at in items(entry.body, "reproduces")
        ]
        found = (overload for group in overloads for overload in group)
        return table._replace(
            reproduces=tuple(each._replace(adapter=each.adapter._replace(overlay=entry.overlay)) for each in found)
        )

    def _former(self, pieces: list[Piece], defined: dict[str, Position]) -> dict[str, Former]:
        """A table that defines the former name itself keeps its own meaning of it."""
        owners, found = {piece.name for piece in pieces}, {}
        for key, entry in self._sources.entries("renamed").items():
            owner, _, name = key.rpartition(".")
            if owner in owners and name not in defined and entry.body is not REPORTED:
                stated = entry.body if isinstance(entry.body, Map) else {"to": entry.body}
                found[name] = Former(stated["to"], printable(" ".join(stated.get("warn", "").split())))
                if stated["to"] not in defined:
                    self._problems.add(entry.at, f"{owner} has no {stated['to']}; {suggestion(stated['to'], defined)}")
        return found

    def _check_complete(self, entry: Entry, pieces: list[Piece], defined: dict[str, Position]) -> None:
        lacking = [
            f"{piece.name} needs {name} ({about}); define it under `values` or `inputs`"
            for piece in pieces
            for name, about in section(piece.node, "needs").items()
            if name not in defined
        ]
        for keys in (["archs"], ["outputs", "templates", "data"]):
            if not any(key in piece.node for piece in pieces for key in keys):
                lacking.append(f"{entry.name} has no `{keys[0]}`; add them")
        for message in lacking:
            self._problems.add(entry.at, message)
        if lacking:
            raise _Unusable

    def _stated_once(self, pieces: list[Piece], key: str) -> Map:
        """The table or part that states `key`; an empty one if none does."""
        stating = [piece.node for piece in pieces if key in piece.node]
        for node in stating[1:]:
            self._problems.add(node.key_at[key], f"`{key}` is already given at {stating[0].key_at[key]}; keep one")
        return stating[0] if stating else Map(pieces[-1].node.at)

    def _placement(self, pieces: list[Piece]) -> tuple[dict[str, str], frozenset[str]]:
        node = self._stated_once(pieces, "archs")
        named = section(node, "archs")
        lists = [("", items(node, "archs")), *((group, items(named, group)) for group in named)]
        lists += [("`unsupported`", items(piece.node, "unsupported")) for piece in pieces]
        groups: dict[str, str] = {}
        for group, members in lists:
            for name, at in members:
                arch = self._hardware.arch_named(name, at)
                if arch in groups:
                    both = f"in both {groups[arch] or '`archs`'} and {group}" if groups[arch] != group else "here twice"
                    self._problems.add(at, f"{arch} is {both}; keep it in one group")
                elif arch:
                    groups[arch] = group
        unsupported = frozenset(arch for arch, group in groups.items() if group == "`unsupported`")
        return {arch: group for arch, group in groups.items() if arch not in unsupported}, unsupported

    def _tile_rows(self, pieces: list[Piece]) -> list[tuple[str, Position]]:
        node = self._stated_once(pieces, "tile_rows")
        return [(node["tile_rows"], node.value_at["tile_rows"])] if node else []

    def _struct(self, node: Map, outputs: dict[str, str]) -> Struct | None:
        stated = node.get("struct")
        if isinstance(stated, str) and self.structs.declared(stated, node.value_at["struct"]):
            self._problems.add(node.value_at["struct"], f"{stated} is declared under `structs`; fill it with `data`")
        if not isinstance(stated, Map):
            return Struct(stated, tuple(outputs)) if stated else None
        fields = known_outputs(items(stated, "fields"), outputs, self._problems)
        return Struct(stated["name"], fields or tuple(outputs))
