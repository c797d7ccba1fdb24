"""Lists, searches, templates and structs, interpreted, compiled and explained. Expected values are worked by hand."""

import json
import pickle
import struct

import pytest

import tilerules
from conftest import table_text
from tilerules import InputError, RuleError, TilingWarning

INPUTS = (
    "{n: int = 100, shape: 'shape = (2, 1, 8)', dtype: {type: [float16, float32], default: float16}, "
    "axis: signed int = -1, scale: float = 0.5, bias: optional shape}"
)


def answers(path, table="toy.size", **given):
    rules = tilerules.load(path)
    yield lambda: rules.evaluate(table, arch="910B3", **given)
    yield lambda: rules.compile(table, arch="910B3")(**given)
    yield lambda: rules.explain(table, arch="910B3", **given).result


def toy(write, output, values=""):
    return write(table_text(values, output, INPUTS))


@pytest.mark.parametrize(
    ("formula", "given", "expected"),
    [
        ("prod(shape[axis:]) + shape[axis]", {"axis": -2}, 9),
        ("prod(shape[:axis])", {"axis": "-1"}, 2),
        ("gcd(n, 36) + gcd(-4, 0)", {}, 8),
        ("sum(x * x for x in shape if x > 1)", {}, 68),
        ("sum(shape[i] * i for i in count_up(0, len(shape)))", {}, 17),
        ("sum(sum(x * y for y in shape) for x in shape)", {}, 121),
        ("any(x == 1 for x in shape) and not all(x > 1 for x in shape) and all(false for x in ())", {}, True),
        ("min(shape) + max(x + n for x in shape)", {}, 109),
        ("(shape + (n,) + (1 for i in count_up(0, 2))) == (2, 1, 8, 100, 1, 1)", {}, True),
        ("sum(prod(s) for s in (shape, (n,), ()))", {}, 117),
        ("len((len(s) for s in (shape, (n,)) if s[0] > 2))", {}, 1),
        ("(s[1:] for s in (shape, (3, n)))[axis][0] + len((shape, shape))", {}, 102),
        ("((shape, (n,)) if n > 5 else ((7,), shape))[1][0]", {"n": 5}, 2),
        ("prod(bias) if given(bias) else 7", {}, 7),
        ("prod(bias) if given(bias) else 7", {"bias": None}, 7),
        ("prod(bias) if given(bias) else 7", {"bias": "3x4"}, 12),
        ("0 <= scale < 0.6 and scale == 0.5 and scale > -1e-6", {}, True),
        ("scale == 0.1", {"scale": "0.1"}, True),
        ("float32_div(scale, 4)", {"scale": 1}, 0.25),
        ("float32_div(1.5, scale)", {}, 3.0),
        ("arch.block_bytes + arch.repeat_bytes", {}, 288),
        ("{first_of: shape, where: candidate > 2}", {}, 8),
        ("{best_of: 'count_up(1, 20)', maximize: n % candidate}", {}, 15 + 2),
        ("{best_of: 'count_up(1, 20)', maximize: 0}", {}, 1),
        ("{best_of: 'count_up(1, 20)', where: n % candidate == 0, maximize: [candidate % 2, candidate]}", {}, 5),
        ("{best_of: 'count_up(1, 20)', where: candidate != 7, maximize: candidate, until: candidate >= 7}", {}, 6),
        ("{best_of: shape, where: candidate > n, maximize: candidate, otherwise: 3}", {}, 3),
        # A float16 row of 1024 takes 4416 bytes.
        (
            "{first_of: 'count_down(n, 1)', "
            "where: 'softmax.size(shape=(candidate, 1024), dtype=dtype).max_bytes < 50000'}",
            {},
            11,
        ),
        ("sum(softmax.size(shape=(x, 1024), dtype=dtype).max_bytes for x in shape)", {}, 11 * 4416),
    ],
)
def test_value(write, formula, given, expected):
    for answer in answers(toy(write, formula), **given):
        assert (answer().answer, type(answer().answer)) == (expected, type(expected))


