"""The facts of architectures and chips, and the names that people type for them."""

import json
import re

import pytest

import tilerules
from conftest import ARCHS, copy_rules, edit
from tilerules import InputError

KIB, MIB = 2**10, 2**20
PLATFORM = """\
[version]
SoC_version=LabChip9
NpuArch=2201
[SoCInfo]
ai_core_cnt=10
cube_core_cnt=20
vector_core_cnt=40
l2_size=1000
core_type_list=CubeCore,VectorCore
[AICoreSpec]
ub_size=196608
ubblock_size=32
l1_size=100
l0_a_size=1
l0_b_size=2
l0_c_size=
bt_size=1024
"""
OWN_FACTS = """
facts:
  arch.banks: {about: Banks of UB., default: 48}
  chip.bias_bytes: {about: The bias table., ini: AICoreSpec.bt_size}
"""


def fact(name, arch, *overlays):
    hardware = tilerules.load(*overlays).library.hardware
    return hardware.fact(hardware.target(arch), name)


@pytest.mark.parametrize(
    ("chip", "left"),
    [
        ("910B3", 188160),
        ("910A", 253952),
        ("310P3", 253952),
        ("KirinX90", 120832),
        ("Kirin9030", 120832),
        ("A5", 253952),
    ],
)
def test_what_the_reserves_leave(chip, left):
    kept = fact("arch.api_reserve_bytes", chip) + fact("arch.fixed_reserve_bytes", chip)
    assert fact("chip.usable_ub_bytes", chip) - kept == left


@pytest.mark.parametrize("arch", ARCHS)
def test_facts_of_architectures(arch):
    assert (fact("arch.block_bytes", arch), fact("arch.repeat_bytes", arch)) == (32, 256)
    assert fact("arch.system_workspace_bytes", arch) == (16 if arch[4:] in "2201 3002 3510 5102" else 2) * MIB
    assert fact("arch.can_free_api_reserve", arch) == (arch in ("DAV_2201", "DAV_3510"))
    cache = fact("arch.min_data_cache_bytes", arch), fact("arch.max_data_cache_bytes", arch)
    assert cache == ((32 * KIB, 128 * KIB) if arch in ("DAV_3510", "DAV_5102") else (0, 0))


def test_architecture_facts_follow_like_and_chip_facts_do_not(write):
    lab = write("architectures: {X: {like: DAV_3510, block_bytes: 64}, Y: {like: X, vector_register_bytes: 512}}")
    names = ("arch.block_bytes", "arch.repeat_bytes", "arch.vector_register_bytes")
    assert [[fact(name, arch, lab) for name in names] for arch in ("A5", "X", "Y")] == [
        [32, 256, 256],
        [64, 256, 256],
        [64, 256, 512],
    ]
    with pytest.raises(InputError, match="no l1_bytes for Y; describe its chip"):
        fact("chip.l1_bytes", "Y", lab)


@pytest.mark.parametrize(
    ("name", "arch", "words"),
    [
        ("chip.l2_bytes", "A2", "have 100663296 to 201326592 l2_bytes; name the exact chip"),
        ("chip.cube_cores", "MC62CM12AA", "no cube_cores for MC62CM12AA"),
        ("arch.vector_register_bytes", "910B3", "no vector_register_bytes for DAV_2201"),
        ("arch.blok_bytes", "A2", "did you mean arch.block_bytes"),
    ],
)
def test_a_fact_that_is_not_known_is_refused(name, arch, words):
    with pytest.raises(InputError, match=words):
        fact(name, arch)


def test_a_table_taken_from_another_model_finds_the_facts_it_reads(write):
    text = "{like: DAV_2201, like_for: {layer_norm_rstd.size: DAV_3510}}"
    lab = write(f"architectures: {{X: {text}, Y: {{like: X}}}}")
    names = ("arch.vector_register_bytes", "arch.api_reserve_bytes", "arch.max_data_cache_bytes")
    assert [[fact(name, arch, lab) for name in names] for arch in "XY"] == [[256, 8192, 0]] * 2


