"""Ranges and lists of inputs, as typed on the command line. Nothing is ever expanded into memory."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...errors import InputError, quoted
from ...loading.model import INT, SHAPE, Input
from ...resolve.literals import read_int, read_shape

_TIMES = "[xX\u00d7]"


class Shapes(NamedTuple):
    """Every shape that takes one length from each axis."""

    axes: tuple[Sequence[int], ...]


class Values:
    """All the values of one input. It can be walked many times."""

    def __init__(self, runs: list[Any]) -> None:
        self.runs = runs
        self.count = sum(math.prod(map(len, run.axes)) if isinstance(run, Shapes) else len(run) for run in runs)

    def __iter__(self) -> Iterator[Any]:
        for run in self.runs:
            yield from combinations(run.axes) if isinstance(run, Shapes) else run


def combinations(factors: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    """As itertools.product, which would first copy each factor into memory."""
    if not factors:
        yield ()
        return
    for head in combinations(factors[:-1]):
        for last in factors[-1]:
            yield (*head, last)


def read_values(name: str, wanted: Input, texts: Sequence[str]) -> Values:
    """An empty item, as in `bias=,8x8`, leaves out an input that may be left out."""
    runs: list[Any] = []
    for item in (
        item.strip() for text in texts for item in (_split_shapes(text) if wanted.kind == SHAPE else text.split(","))
    ):
        if wanted.kind not in (INT, SHAPE) or (not item and not wanted.required):
            runs.append([item])
        else:
            runs.append(_shapes(name, item) if wanted.kind == SHAPE else _numbers(name, item, wanted.signed))
    return Values(runs)


def _split_shapes(text: str) -> list[str]:
    """Commas part whole shapes where `x` parts the axes; otherwise they part axes, as in `calc`."""
    return text.split(",") if re.search(_TIMES, text) else [text]


def _shapes(name: str, text: str) -> Shapes:
    if ".." not in text:
        _refuse_digit_group(name, text)
        return Shapes(tuple([axis] for axis in read_shape(name, text)))
    axes = re.split(f"{_TIMES}|,", text.strip("()[] "))
    return Shapes(tuple(_numbers(f"{name}[{index}]", axis) for index, axis in enumerate(axes)))


def _refuse_digit_group(name: str, text: str) -> None:
    """What is left of `4,096` once a list has been split at its commas."""
    if re.match(r"\s*0[0-9]{2}(?![0-9])|\s*0[0-9]+\s*$", text):
        raise InputError(f"{name} lists {quoted(text)}, which looks like part of a number; leave out thousands marks")


def _numbers(name: str, text: str, signed: bool = False) -> Sequence[int]:
    """`N`, `FROM..TO`, `FROM..TO:STEP` or `FROM..TO:*FACTOR`. TO is included."""
    _refuse_digit_group(name, text)
    if ".." not in text:
        if ":" in text:
            raise InputError(f"{name}={text} is not a range; write FROM..TO or FROM..TO:STEP")
        return [read_int(name, text, signed)]
    span, _, stride = text.partition(":")
    first, last = (read_int(name, end, signed) for end in span.split("..", 1))
    step = read_int(f"the step of {name}", stride.removeprefix("*") or "1")
    if last < first or step < 1:
        raise InputError(f"the range {quoted(text)} of {name} is empty; count upward, by 1 or more")
    if not stride.startswith("*"):
        if (last - first) // step >> 62:
            raise InputError(f"the range {quoted(text)} of {name} is over the limit of 62 bits; narrow it")
        return range(first, last + 1, step)
    if first < 1 or step < 2:
        raise InputError(
            f"the range {quoted(text)} of {name} never grows; start at 1 or more, and multiply by 2 or more"
        )
    return [value for power in range(64) if (value := first * step**power) <= last]
