"""Plans and `largest` over every on-chip memory. Each figure follows from the sizes and padding in docs/fit.md."""

import itertools
import json
import random
import re

import pytest

import tilerules
from conftest import ROOT
from cpp.build import Driver
from tilerules import InputError, RuleError

A2, A5 = "Ascend910B3", "Ascend950PR_9599"
ATTENTION = ROOT / "examples/flash_attention.plan.yaml"
BUDGETS = {
    A2: {"UB": 188160, "L1": 524032, "L0A": 65536, "L0B": 65536, "L0C": 131072, "bias_table": 1024, "fixpipe": 2048},
    A5: {"UB": 253952, "L1": 524288, "L0A": 65536, "L0B": 65536, "L0C": 262144, "bias_table": 4096, "fixpipe": 4096},
}
ALL = {"from": 1, "to": 9999}


def held(memory, shape, dtype="float16", copies=1, **more):
    return {"memory": memory, "shape": shape, "dtype": dtype, "copies": copies, **more}


def layout(*buffers, **more):
    return {"buffers": {f"b{at}": buffer for at, buffer in enumerate(buffers)}, **more}


def used(answer):
    return {name: filling.used_bytes for name, filling in answer.memories.items()}


def table_of(stated, span, **inputs):
    """The same layout under `largest`. Its tile is the word TILE."""
    body = json.loads(json.dumps(stated).replace("TILE", "candidate")) | {"largest": span, "otherwise": 0}
    return {"archs": ["DAV_2201", "DAV_3510"], "outputs": {"rows": body}} | ({"inputs": inputs} if inputs else {})


def as_table(write, stated, span, **inputs):
    return tilerules.load(write(json.dumps({"tables": {"my.rows": table_of(stated, span, **inputs)}})))


def largest(rules, arch, **given):
    """The interpreter's answer, which the compiled function must give by itself."""
    answer, function = rules.evaluate("my.rows", arch=arch, **given), rules.compile("my.rows", arch=arch)
    function.__globals__["_interpreted"] = None
    assert function(**given) == answer
    return answer.rows


TWO_MEMORIES = layout(
    held("L0C", ["TILE", 512], "float32"),
    held("L0C", ["TILE", 128], "float32"),
    held("L1", ["TILE", 1024], copies=2),
    held("L1", [64, 640], copies=2),
)
PHASES = layout(
    held("UB", ["TILE", 1024], copies=2),
    held("UB", ["TILE", 1024], "float32", phase="first"),
    held("UB", ["TILE", 1024], copies=2, phase="second"),
    held("UB", ["TILE", 1024], "uint8", phase="second"),
)


