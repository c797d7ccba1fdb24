import csv
import io
import itertools
import json

import pytest

import tilerules
from conftest import table_text
from tilerules.tools.sweep.subjects import subject_named
from tilerules.tools.sweep.sweep import Sweep

CASES = "arch,shape,dtype\nA2,8x1024,fp16\nA5,8x1024,fp16\n"


def records(run):
    return [json.loads(line) for line in run.out.splitlines()]


def test_ranges_and_lists(cli):
    rows = records(cli("sweep", "softmax.size", "--arch", "A2", "shape=1..5:2x64..256:*2", "dtype=fp16,fp32", "--json"))
    grid = list(itertools.product((1, 3, 5), (64, 128, 256), (16, 8)))
    assert [row["max_bytes"] for row in rows] == [m * (lanes + k + 64) * 4 for m, k, lanes in grid]


@pytest.mark.parametrize(
    ("words", "shapes"),
    [
        (["shape=8x64,16x64"], [[8, 64], [16, 64]]),
        (["shape=8,64"], [[8, 64]]),
        (["shape=[1..2,64]", "shape=64"], [[1, 64], [2, 64], [64]]),
    ],
)
def test_shape_spellings(cli, words, shapes):
    assert [
        row["shape"] for row in records(cli("sweep", "softmax.size", "--arch", "A2", "dtype=fp16", *words, "--json"))
    ] == shapes


def test_a_refused_row_is_reported_in_place(cli):
    call = ["sweep", "softmax.size", "--arch", "A2", "shape=0..1x1024", "dtype=fp16"]
    first, second = csv.DictReader(io.StringIO(cli(*call, "--format", "csv").out))
    assert "no elements" in first["error"] and (first["min_bytes"], second["min_bytes"]) == ("", "4416")
    run = cli(*call)
    assert "refused: " in run.out.splitlines()[1] and run.out.splitlines()[2].split() == [
        "A2",
        "1x1024",
        "fp16",
        "4416",
        "4416",
    ]
    assert (run.status, cli(*call, "--strict").status) == (0, 2)


def test_rows_stream():
    rules = tilerules.load()
    sweep = Sweep(
        rules,
        subject_named(rules, "softmax.size"),
        ["A2"],
        {"shape": ["1..1000000000000x64..1000000000000"], "dtype": ["fp16"]},
    )
    assert next(iter(sweep)).result.min_bytes == (16 + 64 + 64) * 4


@pytest.mark.parametrize(
    "text",
    [
        CASES,
        "\ufeff" + CASES.replace("\n", "\r\n"),
        CASES.replace("\n", "\r"),
        "sep=;\n" + CASES.replace(",", ";"),
        CASES.replace(",", "\t"),
        "My cases,,\n\n" + CASES.replace("arch,shape,dtype", "Arch, SHAPE ,Dtype,") + ",,\n\n",
        CASES.replace("8x1024", '"[8, 1024]"'),
        ",arch,shape,dtype\n0,A2,8x1024,fp16\n1,A5,8x1024,fp16\n",
        '"My cases\n' + CASES,
        "Shape\n" + CASES,
        "Shape,,\nby dtype\uff0cand chip\n\n" + CASES,
        '"free\ntext",arch,shape,dtype\n"a\nb",A2,8x1024,fp16\n"5" wide,A5,"8x1024" ,fp16',
        "arch,shape,dtype,Reuse Source\nA2,8x1024,fp16,TRUE\nA5,8x1024,fp16\n",
    ],
)
def test_cases_as_spreadsheets_save_them(cli, write, text):
    run = cli("sweep", "softmax.size", "--cases", write(text.encode(), "cases.csv"), "--json")
    assert [row["min_bytes"] for row in records(run)] == [4416, 34080]


