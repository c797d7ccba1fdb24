"""The first line of each file in fail/ gives the position of its one mistake, and words of the message."""

import json
import re

import pytest

import tilerules
from conftest import ROOT, copy_rules, edit, table_text

FIXTURES = sorted((ROOT / "tests/fail").glob("*.yaml"))
# These cannot make an answer wrong, so `check` reports them but `load` does not.
HARMLESS = {"unused_value", "no_like", "wrong_example", "unreached_row"}


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_mistake(path):
    line, column, words = re.match(r"# (\d+):(\d+): (.*)", path.read_text()).groups()
    (problem,) = tilerules.check(path).problems
    assert problem.at == (str(path), int(line), int(column))
    assert words in problem.message
    if path.stem in HARMLESS:
        tilerules.load(path)
    else:
        with pytest.raises(tilerules.RuleError, match=re.escape(str(problem))) as caught:
            tilerules.load(path)
        assert (caught.value.file, caught.value.line, caught.value.column) == problem.at


def test_every_problem_at_once(cli, write):
    text = table_text("a: n / 2\nb: nn\nb: 3\nc: shape + 1", "a + b + c") + "    colour: red\n"
    write(text, "rules/a.yaml")
    write("architectures: [", "rules/b.yaml")
    folder = write(
        table_text(name="other.size")
        + "    examples: [{arch: A2, given: {n: 1, shape: 1, dtype: half}, expect: {answer: 2}}]",
        "rules/c.yaml",
    ).parent
    run = cli("check", folder, "--json")
    found = [(problem["file"][-6:], problem["line"]) for problem in json.loads(run.out)["problems"]]
    assert found == [*(("a.yaml", line) for line in (6, 7, 8, 9, 12)), ("b.yaml", 2), ("c.yaml", 7)]
    assert run.status == 1


def test_output_forms(cli, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert cli("check", "tests/fail/slash.yaml").out.startswith("tests/fail/slash.yaml:7:15: `/` would")
    assert cli("check", "tests/fail/slash.yaml", "--github").out.startswith(
        "::error file=tests/fail/slash.yaml,line=7,col=15::"
    )
    assert cli("check", "examples/lab_chip.yaml").status == 0


def test_text_from_a_file_cannot_forge_an_annotation(cli, write):
    run = cli(
        "check", write('dtypes: {a: {bytes: 1, aliases: [half]}}\n"x\\n::error::forged": 1'), "--format", "github"
    )
    assert [line[:12] for line in run.out.splitlines()] == ["::error file", "::notice fil", "1 problem"]


def test_one_file_of_a_whole_set_is_checked_with_the_rest(tmp_path):
    file = copy_rules(tmp_path / "rules", "reduce", "math") / "reduce/max_min.yaml"
    edit(file, "if reuse_source", "if reuse_sorce")
    (problem,) = [found for found in tilerules.check(file).problems if "is unused" not in found.message]
    assert "did you mean reuse_source" in problem.message


@pytest.mark.parametrize(
    ("output", "words"),
    [
        ("[{when: n > 5, then: 1}, {when: n > 9, then: 2}, {otherwise: 3}]", "can never fire"),
        (
            "[{when: n * 7 == 864192, then: 1}, {otherwise: 3}]",
            "add one, such as tilerules calc toy.size --arch DAV_1001 n=123456",
        ),
        ("[{when: chip.vector_cores == 72, then: 1}, {otherwise: 3}]", r"add one, such as .* --arch Ascend950\w+_9599"),
        ("1000 // (chip.vector_cores - 56) + 1000", r"can divide by zero.* --arch Ascend950\w+_957"),
        ("1000 // (n * 7 - 864192) + 1000", "can divide by zero.*n=123456"),
        ("1\n      min_bytes: 9 if n * 7 == 864192 else 1\n      max_bytes: 5", "can exceed max_bytes.*n=123456"),
    ],
)
def test_prove(cli, write, output, words):
    run = cli("check", "--prove", write(table_text(inputs="{n: int}", output=output)))
    assert run.status == 1 and re.search(words, run.out)


def test_prove_accepts_what_is_guarded(write):
    text = table_text(inputs="{n: int}", output="1000 // n\n      min_bytes: n\n      max_bytes: 5")
    text += "    require: [{that: n > 0, message: m}]\n    warn: [{unless: n <= 5, message: m}]"
    report = tilerules.check(write(text), prove=True)
    assert (report.problems, report.undecided) == ((), ())
