"""The verdicts of `check`, and what it says of them."""

import json
import re
import shlex
import textwrap

import pytest

import tilerules
from conftest import ROOT

REAL = sorted((ROOT / "benchmarks/promises").glob("*.yaml"))
NEEDLE = "n * 7 != 864192"  # no sample finds 123456


@pytest.fixture
def table(write):
    def write_table(that, body="", inputs="{n: int}", archs="[DAV_2201]", outputs="{x: 1}", others=""):
        lines = f"archs: {archs}\ninputs: {inputs}\noutputs: {outputs}\n{textwrap.dedent(body)}\n"
        lines += f"ensure: [{{that: '{that}', message: it fails}}]\n" if that else ""
        return write(f"tables:\n  my.tiling:\n{textwrap.indent(lines, '    ')}{others}")

    return write_table


def verdict(path, **options):
    (promise,) = tilerules.check(path, prove=True, **options).promises
    return promise


@pytest.mark.parametrize("path", REAL, ids=lambda path: path.stem)
def test_real_mistakes_are_found_and_their_fixes_proved(cli, path):
    run = cli("check", "--strict", "--json", path)
    (promise,) = json.loads(run.out)["promises"]
    assert (promise["file"], promise["line"]) == (str(path), len(path.read_text().splitlines()) - 1)
    assert (run.status, promise["verdict"]) == ((1, "broken") if "buggy" in path.name else (0, "proved"))
    if run.status:
        replay = cli(*shlex.split(promise["command"])[1:])
        assert replay.status and "a promise is broken" in replay.err
        assert cli("check", path).status == 1  # the samples alone find it


def test_a_broken_promise_shows_both_sides_and_the_least_input(cli, table):
    run = cli("check", "--prove", table("0 <= n * 2 < 2001"))
    assert "`n * 2 < 2001` comes to 2002 < 2001; it fails. To see it: tilerules calc my.tiling" in run.out
    assert " n=1001 " in run.out and "1 promise: 1 broken" in run.out


def test_only_the_solver_finds_a_needle_and_samples_are_no_proof(cli, table):
    assert " n=123456 " in verdict(table(NEEDLE)).command
    run = cli("check", table(NEEDLE))
    assert run.status == 0 and "which is no proof" in run.out
    assert tilerules.check(table("n >= 0")).promises[0].verdict == "undecided"


def test_undecided_is_said_and_fails_only_when_strict(cli, table):
    body = "require: [{that: a > 0 and b > 0, message: m}]"
    path = table("a * a * a + b * b * b != c * c * c", body, "{a: int, b: int, c: int}")
    for option, status in (("--prove", 0), ("--strict", 1)):
        run = cli("check", option, "--time-limit", 0.2, path)
        assert run.status == status and "undecided: no proof of `a * a" in run.out and "1 undecided" in run.out


@pytest.mark.parametrize(
    ("that", "body", "words"),
    [
        (f"chip.vector_cores != 56 or {NEEDLE}", "", r"--arch Ascend950\w+_957"),
        (f"not as_vendor or {NEEDLE}", "", "--as-vendor"),
        (f"K == 1 or {NEEDLE}", "values: {K: {by_arch: {DAV_2201: 1, DAV_3510: 2}}}", "DAV_3510"),
        (
            f"K == 1 or {NEEDLE}",
            "values: {K: {by_arch: {DAV_2201: 1, DAV_3510: 2 if as_vendor else 1}}}",
            "--as-vendor",
        ),
        (f"given(chip.vector_cores) or {NEEDLE}", "", "--arch DAV_2201 "),
    ],
)
def test_every_architecture_chip_and_reading_counts(table, that, body, words):
    found = verdict(table(that, body, archs="[DAV_2201, DAV_3510]"))
    assert found.verdict == "broken" and re.search(words, found.command)


def test_each_architecture_has_its_own_verdict(table):
    body = "values: {K: {by_arch: {DAV_2201: 1, DAV_3510: 0}}}"
    found = verdict(table("n + K > 0", body, archs="[DAV_2201, DAV_3510]"))
    assert found.archs == {"DAV_2201": "proved", "DAV_3510": "broken", "DAV_9201": "broken"}  # one is like the other


def test_neither_a_c_type_nor_another_promise_is_assumed(table):
    assert verdict(table("x < 4294967296", outputs="{x: n}")).verdict == "broken"
    twice = "ensure: [{that: n < 5, message: a}, {that: n < 9, message: b}]"
    assert [each.verdict for each in tilerules.check(table("", twice), prove=True).promises] == ["broken"] * 2


CALLEE = """
  my.inner:
    archs: [DAV_2201]
    inputs: {n: int}
    require: [{that: n * 7 != 864192, message: not that one}]
    struct: Inner
    data: {half: n // 2}
"""


