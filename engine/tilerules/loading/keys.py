"""Rewrites `key_of`, a tiling key made of template arguments, into rows and a sum.

As in the vendor's GET_TPL_TILING_KEY, the first argument takes the lowest bits. A `uint` is stored as its place among
the declared values, and any other argument as its number.
"""

import ast
from typing import NamedTuple

from ..errors import Problems
from .model import IMPLIED, Expression, Message, Refusal, Row, Rows, formula
from .reader import Map, Seq, items
from .syntax import FAULTY, parse_expression

_KEY_BITS = 64
_BITS = {"bool": 1, "uint": 0, "dtype": 8, "format": 8, "kernel_type": 8}  # a uint states its own


class _Choice(NamedTuple):
    """Where `test` holds, the argument is stored as `code`, which is at most `greatest`."""

    text: str
    test: ast.expr
    code: ast.expr
    greatest: int


def read_key(node: Map, problems: Problems) -> Rows:
    rows: list[Row] = []
    terms: list[tuple[str, ast.expr]] = []
    shift, at = 0, node.key_at["key_of"]
    for argument, argument_at in items(node, "key_of"):
        kind = next(kind for kind in _BITS if kind in argument)
        value = parse_expression(argument[kind], argument.value_at[kind], problems)
        bits = _BITS[kind] or argument["bits"]
        code = formula("1 if a else 0", value.tree)
        if kind != "bool":
            choices = _choices(argument, value.tree, kind == "uint", problems)
            if max(choice.greatest for choice in choices) >> bits:
                problems.add(argument_at, f"the values of {value.text} need more than its {bits} bits; declare fewer")
            code = choices[-1].code
            for choice in reversed(choices[:-1]):
                code = formula("a if b else c", choice.code, choice.test, code)
            undeclared = formula("not a", ast.BoolOp(ast.Or(), [choice.test for choice in choices]))
            declared = ", ".join(choice.text for choice in choices)
            words = f"the template argument {value.text} is ", value, f", but the kernel declares only {declared}"
            test = value._replace(text=f"{value.text} is not declared", tree=undeclared)
            rows.append(Row(test, Refusal(Message(words), argument_at), argument_at, IMPLIED))
        terms.append((f"{value.text} at bit {shift}", formula(f"a * {1 << min(shift, _KEY_BITS)}", code)))
        shift += bits
    if shift > _KEY_BITS:
        problems.add(at, f"the arguments take {shift} bits, and a key has {_KEY_BITS}; narrow or drop one")
    total = terms[0][1]
    for _, term in terms[1:]:
        total = formula("a + b", total, term)
    return Rows((*rows, Row(None, Expression(", ".join(text for text, _ in terms), total, at), at, IMPLIED)))


def _choices(argument: Map, value: ast.expr, by_place: bool, problems: Problems) -> list[_Choice]:
    stated, choices = argument["values"], []
    if not isinstance(stated, Seq):
        for name, number in stated.items():
            test = formula("a == b", value, parse_expression(name, stated.key_at[name], problems).tree)
            choices.append(_Choice(name, test, ast.Constant(number), number))
        return choices
    place = 0
    for first, last in _runs(argument, problems):
        offset = place - first if by_place else 0
        text, test = f"{first} to {last}" if last > first else str(first), formula(f"{first} <= a <= {last}", value)
        choices.append(_Choice(text, test, formula("a + b", value, ast.Constant(offset)), last + offset))
        place += last - first + 1
    return choices or [_Choice("", FAULTY, value, 0)]


def _runs(argument: Map, problems: Problems) -> list[tuple[int, int]]:
    """The declared values in their order, with those that follow one another joined."""
    runs: list[tuple[int, int]] = []
    for stated, at in items(argument, "values"):
        first, last = (stated["from"], stated["to"]) if isinstance(stated, Map) else (stated, stated)
        if first > last:
            problems.add(at, "this range is empty; write the smaller end as `from`")
        elif any(first <= end and start <= last for start, end in runs):
            problems.add(at, "a value is declared twice; keep one")
        else:
            runs.append((runs.pop()[0] if runs and runs[-1][1] + 1 == first else first, last))
    return runs
