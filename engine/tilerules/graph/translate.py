"""From a checked expression to nodes."""

import ast
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from .. import limits
from ..loading.model import INT, UNKNOWN
from .builtins import BUILTINS, OPERATORS
from .nodes import Node, after, apply, branch, const, junction, shape


@cache
def _parsed(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def expansion(node: Node) -> Node:
    """The same value, from simpler built-ins."""
    return Translator(dict(zip("ab", node.args, strict=False))).tree(_parsed(BUILTINS[node.op].expands))


def guarded(op: str, args: Sequence[Node], refusal: Callable[[str], Node]) -> Node:
    """A built-in that refuses where it is not defined."""
    *others, last = args
    conditions = Translator(dict(zip("ab", args, strict=False)))
    broken = [(apply("not", conditions.tree(_parsed(text))), refusal(why)) for text, why in BUILTINS[op].defined_if]
    return apply(op, *others, branch(broken, last))


class Translator:
    """As it stands it serves the built-ins' own texts, which need no guards. Lowering a table extends it."""

    def __init__(self, known: Mapping[str, Node]) -> None:
        self.known = dict(known)

    def name(self, name: str) -> Node:
        return self.known[name]

    def apply(self, op: str, args: Sequence[Node]) -> Node:
        return apply(op, *args)

    def call(self, name: str, arguments: list[ast.expr]) -> Node:
        return self.apply(name, [self.tree(argument) for argument in arguments])

    def branch(self, rows: Sequence[tuple[Node, Node]], otherwise: Node) -> Node:
        return branch(rows, otherwise)

    def items(self, items: Sequence[Node]) -> Node:
        return shape(items)

    def member(self, item: Node, others: Sequence[Node]) -> Node:
        return after([item, *others], junction("or", [apply("==", item, other) for other in others]))

    def tree(self, node: ast.expr) -> Node:
        match node:
            case ast.Constant(tuple(values)):
                return self.items([const(value) for value in values])
            case ast.Constant(value):
                return const(value)
            case ast.Name(name):
                return self.name(name)
            case ast.BinOp(left, op, right):
                return self.apply(OPERATORS[type(op)], [self.tree(left), self.tree(right)])
            case ast.UnaryOp(unary, operand):
                return self.apply(OPERATORS[type(unary)], [self.tree(operand)])
            case ast.IfExp(test, then, otherwise):
                return self.branch([(self.tree(test), self.tree(then))], self.tree(otherwise))
            case ast.BoolOp(joint, operands):
                return junction("and" if isinstance(joint, ast.And) else "or", [self.tree(each) for each in operands])
            case ast.Compare(left, [ast.In() | ast.NotIn() as test], [group]):
                found = self.membership(self.tree(left), group)
                return found if isinstance(test, ast.In) else apply("not", found)
            case ast.Compare(left, ops, others):
                sides = [self.tree(side) for side in (left, *others)]
                return junction("and", [apply(OPERATORS[type(op)], *sides[at : at + 2]) for at, op in enumerate(ops)])
            case ast.Tuple(items):
                return self.items([self.tree(item) for item in items])
            case ast.Subscript(items, ast.Slice(lower, upper)):
                ends = self.tree(lower or ast.Constant(0)), self.tree(upper or ast.Constant(limits.LIST_ITEMS))
                return self.apply("slice", [self.tree(items), *ends])
            case ast.Subscript(items, index):
                return self.apply("axis", [self.tree(items), self.tree(index)])
            case ast.Call(ast.Name(name), arguments):
                return self.call(name, arguments)
        raise AssertionError(ast.dump(node))

    def membership(self, item: Node, group: ast.expr) -> Node:
        match group:
            case ast.Tuple(members):
                return self.member(item, [self.tree(member) for member in members])
            case ast.Constant(tuple(values)):
                return self.member(item, [const(value) for value in values])
        assert item.kind in (INT, UNKNOWN)
        return apply("in", item, self.tree(group))
