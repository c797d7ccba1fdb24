"""The header as its users meet it. Expected values are the docs', or worked by hand."""

import itertools
import os
import re
import subprocess
import sys

import pytest

import tilerules
from conftest import ROOT, table_text
from cpp.build import IN_FULL, OVERFLOW, SANITIZED, Driver, built_and_run, compiled, compiler, tool
from tilerules import InputError
from tilerules.backends.cpp.names import is_reserved

COMPILERS = ["g++", "clang++"] if IN_FULL else [None]
CHECKED = SANITIZED if IN_FULL else []

USE = r"""
#include "gating.h"
#include "norm.h"
#include "size.h"
#include "other.h"
#include "structs.h"
#define EXPECT(test) if (!(test)) std::printf("line %d\n", __LINE__)
using namespace tilerules;

constexpr auto size(Shape shape, Platform platform = chips::Ascend910B1) {
  softmax_size::Inputs in;
  in.shape = shape;
  in.dtype = Dtype::float16;
  return softmax_size::run(platform, in);
}
static_assert(size({8, 1024}).min_bytes == 4416 && !size({8, 1024}).warned() && size({8, 1000}).warned());
static_assert(!size({8, 0}).ok() && size({8, 0}).max_bytes == 0 && size({INT64_MAX, 2}).overflowed());
static_assert(!size({8, 1024}, Platform{}).ok() && size({1, 1, 1, 1, 2, 4, 1024}).max_bytes == 35328);
static_assert(!size({8, 1024}, archs::LAB_X).ok() && chips::LabChip1.vector_cores == 96);

constexpr auto gating(Shape shape, Platform platform = chips::Ascend910B3) {
  my_gating::Inputs in;
  in.shape = shape;
  in.dtype = Dtype::float32;
  return my_gating::run(platform, in);
}
static_assert(gating({4096, 256}).data.whole_rows.softmax.splitM == 34 && gating({4096, 256}).data_size() == 72);
static_assert(gating({8, 32768}).template_ == my_gating::Template::cut_rows && sizeof(my_gating::GatingTiling) == 72);
static_assert(acme::ops::chips::Ascend910B3.vector_cores == 40);

int main() {
  char text[200];
  const auto is = [](const char* found, const char* wanted) { return std::strcmp(found, wanted) == 0; };
  const auto has = [](const char* found, const char* wanted) { return std::strstr(found, wanted) != nullptr; };
  op_add_rms_norm::Inputs in;
  EXPECT(has(run(chips::Ascend910B1, in).message(), "give shape"));
  const int axes[] = {8, 4096};
  in.shape = Shape{axes, 2};
  in.gamma_shape = Shape{1, 4096};
  in.dtype = Dtype::float16;
  in.mode = decltype(in.mode)::pre;
  const auto r = op_add_rms_norm::run(chips::Ascend910B1, in);
  EXPECT(r.ok() && !r.warned() && is(r.message(), "") && r.tiling_key == 113 && r.block_dim == 8);
  EXPECT(r.data_size() == 80 && r.write(text, 80) && !r.write(text, 79) && !r.write(nullptr, 80));
  in.dtype = Dtype::bool_;
  EXPECT(has(run(chips::Ascend910B1, in).message(text, sizeof text), "dtype bool is not supported on DAV_2201"));
  EXPECT(!run(chips::Ascend910B1, in).write(text, sizeof text));

  Platform platform = archs::DAV_2201;
  EXPECT(has(gating({4096, 256}, platform).message(), "does not state chip.vector_cores"));
  platform.vector_cores = 8;
  EXPECT(gating({4096, 256}, platform).block_dim == 8);
  platform.vector_cores = -8;
  EXPECT(has(gating({4096, 256}, platform).message(), "cannot be negative"));
  EXPECT(has(gating({4096, 256}, archs::DAV_3510).message(), "not exported for DAV_3510"));
  EXPECT(has(gating({4096, 256}, archs::DAV_2002).message(), "has no rules for DAV_2002"));

  const auto empty = size({8, 0});
  EXPECT(has(empty.message(), "shape {shape} holds") && has(empty.message(text, sizeof text), "shape [8, 0] holds"));
  EXPECT(is(empty.message(text, 8), "softmax") && is(empty.message(text, 1), "") && is(empty.message(nullptr, 0), ""));
  EXPECT(is(size({8, 1000}).warning(1), "") && is(size({8, 1000}).warning(-1, text, sizeof text), ""));
  EXPECT(has(size(Shape(axes, 17)).message(), "16 axes") && has(size(Shape(axes, -1)).message(), "16 axes"));
}
"""


