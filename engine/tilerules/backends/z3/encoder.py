"""Turns nodes into formulas.

What is not written out exactly, such as a long search, is an unknown with true facts about it. So "no such input" is a
proof, while an input that the solver finds must be replayed.
"""

import struct
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from ... import limits
from ...graph.arithmetic import float32_bits, halvings
from ...graph.builtins import BUILTINS, RUN
from ...graph.nodes import Node, const
from ...graph.walker import Walker, rows_of
from ...loading.model import BOOL, FLOAT, GIVEN, INT, SHAPE, Input
from .builtins import CASES, LONG_CASES, Shape, Steps, alike, as_run, either, in_order, is_finite
from .lists import Facts, Run
from .terms import NUMBER, TRUTH, choose, equal, every, floor_div, implies, known, negation, some, unknown

MARK = "mark"
_UNROLLED = 16  # candidates of one search
_COPIES = 300  # of the innermost of nested loops


class TooLarge(Exception):
    pass


class Value(NamedTuple):
    """`ok`: it does not refuse. `hit`: it may reach a refusal that is watched for."""

    value: Any
    ok: Any = True
    hit: Any = False


def in_turn(steps: Sequence[Value], value: Any = None) -> Value:
    """Evaluate these in order, as far as the first refusal."""
    ok, hit = True, False
    for step in steps:
        ok, hit = every(ok, step.ok), some(hit, every(ok, step.hit))
    return Value(None if ok is False else value, ok, hit)


def first_arm(rows: Sequence[tuple[Value, Value]], last: Value) -> Value:
    for test, then in reversed(rows):
        taken = Value(*(either(bool(test.ok) and test.value, a, b) for a, b in zip(then, last, strict=True)))
        last = in_turn([test, taken], taken.value)
    return last


def is_true(test: Value) -> Any:
    return test.ok is not False and every(test.ok, test.value)


def differ(one: Value, other: Value) -> Any:
    if one.ok is False or other.ok is False:
        return some(one.ok, other.ok)
    return negation(every(equal(one.ok, other.ok), implies(one.ok, alike(one.value, other.value))))


