import argparse
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from importlib import import_module

import pytest
import yaml

import tilerules
from conftest import ARCHS, ROOT, table_text
from tilerules.cli import COMMANDS, calc, output
from tilerules.tools.files import write_whole

CALL = ["softmax.size", "shape=8x1024", "dtype=fp16"]


def test_calc_labels_bytes(cli):
    run = cli("calc", "softmax.size", "--arch", "Ascend910B1", "shape=8x1024", "dtype=fp16")
    assert run.out.split()[-6:] == ["min_bytes", "4416", "bytes", "max_bytes", "35328", "bytes"]
    assert (run.status, run.err) == (0, "")


def test_calc_json(cli):
    run = cli("calc", "softmax.size", "shape=[8,", "1024]", "--json", "dtype=fp16", "--arch", "A2")
    assert json.loads(run.out) == {"min_bytes": 4416, "max_bytes": 35328, "warnings": []}


def test_calc_side_by_side(cli):
    run = cli("calc", *CALL, "--arch", "A2", "--arch", "A5")
    assert ["min_bytes", "4416", "34080", "bytes"] in [line.split() for line in run.out.splitlines()]
    assert list(json.loads(cli("calc", *CALL, "--arch", "all", "--json").out)) == [*ARCHS, "DAV_9201"]


def test_a_narrow_terminal_breaks_no_column(cli, monkeypatch):
    monkeypatch.setattr(output, "_UNWRAPPED", 80)
    printed = cli("calc", *CALL, "--arch", "all").out
    assert set(ARCHS) <= set(printed.split()) and printed.split().count("35328") == 8  # DAV_1001 has no kernel
    assert max(map(len, printed.partition("note:")[0].splitlines())) <= 80


def test_a_named_architecture_must_answer_but_all_need_not(cli):
    call = ["calc", "reduce_sum.size", "shape=4x128", "dtype=int32", "pattern=AR", "--json"]
    run = cli(*call, "--arch", "A2,A5")
    assert run.status == 2
    assert "int32" in json.loads(run.out)["A2"]["error"] and json.loads(run.out)["A5"]["min_bytes"] == 1024
    assert cli(*call, "--arch", "all").status == 0


def test_warnings_go_to_stderr_and_strict_fails(cli):
    call = ["calc", "softmax.size", "--arch", "A2", "shape=8x1000", "dtype=fp16"]
    assert cli(*call).status == 0 and "pad it to 1008" in cli(*call).err
    assert cli(*call, "--strict")[:2] == (2, "")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["calc", *CALL], "give arch"),
        (["calc", *CALL, "arch=A2"], "write --arch"),
        (["calc", *CALL, "--arch", "A2", "8x8"], "NAME=VALUE"),
        (["calc", *CALL, "--arch", "A2", "dtype=fp32"], "twice"),
        (["calc", *CALL, "--arch", "A2", "--rules", "absent.yaml"], "no such file"),
        (["clac"], "did you mean calc"),
        (["--rules", "x.yaml", "calc"], "after the command"),
        (["show", "softmax.tilling"], "did you mean softmax.tiling"),
        (["list", "zzzz"], "no table"),
        (["chips", "910B9"], "unknown"),
    ],
)
def test_errors(cli, words, message):
    run = cli(*words)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_explain(cli):
    assert "16 + 1024 + 64" in cli("explain", *CALL, "--arch", "A2").out
    steps = json.loads(cli("explain", *CALL, "--arch", "A2", "--json").out)["steps"]
    assert {step["name"]: step["value"] for step in steps}["max_bytes"] == 35328


def test_list_finds_the_vendors_name(cli):
    assert [found["name"] for found in json.loads(cli("list", "getsoftmaxmaxtmpsize", "--json").out)] == [
        "softmax.size"
    ]
    assert "reduce_sum.size" in cli("list").out


def test_show(cli):
    about = json.loads(cli("show", "reduce_sum.size", "--json").out)
    assert about["inputs"]["inner_pad"]["default"] == "true"
    assert (list(about["outputs"]), about["architectures"]) == (["min_bytes", "max_bytes"], [*ARCHS, "DAV_9201"])
    assert "example: tilerules calc reduce_sum.size" in cli("show", "reduce_sum.size").out


def test_chips(cli):
    assert len(json.loads(cli("chips", "--json").out)) == 68
    assert cli("chips", "910b3").out.split()[-6:] == ["Ascend910B3", "Ascend910B", "DAV_2201", "196608", "196352", "40"]


def test_version(cli):
    assert cli("--version").out == f"tilerules {tilerules.__version__}\n"
    assert json.loads(cli("--version", "--json").out) == {"version": tilerules.__version__}