def test_other_columns_are_carried_as_text(cli, write):
    cases = write("note,shape\n=1+1,8x1024\nx,8,1024\n", "cases.csv")
    run = cli("sweep", "softmax.size", "--cases", cases, "--arch", "A2", "dtype=fp16", "--format", "csv")
    first, second = csv.DictReader(io.StringIO(run.out))
    assert (first["note"], first["min_bytes"]) == ("'=1+1", "4416")
    assert "line 3 has more cells" in second["error"]


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        (b"arch,shape,dtyp\n", "did you mean dtype"),
        (b'arch,shape,dtype,note\nA2,4x32,fp32,"open\nA2,8x32,fp32,b\n', "cases.csv:2: a quote"),
        (b'arch,shape,dtype,note\nA2,4x32,fp32,"open\nA2,8x32,fp32,"b"\n', "cases.csv:2: a quote"),
        (b'Title\narch,shape,dtype,"a\nb"\nA2,4x32,fp32,"c\nd"\n\nA2,8x32,fp32,"open', "cases.csv:7: a quote"),
        (b'arch,shape,dtype,"note\nA2,4x32,fp32,a\n', "close each quote"),
        (b"arch,shape,shape,dtype\n", "twice"),
        (b"arch,shape\n", "give dtype"),
        (b"A2,8x8,fp16\n", "no header row"),
        (CASES.replace(",", "\uff0c").encode(), "cases.csv:1: the header holds a full-width comma"),
        (CASES.replace("shape,", "shape\uff1b").encode(), "full-width semicolon"),
        (CASES.encode("utf-16"), "save it as CSV UTF-8"),
    ],
)
def test_doubtful_cases_are_refused(cli, write, raw, words):
    run = cli("sweep", "softmax.size", "--cases", write(raw, "cases.csv"))
    assert run.status == 2 and words in run.err


def sweep_cases(cli, write, table, text, *words):
    return cli("sweep", table, "--arch", "910B3", "--cases", write(text.encode(), "cases.csv"), "--json", *words)


def test_a_thousands_space_never_parts_an_axis(cli, write):
    text = "shape;dtype\r\n8x4\u00a0096;fp16\r\n16\u202f384;fp16\r\n8x4096;fp16\r\n"
    first, second, plain = records(sweep_cases(cli, write, "softmax.size", text))
    assert "a no-break space" in first["error"] and "a narrow no-break space" in second["error"]
    assert plain["min_bytes"] == 16704


@pytest.mark.parametrize(
    "shape", ["8x4,096", "8\u00d74,096", "4,096x8", "1..8x4,096", "8x4\u00a0096", "1..2x4\u202f096"]
)
def test_a_thousands_mark_never_parts_a_list(cli, shape):
    run = cli("sweep", "softmax.size", "--arch", "A2", "dtype=fp16", f"shape={shape}")
    assert (run.status, run.out) == (2, "") and "thousands mark" in run.err


@pytest.mark.parametrize(("text", "column"), [("dtype,shape,\nfp32,8,1024\n", 3), ("shape,,dtype\n8,1024,fp32\n", 2)])
def test_a_cell_with_no_heading_is_refused(cli, write, text, column):
    run = sweep_cases(cli, write, "softmax.size", text)
    assert run.status == 2 and f"'1024' in column {column} has no heading" in records(run)[0]["error"]


def test_a_line_break_in_a_heading(cli, write):
    text = 'shape,dtype,"note\n(free)",reuse_source\r\n2x4x64,fp32,x,TRUE\r\n'
    (row,) = records(sweep_cases(cli, write, "layer_norm.size", text))
    assert (row["min_bytes"], row["note\n(free)"]) == (576, "x")


@pytest.mark.parametrize(
    ("table", "column", "hint"),
    [
        ("layer_norm.size", "reuse", "reuse_source"),
        ("layer_norm.size", "reuse_sorce", "reuse_source"),
        ("topk.size", "model", "mode"),
    ],
)
def test_a_column_that_is_no_input_is_named_and_carried(cli, write, table, column, hint):
    shape = "4x32" if table == "topk.size" else "2x4x64"
    run = sweep_cases(cli, write, table, f"{column},shape,dtype\nTRUE,{shape},fp32\n")
    plain = sweep_cases(cli, write, table, f"shape,dtype\n{shape},fp32\n")
    assert (run.status, plain.err) == (0, "")
    assert f"not an input of {table}" in run.err and f"'{column}' (did you mean {hint}?)" in run.err
    assert records(run) == [{column: "TRUE", **records(plain)[0]}]


