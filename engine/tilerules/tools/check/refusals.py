"""What to ask to learn whether a call can meet a refusal, such as that of a division by zero."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...backends.z3.encoder import Value, is_true
from ...backends.z3.terms import every, some
from ...graph.arithmetic import BY_ZERO
from ...graph.builtins import BUILTINS
from ...graph.graph import Condition, Graph
from ...graph.nodes import TRUE, Node, after, apply, reached
from ...graph.walker import rows_of
from ..diff.calls import doubt
from .cases import Question

DIVISIONS = tuple(name for name, found in BUILTINS.items() if any(why == BY_ZERO for _, why in found.defined_if))


def hits(first: Value, *answered: Value) -> Any:
    return every(first.hit, *(each.ok for each in answered))


def ways_to_meet(graph: Graph, causes: tuple[str, ...], assumed: Sequence[Node]) -> Iterator[Question]:
    def is_met(node: Node) -> bool:
        return node.op == "refuse" and node.detail.what in causes

    for template, step, guards in _steps(graph, assumed):
        nodes = reached([step])
        if any(map(is_met, nodes)):
            # Mostly no test that leads to one can be true, whichever way the call goes.
            tests = [test for node in nodes if node.op == "if" for test, arm in rows_of(node) if is_met(arm)]
            uses = sum(is_met(arg) for node in nodes for arg in node.args)
            rough = Question(tuple(dict.fromkeys(tests)), _any_true, guards) if len(tests) == uses > 0 else None
            yield Question((step,), hits, guards, causes, template, rough)


def _any_true(*tests: Value) -> Any:
    return some(*map(is_true, tests))


def _steps(graph: Graph, assumed: Sequence[Node]) -> Iterator[tuple[str, Node, tuple[Node, ...]]]:
    """All that a call works out, each with its template and with what is true by then."""

    def checked(template: str, checks: Sequence[Condition], guards: list[Node]) -> Iterator[Any]:
        for check in checks:
            yield template, doubt(check), tuple(guards)
            guards.append(check.holds)

    common = [*assumed]
    yield from (("", node, tuple(common)) for node in graph.defaults.values())
    yield from checked("", graph.require, common)
    for each in graph.branches:
        yield each.template, each.when, tuple(common)
        yield from checked(each.template, each.require, own := [*common, each.when])
        yield each.template, after([*each.outputs.values(), *each.fields, *map(doubt, each.warn)], TRUE), tuple(own)
        common.append(apply("not", each.when))
