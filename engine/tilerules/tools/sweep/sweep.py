"""Runs one table or plan over a grid of inputs, or over cases from a file."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...api.ruleset import RuleSet
from ...backends.inputs import check_names
from ...errors import InputError, listed, quoted
from .cases import Case, CaseFile, meant
from .grid import combinations, read_values
from .subjects import Answer, Subject

_MOST_COMPILED = 1024  # a file of cases could spell any number of architectures


class SweepRow(NamedTuple):
    """`cells` follows Sweep.columns. There is a result or an error, never both."""

    cells: tuple[Any, ...]
    result: Answer | None
    error: str | None = None


def _written(subject: Subject) -> tuple[str, ...]:
    """A sweep's own output may come back as its cases."""
    return (*(name for name in subject.outputs if name not in subject.inputs), "warnings", "error")


def unread_columns(cases: CaseFile, subject: Subject, typed: Iterable[str]) -> str | None:
    """A notice of the columns that change no result, since one of them may have been meant as an input."""
    absent = [
        name for name, found in subject.inputs.items() if name == found.name and name not in (*cases.columns, *typed)
    ]
    expected = {"", "arch", *subject.inputs, *_written(subject)}
    others = [
        quoted(column) + (f" (did you mean {name}?)" if (name := meant(column, absent)) else "")
        for column in cases.columns
        if column not in expected
    ]
    if not others:
        return None
    which = "this column is not an input" if len(others) == 1 else "these columns are not inputs"
    return f"{cases.label}: {which} of {subject.name}, and will only be copied to the output: {listed(others)}"


class Sweep:
    def __init__(
        self,
        rules: RuleSet,
        subject: Subject,
        archs: Sequence[str],
        typed: Mapping[str, Sequence[str]],
        cases: CaseFile | None = None,
        strict: bool = False,
    ) -> None:
        self.rules, self.subject, self._cases, self._strict = rules, subject, cases, strict
        written = _written(subject)
        self._from_file = [column for column in cases.columns if column and column not in written] if cases else []
        for name in ("arch", *typed) if archs else typed:
            if name in self._from_file:
                raise InputError(f"{name} is both a column of the cases and on the command line; keep one")
        if not archs and "arch" not in self._from_file and subject.default_arch:
            archs = [subject.default_arch]
        if not archs and "arch" not in self._from_file:
            raise InputError(f"give --arch: one of {', '.join(rules.architectures(subject.table))}, a chip, or all")
        for arch in archs:
            rules.library.hardware.target(arch)
        try:
            given = [*typed, *(column for column in self._from_file if column in subject.inputs)]
            current = {found.name: found for found in subject.inputs.values()}
            check_names(current, [subject.inputs[name].name if name in subject.inputs else name for name in given])
        except InputError as error:
            raise InputError(f"{subject.name}: {error}") from None
        self.grid = {name: read_values(name, subject.inputs[name], texts) for name, texts in typed.items()}
        self._archs = archs
        self.columns = [*self._from_file, *(["arch"] if archs else []), *self.grid]
        self.count = None if cases else len(archs) * math.prod(values.count for values in self.grid.values())
        self._functions: dict[str, Callable[..., Answer]] = {}

    def __iter__(self) -> Iterator[SweepRow]:
        factors: list[Iterable[Any]] = [*([self._archs] if self._archs else []), *self.grid.values()]
        arch_column = self.columns.index("arch")
        inputs = [(name, index) for index, name in enumerate(self.columns) if name in self.subject.inputs]
        for case in self._cases or [Case({})]:
            from_file = tuple(case.cells[column] for column in self._from_file)
            for combination in combinations(factors):
                cells = from_file + combination
                if case.fault:
                    yield SweepRow(cells, None, case.fault)
                    continue
                given = {name: cells[index] for name, index in inputs if cells[index] != ""}
                try:
                    yield SweepRow(cells, self._function(cells[arch_column])(strict=self._strict, **given))
                except InputError as error:
                    yield SweepRow(cells, None, str(error))

    def _function(self, arch: str) -> Callable[..., Answer]:
        if arch not in self._functions:
            if not arch:
                raise InputError("the arch cell is empty; name an architecture or a chip")
            if len(self._functions) >= _MOST_COMPILED:
                self._functions.clear()
            self._functions[arch] = self.subject.function(arch)
        return self._functions[arch]
