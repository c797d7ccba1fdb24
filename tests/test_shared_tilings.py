"""Made-up operators that include the elementwise and broadcast tilings. Expected values are worked by hand."""

import struct

import pytest

import tilerules
from tilerules import InputError, RuleError

CHIP = "Ascend950PR_950z"  # 8 vector cores, and 253,952 bytes of UB

SQUARE = """
tables:
  my.square:
    include: [op.elementwise]
    archs: [DAV_3510]
    inputs: {shape: shape, dtype: [float16, float32]}
    values:
      buffers: 5
      widest_bytes: sizeof(float32)
      narrowest_bytes: sizeof(dtype)
    outputs: {tiling_key: 1}
"""

SCALE = """
tables:
  my.scale:
    include: [op.broadcast]
    archs: [DAV_3510]
    inputs: {shape: shape, scale_shape: shape, dtype: [int16, int32]}
    values:
      shapes: (shape, scale_shape)
      input_dtype(i): dtype
      buffers: 8
      ub_broadcast_buffers: 10
      widest_bytes: sizeof(dtype)
      narrowest_bytes: sizeof(dtype)
"""


@pytest.fixture(params=["interpreted", "compiled"])
def call(request, write):
    def call(text, table, **given):
        rules = tilerules.load(write(text))
        if request.param == "interpreted":
            return rules.evaluate(table, arch=CHIP, **given)
        compiled = rules.compile(table, arch=CHIP)
        assert compiled.__code__.co_filename == f"<{table}>"
        return compiled(**given)

    return call


def test_an_elementwise_operator(call):
    result = call(SQUARE, "my.square", shape=(10, 1000), dtype="float16")
    # 20,000 bytes take 5 cores. A buffer holds 253952 // 20 = 12697 elements, which is 99 repeats of 128.
    assert (result.tiling_key, result.block_dim, result.workspace_bytes) == (1, 5, 2**24)
    assert bytes(result) == struct.pack("<qii", 10000, 5, 99 * 128)


def test_a_broadcast_operator_with_one_axis(call):
    result = call(SCALE, "my.scale", shape=(1000, 1000), scale_shape=(), dtype="int32")
    # A buffer holds 253952 // 8 // 4 = 7936 elements, so there are 127 tiles, 16 to a core.
    assert (result.tiling_key, result.block_dim) == (8, 8)
    assert bytes(result) == struct.pack("<qihh", 10**6, 7936, 8, 0b10)


@pytest.mark.parametrize(
    ("dtype", "key", "capacity", "rows", "tail", "tiles", "blocks"),
    [("int16", 3, 99 * 128, 198, 10, 6, 6), ("int32", 0, 7936, 124, 8, 9, 5)],
)
def test_a_broadcast_operator_with_many_axes(call, dtype, key, capacity, rows, tail, tiles, blocks):
    result = call(SCALE, "my.scale", shape=(10, 1, 100, 64), scale_shape=(64,), dtype=dtype)
    data = result.data
    assert (result.tiling_key, result.block_dim, len(bytes(result))) == (key, blocks, 632)
    assert (data.elemNum, data.ubFormer, data.ubTail, data.ubOuter) == (capacity, rows, tail, tiles)
    assert [tuple(row[:3]) for row in data.inputBrcDims] == [(1000, 64, 0), (1, 64, 0)]
    assert [tuple(row[:3]) for row in data.inputBrcStrides] == [(64, 1, 0), (0, 1, 0)]


@pytest.mark.parametrize(
    ("text", "table", "given"),
    [
        (SQUARE.replace("buffers: 5", "buffers: 1000"), "my.square", {"dtype": "float32"}),
        (SCALE.replace(" buffers: 8", " buffers: 1000"), "my.scale", {"dtype": "int32", "scale_shape": ()}),
        (SCALE.replace(" buffers: 8", " buffers: 1000"), "my.scale", {"dtype": "int32", "scale_shape": (8,)}),
        (SCALE.replace("(shape, ", "(shape, shape, shape, "), "my.scale", {"dtype": "int32", "scale_shape": ()}),
    ],
    ids=["no room", "no room for one axis", "no room for many axes", "four inputs on one axis"],
)
def test_what_a_tiling_does_not_cover_is_refused(call, text, table, given):
    with pytest.raises(InputError, match="no template applies"):
        call(text, table, shape=(4, 8), **given)


@pytest.mark.parametrize("text", [SQUARE, SCALE], ids=["elementwise", "broadcast"])
def test_a_part_says_what_it_needs(write, text):
    with pytest.raises(RuleError, match=r"widest_bytes.*the widest element"):
        tilerules.load(write(text.replace("widest_bytes:", "widest:")))
