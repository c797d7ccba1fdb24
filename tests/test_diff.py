import itertools
import json
import shlex
import subprocess

import pytest

import tilerules
from conftest import ARCHS, copy_rules, edit, table_text
from tilerules.tools.diff import comparison

WHOLE_TILE = "m * (TILE_ROWS + k) + 4 * REPEAT_FLOATS + align_up(m, TILE_ROWS)"
MIN_BYTES = "min_bytes: (min_floats if as_vendor else least_floats) * FLOAT_BYTES"


@pytest.fixture
def sides(tmp_path):
    folders = [copy_rules(tmp_path / side, "softmax") for side in ("old", "new")]
    for folder, name in itertools.product(folders, ("examples", "flash_v2", "flash_v3", "grad", "log_softmax")):
        (folder / "softmax" / f"{name}.yaml").unlink()
    return folders


def changed(sides, file, old, new, **options):
    edit(sides[1] / file, old, new)
    report = tilerules.diff(*sides, **options)
    return report, [finding for finding in report.findings if finding.verdict != "same"]


def toys(write, old, new, **options):
    paths = write(table_text(output=old), "old.yaml"), write(table_text(output=new), "new.yaml")
    (finding,) = tilerules.diff(*paths, tables=["toy.size"], **options).findings
    return finding


def test_comments_order_and_names_need_no_solver(sides, monkeypatch):
    monkeypatch.setattr(comparison, "has_solver", lambda: False)
    for file in (sides[1] / "softmax").iterdir():
        file.write_text("# Reworded.\n" + file.read_text().replace("plain_row_floats", "row_size"))
    pair = "      BLOCK_BYTES: arch.block_bytes\n", "      FLOAT_BYTES: 4\n"
    report, findings = changed(sides, "softmax/shared.yaml", pair[0] + pair[1], pair[1] + pair[0])
    assert (findings, report.exit_status, report.solver_missing) == ([], 0, False)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("m * (TILE_ROWS + k)", "m * TILE_ROWS + m * k"),
        ("align_up(m, TILE_ROWS)", "(m + TILE_ROWS - 1) // TILE_ROWS * TILE_ROWS"),
        ("align_down(rows, tile)", "rows - rows % tile"),
        ("candidate * k < BASIC_BLOCK_LIMIT", "k * candidate <= BASIC_BLOCK_LIMIT - 1"),
        ("tail_rows: m % split_rows if split_rows > 0", "tail_rows: m - passes * split_rows if split_rows > 0"),
    ],
)
def test_refactoring_is_proved_the_same(sides, old, new):
    report, findings = changed(sides, "softmax/shared.yaml", old, new, tables=["softmax.size", "softmax.tiling"])
    assert findings == [] and any(finding.proved for finding in report.findings)


def test_without_the_solver_a_refactoring_is_unknown(cli, sides, monkeypatch):
    monkeypatch.setattr(comparison, "has_solver", lambda: False)
    edit(sides[1] / "softmax/softmax.yaml", "m * (stat_lanes + k)", "m * stat_lanes + m * k")
    run = cli("diff", *sides)
    assert run.status == 3 and "unknown: softmax.size on DAV_3003" in run.out and "[prove]" in run.out


def test_a_proof_on_some_architectures_says_so(cli, sides):
    edit(sides[1] / "softmax/shared.yaml", WHOLE_TILE, WHOLE_TILE.replace("4 *", "3 *"))
    edit(sides[1] / "softmax/shared.yaml", MIN_BYTES, f"{MIN_BYTES} + 2 * k - k - k")
    run = cli("diff", *sides, "--table", "softmax.size")
    assert "changed: softmax.size on DAV_3003, DAV_3510, DAV_5102, DAV_9201\n" in run.out
    assert "proved equal: softmax.size (on its other architectures);" in run.out


