"""Writes docs/operators.md from the rules. Run it after changing a table's name, architectures or functions."""

from pathlib import Path

import tilerules
from tilerules.tools.describe import vendor_functions

PAGE = Path(__file__).resolve().parent / "operators.md"


def page() -> str:
    rules = tilerules.load()
    every = rules.architectures()
    families: dict[str, list[str]] = {}
    for name in rules.tables():
        table, archs = rules.library.table(name), rules.architectures(name)
        file = Path(table.at.file)
        link = f"[`{name}`](../rules/{file.parent.name}/{file.name})"
        functions = ", ".join(f"`{function}`" for function in vendor_functions(table))
        row = f"| {link} | {functions} | {'all' if archs == every else ', '.join(archs)} |"
        families.setdefault(file.parent.name, []).append(row)
    lines = [
        "# Operators",
        "",
        "Generated from the rules by `python docs/make_operators.py`. `tilerules show TABLE` gives a table's inputs.",
        f'"all" is {", ".join(every)}.',
    ]
    for family, rows in sorted(families.items()):
        lines += ["", f"## {family.capitalize()}", "", "| Table | Vendor functions | Architectures |", "|---|---|---|"]
        lines += rows
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
