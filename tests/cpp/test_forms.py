"""Long lists, declared structs, template keys, floats and `largest`, in C++."""

import itertools
import random
import struct

import pytest

import tilerules
from cpp.build import IN_FULL, SANITIZED, Driver, built_and_run, tool
from cpp.launch import Context, Tensor, launched

COMPILERS = ["g++", "clang++"] if IN_FULL else [None]
CHECKED = SANITIZED if IN_FULL else []

FORMS = """
structs:
  Tail: {layout: c, fields: [uint16 count, uint8 spare]}
  Scan:
    layout: c
    fields: [uint8 tensors, Tail tail, "int16 steps[3]", float32 scale, "int64 sizes[200]",
      "int32 starts[64]", Tail last]
  Odd: {layout: c, fields: [Tail tail, uint8 flag]}
tables:
  my.scan:
    archs: [DAV_2201]
    inputs:
      sizes: list[200]
      steps: signed list[3] = (1, -2)
      cores: int = chip.vector_cores
    values:
      share: ceil_div(sum(sizes), 40)
    outputs: {block_dim: cores}
    templates:
      empty: {when: len(sizes) == 0, struct: Odd, data: {flag: 7}}
      full:
        struct: Scan
        data:
          last: {struct: Tail, data: {spare: 9}}
          tail: {struct: Tail, data: {count: sum(sizes) % 8}}
          tensors: len(sizes)
          scale: 0.5
          steps: steps
          sizes: sizes
          starts: (i * share for i in count_up(0, cores))
  my.lists:
    archs: [DAV_2201]
    inputs:
      long: signed list[1024]
      shape: shape = (2, 3)
      more: optional list[20]
      few: list[2] = shape
      n: int = 0
    values:
      joined: (long if n % 2 == 0 else shape) + (more if given(more) else ()) + few
      counted: (i * i for i in count_up(0, n) if i % 3 != 1)
    warn: [{unless: n != 5, message: "{long} and {counted}"}]
    outputs:
      int64 total: sum(joined) + sum(counted) + prod(long[:2])
      int64 ends: joined[0] - joined[-1] + max(joined) - min(joined[1:] + (0,))
      flags: (1 if 0 in long else 0) + (2 if long == shape else 0) + (4 if all(x > 0 for x in long) else 0)
      called: my.rank(shape=long if n == 7 else shape).rank
    struct: Rows
    data:
      int16 rows[2][24]: (counted[:24], long[-24:])
  my.rank: {archs: [DAV_2201], inputs: {shape: shape}, outputs: {rank: len(shape)}}
  my.key:
    archs: [DAV_2201]
    inputs: {twice: bool, mode: int, dtype: dtype}
    outputs:
      uint64 tiling_key:
        key_of:
          - {bool: twice}
          - {uint: mode, bits: 4, values: [{from: 0, to: 3}, 8, 16]}
          - {dtype: dtype, values: {float16: 10, float32: 20}}
  my.floats:
    archs: [DAV_2201]
    inputs: {x: float, n: int}
    values: {TENTH: 0.1}
    outputs:
      root: float32_sqrt(x)
      product: float32_mul(x, float32_mul(n, TENTH))
      scale: float32_div(1, float32_sqrt(n))
      either: TENTH if x > 2.5 else -1e-3
"""


@pytest.mark.parametrize("using", COMPILERS)
def test_each_form_answers_as_the_interpreter_does(write, using):
    path, rng = write(FORMS), random.Random(0)
    driver = Driver(tilerules.load(path), ["my.scan", "my.lists", "my.key", "my.floats"])
    scans = [{"sizes": tuple(range(count))} for count in (0, 1, 16, 17, 200, 201, 300)]
    scans += [{"sizes": (5,) * 30 + (-2,)}, {"sizes": (2**33,)}, {}]
    scans += [{"sizes": (80,), "cores": cores} for cores in (0, 64, 65, 1024, 1025, 2**62)]
    scans += [{"sizes": (80,), "steps": steps} for steps in ((), (-32768, 2, 3), (1, -32769), (1, 2, 3, 4))]
    lists = [
        {"long": tuple(rng.choices(range(-9, 99), k=count)), "n": n} | change
        for count in (0, 2, 17, 1002, 1022, 1023, 1025)
        for n in (0, 5, 7, 1024, 1025)
        for change in ({}, {"more": (1,) * 20}, {"more": (1,) * 21}, {"shape": (1, 2, 3)}, {"few": ()})
    ]
    keys = [{"twice": True, "mode": mode, "dtype": dtype} for mode in (3, 4, 16) for dtype in ("float32", "int8")]
    bits = [0, 1, 1 << 31, 0x7F7FFFFF, 0xBF800000, *(rng.randrange(0x7F800000) for _ in range(300))]
    floats = [{"x": struct.unpack("<f", struct.pack("<I", x))[0], "n": rng.randrange(200)} for x in bits]
    tables = {"my.scan": scans, "my.lists": lists, "my.key": keys, "my.floats": floats}
    calls = [(table, "910B3", given) for table, inputs in tables.items() for given in inputs]
    answers = driver.answers(path.parent, calls, *CHECKED, using=using and tool(using))
    for call, found in zip(calls, answers, strict=True):
        assert driver.agree(found, driver.interpreted(*call)), (call, found, driver.interpreted(*call))
    assert "over the limit of 200" in answers[5].refusal and "starts" in answers[12].refusal
    assert answers[calls.index(("my.key", "910B3", keys[4]))].outputs == {"tiling_key": 1 | 5 << 1 | 20 << 5}