@pytest.mark.parametrize("using", COMPILERS)
def test_headers_of_different_rules_work_together(tmp_path, cli, monkeypatch, using):
    monkeypatch.chdir(tmp_path)
    overlays = ["--rules", ROOT / "examples/gating.yaml", "--rules", ROOT / "examples/lab_chip.yaml"]
    for words in (
        ["op.add_rms_norm", "softmax.size", "--arch", "A2", "-o", "norm.h"],
        ["softmax.size", "--arch", "A2", "-o", "size.h"],
        ["my.gating", *overlays, "--arch", "A2", "-o", "gating.h", "--structs", "structs.h"],
        ["softmax.size", "--arch", "A5", "--namespace", "acme::ops", "-o", "other.h"],
    ):
        assert cli("export", *words) == (0, "", "")
    (tmp_path / "use.cpp").write_text(USE)
    assert built_and_run(tmp_path / "use.cpp", *CHECKED, using=using and tool(using)) == (0, "")


def test_two_versions_of_a_table_do_not_mix(tmp_path):
    (tmp_path / "use.cpp").write_text("".join(tilerules.export("softmax.size", arch=arch) for arch in ("A2", "A5")))
    assert "two headers differ in softmax.size" in compiled(tmp_path / "use.cpp", "-E")


HOSTILE = r"""
dtypes: {register: 3}
architectures: {9x.y+z: {like: DAV_2201}}
facts: {chip.class: {about: "ends */ \\"}}
chips: {NULL-1: {arch: 9x.y+z, ub_bytes: 1024, class: 7}, EOF: {arch: DAV_2201, ub_bytes: 1024, class: 8}}
tables:
  detail:
    about: "行尾 */ ??/\n#error about \\"
    archs: [DAV_2201]
    inputs:
      errno: {type: int, about: "\\"}
      Inputs: {type: [new, new_, NAN, Name], default: NAN}
      notes: shape
      std: dtype
      steps: bool = false
    require:
      - that: errno != 1
        message: "形状 {notes} \" ); #error ??/ */ %s %n \\ \u202e \x7f {Inputs} {std} {steps} \\"
    warn: [{unless: errno != 2, message: "注意：{errno}"}]
    values: {linux: errno + 1, add: linux * linux, INT_MAX: add * chip.ub_bytes, table: INT_MAX + len(notes)}
    outputs: {ok: table, ok_: add, write: sizeof(std), Result: Inputs == Name, stdin: Inputs == new_}
    templates:
      INT64_C: {when: errno == 3 and steps, struct: Other, data: {a: 1}}
      default: {when: steps, struct: Result, data: {int: 1, Result: 2, Shape: {struct: Shape, data: {uint8 std: 3}}}}
      Template: {struct: Result, data: {uint8 padding_at_1: errno % 7, int64 assert: 2}}
"""


@pytest.mark.parametrize("using", COMPILERS)
def test_text_stays_text(write, using):
    path = write(HOSTILE)
    driver = Driver(tilerules.load(path), ["detail"])
    inputs = [
        {"errno": errno, "Inputs": choice, "notes": (3, 4), "std": dtype, "steps": steps}
        for errno, steps in itertools.product((1, 2, 3), (False, True))
        for choice, dtype in (("new", "register"), ("new_", "bool"), ("Name", "float16"))
    ]
    calls = [("detail", chip, given) for chip in ("NULL-1", "EOF") for given in inputs]
    answers = driver.answers(path.parent, calls, "-std=gnu++17", "-include", "cmath", "-include", "cerrno", using=using)
    assert all(driver.agree(found, driver.interpreted(*call)) for call, found in zip(calls, answers, strict=True))
    assert "形状 [3, 4]" in answers[0].refusal and "形状" in driver.header.text() and answers[6].warnings
    assert not re.search(r"(?m)^\s*#error about|\\$|\u202e", driver.header.text())


def test_no_macro_of_the_standard_library_is_taken_for_a_name():
    includes = "".join(f"#include <{name}>\n" for name in ("cerrno", "cfloat", "climits", "cmath", "cstdint", "cstdio"))
    command = [compiler(), "-std=c++17", "-dM", "-E", "-xc++", "-"]
    macros = re.findall(
        r"#define ([A-Z]\w*) ", subprocess.run(command, input=includes, capture_output=True, text=True).stdout
    )
    # Another C library has some of its own, but not these.
    assert [
        name for name in macros if re.match(r"U?INT|DBL|FLT|SEEK|SIZE|NULL|EOF|NAN", name) and not is_reserved(name)
    ] == []
    assert "INT64_MAX" in macros


