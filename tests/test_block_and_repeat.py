"""An architecture's block, repeat and register reach the reductions, SoftMax, Power, sorting, Select and Transpose."""

import pytest

import tilerules

pytestmark = pytest.mark.filterwarnings("ignore::tilerules.TilingWarning")
ROWS = {"shape": (8, 1024), "dtype": "float16"}
WIDE_BLOCK, LONG_REPEAT = "like: DAV_2201, block_bytes: 64", "like: DAV_2201, repeat_bytes: 512"
WIDE_REGISTER = "like: DAV_3510, vector_register_bytes: 4096"


@pytest.fixture
def on(write):
    def evaluate(facts, table, **given):
        rules = tilerules.load(write(f"architectures: {{LAB_X: {{{facts}}}}}"))
        return rules.evaluate(table, arch="LAB_X", **{"as_vendor": True} | given)

    return evaluate


@pytest.mark.parametrize(
    ("facts", "table", "given", "output", "expected"),
    [
        (WIDE_BLOCK, "softmax.size", ROWS, "min_bytes", 4480),
        (LONG_REPEAT, "softmax.size", ROWS, "min_bytes", (16 + 1024 + 128) * 4),
        (LONG_REPEAT, "softmax.is_basic_block", {"srcK": 128, "tailM": 0}, "is_basic_block", False),
        (LONG_REPEAT, "reduce_max.size", ROWS | {"pattern": "AR"}, "min_bytes", 8 * 512),
        (WIDE_BLOCK, "reduce_max.size", {**ROWS, "shape": (8, 16), "pattern": "RA"}, "min_bytes", 4 * 64),
        (WIDE_BLOCK, "sum.size", ROWS, "min_bytes", 64),
        (LONG_REPEAT, "mean.kernel", {"shape": (4096,), "dtype": "float32"}, "touched_bytes", 32 * 4),
        (LONG_REPEAT, "reduce_xor_sum.size", {"shape": (16,)}, "min_bytes", 3 * 512),
        (LONG_REPEAT, "power.factors", {"dtype": "float32"}, "extra_bytes", 512),
        (WIDE_BLOCK, "topk.tiling", ROWS | {"k": 8}, "kAlignTwoBytes", 32),
        (WIDE_BLOCK, "select.size", {"shape": (1, 1056)}, "max_bytes", 1088 * 2 + 512),
        (WIDE_BLOCK, "transpose.tiling", ROWS | {"kind": "nd2nd_only", "workspace_bytes": 0}, "param0", 32),
        (WIDE_REGISTER, "sum.kernel", ROWS, "touched_bytes", 0),
        (WIDE_REGISTER, "reduce_max.kernel", ROWS | {"pattern": "AR"}, "touched_bytes", 0),
    ],
)
def test_a_fact_changes_the_answer(on, facts, table, given, output, expected):
    assert on(facts, table, **given)[output] == expected


def test_messages_quote_the_facts(on):
    assert "64-byte blocks; pad it to 32" in on(WIDE_BLOCK, "softmax.size", shape=(8, 16), dtype="float16").warnings[0]
    assert "in steps of 128" in on(LONG_REPEAT, "softmax_flash_v3.size", shape=(8, 576)).warnings[0]


def test_a_table_borrowed_from_an_architecture_with_registers_answers_as_it_does_there(on):
    size = on("like: DAV_2201, like_for: {reduce_max.size: DAV_3510}", "reduce_max.size", pattern="AR", **ROWS)
    assert size.min_bytes == 2048 and "8192" in size.warnings[0]
