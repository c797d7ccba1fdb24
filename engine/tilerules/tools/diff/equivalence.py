"""Proves two meanings equal: piece by piece, which is far easier and usually enough, or else whole."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...backends.z3.encoder import Encoder, differ, is_true
from ...backends.z3.terms import choose, equal, every, negation, some
from ...graph.nodes import LOOPS, Node, make, reached
from ...loading.model import SEQUENCE, UNKNOWN
from .calls import ZEROS, Call, Meaning
from .solver import Question, Solver

Lemmas = dict[tuple[Any, ...], bool]


def answered(encoder: Encoder, meaning: Meaning) -> Any:
    guards = [is_true(encoder.value(guard)) for guard in meaning.guards]
    return every(*guards, *(encoder.value(node).ok for node in meaning.roots()))


def differing(old: Meaning, new: Meaning) -> Question:
    def question(encoder: Encoder) -> Any:
        before, after = answered(encoder, old), answered(encoder, new)
        if before is False or after is False:
            return some(before, after)
        values = [differ(*map(encoder.value, pair)) for pair in _paired_values(old, new)]
        for pair in old.unlike_doubts(new):
            counts = (sum(choose(is_true(encoder.value(node)), 1, 0) for node in nodes) for nodes in pair)
            values.append(negation(equal(*counts)))
        return some(negation(equal(before, after)), every(before, some(*values)))

    return question


def merged(old: Call, new: Call, solver: Solver, lemmas: Lemmas, work: int) -> tuple[Meaning, Meaning]:
    """Their meanings, with one node in place of each two that are proved equal where the shared guards hold."""
    before, after = old.meaning, new.meaning
    shared = [guard for guard in before.guards if guard in after.guards]
    names = [{value.name: node for graph in call.graphs for node, value in graph.origin.items()} for call in (old, new)]
    wholes = [(node, names[1][name]) for name, node in names[0].items() if name in names[1]]
    wholes += _paired_values(before, after)
    guards = ([guard for guard in each.guards if guard not in shared] for each in (before, after))
    for one, other in (tuple(guards), *before.unlike_doubts(after)):
        wholes += zip(one, other, strict=False)
    partners = _partners(wholes)
    same: dict[Node, Node] = {}
    keeping = solver.work - work
    for node in reached([*before.roots(), *after.roots()]):
        same[node] = found = make(node.op, node.kind, map(same.__getitem__, node.args), node.detail)
        for partner, is_whole in partners.get(node, {}).items():
            twin = same.get(partner, found)
            if twin is found or not twin.free <= found.free:
                continue
            read = sorted(twin.inputs | found.inputs)
            assumed = tuple(guard for guard in shared if guard.inputs.issubset(read))
            ranges = [(each.choices, each.signed, each.longest) for each in map(solver.inputs.__getitem__, read)]
            key = twin, found, is_whole, assumed, *ranges
            if key not in lemmas and not solver.spent(keeping):
                proved = solver.ask(_apart_on_top(twin, found), {}).proved
                if is_whole and not proved:
                    proved = solver.find(_apart(twin, found, assumed), read, None, keeping).proved
                if proved or not solver.spent(keeping):
                    lemmas[key] = proved
            if lemmas.get(key):
                same[node] = twin
                break
    return before.mapped(same.__getitem__), after.mapped(same.__getitem__)


def _paired_values(old: Meaning, new: Meaning) -> list[tuple[Node, Node]]:
    before, after = dict(old.values), dict(new.values)
    pairs = []
    for label, node in {**before, **after}.items():
        zero = ZEROS.get(node.kind, node)
        pairs.append((before.get(label, zero), after.get(label, zero)))
    return pairs


def _partners(wholes: Iterable[tuple[Node, Node]]) -> dict[Node, dict[Node, bool]]:
    """For each node, the earlier ones that stand in its place on the other side, and whether they are worth effort."""
    found: dict[Node, dict[Node, bool]] = {}
    waiting = [(*pair, True) for pair in wholes]
    while waiting:
        *pair, is_whole = waiting.pop()
        one, other = sorted(pair, key=lambda node: node.serial)
        if (
            one is other
            or one.kind != other.kind
            or one.kind == UNKNOWN
            or found.get(other, {}).get(one, -1) >= is_whole
        ):
            continue
        if one.kind != SEQUENCE and (one.args or other.args):
            found.setdefault(other, {})[one] = is_whole
        if (one.op, len(one.args)) == (other.op, len(other.args)):
            waiting += [(*args, one.op in LOOPS) for args in zip(one.args, other.args, strict=True)]
    return found


def _apart(one: Node, other: Node, assumed: Sequence[Node]) -> Question:
    def question(encoder: Encoder) -> Any:
        apart = differ(encoder.value(one), encoder.value(other))
        return apart is not False and every(apart, *(is_true(encoder.value(guard)) for guard in assumed))

    return question


def _apart_on_top(one: Node, other: Node) -> Question:
    """Whatever the nodes under both may be."""

    def question(encoder: Encoder) -> Any:
        left, right = reached([one]), reached([other])
        common = set(left) & set(right)
        for node in dict.fromkeys(arg for above in left + right if above not in common for arg in above.args):
            if node in common and node.args and not node.free and node.kind not in (SEQUENCE, UNKNOWN):
                encoder.hide(node)
        return differ(encoder.value(one), encoder.value(other))

    return question
