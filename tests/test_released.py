"""What a release accepted, every later one accepts. The files in released/ only ever grow."""

import tilerules
from conftest import ROOT

RELEASED = ROOT / "tests/released"


def test_table_input_and_output_names():
    library = tilerules.load().library
    for line in (RELEASED / "names.txt").read_text().splitlines()[1:]:
        name, _, names = line.partition(":")
        inputs, outputs = (set(side.split()) for side in names.split("->"))
        table = library.table(name)
        inputs = {table.former[old].name if old in table.former else old for old in inputs}
        assert inputs <= table.inputs.keys() and outputs <= table.outputs.keys(), name
        assert all(table.inputs[added].default for added in table.inputs.keys() - inputs), name


def test_format_1():
    rules = tilerules.load(RELEASED / "format1.overlay.yaml")
    given = {"base_shape": [100], "exponent_shape": [100], "dtype": "float32"}
    assert rules.evaluate("power.size", arch="LabChip1", **given).max_bytes == 100 * 4 * 4
    assert tilerules.fit(RELEASED / "format1.plan.yaml").tile == {"rows": 6}
