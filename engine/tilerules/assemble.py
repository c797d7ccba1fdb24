"""Joins a table and the parts that it includes into one Table."""

from collections.abc import Iterable
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from . import limits
from .definitions import check_name, prose, read_body, read_checks, read_definition, read_inputs
from .dtypes import Dtypes
from .errors import Position, Problems, quoted, suggestion
from .hardware import Hardware
from .model import CHOICE, RESERVED_OUTPUTS, Check, Definition, Input, Overload, Struct, Table
from .reader import REPORTED, Map, Seq, items, section
from .sources import Entry, Sources

# An adapter's outputs are a table's inputs. The mark keeps them apart from parameters of the same name.
ADAPTED = "="

Named = TypeVar("Named", Input, Definition)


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
    def __init__(self, sources: Sources, hardware: Hardware, dtypes: Dtypes, problems: Problems) -> None:
        self._sources = sources
        self._hardware = hardware
        self._dtypes = dtypes
        self._problems = problems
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
        values, outputs = section(node, "values"), section(node, "outputs")
        defined = [read_definition(name, values, key, problems) for key in values]
        types = {}
        for key in outputs:
            output = read_definition(name, outputs, key, problems)
            check_name(output.name, output.at, problems, RESERVED_OUTPUTS)
            defined.append(output)
            types[output.name] = key.removesuffix(output.name).strip()
        inputs = read_inputs(section(node, "inputs"), self._dtypes, problems)
        require, warn = (read_checks(node, key, problems) for key in ("require", "warn"))
        return Piece(name, node, inputs, defined, types, require, warn)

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
        inputs = self._by_name((item for piece in pieces for item in piece.inputs), taken)
        values = self._by_name((item for piece in pieces for item in piece.values), taken)
        outputs = {name: kind for piece in pieces for name, kind in piece.outputs.items() if name in values}
        self._check_complete(entry, pieces, taken)
        groups, unsupported = self._placement(pieces)
        in_bytes = self._outputs_named((pair for piece in pieces for pair in items(piece.node, "in_bytes")), outputs)
        table = Table(
            name=entry.name,
            about=prose(entry.body),
            at=entry.at,
            groups=MappingProxyType(groups),
            unsupported=unsupported,
            inputs=MappingProxyType(inputs),
            values=MappingProxyType(values),
            outputs=MappingProxyType(outputs),
            require=tuple(check for piece in pieces for check in piece.require),
            warn=tuple(check for piece in pieces for check in piece.warn),
            parts=tuple(piece.name for piece in pieces[:-1]),
            struct=self._struct(self._stated_once(pieces, "struct"), outputs),
            in_bytes=frozenset([*in_bytes, *(name for name in outputs if name.endswith("_bytes"))]),
            tile_rows=next(iter(self._outputs_named(self._tile_rows(pieces), outputs)), None),
        )
        signature = section(self._stated_once(pieces, "signature"), "signature")
        overloads = [self._overloads(table, node, at, signature) for node, at in items(entry.body, "reproduces")]
        return table._replace(reproduces=tuple(overload for group in overloads for overload in group))

    def _by_name(self, found: Iterable[Named], taken: dict[str, Position]) -> dict[str, Named]:
        named = {}
        for item in found:
            if item.name in taken:
                first = taken[item.name]
                self._problems.add(item.at, f"{item.name} is already defined at {first}; remove or rename one")
            else:
                taken[item.name], named[item.name] = item.at, item
        return named

    def _check_complete(self, entry: Entry, pieces: list[Piece], defined: dict[str, Position]) -> None:
        lacking = [
            f"{piece.name} needs {name} ({about}); define it under `values` or `inputs`"
            for piece in pieces
            for name, about in section(piece.node, "needs").items()
            if name not in defined
        ]
        for key in ("archs", "outputs"):
            if not any(key in piece.node for piece in pieces):
                lacking.append(f"{entry.name} has no `{key}`; add them")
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

    def _outputs_named(self, names: Iterable[tuple[str, Position]], outputs: Iterable[str]) -> tuple[str, ...]:
        known = []
        for name, at in names:
            if name in outputs:
                known.append(name)
            else:
                self._problems.add(at, f"{quoted(name)} is not an output; {suggestion(name, outputs)}")
        return tuple(known)

    def _struct(self, node: Map, outputs: dict[str, str]) -> Struct | None:
        stated = node.get("struct")
        if not isinstance(stated, Map):
            return Struct(stated, tuple(outputs)) if stated else None
        fields = self._outputs_named(items(stated, "fields"), outputs)
        return Struct(stated["name"], fields or tuple(outputs))

    def _overloads(self, table: Table, stated: str | Map, at: Position, signature: Map) -> list[Overload]:
        """One entry of `reproduces`. What it leaves out comes from the `signature` of the table or a part."""
        node = Map(at)
        for source in (signature, stated):
            if isinstance(source, Map):
                node.update(source)
                node.value_at.update(source.value_at)
        adapter = self._adapter(table, node)
        returned = section(node, "returns")
        self._outputs_named(((name, returned.value_at[key]) for key, name in returned.items()), table.outputs)
        for name in returned:
            check_name(name, returned.key_at[name], self._problems, RESERVED_OUTPUTS)
        returns = MappingProxyType(dict(returned)) if returned else None
        functions = node.get("functions")
        if isinstance(functions, Map):
            self._outputs_named(((name, functions.value_at[key]) for key, name in functions.items()), table.outputs)
            found = [(name, output, functions.key_at[name]) for name, output in functions.items()]
        else:
            names = items(node, "functions") if isinstance(functions, Seq) else [(str(stated), at)]
            found = [(name, returns, name_at) for name, name_at in names]
        return [Overload(name, table.name, adapter._replace(name=name), gives, at) for name, gives, at in found]

    def _adapter(self, table: Table, node: Map) -> Table:
        problems = self._problems
        taken: dict[str, Position] = {}
        parameters = self._by_name(read_inputs(section(node, "parameters"), self._dtypes, problems), taken)
        helpers, mapped = section(node, "values"), section(node, "inputs")
        values = self._by_name((read_definition(table.name, helpers, key, problems) for key in helpers), taken)
        for name, body in mapped.items():
            at = mapped.key_at[name]
            if name in table.inputs:
                formula = read_body(body, mapped.value_at[name], problems)
                values[ADAPTED + name] = Definition(ADAPTED + name, (), formula, at, table.name)
            else:
                problems.add(at, f"{table.name} has no input {name}; {suggestion(name, table.inputs)}")
        for name, wanted in table.inputs.items():
            if wanted.default is None and name not in mapped:
                problems.add(node.at, f"nothing gives the input {name}; add it under this entry's `inputs`")
        outputs = {name: "" for name in values if name.startswith(ADAPTED)}
        require, warn = (tuple(read_checks(node, key, problems)) for key in ("require", "warn"))
        frozen = MappingProxyType(parameters), MappingProxyType(values), MappingProxyType(outputs)
        adapter = Table(table.name, "", node.at, table.groups, table.unsupported, *frozen, require, warn)
        choices = (name for found in table.inputs.values() if found.kind == CHOICE for name in found.choices)
        return adapter._replace(foreign_choices=tuple(choices))
