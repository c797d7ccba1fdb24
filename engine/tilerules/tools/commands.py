"""Writes a call as a command that can be pasted into a shell."""

import shlex
from collections.abc import Iterable, Mapping
from typing import Any

from ..backends.result import shown
from ..errors import printable


def as_typed(value: Any) -> str:
    if isinstance(value, tuple) and value:
        return "x".join(map(str, value))
    return shown(value)


def calc_command(
    table: str, arch: str, inputs: Mapping[str, Any], rules: Iterable[str] = (), as_vendor: bool = False
) -> str:
    words = ["tilerules", "calc", table, "--arch", arch, *["--as-vendor"] * as_vendor]
    words += [f"{name}={as_typed(value)}" for name, value in inputs.items()]
    return printable(shlex.join([*words, *(word for path in rules for word in ("--rules", path))]))


def vendor_command(function: str, arch: str, parameters: Mapping[str, Any], rules: Iterable[str] = ()) -> str:
    arguments = ", ".join(f"{name}={value!r}" for name, value in {"arch": arch, **parameters}.items())
    call = f"tilerules.load({', '.join(map(repr, rules))}).cann.{function}({arguments})"
    return printable(shlex.join(["python", "-c", f"import tilerules; print({call})"]))
