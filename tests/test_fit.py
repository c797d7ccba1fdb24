import itertools
import json
import random

import pytest

import tilerules
from conftest import ROOT
from tilerules import InputError, RuleError

PLAN = ROOT / "examples/reduce_sum.plan.yaml"
FIXED = """
arch: Ascend910B3
buffers:
  x: {shape: [64, 192], dtype: float32, copies: 2}
  y: {shape: 64x192, dtype: FP32, copies: 2}
scratch:
  - {table: reduce_sum.size, shape: [64, 192], dtype: float32, pattern: AR}
"""
pytestmark = pytest.mark.filterwarnings("ignore::tilerules.TilingWarning")


def test_largest_tile(cli):
    run = cli("fit", PLAN, "--json")
    expected = {"fits": True, "tile": {"rows": 6}, "used_bytes": 224256, "ub_bytes": 253952, "scratch_bytes": 24576}
    assert run.status == 0 and {key: json.loads(run.out)[key] for key in expected} == expected
    text = cli("fit", PLAN).out
    assert "29,696 spare" in text and "rows = 7 needs 261,120" in text


def test_fixed_plan_that_overflows(cli, write):
    run = cli("fit", write(FIXED))
    assert run.status == 1 and "229,376 of 188,160 bytes used, over by 41,216" in run.out
    assert cli("fit", write(FIXED), "--arch", "A5").status == 0


