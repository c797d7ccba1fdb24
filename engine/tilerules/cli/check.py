"""Report every mistake in rule files, run their examples, and list the rows that no example reaches."""

import argparse
import os

from ..errors import Problem, printable
from ..tools.checker import check
from .options import add_common
from .output import print_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="overlays or a whole rules folder; default: the rules in use"
    )
    parser.add_argument(
        "--format",
        choices=["text", "json", "github"],
        default="text",
        help="github prints workflow annotations",
    )
    parser.add_argument("--github", dest="format", action="store_const", const="github", help="same as --format github")
    add_common(parser)


def run(options: argparse.Namespace) -> int:
    report = check(*options.rules, *options.paths)
    if options.json or options.format == "json":
        problems = [{**problem.at._asdict(), "message": problem.message} for problem in report.problems]
        print_json({**report._asdict(), "problems": problems})
    else:
        for problem in report.problems:
            print(_annotation(problem) if options.format == "github" else problem)
        count = len(report.problems)
        checked = f"{report.tables} tables, {report.examples} examples, {report.rows} rows reached"
        print(f"{count} problem{'s' * (count > 1)}" if count else f"no problems: {checked}")
    return 1 if report.problems else 0


def _annotation(problem: Problem) -> str:
    file, line, column = problem.at
    path = printable(os.path.relpath(file)).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
    return f"::error file={path},line={line},col={column}::{printable(problem.message).replace('%', '%25')}"
