"""One table while it is linked: all that names, calls and fields may ask of the linker."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from ..errors import InputError, Position, Problems
from ..hardware.dtypes import Dtypes
from ..hardware.targets import Hardware, Target
from ..loading.model import (
    AS_VENDOR,
    BOOL,
    CHIP,
    INT,
    UNKNOWN,
    Body,
    Check,
    Definition,
    Expression,
    Input,
    Message,
    Refusal,
    Table,
    name_node,
    named_choices,
)
from .placement import Placement
from .program import Case
from .typecheck import SHAPE_COUNTS, Meter, Typed

# The kind of a target whose chip is known only at run time. Its facts become optional inputs.
PLATFORM = "platform"


class Context(NamedTuple):
    """What linking needs of a rule set."""

    hardware: Hardware
    dtypes: Dtypes
    functions: MappingProxyType[str, Callable[..., Any]]
    problems: Problems
    called_table: Callable[[str, Position, Problems], Table | None]
    known_table: Callable[[str, Position], Table | None]  # for one that need not exist
    replacements: Callable[[str], Mapping[str, Definition]]
    is_overlay: Callable[[Position], bool]


class Namespace:
    """What the units of one program write to."""

    def __init__(self) -> None:
        self.values: dict[str, Definition] = {}
        self.kinds: dict[str, str] = {}
        self.facts: dict[str, Input] = {}
        self.reads: set[str] = set()
        self.has_changing_values = False  # whether a value reads a parameter or a candidate


class Scope(NamedTuple):
    """The names in reach besides the table's values, each with its tree in the program."""

    local: Mapping[str, Typed] = MappingProxyType({})
    choices: Sequence[str] = ()
    inputs_only: bool = False

    def adding(self, name: str, variable: str, kind: str) -> "Scope":
        return self._replace(local={**self.local, name: (name_node(variable), kind)})


class Linked(NamedTuple):
    """What is known of a linked value. `height` is its longest chain of operations that wait on one another."""

    kind: str
    parameter_kinds: tuple[str, ...]
    steps: int
    height: int


class Call:
    """`steps` counts all that has been written out for it."""

    def __init__(self, callee: "Unit") -> None:
        self.callee, self.steps = callee, 0


