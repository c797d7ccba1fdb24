"""The tables of one rule set, read and resolved as they are asked for."""

from collections.abc import Iterable, Mapping, Sequence
from threading import RLock
from types import MappingProxyType

from ..errors import InputError, Position, Problems, listed, quoted, suggestion
from ..graph.builtins import FORMS, SIGNATURES, bind_functions
from ..hardware.targets import Hardware, Target
from ..loading.assemble import Assembler
from ..loading.definitions import read_body, read_example
from ..loading.files import RuleFile
from ..loading.layouts import beside
from ..loading.migrate import kernel_of
from ..loading.model import (
    AS_VENDOR,
    IN_TILE,
    Definition,
    Example,
    Overload,
    Table,
    Vocabulary,
    expressions_in,
    operators_in,
    tables_in,
)
from ..loading.reader import Map, section
from ..loading.sources import Entry, Sources
from .passes import resolve
from .placement import Placement, except_keys
from .program import Program
from .support import support_on
from .unit import Context


class Library:
    """Methods that a call depends on raise RuleError. The others add to `problems` and carry on, for `check`."""

    def __init__(self, files: Sequence[RuleFile]) -> None:
        self.lock = RLock()
        self.problems = Problems()
        self.sources = Sources(files, self.problems)
        self.hardware = Hardware(self.sources, self.problems)
        self.dtypes = self.hardware.dtypes
        functions = MappingProxyType(bind_functions(self.dtypes))
        self.context = Context(
            self.hardware,
            self.dtypes,
            functions,
            self.problems,
            self.called_table,
            self.known_table,
            self.replacements,
            self.is_overlay,
        )
        words, outer = Vocabulary(self.dtypes, self.hardware.arch_named), {*SIGNATURES, *FORMS, *self.dtypes.bits}
        self.assembler = Assembler(self.sources, words, outer | {AS_VENDOR}, self.problems)
        self._assembled: dict[str, Table | None] = {}
        self._tables: dict[str, Table | None] = {}  # in today's forms
        self._in_tile: dict[tuple[str, str], Table] = {}
        self._examples: dict[tuple[str, Position], list[tuple[str, Example]]] = {}
        self._texts: dict[Position, str] = {}
        self._replacements: dict[str, Mapping[str, Definition]] = {}
        self.sources.open_overlays()  # they decide what a name means
        for name, found in self.hardware.architectures.items():
            models = {self.sources.meant("tables", key, found.entry.at): arch for key, arch in found.like_for.items()}
            self.hardware.architectures[name] = found._replace(like_for=MappingProxyType(models))

    def find_table(self, name: str) -> Table | None:
        """None if it does not exist or is beyond repair."""
        with self.lock:
            if name not in self._tables and self.sources.find("tables", name):
                table = self._assemble(name)
                if table and not self.is_shipped(table.at):
                    table = self.sources.older.table(table, self)
                self._tables[name] = table
            return self._tables.get(name)

    def assembled(self, name: str, at: Position) -> Table | None:
        """As it is written, perhaps in older forms."""
        meant = self.sources.meant("tables", name, at)
        return self._assemble(meant) if self.sources.has_table(meant) else None

    def _assemble(self, name: str) -> Table | None:
        if name not in self._assembled and (entry := self.sources.find("tables", name)):
            self._assembled[name] = self.assembler.table(entry)
        return self._assembled[name]

    def all_tables(self) -> list[Table]:
        with self.lock:
            self.sources.open_all()
            return [table for name in sorted(self.sources.entries("tables")) if (table := self.find_table(name))]

    def examples(self, table: Table) -> tuple[Example, ...]:
        """Those beside the table, then those that stand apart. Calls of vendor functions are left out."""
        return tuple(example for function, example in self.all_examples(table) if not function)

    def all_examples(self, table: Table, only_overlays: bool = False) -> list[tuple[str, Example]]:
        """Each with the vendor function that it calls, or ""."""
        with self.lock:
            only_overlays |= self.is_overlay(table.at)
            self.sources.open_mentioning(table.name, as_key=True)
            apart = [entry for entry in self.sources.examples(only_overlays) if entry.name == table.name]
            found = [] if only_overlays and not self.is_overlay(table.at) else self.own_examples(table)
            return found + [pair for entry in apart for pair in self._read_examples(table, entry)]

    def own_examples(self, table: Table) -> list[tuple[str, Example]]:
        entry = self.sources.find("tables", table.name)
        if not entry or "examples" not in entry.body:
            return []
        beside = entry._replace(body=entry.body["examples"], at=entry.body.key_at["examples"])
        return self._read_examples(table, beside)

    def _read_examples(self, table: Table, entry: Entry) -> list[tuple[str, Example]]:
        key = entry.name, entry.at
        if key not in self._examples:
            nodes = self.sources.valid_examples(entry.body, entry.at)
            read = ((node.get("function", ""), read_example(node)) for node in nodes)
            self._examples[key] = [(name, self.sources.older.example(table, example)) for name, example in read]
        return self._examples[key]

    def called_table(self, name: str, at: Position, problems: Problems) -> Table | None:
        plain = name.removeprefix(IN_TILE)
        meant = self.sources.meant("tables", plain, at)
        table = self.find_table(meant)
        if meant not in self._tables and not self.sources.has_unreadable_file:
            problems.add(at, f"unknown table {quoted(plain)}; {self._table_hint(plain)}")
        return self._for_tiles(table, at) if table and plain != name else table

    def known_table(self, name: str, at: Position) -> Table | None:
        """Unlike a name that must exist, this one is not worth parsing every file for."""
        table = self.assembled(name.removeprefix(IN_TILE), at)
        if table is None or (table.overlay and self.is_shipped(at)):
            return None
        return self.called_table(name, at, self.problems)

    def _for_tiles(self, table: Table, at: Position) -> Table:
        kernel = self.known_table(kernel_of(table.name), at)
        key = table.name, kernel.name if kernel else ""
        if key not in self._in_tile:
            self._in_tile[key] = self.sources.older.in_tile(table, kernel, self)
        return self._in_tile[key]

    def table(self, name: object) -> Table:
        typed = name.strip() if isinstance(name, str) else "?"
        with self.lock:
            found = (self.find_table(self.sources.meant("tables", spelling)) for spelling in (typed, typed.lower()))
            table = next(filter(None, found), None)
        self.problems.raise_any()
        if table is None:
            raise InputError(f"unknown table {quoted(name)}; {self._table_hint(typed)}")
        return table

    def _table_hint(self, name: str) -> str:
        names = list(self.sources.entries("tables"))
        if family := [other for other in names if other.startswith(f"{name.lower()}.")]:
            return f"did you mean {listed(family, 'or')}?"
        if name.isalnum() and name[0].isupper() and (overloads := self.overloads(name)):
            return f"that is the vendor's name for {listed(sorted({found.table for found in overloads}))}"
        return suggestion(name, names, "`tilerules list` shows them all")

    def dependencies(self, table: Table) -> set[str]:
        """Its parts, and the tables that it or its vendor functions may use, also through any `except`."""
        owners = [table, *{id(each.adapter.values): each.adapter for each in table.reproduces}.values()]
        stated = [value.body for owner in owners for value in owner.values.values()]
        keys = except_keys(table)
        for replacements in map(self.replacements, self.hardware.architectures):
            stated += [replacements[key].body for key in keys & replacements.keys()]
        formulas = expressions_in((*stated, *((owner.require, owner.warn) for owner in owners)))
        named = {(name, formula.at) for formula in formulas for name in tables_in(formula.tree)}
        for operator in (operator for body in stated for operator in operators_in(body)):
            for typed in (operator.table, operator.table.lower()):
                size = self.sources.meant("tables", typed, operator.at)
                named |= {(name, operator.at) for name in (size, beside(size, "tiling"), kernel_of(size))}
        return {*table.parts, *table.structs, *(self.sources.meant("tables", name, at) for name, at in named)}

    def tables_using(self, names: Iterable[str], among: Iterable[Table] | None = None) -> list[Table]:
        """The tables of these names, and those that include or call one of them at any remove."""
        reached = set(names)
        tables = list(self.all_tables() if among is None else among) if reached else []
        waiting = {table.name: self.dependencies(table) for table in tables}
        while more := {name for name, needed in waiting.items() if not reached.isdisjoint(needed)} - reached:
            reached |= more
        return [table for table in tables if table.name in reached]

    def likely_users(self, names: Iterable[str]) -> list[Table]:
        """The tables worth parsing first, in a search for those that use these names. Text proves nothing."""
        reached, waiting = set(), set(names)
        while waiting:
            reached |= waiting
            found = [entry for name in waiting for kind in ("parts", "tables") for entry in self._holding(kind, name)]
            waiting = {entry.name for entry in found} - reached
        entries = [entry for entry in self.sources.opened("tables") if entry.name in reached]
        return [table for entry in entries if (table := self.find_table(entry.name))]

    def _holding(self, kind: str, word: str) -> list[Entry]:
        self.sources.open_mentioning(word)
        entries = self.sources.opened(kind)
        self._texts.update({entry.at: repr(entry.body) for entry in entries if entry.at not in self._texts})
        return [entry for entry in entries if word in self._texts[entry.at]]

    def overloads(self, function: str) -> list[Overload]:
        """Every way to call a vendor function, fewest parameters first."""
        found = self.stated_overloads(function)
        added = [overload for overload in found if self.is_overlay(overload.at)]
        return sorted(added or found, key=lambda overload: len(overload.adapter.inputs))

    def stated_overloads(self, function: str) -> list[Overload]:
        """With those that an overlay shadows."""
        with self.lock:
            tables = [self.find_table(entry.name) for entry in self._holding("tables", function)]
            found = [each for table in tables if table for each in table.reproduces if each.function == function]
            return found or [
                each for table in self.all_tables() for each in table.reproduces if each.function == function
            ]

    def replacements(self, arch: str) -> Mapping[str, Definition]:
        """An architecture's own `except`, by the names that its values have today."""
        if arch not in self._replacements:
            body = self.hardware.architectures[arch].entry.body
            stated = section(body, "except") if isinstance(body, Map) else Map(Position(""))
            found: dict[str, Definition] = {}
            for written, node in stated.items():
                at = stated.key_at[written]
                formula = read_body(node, stated.value_at[written], self.problems)
                value = Definition(self._key_meant(written, at), (), formula, at, arch)
                value = value if self.is_shipped(at) else self.sources.older.replacement(value, self)
                if (first := found.setdefault(value.name, value)) is not value:
                    self.problems.add(at, f"{value.name} is already replaced at {first.at}, by another name; keep one")
            self._replacements[arch] = found
        return self._replacements[arch]

    def _key_meant(self, key: str, at: Position) -> str:
        """A key of `except`, with its owner as that is indexed."""
        for dots in (1, 2):  # 2 for OWNER.TEMPLATE.VALUE
            written = key.rsplit(".", dots)[0]
            if meant := {self.sources.meant(kind, written, at) for kind in ("tables", "parts")} - {written}:
                return min(meant) + key.removeprefix(written)
        return key

    def is_shipped(self, at: Position) -> bool:
        return at.file in self.sources.shipped_labels

    def lineages(self, table: Table) -> dict[str, list[str]]:
        return {arch: self.hardware.lineage(arch, table.name) for arch in self.hardware.architectures}

    def is_overlay(self, at: Position) -> bool:
        return at.file in self.sources.overlay_labels

    def supports(self, table: Table, arch: str) -> bool:
        return arch in self.hardware.architectures and Placement(table, arch, self.hardware).supported

    def supporting(self, table: Table) -> list[str]:
        """The architectures that a table exists on."""
        return [arch for arch in self.hardware.architectures if self.supports(table, arch)]

    def program(self, table: Table, target: Target, folded: bool = True) -> Program:
        """Unfolded, it keeps every value and row as written, for tracing."""
        with self.lock:
            placement = Placement(table, target.arch, self.hardware)
            if not placement.supported:
                verb = "is not supported on" if placement.stands_as else "has no rules for"
                support = support_on(table, placement.lineage)
                instead = f", so use {support.instead} there" if support and support.instead else ""
                raise InputError(f"{table.name} {verb} {target}{instead}; it supports {listed(self.supporting(table))}")
            return resolve(table, target, self.context, folded)

    def adapter(self, overload: Overload, target: Target, folded: bool = True) -> Program:
        """From a vendor function's parameters to its table's inputs. It is placed as its table is."""
        as_table = overload.adapter._replace(name=overload.table)
        return self.program(as_table, target, folded)._replace(name=overload.function)
