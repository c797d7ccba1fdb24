"""`check --prove`: rows and templates that never apply, division by zero, and a silent minimum above the maximum."""

import itertools
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ...backends.explain import Trace
from ...backends.z3.encoder import MARK, Encoder, is_true
from ...backends.z3.terms import every, negation, some
from ...errors import InputError, Position
from ...graph.arithmetic import BY_ZERO
from ...graph.builtins import BUILTINS
from ...graph.graph import Condition, Graph
from ...graph.nodes import FALSE, TRUE, Node, after, apply, branch, reached, refuse
from ...loading.model import CHIP, Expression, Table, rows_in
from ...resolve.lower import Lowering
from ...resolve.passes import graph_of
from ...resolve.program import Program
from ...resolve.verify import Verifier
from .. import Progress
from ..commands import calc_command
from ..diff.calls import Call, Inputs, Meaning, domains, doubt, quoted_by
from ..diff.equivalence import answered
from ..diff.samples import Sampler, read_seeds
from ..diff.solver import Answer, Question, Solver
from .examples import THE_TEMPLATE

_SAMPLES = 150
_DIVISIONS = tuple(name for name, found in BUILTINS.items() if any(why == BY_ZERO for _, why in found.defined_if))


class _Probe(Trace):
    """One traced call, which never raises."""

    def __init__(self, program: Program, inputs: Inputs) -> None:
        super().__init__(program)
        self.zero_division: Expression | None = None
        self.inverted = False
        try:
            result = self.result(inputs)
        except InputError:
            return
        self.zero_division = None  # a search passed over that candidate
        self.inverted = not result.warnings and result.get("min_bytes", 0) > result.get("max_bytes", float("inf"))

    def failure(self, expression: Expression, error: Exception) -> InputError:
        self.zero_division = expression if isinstance(error, ZeroDivisionError) else None
        return super().failure(expression, error)