def test_an_overlay_declares_facts(write):
    text = "architectures: {X: {like: DAV_2201, banks: 16}}\nchips: {C: {arch: X, ub_bytes: 999, bias_bytes: 7}}"
    lab = write(OWN_FACTS + text)
    assert [fact("arch.banks", "A2", lab), fact("arch.banks", "C", lab), fact("chip.bias_bytes", "C", lab)] == [
        48,
        16,
        7,
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("architectures: {X: {like: DAV_2201, block_byte: 64}}", "did you mean block_bytes"),
        ("architectures: {X: {like: DAV_2201, zzz: 64}}", "declare arch.zzz under `facts`"),
        ("architectures: {X: {like: DAV_2201, ub_bytes: 64}}", "state it under `chips`"),
        ("chips: {C: {arch: DAV_2201, ub_bytes: 999, block_bytes: 64}}", "state it under `architectures`"),
        ("chips: {C: {arch: DAV_2201, ub_bytes: 999, cube_core: 1}}", "did you mean cube_cores"),
        ("chips: {C: {arch: DAV_2201, ub_bytes: 999, l1_bytes: 512KB}}", "the unit in l1_bytes=512KB is unclear"),
        ("chips: {C: {arch: DAV_2201, ub_bytes: 999, cube_cores: 1KiB}}", "a whole number"),
        ("chips: {C: {arch: DAV_2201, ub_bytes: 999, l1_bytes: 0512KiB}}", "no leading zero"),
        ("chips: {C: {arch: DAV_2201, ub_bytes: 999, l1_bytes: 8, usable_l1_bytes: 9}}", "from 0 to l1_bytes, 8"),
        ("chips: {C: {arch: DAV_2201, ub_bytes: 256}}", "usable_ub_bytes comes to 0"),
        ("chips: {C: {arch: DAV_2201, ub_bytes: 999, l1_bytes: true}}", "a whole number"),
        ("chips: {C: {arch: DAV_2201, ub_bytes: 999, l1_bytes: -1}}", "a whole number from 0"),
        ("architectures: {X: {like: DAV_2201, block_bytes: 0}}", "a whole number from 1"),
        ("architectures: {X: {like: DAV_2201, block_bytes: }}", "found nothing"),
        ("facts: {chip.family: {about: Mine.}}", "choose another name"),
    ],
)
def test_mistakes_in_facts(write, text, words):
    (problem,) = tilerules.check(write(text)).problems
    assert words in problem.message


def test_a_rule_set_that_declares_no_facts(tmp_path):
    folder = copy_rules(tmp_path / "rules")
    (folder / "facts.yaml").unlink()
    (folder / "architectures.yaml").write_text("base: true\narchitectures: {OLD: {reserved_ub_bytes: 256}}")
    (folder / "chips.yaml").write_text("chips: {C: {arch: OLD, ub_bytes: 1000, vector_cores: 3}}")
    names = ("chip.ub_bytes", "chip.usable_ub_bytes", "chip.vector_cores", "arch.block_bytes", "arch.api_reserve_bytes")
    assert [fact(name, "C", folder) for name in names] == [1000, 744, 3, 32, 0]


def test_distinct_chips_differ_in_the_facts_asked_for(write):
    hardware = tilerules.load(write("chips: {Big: {arch: DAV_2201, ub_bytes: 999999}}")).library.hardware
    by_ub = hardware.distinct_chips("DAV_2201", ["chip.ub_bytes"])
    assert sorted(target.fact("ub_bytes") for target in by_ub) == [196608, 999999]
    # 40 cores with three sizes of L2, 48 cores with one, and the overlay's.
    assert len(set(hardware.distinct_chips("DAV_2201"))) == 5


def test_chips_shows_every_fact(cli, write):
    (chip,) = json.loads(cli("chips", "910B3", "--json", "--rules", write(OWN_FACTS)).out)
    assert chip.pop("arch_facts").items() >= {"block_bytes": 32, "banks": 48, "vector_register_bytes": None}.items()
    assert chip == {
        **{"name": "Ascend910B3", "family": "Ascend910B", "arch": "DAV_2201", "ub_bytes": 192 * KIB},
        **{"usable_ub_bytes": 196352, "vector_cores": 40, "cube_cores": 20, "l1_bytes": 512 * KIB},
        **{"l0a_bytes": 64 * KIB, "l0b_bytes": 64 * KIB, "l0c_bytes": 128 * KIB, "l2_bytes": 192 * MIB},
        **{"usable_l1_bytes": 524032, "bias_table_bytes": KIB, "fixpipe_bytes": 2 * KIB, "bias_bytes": None},
    }
    assert re.search(r"chip.cube_cores +20 to 24 ", cli("chips", "A2").out)
    assert str(192 * MIB) in cli("chips", "910B3", "--wide").out.splitlines()[-1]


def from_platform(cli, write, text, *words):
    return cli("new-arch", *words, "--ini", write(text, "soc.ini"), "--rules", write(OWN_FACTS, "facts.yaml"))


@pytest.mark.parametrize(("kinds", "cores"), [("CubeCore,VectorCore", (40, 20)), ("AICore,VectorCore", (10, 10))])
def test_new_arch_reads_every_declared_fact(cli, write, kinds, cores):
    text = from_platform(cli, write, PLATFORM.replace("CubeCore,VectorCore", kinds)).out
    chip = tilerules.load(write(text), write(OWN_FACTS, "facts.yaml")).library.hardware.chips["LabChip9"]
    assert dict(chip.facts()) == {
        **{"ub_bytes": 196608, "usable_ub_bytes": 196352, "vector_cores": cores[0], "cube_cores": cores[1]},
        **{"l1_bytes": 100, "l0a_bytes": 1, "l0b_bytes": 2, "l2_bytes": 1000, "bias_bytes": 1024},
        **{"usable_l1_bytes": 0, "bias_table_bytes": 1024},
    }


