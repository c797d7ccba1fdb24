"""List the tables, or find them by their names or the vendor's."""

import argparse

from ..api.ruleset import load
from ..errors import InputError, quoted, suggestion
from ..tools.describe import describe, vendor_functions
from .options import add_common
from .output import print_json, print_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="?", default="", help="part of a name, such as softmax or GetSoftMaxMaxTmpSize")
    add_common(parser)


def run(options: argparse.Namespace) -> int:
    rules = load(*options.rules)
    tables = [rules.library.table(name) for name in rules.tables()]
    names = {table.name: [table.name, *vendor_functions(table)] for table in tables}
    found = [table for table in tables if any(_loose(options.text) in _loose(name) for name in names[table.name])]
    if not found:
        every = (name for group in names.values() for name in group)
        hint = suggestion(options.text, every, "`tilerules list` shows them all")
        raise InputError(f"no table or vendor function matches {quoted(options.text)}; {hint}")
    if options.json:
        keys = ("name", "about", "vendor_functions", "architectures", "no_kernel")
        described = (describe(table, rules.library) for table in found)
        print_json([{key: description[key] for key in keys} for description in described])
    else:
        rows = ([table.name, table.about, ", ".join(vendor_functions(table))] for table in found)
        print_table(["table", "about", "vendor functions"], rows)
    return 0


def _loose(name: str) -> str:
    return name.lower().replace("_", "").replace(" ", "")
