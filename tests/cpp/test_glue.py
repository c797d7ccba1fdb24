"""The generated tiling function, against the stand-in for the toolkit."""

import struct

import pytest

import tilerules
from conftest import ROOT
from cpp.build import IN_FULL, SANITIZED, built_and_run, tool
from cpp.launch import Context, Tensor, launched

MIB = 1 << 20
ECHO = """
tables:
  my.echo:
    archs: [DAV_2201, DAV_3002, DAV_3510]
    inputs:
      shape: shape
      dtype: [float16, bfloat16, float32]
      bias: optional shape
      origin: shape
      listed: shape = (7,)
      listed_dtype: dtype = int8
      blocks: signed int
      scale: float = 2.0
      flag: bool = false
      mode: {type: [static, dynamic], default: dynamic}
      axes: shape = (9,)
      axis: signed int = -1
      target: {type: [int8, int4], default: int8}
      kind: [plain, biased, strict]
      fixed: int = 6
    context:
      shape: input[0, 2].shape
      dtype: input[0, 2].dtype
      bias: input[1].shape
      origin: output[0].origin_shape
      listed: tensors[3].elements
      listed_dtype: tensors[3].dtype
      blocks: attr[0].int
      scale: attr[1].float
      flag: attr[2].bool
      mode: attr[3].string
      axes: attr[4].list_int
      axis: attr[5].item
      target: attr[6].dtype
      kind: strict if deterministic_level >= 3 else biased if input[1].given and input[1].dtype != int8 else plain
      fixed: default
    require: [{that: prod(shape) > 0, message: "the shape {shape} is 100%s empty"}]
    ensure: [{that: blocks != 13, message: "{blocks} blocks are unlucky"}]
    warn: [{unless: blocks != 2, message: first}, {unless: blocks != 2, message: second}]
    outputs:
      tiling_key: sizeof(dtype)
      int64 block_dim: blocks
      workspace_bytes: 100
      local_memory_bytes: 4096 if flag else 0
    struct: Echo
    data:
      int64 read[16]: >-
        (prod(shape), prod(bias) if given(bias) else -1, prod(origin), sum(listed), sizeof(listed_dtype),
        1 if mode == static else 0, sum(axes), axis, 4 if target == int4 else 8,
        0 if kind == plain else 1 if kind == biased else 2, fixed,
        chip.vector_cores, chip.cube_cores, chip.ub_bytes, chip.usable_ub_bytes, chip.l1_bytes)
      scale: scale
"""
X = Tensor([4, 8], "bfloat16")
USUAL = Context("my.echo", "Ascend910B3", [X, None, X], [Tensor([1], "bool", [3, 5])], [5])
FULL = USUAL._replace(
    inputs=[X, Tensor([3], "float32"), X, [Tensor([2, 3], "int64"), Tensor([], "int64"), Tensor([10], "int64")]],
    attrs=[5, 0.25, True, "static", [1, 2], [-2], 29],
)
REFUSED = [
    (USUAL._replace(broken="context"), "the tiling context is null"),
    (USUAL._replace(broken="platform"), "the tiling context has no platform information"),
    (USUAL._replace(broken="attrs"), "give blocks (a whole number)"),
    (USUAL._replace(broken="data"), "no buffer for the tiling data"),
    (USUAL._replace(broken="workspace"), "no room for a workspace size"),
    (USUAL._replace(broken="status"), "did not take tiling_key"),
    (USUAL._replace(capacity=135), "takes 136 bytes, and its buffer holds 135"),
    (USUAL._replace(chip="Ascend310P3"), "NpuArch is 2002, and this tiling is for DAV_2201, DAV_3002"),
    (USUAL._replace(inputs=[]), "give shape"),
    (USUAL._replace(outputs=[]), "give origin"),
    (USUAL._replace(inputs=[X]), "the tensors of input[0, 2].shape differ"),
    (USUAL._replace(inputs=[X, None, X._replace(shape=[8, 4])]), "the tensors of input[0, 2].shape differ"),
    (USUAL._replace(inputs=[X, None, X._replace(dtype="float16")]), "the tensors of input[0, 2].dtype differ"),
    (USUAL._replace(inputs=[X._replace(dtype="int16")] * 3), "dtype int16 is not supported on DAV_2201"),
    (USUAL._replace(inputs=[X._replace(dtype="string")] * 3), "no dtype for the ge::DataType 13"),
    (USUAL._replace(inputs=[X._replace(shape=[1] * 25)] * 3), "over the limit of 16 axes"),
    (USUAL._replace(inputs=[X._replace(shape=[-1, 8])] * 3), "give the real length"),
    (USUAL._replace(inputs=[X._replace(shape=[0, 8])] * 3), "the shape [0, 8] is 100%s empty"),
    (USUAL._replace(inputs=[X, None, X, [X, X._replace(dtype="int8")]]), "input 3 differ in their dtypes"),
    (USUAL._replace(inputs=[X, None, X, [X._replace(shape=[-1, -1])]]), "an axis of length -1"),
    (USUAL._replace(inputs=[X, None, X, [X._replace(shape=[2**32, 2**32])]]), "more elements than 64 bits"),
    (USUAL._replace(inputs=[X, None, X, [X] * 17]), "listed is over the limit of 16"),
    (USUAL._replace(attrs=[-5]), "block_dim is -5, which the tiling context cannot hold"),
    (USUAL._replace(attrs=[2**32]), "block_dim is 4294967296, which"),
    (USUAL._replace(attrs=[13]), "a promise is broken: 13 blocks are unlucky; the table my.echo is at fault"),
    (USUAL._replace(attrs=[5, 1.0, True, "%n"]), "mode must be static or dynamic, not '%n'"),
    (USUAL._replace(attrs=[*FULL.attrs[:5], [1, 2]]), "attribute 5 has several items"),
    (USUAL._replace(attrs=[*FULL.attrs[:6], 2**32 + 2]), "no dtype for the ge::DataType 4294967298"),
    (USUAL._replace(attrs=[*FULL.attrs[:6], 1]), "target float16 is not supported"),
]