def test_a_function_calls_a_table_anew_for_each_argument(write):
    values = """
    most(rows): softmax.size(shape=(rows, 1024), dtype=dtype).max_bytes
    twice(rows): most(rows) + most(rows + 1)
    scaled(by): sum(x * by for x in shape)
    """
    for answer in answers(toy(write, "twice(1) + twice(n) + scaled(2) + scaled(3)", values)):
        assert answer().answer == (3 + 201) * 4416 + 55


def test_two_searches_over_the_same_candidates(write):
    values = "under(limit): {first_of: halvings(n), where: candidate < limit}"
    assert {answer().answer for answer in answers(toy(write, "under(10) * 100 + under(60)", values))} == {650}


def test_a_name_of_ones_own_hides_a_later_built_in(write):
    values = "gcd(a, b): a + b\nsum: 5\nany(x): x\ncall(x): x"
    for answer in answers(toy(write, "gcd(n, 4) + sum + sum(shape) + any(1) + call(2)", values)):
        assert answer().answer == 104 + 5 + 11 + 1 + 2


def test_an_optional_input_is_passed_on(write):
    inner = table_text(inputs="{bias: optional shape}", output="len(bias) if given(bias) else 9", name="inner.size")
    path = write(
        inner + table_text(inputs=INPUTS, output="inner.size(bias=bias).answer * 10 + inner.size().answer")[8:]
    )
    for given, expected in (({}, 99), ({"bias": (1, 2)}, 29)):
        assert {answer().answer for answer in answers(path, **given)} == {expected}


@pytest.mark.parametrize(
    ("formula", "given", "words"),
    [
        ("len(bias)", {}, "give bias"),
        ("min(x for x in shape if x > n)", {}, "at least one item"),
        ("len((i for i in count_up(0, n)) + shape)", {"n": 1022}, "limit of 1024 items"),
        ("sum(i for i in count_up(0, n))", {"n": 1025}, "limit of 1024 items"),
        ("(shape, shape)[n][0]", {}, "axis"),
        ("n * axis // axis", {"axis": 0}, "divides by zero"),
        ("(1 // 0 if n > 0 else 2) // 3", {}, "divides by zero"),
        ("len((n, 1 // axis))", {"axis": 0}, "divides by zero"),
        ("float32_div(1e30, scale)", {"scale": 1e-30}, "too large for float32"),
        ("n", {"scale": "1,5"}, "a point as its decimal mark"),
        ("n", {"scale": float("nan")}, "finite"),
        ("n", {"scale": 1e39}, "finite"),
        ("n", {"axis": -(2**63) - 1}, "limit of 63 bits"),
        ("n", {"n": -2}, "cannot be negative"),
        (
            "{first_of: 'count_up(0, 2)', where: 'softmax.size(shape=(candidate,), dtype=dtype).min_bytes > 0'}",
            {},
            "no elem",
        ),
    ],
)
def test_refusal(write, formula, given, words):
    for answer in answers(toy(write, formula), **given):
        with pytest.raises(InputError, match=words):
            answer()


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("sum([x for x in shape])", "in parentheses"),
        ("sum(x for x in shape for y in shape)", "one `for`"),
        ("sum(x for x in halvings(n))", "directly after `first_of`"),
        ("sum(x > 1 for x in shape)", "use any or all"),
        ("len((shape for x in shape))", "fixed length"),
        ("any(shape)", "a test for each item"),
        ("given(n)", "optional shape"),
        ("scale * 2", "float32_div"),
        ("n * 1.5", "numbers are whole"),
        ("len(shape + n)", "expected a number"),
        ("(shape, shape) == (shape, shape)", "all"),
        ("softmax.size(shape=shape, dtype=dtype)", r"\.min_bytes"),
        ("candidate", "pass it to a function"),
        ("arch.block_size", "did you mean arch.block_bytes"),
    ],
)
def test_a_mistake_is_told_the_way_that_works(write, formula, words):
    with pytest.raises(RuleError, match=words):
        tilerules.load(toy(write, formula))


