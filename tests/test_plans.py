"""Plans with inputs, their sweeps, and sweeps of whole operators."""

import csv
import itertools
import json

import pytest

import tilerules
from conftest import ROOT
from tilerules import InputError, RuleError

pytestmark = pytest.mark.filterwarnings("ignore::tilerules.TilingWarning")
BLOCKS, GATING = ROOT / "examples/triton_blocks.plan.yaml", ROOT / "examples/gating.yaml"
ROWS = """
arch: 910B3
inputs:
  half: int
  dtype: dtype = float32
vary:
  rows: {from: 1, to: 4096}
buffers:
  x: {shape: [rows, 2 * half], dtype: dtype}
"""


def rows_of(run):
    assert run.status == 0, run.err
    return list(csv.DictReader(run.out.splitlines()))


def test_inputs(cli, write):
    assert "rows = 91 fits" in cli("fit", write(ROWS), "half=256").out  # 188160 // 2048
    assert tilerules.fit(write(ROWS), inputs={"half": 256, "dtype": "fp16"}).tile == {"rows": 183}
    for given, words in [({}, "give half"), ({"hlf": 2}, "did you mean half"), ({"half": -2}, "negative")]:
        with pytest.raises(InputError, match=words):
            tilerules.fit(write(ROWS), inputs=given)


def test_powers_of_two():
    # An element takes 4 * 2 * 2 + 2 * 2 * 4 + 2 * 4 = 40 bytes, so 4096 of them fit 196,608 and 8192 do not.
    assert tilerules.fit(BLOCKS).tile == {"tokens": 256, "block": 16}
    assert "tokens = 512 needs 327,680" in tilerules.fit(BLOCKS).limits[0]


@pytest.mark.parametrize(
    ("span", "rows"),
    [
        ('{from: 1, to: 4096, step: "*2"}', 64),
        ('{from: 3, to: 4096, step: "*4"}', 48),
        ("[128, 24, 80]", 80),
        ("{step: [128, 24, 80]}", 80),
        ("{to: 79, step: [128, 24, 80]}", 24),
        ("{from: half // 128, to: half // 4, step: half // 32}", 58),
    ],
)
def test_ranges(write, span, rows):
    assert tilerules.fit(write(ROWS.replace("{from: 1, to: 4096}", span)), inputs={"half": 256}).tile == {"rows": rows}


