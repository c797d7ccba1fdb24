"""Writes nodes as Python. Any exception stands for a refusal, so nodes may be evaluated in any order."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ... import limits
from ...graph.arithmetic import SINGLE
from ...graph.builtins import RUN
from ...graph.graph import Graph
from ...graph.nodes import FALSE, TRUE, Node, as_branch, inside, reached
from ...graph.schedule import Schedule
from ...graph.walker import Walker, rows_of
from ...loading.model import BOOL, SEQUENCE, UNKNOWN
from ..interval import Intervals, accepted, candidates_of, is_near_the_limit

_MOST_LINES = 20_000  # values repeated in nested branches could otherwise double the code at each level
_LONGEST_EXPRESSION = 300  # Python limits the nesting of brackets
_LONGEST_REPEATED = 40

# What a refusal inside a node raises.
REFUSALS = (ArithmeticError, LookupError)


class TooManySteps(Exception):
    """Unlike a refusal, no search forgives it."""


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

# Python folds the constants.
_BY_A_CONSTANT = {
    "ceil_div": "(({0} + ({1} - 1)) // {1})",
    "align_up": "(({0} + ({1} - 1)) // {1} * {1})",
    "count_down": "{range}({0}, 0, -{1})",
}


class Writer(Walker[str]):
    CASES = RUN

    def __init__(self, graph: Graph) -> None:
        super().__init__()
        roots = graph.roots()
        self.bounds = Intervals(accepted(graph.inputs))
        # Python raises by itself where a built-in is not defined, so the guard on its argument can go.
        nodes = [node for node in reached(roots) if node.args]
        guarded = {node for node in nodes if _guards(node.args[-1], node.op)}
        others = {arg for node in nodes for arg in (node.args[:-1] if node in guarded else node.args)}
        self.needless = {node.args[-1] for node in guarded} - others - set(roots)
        self.schedule = Schedule(roots, lambda node: node.args[-1:] if node in self.needless else node.args)
        fields = Counter(field for branch in graph.branches for field in branch.fields)
        self.only_packed = {field for field, uses in fields.items() if uses == self.schedule.uses[field]}
        self.lines: list[str] = []
        self.indent = 1
        self.namespace: dict[str, Any] = {"__builtins__": {}}
        self.inputs: dict[str, str] = {}
        self.written = 0
        self.attempts = 0
        self.junctions = 0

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

    def keep(self, code: str) -> str:
        """Compute it now, once."""
        if code.isidentifier() or code.strip("(-)").isalnum():
            return code
        name = self.variable()
        self.line(f"{name} = {code}")
        return name

    def made(self, node: Node, value: str) -> str:
        self.variable()
        if node.kind == SEQUENCE:  # it may be a generator, which serves one loop
            return value
        is_test = node.kind == BOOL and node.op in _INLINE  # Python has a faster way for one that it jumps on
        is_shared = self.schedule.uses[node] > 1 and len(value) > _LONGEST_REPEATED * (is_test or self.junctions > 0)
        return self.keep(value) if is_shared or len(value) > _LONGEST_EXPRESSION else value

    def prepare(self, roots: Sequence[Node]) -> None:
        """Work out the shared nodes that are needed in any case, before a branch does so for itself alone."""
        for node in self.schedule.certain(roots):
            if self.schedule.uses[node] > 1:
                self.value(node)

    def whole(self, node: Node) -> str:
        self.prepare([node])
        return self.value(node)

    def apart(self, node: Node) -> tuple[list[str], str]:
        """The lines that it takes, one level in, which are not written yet."""
        outer, self.lines = self.lines, []
        self.indent += 1
        with self.scope():
            code = self.whole(node)
        self.indent -= 1
        lines, self.lines = self.lines, outer
        return lines, code

    def const(self, node: Node) -> str:
        return self.object(node.detail)

    def input(self, node: Node) -> str:
        return self.inputs[node.detail]

    def given(self, node: Node) -> str:
        return f"({self.inputs[node.detail]} is not None)"

    def apply(self, node: Node, args: Sequence[str]) -> str:
        op = node.op
        if op == "float32":  # it holds 24 bits exactly
            whole = self.keep(args[0])
            return f"({whole} + 0.0 if 0 <= {whole} <= {1 << 24} else {self.rounded(f'{whole} + 0.0')})"
        if op == "float32_div":
            quotient = f"({args[0]} / {args[1]})"
            return quotient if node in self.only_packed else self.rounded(quotient)
        if op in ("*", "prod") and is_near_the_limit(self.bounds.value(node)):
            return f"{self.object(RUN[op])}({', '.join(args)})"
        if op in _BY_A_CONSTANT and node.args[1].op == "const" and node.args[1].detail > 0:
            return _BY_A_CONSTANT[op].format(*args, range=self.object(range))
        if form := _INLINE.get(op):
            return form.format(*(self.keep(arg) if form.count(f"{{{at}}}") > 1 else arg for at, arg in enumerate(args)))
        return f"{self.object(math.prod if op == 'prod' else RUN[op])}({', '.join(args)})"

    def rounded(self, double: str) -> str:
        return f"{self.object(SINGLE.unpack)}({self.object(SINGLE.pack)}({double}))[0]"

    def shape(self, node: Node, args: Sequence[str]) -> str:
        return f"({''.join(f'{arg},' for arg in args)})"

    def among(self, node: Node, args: Sequence[str]) -> str:
        return f"({args[0]} in {self.object(frozenset(node.detail))})"

    def lookup(self, node: Node, args: Sequence[str]) -> str:
        return f"{self.object(dict(node.detail))}[{args[0]}]"

    def after(self, node: Node, args: Sequence[str]) -> str:
        for first, arg in zip(node.args, args[:-1], strict=False):
            if first.can_refuse:
                self.keep(arg)
        return args[-1]

    def refuse(self, node: Node, args: Sequence[str]) -> str:
        return "()[0]"

    def branch(self, node: Node) -> str:
        return self.rows([] if node in self.needless else rows_of(node), node.args[-1])

    def rows(self, rows: Sequence[tuple[Node, Node]], otherwise: Node) -> str:
        while rows and rows[0][1].kind == UNKNOWN:  # what follows a refusal needs no `else`
            self.line(f"if {self.whole(rows[0][0])}: raise {self.object(LookupError)}")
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
            chosen = "".join(f"{code} if {test} else " for test, code in zip(tests, codes, strict=False))
            return f"({chosen}{last})"
        name = self.variable()
        headers = [f"{'elif' if at else 'if'} {test}:" for at, test in enumerate(tests)]
        for header, (lines, code) in zip([*headers, "else:"], [*arms, (last_lines, last)], strict=True):
            self.line(header)
            self.lines += lines
            self.line(f" {name} = {code}")
        return name

    def junction(self, node: Node) -> str:
        first = self.whole(node.args[0])
        self.junctions += 1  # a variable in an operand would take an `if`
        others = [self.apart(arg) for arg in node.args[1:]]
        self.junctions -= 1
        if any(lines for lines, _ in others):
            return self.whole(as_branch(node.op, node.args))
        return f"({f' {node.op} '.join([first, *(code for _, code in others)])})"

    def attempt(self, node: Node) -> str:
        if node.can_miss:  # the interpreter tells what is absent, which is not forgiven, from other refusals
            return self.whole(node.args[0])
        name = self.variable()
        self.attempts += 1
        with self.block("try:"):
            self.line(f"{name} = {self.whole(node.args[0])}")
        self.attempts -= 1
        self.line(f"except {self.object(REFUSALS)}: {name} = False")
        return name

    def spend(self, steps: str) -> None:
        self.line(f"if (_steps := _steps + {steps}) > {limits.SEARCH_STEPS}: raise {self.object(TooManySteps)}")

    @contextmanager
    def looping(self, node: Node) -> Iterator[str]:
        items, name, steps = self.value(node.args[0]), self.variable(), node.detail.steps
        body = node.args[1].args[0] if node.args[1].op == "attempt" else node.args[1]
        others = [node.args[at] for at in inside(node)[1:]] if body is TRUE else []
        # Before the loop starts, not on each turn. One that refuses too early only sends the call to the
        # interpreter, unless an `attempt` would take that for the answer.
        for fixed in () if self.attempts else self.schedule.certain([body, *others]):
            if fixed.args and fixed.kind != SEQUENCE and node.detail.level not in fixed.free:
                self.known[self.key(fixed)] = self.keep(self.value(fixed))
        if steps and node.op == "each":
            self.spend(f"{steps} * {self.object(len)}({(items := self.keep(items))})")
        candidates = candidates_of(self.bounds.value(node.args[0]))
        with self.block(f"for {name} in {items}:"), self.bound(node, name), self.bounds.bound(node, candidates):
            if steps and node.op != "each":
                self.spend(str(steps))
            yield name

    def first(self, node: Node) -> str:
        with self.looping(node) as candidate:
            self.line(f"if {self.whole(node.args[1])}: break")
        with self.block("else:"):
            otherwise = self.whole(node.args[2])
            self.line(f"{candidate} = {otherwise}")
        return candidate

    def best(self, node: Node) -> str:
        _, where, until, fallback, *keys = node.args
        best, best_rank = self.variable(), self.variable()
        self.line(f"{best_rank} = ()")
        with self.looping(node) as candidate:
            self.prepare([where, until])
            with self.block(f"if {self.value(where)}:"):
                self.prepare(keys)
                rank = self.keep(self.shape(node, [self.value(key) for key in keys]))
                self.line(f"if {rank} > {best_rank}: {best_rank} = {rank}; {best} = {candidate}")
            if until is not FALSE:
                self.line(f"if {self.value(until)}: break")
        with self.block(f"if not {best_rank}:"):
            otherwise = self.whole(fallback)
            self.line(f"{best} = {otherwise}")
        return best

    def each(self, node: Node) -> str:
        name = self.variable()
        self.line(f"{name} = ()")
        with self.looping(node), self.block(f"if {self.whole(node.args[1])}:"):
            item = self.whole(node.args[2])
            self.line(f"{name} += ({item},)")
        return name


def _guards(node: Node, op: str) -> bool:
    return node.op == "if" and all(arm.op == "refuse" and arm.detail.what == op for arm in node.args[1::2])