OPERATOR = """
tables:
  my.op:
    archs: [DAV_2201]
    inputs: {shape: shape, scale: float = 1.0}
    values:
      AXES: 3
      rows: shape[0]
    outputs:
      block_dim: min(rows, chip.vector_cores)
      workspace_bytes: 0
    templates:
      small:
        when: fits
        values:
          fits: rows < 10
          tile: rows * 2
        require:
          - {that: tile != 14, message: seven rows}
        warn:
          - {unless: tile != 16, message: eight rows}
        outputs: {tiling_key: 1, int64_t extra: -tile}
        struct: Small
        data:
          uint16 rows: tile
          scale: scale
          int8 flag: -1
          softmax: softmax.tiling(shape=(rows, 64), dtype=float32, workspace_bytes=65536) if rows > 1 else 0
          uint8 last: tiling_key
      large:
        when: rows < 1000
        values:
          tile: rows // 2
        outputs: {tiling_key: 2, workspace_bytes: 32}
        struct: Large
        data:
          int32 tile: tile
          int64 dims[AXES]: shape
          int16 both[3][2]: (shape[:1], (7, 8))
          uint8 a, b[3]: 0
          inner:
            struct: Inner
            data: {float half: 0.5}
"""


def test_the_first_template_that_applies_gives_its_struct(write):
    tiling = (2, 64, 128, 2, 8, 16, 2, 64, 128, 2, 8, 16, 1, 0, 0, 0)
    for answer in answers(write(OPERATOR), "my.op", shape=(2,)):
        result = answer()
        assert (result.template, result.block_dim, result.tiling_key, result.extra) == ("small", 2, 1, -4)
        assert (result.data.rows, result["data"]["softmax"].splitM, result.workspace_bytes) == (4, 2, 0)
        assert bytes(result) == struct.pack("<H2xfb7x16IB7x", 4, 1.0, -1, *tiling, 1)
    for answer in answers(write(OPERATOR), "my.op", shape=(1,)):
        assert set(answer().data.softmax.values()) == {0}


def test_arrays_are_zero_past_what_is_given(write):
    for answer in answers(write(OPERATOR), "my.op", shape=(100, 5)):
        result = answer()
        assert json.loads(json.dumps(result.as_dict())) == {
            **{"template": "large", "block_dim": 40, "workspace_bytes": 32, "tiling_key": 2},
            "data": {
                **{"tile": 50, "dims": [100, 5, 0], "both": [[100, 0], [7, 8], [0, 0]]},
                **{"a": 0, "b": [0, 0, 0], "inner": {"half": 0.5}},
            },
        }
        assert bytes(result) == struct.pack("<i4x3q6h4xf4x", 50, 100, 5, 0, 100, 0, 7, 8, 0, 0, 0.5)
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, bytes(copy), hash(copy)) == (result, bytes(result), hash(result))


@pytest.mark.parametrize(
    ("shape", "words"),
    [
        ((7,), "seven rows"),
        ((1000,), "no template applies to these inputs; small needs `fits`; large needs `rows < 1000`"),
        ((100, 1, 1, 1), "dims holds 3 items, and is given 4"),
    ],
)
def test_a_template_refuses(write, shape, words):
    for answer in answers(write(OPERATOR), "my.op", shape=shape):
        with pytest.raises(InputError, match=words):
            answer()


def test_a_field_never_wraps(write):
    for answer in answers(write(OPERATOR.replace("(7, 8)", "(7, rows * 400)")), "my.op", shape=(100,)):
        with pytest.raises(InputError, match=r"both\[1\]\[1\] comes to 40000, which overflows its type, int16"):
            answer()