@pytest.mark.parametrize(
    ("arch", "stated", "tile", "takes", "one_more"),
    [
        (A2, layout(held("L0B", [128, "TILE"], copies=2)), 128, {"L0B": 65536}, {"L0B": 73728}),
        (A5, layout(held("L0B", [128, "TILE"], copies=2)), 128, {"L0B": 65536}, {"L0B": 73728}),
        (A2, layout(held("L1", [1, "TILE"], copies=3)), 5456, {"L1": 523776}, {"L1": 525312}),
        (A5, layout(held("L1", [128, "TILE"], copies=2)), 1024, {"L1": 524288}, {"L1": 532480}),
        (A2, layout(held("L1", [128, "TILE"], copies=2)), 1008, {"L1": 516096}, {"L1": 524288}),
        (A2, TWO_MEMORIES, 48, {"L1": 360448, "L0C": 122880}, {"L0C": 163840}),
        (A5, TWO_MEMORIES, 80, {"L1": 491520, "L0C": 204800}, {"L1": 557056}),
        (A2, layout(held("L0A", ["TILE", 130], "float16", 2, k_last=True)), 112, {"L0A": 64512}, {"L0A": 73728}),
        (A2, layout(held("L0A", ["TILE", 130], "int8", 2, k_last=True)), 192, {"L0A": 61440}, {"L0A": 66560}),
        (A2, layout(held("L0A", ["TILE", 130], "int4", 2, k_last=True)), 336, {"L0A": 64512}, {"L0A": 67584}),
        (A2, layout(held("L0B", [48, "TILE"], "int8", 2, k_last=True)), 672, {"L0B": 64512}, {"L0B": 67584}),
        (A2, layout(held("L0B", ["TILE", 48], "int8", 2)), 512, {"L0B": 65536}, {"L0B": 69632}),
        (A2, layout(held("L0B", [48, "TILE"], "int4", 2, k_last=True)), 1344, {"L0B": 64512}, {"L0B": 67584}),
        (A2, layout(held("L0B", ["TILE", 48], "int4", 2)), 1024, {"L0B": 65536}, {"L0B": 69632}),
        (A2, layout(held("UB", ["TILE", 100], copies=2)), 420, {"UB": 188160}, {"UB": 188608}),
        (A2, layout(held("UB", ["TILE", 100], copies=2, dense=True)), 470, {"UB": 188032}, {"UB": 188416}),
        (A2, PHASES, 20, {"UB": 184320}, {"UB": 193536}),
        (A5, PHASES, 27, {"UB": 248832}, {"UB": 258048}),
    ],
)
def test_worked_plans(write, arch, stated, tile, takes, one_more):
    answer = tilerules.fit(stated | {"vary": {"TILE": ALL}}, arch=arch)
    assert (answer.tile, used(answer), answer.binds) == ({"TILE": tile}, takes, tuple(one_more))
    assert all(f"needs {need:,} of {BUDGETS[arch][name]:,}" in answer.limits[0] for name, need in one_more.items())
    assert largest(as_table(write, stated, ALL), arch) == tile


@pytest.mark.parametrize(
    ("buffer", "size"),
    [
        (held("L1", [1, 8192], copies=3), 786432),
        (held("UB", [64, 100], copies=2), 28672),
        (held("UB", "64x100", copies=2), 28672),
        (held("UB", [64, 100], copies=2, dense=True), 25600),
        (held("UB", [2, 3, 100]), 6 * 224),
        (held("L1", "(2, 3, 20)"), 2 * 16 * 32 * 2),
        (held("L1", [100], "float32", dense=True), 416),
        (held("L0A", [1, 1], dense=True), 512),
        (held("L0C", [40, 72], "float32"), 15360),
        (held("bias table", [100]), 448),
        (held("fixpipe", [100], "uint64"), 896),
        *((held("L1", [40, 72], each, k_last=True), size) for each, size in [("int4", 3072), ("fp32", 13824)]),
        *((held("l0b", [40, 72], each), size) for each, size in [("int4", 4096), ("int8", 6144), ("fp32", 15360)]),
    ],
)
def test_padding(buffer, size):
    assert list(used(tilerules.fit(layout(buffer), arch=A2)).values()) == [size]


@pytest.mark.parametrize(
    ("arch", "tile", "takes", "limits"),
    [
        (A2, (80, 256), [147200, 323584, 40960, 65536, 122880], ["147,456 of 131,072 bytes in L0C", "69,632 .* L0B"]),
        (
            A5,
            (128, 256),
            [235520, 360448, 65536, 65536, 196608],
            ["264,960 .* UB.*73,728 .* L0A", "L0A.*69,632 .* L0B"],
        ),
    ],
)
def test_flash_attention(cli, arch, tile, takes, limits):
    answer = json.loads(cli("fit", ATTENTION, "--arch", arch, "--json").out)
    budgets = BUDGETS[arch]
    assert tuple(answer["tile"].values()) == tile
    assert answer["memories"] == {
        name: {"used_bytes": size, "budget_bytes": budgets[name], "spare_bytes": budgets[name] - size}
        for name, size in zip(budgets, takes, strict=False)
    }
    assert (answer["used_bytes"], answer["ub_bytes"]) == (takes[0], budgets["UB"])
    assert sum(answer["buffers"].values()) == takes[0]
    assert all(map(re.search, limits, answer["limits"]))


