import csv
import io
import itertools
import json

import pytest

import tilerules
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
        rules.library.table("softmax.size"),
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
        (b"arch,shape,dtype,reuse_sorce\n", "did you mean reuse_source"),
        (b"arch,shape,shape,dtype\n", "twice"),
        (b"arch,shape\n", "give dtype"),
        (b"A2,8x8,fp16\n", "no header row"),
        (CASES.encode("utf-16"), "save it as CSV UTF-8"),
    ],
)
def test_doubtful_cases_are_refused(cli, write, raw, words):
    run = cli("sweep", "softmax.size", "--cases", write(raw, "cases.csv"))
    assert run.status == 2 and words in run.err


def test_plot_has_a_line_for_each_architecture_and_ub(cli, tmp_path):
    call = ["sweep", "softmax.size", "--arch", "A2,A5", "dtype=fp16", "--plot", tmp_path / "plot.svg"]
    assert cli(*call, "shape=1..64x1024").status == 0
    drawn = (tmp_path / "plot.svg").read_text()
    assert all(label in drawn for label in ("A2 min_bytes", "A5 max_bytes", "usable UB of A5: 248 KiB", "shape[0]"))
    assert "nothing to plot" in cli(*call, "shape=8x1024").err
