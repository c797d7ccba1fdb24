"""Writes a Program out as a Graph: no names, no functions, and a `refuse` wherever a call can be refused."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..errors import Position
from ..graph import nodes
from ..graph.builtins import FLOAT_ARITHMETIC, dtypes_by_size, no_such_size
from ..graph.graph import Branch, Condition, Graph
from ..graph.nodes import FALSE, TRUE, Loop, Node, after, apply, branch, const, make, strict
from ..graph.structs import C_RANGES, leaves
from ..graph.translate import Translator, guarded
from ..loading.model import (
    BOOL,
    CALL,
    CHOICE,
    DTYPE,
    FLOAT,
    GIVEN,
    INT,
    SHAPE,
    TEMPLATE,
    UNKNOWN,
    Body,
    Check,
    Definition,
    Each,
    Expression,
    Message,
    Refusal,
    Row,
    Rows,
    Search,
)
from . import refusals
from .program import Program

# Several shapes. Their number is fixed, so whatever reads them is written out for each, and no back end meets one.
_GROUP = "group"


class Lowering(Translator):
    """The row at `marked`, if any, refuses with the cause "mark", so that a solver can ask whether it ever fires."""

    def __init__(self, program: Program, worded: bool, metered: bool, marked: Position | None = None) -> None:
        super().__init__({})
        self.program, self.worded, self.metered, self.marked = program, worded, metered, marked
        self.origin: dict[Node, Definition] = {}
        self.names_of: dict[Node, frozenset[str]] = {}  # the dtypes or choices that a node may be
        self.level = 0
        self.text = ""  # of the expression under way
        self.changing = {name for names in program.dependents.values() for name in names}
        for name, found in program.inputs.items():
            node = make("input", CHOICE if found.kind == DTYPE else found.kind, detail=name)
            given = self.known[name + GIVEN] = make("given", BOOL, detail=name) if found.optional else TRUE
            self.known[name] = branch([(apply("not", given), self.refuse("absent", [refusals.absent(name)]))], node)
            self.names_of[node] = frozenset(found.choices or program.dtypes.bits)

    def graph(self) -> Graph:
        program = self.program
        defaults = {name: self.expression(found.default) for name, found in program.inputs.items() if found.default}
        require = self.conditions(program.require, "")
        tests = list(self.templates()) if TEMPLATE in program.values else [("", TRUE)]
        common = self.known
        branches: list[Branch] = []
        for name, when in tests:
            if when is not FALSE and not (
                branches and (branches[-1].when is TRUE or branches[-1].when.kind == UNKNOWN)
            ):
                self.known = {**common, TEMPLATE: const(name)}
                branches.append(self.case(name, when))
        return Graph(program.inputs, defaults, require, tuple(branches), self.origin)

    def templates(self) -> Iterator[tuple[str, Node]]:
        body = self.program.values[TEMPLATE].body
        for row in body.rows if isinstance(body, Rows) else [Row(None, body, Position(""), "")]:
            when, then = self.expression(row.when) if row.when else TRUE, self.arm(row)
            # A template that refuses is one that is not there.
            yield (then.detail, when) if then.op == "const" else ("", branch([(when, then)], FALSE))

    def case(self, name: str, when: Node) -> Branch:
        program = self.program
        if name not in program.cases:
            return Branch(name, when, (), {}, (), (), None)
        outputs, data = program.cases[name]
        require = self.conditions(program.require, name) if name else ()
        given = {output: self.fitting(output, program.outputs[output], self.name(output)) for output in outputs}
        fields = tuple(self.fitting(leaf.path, leaf.c_type, self.name(leaf.value)) for leaf in leaves(data))
        return Branch(name, when, require, given, fields, self.conditions(program.warn, "", name), data)

    def conditions(self, checks: Sequence[Check], *templates: str) -> tuple[Condition, ...]:
        found = [(self.expression(check.holds), check.message) for check in checks if check.template in templates]
        return tuple(Condition(holds, self.message(message)) for holds, message in found if holds is not TRUE)

    def fitting(self, name: str, c_type: str, value: Node) -> Node:
        if c_type not in C_RANGES:
            return value
        lowest, highest = C_RANGES[c_type]
        tests = {False: apply("<", value, const(lowest)), True: apply(">", value, const(highest))}
        words = {large: refusals.overflow(name, value, c_type, large, self.program.overlay) for large in tests}
        return branch([(test, self.refuse("range", words[large])) for large, test in tests.items()], value)

    def refuse(self, what: str, message: Sequence[str | Node]) -> Node:
        return nodes.refuse(what, message if self.worded else ())

    def message(self, message: Message) -> tuple[str | Node, ...]:
        return tuple(piece if isinstance(piece, str) else self.expression(piece) for piece in message.pieces)

    def expression(self, expression: Expression) -> Node:
        outer, self.text = self.text, expression.text
        node = self.tree(expression.tree)
        self.text = outer
        return node

    def name(self, name: str) -> Node:
        if name not in self.known:
            definition = self.program.values[name]
            outer, self.level = self.level, self.level if name in self.changing else 0
            node = self.known[name] = self.body(definition.body)
            self.level = outer
            if definition.owner and node.args:
                self.origin.setdefault(node, definition)
        return self.known[name]

    def bind(self, variable: str, value: Node) -> None:
        self.known[variable] = value
        for name in self.program.dependents.get(variable, ()):
            self.known.pop(name, None)

    @contextmanager
    def looping(self, variable: str) -> Iterator[None]:
        self.bind(variable, make("var", INT, detail=self.level))
        self.level += 1
        yield
        self.level -= 1

    def body(self, body: Body) -> Node:
        if isinstance(body, Expression):
            return self.expression(body)
        if isinstance(body, Refusal):
            return self.refuse(body.cause, self.message(body.message))
        if isinstance(body, Search):
            return self.search(body)
        if isinstance(body, Each):
            return self.each(body)
        assert isinstance(body, Rows)
        rows = []
        for row in body.rows:
            test = self.expression(row.when) if row.when else TRUE
            if test is TRUE:
                break
            rows += [] if test is FALSE else [(test, self.arm(row))]
        return self.branch(rows, self.arm(row))

    def arm(self, row: Row) -> Node:
        return nodes.refuse("mark") if row.at == self.marked else self.body(row.then)

    def loop(self, items: Expression, steps: int) -> Loop:
        return Loop(self.level, steps if self.metered else 0, refusals.too_long(items.at) if self.worded else "")

    def search(self, search: Search) -> Node:
        candidates = self.expression(search.candidates)
        detail = self.loop(search.candidates, search.steps_per_candidate)
        with self.looping(search.variable):
            where, *keys = [self.expression(each) for each in (search.where, *search.keys)]
            until = self.expression(search.until) if search.until else FALSE
        if search.forgiving and where.can_refuse:
            where = make("attempt", BOOL, [where], search.forgives_all)
        if keys:
            return nodes.loop("best", detail, candidates, where, until, self.body(search.otherwise), *keys)
        return nodes.loop("first", detail, candidates, where, self.body(search.otherwise))

    def each(self, each: Each) -> Node:
        items = self.expression(each.items)
        if items.op == "const":
            items = make("shape", SHAPE, map(const, items.detail))
        elif items.op not in ("shape", _GROUP):
            with self.looping(each.variable):
                where, item = self.expression(each.where), self.expression(each.item)
            return nodes.loop("each", self.loop(each.items, each.steps_per_item), items, where, item)
        rows = []
        for member in items.args:
            self.bind(each.variable, member)
            rows.append((self.expression(each.where), self.expression(each.item)))
        if all(where is TRUE for where, _ in rows):
            return self.after(items.args, self.items([item for _, item in rows]))
        kept = const(())
        for where, item in rows:
            kept = apply("join", kept, branch([(where, nodes.shape([item]))], const(())))
        return after(items.args, kept)

    def call(self, name: str, arguments: list[ast.expr]) -> Node:
        if name != CALL:
            return self.apply(name, [self.tree(argument) for argument in arguments])
        called, *given = (self.tree(argument) for argument in arguments)
        function = self.program.values[called.detail]
        for parameter, value in zip(function.parameters, given, strict=True):
            self.bind(parameter, value)
        return self.after(given, self.body(function.body))

    def apply(self, op: str, args: Sequence[Node]) -> Node:
        if any(arg.kind == UNKNOWN for arg in args):
            return self.after(args, args[-1])
        if args[0].kind == _GROUP:
            members, index = args[0].args, args[1]
            place = self.apply("axis", [const(tuple(range(len(members)))), index])
            rows = [(apply("==", place, const(number)), member) for number, member in enumerate(members)]
            return after([*members, place], branch(rows[:-1], members[-1]))
        if op in ("min", "max") and len(args) > 2:
            halves = args[: len(args) // 2], args[len(args) // 2 :]
            return apply(op, *(self.apply(op, half) if len(half) > 1 else half[0] for half in halves))
        if op in FLOAT_ARITHMETIC:
            args = [arg if arg.kind == FLOAT else self.apply("float32", [arg]) for arg in args]
        if op in ("sizeof", "bitsof", *dtypes_by_size(self.program.dtypes)):
            return self.lookup(op, args[0])
        return guarded(op, args, lambda why: self.refuse(op, [refusals.undefined(self.text, why)]))

    def lookup(self, op: str, key: Node) -> Node:
        """The function as a table, so that a change to a dtype changes the nodes that depend on it."""
        dtypes = self.program.dtypes
        sizes = dtypes_by_size(dtypes).get(op)
        table: dict[object, Node] = {}
        rows = []
        for each in sorted(self.names(key) if sizes is None else sizes):
            try:
                table[each] = const(self.program.functions[op](each))
            except ArithmeticError as error:
                rows.append((self.member(key, [const(each)]), self.refuse(op, [refusals.undefined(self.text, error)])))
        if sizes is not None:
            unknown = self.refuse(op, [refusals.undefined(self.text, no_such_size(sizes)), key])
            rows.append((apply("not", self.member(key, [*map(const, table)])), unknown))
        key = branch(rows, key) if table else branch(rows[:-1], rows[-1][1])
        if key.op == "const" or len(set(table.values())) == 1:
            return after([key], table[key.detail] if key.op == "const" else next(iter(table.values())))
        pairs = tuple((each, value.detail) for each, value in table.items())
        return strict("lookup", INT if sizes is None else CHOICE, [key], pairs)

    def names(self, node: Node) -> frozenset[str]:
        if node.op not in ("if", "after", "input"):
            values = [value for _, value in node.detail] if node.op == "lookup" else [node.detail]
            return frozenset(values if node.kind == CHOICE else ())
        if node not in self.names_of:
            arms = (*(node.args[1::2] if node.op == "if" else ()), node.args[-1])
            self.names_of[node] = frozenset().union(*map(self.names, arms))
        return self.names_of[node]

    def member(self, item: Node, others: Sequence[Node]) -> Node:
        if item.op == "const" or item.kind not in (INT, CHOICE) or any(other.op != "const" for other in others):
            return super().member(item, others)
        among = {other.detail for other in others}
        if item.kind == CHOICE and not (among := among & self.names(item)) < self.names(item):
            return after([item], TRUE)
        return make("among", BOOL, [item], tuple(sorted(among))) if among else after([item], FALSE)

    def items(self, items: Sequence[Node]) -> Node:
        return strict(_GROUP, _GROUP, items) if any(item.kind == SHAPE for item in items) else nodes.shape(items)

    def after(self, first: Sequence[Node], last: Node) -> Node:
        first = [inner for node in first for inner in (node.args if node.kind == _GROUP else [node])]
        return self.items([after(first, member) for member in last.args]) if last.kind == _GROUP else after(first, last)

    def branch(self, rows: Sequence[tuple[Node, Node]], otherwise: Node) -> Node:
        group = next((arm for arm in (*(then for _, then in rows), otherwise) if arm.kind == _GROUP), None)
        if group is None:
            return branch(rows, otherwise)

        def member(arm: Node, index: int) -> Node:
            return after(arm.args, arm.args[index]) if arm.kind == _GROUP else arm

        places = range(len(group.args))
        return self.items(
            [branch([(test, member(arm, at)) for test, arm in rows], member(otherwise, at)) for at in places]
        )