class Prover:
    """Adds what it proves or finds to the problems, and keeps what it cannot decide in `undecided`."""

    def __init__(self, verifier: Verifier, seconds: float, rules_option: Sequence[str] = ()) -> None:
        self.rules_option = rules_option
        self._reported: set[tuple[Position, str]] = set()
        self.verifier, self.library, self.seconds = verifier, verifier.library, seconds
        self.undecided: dict[str, None] = {}
        verifier.allowed_steps *= 1000  # each table is resolved again here
        self._seen: set[tuple[Meaning, tuple[Node, ...]]] = set()

    def programs(self, table: Table) -> list[Program]:
        """On each architecture; on each kind of its chips instead, where the table reads a chip's facts."""
        found = []
        for arch, as_vendor in itertools.product(self.library.supporting(table), (False, True)):
            target = self.library.hardware.of_architecture(arch)._replace(as_vendor=as_vendor)
            general = self.verifier.link(table, arch, target)
            if general is None or (as_vendor and "as_vendor" not in general.reads):
                continue
            facts = sorted(name for name in general.reads if name.startswith(CHIP))
            chips = self.library.hardware.distinct_chips(arch, facts) if facts else []
            found += [self.verifier.link(table, arch, chip._replace(as_vendor=as_vendor)) for chip in chips] or [
                general
            ]
        return [program for program in found if program]

    def find(
        self,
        table: Table,
        call: Call,
        question: Question | None,
        test: Callable[[_Probe], Any],
        watched: tuple[str, ...] = (),
    ) -> Answer:
        """With no `question`, as on the other chips once one is undecided, it only samples."""

        def confirm(inputs: Inputs) -> Any:
            return test(_Probe(call.program, inputs))

        deadline = time.monotonic() + self.seconds
        seeds = read_seeds([call.program], [example.given for example in self.library.examples(table)])
        for inputs in itertools.islice(Sampler([call], seeds), _SAMPLES):
            if confirm(inputs):
                return Answer(inputs=inputs)
            if time.monotonic() > deadline:
                break
        solver = Solver(domains(call.program), self.seconds, deadline, watched)
        return solver.find(question, solver.inputs, confirm) if question else Answer()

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
            call, graph = Call(program), graph_of(program, worded=True)  # a message may divide too
            roots = _in_order(graph), *(node for node in graph.defaults.values() if node.can_refuse)
            if (call.meaning, roots) not in self._seen:
                self._seen.add((call.meaning, roots))
                self.division(table, call, roots)
                if {"min_bytes", "max_bytes"} <= program.outputs.keys():
                    self.inversion(table, call)

    def division(self, table: Table, call: Call, roots: Sequence[Node]) -> None:
        program = call.program
        if not any(node.op == "refuse" and node.detail.what in _DIVISIONS for node in reached(roots)):
            return
        open_question = f"{table.name} on {program.target.arch}: whether it can divide by zero"
        question = None if open_question in self.undecided else _hitting(roots)
        answer = self.find(table, call, question, lambda probe: probe.zero_division, _DIVISIONS)
        if answer.inputs is not None and (formula := _Probe(program, answer.inputs).zero_division):
            message = f"`{formula.text}` can divide by zero; guard it with `require`. To see it: "
            self._report(formula.at, message, program, answer.inputs)
        elif not answer.proved:
            self.undecided[open_question] = None

    def inversion(self, table: Table, call: Call) -> None:
        def question(encoder: Encoder) -> Any:
            doubts = (negation(is_true(encoder.value(node))) for node in call.meaning.doubts)
            return every(answered(encoder, call.meaning), *doubts, is_true(encoder.value(inverted)))

        program, rows = call.program, []
        for each in call.graphs[0].branches:
            least, most = each.outputs.get("min_bytes"), each.outputs.get("max_bytes")
            rows.append((each.when, apply(">", least, most) if least and most else FALSE))
        inverted = branch(rows, FALSE)
        open_question = f"{table.name} on {program.target.arch}: whether min_bytes can exceed max_bytes"
        answer = self.find(table, call, None if open_question in self.undecided else question, lambda p: p.inverted)
        if answer.inputs is not None:
            message = "min_bytes can exceed max_bytes with no warning; fix the formulas or add a `warn`. To see it: "
            self._report(table.values["min_bytes"].at, message, program, answer.inputs)
        elif not answer.proved:
            self.undecided[open_question] = None

    def row(self, at: Position, what: str, tables: Iterable[Table]) -> str:
        """What to say of a row or template that no example reaches."""
        proved = True
        for table in tables:
            row = next((row for value in table.values.values() for row in rows_in(value.body) if row.at == at), None)
            for program in self.programs(table) if row else ():
                # A vendor function may work out one output alone, where another would refuse.
                views = [program, *(program.giving([output]) for output in program.outputs if table.reproduces)]
                roots = [_in_order(Lowering(view, worded=True, metered=False, marked=at).graph()) for view in views]
                answer = self.find(table, Call(program), _hitting(roots), lambda probe: at in probe.fired, (MARK,))
                if answer.inputs is not None:
                    return f"no example reaches {what}; add one, such as {self._command(program, answer.inputs)}"
                proved &= answer.proved
        if not proved:
            return f"no example reaches {what}, and the solver found none; add one under `examples`"
        if what.startswith(THE_TEMPLATE):
            return f"{what} can never apply; remove it, or fix its `when` or the templates above it"
        return f"{what} can never fire; remove it, or fix the rows above it"

    def _report(self, at: Position, message: str, program: Program, inputs: Inputs) -> None:
        """Once, however many chips show it."""
        if (at, message) not in self._reported:
            self._reported.add((at, message))
            self.library.problems.add(at, message + self._command(program, inputs))

    def _command(self, program: Program, inputs: Inputs) -> str:
        return calc_command(program.name, program.target.name, inputs, self.rules_option, program.target.as_vendor)


def _in_order(graph: Graph) -> Node:
    """A whole call as one node, which meets its refusals in the order that the call does."""

    def required(checks: Sequence[Condition]) -> list[Node]:
        return [branch([(check.holds, TRUE)], after(quoted_by(check), refuse("rule"))) for check in checks]

    rows = [
        (
            each.when,
            after([*required(each.require), *each.outputs.values(), *each.fields, *map(doubt, each.warn)], TRUE),
        )
        for each in graph.branches
    ]
    return after(required(graph.require), branch(rows, refuse("rule")))


def _hitting(roots: Sequence[Node]) -> Question:
    return lambda encoder: some(*(encoder.value(root).hit for root in roots))
