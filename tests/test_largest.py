"""`largest` in rule tables: it equals `fit`, and trying every candidate."""

import json
import random
from contextlib import suppress

import pytest

import tilerules
from tilerules import InputError, RuleError

pytestmark = pytest.mark.filterwarnings("ignore::tilerules.TilingWarning")

GATING = """
tables:
  my.rows:
    archs: [DAV_2201, DAV_3510]
    inputs:
      shape: shape
      dtype: [float16, float32]
    values:
      cols: align_up(shape[-1], 32)
      core_rows: ceil_div(prod(shape[:-1]), chip.vector_cores)
    outputs:
      rows:
        largest: {from: 1, to: core_rows}
        buffers:
          x: {shape: [candidate, cols], dtype: dtype, copies: 4}
        scratch:
          - {table: softmax.size, use: max, shape: [candidate, cols], dtype: dtype}
        otherwise: 0
"""


def both(rules, table, arch, **given):
    """The interpreter's answer, which the compiled function must give by itself."""
    answer, function = rules.evaluate(table, arch=arch, **given), rules.compile(table, arch=arch)
    function.__globals__["_interpreted"] = None
    assert function(**given) == answer
    return answer


def refused_by_both(rules, table, arch, words, **given):
    with pytest.raises(InputError, match=words):
        rules.evaluate(table, arch=arch, **given)
    with pytest.raises(InputError, match=words):
        rules.compile(table, arch=arch)(**given)


