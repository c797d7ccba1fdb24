"""Inputs for a quick search: the examples, then realistic and boundary values. The same every run."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from ... import limits
from ...backends.inputs import read_input
from ...errors import InputError
from ...graph.arithmetic import float32
from ...graph.nodes import Node, reached
from ...graph.walker import rows_of
from ...loading.model import BOOL, FLOAT, INT, SHAPE
from ...resolve.program import Program
from .calls import Call, Inputs, domains

# In the order that a reader would like to see them in a witness.
USUAL_SIZES = (8, 64, 16, 32, 128, 256, 512, 1024, 1, 2, 4, 24, 48, 96, 2048, 4096, 3, 7, 9, 100, 8192, 16384, 65536)
_RANKS = (2, 2, 2, 2, 2, 1, 1, 3, 3, 4, 4, 5, 0)
_FLOATS = (0.0, 1.0, -1.0, 0.5, float32(1e-6), 1000.0)


def _constants(roots: Iterable[Node]) -> set[Any]:
    nodes = reached(roots)
    found = [node.detail for node in nodes if node.op == "const"]
    found += [value for node in nodes if node.op == "among" for value in node.detail]
    return {abs(value) for value in found if type(value) is int and abs(value) < 1 << limits.INPUT_BITS - 11}


def read_seeds(programs: Sequence[Program], examples: Sequence[Mapping[str, Any]]) -> list[Inputs]:
    """The examples' inputs in their usual forms, less what no program can read."""
    seeds = []
    for given in examples:
        seed = {}
        for program in programs:
            for name in given.keys() & program.inputs.keys():
                with suppress(InputError):
                    seed[name] = read_input(program, program.inputs[name], given[name])
        seeds.append(dict(sorted(seed.items())))
    return seeds


class Sampler:
    def __init__(self, calls: Sequence[Call], seeds: Sequence[Inputs]) -> None:
        self._random = random.Random(0)
        first, last = calls[0].entry, calls[-1].entry
        self._inputs = domains(first, last)
        self._optional = {name for each in (first, last) for name, found in each.inputs.items() if not found.required}
        self._seeds = list(seeds)
        each = [_constants(call.meaning.roots()) for call in calls]
        self._constants = sorted(set.union(*each)) or [1]
        # The difference is likeliest at a number that only one side has, or where a row that only one side has fires.
        rows = [{row for n in reached(call.meaning.roots()) if n.op == "if" for row in rows_of(n)} for call in calls]
        tested = _constants(arg for test, _ in rows[0] ^ rows[-1] for arg in test.args if not arg.args)
        self._suspects = sorted(each[0] ^ each[-1] | tested) or self._constants

    def __iter__(self) -> Iterator[Inputs]:
        for seed in self._seeds:
            yield self._completed(seed)
        while True:
            draw = self._random.random()
            yield self._varied(self._random.choice(self._seeds)) if self._seeds and draw < 0.5 else self._completed({})

    def _completed(self, given: Inputs) -> Inputs:
        inputs = dict(given)
        for name in self._inputs:
            keeps_default = name in self._optional and (bool(given) or self._random.random() < 0.3)
            if name not in inputs and not keeps_default:
                inputs[name] = self._value(name, inputs)
        return inputs

    def _varied(self, seed: Inputs) -> Inputs:
        inputs = dict(seed)
        for name in self._random.choices(list(self._inputs), k=self._random.randint(1, 3)) if self._inputs else ():
            old = inputs.get(name)
            if name in self._optional and self._random.random() < 0.1:
                inputs.pop(name, None)
            elif isinstance(old, tuple) and len(old) < self._inputs[name].longest and self._random.random() < 0.15:
                index = self._random.randint(0, len(old))
                inputs[name] = (*old[:index], self._random.choice((1, 2)), *old[index:])
            elif isinstance(old, tuple) and old and self._random.random() < 0.8:
                # The same length changes in every shape, so that shapes which must agree still do.
                length, new = self._random.choice(old), self._size()
                if self._random.random() < 0.5:
                    inputs = {key: _replaced(value, length, new) for key, value in inputs.items()}
                else:
                    index = self._random.randrange(len(old))
                    inputs[name] = (*old[:index], new, *old[index + 1 :])
            else:
                inputs[name] = self._value(name, inputs)
        return self._completed(inputs)

    def _value(self, name: str, others: Inputs) -> Any:
        kind, pick = self._inputs[name].kind, self._random.choice
        if kind == BOOL:
            return pick((False, True))
        if kind == FLOAT:
            return pick(_FLOATS)
        if (wanted := self._inputs[name]).is_list:
            length = pick((1, 2, 3, 5, 8, 0, wanted.longest, self._size(), self._size()))
            others_lengths = [len(value) for value in others.values() if isinstance(value, tuple)]
            length = min(pick([length, *others_lengths]), wanted.longest)  # lists often go in step
            items = [self._size() * pick((1, 1, 32, -1 if wanted.signed else 1)) for _ in range(pick((1, 3, 8)))]
            return tuple(pick(items) for _ in range(length))
        if wanted.signed and self._random.random() < 0.5:
            return pick((-1, -1, -2, -3, 0, 1, -self._size()))
        if kind == INT:
            return self._size() if self._random.random() < 0.5 else self._size() * pick((4, 32, 256, 1000))
        if kind != SHAPE:
            return pick(self._inputs[name].choices)
        shapes = [value for key, value in others.items() if isinstance(value, tuple) and key != name]
        shapes = [shape for shape in shapes if len(shape) <= limits.RANK]
        if shapes and self._random.random() < 0.6:
            return tuple(pick((axis, axis, 1)) for axis in pick(shapes))
        rank = pick(_RANKS) if self._random.random() < 0.97 else self._random.randint(0, limits.RANK)
        return tuple(self._size() if index >= rank - 2 else pick((1, 1, 2, 3, 8)) for index in range(rank))

    def _size(self) -> int:
        draw, pick = self._random.random(), self._random.choice
        if draw < 0.4:
            return pick(USUAL_SIZES)
        if draw < 0.55:
            return self._random.randint(0, pick((10, 70, 300, 5000)))
        if draw < 0.58:
            return (1 << self._random.randint(12, 33)) + pick((-1, 0, 0, 1))
        constant = pick(self._suspects if draw < 0.8 else self._constants)
        return max(0, pick((constant,) * 4 + (constant * 2, constant // 2, constant // 4)) + pick((0, 0, 0, 0, -1, 1)))


def _replaced(value: Any, old: int, new: int) -> Any:
    return tuple(new if axis == old else axis for axis in value) if isinstance(value, tuple) else value
