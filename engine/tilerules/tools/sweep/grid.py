"""Ranges and lists of inputs, as typed on the command line. Nothing is ever expanded into memory."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...errors import InputError, quoted
from ...loading.model import INT, SHAPE, Input
from ...resolve.literals import read_int, read_shape

_TIMES = "[xX\u00d7]"
# An input's name, perhaps with an index or a slice, between the marks that part items and axes.
_TIE = r"(?<![^xX\u00d7,(\[ ])({})(?:\[(-?[0-9]{{1,4}})?(:)?(-?[0-9]{{1,4}})?\])?(?![^xX\u00d7,)\] ])"


class Tie(NamedTuple):
    """Stands for another input of the same row, or for some of its axes."""

    name: str
    axes: int | slice | None
    text: str

    def __str__(self) -> str:
        return self.text

    def value_in(self, row: Mapping[str, Any], followed: Input) -> Any:
        kind = followed.kind
        if row[self.name] == "":
            raise InputError(f"{self.text} has no value, since this row leaves out {self.name}")
        if kind != SHAPE:
            return read_int(self.name, row[self.name], signed=True) if kind == INT else row[self.name]
        shape = read_axes(followed, row[self.name])
        try:
            return shape if self.axes is None else shape[self.axes]
        except IndexError:
            raise InputError(f"{self.text} has no value, since {self.name} has {len(shape)} axes") from None


class Shapes(NamedTuple):
    """Every shape that takes one length from each axis."""

    axes: tuple[Sequence[int | Tie], ...]


class Values:
    """All the values of one input. It can be walked many times."""

    def __init__(self, runs: list[Any], ties: Sequence[Tie] = ()) -> None:
        self.runs, self.ties = runs, ties
        self.count = sum(math.prod(map(len, run.axes)) if isinstance(run, Shapes) else len(run) for run in runs)

    def __iter__(self) -> Iterator[Any]:
        for run in self.runs:
            yield from combinations(run.axes) if isinstance(run, Shapes) else run


def combinations(factors: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    """As itertools.product, which would first copy each factor into memory."""
    if len(factors) < 2:
        yield from zip(*factors, strict=True) if factors else [()]
        return
    half = (len(factors) + 1) // 2  # a list may have more items than Python can nest calls
    for head in combinations(factors[:half]):
        for tail in combinations(factors[half:]):
            yield head + tail


def read_axes(wanted: Input, value: Any) -> tuple[int, ...]:
    return read_shape(wanted.name, value, wanted.longest, wanted.signed, wanted.is_list)


def untied(value: Any, row: Mapping[str, Any], inputs: Mapping[str, Input]) -> Any:
    if isinstance(value, Tie):
        return value.value_in(row, inputs[value.name])
    if not isinstance(value, tuple):
        return value
    parts = (untied(axis, row, inputs) for axis in value)
    return tuple(axis for part in parts for axis in (part if isinstance(part, tuple) else [part]))


def as_written(value: Any) -> Any:
    """For a row in which a tie has no value."""
    if type(value) is tuple and any(isinstance(axis, Tie) for axis in value):
        return "x".join(map(str, value))
    return str(value) if isinstance(value, Tie) else value


def read_values(wanted: Input, texts: Sequence[str], others: Iterable[str] = ()) -> Values:
    """An empty item, as in `bias=,8x8`, leaves out an input that may be left out. It may be tied to the `others`."""

    def marked(found: re.Match[str]) -> str:
        name, first, colon, last = found.groups()
        ends = [int(end) if end else None for end in (first, last)]
        ties[mark := f"\0{len(ties)}\0"] = Tie(name, slice(*ends) if colon else ends[0], found[0])
        return mark

    name, ties = wanted.name, dict[str, Tie]()
    if names := "|".join(re.escape(other) for other in sorted({*others} - {*wanted.choices}, key=len, reverse=True)):
        texts = [re.sub(_TIE.format(names), marked, text) for text in texts]
    runs: list[Any] = []
    for item in (
        item.strip() for text in texts for item in (_split_shapes(text) if wanted.kind == SHAPE else text.split(","))
    ):
        if wanted.kind == SHAPE and (item or wanted.required):
            runs.append(_shapes(wanted, item, ties))
        elif wanted.kind == INT and (item or wanted.required):
            runs.append(_numbers(name, item, ties, wanted.signed))
        else:
            runs.append([ties.get(item, item)])
    return Values(runs, list(ties.values()))


def _split_shapes(text: str) -> list[str]:
    """Commas part whole shapes where `x` parts the axes; otherwise they part axes, as in `calc`."""
    return text.split(",") if re.search(_TIMES, text) else [text]


def _shapes(wanted: Input, text: str, ties: Mapping[str, Tie]) -> Shapes | list[tuple[int, ...]]:
    name = wanted.name
    if ".." not in text and "\0" not in text:
        _refuse_digit_group(name, text)
        return [read_axes(wanted, text)]
    axes = re.split(f"{_TIMES}|,", text.strip("()[] "))
    return Shapes(
        tuple(_numbers(f"{name}[{index}]", axis.strip(), ties, wanted.signed) for index, axis in enumerate(axes))
    )


def _refuse_digit_group(name: str, text: str) -> None:
    """What is left of `4,096` once a list has been split at its commas."""
    if re.match(r"\s*0[0-9]{2}(?![0-9])|\s*0[0-9]+\s*$", text):
        raise InputError(f"{name} lists {quoted(text)}, which looks like part of a number; leave out thousands marks")


def _numbers(name: str, text: str, ties: Mapping[str, Tie], signed: bool = False) -> Sequence[int | Tie]:
    """`N`, `FROM..TO`, `FROM..TO:STEP` or `FROM..TO:*FACTOR`. TO is included."""
    if text in ties:
        return [ties[text]]
    if "\0" in text:
        raise InputError(f"{name} can take another input or its axes only as they are, with no range or arithmetic")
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
