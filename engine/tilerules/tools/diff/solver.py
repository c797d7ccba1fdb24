"""The questions put to Z3. Importing this needs the extra `prove`."""

import itertools
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import z3

from ...graph.structs import C_RANGES
from ...loading.model import BOOL, INT, SHAPE
from .encoding import PROOF_RANK, Encoder, Value, in_turn
from .logic import Shape, choose, equal, every, known, negation, some
from .terms import Domain, Meaning, Term

_QUERY_SECONDS = 1.0
_LIKELY_RANKS = [2, 1, 3, 4, 0, *range(5, PROOF_RANK + 1)]
_MOST_LOCAL_CASES = 64
_REALISTIC = 1 << 20
_TRIES = 4

Question = Callable[[Encoder], Any]


class Answer(NamedTuple):
    """Either a proof that no such input exists, or a confirmed one, or neither."""

    proved: bool = False
    inputs: dict[str, Any] | None = None


class Call(NamedTuple):
    """One call, symbolically."""

    answered: Any
    hit: Any
    outputs: dict[str, Any]
    warnings: Any


def encode_call(encoder: Encoder, meaning: Meaning) -> Call:
    steps = [
        Value(None, encoder.among(encoder.input(name), domain.choices))
        for name, domain in meaning.inputs
        if domain != encoder.domains[name]
    ]
    for condition in map(encoder.term, meaning.require):
        steps += [condition, Value(None, condition.ok is not False and condition.value)]
    outputs = {name: encoder.term(term) for name, _, term in meaning.outputs}
    silent = [encoder.term(term) for term in meaning.warn]
    # Outputs run in the table's order, which a Meaning does not keep; so any of them may be the first to fail.
    results = Value(None, every(each.ok for each in outputs.values()), some(each.hit for each in outputs.values()))
    bounds = [(outputs[name], C_RANGES[c_type]) for name, c_type, _ in meaning.outputs if c_type in C_RANGES]
    fitting = [every([low <= each.value, each.value <= high]) for each, (low, high) in bounds if each.ok is not False]
    whole = in_turn([*steps, results, Value(None, every(fitting)), *silent])
    warnings = sum(choose(each.value, 0, 1) for each in silent if each.ok is not False)
    return Call(whole.ok, whole.hit, {name: each.value for name, each in outputs.items()}, warnings)


def differing(old: Meaning, new: Meaning) -> Question:
    def question(encoder: Encoder) -> Any:
        before, after = encode_call(encoder, old), encode_call(encoder, new)
        if before.answered is False or after.answered is False:
            return some([before.answered, after.answered])
        alike = [equal(value, after.outputs[name]) for name, value in before.outputs.items()]
        alike.append(equal(before.warnings, after.warnings))
        return some(
            [negation(equal(before.answered, after.answered)), every([before.answered, negation(every(alike))])]
        )

    return question


def hitting(meaning: Meaning) -> Question:
    return lambda encoder: encode_call(encoder, meaning).hit


def silently_inverted(meaning: Meaning) -> Question:
    def question(encoder: Encoder) -> Any:
        call = encode_call(encoder, meaning)
        if call.answered is False:
            return False
        return every([call.answered, call.warnings == 0, call.outputs["min_bytes"] > call.outputs["max_bytes"]])

    return question


