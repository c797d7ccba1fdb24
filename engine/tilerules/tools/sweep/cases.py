"""Reads a CSV of cases as a spreadsheet saves it."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...errors import InputError, listed, nearest, quoted

_LINES_ABOVE_HEADER = 20


class Case(NamedTuple):
    cells: dict[str, str]
    fault: str | None = None


def _key(heading: str) -> str:
    return re.sub(r"[\s_-]+", "_", heading.strip().lower())


class CaseFile:
    """`columns` has each heading: an input or `arch` under its own name, and any other as it was typed."""

    def __init__(self, lines: Iterable[str], label: str, names: Iterable[str]) -> None:
        self._label = label
        self._lines = self._decoded(lines)
        known = {_key(name): name for name in names}
        self._header_line = 0
        for line in itertools.islice(self._lines, _LINES_ABOVE_HEADER):
            self._header_line += 1
            rows = {mark: self._cells(line, mark) for mark in ",;\t|"}
            self._delimiter = max(rows, key=lambda mark: sum(_key(cell) in known for cell in rows[mark]))
            headings = rows[self._delimiter]
            if any(_key(cell) in known for cell in headings):
                break
        else:
            raise InputError(f"{label} has no header row; name its columns after the inputs: {listed(known.values())}")
        self.columns = [known.get(_key(heading), heading.strip()) for heading in headings]
        absent = [name for name in known.values() if name not in self.columns]
        for column in filter(None, self.columns):
            at = f"{label}:{self._header_line}: the column {quoted(column)}"
            if self.columns.count(column) > 1:
                raise InputError(f"{at} appears twice; keep one")
            # Any other column is carried through, so a mistyped input must not pass for one.
            if column not in known.values() and (meant := nearest(_key(column), absent)):
                raise InputError(f"{at} is not an input; did you mean {meant}? If not, rename it")

    def __iter__(self) -> Iterator[Case]:
        reader = csv.reader(self._lines, delimiter=self._delimiter, skipinitialspace=True, strict=False)
        try:
            for row in reader:
                cells = [cell.strip() for cell in row]
                if not any(cells) or cells[0].startswith("#") and not any(cells[1:]):
                    continue
                named = list(itertools.zip_longest(self.columns, cells, fillvalue=""))
                fault = None
                if any(cell and not column for column, cell in named[len(self.columns) :]):
                    line = self._header_line + reader.line_num
                    fault = f"line {line} has more cells than the header; write a shape as 8x1024, or put it in quotes"
                yield Case({column: cell for column, cell in named if column}, fault)
        except csv.Error as error:
            raise InputError(
                f"{self._label}:{self._header_line + reader.line_num}: {error}; check the quotes"
            ) from None

    def _cells(self, line: str, delimiter: str) -> list[str]:
        try:
            return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        except csv.Error:
            return []

    def _decoded(self, lines: Iterable[str]) -> Iterator[str]:
        try:
            yield from lines
        except UnicodeDecodeError:
            raise InputError(f"{self._label} is not UTF-8 text; save it as CSV UTF-8") from None
