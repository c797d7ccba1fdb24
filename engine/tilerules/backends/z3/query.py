"""Puts questions to Z3."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, NamedTuple

import z3

from .products import Linear
from .terms import Term

_VALUE = re.compile(r"\(define-fun \|?([^|\n]+?)\|? \(\) \w+\s+(?:\((-) )?(\d+|true|false)\b")
# What Python spends, in the units of Z3's rlimit.
_WORK_PER_ROUND, _WORK_PER_LINE, _WORK_PER_VALUE = 500, 40, 20


class Reply(NamedTuple):
    """`model` is None unless the assertions can hold. `work` is in the units of Z3's rlimit."""

    impossible: bool
    model: dict[str, int] | None
    work: int


class Session:
    """What Z3 answers depends on the earlier questions of a session, and on no others."""

    def __init__(self) -> None:
        self._context = z3.Context()
        self._counted = 0
        self._pool = ThreadPoolExecutor(1)

    def ask(self, lines: list[str], work: int, seconds: float | None = None) -> Reply:
        return self._run(self._solver(), lines, work, seconds)

    def converse(self, formula: Term, work: int, turn: int = 0) -> Iterator[Reply]:
        """Each model that may get products wrong, until one does not, there is none, or the work is spent.

        How long Z3 takes is much a matter of luck, so each `turn` at one formula goes another way.
        """
        linear, solver = Linear(formula), self._solver()
        solver.set("random_seed", turn, "arith.enable_hnf", False, "arith.propagate_eqs", turn % 2 == 1)
        while work > 0:
            lines = linear.take()
            impossible, model, spent = self._run(solver, lines, work, None)
            spent += _WORK_PER_ROUND + len(lines) * _WORK_PER_LINE + len(model or ()) * _WORK_PER_VALUE
            work -= spent
            yield Reply(impossible, None if model is None else linear.unknowns(model), spent)
            if model is None or not linear.refine(model):
                return

    def _solver(self) -> Any:
        # The default solver gives some of its tactics a time limit, so its answers depend on the machine's load.
        return z3.SimpleSolver(ctx=self._context)

    def _run(self, solver: Any, lines: list[str], work: int, seconds: float | None) -> Reply:
        """Z3 runs in a thread of its own, since it would swallow Ctrl-C in this one."""
        running = self._pool.submit(self._solve, solver, "\n".join(lines), work)
        try:
            return running.result() if wait([running], seconds).done else Reply(False, None, work)
        finally:
            while not running.done():  # an interrupt is lost if it comes before the search starts
                self._context.interrupt()
                wait([running], 0.01)

    def _solve(self, solver: Any, text: str, work: int) -> Reply:
        solver.set(rlimit=min(work, 1 << 31), ctrl_c=False)
        solver.from_string(text)
        outcome, values = solver.check(), None
        before, self._counted = self._counted, solver.statistics().get_key_value("rlimit count")
        if outcome == z3.sat:
            found = _VALUE.findall(solver.model().sexpr())
            values = {name: int(sign + word) if word.isdigit() else word == "true" for name, sign, word in found}
        return Reply(outcome == z3.unsat, values, (self._counted - before) % (1 << 32))
