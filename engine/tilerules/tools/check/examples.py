"""Runs the tables' examples, and finds the rows that none of them reaches."""

import struct
from typing import Any

from ... import limits
from ...backends.explain import Trace
from ...backends.reference import shown
from ...errors import InputError, Position, Problem, RuleError, quoted, suggestion
from ...loading.model import Example, Program, Table, rows_in
from ...resolve.verify import Verifier

_SEARCH_STEPS = 2 * limits.SEARCH_STEPS  # for all examples together


class ExampleRunner:
    def __init__(self, verifier: Verifier) -> None:
        self.verifier = verifier
        self.library = verifier.library
        self.problems = verifier.problems
        self.examples = 0
        self.search_steps = 0
        self.fired: set[Position] = set()

    def run(self, table: Table) -> None:
        programs: dict[str, Program | None] = {}
        for example in self.library.examples(table):
            self.examples += 1
            try:
                target = self.library.hardware.target(example.arch)
            except InputError as error:
                self.problems.add(example.at, str(error))
                continue
            if not self.library.supports(table, target.arch):
                self.refused(example, f"{table.name} is not supported on {target}")
                continue
            if example.arch not in programs:
                programs[example.arch] = self.verifier.link(table, target.arch, target)
            if program := programs[example.arch]:
                self.replay(example, program)

    def replay(self, example: Example, program: Program) -> None:
        trace = Trace(program)
        try:
            values, warnings = trace.run(example.given, program.outputs)
            self.answered(example, dict(zip(program.outputs, values, strict=True)), warnings)
        except InputError as error:
            self.refused(example, str(error))
        self.fired |= trace.fired
        self.verifier.spend(len(trace) // 4, example.at)
        self.search_steps += trace.search_steps
        if self.search_steps > _SEARCH_STEPS:
            message = f"the examples' searches are over the limit of {_SEARCH_STEPS} steps; use smaller inputs"
            raise RuleError(*self.problems.sorted(), Problem(example.at, message))

    def refused(self, example: Example, reason: str) -> None:
        if not example.refused:
            self.problems.add(example.at, f"expected an answer, found a refusal ({reason}); fix rule or example")
        elif isinstance(example.refused, str) and example.refused not in reason:
            self.problems.add(example.at, f"expected a refusal with {quoted(example.refused)}, found: {reason}")

    def answered(self, example: Example, outputs: dict[str, Any], warnings: tuple[str, ...]) -> None:
        if example.refused:
            self.problems.add(example.at, f"expected a refusal, found {quoted(outputs)}; fix the rule or the example")
        for name, (expected, at) in example.expect.items():
            if name not in outputs:
                self.problems.add(at, f"there is no output {quoted(name)}; {suggestion(name, outputs)}")
            elif not _same(expected, outputs[name]):
                figures = f"expected {shown(expected)}, found {shown(outputs[name])}"
                self.problems.add(at, f"{name} on {example.arch}: {figures}; fix the rule or the example")
        found = "; ".join(warnings)
        wanted = example.warns
        if wanted is not None and not (wanted in found if isinstance(wanted, str) else wanted == bool(found)):
            expected = (
                f"a warning with {quoted(wanted)}"
                if isinstance(wanted, str)
                else "a warning"
                if wanted
                else "no warning"
            )
            self.problems.add(example.at, f"expected {expected}, found {found or 'none'}")

    def unreached(self, tables: list[Table], whole: bool) -> tuple[dict[Position, str], int]:
        """Each such row with its value's name, and the count of all rows. Any table may reach a part's row."""
        sound = {table.name for table in self.verifier.sound}
        rows, excused = {}, set()
        for table in tables:
            for value in table.values.values():
                for row in rows_in(value.body) if whole or self.library.is_overlay(value.at) else ():
                    rows[row.at] = value.name
                    if table.name not in sound:
                        excused.add(row.at)
        return {at: name for at, name in rows.items() if at not in self.fired and at not in excused}, len(rows)


def _same(expected: Any, found: Any) -> bool:
    if not isinstance(found, float):
        return type(expected) is type(found) and expected == found
    try:
        return struct.pack("f", float(expected)) == struct.pack("f", found)
    except (ValueError, OverflowError):
        return False
