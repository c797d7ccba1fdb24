"""Calls outside what the vendor's API pages document. Each expectation is read from the operator's page."""

import random

import pytest

import tilerules
from tilerules import InputError, cann

RULES = tilerules.load()
TILE = {"shape": (8, 1024), "dtype": "float16"}
ROWS = {"shape": (2, 8, 64), "dtype": "float16"}
WEIGHTS = {"shape": (64, 64), "dtype": "int8", "scale_shape": (64,), "output_dtype": "float16"}
pytestmark = pytest.mark.filterwarnings("ignore::tilerules.TilingWarning")


def warnings_of(table, arch, given):
    return RULES.evaluate(table, arch=arch, **given).warnings


def test_strict_refuses_a_kernel_that_is_not_documented(cli):
    words = ["calc", "exp.size", "--arch", "310P3", "shape=8x1024", "dtype=fp16"]
    lenient, strict = cli(*words), cli(*words, "--strict")
    assert lenient.status == 0 and "min_bytes" in lenient.out and "no such kernel" in lenient.err
    assert strict.status != 0 and not strict.out and "no such kernel" in strict.err


def test_a_kernel_that_does_not_exist_is_refused_with_the_table_to_use():
    with pytest.raises(InputError, match=r"use ascend_quant\.size"):
        RULES.evaluate("quantize.size", arch="910B3", **TILE)


def test_bitwise_xor_names_the_table_to_use():
    with pytest.raises(InputError, match=r"use xor\.size"):
        RULES.evaluate("bitwise_xor.size", arch="DAV_2201", shape=(8, 1024), dtype="int16")


@pytest.mark.parametrize(
    ("table", "arch", "given", "change", "words"),
    [
        ("exp.size", "DAV_2201", TILE, {"arch": "DAV_2002"}, "no such kernel"),
        ("sin_config.size", "DAV_3510", TILE, {"arch": "DAV_3003"}, "use sin.size"),
        ("layer_norm.size", "DAV_2201", ROWS, {"reuse_source": True}, "only a float32 source"),
        ("layer_norm_grad.size", "DAV_2201", ROWS, {"reuse_source": True}, "only a float32 source"),
        ("layer_norm_grad_beta.size", "DAV_2201", ROWS, {"reuse_source": True}, "only a float32 source"),
        ("deep_norm.size", "DAV_2201", ROWS | {"dtype": "float32", "reuse_source": True}, ROWS, "only a float32"),
        ("group_norm.size", "DAV_2201", {**TILE, "shape": (2, 8, 4, 4), "groups": 2}, {"reuse_source": True}, "reused"),
        ("welford_update.size", "DAV_3510", TILE | {"shape": (1, 1008)}, {"shape": (1, 1000)}, "pad it to 1008"),
        ("welford_finalize.size", "DAV_3510", {"shape": (104,)}, {"shape": (100,)}, "pad it to 104"),
        ("quantize.size", "DAV_3510", TILE, {"shape": (8, 1008)}, "to 1024"),
        ("ascend_quant.size", "DAV_2201", TILE | {"shape": (8, 100)}, {"shape": (4, 100)}, "to 416"),
        ("dequantize.size", "DAV_3510", {"shape": (8, 104)}, {"shape": (8, 100)}, "pad it to 104"),
        ("ascend_dequant.size", "DAV_2201", {"shape": (8, 104)}, {"shape": (8, 100)}, "pad it to 104"),
        ("antiquantize.size", "DAV_3510", WEIGHTS, {"shape": (64, 48)}, "pad it to 64"),
        ("ascend_antiquant.size", "DAV_2201", WEIGHTS, {"shape": (3, 48)}, "pad it to 160"),
        ("unpad.size", "DAV_2201", TILE, {"shape": (16, 15)}, "padded width, 16"),
    ],
)
def test_a_documented_call_is_silent_and_one_change_draws_one_warning(table, arch, given, change, words):
    assert warnings_of(table, arch, given) == ()
    (warning,) = RULES.evaluate(table, **({"arch": arch} | given | change)).warnings
    assert words in warning


