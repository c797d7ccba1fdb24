"""Runs the tables' examples, and finds the rows and checks that none of them reaches."""

import struct
from collections.abc import Iterator, Mapping
from typing import Any

from ... import limits
from ...backends.explain import Trace
from ...backends.result import shown
from ...errors import InputError, Position, Problem, RuleError, listed, quoted, suggestion
from ...hardware.targets import Target
from ...loading.definitions import example_words
from ...loading.model import ADAPTED, DTYPE, TEMPLATE, Example, Expression, Message, Table, rows_in
from ...loading.reader import Map, Seq
from ...resolve.program import Program
from ...resolve.verify import Verifier

_SEARCH_STEPS = 2 * limits.SEARCH_STEPS  # for all examples together

THE_TEMPLATE = "the template "


class _Run(Trace):
    """Also keeps each message that the program gives."""

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self.said: dict[int, str] = {}

    def text(self, message: Message) -> str:
        self.said[id(message)] = super().text(message)
        return self.said[id(message)]

    def checks_named(self, example: Example) -> Iterator[Position]:
        """A `require` that the vendor's reading only warns of counts in either reading."""
        for checks, wanted in ((self.program.require, example.refused), (self.program.warn, example.warns)):
            for check in checks:
                if any(
                    words.strip() and words in self.said.get(id(check.message), "") for words in example_words(wanted)
                ):
                    yield check.holds.at