def test_a_sweeps_own_output_is_read_back_in_silence(cli, write):
    first = cli("sweep", "softmax.size", "--cases", write(CASES, "cases.csv"), "--format", "csv")
    assert cli("sweep", "softmax.size", "--cases", write(first.out, "again.csv"), "--format", "csv") == first


def test_plot_has_a_line_for_each_architecture_and_ub(cli, tmp_path):
    call = ["sweep", "softmax.size", "--arch", "A2,A5", "dtype=fp16", "--plot", tmp_path / "plot.svg"]
    assert cli(*call, "shape=1..64x1024").status == 0
    drawn = (tmp_path / "plot.svg").read_text()
    assert all(label in drawn for label in ("A2 min_bytes", "A5 max_bytes", "usable UB of A5: 248 KiB", "shape[0]"))
    assert "nothing to plot" in cli(*call, "shape=8x1024").err


MATMUL_PLAN = """
arch: A2
inputs: {n: int}
buffers: {out: {shape: [64, n], dtype: float16}}
scratch: [{table: matmul.size, use: min, base_m: 64, base_n: n, base_k: 64, dtype: float16}]
"""


def test_a_plan_has_columns_for_each_memory(cli, write):
    plan = write(MATMUL_PLAN, "plan.yaml")
    fits, over, refused = records(cli("sweep", plan, "n=64,512,7", "--json"))
    assert (fits["fits"], fits["used_bytes"], fits["memories"]["L0C"]["used_bytes"]) == (True, 64 * 64 * 2, 64 * 64 * 4)
    assert (over["fits"], over["binds"]) == (False, "L0B")
    assert not refused["fits"] and "multiple of 16" in refused["warnings"][0]
    # Two halves of 64 by 512 float16 take 128 KiB of L0B's 64.
    assert cli("sweep", plan, "n=512", "--format=csv", "--columns=L0B").out.split()[1] == "131072,65536,-65536"


def test_plots_have_a_chart_for_each_memory(cli, write, tmp_path):
    def drawn(*words):
        assert cli("sweep", *words, "--plot", tmp_path / "plot.svg").status == 0
        return (tmp_path / "plot.svg").read_text()

    table = drawn("matmul.size", "--arch=A2,A5", "base_m=16..64:16", "base_n=64", "base_k=64", "dtype=fp16")
    assert "usable L0C of A2: 128 KiB" in table and "usable L0A of A2 and A5: 64 KiB" in table and "UB of" not in table
    plan = drawn(write(MATMUL_PLAN, "plan.yaml"), "n=16..64:16")
    assert all(words in plan for words in ("UB (KiB)", "L1 (KiB)", "A2 budget_bytes"))
    assert "usable UB" not in drawn("softmax.size", "--arch=A2", "shape=1..4x64", "dtype=fp16", "chip.ub_bytes=64KiB")


def test_a_title_above_a_lone_column(cli, write):
    run = sweep_cases(cli, write, "softmax.size", "Shape\n\nshape\n8x1024\n", "dtype=fp16")
    assert [row["min_bytes"] for row in records(run)] == [4416]


def test_a_full_width_comma_in_a_row_is_named(cli, write):
    run = sweep_cases(cli, write, "softmax.size", "shape,dtype\n8x1024\uff0cfp16\n")
    assert "line 2 holds a full-width comma" in records(run)[0]["error"]


@pytest.mark.parametrize("column", ["min_bytes", "error", "warnings"])
def test_a_column_named_as_an_output_is_kept(cli, write, column):
    run = sweep_cases(cli, write, "softmax.size", f"shape,dtype,{column},given_{column}\n8x1024,fp16,1234,a\n")
    (row,) = records(run)
    assert (row["min_bytes"], row[f"given_given_{column}"], row[f"given_{column}"]) == (4416, "1234", "a")
    assert f"kept as given_given_{column}" in run.err