def test_calc_imports_nothing_heavy():
    code = (
        f"import sys; from tilerules.cli import main; main({['calc', *CALL, '--arch', 'A2']});"
        "print([name for name in ('rich', 'z3', 'matplotlib', 'numpy', 'torch') if name in sys.modules])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.endswith("[]\n")


def test_a_shared_refusal_is_said_once(cli):
    everywhere = cli("calc", "softmax.size", "--arch", "all", "shape=0x8", "dtype=fp16")
    assert everywhere.status == 2 and everywhere.err.count("no elements") == 1
    # This refusal names its architecture, and only some give it.
    run = cli("calc", "reduce_sum.size", "--arch", "all", "shape=4x128", "dtype=int32", "pattern=AR", "--json")
    refusing = [arch for arch, answer in json.loads(run.out).items() if "error" in answer]
    (line,) = [line for line in run.err.splitlines() if line.startswith("error: ")]
    assert len(refusing) > 1 and line.startswith(f"error: {', '.join(refusing)}: ")
    assert "int32 is not supported there" in line


@pytest.mark.parametrize("fault", [TypeError("no such thing"), RecursionError(), MemoryError()])
def test_a_crash_is_not_a_verdict(cli, monkeypatch, fault):
    def crash(options):
        raise fault

    monkeypatch.setattr(calc, "run", crash)
    run = cli("calc", *CALL)
    assert run.status == 70 and run.err.startswith("error: tilerules") and len(run.err.splitlines()) == 1


def start(*words, stdout=subprocess.PIPE, stderr=subprocess.PIPE):
    def hear_ctrl_c():  # a shell starts its background jobs deaf to it
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [sys.executable, "-m", "tilerules", *words]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}  # as usual, so that a write may fail as late as at exit
    return subprocess.Popen(command, stdout=stdout, stderr=stderr, text=True, env=buffered, preexec_fn=hear_ctrl_c)


ENDLESS = ["sweep", "softmax.size", "--arch", "A2", "shape=1..1000000000x64", "dtype=fp16"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="the system has no /dev/full")
@pytest.mark.parametrize("words", [["calc", *CALL, "--arch", "A2"], ["chips"], ["calc", "--help"], ENDLESS])
def test_a_full_disk_gets_a_message(words):
    with open("/dev/full", "w") as full, start(*words, stdout=full) as process:
        (line,) = process.stderr.read().splitlines()
    assert process.returncode == 2 and "No space left" in line


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="the system has no /dev/full")
def test_the_status_stands_when_the_message_cannot_be_written():
    with open("/dev/full", "w") as full, start("calc", *CALL, stdout=full, stderr=full) as process:
        assert process.wait() == 2


def test_a_closed_pipe_stops_quietly():
    with start(*ENDLESS) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == ""
    assert process.returncode == 141


@pytest.mark.parametrize("command", COMMANDS)
def test_no_repeated_option_is_dropped(cli, command):
    parser = argparse.ArgumentParser()
    import_module(f"tilerules.cli.{COMMANDS[command][0]}").add_arguments(parser)
    assert parser._actions
    for action in (each for each in parser._actions if type(each) is argparse._StoreAction and each.option_strings):
        option, (one, other, *_) = action.option_strings[0], action.choices or "12"
        run = cli(command, option, one, option, other)
        assert run.status == 2 and f"{option} is given twice" in run.err


def test_two_formats_are_refused(cli):
    assert "different formats" in cli("sweep", *CALL, "--arch", "A2", "--json", "--format", "csv").err
    assert "given twice" in cli("check", "--format", "json", "--github").err
    assert cli("sweep", *CALL, "--arch", "A2", "--format", "jsonl", "--json", "--format", "jsonl").status == 0


def test_files_are_written_whole_or_not_at_all(tmp_path):
    good, link = tmp_path / "good.h", tmp_path / "link.h"
    good.write_text("old")
    good.chmod(0o640)
    link.symlink_to(good)
    with pytest.raises(tilerules.InputError, match="cannot write"):
        write_whole({link: b"new", tmp_path: b"a folder cannot be written"})
    assert good.read_text() == "old" and sorted(tmp_path.iterdir()) == [good, link]
    write_whole({link: b"new"})
    assert (good.read_text(), link.is_symlink(), good.stat().st_mode & 0o777) == ("new", True, 0o640)


def test_ctrl_c_stops_quietly():
    with start(*ENDLESS) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == ""
    assert process.returncode == 130


READINGS = """
tables:
  my.size:
    archs: [DAV_1001, DAV_2201, DAV_3510]
    no_kernel: [DAV_1001]
    inputs: {n: int}
    warn: [{unless: n <= 8, message: "the kernel writes {n}", vendor: warns}]
    outputs:
      min_bytes: 8 if as_vendor else max(8, n)
  my.wrapper:
    archs: [DAV_2201]
    inputs: {n: int}
    outputs: {twice: 2 * my.size(n=n + 1).min_bytes}
"""


