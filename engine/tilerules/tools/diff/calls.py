"""One thing that a user can call: what it does with an input, and what it means as nodes."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from ... import limits
from ...backends.inputs import read_input
from ...backends.python import compile_program
from ...backends.reference import interpret
from ...backends.result import Result
from ...errors import InputError
from ...graph.graph import Condition, Graph
from ...graph.nodes import FALSE, TRUE, Loop, Node, after, apply, branch, const, loop, make, refuse
from ...graph.structs import leaves
from ...loading.model import ADAPTED, BOOL, CHOICE, DTYPE, FLOAT, GIVEN, INT, SHAPE, UNKNOWN, Check, Input, Message
from ...resolve.lower import Lowering
from ...resolve.program import Case, Program

Inputs = dict[str, Any]
# By kind: a value that a meaning leaves out, or one of a template that does not apply.
ZEROS = {INT: const(0), BOOL: FALSE, FLOAT: const(0.0), UNKNOWN: const(0)}
_LABEL = re.compile("\0[^\0]*\0")


class Outcome(NamedTuple):
    """What one side does with an input: `outputs` is None if it refuses."""

    outputs: Mapping[str, Any] | None
    warnings: tuple[str, ...] = ()
    refusal: str | None = None
    labels: tuple[str, ...] = ()  # for each warning, its message as written

    def as_dict(self) -> dict[str, Any]:
        return {"outputs": self.outputs, "warnings": self.warnings, "refusal": self.refusal}


class Meaning(NamedTuple):
    """A call is answered if every guard is true and no node refuses. It has a warning for each doubt that is true."""

    guards: tuple[Node, ...]
    values: tuple[tuple[str, Node], ...]
    doubts: tuple[Node, ...]
    labels: tuple[str, ...] = ()  # for each doubt, its message as written

    def roots(self) -> list[Node]:
        return [*self.guards, *(node for _, node in self.values), *self.doubts]

    def identical(self, other: "Meaning") -> bool:
        """The order of checks decides only how a refusal is worded."""
        same = set(self.guards) == set(other.guards) and set(self.values) == set(other.values)
        return same and not self.unlike_doubts(other)

    def unlike_doubts(self, other: "Meaning") -> list[tuple[list[Node], list[Node]]]:
        """What each side has and the other lacks: for each message that both have, and for all reworded ones."""
        shared = set(self.labels) & set(other.labels)
        groups: dict[str, tuple[Counter[Node], Counter[Node]]] = {}
        for side, meaning in enumerate((self, other)):
            for label, node in zip(meaning.labels, meaning.doubts, strict=True):
                groups.setdefault(label if label in shared else "", (Counter(), Counter()))[side][node] += node != FALSE
        return [([*(one - two).elements()], [*(two - one).elements()]) for one, two in groups.values() if one != two]

    def mapped(self, change: Callable[[Node], Node]) -> "Meaning":
        values = tuple((label, change(node)) for label, node in self.values)
        return Meaning(tuple(map(change, self.guards)), values, tuple(map(change, self.doubts)), self.labels)


class Call:
    """A table; or with `adapter`, a vendor function and the table behind it. The programs are unfolded."""

    def __init__(self, program: Program, adapter: Program | None = None) -> None:
        self.program, self.adapter = program, adapter
        self.entry = adapter or program
        self.programs = [adapter, program] if adapter else [program]
        self._labelled = [each._replace(warn=tuple(map(_labelled, each.warn))) for each in self.programs]
        self.labels = {str(check.message.pieces[0]) for each in self._labelled for check in each.warn}
        self._replayed = "", Outcome(None)

    @cached_property
    def graphs(self) -> list[Graph]:
        return [lowering.graph() for lowering in self._lowerings[0]]

    @cached_property
    def defaults(self) -> dict[str, Node]:
        lowering, inputs = self._lowerings[0][0], self.entry.inputs
        return {name: lowering.expression(found.default) for name, found in inputs.items() if found.default}

    @cached_property
    def cases(self) -> dict[str, Case]:
        """By template, those that can apply."""
        cases = self.program.cases
        kept = [each.template for each in self.graphs[-1].branches] if any(cases) else cases
        return {name: cases[name] for name in kept if name in cases}

    @cached_property
    def meaning(self) -> Meaning:
        """Whatever the defaults, as it covers each value that an input can have."""
        guards = [*self._lowerings[1]]
        # A warning that never speaks here is still one that this side has.
        doubts = [(label, FALSE) for label in sorted(self.labels)]
        values: dict[str, Node] = {}
        for graph in self.graphs:  # an adapter's values give way to the table's
            template = branch([(each.when, const(each.template)) for each in graph.branches], refuse("rule"))
            guards += [check.holds for check in graph.require]
            values = {"template": template}
            for each in graph.branches:
                applies = apply("==", template, const(each.template))
                guards += [branch([(applies, check.holds)], TRUE) for check in each.require]
                doubts += [(str(check.message[0]), branch([(applies, doubt(check))], FALSE)) for check in each.warn]
                fields = {f"data.{leaf.path}": node for leaf, node in zip(leaves(each.data), each.fields, strict=True)}
                for name, node in {**each.outputs, **fields}.items():
                    values[f"{each.template} {name}"] = branch([(applies, node)], ZEROS.get(node.kind, node))
        if FALSE in guards:
            return Meaning((FALSE,), (), ())
        kept = tuple((label, node) for label, node in values.items() if node not in ZEROS.values())
        tested = tuple(guard for guard in dict.fromkeys(guards) if guard is not TRUE)
        return Meaning(tested, kept, tuple(node for _, node in doubts), tuple(label for label, _ in doubts))

    @cached_property
    def _lowerings(self) -> tuple[list[Lowering], list[Node]]:
        """With the tests that reading the inputs makes."""
        first = Lowering(self._labelled[0], worded=False, metered=False)
        guards = [*accepted(self.entry)]
        if not self.adapter:
            return [first], guards
        table = Lowering(self._labelled[1], worded=False, metered=False)
        table.names_of = first.names_of
        for name, wanted in self.program.inputs.items():
            if ADAPTED + name in self.adapter.outputs:
                value = first.name(ADAPTED + name)
            elif wanted.default:
                value = table.expression(wanted.default)
            elif name.isidentifier():
                table.known |= {name: refuse("absent"), name + GIVEN: FALSE}
                continue
            else:  # a chip's fact
                continue
            table.known |= {name: _read(table, wanted, value), name + GIVEN: TRUE}
            guards.append(after([table.known[name]], TRUE))
        return [first, table], guards

    @cached_property
    def _compiled(self) -> list[Callable[..., Result]]:
        return [compile_program(program, quiet=True, pruned=False) for program in self._labelled]

    def node(self, name: str) -> Node:
        return self._lowerings[0][-1].name(name)

    def own(self, inputs: Inputs) -> Inputs:
        return {name: value for name, value in inputs.items() if name in self.entry.inputs}

    def outcome(self, inputs: Inputs, interpreted: bool = False) -> Outcome:
        """A witness is replayed several times in a row, so the interpreter's last outcome is kept."""
        if interpreted and self._replayed[0] != repr(inputs):
            self._replayed = repr(inputs), self._outcome(inputs, True)
        return self._replayed[1] if interpreted else self._outcome(inputs, False)

    def _outcome(self, inputs: Inputs, interpreted: bool) -> Outcome:
        inputs, warnings = self.own(inputs), tuple[str, ...]()
        try:
            for place, program in enumerate(self._labelled):
                result = interpret(program, inputs) if interpreted else self._compiled[place](**inputs)
                inputs = {name.removeprefix(ADAPTED): value for name, value in result.as_dict().items()}
                warnings += result.warnings
        except InputError as error:
            return Outcome(None, (), str(error))
        labels = tuple(label for warning in warnings for label in _LABEL.findall(warning)[:1])
        return Outcome(inputs, tuple(_LABEL.sub("", warning) for warning in warnings), None, labels)


