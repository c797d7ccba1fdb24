"""Adding hardware as a user would, and the architectures that were added so."""

import fnmatch
import re

import pytest

import tilerules
from test_hardware import PLATFORM, fact
from tilerules import InputError
from vendor import replay

SOFTMAX = {"shape": [8, 1024], "dtype": "float16"}
CORES = "tables: {my.cores: {archs: [DAV_2201, DAV_3510, DAV_5102], outputs: {cores: chip.vector_cores}}}\n"


def tables_on(rules, arch):
    return {table.name for table in rules.library.all_tables() if rules.library.supports(table, arch)}


@pytest.mark.parametrize("name", ["Ascend960DT", "960dt", "DAV_9201", "9201", "Ascend960DT_966B7"])
def test_the_960_takes_the_950s_branch(name):
    # 4 * (8 * (8 + 1024) + 64 * 4 + 8), as in the vendor's host code.
    assert tilerules.evaluate("softmax.size", arch=name, **SOFTMAX).min_bytes == 34080


def test_what_was_not_read_is_refused():
    rules = replay.rules()
    left_out = tables_on(rules, "DAV_3510") - tables_on(rules, "DAV_9201")
    assert {name.partition(".")[0] for name in left_out} == {"op", "select_simt", "matmul"}
    assert {"power.size", "topk.tiling"} <= tables_on(rules, "DAV_5162") <= tables_on(rules, "DAV_5102")
    for table, arch in [("op.abs", "Ascend960DT"), ("softmax.size", "DAV_5162")]:
        with pytest.raises(InputError, match=f"{table} is not supported on {arch}"):
            rules.evaluate(table, arch=arch, as_vendor=True, **SOFTMAX)
    with pytest.raises(InputError, match="no ub_bytes for Ascend960DT"):
        fact("chip.ub_bytes", "Ascend960DT")


def test_shipped_lists_name_real_tables():
    rules = replay.rules()
    for architecture in rules.library.hardware.architectures.values():
        assert all(fnmatch.filter(rules.tables(), name) for name in (*architecture.only, *architecture.unsupported))


def test_a_shipped_list_of_tables_leaves_a_users_alone(write):
    text = "tables: {op.mine: {archs: [DAV_3510, DAV_5102], outputs: {one: 1}}}"
    assert tilerules.load(write(text)).architectures("op.mine") == ["DAV_3510", "DAV_5102", "DAV_9201", "DAV_5162"]


def test_unsupported_tables_follow_like_and_reach_callers(write):
    rules = tilerules.load(
        write("""
architectures:
  X: {like: DAV_3510, unsupported: [softmax.size, power.*]}
  Y: {like: X, like_for: {power.size: DAV_2201}}
  Z: {like: DAV_3510, only: [power.*], unsupported: [power.size]}
tables:
  my.size: {archs: [DAV_3510], outputs: {size: "softmax.size(shape=(8, 1024), dtype=float16).min_bytes"}}
""")
    )
    assert not {"softmax.size", "power.size", "power.factors"} & tables_on(rules, "X")
    assert tables_on(rules, "Y") == tables_on(rules, "X") | {"power.size"} > {"softmax.tiling"}
    assert {"power.size", "power.factors", "my.size"} & tables_on(rules, "Z") == {"power.factors"}
    with pytest.raises(InputError, match="softmax.size is not supported on Y"):
        rules.evaluate("my.size", arch="Y")


def test_kernels_that_a_model_lacks_are_lacking(write):
    text = """
architectures: {X: {like: DAV_1001}}
tables: {my.size: {archs: [DAV_1001, DAV_2201], no_kernel: [DAV_1001], outputs: {one: 1}}}
"""
    with pytest.raises(InputError, match="kernel"):
        tilerules.load(write(text)).evaluate("my.size", arch="X")


@pytest.mark.parametrize("name", ["vector_register_bytes", "block_bytes"])
def test_an_unknown_fact_is_not_inherited(write, name):
    text = f"""
architectures: {{X: {{like: DAV_3510, {name}: unknown}}, Y: {{like: X}}, Z: {{like: X, {name}: 64}}}}
tables: {{my.fact: {{archs: [DAV_3510], outputs: {{size: arch.{name}}}}}}}
"""
    rules = tilerules.load(write(text))
    assert rules.evaluate("my.fact", arch="Z").size == 64
    with pytest.raises(InputError, match=f"no {name} for Y"):
        rules.evaluate("my.fact", arch="Y")


