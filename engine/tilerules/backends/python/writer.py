"""Writes nodes as Python. Any exception stands for a refusal, so nodes may be evaluated in any order."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from ... import limits
from ...graph.arithmetic import SINGLE
from ...graph.builtins import RUN
from ...graph.nodes import FALSE, TRUE, Node, as_branch, inside, reached
from ...graph.schedule import Schedule
from ...graph.walker import Walker, rows_of
from ...loading.model import SEQUENCE, UNKNOWN

_MOST_LINES = 20_000  # values repeated in nested branches could otherwise double the code at each level
_LONGEST_EXPRESSION = 300  # Python limits the nesting of brackets

# What a refusal inside a node raises.
REFUSALS = (ArithmeticError, LookupError)


class TooManySteps(Exception):
    """Unlike a refusal, no search forgives it."""


class Code(NamedTuple):
    """A Python expression. Its value, or each item of it, has at most `bits`, and if `natural` is never below 0."""

    text: str
    bits: int = 1
    natural: bool = False


_INLINE = {
    **{op: f"({{0}} {op} {{1}})" for op in ("+", "-", "*", "//", "%", "==", "!=", "<", "<=", ">", ">=", "in")},
    "negate": "(-{0})",
    "not": "(not {0})",
    "axis": "{0}[{1}]",
    "slice": "{0}[{1}:{2}]",
    "min": "({0} if {0} < {1} else {1})",
    "max": "({0} if {0} > {1} else {1})",
    "ceil_div": "(-(-{0} // {1}))",
    "align_up": "({0} + -{0} % {1})",
    "align_down": "({0} - {0} % {1})",
}
_NATURAL = (
    "len",
    "floor_log2",
    "floor_pow2",
    "pow2",
    "gcd",
    "largest_divisor",
    "float32_bits",
    "halvings",
    "count_down",
)
_BITS: dict[str, Callable[..., int]] = {
    **dict.fromkeys(("+", "-", "align_up", "align_down"), lambda a, b: max(a, b) + 1),
    **dict.fromkeys(("//", "ceil_div", "axis", "slice", "negate", "halvings", "count_down"), lambda a, *_: a),
    **dict.fromkeys(("min", "max", "join", "gcd", "largest_divisor", "count_up", "counted"), max),
    **dict.fromkeys(("len", "floor_log2", "float32_bits"), lambda a: 32),
    "%": lambda a, b: b,
    "*": lambda a, b: a + b,
    "prod": lambda a: a * limits.LIST_ITEMS,
    "pow2": lambda a: limits.PRODUCT_BITS,
}
_MAY_BE_NEGATIVE = ("-", "negate")


class Writer(Walker[Code]):
    CASES = RUN

    def __init__(self, roots: list[Node]) -> None:
        super().__init__()
        # Python raises by itself where a built-in is not defined, so the guard on its argument can go.
        nodes = [node for node in reached(roots) if node.args]
        guarded = {node for node in nodes if guards(node.args[-1], node.op)}
        others = {arg for node in nodes for arg in (node.args[:-1] if node in guarded else node.args)}
        self.needless = {node.args[-1] for node in guarded} - others - set(roots)
        self.schedule = Schedule(roots, lambda node: node.args[-1:] if node in self.needless else node.args)
        self.lines: list[str] = []
        self.indent = 1
        self.namespace: dict[str, Any] = {"__builtins__": {}}
        self.inputs: dict[str, Code] = {}
        self.written = 0
        self.attempts = 0

    def line(self, text: str) -> None:
        self.lines.append(" " * self.indent + text)
        self.variable()

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.line(header)
        self.indent += 1
        with self.scope():
            yield
        self.indent -= 1

    def variable(self) -> str:
        self.written += 1
        if self.written > 2 * _MOST_LINES:
            raise MemoryError
        return f"_{self.written}"

    def object(self, value: Any) -> str:
        if value is None or type(value) in (int, bool):
            return f"({value!r})"
        name = self.variable()
        self.namespace[name] = value
        return name

    def keep(self, code: Code) -> Code:
        """Compute it now, once."""
        if code.text.isidentifier() or code.text.strip("(-)").isalnum():
            return code
        name = self.variable()
        self.line(f"{name} = {code.text}")
        return code._replace(text=name)

    def made(self, node: Node, value: Code) -> Code:
        self.variable()
        if node.kind == SEQUENCE:  # it may be a generator, which serves one loop
            return value
        return self.keep(value) if self.schedule.uses[node] > 1 or len(value.text) > _LONGEST_EXPRESSION else value

    def prepare(self, roots: Sequence[Node]) -> None:
        """Work out the shared nodes that are needed in any case, before a branch does so for itself alone."""
        for node in self.schedule.certain(roots):
            if self.schedule.uses[node] > 1:
                self.value(node)

    def whole(self, node: Node) -> Code:
        self.prepare([node])
        return self.value(node)

    def apart(self, node: Node) -> tuple[list[str], Code]:
        """The lines that it takes, one level in, which are not written yet."""
        outer, self.lines = self.lines, []
        self.indent += 1
        with self.scope():
            code = self.whole(node)
        self.indent -= 1
        lines, self.lines = self.lines, outer
        return lines, code

    def const(self, node: Node) -> Code:
        numbers = [each for each in (node.detail if type(node.detail) is tuple else [node.detail]) if type(each) is int]
        return Code(self.object(node.detail), max([1, *map(int.bit_length, numbers)]), min(numbers, default=-1) >= 0)

    def input(self, node: Node) -> Code:
        return self.inputs[node.detail]

    def given(self, node: Node) -> Code:
        return Code(f"({self.inputs[node.detail].text} is not None)")

    def apply(self, node: Node, args: Sequence[Code]) -> Code:
        op, widths = node.op, [arg.bits for arg in args]
        natural = op in _NATURAL or (op not in _MAY_BE_NEGATIVE and all(arg.natural for arg in args))
        natural |= {"max": any(arg.natural for arg in args), "%": args[-1].natural}.get(op, False)
        natural |= op in ("axis", "slice") and args[0].natural
        bits = _BITS[op](*widths) if op in _BITS else max(widths) + 4
        if op in ("<", ">") and node.args[1].op == "const" and _is_never(args[0], op, node.args[1].detail):
            return Code(self.after(node, [args[0], Code("False")]).text)
        if op in ("float32", "float32_div"):
            double = f"{args[0].text} / {args[1].text}" if args[1:] else f"{args[0].text} + 0.0"
            return Code(self.rounded(double))
        if op in _INLINE and (op != "*" or bits <= limits.PRODUCT_BITS):
            form = _INLINE[op]
            texts = [(self.keep(arg) if form.count(f"{{{at}}}") > 1 else arg).text for at, arg in enumerate(args)]
            return Code(form.format(*texts), bits, natural)
        run = math.prod if op == "prod" and bits <= limits.PRODUCT_BITS else RUN[op]
        bits = min(bits, limits.PRODUCT_BITS) if op in ("*", "prod") else bits
        return Code(f"{self.object(run)}({', '.join(arg.text for arg in args)})", bits, natural)

    def rounded(self, double: str) -> str:
        return f"{self.object(SINGLE.unpack)}({self.object(SINGLE.pack)}({double}))[0]"

    def shape(self, node: Node, args: Sequence[Code]) -> Code:
        return _any_of(f"({''.join(f'{arg.text},' for arg in args)})", args)

    def among(self, node: Node, args: Sequence[Code]) -> Code:
        return Code(f"({args[0].text} in {self.object(frozenset(node.detail))})")

    def lookup(self, node: Node, args: Sequence[Code]) -> Code:
        return Code(f"{self.object(dict(node.detail))}[{args[0].text}]", 16, True)

    def after(self, node: Node, args: Sequence[Code]) -> Code:
        for first, arg in zip(node.args, args[:-1], strict=False):
            if first.can_refuse:
                self.keep(arg)
        return args[-1]

    def refuse(self, node: Node, args: Sequence[Code]) -> Code:
        return Code("()[0]", 1, True)

    def branch(self, node: Node) -> Code:
        return self.rows([] if node in self.needless else rows_of(node), node.args[-1])

    def rows(self, rows: Sequence[tuple[Node, Node]], otherwise: Node) -> Code:
        while rows and rows[0][1].kind == UNKNOWN:  # what follows a refusal needs no `else`
            if (test := self.whole(rows[0][0]).text) != "False":
                self.line(f"if {test}: raise {self.object(LookupError)}")
            rows = rows[1:]
        if not rows:
            return self.whole(otherwise)
        tests = [self.whole(rows[0][0])]
        arms = [self.apart(rows[0][1])]
        for test_node, then in rows[1:]:
            lines, test_code = self.apart(test_node)
            if lines or then.kind == UNKNOWN:
                break
            tests.append(test_code)
            arms.append(self.apart(then))
        rest = rows[len(tests) :]
        outer, self.lines = self.lines, []
        with self.block("else:"):
            last = self.rows(rest, otherwise)
        last_lines, self.lines = self.lines[1:], outer
        codes = [*(code for _, code in arms), last]
        if len(tests) < 8 and not last_lines and not any(lines for lines, _ in arms):
            chosen = "".join(f"{code.text} if {test.text} else " for test, code in zip(tests, codes, strict=False))
            return _any_of(f"({chosen}{last.text})", codes)
        name = self.variable()
        headers = [f"{'elif' if at else 'if'} {test.text}:" for at, test in enumerate(tests)]
        for header, (lines, code) in zip([*headers, "else:"], [*arms, (last_lines, last)], strict=True):
            self.line(header)
            self.lines += lines
            self.line(f" {name} = {code.text}")
        return _any_of(name, codes)

    def junction(self, node: Node) -> Code:
        first = self.whole(node.args[0])
        others = [self.apart(arg) for arg in node.args[1:]]
        if any(lines for lines, _ in others):
            return self.whole(as_branch(node.op, node.args))
        return Code(f"({f' {node.op} '.join(code.text for code in (first, *(code for _, code in others)))})")

    def attempt(self, node: Node) -> Code:
        name = self.variable()
        self.attempts += 1
        with self.block("try:"):
            self.line(f"{name} = {self.whole(node.args[0]).text}")
        self.attempts -= 1
        self.line(f"except {self.object(REFUSALS)}: {name} = False")
        return Code(name)

    @contextmanager
    def looping(self, node: Node) -> Iterator[Code]:
        items, name = self.value(node.args[0]), self.variable()
        body = node.args[1].args[0] if node.args[1].op == "attempt" else node.args[1]
        others = [node.args[at] for at in inside(node)[1:]] if body is TRUE else []
        for fixed in self.schedule.certain([body, *others]):
            # Before the loop starts, not on each turn. One that refuses too early only sends the call to the
            # interpreter, unless an `attempt` would take that for the answer.
            if (
                fixed.args
                and fixed.kind != SEQUENCE
                and node.detail.level not in fixed.free
                and not (fixed.can_refuse and self.attempts)
            ):
                self.known[self.key(fixed)] = self.keep(self.value(fixed))
        with self.block(f"for {name} in {items.text}:"), self.bound(node, items._replace(text=name)):
            if node.detail.steps:
                self.line(f"_steps += {node.detail.steps}")
                self.line(f"if _steps > {limits.SEARCH_STEPS}: raise {self.object(TooManySteps)}")
            yield items._replace(text=name)

    def first(self, node: Node) -> Code:
        with self.looping(node) as candidate:
            self.line(f"if {self.whole(node.args[1]).text}: break")
        with self.block("else:"):
            otherwise = self.whole(node.args[2])
            self.line(f"{candidate.text} = {otherwise.text}")
        return _any_of(candidate.text, [candidate, otherwise])

    def best(self, node: Node) -> Code:
        _, where, until, fallback, *keys = node.args
        best, best_rank = self.variable(), self.variable()
        self.line(f"{best_rank} = ()")
        with self.looping(node) as candidate:
            self.prepare([where, until])
            with self.block(f"if {self.value(where).text}:"):
                self.prepare(keys)
                rank = self.keep(self.shape(node, [self.value(key) for key in keys])).text
                self.line(f"if {rank} > {best_rank}: {best_rank} = {rank}; {best} = {candidate.text}")
            if until is not FALSE:
                self.line(f"if {self.value(until).text}: break")
        with self.block(f"if not {best_rank}:"):
            otherwise = self.whole(fallback)
            self.line(f"{best} = {otherwise.text}")
        return _any_of(best, [candidate, otherwise])

    def each(self, node: Node) -> Code:
        name = self.variable()
        self.line(f"{name} = ()")
        with self.looping(node), self.block(f"if {self.whole(node.args[1]).text}:"):
            item = self.whole(node.args[2])
            self.line(f"{name} += ({item.text},)")
        return item._replace(text=name)


def _is_never(code: Code, op: str, bound: Any) -> bool:
    """This drops the tests of C ranges that cannot fail."""
    largest = (1 << code.bits) - 1
    return type(bound) is int and (largest <= bound if op == ">" else (0 if code.natural else -largest) >= bound)


def guards(node: Node, op: str) -> bool:
    return node.op == "if" and all(arm.op == "refuse" and arm.detail.what == op for arm in node.args[1::2])


def _any_of(text: str, codes: Sequence[Code]) -> Code:
    return Code(text, max([1, *(code.bits for code in codes)]), all(code.natural for code in codes))