@pytest.mark.parametrize(
    ("table", "arch", "given", "change", "words"),
    [
        ("acos.size", "DAV_2201", TILE, {"arch": "DAV_1001"}, "one on DAV_2002"),
        ("acos.size", "DAV_2201", TILE, {"dtype": "bfloat16"}, "float16 and float32"),
        ("acosh.size", "DAV_5102", TILE, {"dtype": "int8"}, "float16 and float32"),
        ("floor.size", "DAV_3002", TILE, {"arch": "DAV_1001"}, "no such kernel"),
        ("reglu.size", "DAV_2201", TILE | {"dtype": "bfloat16"}, {"arch": "DAV_2002"}, "bfloat16"),
        ("dropout.size", "DAV_3510", TILE | {"dtype": "bfloat16"}, {"arch": "DAV_2201"}, "bfloat16"),
        ("where.size", "DAV_3510", TILE, {"dtype": "float64"}, "float64"),
        ("rms_norm.size", "DAV_3510", ROWS, {"dtype": "bfloat16"}, "bfloat16"),
        ("ascend_dequant.size", "DAV_3510", TILE | {"dtype": "float32"}, {"arch": "DAV_2201"}, "give int32"),
        ("ascend_antiquant.size", "DAV_2002", WEIGHTS, {"output_dtype": "bfloat16"}, "bfloat16 outputs"),
        ("batch_norm.size", "DAV_2201", {**TILE, "shape": (8, 2, 1024)}, {"basic_block": True}, "below 2048"),
        ("normalize.size", "DAV_2201", TILE | {"gamma_dtype": "float16"}, {"dtype": "float32"}, "float16 gamma"),
        ("welford_update.size", "DAV_2201", TILE | {"shape": (1, 1024)}, TILE, "one row, not 8"),
        ("pad.size", "DAV_2201", TILE | {"shape": (16, 17)}, {"shape": (3, 17)}, "102 bytes"),
    ],
)
def test_one_change_that_leaves_no_kernel_is_refused_and_the_vendors_reading_warns(table, arch, given, change, words):
    assert warnings_of(table, arch, given) == ()
    changed = {"arch": arch} | given | change
    with pytest.raises(InputError, match=words):
        RULES.evaluate(table, **changed)
    assert RULES.evaluate(table, **changed, as_vendor=True).warnings


@pytest.mark.parametrize("arch", ["DAV_3003", "DAV_3113", "DAV_5102"])
def test_an_architecture_that_has_a_kernel_and_no_page_is_silent(arch):
    assert warnings_of("acos.size", arch, TILE) == ()


@pytest.mark.filterwarnings("error::tilerules.TilingWarning")
@pytest.mark.parametrize(
    ("function", "arch", "size", "min_bytes"),
    [
        ("GetXorMaxMinTmpSize", "DAV_2201", 2, 256),
        ("GetBitwiseAndMaxMinTmpSize", "DAV_3510", 4, 0),
        ("GetWhereMaxMinTmpSize", "DAV_3510", 1, 0),
        ("GetSignMaxMinTmpSize", "DAV_3510", 8, 768),
    ],
)
def test_a_type_size_stands_for_a_documented_dtype(function, arch, size, min_bytes):
    found = getattr(cann, function)(arch=arch, srcShape=[8, 1024], typeSize=size, isReuseSource=False)
    assert found.minValue == min_bytes


def test_an_overlay_that_includes_a_released_part_gains_no_support(write):
    text = "tables: {mine.size: {include: [elementwise.size], values: {copies: 2}}}"
    assert tilerules.load(write(text)).evaluate("mine.size", arch="DAV_1001", **TILE).warnings == ()


def end_of_layer_norm_grad(tiling):
    fields = tiling.as_dict()
    return max(fields[name] + fields[name.replace("Pos", "Size")] for name in fields if name.endswith("Pos"))


def end_of_copies(tiling):
    return tiling.firstTmpStartPos + tiling.get("numberOfTmpBuf", 3) * tiling.oneTmpSize


@pytest.mark.parametrize(
    ("operator", "end_in_floats", "overruns"),
    [
        ("layer_norm_grad", end_of_layer_norm_grad, True),
        ("layer_norm", end_of_copies, False),
        ("deep_norm", end_of_copies, False),
        ("batch_norm", end_of_copies, False),
    ],
)
def test_only_the_vendors_fields_reach_past_the_workspace_and_then_it_warns(operator, end_in_floats, overruns):
    rng, seen = random.Random(operator), set()
    ours, vendors = (RULES.compile(f"{operator}.tiling", arch="DAV_2201", as_vendor=flag) for flag in (False, True))
    for _ in range(300):
        workspace = rng.choice([rng.randrange(8192, 1 << 17), 36864 * rng.randint(1, 3)])
        given = {
            "shape": (rng.randint(1, 8), rng.randint(1, 8), rng.choice([16, 32, 64])),
            "dtype": rng.choice(["float16", "float32"]),
            "reuse_source": rng.random() < 0.5,
            "workspace_bytes": workspace,
        }
        tiling = vendors(**given)
        past = 4 * end_in_floats(tiling) > workspace
        assert tiling.warnings or not past
        seen.add(past)
        try:
            assert 4 * end_in_floats(ours(**given)) <= workspace
        except InputError as error:
            assert past and "give workspace_bytes" in str(error)
    assert seen == {False, overruns}
