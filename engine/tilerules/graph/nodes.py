"""Typed nodes. Equal nodes are one object, and constants fold as a node is made.

Besides the built-ins, whose arguments are all evaluated from left to right, `op` is one of these:

    const                               detail: the value
    input, given                        detail: the input's name; `given` is whether an optional one is
    var                                 detail: the level of the search or `each` that binds it
    shape(item, ...)
    among(x)                            detail: the constants that x is compared with
    lookup(x)                           detail: pairs of x and the result, with one for every x that gets here
    after(first, ..., last)             the last, unless one of the others refuses
    if(test, then, ..., otherwise)      the first arm whose test is true
    and(x, ...), or(x, ...)             as far as is needed
    refuse(quoted, ...)                 detail: a Cause
    attempt(test)                       false where the test refuses; as "absent", only if the detail is true
    first(candidates, where, otherwise)                    detail: a Loop
    best(candidates, where, until, otherwise, key, ...)    detail: a Loop
    each(items, where, item)                               detail: a Loop

Only `refuse` refuses: a built-in's last argument comes wrapped in an `if` for each condition of its `defined_if`.
Two limits are not written out: that on the bits of a product, and that on the steps of searches.
Dtypes and choices are both of the kind CHOICE. A node of the kind UNKNOWN always refuses; it stands only as an arm,
as the last of `after`, in a loop's test, key or item, or at a root.
"""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from ..loading.model import BOOL, CHOICE, FLOAT, INT, SEQUENCE, SHAPE, UNKNOWN
from .builtins import BUILTINS, RUN

LOOPS = ("first", "best", "each")
_STEPS = {"prod": "*", "sum": "+", "least": "min", "greatest": "max"}
_ORDERS = ("==", "!=", "<", "<=", ">", ">=")
_KINDS = {bool: BOOL, int: INT, float: FLOAT, str: CHOICE, tuple: SHAPE}


class Cause(NamedTuple):
    """`pieces` has the message's text, and None in place of each quoted argument. It is empty in a graph unworded."""

    what: str  # "rule", "range", "promise", "absent", "mark", or the built-in that is not defined
    pieces: tuple[str | None, ...] = ()


class Loop(NamedTuple):
    level: int
    steps: int = 0  # what one candidate counts towards the limit; 0 in a graph that does not count
    too_long: str = ""  # the refusal at that limit, in a worded graph


class Node:
    """`free` has the levels of the variables that it reads. `can_miss` is whether it can refuse as "absent".

    A node's `serial` is above those of its arguments.
    """

    __slots__ = ("op", "kind", "args", "detail", "free", "inputs", "can_miss", "can_refuse", "serial", "__weakref__")

    def __init__(self, op: str, kind: str, args: tuple["Node", ...], detail: Any) -> None:
        self.op, self.kind, self.args, self.detail, self.serial = op, kind, args, detail, next(_serials)
        self.inputs: frozenset[str] = frozenset([detail] if op in ("input", "given") else ())
        self.free: frozenset[int] = frozenset([detail] if op == "var" else ())
        passes_on = not (op == "attempt" and detail) and any(arg.can_miss for arg in args)
        self.can_miss: bool = passes_on or (op == "refuse" and detail.what == "absent")
        self.can_refuse: bool = self.can_miss if op == "attempt" else op == "refuse" or any(a.can_refuse for a in args)
        bound = inside(self) if op in LOOPS else ()
        for index, arg in enumerate(args):
            self.inputs |= arg.inputs
            self.free |= arg.free - {detail.level} if index in bound else arg.free

    def __repr__(self) -> str:
        return f"{self.op}#{self.serial}" + ("" if self.detail is None else f"<{self.detail!r}>")


_serials = count()
_made: WeakValueDictionary[tuple[Any, ...], Node] = WeakValueDictionary()


def inside(loop: Node) -> Sequence[int]:
    """The positions of the arguments that see the loop's variable."""
    return (1,) if loop.op == "first" else (1, 2, *range(4, len(loop.args)))


def make(op: str, kind: str, args: Iterable[Node] = (), detail: Any = None) -> Node:
    args = tuple(args)
    key = op, kind, args, detail.hex() if type(detail) is float else detail  # 0.0 equals -0.0
    return _made.get(key) or _made.setdefault(key, Node(op, kind, args, detail))


def const(value: Any) -> Node:
    return make("const", _KINDS[type(value)], detail=value)


TRUE, FALSE = const(True), const(False)


def refuse(what: str, message: Sequence[str | Node] = ()) -> Node:
    quoted = [piece for piece in message if isinstance(piece, Node)]
    cause = Cause(what, tuple(piece if isinstance(piece, str) else None for piece in message))
    return strict("refuse", UNKNOWN, quoted, cause)