def test_the_report_draws_each_memory_and_names_those_that_bind(cli, write):
    lines = cli("fit", ATTENTION).out.splitlines()
    assert lines[0].endswith("m = 80, n = 256 fits; L0B and L0C bind")
    assert sum(line.startswith("|") for line in lines) == 5
    run = cli("fit", write(json.dumps(layout(held("L1", [1, 8192], copies=3), arch=A2))))
    assert run.status == 1 and "does not fit; L1 overflows" in run.out and "over by 262,400" in run.out


def test_all_architectures_are_those_that_can_take_the_plan(cli):
    run = cli("fit", ATTENTION, "--arch", "all", "--json")
    assert run.status == 0 and "DAV_5102 is left out: the size of L1 is not known" in run.err
    assert "DAV_2201" in json.loads(run.out) and "DAV_5102" not in json.loads(run.out)
    assert cli("fit", ATTENTION, "--arch", "A2,DAV_5102").status == 2


def test_flash_attention_without_its_phases(write):
    plan = write(re.sub(r", phase: \w+", "", ATTENTION.read_text()))
    assert tilerules.fit(plan).tile == {"m": 128, "n": 128}


@pytest.mark.parametrize(
    ("tokens", "step", "rows", "limit"),
    [
        (4_000_000, "*2", 64, "128 needs 262,144"),
        (
            4_194_304,
            "*2",
            None,
            "TILE = 64 is the best that there is room for, and breaks a requirement (65536 blocks)",
        ),
        (4_194_304, 1, 91, "92 needs 188,416"),
        (8_388_608, 1, None, "TILE = 91 is the best that there is room for, and breaks a requirement (92183 blocks)"),
    ],
)
def test_a_grid_that_is_too_large(write, tokens, step, rows, limit):
    grid = f"ceil_div({tokens}, TILE)"
    require = [{"that": f"{grid} <= arch.max_block_dim", "message": f"{{{grid}}} blocks"}]
    stated, span = layout(held("UB", ["TILE", 128], "float32", 4), require=require), ALL | {"step": step}
    answer = tilerules.fit(stated | {"vary": {"TILE": span}}, arch=A2)
    assert answer.tile == (rows and {"TILE": rows}) and limit in answer.limits[0]
    assert largest(as_table(write, stated, span), A2) == (rows or 0)


def test_the_limit_line_names_a_requirement():
    plan = layout(held("UB", ["n"]), vary={"n": ALL}, require=[{"that": "n <= 255", "message": "{n} repeats"}])
    assert tilerules.fit(plan, arch=A2).limits == ("n = 256 breaks a requirement (256 repeats)",)


MATMUL = {"table": "matmul.size", "base_m": 64, "base_n": "TILE", "base_k": 32, "dtype": "float16"}
BY_16 = {"from": 16, "to": 4096, "step": 16}


@pytest.mark.parametrize(
    ("arch", "bias", "n", "takes", "binds"),
    [
        (A2, True, 256, [41472, 8192, 32768, 65536, 1024], {"bias_table": 1088}),
        (A2, False, 512, [73728, 8192, 65536, 131072], {"L0B": 67584, "L0C": 135168}),
        (A5, True, 512, [74752, 8192, 65536, 131072, 2048], {"L0B": 67584}),
    ],
)
def test_a_matmul(write, arch, bias, n, takes, binds):
    stated = {"scratch": [MATMUL | ({"bias_dtype": "float16"} if bias else {})]}
    answer = tilerules.fit(stated | {"vary": {"TILE": BY_16}}, arch=arch)
    assert (answer.tile, list(used(answer).values()), answer.binds) == ({"TILE": n}, takes, tuple(binds))
    assert all(
        f"{need:,} of {BUDGETS[arch][name]:,} bytes in {name}" in answer.limits[0] for name, need in binds.items()
    )
    assert largest(as_table(write, stated, BY_16), arch) == n


def test_a_matmul_with_its_epilogue():
    softmax = {"table": "softmax.size", "use": "max", "shape": [64, "TILE"], "dtype": "float32"}
    plan = layout(held("UB", [64, "TILE"], "float32"), vary={"TILE": BY_16}, scratch=[MATMUL, softmax])
    answer = tilerules.fit(plan, arch=A2)
    # UB holds 256 n for the buffer, and 256 (n + 72) for SoftMax.
    assert (answer.tile, answer.binds) == ({"TILE": 320}, ("UB",))
    assert [operator.bytes for operator in answer.scratch] == [0, 256 * 392]


