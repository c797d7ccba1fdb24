"""What to ask about a promise, and how to word one that is broken."""

import ast
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from ...backends.result import shown
from ...backends.z3.encoder import Value
from ...backends.z3.terms import every, negation, some
from ...errors import InputError, Position
from ...graph.nodes import Node, after, branch, make, reached
from ...graph.walker import rows_of
from ...loading.model import Check, Expression
from ...resolve.evaluator import Evaluator
from .cases import Question
from .probes import NOT_ASSUMED, Probe
from .refusals import DIVISIONS, hits
from .trials import Trial

PROVED, UNDECIDED, BROKEN = VERDICTS = "proved", "undecided", "broken"


class Promise(NamedTuple):
    """One entry of `ensure` in one table. Its `verdict` is the worst of those under `archs`."""

    at: Position
    table: str
    that: str
    verdict: str
    archs: Mapping[str, str]
    command: str | None = None  # a call that breaks it


def ways_to_break(trial: Trial, at: Position) -> list[Question]:
    """It is false, divides by zero, or refuses a call that has results. No other promise is assumed, and no C type."""
    found = []
    for each, guards, promises in trial.branches():
        for stated in (holds for check, holds in promises if check.holds.at == at):
            holds, *results = _lenient([stated, *each.outputs.values(), *each.fields])
            parts = _parts(holds)
            for place, part in enumerate(parts):
                found.append(Question((part,), _fails, (*parts[:place], *guards), DIVISIONS, each.template))
            causes = {node.detail.what for node in reached([holds]) if node.op == "refuse"}
            if others := tuple(sorted(causes.difference(DIVISIONS, NOT_ASSUMED, ["absent"]))):
                found.append(Question((holds, *results), hits, guards, others, each.template))
    return found


def ways_to_keep(trial: Trial, at: Position) -> Iterator[Question]:
    for each, guards, promises in trial.branches():
        if any(check.holds.at == at and check.template == each.template for check in trial.program.require):
            holds = [holds for check, holds in promises if check.holds.at == at]
            yield Question((), every, (*holds, *guards), template=each.template)


def _fails(part: Value) -> Any:
    return some(part.ok is not False and every(negation(part.value), part.ok), part.hit)


def _parts(holds: Node) -> list[Node]:
    return [part for arg in holds.args for part in _parts(arg)] if holds.op == "and" else [holds]


def _lenient(roots: list[Node]) -> list[Node]:
    """Without the refusals that are not assumed; but where a search passes over a refusal, it decides the result."""
    made: dict[Node, Node] = {}
    for node in reached(roots):
        args = node.args if node.op == "attempt" else tuple(map(made.__getitem__, node.args))
        if node.op == "if":
            rows = [(made[test], made[arm]) for test, arm in rows_of(node) if not _is_dropped(arm)]
            made[node] = branch(rows, args[-1])
        else:
            made[node] = (
                after(args[:-1], args[-1]) if node.op == "after" else make(node.op, node.kind, args, node.detail)
            )
    return [made[root] for root in roots]


def _is_dropped(arm: Node) -> bool:
    return arm.op == "refuse" and arm.detail.what in NOT_ASSUMED


def how_broken(probe: Probe, written: Check) -> str:
    """The values on both sides of the test that fails, and the promise's own words."""
    check, why = probe.broken[written.holds.at]
    if why:
        return f"it cannot be worked out, as {why}"
    said: list[str] = []
    with Evaluator(probe, probe.program.functions) as probe.evaluate, suppress(InputError):
        said += _failing(probe, written.holds, written.holds.tree, check.holds.tree)
        said.append(probe.text(check.message._replace(pieces=check.message.pieces[1:-1])))
    if not said or said[-1] not in probe.refusal:
        said.append(f"the call is refused sooner ({probe.refusal})")
    return "; ".join(said)


def _failing(probe: Probe, whole: Expression, written: ast.expr, linked: ast.expr) -> Iterator[str]:
    def value(tree: ast.expr) -> Any:
        return probe.formula(whole._replace(tree=tree))

    match written, linked:
        case ast.BoolOp(_, parts), ast.BoolOp(joint, linked_parts) if len(parts) == len(linked_parts):
            for part, linked_part in zip(parts, linked_parts, strict=True):
                if not value(linked_part):
                    yield from _failing(probe, whole, part, linked_part)
                    if isinstance(joint, ast.And):
                        return
        case ast.IfExp(), ast.IfExp():
            arm = "body" if value(linked.test) else "orelse"
            yield from _failing(probe, whole, getattr(written, arm), getattr(linked, arm))
        case ast.Compare(left, ops, others), ast.Compare(linked_left, _, linked_others) if len(others) == len(
            linked_others
        ):
            sides, linked_sides = [left, *others], [linked_left, *linked_others]
            for at, op in enumerate(ops):
                if not value(ast.Compare(linked_sides[at], [op], [linked_sides[at + 1]])):
                    figures = (ast.Name(shown(value(side))) for side in linked_sides[at : at + 2])
                    texts = [ast.unparse(ast.Compare(a, [op], [b])) for a, b in (sides[at : at + 2], figures)]
                    yield "`{}` comes to {}".format(*texts)
                    return