@pytest.mark.parametrize(
    ("that", "outputs", "expected"),
    [
        ("x <= n", "{x: my.inner(n=n).data.half}", "proved"),
        ("x < 4294967296", "{x: my.inner(n=n).data.half}", "broken"),  # its C type is not assumed either
        ("my.inner(n=n).data.half <= n", "{x: 1}", "broken"),  # the promise alone refuses a call
    ],
)
def test_a_promise_about_a_called_table(table, that, outputs, expected):
    assert verdict(table(that, outputs=outputs, others=CALLEE)).verdict == expected


@pytest.mark.parametrize(("that", "words"), [("s[-1] >= 0", "reads an axis"), ("6 // len(s) >= 0", "divides by zero")])
def test_a_promise_that_cannot_be_worked_out_is_broken(table, that, words):
    problem = tilerules.check(table(that, inputs="{s: shape}"), prove=True).problems[0]
    assert "it cannot be worked out" in problem.message and words in problem.message


@pytest.mark.parametrize(
    ("that", "expected"),
    [
        ("len(s) < 150 or s[149] * 7 != 864192", "broken"),
        ("len(s[20:]) == 0", "broken"),
        ("len(s + s) < 40", "broken"),
        ("len(n for n in count_up(0, len(s))) <= 16", "broken"),
        ("all(n <= max(s) for n in s)", "proved"),
        ("len(n for n in s if n > 3) <= 200", "proved"),
    ],
)
def test_long_lists(table, that, expected):
    assert verdict(table(that, inputs="{s: 'list[200]'}")).verdict == expected


def test_a_promise_that_no_input_reaches_is_reported(table):
    report = tilerules.check(table("n < 0", "require: [{that: n * 2 == 7, message: m}]"), prove=True)
    assert "holds only because my.tiling admits no input" in report.problems[0].message
    assert report.promises[0].verdict == "undecided"


def test_the_shipped_parts_and_templates(table):
    body = """
        include: [promise.cores_cover_work, promise.block_dim_within_cores, promise.tiles_cover_share]
        require: [{that: n > 0, message: m}]
        values: {work: n, core_work: 'n if n < 64 else ceil_div(n, chip.vector_cores)', tile_work: 4096}
        templates:
          one: {when: n < 64, values: {tiles: 1}, outputs: {block_dim: 1}}
          many: {values: {tiles: 'ceil_div(core_work, 4096)'}, outputs: {block_dim: CORES}}
    """
    for cores, broken in (("'ceil_div(n, core_work)'", []), ("chip.vector_cores", ["work - (block_dim - 1)"])):
        problems, *_, promises = tilerules.check(table("", body.replace("CORES", cores)), prove=True)
        assert len(promises) == 6, problems
        assert [each.that[:22] for each in promises if each.verdict != "proved"] == broken


def test_only_the_named_tables_are_proved(cli, table):
    path = table("n < 5", others=CALLEE)
    assert [cli("check", "--prove", "--table", name, path).status for name in ("my.inner", "my.t*")] == [0, 1]
    assert "did you mean my.inner" in cli("check", "--table", "my.iner", path).err


@pytest.mark.parametrize(
    ("outputs", "body", "words"),
    [
        ("{x: n * 4}", "", "x can come to 4294967296, .* uint32.*; refuse .* `x <= 4294967295`.* n=1073741824 "),
        ("{x: n * 4}", "require: [{that: n < pow2(40), message: m}]", "; make it uint64, or refuse"),
        ("{x: n % 9 - 1}", "", "x can come to -1, .*; mend its formula, or make it int32"),
        ("{x: 1}", "struct: S\ndata: {int8 f: 128 if n * 7 == 864192 else 0}", "f can come to 128.* n=123456 "),
        ("{x: n - n // 9 * 9}", "", None),
    ],
)
def test_a_result_that_can_pass_its_type_is_noted(table, outputs, body, words):
    report = tilerules.check(table("", body, outputs=outputs), prove=True)
    found = [each.message for each in report.notices if "can come to" in each.message]
    assert not report.problems and len(found) == bool(words) and re.search(words or "", "".join(found))


def test_one_struct_name_has_one_layout(table):
    body = """
        templates:
          a: {when: n > 0, struct: S, data: {rows: n}}
          b: {struct: S, data: {FIELD: 0}}
    """
    other = "  my.other: {archs: [DAV_2201], inputs: {n: int}, struct: S, data: {int64 rows: n}}"

    def clashes(field, others=""):
        problems = tilerules.check(table("", body.replace("FIELD", field), others=others)).problems
        return [each.message.partition(";")[0] for each in problems if "layout" in each.message]

    assert clashes("rows") == []
    assert clashes("int64 rows") == [
        "the struct S has one layout in the template a of my.tiling, and another in the template b of my.tiling"
    ]
    assert clashes("rows", other) == [
        "the struct S has one layout in the template a of my.tiling, and another in my.other"
    ]
