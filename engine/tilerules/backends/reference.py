"""Runs a Program with simpleeval. This defines what a table means."""

import warnings
from ast import Constant, Name
from collections.abc import Iterable, Mapping
from typing import Any

from .. import limits
from ..errors import InputError, TilingWarning, quoted
from ..graph.arithmetic import BY_ZERO, NO_AXIS
from ..graph.structs import C_RANGES
from ..loading.model import (
    GIVEN,
    TEMPLATE,
    Body,
    Definition,
    Each,
    Expression,
    Message,
    Refusal,
    Row,
    Rows,
    Search,
)
from ..resolve import refusals
from ..resolve.evaluator import Evaluator
from ..resolve.program import Program
from .inputs import check_names, read_input
from .result import Result, result_class_of, shown

_FAULTS: dict[type, str] = {ZeroDivisionError: BY_ZERO, IndexError: NO_AXIS}


class Absent(InputError):
    """A fact or an optional input is not known. That says nothing against a search's candidate."""


class Evaluation(dict[str, Any]):
    """One call of a program: the inputs, and each value from the moment that something reads it."""

    __slots__ = ("program", "evaluate", "search_steps", "template")

    def __init__(self, program: Program) -> None:
        self.program = program
        self.search_steps = 0
        self.template = ""

    def result(self, given: Mapping[str, Any]) -> Result:
        """With its warnings attached but not yet issued."""
        values, warnings = self.run(given)
        return result_class_of(self.program, self.template)(values, warnings)

    def run(
        self, given: Mapping[str, Any], outputs: Iterable[str] | None = None
    ) -> tuple[tuple[Any, ...], tuple[str, ...]]:
        """The values of `outputs`, and the warnings. By default those are the template's outputs, then its fields."""
        program = self.program
        with Evaluator(self, program.functions) as self.evaluate:
            try:
                self.read_inputs(given)
                doubts = []
                self.require()
                if TEMPLATE in program.values:
                    self.template = self[TEMPLATE]
                    self.require()
                if outputs is None:
                    values = tuple(
                        [self.output(*wanted) for wanted in result_class_of(program, self.template)._sources]
                    )
                else:
                    values = tuple([self.output(name, program.outputs[name], name) for name in outputs])
                for check in program.warn:
                    if check.template in ("", self.template) and not self.formula(check.holds):
                        doubts.append(self.text(check.message))
            except InputError as error:
                raise InputError(f"{program.name}: {error}") from None
        return values, tuple([f"{program.name}: {doubt}" for doubt in doubts])

    def require(self) -> None:
        for check in self.program.require:
            if check.template == self.template and not self.formula(check.holds):
                raise InputError(self.text(check.message))

    def read_inputs(self, given: Mapping[str, Any]) -> None:
        program = self.program
        if given.keys() != program.inputs.keys():
            check_names(program.inputs, given)
        for name, wanted in program.inputs.items():
            if wanted.optional:
                self[name + GIVEN] = given.get(name) is not None
            if not wanted.optional or self[name + GIVEN]:
                self[name] = read_input(program, wanted, given[name] if name in given else self.default(name))

    def default(self, name: str) -> Any:
        default = self.program.inputs[name].default
        try:
            return default and self.formula(default)
        except InputError as error:
            raise InputError(f"{error}, or give {name}") from None

    def output(self, label: str, c_type: str, name: str) -> Any:
        value, bounds = self[name], C_RANGES.get(c_type)
        if bounds and not bounds[0] <= value <= bounds[1]:
            raise InputError("".join(refusals.overflow(label, quoted(value), c_type, value > 0, self.program.overlay)))
        return value

    def __missing__(self, name: str) -> Any:
        definition = self.program.values.get(name)
        if definition is None:
            raise Absent(refusals.absent(name))
        value = self[name] = self.define(definition)
        return value

    def bind(self, variable: str, value: Any) -> None:
        # Nothing can be under way twice, since cycles are refused; so variables need no stack.
        self[variable] = value
        for name in self.program.dependents.get(variable, ()):
            self.pop(name, None)

    def call(self, name: str, *arguments: Any) -> Any:
        function = self.program.values[name]
        for parameter, argument in zip(function.parameters, arguments, strict=True):
            self.bind(parameter, argument)
        return self.define(function)

    def define(self, definition: Definition) -> Any:
        body = definition.body
        return self.formula(body) if type(body) is Expression else self.body(body)

    def body(self, body: Body) -> Any:
        if type(body) is Expression:
            return self.formula(body)
        if type(body) is Rows:
            return self.body(self.fire(body).then)
        if type(body) is Search:
            return self.search(body)
        if type(body) is Each:
            return self.each(body)
        assert type(body) is Refusal
        raise (Absent if body.cause == "absent" else InputError)(self.text(body.message))

    def fire(self, body: Rows) -> Row:
        for row in body.rows:
            if row.when is None or self.formula(row.when):
                break
        return row

    def search(self, search: Search) -> Any:
        best: tuple[list[int], int] | None = None
        for candidate in self.formula(search.candidates):
            self.spend(search.steps_per_candidate, search.candidates)
            self.bind(search.variable, candidate)
            if self.passes(search):
                if not search.keys:
                    return candidate
                rank = [self.formula(key) for key in search.keys]
                best = (rank, candidate) if best is None or rank > best[0] else best
            if search.until and self.formula(search.until):
                break
        return best[1] if best else self.body(search.otherwise)

    def spend(self, steps: int, items: Expression) -> None:
        self.search_steps += steps
        if self.search_steps > limits.SEARCH_STEPS:
            raise InputError(refusals.too_long(items.at))

    def passes(self, search: Search) -> Any:
        try:
            return self.formula(search.where)
        except InputError as error:
            forgiven = search.forgives_all if type(error) is Absent else search.forgiving
            if not forgiven or self.search_steps > limits.SEARCH_STEPS:
                raise
            return False

    def each(self, each: Each) -> tuple[Any, ...]:
        kept = []
        for item in self.formula(each.items):
            self.spend(each.steps_per_item, each.items)
            self.bind(each.variable, item)
            if self.formula(each.where):
                kept.append(self.formula(each.item))
        return tuple(kept)

    def formula(self, expression: Expression) -> Any:
        tree = expression.tree
        if type(tree) is Name:
            return self[tree.id]
        if type(tree) is Constant:
            return tree.value
        try:
            return self.evaluate("", tree)
        except (ArithmeticError, IndexError) as error:
            raise self.failure(expression, error) from None

    def failure(self, expression: Expression, error: Exception) -> InputError:
        return InputError(refusals.undefined(expression.text, _FAULTS.get(type(error), error)))

    def text(self, message: Message) -> str:
        return "".join(piece if isinstance(piece, str) else shown(self.formula(piece)) for piece in message.pieces)


def interpret(program: Program, given: Mapping[str, Any]) -> Result:
    """The result, with its warnings attached but not yet issued."""
    return Evaluation(program).result(given)


def issue_warnings(messages: Iterable[str], strict: bool, stacklevel: int = 3) -> None:
    """`stacklevel` counts from here to the user's code."""
    if strict and messages:
        raise InputError("; ".join(messages))
    for message in messages:
        warnings.warn(message, TilingWarning, stacklevel=stacklevel)
