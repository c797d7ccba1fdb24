"""The tables of one rule set, read and resolved as they are asked for."""

import re
from collections.abc import Iterable, Mapping, Sequence
from threading import RLock
from types import MappingProxyType

from ..errors import InputError, Position, Problems, listed, quoted, suggestion
from ..graph.builtins import bind_functions
from ..hardware.dtypes import Dtypes
from ..hardware.targets import Hardware, Target
from ..loading.assemble import Assembler
from ..loading.definitions import read_body, read_example
from ..loading.files import RuleFile
from ..loading.model import Definition, Example, Overload, Program, Table
from ..loading.reader import Map, items, section
from ..loading.sources import Entry, Sources
from .fold import fold
from .link import Context, link
from .placement import Placement
from .typecheck import Meter


class Library:
    """Methods that a call depends on raise RuleError. The others add to `problems` and carry on, for `check`."""

    def __init__(self, files: Sequence[RuleFile]) -> None:
        self.lock = RLock()
        self.problems = Problems()
        self.sources = Sources(files, self.problems)
        self.hardware = Hardware(self.sources, self.problems)
        self.dtypes = Dtypes(self.sources.entries("dtypes").values(), self.problems)
        functions = MappingProxyType(bind_functions(self.dtypes))
        self.context = Context(
            self.hardware, self.dtypes, functions, self.problems, self.called_table, self.replacements
        )
        self.assembler = Assembler(self.sources, self.hardware, self.dtypes, self.problems)
        self._tables: dict[str, Table | None] = {}
        self._examples: dict[str, tuple[Example, ...]] = {}
        self._words: dict[Position, frozenset[str]] = {}
        self._replacements: dict[str, Mapping[str, Definition]] = {}

    def find_table(self, name: str) -> Table | None:
        """None if it does not exist or is beyond repair."""
        with self.lock:
            if name not in self._tables and (entry := self.sources.find("tables", name)):
                self._tables[name] = self.assembler.table(entry)
            return self._tables.get(name)

    def all_tables(self) -> list[Table]:
        with self.lock:
            self.sources.open_all()
            return [table for name in sorted(self.sources.entries("tables")) if (table := self.find_table(name))]

    def examples(self, table: Table) -> tuple[Example, ...]:
        with self.lock:
            if table.name not in self._examples:
                entry = self.sources.find("tables", table.name)
                body = self.sources.validated("tables", entry, examples=True) if entry else None
                nodes = items(body, "examples") if isinstance(body, Map) else []
                self._examples[table.name] = tuple(read_example(node) for node, _ in nodes)
            return self._examples[table.name]

    def called_table(self, name: str, at: Position, problems: Problems) -> Table | None:
        table = self.find_table(name)
        if name not in self._tables and not self.sources.has_unreadable_file:
            problems.add(at, f"unknown table {quoted(name)}; {self._table_hint(name)}")
        return table

    def table(self, name: object) -> Table:
        typed = name.strip() if isinstance(name, str) else "?"
        table = self.find_table(typed) or self.find_table(typed.lower())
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

    def tables_using(self, names: Iterable[str]) -> list[Table]:
        """The tables of these names, and those that include or call one of them at any remove."""
        reached = set(names)
        waiting = set(reached)
        while waiting:
            for name in waiting:
                self.sources.open_mentioning(name)
            entries = [*self.sources.opened("parts"), *self.sources.opened("tables")]
            waiting = {entry.name for entry in entries if not waiting.isdisjoint(self.mentions(entry))} - reached
            reached |= waiting
        entries = [entry for entry in self.sources.opened("tables") if entry.name in reached]
        return [table for entry in entries if (table := self.find_table(entry.name))]

    def mentions(self, entry: Entry) -> frozenset[str]:
        """Every word in it, read without resolving it."""
        if entry.at not in self._words:
            self._words[entry.at] = frozenset(re.findall(r"[\w.]+", re.sub(r"\\[nrt]", " ", repr(entry.body))))
        return self._words[entry.at]

    def overloads(self, function: str) -> list[Overload]:
        """Every way to call a vendor function, fewest parameters first."""
        with self.lock:
            self.sources.open_mentioning(function)
            entries = [entry for entry in self.sources.opened("tables") if function in self.mentions(entry)]
            tables = [self.find_table(entry.name) for entry in entries]
        found = [each for table in tables if table for each in table.reproduces if each.function == function]
        return sorted(found, key=lambda overload: len(overload.adapter.inputs))

    def replacements(self, arch: str) -> Mapping[str, Definition]:
        """An architecture's own `except`, by the name that it was written under."""
        if arch not in self._replacements:
            body = self.hardware.architectures[arch].entry.body
            stated = section(body, "except") if isinstance(body, Map) else Map(Position(""))
            self._replacements[arch] = {
                key: Definition(key, (), read_body(node, stated.value_at[key], self.problems), stated.key_at[key], arch)
                for key, node in stated.items()
            }
        return self._replacements[arch]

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
                raise InputError(f"{table.name} {verb} {target}; it supports {listed(self.supporting(table))}")
            program = link(table, target, self.context, Meter())
            self.problems.raise_any()
            return fold(program)[0] if folded else program

    def adapter(self, overload: Overload, target: Target, folded: bool = True) -> Program:
        """From a vendor function's parameters to its table's inputs. It is placed as its table is."""
        as_table = overload.adapter._replace(name=overload.table)
        return self.program(as_table, target, folded)._replace(name=overload.function)
