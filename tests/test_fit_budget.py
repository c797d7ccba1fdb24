"""What `fit` may spend, and what kernels really take."""

import json

import pytest

import tilerules
from conftest import ROOT
from tilerules import InputError, RuleError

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
        ("A5", {"api_reserve": False}, 253952 + 2048, 0),
        ("DAV_5102", {"data_cache": "32KiB"}, 221184, 32768),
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


def copies(count, names, **more):
    return {"buffers": {name: {"shape": [8], "dtype": "int8", "copies": count, **more} for name in names}}


WELFORD = {"table": "welford_finalize.size", "shape": [64], "dtype": "float32"}
TOPK = {"table": "topk.size", "shape": [8, 64], "dtype": "float32", "k": 8}


@pytest.mark.parametrize(
    ("arch", "keys", "words"),
    [
        ("A2", {"api_reserve": False, "scratch": [POWER]}, "the kernel of power.size uses the part of UB"),
        ("A2", {"api_reserve": False, "scratch": [WELFORD]}, "the kernel of welford_finalize.size uses"),
        ("A2", {"ub_bytes": 188161, "scratch": [POWER]}, "power.size uses .* lower `ub_bytes` to 188160"),
        ("A5", {"api_reserve": False, "scratch": [TOPK]}, "the kernel of topk.size uses"),
        ("DAV_2002", {"api_reserve": False}, "cannot give the API's reserve back"),
        ("DAV_5102", {"api_reserve": False}, "cannot give the API's reserve back"),
        ("DAV_3113", {"ub_bytes": 120833, "scratch": [SOFTMAX]}, "the toolkit keeps 10240 bytes of UB"),
        ("910B3", {"ub_bytes": "256KiB"}, "262144 bytes is more than the 196608 of UB .*; lower it"),
        ("910B3", {"ub_bytes": 1572864}, "196608 of UB .*; if it counts bits"),
        ("A5", {"ub_bytes": 221185, "data_cache": "32KiB"}, "221184 of UB .* beside the data cache"),
        ("A2", copies(13, "abcde"), "65 buffers"),
    ],
)
def test_a_budget_that_the_kernel_does_not_have_is_refused(arch, keys, words):
    with pytest.raises(RuleError, match=words):
        tilerules.fit(SMALL | keys, arch=arch)


@pytest.mark.parametrize(
    ("arch", "keys"),
    [
        ("A2", {"api_reserve": False, "scratch": [SOFTMAX]}),
        ("A2", {"ub_bytes": 188160, "scratch": [POWER]}),
        ("A5", {"api_reserve": False, "scratch": [POWER]}),
        ("A5", {"ub_bytes": 256000, "api_reserve": False}),
        ("DAV_3113", {"ub_bytes": 120832, "scratch": [SOFTMAX]}),
        ("A2", copies(32, "ab")),
    ],
)
def test_a_budget_at_its_limit_is_taken(arch, keys):
    assert tilerules.fit(SMALL | keys, arch=arch, strict=True).fits


def test_a_table_of_ones_own_stands_for_the_operator_that_it_calls(write):
    text = """
    tables:
      my.size:
        archs: [DAV_2201]
        outputs:
          min_bytes: sign.size(shape=(64,), dtype=float32).min_bytes
          max_bytes: min_bytes
    """
    with pytest.raises(RuleError, match="the kernel of sign.size uses"):
        tilerules.fit(
            {"api_reserve": False, "scratch": [{"table": "my.size"}]}, arch="A2", rules=tilerules.load(write(text))
        )


def test_a_varied_number_of_buffers_stops_at_what_a_kernel_can_have():
    plan = {"vary": {"n": {"from": 1, "to": 99}}, "values": {"pairs": "2 * n"}} | copies("pairs", "a")
    answer = tilerules.fit(plan, arch="A2")
    assert answer.tile == {"n": 32} and "66 buffers" in answer.limits[0]


@pytest.mark.parametrize("stated", [196609, 256 * 1024, 1 << 30])
def test_bits_are_suggested_only_where_they_explain_the_budget(stated):
    with pytest.raises(InputError, match="more than the 196608 of UB on [^;]*; lower it"):
        tilerules.fit(SMALL, arch="A2", ub_bytes=stated)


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


def test_softmax_on_a_kirin_takes_the_whole_tile():
    buffers = {name: {"shape": ["rows", 1024], "dtype": "float16"} for name in "xy"}
    scratch = [{"table": "softmax.size", "shape": ["rows", 1024], "dtype": "float16"}]
    plan = {"vary": {"rows": {"from": 1, "to": 99}}, "buffers": buffers, "scratch": scratch}
    assert tilerules.fit(plan, arch="Kirin9030").tile == {"rows": 14}


def test_padded_rows_narrow_the_widest_tile():
    buffers = {"x": {"shape": [8, "width"], "dtype": "float16", "copies": 3}}
    scratch = [{"table": "softmax.size", "shape": [8, "width"], "dtype": "float16"}]
    plan = {"vary": {"width": {"from": 1, "to": 9999}}, "buffers": buffers, "scratch": scratch}
    assert tilerules.fit(plan, arch="Ascend910B3").tile == {"width": 3600}


@pytest.mark.parametrize(("s", "h", "rows"), [(64, 64, 80), (8, 320, 16), (8, 336, None)])
def test_a_tiling_stays_in_its_workspace(s, h, rows):
    # Nine float32 buffers of whole groups of 16 rows.
    plan = {"scratch": [{"table": "layer_norm_grad.size", "shape": [2, s, h], "dtype": "float16"}]}
    answer = tilerules.fit(plan, arch="A2")
    (operator,) = answer.scratch
    assert answer.fits == bool(rows)
    if rows:
        assert operator.tiling.nohCalSize == rows and not answer.warnings
        assert 9 * 4 * rows * h <= operator.workspace_bytes == 188160


def test_the_plot_draws_the_budget(cli, tmp_path):
    cli("sweep", "softmax.size", "--arch", "A2", "shape=1..4x64", "dtype=fp16", "--plot", tmp_path / "plot.svg")
    assert f"UB of A2: {188160 / 1024} KiB" in (tmp_path / "plot.svg").read_text()
