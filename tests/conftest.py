import gc
import shutil
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from tilerules.cli import main

ROOT = Path(__file__).parent.parent
ARCHS = ["DAV_1001", "DAV_2002", "DAV_2201", "DAV_3002", "DAV_3003", "DAV_3113", "DAV_3510", "DAV_5102"]
DERIVED_ARCHS = ["DAV_9201", "DAV_5162"]  # each is `like` one of ARCHS, so no table names it

gc.set_threshold(100_000)  # the tests keep many rule sets, which the collector would search again and again

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def no_overlays_from_the_environment(monkeypatch):
    monkeypatch.delenv("TILERULES_PATH", raising=False)


@pytest.fixture
def cli(capsys):
    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as exit:
            status = exit.code
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write_file(text, name="overlay.yaml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
        return path

    return write_file


def table_text(values="", output="n", inputs="{n: int, shape: shape, dtype: [float16, float32]}", name="toy.size"):
    """An overlay with one table, on every architecture."""
    values = f"    values:\n{textwrap.indent(textwrap.dedent(values).strip(), ' ' * 6)}\n" if values else ""
    return (
        f"tables:\n  {name}:\n    archs: [{', '.join(ARCHS)}]\n    inputs: {inputs}\n"
        f"{values}    outputs:\n      answer: {output}\n"
    )


def copy_rules(folder, *families):
    """A whole rule set with only these folders of tables."""
    folder.mkdir(parents=True)
    for file in (ROOT / "rules").glob("*.yaml"):
        if families or file.name != "checks.yaml":  # without tables, its parts would be unused
            shutil.copy(file, folder)
    for family in families:
        shutil.copytree(ROOT / "rules" / family, folder / family)
    return folder


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))
