"""Parses expressions and messages, and refuses everything outside the whitelist."""

import ast
import re

from .. import limits
from ..errors import Position, Problems, printable, quoted
from .model import Expression, Message
from .reader import REPORTED, Wrapped

# What an expression becomes once its fault is reported.
FAULTY = ast.Name(REPORTED)

_RESPELLINGS = {
    r"&&": "write `and` for `&&`",
    r"\|\|": "write `or` for `||`",
    r"\?": "write `c ? a : b` as `a if c else b`",
    r"!(?!=)": "write `not` for `!`",
    r"(?<!/)/(?!/)": "`/` would give a fraction; write `//` to round down, or ceil_div(a, b) to round up",
    r"\*\*|<<|>>|\^": "there are no powers or shifts; write them with `*`, `//` or pow2(n)",
    r"[&|~]": "there are no bit operators; write `and`, `or`, `not` or `%`",
    r"[\"']": "there is no quoted text; write a name bare, as in `dtype == float16`",
    r"(?<!\.)(?<![0-9.][eE][-+])\b0[0-9_]\w*": "a number with a leading zero is octal in C and YAML; drop the zero",
    r"\b(?!0x[0-9a-fA-F]+\b|[0-9_]+\b|[0-9]+[eE][-+]?[0-9]+\b)[0-9]\w*": (
        "this is not a whole number; write digits alone, as in `192 * 1024`"
    ),
    r"[^A-Za-z0-9_ ()\[\],.:+\-*/%<>=!]": "this character is not allowed in an expression; remove or retype it",
}
_MISSPELT = re.compile("|".join(f"({pattern})" for pattern in _RESPELLINGS))
_ALLOWED = {
    *(ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.USub, ast.Not),
    *(ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
    *(ast.GeneratorExp, ast.comprehension, ast.Store),
    *(ast.Name, ast.Constant, ast.Load, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.And, ast.Or, ast.Compare),
    *(ast.IfExp, ast.Call, ast.keyword, ast.Attribute, ast.Subscript, ast.Slice, ast.Tuple, ast.List),
}


def position_in(expression: Expression, offset: int) -> Position:
    at = expression.at
    return at if isinstance(expression.text, Wrapped) else at._replace(column=at.column + offset)


def parse_expression(source: object, at: Position, problems: Problems) -> Expression:
    if source is REPORTED:
        return Expression("", FAULTY, at)
    text = str(source).lower() if isinstance(source, bool) else str(source).strip()
    if isinstance(source, Wrapped):
        text = Wrapped(" ".join(text.split()))
    faulty = Expression(text, FAULTY, at)
    tree, offset, fault = _parse(text)
    if fault:
        problems.add(position_in(faulty, offset), fault)
    return Expression(text, tree, at)


def _parse(text: str) -> tuple[ast.expr, int, str]:
    if len(text) > limits.EXPRESSION_CHARACTERS:
        limit = limits.EXPRESSION_CHARACTERS
        return (
            FAULTY,
            0,
            f"the expression is over the limit of {limit} characters; split it into named values",
        )
    if found := _MISSPELT.search(text):
        return FAULTY, found.start(), list(_RESPELLINGS.values())[(found.lastindex or 1) - 1]
    if ", " in text and (tight := [*re.finditer(r",(?=\S)(?![)\]])", text)]):
        marked = {found.end() - 1 for found in re.finditer(r"\b[0-9]{1,3},(?=[0-9]{3}\b)", text)}
        if all(comma.start() in marked for comma in tight):
            advice = "write the number without it, or put a space after the comma if these are two numbers"
            return FAULTY, tight[0].start(), f"this comma may be a thousands mark; {advice}"
    limits.make_room(len(re.findall(r"[-+*/%([]|\bnot\b|\bif\b", text)))
    try:
        tree = ast.parse(text, mode="eval").body
    except SyntaxError as error:
        if lone := re.search(r"(?<![=<>!])=(?!=)", text):
            return FAULTY, lone.start(), f"cannot read the expression {quoted(text)}; to compare, write `==`"
        offset = min(max((error.offset or 1) - 1, 0), len(text))
        return FAULTY, offset, f"cannot read the expression {quoted(text)} ({error.msg}); fix its syntax"
    except (RecursionError, MemoryError):
        return FAULTY, 0, "the expression is nested past the limit; split it into named values"
    for node in ast.walk(tree):
        if isinstance(node, ast.ListComp):
            return FAULTY, node.col_offset, "write a list in parentheses, as in `(n * 2 for n in shape)`"
        odd_constant = isinstance(node, ast.Constant) and not isinstance(node.value, int | float)
        if type(node) not in _ALLOWED or odd_constant:
            what = quoted(node.value) if isinstance(node, ast.Constant) else type(node).__name__
            advice = "use arithmetic, comparisons, `a if c else b` and the listed functions"
            return FAULTY, getattr(node, "col_offset", 0), f"{what} is not allowed in an expression; {advice}"
    return tree, 0, ""


def parse_message(source: str, at: Position, problems: Problems) -> Message:
    """Text in which each `{expression}` is replaced by its value."""
    if len(source) > limits.MESSAGE_CHARACTERS:
        problems.add(at, f"the message is over the limit of {limits.MESSAGE_CHARACTERS} characters; shorten it")
        return Message(())
    pieces: list[str | Expression] = []
    offset = 0
    for index, piece in enumerate(re.split(r"\{([^{}]*)\}", source.strip())):
        if index % 2 == 0:
            if "{" in piece or "}" in piece:
                problems.add(at, "a brace in the message has no partner; write `{value}`")
            pieces.append(printable(re.sub(r"\s+", " ", piece)))
        elif isinstance(source, Wrapped):
            pieces.append(parse_expression(Wrapped(piece), at, problems))
        else:
            pieces.append(parse_expression(piece, at._replace(column=at.column + offset), problems))
        offset += len(piece) + 1
    return Message(tuple(piece for piece in pieces if piece != ""))
