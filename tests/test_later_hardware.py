"""An overlay keeps its answers when a later release takes one of its hardware names."""

import pytest

import tilerules
from conftest import copy_rules, table_text
from tilerules import InputError
from tilerules.errors import Position

LATER = """
facts:
  arch.banks: {about: Banks., default: 48}
architectures:
  DAV_4000: {aliases: [dav-c400], banks: 64}
families:
  Ascend990: {aliases: [A9]}
chips:
  Ascend990X: {arch: DAV_4000, family: Ascend990, ub_bytes: 4000}
dtypes:
  packed32: {bytes: 4, aliases: [c32]}
  fp24: {bits: 24, aliases: [DT_FP24]}
tables:
  later.size:
    archs: [DAV_2201, DAV_4000]
    unsupported: [DAV_1001, DAV_2002, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    support: {DAV_2201: [float16, fp24]}
    inputs: {dtype: [float16, fp24]}
    outputs:
      number: {by_arch: {DAV_2201: 2201, DAV_4000: 4000}}
      width: sizeof(dtype)
      packed: dtype == fp24
      banks: arch.banks
    examples:
      - {arch: DAV_4000, given: {dtype: fp24}, expect: {number: 4000, width: 3}}
      - {arch: A2, given: {dtype: fp16}, expect: {number: 2201}}
"""


@pytest.fixture
def later(tmp_path, write):
    """Loads an overlay over rules that have grown."""
    folder = copy_rules(tmp_path / "rules")
    (folder / "later.yaml").write_text(LATER)

    def load(text):
        rules = tilerules.load(folder, write(text))
        assert len(rules.library.sources.notices) == 1
        return rules

    load.folder = folder
    return load


def ub_bytes(rules, *names):
    return [rules.library.hardware.target(name).fact("ub_bytes") for name in names]


@pytest.mark.parametrize("name", ["Ascend910_9599", "910_9599", "Atlas_A2", "dav-l300", "DAV_C220_CUBE"])
def test_a_chip_named_as_a_newer_alias(cli, write, name):
    overlay = write(f"chips: {{{name}: {{arch: DAV_2002, ub_bytes: 77}}}}")
    typed = [name, name.upper(), name.removeprefix("Ascend"), "950PR_9599", "A2", "Atlas 800I A2"]
    assert ub_bytes(tilerules.load(overlay), *typed) == [77, 77, 77, 253952, 196608, 196608]
    run = cli("check", overlay)
    assert run.status == 0 and f"{name} hides the shipped name" in run.out + run.err


@pytest.mark.parametrize("name", ["Ascend_910B3", "AtlasA2", "DAV2201"])
def test_a_chip_named_as_a_newer_way_to_type(write, name):
    rules = tilerules.load(write(f"chips: {{{name}: {{arch: DAV_2002, ub_bytes: 77}}}}"))
    assert ub_bytes(rules, name, "910B3", "Atlas A2", "DAV_2201") == [77, 196608, 196608, 196608]


@pytest.mark.parametrize("name", ["A2", "AscendA5", "dav-c220", "Ascend310P", "kirinx90", "2201"])
def test_an_overlay_may_take_any_name(write, name):
    rules = tilerules.load(write(f"chips: {{'{name}': {{arch: DAV_2002, ub_bytes: 77}}}}"))
    assert ub_bytes(rules, name, "910B3") == [77, 196608]
    assert rules.library.hardware.target(name, Position("architectures.yaml")).fact("ub_bytes") != 77


@pytest.mark.parametrize("name", ["DAV_4000", "dav-4000"])
def test_an_architecture(later, name):
    rules = later(f"architectures: {{{name}: {{like: DAV_2201}}}}\nchips: {{Mine: {{arch: DAV_4000, ub_bytes: 777}}}}")
    numbers = [
        rules.evaluate("later.size", arch=arch, dtype="float16").number
        for arch in ("DAV_4000", "4000", "Mine", "Ascend990X", "dav-c400")
    ]
    assert numbers == [2201, 2201, 2201, 4000, 4000]
    assert ub_bytes(rules, "DAV_4000", "dav-c400") == [777, 4000]