@pytest.mark.parametrize("using", ["g++", "clang++"] if IN_FULL else [None])
def test_each_source_and_each_fault(write, using):
    path = write(ECHO)
    answered = [
        USUAL,
        FULL,
        USUAL._replace(attrs=[2, 2.0, False, "dynamic", [], []], deterministic_level=3),
        USUAL._replace(chip="Ascend950PR_9599", facts={"vector_cores": 3, "cube_cores": 2, "ub_bytes": 1000}),
        USUAL._replace(chip="Ascend310B1"),
    ]
    contexts = [*answered, *(context for context, _ in REFUSED)]
    flags = SANITIZED if IN_FULL else []
    answers = launched(tilerules.load(path), path.parent, contexts, *flags, using=using and tool(using))
    usual, full, warned, other, small = answers[: len(answered)]
    chip = (40, 20, 196608, 196352, 524288)
    assert struct.unpack("<16qf4x", usual.data) == (32, -1, 15, 0, 1, 0, 9, -1, 8, 0, 6, *chip, 2.0)
    assert struct.unpack("<16qf4x", full.data) == (32, 3, 15, 17, 8, 1, 3, -2, 4, 1, 6, *chip, 0.25)
    assert struct.unpack("<16qf4x", warned.data)[6:10] == (0, -1, 8, 2)
    assert struct.unpack("<16qf4x", other.data)[11:15] == (3, 2, 1000, 1000)
    assert [*usual.outputs.values()] == [2, 5, 16 * MIB + 100, 0, 0] and full.outputs["local_memory_bytes"] == 4096
    assert small.outputs["workspace_bytes"] >= 2 * MIB + 100
    assert usual.warnings == () and warned.warnings == ("my.echo: first", "my.echo: second")
    for found, (_, words) in zip(answers[len(answered) :], REFUSED, strict=True):
        assert found.refusal.startswith("my.echo: ") and words in found.refusal


EVERYWHERE = """
tables:
  my.any:
    archs: [ALL]
    inputs: {dtype: dtype}
    context: {dtype: "input[0].dtype"}
    warn: [{unless: "false", message: "{dtype}"}]
    outputs: {block_dim: {by_arch: {NUMBERS}}}
"""


def test_every_architecture_and_dtype_is_mapped(write):
    shipped = tilerules.load()
    archs, dtypes = shipped.architectures(), list(shipped.library.dtypes.bits)
    numbers = ", ".join(f"{arch}: {arch[4:]}" for arch in archs)
    path = write(EVERYWHERE.replace("ALL", ", ".join(archs)).replace("NUMBERS", numbers))
    contexts = [Context("my.any", "Ascend910B3", [Tensor([1], dtype)]) for dtype in dtypes]
    contexts += [contexts[0]._replace(facts={"arch": arch}) for arch in (*archs, "DAV_65535")]
    *answers, unknown = launched(tilerules.load(path), path.parent, contexts)
    assert [found.warnings for found in answers[: len(dtypes)]] == [(f"my.any: {dtype}",) for dtype in dtypes]
    assert [f"DAV_{found.outputs['block_dim']}" for found in answers[len(dtypes) :]] == archs
    assert "NpuArch is 65535" in unknown.refusal


TABLE = """
tables:
  my.op:
    archs: [DAV_2201]
    inputs: {shape: shape, mode: {type: [fast, exact], default: fast}}
    outputs: {block_dim: "prod(shape) if mode == fast else 1"}
    context:
      shape: input[0].shape
      mode: attr[0].string
"""


