"""Show the rows that fired, with file and line, and each formula with its numbers filled in."""

import argparse

from ..api.ruleset import load
from ..backends.explain import explain_program
from ..backends.reference import issue_warnings
from ..errors import InputError
from .options import add_call, add_common, assignments
from .output import print_json, print_warnings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_call(parser, "an architecture, chip or family")
    add_common(parser)


def run(options: argparse.Namespace) -> int:
    if len(options.arch) > 1:
        raise InputError("explain takes one --arch; `calc` compares several")
    program = load(*options.rules).program(options.table, options.arch[0] if options.arch else None, folded=False)
    explanation = explain_program(program, assignments(options.inputs))
    if options.strict:
        issue_warnings(explanation.result.warnings, strict=True)
    if options.json:
        print_json(explanation.as_dict())
    else:
        print(explanation)
        print_warnings(explanation.result.warnings)
    return 0