@pytest.mark.parametrize(
    ("shape", "rows"),
    [
        ((4096, 256), 188160 // (4 * 1024 + 4 * (8 + 256 + 64))),
        ((400, 256), 10),
        ((10**8, 32), 188160 // (4 * 128 + 4 * (8 + 32 + 64))),
        ((4096, 16384), 0),
    ],
)
def test_gating(write, shape, rows):
    assert both(tilerules.load(write(GATING)), "my.rows", "910B3", shape=shape, dtype="float32").rows == rows


def table(body, inputs=None, **values):
    stated = {"archs": ["DAV_2201", "DAV_3510"], "inputs": inputs or {"n": "int"}, "outputs": {"rows": body}}
    return json.dumps({"tables": {"my.rows": stated | ({"values": values} if values else {})}}, indent=1)


OPERATORS = [
    ("softmax", "[{}, n]", {}),
    ("softmax_grad", "[{}, n]", {}),
    ("softmax_flash_v2", "[{}, n]", {"basic_block": True}),
    ("reduce_max", "[{}, n]", {"pattern": "AR"}),
    ("reduce_sum", "[{}, n]", {"pattern": "RA"}),
    ("reduce_prod", "[n, {}]", {"pattern": "RA"}),
    ("layer_norm", "[1, {}, n]", {}),
    ("layer_norm_grad", "[1, {}, n]", {}),
    ("rms_norm", "[2, {}, n]", {}),
    ("sigmoid", "[{}, n]", {}),
]
AXES = [
    *("c", "c", "c + 7 - c % 8", "max(30 - c, c // 2)", "c * c", "align_down(c, 4)", "align_up(c, n % 5 + 1)"),
    *("min(c, 20) + n % 3", "c - 9", "floor_pow2(c) * 3", "c if n > 40 else 2 * c", "3 * c if c % 3 == 0 else c + 5"),
    *("0 if c <= 4 else 9 * c", "0 if c <= 12 or n == 8 else 9 * c", "c if c == 2 and n > 8 else c * c + 40"),
    *("(c + 2) * (c - 3)", "ceil_div(c * n, 24)", "60 // (c % 7)", "c * (n - 30)", "c // (n - 24)", "c * c * c // 50"),
]
FUNCTIONS = {
    "align_up": lambda a, b: -(-a // b) * b,
    "align_down": lambda a, b: a // b * b,
    "ceil_div": lambda a, b: -(-a // b),
    "floor_pow2": lambda a: 1 << max(a, 1).bit_length() - 1,
}
RANGES = [
    ({"from": 1, "to": 90}, range(1, 91)),
    ({"from": 0, "to": 70, "step": 8}, range(0, 71, 8)),
    ({"from": 5, "to": 100, "step": 3}, range(5, 101, 3)),
    ({"from": 3, "to": 200, "step": "*2"}, [3, 6, 12, 24, 48, 96, 192]),
    ({"from": 1, "to": 100, "step": "*3"}, [1, 3, 9, 27, 81]),
    ([64, 4, 16, 24], [4, 16, 24, 64]),
    ({"to": 30, "step": [8, 2, 32, 20]}, [2, 8, 20]),
]


def fits_by_hand(arch, c, n, budget, axes, operator, use):
    """From the operators' own answers."""
    name, shape, more = operator
    functions = FUNCTIONS | {"c": c, "n": n}
    try:
        height, rows = (eval(axis, functions) for axis in axes)
        left = budget - 100 - 2 * height * -(-n * 2 // 32) * 32
        given = {"arch": arch, "shape": eval(shape.format(rows), functions), "dtype": "float32", **more}
        size = tilerules.evaluate(f"{name}.size", **given)
        need = max(size.min_bytes, size.max_bytes if use == "max" else 0)
        if height < 0 or need > left:
            return False
        if "softmax" in name or "norm" in name:
            tilerules.evaluate(f"{name}.tiling", workspace_bytes=left, **given)
        return True
    except (InputError, ZeroDivisionError):
        return False


@pytest.mark.parametrize("seed", range(30))
def test_equals_fit_and_exhaustive_search(write, seed):
    rng = random.Random(seed)
    arch, use, (span, candidates) = rng.choice(["A2", "A5"]), rng.choice(["min", "max"]), rng.choice(RANGES)
    operator, axes = rng.choice(OPERATORS), [rng.choice(AXES), rng.choice(["c", rng.choice(AXES)])]
    name, shape, more = operator

    def layout(word):
        height, rows = (axis.replace("ceil", "CEIL").replace("c", word).replace("CEIL", "ceil") for axis in axes)
        dimensions = [rows if axis == "{}" else axis for axis in shape.strip("[]").split(", ")]
        return {
            "ub_bytes": "budget",
            "reserve": 100,
            "buffers": {"x": {"shape": [height, "n"], "dtype": "float16", "copies": 2}},
            "scratch": [{"table": f"{name}.size", "shape": dimensions, "dtype": "float32", "use": use, **more}],
        }

    inputs = {"n": "int", "budget": "int"}
    stated = json.loads(table({"largest": span, **layout("candidate"), "otherwise": -1}, inputs))
    stated["tables"]["my.rows"]["outputs"] = {"int32 rows": stated["tables"]["my.rows"]["outputs"]["rows"]}
    rules = tilerules.load(write(json.dumps(stated)))
    for turn in range(4):
        given = {"n": rng.choice([8, 16, 24, 32, 64, 128]), "budget": rng.randint(500, 50000)}
        fitting = [c for c in candidates if fits_by_hand(arch, c, *given.values(), axes, operator, use)]
        assert both(rules, "my.rows", arch, **given).rows == max(fitting, default=-1), given
        if turn == 0:
            answer = tilerules.fit({"inputs": inputs, "vary": {"c": span}, **layout("c")}, arch=arch, inputs=given)
            assert answer.tile == ({"c": max(fitting)} if fitting else None)


@pytest.mark.parametrize(
    ("shape", "scratch", "rows"),
    [
        (["candidate"], [], 188160),
        (["candidate", "candidate"], [], 420),
        (
            ["candidate", "n"],
            [{"table": "sigmoid.size", "use": "max", "shape": ["candidate", "n"], "dtype": "fp32"}],
            588,
        ),
        ([32], [{"table": "softmax.size", "use": "max", "shape": ["candidate", "n"], "dtype": "fp32"}], 345),
    ],
)
def test_a_wide_range_starts_near_its_answer(write, shape, scratch, rows):
    # 420 * 448 and 588 * 64 * (1 + 4) are within 188,160, as is 32 + 345 * 4 * (8 + 64 + 64).
    body = {
        "largest": {"from": 1, "to": 10**12},
        "buffers": {"x": {"shape": shape, "dtype": "int8"}},
        "scratch": scratch,
    }
    assert both(tilerules.load(write(table(body))), "my.rows", "A2", n=64).rows == rows


ROWS = {
    "largest": {"from": 1, "to": 9999},
    "buffers": {"x": {"shape": ["candidate", "n"], "dtype": "fp32", "copies": 2}},
}
POWER = {"table": "power.size", "base_shape": [8], "exponent_shape": [8], "dtype": "float32"}


@pytest.mark.parametrize(
    ("arch", "keys", "rows"),
    [
        ("A2", {}, 188160 // 8192),
        ("A2", {"ub_bytes": "1572864 bits"}, 24),
        ("A2", {"ub_bytes": "chip.ub_bytes // 2", "reserve": "8KiB"}, 11),
        ("A5", {"data_cache": "32KiB"}, 221184 // 8192),
        ("A2", {"data_cache": "32KiB"}, 188160 // 8192),
        (
            "A5",
            {"scratch": [{"table": "reduce_max.size", "shape": ["candidate", "n"], "dtype": "fp32", "pattern": "AR"}]},
            24,
        ),
    ],
)
def test_the_budget_and_the_kernel(write, arch, keys, rows):
    answer = both(tilerules.load(write(table(ROWS | keys))), "my.rows", arch, n=1024)
    assert (answer.rows, answer.warnings) == (rows, ())


def test_a_special_case_for_few_rows_does_not_loosen_the_start(write):
    buffers = {
        "x": {"shape": ["candidate"], "dtype": "int8"},
        "y": {"shape": ["0 if candidate <= 4 else candidate * n"], "dtype": "int8"},
    }
    rules = tilerules.load(write(table({"largest": {"from": 1, "to": 10**6}, "buffers": buffers})))
    assert [both(rules, "my.rows", "A2", n=n).rows for n in (1024, 10**6)] == [183, 4]


def test_taking_the_api_reserve(write):
    rules = tilerules.load(write(table(ROWS | {"api_reserve": False})))
    assert both(rules, "my.rows", "A2", n=32).rows == 196352 // 256
    rules = tilerules.load(write(table(ROWS | {"api_reserve": False, "scratch": [POWER]})))
    refused_by_both(rules, "my.rows", "A2", "power.size uses the part of UB", n=32)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"ub_bytes": "256KiB"}, "more than the 253952 of UB"),
        ({"ub_bytes": "n * 1024"}, "more than the 253952 of UB"),
        ({"data_cache": 32}, "32KiB to 128KiB"),
        ({"buffers": {"x": {"shape": ["candidate"], "dtype": "int8", "copies": "n"}}}, "256 buffers"),
    ],
)
def test_a_wrong_budget_refuses_the_call(write, keys, words):
    rules = tilerules.load(write(table(ROWS | keys | {"otherwise": 0})))
    refused_by_both(rules, "my.rows", "A5", f"overlay.yaml:[0-9]+: .*{words}", n=256)


@pytest.mark.parametrize("axis", ["chip.vector_cores", "chip.vector_cores if candidate > 8 else 1", "extra"])
def test_an_unknown_fact_or_input_is_asked_for(write, axis):
    buffers = ROWS["buffers"] | {"partial": {"shape": [axis, 8], "dtype": "fp32"}}
    inputs, words = {"n": "int", "extra": "optional int"}, "give extra" if axis == "extra" else "name the exact chip"
    rules = tilerules.load(write(table(ROWS | {"buffers": buffers, "otherwise": 0}, inputs)))
    refused_by_both(rules, "my.rows", "A2", words, n=1024)
    plan = {"inputs": inputs, "vary": {"c": ROWS["largest"]}, "buffers": buffers}
    with pytest.raises(InputError, match=words):
        tilerules.fit(json.loads(json.dumps(plan).replace("candidate", "c")), arch="A2", inputs={"n": 1024})
    assert both(rules, "my.rows", "910B3", n=1024, extra=40).rows == (188160 - 40 * 32) // 8192


def test_in_a_function_and_in_a_search(write):
    body = {"first_of": "count_up(1, 99)", "where": "most(candidate * n) < 10"}
    most = json.loads(json.dumps(ROWS).replace('"n"', '"width"'))
    rules = tilerules.load(write(table(body, **{"most(width)": most})))
    assert both(rules, "my.rows", "A2", n=256).rows == 10  # 188160 // (8 * 2560) is 9


@pytest.mark.parametrize(("count", "scratch"), [(5, []), (3, [{"table": "softmax.size", "dtype": "fp32"}])])
def test_one_tile_may_rest_on_another(write, count, scratch):
    values = {"v0": "n"}
    for at in range(count):
        shape = {"shape": ["candidate", f"8 * v{at}"]}
        tile = {"buffers": {"x": shape | {"dtype": "fp32"}}, "scratch": [each | shape for each in scratch]}
        values[f"v{at + 1}"] = {"largest": {"from": 1, "to": 9 + at}} | tile
    rules = tilerules.load(write(table(f"v{count}", **values)))
    assert both(rules, "my.rows", "A2", n=8).rows == rules.explain("my.rows", arch="A2", n=8).result.rows == 8 + count


def test_refusals_are_not_taken_for_a_tile_that_does_not_fit(write):
    overlay = "architectures: {LAB: {like: DAV_2201}}"
    rules = tilerules.load(write(table(ROWS | {"otherwise": 0})), write(overlay, "lab.yaml"))
    with pytest.raises(InputError, match="no usable_ub_bytes for LAB"):
        rules.evaluate("my.rows", arch="LAB", n=8)
    with pytest.raises(InputError, match="no candidate from 1 to 9999 fits UB"):
        tilerules.load(write(table(ROWS))).evaluate("my.rows", arch="A2", n=10**6)
    only_there = {"scratch": [{"table": "bitwise_xor.size", "shape": [8], "dtype": "int16"}], "otherwise": 0}
    rules = tilerules.load(write(table(ROWS | only_there)))
    assert rules.evaluate("my.rows", arch="A5", n=1024).rows == 31
    with pytest.raises(InputError, match="bitwise_xor.size is not supported on"):
        rules.evaluate("my.rows", arch="A2", n=1024)


def test_check_explain_and_diff(write, cli):
    path = write(GATING)
    assert tilerules.check(path).problems == ()
    told = cli("explain", "my.rows", "--rules", path, "--arch", "910B3", "shape=4096x256", "dtype=fp32").out
    assert "rows = 34" in told and "fits UB" in told
    assert (
        cli(
            "diff",
            path,
            write(GATING.replace("copies: 4", "copies: 3"), "new.yaml"),
            "--arch",
            "910B3",
            "--time-limit",
            1,
        ).status
        == 1
    )


@pytest.mark.parametrize(
    ("old", "new", "position", "words"),
    [
        (", to: core_rows", "", "12:9", "missing `to`"),
        ("to: core_rows", "to: core_row", "12:32", "did you mean core_rows"),
        ("to: core_rows", "to: candidate", "12:32", "only in a search's own lines"),
        ("core_rows}", "core_rows, step: '*1'}", "12:50", "2 or more"),
        ("copies: 4", "copys: 4", "14:55", "did you mean copies"),
        ("dtype, copies", "cols, copies", "14:48", "expected a dtype"),
        ("softmax.size", "softmax.sise", "16:21", "did you mean softmax.size"),
        ("softmax.size", "my.rows", "16:21", "gives no min_bytes"),
        (", dtype: dtype}", "}", "16:21", "needs dtype"),
        ("otherwise: 0", "ub_bytes: candidate", "17:19", "only in a search's own lines"),
        ("[candidate, cols], dtype: dtype, c", "[candidate, 2,048], dtype: dtype, c", "14:3.", "thousands"),
    ],
)
def test_mistakes_have_positions(write, old, new, position, words):
    path = write(GATING.replace(old, new))
    with pytest.raises(RuleError, match=f"{path}:{position}: .*{words}"):
        tilerules.load(path)


def random_axis(rng, depth=3):
    if depth == 0:
        return rng.choice(["candidate", "candidate", "n", "(n - 6)", str(rng.randint(1, 9))])
    a, b, fixed = random_axis(rng, depth - 1), random_axis(rng, rng.randrange(depth)), rng.choice(["n", "(n - 6)", "7"])
    other = random_axis(rng, min(depth - 1, 1))
    return rng.choice(
        [f"({a} + {b})", f"({a} - {b})", f"{a} * {b}", f"min({a}, {b})", f"max({a}, {b})", f"floor_pow2({a})"]
        + [f"({a} // {fixed})", f"({a} % {fixed})", f"(50 + {a} * {fixed})", f"({a} if {fixed} > 3 else {b})"]
        + [f"{name}({a}, {fixed})" for name in ("align_up", "align_down", "ceil_div")]
        + [f"({a} if {other} {rng.choice(['<', '<=', '=='])} {rng.randint(1, 14)} else {b})"]
    )


@pytest.mark.parametrize("seed", range(6))
def test_the_start_is_never_below_the_answer(write, seed):
    rng, tables = random.Random(seed), {}
    axes = [
        "9 * candidate + align_up(candidate, 7) * (n - 6)",
        *(random_axis(rng, rng.randint(1, 3)) for _ in range(24)),
    ]
    for index, axis in enumerate(axes):
        buffers = {"x": {"shape": [axis, 32], "dtype": "int8"}}
        body = {"largest": {"from": 1, "to": 60}, "ub_bytes": "32 * room", "buffers": buffers, "otherwise": 0}
        tables[f"my.t{index}"] = {
            "archs": ["DAV_2201"],
            "inputs": {"n": "int", "room": "int"},
            "outputs": {"rows": body},
        }
    rules = tilerules.load(write(json.dumps({"tables": tables})))
    for index, axis in enumerate(axes):
        function, code = rules.compile(f"my.t{index}", arch="A2"), compile(axis, "axis", "eval")
        for n in (0, 3, 6, 11):
            sizes = {}
            for candidate in range(1, 61):
                with suppress(ZeroDivisionError):
                    sizes[candidate] = eval(code, FUNCTIONS | {"candidate": candidate, "n": n})
            for room in {1, 30, *(size for size in rng.sample([0] * 4 + [*sizes.values()], 4) if size >= 0)}:
                best = max((candidate for candidate, size in sizes.items() if 0 <= size <= room), default=0)
                assert function(n=n, room=room).rows == best, (axis, n, room)


NESTED = """
architectures:
  LAB:
    like: DAV_2201
    except:
      my.inner.rows:
        largest: {from: 1, to: 9999}
        buffers: {x: {memory: L0B, shape: [candidate, n], dtype: fp32}}
chips: {Lab1: {arch: LAB, ub_bytes: 192KiB, l0a_bytes: 64KiB, l0b_bytes: 4KiB}}
tables:
  my.inner:
    archs: [DAV_2201]
    inputs: {n: int}
    outputs:
      rows:
        largest: {from: 32, to: 9999, step: 32}
        buffers: {x: {memory: L0A, shape: [candidate, n], dtype: fp32}}
        otherwise:
          largest: [1, 2, 16]
          buffers: {x: {shape: [candidate, n], dtype: fp32}}
  my.outer:
    archs: [DAV_2201]
    inputs: {n: int}
    outputs:
      narrow: my.inner(n=n).rows
      wide: my.inner(n=64 * n).rows
      width:
        largest: {from: 16, to: 1024, step: 16}
        require: [{that: my.inner(n=candidate).rows >= 64, message: too few rows}]
        buffers: {x: {shape: [candidate], dtype: fp32}}
"""


def test_in_another_largest_a_called_table_and_an_except(write):
    rules = tilerules.load(write(NESTED))
    # L0A holds 16,384 floats. A row of 4096 leaves it fewer than 32 rows, and UB 11.
    assert tuple(both(rules, "my.outer", "910B3", n=64).values()) == (256, 2, 256)
    assert both(rules, "my.inner", "Lab1", n=16).rows == 4096 // 64
