"""Reads a table's `context`, which says where an operator gets each input, and writes each entry as C++ for gert.h."""

import ast
import re
from collections.abc import Callable

from ...errors import Problems, listed, quoted, suggestion
from ...hardware.dtypes import Dtypes
from ...loading.model import BOOL, CHOICE, DTYPE, FLOAT, INT, SHAPE, Input, Table
from ...loading.syntax import FAULTY, parse_expression, position_in
from .text import HIGHEST, LOWEST, number, real, string

WORKSPACE, WHOLE, DEFAULT = "workspace_bytes", "whole", "default"

_TEXT = "string"
_OF_A_TENSOR = {"shape": SHAPE, "origin_shape": SHAPE, "dtype": DTYPE, "elements": INT, "given": BOOL}
_SOURCES = {
    "input": _OF_A_TENSOR,
    "output": _OF_A_TENSOR,
    "tensors": {"elements": SHAPE, "dtype": DTYPE, "count": INT},
    "attr": {"int": INT, "float": FLOAT, "bool": BOOL, "string": _TEXT, "list_int": SHAPE, "item": INT, "dtype": DTYPE},
}
_SETTINGS = ("deterministic", "deterministic_level")
_OPERATORS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
# What a message calls each kind, and a source of it.
_KINDS = {
    INT: ("a whole number", "attr[0].int"),
    BOOL: ("true or false", "attr[0].bool"),
    FLOAT: ("a float", "attr[0].float"),
    SHAPE: ("a shape or list", "input[0].shape"),
    DTYPE: ("a dtype", "input[0].dtype"),
    CHOICE: ("a choice", "attr[0].string"),
    _TEXT: ("a string", "attr[0].string"),
}

# Gives the C++ for a choice or dtype of an input, or with no name for the input's type.
Spelling = Callable[[Input, str], str]


class _Mistake(Exception):
    def __init__(self, node: ast.expr, message: str) -> None:
        self.offset, self.message = node.col_offset, message


def read_context(table: Table, dtypes: Dtypes, problems: Problems, spell: Spelling = lambda *_: "") -> dict[str, str]:
    """The C++ for each input that the operator sets. A table with no `context` has no problems here."""
    found = {}
    for name, (text, at) in table.context.items():
        wanted = table.inputs.get(name)
        if name == WORKSPACE and (text == WHOLE or not wanted):
            if text != WHOLE:
                problems.add(
                    at, f"write `{name}: {WHOLE}` if that output holds the system's share, or remove this line"
                )
            elif wanted:
                problems.add(at, f"{name} is an input here; say where the operator gets it")
        elif wanted is None:
            problems.add(
                at, f"{table.name} has no input {quoted(name)}; {suggestion(name, [*table.inputs, WORKSPACE])}"
            )
        elif text == DEFAULT and DEFAULT not in _choices(wanted):
            if wanted.required:
                problems.add(at, f"{name} has no default; say where the operator gets it, as in {_sample(wanted)}")
        elif (expression := parse_expression(text, at, problems)).tree is not FAULTY:
            try:
                found[name] = _Entry(wanted, dtypes, spell).code(expression.tree, wanted.kind)
            except _Mistake as mistake:
                problems.add(position_in(expression, mistake.offset), mistake.message)
    for name, wanted in table.inputs.items() if table.context else ():
        if name not in table.context:
            or_default = "" if wanted.required else f", or `{name}: {DEFAULT}`"
            problems.add(
                wanted.at, f"`context` does not say where {name} comes from; add {_sample(wanted)}{or_default}"
            )
    return found


def _sample(wanted: Input) -> str:
    return f"`{wanted.name}: {_KINDS[wanted.kind][1]}`"


def _choices(wanted: Input) -> list[str]:
    return list(dict.fromkeys([*wanted.choices, *(name for _, names, _ in wanted.by_arch for name in names)]))


