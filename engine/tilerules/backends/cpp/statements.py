"""The statements of a function. Those whose results nothing reads are left out, so no compiler warns of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .names import WORDS

DEEPEST = 120  # compilers limit the nesting of braces


class TooLarge(Exception):
    """The function would be more than a compiler takes. The text says how."""


class Statement(NamedTuple):
    """One line, or with a `body` a block. With `sets`, it is needed only if that variable is."""

    text: str
    sets: str = ""
    body: "Sequence[Statement] | None" = None
    otherwise: "Sequence[Statement]" = ()
    end: str = "}"


def conditional(test: str, body: Sequence[Statement], otherwise: Sequence[Statement] = ()) -> Statement:
    return Statement(f"if ({test})", "", body, otherwise)


def flattened(statements: Sequence[Statement]) -> Iterator[Statement]:
    for statement in statements:
        yield statement
        yield from flattened([*(statement.body or ()), *statement.otherwise])


def only_computes(statements: Sequence[Statement]) -> bool:
    """Whether they can neither refuse nor loop, and so may run where they are not needed."""
    return all(each.sets if each.body is None else _is_conditional(each) for each in flattened(statements))


def _is_conditional(statement: Statement) -> bool:
    return statement.body is not None and statement.text.startswith("if (")


def needed(statements: Sequence[Statement], live: set[str]) -> tuple[list[Statement], set[str]]:
    """With the names that they read, which `live` starts."""
    while True:  # a loop may read what a later line of it sets
        before = len(live)
        kept = _needed(statements, live)
        if len(live) == before:
            return kept, live


def _needed(statements: Sequence[Statement], live: set[str]) -> list[Statement]:
    kept = []
    for statement in reversed(statements):
        if statement.sets and statement.sets not in live:
            continue
        if statement.body is not None:
            statement = statement._replace(
                body=_needed(statement.body, live), otherwise=_needed(statement.otherwise, live)
            )
            if _is_conditional(statement) and not statement.body and not statement.otherwise:
                continue
        live.update(WORDS.findall(statement.text))
        kept.append(statement)
    return kept[::-1]


def printed(statements: Sequence[Statement], depth: int = 1) -> Iterator[str]:
    if depth > DEEPEST:
        raise TooLarge(f"its conditions nest more than {DEEPEST} deep")
    margin = "  " * depth
    for statement in statements:
        text, _, body, otherwise, end = statement
        if body is None:
            yield margin + text
        elif _is_conditional(statement) and len(body) == 1 and body[0].body is None and not otherwise:
            is_short = len(margin + text + body[0].text) < 120
            yield f"{margin}{text} {body[0].text}" if is_short else f"{margin}{text}\n{margin}  {body[0].text}"
        else:
            yield f"{margin}{text} {{"
            yield from printed(body, depth + 1)
            while len(otherwise) == 1 and _is_conditional(otherwise[0]):
                yield f"{margin}}} else {otherwise[0].text} {{"
                yield from printed(otherwise[0].body or (), depth + 1)
                otherwise = otherwise[0].otherwise
            if otherwise:
                yield f"{margin}}} else {{"
                yield from printed(otherwise, depth + 1)
            yield margin + end