def test_every_form_of_value(write):
    plan = write("""
        inputs: {shape: shape, bias: optional shape, wide: bool = false}
        vary: {rows: {from: 1, to: most}}
        ub_bytes: chip.ub_bytes // 2
        values:
          padded(n): align_up(n, 64)
          cols: {first_of: "halvings(shape[-1])", where: padded(candidate) <= 1024}
          most:
            largest: {from: 1, to: 999}
            buffers: {x: {shape: [candidate, cols], dtype: kind}}
          kind:
            - {when: wide, then: float32}
            - otherwise: float16
          extra: prod(bias) if given(bias) else softmax.size(shape=(1, 8), dtype=float32).min_bytes
        reserve: extra
        buffers:
          x: {shape: "(rows,) + (cols,)", dtype: kind}
    """)
    assert tilerules.fit(plan, arch="A2", inputs={"shape": "8x4096"}).tile == {"rows": (98304 - 320) // 2048}
    given = {"shape": "8x4096", "bias": [0], "wide": True}
    assert tilerules.fit(plan, arch="A2", inputs=given).tile == {"rows": 98304 // 4096}


def test_a_value_does_not_hide_a_dtype_of_its_name():
    plan = {"values": {"half": 8}, "buffers": {"x": {"shape": ["half", 64], "dtype": "half"}}}
    assert tilerules.fit(plan, arch="A2").buffers == {"x": 1024}


def test_operators_follow_their_own_like_for(write):
    overlay = "architectures: {LAB: {like: DAV_2201, like_for: {reduce_max.size: DAV_3510}}}"
    plan = {"scratch": [{"table": "reduce_max.size", "shape": [8, 1024], "dtype": "fp32", "pattern": "AR"}]}
    answer = tilerules.fit(plan, arch="LAB", ub_bytes=99999, rules=tilerules.load(write(overlay)))
    assert (answer.scratch[0].asked_bytes, answer.scratch_bytes) == (2048, 16384)


def test_an_absent_input_is_asked_for():
    plan = {"inputs": {"bias": "optional shape"}, "buffers": {"x": {"shape": "bias", "dtype": "fp32"}}}
    with pytest.raises(InputError, match="give bias"):
        tilerules.fit(plan, arch="A2")
    assert tilerules.fit(plan, arch="A2", inputs={"bias": "8x8"}).used_bytes == 256


def test_an_objective_that_lacks_a_fact_is_refused():
    plan = {
        "vary": {"n": [4]},
        "maximize": "n * chip.vector_cores",
        "buffers": {"x": {"shape": ["n"], "dtype": "fp32"}},
    }
    with pytest.raises(InputError, match="name the exact chip"):
        tilerules.fit(plan, arch="A2")


def test_a_chain_as_long_as_the_first_release_took():
    values = {f"v{n}": f"v{n + 1}" for n in range(74)} | {"v74": "n"}
    plan = {"vary": {"n": [8, 10**6]}, "values": values, "buffers": {"x": {"shape": ["v0"], "dtype": "fp32"}}}
    assert tilerules.fit(plan, arch="A2").tile == {"n": 8}


def test_many_operators():
    plan = {"scratch": [{"table": "softmax.size", "shape": [8, 8 * n], "dtype": "fp32"} for n in range(1, 21)]}
    assert tilerules.fit(plan, arch="A2").scratch_bytes == 4 * (8 + 160 + 64)


@pytest.mark.parametrize(
    ("old", "new", "position", "words"),
    [
        ("to: 4096", "to: rows", "6:3", "cannot read a varied name"),
        ("to: 4096", "to: half - 9", "6:3", "no values from 1 to -1"),
        ("to: 4096", "to: 4096, step: half - 8", "6:3", "never grows"),
        ("from: 1", 'from: 0, step: "*2"', "6:3", "start at 1"),
        ("to: 4096", "to: 4096, step: x2", "6:35", "unknown name 'x2'"),
        ("{from: 1, to: 4096}", "[1, half]", "6:13", "a whole number"),
        ("half: int", "half: integer", "3:9", "unknown input type"),
        ("half: int", "rows: int", "3:3", "already defined"),
        ("vary:", "values: {v: {first_of: 3}}\nvary:", "5:10", "where"),
        ("vary:", "ub_bytes: rows\nvary:", "5:11", "cannot read a varied name"),
        ("vary:", "ub_bytes: half - 9\nvary:", "5:11", "comes to -1"),
    ],
)
def test_mistakes_have_positions(write, old, new, position, words):
    path = write(ROWS.replace(old, new))
    with pytest.raises(RuleError, match=f"^{path}:{position}: .*{words}"):
        tilerules.fit(path, inputs={"half": 8})


@pytest.mark.parametrize(("arch", "use", "strict"), [("A2", "max", False), ("A5", "min", False), ("A2", "max", True)])
def test_bounding_scratch_keeps_the_exhaustive_answer(arch, use, strict):
    size, budget = tilerules.compile("layer_norm.size", arch=arch), 6000

    def fits(b, s, h):
        found, left = size(shape=(b, s, h), dtype="float16"), budget - b * s * -(-2 * h // 32) * 32
        if max(found.min_bytes, found.max_bytes * (use == "max")) > left:
            return False
        try:
            tiling = tilerules.evaluate(
                "layer_norm.tiling", arch=arch, shape=(b, s, h), dtype="fp16", workspace_bytes=left
            )
        except InputError:
            return False
        return not strict or not (found.warnings or tiling.warnings)

    tiles = sorted(itertools.product(range(1, 9), range(1, 17), range(1, 129)), key=lambda t: (t[0] * t[1] * t[2], t))
    plan = {
        "vary": {name: {"from": 1, "to": end} for name, end in zip("bsh", tiles[-1], strict=True)},
        "buffers": {"x": {"shape": ["b", "s", "h"], "dtype": "float16"}},
        "scratch": [{"table": "layer_norm.size", "use": use, "shape": ["b", "s", "h"], "dtype": "float16"}],
    }
    best = next(tile for tile in reversed(tiles) if fits(*tile))
    assert tuple(tilerules.fit(plan, arch=arch, ub_bytes=budget, strict=strict).tile.values()) == best


def test_scratch_alone_bounds_a_wide_search(monkeypatch):
    from tilerules.tools.fit.search import TileSearch

    tried, try_each = [], TileSearch.try_each
    monkeypatch.setattr(TileSearch, "try_each", lambda search, box: tried.append(box) or try_each(search, box))
    span = {"from": 1, "to": 4096}
    scratch = {"table": "softmax.size", "use": "max", "shape": ["m", "k"], "dtype": "float32"}
    best = max((m * k, m, k) for m in range(1, 600) if (k := min(188160 // (4 * m) - 72, 4096)) > 0)
    assert tilerules.fit({"vary": {"m": span, "k": span}, "scratch": [scratch]}, arch="A2").tile == {
        "m": best[1],
        "k": best[2],
    }
    assert len(tried) < 100


def test_sweep_of_a_plan(cli, write, tmp_path):
    plan = write(ROWS, "rows.yaml")
    rows = rows_of(cli("sweep", plan, "half=256,512,99999", "--format", "csv", "--plot", tmp_path / "plot.svg"))
    assert [(row["arch"], row["fits"], row["rows"]) for row in rows] == [
        ("910B3", "true", "91"),
        ("910B3", "true", "45"),
        ("910B3", "false", ""),
    ]
    assert "rows.yaml" in (tmp_path / "plot.svg").read_text()
    cases = write("arch,half\nA5,256\nA5,-3\n", "cases.csv")
    first, second = map(json.loads, cli("sweep", plan, "--cases", cases, "--json").out.splitlines())
    assert (first["rows"], first["ub_bytes"]) == (124, 253952) and "negative" in second["error"]


def test_the_gating_example():
    rules = tilerules.load(GATING)
    given = {"shape": (4096, 256), "dtype": "float32"}
    for r in (rules.evaluate("my.gating", arch="910B3", **given), rules.compile("my.gating", arch="910B3")(**given)):
        assert (r.template, r.block_dim, r.data.rows, r.data.softmax.splitM, len(bytes(r))) == (
            "whole_rows",
            40,
            34,
            34,
            72,
        )
    assert tilerules.check(GATING).problems == ()


def test_sweep_of_templates(cli):
    words = "sweep", "my.gating", "--rules", GATING, "--arch", "910B3", "shape=4096x256,8x32768", "dtype=fp32"
    whole, cut = rows_of(cli(*words, "scale=-0.5", "--format", "csv"))
    names = "scale", "template", "data.scale", "data.softmax.splitM", "data.pieces"
    assert [whole[name] for name in names] == ["-0.5", "whole_rows", "-0.5", "34", ""]
    assert [cut[name] for name in names] == ["-0.5", "cut_rows", "", "", "8"]
    assert json.loads(cli(*words, "--json").out.splitlines()[1])["data"] == {"pieces": 8}


def test_sweep_of_signed_float_and_optional_inputs(cli, write, tmp_path):
    overlay = write("""
        tables:
          toy.size:
            archs: [DAV_2201]
            inputs: {axis: signed int, scale: float = 1.0, bias: optional shape}
            outputs:
              all_bytes: (axis + 2) * 100 + (prod(bias) if given(bias) else 0) + (10 if scale > 1.0 else 0)
            struct: Toy
            data:
              int32 pair[2]: (axis, 7)
    """)
    words = "sweep", "toy.size", "--rules", overlay, "--arch", "A2", "--format", "csv"
    rows = rows_of(cli(*words, "axis=-2..-1", "bias=,2x3", "scale=0.5,2"))
    assert [int(row["all_bytes"]) for row in rows] == [0, 10, 6, 16, 100, 110, 106, 116]
    assert (rows[0]["axis"], rows[0]["data.pair"]) == ("-2", "[-2, 7]")
    assert cli(*words, "axis=-1", "scale=0.5,1.5,2", "--plot", tmp_path / "plot.svg").status == 0