def test_a_lone_carriage_return_stays_in_its_cell(cli, write):
    cases = write(b'shape,dtype,"a\rb"\n8x1024,fp16,"x\r=1+1"\n', "cases.csv")
    out = cli("sweep", "softmax.size", "--arch", "A2", "--cases", cases, "--format", "csv").out
    (row,) = csv.DictReader(io.StringIO(out, newline=""))
    assert row["a\rb"] == "x\r=1+1" and "\r\n" not in out


def test_each_file_of_cases_is_run(cli, write):
    more = write("dtype,shape,note\nfp32,8x64,last\n", "more.csv")
    rows = records(sweep_cases(cli, write, "softmax.size", "shape,dtype\n8x1024,fp16\n", "--cases", more))
    assert [(row["shape"], row["note"]) for row in rows] == [("8x1024", ""), ("8x64", "last")]


TIED = """
tables:
  my.norm:
    archs: [DAV_2201]
    inputs: {x: shape, gamma: "shape = (1,)", n: int = 0}
    warn: [{unless: n != 9, message: nine}]
    outputs: {total: prod(gamma) + n}
    struct: S
    data: {rows: "x[0]", inner: {struct: T, data: {a: 1, b: 2}}}
"""


@pytest.fixture
def norm(cli, write):
    return lambda *words: cli("sweep", "my.norm", "--rules", write(TIED), "--arch", "A2", *words)


@pytest.mark.parametrize(
    ("word", "values"),
    [
        ("gamma=x[-1]", [[16], [32]]),
        ("gamma=x", [[4, 16], [4, 32]]),
        ("gamma=x[1:]x2", [[16, 2], [32, 2]]),
        ("gamma=1..2xx[1]", [[1, 16], [2, 16], [1, 32], [2, 32]]),
        ("gamma=[3,x[0]]", [[3, 4], [3, 4]]),
        ("gamma=8x16", [[8, 16], [8, 16]]),
        ("n=x[-1],5", [16, 5, 32, 5]),
    ],
)
def test_an_input_follows_another(norm, word, values):
    assert [row[word.partition("=")[0]] for row in records(norm("x=4x16..32:16", word, "--json"))] == values


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["gamma=x[2]"], "x has 2 axes"),
        (["gamma=n"], "give n values of its own"),
        (["gamma=n[0]", "n=3"], "n has no axes"),
        (["n=x"], "must be a whole number"),
        (["--columns", "totl"], "did you mean total"),
    ],
)
def test_a_wrong_tie_or_column_is_refused(norm, words, message):
    run = norm("x=4x16", *words)
    assert run.status == 2 and message in run.out + run.err


def test_a_choice_of_columns(norm):
    run = norm("x=4x16", "n=9", "--columns", "total,x", "--columns", "inner,rows", "--format", "csv")
    assert run.out == "total,x,data.inner.a,data.inner.b,data.rows\n10,4x16,1,2,4\n" and "have warnings" in run.err
    assert records(norm("x=4x16", "--columns", "rows", "--json")) == [{"data.rows": 4, "warnings": []}]
    assert norm("x=4x16", "n=9", "--columns", "total").out.split() == ["total", "10", "warning:", "my.norm:", "nine"]


def test_lists_as_inputs(cli, write):
    rules = write(table_text(output="sum(s) + 9", inputs="{s: 'signed list[1024]'}"))
    call, long = ["sweep", "toy.size", "--rules", rules, "--arch", "A2", "--json"], ",1" * 1023
    assert [row["answer"] for row in records(cli(*call, "s=-3,5", f"s=1..2{long}", "s=[]"))] == [11, 1033, 1034, 9]
    first, second = records(cli(*call, "--cases", write(f's\n"-1{long}"\n"1,1{long}"\n', "cases.csv")))
    assert first["answer"] == 1031 and "limit of 1024 items" in second["error"]
