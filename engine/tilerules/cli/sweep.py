"""Run a table, or fit a plan, over ranges and lists of inputs, or over a CSV of cases.

Lists are written dtype=fp16,fp32 or shape=8x512,8x1024; ranges 1..64, 64..4096:64 or 64..4096:*2, also as one axis
of a shape: shape=1..64x1024. An input may follow another: gamma_shape=shape[-1]. A refused row is reported in place.
"""

import argparse
import csv
import io
import itertools
import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

from ..api.ruleset import load
from ..backends.columns import flat
from ..backends.result import shown
from ..errors import InputError, listed, printable, quoted, suggestion
from ..tools.commands import as_typed
from ..tools.sweep.cases import CaseFile
from ..tools.sweep.plot import Plot
from ..tools.sweep.subjects import subject_named
from ..tools.sweep.sweep import Sweep, SweepRow, notices
from .options import add_call, add_common, architectures, assignment_lists
from .output import progress

_FORMULA = re.compile(r"[=+@\t\r]|-(?![0-9.]+([eE][+-]?[0-9]+)?$)")
_STDIN = 0
_NOTES = "warnings", "error"
_MEASURED_ROWS = 200  # a streamed table takes its column widths from this many rows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_call(parser, "an architecture, chip or family; repeatable; or `all`")
    parser.add_argument(
        "--cases", action="append", default=[], metavar="FILE", help="a CSV of inputs; - for stdin; repeatable"
    )
    parser.add_argument(
        "--columns", action="append", default=[], metavar="NAME,...", help="print only these columns, in this order"
    )
    parser.add_argument("--format", choices=list(_WRITERS), default="table", help="--json is --format jsonl")
    parser.add_argument("--plot", metavar="FILE", help="also draw the sizes to a .png, .svg or .pdf file")
    parser.add_argument(
        "--x", metavar="INPUT", help="what to plot against, such as shape[0]; default: what varies most"
    )
    add_common(parser)


def run(options: argparse.Namespace) -> int:
    rules = load(*options.rules)
    subject = subject_named(rules, options.table, options.as_vendor)
    with ExitStack() as stack:
        files, typed = [], assignment_lists(options.inputs)
        for name in dict.fromkeys(options.cases):
            try:
                lines = stack.enter_context(open(_STDIN if name == "-" else name, encoding="utf-8-sig", newline=""))
            except OSError as error:
                raise InputError(f"cannot read {name}: {error.strerror}; check the path") from None
            files.append(CaseFile(lines, name, ["arch", *subject.inputs, *rules.library.hardware.facts]))
            for notice in notices(files[-1], subject, typed):
                print(f"note: {notice}", file=sys.stderr)
        archs = architectures(options.arch, rules, subject.table)
        sweep = Sweep(rules, subject, archs, typed, files, options.strict)
        columns, form = _Columns(sweep, options.columns), "jsonl" if options.json else options.format
        plot = Plot(sweep, options.plot, options.x) if options.plot else None
        tally = _Tally(sweep, plot)
        _WRITERS[form](columns, tally.rows())
    if tally.refused:
        print(f"{tally.refused} of {tally.seen} rows were refused", file=sys.stderr)
    if tally.warned and form == "csv" and "warnings" not in columns.headings:
        print(f"{tally.warned} of {tally.seen} rows have warnings; add `warnings` to --columns", file=sys.stderr)
    if plot:
        plot.save()
    return 2 if tally.refused and (options.strict or tally.refused == tally.seen) else 0


class _Tally:
    def __init__(self, sweep: Sweep, plot: Plot | None) -> None:
        self._sweep, self._plot = sweep, plot
        self.seen = self.refused = self.warned = 0

    def rows(self) -> Iterator[SweepRow]:
        # On a terminal the rows themselves show the progress, and a bar would tear them.
        with progress("sweeping", hidden=sys.stdout.isatty()) as update:
            for row in self._sweep:
                self.seen += 1
                self.refused += row.result is None
                self.warned += row.result is not None and bool(row.result.warnings)
                if self._plot:
                    self._plot.add(row)
                if self.seen % 1024 == 0:
                    update(self.seen, self._sweep.count)
                yield row


