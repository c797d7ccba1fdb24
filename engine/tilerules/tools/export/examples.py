"""Writes a C++ program that runs the examples of a header's tables."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...backends.cpp.header import Header
from ...backends.cpp.interface import Interface
from ...backends.cpp.text import beside, comment, included, indented, number, real, string
from ...backends.inputs import read_input
from ...backends.reference import interpret
from ...errors import InputError, quoted
from ...graph.arithmetic import float32
from ...graph.structs import C_RANGES, Record
from ...hardware.targets import Target
from ...loading.definitions import example_words
from ...loading.model import CHIP, Example


def examples_program(header: Header, include: str) -> str:
    """It runs those of the header's reading. `include` is the path from the program to the header."""
    lines = [included(include), "", beside("examples.h")]
    for interface in header.interfaces:
        lines.append(f"void examples_of_{interface.word}() {{")
        for count, example in enumerate(header.library.examples(interface.table), 1):
            if example.as_vendor == header.as_vendor:
                lines += indented(_example(header, interface, example, f"{interface.table.name}, example {count}"))
        lines += ["}", ""]
    lines += ["}  // namespace", "", "int main() {"]
    lines += [f"  examples_of_{interface.word}();" for interface in header.interfaces]
    lines += ['  std::printf("%d examples, %d failures\\n", examples, failures);', "  return failures > 0;", "}", ""]
    return header.file("Exits with 1 if an example fails, of ", lines)


def untested(header: Header, program: str) -> Iterator[str]:
    """A warning for each table that the program runs no example of."""
    for table in (each.table for each in header.interfaces):
        if all(example.as_vendor != header.as_vendor for example in header.library.examples(table)):
            which = " with `as_vendor: true`" * header.as_vendor
            yield f"{table.name} has no examples{which}, so {program} tests nothing of it; add some under `examples`"


def _example(header: Header, interface: Interface, example: Example, place: str) -> list[str]:
    target = header.library.hardware.target(example.arch, example.at)
    if target.arch not in interface.versions and header.library.supports(interface.table, target.arch):
        return [comment(f"{place} is for {target.arch}, which was not exported.")]
    try:
        settings = [*_settings(interface, target, example.given)]
    except InputError as error:
        if example.refused:
            return [comment(f"{place} cannot be written in C++: {error}")]
        raise InputError(f"{place}: {error}; `tilerules check` shows where") from None
    lines = [
        f"++examples, place = {string(f'{place}, on {example.arch}')};",
        f"::{interface.namespace}::Inputs in;",
        *settings,
        f"const auto r = ::{interface.namespace}::run({header.platforms.constant(target, qualified=True)}, in);",
    ]
    expected = _expectations(interface, target, example)
    return ["{", *indented([*lines, *(f"expect({test}, {string(what)});" for test, what in expected)]), "}"]


def _settings(interface: Interface, target: Target, given: Mapping[str, Any]) -> Iterator[str]:
    program = interface.versions.get(target.arch, next(iter(interface.versions.values()))).program
    for name, value in given.items():
        if name not in interface.inputs:
            raise InputError(f"there is no input {quoted(name)}")
        # A dtype or choice that this architecture refuses is for the header to refuse.
        wanted = interface.inputs[name]._replace(choices=tuple(interface.choices.get(name, ())))
        if value is not None or not wanted.optional:
            yield f"in.{interface.members[name]} = {interface.literal(wanted, read_input(program, wanted, value))};"


def _expectations(interface: Interface, target: Target, example: Example) -> Iterator[tuple[str, str]]:
    if example.refused:
        yield "!r.ok()", "a refusal"
        if target.arch in interface.versions and not _lacks_a_fact(interface, target, example.given):
            for words in example_words(example.refused):
                yield f"r.overflowed() || says(r, {string(words)})", f"a refusal with: {words}"
        return
    yield "r.ok()", "an answer"
    if isinstance(example.warns, bool):
        yield ("r.warned()", "a warning") if example.warns else ("!r.warned()", "no warning")
    yield from ((f"says(r, {string(words)})", f"a warning with: {words}") for words in example_words(example.warns))
    for name, (expected, _) in example.expect.items():
        if name == "template" and interface.templates:
            yield f"std::strcmp(r.template_name(), {string(str(expected))}) == 0", f"the template {expected}"
        elif name == "data" and interface.has_data:
            yield from _data(interface, target, expected)
        else:
            yield from _equal(f"r.{interface.outputs.get(name)}", name, interface.output_types.get(name), (), expected)


def _data(interface: Interface, target: Target, expected: Any) -> Iterator[tuple[str, str]]:
    """An example need not name its template, so there is a test for each."""
    cases = interface.versions[target.arch].program.cases if target.arch in interface.versions else {}
    for template, (_, record) in cases.items():
        holder = record and interface.holders.get((template, interface.structs.add(record)))
        other = f"r.template_ != ::{interface.namespace}::Template::{interface.templates[template]}" if template else ""
        for test, what in _fields(interface, f"r.data.{holder}" if holder else "r.data", "data", record, expected):
            yield f"{other} || {test}" if other else test, what


def _fields(
    interface: Interface, text: str, path: str, record: Record | None, expected: Any
) -> Iterator[tuple[str, str]]:
    fields = {field.name: field for field in record.fields} if record else {}
    if record is None or not isinstance(expected, Mapping) or not expected.keys() <= fields.keys():
        yield "false", f"{path} to have other fields"
        return
    for name, value in expected.items():
        member, field = f"{text}.{interface.structs.members(record)[name]}", fields[name]
        if isinstance(field.type, Record):
            yield from _fields(interface, member, f"{path}.{name}", field.type, value)
        else:
            yield from _equal(member, f"{path}.{name}", field.type, field.lengths, value)


def _equal(
    text: str, path: str, c_type: str | None, lengths: tuple[int, ...], expected: Any
) -> Iterator[tuple[str, str]]:
    if lengths and isinstance(expected, list) and 0 < len(expected) <= lengths[0]:
        for at, item in enumerate(expected):
            yield from _equal(f"{text}[{at}]", f"{path}[{at}]", c_type, lengths[1:], item)
        return
    literal = None if lengths else _literal(c_type, expected)
    yield f"{text} == {literal}" if literal else "false", f"{path} to be {expected}"


def _literal(c_type: str | None, value: Any) -> str | None:
    """None if the type has no such value."""
    if c_type in C_RANGES:
        return number(value) if type(value) is int and C_RANGES[c_type][0] <= value <= C_RANGES[c_type][1] else None
    if c_type == "bool" and isinstance(value, bool):
        return str(value).lower()
    try:
        return real(float32(float(value))) if c_type == "float32" and abs(float(value)) < 1e39 else None
    except (TypeError, ValueError, ArithmeticError):
        return None


def _lacks_a_fact(interface: Interface, target: Target, given: Mapping[str, Any]) -> bool:
    """The header has its own words for that, since it knows of no chips by name."""
    program = interface.versions[target.arch].program
    facts = {name: target.facts().get(name.removeprefix(CHIP)) for name in program.inputs if CHIP in name}
    try:
        interpret(program, {**facts, **given})
    except InputError as error:
        return "the platform does not state" in str(error)
    return False
