"""A program's meaning as terms, with every name written out. Equal terms are the same object.

Two programs that differ only in comments, order or names give identical terms, and need no solver.
"""

import ast
from collections.abc import Mapping
from typing import Any, NamedTuple

from ...errors import Position
from ...loading.model import DTYPE, Body, Expression, Message, Refusal, Search
from ...resolve.program import Program

_OPERATIONS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%", ast.USub: "negate", ast.Not: "not"},
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.In: "in"},
}


class Term:
    """`inputs` are those that it reads. `loose` are the nesting levels of the searches whose candidates it reads."""

    __slots__ = ("op", "args", "payload", "inputs", "loose")

    def __init__(self, op: str, args: tuple["Term", ...], payload: Any) -> None:
        self.op, self.args, self.payload = op, args, payload
        self.inputs: frozenset[str] = frozenset([payload] if op == "input" else ()).union(*(arg.inputs for arg in args))
        loose: frozenset[int] = frozenset([payload] if op == "candidate" else ()).union(*(arg.loose for arg in args))
        self.loose: frozenset[int] = loose - {payload} if op == "search" else loose


class Terms:
    """Makes terms. Programs that are to be compared must share one."""

    def __init__(self) -> None:
        self._made: dict[tuple[Any, ...], Term] = {}

    def __call__(self, op: str, *args: Term, payload: Any = None) -> Term:
        key = op, args, type(payload), payload
        if key not in self._made:
            self._made[key] = Term(op, args, payload)
        return self._made[key]

    def constant(self, value: Any) -> Term:
        return (
            self("tuple", *map(self.constant, value)) if isinstance(value, tuple) else self("constant", payload=value)
        )


class Domain(NamedTuple):
    kind: str
    choices: tuple[str, ...]


class Meaning(NamedTuple):
    """A call is answered where every `require` is true and every other term has a value.

    A term of `warn` is true where that warning is silent. The wording of messages is no part of the meaning.
    """

    inputs: tuple[tuple[str, Domain], ...]
    defaults: frozenset[tuple[str, Term]]
    require: tuple[Term, ...]
    outputs: tuple[tuple[str, str, Term], ...]
    warn: tuple[Term, ...]

    def identical(self, other: "Meaning") -> bool:
        own, others = (
            (each.inputs, each.defaults, set(each.require), each.outputs, sorted(map(id, each.warn)))
            for each in (self, other)
        )
        return own == others

    def roots(self) -> list[Term]:
        return [*self.require, *(term for _, _, term in self.outputs), *self.warn]


def meaning_of(program: Program, terms: Terms, marked: Position | None = None) -> Meaning:
    """The row at `marked`, if any, yields the failure "mark", so that a solver can ask whether it ever fires."""
    writer = _Writer(program, terms, marked)
    inputs = {
        name: Domain(found.kind, tuple(sorted(found.choices or (program.dtypes.bits if found.kind == DTYPE else ()))))
        for name, found in program.inputs.items()
    }
    defaults = {(name, writer.tree(found.default.tree)) for name, found in program.inputs.items() if found.default}
    silent = terms.constant(True)
    return Meaning(
        inputs=tuple(sorted(inputs.items())),
        defaults=frozenset(defaults),
        require=tuple(writer.tree(check.holds.tree) for check in program.require),
        outputs=tuple((name, c_type, writer.value(name)) for name, c_type in sorted(program.outputs.items())),
        warn=tuple(terms("if", writer.tree(c.holds.tree), silent, writer.spoken(c.message)) for c in program.warn),
    )


def subterms(roots: list[Term]) -> list[Term]:
    seen: dict[Term, None] = {}
    waiting = list(roots)
    while waiting:
        if (term := waiting.pop()) not in seen:
            seen[term] = None
            waiting += term.args
    return list(seen)


