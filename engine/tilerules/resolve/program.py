"""A table resolved for one target."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from ..graph.structs import Record
from ..hardware.dtypes import Dtypes
from ..hardware.targets import Target
from ..loading.model import Check, Definition, Input, Struct


class Case(NamedTuple):
    """What a result holds where this template applies."""

    outputs: tuple[str, ...]
    data: Record | None


class Program(NamedTuple):
    """A table for one target. All names are unique, so one flat namespace serves an evaluation:

    parameters are `function.parameter`, and the values of a called table are `table:value`.
    `values` lists each definition after those that it reads.
    """

    name: str
    target: Target
    inputs: Mapping[str, Input]
    values: Mapping[str, Definition]
    kinds: Mapping[str, str]
    outputs: Mapping[str, str]  # name -> C type
    require: tuple[Check, ...]
    warn: tuple[Check, ...]
    struct: Struct | None
    dtypes: Dtypes
    functions: MappingProxyType[str, Callable[..., Any]]
    cases: Mapping[str, Case]  # by template; a table with none has one, named ""
    dependents: Mapping[str, tuple[str, ...]]  # parameter or candidate -> the values that change with it
    reads: frozenset[str]  # the tables, parts and hardware facts that went into it
    made: dict[str, type[Any]]  # the class of its results, by template, once one is needed
    overlay: bool = False  # whether the table is a user's

    def giving(self, names: Iterable[str]) -> "Program":
        """The same, with only these values worked out, as its outputs."""
        outputs = {name: self.outputs.get(name, "") for name in names}
        cases = dict.fromkeys(self.cases, Case(tuple(outputs), None))
        return self._replace(outputs=outputs, cases=cases, struct=None, made={})