@pytest.mark.parametrize("command", ["calc", "explain"])
def test_one_line_says_what_the_vendor_gives(cli, write, command):
    def run(*words):
        return cli(command, *words, "--rules", write(READINGS))

    safe = run("my.size", "--arch", "A2", "n=20", "--strict")
    assert (safe.status, safe.err) == (0, "")
    assert safe.out.endswith("\nnote: the vendor gives min_bytes = 8; the kernel writes 20\n")
    assert "twice = 16; my.size: the kernel writes 21" in run("my.wrapper", "--arch", "A2", "n=20").out
    assert "note:" not in run("my.size", "--arch", "A2", "n=8").out
    refused = run("my.size", "--arch", "DAV_1001", "n=8")
    assert (refused.status, refused.out) == (2, "") and "\nnote: the vendor gives min_bytes = 8" in refused.err
    vendors = run("my.size", "--arch", "A2", "n=20", "--as-vendor")
    assert "note:" not in vendors.out and vendors.err == "warning: my.size: the kernel writes 20\n"
    assert "write --as-vendor" in run("my.size", "--arch", "A2", "n=20", "as_vendor=true").err


def test_the_vendors_reading_side_by_side_and_in_a_sweep(cli, write):
    call = ["my.size", "--rules", write(READINGS), "--arch", "A2,A5", "n=20"]
    assert "note: A2, A5: the vendor gives min_bytes = 8" in cli("calc", *call).out
    assert json.loads(cli("calc", *call, "--json").out)["A2"] == {"min_bytes": 20, "warnings": []}
    rows = (cli("sweep", *call, *words, "--json").out.splitlines()[0] for words in ([], ["--as-vendor"]))
    assert [json.loads(row)["min_bytes"] for row in rows] == [20, 8]
    assert "is for tables" in cli("sweep", "some.plan.yaml", "--as-vendor").err


def test_chip_facts_on_the_command_line(cli, write):
    rules = write(table_text(output="chip.ub_bytes // chip.vector_cores", inputs="{}"))
    call = ["toy.size", "--rules", rules, "--arch", "910B3", "chip.ub_bytes=1KiB"]
    assert json.loads(cli("calc", *call, "chip.vector_cores=32", "--json").out)["answer"] == 32
    assert "answer = 25" in cli("explain", *call).out  # its own 40 cores
    assert "did you mean chip.vector_cores" in cli("calc", *call, "chip.vector_core=32").err
    plan = write("arch: Ascend960DT\nbuffers: {x: {shape: [1024], dtype: float16}}", "plan.yaml")
    assert "state `ub_bytes`" in cli("fit", plan).err
    assert json.loads(cli("fit", plan, "chip.ub_bytes=3KiB", "--json").out)["spare_bytes"] == 1024
    cases = write("Chip.Vector Cores\n4\n", "cases.csv")
    for words, answers in ((["chip.vector_cores=8..16:8"], [128, 64]), (["--cases", cases], [256])):
        assert [json.loads(row)["answer"] for row in cli("sweep", *call, *words, "--json").out.splitlines()] == answers


def test_show_has_missing_kernels_promises_and_an_example_that_runs(cli, write):
    more = """    ensure: [{that: min_bytes >= 8, message: m}]
    examples: [{arch: DAV_1001, as_vendor: true, given: {n: 1}, expect: {min_bytes: 8}, warns: true}]
  my.wrapper:"""
    shown = cli("show", "my.size", "--rules", write(READINGS.replace("  my.wrapper:", more))).out
    assert "answers:\n  DAV_1001\n" in shown and "promises:\n  min_bytes >= 8\n" in shown
    assert cli(*shlex.split(shown.partition("example: tilerules")[2])).status == 0


@pytest.mark.skipif(not shutil.which("bash"), reason="the workflow's steps are for bash")
@pytest.mark.parametrize(
    ("own", "request_made"), [("", "POST r/issues/5/comments"), ("7", "PATCH r/issues/comments/7")]
)
def test_the_review_workflow_edits_only_a_comment_with_its_mark(tmp_path, own, request_made):
    step = yaml.safe_load((ROOT / "examples/review-rules.yml").read_text())["jobs"]["review"]["steps"][-1]
    (tmp_path / "review.md").write_text("## Rule changes\n")
    stand_in = f'gh() {{ [[ $* == *"startswith(env.MARK)"* ]] && echo "{own}" || echo "$*"; }}\n'
    settings = {"MARK": step["env"]["MARK"], "ISSUES": "r/issues", "NUMBER": "5", "RUNNER_TEMP": str(tmp_path)}
    command = ["bash", "-eo", "pipefail", "-c", stand_in + step["run"]]
    (line,) = subprocess.check_output(command, env=os.environ | settings, text=True).splitlines()
    assert request_made in line and (tmp_path / "comment.md").read_text().startswith(settings["MARK"] + "\n## Rule")
