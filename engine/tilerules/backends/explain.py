"""Traces an evaluation: the rows that fired, and each formula with its numbers filled in."""

import ast
import copy
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import Position
from ..graph.builtins import OVERLAY_DTYPE_OF_SIZE
from ..loading.model import CALL, IMPLIED, TEMPLATE, Body, Definition, Each, Expression, Row, Rows, Search
from ..loading.schema import data_folder
from ..resolve.program import Program
from .reference import Evaluation
from .result import Result, shown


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
    passed_over: tuple[tuple[str, Step], ...] = ()  # each earlier template, with its `when`
    remark: str = ""  # what the vendor gives, where that differs

    def as_dict(self) -> dict[str, Any]:
        steps = [{**_located(step), "rows": [_located(row) for row in step.rows]} for step in self.steps]
        outcome = {"outputs": self.result.as_dict(), "warnings": list(self.result.warnings)}
        return {
            "table": self.table,
            "arch": self.arch,
            "inputs": dict(self.inputs),
            "steps": steps,
            **({"passed_over": [name for name, _ in self.passed_over]} if "template" in self.result else {}),
            **outcome,
            **({"remark": self.remark} if self.remark else {}),
        }

    def __str__(self) -> str:
        lines = [f"{self.table} on {self.arch}"]
        lines += [f"  {name} = {shown(value)}" for name, value in self.inputs.items()]
        tests = {step.name: name for name, step in self.passed_over}
        by_name = {step.name: step for step in self.steps}
        for step in self.steps:
            if step.name in tests:
                lines += ["", f"the template {tests[step.name]} is passed over    {_place(step.at)}"]
                lines += _reasons(step, "  it needs ", "  that is ")
                if named := by_name.get(f"{tests[step.name]}.{step.formula}") or by_name.get(step.formula):
                    lines += _reasons(named, "  that is ", "  that is ")  # a bare name gives no reason
            elif not _is_constant(step):
                lines += [
                    "",
                    f"{step.name} = {shown(step.value)}    {_place(step.at)}",
                    *_reasons(step, "  = ", "  = "),
                ]
        return "\n".join(lines + ["", f"note: {self.remark}"] * bool(self.remark))


def _is_constant(step: Step) -> bool:
    """The formulas that read it show its number in its place."""
    named_so = step.name.rpartition(":")[2].isupper() or step.name.startswith(("arch.", "chip."))
    return named_so and not step.rows


def _reasons(step: Step, *openings: str) -> list[str]:
    lines = []
    for row in step.rows:
        filled = f", as {row.filled}" if row.filled and not row.condition.endswith(row.filled) else ""
        lines.append(f"  {row.condition}{filled}    {_place(row.at)}")
    forms = [form for form in dict.fromkeys((step.formula, step.filled)) if form != shown(step.value)]
    return lines + [opening + form for opening, form in zip(openings, forms, strict=False)]


