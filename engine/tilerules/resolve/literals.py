"""Reads numbers, flags, shapes, dtypes and choices as people have them."""

import math
import operator
import re
from collections.abc import Collection, Iterable, Mapping, Set
from itertools import islice
from numbers import Integral, Real
from typing import Any

from .. import limits
from ..errors import InputError, listed, nearest, quoted
from ..graph.arithmetic import float32
from ..hardware.dtypes import Dtypes
from ..hardware.units import read_amount

_DECIMAL = r"\s*[+-]?([0-9]{1,99}\.?[0-9]{0,99}|\.[0-9]{1,99})([eE][+-]?[0-9]{1,9})?\s*"
_FLAGS = {"true": True, "false": False, "1": True, "0": False}
_THOUSANDS_SPACES = {
    "\u00a0": "no-break space",
    "\u202f": "narrow no-break space",
    **dict.fromkeys(map(chr, (*range(0x2000, 0x200B), 0x205F)), "typographic space"),
}


def _is_flag(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # NumPy's too


def _is_usual_size(value: object) -> bool:
    return type(value) is int and 0 <= value < 1 << limits.INPUT_BITS


def read_int(name: str, value: Any, signed: bool = False) -> int:
    """A count or a size: not negative unless `signed`, and in text perhaps with a unit, as in `192KiB`."""
    if _is_usual_size(value):
        return int(value)
    if isinstance(value, str) and (amount := read_amount(name, value)) is not None:
        value = amount
    try:
        number = operator.index(None if _is_flag(value) else value)  # type: ignore[arg-type]
    except TypeError:
        plainly = ", in plain digits with no thousands mark" if isinstance(value, str) else ""
        raise InputError(f"{name} must be a whole number{plainly}, such as 4096, not {quoted(value)}") from None
    if number < 0 and not signed:
        fix = "; give the real length in place of a dynamic one" if number == -1 else "; give 0 or more"
        raise InputError(f"{name} cannot be negative, and is {quoted(number)}{fix}")
    if (~number if number < 0 else number) >> limits.INPUT_BITS:
        raise InputError(f"{name} is over the limit of {limits.INPUT_BITS} bits")
    return int(number)


def read_float(name: str, value: Any) -> float:
    """Rounded to float32."""
    if (
        not isinstance(value, Real | str)
        or _is_flag(value)
        or (isinstance(value, str) and not re.fullmatch(_DECIMAL, value))
    ):
        raise InputError(
            f"{name} must be a number such as 0.5 or 1e-6, with a point as its decimal mark, not {quoted(value)}"
        )
    try:
        number = float32(float(value))
    except ArithmeticError:
        number = math.inf
    if not math.isfinite(number):
        raise InputError(f"{name} must be a finite number that float32 holds, not {quoted(value)}")
    return number


def read_flag(name: str, value: Any) -> bool:
    if type(value) is bool:
        return value
    flag = None
    if isinstance(value, str):
        flag = _FLAGS.get(value.strip().lower())
    elif _is_flag(value) or (isinstance(value, Integral) and value in (0, 1)):
        flag = bool(value)
    if flag is None:
        raise InputError(f"{name} must be true or false (or 1 or 0), not {quoted(value)}")
    return flag


def _typed_axes(name: str, text: str, longest: int) -> list[str]:
    """The axes of a typed shape. Whatever could be a thousands mark must not part one axis into two."""
    inner = text.strip().removeprefix("torch.Size").lstrip("([ ").rstrip(")] ").strip().removesuffix(",")
    gaps = re.findall(r"(?<=[0-9])[\s,\uff0c]+(?=[0-9])", inner)
    thousands = re.findall(r"(?<=[0-9])[\s,\uff0c](?=[0-9]{3}(?![0-9]))", inner)
    doubt = None
    if odd := next((mark for mark in thousands if mark in _THOUSANDS_SPACES), None):
        doubt = f"it holds a {_THOUSANDS_SPACES[odd]} (U+{ord(odd):04X}); write 8x1024, with no thousands mark"
    elif (
        (gaps and re.search(r"[xX\u00d7*]", inner))
        or (thousands and len({gap.isspace() for gap in gaps}) > 1)
        or re.search(r"[\s,\uff0c]0[0-9]", inner)
    ):
        doubt = "write 8x1024, with one kind of mark between the axes and no thousands mark"
    elif sum(map(text.count, "([")) != sum(map(text.count, ")]")):
        doubt = "a bracket has no partner; write 8x1024, or put the whole shape in quotes"
    if doubt:
        raise InputError(f"the axes of {name} {quoted(text)} are in doubt: {doubt}")
    return re.split(r"\s*[xX\u00d7*,\uff0c]\s*|\s+", inner, maxsplit=longest) if inner else []


def read_shape(
    name: str, value: Any, longest: int = limits.RANK, signed: bool = False, is_list: bool = False
) -> tuple[int, ...]:
    if type(value) is tuple and len(value) <= longest and all(map(_is_usual_size, value)):
        return value
    axes = value
    if isinstance(value, str):
        axes = _typed_axes(name, value, longest) if value.strip() else None
    elif getattr(value, "ndim", None) == 0 or isinstance(value, int) and not _is_flag(value):  # a lone number
        axes = [value]
    # Not an iterator: a compiled call may read its inputs twice.
    if not isinstance(axes, Collection) or isinstance(axes, Mapping | Set | bytes):
        wanted = (
            "a list of whole numbers, such as 8,16 or [8, 16]" if is_list else "a shape, such as 8x1024 or (8, 1024)"
        )
        raise InputError(f"{name} must be {wanted}, not {quoted(value)}")
    axes = list(islice(axes, longest + 1))
    if len(axes) > longest:
        raise InputError(f"{name} is over the limit of {longest} {'items' if is_list else 'axes'}")
    return tuple(read_int(f"{name}[{index}]", axis, signed) for index, axis in enumerate(axes))


def read_dtype(name: str, value: Any, dtypes: Dtypes, allowed: Iterable[str] = (), where: str = "") -> str:
    dtype = value if type(value) is str and value in dtypes.bits else dtypes.find(value)
    if dtype is not None and (not allowed or dtype in allowed):
        return dtype
    supported = f"use {listed(allowed or dtypes.bits, 'or')}"
    if dtype is not None:
        raise InputError(f"{name} {dtype} is not supported{where}; {supported}")
    close = nearest(value, dtypes.spellings) if isinstance(value, str) else None
    hint = f"did you mean {dtypes.spellings[close]}? Otherwise " if close else ""
    raise InputError(f"unknown {name} {quoted(value)}; {hint}{supported}")


def read_choice(name: str, value: Any, choices: tuple[str, ...]) -> str:
    text = getattr(value, "name", value)  # an enum goes by its name
    if isinstance(text, str):
        typed = text.strip().rpartition("::")[2]
        for choice in [typed] if typed in choices else choices:
            if choice.lower() == typed.lower():
                return choice
    raise InputError(f"{name} must be {listed(choices, 'or')}, not {quoted(value)}")
