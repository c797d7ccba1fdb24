"""Drops each test that those before it have settled, and works out in advance what depends on a choice alone.

What is left refuses the same calls, if not always at the same test.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from ...graph import nodes
from ...graph.builtins import RUN
from ...graph.graph import Branch, Condition, Graph
from ...graph.nodes import FALSE, TRUE, Node
from ...graph.structs import C_RANGES, leaves
from ...graph.walker import Walker, rows_of
from ...loading.model import BOOL, CHOICE, INT, UNKNOWN
from ..interval import NO, YES, Intervals, Span, accepted, candidates_of

_MOST_VISITS = 20_000  # a value is visited anew in each arm that reads it; past this, the rest stays as it is


class Pruner(Walker[Node]):
    CASES = RUN

    def __init__(self, graph: Graph) -> None:
        super().__init__()
        self.facts = Intervals(accepted(graph.inputs))
        self.inputs, self.visits = graph.inputs, 0
        require = self.conditions(graph.require)
        self.graph = graph._replace(require=require, branches=tuple(map(self.template, graph.branches)))

    def conditions(self, conditions: Sequence[Condition]) -> tuple[Condition, ...]:
        kept = []
        for holds, message in conditions:
            kept.append(Condition(self.value(holds), message))
            self.facts.assume(kept[-1].holds)
        return tuple(condition for condition in kept if condition.holds is not TRUE)

    def template(self, branch: Branch) -> Branch:
        when = self.value(branch.when)
        with self.given_that(when):
            require = self.conditions(branch.require)
            for field, leaf in zip(branch.fields, leaves(branch.data), strict=True):
                if leaf.c_type in C_RANGES and field.kind != UNKNOWN:  # packing tests the range, and far faster
                    self.facts.narrow(self.value(nodes.unguarded(field)), Span(*C_RANGES[leaf.c_type]))
            fields = tuple(map(self.value, branch.fields))
            outputs = {name: self.value(node) for name, node in branch.outputs.items()}
            warn = tuple(Condition(self.value(holds), message) for holds, message in branch.warn)
        self.facts.assume(when, False)
        return branch._replace(when=when, require=require, outputs=outputs, fields=fields, warn=warn)

    @contextmanager
    def given_that(self, test: Node, truth: bool = True) -> Iterator[None]:
        """What is learnt inside is forgotten afterwards."""
        with self.scope(), self.facts.scope():
            self.facts.assume(test, truth)
            yield

    def value(self, node: Node) -> Node:
        return self.made(node, super().value(node)) if self.visits < _MOST_VISITS else node

    def made(self, node: Node, value: Node) -> Node:
        self.visits += 1
        if value.kind == INT and len(value.inputs) == 1 and value.args[1:] and not (value.free or value.can_refuse):
            return self.tabulated(value)
        if value.kind != BOOL or (truth := self.facts.value(value)) not in (YES, NO):
            return value
        return nodes.after(value.args if value.op in RUN else [value], TRUE if truth == YES else FALSE)

    def tabulated(self, number: Node) -> Node:
        """One look-up, if the number depends on a dtype or choice alone."""
        (name,) = number.inputs
        choices = self.facts.inputs[name]
        if type(choices) is not frozenset or self.inputs[name].optional:
            return number
        spans = {choice: Intervals({name: frozenset([choice])}).value(number) for choice in sorted(choices)}
        if not all(span and span.low == span.high for span in spans.values()):
            return number
        pairs = tuple((choice, span.low) for choice, span in spans.items())
        return nodes.make("lookup", INT, [nodes.make("input", CHOICE, detail=name)], pairs)

    def const(self, node: Node) -> Node:
        return node

    input = given = const

    def apply(self, node: Node, args: Sequence[Node]) -> Node:
        return nodes.apply(node.op, *args)

    def shape(self, node: Node, args: Sequence[Node]) -> Node:
        return nodes.strict(node.op, node.kind, args, node.detail)

    among = lookup = refuse = shape

    def after(self, node: Node, args: Sequence[Node]) -> Node:
        return nodes.after(args[:-1], args[-1])

    def branch(self, node: Node) -> Node:
        return self.rows(rows_of(node), node.args[-1])

    def rows(self, rows: Sequence[tuple[Node, Node]], otherwise: Node) -> Node:
        kept = []
        for at, (test, then) in enumerate(rows):
            test = self.value(test)
            if then.kind != UNKNOWN:
                with self.given_that(test):
                    kept.append((test, self.value(then)))
                with self.given_that(test, False):
                    rest = self.rows(rows[at + 1 :], otherwise)
                return (
                    nodes.branch([*kept, *rows_of(rest)], rest.args[-1])
                    if rest.op == "if"
                    else nodes.branch(kept, rest)
                )
            kept.append((test, then))
            self.facts.assume(test, False)  # it holds from here on, as the call is refused otherwise
        return nodes.branch(kept, self.value(otherwise))

    def junction(self, node: Node) -> Node:
        operands = [self.value(node.args[0])]
        with self.given_that(TRUE):
            for operand in node.args[1:]:
                self.facts.assume(operands[-1], node.op == "and")
                operands.append(self.value(operand))
        return nodes.junction(node.op, operands)

    def attempt(self, node: Node) -> Node:
        with self.given_that(TRUE):
            test = self.value(node.args[0])
        return nodes.make("attempt", BOOL, [test], node.detail) if test.can_refuse else test

    def first(self, node: Node) -> Node:
        args = [self.value(node.args[0])]
        candidates = candidates_of(self.facts.value(args[0]))
        variable = nodes.make("var", INT, detail=node.detail.level)
        for at, arg in enumerate(node.args[1:], 1):
            with self.given_that(TRUE), ExitStack() as loop:
                if at in nodes.inside(node):
                    loop.enter_context(self.bound(node, variable))
                    loop.enter_context(self.facts.bound(node, candidates))
                args.append(self.value(arg))
        return nodes.loop(node.op, node.detail, *args)

    best = each = first
