"""Each construct of the rule language, interpreted, compiled and explained."""

import struct

import pytest

import tilerules
from conftest import table_text
from tilerules import InputError
from tilerules.graph.arithmetic import largest_divisor

GIVEN = {"n": 100, "shape": (2, 3, 8), "dtype": "float16"}


def answers(path, **changes):
    rules, given = tilerules.load(path), GIVEN | changes
    yield lambda: rules.evaluate("toy.size", arch="A2", **given)
    yield lambda: rules.compile("toy.size", arch="A2")(**given)
    yield lambda: rules.explain("toy.size", arch="A2", **given).result


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("n * 3 // 7 + n % 7 - 1", 43),
        ("-n // 7 + 20", 5),
        ("0x10 + 1_000", 1016),
        ("ceil_div(n, 8) + align_up(n, 8) + align_down(n, 8)", 13 + 104 + 96),
        ("min(n, 7, 9) + max(n, 7)", 107),
        ("floor_pow2(n) + floor_log2(n) + pow2(n // 10) + floor_pow2(n - 100)", 64 + 6 + 1024 + 1),
        ("largest_divisor(n, 49)", 25),
        ("prod(shape[1:]) + len(shape[:-1]) + shape[-1]", 34),
        ("prod((n, 2)) + sizeof(dtype) + bitsof(int4)", 206),
        ("1 < n <= 100 and not n in (1, 2) and 3 in shape and shape != (2, 3)", True),
        ("dtype_of_size(4) == dtype or dtype not in (float16, int8)", False),
        ("n if n > 0 else n // 0", 100),
        ("float32_div(1, n - 97)", struct.unpack("<f", bytes.fromhex("abaaaa3e"))[0]),
        ("float32_bits(float32_div(n, 200))", 0x3F000000),
        ("chip.ub_bytes - chip.usable_ub_bytes", 256),
        ("softmax.size(shape=(8, 1024), dtype=dtype).min_bytes + n", 4516),
        ("reduce_sum.size(shape=(4, n + 28), dtype=float32, pattern=AR).max_bytes", 4 * 64 * 4),
        ("{first_of: halvings(n), where: candidate < 20}", 12),
        ("{first_of: 'count_down(n, 7)', where: candidate % 9 == 0}", 72),
        ("{first_of: 'count_up(0, len(shape))', where: 'shape[candidate] > n', otherwise: 99}", 99),
        ("[{when: n > 100, then: 1}, {when: n > 50, then: 2}, {when: n > 10, then: 3}, {otherwise: 4}]", 2),
    ],
)
def test_value(write, formula, expected):
    for answer in answers(write(table_text(output=formula))):
        assert (answer().answer, type(answer().answer)) == (expected, type(expected))


def test_function_parameters_do_not_leak(write):
    values = """
    double(n): n * 2
    plus_input(x): x + n
    total: double(double(1)) + plus_input(double(5)) + n
    """
    for answer in answers(write(table_text(values, "total"))):
        assert answer().answer == 4 + 110 + 100


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("1 // (n - 100)", r"`1 // \(n - 100\)` divides by zero"),
        ("shape[3]", "axis"),
        ("99 - n", "-1, which overflows"),
        ("{refuse: 'n is {n} and {dtype} {shape}'}", r"toy.size: n is 100 and float16 \[2, 3, 8\]"),
        ("{first_of: 'count_down(n, 1)', where: candidate < 0}", "no candidate"),
        ("chip.vector_cores", "40 to 48"),
        ("softmax.size(shape=(0, n), dtype=dtype).min_bytes", "no elements"),
        ("softmax.size(shape=shape, dtype=int8).min_bytes", "takes float16 or float32"),
        ("select_simt.tiling(shape=shape).blockDim", "is not supported on DAV_2201"),
    ],
)
def test_refusal(write, formula, words):
    formula = formula.replace("tiling(", "tiling(condition_shape=shape, dtype=dtype, ")
    for answer in answers(write(table_text(output=formula))):
        with pytest.raises(InputError, match=words):
            answer()


def test_struct_fields_are_naturally_aligned(write):
    text = table_text(output="n > 0") + "      uint16 b: 2\n      int64 c: -n\n      uint8 d: 4\n    struct: Toy\n"
    for answer in answers(write(text)):
        assert bytes(answer()) == struct.pack("<?xH4xqB7x", True, 2, -100, 4)


def test_largest_divisor_equals_counting_down():
    for number in range(150):
        for limit in range(1, 160, 3):
            assert largest_divisor(number, limit) == next(d for d in range(limit, 0, -1) if number % d == 0)


def test_hundreds_of_rows_still_compile(write):
    rows = "".join(f"\n        - {{when: n == {index}, then: {2 * index}}}" for index in range(400))
    for answer in answers(write(table_text(output=f"{rows}\n        - otherwise: 0")), n=399):
        assert answer().answer == 798


def test_inputs_may_share_names_with_pythons(write):
    rules = tilerules.load(
        write(table_text(inputs="{type: int, tuple: shape, int: int = type + 1}", output="type + int + tuple[0]"))
    )
    assert rules.compile("toy.size", arch="A2")(type=1, tuple=[5]).answer == 8