def test_a_needle_is_found(sides):
    _, findings = changed(
        sides,
        "softmax/shared.yaml",
        MIN_BYTES,
        f"{MIN_BYTES} + (4 if k == 7168 and m % 24 == 0 else 0)",
        tables=["softmax.size"],
    )
    assert {finding.witness.inputs["shape"] for finding in findings} == {(24, 7168)}
    assert sorted(arch for finding in findings for arch in finding.architectures) == [*ARCHS, "DAV_9201"]


def test_a_shrinking_minimum_is_a_risk_and_the_command_replays(cli, sides):
    report, findings = changed(
        sides, "softmax/shared.yaml", WHOLE_TILE, WHOLE_TILE.replace("4 *", "3 *"), tables=["softmax.size"]
    )
    finding, kirin = findings
    witness = finding.witness
    assert finding.architectures == ("DAV_3003", "DAV_3510", "DAV_5102", "DAV_9201")
    assert (finding.reading, finding.risk, report.exit_status) == ("both", True, 1)
    assert (kirin.architectures, kirin.reading) == (("DAV_3113",), "safe")  # the vendor sizes a single row there
    assert witness.old.outputs["min_bytes"] - witness.new.outputs["min_bytes"] == 64 * 4
    for cause in witness.causes:
        with open(cause.at.file) as file:
            assert "whole_tile_floats:" in file.readlines()[cause.at.line - 1]
    replayed = json.loads(cli(*shlex.split(witness.command)[1:], "--json").out)
    assert len(witness.causes) == 2 and replayed["min_bytes"] == witness.new.outputs["min_bytes"]


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("shared", "prod(shape) > 0", "prod(shape) > 1", "-> refused"),
        ("shared", "] % block_lanes == 0", "] % 8 == 0", "call: warns"),
        (
            "flash",
            "update: bool = false",
            "update: bool = true",
            "breaking: the default of update changes from false to true",
        ),
        (
            "softmax",
            "dtype: [float16, float32]",
            "dtype: [float16]",
            "breaking: the input dtype no longer takes float32",
        ),
        (
            "shared",
            "      srcM: m\n      srcK: k\n",
            "      srcK: k\n      srcM: m\n",
            "breaking: the layout of the struct",
        ),
        ("shared", "      reduceK: stat_lanes\n", "", "breaking: the output reduceK is removed"),
        ("shared", "struct: Soft", "in_bytes: [srcSize]\n    struct: Soft", "the output srcSize is now labelled as"),
        ("shared", "struct: SoftMaxTiling", "struct: Tiling", "the struct SoftMaxTiling is renamed to Tiling"),
        ("softmax", "dataTypeSize = 2", "dataTypeSize = 4", "changed: cann.IsBasicBlockInSoftMax"),
        ("softmax", "softmax.is_basic_block:", "softmax.basic:", "removed: softmax.is_basic_block on"),
        ("softmax", "softmax.is_basic_block:", "softmax.basic:", "added: softmax.basic on"),
        (
            "../chips",
            "vector_cores: 40",
            "vector_cores: 41",
            "the chip Ascend910B3 changes its vector_cores from 40 to 41",
        ),
        ("../dtypes", "float16: {bytes: 2", "float16: {bytes: 4", "changed: softmax.size"),
        ("../architectures", "  DAV_3003:\n", "  NEW: {like: DAV_3003}\n  DAV_3003:\n", "softmax.tiling"),
    ],
)
def test_kinds_of_change(cli, sides, file, old, new, words):
    edit(sides[1] / "softmax" / f"{file}.yaml", old, new)
    narrowed = "softmax.basic" not in new and "update" not in new
    run = cli("diff", *sides, *(f"--table=softmax.{name}" for name in ("size", "tiling", "is_basic_block") if narrowed))
    assert run.status == 1 and words in run.out


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("n // 2", "-(n // -2)", "changed"),  # they differ for odd n, as `//` rounds down
        ("ceil_div(n, 2)", "-(n // -2)", "same"),
        ("n", "n + 0 // (n * 7 - 864192)", "changed"),
        ("prod(shape)", "prod(shape) + (1 if len(shape) == 7 and shape[5] * 7 == 864192 else 0)", "changed"),
        ("shape[-1]", "shape[len(shape) - 1]", "same"),
        ("n % sizeof(dtype)", "n % 2 if dtype == float16 else n % 4", "same"),
        ("floor_pow2(n)", "pow2(floor_log2(n))", "same"),
    ],
)
def test_the_solver_follows_the_evaluator(write, old, new, verdict):
    assert toys(write, old, new).verdict == verdict


