"""Reads a CSV of cases as a spreadsheet saves it."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...errors import InputError, listed, nearest, quoted
from .. import is_fact

_LINES_ABOVE_HEADER = 20
_DELIMITERS = ",;\t|"
_WIDE_MARKS = {"\uff0c": "full-width comma", "\uff1b": "full-width semicolon", "\u3001": "ideographic comma"}


class Case(NamedTuple):
    cells: dict[str, str]
    fault: str | None = None
    hint: str = ""  # a likely cause, should the row be refused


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
        self.known = list(names)
        known = {_key(name): name for name in self.known}
        remaining, ahead = itertools.tee(self._decoded(lines))
        line, delimiter = self._header(ahead, known)
        self._records = _Records(itertools.islice(remaining, line - 1, None), delimiter, line)
        self._rows = iter(self._records)
        self.columns = [known.get(_key(heading), heading) for heading in next(self._rows)]
        for column, count in Counter(filter(None, self.columns)).items():
            if count > 1:
                raise InputError(f"{label}:{line}: the column {quoted(column)} appears twice; keep one")

    def _header(self, lines: Iterator[str], known: dict[str, str]) -> tuple[int, str]:
        """Its line and delimiter. A title may be an input's name too, so a line with only one may give way."""
        found, last_text, doubt = None, 0, ""
        for line in range(1, _LINES_ABOVE_HEADER + 1):
            lines, *copies = itertools.tee(lines, 1 + len(_DELIMITERS))
            rows = {mark: _first_row(copy, mark) for mark, copy in zip(_DELIMITERS, copies, strict=True)}
            counts = {mark: sum(_key(cell) in known for cell in row) for mark, row in rows.items()}
            delimiter = max(counts, key=counts.__getitem__)
            for cell in rows[delimiter]:
                named = sum(_key(part) in known for part in re.split(f"[{''.join(_WIDE_MARKS)}]", cell))
                if named > (_key(cell) in known):
                    doubt = f"{self.label}:{line}: the header {_wide_mark(cell)}"
                if named > 1 and counts[delimiter]:
                    raise InputError(doubt)
            if counts[delimiter] > 1:
                return line, delimiter
            if counts[delimiter] and (found is None or found[0] == last_text):
                found = line, delimiter
            last_text = line if any(rows[delimiter]) else last_text
            next(lines, None)
        if found is None:
            raise InputError(
                doubt
                or f"{self.label} has no header row; name its columns after the inputs, and close each quote: "
                + listed(name for name in self.known if not is_fact(name))
            )
        return found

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
                short = len(cells) < len(self.columns) and _wide_mark("".join(cells))
                hint = f"; line {self._records.line} {short}" if short else ""
                yield Case({column: cell for column, cell in named if column}, fault, hint)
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


def _wide_mark(text: str) -> str:
    found = (f"holds a {name} (U+{ord(mark):04X})" for mark, name in _WIDE_MARKS.items() if mark in text)
    return next((f"{words}, which parts no cells; type a plain comma in its place" for words in found), "")


def _first_row(lines: Iterator[str], delimiter: str) -> list[str]:
    try:
        return next(iter(_Records(lines, delimiter)))
    except csv.Error:
        return []


def meant(heading: str, absent: Sequence[str]) -> str | None:
    """The input that a heading may stand for: one that it nearly spells, or whose name holds it as a word."""
    key = _key(heading)
    return nearest(key, absent) or next((name for name in absent if key in _key(name).split("_")), None)
