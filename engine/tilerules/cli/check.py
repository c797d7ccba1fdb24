"""Report every mistake in rule files, run their examples, and list the rows that no example reaches."""

import argparse
import os

from .. import limits
from ..errors import Problem, printable
from ..tools.check.checker import check
from .options import add_common, seconds
from .output import print_json, progress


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
    parser.add_argument(
        "--prove", action="store_true", help="also find dead rows, division by zero, and a silent min above max"
    )
    parser.add_argument(
        "--time-limit", type=seconds, default=limits.PROOF_SECONDS, metavar="SECONDS", help="for each proof"
    )
    add_common(parser)


def run(options: argparse.Namespace) -> int:
    with progress("proving") as update:
        paths = *options.rules, *options.paths
        report = check(*paths, prove=options.prove, time_limit=options.time_limit, progress=update)
    if options.json or options.format == "json":
        located = {key: [_located(each) for each in getattr(report, key)] for key in ("problems", "notices")}
        print_json({**report._asdict(), **located})
    else:
        github = options.format == "github"
        for problem in report.problems:
            print(_annotation(problem, "error") if github else problem)
        for notice in report.notices:
            print(_annotation(notice, "notice") if github else notice._replace(message=f"notice: {notice.message}"))
        for question in report.undecided:
            print(f"undecided: {question}")
        count = len(report.problems)
        counts = {"table": report.tables, "example": report.examples, "row": report.rows}
        checked = f": {', '.join(f'{many} {noun}' + 's' * (many != 1) for noun, many in counts.items())} reached"
        print(f"{count} problem{'s' * (count > 1)}" if count else f"no problems{checked if report.tables else ''}")
    return 1 if report.problems else 0


def _located(problem: Problem) -> dict[str, object]:
    return {**problem.at._asdict(), "message": problem.message}


def _annotation(problem: Problem, level: str) -> str:
    file, line, column = problem.at
    path = printable(os.path.relpath(file)).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
    return f"::{level} file={path},line={line},col={column}::{printable(problem.message).replace('%', '%25')}"
