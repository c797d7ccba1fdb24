"""The docs' commands and code run, and print what the docs say."""

import re
import runpy
import shlex
import shutil

import pytest

import tilerules
from conftest import ROOT

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md")), *ROOT.glob("examples/*/README.md")]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text(encoding="utf-8"))


def in_a_folder_with_its_files(page, folder, monkeypatch):
    """A block of YAML that starts with a file's name as a comment is that file."""
    shutil.copytree(ROOT / "examples", folder / "examples")
    for block in blocks(page, "yaml"):
        if named := re.match(r"# (\w+\.yaml)\n", block):
            (folder / named[1]).write_text(block)
    monkeypatch.chdir(folder)


def test_the_translation_has_the_readmes_code():
    def code(name):
        return [re.sub("  # .*", "", block) for block in blocks(ROOT / name, "[a-z]+")]

    assert code("README.zh-CN.md") == code("README.md")


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
def test_commands(page, cli, tmp_path, monkeypatch):
    """A command that writes a file is followed by the YAML that the reader edits it into."""
    in_a_folder_with_its_files(page, tmp_path, monkeypatch)
    for session in "".join(blocks(page, "console")).split("$ tilerules ")[1:]:
        command, *expected = session.splitlines()
        words, _, written = command.partition(" > ")
        run = cli(*shlex.split(words))
        is_verdict = words.startswith("diff") or any("broken" in line for line in expected)
        assert run.status == is_verdict, run.err
        assert all(line in run.out for line in expected), run.out
        if written:
            (tmp_path / written).write_text(run.out)
            assert tilerules.check(written).problems == ()
            (tmp_path / written).write_text(blocks(page, "yaml")[0])


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
@pytest.mark.filterwarnings("ignore::tilerules.TilingWarning")
def test_python(page, tmp_path, monkeypatch):
    in_a_folder_with_its_files(page, tmp_path, monkeypatch)
    code = "".join(blocks(page, "python"))
    assert "assert " in code
    exec(code, {})


def test_the_rule_format_example_is_clean(write):
    assert tilerules.check(write(blocks(ROOT / "docs/rule-format.md", "yaml")[0])).problems == ()


def test_the_operator_index_is_current():
    script = runpy.run_path(str(ROOT / "docs/make_operators.py"))
    assert script["PAGE"].read_text() == script["page"](), "run python docs/make_operators.py"


@pytest.mark.parametrize(
    ("plan", "tokens"),
    [
        ("softmax_topk", (188160 - 20 * 256) // (3 * 1024 + 6 * 32)),  # TopK takes 20 bytes for each of a row's 256
        ("rms_norm", (188160 - 8192 - 64) // (4 * 8192 + 2 * 4 * 4096)),  # two float32 copies of each token
    ],
)
def test_example_plans(plan, tokens):
    assert tilerules.fit(ROOT / f"examples/{plan}.plan.yaml", strict=True).tile == {"tokens": tokens}


def test_links_lead_somewhere():
    for page in [*PAGES, ROOT / "CHANGELOG.md"]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)
