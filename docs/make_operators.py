"""Writes docs/operators.md. Run it after changing a table's name, architectures, support or vendor functions."""

from pathlib import Path

import tilerules
from tilerules.tools.describe import describe, support_text, vendor_functions

PAGE = Path(__file__).resolve().parent / "operators.md"

INTRODUCTION = """\
# Operators

Generated from the rules by `python docs/make_operators.py`. `tilerules show TABLE` gives a table's inputs.

- **Answers on** is where the vendor's host function gives a number. "all" is
  {every}.
- **No kernel** lists those of them where a call is refused, unless it asks for the vendor's reading.
- **Documented support** is where the vendor documents a kernel, and for which dtypes. A call outside it draws a
  warning, or is refused where the kernel's source rules it out. An architecture that is left out is one that the
  vendor's page does not mention.

Support is model-labelled from Huawei's Ascend C API pages (`docs/zh/api/SIMD-API/高阶API/` in the public repository
asc-devkit, at commit 82b89a15f2), and was not tested on an NPU. Where several operators share a table, it counts as
supported if one of them is.
"""
HEADER = ["| Table | Vendor functions | Answers on | No kernel | Documented support |", "|---|---|---|---|---|"]


def support_cell(rules: tilerules.RuleSet, name: str) -> str:
    """One line for each set of architectures that agree, those without a kernel last."""
    agreeing: dict[str, list[str]] = {}
    for arch in rules.architectures():
        if text := support_text(rules.library.table(name), arch, rules.library):
            agreeing.setdefault(text.removeprefix("dtype "), []).append(arch)
    texts = sorted(agreeing, key=lambda text: text.startswith("none"))
    return "<br>".join(f"{', '.join(agreeing[text])}: {text}" for text in texts)


def page() -> str:
    rules = tilerules.load()
    every = rules.architectures()
    families: dict[str, list[str]] = {}
    for name in rules.tables():
        table, archs = rules.library.table(name), rules.architectures(name)
        file = Path(table.at.file)
        link = f"[`{name}`](../rules/{file.parent.name}/{file.name})"
        functions = ", ".join(f"`{function}`" for function in vendor_functions(table))
        answers_on = "all" if archs == every else ", ".join(archs)
        no_kernel = ", ".join(describe(table, rules.library)["no_kernel"])
        row = f"| {link} | {functions} | {answers_on} | {no_kernel} | {support_cell(rules, name)} |"
        families.setdefault(file.parent.name, []).append(row)
    lines = INTRODUCTION.format(every=", ".join(every)).splitlines()
    for family, rows in sorted(families.items()):
        lines += ["", f"## {family.capitalize()}", "", *HEADER, *rows]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
