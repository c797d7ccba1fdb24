"""Decides whether two programs are the same: by identity, then by a quick search, then by the solver."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from typing import Any, NamedTuple

from ...backends.reference import shown
from ...errors import listed
from ...loading.model import ADAPTED, Input, Table
from ...resolve.program import Program
from .report import CHANGED, SAME, UNKNOWN
from .samples import Inputs, Sampler, read_seeds
from .terms import Meaning, Terms, meaning_of
from .witness import Pair

NO_SOLVER = 'proofs need z3-solver; in the tilerules checkout, run pip install ".[prove]"'
BOUNDS = "shapes of up to 8 axes and numbers below 2^63, short of the engine's limits on search steps and value size"

_FIRST_SAMPLES = 120  # most changes show within these; a refactoring should not wait for the rest
_MORE_SAMPLES = 3000


def has_solver() -> bool:
    try:
        return find_spec("z3") is not None
    except ImportError:
        return False


class Verdict(NamedTuple):
    verdict: str
    proved: bool = False
    breaking: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    inputs: Inputs | None = None


class Comparer:
    """Architectures and tables often resolve to the same pair of programs; each pair is decided once."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.wanted_solver = False
        self._terms = Terms()
        self._decided: dict[tuple[Meaning, Meaning], Verdict] = {}

    def compare(self, old: Program, new: Program, examples: Callable[[], Sequence[Mapping[str, Any]]]) -> Verdict:
        before, after = meaning_of(old, self._terms), meaning_of(new, self._terms)
        breaking, notes = _interface_changes(old, new, before, after)
        if (before, after) not in self._decided:
            try:
                same = before.identical(after)
                verdict = Verdict(SAME) if same else self._decide(old, new, before, after, examples())
            except RecursionError:  # hundreds of rows in one value are too deep to hand to the solver
                verdict = Verdict(UNKNOWN)
            self._decided[before, after] = verdict
        found = self._decided[before, after]
        return (
            found._replace(verdict=CHANGED, proved=False, breaking=breaking, notes=notes)
            if breaking or notes
            else found
        )

    def _decide(
        self, old: Program, new: Program, before: Meaning, after: Meaning, examples: Sequence[Mapping[str, Any]]
    ) -> Verdict:
        deadline = time.monotonic() + self.seconds
        pair = Pair(old, new)
        samples = iter(Sampler([before, after], read_seeds([old, new], examples)))
        inputs = pair.search(samples, _FIRST_SAMPLES, deadline)
        solver = None
        if inputs is None and _comparable(before, after) and has_solver():
            from .solver import Solver

            solver = Solver([before, after], deadline - time.monotonic())
            if solver.proves_piecewise(before, after):
                return Verdict(SAME, proved=True)
        if inputs is None:
            inputs = pair.search(samples, _MORE_SAMPLES, deadline)
        if inputs is None and solver:
            proved, inputs = solver.find_difference(before, after, lambda found: pair.interest(found) > 0)
            if proved:
                return Verdict(SAME, proved=True)
        if inputs is not None:
            inputs = pair.shrunk(inputs, time.monotonic() + self.seconds)
            if pair.interest(inputs, interpreted=True):
                return Verdict(CHANGED, inputs=inputs)
        self.wanted_solver |= not has_solver()
        return Verdict(UNKNOWN)


def _comparable(old: Meaning, new: Meaning) -> bool:
    """Whether the solver can ask both the same question; if not, the interface has changed."""
    before, after = (
        ([(name, domain.kind) for name, domain in each.inputs], [output[:2] for output in each.outputs], each.defaults)
        for each in (old, new)
    )
    return before == after


def _default(wanted: Input) -> str:
    return wanted.default.text if wanted.default else "none"


def _interface_changes(old: Program, new: Program, before: Meaning, after: Meaning) -> tuple[tuple[str, ...], ...]:
    """Changes that break callers, and changes that only add."""
    breaking = [f"the input {name} is removed" for name in old.inputs if name not in new.inputs]
    notes = []
    old_defaults, new_defaults = dict(before.defaults), dict(after.defaults)
    old_domains, new_domains = dict(before.inputs), dict(after.inputs)
    for name, wanted in new.inputs.items():
        if name not in old.inputs:
            notes += [f"the optional input {name} is added"] if wanted.default else []
            breaking += [] if wanted.default else [f"the required input {name} is added"]
            continue
        if old.inputs[name].kind != wanted.kind:
            breaking.append(f"the input {name} changes from {old.inputs[name].kind} to {wanted.kind}")
        elif lost := [choice for choice in old_domains[name].choices if choice not in new_domains[name].choices]:
            breaking.append(f"the input {name} no longer takes {listed(lost, 'or')}")
        if old_defaults.get(name) is not new_defaults.get(name):
            texts = _default(old.inputs[name]), _default(wanted)
            if texts[0] == texts[1] and name in old_defaults:  # a chip's fact moved under it
                texts = shown(old_defaults[name].payload), shown(new_defaults[name].payload)
            breaking.append(f"the default of {name} changes from {texts[0]} to {texts[1]}")
    for name in {**old.outputs, **new.outputs}:
        what = f"the value for the input {name[1:]}" if name.startswith(ADAPTED) else f"the output {name}"
        if name not in new.outputs:
            breaking.append(f"{what} is removed")
        elif name not in old.outputs:
            notes.append(f"{what} is added")
        elif old.outputs[name] != new.outputs[name]:
            breaking.append(f"{what} changes from {old.outputs[name]} to {new.outputs[name]}")
    if (old.struct and old.struct.fields) != (new.struct and new.struct.fields):
        (breaking if old.struct else notes).append("the layout of the struct changes")
    return tuple(breaking), tuple(notes)


def declared_changes(old: Table, new: Table) -> Iterator[str]:
    """Changes to what a table says about its outputs. No call shows them, but `fit`, `show` and plots read them."""
    if old.tile_rows != new.tile_rows:
        rows = old.tile_rows or "none", new.tile_rows or "none"
        yield f"tile_rows changes from {rows[0]} to {rows[1]}, so `fit` may choose other tiles"
    for name in old.outputs:
        if name in new.outputs and (name in old.in_bytes) != (name in new.in_bytes):
            yield f"the output {name} is {'now' if name in new.in_bytes else 'no longer'} labelled as bytes"
    if old.struct and new.struct and old.struct.name != new.struct.name:
        yield f"the struct {old.struct.name} is renamed to {new.struct.name}"
