"""Asks the solver for an input, case by case, within a fixed amount of work. No clock has a say."""

import heapq
import itertools
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ... import limits
from ...backends.z3.encoder import Encoder, TooLarge, is_true
from ...backends.z3.terms import every, unknown
from ...graph.nodes import Node
from ...loading.model import SHAPE, Input
from ..diff.calls import Inputs

if TYPE_CHECKING:
    from ...backends.z3.query import Session

WORK_PER_SECOND = 1_000_000  # in the units of Z3's rlimit; an idle machine does more
_QUERIES_AT_LEAST, _WORK_PER_NODE = 16, 50
_RANKS = (2, 1, 3, 4, 0, *range(5, limits.RANK + 1))  # the likeliest first


class Question(NamedTuple):
    """Is there an input for which `goal` is true of the values of `nodes`, and every one of `guards` is?"""

    nodes: tuple[Node, ...]
    goal: Callable[..., Any]
    guards: tuple[Node, ...] = ()
    watched: tuple[str, ...] = ()  # the causes of the refusals that `hit` tells of


class Answer(NamedTuple):
    """Either a proof that no such input exists, or such an input, or neither."""

    proved: bool = False
    inputs: Inputs | None = None


class Cases:
    def __init__(self) -> None:
        self.spent = 0
        self._impossible: set[Any] = {False}  # chips, dtypes and readings often come to one formula

    @cached_property
    def _session(self) -> "Session":
        from ...backends.z3.query import Session

        return Session()

    def find(
        self,
        question: Question,
        inputs: Mapping[str, Input],
        confirm: Callable[[Inputs], Any],
        work: int,
        largest: int | None = None,
    ) -> Answer:
        """Tries all inputs at once, and splits each case that stays open by one more dtype, choice or rank."""
        read = {name for node in (*question.nodes, *question.guards) for name in node.inputs}
        splits: list[tuple[str, Sequence[Any]]] = [
            (name, each.choices) for name, each in inputs.items() if name in read and len(each.choices) > 1
        ]
        lists = [each for name, each in inputs.items() if name in read and each.kind == SHAPE]
        splits += [(each.name, [rank for rank in _RANKS if rank <= each.longest]) for each in lists]
        end, order, proved = self.spent + work, itertools.count(), True
        waiting: list[tuple[int, int, int, dict[str, Any]]] = [(0, 0, work // _QUERIES_AT_LEAST, {})]
        while waiting and self.spent < end:
            unlikeliness, _, effort, fixed = heapq.heappop(waiting)
            is_last, before = len(fixed) == len(splits), self.spent
            replay = confirm if is_last or not lists else None
            answer = self._ask(question, Encoder(inputs, fixed, question.watched, unrolled=0), replay, effort, largest)
            if answer.inputs is not None:
                return answer
            if answer.proved:
                continue
            if is_last and self.spent - before >= effort:
                heapq.heappush(waiting, (unlikeliness + 4, next(order), min(4 * effort, end - self.spent), fixed))
            elif is_last:
                proved = False
            else:
                name, options = splits[len(fixed)]
                proved &= inputs[name].kind != SHAPE or inputs[name].longest <= limits.RANK
                for place, option in enumerate(options):
                    heapq.heappush(waiting, (unlikeliness + place, next(order), effort, {**fixed, name: option}))
        return Answer(proved and not waiting)

    def _ask(
        self,
        question: Question,
        encoder: Encoder,
        confirm: Callable[[Inputs], Any] | None,
        work: int,
        largest: int | None,
    ) -> Answer:
        try:
            formula = question.goal(*map(encoder.value, question.nodes))
            if formula is not False:
                formula = every(formula, *(is_true(encoder.value(guard)) for guard in question.guards), *encoder.facts)
        except (TooLarge, RecursionError):
            return Answer()
        finally:
            self.spent += encoder.nodes * _WORK_PER_NODE
        formula = every(formula, *(size <= largest for size in encoder.sizes if largest))
        if formula in self._impossible:
            return Answer(proved=True)
        for reply in self._session.converse(unknown("anything") > 0 if formula is True else formula, max(work, 1)):
            self.spent += reply.work
            if reply.impossible:
                self._impossible.add(formula)
                return Answer(proved=True)
            if confirm and reply.model is not None and confirm(found := encoder.inputs_in(reply.model)):
                return Answer(inputs=found)
        return Answer()