def test_only_the_chosen_template_warns(write):
    for answer in answers(write(OPERATOR), "my.op", shape=(8,)):
        with pytest.warns(TilingWarning, match="eight rows"):
            answer()
    assert not any(
        answer().warnings for answer in answers(write(OPERATOR.replace("< 10\n", "< 8\n")), "my.op", shape=(8,))
    )


def test_explain_says_why_a_template_is_passed_over(write):
    text = str(
        tilerules.load(write(OPERATOR.replace("when: fits", "when: fits and rows > 0"))).explain(
            "my.op", arch="910B3", shape=(20,)
        )
    )
    assert "the template small is passed over" in text and "it needs fits and rows > 0" in text and "20 < 10" in text


def test_a_caller_meets_the_templates_checks(write):
    path = write(OPERATOR + table_text(inputs="{n: int}", output="my.op(shape=(n,)).extra + 100")[8:])
    assert {answer().answer for answer in answers(path, n=3)} == {94}
    for n, words in ((7, "seven rows"), (20, "the template large gives no extra")):
        for answer in answers(path, n=n):
            with pytest.raises(InputError, match=words):
                answer()


def test_templates_share_the_tables_data_and_follow_those_of_their_own(write):
    text = """
    parts:
      usual:
        templates:
          rest: {values: {tile: 1}}
    tables:
      my.op:
        archs: [DAV_2201]
        include: [usual]
        inputs: {n: int}
        struct: Shared
        data: {tile: tile, n: n}
        templates:
          even: {when: n % 2 == 0, values: {tile: n // 2}}
    """
    for n, expected in ((6, ("even", 3)), (5, ("rest", 1))):
        assert {(answer().template, answer().data.tile) for answer in answers(write(text), "my.op", n=n)} == {expected}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("        when: fits\n", "", "large never applies, as small always does"),
        ("        struct: Large\n", "", "add `struct: NAME`"),
        ("dims[AXES]", "dims[rows]", "the same for all inputs"),
        ("dims[AXES]", "dims[99999]", "limit of 16384 elements"),
        ("dims[AXES]", "dims", r"as in `dims\[8\]`"),
        ("both[3][2]", "both[1][2]", "up to 1 shapes"),
        ("int8 flag", "int8 rows", "already has a field rows"),
        ("int8 flag", "bool flag", "expected true or false"),
        ("tile: rows // 2", "rows: 2", "rows is already defined"),
        ("block_dim: min(rows,", "block_dim: min(tile,", "such as small keeps it to itself"),
        ("softmax.tiling(", "softmax.size(", "does not give one struct"),
        ("{tiling_key: 2,", "{data: 2,", "reserved"),
    ],
)
def test_a_mistake_in_a_template(write, old, new, words):
    assert old in OPERATOR
    with pytest.raises(RuleError, match=words):
        tilerules.load(write(OPERATOR.replace(old, new)))


def test_check_wants_an_example_of_each_template(write):
    example = "    examples:\n      - {arch: 910B3, given: {shape: [2]}, expect: {template: small, data: {rows: 4}}}\n"
    (problem,) = tilerules.check(write(OPERATOR + example)).problems
    assert "no example reaches" in problem.message and problem.at.line == OPERATOR.split("\n").index("      large:")


def test_calc_and_show_print_templates_and_fields(write, cli):
    path = write(OPERATOR)
    call = "calc", "my.op", "--rules", path, "shape=100x5", "--arch", "910B3"
    lines = [line.split(maxsplit=1) for line in cli(*call).out.splitlines()]
    assert all(
        line in lines for line in (["template", "large"], ["data.dims", "[100, 5, 0]"], ["data.inner.half", "0.5"])
    )
    assert json.loads(cli(*call, "--json").out)["data"]["inner"] == {"half": 0.5}
    assert ["block_dim", "40", "48"] in [line.split() for line in cli(*call, "--arch", "910B1").out.splitlines()]
    assert ["large", "Large", "56"] in [line.split() for line in cli("show", "my.op", "--rules", path).out.splitlines()]
