"""Asks the solver for an input, case by case, within a fixed amount of work. No clock has a say."""

import heapq
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ... import limits
from ...backends.z3.encoder import MARK, Encoder, TooLarge, is_true
from ...backends.z3.sketch import Sketches
from ...backends.z3.terms import every, unknown
from ...graph.nodes import Node, reached
from ...loading.model import BOOL, SHAPE, Input
from ..diff.calls import Inputs
from ..diff.solver import Answer, lengths_of

if TYPE_CHECKING:
    from ...backends.z3.query import Session

WORK_PER_SECOND = 1_000_000  # in the units of Z3's rlimit; an idle machine does more
_FIRST_WORK, _WORK_PER_NODE = 500_000, 200
_SKETCHES = 24, 96  # numbers that are worked out


class Question(NamedTuple):
    """Is there an input for which `goal` is true of the values of `nodes`, and every one of `guards` is?"""

    nodes: tuple[Node, ...]
    goal: Callable[..., Any]
    guards: tuple[Node, ...] = ()
    watched: tuple[str, ...] = ()  # the causes of the refusals that `hit` tells of
    template: str = ""  # the one that it is about
    rough: "Question | None" = None  # an easier one, which has an input wherever this has


class Cases:
    def __init__(self, work: int) -> None:
        self.spent, self._most_nodes = 0, max(work // 8, _FIRST_WORK) // _WORK_PER_NODE
        self._too_large: set[Any] = set()
        self._proofs: dict[Any, bool] = {}
        self._impossible: set[Any] = {False}  # chips, dtypes and readings often come to one formula

    @cached_property
    def _session(self) -> "Session":
        from ...backends.z3.query import Session

        return Session()

    def proves(
        self, question: Question, inputs: Mapping[str, Input], confirm: Callable[[Inputs], Any], work: int, end: int
    ) -> bool:
        key = question, tuple(inputs.items())
        if key not in self._proofs:
            self._proofs[key] = self.find(question, inputs, confirm, work, end).proved
        return self._proofs[key]

    def find(
        self,
        question: Question,
        inputs: Mapping[str, Input],
        confirm: Callable[[Inputs], Any],
        work: int,
        end: int,
        largest: int | None = None,
    ) -> Answer:
        """Tries all inputs at once, and splits a case that stays open by one more dtype or choice.

        Ranks are left open unless that lets in an input that is none: the product of a list is known only roughly.
        """
        end, order, proved = min(end, self.spent + work), itertools.count(), True
        if self.spent >= end:
            return Answer()
        read = {name for node in (*question.nodes, *question.guards) for name in node.inputs}
        wanted = [each for name, each in inputs.items() if name in read]
        splits: list[tuple[Input, Sequence[Any]]] = [(each, each.choices) for each in wanted if len(each.choices) > 1]
        ranked = len(splits)
        splits += [(each, lengths_of(each)[: limits.RANK + 1]) for each in wanted if each.kind == SHAPE]
        forms = [form for each in (question.rough, question) if each for form in (*self._sketches(each, inputs), each)]
        waiting: list[tuple[int, int, int, dict[str, Any], list[Question]]] = [(0, 0, 0, {}, forms)]
        while waiting and self.spent < end:
            unlikeliness, _, turn, fixed, untried = heapq.heappop(waiting)
            effort, hard = min(_FIRST_WORK << turn, end - self.spent), []
            for form in untried:
                before, answer = self.spent, self._ask(form, inputs, fixed, confirm, effort, largest, turn)
                if answer != Answer():
                    break
                hard += [form] * (self.spent - before >= effort)
            if answer.inputs is not None:
                return answer
            if answer.proved:
                forms.sort(key=lambda each: each is not form)  # noqa: B023
            elif hard and len(fixed) >= ranked:
                heapq.heappush(waiting, (unlikeliness + 2, next(order), turn + 1, fixed, hard))
            elif len(fixed) < len(splits):
                split, options = splits[len(fixed)]
                proved &= split.longest <= limits.RANK
                for place, option in enumerate(options):
                    case = {**fixed, split.name: option}
                    heapq.heappush(waiting, (unlikeliness + place, next(order), 0, case, forms))
            else:
                proved = False
            if not proved:  # only an input can still come of it
                end = min(end, self.spent + work // 8)
        return Answer(proved and not waiting)

    def _sketches(self, question: Question, inputs: Mapping[str, Input]) -> Iterator[Question]:
        """Most of a large table has no bearing on any one question."""
        nodes, goal, guards, watched, *_ = question
        count = sum(bool(node.args) and node.kind != BOOL for node in reached([*nodes, *guards]))
        if count > 2 * _SKETCHES[0] and MARK not in watched:
            self.spent += count * _WORK_PER_NODE
            sketches = Sketches(nodes or guards[:1], guards, inputs, watched)
            for made in (sketches.keeping(size) for size in _SKETCHES if 2 * size < count):
                yield Question(tuple(made[node] for node in nodes), goal, tuple(made[node] for node in guards), watched)

    def _ask(
        self,
        question: Question,
        inputs: Mapping[str, Input],
        fixed: Mapping[str, Any],
        confirm: Callable[[Inputs], Any],
        work: int,
        largest: int | None,
        turn: int = 0,
    ) -> Answer:
        size = question, tuple(value for name, value in fixed.items() if inputs[name].kind == SHAPE)
        if size in self._too_large:
            return Answer()
        encoder = Encoder(inputs, fixed, question.watched, unrolled=0, most_nodes=self._most_nodes)
        try:
            formula = question.goal(*map(encoder.value, question.nodes))
            if formula is not False:
                formula = every(formula, *(is_true(encoder.value(guard)) for guard in question.guards), *encoder.facts)
        except (TooLarge, RecursionError):
            self._too_large.add(size)
            return Answer()
        finally:
            self.spent += encoder.nodes * _WORK_PER_NODE
        formula = every(formula, *(size <= largest for size in encoder.sizes if largest))
        if formula in self._impossible:
            return Answer(proved=True)
        for reply in self._session.converse(unknown("anything") > 0 if formula is True else formula, work, turn):
            self.spent += reply.work
            if reply.impossible:
                self._impossible.add(formula)
                return Answer(proved=True)
            if reply.model is not None and confirm(found := encoder.inputs_in(reply.model)):
                return Answer(inputs=found)
        return Answer()
