"""Describe a table: its inputs with their defaults, its outputs, and the architectures that it exists on."""

import argparse
from typing import Any

from ..api.ruleset import load
from ..errors import printable
from ..tools.commands import calc_command
from ..tools.describe import describe
from .options import add_common
from .output import print_json, print_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", help="such as softmax.size")
    add_common(parser)


def run(options: argparse.Namespace) -> int:
    library = load(*options.rules).library
    table = library.table(options.table)
    about = describe(table, library)
    if options.json:
        print_json(about)
        return 0
    print(f"{table.name}: {table.about}\n{table.at.file}:{table.at.line}\n")
    inputs = [
        [name, _takes(found), found["default"] or ("(optional)" if found["optional"] else "(required)"), found["about"]]
        for name, found in about["inputs"].items()
    ]
    print_table(["input", "takes", "default", "about"], inputs)
    print()
    print_table(
        ["output", "type", "unit"],
        ([name, o["type"], o["unit"] or ""] for name, o in about["outputs"].items()),
    )
    if about["templates"]:
        print()
        print_table(["template", "struct", "bytes", "about"], map(_template, about["templates"]), numeric=[2])
    print(f"\narchitectures: {', '.join(about['architectures'])}")
    for group, members in about["groups"].items():
        print(f"  {group}: {', '.join(members)}")
    for label, lines in (
        ("no kernel, so only --as-vendor answers", [", ".join(about["no_kernel"])] * bool(about["no_kernel"])),
        ("documented support", [f"{arch}: {text}" for arch, text in about["support"].items()]),
        ("promises", about["promises"]),
        ("in an operator's context", [f"{name}: {text}" for name, text in about["context"].items()]),
    ):
        if lines:
            print(f"{label}:", *map(printable, lines), sep="\n  ")
    for label, text in (
        ("struct", about["struct"]),
        ("vendor functions", ", ".join(about["vendor_functions"])),
    ):
        if text:
            print(f"{label}: {text}")
    answered = [example for example in library.examples(table) if not example.refused]
    for example in sorted(answered, key=lambda example: example.as_vendor)[:1]:
        print(f"example: {calc_command(table.name, example.arch, example.given, options.rules, example.as_vendor)}")
    return 0


def _template(found: dict[str, Any]) -> list[Any]:
    struct = found["struct"] or {"name": "", "bytes": ""}
    return [found["name"] or "(the only one)", struct["name"], struct["bytes"], found["about"]]


def _takes(found: dict[str, Any]) -> str:
    by_arch = "; ".join(f"{key}: {', '.join(choices)}" for key, choices in found["choices_by_arch"].items())
    return by_arch or ", ".join(found["choices"]) or f"{'signed ' * found['signed']}{found['type']}"
