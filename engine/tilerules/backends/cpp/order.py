"""Shows that one number is at most another where their bounds cannot: by how they were made, and by passed tests."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from .code import Code

# With a text, the key under which a block keeps the numbers that passed tests show to be at most that one.
BELOW = "below"
_DEPTH, _WIDTH = 7, 32  # past these it only misses a shortcut

Known = Mapping[Any, Any]


def at_most(a: Code, b: Code, known: Known, factors: int = 2) -> bool:
    """It takes up to `factors` that both share out of them."""
    highs = [a, *(a.args if a.made_by == "min" else a.args[:1] if _is_part(a) else ())]
    for low in islice(_below(b, known, _DEPTH), _WIDTH):
        if any(high.text == low.text or high.bounds.high <= low.bounds.low for high in highs):
            return True
        is_shared = a.made_by == low.made_by == "*" and a.args[1].text == low.args[1].text
        if factors and is_shared and a.args[1].bounds.low >= 0 and at_most(a.args[0], low.args[0], known, factors - 1):
            return True
    return False


def _is_part(code: Code) -> bool:
    return code.made_by in ("//", "%") and code.args[0].bounds.low >= 0 and code.args[1].bounds.low > 0


def _below(code: Code, known: Known, depth: int) -> Iterator[Code]:
    """Itself, and numbers that are no greater."""
    yield code
    if not depth:
        return
    found, op = [*known.get((BELOW, code.text), ())], code.made_by
    if op in ("max", "+", "*"):
        for x, y in (code.args, code.args[::-1]):
            found += [x] * {"max": True, "+": y.bounds.low >= 0, "*": x.bounds.low >= 0 and y.bounds.low >= 1}[op]
    elif op == "-" or (op == "//" and code.args[1].bounds.low > 0):  # from x + y <= a follows x <= a - y
        for other in islice(_below(code.args[0], known, depth - 1), _WIDTH):
            if other.made_by == ("+" if op == "-" else "*"):
                found += [x for x, y in (other.args, other.args[::-1]) if y.text == code.args[1].text]
    for each in found:
        yield from _below(each, known, depth - 1)
