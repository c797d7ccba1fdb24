"""Show the rows that fired, with file and line, and each formula with its numbers filled in."""

import argparse
from collections.abc import Mapping

from ..api.ruleset import load
from ..backends.explain import Explanation, explain_program
from ..backends.result import Result
from ..errors import InputError
from ..resolve.program import Program
from .call import answer
from .options import add_call, add_common
from .output import print_json, print_warnings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_call(parser, "an architecture, chip or family")
    add_common(parser)


def run(options: argparse.Namespace) -> int:
    def traced(program: Program, inputs: Mapping[str, str]) -> Result:
        explanations.append(explain_program(program, inputs))
        return explanations[0].result

    if len(options.arch) > 1:
        raise InputError("explain takes one --arch; `calc` compares several")
    explanations: list[Explanation] = []
    found = answer(load(*options.rules), options.arch[0] if options.arch else None, options, traced, folded=False)
    warnings, explanation = found.accepted().warnings, explanations[0]._replace(remark=found.remark)
    if options.json:
        print_json(explanation.as_dict())
    else:
        print(explanation)
        print_warnings(warnings)
    return 0