class ExampleRunner:
    def __init__(self, verifier: Verifier) -> None:
        self.verifier = verifier
        self.library = verifier.library
        self.problems = verifier.problems
        self.examples = 0
        self.search_steps = 0
        self.fired: set[Position] = set()
        self.tripped: set[Position] = set()

    def run(self, table: Table, only_overlays: bool) -> None:
        programs: dict[tuple[str, bool], Program | None] = {}
        for function, written in self.library.all_examples(table, only_overlays):
            self.examples += 1
            example = self.as_meant(written, table)
            try:
                as_vendor = example.as_vendor or bool(function)
                target = self.library.hardware.target(example.arch)._replace(as_vendor=as_vendor)
            except InputError as error:
                self.problems.add(example.at, str(error))
                continue
            if not self.library.supports(table, target.arch):
                self.refused(example, f"{table.name} is not supported on {target}")
                continue
            if (example.arch, as_vendor) not in programs:
                programs[example.arch, as_vendor] = self.verifier.link(table, target.arch, target)
            program = programs[example.arch, as_vendor]
            adapter = self.adapter(table, function, example, target) if function else None
            if program and (adapter or not function):
                self.replay(example, program, adapter)

    def as_meant(self, example: Example, table: Table) -> Example:
        """A shipped example keeps its architecture and dtypes where an overlay hides their names."""
        hardware, at = self.library.hardware, example.at
        typed = [name for name in example.given if name in table.inputs and table.inputs[name].kind == DTYPE]
        dtypes = {name: hardware.dtypes.written(str(example.given[name]), at) for name in typed}
        return example._replace(arch=hardware.written(example.arch, at), given={**example.given, **dtypes})

    def adapter(self, table: Table, function: str, example: Example, target: Target) -> Program | None:
        adapters = [overload.adapter for overload in table.reproduces if overload.function == function]
        if not adapters:
            hint = suggestion(function, (overload.function for overload in table.reproduces), "check `reproduces`")
            self.problems.add(example.at, f"{table.name} does not reproduce {function}; {hint}")
            return None
        closest = min(adapters, key=lambda each: (len(example.given.keys() - each.inputs.keys()), len(each.inputs)))
        return self.verifier.link(closest._replace(name=table.name), target.arch, target)

    def replay(self, example: Example, program: Program, adapter: Program | None) -> None:
        runs = [_Run(each) for each in (adapter, program) if each]
        given, warnings = example.given, tuple[str, ...]()
        try:
            if adapter:
                values, warnings = runs[0].run(given, adapter.outputs)
                given = {name.removeprefix(ADAPTED): value for name, value in zip(adapter.outputs, values, strict=True)}
            result = runs[-1].result(given)
            self.answered(example, result, warnings + result.warnings)
        except InputError as error:
            self.refused(example, str(error))
        for run in runs:
            self.fired |= run.fired
            self.tripped.update(run.checks_named(example))
            self.verifier.spend(len(run) // 4, example.at)
            self.search_steps += run.search_steps
        if self.search_steps > _SEARCH_STEPS:
            message = f"the examples' searches are over the limit of {_SEARCH_STEPS} steps; use smaller inputs"
            raise RuleError(*self.problems.sorted(), Problem(example.at, message))

    def refused(self, example: Example, reason: str) -> None:
        if not example.refused:
            self.problems.add(example.at, f"expected an answer, found a refusal ({reason}); fix rule or example")
        elif any(words not in reason for words in example_words(example.refused)):
            self.problems.add(example.at, f"expected a refusal with {quoted(example.refused)}, found: {reason}")

    def answered(self, example: Example, result: Mapping[str, Any], warnings: tuple[str, ...]) -> None:
        if example.refused:
            message = f"expected a refusal, found {quoted(dict(result))}; fix the rule or the example"
            self.problems.add(example.at, message)
        for name, (expected, at) in example.expect.items():
            for problem in differences(result, name, expected, at, name, example.arch):
                self.problems.add(*problem)
        found = "; ".join(warnings)
        lacking = [f"a warning with {quoted(words)}" for words in example_words(example.warns) if words not in found]
        if isinstance(example.warns, bool) and example.warns != bool(found):
            lacking = ["a warning" if example.warns else "no warning"]
        if lacking:
            self.problems.add(example.at, f"expected {listed(lacking)}, found {found or 'none'}")

    def untripped(self, tables: list[Table], whole: bool) -> Iterator[Problem]:
        """Any table may trip a part's check."""
        sound = {table.name for table in self.verifier.sound}
        found, excused = {}, set(self.tripped)
        for table in tables:
            for owner in (table, *(overload.adapter for overload in table.reproduces)):
                how = "" if owner is table else "`function` and "
                for kind, key, checks in (("require", "refused", owner.require), ("warn", "warns", owner.warn)):
                    for at in (check.holds.at for check in checks if not check.promise):
                        found[at] = f"no example trips this `{kind}`; add one with {how}`{key}: WORDS OF ITS MESSAGE`"
                        if table.name not in sound or not (whole or self.library.is_overlay(at)):
                            excused.add(at)
        return (Problem(at, message) for at, message in found.items() if at not in excused)

    def unreached(self, tables: list[Table], whole: bool) -> tuple[dict[Position, str], int]:
        """Each such row with the words for it, and the count of all rows. Any table may reach a part's row."""
        sound = {table.name for table in self.verifier.sound}
        rows, excused = {}, set()
        for table in tables:
            for value in table.values.values():
                for row in rows_in(value.body) if whole or self.library.is_overlay(value.at) else ():
                    rows[row.at] = f"this row of {value.name}"
                    if value.name == TEMPLATE and row.label == "template" and isinstance(row.then, Expression):
                        rows[row.at] = f"{THE_TEMPLATE}{row.then.text}"
                    if table.name not in sound:
                        excused.add(row.at)
        return {at: name for at, name in rows.items() if at not in self.fired and at not in excused}, len(rows)


def differences(within: Any, key: Any, expected: Any, at: Position, path: str, arch: str) -> Iterator[Problem]:
    """Compares `within[key]`. A struct may be given in part, and an array by its first items."""
    if isinstance(within, Mapping) and key not in within:
        yield Problem(at, f"there is no output {quoted(path)}; {suggestion(key, within)}")
        return
    found = within[key]
    if isinstance(expected, Map) and expected and isinstance(found, Mapping):
        for name, value in expected.items():
            yield from differences(found, name, value, expected.value_at[name], f"{path}.{name}", arch)
    elif isinstance(expected, Seq) and isinstance(found, tuple) and 0 < len(expected) <= len(found):
        for index, value in enumerate(expected):
            yield from differences(found, index, value, expected.value_at[index], f"{path}[{index}]", arch)
    elif not _same(expected, found):
        figures = f"expected {shown(expected)}, found {shown(found)}"
        yield Problem(at, f"{path} on {arch}: {figures}; fix the rule or the example")


def _same(expected: Any, found: Any) -> bool:
    if isinstance(found, str):
        return bool(expected == found)
    if not isinstance(found, float):
        return type(expected) is type(found) and expected == found
    try:
        return struct.pack("f", float(expected)) == struct.pack("f", found)
    except (TypeError, ValueError, OverflowError):
        return False