def test_a_chip(later):
    rules = later("chips: {Ascend990X: {arch: DAV_2002, ub_bytes: 77}}")
    assert ub_bytes(rules, "Ascend990X", "990x", "A9", "DAV_4000") == [77, 77, 4000, 4000]


def test_a_family_hides_a_shipped_one_only_where_it_is_described(later, write):
    chip = "chips: {Mine: {arch: DAV_2002, family: Ascend990, ub_bytes: 77}}\n"
    assert ub_bytes(tilerules.load(later.folder, write(chip)), "Ascend990", "Mine") == [4000, 77]
    assert ub_bytes(later(chip + "families: {Ascend990: {aliases: [Ours]}}"), "990", "Ours", "A9") == [77, 77, 4000]


@pytest.mark.parametrize("mine", ["fp24: 6", "FP24: 6", "wide: {bytes: 6, aliases: [fp24]}"])
def test_a_dtype(later, mine):
    rules = later(f"dtypes: {{{mine}}}\n" + table_text(inputs="{dtype: dtype}", output="sizeof(dtype)"))
    assert [rules.evaluate("toy.size", arch="A2", dtype=name).answer for name in ("fp24", "DT_FP24")] == [6, 3]
    shipped = rules.evaluate("later.size", arch="A2", dtype="DT_FP24")
    assert (shipped.width, shipped.packed, shipped.warnings) == (3, True, ())
    with pytest.raises(InputError):
        rules.evaluate("later.size", arch="A2", dtype="fp24")


def test_a_dtype_alias(later):
    rules = later("dtypes: {c32: 8}\n" + table_text(inputs="{dtype: dtype}", output="sizeof(dtype)"))
    assert [rules.evaluate("toy.size", arch="A2", dtype=name).answer for name in ("C32", "packed32")] == [8, 4]


def test_a_choice_named_as_a_later_dtype(later, write):
    rules = tilerules.load(later.folder, write(table_text(inputs="{mode: [plain, fp24]}", output="mode == fp24")))
    assert [rules.evaluate("toy.size", arch="A2", mode=mode).answer for mode in ("plain", "fp24")] == [False, True]


def test_a_later_dtype_of_the_same_size(later, write):
    overlay = write("dtypes: {rgb: 3}\n" + table_text(inputs="{n: int}", output="dtype_of_size(n) == rgb"))
    assert tilerules.load(later.folder, overlay).evaluate("toy.size", arch="A2", n=3).answer is True


def test_an_overlays_dtype_is_no_element_size_to_shipped_functions(write):
    rules = tilerules.load(write("dtypes: {complex128: 16}\n" + table_text(output="bitsof(dtype_of_size(n))")))
    assert rules.evaluate("toy.size", arch="A2", n=16, shape=[1], dtype="float16").answer == 128
    with pytest.raises(InputError, match="1, 2, 4 or 8 bytes"):
        rules.cann.GetSoftMaxMinTmpSize(arch="A2", srcShape=[8, 1024], dataTypeSize=16, isReuseSource=False)


def test_a_fact(later):
    mine = "facts: {arch.banks: {about: Mine., default: 1}}\narchitectures: {X: {like: DAV_2201, banks: 2}}\n"
    rules = later(mine + table_text(inputs="{n: int}", output="arch.banks"))
    assert [rules.evaluate("toy.size", arch=arch, n=0).answer for arch in ("A2", "X")] == [1, 2]
    assert [rules.evaluate("later.size", arch=arch, dtype="fp16").banks for arch in ("X", "A9")] == [48, 64]


def test_the_shipped_examples_keep_their_meaning(later, write):
    overlay = write("architectures: {DAV_4000: {like: DAV_2201}}\ndtypes: {fp24: 6}")
    assert tilerules.check(later.folder, overlay).problems == ()
