"""Mistakes that change no answer today, but hide one: unused values, unplaced architectures, shadowed names."""

from collections.abc import Collection, Iterator

from ...errors import listed
from ...graph.builtins import FORMS, SIGNATURES
from ...graph.structs import Record, records_in, unfilled
from ...loading.model import CHOICE, StatedStruct, Table
from ...loading.reader import REPORTED, Map
from ...loading.syntax import FAULTY
from ...resolve.dependents import names_read, reached
from ...resolve.library import Library
from ...resolve.link import link
from ...resolve.placement import Placement
from ...resolve.typecheck import Meter

_BUILT_IN = {*SIGNATURES, *FORMS}


def report_unplaced(library: Library, tables: list[Table]) -> None:
    hardware = library.hardware
    bodies = [(arch, arch.entry.body) for arch in hardware.architectures.values()]
    roots = [arch for arch, body in bodies if isinstance(body, Map) and "like" not in body]
    for arch in roots:
        if arch.entry.overlay:
            message = f"the shipped tables neither place {arch.name} nor mark it as unsupported; give it `like`"
            library.problems.add(arch.entry.at, message)
    names = [arch.name for arch in roots if not arch.entry.overlay]
    for table in tables:
        unplaced = [name for name in names if Placement(table, name, hardware).stands_as is None]
        if unplaced and not library.is_overlay(table.at):  # a table of one's own lists only what it targets
            message = f"{table.name} does not place {listed(unplaced)}; list each under `archs` or `unsupported`"
            library.problems.add(table.at, message)


def report_unused(library: Library, tables: list[Table], whole: bool) -> None:
    replacements = [found for arch in library.hardware.architectures for found in library.replacements(arch).values()]
    replacing = names_read(tuple(replacements))
    used = {table.values[name].at for table in tables for name in _reached(table, replacing)}
    for table in tables:
        for value in table.values.values():
            if value.at not in used and (whole or library.is_overlay(value.at)):
                library.problems.add(value.at, f"the value {value.name} is unused; use it or remove it")
    included = {part for table in tables for part in table.parts}
    for entry in library.sources.opened("parts"):
        if entry.name in included or entry.body is REPORTED or not (whole or entry.overlay):
            continue
        if entry.overlay:  # a shipped part may be there for overlays alone
            library.problems.add(entry.at, f"the part {entry.name} is unused; include it or remove it")


def report_unlike_structs(library: Library, tables: list[Table]) -> None:
    """A kernel has one definition of a struct. A shipped one may be a C++ template, which differs between tables."""
    first: dict[tuple[str, ...], tuple[Record, str]] = {}
    for table in tables:
        own = {name for case in table.cases for name in _own_structs(library, case.data)}
        own.update([table.struct.name] if table.struct and table.overlay else [])
        for arch in library.supporting(table) if own or table.cases else ():
            program = link(table, library.hardware.of_architecture(arch), library.context, Meter())
            for template, (_, data) in program.cases.items():
                place = f"the template {template} of {table.name}" if template else table.name
                for record in records_in(unfilled(data)) if data else ():
                    other, there = first.setdefault((record.name, arch, table.name), (record, place))
                    if other == record and record.name in own:
                        other, there = first.setdefault((record.name, arch), (record, place))
                    if other != record:
                        message = f"the struct {record.name} has one layout in {there}, and another in {place}"
                        library.problems.add(table.at, f"{message}; declare it once under `structs`, or rename one")


def _own_structs(library: Library, stated: object) -> Iterator[str]:
    if isinstance(stated, StatedStruct):
        for field in stated.fields:
            yield from [stated.name] * library.is_overlay(field.at)
            yield from _own_structs(library, field.source)


def note_shadowing(library: Library, tables: list[Table]) -> None:
    """Names in a user's tables that hide a built-in or a dtype."""
    sources = library.sources
    skipped = {file.label for file in sources.files if file.shipped}
    faulty = {problem.at for problem in library.problems.sorted()}
    dtypes = {name for name, entry in sources.entries("dtypes").items() if not entry.overlay}
    for table in tables:
        for owner in (table, *(overload.adapter for overload in table.reproduces)):
            named = [(each.name, each.at) for each in owner.values.values()]
            for each in owner.inputs.values():
                named += [(name, each.at) for name in (each.name, *(each.choices if each.kind == CHOICE else ()))]
            for name, at in named:
                if at.file in skipped or at in faulty:
                    continue
                if name in _BUILT_IN or name in dtypes:
                    what = "built-in" if name in _BUILT_IN else "dtype"
                    sources.note(at, f"{name} hides the {what} of that name; rename yours to use that one here")


def _reached(table: Table, replacing: set[str]) -> Collection[str]:
    """The values that outputs and checks read, in any branch. After a fault, all of them."""
    found = reached(table.values, {*table.outputs, *table.roots, *names_read((table.require, table.warn)), *replacing})
    return table.values.keys() if FAULTY.id in found else found & table.values.keys()
