"""Writes the function for a table on the architectures that share one graph: inputs, checks, templates and result."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby

from ... import limits
from ...errors import listed, quoted
from ...graph.builtins import BUILTINS
from ...graph.graph import Branch, Condition
from ...graph.nodes import Node, apply, const, reached, unguarded
from ...graph.structs import C_RANGES, Leaf, leaves, offsets
from ...loading import model
from ...loading.model import CHIP, CHOICE, DTYPE, Input
from ...resolve import refusals
from ..inputs import describe
from ..interval import ANY, MAYBE, NO, accepted, hull
from ..result import shown
from .blocks import Left
from .code import BOOL, FLOAT, INT, INT64, NAME, VIEW, Code, holder, negated
from .facts import Facts
from .interface import Interface
from .names import Locals, spelled
from .places import conjuncts
from .statements import Statement, TooLarge, conditional, needed, printed
from .structs import c_type
from .text import number, string
from .versions import ARCH, Version
from .writer import STEPS, Writer

_PARAMETERS = {"platform": "const Platform&", "in": "const table::Inputs&", "out": "table::Result&"}
_OTHER_WORDS = ("notes", "table", "text_of", "arch_name", "archs", "is_on", "unknown", "maybe_unused", "dtype_names")
_TYPES = {model.INT: INT, model.BOOL: BOOL, model.FLOAT: FLOAT, model.SHAPE: VIEW, DTYPE: NAME, CHOICE: NAME}
A_VALUE, OVERFLOWS = "a value", "does not fit in 64 bits; use smaller inputs"

Piece = str | Node | tuple[str, Code]  # the last is a figure with its label


class Shared:
    """What the bodies of one table gather for the lines that stand before them."""

    def __init__(self, taken: Sequence[str]) -> None:
        self.taken = (*taken, *_PARAMETERS, *_OTHER_WORDS, STEPS)
        self.names: dict[str, str] = {}  # the members of Name
        self.arrays: dict[tuple[int, ...], str] = {}
        self.words, self.texts = 1, 1  # the room that the notes of one call may take


def function_lines(name: str, interface: Interface, version: Version, shared: Shared) -> list[str]:
    """A call takes one template, so each works out its own values in a straight line, unless that is too much code."""
    try:
        return [*Body(interface, version, shared, seals_templates=True).lines(name)]
    except TooLarge:
        return [*Body(interface, version, shared, seals_templates=False).lines(name)]


class Body(Writer):
    def __init__(self, interface: Interface, version: Version, shared: Shared, seals_templates: bool) -> None:
        self.interface, self.program, self.shared = interface, version.program, shared
        bounds = accepted(version.graph.inputs)
        dtypes = frozenset(self.program.dtypes.bits)
        bounds |= {
            name: dtypes for name, each in version.graph.inputs.items() if each.kind == DTYPE and not each.choices
        }
        super().__init__(version.graph, Facts(bounds), Locals(shared.taken))
        self.version, self.seals_templates = version, seals_templates
        self.most_steps //= 5 if seals_templates else 1
        self.inputs = {ARCH.detail: Code("arch_name(platform)", "text", ANY)}
        self.ending = ""  # of each refusal
        self.warning_room, self.refusal_room = [0, 0], [1, 1]

    def lines(self, function: str) -> Iterator[str]:
        with suppress(Left):
            self.read_inputs()
            self.require(self.graph.require)
            for at, branch in enumerate(self.graph.branches):
                self.template(at, branch)
            self.write(Statement("return false;"))
        counts = self.most_search_steps > limits.SEARCH_STEPS
        start = [Statement("auto& notes = out.notes_;", "notes"), Statement(f"Int {STEPS} = 0;", STEPS)]
        statements, live = needed([*start, *self.block.lines], {STEPS} if counts else set())
        self.shared.words = max(self.shared.words, self.warning_room[0] + self.refusal_room[0])
        self.shared.texts = max(self.shared.texts, self.warning_room[1] + self.refusal_room[1])
        parameters = ", ".join(f"{kind} {name}" if name in live else kind for name, kind in _PARAMETERS.items())
        yield f"constexpr bool {function}({parameters}) {{"
        yield from self.names.renumbered(printed(statements))
        yield "}"

    def name(self, name: str) -> Code:
        self.interface.code(name)
        if name not in self.shared.names:
            self.shared.names |= spelled([name], self.shared.names.values())
        return Code(f"Name::{self.shared.names[name]}", NAME, frozenset([name]))

    def by_dtype(self, dtype: Code, values: Mapping[str, int]) -> str:
        array = (0, *(values.get(name, 0) for name in self.program.dtypes.bits))
        name = self.shared.arrays.setdefault(array, f"ByDtype{len(self.shared.arrays) + 1}")
        return f"{name}[static_cast<std::size_t>({dtype.text})]"

    def input(self, node: Node) -> Code:
        return self.inputs[node.detail]

    def given(self, node: Node) -> Code:
        return self.is_given(self.graph.inputs[node.detail])

    def is_given(self, wanted: Input) -> Code:
        member = self.member(wanted)
        if wanted.name.startswith(CHIP):
            return Code(f"{member} != unknown", BOOL, MAYBE, "!=")
        if _TYPES[wanted.kind] == NAME:
            return Code(f"given({member})", BOOL, MAYBE)
        return Code(f"{member}.given()", BOOL, MAYBE)

    def member(self, wanted: Input) -> str:
        if wanted.name.startswith(CHIP):
            return f"platform.{self.interface.platforms.facts[wanted.name.removeprefix(CHIP)]}"
        return f"in.{self.interface.members[wanted.name]}"

    def say(self, how: str, message: Sequence[Piece]) -> str:
        text, figures = "", list[Code]()
        for piece in (f"{self.program.name}: ", *message, self.ending):
            if isinstance(piece, str):
                text += re.sub(r"[{}]", r"\g<0>\g<0>", piece)
                continue
            label, code = (self.label(piece), self.value(piece)) if isinstance(piece, Node) else piece
            if code.constant is None:
                text, figures = f"{text}{{{label}}}", [*figures, code]
            else:
                text += shown(bool(code.constant) if code.type == BOOL else code.constant)
        words = 1 + sum(2 + (len(code.bounds.spans) if code.is_list else 0) for code in figures)
        self.make_room(how, words, 1 + sum(code.type in (NAME, "text") for code in figures))
        args = [f"View({x.text})" if x.is_list else f"text_of({x.text})" if x.type == NAME else x.text for x in figures]
        return f"notes.{how}({', '.join([string(text), *args])})"

    def overflow(self, node: Node) -> Statement:
        if node not in self.named and not self.ending:
            return Statement("return notes.overflow(Overflow);")
        return Statement(f"return {self.say('overflow', [f'{self.named.get(node, A_VALUE)} {OVERFLOWS}'])};")

    def make_room(self, how: str, *sizes: int) -> None:
        room = self.warning_room if how == "warn" else self.refusal_room
        room[:] = map(sum if how == "warn" else max, zip(room, sizes, strict=True))

    def label(self, node: Node, depth: int = 2) -> str:
        """How a message that is not filled in names a figure."""
        node = unguarded(node)
        if node.op in ("input", "const") or node in self.named:
            return "arch" if node is ARCH else self.named.get(node) or shown(node.detail)
        if not depth or node.op not in BUILTINS:
            return "..."
        args = [self.label(arg, depth - 1) for arg in node.args]
        if node.op[0].isalpha():
            return f"{args[0]}[{args[1]}]" if node.op == "axis" else f"{node.op}({', '.join(args)})"
        return f" {node.op} ".join(f"({arg})" if " " in arg and arg[-1] != ")" else arg for arg in args)

    def refuse_if(self, test: str, *message: Piece) -> None:
        self.write(conditional(test, [Statement(f"return {self.say('refuse', message)};")]))

    def read_inputs(self) -> None:
        required = [wanted for wanted in self.graph.inputs.values() if wanted.required]
        if required:
            tests = [self.is_given(wanted) for wanted in required]
            texts = [string(f"{self.program.name}: give {each.name} ({describe(each)})") for each in required]
            pairs = f",\n{' ' * 22}".join(
                f"{test.text} ? nullptr : {text}" for test, text in zip(tests, texts, strict=True)
            )
            lacking = " || ".join(negated(test).text for test in tests)
            self.write(conditional(lacking, [Statement(f"return notes.lack({pairs});")]))
            self.make_room("refuse", len(required), len(required))
        read = {node.detail for node in reached(self.graph.roots()) if node.op == "input"}
        for name, wanted in self.graph.inputs.items():
            if name in read or not name.startswith(CHIP):
                self.inputs[name] = self.checked(wanted, self.taken(wanted))

    def taken(self, wanted: Input) -> Code:
        """The caller's value, or else the default."""
        kind, name = _TYPES[wanted.kind], self.names.new(wanted.name.removeprefix(CHIP))
        member = f"static_cast<Name>({self.member(wanted)})" if kind == NAME else self.member(wanted)
        if wanted.default is None or (wanted.name in self.interface.plain and kind != VIEW):
            self.write(Statement(f"const {'auto&' if kind == VIEW else kind} {name} = {member};", name))
            return Code(name, kind, self.facts.inputs[wanted.name], lasts=True)
        is_list, bounds = kind == VIEW, self.facts.inputs[wanted.name]
        kind = holder(wanted.longest) if is_list else kind
        self.write(Statement(f"{kind} {name} = {member};", name))
        self.ending = f", or give {wanted.name}"
        with self.inside(self.inner(is_sealed=True)) as block:
            default = self.held(self.graph.defaults[wanted.name])
            self.write(Statement(f"{name} = {f'copy<{kind}>({default.text})' if is_list else default.text};", name))
        self.ending = ""
        self.write(conditional(negated(self.is_given(wanted)).text, block.lines))
        return Code(name, kind, bounds)

    def checked(self, wanted: Input, code: Code) -> Code:
        """As backends/inputs.py checks it."""
        name, value, outer = wanted.name, code.text, self.block.lines
        self.block.lines = []
        if code.type == INT and not wanted.signed:
            figure, advice = (name, code._replace(bounds=INT64)), ("advice", Code(f"advice({value})", "text", ANY))
            is_fact = name.startswith(CHIP)
            test = f"{value} < {'unknown' if is_fact else 0}"
            self.refuse_if(test, f"{name} cannot be negative, and is ", figure, "; ", advice)
        elif code.type == FLOAT:
            figure = name, Code(f"not_finite({value})", "text", ANY)
            self.refuse_if(f"!is_finite({value})", f"{name} must be a finite number that float32 holds, not ", figure)
        elif code.is_list:
            too_long = f"{name} is over the limit of {wanted.longest} {'items' if wanted.is_list else 'axes'}"
            self.refuse_if(f"len({value}) > {wanted.longest}", too_long)
            at = f"first_negative({value})"
            place, length = ("axis", Code(at, INT, INT64)), ("length", Code(f"axis({value}, {at})", INT, INT64))
            advice = "advice", Code(f"advice({length[1].text})", "text", ANY)
            if not wanted.signed:
                test = f"has_negative({value})"
                self.refuse_if(test, f"{name}[", place, "] cannot be negative, and is ", length, "; ", advice)
        elif code.type == NAME:
            self.check_name(wanted, code)
        may_be_absent = wanted.optional and not name.startswith(CHIP)
        checks, self.block.lines = self.block.lines, outer
        self.write(*([conditional(self.is_given(wanted).text, checks)] if may_be_absent else checks))
        return code

    def check_name(self, wanted: Input, code: Code) -> None:
        name, dtypes = wanted.name, self.program.dtypes.bits
        other = " && ".join(f"{code.text} != {self.name(choice).text}" for choice in wanted.choices)
        number = name, Code(f"static_cast<Int>({code.text})", INT, INT64)
        if wanted.kind == CHOICE:
            words = f"{name} must be {listed(wanted.choices, 'or')}, not "
            for choice in [choice for choice in self.interface.choices[name] if choice not in wanted.choices]:
                self.refuse_if(f"{code.text} == {self.name(choice).text}", words + quoted(choice))
            return self.refuse_if(other, words, number)
        advice = f"; use {listed(wanted.choices or dtypes, 'or')}"
        before = len(self.block.lines)
        self.refuse_if(
            f"{number[1].text} > {len(dtypes)} || {code.text} == Name{{}}", f"unknown {name} ", number, advice
        )
        if other:
            unknown = self.block.lines.pop(before)
            known = self.say("refuse", [f"{name} ", (name, code), " is not supported on ", ARCH, advice])
            self.write(conditional(other, [unknown, Statement(f"return {known};")]))

    def require(self, conditions: Sequence[Condition]) -> None:
        def fail(message: Sequence[str | Node]) -> None:
            raise self.refusal(message)

        for holds, message in conditions:
            self.insist(holds, True, partial(fail, message))

    def template(self, number: int, branch: Branch) -> None:
        """Its block always returns, so each part of its `when` can open one more."""
        top, opened = self.block, []
        try:
            for at, test in enumerate(conjuncts(branch.when)):
                code = self.value(test)
                if code.constant != 1:
                    opened.append((self.block, code))
                    self.move_to(self.inner((number, "when", at), is_sealed=self.seals_templates))
                    if code.constant == 0 or not self.facts.assume(test):
                        break
            else:
                self.answer(branch, self.version.only[number])
        except Left:
            if self.block is top:
                raise
        inner = self.block
        for block, code in reversed(opened):
            block.lines.append(conditional(code.text, inner.lines))
            inner = block
        self.move_to(top)
        self.facts.assume(branch.when, False)

    def answer(self, branch: Branch, only: Sequence[Sequence[str]]) -> None:
        interface = self.interface
        if branch.template not in self.program.cases:  # its `when` has refused
            raise self.leave("return false;")
        self.require(branch.require)
        stores = [
            f"out.{interface.outputs[name]} = {self.stored(self.value(node), self.program.outputs[name])};"
            for name, node in branch.outputs.items()
        ]
        if branch.data:
            stores += self.data(branch) if interface.has_data else []
            stores.append(f"out.data_size_ = {offsets(branch.data)[1]};")
        if branch.template:
            stores.append(f"out.template_ = table::Template::{interface.templates[branch.template]};")
        for condition, archs in zip(branch.warn, only, strict=True):
            if len(archs) == len(self.version.archs):
                self.warn(condition)
                continue
            with self.inside(self.inner()) as block:
                self.warn(condition)
            self.write(conditional(interface.platforms.is_on(archs), block.lines))
        self.write(*map(Statement, stores))
        raise self.leave("return true;")

    def warn(self, condition: Condition) -> None:
        broken = negated(self.value(condition.holds))
        with self.inside(self.inner(is_rare=True)) as block:
            if broken.constant != 0 and self.facts.assume(condition.holds, False):
                self.write(Statement(f"{self.say('warn', condition.message)};"))
        self.write(*(block.lines if broken.constant else [conditional(broken.text, block.lines)]))

    def data(self, branch: Branch) -> list[str]:
        interface, record = self.interface, branch.data
        assert record
        struct = interface.structs.add(record)
        target = f"out.data.{interface.holders[branch.template, struct]}" if interface.holders else "out.data"
        stores = []
        elements = zip(leaves(record), branch.fields, strict=True)
        for path, group in groupby(elements, lambda pair: re.sub(r"\[\d+\]$", "", pair[0].path)):
            row = dict(group)
            if len(row) > limits.RANK and (items := _spread_list([*row.values()])):
                stores.append(self.array(f"{target}.{interface.structs.member(record, path)}", path, row, items))
                continue
            values = {leaf.path: self.stored(self.value(node), leaf.c_type) for leaf, node in row.items()}
            stores += [
                f"{target}.{interface.structs.member(record, at)} = {x};" for at, x in values.items() if x != "0"
            ]
        if not interface.holders:
            return stores
        which = f"std::integral_constant<int, {list(interface.holders).index((branch.template, struct))}>()"
        return [f"out.data = table::Data({which});", *stores]

    def array(self, member: str, path: str, row: Mapping[Leaf, Node], items: Node) -> str:
        """Tests a long array's elements in a loop, and returns another that stores them."""
        leaf, first = next(iter(row.items()))
        self.value(first)  # with the tests that all elements share
        code, at = self.kept(self.value(items), "items"), self.names.new("at")
        item = Code(f"axis({code.text}, {at})", INT, hull(code.bounds.spans) or NO)
        loop, (lowest, highest) = f"for (Int {at} = 0; {at} < len({code.text}); ++{at})", C_RANGES[leaf.c_type]
        tests = []
        for is_large, test in enumerate((f"< {number(lowest)}", f"> {number(highest)}")):
            if item.bounds.high > highest if is_large else item.bounds.low < lowest:
                figure = "item", item._replace(bounds=INT64)
                words = refusals.overflow("]", figure, leaf.c_type, bool(is_large), self.program.overlay)
                refusal = self.say("refuse", [f"{path}[", ("index", Code(at, INT, INT64)), *words])
                tests.append(conditional(f"{item.text} {test}", [Statement(f"return {refusal};")]))
        self.write(*([Statement(loop, "", tests)] if tests else []))
        return f"{loop} {member}[{at}] = {self.stored(item, leaf.c_type)};"

    def stored(self, code: Code, kind: str) -> str:
        is_cast = kind in C_RANGES and kind != "int64" and code.constant is None
        return f"static_cast<{c_type(kind)}>({code.text})" if is_cast else code.text


def _spread_list(elements: Sequence[Node]) -> Node | None:
    """The list `a`, if element i is `a[i] if len(a) > i else 0`."""
    lists = set()
    for index, element in enumerate(map(unguarded, elements)):
        item = unguarded(element.args[1]) if element.op == "if" and element.args[2:] == (const(0),) else element
        if item.op != "axis" or unguarded(item.args[1]) is not const(index):
            return None
        if element.args[0] is not apply(">", apply("len", item.args[0]), const(index)):
            return None
        lists.add(item.args[0])
    return lists.pop() if len(lists) == 1 else None
