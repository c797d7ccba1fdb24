"""The line that says what the vendor gives, and why the safe reading differs."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from ..errors import InputError, listed, printable
from ..loading.model import ACCEPTED, AS_VENDOR
from ..resolve.program import Program
from .columns import flat
from .reference import Evaluation, interpret
from .result import Result, shown

_NAMED_AT_MOST = 4

# Links the table of this name, unfolded, in the vendor's reading.
Vendors = Callable[[str], Program]


def vendor_remark(program: Program, vendors: Vendors, given: Mapping[str, Any], ours: Result | InputError) -> str:
    """Empty where the two readings agree. Nothing more is linked for a table that has only one."""
    if program.target.as_vendor or AS_VENDOR not in program.reads:
        return ""
    try:
        run = Evaluation(vendors(program.name))
        theirs = run.result(given)
    except InputError as error:
        why = str(error).removeprefix(f"{program.name}: ")
        return printable(f"the vendor gives no answer: {why}") if isinstance(ours, Result) else ""
    own, said = (flat(ours), ours.warnings) if isinstance(ours, Result) else ({}, ())
    figures = [f"{name} = {shown(value)}" for name, value in flat(theirs).items() if own.get(name) != value]
    if len(figures) > _NAMED_AT_MOST + 1:
        figures[_NAMED_AT_MOST:] = [f"{len(figures) - _NAMED_AT_MOST} more figures"]
    if isinstance(ours, InputError):
        reasons = ["we refuse, for the reason above"]
    else:
        reasons = [text.removeprefix(f"{program.name}: ") for text in theirs.warnings if text not in said]
        reasons = reasons or [*dict.fromkeys(_of_callees(run, vendors))] or ["we keep to what the kernels need"]
    return printable(f"the vendor gives {listed(figures)}; {'; '.join(reasons)}") if figures else ""


def _of_callees(run: Evaluation, vendors: Vendors) -> Iterator[str]:
    """A table's warnings do not reach its caller, so each call outside a search is made again."""
    changing = {name for names in run.program.dependents.values() for name in names}
    for prefix in (name.removesuffix(ACCEPTED) for name in run if name.endswith(ACCEPTED) and name not in changing):
        with suppress(InputError):
            callee = vendors(prefix.split(":")[-2].partition("#")[0])
            given = {name: run[prefix + name] for name in callee.inputs if prefix + name in run}
            yield from interpret(callee, given).warnings if AS_VENDOR in callee.reads else ()