@pytest.mark.parametrize(
    ("old", "new", "place", "message"),
    [
        ("input[0].shape", "inputs[0].shape", "7:14", "did you mean input?"),
        ("input[0].shape", "input[0].shap", "7:14", "did you mean shape?"),
        ("input[0].shape", "input[0]", "7:14", "add .shape, .origin_shape"),
        ("input[0].shape", "input[x].shape", "7:20", "give the index"),
        ("input[0].shape", "input[-1].shape", "7:20", "give the index"),
        ("input[0].shape", "input 0", "7:20", "cannot read"),
        ("input[0].shape", "input[0].shape[1:]", "7:14", "do arithmetic under `values`"),
        ("input[0].shape", "input[0].dtype", "7:14", "is a dtype; give a shape or list here, such as input[0].shape"),
        ("input[0].shape", "default", "7:14", "shape has no default"),
        ("attr[0].string", "attr[0].int", "8:13", "is a whole number; give a choice here"),
        ("attr[0].string", "fast if attr[0].int else exact", "8:21", "give true or false here"),
        ("attr[0].string", "fast if attr[0].bool else exactly", "8:39", "did you mean exact?"),
        ("attr[0].string", "fast if input[0].dtype < int8 else exact", "8:21", "`<` cannot compare a dtype"),
        ("mode: attr[0].string", "mode: default\n      mood: default", "9:13", "did you mean mode?"),
        ("      mode: attr[0].string\n", "", "4:28", "add `mode: attr[0].string`, or `mode: default`"),
        ("attr[0].string", "default\n      workspace_bytes: 16", "9:24", "write `workspace_bytes: whole`"),
    ],
)
def test_a_mistake_in_the_context_has_its_place_and_fix(cli, write, old, new, place, message):
    path = write(TABLE.replace(old, new))
    run = cli("export", "my.op", "--rules", path, "-o", path.parent / "a.h", "--gert", path.parent / "b.h")
    assert run.status == 2 and f"{path}:{place}: " in run.err and message in run.err
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        (TABLE.partition("    context")[0], 2, "add `context` to the table at"),
        (TABLE.replace("block_dim", "blockDim"), 2, "needs the output block_dim"),
        (TABLE + "      workspace_bytes: whole\n", 2, "needs the output workspace_bytes"),
        (TABLE.replace("{block_dim", "{tiling_key: 1 > 0, block_dim"), 2, "a whole number for tiling_key"),
        (TABLE.replace("{block_dim", "{workspace_size: 1, block_dim"), 0, "did you mean workspace_bytes?"),
        (TABLE + "architectures: {LAB: {like: DAV_2201}}\n", 0, "the runtime cannot report LAB"),
        (TABLE.replace("else 1", "else chip.lanes") + "facts: {chip.lanes: {about: x}}\n", 0, "not report chip.lanes"),
    ],
)
def test_what_the_runtime_would_miss_is_named(cli, write, text, status, message):
    path = write(text)
    run = cli("export", "my.op", "--rules", path, "-o", path.parent / "a.h", "--gert", path.parent / "b.h")
    assert run.status == status and message in run.err


# As the toolkit generates it: no padding at the end, and each name global too.
KERNEL_TILING = """
#include <cstdint>
namespace AscendC::tiling {
struct SoftMaxTiling {
  std::uint32_t srcM = 0, srcK = 0, srcSize = 0, outMaxM = 0, outMaxK = 0, outMaxSize = 0, splitM = 0, splitK = 0;
  std::uint32_t splitSize = 0, reduceM = 0, reduceK = 0, reduceSize = 0, rangeM = 0, tailM = 0, tailSplitSize = 0;
  std::uint32_t tailReduceSize = 0;
};
struct RmsNormTiling;
}
using AscendC::tiling::SoftMaxTiling;
"""
KERNEL = """
#include "structs.h"
using namespace tilerules::my_gating;
static int SoftMax(const SoftMaxTiling& tiling) { return static_cast<int>(tiling.splitM); }
int main() { return SoftMax(GatingTiling{}.softmax) + static_cast<int>(tilerules::my_own::RmsNormTiling{}.mine); }
"""


def test_the_kernel_gets_the_structs_of_the_toolkit(cli, write, tmp_path):
    own = write("tables: {my.own: {archs: [DAV_2201], outputs: {n: 1}, struct: RmsNormTiling, data: {mine: 1}}}")
    rules = ["--rules", ROOT / "examples/gating.yaml", "--rules", own, "--arch", "A2"]
    assert cli("export", "my.gating", "my.own", *rules, "--structs", tmp_path / "structs.h").status == 0
    write(KERNEL_TILING, "kernel_tiling/kernel_tiling.h")
    assert built_and_run(write(KERNEL, "kernel.cpp")) == (0, "")