def test_an_unknown_reserve_leaves_the_usable_size_unknown(write):
    lab = write("architectures: {X: {like: A, reserved_ub_bytes: unknown}, A: {like: DAV_2201}}\n"
                "chips: {C: {arch: X, ub_bytes: 376KiB, l1_bytes: 1 MiB}}")  # fmt: skip
    assert (fact("chip.ub_bytes", "C", lab), fact("chip.usable_l1_bytes", "C", lab)) == (385024, 1048320)
    with pytest.raises(InputError, match="no usable_ub_bytes"):
        fact("chip.usable_ub_bytes", "C", lab)


@pytest.mark.parametrize(
    ("chip", "sizes"),
    [
        ("910A", (1048576, 65536, 65536, 262144, 0, 0)),
        ("310P3", (1048576, 65536, 65536, 262144, 0, 0)),
        ("A3", (524032, 65536, 65536, 131072, 1024, 2048)),
        ("310B", (1048576, 65536, 65536, 131072, 1024, None)),
        ("KirinX90", (1048576, 65536, 65536, 131072, 1024, None)),
        ("Kirin9030", (524288, 32768, 32768, 65536, 1024, None)),
        ("DAV_3510", (524288, 65536, 65536, 262144, 4096, 4096)),
        ("MC62CM12AA", (None,) * 6),
    ],
)
def test_usable_sizes_of_the_cubes_memories(chip, sizes):
    known = replay.rules().library.hardware.target(chip).facts()
    names = ("usable_l1", "l0a", "l0b", "l0c", "bias_table", "fixpipe")
    assert tuple(known.get(f"{name}_bytes") for name in names) == sizes


def test_the_958d():
    names = ("ub_bytes", "cube_cores", "vector_cores", "l2_bytes")
    assert [fact(f"chip.{name}", "950PR_958d") for name in names] == [253952, 32, 64, 117440512]


@pytest.mark.parametrize(("kind", "chip", "cores"), [("DAV_5102", "MC62CM12AA", 16), ("X", "C", 7), ("F", "C", 7)])
def test_one_chip_does_not_tell_the_core_count_of_its_kind(write, kind, chip, cores):
    lab = "architectures: {X: {like: DAV_3510}}\nchips: {C: {arch: X, family: F, ub_bytes: 253952, vector_cores: 7}}"
    rules = tilerules.load(write(CORES + lab))
    assert rules.evaluate("my.cores", arch=chip).cores == cores
    assert rules.library.hardware.target(kind).fact("ub_bytes") == 253952
    with pytest.raises(InputError, match=f"one known chip of {kind} has {cores} vector_cores.* such as {chip}"):
        rules.evaluate("my.cores", arch=kind)


def test_a_familys_facts_stay_on_its_own_side(write):
    text = "families: {F: {l1_bytes: 1KiB}}\nchips: {A: {arch: DAV_3510, ub_bytes: 9, family: F}, "
    lab = write(text + "B: {arch: DAV_3510, ub_bytes: 9, family: Ascend950}}")
    assert fact("chip.l1_bytes", "A", lab) == 1024
    with pytest.raises(InputError, match="no l1_bytes"):
        fact("chip.l1_bytes", "B", lab)


def test_facts_given_for_one_call():
    hardware = replay.rules().library.hardware

    def changed(name, **facts):
        return hardware.with_facts(hardware.target(name), {f"chip.{key}": value for key, value in facts.items()})

    assert changed("A2", ub_bytes="128KiB").facts().items() >= {"usable_ub_bytes": 130816, "l0a_bytes": 65536}.items()
    assert changed("A2", vector_cores="7").fact("vector_cores") == 7
    assert changed("DAV_9201", ub_bytes="376KiB").facts() == {"ub_bytes": 385024, "usable_ub_bytes": 385024}
    assert "vector_cores" not in changed("DAV_5102", l1_bytes=1).facts()
    for facts, words in [
        ({"vector_cores": "0"}, "from 1"),
        ({"ub_bytes": "4GiB"}, "to 4294967295"),
        ({"vector_core": 1}, "did you mean chip.vector_cores"),
        ({"usable_ub_bytes": "1MiB"}, "from 1 to ub_bytes"),
    ]:
        with pytest.raises(InputError, match=words):
            changed("910B3", **facts)


