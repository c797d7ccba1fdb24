"""What a caller sees of one table: its Inputs, its Result, and the C++ names of everything in them."""

from collections.abc import Iterator, Mapping, Sequence

from ...errors import InputError
from ...graph.structs import Record, offsets
from ...loading.model import BOOL, CHIP, CHOICE, DTYPE, FLOAT, INT, SHAPE, UNKNOWN, Input, Table
from ..inputs import read_input
from .code import holder
from .names import spelled
from .platforms import Platforms, enumeration
from .structs import Structs, c_type
from .text import comment, in_namespace, number, real, string
from .versions import Version

# The inline namespaces of the two readings. With them, a linker cannot take one reading's `run` for the other's.
READINGS = {False: "safe", True: "vendor"}
_OWN_TYPES = ("Inputs", "Result", "Template", "Data", "run", "as_vendor", *READINGS.values())
_OWN_TYPES += ("gert_tiling", "gert_data_bytes")
_METHODS = ("ok", "overflowed", "warned", "warning_count", "message", "warning", "write", "data_size", "notes_")
_PLAIN_TYPES = {INT: "std::int64_t", BOOL: "bool", FLOAT: "float"}


class Interface:
    def __init__(self, table: Table, word: str, versions: Mapping[str, Version], platforms: Platforms) -> None:
        self.table, self.word, self.versions, self.platforms = table, word, versions, platforms
        programs = [version.program for version in versions.values()]
        self.as_vendor = programs[0].target.as_vendor
        self.outer = f"{platforms.namespace}::{word}"  # holds the structs, which both readings share
        self.namespace = f"{self.outer}::{READINGS[self.as_vendor]}"
        self.detail = f"{platforms.namespace}::detail::{READINGS[self.as_vendor]}_{word}"
        self.inputs = {name: found for name, found in programs[0].inputs.items() if not name.startswith(CHIP)}
        self.members = spelled(self.inputs, ["Inputs"])

        self.structs = Structs(self.outer, _OWN_TYPES)
        cases = [(name, case) for program in programs for name, case in program.cases.items()]
        self.templates = spelled((name for name, _ in cases if name), ["Template"])
        # Without `data`, a struct is made of the outputs when it is written.
        self.has_data = table.struct is None and any(case.data for _, case in cases)
        holders = {(name, self.structs.add(case.data)): None for name, case in cases if case.data}
        self.sizes = {offsets(case.data)[1] for _, case in cases if case.data}
        self.struct_names = list(dict.fromkeys(struct for _, struct in holders))
        self.holders: dict[tuple[str, str], str] = {}  # the members of `data`, where that is a union
        for template, struct in holders if self.struct_names[1:] else ():
            wanted = template or struct
            self.holders[template, struct] = spelled([wanted], {"Data", *self.holders.values()})[wanted]

        self.output_types = {name: kind for program in programs for name, kind in program.outputs.items()}
        for program, graph, *_ in versions.values():  # an output that always refuses has no type of its own
            answered = [name for each in graph.branches for name, node in each.outputs.items() if node.kind != UNKNOWN]
            self.output_types |= {name: program.outputs[name] for name in answered}
        own = ["template_", "template_name"] * bool(self.templates) + ["data"] * self.has_data
        self.outputs = spelled(self.output_types, [*_METHODS, *own, "Result", "Outcome", "data_size_"])

        self.choices = {
            name: spelled(choice for program in programs for choice in program.inputs[name].choices)
            for name, found in self.inputs.items()
            if found.kind == CHOICE
        }
        self.enums: dict[str, str] = {}
        for name in self.choices:
            taken = {*_OWN_TYPES, *self.structs.names.values(), *self.enums.values()}
            (self.enums[name],) = spelled([name.title().replace("_", "")], taken).values()
        # Dtypes and choices have one numbering, since a rule compares them by name.
        self.codes = {name: code for code, name in enumerate(platforms.dtypes, 1)}
        for choice in (choice for choices in self.choices.values() for choice in choices):
            self.code(choice)
        self.plain = {name: text for name in self.inputs if (text := self._plain_default(name))}

    def code(self, name: str) -> int:
        return self.codes.setdefault(name, len(self.codes) + 1)

    def literal(self, wanted: Input, value: object) -> str:
        """A value that the input has read."""
        if isinstance(value, tuple):
            return f"{self.type_of(wanted)}{{{', '.join(map(number, value))}}}"
        if isinstance(value, str):
            names = self.choices[wanted.name] if wanted.kind == CHOICE else self.platforms.dtypes
            return f"{self.type_of(wanted)}::{names[value]}"
        assert isinstance(value, int | float)
        return real(value) if isinstance(value, float) else str(value).lower() if wanted.kind == BOOL else number(value)

    def _plain_default(self, name: str) -> str | None:
        """Where it is one constant on all architectures, the member simply starts with it."""
        defaults = {version.graph.defaults.get(name) for version in self.versions.values()}
        default, program = defaults.pop(), next(iter(self.versions.values())).program
        if defaults or default is None or default.op != "const":
            return None
        try:
            return self.literal(self.inputs[name], read_input(program, self.inputs[name], default.detail))
        except InputError:  # then a call that takes the default is refused
            return None

    def type_of(self, wanted: Input) -> str:
        root = f"::{self.platforms.namespace}"
        if wanted.kind == CHOICE:
            return f"::{self.namespace}::{self.enums[wanted.name]}"
        if wanted.kind in (DTYPE, SHAPE):
            return f"{root}::{'Dtype' if wanted.kind == DTYPE else holder(wanted.longest)}"
        return _PLAIN_TYPES[wanted.kind]

    def struct_of(self, record: Record) -> str:
        return f"::{self.outer}::{self.structs.add(record)}"

    def enclosed(self, lines: Sequence[str]) -> list[str]:
        return in_namespace(self.outer, [f"inline namespace {READINGS[self.as_vendor]} {{", *lines, "}"])

    def inputs_lines(self) -> Iterator[str]:
        yield f"inline constexpr bool as_vendor = {str(self.as_vendor).lower()};"
        for name, choices in self.choices.items():
            yield from enumeration(self.enums[name], ((word, self.codes[choice]) for choice, word in choices.items()))
        yield "struct Inputs {"
        for name, wanted in self.inputs.items():
            kind, member = self.type_of(wanted), self.members[name]
            if name in self.plain:
                line, note = f"{kind} {member} = {self.plain[name]};", ""
            else:
                wrapped = f"::{self.platforms.namespace}::Input<{kind}>" if wanted.kind in _PLAIN_TYPES else kind
                line = f"{wrapped} {member}{f' = {kind}::none()' if wanted.kind == SHAPE else '{}'};"
                note = f"By default {wanted.default.text}." if wanted.default else "Required."
                note = "Optional." if wanted.optional else note
            yield f"  {line}  {comment(f'{note} {wanted.about}')}" if note or wanted.about else f"  {line}"
        yield "};"

    def result_lines(self, words: int, texts: int) -> Iterator[str]:
        detail, own = f"::{self.platforms.namespace}::detail", f"::{self.namespace}"
        if self.templates:
            yield from enumeration("Template", ((word, code) for code, word in enumerate(self.templates.values(), 1)))
        if self.holders:
            yield from self._union()
        yield f"struct Result : {detail}::Outcome<{words}, {texts}> {{"
        yield from (f"  {c_type(self.output_types[name])} {member}{{}};" for name, member in self.outputs.items())
        if self.templates:
            yield f"  {own}::Template template_{{}};"
            yield "  constexpr const char* template_name() const {"
            for name, word in self.templates.items():
                yield f"    if (template_ == {own}::Template::{word}) return {string(name)};"
            yield from ('    return "";', "  }")
        if self.has_data:
            yield (
                f"  {own}::Data data{{char{{}}}};"
                if self.holders
                else f"  ::{self.outer}::{self.struct_names[0]} data{{}};"
            )
        yield "  std::size_t data_size_ = 0;" if self.struct_names else ""
        yield f"  constexpr std::size_t data_size() const {{ return {'data_size_' if self.struct_names else 0}; }}"
        yield "  // False if the call was refused, or the bytes do not fit."
        yield from self._write(detail)
        yield "};"

    def _union(self) -> Iterator[str]:
        yield "// Read the member of the template that applies."
        yield "union Data {"
        for (_, struct), member in self.holders.items():
            yield f"  ::{self.outer}::{struct} {member};"
        yield from ("  char _none;", "  constexpr explicit Data(char _any) : _none(_any) {}")
        for at, member in enumerate(self.holders.values()):
            yield f"  constexpr explicit Data(std::integral_constant<int, {at}>) : {member}{{}} {{}}"
        yield "};"

    def _write(self, detail: str) -> Iterator[str]:
        if not self.struct_names:
            yield "  constexpr bool write(void*, std::size_t) const { return ok(); }"
            return
        yield "  bool write(void* _buffer, std::size_t _capacity) const {"
        source = "data"
        if not self.has_data:
            record, source = next(iter(self.structs.names)), "_data"
            yield f"    {self.struct_of(record)} _data{{}};"
            members = self.structs.members(record)
            yield from (f"    _data.{member} = {self.outputs[name]};" for name, member in members.items())
        for size in sorted(self.sizes):
            yield f"    if (data_size_ == {size}) return {detail}::write<{size}>(&{source}, _buffer, _capacity);"
        yield "    return ok();"
        yield "  }"
