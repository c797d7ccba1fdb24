"""The vendor's sizes warn where a kernel writes more, or overwrites its source. Figures are from its source."""

import random

import pytest

import tilerules

pytestmark = pytest.mark.filterwarnings("ignore::tilerules.TilingWarning")
REDUCTIONS = ["max", "min", "sum", "mean", "prod", "any", "all"]


def warned(table, arch="DAV_3510", **given):
    return " | ".join(tilerules.evaluate(table, arch=arch, as_vendor=True, **given).warnings)


def touched(operator, arch="DAV_3510", **given):
    return tilerules.evaluate(f"{operator}.kernel", arch=arch, **given).touched_bytes


def test_calc_keeps_the_vendors_size_and_warns_with_the_kernels(cli):
    run = cli("calc", "reduce_max.size", "--arch", "A5", "shape=8x1024", "dtype=fp32", "pattern=AR", "--as-vendor")
    assert run.status == 0 and "min_bytes  2048 bytes" in run.out
    assert "the kernel writes 16384 bytes" in run.err


@pytest.mark.parametrize(
    ("operator", "arch", "given", "vendor", "kernel"),
    [
        ("reduce_max", "DAV_3510", {"shape": (8, 1024), "dtype": "float32", "pattern": "AR"}, 2048, 16384),
        ("reduce_sum", "DAV_3510", {"shape": (8, 8), "dtype": "float32", "pattern": "RA"}, 128, 256),
        ("reduce_max", "DAV_3510", {"shape": (4, 64), "dtype": "int64", "pattern": "RA"}, 128, 1024),
        ("reduce_sum", "DAV_3510", {"shape": (4, 128), "dtype": "int64", "pattern": "AR"}, 1024, 2048),
        ("sum", "DAV_3510", {"shape": (8, 1024), "dtype": "float32"}, 64, 960),
        ("sum", "DAV_3510", {"shape": (2, 4, 1024), "dtype": "float32"}, 64, 960),
        ("mean", "DAV_2201", {"shape": (4096,), "dtype": "float32"}, 64, 256),
        ("power", "DAV_3510", {"base_shape": (100,), "exponent_shape": (1,), "dtype": "bfloat16"}, 1200, 1440),
    ],
)
def test_overruns(operator, arch, given, vendor, kernel):
    size = tilerules.evaluate(f"{operator}.size", arch=arch, as_vendor=True, **given)
    assert tilerules.evaluate(f"{operator}.size", arch=arch, **given).min_bytes == kernel
    assert (size.min_bytes, touched(operator, arch, **given)) == (vendor, kernel)
    assert f"the kernel writes {kernel} bytes" in " ".join(size.warnings)


@pytest.mark.parametrize("name", REDUCTIONS)
def test_a_reduction_of_whole_blocks_warns_exactly_where_it_overruns(name):
    rng = random.Random(name)
    dtypes = {"max": ["int8", "bfloat16", "int64"], "min": ["float16", "uint64"], "sum": ["float32", "int64"]}
    for _ in range(100):
        given = {
            "shape": (rng.randint(1, 20), 32 * rng.choice([1, 2, 3, 4, 9, 32])),
            "dtype": rng.choice(dtypes.get(name, ["float32"])),
            "pattern": rng.choice(["AR", "RA"]),
            "reuse_source": rng.random() < 0.2,
        }
        size = tilerules.evaluate(f"reduce_{name}.size", arch="DAV_3510", as_vendor=True, **given)
        assert bool(size.warnings) == (touched(f"reduce_{name}", **given) > size.min_bytes), given


@pytest.mark.parametrize(
    ("shape", "dtype", "pattern", "overwrites"),
    [
        ((8, 65), "float32", "AR", True),
        ((8, 63), "float32", "AR", False),  # a row fits one register
        ((3, 7), "float32", "RA", True),
        ((8, 7), "float32", "RA", False),  # 8 rows fold in registers
        ((16, 7), "float32", "RA", True),
        ((8, 7), "int64", "RA", True),
    ],
)
def test_rows_that_are_not_whole_blocks_fold_in_the_source(shape, dtype, pattern, overwrites):
    given = {"shape": shape, "dtype": dtype, "pattern": pattern}
    assert touched("reduce_sum", **given) == 0
    assert ("overwrites the source" in warned("reduce_sum.size", **given)) == overwrites
    assert warned("reduce_sum.size", reuse_source=True, **given) == ""
    assert warned("reduce_sum.size", "DAV_2201", **given | {"dtype": "float32"}) == ""


def test_only_min_packs_short_rows_of_8_byte_elements():
    given = {"dtype": "int64", "pattern": "RA"}
    assert [touched(name, shape=(5, 4), **given) for name in ("reduce_max", "reduce_min")] == [128, 512]
    assert [touched("reduce_min", shape=(2, columns), **given) for columns in (16, 20)] == [0, 160]


def test_the_first_fold_stops_at_32768_elements():
    assert touched("reduce_max", shape=(2, 98304), dtype="int8", pattern="AR") == 32768 + 65536


def test_a_need_past_32_bits_does_not_refuse_the_vendors_size():
    assert str(2**35) in warned("reduce_max.size", shape=(2**18, 2**16), dtype="float32", pattern="AR")


def test_an_architecture_follows_the_kernel_of_its_model(write):
    rules = tilerules.load(write("architectures: {LAB_X: {like: DAV_3510}}"))
    size = rules.evaluate("reduce_max.size", arch="LAB_X", shape=(8, 1024), dtype="float32", pattern="AR")
    assert size.min_bytes == 16384
