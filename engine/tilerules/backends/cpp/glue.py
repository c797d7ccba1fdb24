"""Writes the function that an operator registers for gert::TilingContext. gert.h has all that is the same for each."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ...errors import InputError, Problems, listed, nearest
from ...graph.structs import C_RANGES
from ...loading.model import CHIP, Input
from .context import WHOLE, WORKSPACE, read_context
from .header import Header
from .interface import READINGS, Interface
from .text import beside, in_namespace, included, indented, once, string, toolkit

BLOCKS = "block_dim"
# The outputs that the runtime takes, each through the method of Glue that has its name.
_PASSED_ON = ("tiling_key", BLOCKS, "local_memory_bytes", "schedule_mode", WORKSPACE)


class Glue:
    def __init__(self, header: Header) -> None:
        self.header, self.library = header, header.library
        self.warnings: list[str] = []
        # The others may be there for the operator's own code to call.
        self.interfaces = [each for each in header.interfaces if each.table.context]
        if not self.interfaces:
            table = header.interfaces[0].table
            raise InputError(
                f"--gert must know where the operator gets each input of {table.name}; add `context` to the table "
                f"at {table.at}, with lines such as `shape: input[0].shape` and `epsilon: attr[0].float`"
            )
        self.warnings += [
            f"{each.table.name} has no `context`, so it gets no tiling function"
            for each in header.interfaces
            if each not in self.interfaces
        ]

    def text(self, include: str) -> str:
        """`include` is the path from this file to the header."""
        namespace = self.header.namespace
        shared = in_namespace(f"{namespace}::detail", [*self._dtypes(), "", beside("gert.h")])
        lines = [included(include), "", beside("gert_includes.h"), *once(namespace, "the glue", shared)]
        for interface in self.interfaces:
            what = f"the {READINGS[interface.as_vendor]} glue of {interface.table.name}"
            lines += once(namespace, what, [*self._function(interface)])
        return self.header.file("The tiling functions of ", lines)

    def _dtypes(self) -> Iterator[str]:
        yield "constexpr Dtype dtype_numbered(Int number) {"
        for number, name in toolkit()["dtypes"].items():
            if dtype := self.library.dtypes.find(name):
                yield f"  if (number == {number}) return Dtype::{self.header.platforms.dtypes[dtype]};  // ge::{name}"
        yield from ("  return Dtype{};", "}")

    def _function(self, interface: Interface) -> Iterator[str]:
        signature = "inline ::ge::graphStatus {}(::gert::TilingContext* context) {{"
        body = [
            f"Glue glue(context, {string(interface.table.name)});",
            "if (glue.failed()) return glue.status();",
            *self._platform(interface),
            "table::Inputs in;",
            *self._inputs(interface),
            "if (glue.failed()) return glue.status();",
            "const table::Result r = table::run(platform, in);",
            "glue.data(r);",
            *self._outputs(interface),
            "return glue.status();",
        ]
        yield from in_namespace(interface.detail, [signature.format("Tiling"), *indented(body), "}"])
        yield from interface.enclosed(
            [
                "// The most tiling data that it writes.",
                f"inline constexpr std::size_t gert_data_bytes = {max(interface.sizes, default=0)};",
                f"{signature.format('gert_tiling')} return ::{interface.detail}::Tiling(context); }}",
            ]
        )

    def _platform(self, interface: Interface) -> Iterator[str]:
        name, platforms = interface.table.name, self.header.platforms
        found = {arch: re.fullmatch(toolkit()["architecture"], arch) for arch in interface.versions}
        numbers = {arch: int(match[1]) for arch, match in found.items() if match}
        if unnumbered := [arch for arch in found if arch not in numbers]:
            fault = f"the runtime cannot report {listed(unnumbered, 'or')}, which must be named as in its enum NpuArch"
            if not numbers:
                raise InputError(f"{name} can have no tiling function: {fault}")
            self.warnings.append(f"{name}: {fault}")
        yield from ("Platform platform;", "[[maybe_unused]] Int system_share = 0;", "switch (glue.arch()) {")
        for arch, number in numbers.items():
            yield from (f"  case {number}:", f"    platform = archs::{platforms.archs[arch]};")
            read = set[str]().union(*(root.inputs for root in interface.versions[arch].graph.roots()))
            for fact in [fact for fact in platforms.facts if CHIP + fact in read]:
                if fact in toolkit()["facts"]:
                    yield f"    platform.{platforms.facts[fact]} = {self._filled(toolkit()['facts'][fact], arch)};"
                elif fact not in self.library.hardware.of_architecture(arch).facts():
                    self.warnings.append(
                        f"{name}: the runtime does not report {CHIP}{fact}, so on {arch} a call that needs it is "
                        "refused; state one figure for all its chips, or make it an input"
                    )
            if not self._is_whole(interface):
                yield f"    system_share = {self._filled(toolkit()['system_share'], arch)};"
            yield "    break;"
        refusal = string(f"the chip's NpuArch is %u, and this tiling is for {listed(numbers)}")
        yield from ("  default:", f"    return glue.fail({refusal}, glue.arch());", "}")

    def _filled(self, text: str, arch: str) -> str:
        hardware = self.library.hardware

        def figure(found: re.Match[str]) -> str:
            with suppress(InputError, KeyError):
                return str(hardware.fact(hardware.of_architecture(arch), f"arch.{found[1]}"))
            return "0"

        return re.sub(r"\{(\w+)\}", figure, text).removesuffix(" + 0")

    def _inputs(self, interface: Interface) -> Iterator[str]:
        def spell(wanted: Input, name: str) -> str:
            return interface.literal(wanted, name) if name else interface.type_of(wanted)

        problems = Problems()
        sources = read_context(interface.table, self.library.dtypes, problems, spell)
        problems.raise_any()
        for name, code in sources.items():
            yield f"glue.set(in.{interface.members[name]}, {code});"

    def _is_whole(self, interface: Interface) -> bool:
        return interface.table.context.get(WORKSPACE, ("",))[0] == WHOLE

    def _outputs(self, interface: Interface) -> Iterator[str]:
        table, outputs = interface.table, interface.outputs
        cases = [case for version in interface.versions.values() for case in version.program.cases.items()]
        for needed in [BLOCKS, *[WORKSPACE] * self._is_whole(interface)]:
            for template in [template for template, case in cases if needed not in case.outputs]:
                place = f"the template {template} of {table.name}" if template else table.name
                raise InputError(f"the tiling function needs the output {needed}; add it to {place}, at {table.at}")
        for name in [name for name in outputs if name not in _PASSED_ON]:
            if meant := nearest(name, [each for each in _PASSED_ON if each not in outputs]):
                self.warnings.append(f"{table.name}: the runtime is not told the output {name}; did you mean {meant}?")
        for name in _PASSED_ON:
            if name in outputs and interface.output_types[name] not in C_RANGES:
                raise InputError(f"the runtime takes a whole number for {name}; make it one in {table.name}")
            value = f"r.{outputs[name]}" if name in outputs else "0"
            if name in outputs or name in ("tiling_key", WORKSPACE):
                yield f"glue.{name}({value}{', system_share' * (name == WORKSPACE)});"
