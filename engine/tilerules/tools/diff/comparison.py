"""Decides whether two calls are the same: by identity, then by a quick search, then by the solver."""

import itertools
import time
from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
from typing import Any, NamedTuple

from ... import limits
from ...loading.model import ADAPTED, Definition
from .calls import Call, Inputs, Meaning, domains
from .equivalence import Lemmas, answered, differing, merged
from .interface import Remarks, default_text, interface_changes
from .report import CHANGED, SAME, UNKNOWN
from .samples import Sampler, read_seeds
from .solver import Solver
from .witness import Pair

NO_SOLVER = 'proofs need z3-solver; in the tilerules checkout, run pip install ".[prove]"'
BOUNDS = (
    f"every input that is accepted (numbers of up to {limits.INPUT_BITS} bits) on every chip of the rules, "
    "short of the engine's limits on search steps and value size"
)

_FIRST_SAMPLES = 120  # most changes show within these; a refactoring should not wait for the rest
_ROUNDS = (10, 1500), (3, 0)  # one part in so many of the work goes to proofs by pieces, and then so many samples

Examples = Callable[[], Sequence[Mapping[str, Any]]]  # their inputs, read when they are first wanted


def has_solver() -> bool:
    try:
        return find_spec("z3") is not None
    except ImportError:
        return False


class Verdict(NamedTuple):
    verdict: str = SAME
    proved: bool = False
    remarks: Remarks = Remarks()
    inputs: Inputs | None = None
    as_a_whole: bool = False  # proved of all the outputs together, which says nothing of one that is asked for alone

    def joined(self, other: "Verdict") -> "Verdict":
        verdict = max(self.verdict, other.verdict, key=[SAME, UNKNOWN, CHANGED].index)
        proved = verdict == SAME and (self.proved or other.proved)
        inputs = other.inputs if self.inputs is None else self.inputs
        return Verdict(verdict, proved, self.remarks.joined(other.remarks), inputs, self.as_a_whole or other.as_a_whole)

    def remarking(self, remarks: Remarks) -> "Verdict":
        return self.joined(Verdict(CHANGED if any(remarks) else SAME, remarks=remarks))

    def worded(self, remarks: Remarks) -> "Verdict":
        """A change that no witness can show, as these remarks."""
        return self._replace(inputs=None, remarks=remarks if self.verdict == CHANGED else Remarks())


def identical(old: Call, new: Call) -> bool:
    same_defaults = old.defaults == new.defaults
    return same_defaults and old.meaning.identical(new.meaning) and not any(interface_changes(old, new))


