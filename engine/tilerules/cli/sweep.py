"""Run a table, or fit a plan, over ranges and lists of inputs, or over a CSV of cases.

Lists are written dtype=fp16,fp32 or shape=8x512,8x1024; ranges 1..64, 64..4096:64 or 64..4096:*2, also as one axis
of a shape: shape=1..64x1024. A refused row is reported in place.
"""

import argparse
import csv
import io
import itertools
import json
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from ..api.ruleset import load
from ..backends.result import shown
from ..errors import InputError, printable
from ..tools.columns import flat
from ..tools.commands import as_typed
from ..tools.sweep.cases import CaseFile
from ..tools.sweep.plot import Plot
from ..tools.sweep.subjects import subject_named
from ..tools.sweep.sweep import Sweep, SweepRow, unread_columns
from .options import add_call, add_common, architectures, assignment_lists
from .output import progress

_FORMULA = re.compile(r"[=+@\t\r]|-(?![0-9.]+([eE][+-]?[0-9]+)?$)")
_STDIN = 0
_MEASURED_ROWS = 200  # a streamed table takes its column widths from this many rows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_call(parser, "an architecture, chip or family; repeatable; or `all`")
    parser.add_argument(
        "--cases", metavar="FILE", help="a CSV with a column for each input, and perhaps arch; - for stdin"
    )
    parser.add_argument("--format", choices=list(_WRITERS), default="table", help="--json is --format jsonl")
    parser.add_argument("--plot", metavar="FILE", help="also draw the sizes to a .png, .svg or .pdf file")
    parser.add_argument(
        "--x", metavar="INPUT", help="what to plot against, such as shape[0]; default: what varies most"
    )
    add_common(parser)


def run(options: argparse.Namespace) -> int:
    rules = load(*options.rules)
    subject = subject_named(rules, options.table)
    with ExitStack() as stack:
        cases, typed = None, assignment_lists(options.inputs)
        if options.cases:
            try:
                source = _STDIN if options.cases == "-" else options.cases
                lines = stack.enter_context(open(source, encoding="utf-8-sig", newline=""))
            except OSError as error:
                raise InputError(f"cannot read {options.cases}: {error.strerror}; check the path") from None
            cases = CaseFile(lines, options.cases, ["arch", *subject.inputs])
            if notice := unread_columns(cases, subject, typed):
                print(f"note: {notice}", file=sys.stderr)
        archs = architectures(options.arch, rules, subject.table)
        sweep = Sweep(rules, subject, archs, typed, cases, options.strict)
        plot = Plot(sweep, options.plot, options.x) if options.plot else None
        tally = _Tally(sweep, plot)
        _WRITERS["jsonl" if options.json else options.format](sweep, tally.rows())
    if tally.refused:
        print(f"{tally.refused} of {tally.seen} rows were refused", file=sys.stderr)
    if plot:
        plot.save()
    return 2 if tally.refused and (options.strict or tally.refused == tally.seen) else 0


class _Tally:
    def __init__(self, sweep: Sweep, plot: Plot | None) -> None:
        self._sweep, self._plot = sweep, plot
        self.seen = self.refused = 0

    def rows(self) -> Iterator[SweepRow]:
        # On a terminal the rows themselves show the progress, and a bar would tear them.
        with progress("sweeping", hidden=sys.stdout.isatty()) as update:
            for row in self._sweep:
                self.seen += 1
                self.refused += row.result is None
                if self._plot:
                    self._plot.add(row)
                if self.seen % 1024 == 0:
                    update(self.seen, self._sweep.count)
                yield row


def _figures(sweep: Sweep, row: SweepRow) -> list[str]:
    """A column that the row's template lacks is empty."""
    found = row.result.as_dict() if row.result else {}
    found = flat(found) if "data" in found else found
    return [*map(as_typed, row.cells), *[shown(found.get(name, "")) for name in sweep.subject.outputs]]


def _write_table(sweep: Sweep, rows: Iterator[SweepRow]) -> None:
    def cells(row: SweepRow) -> list[str]:
        return [*map(printable, _figures(sweep, row))]

    headings = [*map(printable, sweep.columns), *sweep.subject.outputs]
    first = list(itertools.islice(rows, _MEASURED_ROWS))
    widths = [max(map(len, column)) for column in zip(headings, *map(cells, first), strict=True)]
    sides = ["<"] * len(sweep.columns) + [">"] * len(sweep.subject.outputs)
    line = "  ".join(f"{{:{side}{min(width, 40)}}}" for side, width in zip(sides, widths, strict=True)).format
    print(line(*headings))
    for row in itertools.chain(first, rows):
        notes = [f"warning: {warning}" for warning in row.result.warnings] if row.result else [f"refused: {row.error}"]
        print(printable("  ".join([line(*cells(row)), *notes])))


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _write_csv(sweep: Sweep, rows: Iterator[SweepRow]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # as the cases were read, whatever the locale
    writer, typed = csv.writer(sys.stdout, lineterminator="\n"), len(sweep.columns)
    writer.writerow([*map(_as_text, sweep.columns), *sweep.subject.outputs, "warnings", "error"])
    for row in rows:
        figures = _figures(sweep, row)
        notes = ("; ".join(row.result.warnings), "") if row.result else ("", _as_text(row.error or ""))
        writer.writerow([*map(_as_text, figures[:typed]), *figures[typed:], *notes])


def _write_json_lines(sweep: Sweep, rows: Iterator[SweepRow]) -> None:
    for row in rows:
        record: dict[str, Any] = dict(zip(sweep.columns, row.cells, strict=True))
        record |= {**row.result.as_dict(), "warnings": row.result.warnings} if row.result else {"error": row.error}
        print(json.dumps(record))


_WRITERS = {"table": _write_table, "csv": _write_csv, "jsonl": _write_json_lines}
