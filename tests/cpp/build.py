"""Compiles exported headers, and makes calls through them."""

import os
import shutil
import struct
import subprocess

import pytest

from tilerules import InputError
from tilerules.backends.cpp.header import on_platform
from tilerules.backends.inputs import read_input
from tilerules.backends.reference import interpret
from tilerules.tools.export.exporter import header_of
from vendor.replay import Answer

# CI sets this. Then no test skips, and the slow ones run.
IN_FULL = bool(os.environ.get("TILERULES_REQUIRE_CXX"))
STRICT = ["-std=c++17", "-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-pedantic", "-Werror"]
STRICT += ["-fno-exceptions", "-fno-rtti"]
SANITIZED = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
OVERFLOW = "does not fit in 64 bits"
NO_NAME = 9999

in_full = pytest.mark.skipif(not IN_FULL, reason="the whole C++ proof runs with TILERULES_REQUIRE_CXX=1")


def tool(*names):
    """The first of these that is installed."""
    found = next(filter(shutil.which, names), None)
    if found is None:
        (pytest.fail if IN_FULL else pytest.skip)(f"this C++ test needs {' or '.join(names)}, which is not installed")
    return found


def compiler():
    return tool("g++", "clang++")


def compiled(source, *flags, using=None):
    """The errors, or "". The program lies beside the source."""
    command = [using or compiler(), *STRICT, *flags, source, "-o", source.with_suffix("")]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    return done.stderr[:4000] or ("it failed" if done.returncode else "")


def built_and_run(source, *flags, using=None, given=""):
    errors = compiled(source, *flags, using=using)
    assert not errors, errors
    environment = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}  # there is no heap, and that check needs ptrace
    done = subprocess.run(
        [source.with_suffix("")], input=given.encode(), capture_output=True, env=environment, timeout=300
    )
    assert not done.stderr, done.stderr[:4000].decode(errors="replace")
    return done.returncode, done.stdout.decode()


_DRIVER = r"""
#include "tiling.h"
using tilerules::Int;
static Int next() { long long value = 0; return std::scanf("%lld", &value) == 1 ? value : -1; }
template <class T> void take(T& to) { to = static_cast<T>(next()); }
void take(float& to) { const auto bits = static_cast<std::uint32_t>(next()); std::memcpy(&to, &bits, 4); }
template <Int Most>
void take(tilerules::List<Most>& to) {  // in each of the two ways, by turns
  static Int items[2048], turn = 0;
  const Int count = next();
  to = {};
  for (Int at = 0; at < count; ++at) to.push_back(items[at] = next());
  if (++turn % 3 != 0) to = tilerules::List<Most>(items, count);
}
template <class T> void take(tilerules::Input<T>& to) { T value{}; take(value); to = value; }
template <class T> void maybe(T& to) { if (next()) take(to); }
static void show(const void* data, std::size_t size) {
  std::printf(" x");
  for (std::size_t at = 0; at < size; ++at) std::printf("%02x", static_cast<const unsigned char*>(data)[at]);
}
static void show(const char* text) { show(text, std::strlen(text)); }
static char text[1 << 18];
template <class Result> void report(const Result& r) {
  std::printf(" %d %d", r.ok(), r.overflowed());
  show(text, r.write(text, sizeof text) ? r.data_size() : 0);
  if (!r.ok()) show(r.message(text, sizeof text));
  for (int at = 0; at < r.warning_count(); ++at) show(r.warning(at, text, sizeof text));
  std::printf("\n");
}
"""
_CODES = {"bool": "?", "float32": "f", "int8": "b", "int16": "h", "int32": "i", "int64": "q"}
_CODES |= {"uint8": "B", "uint16": "H", "uint32": "I", "uint64": "Q"}


