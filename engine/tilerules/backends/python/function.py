"""Writes the whole function: its inputs, checks, templates and result."""

import struct
from functools import partial

from ... import limits
from ...errors import InputError
from ...graph.graph import Branch, Condition
from ...graph.nodes import Node
from ...graph.structs import packer
from ...loading.model import BOOL, FLOAT, INT, SHAPE, Input
from ...resolve.passes import graph_of
from ...resolve.program import Program
from ..inputs import read_input
from ..reference import issue_warnings
from ..result import result_class_of, shown
from .prune import Pruner
from .writer import REFUSALS, TooManySteps, Writer

_LARGEST_INPUT = (1 << limits.INPUT_BITS) - 1


class _Missing:
    def __repr__(self) -> str:
        return "<not given>"


MISSING = _Missing()


class _Refused(Exception):
    """Carries a `require` past the handler that hands other errors to the interpreter."""


class FunctionWriter(Writer):
    def __init__(self, program: Program, quiet: bool, pruned: bool) -> None:
        self.program, self.quiet = program, quiet
        graph = graph_of(program, metered=True)
        self.graph = Pruner(graph).graph if pruned else graph
        super().__init__(self.graph)

    def function(self) -> str:
        program, graph = self.program, self.graph
        with self.block("try:"):
            self.line(f"if _unknown: raise {self.object(LookupError)}")
            self.line("_steps = 0")
            for wanted in program.inputs.values():
                self.read(wanted)
            self.require(graph.require)
            with self.block("while True:"):
                for branch in graph.branches:
                    when = self.whole(branch.when)
                    with self.block(f"if {when}:"):
                        self.answer(branch)
        with self.block(f"except {self.object(_Refused)}:"):
            self.line(f"raise {self.object(InputError)}(_refusal) from None")
        # A TypeError is from an absent input that is read ahead of its test.
        with self.block(f"except {self.object((*REFUSALS, TypeError, InputError, TooManySteps, struct.error))}:"):
            self.line("_result = None")
        with self.block("if _result is None:"):
            given = "".join(f"{name!r}: {name}, " for name in program.inputs)
            self.line(f"return _interpreted({{{given}**_unknown}}, strict)")
        with self.block("if _warnings and strict:" if self.quiet else "if _warnings:"):
            self.line(f"{self.object(issue_warnings)}(_warnings, strict)")
        self.line("return _result")
        parameters = "".join(f"{name}={self.default(wanted)}, " for name, wanted in program.inputs.items())
        return "\n".join([f"def _table(*, {parameters}strict=False, **_unknown):", *self.lines])

    def default(self, wanted: Input) -> str:
        node = self.graph.defaults.get(wanted.name)
        return self.object(node.detail if node and self.has_plain_default(wanted) else MISSING)

    def has_plain_default(self, wanted: Input) -> bool:
        return wanted.name in self.graph.defaults and self.graph.defaults[wanted.name].op == "const"

    def read(self, wanted: Input) -> None:
        own, default = self.variable(), self.graph.defaults.get(wanted.name)
        self.line(f"{own} = {wanted.name}")
        if default and not self.has_plain_default(wanted):
            with self.block(f"if {own} is {self.object(MISSING)}:"):
                self.line(f"{own} = {self.whole(default)}")
        if wanted.optional:
            self.line(f"if {own} is None or {own} is {self.object(MISSING)}: {own} = None")
            with self.block("else:"):
                self.normalize(wanted, own)
        else:
            self.normalize(wanted, own)
        self.inputs[wanted.name] = own

    def normalize(self, wanted: Input, own: str) -> None:
        """Take the usual form as it is, and let the shared reader deal with any other."""
        type_of, read = self.object(type), self.object(partial(read_input, self.program, wanted))
        lowest = -_LARGEST_INPUT if wanted.signed else 0
        is_size = f"{type_of}({{0}}) is {self.object(int)} and {lowest} <= {{0}} <= {_LARGEST_INPUT}"
        if wanted.kind == SHAPE:
            with self.block(f"if {type_of}({own}) is not {self.object(tuple)}:"):
                as_tuple = f"{self.object(tuple)}({own}) if {type_of}({own}) is {self.object(list)}"
                self.line(f"{own} = {as_tuple} else {read}({own})")
            self.line(f"if {self.object(len)}({own}) > {wanted.longest}: raise {self.object(LookupError)}")
            with self.block(f"for _axis in {own}:"):
                self.line(f"if not ({is_size.format('_axis')}): {own} = {read}({own}); break")
        elif wanted.kind in (INT, BOOL):
            usual = is_size.format(own) if wanted.kind == INT else f"{own} is False or {own} is True"
            self.line(f"if not ({usual}): {own} = {read}({own})")
        elif wanted.kind == FLOAT:
            usual = f"{type_of}({own}) is {self.object(float)} and -1e38 < {own} < 1e38"
            self.line(f"{own} = {self.rounded(own)} if {usual} else {read}({own})")
        else:
            allowed = self.object(frozenset(wanted.choices or self.program.dtypes.bits))
            self.line(f"if {type_of}({own}) is not {self.object(str)} or {own} not in {allowed}: {own} = {read}({own})")

    def require(self, conditions: tuple[Condition, ...]) -> None:
        for holds, message in conditions:
            with self.block(f"if not {self.whole(holds)}:"):
                self.line(f"_refusal = {self.message(message)}")
                self.line(f"raise {self.object(_Refused)}")

    def answer(self, branch: Branch) -> None:
        if branch.template not in self.program.cases:  # its `when` has refused
            return self.line(f"raise {self.object(LookupError)}")
        self.require(branch.require)
        values = [*branch.outputs.values(), *branch.fields]
        self.prepare([*values, *(holds for holds, _ in branch.warn)])
        texts = {node: self.keep(self.value(node)) for node in branch.fields}
        result = result_class_of(self.program, branch.template)
        outputs = "".join(f"{texts.get(node) or self.value(node)}, " for node in branch.outputs.values())
        self.line(f"_result = {self.object(object.__new__)}({self.object(result)}); _result._values = ({outputs})")
        if branch.data:
            fields = ", ".join(texts[node] for node in branch.fields)
            self.line(f"_result._bytes = {self.object(packer(branch.data).pack)}({fields})")
        self.line("_warnings = ()")
        for holds, message in branch.warn:
            with self.block(f"if not {self.value(holds)}:"):
                self.line(f"_warnings += ({self.message(message)},)")
        self.line("_result._warnings = _warnings; break")

    def message(self, message: tuple[str | Node, ...]) -> str:
        pieces = [
            self.object(piece) if isinstance(piece, str) else f"{self.object(shown)}({self.whole(piece)})"
            for piece in (f"{self.program.name}: ", *message)
        ]
        return " + ".join(pieces)
