"""Asks the solver about one table, case by case, within a fixed amount of work."""

import heapq
import itertools
import time
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ... import limits
from ...backends.z3.encoder import Encoder, TooLarge
from ...backends.z3.terms import every, script
from ...loading.model import BOOL, GIVEN, SHAPE, Input
from .calls import Inputs

if TYPE_CHECKING:
    from ...backends.z3.query import Session

# Work is counted in the units of Z3's rlimit. A second of the time limit allows a fraction of what an idle machine
# does in a second, so that the work runs out before the clock does, and load does not change a verdict.
_WORK_PER_SECOND = 400_000
_QUERIES_AT_LEAST = 25
_WORK_PER_QUERY, _WORK_PER_NODE, _WORK_PER_LINE = 5_000, 50, 40
_LINEAR_EFFORT = 8
_LIKELY_LENGTHS = (2, 1, 3, 4, 0)
_REALISTIC = 1 << 20

Question = Callable[[Encoder], Any]


class Answer(NamedTuple):
    """Either a proof that no such input exists, or such an input, or neither."""

    proved: bool = False
    inputs: Inputs | None = None


class Solver:
    """It does no more work once any question has led to an input that is `wanted`."""

    def __init__(
        self,
        inputs: Mapping[str, Input],
        seconds: float,
        deadline: float,
        wanted: Callable[[Inputs], Any] | None = None,
    ) -> None:
        self.inputs, self.deadline, self._wanted = inputs, deadline, wanted
        self.met: Inputs | None = None
        self.work = int(seconds * _WORK_PER_SECOND)
        self._query_work = self.work // _QUERIES_AT_LEAST + 1

    @cached_property
    def _session(self) -> "Session":
        from ...backends.z3.query import Session

        return Session()

    def spent(self, keeping: int = 0) -> bool:
        return self.work <= keeping or time.monotonic() > self.deadline

    def ask(
        self,
        question: Question,
        fixed: Mapping[str, Any],
        effort: int = 1,
        realistic: bool = False,
        linear: bool = False,
    ) -> Answer:
        """An input from here is only a suggestion."""
        encoder = Encoder(self.inputs, fixed)
        try:
            formula = self.spent() or question(encoder)
        except (TooLarge, RecursionError):
            self.work = 0
        self.work -= encoder.nodes * _WORK_PER_NODE
        if self.spent() or formula is False:
            return Answer(not self.spent())
        sizes = [every(size >= 1, size <= _REALISTIC) for size in encoder.sizes if realistic]
        lines = script(every(formula, *encoder.facts, *sizes), linear)
        reply = self._session.ask(
            lines, min(self._query_work * effort, self.work, 1 << 31), self.deadline - time.monotonic()
        )
        self.work -= reply.work + _WORK_PER_QUERY + len(lines) * _WORK_PER_LINE
        inputs = None if reply.model is None else encoder.inputs_in(reply.model)
        if inputs is not None and self._wanted and self._wanted(inputs):
            self.met, self.work = inputs, 0
        return Answer(reply.impossible, inputs)

    def find(
        self, question: Question, read: Iterable[str], confirm: Callable[[Inputs], Any] | None, keeping: int = 0
    ) -> Answer:
        """Tries all inputs at once, and splits each case that stays open by one more rank, dtype or flag.

        With no `confirm`, it gives up at the first case that it cannot split. It leaves the work in `keeping` unspent.
        """
        if self.ask(question, {}, _LINEAR_EFFORT if confirm else 1, linear=True).proved:
            return Answer(proved=True)
        wanted = [self.inputs[name] for name in sorted(read)]
        splits: list[tuple[str, Any]] = [(each.name, lengths_of(each)) for each in wanted if each.kind == SHAPE]
        splits += [(each.name, each.choices or (False, True)) for each in wanted if each.choices or each.kind == BOOL]
        splits += [(each.name + GIVEN, (True, False)) for each in wanted if each.optional]
        order, proved = itertools.count(), True
        waiting: list[tuple[int, int, int, dict[str, Any]]] = [(0, 0, 1, {})]
        while waiting and not self.spent(keeping):
            unlikeliness, _, effort, fixed = heapq.heappop(waiting)
            answer, is_last = self.ask(question, fixed, effort), len(fixed) == len(splits)
            if confirm and answer.inputs is not None and (is_last or confirm(answer.inputs)):
                for inputs in (self.ask(question, fixed, effort, realistic=True).inputs, answer.inputs):
                    if inputs is not None and confirm(inputs):
                        return Answer(inputs=inputs)
            if confirm and is_last and answer == Answer():
                heapq.heappush(waiting, (unlikeliness + limits.RANK + 1, next(order), 4 * effort, fixed))
            elif not answer.proved and is_last:
                proved = False
                if not confirm:
                    break
            elif not answer.proved:
                name, options = splits[len(fixed)]
                for place, option in enumerate(options):
                    heapq.heappush(waiting, (unlikeliness + place, next(order), 1, {**fixed, name: option}))
        return Answer(proved and not waiting)


def lengths_of(wanted: Input) -> list[int]:
    """All that a shape or list can have, the likeliest first."""
    return [
        length for length in dict.fromkeys((*_LIKELY_LENGTHS, *range(wanted.longest + 1))) if length <= wanted.longest
    ]
