"""`check --prove`: rows that can never fire, division by zero, and a silent minimum above the maximum."""

import itertools
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from ...backends.explain import Trace
from ...errors import InputError, Position
from ...loading.model import CHIP, Expression, Table, rows_in
from ...resolve.fold import fold
from ...resolve.program import Program
from ...resolve.verify import Verifier
from .. import Progress
from ..commands import calc_command
from ..diff.samples import Inputs, Sampler, read_seeds
from ..diff.solver import Answer, Question, Solver, hitting, silently_inverted
from ..diff.terms import Meaning, Terms, meaning_of, subterms

_SAMPLES = 150
_DIVISIONS = ("//", "%", "ceil_div", "align_up", "align_down", "float32_div")


class _Probe(Trace):
    """One traced call, which never raises."""

    def __init__(self, program: Program, inputs: Inputs) -> None:
        super().__init__(program)
        self.zero_division: Expression | None = None
        self.inverted = False
        with suppress(InputError):
            _, warnings = self.run(inputs, program.outputs)
            self.inverted = not warnings and self.get("min_bytes", 0) > self.get("max_bytes", float("inf"))

    def failure(self, expression: Expression, error: Exception) -> InputError:
        if isinstance(error, ZeroDivisionError):
            self.zero_division = expression
        return super().failure(expression, error)


class Prover:
    """Adds what it proves or finds to the problems, and keeps what it cannot decide in `undecided`."""

    def __init__(self, verifier: Verifier, seconds: float) -> None:
        self.verifier, self.library, self.seconds = verifier, verifier.library, seconds
        self.undecided: list[str] = []
        verifier.allowed_steps *= 4  # each table is resolved again here
        self._terms = Terms()
        self._seen: set[Meaning] = set()

    def programs(self, table: Table) -> list[Program]:
        """On each architecture; on each kind of its chips instead, where the table reads a chip's facts."""
        found = []
        for arch in self.library.supporting(table):
            general = self.verifier.link(table, arch)
            reads_facts = general and any(name.startswith(CHIP) for name in general.values)
            chips = self.library.hardware.distinct_chips(arch) if reads_facts else []
            found += [self.verifier.link(table, arch, chip) for chip in chips] or [general]
        return [program for program in found if program]

    def find(
        self,
        table: Table,
        program: Program,
        meaning: Meaning,
        question: Question,
        test: Callable[[_Probe], Any],
        watch: str = "",
    ) -> Answer:
        seeds = read_seeds([program], [example.given for example in self.library.examples(table)])
        for inputs in itertools.islice(Sampler([meaning], seeds), _SAMPLES):
            if test(_Probe(program, inputs)):
                return Answer(inputs=inputs)
        with suppress(RecursionError):
            return Solver([meaning], self.seconds).find(
                question, lambda inputs: bool(test(_Probe(program, inputs))), watch
            )
        return Answer()

    def run(self, progress: Progress | None) -> None:
        """Tables that were checked whole, and those whose values an architecture replaces."""
        library = self.library
        owners = {
            key.rpartition(".")[0] for arch in library.hardware.architectures for key in library.replacements(arch)
        }
        tables = {table.name: table for table in (*self.verifier.sound, *library.tables_using(owners))}
        for done, table in enumerate(tables.values(), start=1):
            self.table(table)
            if progress:
                progress(done, len(tables))

    def table(self, table: Table) -> None:
        for program in self.programs(table):
            meaning = meaning_of(fold(program)[0], self._terms)
            whatever_the_defaults = meaning._replace(defaults=frozenset())  # a proof covers every input
            if whatever_the_defaults not in self._seen:
                self._seen.add(whatever_the_defaults)
                self.division(table, program, meaning)
                if {"min_bytes", "max_bytes"} <= program.outputs.keys():
                    self.inversion(table, program, meaning)

    def division(self, table: Table, program: Program, meaning: Meaning) -> None:
        divisors = [term.args[1] for term in subterms(meaning.roots()) if term.op in _DIVISIONS]
        if all(divisor.op == "constant" and divisor.payload for divisor in divisors):
            return
        answer = self.find(table, program, meaning, hitting(meaning), lambda probe: probe.zero_division, "division")
        if answer.inputs is not None and (formula := _Probe(program, answer.inputs).zero_division):
            message = f"`{formula.text}` can divide by zero; guard it with `require`. To see it: "
            self.library.problems.add(formula.at, message + _command(program, answer.inputs))
        elif not answer.proved:
            self.undecided.append(f"{table.name} on {program.target.arch}: whether it can divide by zero")

    def inversion(self, table: Table, program: Program, meaning: Meaning) -> None:
        answer = self.find(table, program, meaning, silently_inverted(meaning), lambda probe: probe.inverted)
        if answer.inputs is not None:
            message = "min_bytes can exceed max_bytes with no warning; fix the formulas or add a `warn`. To see it: "
            self.library.problems.add(table.values["min_bytes"].at, message + _command(program, answer.inputs))
        elif not answer.proved:
            self.undecided.append(f"{table.name} on {program.target.arch}: whether min_bytes can exceed max_bytes")

    def row(self, at: Position, name: str, tables: Iterable[Table]) -> str:
        """What to say of a row that no example reaches."""
        proved = True
        for table in tables:
            holds_row = any(row.at == at for value in table.values.values() for row in rows_in(value.body))
            for program in self.programs(table) if holds_row else ():
                meaning = meaning_of(program, self._terms, marked=at)
                answer = self.find(table, program, meaning, hitting(meaning), lambda probe: at in probe.fired, "mark")
                if answer.inputs is not None:
                    return f"no example reaches this row of {name}; add one, such as {_command(program, answer.inputs)}"
                proved &= answer.proved
        if proved:
            return f"this row of {name} can never fire; remove it, or fix the rows above it"
        return f"no example reaches this row of {name}, and the solver found none; add one under `examples`"


def _command(program: Program, inputs: Inputs) -> str:
    return calc_command(program.name, program.target.name, inputs)