class Encoder(Walker[Value]):
    """`fixed` pins a flag or choice to its value and a shape to its rank. `watched` has causes of refusals.

    An input of unknown length is written out item by item only if it can have no more than `unrolled`.
    """

    CASES = CASES

    def __init__(
        self,
        inputs: Mapping[str, Input],
        fixed: Mapping[str, Any],
        watched: Sequence[str] = (),
        unrolled: int = limits.RANK,
        most_nodes: int = 100_000,
    ) -> None:
        super().__init__()
        self.known: Any = {}  # it opens no scope, and a chain of them is slow
        self.inputs, self.fixed, self.watched = inputs, fixed, watched
        self.facts, self.unrolled = Facts(), unrolled
        self.sizes: list[Any] = []  # the numbers and axes among the inputs
        self.nodes, self.most_nodes = 0, most_nodes
        self._numbers: dict[Any, int] = {}  # of choices, and of the nodes that have unknowns
        self._copies = 1
        self._bindings = {level: (-1, Value(unknown(f"candidate {level}"))) for level in range(limits.CHAIN_DEPTH)}

    def inputs_in(self, model: Mapping[str, Any]) -> dict[str, Any]:
        found, names = {}, {number: name for name, number in self._numbers.items()}
        for name, wanted in self.inputs.items():
            value = model.get(f"input {name}", 1)
            if wanted.optional and not self.fixed.get(name + GIVEN, model.get(f"input {name}{GIVEN}", True)):
                continue
            if wanted.kind == SHAPE:
                value = tuple(
                    model.get(f"axis {index} of {name}", model.get(f"item of {name} {index}", 1))
                    for index in range(self.fixed.get(name, value))
                )
            elif wanted.kind == FLOAT:
                (value,) = struct.unpack("<f", struct.pack("<I", value))
            elif wanted.choices:
                value = self.fixed.get(name, names[value] if f"input {name}" in model else wanted.choices[0])
            found[name] = bool(self.fixed.get(name, value)) if wanted.kind == BOOL else value
        return found

    def hide(self, node: Node) -> None:
        """Let it stand for any value of its kind."""
        self.known[node] = self._opaque(node)

    def made(self, node: Node, value: Value) -> Value:
        self.nodes += 1
        if self.nodes > self.most_nodes:
            raise TooLarge
        return value

    def const(self, node: Node) -> Value:
        return Value(self._plain(node.detail))

    def input(self, node: Node) -> Value:
        name, wanted = node.detail, self.inputs[node.detail]
        found = unknown(f"input {name}", sort=TRUTH if node.kind == BOOL else NUMBER)
        if node.kind == SHAPE:
            length = self.fixed.get(name, found)
            self.facts += [length >= 0, length <= wanted.longest]
            if name not in self.fixed and wanted.longest > self.unrolled:
                item = partial(unknown, f"item of {name}")
                items = Run(
                    self.facts, unknown(f"list {name}"), lambda at: self._size(item(at), wanted.signed), 0, length
                )
                return Value(items)
            places = range(self.fixed.get(name, wanted.longest))
            return Value(
                Shape(length, tuple(self._size(unknown(f"axis {n} of {name}"), wanted.signed) for n in places))
            )
        if name in self.fixed:
            return Value(self._plain(self.fixed[name]))
        if wanted.choices:
            self.facts.append(some(*(equal(found, self._plain(choice)) for choice in wanted.choices)))
        elif node.kind == FLOAT:
            self.facts.append(is_finite(found))
        return Value(self._size(found, wanted.signed) if node.kind == INT else found)

    def given(self, node: Node) -> Value:
        return Value(self.fixed.get(node.detail + GIVEN, unknown(f"input {node.detail}{GIVEN}", sort=TRUTH)))

    def apply(self, node: Node, args: Sequence[Value]) -> Value:
        values = [arg.value for arg in args]
        if any(arg.ok is False for arg in args):
            return in_turn(args)
        if node.op in ("<", "==") and node.args[0].kind == FLOAT:
            values = [in_order(value) for value in values]
        elif known(*values) and node.args[0].kind == INT and BUILTINS[node.op].gives in (INT, FLOAT):
            with suppress(ArithmeticError):
                return in_turn(args, self._plain(RUN[node.op](*values)))
        is_long = any(isinstance(value, Run) for value in values)
        return in_turn(args, (is_long and LONG_CASES.get(node.op) or CASES[node.op])(self.facts, *values))

    def shape(self, node: Node, args: Sequence[Value]) -> Value:
        return in_turn(args, Shape(len(args), tuple(arg.value for arg in args)))

    def anything(self, node: Node, _: Sequence[Value]) -> Value:
        """What a sketch leaves out. Its detail ends with the least and the most that it, or each item, can be."""

        def bounded(value: Any) -> Any:
            _, low, high = node.detail
            self.facts += [low is None or value >= low, high is None or value <= high]
            return value

        value = self._opaque(node).value
        if isinstance(value, Run):
            return Value(value._replace(item=lambda place: bounded(value.item(place))))
        return Value(bounded(value))

    def among(self, node: Node, args: Sequence[Value]) -> Value:
        return in_turn(args, some(*(equal(args[0].value or 0, self._plain(each)) for each in node.detail)))

    def lookup(self, node: Node, args: Sequence[Value]) -> Value:
        found, *others = dict.fromkeys(self._plain(value) for _, value in node.detail)
        for other in others:
            keys = (self._plain(key) for key, value in node.detail if self._plain(value) == other)
            found = choose(some(*(equal(args[0].value or 0, key) for key in keys)), other, found)
        return in_turn(args, found)

    def after(self, node: Node, args: Sequence[Value]) -> Value:
        return in_turn(args, args[-1].value)

    def refuse(self, node: Node, args: Sequence[Value]) -> Value:
        return in_turn([*args, Value(None, False, node.detail.what in self.watched)])

    def branch(self, node: Node) -> Value:
        rows = []
        for condition, then in rows_of(node):
            test = self.value(condition)
            rows.append((test, self.value(then) if test.value else Value(None, False)))
            if test.value is True or test.ok is False:
                return first_arm(rows, rows[-1][1])
        return first_arm(rows, self.value(node.args[-1]))

    def attempt(self, node: Node) -> Value:
        test = self.value(node.args[0])  # its refusal does no harm, but a row that fires in it has fired
        forgiven = not node.can_refuse or self._unknown("forgiven", node, TRUTH)  # what is absent may not be
        return Value(is_true(test), some(test.ok, forgiven), MARK in self.watched and test.hit)

    def first(self, node: Node) -> Value:
        source = self.value(node.args[0])
        if source.ok is False:
            return source
        few = _few(source.value)
        if few is not None and self._copies * len(few) <= _COPIES:
            with self._repeated(len(few)):
                rows = [(_only_if(there, self._at(node, 1, each)), Value(each)) for there, each in few]
        else:
            rows = [self._long_search(node, source.value)]
        found = first_arm(rows, self.value(node.args[2]))
        return in_turn([source, found], found.value)

    def _long_search(self, node: Node, steps: Steps | Shape | Run) -> tuple[Value, Value]:
        """It `stops` at the first candidate whose test is true or refuses."""
        stops, found = self._unknown("stops", node, TRUTH), self._unknown("found", node)

        def stops_at(candidate: Any) -> Any:
            test = self._at(node, 1, candidate)
            return test.ok is False or implies(test.ok, test.value)

        with self._repeated(5):
            self.facts.append(implies(stops, self._may_hold(steps, found), stops_at(found)))
            if isinstance(steps, Steps) and self._copies <= _COPIES:
                others = [(steps.filled, steps.first), (steps.filled, steps.last)]
                is_later = every(stops, steps.precedes(steps.first, found))
                if steps.step is None:
                    before = self._unknown("before", node)
                    self.facts.append(implies(is_later, equal(floor_div(before, 2), found), found < before))
                    self.facts.append(implies(is_later, before <= steps.first))
                others.append((is_later, before if steps.step is None else found - steps.step))
                for there, other in others:
                    self.facts.append(
                        implies(every(there, stops_at(other)), stops, negation(steps.precedes(other, found)))
                    )
            ok, hit = implies(stops, self._at(node, 1, found).ok), False
            if self.watched:
                tried = self._unknown("tried", node)
                late = isinstance(steps, Steps) and every(stops, steps.precedes(found, tried))
                hit = every(self._may_hold(steps, tried), negation(late), self._at(node, 1, tried).hit)
        return Value(stops, ok, hit), Value(found)

    def best(self, node: Node) -> Value:
        source = self.value(node.args[0])
        if source.ok is False:
            return source
        exists, found = self._unknown("exists", node, TRUTH), self._unknown("found", node)
        tried = self._unknown("tried", node)  # one that refuses, or that reaches what is watched for, if any does
        with self._repeated(4):
            self.facts.append(implies(exists, self._may_hold(source.value, found), is_true(self._at(node, 1, found))))
            if isinstance(steps := source.value, Steps):
                ends = [steps.first, *[steps.last] * (node.args[2] is const(False))]
                self.facts += [implies(every(steps.filled, is_true(self._at(node, 1, end))), exists) for end in ends]
            keys = in_turn([self._at(node, place, tried) for place in range(4, len(node.args))], 0)
            turn = in_turn([first_arm([(self._at(node, 1, tried), keys)], Value(0)), self._at(node, 2, tried)], True)
        turn = _only_if(every(self._unknown("reached", node, TRUTH), self._may_hold(source.value, tried)), turn)
        chosen = first_arm([(turn._replace(value=exists), Value(found))], self.value(node.args[3]))
        return in_turn([source, chosen], chosen.value)

    def each(self, node: Node) -> Value:
        source = self.value(node.args[0])
        if source.ok is False:
            return source
        if isinstance(source.value, Run) or self._copies * len(source.value.axes) > _COPIES:
            found = self._long_each(node, as_run(self.facts, source.value))
            return in_turn([source, found], found.value)
        steps, length, axes = [source], 0, list[Any]()
        with self._repeated(len(source.value.axes)):
            for there, candidate in source.value.items():
                test = _only_if(there, self._at(node, 1, candidate))
                item = first_arm([(test, self._at(node, 2, candidate))], Value(None))
                steps.append(item)
                if item.value is not None:
                    # An item that is left out is written past the end, where the next one takes its place.
                    place = len(axes) if node.args[1] is const(True) else length
                    axes = [choose(equal(place, n), item.value, axis) for n, axis in enumerate([*axes, item.value])]
                    length = length + choose(is_true(test), 1, 0)
        length = source.value.length if node.args[1] is const(True) and axes else length
        return in_turn(steps, Shape(length, tuple(axes[:length] if known(length) else axes)))

    def _long_each(self, node: Node, source: Run) -> Value:
        """An item that refuses counts as 0, so that the list is the same however its places are written."""
        name, bindings = source.unknown("each", self._unknown("loop", node)), self._bindings

        def kept(place: Any) -> Any:
            return is_true(self._at(node, 1, source.item(place), bindings))

        def turn(place: Any) -> Value:
            test, item = (self._at(node, index, source.item(place), bindings) for index in (1, 2))
            return first_arm([(test, item)], Value(0))

        def item(place: Any) -> Any:
            return choose(turn(place).ok, turn(place).value or 0, 0)

        def chosen(index: Any) -> Any:
            place = self.facts.place(unknown("chosen", name, index))
            self.facts.append(implies(found.has(index), source.has(place), kept(place)))
            return item(place)

        found = Run(self.facts, name, item, source.start, source.stop)
        if node.args[1] is not const(True):
            found = Run(self.facts, name, chosen, 0, count := unknown("count", name))
            none = source.all_pass("kept at", lambda place: negation(kept(place)), name)
            whole = source.all_pass("left out at", kept, name)
            self.facts += [count >= 0, count <= source.length, equal(none, count <= 0)]
            self.facts.append(equal(whole, count >= source.length))
        if not any(arg.can_refuse for arg in node.args[1:]):
            return Value(found)
        tried = unknown("tried at", name)
        hit = bool(self.watched) and every(source.has(tried), turn(self.facts.place(tried)).hit)
        return Value(found, source.all_pass("refuses at", lambda place: turn(place).ok, name), hit)

    def _at(self, loop: Node, place: int, candidate: Any, bindings: dict[int, Any] | None = None) -> Value:
        outer = self._bindings
        self._bindings = {
            **(bindings or outer),
            loop.detail.level: (self._number(("candidate", candidate)), Value(candidate)),
        }
        found = self.value(loop.args[place])
        self._bindings = outer
        return found

    @contextmanager
    def _repeated(self, times: int) -> Iterator[None]:
        outer, self._copies = self._copies, self._copies * times
        yield
        self._copies = outer

    def _may_hold(self, steps: Steps | Shape | Run, candidate: Any) -> Any:
        if not isinstance(steps, Steps):
            return steps.holds(candidate) if isinstance(steps, Run) else CASES["in"](self.facts, candidate, steps)
        ends = negation(steps.precedes(candidate, steps.first)), negation(steps.precedes(steps.last, candidate))
        on_step = steps.step in (None, 1) or equal(CASES["%"](self.facts, steps.first - candidate, 0 - steps.step), 0)
        return every(steps.filled, *ends, on_step)

    def _unknown(self, what: str, node: Node, sort: str = NUMBER) -> Any:
        """Equal nodes are one object, so both sides of a comparison share it."""
        variables = (self._bindings[level][1].value for level in sorted(node.free))
        return unknown(f"{what} of {self._number(node)}", *variables, sort=sort)

    def _opaque(self, node: Node) -> Value:
        value = self._unknown("value", node, TRUTH if node.kind == BOOL else NUMBER)
        if node.kind == SHAPE:
            name = self._unknown("list", node)
            self.facts.append(value >= 0)
            value = Run(self.facts, name, partial(unknown, "item", name), 0, value)
        ok = not node.can_refuse or self._unknown("ok", node, TRUTH)
        return Value(value, ok, bool(self.watched) and self._unknown("hit", node, TRUTH))

    def _size(self, size: Any, signed: bool = False) -> Any:
        self.facts += [size >= (-1 << limits.INPUT_BITS if signed else 0), size < 1 << limits.INPUT_BITS]
        self.sizes += [] if signed else [size]
        return size

    def _number(self, key: Any) -> int:
        return self._numbers.setdefault(key, len(self._numbers))

    def _plain(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return Shape(len(value), value)
        return float32_bits(value) if isinstance(value, float) else value if known(value) else self._number(value)


def _only_if(condition: Any, test: Value) -> Value:
    return first_arm([(Value(condition), test)], Value(False))


def _few(steps: Steps | Shape | Run) -> list[tuple[Any, int]] | None:
    """All the candidates, each after whether it is there, if they are few."""
    if not isinstance(steps, Steps):
        return [*steps.items()] if isinstance(steps, Shape) else None
    if not known(steps.first, steps.last, steps.filled, steps.step or 0):
        return None
    if not steps.filled:
        return []
    every_one = halvings(steps.first) if steps.step is None else range(steps.first, steps.last + steps.step, steps.step)
    few = [(True, candidate) for candidate, _ in zip(every_one, range(_UNROLLED + 1), strict=False)]
    return few if len(few) <= _UNROLLED else None