class _Entry:
    def __init__(self, wanted: Input, dtypes: Dtypes, spell: Spelling) -> None:
        self.wanted, self.dtypes, self.spell = wanted, dtypes, spell

    def code(self, node: ast.expr, kind: str) -> str:
        """Of a node that must be of this kind."""
        if isinstance(node, ast.IfExp):
            parts = self.code(node.test, BOOL), self.code(node.body, kind), self.code(node.orelse, kind)
            return "({} ? {} : {})".format(*parts)
        if constant := self._constant(node, kind):
            return constant
        found, code = self._typed(node)
        if (found, kind) == (_TEXT, CHOICE):
            choices = _choices(self.wanted)
            pairs = ", ".join(f"{{{string(name)}, {self.spell(self.wanted, name)}}}" for name in choices)
            words = string(f"{self.wanted.name} must be {listed(choices, 'or')}")
            return f"glue.choice<{self.spell(self.wanted, '')}>({words}, {code}, {{{pairs}}})"
        if found != kind:
            needed, sample = _KINDS[kind]
            raise _Mistake(node, f"{ast.unparse(node)} is {_KINDS[found][0]}; give {needed} here, such as {sample}")
        return code

    def _constant(self, node: ast.expr, kind: str) -> str | None:
        text = ast.unparse(node)
        if kind == BOOL and text.lower() in ("true", "false"):
            return text.lower()
        if kind == INT and re.fullmatch(r"-?\d+", text) and LOWEST < int(text) <= HIGHEST:
            return f"Int{{{number(int(text))}}}"
        if kind == FLOAT and re.fullmatch(r"-?\d[\d.e+-]*", text) and abs(float(text)) < 3.4e38:
            return real(float(text) if abs(float(text)) > 1e-45 else 0.0)
        if not isinstance(node, ast.Name) or kind not in (DTYPE, CHOICE, _TEXT):
            return None
        if kind == _TEXT:
            return string(text)
        known = _choices(self.wanted) if kind == CHOICE else self.dtypes.bits
        if text not in known:
            raise _Mistake(node, f"{quoted(text)} is no {kind} here; {suggestion(text, known)}")
        return self.spell(self.wanted._replace(kind=kind), text)

    def _typed(self, node: ast.expr) -> tuple[str, str]:
        match node:
            case ast.Name(name) if name in _SETTINGS:
                return INT, f"glue.{name}()"
            case ast.Attribute(ast.Subscript(ast.Name(source), index), part) if source in _SOURCES:
                return self._source(node, source, index, part)
            case ast.Subscript(ast.Name(source)) if source in _SOURCES:
                parts = listed((f".{part}" for part in _SOURCES[source]), "or")
                raise _Mistake(node, f"say what is read of {ast.unparse(node)}: add {parts}")
            case ast.UnaryOp(ast.Not(), operand):
                return BOOL, f"!{self.code(operand, BOOL)}"
            case ast.BoolOp(operator, operands):
                joint = " && " if isinstance(operator, ast.And) else " || "
                return BOOL, f"({joint.join(self.code(operand, BOOL) for operand in operands)})"
            case ast.Compare(left, [operator], [right]) if type(operator) in _OPERATORS:
                kind, code = self._typed(left)
                sign = _OPERATORS[type(operator)]
                if kind == SHAPE or (kind not in (INT, FLOAT) and sign not in ("==", "!=")):
                    raise _Mistake(node, f"`{sign}` cannot compare {_KINDS[kind][0]} here; do that under `values`")
                return BOOL, f"({code} {sign} {self.code(right, kind)})"
        word = re.match(r"\w*", ast.unparse(node))
        forms = "input[0].shape, output[0].dtype, tensors[0].elements or attr[0].int"
        hint = f"write a source such as {forms}, first in a comparison, and do arithmetic under `values`"
        if word and word[0] not in (*_SOURCES, *_SETTINGS):
            hint = suggestion(word[0], [*_SOURCES, *_SETTINGS], hint)
        raise _Mistake(node, f"an operator's context cannot give {quoted(ast.unparse(node))}; {hint}")

    def _source(self, node: ast.expr, source: str, index: ast.expr, part: str) -> tuple[str, str]:
        parts, is_tensor = _SOURCES[source], _SOURCES[source] is _OF_A_TENSOR
        if part not in parts:
            raise _Mistake(node, f"{source} has no {quoted(part)}; {suggestion(part, parts)}")
        indexes = [*map(ast.unparse, index.elts if isinstance(index, ast.Tuple) and is_tensor else [index])]
        if not indexes or not all(re.fullmatch(r"\d{1,4}", each) for each in indexes):
            raise _Mistake(
                index, f"give the index that it has in the operator's definition, from 0: {source}[0].{part}"
            )
        if not is_tensor:
            holder = f"<{self.spell(self.wanted, '')}>" if parts[part] == SHAPE else ""
            return parts[part], f"glue.{source}_{part}{holder}({indexes[0]})"
        tensors = ", ".join(f"glue.{source}({each})" for each in indexes)
        if indexes[1:]:
            return parts[part], f"glue.common({string(ast.unparse(node))}, &Glue::{part}, {{{tensors}}})"
        return parts[part], f"glue.{part}({tensors})"