def test_several_architectures(cli):
    answers = json.loads(cli("fit", PLAN, "--arch", "910B3", "--arch", "A5", "--json").out)
    # A row takes 4 * 8192 bytes of buffers and 4096 of scratch.
    assert [answer["tile"]["rows"] for answer in answers.values()] == [(188160 - 3072) // 36864, 6]


def test_nothing_fits():
    answer = tilerules.fit(PLAN, ub_bytes=1000)
    assert (answer.fits, answer.tile, answer.used_bytes) == (False, None, 3072 + 4 * 8192 + 8192)


def test_padding_sharing_and_tiling():
    softmax = {"table": "softmax.size", "shape": (8, 1024), "dtype": "fp16"}
    plan = {
        "arch": "A2",
        "ub_bytes": 40000,
        "buffers": {"odd": {"shape": [33], "dtype": "int8", "copies": 2}, "nibbles": {"shape": [65], "dtype": "int4"}},
        "scratch": [softmax, softmax | {"use": "max"}],
    }
    answer = tilerules.fit(plan)
    assert answer.buffers == {"odd": 128, "nibbles": 64}
    assert (answer.scratch_bytes, answer.used_bytes, answer.spare_bytes) == (35328, 35520, 4480)
    assert answer.scratch[0].tiling.splitM == 8


def test_an_operator_that_refuses_is_named():
    plan = {
        "arch": "A5",
        "scratch": [{"table": "reduce_max.size", "shape": [8, 1001], "dtype": "fp32", "pattern": "AR"}],
    }
    answer = tilerules.fit(plan)
    assert not answer.fits and answer.scratch[0].bytes is None
    assert "is refused (reduce_max.size: " in answer.limits[0] and "overwrite" in answer.limits[0]


def test_a_huge_range_is_pruned():
    plan = {"arch": "A5", "vary": {"n": {"from": 1, "to": 10**9}}, "buffers": {"x": {"shape": ["n"], "dtype": "fp32"}}}
    assert tilerules.fit(plan).tile == {"n": 253952 // 4}


@pytest.mark.parametrize("seed", range(40))
def test_equals_exhaustive_search(seed):
    rng = random.Random(seed)
    arch, budget, use = rng.choice(["A2", "A5"]), rng.randint(1000, 60000), rng.choice(["min", "max"])
    rows, columns = range(rng.randint(0, 3), rng.randint(10, 50)), range(8, rng.randint(100, 400), rng.choice([8, 24]))
    table, more = rng.choice(
        [
            ("reduce_sum", {"pattern": "AR"}),
            ("reduce_prod", {"pattern": "RA"}),
            ("softmax_flash_v2", {"basic_block": True}),
        ]
    )
    height, worth = (
        rng.choice(["r", "r + 7 - r % 8", "max(30 - r, r // 2)"]),
        rng.choice(["r * c", "c - r", "c % 50 + r"]),
    )

    def fits(r, c):
        left = budget - 2 * eval(height, {"r": r}) * -(-c * 2 // 32) * 32
        given = {"arch": arch, "shape": (r, c), "dtype": "float32", **more}
        try:
            size = tilerules.evaluate(f"{table}.size", **given)
            if (max(size.values()) if use == "max" else size.min_bytes) > left:
                return False
            return (
                "softmax" not in table
                or tilerules.evaluate(f"{table}.tiling", workspace_bytes=left, **given).splitM > 0
            )
        except InputError:
            return False

    ranked = [(eval(worth, {"r": r, "c": c}), r, c) for r, c in itertools.product(rows, columns) if fits(r, c)]
    plan = {
        "arch": arch,
        "ub_bytes": budget,
        "vary": {
            name: {"from": span.start, "to": span[-1], "step": span.step}
            for name, span in (("r", rows), ("c", columns))
        },
        "values": {"height": height},
        "buffers": {"x": {"shape": ["height", "c"], "dtype": "float16", "copies": 2}},
        "scratch": [{"table": f"{table}.size", "shape": ["r", "c"], "dtype": "float32", "use": use, **more}],
    } | ({} if worth == "r * c" else {"maximize": worth})
    assert tilerules.fit(plan).tile == (dict(zip("rc", max(ranked)[1:], strict=True)) if ranked else None)


@pytest.mark.parametrize(
    ("old", "new", "position", "words"),
    [
        ("[64, 192], dtype: float32, c", "[rws, 192], dtype: float32, c", "3:15", "unknown name 'rws'"),
        ("[64, 192], dtype: float32, c", "[-1, 192], dtype: float32, c", "3:15", "dynamic"),
        ("[64, 192], dtype: float32, c", "[float16, 192], dtype: float32, c", "3:15", "expected a number"),
        ("[64, 192], dtype: float32, c", "[max(1, 2)], dtype: float32, c", "3:15", "comma splits"),
        ("FP32", "FP33", "4:29", "did you mean float32"),
        ("FP32, copies", "FP32, copys", "4:35", "did you mean copies"),
        ("reduce_sum.size", "reduce_sun.size", "6:13", "did you mean reduce_sum.size"),
        ("reduce_sum.size", "softmax.tiling", "6:13", "no min_bytes"),
        ("pattern: AR", "patern: AR", "6:64", "did you mean pattern"),
        ("pattern: AR", "pattern: ARA", "6:73", "AR or RA"),
        ("Ascend910B3", "Ascend910B", "1:7", "ambiguous"),
        ("arch: Ascend910B3", "arch: A2\ndata_cache: 32KiB", "2:13", "no SIMT"),
        ("arch: Ascend910B3", "arch: A5\ndata_cache: 32", "2:13", "32KiB to 128KiB, not 32 bytes"),
        ("arch: Ascend910B3", "arch: A5\ndata_cache: 129KiB", "2:13", "32KiB to 128KiB"),
        ("arch: Ascend910B3", "arch: A2\napi_reserve: 0", "2:14", "true or false"),
        ("arch: Ascend910B3", "format: 2", "1:9", "upgrade"),
        ("arch: Ascend910B3", "arch: A2\nreserve: 3KB", "2:10", "KiB"),
        ("arch: Ascend910B3", "arch: A2\nvary: {n: {from: 9, to: 1}}", "2:8", "no values"),
        ("arch: Ascend910B3", "arch: A2\nvary: {n: {from: 1, to: 99999999999}}", "2:1", "over the limit"),
    ],
)
def test_mistakes_have_positions(write, old, new, position, words):
    path = write(FIXED.replace(old, new))
    with pytest.raises(RuleError, match=f"^{path}:{position}: .*{words}"):
        tilerules.fit(path)