class _Writer:
    def __init__(self, program: Program, terms: Terms, marked: Position | None) -> None:
        self.program, self.make, self.marked = program, terms, marked
        self.known: dict[str, Term] = {name: terms("input", payload=name) for name in program.inputs}
        self.level = 0

    def value(self, name: str) -> Term:
        if name not in self.known:
            outer, self.level = self.level, 0
            self.known[name] = self.body(self.program.values[name].body)
            self.level = outer
        return self.known[name]

    def spoken(self, message: Message) -> Term:
        """False, once the values that the message quotes are worked out; one of them may fail."""
        quoted = [self.tree(piece.tree) for piece in message.pieces if isinstance(piece, Expression)]
        return self.after(quoted, self.make.constant(False))

    def after(self, first: list[Term], last: Term) -> Term:
        fallible = [term for term in dict.fromkeys(first) if term.op not in ("constant", "input", "candidate")]
        return self.make("after", *fallible, last) if fallible else last

    def body(self, body: Body) -> Term:
        make = self.make
        if isinstance(body, Expression):
            return self.tree(body.tree)
        if isinstance(body, Refusal):
            return make("refuse")
        if isinstance(body, Search):
            candidates, level = self.tree(body.candidates.tree), self.level
            self.known[body.variable] = make("candidate", payload=level)
            self.level += 1
            where = self.tree(body.where.tree)
            self.level -= 1
            return make("search", candidates, where, self.body(body.otherwise), payload=level)
        term = make("refuse")
        for row in reversed(getattr(body, "rows", ())):
            then = make("mark") if row.at == self.marked else self.body(row.then)
            term = make("if", self.tree(row.when.tree), then, term) if row.when else then
        return term

    def tree(self, node: ast.expr) -> Term:
        make = self.make
        match node:
            case ast.Constant(value):
                return make.constant(value)
            case ast.Name(name):
                return self.value(name)
            case ast.BinOp(left, op, right):
                return make(_OPERATIONS[type(op)], self.tree(left), self.tree(right))
            case ast.UnaryOp(unary, operand):
                return make(_OPERATIONS[type(unary)], self.tree(operand))
            case ast.IfExp(test, then, otherwise):
                return make("if", self.tree(test), self.tree(then), self.tree(otherwise))
            case ast.BoolOp(joint, operands):
                return self.joined([self.tree(operand) for operand in operands], isinstance(joint, ast.And))
            case ast.Compare(left, ops, others):
                sides = [self.tree(side) for side in (left, *others)]
                return self.joined([self.compared(op, *sides[index : index + 2]) for index, op in enumerate(ops)], True)
            case ast.Tuple(items):
                return make("tuple", *map(self.tree, items))
            case ast.Subscript(shape, ast.Slice(lower, upper)):
                start = self.tree(lower) if lower else make.constant(0)
                return make("slice", self.tree(shape), start, *([self.tree(upper)] if upper else []))
            case ast.Subscript(shape, index):
                return make("axis", self.tree(shape), self.tree(index))
            case ast.Call(ast.Name("call"), [ast.Constant(str(name)), *arguments]):
                return self.call(name, [self.tree(argument) for argument in arguments])
            case ast.Call(ast.Name(name), arguments):
                name = "dtype_of_size" if name == "dtype_of_any_size" else name
                return self.call(name, [self.tree(argument) for argument in arguments])
        raise AssertionError(ast.dump(node))

    def compared(self, op: ast.cmpop, left: Term, right: Term) -> Term:
        if isinstance(op, ast.NotIn):
            return self.make("not", self.make("in", left, right))
        return self.make(_OPERATIONS[type(op)], left, right)

    def joined(self, operands: list[Term], conjunction: bool) -> Term:
        term, early = operands[-1], self.make.constant(not conjunction)
        for operand in reversed(operands[:-1]):
            term = self.make("if", operand, *((term, early) if conjunction else (early, term)))
        return term

    def call(self, name: str, arguments: list[Term]) -> Term:
        if name in self.program.values:
            function = self.program.values[name]
            self.known.update(zip(function.parameters, arguments, strict=True))
            return self.after(arguments, self.body(function.body))
        if name in ("sizeof", "bitsof", "dtype_of_size"):
            return self.make("lookup", *arguments, payload=tuple(sorted(self.lookup(name, arguments[0]).items())))
        return self.make(name, *arguments)

    def lookup(self, function: str, argument: Term) -> Mapping[Any, Any]:
        """The function as a table, so that a change to a dtype changes the terms that depend on it."""
        bits, inputs = self.program.dtypes.bits, self.program.inputs
        keys: Any = {size // 8 for size in bits.values()} if function == "dtype_of_size" else bits
        if argument.op == "input" and inputs[argument.payload].choices:
            keys = inputs[argument.payload].choices
        table = {}
        for key in keys:
            try:
                table[key] = self.program.functions[function](key)
            except ArithmeticError:
                continue
        return table