EDGES = """
tables:
  edge.inputs:
    archs: [DAV_2201, DAV_3510]
    inputs:
      n: int
      shape: shape
      dtype: {by_arch: {DAV_2201: [float16], DAV_3510: [float16, int8]}}
      mode: {by_arch: {DAV_2201: [a], DAV_3510: [a, b]}, default: a}
      k: signed int = 5 // n
      cores: int = chip.vector_cores - 41
      other: shape = shape[1:]
      scale: optional float
      fixed: shape = (2, 3)
    warn: [{unless: not given(scale), message: "{scale} and {float32_div(k, 3)}"}]
    outputs:
      int64 quotient: k // -2
      int64 rest: k % -2
      int64 up: ceil_div(k, -1) if k < -5 else align_up(k, -4)
      uint64 top: pow2(64) - 1
      below: k < pow2(64) and min(n, pow2(70)) % pow2(64) == n
      int64 size: prod(shape) + len(other) + cores + sum(fixed)
      rounded: float32_div(n, 1)
  edge.search:
    archs: [DAV_2201]
    inputs: {n: int, cols: int}
    values:
      tile:
        largest: {from: 1, to: 4}
        buffers: {x: {shape: [1 + candidate * cols * cols % 2], dtype: float32}}
        otherwise: 0
    outputs:
      tile_rows: tile
      found: {first_of: "count_up(0, n)", where: candidate == n - 1, otherwise: 0}
"""


@pytest.mark.parametrize("using", COMPILERS)
def test_edges(write, using):
    path = write(EDGES)
    driver = Driver(tilerules.load(path), ["edge.inputs", "edge.search"])
    floats = [0.0, -0.0, 0.1, 1e-4, 1e-5, 1e-45, 16777216.0, 1e15, 1e16, -123.456, 3.4028234663852886e38]
    changes = [{}, {"n": -1}, {"n": -2}, {"n": 0}, {"n": 0, "k": -7}, {"k": 7}, {"k": -(2**63) + 1}, {"cores": 0}]
    changes += [{"n": 2**60 + 2**36 + 1}, {"dtype": "int8"}, {"dtype": "nothing"}, {"mode": "b"}, {"mode": "c"}]
    changes += [{"shape": shape} for shape in ((), (2, -1), (1,) * 16, (1,) * 17, (2**62, 4, 0), (0, 1, 1, 1, -3))]
    changes += [{"scale": scale} for scale in (*floats, float("inf"), float("-inf"), float("nan"))]
    usual = {"n": 2, "shape": (2, 3), "dtype": "float16"}
    inputs = [usual | change for change in changes] + [{}, {"n": 1}, {"n": 1, "dtype": "float16"}]
    calls = [("edge.inputs", arch, given) for arch in ("910B1", "910B3", "A2", "950PR_9599") for given in inputs]
    calls += [("edge.search", "910B1", {"n": n, "cols": 3}) for n in (5, 10**9)]
    past = [("edge.inputs", "910B1", usual | change) for change in ({"k": -(2**63)}, {"shape": (2**32, 2**31)})]
    past.append(("edge.search", "910B1", {"n": 1, "cols": 2**31}))  # not just the candidates 2 to 4
    answers = driver.answers(path.parent, calls + past, *CHECKED, using=using)
    for call, found in zip(calls, answers, strict=False):
        assert driver.agree(found, driver.interpreted(*call)), (call, found, driver.interpreted(*call))
    assert all(OVERFLOW in found.refusal for found in answers[len(calls) :])
    assert answers[5].outputs | {"quotient": -4, "rest": -1, "up": 4, "top": 2**64 - 1} == answers[5].outputs
    assert "over the limit" in answers[len(calls) - 1].refusal


# Each is near a form that the writer shortens, on either side of what allows that.
SHORTENED = [
    "max(a * b, b) + 9 * max(a * b * 4, b * 4) + 99 * min(a + b, a) + 999 * min(a * c, max(a, b) * c)",
    "(1 if min(a, b) <= b else 0) + (2 if a < max(b, c) else 0) + (4 if a * b >= b else 0) + (8 if a > a + b else 0)",
    "a // b * b + a % b + 99 * (a // b * c + a % b) + 999 * (c // b * b + a % b) if b != 0 else 0",
    "align_up(align_up(a, 4), 2) + 99 * align_up(align_up(a, 2), 4) + 999 * (align_up(a, 6) % 4 + align_up(a, 4) % 4)",
    "(1 if a > 0 and b % 2 == 0 and not c < 2 else 0) + (2 if b != 0 and a // b > 1 else 0)",
    "min((a * b * 2 + c) // 2 // b, a) + 99 * min(a % b, a) + 999 * min(a // b * c, a * c) if b != 0 else 0",
    "max(c - a, b) + 99 * max(c - b, a * 2) + 999 * min(b * a, c * a) + (9999 if c > a + b else 0)",
    "prod(shape[:a]) + (float32_bits(float32_div(1, b)) if b != 0 else 0)",
    "0 if 0 in shape else max(prod(shape[:b]) * 3, 3) + (prod(shape) - 1) % 4",
]


