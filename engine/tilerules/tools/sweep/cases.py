"""Reads a CSV of cases as a spreadsheet saves it."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...errors import InputError, listed, nearest, quoted

_LINES_ABOVE_HEADER = 20
_DELIMITERS = ",;\t|"


class Case(NamedTuple):
    cells: dict[str, str]
    fault: str | None = None


def _key(heading: str) -> str:
    return re.sub(r"[\s_-]+", "_", heading.strip().lower())


class _Records:
    """CSV rows, each with the number of its first line."""

    def __init__(self, lines: Iterator[str], delimiter: str, line: int = 1) -> None:
        self._lines, self._delimiter = lines, delimiter
        self.line = self.next_line = line

    def __iter__(self) -> Iterator[list[str]]:
        taken: list[str] = []

        def noted() -> Iterator[str]:
            for line in itertools.chain(self._lines, ["\n"]):  # so an open quote on the last line also runs on
                taken.append(line)
                yield line

        for row in csv.reader(noted(), delimiter=self._delimiter, skipinitialspace=True):
            if len(taken) > 1:  # a stray quote is harmless within a line, but across lines it swallows rows
                list(csv.reader(taken, delimiter=self._delimiter, skipinitialspace=True, strict=True))
            self.next_line += len(taken)
            taken.clear()
            yield [cell.strip() for cell in row]
            self.line = self.next_line


class CaseFile:
    """`columns` has each heading: an input or `arch` under its own name, and any other as it was typed."""

    def __init__(self, lines: Iterable[str], label: str, names: Iterable[str]) -> None:
        self.label = label
        known = {_key(name): name for name in names}
        remaining = self._decoded(lines)
        for line in range(1, _LINES_ABOVE_HEADER + 1):
            remaining, *copies = itertools.tee(remaining, 1 + len(_DELIMITERS))
            rows = {mark: _first_row(copy, mark) for mark, copy in zip(_DELIMITERS, copies, strict=True)}
            delimiter = max(rows, key=lambda mark: sum(_key(cell) in known for cell in rows[mark]))
            if any(_key(cell) in known for cell in rows[delimiter]):
                self._records = _Records(remaining, delimiter, line)
                break
            next(remaining, None)
        else:
            raise InputError(
                f"{label} has no header row; name its columns after the inputs, and close each quote: "
                + listed(known.values())
            )
        self._rows = iter(self._records)
        self.columns = [known.get(_key(heading), heading) for heading in next(self._rows)]
        for column, count in Counter(filter(None, self.columns)).items():
            if count > 1:
                raise InputError(f"{label}:{line}: the column {quoted(column)} appears twice; keep one")

    def __iter__(self) -> Iterator[Case]:
        # A shape that spills out of its cell goes to the right, so a margin of row numbers is safe to leave out.
        margin = next(index for index, column in enumerate(self.columns) if column)
        try:
            for cells in self._rows:
                if not any(cells) or cells[0].startswith("#") and not any(cells[1:]):
                    continue
                named = list(itertools.zip_longest(self.columns, cells, fillvalue=""))
                stray = [index for index, (column, cell) in enumerate(named) if cell and not column and index > margin]
                fault = self._stray(stray[0], cells[stray[0]]) if stray else None
                yield Case({column: cell for column, cell in named if column}, fault)
        except csv.Error as error:
            cause = "a quote that opens in this row is not closed" if "limit" not in str(error) else error
            raise InputError(f"{self.label}:{self._records.line}: {cause}; check the quotes") from None

    def _stray(self, index: int, cell: str) -> str:
        return (
            f"line {self._records.line} has more cells than the header names: {quoted(cell)} in column {index + 1} "
            "has no heading; give it one, or if it belongs to a shape, write that as 8x1024 or put it in quotes"
        )

    def _decoded(self, lines: Iterable[str]) -> Iterator[str]:
        try:
            yield from lines
        except UnicodeDecodeError:
            raise InputError(f"{self.label} is not UTF-8 text; save it as CSV UTF-8") from None


def _first_row(lines: Iterator[str], delimiter: str) -> list[str]:
    try:
        return next(iter(_Records(lines, delimiter)))
    except csv.Error:
        return []


def meant(heading: str, absent: Sequence[str]) -> str | None:
    """The input that a heading may stand for: one that it nearly spells, or whose name holds it as a word."""
    key = _key(heading)
    return nearest(key, absent) or next((name for name in absent if key in _key(name).split("_")), None)