def test_a_change_among_many_dtypes_and_shapes_is_found(tmp_path):
    sides = [copy_rules(tmp_path / side, "select", "math") for side in ("old", "new")]
    _, (finding,) = changed(sides, "select/select_simt.yaml", "x1Shape in ((), (1,))", "x1Shape in ((), (2,))")
    assert (finding.verdict, finding.function) == ("changed", "SelectSimtTiling")


def test_sampling_alone_is_never_the_same(write):
    assert toys(write, "n", "n + (1 if n * 7 == 864192 else 0)", time_limit=1e-9).verdict == "unknown"


def test_a_change_reaches_the_tables_that_call_it(write):
    caller = table_text(
        output="|\n        1 +\n        toy.size(n=n, shape=shape, dtype=dtype).answer", name="caller.size"
    )
    for side, output in (("old", "n"), ("new", "n + 1")):
        write(caller, f"{side}/caller.yaml")
        folder = write(table_text(output=output), f"{side}/toy.yaml").parent
    findings = tilerules.diff(folder.parent / "old", folder).findings
    assert {finding.table for finding in findings if finding.verdict == "changed"} == {"caller.size", "toy.size"}


def test_two_architectures(cli):
    run = cli(
        "diff",
        "--arch",
        "DAV_2201",
        "--against",
        "DAV_3510",
        "--json",
        *(f"--table={t}" for t in ("softmax.size", "softmax.is_basic_block", "select_simt.tiling")),
    )
    verdicts = {finding["table"]: finding["verdict"] for finding in json.loads(run.out)["findings"]}
    assert verdicts == {"select_simt.tiling": "added", "softmax.size": "changed", "softmax.is_basic_block": "same"}


def test_git_revisions_leave_the_work_tree_alone(cli, tmp_path, monkeypatch):
    def git(*words):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        return subprocess.run(["git", *identity, *words], check=True, capture_output=True).stdout

    rules = copy_rules(tmp_path / "rules", "softmax")
    monkeypatch.chdir(tmp_path)
    git("init")
    git("add", ".")
    git("commit", "-m", "rules")
    assert cli("diff", "HEAD").status == 0
    edit(rules / "softmax/softmax.yaml", "ROW_LIMIT: 2048", "ROW_LIMIT: 4096")
    monkeypatch.chdir(rules)
    before = git("diff")
    run = cli("diff", "HEAD")
    assert run.status == 1 and "old HEAD:rules/softmax/softmax.yaml:" in run.out
    assert git("diff") == before and cli("diff", "HEAD", "HEAD").status == 0
    assert cli("diff", "no-such-revision").status == 2


def test_a_broken_side_is_an_error(cli, sides):
    edit(sides[1] / "softmax/shared.yaml", "k: shape[-1]", "k: shap[-1]")
    run = cli("diff", *sides)
    assert run.status == 2 and "did you mean shape" in run.err


def test_markdown_keeps_rule_text_as_text(cli, sides):
    hostile = "that: k != 64\n        message: '`` | <img src=x> [a](b) @team'\n      - that: len"
    edit(sides[1] / "softmax/shared.yaml", "that: len", hostile)
    run = cli("diff", *sides, "--format", "markdown", "--table", "softmax.size")
    rows = [line for line in run.out.splitlines() if "@team" in line]
    assert rows and "<img" not in run.out
    for row in rows:
        assert row.count("|") == 5 and "@team" not in "".join(row.split("`")[::2])