def test_a_matmul_holds_all_of_l0a_while_it_runs():
    plan = layout(held("L0A", [16, 16], phase="own"), values={"TILE": 16}, scratch=[MATMUL])
    with pytest.raises(InputError, match="matmul.size holds all of L0A .* b0 is alive there too"):
        tilerules.fit(plan, arch=A2)
    assert used(tilerules.fit(plan | {"scratch": [MATMUL | {"phase": "product"}]}, arch=A2))["L0A"] == 8192


def test_scratch_has_a_phase_and_a_tiling_gets_what_is_free_in_it():
    softmax = {"table": "softmax.size", "shape": [8, 1024], "dtype": "float16"}  # 4416 bytes
    buffers = (
        held("UB", [1000], "int8"),
        held("UB", [2048], "int8", phase="Soft-max"),
        held("UB", [9600], "int8", phase=2),
    )
    within = tilerules.fit(layout(*buffers, scratch=[softmax | {"phase": "soft max"}]), arch=A2)
    assert (within.used_bytes, within.scratch_bytes) == (1024 + 9600, 0)
    assert within.scratch[0].workspace_bytes == 188160 - 1024 - 2048
    always = tilerules.fit(layout(*buffers, scratch=[softmax]), arch=A2)
    assert (always.used_bytes, always.scratch[0].workspace_bytes) == (1024 + 9600 + 4416, 188160 - 1024 - 9600)


def test_an_overlay_changes_a_memory_and_adds_one(write):
    overlay = write("""
        facts:
          chip.scale_bytes: {about: A buffer for scales.}
        chips:
          Lab1: {arch: DAV_2201, ub_bytes: 192KiB, l0b_bytes: 64KiB, scale_bytes: 4KiB}
        memories:
          l0b: {size: 32KiB}
          scales: {aliases: [SB], size: chip.scale_bytes, align: 128, padding: {columns: 512 // bits}}
    """)
    rules = tilerules.load(overlay)
    answer = tilerules.fit(layout(held("L0B", [1, 1]), held("sb", [3, 65], "int8")), arch="Lab1", rules=rules)
    assert {name: filling[:2] for name, filling in answer.memories.items()} == {
        "L0B": (512, 32768),
        "scales": (384, 4096),
    }
    with pytest.raises(RuleError, match="the size of scales is not known"):
        tilerules.fit(layout(held("sb", [8])), arch=A2, rules=rules)
    assert tilerules.check(overlay).problems == ()


@pytest.mark.parametrize("name", ["UB", "ub", "unified_buffer"])
def test_the_first_memory_stays_first_when_an_overlay_changes_it(write, name):
    rules = tilerules.load(write(f"memories:\n  {name}: {{align: 64}}\n"))
    assert used(tilerules.fit({"buffers": {"x": {"shape": [3, 1], "dtype": "int8"}}}, arch=A2, rules=rules)) == {
        "UB": 128
    }


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("L0D: {align: 32}", "the new memory L0D has no `size`"),
        ("L1: {size: chip.l1_byts}", "did you mean chip.l1_bytes"),
        ("L1: {size: 3KB}", "KiB"),
        ("L1: {align: rows}", "unknown name 'rows'"),
        ("L1: {aling: 32}", "did you mean align"),
        ("L1: {aliases: [ub]}", "ub already means UB"),
    ],
)
def test_mistakes_in_a_memory(write, entry, words):
    path = write(f"memories:\n  {entry}\n")
    assert any(problem.at.line == 2 and words in problem.message for problem in tilerules.check(path).problems)


