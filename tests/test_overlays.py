import json
import os
import re

import pytest

import tilerules
from conftest import ARCHS, DERIVED_ARCHS, ROOT, copy_rules, table_text
from tilerules import InputError, RuleError

LAB = ROOT / "examples/lab_chip.yaml"
SOFTMAX = {"shape": (8, 1024), "dtype": "float16"}
POWER = {"base_shape": [100], "exponent_shape": [100], "dtype": "float32"}
PLATFORM = """\
[version]\r
SoC_version=LabChip9\r
NpuArch=2201\r
Empty=\r
# a comment\r
[SoCInfo]\r
ai_core_cnt=24\r
vector_core_cnt=48\r
core_type_list=CubeCore,VectorCore\r
[AICoreSpec]\r
ub_size=196608\r
[VectorCoreSpec]\r
ub_size=1\r
"""


def test_like_like_for_and_except():
    rules = tilerules.load(LAB)
    assert rules.evaluate("softmax.size", arch="lab_x", **SOFTMAX).min_bytes == 4416
    assert rules.evaluate("softmax_flash.size", arch="LabChip1", **SOFTMAX).min_bytes == 34080
    assert rules.evaluate("power.size", arch="LAB_X", **POWER).max_bytes == 100 * 4 * 4
    assert (
        rules.cann.GetSoftMaxMinTmpSize(arch="LAB_X", srcShape=[8, 1024], dataTypeSize=2, isReuseSource=False) == 4416
    )


def test_like_for_reaches_the_tables_that_one_calls(write):
    # On DAV_2201, 64 values of 2 bytes are under a repeat, and Round keeps one copy; on DAV_2002, two.
    rules = tilerules.load(write("architectures: {L: {like: DAV_2201, like_for: {round.size: DAV_2002}}}"))
    assert rules.evaluate("round.size", arch="L", shape=[64], dtype="fp16").min_bytes == 512
    assert rules.evaluate("round.factors", arch="L", dtype="fp16").live_copies == 1


def test_an_overlay_changes_nothing_else(write):
    chip = write("chips: {Odd: {arch: DAV_3510, family: Ascend950, ub_bytes: 200000, vector_cores: 2}}")
    rules = tilerules.load(LAB, chip)
    assert rules.evaluate("power.size", arch="DAV_3510", **POWER).max_bytes == 100 * 3 * 4
    assert {rules.library.hardware.target(name).fact("ub_bytes") for name in ("A5", "DAV_3510")} == {253952}
    with pytest.raises(InputError, match="unknown architecture"):
        tilerules.evaluate("power.size", arch="LAB_X", **POWER)


def test_chip_facts_are_not_inherited(write):
    rules = tilerules.load(write("architectures: {LAB_Y: {like: DAV_3510}}"))
    with pytest.raises(InputError, match="no usable_ub_bytes for LAB_Y"):
        rules.evaluate("select_simt.tiling", arch="LAB_Y", condition_shape=[1], core_count=8, **SOFTMAX)


@pytest.mark.parametrize(
    ("replacement", "copies"),
    [("2 + 3", 5), ("[{when: dtype == float32, then: 7}, {otherwise: 1}]", 7), ("sizeof(dtype) * 2", 8)],
)
def test_except_takes_formulas_and_rows(write, replacement, copies):
    path = write(
        f"architectures:\n  L:\n    like: DAV_3510\n    except:\n      power.common.float_copies: {replacement}"
    )
    assert tilerules.load(path).evaluate("power.size", arch="L", **POWER).max_bytes == 400 * copies


def test_except_for_one_table_and_through_a_chain(write):
    rules = tilerules.load(LAB, write("architectures: {LAB_Y: {like: LAB_X, except: {power.size.float_copies: 9}}}"))
    assert rules.evaluate("power.size", arch="LAB_Y", **POWER).max_bytes == 3600
    assert rules.evaluate("power.factors", arch="LAB_Y", dtype="float32").live_copies == 4
    assert rules.evaluate("softmax.size", arch="LAB_Y", **SOFTMAX).min_bytes == 4416


def test_overlay_adds_dtypes_and_tables(write):
    text = "dtypes: {fp24: 3}\n" + table_text(inputs="{dtype: dtype}", output="sizeof(dtype)")
    assert tilerules.load(write(text), LAB).evaluate("toy.size", arch="LAB_X", dtype="FP24").answer == 3