def test_shortened_forms_keep_their_values(write):
    outputs = "".join(f"\n      int64 x{at}: {text}" for at, text in enumerate(SHORTENED))
    tables = {"signed": "true", "natural": "a >= 0 and b >= 0 and c >= 0", "positive": "a > 0 and b > 0 and c > 0"}
    tables |= {"ordered": "a + b <= c", "not_ordered": "not a + b <= c and b <= c and a >= 0"}
    text = "".join(
        f"  {name}.forms:\n    archs: [DAV_2201]\n"
        f"    inputs: {{a: signed int, b: signed int, c: signed int, shape: shape}}"
        f"\n    require: [{{that: {test}, message: out of range}}]\n    outputs:{outputs}\n"
        for name, test in tables.items()
    )
    path = write(f"tables:\n{text}")
    driver = Driver(tilerules.load(path), [f"{name}.forms" for name in tables])
    shapes = itertools.cycle([(), (2,), (2, 0), (2, 3), (2, 3, 5), (2**31, 3), (2, 3, 5, 7), (2, 3, 5, 7, 11)])
    numbers = itertools.product((-3, -1, 0, 1, 2, 3, 5), repeat=3)
    inputs = [{"a": a, "b": b, "c": c, "shape": next(shapes)} for a, b, c in numbers]
    calls = [(f"{name}.forms", "A2", given) for name in tables for given in inputs]
    for call, found in zip(calls, driver.answers(path.parent, calls), strict=True):
        assert driver.agree(found, driver.interpreted(*call)), call


def test_shared_values_and_long_rows_stay_small(write):
    values = "v0: n * n\n" + "".join(
        f"v{at}: v{at - 1} * 3 if n % {at + 1} == 0 else v{at - 1} + 1 if n % {at + 2} == 0 else 7\n"
        for at in range(1, 25)
    )
    rows = "".join(f"\n  - {{when: n * n == {at * at}, then: n * {at}}}" for at in range(300))
    path = write(table_text(f"{values}rows:{rows}\n  - otherwise: 0", "v24 + rows", "{n: int}"))
    driver = Driver(tilerules.load(path), ["toy.size"])
    assert driver.header.text().count("\n") < 4000
    calls = [("toy.size", "A2", {"n": n}) for n in (0, 1, 25, 26, 299, 300, 600, 650)]
    for call, found in zip(calls, driver.answers(path.parent, calls), strict=True):
        assert driver.agree(found, driver.interpreted(*call)) and not found.refusal


def test_a_table_that_is_too_large_is_named(monkeypatch):
    monkeypatch.setattr("tilerules.backends.cpp.blocks.MOST_STEPS", 20)
    with pytest.raises(InputError, match="softmax.size cannot be exported: .* simplify or split it"):
        tilerules.export("softmax.size")


def test_needless_checks_are_dropped(write):
    text = table_text(output="n * n // 3", inputs="{n: int}")
    assert "multiply(n, n" in tilerules.export("toy.size", rules=tilerules.load(write(text)))
    bounded = tilerules.load(write(text + "    require: [{that: n < 1000, message: too many}]\n"))
    body = tilerules.export("toy.size", rules=bounded).partition("// On ")[2]
    assert "over(n * n, 3)" in body and "overflow" not in body


def test_the_same_rules_give_the_same_bytes(tmp_path):
    (tmp_path / "gating.yaml").write_bytes((ROOT / "examples/gating.yaml").read_bytes().replace(b"\n", b"\r\n"))
    command = [sys.executable, "-m", "tilerules", "export", "op.add", "my.gating", "--rules", tmp_path / "gating.yaml"]
    printed = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7", "LC_ALL": "C"}
    ).stdout
    text = tilerules.export(["my.gating", "op.add"], rules=tilerules.load(ROOT / "examples/gating.yaml"))
    assert printed == text.encode() and str(ROOT) not in text
