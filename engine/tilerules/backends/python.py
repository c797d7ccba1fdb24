"""Builds a plain Python function from a Program.

The code is written from the checked trees alone. Every variable name is generated, and every piece of text is
passed in as an object; only the input names, which the schema holds to identifiers, appear as they were typed.
It answers the usual call. Whatever goes wrong in arithmetic is handed to the interpreter, which words the refusal.
"""

import ast
import math
from collections import ChainMap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from .. import limits
from ..errors import InputError
from ..graph.builtins import SIGNATURES, multiply
from ..loading.model import (
    BOOL,
    INT,
    SHAPE,
    Body,
    Expression,
    Input,
    Message,
    Program,
    Refusal,
    Search,
    expressions_in,
    names_in,
)
from .inputs import read_input
from .reference import interpret, issue_warnings, shown
from .result import C_RANGES, Result, result_class_of

_SYMBOLS: dict[type, str] = {
    **{
        ast.Add: "+",
        ast.Sub: "-",
        ast.Mult: "*",
        ast.FloorDiv: "//",
        ast.Mod: "%",
        ast.USub: "-",
        ast.Not: "not",
    },
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
    **{ast.In: "in", ast.NotIn: "not in"},
}
_MOST_LINES = 20_000  # values repeated in nested branches could otherwise double the code at each level
_LARGEST_INPUT = (1 << limits.INPUT_BITS) - 1


class _Missing:
    def __repr__(self) -> str:
        return "<not given>"


_MISSING = _Missing()


class Code(NamedTuple):
    """A Python expression, and a bound on the bits of its value (of each axis, for a shape)."""

    text: str
    bits: int = 1


def compile_program(program: Program, quiet: bool = False) -> Callable[..., Result]:
    """With `quiet`, warnings are attached to the result but not issued."""

    def interpreted(given: dict[str, Any], strict: bool, stacklevel: int = 4) -> Result:
        result = interpret(program, {name: value for name, value in given.items() if value is not _MISSING})
        if strict or not quiet:
            issue_warnings(result.warnings, strict, stacklevel)
        return result

    function: Any
    try:
        writer = _Writer(program, quiet)
        writer.namespace["_interpreted"] = interpreted
        exec(compile(writer.function(), f"<{program.name}>", "exec"), writer.namespace)
        function = writer.namespace["_table"]
    except (SyntaxError, RecursionError, MemoryError):  # more nesting or code than Python takes

        def function(*, strict: bool = False, **given: Any) -> Result:
            return interpreted(given, strict)

    function.__name__ = function.__qualname__ = program.name
    function.__doc__ = f"{program.name} on {program.target}."
    return function  # type: ignore[no-any-return]