class _Columns:
    """What is printed of each row: of its inputs, outputs, warnings and error, all or those that are chosen."""

    def __init__(self, sweep: Sweep, words: list[str]) -> None:
        self.sweep, self.chosen = sweep, bool(words)
        every = [*sweep.columns, *sweep.subject.outputs, *_NOTES]
        places = [] if words else list(range(len(every)))
        for name in filter(None, (name.strip() for word in words for name in word.split(","))):
            # `data` stands for all its fields, and a field may go by its last names alone.
            found = [place for place, heading in enumerate(every) if heading.lower() == name.lower()]
            found = found or [
                place for place, heading in enumerate(every) if f".{name}.".lower() in f".{heading}.".lower()
            ]
            if not found:
                raise InputError(f"there is no column {quoted(name)}; {suggestion(name, every)}")
            places += found
        if not places:
            raise InputError(f"--columns names nothing; use {listed(every[:40], 'or')}")
        self.places = list(dict.fromkeys(places))
        self.headings = [every[place] for place in self.places]
        self.figures = range(len(sweep.columns), len(every) - len(_NOTES))

    def values(self, row: SweepRow) -> list[Any]:
        """An output that the row's template lacks is empty."""
        found = row.result.as_dict() if row.result else {}
        found = flat(found) if "data" in found or "memories" in found else found
        notes = (row.result.warnings, "") if row.result else ((), row.error)
        return [*row.cells, *[found.get(name, "") for name in self.sweep.subject.outputs], *notes]

    def texts(self, row: SweepRow, guarded: Callable[[str], str]) -> list[str]:
        *values, warnings, error = self.values(row)
        typed = [guarded(as_typed(value)) for value in row.cells]
        cells = [*typed, *map(shown, values[len(typed) :]), guarded("; ".join(warnings)), guarded(error)]
        return [cells[place] for place in self.places] if self.chosen else cells


def _write_table(columns: _Columns, rows: Iterator[SweepRow]) -> None:
    """Warnings and refusals follow their rows, whatever the columns."""

    def cells(row: SweepRow) -> list[str]:
        return list(itertools.compress(columns.texts(row, printable), kept))

    kept = [place < columns.figures.stop for place in columns.places]
    headings = [*map(printable, itertools.compress(columns.headings, kept))]
    first = list(itertools.islice(rows, _MEASURED_ROWS))
    widths = [max(map(len, column)) for column in zip(headings, *map(cells, first), strict=True)]
    sides = [">" if place in columns.figures else "<" for place in itertools.compress(columns.places, kept)]
    line = "  ".join(f"{{:{side}{min(width, 40)}}}" for side, width in zip(sides, widths, strict=True)).format
    print(line(*headings))
    for row in itertools.chain(first, rows):
        notes = [f"warning: {warning}" for warning in row.result.warnings] if row.result else [f"refused: {row.error}"]
        print(printable("  ".join([line(*cells(row)), *notes])))


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell and _FORMULA.match(cell) else cell


class _Lines:
    """The csv module quotes a lone CR only if its rows end in CRLF, so they do until they are printed."""

    def write(self, row: str) -> None:
        sys.stdout.write(row[:-2] + "\n")


def _write_csv(columns: _Columns, rows: Iterator[SweepRow]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # as the cases were read, whatever the locale
    writer = csv.writer(_Lines(), lineterminator="\r\n")
    writer.writerow(map(_as_text, columns.headings))
    writer.writerows(columns.texts(row, _as_text) for row in rows)


def _write_json_lines(columns: _Columns, rows: Iterator[SweepRow]) -> None:
    for row in rows:
        if columns.chosen:
            values = columns.values(row)
            pairs = zip(columns.headings, (values[place] for place in columns.places), strict=True)
            record = {name: value for name, value in pairs if value != ""}
        else:
            record = dict(zip(columns.sweep.columns, row.cells, strict=True))
            record |= row.result.as_dict() if row.result else {}
        print(json.dumps(record | ({"warnings": row.result.warnings} if row.result else {"error": row.error})))


_WRITERS = {"table": _write_table, "csv": _write_csv, "jsonl": _write_json_lines}
