"""Looks for inputs that a table gets wrong: among samples, and with `--prove` among all there are."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any

from ...backends.z3.encoder import MARK
from ...backends.z3.terms import every
from ...errors import Position, Problem
from ...graph.nodes import apply
from ...loading.model import Check, Table, rows_in
from ...resolve.library import Library
from ...resolve.lower import Lowering
from ...resolve.passes import graph_of
from ..diff.solver import Answer
from .cases import WORK_PER_SECOND, Cases, Question
from .examples import THE_TEMPLATE
from .overflows import Slot, advice, overflowing, risks
from .probes import Probe
from .promises import BROKEN, PROVED, UNDECIDED, VERDICTS, Promise, how_broken, ways_to_break, ways_to_keep
from .refusals import DIVISIONS, ways_to_meet
from .trials import Shows, Trial, trials_of

# In values worked out: before the solver is asked, for each trial; and where it has no answer, for each table.
_FIRST_SAMPLES, _ALL_SAMPLES = 1000, 150_000
_IN_ALL = 4  # all chips, readings and templates together get this many times the work of one


class Prover:
    """Adds what it finds to the problems and notices. With no `seconds` it only samples."""

    def __init__(self, library: Library, seconds: float | None, rules_option: Sequence[str] = ()) -> None:
        self.library, self.rules_option = library, rules_option
        self.work = int((seconds or 0) * WORK_PER_SECOND)
        self.promises: list[Promise] = []
        self.notices: list[Problem] = []
        self.undecided: list[str] = []
        self._table: Table | None = None
        self._trials, self._cases = list[Trial](), Cases(0)

    def _turn_to(self, table: Table, archs: Collection[str] = ()) -> list[Trial]:
        """Each table gets a solver of its own, so that its verdicts do not depend on what else is checked."""
        if table is not self._table:
            self._table, self._trials = (
                table,
                trials_of(self.library, table, self.rules_option, archs, bool(self.work) or table.overlay),
            )
            self._cases = Cases(self.work)
        return self._trials

    def _answers(
        self, trials: Iterable[Trial], questions: Callable[[Trial], Iterable[Question]], shows: Shows, work: int
    ) -> Iterator[tuple[Trial, Answer]]:
        """An input that it gives has been replayed, and the first is small."""
        cases, is_first, open_on = self._cases, True, set[str]()
        samples = _ALL_SAMPLES // len(self._trials) // (1 if work or self._trials[0].program.overlay else 10)
        end = cases.spent + _IN_ALL * work
        for trial in trials:
            asked = list(questions(trial)) if work else []
            answer = Answer(True) if work and not asked else Answer(inputs=trial.sample(shows, _FIRST_SAMPLES))
            # Once no proof can come for an architecture, its other chips are only sampled.
            if work and answer == Answer() and not open_on.issuperset(trial.archs):
                settled = (
                    trial.general.settled(cases, questions(trial.general), shows, work, end) if trial.general else ()
                )
                answer = trial.solve(cases, [each for each in asked if each.template not in settled], shows, work, end)
            if answer == Answer():
                answer = Answer(inputs=trial.sample(shows, samples))
                open_on.update(trial.archs)
                end = min(end, cases.spent + work)
            if answer.inputs is not None and is_first:
                answer, is_first = Answer(inputs=trial.small(answer.inputs, shows, cases, asked, work // 16)), False
            yield trial, answer

    def _first(
        self, table: Table, what: str, questions: Callable[[Trial], Iterable[Question]], shows: Shows, work: int
    ) -> tuple[Trial, Probe] | None:
        """The first call that shows it. If there is none and no proof either, `what` is undecided."""
        archs: list[str] = []
        for trial, answer in self._answers(self._turn_to(table), questions, shows, work):
            if answer.inputs is not None:
                return trial, Probe(trial.program, answer.inputs)
            archs += [] if answer.proved else trial.archs
        self.undecided += [f"{table.name} on {', '.join(dict.fromkeys(archs))}: whether {what}"] * bool(archs)
        return None

    def table(self, table: Table, archs: Collection[str] = ()) -> None:
        """On these architectures, or with none on all."""
        promises = {check.holds.at: check for check in table.require if check.promise}
        if not (promises or self.work) or not self._turn_to(table, archs):
            return
        self.promises += [self.promise(table, check) for check in promises.values()]
        if self.work:
            self.division(table)
            self.inversion(table)
            if table.overlay:  # the types of a shipped table are the vendor's
                self.overflows(table)

    def promise(self, table: Table, check: Check) -> Promise:
        at, command = check.holds.at, None
        trials = [
            each for each in self._turn_to(table) if any(c.promise and c.holds.at == at for c in each.program.require)
        ]
        archs = {arch: PROVED if self.work else UNDECIDED for trial in trials for arch in trial.archs}
        unbroken = (trial for trial in trials if any(archs[arch] != BROKEN for arch in trial.archs))
        questions = partial(ways_to_break, at=at)
        for trial, answer in self._answers(unbroken, questions, lambda probe: at in probe.broken, self.work):
            verdict = PROVED if answer.proved else UNDECIDED if answer.inputs is None else BROKEN
            archs |= {arch: max(archs[arch], verdict, key=VERDICTS.index) for arch in trial.archs}
            if answer.inputs is not None and not command:
                command, how = trial.command(answer.inputs), how_broken(Probe(trial.program, answer.inputs), check)
                message = f"the promise is broken in {table.name} on {trial.program.target.name}: {how}"
                self.library.problems.add(at, f"{message}. To see it: {command}")
        if not command and self._is_idle(table, trials, at):
            archs = dict.fromkeys(archs, UNDECIDED)
        verdict = max(archs.values(), key=VERDICTS.index, default=UNDECIDED)
        return Promise(at, table.name, check.holds.text, verdict, archs, command)

    def _is_idle(self, table: Table, trials: Sequence[Trial], at: Position) -> bool:
        """Whether no call is known to get as far as the promise."""
        if any(trial.sample(lambda probe: at in probe.kept, _FIRST_SAMPLES) is not None for trial in trials):
            return False
        proved = True
        for _, answer in self._answers(trials, partial(ways_to_keep, at=at), lambda p: at in p.kept, self.work):
            if answer.inputs is not None:
                return False
            proved &= answer.proved
        if proved:
            message = f"the promise holds only because {table.name} admits no input to it; fix the `require` or `when`"
            self.library.problems.add(at, message)
        else:
            message = f"no input was found that {table.name} admits to this promise; add an example that has one"
            self.notices.append(Problem(at, message))
        return True

    def division(self, table: Table) -> None:
        def questions(trial: Trial) -> Iterator[Question]:
            return ways_to_meet(graph_of(trial.program, worded=True), DIVISIONS, trial.assumed)  # a message may divide

        def shows(probe: Probe) -> Any:
            return not probe.broken and probe.zero_division

        if any(each.table == table.name and each.verdict == BROKEN for each in self.promises):
            return  # mending that changes the formulas
        found = self._first(table, "it can divide by zero", questions, shows, self.work)
        if found and (formula := found[1].zero_division):
            advice = "mend the divisor's formula, or if these inputs make no sense, refuse them with `require`"
            message = f"`{formula.text}` can divide by zero; {advice}. To see it: {found[0].command(found[1].inputs)}"
            self.library.problems.add(formula.at, message)

    def inversion(self, table: Table) -> None:
        def questions(trial: Trial) -> Iterator[Question]:
            for each, guards, promises in trial.branches():
                if {"min_bytes", "max_bytes"} <= each.outputs.keys():
                    inverted = apply(">", each.outputs["min_bytes"], each.outputs["max_bytes"])
                    silent = (*(holds for _, holds in promises), *(check.holds for check in each.warn))
                    yield Question((), every, (inverted, *guards, *silent), template=each.template)

        what = "min_bytes can exceed max_bytes"
        if found := self._first(table, what, questions, lambda probe: probe.inverted, self.work):
            advice = f"fix the formulas or add a `warn`. To see it: {found[0].command(found[1].inputs)}"
            self.library.problems.add(table.values["min_bytes"].at, f"{what} with no warning; {advice}")

    def overflows(self, table: Table) -> None:
        found = cache(lambda trial: [*risks(trial)])
        every_risk = [risk for trial in self._turn_to(table) for risk in found(trial)]
        for slot in dict.fromkeys(risk.slot for risk in every_risk):

            def questions(trial: Trial, slot: Slot = slot) -> list[Question]:
                return [risk.question for risk in found(trial) if risk.slot == slot]

            for trial, (_, inputs) in self._answers(
                self._trials, questions, partial(overflowing, slot=slot), self.work // 16
            ):
                if inputs is not None:
                    types = frozenset.intersection(*(risk.types for risk in every_risk if risk.slot == slot))
                    words = advice(Probe(trial.program, inputs), slot, types)
                    self.notices.append(Problem(slot.at, f"{words}. To see it: {trial.command(inputs)}"))
                    break

    def row(self, at: Position, what: str, tables: Iterable[Table]) -> str:
        """What to say of a row or template that no example reaches."""

        def questions(trial: Trial) -> Iterator[Question]:
            # A vendor function may work out one output alone, where another would refuse.
            program = trial.program
            for view in (program, *(program.giving([output]) for output in program.outputs if table.reproduces)):
                graph = Lowering(view, worded=True, metered=False, marked=at).graph()
                yield from ways_to_meet(graph, (MARK,), trial.assumed)

        proved = True
        for table in tables:
            if any(row.at == at for value in table.values.values() for row in rows_in(value.body)):
                for trial, answer in self._answers(self._turn_to(table), questions, lambda p: at in p.fired, self.work):
                    if answer.inputs is not None:
                        return f"no example reaches {what}; add one, such as {trial.command(answer.inputs)}"
                    proved &= answer.proved
        if not proved:
            return f"no example reaches {what}, and the solver found none; add one under `examples`"
        if what.startswith(THE_TEMPLATE):
            return f"{what} can never apply; remove it, or fix its `when` or the templates above it"
        return f"{what} can never fire; remove it, or fix the rows above it"
