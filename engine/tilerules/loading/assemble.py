"""Joins a table and the parts that it includes into one Table."""

from collections.abc import Callable, Container
from types import MappingProxyType

from .. import limits
from ..errors import Position, Problems, quoted, suggestion
from .definitions import by_name, known_outputs, prose, read_checks, read_inputs, read_outputs, read_values
from .model import SHIPPED, Struct, Table, Vocabulary
from .reader import REPORTED, Map, items, section
from .reproduces import read_overloads
from .scopes import Piece, Scopes
from .sources import Entry, Sources
from .structs import Structs
from .support import read_support
from .templates import with_cases


class _Unusable(Exception):
    """A reported fault leaves too little of the table to check."""


def _in_every_template(name: str, pieces: list[Piece]) -> bool:
    stating = [each for piece in pieces for key in ("values", "outputs") for each, _ in piece.in_templates(key)]
    return 0 < stating.count(name) >= sum(len(section(piece.node, "templates")) for piece in pieces)


class Assembler:
    def __init__(self, sources: Sources, words: Vocabulary, outer: Container[str], problems: Problems) -> None:
        """`outer` holds the names that have a meaning outside any table."""
        self._sources = sources
        self._words = words
        self._outer = outer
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
            pieces = [*included.values(), self._piece(entry)]
            if all(piece.overlay == entry.overlay for piece in pieces):
                return self._join(entry, pieces, lambda table: table)
            scopes = Scopes(pieces, self._outer, self._sources.note, self._problems)
            return self._join(entry, scopes.pieces, scopes.kept_apart)
        except _Unusable:
            return None

    def part(self, entry: Entry) -> Piece | None:
        if entry.name not in self._parts:
            body = self._sources.validated("parts", entry)
            self._parts[entry.name] = None if body is REPORTED else self._piece(entry._replace(body=body))
        return self._parts[entry.name]

    def _piece(self, entry: Entry) -> Piece:
        name, node, problems = entry.name, entry.body, self._problems
        values = read_values(name, node, problems)
        outputs, types = read_outputs(name, node, problems)
        inputs = read_inputs(section(node, "inputs"), self._words.dtypes, problems)
        require, ensure, warn = (read_checks(node, key, problems) for key in ("require", "ensure", "warn"))
        return Piece(name, entry.overlay, node, inputs, values + outputs, types, require + ensure, warn)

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
                below = [included[each] for each, _ in items(part.node, "include")]
                included[name] = part._replace(parts=frozenset([name]).union(*(each.parts for each in below)))
                continue
            raise _Unusable

    def _join(self, entry: Entry, pieces: list[Piece], kept_apart: Callable[[Table], Table]) -> Table:
        taken: dict[str, Position] = {}
        inputs = by_name((item for piece in pieces for item in piece.inputs), taken, self._problems)
        # A value that a part also lists under `needs` is a default, which the table may replace.
        defined = [(item, piece.needs(item.name)) for piece in pieces for item in piece.values]
        firm = {*inputs, *(item.name for item, default in defined if not default)}
        kept = (item for item, default in defined if not (default and item.name in firm))
        values = by_name(kept, taken, self._problems)
        outputs = {name: kind for piece in pieces for name, kind in piece.outputs.items() if name in values}
        self._check_complete(entry, pieces, taken)
        groups, unsupported = self._placement(pieces)
        layout = self._stated_once(pieces, "struct")
        support = section(self._stated_once(pieces, "support"), "support")
        everywhere = groups if any(piece.node.get("uses_api_reserve") is True for piece in pieces) else ()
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
            support=read_support(support, inputs, self._words, self._problems),
            uses_api_reserve=frozenset((*everywhere, *self._archs_under(pieces, "uses_api_reserve"))),
            no_kernel=self._archs_under(pieces, "no_kernel"),
            context={
                name: (str(text).lower() if isinstance(text, bool) else str(text), stated.value_at[name])
                for stated in (section(piece.node, "context") for piece in pieces)
                for name, text in stated.items()
            },
        )
        table = kept_apart(table)
        templates = [(piece.name, section(piece.node, "templates")) for piece in (pieces[-1], *pieces[:-1])]
        data = self._stated_once(pieces, "data")
        if data or any(stated for _, stated in templates):
            overlays = self._sources.overlay_labels
            table = kept_apart(with_cases(table, templates, data or layout, self._problems, self.structs, overlays))
        else:
            table = table._replace(struct=self._struct(layout, outputs))
        stated = (pair for piece in pieces for pair in items(piece.node, "in_bytes"))
        in_bytes = [*known_outputs(stated, table.outputs, self._problems)]
        table = table._replace(
            in_bytes=frozenset(in_bytes + [name for name in table.outputs if name.endswith("_bytes")])
        )
        signature = section(self._stated_once(pieces, "signature"), "signature")
        overloads = [
            read_overloads(table, node, at, signature, self._words.dtypes, self._problems)
            for node, at in items(entry.body, "reproduces")
        ]
        found = (overload for group in overloads for overload in group)
        return table._replace(
            reproduces=tuple(each._replace(adapter=each.adapter._replace(overlay=entry.overlay)) for each in found)
        )

    def _check_complete(self, entry: Entry, pieces: list[Piece], defined: dict[str, Position]) -> None:
        lacking = [
            f"{piece.name} needs {name} ({about}); define it under `values` or `inputs`"
            for piece in pieces
            for name, about in section(piece.node, "needs").items()
            if name not in defined and SHIPPED + name not in defined and not _in_every_template(name, pieces)
        ]
        for keys in (["archs"], ["outputs", "templates", "data"]):
            if not any(key in piece.node for piece in pieces for key in keys):
                lacking.append(f"{entry.name} has no `{keys[0]}`; add them")
        for message in lacking:
            self._problems.add(entry.at, message)
        if lacking:
            raise _Unusable

    def _stated_once(self, pieces: list[Piece], key: str) -> Map:
        """The table or part that states `key`; an empty one if none does. A user's hides a shipped one."""
        found = [piece for piece in pieces if key in piece.node]
        stating = [piece.node for piece in found if piece.overlay] or [piece.node for piece in found]
        for part in (piece for piece in found if not piece.overlay and any(each.overlay for each in found)):
            self._sources.note(stating[0].key_at[key], f"`{key}` hides that of {part.name} at {part.node.key_at[key]}")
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
                arch = self._words.arch_named(name, at)
                if arch in groups:
                    both = f"in both {groups[arch] or '`archs`'} and {group}" if groups[arch] != group else "here twice"
                    self._problems.add(at, f"{arch} is {both}; keep it in one group")
                elif arch:
                    groups[arch] = group
        unsupported = frozenset(arch for arch, group in groups.items() if group == "`unsupported`")
        return {arch: group for arch, group in groups.items() if arch not in unsupported}, unsupported

    def _archs_under(self, pieces: list[Piece], key: str) -> dict[str, Position]:
        stated = (pair for piece in pieces for pair in items(piece.node, key))
        return {arch: at for name, at in stated if (arch := self._words.arch_named(name, at))}

    def _struct(self, node: Map, outputs: dict[str, str]) -> Struct | None:
        stated = node.get("struct")
        if isinstance(stated, str) and self.structs.declared(stated, node.value_at["struct"]):
            self._problems.add(node.value_at["struct"], f"{stated} is declared under `structs`; fill it with `data`")
        if not isinstance(stated, Map):
            return Struct(stated, tuple(outputs)) if stated else None
        fields = known_outputs(items(stated, "fields"), outputs, self._problems)
        return Struct(stated["name"], fields or tuple(outputs))