@pytest.mark.parametrize(
    ("name", "guess"), [("DAV_9202", None), ("Ascend960PR", None), ("910B9", None), ("Acsend910B3", "Ascend910B3")]
)
def test_unknown_hardware_points_to_new_arch(name, guess):
    with pytest.raises(InputError, match="tilerules new-arch") as refusal:
        tilerules.evaluate("softmax.size", arch=name, **SOFTMAX)
    assert re.findall(r"did you mean (\w+)", str(refusal.value)) == [guess] * bool(guess)


def test_an_architecture_may_be_like_the_one_it_hides(write):
    lab = write("architectures: {DAV_3510: {like: DAV_3510, block_bytes: 64}, X: {like: shipped_DAV_3510}}")
    assert [fact("arch.block_bytes", name, lab) for name in ("DAV_3510", "A5", "X")] == [64, 32, 32]


@pytest.mark.parametrize(
    ("name", "bits"),
    [
        *{"complex128": 128, "DT_INT2": 2, "uint1": 1, "uint2": 2, "hifloat4": 4, "torch.long": 64}.items(),
        *{"qint8": 8, "DT_QINT16": 16, "torch.qint32": 32, "quint8": 8, "quint16": 16}.items(),
        *{"float6_e2m3": 6, "DT_FLOAT6_E3M2": 6}.items(),
    ],
)
def test_widths_of_dtypes(name, bits):
    dtypes = replay.rules().library.dtypes
    assert dtypes.bits[dtypes.find(name)] == bits


def test_new_arch_is_short_and_tells_more_on_request(cli, write):
    short = cli("new-arch", "LAB_Z", "--like", "A5").out
    assert len(short.splitlines()) <= 60 and "float_copies" not in short
    assert tilerules.load(write(short)).evaluate("softmax.size", arch="LAB_Z", **SOFTMAX).min_bytes == 34080
    more = cli("new-arch", "LAB_Z", "--like", "A5", "--table", "power.size").out
    assert "# power.common.float_copies: 3" in more and "softmax" not in more


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("CubeCore,VectorCore", "CubeCore\uff0cVectorCore"),
        ("CubeCore,VectorCore", "vectorcore, CUBECORE,"),
        ("vector_core_cnt=40", "  Vector_Core_Cnt \uff1d \uff14\uff10  # two for each cube"),
        ("ub_size=196608", "ub_size=196608\nub_size=196608\nunread=1\nunread=2"),
        ("\n", "\r\n\r\n"),
    ],
)
def test_a_platform_file_as_it_is_typed(cli, write, old, new):
    clean = cli("new-arch", "--ini", write(PLATFORM, "clean.ini")).out
    assert "vector_cores: 40" in clean
    assert cli("new-arch", "--ini", write(PLATFORM.replace(old, new), "typed.ini")).out == clean


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("ub_size=196608", "ub_size=196608\nUB_size=262144", ":12: ub_size under [AICoreSpec] has another value"),
        ("bt_size=1024", "[SoCInfo]\nvector_core_cnt=48", ":18: vector_core_cnt under [SoCInfo] has another value"),
        ("CubeCore,VectorCore", "CubeCore VectorCore", ":9: core_type_list"),
        ("CubeCore,VectorCore", "CubeCore,VecterCore", ":9: core_type_list"),
        ("core_type_list", "core_types", "core_type_list under [SoCInfo] is missing"),
        ("[AICoreSpec]", "[AICoreSpec", ":10: this is not a CANN platform file"),
    ],
)
def test_a_platform_file_in_doubt_is_refused(cli, write, old, new, words):
    run = cli("new-arch", "--ini", write(PLATFORM.replace(old, new), "soc.ini"))
    assert run.status == 2 and words in run.err
