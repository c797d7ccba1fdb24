"""The limits that the vendor's pages put on SoftMax, sorting, Transpose and Select, each from both sides."""

import pytest

import tilerules
from tilerules import cann

pytestmark = pytest.mark.filterwarnings("ignore::tilerules.TilingWarning")
HALF = {"arch": "DAV_2201", "dtype": "float16"}
BLOCK = {"shape": (8, 128), "basic_block": True}
TILED_BLOCK = BLOCK | {"workspace_bytes": 131072}


@pytest.mark.parametrize(
    ("table", "within", "change", "words"),
    [
        ("topk.size", {"shape": (1, 4096)}, {"shape": (1, 4128)}, "at most 4096"),
        ("topk.tiling", {"shape": (1, 4096), "k": 8}, {"shape": (1, 4128)}, "at most 4096"),
        ("topk_radix.size", {"arch": "DAV_3510", "shape": (1, 4096), "k": 8}, {"shape": (1, 4128)}, "at most 4096"),
        ("topk.size", {"arch": "DAV_3003", "shape": (1, 32)}, {"dtype": "float32"}, "it supports float16"),
        ("sort.size", {"shape": (8160,)}, {"shape": (8192,)}, "255 repeats of 32"),
        ("sort.size", {"arch": "DAV_2002", "shape": (4080,)}, {"shape": (4096,)}, "255 repeats of 16"),
        ("concat.size", {"shape": (4080,)}, {"shape": (4096,)}, "255 repeats of 16"),
        ("transpose.size", {"arch": "DAV_3510", "shape": (8, 8), "kind": "nd2nd_021"}, {"arch": "A2"}, "nd2nd_021"),
        ("transpose.size", {"shape": (16, 32), "kind": "nd2nd_only"}, {"shape": (16, 24)}, "steps of 16"),
        ("softmax_flash_v2.size", BLOCK, {"shape": (12, 128)}, "no basic block"),
        ("softmax_flash_v2.size", BLOCK, {"shape": (8, 64)}, "no basic block"),
        ("softmax_flash_v2.size", BLOCK, {"shape": (8, 144)}, "no basic block"),
        ("softmax_flash_v2.tiling", TILED_BLOCK | {"shape": (8, 1984)}, {"shape": (8, 2048)}, "no basic block"),
        ("softmax_flash_v2.tiling", TILED_BLOCK, {"shape": (12, 128)}, "no basic block"),
        ("softmax_flash_v2.size", {"shape": (8, 64), "compact_stats": True}, {"arch": "310P"}, "no compact_stats"),
        ("softmax_flash.size", {"shape": (8, 64), "stat_dtype": "float16"}, {"dtype": "float32"}, "make stat_dtype"),
        ("softmax.size", {"shape": (8, 64)}, {"arch": "DAV_1001"}, "no such kernel"),
        ("reduce_max.size", {"shape": (8, 64), "pattern": "AR"}, {"arch": "310P"}, "no such kernel"),
        ("select.size", {"shape": (8, 64)}, {"mask_shape": (8, 80)}, "steps of 32"),
        ("select.size", {"shape": (8, 64)}, {"mask_shape": (8, 32)}, "does not cover"),
        ("select.size", {"shape": (8, 64)}, {"dtype": "int4"}, "int4"),
        ("power.factors", {"dtype": "int32"}, {"dtype": "int16"}, "int16"),
        ("power.factors", {"arch": "DAV_3510", "double_float": True}, {"dtype": "int32"}, "double_float"),
    ],
)
def test_limit(table, within, change, words):
    assert not tilerules.evaluate(table, **HALF | within).warnings
    assert words in "; ".join(tilerules.evaluate(table, as_vendor=True, **HALF | within | change).warnings)
    with pytest.raises(tilerules.InputError, match=words):
        tilerules.evaluate(table, strict=True, **HALF | within | change)


def test_compact_stats_takes_more_scratch():
    given = {"arch": "DAV_2201", "shape": (8, 512), "dtype": "float32", "as_vendor": True}
    plain = tilerules.evaluate("softmax_flash_v2.size", **given)
    compact = tilerules.evaluate("softmax_flash_v2.size", compact_stats=True, **given)
    assert (plain.min_bytes, compact.min_bytes) == (288, 2304)


@pytest.mark.parametrize(
    ("operator", "function"), [("softmax", "SoftMaxTilingFunc"), ("softmax_flash", "SoftMaxFlashTilingFunc")]
)
def test_float16_data_with_float32_statistics(operator, function):
    given = {**HALF, "shape": (8, 1024), "stat_dtype": "float32"}
    tiling = tilerules.evaluate(f"{operator}.tiling", workspace_bytes=65536, **given)
    assert tiling.reduceK == 8 and not tiling.warnings
    # The vendor's dataTypeSize is that of the statistics.
    vendors = getattr(cann, function)(arch="DAV_2201", srcShape=(8, 1024), dataTypeSize=4, localWorkSpaceSize=65536)
    assert bytes(tiling) == bytes(vendors)
    assert tilerules.evaluate(f"{operator}.size", **given).min_bytes == (8 + 1024 + 64) * 4
