"""What a release accepted, every later one accepts. The files in released/ only ever grow."""

import json
from collections import defaultdict
from functools import cache
from itertools import product

import pytest

import tilerules
from conftest import ARCHS, ROOT
from tilerules import limits
from tilerules.resolve.fold import fold
from tilerules.resolve.placement import except_keys
from tilerules.resolve.verify import Verifier

RELEASED = ROOT / "tests/released"


def pinned(file):
    lines = [line.partition(":") for line in (RELEASED / file).read_text().splitlines() if not line.startswith("#")]
    return [(key, names.split()) for key, _, names in lines]


def pinned_values():
    for key, names in pinned("values.txt"):
        owner, archs = key.split()
        archs = ARCHS if archs == "all" else [f"DAV_{number}" for number in archs.split(",")]
        yield from ((owner, name, archs) for name in names)


@pytest.fixture(scope="module")
def library():
    return tilerules.load().library


def stated(library, owner):
    """What a table or part and those that it includes state under each name, as YAML; and its former names."""
    sources = library.sources
    sources.open_all()
    kind = "tables" if sources.meant("tables", owner) in sources.entries("tables") else "parts"
    entry = sources.entries(kind)[sources.meant(kind, owner)]
    found, former = {}, {}
    for part in entry.body.get("include", ()):
        for into, more in zip((found, former), stated(library, part), strict=True):
            into.update(more)
    for section in ("inputs", "values", "outputs"):
        for key, node in entry.body.get(section, {}).items():
            default = section == "inputs" and isinstance(node, dict) and node.get("default")
            found[key.partition("(")[0].split()[-1]] = default or node
    for key in sources.entries("renamed"):
        if key.rpartition(".")[0] == entry.name:
            former[key.rpartition(".")[2]] = sources.older.name(key)
    return found, former


def test_table_input_and_output_names():
    library = tilerules.load().library
    for line in (RELEASED / "names.txt").read_text().splitlines()[1:]:
        name, _, names = line.partition(":")
        inputs, outputs = (set(side.split()) for side in names.split("->"))
        table = library.table(name)
        inputs = {library.sources.older.former(table).get(old, old) for old in inputs}
        assert inputs <= table.inputs.keys() and outputs <= table.outputs.keys(), name
        assert all(table.inputs[added].default for added in table.inputs.keys() - inputs), name


def test_format_1():
    rules = tilerules.load(RELEASED / "format1.overlay.yaml")
    given = {"base_shape": [100], "exponent_shape": [100], "dtype": "float32"}
    assert rules.evaluate("power.size", arch="LabChip1", **given).max_bytes == 100 * 4 * 4
    assert tilerules.fit(RELEASED / "format1.plan.yaml").tile == {"rows": 6}


@pytest.mark.parametrize(
    "path",
    sorted({*RELEASED.glob("examples/*")} - {*RELEASED.glob("examples/*.plan.yaml")}),
    ids=lambda path: path.stem,
)
def test_the_overlays_of_the_releases_examples_and_docs(path):
    """Their own examples still pass. The short ones never had an example for each row."""
    assert not [each for each in tilerules.check(path).problems if "no example reaches" not in each.message]


@pytest.mark.parametrize(
    ("name", "tile"),
    [("rms_norm", {"tokens": 2}), ("softmax_topk", {"tokens": 56}), ("triton_blocks", {"tokens": 256, "block": 16})],
)
def test_the_plans_of_the_releases_fit_what_they_did(name, tile):
    assert tilerules.fit(RELEASED / f"examples/{name}.plan.yaml").tile == tile


def test_except_can_name_every_released_value(library, tmp_path, monkeypatch):
    """Each is replaced by its own formula, so that all are read at once. `load` refuses one that nothing reads."""
    monkeypatch.setattr(limits, "TABLE_STEPS", 10**6)  # no real overlay replaces them all
    monkeypatch.setattr(limits, "LOAD_STEPS", 10**7)
    replaced = defaultdict(dict)
    tables = {key for key, _ in pinned("names.txt")}
    for owner, name, archs in pinned_values():
        found, former = stated(library, owner)
        # A key that names the table would hide the one that names its part.
        replaced[archs[-1], owner in tables][f"{owner}.{name}"] = found[former.get(name, name)]
    labs = {f"LAB_{n}": {"like": key[0], "except": keys} for n, (key, keys) in enumerate(replaced.items())}
    (tmp_path / "labs.yaml").write_text(json.dumps({"architectures": labs}))
    rules = tilerules.load(tmp_path / "labs.yaml")
    assert sum(len(rules.library.replacements(lab)) for lab in labs) == 2072


def test_released_values_are_read_on_all_their_architectures(library):
    @cache
    def read_on(arch):
        found = set()
        for table, as_vendor in product(library.all_tables(), (False, True)):
            target = library.hardware.of_architecture(arch)._replace(as_vendor=as_vendor)
            if program := Verifier(library).link(table, arch, target):
                read = {*fold(program)[1], *table.inputs}
                found |= {key for key in except_keys(table) if key.rpartition(".")[2] in read}
        return found

    unread = [
        f"{owner}.{name} on {arch}"
        for owner, name, archs in pinned_values()
        for arch in archs
        if f"{owner}.{stated(library, owner)[1].get(name, name)}" not in read_on(arch)
    ]
    assert not unread, "\n".join(unread)


@pytest.mark.filterwarnings("ignore::tilerules.TilingWarning")
def test_tables_that_include_released_parts_keep_their_meaning():
    """They are tables of a release, so each gives the vendor's figures, as its shipped twin does."""
    rules = tilerules.load(RELEASED / "parts.overlay.yaml")
    own = [rules.library.table(name) for name in rules.tables() if name.startswith("my.")]
    assert len({part for table in own for part in table.parts}) >= 78
    for table in own:
        twin = rules.library.table(table.name.removeprefix("my."))
        for example in rules.library.examples(twin):
            if not example.refused and example.given.keys() <= table.inputs.keys() and example.arch in table.groups:
                call = {"arch": example.arch, **example.given}
                try:
                    shipped = rules.evaluate(twin.name, as_vendor=True, **call)
                except tilerules.InputError:  # only the safe reading answers
                    continue
                mine = rules.evaluate(table.name, as_vendor=True, **call)
                assert [mine[name] for name in table.outputs] == [shipped[name] for name in table.outputs], table.name
                if "min_bytes" in table.outputs and not example.as_vendor:
                    rules.evaluate(table.name, **call)  # nor does the safe reading refuse


def test_except_still_sets_a_value_that_became_an_input(write):
    rows = "[{when: 'shape[0] > 4', then: float32}, {otherwise: dtype}]"
    text = f"architectures: {{LAB: {{like: DAV_2201, except: {{softmax.size.stat_dtype: {rows}}}}}}}"
    rules = tilerules.load(write(text))
    # A row takes one block of max and sum, its 1024 elements and one repeat, each counted in floats.
    for height, block in ((8, 8), (2, 16)):
        given = {"shape": [height, 1024], "dtype": "float16"}
        assert rules.evaluate("softmax.size", arch="LAB", **given).min_bytes == (block + 1024 + 64) * 4
        assert rules.compile("softmax.size", arch="LAB")(**given).min_bytes == (block + 1024 + 64) * 4
    for formula, words in (("3", "expected a dtype"), ("stat_dtype", "depends on itself")):
        with pytest.raises(tilerules.RuleError, match=words):
            tilerules.load(write(text.replace(rows, formula)))
    with pytest.raises(tilerules.RuleError, match=r"there is no value softmax\.size\.dtype"):
        tilerules.load(write(text.replace("stat_dtype", "dtype")))
