"""Runs one table or plan over a grid of inputs, or over cases from a file."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ...api.ruleset import RuleSet
from ...backends.inputs import check_names
from ...errors import InputError, Position, listed, quoted
from ...loading.model import INT, SHAPE, Input
from .. import is_fact
from .cases import Case, CaseFile, meant
from .grid import as_written, combinations, read_values, untied
from .subjects import Answer, Subject

_MOST_COMPILED = 1024  # a file of cases could spell any number of architectures


class SweepRow(NamedTuple):
    """`cells` follows Sweep.columns. There is a result or an error, never both."""

    cells: tuple[Any, ...]
    result: Answer | None
    error: str | None = None


def _carried(cases: CaseFile, subject: Subject) -> dict[str, str]:
    """Each column of a file, with its heading in the output. A sweep's own figures are worked out anew."""
    written = [*(name for name in subject.outputs if name not in subject.inputs), "warnings", "error"]
    columns = [column for column in cases.columns if column]
    if columns[-len(written) :] == written:
        columns = columns[: -len(written)]
    taken = {*written, *(name.partition(".")[0] for name in written)} - subject.inputs.keys()
    headings = {}
    for column in columns:
        headings[column] = column
        while headings[column] in (taken | {*columns, *subject.inputs} if column in taken else ()):
            headings[column] = f"given_{headings[column]}"
    return headings


def notices(cases: CaseFile, subject: Subject, typed: Iterable[str]) -> Iterator[str]:
    """Of the columns that change no result, since one of them may have been meant as an input."""
    absent = [name for name in subject.inputs if name not in (*cases.columns, *typed)]
    others = []
    for column, heading in _carried(cases, subject).items():
        if heading != column:
            yield f"{cases.label}: the sweep writes {column} itself, so your column is kept as {heading}"
        elif column not in cases.known:
            others.append(quoted(column) + (f" (did you mean {name}?)" if (name := meant(column, absent)) else ""))
    if others:
        which = "this column is not an input" if len(others) == 1 else "these columns are not inputs"
        yield f"{cases.label}: {which} of {subject.name}, and will only be copied to the output: {listed(others)}"


class Sweep:
    def __init__(
        self,
        rules: RuleSet,
        subject: Subject,
        archs: Sequence[str],
        typed: Mapping[str, Sequence[str]],
        files: Sequence[CaseFile] = (),
        strict: bool = False,
    ) -> None:
        self.rules, self.subject, self._strict = rules, subject, strict
        self._files = [(file, {new: old for old, new in _carried(file, subject).items()}) for file in files]
        self._from_files = list(dict.fromkeys(heading for _, columns in self._files for heading in columns))
        for name in ("arch", *typed) if archs else typed:
            if name in self._from_files:
                raise InputError(f"{name} is both a column of the cases and on the command line; keep one")
        if not archs and "arch" not in self._from_files and subject.default_arch:
            archs = [subject.default_arch]
        if not archs and "arch" not in self._from_files:
            raise InputError(f"give --arch: one of {', '.join(rules.architectures(subject.table))}, a chip, or all")
        for arch in archs:
            rules.library.hardware.target(arch)
        facts = [*filter(is_fact, typed), *(name for name in self._from_files if name in rules.library.hardware.facts)]
        self.inputs = {**subject.inputs, **{name: Input(name, INT, Position(""), optional=True) for name in facts}}
        self.facts = facts
        given = [*typed, *(column for column in self._from_files if column in self.inputs)]
        try:
            check_names(self.inputs, given)
        except InputError as error:
            raise InputError(f"{subject.name}: {error}") from None
        self.grid = {name: read_values(self.inputs[name], texts, self.inputs) for name, texts in typed.items()}
        self._tied = [name for name, values in self.grid.items() if values.ties]
        for name, tie in [(tied, tie) for tied in self._tied for tie in self.grid[tied].ties]:
            if tie.name in self._tied or tie.name not in given:
                raise InputError(f"{name} follows {tie.name}, so give {tie.name} values of its own")
            if tie.axes is not None and self.inputs[tie.name].kind != SHAPE:
                raise InputError(f"{tie.name} has no axes; write {tie.name} in place of {tie}")
        self._archs = archs
        self.columns = [*self._from_files, *(["arch"] if archs else []), *self.grid]
        self.count = None if files else len(archs) * math.prod(values.count for values in self.grid.values())
        self._function = lru_cache(_MOST_COMPILED)(self._compiled)

    def __iter__(self) -> Iterator[SweepRow]:
        factors: list[Iterable[Any]] = [*([self._archs] if self._archs else []), *self.grid.values()]
        arch_column = self.columns.index("arch")
        inputs = [(name, index) for index, name in enumerate(self.columns) if name in self.inputs]
        cases = ((case, columns) for file, columns in self._files for case in file)
        for case, columns in cases if self._files else [(Case({}), {})]:
            from_file = tuple(case.cells[columns[name]] if name in columns else "" for name in self._from_files)
            for combination in combinations(factors):
                cells = from_file + combination
                try:
                    if case.fault:
                        raise InputError(case.fault)
                    cells = self._untied(cells) if self._tied else cells
                    given = {name: cells[index] for name, index in inputs if cells[index] != ""}
                    facts = [(name, given.pop(name)) for name in self.facts if name in given]
                    yield SweepRow(cells, self._function(cells[arch_column], *facts)(strict=self._strict, **given))
                except InputError as error:
                    yield SweepRow(tuple(map(as_written, cells)), None, f"{error}{case.hint}")

    def _untied(self, cells: tuple[Any, ...]) -> tuple[Any, ...]:
        row = dict(zip(self.columns, cells, strict=True))
        return tuple((row | {name: untied(row[name], row, self.inputs) for name in self._tied}).values())

    def _compiled(self, arch: str, *facts: tuple[str, Any]) -> Callable[..., Answer]:
        if not arch:
            raise InputError("the arch cell is empty; name an architecture or a chip")
        hardware = self.rules.library.hardware
        target = hardware.with_facts(hardware.target(arch), dict(facts)) if facts else hardware.target(arch)
        return self.subject.function(target)