class Solver:
    """Answers questions about one table, until its time is up."""

    def __init__(self, meanings: Iterable[Meaning], seconds: float) -> None:
        self.deadline = time.monotonic() + seconds
        self.domains: dict[str, Domain] = {}
        self.read: set[str] = set()
        for meaning in meanings:
            self.read.update(*(term.inputs for term in meaning.roots()))
            for name, domain in meaning.inputs:
                other = self.domains.setdefault(name, domain)
                self.domains[name] = domain._replace(choices=tuple(sorted({*domain.choices, *other.choices})))
        self._equivalent: dict[tuple[Term, Term], bool] = {}

    def proves_piecewise(self, old: Meaning, new: Meaning) -> bool:
        """Prove a refactoring by its changed pieces alone: far easier than by whole tables, and usually enough."""
        if old.inputs != new.inputs:
            return False
        pairs = [(before[2], after[2]) for before, after in zip(old.outputs, new.outputs, strict=True)]
        for before, after in ((old.require, new.require), (old.warn, new.warn)):
            gone, come = (list((Counter(a) - Counter(b)).elements()) for a, b in ((before, after), (after, before)))
            if len(gone) != len(come):
                return False
            pairs += zip(gone, come, strict=True)
        return all(self.equivalent(*pair) for pair in pairs)

    def equivalent(self, old: Term, new: Term) -> bool:
        if old is new:
            return True
        if (old, new) not in self._equivalent:
            alike = bool(old.args) and (old.op, old.payload, len(old.args)) == (new.op, new.payload, len(new.args))
            by_parts = alike and all(map(self.equivalent, old.args, new.args))
            self._equivalent[old, new] = by_parts or self._equal_everywhere(old, new)
        return self._equivalent[old, new]

    def _equal_everywhere(self, old: Term, new: Term) -> bool:
        if {old.op, new.op} & {"halvings", "count_down", "count_up"} or old.op == new.op == "constant":
            return False

        def question(encoder: Encoder) -> Any:
            before, after = encoder.term(old), encoder.term(new)
            if before.ok is False or after.ok is False:
                return some([before.ok, after.ok])
            return some(
                [negation(equal(before.ok, after.ok)), every([before.ok, negation(equal(before.value, after.value))])]
            )

        outcome = self._ask(question, {}, share=0.25)[0]
        if outcome != z3.unknown:
            return bool(outcome == z3.unsat)
        cases = list(itertools.islice(self._cases(old.inputs | new.inputs), _MOST_LOCAL_CASES + 1))
        return 1 < len(cases) <= _MOST_LOCAL_CASES and all(
            self._ask(question, c, share=0.25)[0] == z3.unsat for c in cases
        )

    def find_difference(self, old: Meaning, new: Meaning, confirm: Callable[[dict[str, Any]], bool]) -> Answer:
        return self.find(differing(old, new), confirm)

    def find(self, question: Question, confirm: Callable[[dict[str, Any]], bool], watch: str = "") -> Answer:
        """Tries all inputs at once, then each dtype and flag, then each rank, as each is easier than the last."""
        answer = self._witness(question, {}, watch, confirm)
        if answer.proved or answer.inputs is not None:
            return answer
        shapes = [name for name in sorted(self.read) if self.domains[name].kind == SHAPE]
        likeliest = dict.fromkeys(shapes, _LIKELY_RANKS[0])
        if shapes and (inputs := self._witness(question, likeliest, watch, confirm).inputs):
            return Answer(inputs=inputs)
        cases = []
        for case in self._cases(self.read):
            if self._late():
                return Answer()
            if not case or self._ask(question, case, watch)[0] != z3.unsat:
                cases.append(case)
        proved = True
        for ranks, case in ((ranks, case) for ranks in _rank_orders(len(shapes)) for case in cases):
            answer = self._witness(question, case | dict(zip(shapes, ranks, strict=True)), watch, confirm)
            if answer.inputs is not None or self._late():
                return Answer(inputs=answer.inputs)
            proved &= answer.proved
        return Answer(proved)

    def _late(self) -> bool:
        return time.monotonic() > self.deadline

    def _cases(self, names: Iterable[str]) -> Iterator[dict[str, Any]]:
        listed = {name: self.domains[name] for name in sorted(names) if self.domains[name].kind not in (INT, SHAPE)}
        options = [(False, True) if kind == BOOL else choices for kind, choices in listed.values()]
        return (dict(zip(listed, values, strict=True)) for values in itertools.product(*options))

    def _ask(
        self, question: Question, fixed: Mapping[str, Any], watch: str = "", share: float = 1
    ) -> tuple[Any, Any, Encoder]:
        encoder, solver = Encoder(self.domains, fixed, watch), z3.Solver()
        formula = not self._late() and question(encoder)
        if formula is False:
            return z3.unknown if self._late() else z3.unsat, solver, encoder
        solver.add(formula, *encoder.facts)
        return self._check(solver, share), solver, encoder

    def _check(self, solver: Any, share: float = 1) -> Any:
        seconds = min(_QUERY_SECONDS * share, self.deadline - time.monotonic())
        solver.set(timeout=max(1, int(seconds * 1000)))
        return solver.check()

    def _witness(
        self, question: Question, fixed: Mapping[str, Any], watch: str, confirm: Callable[[dict[str, Any]], bool]
    ) -> Answer:
        outcome, solver, encoder = self._ask(question, fixed, watch)
        if outcome == z3.unsat:
            return Answer(proved=True)
        values = [
            encoder.input(name)
            for name, domain in self.domains.items()
            if domain.kind in (INT, SHAPE) and name in encoder.inputs
        ]
        sizes = [size for value in values for size in (value.axes if isinstance(value, Shape) else [value])]
        first = self._inputs(solver.model(), encoder) if outcome == z3.sat else None
        solver.push()
        solver.add(*(z3.And(size >= 1, size <= _REALISTIC) for size in sizes))
        for _ in range(_TRIES):
            if self._check(solver, 0.5) != z3.sat:
                break
            model = solver.model()
            if confirm(inputs := self._inputs(model, encoder)):
                return Answer(inputs=inputs)
            solver.add(some(size != model.eval(size, model_completion=True) for size in sizes))
        return Answer(inputs=first if first is not None and confirm(first) else None)

    def _inputs(self, model: Any, encoder: Encoder) -> dict[str, Any]:
        def read(value: Any) -> Any:
            if isinstance(value, Shape):
                return tuple(map(read, value.axes[: read(value.length)]))
            if known(value):
                return value
            found = model.eval(value, model_completion=True)
            return z3.is_true(found) if z3.is_bool(found) else found.as_long()

        names = {number: name for name, number in encoder.symbols.items()}
        inputs = {}
        for name, (kind, choices) in self.domains.items():
            if name not in encoder.inputs:  # nothing reads it here
                inputs[name] = {SHAPE: (1,), INT: 1, BOOL: False}[kind] if not choices else choices[0]
                inputs[name] = encoder.fixed.get(name, inputs[name]) if kind != SHAPE else inputs[name]
            else:
                inputs[name] = names[read(encoder.inputs[name])] if choices else read(encoder.inputs[name])
        return inputs


def _rank_orders(shapes: int) -> Iterator[tuple[int, ...]]:
    """Every way to give the shapes ranks, the likeliest first."""
    for reach in range(len(_LIKELY_RANKS) if shapes else 1):
        for ranks in itertools.product(_LIKELY_RANKS[: reach + 1], repeat=shapes):
            if not shapes or _LIKELY_RANKS[reach] in ranks:
                yield ranks