def test_a_platform_with_other_blocks_is_another_architecture(cli, write):
    wide = PLATFORM.replace("ubblock_size=32", "ubblock_size=64")
    assert "block_bytes is not DAV_2201's; give the new architecture a name" in from_platform(cli, write, wide).err
    overlay = write(from_platform(cli, write, wide, "LAB_Z").out)
    assert fact("arch.block_bytes", "LabChip9", overlay, write(OWN_FACTS, "facts.yaml")) == 64


@pytest.mark.parametrize(("old", "new"), [("l1_size=100", "l1_size=1M"), ("ubblock_size=32", "ubblock_size=0")])
def test_a_malformed_figure_in_a_platform_file(cli, write, old, new):
    run = from_platform(cli, write, PLATFORM.replace(old, new), "LAB_Z")
    assert run.status == 2 and f"{old.partition('=')[0]} under [AICoreSpec] is" in run.err


def test_new_arch_offers_a_new_shipped_fact(cli, tmp_path):
    folder = copy_rules(tmp_path / "rules")
    edit(folder / "facts.yaml", "facts:\n", "facts:\n  arch.banks: {about: Banks of UB., default: 48}\n")
    assert "# banks: 48  # Banks of UB." in cli("new-arch", "LAB_Z", "--like", "A2", "--rules", folder).out


@pytest.mark.parametrize(
    ("meant", "names"),
    [
        ("Ascend910B3", "910B3,ascend910b3,Ascend 910B3,ASCEND-910B3,Ascend_910B3,Ascend\u00a0910B3,Ascend 910 B3"),
        ("Ascend910B4-1", "Ascend 910B4-1,910b4_1"),
        ("Ascend910B", "Atlas A2,atlas-a2,Atlas 800I A2,Atlas  800T  A2,Ascend A2"),
        ("Ascend910_93", "Atlas A3,Atlas 800I A3,Atlas 800T A3,Ascend A3,Ascend 910C"),
        ("Ascend950", "Ascend A5,Ascend 950,Ascend 950PR,Ascend 910_95"),
        ("Ascend310P", "Atlas 300I Duo,Ascend 310P"),
        ("Ascend950PR_9599", "Ascend910_9599,910_9599,Ascend 910_9599"),
        ("Ascend950PR_9589", "Ascend910_9589"),
        ("Ascend950DT_95A1", "ascend910_95a1"),
        ("DAV_1001", "dav-c100"),
        ("DAV_2002", "dav-m200-vec"),
        ("DAV_2201", "dav-c220-cube,DAV 2201,dav2201"),
        ("DAV_3003", "dav-l300"),
        ("DAV_3113", "dav-l311"),
        ("DAV_3510", "dav-c310-vec,dav-c310-cube"),
        ("KirinX90", "Kirin X90"),
    ],
)
def test_names_that_people_type(meant, names):
    hardware = tilerules.load().library.hardware
    assert {hardware.target(name).name for name in names.split(",")} == {meant}


def test_every_950_chip_has_its_older_name():
    hardware = tilerules.load().library.hardware
    names = [chip.name for chip in hardware.target("A5").chips if chip.name != "Ascend950PR_958d"]
    assert len(names) == 35
    assert [hardware.target("Ascend910_" + name.partition("_")[2]).name for name in names] == names


@pytest.mark.parametrize(
    ("name", "words"),
    [("Ascend 910B", "ambiguous"), ("Ascend 910", "ambiguous"), ("910B41", "unknown"), ("Atlas 200I A2", "unknown")],
)
def test_a_gap_settles_nothing(name, words):
    with pytest.raises(InputError, match=words):
        tilerules.load().library.hardware.target(name)


def test_new_arch_offers_each_fact_once(cli, write):
    text = cli("new-arch", "LAB_Z", "--like", "DAV_2201").out
    assert re.findall(r"(?mi)^ *# (\S*(?:block|repeat)_bytes): ", text) == ["block_bytes", "repeat_bytes"]
    edited = write(re.sub(r"(?m)^    # (\w+): (\d+)", r"    \1: \g<2>0", text).replace(": 00", ": 0"))
    assert (fact("arch.block_bytes", "LAB_Z", edited), fact("arch.api_reserve_bytes", "LAB_Z", edited)) == (320, 81920)


def test_one_line_changes_the_block_for_every_table(write):
    rules = tilerules.load(write("architectures: {LAB_X: {like: DAV_2201, block_bytes: 64}}"))
    assert rules.evaluate("softmax.size", arch="LAB_X", shape=[8, 1024], dtype="float16").min_bytes == 4480
