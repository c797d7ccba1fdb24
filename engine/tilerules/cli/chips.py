"""List chips with their architectures, UB sizes and vector cores."""

import argparse

from ..api.ruleset import load
from .options import add_common
from .output import print_json, print_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="only this architecture, family or chip")
    add_common(parser)


def run(options: argparse.Namespace) -> int:
    hardware = load(*options.rules).library.hardware
    chips = list(hardware.chips.values())
    if options.name:
        target = hardware.target(options.name)
        whole_arch = [chip for chip in chips if chip.arch == target.arch]
        chips = whole_arch if target.kind == "architecture" else list(target.chips)
    if options.json:
        print_json([chip._asdict() for chip in chips])
    else:
        headings = ["chip", "family", "architecture", "UB bytes", "usable UB bytes", "vector cores"]
        print_table(headings, (["" if fact is None else fact for fact in chip] for chip in chips), numeric=(3, 4, 5))
    return 0
