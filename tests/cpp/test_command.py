"""`tilerules export` in a build."""

import os
import re
import shutil
import subprocess
import sys

import pytest

import tilerules
from conftest import ROOT, edit, table_text
from cpp.build import built_and_run, compiler, tool


def test_check_tells_when_a_file_is_stale(cli, tmp_path):
    rules = shutil.copy(ROOT / "examples/cmake/scale.yaml", tmp_path / "scale.yaml")
    header, structs = tmp_path / "out/scale.h", tmp_path / "structs.h"
    words = ["export", "my.scale", "--rules", rules, "-o", header, "--structs", structs]
    assert cli(*words, "--check").status == 1 and not header.exists()
    assert cli(*words).status == 0 and cli(*words, "--check") == (0, "", "")
    assert header.read_text() == tilerules.export("my.scale", rules=tilerules.load(rules))
    assert "struct alignas(8) ScaleTiling" in structs.read_text() and "run(" not in structs.read_text()
    header.write_bytes(header.read_bytes().replace(b"\n", b"\r\n"))
    edit(rules, "# in and out", "# another comment")
    assert cli(*words, "--check").status == 0
    edit(rules, "BUFFERS: 4", "BUFFERS: 2")
    assert cli(*words, "--check") == (1, f"{header} is stale; run this command without --check\n", "")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("softmax.sise", "did you mean softmax.size"),
        ("select_simt.tiling --arch A2", "not supported on DAV_2201; it supports DAV_3510"),
        ("softmax.size --arch A9", "unknown architecture"),
        ("softmax.size --namespace a-b", "no C++ name"),
        ("softmax.size --namespace a::new", "C++ reserves new"),
        ("softmax.size --tests t.cpp", "with -o"),
        ("softmax.size --check", "with -o"),
        ("softmax.size -o a.h --structs ./a.h", "different names"),
        ("softmax.size -o my.yaml", "with --rules"),
        ('softmax.size -o a".h --tests t.cpp', "plainer name"),
        ("softmax.size -o .", "cannot use ."),
        ("softmax.size softmax_size --rules overlay.yaml -o a.h", "are both softmax_size"),
    ],
)
def test_mistake(cli, write, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    overlay = write(table_text(name="softmax_size"))
    run = cli("export", *words.split())
    assert run.status == 2 and message in run.err and list(tmp_path.iterdir()) == [overlay]


def test_the_program_of_examples_fails_where_they_do(cli, write, tmp_path):
    text = (ROOT / "examples/gating.yaml").read_text().partition("    examples:")[0] + "    examples:\n"
    text += "      - {arch: 910B3, given: {shape: [4096, 256], dtype: fp32}, expect: {data: {softmax: {splitM: 35}}}}\n"
    text += "      - {arch: A5, given: {shape: [8, 32], dtype: float16}, refused: true}\n"
    text += "      - {arch: 910B3, given: {shape: [8, 32], dtype: int8}, refused: int8 is not supported}\n"
    text += "      - {arch: 910B3, given: {shape: [8, 32], dtype: float16}, refused: true}\n"
    text += "      - {arch: 910B3, given: {shape: [], dtype: float16}, refused: other words}\n"
    text += "      - {arch: 910B3, given: {shape: [8, 32], dtype: float16}, expect: {block_dim: 7}, warns: true}\n"
    files = ["-o", tmp_path / "include/gating.h", "--tests", tmp_path / "test/gating.cpp"]
    assert cli("export", "my.gating", "--rules", write(text), "--arch", "A2", *files).status == 0
    status, printed = built_and_run(tmp_path / "test/gating.cpp")
    assert status == 1 and re.sub(r"my.gating, example |, on \w+", "", printed).splitlines() == [
        "1: expected data.softmax.splitM to be 35",
        "4: expected a refusal",
        "5: expected a refusal with: other words",
        "6: expected a warning",
        "6: expected block_dim to be 7",
        "5 examples, 5 failures",
    ]


def test_the_cmake_project_follows_its_rules(tmp_path):
    cmake, _, _ = tool("cmake"), tool("make"), compiler()
    source, build = shutil.copytree(ROOT / "examples/cmake", tmp_path / "source"), tmp_path / "build"
    (tmp_path / "tilerules").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m tilerules "$@"\n')
    (tmp_path / "tilerules").chmod(0o755)

    def run(*command):
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run(cmake, "-S", source, "-B", build, f"-DTILERULES={tmp_path / 'tilerules'}", "-GUnix Makefiles")
    run(cmake, "--build", build)
    assert run(build / "scale_examples") == "2 examples, 0 failures\n"
    assert run(build / "scale_launch") == f"40 blocks, tiles of {196352 // 4 // 2} elements\n"
    edit(source / "scale.yaml", "BUFFERS: 4", "BUFFERS: 2")
    for path in build.rglob("*"):  # a file system may count whole seconds
        os.utime(path, (path.stat().st_mtime - 10,) * 2)
    run(cmake, "--build", build, "--target", "scale_launch")
    assert run(build / "scale_launch") == f"40 blocks, tiles of {196352 // 2 // 2} elements\n"


def test_the_docs_show_code_that_is_compiled():
    page = (ROOT / "docs/export.md").read_text()
    joined = re.findall(r"(?s)```cpp\n(.*?)```", page)[1]
    assert joined in (ROOT / "examples/cmake/op_host.cpp").read_text()
    assert re.search(r"(?s)```cmake\n(.*?)```", page)[1] in (ROOT / "examples/cmake/CMakeLists.txt").read_text()


def test_the_first_example_of_the_docs(tmp_path):
    code = re.search(r"(?s)```cpp\n(.*?)```", (ROOT / "docs/export.md").read_text())[1]
    (tmp_path / "tiling.h").write_text(tilerules.export("op.add_rms_norm", "softmax.size", arch="A2"))
    (tmp_path / "use.cpp").write_text(code)
    assert built_and_run(tmp_path / "use.cpp") == (0, "key 13, 8 blocks, 80 bytes\n")
