"""A table on one chip and in one reading, as something to try inputs on and to put questions about."""

import itertools
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from ... import limits
from ...graph.graph import Branch, Condition, Graph
from ...graph.nodes import Node, apply, const, make
from ...loading.model import AS_VENDOR, BOOL, CHIP, INT, Check, Expression, Input, Message, Table, rows_in
from ...resolve.library import Library
from ...resolve.link import link
from ...resolve.program import Program
from ...resolve.typecheck import Meter
from ..commands import calc_command
from ..diff.calls import Call, Inputs, domains
from ..diff.samples import read_seeds
from ..diff.solver import Answer
from .cases import Cases, Question
from .probes import Probe, explore, shrunk, size_of

Shows = Callable[[Probe], Any]
_PROMISE = "\0promise "
_SMALL, _WORK_PER_VALUE = 1024, 25


class Trial:
    """`archs` has each architecture on which the table comes to the same.

    `varying` has the values that the architecture's chips have for each fact in which they differ.
    """

    def __init__(
        self, program: Program, examples: Sequence[Any], rules: Sequence[str], varying: Mapping[str, set[int]] = {}
    ) -> None:
        self.program, self.examples, self.rules, self.varying = program, examples, rules, varying
        self.archs: list[str] = []
        self.assumed: tuple[Node, ...] = ()
        numbered = (
            check._replace(message=Message((f"{_PROMISE}{number}",))) if check.promise else check
            for number, check in enumerate(program.require)
        )
        self.call = Call(program._replace(require=tuple(numbered)))
        self.graph: Graph = self.call.graphs[0]
        self.probes: list[Probe] = []
        self._cost = 0

    @cached_property
    def general(self) -> "Trial | None":
        """The same with those facts as inputs. The chips then come to the same questions, and share each proof."""
        facts = {name: Input(name, INT, self.program.values[name].at) for name in self.varying}
        if not facts:
            return None
        found = Trial(self.program._replace(inputs={**facts, **self.program.inputs}), (), ())
        for name, values in self.varying.items():
            fact, low, high = make("input", INT, detail=name), const(min(values)), const(max(values))
            found.assumed += apply(">=", fact, low), apply("<=", fact, high)
            found.assumed += (make("among", BOOL, [fact], tuple(sorted(values))),)
        return found

    @cached_property
    def _explorer(self) -> Iterator[Probe]:
        call = Call(self.program)
        call.meaning = self.call.meaning
        return explore(call, read_seeds([self.program], self.examples), sum(self.program.target.name.encode()))

    def sample(self, shows: Shows, cost: int) -> Inputs | None:
        """Among the examples, the inputs tried so far, and more until those have cost this much together."""
        found = [probe.inputs for probe in self.probes if shows(probe)]
        while not found and self._cost < cost:
            self.probes.append(probe := next(self._explorer))
            self._cost += probe.cost if len(self.probes) > len(self.examples) else 0
            found = [probe.inputs] if shows(probe) else []
        return min(found, key=size_of, default=None)

    def solve(self, cases: Cases, questions: Iterable[Question], shows: Shows, work: int, end: int) -> Answer:
        """Proved if no question has an input. Each one that stays open leaves less work for the next."""
        proved = True
        for question in questions:
            answer = cases.find(question, domains(self.program), self._confirm(cases, shows), work, end)
            if answer.inputs is not None:
                return answer
            proved, work = proved and answer.proved, work if answer.proved else work // 4
        return Answer(proved)

    def settled(self, cases: Cases, questions: Iterable[Question], shows: Shows, work: int, end: int) -> set[str]:
        """The templates in which no question has an input."""
        found, inputs = {"", *self.program.cases}, domains(self.program)
        for each in questions:
            if each.template in found and not cases.proves(each, inputs, self._confirm(cases, shows), work, end):
                found.remove(each.template)
        return found

    def small(self, inputs: Inputs, shows: Shows, cases: Cases, questions: Sequence[Question], work: int) -> Inputs:
        """Inputs that break a rule may lie far apart, so the solver looks below where shrinking stops."""
        inputs, largest, end = shrunk(self.program, inputs, shows), _SMALL, cases.spent + 4 * work
        while largest * 4 < size_of(inputs):
            for each in questions:
                found = cases.find(each, domains(self.program), self._confirm(cases, shows), work, end, largest).inputs
                if found is not None:
                    return shrunk(self.program, found, shows)
            largest *= _SMALL
        return inputs

    def _confirm(self, cases: Cases, shows: Shows) -> Callable[[Inputs], Any]:
        def confirm(inputs: Inputs) -> Any:
            probe = Probe(self.program, inputs, limits.SEARCH_STEPS // 4)
            cases.spent += probe.cost * _WORK_PER_VALUE
            return shows(probe)

        return confirm

    def command(self, inputs: Inputs) -> str:
        program = self.program
        ordered = {name: inputs[name] for name in program.inputs if name in inputs}
        return calc_command(program.name, program.target.name, ordered, self.rules, program.target.as_vendor)

    def promise(self, condition: Condition) -> Check | None:
        label = str(condition.message[0]) if condition.message else ""
        return self.program.require[int(label.removeprefix(_PROMISE))] if label.startswith(_PROMISE) else None

    def branches(self) -> Iterator[tuple[Branch, tuple[Node, ...], list[tuple[Check, Node]]]]:
        """Each template, with what admits a call to it, and its promises that are not plainly true."""
        earlier: list[Node] = []
        for each in self.graph.branches:
            checks = [(self.promise(check), check.holds) for check in (*self.graph.require, *each.require)]
            guards = (*self.assumed, *(holds for promise, holds in checks if not promise), each.when, *earlier)
            yield each, guards, [(promise, holds) for promise, holds in checks if promise]
            earlier.append(apply("not", each.when))


def _facts_in(program: Program) -> dict[str, int]:
    """Those that its chip is known to have."""
    bodies = {
        name: program.values[name].body for name in program.reads & program.values.keys() if name.startswith(CHIP)
    }
    return {name: int(body.text) for name, body in bodies.items() if isinstance(body, Expression)}


def trials_of(
    library: Library, table: Table, rules: Sequence[str], archs: Collection[str], every_chip: bool
) -> list[Trial]:
    """In both readings, on each architecture, and on each kind of its chips where the table reads their facts."""
    found: dict[Any, Trial] = {}
    examples = [example.given for example in library.examples(table)]
    general = {
        arch: library.hardware.of_architecture(arch) for arch in library.supporting(table) if arch in (archs or [arch])
    }
    has_readings = set(general)
    for as_vendor, arch in itertools.product((False, True), general):
        if arch not in has_readings:
            continue
        programs = [link(table, general[arch]._replace(as_vendor=as_vendor), library.context, Meter())]
        if facts := sorted(name for name in programs[0].reads if name.startswith(CHIP)):
            chips = [chip._replace(as_vendor=as_vendor) for chip in library.hardware.distinct_chips(arch, facts)]
            programs[:0] = [link(table, chip, library.context, Meter()) for chip in chips[: None if every_chip else 1]]
        if not any(AS_VENDOR in program.reads for program in programs):
            has_readings.remove(arch)
        stated = [_facts_in(program) for program in programs]
        values = {name: {each[name] for each in stated if name in each} for name in facts}
        for program, own in zip(programs, stated, strict=True):
            trial = Trial(
                program,
                examples,
                rules,
                {name: values[name] for name in facts if name in own and len(values[name]) > 1},
            )
            promises = tuple((check.holds.at, holds) for *_, each in trial.branches() for check, holds in each)
            fired = tuple(row.at for value in program.values.values() for row in rows_in(value.body))
            key = trial.call.meaning, tuple(trial.graph.roots()), promises, fired
            found.setdefault(key, trial).archs.append(arch)
    return list(found.values())
