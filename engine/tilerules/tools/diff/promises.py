"""What an edit does to a table's promises. One that always holds shows in no answer, so they are compared apart."""

import itertools
import time
from collections.abc import Iterator
from typing import Any

from ... import limits
from ...backends.z3.encoder import Encoder, is_true
from ...backends.z3.terms import every, negation
from ...errors import Position
from ...graph.nodes import Node, const, make
from ...graph.structs import leaves
from ...loading.model import BOOL, INT, SHAPE, TEMPLATE, Check, Input
from ...resolve.dependents import reached
from ...resolve.lower import Lowering
from ...resolve.program import Program
from .calls import Call, Inputs, domains
from .comparison import Comparer, Examples, Verdict, has_solver
from .equivalence import answered
from .interface import Remarks
from .report import CHANGED, UNKNOWN
from .samples import Sampler, read_seeds
from .solver import Solver
from .witness import Pair

BROKEN = Remarks(("the edit breaks a promise",))
_SAMPLES = 40
_SHARE = 10  # one part in so many of the work goes to the search for a broken promise


def promises_of(call: Call) -> list[Check]:
    return [check for check in call.program.require if check.promise]


class _Promised(Lowering):
    """A table's promises, as claims about its values whatever their formulas: each that both sides have is unknown."""

    def __init__(self, call: Call, other: Call, unknowns: dict[str, Input]) -> None:
        super().__init__(call.program, worded=False, metered=False)
        self.own, self.other, self.unknowns = call, other, unknowns
        self.results, self.needed = (one & two for one, two in zip(_answer(call), _answer(other), strict=True))

    def name(self, name: str) -> Node:
        kind = self.program.kinds.get(name)
        if name in self.known or name in self.changing or kind not in (INT, SHAPE, BOOL):
            return super().name(name)
        node, label = self.own.node(name), f"value {name}"
        if name not in self.results:
            if kind == BOOL or node.op == "const":
                return super().name(name)
            if name not in self.needed:  # it is renamed, or only promises read it
                if node not in self.other.graphs[0].origin:
                    return super().name(name)
                label = f"value {node.serial}"
        self.unknowns[label] = Input(label, kind, Position(""), signed=True, longest=limits.LIST_ITEMS)
        return make("input", kind, detail=label)

    def claims(self, template: str) -> dict[Node, Check]:
        common, self.known = self.known, {**self.known, TEMPLATE: const(template)}
        found = {self.expression(each.holds): each for each in promises_of(self.own) if each.template in ("", template)}
        self.known = common
        return found


def _answer(call: Call) -> tuple[set[str], set[str]]:
    """The names of its results, and of all the values that they are worked out from."""
    program = call.program
    results = {*program.outputs, *(leaf.value for case in program.cases.values() for leaf in leaves(case.data))}
    results |= {f"{template}.{output}" for template, case in program.cases.items() for output in case.outputs}
    return results, reached(program.values, {*results, TEMPLATE}) & program.values.keys()


def weakened(old: Call, new: Call, comparer: Comparer) -> Verdict:
    """Each old promise must follow from the new ones."""
    verdict, unknowns = Verdict(), domains(old.program, new.program)
    sides = [_Promised(*calls, unknowns) for calls in ((old, new), (new, old))] if promises_of(old) else []
    for template in (name for name in old.program.cases if sides and name in new.program.cases):
        before, after = (side.claims(template) for side in sides)
        fresh = [check for node, check in after.items() if node not in before]
        for node, check in ((node, check) for node, check in before.items() if node not in after):

            def lost(encoder: Encoder, old: Node = node, new: tuple[Node, ...] = tuple(after)) -> Any:
                return every(negation(is_true(encoder.value(old))), *(is_true(encoder.value(each)) for each in new))

            kind, words = CHANGED, "is dropped"
            if fresh:
                kind, words = UNKNOWN, "may be weakened"
                comparer.wanted_solver |= not has_solver()
            if fresh and has_solver():
                answer = Solver(unknowns, comparer.seconds, time.monotonic() + comparer.seconds).ask(lost, {}, _SHARE)
                if answer.proved:
                    continue
                if answer.inputs is not None:
                    kind, words = CHANGED, "is weakened: it does not follow from the new promises"
            verdict = verdict.joined(Verdict(kind, remarks=Remarks((), (f"the promise `{check.holds.text}` {words}",))))
    return verdict


class _Breach(Pair):
    """A promise is broken where `require` admits an input, and the promise is false or cannot be worked out."""

    def __init__(self, old: Call, new: Call) -> None:
        super().__init__(old, new)
        self.sides = [[Call(each) for each in _checks_alone(call.program)] for call in (old, new)]

    def interest(self, inputs: Inputs, interpreted: bool = False) -> int:
        def broken(admitted: Call, promised: Call) -> bool:
            return promised.outcome(inputs, True).outputs is None and admitted.outcome(inputs, True).outputs is not None

        return int(broken(*self.sides[1]) and not broken(*self.sides[0]))

    def question(self, encoder: Encoder) -> Any:
        was, now = (
            every(answered(encoder, admitted.meaning), negation(answered(encoder, promised.meaning)))
            for admitted, promised in self.sides
        )
        return every(now, negation(was))


def _checks_alone(program: Program) -> Iterator[Program]:
    """Without its promises, and with them."""
    bare = program.giving([])._replace(warn=())
    yield bare._replace(require=tuple(check for check in program.require if not check.promise))
    yield bare


def may_break(old: Call, new: Call) -> bool:
    """Whether the new side has promises, and its checks differ at all."""
    counts = [len(promises_of(call)) for call in (old, new)]
    return counts[1] > 0 and (counts[0] != counts[1] or old.meaning.guards != new.meaning.guards)


def breaks(old: Call, new: Call, inputs: Inputs) -> bool:
    return bool(promises_of(new) and _Breach(old, new).interest(inputs))


def newly_broken(old: Call, new: Call, same: bool, examples: Examples, comparer: Comparer) -> Inputs | None:
    """An input for which only the new side breaks a promise, if a short search finds one.

    If their answers are the `same`, it could only be one that the old side's `require` refuses.
    """
    pair = _Breach(old, new)
    if same and comparer.proves_by_pieces(pair.sides[0][0], pair.sides[1][0]):
        return None
    key = tuple(call.meaning for side in pair.sides for call in side)
    if key[:2] != key[2:] and key not in comparer.breaches:
        solver = Solver(domains(old.program, new.program), comparer.seconds, time.monotonic() + comparer.seconds)
        samples = Sampler([old, new], read_seeds([old.program, new.program], examples()))
        inputs = next(filter(pair.interest, itertools.islice(samples, _SAMPLES)), None)
        if inputs is None and has_solver():
            read = frozenset().union(*(node.inputs for meaning in key for node in meaning.roots()))
            inputs = solver.find(pair.question, read, pair.interest, solver.work - solver.work // _SHARE).inputs
        comparer.breaches[key] = None if inputs is None else pair.shrunk(inputs, time.monotonic() + comparer.seconds)
    return comparer.breaches.get(key)