class Comparer:
    """Architectures and tables often resolve to the same pair of meanings; each pair is decided once."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.wanted_solver = False
        self.breaches: dict[tuple[Any, ...], Inputs | None] = {}
        self._decided: dict[tuple[Any, ...], Verdict] = {}
        self._lemmas: Lemmas = {}
        self._last_witness: Inputs = {}
        self._answering: dict[tuple[Any, ...], bool] = {}

    def compare(self, old: Call, new: Call, examples: Examples, quickly: bool = False) -> Verdict:
        found = Verdict().remarking(interface_changes(old, new))
        retyped = any(found.remarks)
        before, after = (call.defaults for call in (old, new))
        for name in (name for name in before if before[name] is not after.get(name, before[name])):
            texts = default_text(old, new, name), default_text(new, old, name)
            reworded = Remarks((f"the default of {name} changes from {texts[0]} to {texts[1]}",))
            plainly = before[name].kind != after[name].kind or before[name].op == after[name].op == "const"
            defaults = (
                Verdict(CHANGED)
                if plainly
                else self.answers(_default(old, name), _default(new, name), examples, retyped)
            )
            found = found.joined(defaults.worded(reworded))
        return found.joined(self.answers(old, new, examples, quickly or any(found.remarks)))

    def answers(self, old: Call, new: Call, examples: Examples, quickly: bool = False) -> Verdict:
        """Compares outputs, refusals and warnings. With `quickly`, it only samples for a witness."""
        if last := self.recalled(old, new):
            return Verdict(CHANGED, inputs=last)
        if not quickly and old.meaning.identical(new.meaning):
            return Verdict()
        key = _key(old), _key(new), quickly
        if key not in self._decided:
            self._decided[key] = self._decide(old, new, examples, quickly)
        return self._decided[key]

    def recalled(self, old: Call, new: Call) -> Inputs:
        """The last witness, if no search would show a reviewer more. One edit often shows alike in many tables."""
        last, pair = self._last(old, new), Pair(old, new)
        return last if last and pair.interest(last, interpreted=True) >= pair.ample else {}

    def _last(self, old: Call, new: Call) -> Inputs:
        return read_seeds([old.entry, new.entry], [self._last_witness])[0]

    def proves_by_pieces(self, old: Call, new: Call) -> bool:
        solver = Solver(domains(old.entry, new.entry), self.seconds, time.monotonic() + self.seconds)
        return Meaning.identical(*merged(old, new, solver, self._lemmas, has_solver() * solver.work // _ROUNDS[0][0]))

    def accepts_anything(self, call: Call, examples: Examples) -> bool:
        def accepted(inputs: Inputs) -> bool:
            return call.outcome(inputs, interpreted=True).outputs is not None

        if (key := _key(call)) not in self._answering:
            solver = Solver(domains(call.entry), self.seconds, time.monotonic() + self.seconds)
            samples = itertools.islice(Sampler([call], read_seeds([call.entry], examples())), _FIRST_SAMPLES)
            self._answering[key] = any(map(accepted, itertools.takewhile(lambda _: not solver.spent(), samples))) or (
                has_solver()
                and solver.find(lambda encoder: answered(encoder, call.meaning), solver.inputs, accepted)[1] is not None
            )
        return self._answering[key]

    def _decide(self, old: Call, new: Call, examples: Examples, quickly: bool) -> Verdict:
        def sampled(count: int, likely: Inputs) -> Inputs | None:
            seeds = [*filter(None, [likely]), *read_seeds([old.entry, new.entry], examples())]
            return pair.search(Sampler([old, new], seeds), count, deadline)

        deadline = time.monotonic() + self.seconds
        last, pair = self._last(old, new), Pair(old, new)
        solver = Solver(domains(old.entry, new.entry), self.seconds, deadline, pair.interest)
        meanings, can_solve = merged(old, new, solver, self._lemmas, 0), has_solver() and not quickly
        if can_solve and meanings[0].identical(meanings[1]):  # by what other tables have proved
            return Verdict(proved=True)
        inputs = sampled(_FIRST_SAMPLES, last)
        for share, more in _ROUNDS if not quickly else ():
            if inputs is None and can_solve:
                meanings = merged(old, new, solver, self._lemmas, solver.work // share)
            if inputs is None and can_solve and meanings[0].identical(meanings[1]):
                return Verdict(proved=True)
            if inputs is None and solver.met is not None:  # the search may find a more telling one near it
                inputs = sampled(0, solver.met) or solver.met
            if inputs is None and more:
                inputs = sampled(more, last)
        if inputs is None and can_solve:
            read = frozenset().union(*(node.inputs for meaning in meanings for node in meaning.roots()))
            if solver.find(differing(*meanings), read, pair.interest).proved:
                return Verdict(proved=True, as_a_whole=True)
            inputs = solver.met
        if inputs is not None:
            inputs = pair.shrunk(inputs, time.monotonic() + self.seconds)
            if pair.interest(inputs, interpreted=True):
                self._last_witness = inputs
                return Verdict(CHANGED, inputs=inputs)
        self.wanted_solver |= not has_solver() and not quickly
        return Verdict(UNKNOWN)


def _key(call: Call) -> tuple[Any, ...]:
    inputs = tuple(
        (name, wanted.kind, wanted.optional, wanted.signed, wanted.longest)
        for name, wanted in call.entry.inputs.items()
    )
    return call.meaning, inputs, tuple(call.defaults.items())


def _default(call: Call, name: str) -> Call:
    """Gives an input's default, wherever the table's `require` holds."""
    program, label = call.entry, f"{ADAPTED}the default"
    default = program.inputs[name].default
    assert default
    values = {**program.values, label: Definition(label, (), default, default.at, "")}
    kinds = {**program.kinds, label: program.inputs[name].kind}
    return Call(program._replace(values=values, kinds=kinds, warn=()).giving([label]))
