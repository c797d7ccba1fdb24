"""What a table takes and gives, as plain data."""

from typing import Any

from ..backends.columns import fields
from ..graph.structs import offsets
from ..loading.model import Input, StatedCase, Table
from ..resolve.library import Library
from ..resolve.placement import Placement
from ..resolve.program import Case
from ..resolve.support import lacks_kernel, support_on


def vendor_functions(table: Table) -> list[str]:
    return list(dict.fromkeys(overload.function for overload in table.reproduces))


def support_text(table: Table, arch: str, library: Library) -> str:
    """What the vendor documents; empty where it does not say."""
    support = support_on(table, library.hardware.lineage(arch, table.name))
    if support is None:
        return ""
    if not support.exists:
        return f"none; use {support.instead}" if support.instead else "none"
    return "; ".join(f"{name} {', '.join(names)}" for name, names in support.only) or "supported"


def describe(table: Table, library: Library) -> dict[str, Any]:
    architectures = library.supporting(table)
    groups: dict[str, list[str]] = {}
    for arch in architectures:
        groups.setdefault(Placement(table, arch, library.hardware).group, []).append(arch)
    types, cases = table.outputs, {}
    if architectures:
        program = library.program(table, library.hardware.of_architecture(architectures[0]), folded=False)
        types, cases = program.outputs, dict(program.cases)
    return {
        "name": table.name,
        "about": table.about,
        "file": table.at.file,
        "line": table.at.line,
        "inputs": {name: _input(found) for name, found in table.inputs.items()},
        "outputs": {name: {"type": types[name], "unit": "bytes" if name in table.in_bytes else None} for name in types},
        "struct": table.struct.name if table.struct else None,
        "templates": [_template(stated, cases.get(stated.template)) for stated in table.cases],
        "architectures": architectures,
        "no_kernel": [
            arch for arch in architectures if lacks_kernel(table, library.hardware.lineage(arch, table.name))
        ],
        "promises": list(dict.fromkeys(check.holds.text for check in table.require if check.promise)),
        "context": {name: text for name, (text, _) in table.context.items()},
        "support": {arch: text for arch in architectures if (text := support_text(table, arch, library))},
        "groups": {name: members for name, members in groups.items() if name},
        "vendor_functions": vendor_functions(table),
    }


def _template(stated: StatedCase, linked: Case | None) -> dict[str, Any]:
    """A table with `data` and no templates has one, with no name."""
    data = linked.data if linked else None
    struct = {"name": data.name, "bytes": offsets(data)[1], "fields": dict(fields(data, ""))} if data else None
    return {"name": stated.template, "about": stated.about, "outputs": list(stated.outputs), "struct": struct}


def _input(found: Input) -> dict[str, Any]:
    return {
        "type": f"list[{found.longest}]" if found.is_list else found.kind,
        "choices": list(found.choices),
        "choices_by_arch": {key: list(choices) for key, choices, _ in found.by_arch},
        "default": found.default.text if found.default else None,
        "signed": found.signed,
        "optional": found.optional,
        "about": found.about,
    }