class Driver:
    """One program that reads calls of any of these tables, and prints what the header answers."""

    def __init__(self, rules, tables, arch=(), as_vendor=False):
        self.rules = rules
        self.header = header_of(tables, arch, rules, "tilerules", as_vendor)
        self.interfaces = {each.table.name: each for each in self.header.interfaces}
        self.numbers = {name: number for number, name in enumerate(self.interfaces)}

    def answers(self, folder, calls, *flags, using=None):
        """Each call is a table, an architecture or chip, and the inputs."""
        (folder / "tiling.h").write_text(self.header.text(), encoding="utf-8")
        (folder / "driver.cpp").write_text(self._source())
        given = "\n".join(" ".join(map(str, self._words(*call))) for call in calls)
        status, printed = built_and_run(folder / "driver.cpp", *flags, using=using, given=given)
        assert status == 0
        return [self._answer(call[0], line.split()) for call, line in zip(calls, printed.splitlines(), strict=True)]

    def interpreted(self, table, arch, inputs):
        """What the reference says, given the facts that the Platform has."""
        target = self.rules.library.hardware.target(arch)
        program = self.rules.program(table, on_platform(target.arch), as_vendor=self.header.as_vendor)
        facts = {f"chip.{name}": value for name, value in target.facts().items()}
        given = {name: facts[name] for name in facts.keys() & program.inputs} | dict(inputs)
        return self.as_answer(table, lambda: interpret(program, given))

    def as_answer(self, table, call):
        try:
            result = call()
        except InputError as error:
            return Answer(refusal=str(error))
        outputs = {name: result[name] for name in result if name != "data" or not self.interfaces[table].has_data}
        return Answer(outputs, bytes(result) if result._layout.struct else None, result.warnings)

    def agree(self, found, wanted):
        """An output that the template lacks is 0 in C++."""
        if f" {NO_NAME}" in (found.refusal or "") and found.refusal != wanted.refusal:
            return (wanted.refusal or "").startswith(found.refusal.partition(str(NO_NAME))[0] + "'")
        outputs = {name: value for name, value in found.outputs.items() if name in wanted.outputs or value}
        return repr(sorted(outputs.items())) == repr(sorted(wanted.outputs.items())) and found[1:] == wanted[1:]

    def _source(self):
        lines, platforms = [_DRIVER], self.header.platforms
        for number, each in enumerate(self.header.interfaces):
            lines += [
                f"static void call{number}(const tilerules::Platform& platform) {{",
                f"{each.namespace}::Inputs in;",
            ]
            lines += [f"maybe(in.{member});" for member in each.members.values()]
            lines.append(f"const auto r = {each.namespace}::run(platform, in);")
            lines += [f"show(&r.{member}, sizeof r.{member});" for member in each.outputs.values()]
            lines += ["show(r.template_name());" if each.templates else 'show("");', "report(r);", "}"]
        lines += ["int main() {", "for (Int table = next(); table >= 0; table = next()) {"]
        archs = ", ".join(f"tilerules::archs::{word}" for word in platforms.archs.values())
        lines += [f"const tilerules::Platform archs[] = {{{archs}}};", "auto platform = archs[next()];"]
        lines += [f"platform.{member} = next();" for member in platforms.facts.values()]
        lines += [f"if (table == {number}) call{number}(platform);" for number in self.numbers.values()]
        return "\n".join([*lines, "}", "}", ""])

    def _words(self, table, arch, inputs):
        interface, platforms = self.interfaces[table], self.header.platforms
        target = self.rules.library.hardware.target(arch)
        program, facts = next(iter(interface.versions.values())).program, target.facts()
        yield from (self.numbers[table], list(platforms.archs).index(target.arch))
        yield from (facts.get(name, -1) for name in platforms.facts)
        assert inputs.keys() <= interface.inputs.keys()
        for name, wanted in interface.inputs.items():
            value = inputs.get(name)
            yield int(value is not None)
            if isinstance(value, str):
                try:
                    value = read_input(program, wanted._replace(choices=tuple(interface.choices.get(name, ()))), value)
                except InputError:  # no enumerator has that name
                    value = NO_NAME
            if value is None:
                continue
            if wanted.kind == "float":
                yield from struct.unpack("<I", struct.pack("<f", value))
            elif wanted.kind == "shape":
                yield from (len(value), *value)
            else:
                yield interface.codes[value] if isinstance(value, str) else int(value)

    def _answer(self, table, words):
        types = self.interfaces[table].output_types
        *values, template, ok, overflowed, data = (
            bytes.fromhex(word[1:]) if word[0] == "x" else word == "1" for word in words[: len(types) + 4]
        )
        messages = tuple(bytes.fromhex(word[1:]).decode() for word in words[len(types) + 4 :])
        if not ok:
            assert overflowed == (OVERFLOW in messages[0]) and not data and not any(map(any, values))
            return Answer(refusal=messages[0])
        pairs = zip(types.items(), values, strict=True)
        outputs = {name: struct.unpack("<" + _CODES[kind], value)[0] for (name, kind), value in pairs}
        return Answer(outputs | ({"template": template.decode()} if template else {}), data or None, messages)
