"""Runs a Program with simpleeval. This defines what a table means."""

import ast
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from simpleeval import SimpleEval

from .. import limits
from ..errors import InputError, TilingWarning, quoted
from ..graph.builtins import OPERATORS
from ..loading.model import Body, Definition, Expression, Message, Program, Refusal, Row, Rows, Search
from .inputs import check_names, read_input
from .result import C_RANGES, Result, result_class_of


class Evaluator(SimpleEval):  # type: ignore[misc]
    """simpleeval, cut down to the whitelist. Each evaluation has its own, so threads share nothing."""

    # The base constructor is not called: it swaps the process's warning filters, and takes longer than a table.
    def __init__(self, names: Mapping[str, Any], functions: Mapping[str, Callable[..., Any]]) -> None:
        self.names, self.functions, self.operators = names, functions, OPERATORS

    def _eval(self, node: Any) -> Any:
        kind = type(node)
        if kind is ast.Name:
            return self.names[node.id]
        if kind is ast.Constant:
            return node.value
        return _HANDLERS[kind](self, node)

    def _eval_shape(self, node: ast.Tuple) -> tuple[Any, ...]:
        return tuple([self._eval(item) for item in node.elts])

    def _eval_call(self, node: Any) -> Any:
        name, arguments = node.func.id, [self._eval(argument) for argument in node.args]
        built_in = self.functions.get(name)
        return built_in(*arguments) if built_in else self.names.call(name, arguments)  # type: ignore[attr-defined]


_HANDLERS: dict[type, Callable[[Any, Any], Any]] = {
    ast.BinOp: Evaluator._eval_binop,
    ast.UnaryOp: Evaluator._eval_unaryop,
    ast.BoolOp: Evaluator._eval_boolop,
    ast.Compare: Evaluator._eval_compare,
    ast.IfExp: Evaluator._eval_ifexp,
    ast.Subscript: Evaluator._eval_subscript,
    ast.Slice: Evaluator._eval_slice,
    ast.Call: Evaluator._eval_call,
    ast.Tuple: Evaluator._eval_shape,
}

_FAULTS: dict[type, str] = {
    ZeroDivisionError: "divides by zero for these inputs",
    IndexError: "reads an axis that the shape does not have",
}


class Evaluation(dict[str, Any]):
    """One call of a program: the inputs, and each value from the moment that something reads it."""

    __slots__ = ("program", "evaluate", "search_steps")

    def __init__(self, program: Program) -> None:
        self.program = program
        self.search_steps = 0

    def run(self, given: Mapping[str, Any], outputs: Iterable[str]) -> tuple[tuple[Any, ...], tuple[str, ...]]:
        """The values of `outputs`, and the warnings."""
        program = self.program
        self.evaluate: Any = Evaluator(self, program.functions)._eval
        try:
            doubts = self.read_inputs(given)
            for check in program.require:
                if not self.formula(check.holds):
                    raise InputError(self.text(check.message))
            values = tuple([self.output(name) for name in outputs])
            doubts += [self.text(check.message) for check in program.warn if not self.formula(check.holds)]
        except InputError as error:
            raise InputError(f"{program.name}: {error}") from None
        finally:
            self.evaluate = None  # breaks the reference cycle, so no garbage waits for the collector
        return values, tuple([f"{program.name}: {doubt}" for doubt in doubts])

    def result(self, given: Mapping[str, Any]) -> Result:
        """With its warnings attached but not yet issued."""
        return result_class_of(self.program)(*self.run(given, self.program.outputs))

    def read_inputs(self, given: Mapping[str, Any]) -> list[str]:
        """Returns the warnings about former names."""
        program, doubts = self.program, []
        if given.keys() != program.inputs.keys():
            for old, (name, warning) in program.former.items():
                if old in given:
                    if name in given:
                        raise InputError(f"{old} is the former name of {name}; give only {name}")
                    given = {name if key == old else key: value for key, value in given.items()}
                    doubts += [warning] if warning else []
            check_names(program.inputs, given)
        for name, wanted in program.inputs.items():
            self[name] = read_input(program, wanted, self.default(name) if name not in given else given[name])
        return doubts

    def default(self, name: str) -> Any:
        default = self.program.inputs[name].default
        try:
            return default and self.formula(default)
        except InputError as error:
            raise InputError(f"{error}, or give {name}") from None

    def output(self, name: str) -> Any:
        value, c_type = self[name], self.program.outputs[name]
        bounds = C_RANGES.get(c_type)
        if bounds and not bounds[0] <= value <= bounds[1]:
            fix = "use a smaller shape" if value > 0 else "these inputs are too small for the operator"
            raise InputError(f"{name} comes to {quoted(value)}, which overflows the vendor's {c_type}; {fix}")
        return value

    def __missing__(self, name: str) -> Any:
        value = self[name] = self.define(self.program.values[name])
        return value

    def call(self, name: str, arguments: list[Any]) -> Any:
        # No function can be under way twice, since cycles are refused; so parameters need no stack.
        function = self.program.values[name]
        self.update(zip(function.parameters, arguments, strict=True))
        return self.define(function)

    def define(self, definition: Definition) -> Any:
        return self.body(definition.body)

    def body(self, body: Body) -> Any:
        if type(body) is Expression:
            return self.formula(body)
        if type(body) is Rows:
            return self.body(self.fire(body).then)
        if type(body) is Search:
            return self.search(body)
        assert type(body) is Refusal
        raise InputError(self.text(body.message))

    def fire(self, body: Rows) -> Row:
        for row in body.rows:
            if row.when is None or self.formula(row.when):
                break
        return row

    def search(self, search: Search) -> Any:
        for candidate in self.formula(search.candidates):
            self.search_steps += search.steps_per_candidate
            if self.search_steps > limits.SEARCH_STEPS:
                at = search.candidates.at
                raise InputError(f"the search at {at} is over the limit of {limits.SEARCH_STEPS} steps")
            self[search.variable] = candidate
            if self.formula(search.where):
                return candidate
        return self.body(search.otherwise)

    def formula(self, expression: Expression) -> Any:
        try:
            return self.evaluate(expression.tree)
        except (ArithmeticError, IndexError) as error:
            raise self.failure(expression, error) from None

    def failure(self, expression: Expression, error: Exception) -> InputError:
        return InputError(f"`{expression.text}` {_FAULTS.get(type(error), error)}")

    def text(self, message: Message) -> str:
        return "".join(piece if isinstance(piece, str) else shown(self.formula(piece)) for piece in message.pieces)


def shown(value: Any) -> str:
    """A value as rule files write it."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(shown, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def interpret(program: Program, given: Mapping[str, Any]) -> Result:
    """The result, with its warnings attached but not yet issued."""
    return Evaluation(program).result(given)


def issue_warnings(messages: Iterable[str], strict: bool, stacklevel: int = 3) -> None:
    """`stacklevel` counts from here to the user's code."""
    if strict and messages:
        raise InputError("; ".join(messages))
    for message in messages:
        warnings.warn(message, TilingWarning, stacklevel=stacklevel)
