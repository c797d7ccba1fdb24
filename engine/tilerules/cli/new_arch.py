"""Print a commented overlay for a new architecture, showing what can be overridden."""

import argparse

from ..api.ruleset import load
from ..tools.new_arch import read_platform, write_overlay
from .options import add_rules


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="the new architecture; with --ini, leave it out to add only the chip")
    parser.add_argument("--like", metavar="ARCH", help="the architecture to follow; default: the one that --ini names")
    parser.add_argument("--ini", metavar="FILE", help="a CANN platform file, for the chip's name, UB size and cores")
    add_rules(parser)


def run(options: argparse.Namespace) -> int:
    platform = read_platform(options.ini) if options.ini else None
    print(write_overlay(load(*options.rules).library, options.name, options.like, platform))
    return 0
