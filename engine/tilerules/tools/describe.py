"""What a table takes and gives, as plain data."""

from typing import Any

from ..loading.model import Input, Table
from ..resolve.library import Library
from ..resolve.placement import Placement
from ..resolve.support import support_on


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
    types = table.outputs
    if architectures:
        types = library.program(table, library.hardware.of_architecture(architectures[0]), folded=False).outputs
    return {
        "name": table.name,
        "about": table.about,
        "file": table.at.file,
        "line": table.at.line,
        "inputs": {name: _input(found) for name, found in table.inputs.items()},
        "outputs": {name: {"type": types[name], "unit": "bytes" if name in table.in_bytes else None} for name in types},
        "struct": table.struct.name if table.struct else None,
        "architectures": architectures,
        "support": {arch: text for arch in architectures if (text := support_text(table, arch, library))},
        "groups": {name: members for name, members in groups.items() if name},
        "vendor_functions": vendor_functions(table),
    }


def _input(found: Input) -> dict[str, Any]:
    return {
        "type": found.kind,
        "choices": list(found.choices),
        "choices_by_arch": {key: list(choices) for key, choices, _ in found.by_arch},
        "default": found.default.text if found.default else None,
        "about": found.about,
    }
