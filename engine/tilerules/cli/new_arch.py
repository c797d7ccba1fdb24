"""Print a commented overlay for a new architecture, with the facts that it can change."""

import argparse

from ..api.ruleset import load
from ..tools.new_arch import write_overlay
from ..tools.platform_file import read_platform
from .options import add_rules


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="the new architecture; with --ini, leave it out to add only the chip")
    parser.add_argument("--like", metavar="ARCH", help="the architecture to follow; default: the one that --ini names")
    parser.add_argument("--ini", metavar="FILE", help="a CANN platform file, for the chip's name and facts")
    more = parser.add_mutually_exclusive_group()
    more.add_argument("--table", action="append", default=[], help="also offer this table's choices; repeatable")
    more.add_argument("--all", action="store_true", help="also offer every table's other models and coefficients")
    add_rules(parser)


def run(options: argparse.Namespace) -> int:
    library = load(*options.rules).library
    platform = read_platform(options.ini, library.hardware.facts.values()) if options.ini else None
    tables = library.all_tables() if options.all else [library.table(name) for name in dict.fromkeys(options.table)]
    print(write_overlay(library, options.name, options.like, platform, tables))
    return 0