def _labelled(check: Check) -> Check:
    """Its message opens with how it is written, so that the two sides' warnings can be matched."""
    written = [piece if isinstance(piece, str) else f"{{{piece.text}}}" for piece in check.message.pieces]
    return check._replace(message=Message((f"\0{''.join(written)!r}\0", *check.message.pieces)))


def doubt(check: Condition) -> Node:
    """Whether a `warn` speaks. What it quotes may refuse the call."""
    return branch([(apply("not", check.holds), after(quoted_by(check), TRUE))], FALSE)


def quoted_by(check: Condition) -> list[Node]:
    return [piece for piece in check.message if isinstance(piece, Node)]


def domains(*programs: Program) -> dict[str, Input]:
    """Their inputs, each taking whatever any of them takes. One that takes any dtype lists them all."""
    found: dict[str, Input] = {}
    for program in programs:
        for name, wanted in program.inputs.items():
            own = wanted.choices or (program.dtypes.bits if wanted.kind == DTYPE else ())
            other = found.get(name, wanted)
            found[name] = wanted._replace(
                choices=tuple(sorted({*own, *other.choices})),
                signed=wanted.signed or other.signed,
                optional=wanted.optional or other.optional,
                longest=max(wanted.longest, other.longest),
            )
    return found


def accepted(program: Program) -> Iterator[Node]:
    """What sets its inputs apart from others of their kinds."""
    for name, wanted in domains(program).items():
        absent = apply("not", make("given", BOOL, detail=name)) if wanted.optional else FALSE
        if wanted.choices:
            yield branch([(absent, TRUE)], make("among", BOOL, [make("input", CHOICE, detail=name)], wanted.choices))
        elif wanted.kind == INT and not wanted.signed and name.isidentifier():
            yield branch([(absent, TRUE)], apply(">=", make("input", INT, detail=name), const(0)))


def _read(table: Lowering, wanted: Input, value: Node) -> Node:
    """As `read_input` takes or refuses it."""

    def whole(number: Node) -> Node:
        lowest, end = -1 << limits.INPUT_BITS if wanted.signed else 0, 1 << limits.INPUT_BITS
        tests = apply("<", number, const(lowest)), apply(">=", number, const(end))
        return branch([(test, refuse("range")) for test in tests], number)

    if value.kind == CHOICE:
        meant = {}
        for name in sorted(table.names(value)):
            with suppress(InputError):
                meant[name] = read_input(table.program, wanted, name)
        rows = [(apply("not", table.member(value, [*map(const, meant)])), refuse("rule"))]
        rows += [(table.member(value, [const(name)]), const(to)) for name, to in meant.items() if name != to]
        read = branch(rows, value)
        table.names_of[read] = frozenset(meant.values())  # so that a dtype which it refuses leaves its nodes alone
        return read
    if value.kind == SHAPE and value.op != "input":
        value = branch([(apply(">", apply("len", value), const(wanted.longest)), refuse("range"))], value)
        return after([loop("each", Loop(0), value, TRUE, whole(make("var", INT, detail=0)))], value)
    return whole(value) if value.kind == INT else value