@pytest.mark.parametrize(
    ("arch", "buffer", "column", "words"),
    [
        (A2, "{memory: L0X, shape: [16, 16], dtype: half}", 15, "unknown memory 'L0X'; .*memories are UB, L1, L0A"),
        ("DAV_2002", "{memory: BT, shape: [16], dtype: half}", 15, "has no bias_table; put the buffer in another"),
        ("DAV_3002", "{memory: fixpipe, shape: [16], dtype: half}", 15, "size of fixpipe is not known.*under `chips`"),
        (A2, "{memory: L0A, shape: [256], dtype: half}", 28, r"x has fewer than two axes.*as in \[1, n\]$"),
        (A2, "{phase: 'load, store', shape: [16], dtype: half}", 15, "one phase; leave `phase` out"),
        (A2, "{phase: all, shape: [16], dtype: half}", 14, "one phase; leave `phase` out"),
        (A2, "{memory: L1, shape: [], dtype: half}", 3, "x has fewer than two axes.*`dense: true`"),
    ],
)
def test_mistakes_name_the_file_the_line_and_the_fix(write, arch, buffer, column, words):
    path = write(f"buffers:\n  x: {buffer}\n")
    with pytest.raises(RuleError, match=f"^{path}:2:{column}: .*{words}"):
        tilerules.fit(path, arch=arch)


def test_a_shape_that_comes_with_too_few_axes_is_refused(write):
    path = write("inputs: {shape: shape}\nbuffers:\n  x: {memory: L1, shape: shape, dtype: half}\n")
    with pytest.raises(InputError, match="overlay.yaml:3: x has fewer than two axes"):
        tilerules.fit(path, arch=A2, inputs={"shape": 256})


BITS = {"int4": 4, "int8": 8, "float16": 16, "float32": 32}