class _Writer:
    def __init__(self, program: Program, quiet: bool) -> None:
        self.program = program
        self.quiet = quiet
        self.lines: list[str] = []
        self.indent = 1
        self.known: ChainMap[str, Code] = ChainMap()  # the values certain to be computed at this line
        self.namespace: dict[str, Any] = {"__builtins__": {}}
        self.count = 0

    def function(self) -> str:
        program = self.program
        with self.block("try:"):
            with self.block("if _unknown:"):
                self.hand_over()
            for wanted in program.inputs.values():
                self.input(wanted)
            self.line("_steps = 0")
            for check in program.require:
                with self.block(f"if not {self.tree(check.holds.tree).text}:"):
                    self.line(f"_refusal = {self.message(check.message)}")
                    self.line(f"raise {self.object(_Refused)}")
            self.outputs()
        with self.block(f"except {self.object(_Refused)}:"):
            self.line(f"raise {self.object(InputError)}(_refusal) from None")
        with self.block(f"except {self.object((ArithmeticError, LookupError, InputError))}:"):
            self.line("_result = None")
        with self.block("if _result is None:"):
            given = "".join(f"{name!r}: {name}, " for name in program.inputs)
            self.line(f"return _interpreted({{{given}**_unknown}}, strict)")
        with self.block("if _warnings and strict:" if self.quiet else "if _warnings:"):
            self.line(f"{self.object(issue_warnings)}(_warnings, strict)")
        self.line("return _result")
        parameters = "".join(f"{name}={self.default(wanted)}, " for name, wanted in program.inputs.items())
        return "\n".join([f"def _table(*, {parameters}strict=False, **_unknown):", *self.lines])

    def line(self, text: str) -> None:
        self.lines.append(" " * self.indent + text)
        if len(self.lines) > _MOST_LINES:
            raise MemoryError

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.line(header)
        self.indent += 1
        self.known = self.known.new_child()
        yield
        self.known = self.known.parents
        self.indent -= 1

    def hand_over(self) -> None:
        self.line(f"raise {self.object(LookupError)}")

    def variable(self) -> str:
        self.count += 1
        return f"_{self.count}"

    def object(self, value: Any) -> str:
        if value is None or type(value) in (int, bool):
            return f"({value!r})"
        name = self.variable()
        self.namespace[name] = value
        return name

    def keep(self, code: Code) -> Code:
        """Compute it now, once."""
        if code.text.isidentifier() or code.text.strip("()").isdigit():
            return code
        name = self.variable()
        self.line(f"{name} = {code.text}")
        return Code(name, code.bits)

    def default(self, wanted: Input) -> str:
        tree = wanted.default.tree if wanted.default else None
        return self.object(tree.value if isinstance(tree, ast.Constant) else _MISSING)

    def input(self, wanted: Input) -> None:
        """Take the usual form as it is, and let the shared reader deal with any other."""
        name, type_of = wanted.name, self.object(type)
        own, read = self.variable(), self.object(partial(read_input, self.program, wanted))
        is_size = f"{type_of}({{0}}) is {self.object(int)} and 0 <= {{0}} <= {_LARGEST_INPUT}"
        self.line(f"{own} = {name}")
        if wanted.default and not isinstance(wanted.default.tree, ast.Constant):
            with self.block(f"if {own} is {self.object(_MISSING)}:"):
                self.line(f"{own} = {self.tree(wanted.default.tree).text}")
        if wanted.kind == SHAPE:
            with self.block(f"if {type_of}({own}) is not {self.object(tuple)}:"):
                as_tuple = f"{self.object(tuple)}({own}) if {type_of}({own}) is {self.object(list)}"
                self.line(f"{own} = {as_tuple} else {read}({own})")
            with self.block(f"if {self.object(len)}({own}) > {limits.RANK}:"):
                self.hand_over()
            with self.block(f"for _axis in {own}:"), self.block(f"if not ({is_size.format('_axis')}):"):
                self.line(f"{own} = {read}({own}); break")
        elif wanted.kind in (INT, BOOL):
            usual = is_size.format(own) if wanted.kind == INT else f"{own} is False or {own} is True"
            self.line(f"if not ({usual}): {own} = {read}({own})")
        else:
            allowed = self.object(frozenset(wanted.choices or self.program.dtypes.bits))
            self.line(f"if {type_of}({own}) is not {self.object(str)} or {own} not in {allowed}: {own} = {read}({own})")
        self.known[name] = Code(own, limits.INPUT_BITS)

    def outputs(self) -> None:
        program = self.program
        values = [self.value(name).text for name in program.outputs]
        bounded = {
            (value, C_RANGES[c_type])
            for value, c_type in zip(values, program.outputs.values(), strict=True)
            if c_type in C_RANGES
        }
        for value, (lowest, highest) in sorted(bounded):
            with self.block(f"if not {lowest} <= {value} <= {highest}:"):
                self.hand_over()
        self.line("_warnings = ()")
        for check in program.warn:
            with self.block(f"if not {self.tree(check.holds.tree).text}:"):
                self.line(f"_warnings += ({self.message(check.message)},)")
        self.line(f"_result = {self.object(object.__new__)}({self.object(result_class_of(program))})")
        self.line(f"_result._values = ({', '.join(values)},); _result._warnings = _warnings")

    def message(self, message: Message) -> str:
        pieces = [
            self.object(piece) if isinstance(piece, str) else f"{self.object(shown)}({self.tree(piece.tree).text})"
            for piece in (f"{self.program.name}: ", *message.pieces)
        ]
        return " + ".join(pieces)

    def value(self, name: str) -> Code:
        if name not in self.known:
            self.known[name] = self.keep(self.body(self.program.values[name].body))
        return self.known[name]

    def body(self, body: Body) -> Code:
        if isinstance(body, Expression):
            return self.tree(body.tree)
        if isinstance(body, Refusal):
            self.hand_over()
            return Code("None")
        if isinstance(body, Search):
            return self.search(body)
        row, *others = body.rows
        if row.when is None:
            return self.body(row.then)
        return self.branch(
            row.when.tree, partial(self.body, row.then), partial(self.body, body._replace(rows=tuple(others)))
        )

    def branch(self, test: ast.expr, then: Callable[[], Code], otherwise: Callable[[], Code]) -> Code:
        name, bits = self.variable(), 0
        for header, arm in ((f"if {self.tree(test).text}:", then), ("else:", otherwise)):
            with self.block(header):
                code = arm()
                self.line(f"{name} = {code.text}")
                bits = max(bits, code.bits)
        return Code(name, bits)

    def search(self, search: Search) -> Code:
        candidates, name = self.tree(search.candidates.tree), self.variable()
        self.compute_ahead(search.where.tree, set())
        with self.block(f"for {name} in {candidates.text}:"):
            self.known[search.variable] = Code(name, candidates.bits)
            self.line(f"_steps += {search.steps_per_candidate}")
            with self.block(f"if _steps > {limits.SEARCH_STEPS}:"):
                self.hand_over()
            self.line(f"if {self.tree(search.where.tree).text}: break")
        with self.block("else:"):
            otherwise = self.body(search.otherwise)
            self.line(f"{name} = {otherwise.text}")
        return Code(name, max(candidates.bits, otherwise.bits))

    def compute_ahead(self, tree: ast.expr, seen: set[str]) -> None:
        """Compute the values that a loop reads before it starts, not on each turn."""
        for name in names_in(tree):
            if name in self.program.values and name not in seen:
                seen.add(name)
                definition = self.program.values[name]
                if not definition.parameters:
                    self.value(name)
                for expression in expressions_in(definition.body) if definition.parameters else ():
                    self.compute_ahead(expression.tree, seen)

    def tree(self, node: ast.expr) -> Code:
        match node:
            case ast.Constant(value):
                numbers = value if isinstance(value, tuple) else (value,)
                return Code(self.object(value), max([n.bit_length() for n in numbers if isinstance(n, int)] + [1]))
            case ast.Name(name):
                return self.value(name)
            case ast.BinOp(left, op, right):
                return self.arithmetic(self.tree(left), op, self.tree(right))
            case ast.UnaryOp(unary, operand):
                code = self.tree(operand)
                return Code(f"({_SYMBOLS[type(unary)]} {code.text})", code.bits)
            case ast.Compare(left, ops, others):
                chain = [f"{_SYMBOLS[type(op)]} {self.tree(other).text}" for op, other in zip(ops, others, strict=True)]
                return Code(f"({self.tree(left).text} {' '.join(chain)})")
            case ast.IfExp(test, then, otherwise):
                return self.branch(test, partial(self.tree, then), partial(self.tree, otherwise))
            case ast.BoolOp(joint, [first, *others]):
                rest = partial(self.tree, ast.BoolOp(joint, others) if len(others) > 1 else others[0])
                if isinstance(joint, ast.And):
                    return self.branch(first, rest, lambda: Code("False"))
                return self.branch(first, lambda: Code("True"), rest)
            case ast.Tuple(items):
                codes = [self.tree(item) for item in items]
                return Code(
                    f"({''.join(f'{code.text},' for code in codes)})",
                    max([1] + [code.bits for code in codes]),
                )
            case ast.Subscript(shape, index):
                code = self.tree(shape)
                ends = (index.lower, index.upper) if isinstance(index, ast.Slice) else (index,)
                return Code(f"{code.text}[{':'.join(self.tree(end).text if end else '' for end in ends)}]", code.bits)
            case ast.Call(ast.Name(name), arguments):
                return self.call(name, [self.keep(self.tree(argument)) for argument in arguments])
        raise AssertionError(ast.dump(node))

    def arithmetic(self, left: Code, op: ast.operator, right: Code) -> Code:
        bits = {ast.Mult: left.bits + right.bits, ast.FloorDiv: left.bits, ast.Mod: right.bits}.get(
            type(op), max(left.bits, right.bits) + 1
        )
        if isinstance(op, ast.Mult) and bits > limits.PRODUCT_BITS:
            return Code(f"{self.object(multiply)}({left.text}, {right.text})", limits.PRODUCT_BITS)
        return Code(f"({left.text} {_SYMBOLS[type(op)]} {right.text})", bits)

    def call(self, name: str, arguments: list[Code]) -> Code:
        if name not in SIGNATURES:
            function = self.program.values[name]
            self.known.update(zip(function.parameters, arguments, strict=True))
            return self.keep(self.body(function.body))
        texts, widest = (
            [argument.text for argument in arguments],
            max(argument.bits for argument in arguments),
        )
        if name in _INLINE and len(texts) == 2:
            return Code(_INLINE[name].format(*texts), widest + 1)
        if name == "sizeof":
            sizes = {dtype: bits // 8 for dtype, bits in self.program.dtypes.bits.items() if bits % 8 == 0}
            return Code(f"{self.object(sizes)}[{texts[0]}]", 16)
        if name == "prod" and widest * limits.RANK <= limits.PRODUCT_BITS:
            return Code(f"{self.object(math.prod)}({texts[0]})", widest * limits.RANK)
        bits = limits.PRODUCT_BITS if name in ("prod", "pow2") else max(widest, 32)
        return Code(f"{self.object(self.program.functions[name])}({', '.join(texts)})", bits)


class _Refused(Exception):
    """Carries a `require` past the handler that hands other errors to the interpreter."""


_INLINE = {
    "min": "({0} if {0} < {1} else {1})",
    "max": "({0} if {0} > {1} else {1})",
    "ceil_div": "(-(-{0} // {1}))",
    "align_up": "({0} + -{0} % {1})",
    "align_down": "({0} - {0} % {1})",
}
