"""Review a rule change by its effect. Exits 0 if all is the same, 1 if changed, 2 on error, 3 if only unknown."""

import argparse
import gc

from .. import limits
from ..tools.diff.differ import diff
from .diff_report import as_markdown, as_text
from .options import add_common, seconds
from .output import print_json, progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", nargs="?", metavar="OLD", help="a rules folder, an overlay or a git revision")
    parser.add_argument("new", nargs="?", metavar="NEW", help="the same; default: the working tree")
    parser.add_argument(
        "--arch", action="append", help="only this architecture; repeatable; with --against, the old side"
    )
    parser.add_argument("--against", action="append", metavar="ARCH", help="compare --arch with this one; repeatable")
    parser.add_argument("--table", action="append", default=[], help="only this table; repeatable")
    parser.add_argument("--path", default="rules", help="the rules folder in the repository (default: rules)")
    parser.add_argument("--format", choices=["text", "markdown", "json"], default="text")
    parser.add_argument(
        "--time-limit", type=seconds, default=limits.PROOF_SECONDS, metavar="SECONDS", help="for each comparison"
    )
    add_common(parser)


def run(options: argparse.Namespace) -> int:
    gc.set_threshold(50_000)  # nearly all that it makes stays in use, and searching that for garbage takes an eighth
    with progress("comparing") as update:
        report = diff(
            options.old,
            options.new,
            arch=options.arch,
            against=options.against,
            rules=options.rules,
            tables=options.table,
            path=options.path,
            time_limit=options.time_limit,
            progress=update,
        )
    if options.json or options.format == "json":
        print_json(report.as_dict())
    else:
        print(as_markdown(report) if options.format == "markdown" else as_text(report))
    return report.exit_status
