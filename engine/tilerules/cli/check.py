"""Report every mistake in rule files, run their examples, and try or prove their promises."""

import argparse
import os
from collections import Counter
from collections.abc import Sequence

from .. import limits
from ..errors import Problem, listed, printable
from ..tools.check.checker import check
from ..tools.check.promises import BROKEN, PROVED, UNDECIDED, Promise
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
        "--prove",
        action="store_true",
        help="prove each promise; find dead rows, division by zero, overflows, and a silent min above max",
    )
    parser.add_argument("--strict", action="store_true", help="as --prove, and fail on whatever stays undecided")
    parser.add_argument(
        "--time-limit",
        type=seconds,
        default=limits.PROOF_SECONDS,
        metavar="SECONDS",
        help="the solver's allowance for each proof, counted as work and not by the clock",
    )
    parser.add_argument(
        "--table",
        action="append",
        default=[],
        metavar="NAME",
        help="prove only this; repeatable, and * matches any text",
    )
    add_common(parser)


def run(options: argparse.Namespace) -> int:
    prove = options.prove or options.strict
    with progress("proving" if prove else "trying promises") as update:
        paths = *options.rules, *options.paths
        report = check(*paths, prove=prove, time_limit=options.time_limit, progress=update, tables=options.table)
    unsettled = [each for each in report.promises if prove and each.verdict == UNDECIDED]
    failing = len(unsettled) + len(report.undecided) if options.strict else 0
    if options.json or options.format == "json":
        keys = "problems", "notices", "promises"
        print_json({**report._asdict(), **{key: [_located(each) for each in getattr(report, key)] for key in keys}})
        return 1 if report.problems or failing else 0

    def say(problem: Problem, level: str, opening: str = "") -> None:
        worded = problem._replace(message=opening + problem.message)
        print(_annotation(problem if level == "notice" else worded, level) if options.format == "github" else worded)

    for problem in report.problems:
        say(problem, "error")
    for notice in report.notices:
        say(notice, "notice", "notice: ")
    for each in unsettled:
        archs = listed(arch for arch, verdict in each.archs.items() if verdict == UNDECIDED)
        message = (
            f"no proof of `{each.that}` in {each.table}{f' on {archs}' * bool(archs)}, and no input that breaks it"
        )
        advice = "bound the inputs with `require`, split the promise, or raise --time-limit"
        say(Problem(each.at, f"{message}; {advice}"), "error" if options.strict else "warning", "undecided: ")
    for question in report.undecided:
        print(f"undecided: {question}")
    if report.promises:
        print(_tally(report.promises, prove))
    counts = {"table": report.tables, "example": report.examples, "row": report.rows}
    checked = f": {', '.join(_counted(many, noun) for noun, many in counts.items())} reached" * bool(report.tables)
    if report.problems or failing:
        print(_counted(len(report.problems), "problem") + f", {failing} undecided" * bool(failing))
        return 1
    print(f"no problems{checked}")
    return 0


def _counted(many: int, noun: str) -> str:
    return f"{many} {noun}" + "s" * (many != 1)


def _tally(promises: Sequence[Promise], prove: bool) -> str:
    counts = Counter(each.verdict for each in promises)
    words = {} if prove else {UNDECIDED: "kept for the inputs tried, which is no proof; --prove looks for one"}
    verdicts = (f"{counts[name]} {words.get(name, name)}" for name in (PROVED, BROKEN, UNDECIDED) if counts[name])
    return f"{_counted(len(promises), 'promise')}: {', '.join(verdicts)}"


def _located(found: Problem | Promise) -> dict[str, object]:
    return {**found.at._asdict(), **{key: value for key, value in found._asdict().items() if key != "at"}}


def _annotation(problem: Problem, level: str) -> str:
    file, line, column = problem.at
    path = printable(os.path.relpath(file)).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
    return f"::{level} file={path},line={line},col={column}::{printable(problem.message).replace('%', '%25')}"