def _place(at: Position) -> str:
    path, folder = Path(at.file), data_folder("rules")
    shipped = path.resolve().is_relative_to(folder)
    return f"{path.resolve().relative_to(folder).as_posix() if shipped else at.file}:{at.line}"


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
        self._looping = 0
        self._unnamed = 0  # lists, bounds and nested fields under way
        self._changing = {name for names in program.dependents.values() for name in names}

    def define(self, definition: Definition) -> Any:
        outer, self._rows = (self._rows, self._source), []
        name = definition.name
        unnamed = not definition.owner and name != TEMPLATE and ":" not in name and "->" not in name
        self._unnamed += unnamed
        try:
            value = self.body(definition.body)
        finally:
            self._unnamed -= unnamed
        # One step for each candidate would bury the rest, as would the tables behind each nested struct.
        repeated = self._looping > 0 and (bool(definition.parameters) or name in self._changing)
        repeated = repeated or (":" in name and self._looping + self._unnamed > 0)
        if not repeated and (definition.owner or name == TEMPLATE or name.startswith(("arch.", "chip."))):
            arguments = ", ".join(shown(self[parameter]) for parameter in definition.parameters)
            name = f"{name}({arguments})" if arguments else name
            self.steps[name] = Step(name, value, *self._forms(), tuple(self._rows), definition.at)
        self._rows, self._source = outer
        return value

    def body(self, body: Body) -> Any:
        if isinstance(body, Expression | Search):
            self._source = body
        self._looping += isinstance(body, Search | Each)
        try:
            return super().body(body)
        finally:
            self._looping -= isinstance(body, Search | Each)

    def search(self, search: Search) -> Any:
        place = len(self._rows)
        found = super().search(search)
        if self._source is not search:
            self._rows.insert(
                place, FiredRow(f"otherwise, as no candidate passes `{search.where.text}`", "", search.where.at)
            )
        return found

    def passes(self, search: Search) -> Any:
        outer = self._rows, self._source  # a refusal that is forgiven leaves them as they were inside
        found = super().passes(search)
        self._rows, self._source = outer
        return found

    def fire(self, body: Rows) -> Row:
        row = super().fire(body)
        if row.label in (IMPLIED, "template"):
            return row
        if row.when:
            self._rows.append(FiredRow(f"when {row.when.text}", self._filled(row.when), row.at))
        else:
            self._rows.append(FiredRow(row.label if row.label == "otherwise" else f"by_arch {row.label}", "", row.at))
        return row

    def _forms(self) -> tuple[str, str]:
        source = self._source
        if isinstance(source, Search) and source.keys:
            form = f"best of {{}} where {source.where.text}, by {', then '.join(key.text for key in source.keys)}"
            return form.replace("{}", source.candidates.text, 1), form.replace("{}", self._filled(source.candidates), 1)
        if isinstance(source, Search):
            filled = f"first of {self._filled(source.candidates)} where {self._filled(source.where)}"
            return f"first of {source.candidates.text} where {source.where.text}", filled
        assert source is not None
        return source.text, self._filled(source)

    def _filled(self, expression: Expression) -> str:
        """A name that was never read, in a branch not taken, stays a name."""
        return ast.unparse(_Filler(self).visit(expression.tree))


_AS_WRITTEN = {"least": "min", "greatest": "max", OVERLAY_DTYPE_OF_SIZE: "dtype_of_size"}


class _Filler(ast.NodeTransformer):
    def __init__(self, known: Mapping[str, Any]) -> None:
        self.known = known

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Name):
            unread = "..." if " " in node.id else node.id
            return ast.Name(shown(self.known[node.id]) if node.id in self.known else unread)
        if isinstance(node, ast.Constant):
            return ast.Name(shown(node.value))
        match node:
            case ast.Call(ast.Name(name), [ast.Constant(str(function)), *arguments]) if name == CALL:
                node = ast.Call(ast.Name(function), arguments, [])
            case ast.Call(ast.Name("join"), [left, right]):
                node = ast.BinOp(left, ast.Add(), right)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            function = _AS_WRITTEN.get(node.func.id, node.func.id)
            return ast.Call(ast.Name(function), [self.visit(argument) for argument in node.args], [])
        own = copy.copy(node)  # the program's trees are shared, and the base class edits in place
        for name, field in ast.iter_fields(own):
            setattr(own, name, copy.copy(field) if isinstance(field, list) else field)
        return self.generic_visit(own)


def explain_program(program: Program, given: Mapping[str, Any]) -> Explanation:
    narrator = Narrator(program)
    result, steps = narrator.result(given), narrator.steps
    inputs = {name: narrator[name] for name in program.inputs if name in narrator}
    tests = ((name, steps.get(f"{name}.when")) for name in program.cases)
    passed_over = tuple((name, step) for name, step in tests if step and not step.value)
    return Explanation(program.name, str(program.target), inputs, tuple(steps.values()), result, passed_over)