class Unit(ABC):
    """A table that it calls is a unit of its own, which writes to the same namespace under a prefix."""

    def __init__(
        self,
        table: Table,
        target: Target,
        context: Context,
        meter: Meter,
        space: Namespace,
        callers: tuple[Table, ...] = (),
        prefix: str = "",
        asked: str = "",
    ) -> None:
        self.table, self.target, self.context, self.meter = table, target, context, meter
        self.space, self.values, self.kinds = space, space.values, space.kinds
        self.callers, self.prefix = callers, prefix
        self.problems = context.problems
        self.asked = asked or (*callers, table)[0].name
        self.placement = Placement(table, target.arch, context.hardware, self.asked)
        self.fixed = self.placement.fixed_inputs(context.replacements)
        self.choices = named_choices(table) + table.foreign_choices
        self.linked: dict[str, Linked] = {}
        self.pending: list[str] = []
        self.calls: dict[Any, Call] = {}
        self.inherits_reading = True
        space.reads.update((table.name, *table.parts, *table.structs))

    @abstractmethod
    def inputs(self) -> dict[str, Input]: ...

    @abstractmethod
    def expression(self, expression: Expression, scope: Scope, wanted: str = UNKNOWN) -> tuple[Expression, str]: ...

    @abstractmethod
    def value(self, name: str, parameter_kinds: tuple[str, ...] = (), wanted: str = UNKNOWN) -> Linked: ...

    @abstractmethod
    def fixed_input(self, name: str) -> str: ...

    @abstractmethod
    def define(self, written: Definition, parameter_kinds: tuple[str, ...], scope: Scope, wanted: str) -> None: ...

    @abstractmethod
    def output_type(self, name: str) -> str: ...

    @abstractmethod
    def cases(self) -> Mapping[str, Case]: ...

    @abstractmethod
    def result_of(self, expression: Expression, scope: Scope, call: ast.Call, path: Sequence[str]) -> Typed:
        """What a called table gives at `path`: an output, or `data` and a field."""

    def check(self, check: Check) -> Check:
        holds = self.expression(check.holds, Scope(), BOOL)[0]
        return check._replace(holds=holds, message=self.message(check.message, Scope()))

    def message(self, message: Message, scope: Scope) -> Message:
        return Message(tuple(each if isinstance(each, str) else self._quoted(each, scope) for each in message.pieces))

    def _quoted(self, expression: Expression, scope: Scope) -> Expression:
        linked, kind = self.expression(expression, scope)
        if kind in SHAPE_COUNTS:
            self.problems.add(expression.at, "a message quotes one shape at a time, as in `{shapes[0]}`")
        return linked

    def is_within(self, table: Table) -> bool:
        """Whether calling the table from here would run in a cycle."""
        return any(each is table for each in (*self.callers, self.table))

    def as_vendor(self) -> bool:
        if self.inherits_reading:
            self.space.reads.add(AS_VENDOR)
        return self.target.as_vendor

    def store(self, definition: Definition, kind: str) -> Typed:
        self.values[definition.name], self.kinds[definition.name] = definition, kind
        return name_node(definition.name), kind

    def derive(self, name: str, body: Body, at: Position, wanted: str = UNKNOWN) -> str:
        """Links a value that the engine adds to the table. Other such values may then read it by this name."""
        if name not in self.linked:
            self.define(Definition(name, (), body, at, ""), (), Scope(), wanted)
        return name

    def implied(self, body: Body, kind: str, at: Position) -> Typed:
        """A linked value with no name in the rules."""
        self.space.has_changing_values = True
        return self.store(Definition(f"value {len(self.values)}", (), body, at, ""), kind)

    def variable(self, name: str, kind: str) -> str:
        variable = f"{name}#{len(self.kinds)}"
        self.kinds[variable] = kind
        return variable

    def fact(self, name: str, at: Position) -> Typed:
        self.space.reads.add(name)
        if self.target.kind == PLATFORM and name.startswith(CHIP):
            self.space.facts[name], self.kinds[name] = Input(name, INT, at, optional=True), INT
        elif name not in self.values:
            try:
                number = self.context.hardware.fact(self._source_of(name), name)
                body: Body = Expression(str(number), ast.Constant(number), at)
            except InputError as error:
                body = Refusal(Message((str(error),)), at, "absent")
            self.store(Definition(name, (), body, at, ""), INT)
        return name_node(name), INT

    def _source_of(self, fact: str) -> Target:
        """A table that follows another model by `like_for` takes from it the facts that the target lacks."""
        hardware, (scope, _, short) = self.context.hardware, fact.partition(".")
        if self.placement.lineage == hardware.lineage(self.target.arch):
            return self.target
        models = (arch for arch in self.placement.lineage if scope == "arch" and short in hardware.arch_facts(arch))
        return self.target._replace(arch=next(models, self.target.arch))

    def callee(self, table: Table, as_vendor: bool | None = None) -> "Unit":
        earlier = sum(call.callee.table.name == table.name for call in self.calls.values())
        prefix = f"{self.prefix}{table.name}{f'#{earlier + 1}' if earlier else ''}:"
        target = self.target if as_vendor is None else self.target._replace(as_vendor=as_vendor)
        callers = (*self.callers, self.table)
        # A user's table with no `like_for` of its own gets the answer that the callee gives when called alone.
        alone = self.table.overlay and self.placement.lineage == self.context.hardware.lineage(self.target.arch)
        asked = table.name if alone else self.asked
        callee = type(self)(table, target, self.context, self.meter, self.space, callers, prefix, asked)
        callee.inherits_reading = self.inherits_reading and as_vendor is None
        return callee

    def where_supported(self) -> "Unit":
        """The same table on an architecture that has it, whose values are thrown away."""
        target = self.context.hardware.of_architecture(next(iter(self.table.groups), self.target.arch))
        return type(self)(self.table, target, self.context, self.meter, Namespace(), self.callers)
