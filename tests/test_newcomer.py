"""The first steps with an operator of one's own, as the manual gives them."""

import re
import shlex
import subprocess

import pytest

import tilerules
from conftest import ROOT, edit
from cpp.build import built_and_run, compiled, tool
from cpp.launch import STAND_IN

GATING = (ROOT / "examples/gating.yaml").read_text()


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_the_program_of_examples_builds_for_a_table_with_none(cli, write, tmp_path, compiler):
    rules = write(GATING.partition("    examples:")[0])
    run = cli("export", "my.gating", "--rules", rules, "-o", tmp_path / "g.h", "--tests", tmp_path / "g.cpp")
    assert run.status == 0 and run.err.startswith("warning: my.gating has no examples")
    assert built_and_run(tmp_path / "g.cpp", using=tool(compiler)) == (0, "0 examples, 0 failures\n")


def test_a_table_with_examples_is_exported_in_silence(cli, write, tmp_path):
    files = "-o", tmp_path / "g.h", "--tests", tmp_path / "g.cpp"
    assert cli("export", "my.gating", "--rules", write(GATING), *files) == (0, "", "")


def test_the_readmes_cpp_registers_the_glue(cli, tmp_path):
    code = re.search(r"(?s)```cpp\n(.*?)```", (ROOT / "README.md").read_text())[1]
    assert cli("export", "op.add_rms_norm", "-o", tmp_path / "tiling.h", "--gert", tmp_path / "glue.h").status == 0
    (tmp_path / "use.cpp").write_text(code)
    assert compiled(tmp_path / "use.cpp", "-fsyntax-only", f"-I{STAND_IN}") == ""


def test_the_walk_throughs_diff_sees_an_edit(cli, tmp_path, monkeypatch):
    command = re.search(r"`tilerules (diff [^`]*)`", (ROOT / "docs/write-an-operator.md").read_text())[1]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gating.yaml").write_text(GATING)
    for words in "init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm first":
        subprocess.run(["git", *words.split()], check=True)
    edit(tmp_path / "gating.yaml", "copies: 4", "copies: 3")
    run = cli(*shlex.split(command), "--arch", "DAV_2201")
    assert run.status == 1 and "changed: my.gating on DAV_2201" in run.out


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("      cols:", "      fits: rows > 0\n      cols:"),
        ("        outputs: {tiling_key: 1}", "        values: {fits: rows > 0}\n        outputs: {tiling_key: 1}"),
    ],
    ids=["of the table", "of the template"],
)
def test_explain_looks_behind_a_test_that_is_a_bare_name(write, old, new):
    rules = tilerules.load(write(GATING.replace("when: rows > 0", "when: fits").replace(old, new)))
    text = str(rules.explain("my.gating", arch="910B3", shape=(8, 32768), dtype="float32"))
    assert "  it needs fits\n  that is rows > 0\n  that is 0 > 0\n" in text


def test_check_counts_in_plain_words(cli):
    assert cli("check", ROOT / "examples/gating.yaml").out == "no problems: 1 table, 3 examples, 2 rows reached\n"
