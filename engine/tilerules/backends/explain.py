"""Traces an evaluation: the rows that fired, and each formula with its numbers filled in."""

import ast
import copy
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..errors import Position
from ..loading.model import Body, Definition, Expression, Program, Row, Rows, Search
from .reference import Evaluation, shown
from .result import Result, result_class_of


class FiredRow(NamedTuple):
    condition: str  # `when ...` as written, `otherwise`, or `by_arch GROUP`
    filled: str
    at: Position


class Step(NamedTuple):
    name: str
    value: Any
    formula: str
    filled: str
    rows: tuple[FiredRow, ...]
    at: Position


class Explanation(NamedTuple):
    """`steps` has each value after those that it reads."""

    table: str
    arch: str
    inputs: Mapping[str, Any]
    steps: tuple[Step, ...]
    result: Result

    def as_dict(self) -> dict[str, Any]:
        steps = [{**_located(step), "rows": [_located(row) for row in step.rows]} for step in self.steps]
        outcome = {"outputs": self.result.as_dict(), "warnings": list(self.result.warnings)}
        return {
            "table": self.table,
            "arch": self.arch,
            "inputs": dict(self.inputs),
            "steps": steps,
            **outcome,
        }

    def __str__(self) -> str:
        lines = [f"{self.table} on {self.arch}"]
        lines += [f"  {name} = {shown(value)}" for name, value in self.inputs.items()]
        for step in self.steps:
            lines += ["", f"{step.name} = {shown(step.value)}    {step.at.file}:{step.at.line}"]
            for row in step.rows:
                filled = f", as {row.filled}" if row.filled and not row.condition.endswith(row.filled) else ""
                lines.append(f"  {row.condition}{filled}    {row.at.file}:{row.at.line}")
            forms = dict.fromkeys((step.formula, step.filled))
            lines += [f"  = {form}" for form in forms if form != shown(step.value)]
        return "\n".join(lines)


def _located(record: Step | FiredRow) -> dict[str, Any]:
    fields = record._asdict()
    at = fields.pop("at")
    return {**fields, "file": at.file, "line": at.line}


class Trace(Evaluation):
    """An evaluation that notes the rows that fire. Run it on an unfolded program."""

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self.fired: set[Position] = set()

    def fire(self, body: Rows) -> Row:
        row = super().fire(body)
        self.fired.add(row.at)
        return row


class Narrator(Evaluation):
    """An evaluation that keeps a Step for each value. Run it on an unfolded program."""

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self.steps: dict[str, Step] = {}
        self._rows: list[FiredRow] = []
        self._source: Expression | Search | None = None
        self._searching = 0

    def define(self, definition: Definition) -> Any:
        if definition.parameters and self._searching:  # one step for each candidate would bury the rest
            outer = self._rows, self._source
            self._rows = []
            value = super().define(definition)
            self._rows, self._source = outer
            return value
        outer, self._rows = (self._rows, self._source), []
        value = super().define(definition)
        arguments = ", ".join(shown(self[parameter]) for parameter in definition.parameters)
        name = f"{definition.name}({arguments})" if arguments else definition.name
        self.steps[name] = Step(name, value, *self._forms(), tuple(self._rows), definition.at)
        self._rows, self._source = outer
        return value

    def body(self, body: Body) -> Any:
        if isinstance(body, Expression | Search):
            self._source = body
        return super().body(body)

    def search(self, search: Search) -> Any:
        self._searching += 1
        found = super().search(search)
        self._searching -= 1
        return found

    def fire(self, body: Rows) -> Row:
        row = super().fire(body)
        if row.when:
            self._rows.append(FiredRow(f"when {row.when.text}", self._filled(row.when), row.at))
        else:
            self._rows.append(FiredRow(row.label if row.label == "otherwise" else f"by_arch {row.label}", "", row.at))
        return row

    def _forms(self) -> tuple[str, str]:
        source = self._source
        if isinstance(source, Search):
            form = "first of {} where {}".format
            filled = form(self._filled(source.candidates), self._filled(source.where))
            return form(source.candidates.text, source.where.text), filled
        assert source is not None
        return source.text, self._filled(source)

    def _filled(self, expression: Expression) -> str:
        """A name that was never read, in a branch not taken, stays a name."""
        return ast.unparse(_Filler(self).visit(expression.tree))


class _Filler(ast.NodeTransformer):
    def __init__(self, known: Mapping[str, Any]) -> None:
        self.known = known

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Name):
            return ast.Name(shown(self.known[node.id]) if node.id in self.known else node.id)
        if isinstance(node, ast.Constant):
            return ast.Name(shown(node.value))
        own = copy.copy(node)  # the program's trees are shared, and the base class edits in place
        for name, field in ast.iter_fields(own):
            setattr(own, name, copy.copy(field) if isinstance(field, list) else field)
        return self.generic_visit(own)


def explain_program(program: Program, given: Mapping[str, Any]) -> Explanation:
    narrator = Narrator(program)
    result = result_class_of(program)(*narrator.run(given, program.outputs))
    inputs = {name: narrator[name] for name in program.inputs}
    return Explanation(program.name, str(program.target), inputs, tuple(narrator.steps.values()), result)