def up(number, unit):
    return -(-number // unit) * unit


def bytes_by_hand(buffer, names):
    *outer, rows, columns = (eval(str(axis), names) for axis in buffer["shape"])
    memory, bits = buffer["memory"], BITS[buffer["dtype"]]
    c0, planes = 256 // bits, outer[0] if outer else 1
    if memory == "UB":
        size = up(planes * rows * (columns if buffer["dense"] else up(columns, c0)) * bits, 256) // 8
    elif memory == "L0C":
        size = up(planes * up(rows, 16) * up(columns, 16) * bits // 8, 1024)
    else:
        high, wide = (16, c0) if buffer["k_last"] else (max(16, c0),) * 2
        size = planes * up(rows, high) * up(columns, wide) * bits // 8
    return size * buffer["copies"]


def fits_by_hand(arch, stated, **names):
    needs = {memory: dict.fromkeys(["", "a", "b"], 0) for memory in BUDGETS[arch]}
    for buffer in stated["buffers"].values():
        needs[buffer["memory"]][buffer.get("phase", "")] += bytes_by_hand(buffer, names)
    room = all(need[""] + max(need["a"], need["b"]) <= BUDGETS[arch][memory] for memory, need in needs.items())
    return room and all(eval(check["that"], names) for check in stated["require"])


def random_layout(rng):
    axes = ["TILE", "TILE", "n", "n", 3, 40, "TILE // 2 + 1", "TILE + n", "max(200 - TILE, 1)", "TILE % 50 + 1"]
    buffers = []
    for _ in range(rng.randint(1, 6)):
        memory, shape = (
            rng.choice(["UB", "L1", "L0A", "L0B", "L0C"]),
            [2] * (rng.random() < 0.2) + rng.choices(axes, k=2),
        )
        flags = {"dense": memory == "UB" and rng.random() < 0.3, "k_last": rng.random() < 0.5}
        phase = rng.choice([{}, {"phase": "a"}, {"phase": "b"}])
        buffers.append(held(memory, shape, rng.choice(list(BITS)), rng.randint(1, 3), **flags, **phase))
    tests = rng.sample(
        ["TILE % 7 != 0", "TILE * n <= 20000", "TILE >= 40", "TILE != n", "n > TILE - 9 > 0"], rng.randint(0, 2)
    )
    return layout(*buffers, require=[{"that": test, "message": "broken"} for test in tests])


@pytest.mark.parametrize("seed", range(25))
def test_largest_and_fit_equal_an_exhaustive_search(write, seed):
    rng = random.Random(seed)
    arch, stated, first, step = rng.choice([A2, A5]), random_layout(rng), rng.choice([1, 1, 16]), rng.choice([1, 1, 24])
    span, tiles = {"from": first, "to": 700, "step": step}, range(first, 701, step)
    rules, widths = as_table(write, stated, span, n="int"), sorted(rng.sample(range(1, 400), 4))
    fitting = [(tile, n) for tile, n in itertools.product(tiles, widths) if fits_by_hand(arch, stated, TILE=tile, n=n)]
    for n in widths:
        assert largest(rules, arch, n=n) == max((tile for tile, width in fitting if width == n), default=0)
    best = max(fitting, key=lambda pair: (pair[0] * pair[1], pair), default=None)
    found = tilerules.fit(stated | {"vary": {"TILE": span, "n": widths}}, arch=arch).tile
    assert (found and tuple(found.values())) == best


@pytest.mark.parametrize(
    ("test", "rows"),
    [("TILE < 256", 255), ("1 < n and 4000 >= TILE * n", 500), ("not TILE > 99", 99), ("TILE == n", 8)],
)
def test_a_requirement_bounds_a_wide_search(write, test, rows):
    stated = layout(held("UB", ["TILE"], "int8"), require=[{"that": test, "message": "broken"}])
    assert largest(as_table(write, stated, {"from": 1, "to": 10**12}, n="int"), A5, n=8) == rows


def test_cpp_equals_an_exhaustive_search(write, tmp_path):
    rng, calls, wanted = random.Random("cpp"), [], []
    layouts = {f"my.t{index}": random_layout(rng) for index in range(6)}
    tables = {name: table_of(stated, {"from": 1, "to": 700}, n="int") for name, stated in layouts.items()}
    for name, arch in itertools.product(layouts, [A2, A5]):
        for n in rng.sample(range(1, 400), 3):
            calls.append((name, arch, {"n": n}))
            wanted.append(max((t for t in range(1, 701) if fits_by_hand(arch, layouts[name], TILE=t, n=n)), default=0))
    driver = Driver(tilerules.load(write(json.dumps({"tables": tables}))), list(tables))
    assert [answer.outputs["rows"] for answer in driver.answers(tmp_path, calls)] == wanted and len(set(wanted)) > 9


@pytest.mark.parametrize(
    ("old", "new"),
    [('"L0A"', '"L1"'), ('"k_last": true', '"k_last": false'), ('"phase": "b"', '"phase": "a"'), ("<= 999", "<= 99")],
)
def test_diff_sees_each_key(write, old, new):
    buffers = held("L0A", ["TILE", "n"], "int8", k_last=True, phase="a"), held("L0A", ["TILE", 64], phase="b")
    stated = layout(*buffers, require=[{"that": "TILE <= 999", "message": "broken"}])
    text = json.dumps({"tables": {"my.rows": table_of(stated, ALL, n="int")}})
    report = tilerules.diff(write(text, "old.yaml"), write(text.replace(old, new), "new.yaml"), arch=A2)
    assert {finding.verdict for finding in report.findings if finding.table == "my.rows"} == {"changed"}


def test_a_wide_range_starts_near_its_answer_in_any_memory(write):
    stated = layout(
        held("L1", ["TILE", 16], phase="a"), held("L1", [16, "TILE"], "int8", phase="b"), held("UB", ["TILE"])
    )
    assert largest(as_table(write, stated, {"from": 1, "to": 10**12}), A5) == 524288 // 32


@pytest.mark.parametrize(
    ("one", "other", "is_slip"),
    [("softmax", "softmx", True), ("store", "sotre", True), ("store", "score", False), ("step", "step2", False)],
)
def test_a_slip_of_the_hand_makes_no_new_phase(write, one, other, is_slip):
    buffers = "".join(f"  in_{name}: {{shape: [n], dtype: int8, phase: {name}}}\n" for name in (one, other))
    plan = write(f"arch: 910B3\nvary: {{n: [32, 131072]}}\nbuffers:\n{buffers}", "plan.yaml")
    if is_slip:
        with pytest.raises(tilerules.RuleError, match="look like one"):
            tilerules.fit(plan)
    else:
        assert tilerules.fit(plan).tile == {"n": 131072}
