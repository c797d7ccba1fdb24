"""List chips with their architectures, UB sizes and vector cores, and the other facts of a named one."""

import argparse
from collections.abc import Iterator, Sequence

from ..api.ruleset import load
from ..hardware.facts import ARCH, CHIP
from ..hardware.targets import Chip, Hardware
from .options import add_common
from .output import print_json, print_table

_HEADINGS = {"ub_bytes": "UB bytes", "usable_ub_bytes": "usable UB bytes", "vector_cores": "vector cores"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="only this architecture, family or chip, with all its facts")
    parser.add_argument("--wide", action="store_true", help="a column for every fact of a chip")
    add_common(parser)


def run(options: argparse.Namespace) -> int:
    hardware = load(*options.rules).library.hardware
    chips = list(hardware.chips.values())
    target = hardware.target(options.name) if options.name else None
    if target:
        whole_arch = [chip for chip in chips if chip.arch == target.arch]
        chips = whole_arch if target.kind == "architecture" else list(target.chips)
    if options.json:
        print_json([_record(hardware, chip) for chip in chips])
        return 0
    if target:
        print_table(["fact", "value", "meaning"], _fact_rows(hardware, target.arch, chips), numeric=(1,))
        print()
    names = [fact.short for fact in hardware.facts_of(CHIP)] if options.wide else list(_HEADINGS)
    headings = ["chip", "family", "architecture", *(_HEADINGS.get(name, name) for name in names)]
    rows = ([chip.name, chip.family, chip.arch, *map(chip.fact, names)] for chip in chips)
    print_table(headings, (["" if cell is None else cell for cell in row] for row in rows), range(3, len(headings)))
    return 0


def _record(hardware: Hardware, chip: Chip) -> dict[str, object]:
    of_arch = hardware.arch_facts(chip.arch)
    return {
        "name": chip.name,
        "family": chip.family,
        "arch": chip.arch,
        **{fact.short: chip.fact(fact.short) for fact in hardware.facts_of(CHIP)},
        "arch_facts": {fact.short: of_arch.get(fact.short) for fact in hardware.facts_of(ARCH)},
    }


def _fact_rows(hardware: Hardware, arch: str, chips: Sequence[Chip]) -> Iterator[list[str]]:
    of_arch = hardware.arch_facts(arch)
    for fact in hardware.facts_of(ARCH):
        yield [fact.name, _span([of_arch.get(fact.short)]), fact.about]
    for fact in hardware.facts_of(CHIP):
        yield [fact.name, _span([chip.fact(fact.short) for chip in chips]), fact.about]


def _span(values: list[int | None]) -> str:
    known = [value for value in values if value is not None]
    if not known or len(known) < len(values):
        return "unknown"
    return str(known[0]) if min(known) == max(known) else f"{min(known)} to {max(known)}"