def test_environment_and_option(cli, write, monkeypatch):
    folder = write("architectures: {LAB_Y: {like: LAB_X}}", "more/lab.YML").parent
    call = ["calc", "softmax.size", "--arch", "LAB_Y", "shape=8x1024", "dtype=fp16", "--json"]
    assert json.loads(cli(*call, "--rules", folder, "--rules", LAB, "--rules", LAB).out)["min_bytes"] == 4416
    monkeypatch.setenv("TILERULES_PATH", f"{LAB}{os.pathsep}{folder}")
    assert json.loads(cli(*call).out)["min_bytes"] == 4416
    assert tilerules.evaluate("softmax.size", arch="LAB_Y", **SOFTMAX).min_bytes == 4416


def test_the_same_lines_work_inside_the_rules(tmp_path):
    folder = copy_rules(tmp_path / "rules", "softmax", "math")
    (folder / "lab.yaml").write_text(LAB.read_text())
    assert tilerules.load(folder).evaluate("power.size", arch="LabChip1", **POWER).max_bytes == 1600


def test_a_mistyped_except_among_the_base_rules_is_refused_on_use(tmp_path):
    from tilerules.loading.files import find_files
    from tilerules.resolve.library import Library

    folder = copy_rules(tmp_path / "rules", "softmax")
    (folder / "lab.yaml").write_text("architectures: {L: {like: DAV_3510, except: {softmax.rows.TILE_ROW: 4}}}")
    rules = tilerules.RuleSet(Library(find_files([folder])))
    with pytest.raises(RuleError, match="did you mean softmax.rows.TILE_ROWS"):
        rules.evaluate("softmax.size", arch="L", **SOFTMAX)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: f"# 实验室芯片\n{text}  # 结束\n".encode(),
        lambda text: f"---\n{text}...\n".encode(),
        lambda text: text.replace("DAV_2201", "dav_2201").rstrip().encode(),
    ],
)
def test_files_as_people_save_them(write, saved):
    rules = tilerules.load(write(saved(LAB.read_text()), "lab.yml"))
    assert rules.evaluate("softmax.size", arch="LabChip1", **SOFTMAX).min_bytes == 4416


@pytest.mark.parametrize("model", ["DAV_2201", "DAV_3510"])
def test_every_line_that_new_arch_offers_can_be_uncommented(cli, write, model):
    text = cli("new-arch", "LAB_Z", "--like", model, "--all").out
    assert "# softmax.size: " in text
    assert ("power.common.float_copies: 3" in text) == (model == "DAV_3510")
    assert tilerules.check(write(text)).problems == ()
    like_for, coefficients = text.split("    except:\n")
    for half in (
        like_for + "    except:\n" + re.sub(r"(?m)^      # ", "      ", coefficients),
        re.sub(r"(?m)^      # ", "      ", like_for),
    ):
        assert tilerules.load(write(half)).architectures() == [*ARCHS, *DERIVED_ARCHS, "LAB_Z"]


@pytest.mark.parametrize(
    ("changes", "words", "chip"),
    [
        ({}, ["LAB_Z"], ("LabChip9", None, "LAB_Z", 196608, 196352, 48)),
        ({}, [], ("LabChip9", None, "DAV_2201", 196608, 196352, 48)),
        ({"CubeCore": "AICore"}, ["LAB_Z", "--like", "A5"], ("LabChip9", None, "LAB_Z", 196608, 196608, 24)),
        ({"LabChip9": "Ascend910B1"}, ["LAB_Z"], ("LAB_Z_Ascend910B1", None, "LAB_Z", 196608, 196352, 48)),
    ],
)
def test_new_arch_reads_a_platform_file(cli, write, changes, words, chip):
    text = PLATFORM
    for old, new in changes.items():
        text = text.replace(old, new)
    overlay = write(cli("new-arch", *words, "--ini", write(text.encode(), "soc.ini")).out)
    found = tilerules.load(overlay).library.hardware.chips[chip[0]]
    assert (*found[:3], *map(found.fact, ("ub_bytes", "usable_ub_bytes", "vector_cores"))) == chip


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("NpuArch=2201", "", "give --like"),
        ("ub_size=196608", "ub_size=", "ub_size under"),
        ("[version]", "", "not a CANN"),
    ],
)
def test_new_arch_names_what_a_platform_file_lacks(cli, write, old, new, words):
    run = cli("new-arch", "LAB_Z", "--ini", write(PLATFORM.replace(old, new).encode(), "soc.ini"))
    assert run.status == 2 and words in run.err
