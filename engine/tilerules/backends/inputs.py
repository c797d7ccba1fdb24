"""Turns inputs as people have them into the forms that rules compute with."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import InputError, listed, quoted, suggestion
from ..loading.model import BOOL, CHOICE, DTYPE, FLOAT, INT, SHAPE, Input
from ..resolve.literals import read_choice, read_dtype, read_flag, read_float, read_int, read_shape
from ..resolve.program import Program

_KIND_WORDS = {
    INT: "a whole number",
    BOOL: "true or false",
    SHAPE: "such as 8x1024",
    DTYPE: "such as float16",
    FLOAT: "a number such as 1e-6",
}


def read_input(program: Program, wanted: Input, value: Any) -> Any:
    if wanted.kind == DTYPE:
        return read_dtype(wanted.name, value, program.dtypes, wanted.choices, f" on {program.target.arch}")
    if wanted.kind == CHOICE:
        return read_choice(wanted.name, value, wanted.choices)
    if wanted.kind == INT:
        return read_int(wanted.name, value, wanted.signed)
    if wanted.kind == SHAPE:
        return read_shape(wanted.name, value, wanted.longest, wanted.signed, wanted.is_list)
    return read_float(wanted.name, value) if wanted.kind == FLOAT else read_flag(wanted.name, value)


def check_names(inputs: Mapping[str, Input], given: Iterable[str]) -> None:
    """Refuse an unknown input, or a missing one that has no default."""
    for name in given:
        if name not in inputs:
            hint = suggestion(name, inputs, f"the inputs are {listed(inputs)}")
            raise InputError(f"unknown input {quoted(name)}; {hint}")
    missing = [wanted for name, wanted in inputs.items() if name not in given and wanted.required]
    if missing:
        raise InputError(f"give {listed(f'{wanted.name} ({describe(wanted)})' for wanted in missing)}")


def describe(wanted: Input) -> str:
    if wanted.is_list:
        return f"up to {wanted.longest} whole numbers, such as 8,16"
    return listed(wanted.choices, "or") if wanted.choices else _KIND_WORDS[wanted.kind]
