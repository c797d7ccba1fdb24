"""What holds for every shipped table."""

import itertools
import json
import random
import re
import warnings

import pytest
import yaml
from jsonschema import Draft7Validator

import tilerules
from conftest import ROOT
from tilerules import InputError
from tilerules.tools.diff.calls import Call
from tilerules.tools.diff.samples import Sampler, read_seeds
from vendor import replay

RULES = replay.rules()
TABLES = RULES.tables()
pytestmark = pytest.mark.filterwarnings("ignore::tilerules.TilingWarning")


def outcome(function, *arguments, **inputs):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = function(*arguments, **inputs)
        except InputError as error:
            return str(error)
    return repr(result), [str(warning.message) for warning in caught]


def test_examples_pass_and_reach_every_row_and_check():
    report = tilerules.check()
    assert (report.problems, report.notices) == ((), ())


@pytest.mark.parametrize("name", TABLES)
def test_compiled_equals_interpreted_and_any_input_is_answered_or_refused(name):
    examples = RULES.library.examples(RULES.library.table(name))
    assert examples
    for example in examples[:4]:  # the vectors compare the two on many more
        if RULES.library.hardware.target(example.arch).arch not in RULES.architectures(name):
            continue
        compiled = RULES.compile(name, arch=example.arch)
        assert outcome(compiled, **example.given) == outcome(RULES.evaluate, name, arch=example.arch, **example.given)
    rng = random.Random(name)
    junk = [None, -1, 2.5, True, "x", (), [[1]], (1, -1), 1 << 70, "8x8", "fp16", [2, 2], {}]
    for arch in RULES.architectures(name):
        program, compiled = RULES.program(name, arch), RULES.compile(name, arch=arch)
        seeds = read_seeds([program], [example.given for example in examples])
        skipped = rng.randrange(40)
        for inputs in itertools.islice(Sampler([Call(program)], seeds), skipped, skipped + 12):
            if rng.random() < 0.15:
                inputs[rng.choice([*program.inputs, "unheard_of"])] = rng.choice(junk)
            found = outcome(RULES.evaluate, name, arch=arch, **inputs)
            assert outcome(compiled, **inputs) == found, (arch, inputs)
            assert "divides by zero" not in found and "reads an axis" not in found, (arch, inputs)


def test_cores_cover_the_elements():
    rng = random.Random(2)
    for _ in range(500):
        a, b, cores = rng.randint(2, 5000), rng.randint(64, 5000), rng.randint(1, 72)
        given = {"condition_shape": (a, 1), "shape": (a, 2 * b), "dtype": "float32", "core_count": cores}
        split = RULES.evaluate("select_simt.tiling", arch="DAV_3510", **given)
        assert split.perCoreElements * (split.needCoreNum - 1) + split.lastCoreElements == a * b
        assert 0 < split.lastCoreElements <= split.perCoreElements and split.needCoreNum <= cores


def test_files_name_their_schema_and_an_editor_accepts_them():
    files = [*(ROOT / "rules").rglob("*.yaml"), *(ROOT / "examples").rglob("*.yaml")]
    for file in files:
        text = file.read_text()
        schema = json.loads((file.parent / re.match(r"# yaml-language-server: \$schema=(.*)", text)[1]).read_text())
        Draft7Validator(schema).validate(yaml.load(text, yaml.CSafeLoader))


@pytest.mark.parametrize("name", ["rules", "plan"])
def test_schema_describes_each_key(name):
    def undescribed(node):
        if isinstance(node, dict):
            for key, value in node.get("properties", {}).items():
                referred = schema["definitions"][value["$ref"].rpartition("/")[2]] if "$ref" in value else {}
                yield from [] if "description" in {*value, *referred} else [key]
            for child in node.values():
                yield from undescribed(child)

    schema = json.loads((ROOT / "schemas" / f"{name}.schema.json").read_text())
    Draft7Validator.check_schema(schema)
    assert list(undescribed(schema)) == []
