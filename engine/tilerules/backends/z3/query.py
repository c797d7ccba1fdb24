"""Puts questions to Z3."""

from concurrent.futures import ThreadPoolExecutor, wait
from typing import NamedTuple

import z3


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

    def ask(self, lines: list[str], work: int, seconds: float) -> Reply:
        """Z3 runs in a thread of its own, since it would swallow Ctrl-C in this one."""
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(self._solve, "\n".join(lines), work)
            try:
                return running.result() if wait([running], seconds).done else Reply(False, None, work)
            finally:
                while not running.done():  # an interrupt is lost if it comes before the search starts
                    self._context.interrupt()
                    wait([running], 0.01)

    def _solve(self, text: str, work: int) -> Reply:
        # The default solver gives some of its tactics a time limit, so its answers depend on the machine's load.
        solver = z3.SimpleSolver(ctx=self._context)
        solver.set(rlimit=work, ctrl_c=False)
        solver.from_string(text)
        outcome, values = solver.check(), None
        before, self._counted = self._counted, solver.statistics().get_key_value("rlimit count")
        if outcome == z3.sat:
            model = solver.model()
            found = {each.name(): model[each] for each in model if not each.arity()}
            values = {name: z3.is_true(each) if z3.is_bool(each) else each.as_long() for name, each in found.items()}
        return Reply(outcome == z3.unsat, values, self._counted - before)
