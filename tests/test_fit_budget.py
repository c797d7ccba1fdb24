"""What `fit` may spend, and what kernels really take."""

import json

import pytest

import tilerules
from conftest import ROOT

pytestmark = pytest.mark.filterwarnings("ignore::tilerules.TilingWarning")
SMALL = {"buffers": {"x": {"shape": [8], "dtype": "float32"}}}
POWER = {"table": "power.size", "base_shape": [64], "exponent_shape": [64], "dtype": "float32"}
SOFTMAX = {"table": "softmax.size", "shape": [8, 64], "dtype": "float32"}


@pytest.mark.parametrize(
    ("arch", "keys", "budget", "kept_back"),
    [
        ("DAV_2201", {}, 188160, 8192),
        ("DAV_1001", {}, 253952, 8192),
        ("DAV_2002", {}, 253952, 8192),
        ("DAV_3003", {}, 120832, 10240),
        ("DAV_3113", {}, 120832, 10240),
        ("DAV_3510", {}, 253952, 0),
        ("910B3", {"api_reserve": False}, 196352, 0),
        ("A5", {"api_reserve": False}, 253952, 0),
        ("A5", {"data_cache": "32KiB"}, 221184, 32768),
        ("A5", {"data_cache": "128KiB"}, 122880, 131072),
        ("910B3", {"ub_bytes": "192KiB"}, 196608, 0),
        ("910B3", {"ub_bytes": "1572864 bits"}, 196608, 0),
        ("A5", {"ub_bytes": 200000, "data_cache": "32KiB"}, 200000, 0),
    ],
)
def test_budget(arch, keys, budget, kept_back):
    answer = tilerules.fit(SMALL | keys, arch=arch)
    assert (answer.ub_bytes, sum(answer.kept_back.values()), answer.warnings) == (budget, kept_back, ())


def test_the_reserve_has_a_line_of_its_own(cli):
    out = cli("fit", ROOT / "examples/softmax_topk.plan.yaml").out
    assert "tokens = 56 fits" in out and "of 188,160 bytes" in out
    assert [line.split()[-1] for line in out.splitlines() if "kept back" in line] == ["8,192"]


def test_the_budget_and_padding_follow_like(write):
    overlay = "architectures: {LAB: {like: DAV_2201, block_bytes: 64}}\nchips: {Lab1: {arch: LAB, ub_bytes: 100256}}"
    answer = tilerules.fit(SMALL, arch="Lab1", rules=tilerules.load(write(overlay)))
    assert (answer.ub_bytes, answer.buffers) == (100256 - 256 - 8192, {"x": 64})


@pytest.mark.parametrize(
    ("arch", "keys", "words"),
    [
        ("A2", {"api_reserve": False, "scratch": [POWER]}, "power.size: the kernel uses the part of UB"),
        ("A2", {"ub_bytes": "192KiB", "scratch": [POWER]}, "power.size: the kernel uses the part of UB"),
        ("A2", {"api_reserve": False, "scratch": [SOFTMAX]}, None),
        ("A2", {"scratch": [POWER]}, None),
        ("A5", {"api_reserve": False, "scratch": [POWER]}, None),
        ("910B3", {"ub_bytes": 1572864}, "196,608 of UB on Ascend910B3 (DAV_2201); if it counts bits"),
        ("A5", {"ub_bytes": 221185, "data_cache": "32KiB"}, "221,184 that the data cache leaves"),
        ("A2", {"buffers": {name: {"shape": [8], "dtype": "int8", "copies": 32} for name in "ab"}}, None),
        ("A2", {"buffers": {name: {"shape": [8], "dtype": "int8", "copies": 13} for name in "abcde"}}, "65 buffers"),
    ],
)
def test_warnings(arch, keys, words):
    answer = tilerules.fit(SMALL | keys, arch=arch)
    assert answer.fits and [words in warning for warning in answer.warnings] == ([True] if words else [])
    assert tilerules.fit(SMALL | keys, arch=arch, strict=True).fits == (words is None)


@pytest.mark.parametrize("stated", [196609, 256 * 1024, 1 << 30])
def test_bits_are_suggested_only_where_they_explain_the_budget(stated):
    (warning,) = tilerules.fit(SMALL, arch="A2", ub_bytes=stated).warnings
    assert "more than the 196,608" in warning and "bits" not in warning


def test_bits_on_the_command_line(cli):
    run = cli("fit", ROOT / "examples/softmax_topk.plan.yaml", "--ub-bytes", "1572864 bits", "--json")
    assert (json.loads(run.out)["ub_bytes"], json.loads(run.out)["warnings"]) == (196608, [])


def test_what_the_kernel_writes_is_budgeted(cli, write):
    plan = write("""
        arch: Ascend950PR_9599
        vary: {rows: {from: 1, to: 4096}}
        buffers: {x: {shape: [rows, 1024], dtype: float32, copies: 2}}
        scratch: [{table: reduce_max.size, shape: [rows, 1024], dtype: float32, pattern: AR}]
    """)
    answer = tilerules.fit(plan, strict=True)
    # A row takes 8192 bytes of buffers, and the kernel writes half of it.
    assert (answer.tile, answer.scratch_bytes, answer.scratch[0].asked_bytes) == ({"rows": 24}, 24 * 2048, 24 * 256)
    run = cli("fit", plan)
    assert "asks for 6,144 bytes, but its kernel writes 49,152" in run.out and not run.err


def test_an_overwritten_source_still_warns():
    plan = {"scratch": [{"table": "reduce_max.size", "shape": [8, 1001], "dtype": "float32", "pattern": "AR"}]}
    assert any("overwrite" in warning for warning in tilerules.fit(plan, arch="A5").warnings)


@pytest.mark.parametrize(("h", "rows"), [(64, 80), (256, 16), (320, 16), (336, None), (1152, None)])
def test_a_tiling_stays_in_its_workspace(h, rows):
    # Nine float32 buffers of whole groups of 16 rows.
    plan = {"scratch": [{"table": "layer_norm_grad.size", "shape": [2, 2, h], "dtype": "float16"}]}
    answer = tilerules.fit(plan, arch="A2", ub_bytes=188160)
    (operator,) = answer.scratch
    assert answer.fits == bool(rows)
    if rows:
        assert operator.tiling.nohCalSize == rows and not answer.warnings
        assert 9 * 4 * rows * h == operator.tiling.stackBufferSize == operator.workspace_bytes <= 188160
    else:
        assert operator.tiling is None and "lays out" in answer.limits[0]


def test_a_renamed_input_is_still_taken():
    flash = {"table": "softmax_flash_v2.size", "shape": [8, 64], "dtype": "float32"}
    old, new = (
        tilerules.fit({"scratch": [flash | {key: True}]}, arch="A2") for key in ("broadcast_output", "compact_stats")
    )
    assert old.scratch == new.scratch and not new.warnings and "compact_stats" in old.warnings[0]


def test_the_plot_draws_the_budget(cli, tmp_path):
    cli("sweep", "softmax.size", "--arch", "A2", "shape=1..4x64", "dtype=fp16", "--plot", tmp_path / "plot.svg")
    assert f"UB of A2: {188160 / 1024} KiB" in (tmp_path / "plot.svg").read_text()