def after(first: Iterable[Node], last: Node) -> Node:
    kept = []
    for node in dict.fromkeys(inner for each in first for inner in (each.args if each.op == "after" else [each])):
        if node.kind == UNKNOWN:
            last = node
            break
        if node.can_refuse:
            kept.append(node)
    kept = kept[:-1] if kept and kept[-1] is last else kept
    return make("after", last.kind, (*kept, last)) if kept else last


def strict(op: str, kind: str, args: Sequence[Node], detail: Any = None) -> Node:
    """A node that evaluates all its arguments."""
    return after(args, args[-1]) if any(arg.kind == UNKNOWN for arg in args) else make(op, kind, args, detail)


def shape(items: Sequence[Node]) -> Node:
    known = all(item.op == "const" for item in items)
    return const(tuple(item.detail for item in items)) if known else strict("shape", SHAPE, items)


def _is_known_in_the_end(node: Node) -> bool:
    return node.op == "after" and node.args[-1].op in ("const", "shape")


def unguarded(node: Node) -> Node:
    """Its value wherever it does not refuse, without the tests that only decide that."""
    while node.op == "after" or (node.op == "if" and all(arm.kind == UNKNOWN for arm in node.args[1:-1:2])):
        node = node.args[-1]
    return node


def apply(op: str, *args: Node) -> Node:
    """A built-in, with no guard."""
    gives, first = BUILTINS[op].gives, args[0]
    if gives != SEQUENCE and all(arg.op == "const" for arg in args):
        try:
            return const(RUN[op](*(arg.detail for arg in args)))
        except (ArithmeticError, IndexError):
            pass
    for index, arg in enumerate(args):
        if _is_known_in_the_end(arg):
            return after([*args[:index], *arg.args[:-1]], apply(op, *args[:index], arg.args[-1], *args[index + 1 :]))
    if op == "//" and first.op == "*" and (divisor := unguarded(args[1])) in first.args:
        return after(args, first.args[first.args[0] is divisor])
    if op in _ORDERS and first is args[1] and first.kind == INT:
        return after(args, const(RUN[op](0, 0)))
    if op == "not" and first.op == "not":
        return first.args[0]
    if first.op == "shape" and op == "len":
        return after(first.args, const(len(first.args)))
    if first.op == "shape" and op == "axis" and args[1].op == "const":
        return after(first.args, first.args[args[1].detail])
    if first.op == "shape" and op in _STEPS:
        total = first.args[0]
        for item in first.args[1:]:
            total = apply(_STEPS[op], total, item)
        return total
    if args[-1].op == "const" and (op, args[-1].detail) in (("+", 0), ("-", 0), ("*", 1), ("//", 1)):
        return first
    return strict(op, gives, args)


def branch(rows: Iterable[tuple[Node, Node]], otherwise: Node) -> Node:
    args: list[Node] = []
    rows = iter(rows)
    for test, then in rows:
        if _is_known_in_the_end(test):
            otherwise = after(test.args, branch([(test.args[-1], then), *rows], otherwise))
            break
        if test is TRUE or test.kind == UNKNOWN:
            otherwise = then if test is TRUE else test
            break
        if test is not FALSE:
            args += test, then
    while args and args[-1] is otherwise:
        otherwise, args = after([args[-2]], otherwise), args[:-2]
    if len(args) == 2 and args[1] is TRUE and otherwise is FALSE:
        return args[0]
    kind = next((arm.kind for arm in (*args[1::2], otherwise) if arm.kind != UNKNOWN), UNKNOWN)
    return make("if", kind, (*args, otherwise)) if args else otherwise


def junction(op: str, operands: Iterable[Node]) -> Node:
    decisive, neutral = (FALSE, TRUE) if op == "and" else (TRUE, FALSE)
    kept: list[Node] = []
    for operand in operands:
        if operand.kind == UNKNOWN:
            return as_branch(op, [*kept, operand])
        if operand is not neutral:
            kept.append(operand)
        if operand is decisive:
            if not any(node.can_refuse for node in kept):
                return decisive
            break
    return make(op, BOOL, kept) if len(kept) > 1 else kept[0] if kept else neutral


def as_branch(op: str, operands: Sequence[Node]) -> Node:
    rows = [(apply("not", operand), FALSE) if op == "and" else (operand, TRUE) for operand in operands[:-1]]
    return branch(rows, operands[-1])


def loop(op: str, detail: Loop, source: Node, *args: Node) -> Node:
    if op == "first" and detail.level not in args[0].free and source is apply("count_up", const(1), const(2)):
        return branch([(args[0], const(1))], args[1])  # a search that only serves to forgive its test
    return source if source.kind == UNKNOWN else make(op, SHAPE if op == "each" else INT, (source, *args), detail)


def reached(roots: Iterable[Node]) -> list[Node]:
    """Every node under these, each after its arguments."""
    seen: set[Node] = set()
    waiting = list(roots)
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen.add(node)
            waiting += node.args
    return sorted(seen, key=lambda node: node.serial)