PLAIN = """
#include "tiling.h"
struct Tail { std::uint16_t count; std::uint8_t spare; };
struct Scan {
  std::uint8_t tensors; Tail tail; std::int16_t steps[3]; float scale; std::int64_t sizes[200]; std::int32_t starts[64];
  Tail last;
};
struct Odd { Tail tail; std::uint8_t flag; };
static Scan scan;  // so its padding is 0
static_assert(sizeof(tilerules::Shape) == 18 * 8 && sizeof(tilerules::my_scan::Odd) == sizeof(Odd));

int main() {
  tilerules::my_scan::Inputs in;
  in.cores = 2;
  for (int at = 0; at < 200; ++at) in.sizes.push_back(scan.sizes[at] = at);
  scan.tensors = 200, scan.tail.count = 4, scan.steps[0] = 1, scan.steps[1] = -2, scan.scale = 0.5f;
  scan.starts[1] = 498, scan.last.spare = 9;
  const auto r = run(tilerules::chips::Ascend910B3, in);
  char bytes[sizeof scan];
  if (r.data_size() != sizeof scan || !r.write(bytes, sizeof bytes)) return 1;
  if (std::memcmp(bytes, &scan, sizeof scan) != 0) return 2;
  in.sizes.push_back(1);
  std::puts(run(tilerules::chips::Ascend910B3, in).message());
}
"""


@pytest.mark.parametrize("using", COMPILERS)
def test_a_declared_struct_has_the_bytes_of_a_plain_one(write, using):
    write(tilerules.export("my.scan", rules=tilerules.load(write(FORMS))), "tiling.h")
    source = write(f"{PLAIN}static_assert(tilerules::List<1024>{{{'1, ' * 1023}7}}[1023] == 7);", "plain.cpp")
    assert built_and_run(source, using=using and tool(using)) == (0, "my.scan: sizes is over the limit of 200 items\n")


SEARCHES = """
tables:
  my.cube:
    archs: [DAV_2201, DAV_3510]
    inputs: {k: int, n: int}
    context: {k: "attr[0].int", n: "attr[1].int"}
    outputs:
      block_dim:
        largest: {from: 16, to: 4096, step: 16}
        require: [{that: candidate != 48, message: not that one}]
        buffers:
          a: {memory: L1, shape: [candidate, k], dtype: float16, copies: 8}
          left: {memory: L0A, shape: [candidate, 64], dtype: float16}
          sums: {memory: L0C, shape: [candidate, n], dtype: float32}
          scores: {shape: [candidate, n], dtype: float32, phase: softmax}
          out: {shape: [candidate, 128], dtype: float32, phase: store}
  my.by_cores:
    archs: [DAV_2201]
    outputs:
      rows:
        largest: {from: 1, to: 64}
        buffers: {partial: {shape: [chip.vector_cores if candidate > 8 else 1, 8], dtype: float32}}
        otherwise: 0
  my.groups:
    archs: [DAV_2201]
    inputs: {group: int}
    outputs:
      rows:
        largest: {from: 1, to: 64}
        buffers:
          row_scales: {shape: [candidate, "ceil_div(candidate, group)"], dtype: float16}
          block_scales: {shape: ["ceil_div(candidate, group)", "ceil_div(candidate, group)"], dtype: float16}
"""


def test_largest_and_a_tiling_of_no_rows(write):
    path = write(SEARCHES)
    driver = Driver(tilerules.load(path), ["my.cube", "my.by_cores", "my.groups", "softmax.tiling"], ["A2", "A5"])
    calls = [("my.by_cores", "A2", {}), ("my.by_cores", "910B3", {})]
    calls += [("my.groups", "910B3", {"group": group}) for group in (1024, 2**40)]
    calls.append(("softmax.tiling", "910B3", {"shape": (8, 1024), "dtype": "float16", "workspace_bytes": 64}))
    sizes = itertools.product((16, 100, 600, 4000), repeat=2)
    calls += [("my.cube", chip, {"k": k, "n": n}) for k, n in sizes for chip in ("910B3", "950PR_9599", "A2", "A5")]
    answers = driver.answers(path.parent, calls)
    for call, found in zip(calls, answers, strict=True):
        assert driver.agree(found, driver.interpreted(*call)), (call, found)
    assert "does not state chip.vector_cores" in answers[0].refusal and "hold no row" in answers[4].refusal
    assert [found.outputs["rows"] for found in answers[1:4]] == [64, 64, 64]


def test_largest_takes_each_memory_from_the_runtime(write):
    path, usual = write(SEARCHES), Context("my.cube", "Ascend910B3", [Tensor([1], "int8")], attrs=[16, 16])
    # A row takes 512 bytes of UB, 256 of L1, 128 of L0A and 64 of L0C.
    # The runtime keeps 256 bytes of UB and of L1, and the API 8,192 of UB.
    facts = [{}, {"ub_bytes": 256 + 8192 + 80 * 512}, {"l1_bytes": 112 * 256}, {"l0a_bytes": 8192}, {"l0c_bytes": 3072}]
    answers = launched(tilerules.load(path), path.parent, [usual._replace(facts=each) for each in facts])
    assert [found.outputs["block_dim"] for found in answers] == [352, 80, 96, 64, 32]
