"""The shipped operators answer with the vendor's bytes or refuse, and the promises of the tilings can fail."""

import json
import random
from functools import cache

import pytest

import tilerules
from tilerules import InputError
from vendor import replay

RULES = replay.rules()
OPERATORS = [name for name in RULES.tables() if name.startswith("op.")]
CHIPS = {"DAV_2002": "Ascend310P3", "DAV_2201": "Ascend910B3", "DAV_3510": "Ascend950PR_9599"}
LAUNCH = ("tiling_key", "block_dim", "workspace_bytes")
pytestmark = pytest.mark.filterwarnings("ignore::tilerules.TilingWarning")


@cache
def compiled(name, arch):
    return RULES.compile(name, arch=arch)


def recorded(name):
    found = replay.vectors(replay.HERE / f"operators/{name.removeprefix('op.')}.jsonl.gz")
    return [vector for vector in found if vector["expect"] != "refusal"]


def safe_answer(name, arch, given):
    """Nothing if it is refused, which must be for the caller's sake and not for a broken promise."""
    try:
        return compiled(name, arch)(**given)
    except InputError as error:
        assert "promise is broken" not in str(error), (arch, given)
        return None


@pytest.mark.parametrize("name", OPERATORS)
def test_the_default_is_the_vendors_bytes_or_a_refusal_that_the_vendors_reading_warns_of(name):
    for vector in recorded(name):
        arch, given = vector["arch"], vector["given"]
        if (safe := safe_answer(name, arch, given)) is None:
            assert RULES.evaluate(name, arch=arch, as_vendor=True, **given).warnings, vector
        else:
            assert bytes(safe).hex() == vector["bytes"], vector
            assert all(safe[key] == vector["out"][key] for key in LAUNCH), vector


@pytest.mark.parametrize("name", OPERATORS)
def test_promises_hold_for_shapes_that_were_not_recorded(name):
    rng, answered = random.Random(name), 0
    for vector in recorded(name):
        lengths = {1: 1}  # so that axes which must agree still do
        given = {
            key: [lengths.setdefault(n, 2 * int(2 ** rng.uniform(0, 14))) for n in value]
            if key.endswith("shape")
            else value
            for key, value in vector["given"].items()
        }
        answered += safe_answer(name, vector["arch"], given) is not None
    assert answered >= 100


ROWS = {"shape": [4096, 1024], "dtype": "float16"}
NORM = {"shape": [4, 64, 256], "dtype": "float16", "workspace_bytes": 65536}
PAIR = ROWS | {"other_shape": [4096, 1]}
MISTAKES = [
    ("op.abs", "DAV_3510", ROWS, "op.abs.flat.tile", 40000, "do not fit UB"),
    ("op.abs", "DAV_3510", ROWS, "op.abs.flat.cores", 100, "vector cores"),
    ("op.add", "DAV_3510", PAIR, "op.add.many_axes.slices", 64, "does not fit a buffer"),
    ("op.add", "DAV_3510", PAIR, "op.add.many_axes.pieces", 100, "of an axis of 4096"),
    ("op.add", "DAV_3510", ROWS | {"other_shape": [1]}, "op.add.one_axis.tiles", 100, "do not cover"),
    ("op.add_rms_norm", "DAV_2201", ROWS | {"gamma_shape": [1024]}, "op.add_rms_norm.room", 250000, "allocates"),
    ("op.add_rms_norm", "DAV_2201", ROWS | {"gamma_shape": [1024]}, "op.add_rms_norm.core_rows", 102, "vector cores"),
    ("op.moe_gating_top_k_softmax", "DAV_2201", ROWS | {"k": 8},
     "op.moe_gating_top_k_softmax.few_experts.tile_rows", 8, "allocates"),
    ("op.softmax_v2", "DAV_3510", ROWS, "op.softmax_v2.whole_rows.rows", 57, "allocates"),
    ("op.softmax_v2", "DAV_3510", ROWS, "op.softmax_v2.whole_rows.block_dim", 71, "do not cover"),
    ("op.swi_glu", "DAV_2201", ROWS, "op.swi_glu.double_room", 20000, "allocates"),
    ("op.swi_glu_quant", "DAV_2201", ROWS, "op.swi_glu_quant.ELEMENT_BYTES", 12, "allocates"),
    ("op.swi_glu_quant", "DAV_2201", ROWS, "op.swi_glu_quant.tail_rows", 101, "do not cover"),
    ("softmax.tiling", "DAV_2201", NORM, "softmax.tiling.split_rows", 64, "does not fit"),
    ("softmax.tiling", "DAV_2201", NORM, "softmax.tiling.passes", 1, "do not cover"),
    ("layer_norm.tiling", "DAV_2201", NORM, "layer_norm.tiling.pass_rows", 22, "does not fit"),
    ("rms_norm.tiling", "DAV_2201", NORM, "rms_norm.tiling.tail_rows", 0, "do not cover"),
]  # fmt: skip


@pytest.mark.parametrize(("name", "arch", "given", "value", "wrong", "words"), MISTAKES)
def test_a_promise_catches_a_wrong_value(write, name, arch, given, value, wrong, words):
    RULES.evaluate(name, arch=CHIPS[arch], **given)
    ub_bytes, cores = (253952, 72) if arch == "DAV_3510" else (196608, 40)
    overlay = {
        "architectures": {"LAB": {"like": arch, "except": {value: wrong}}},
        "chips": {"Lab1": {"arch": "LAB", "ub_bytes": ub_bytes, "vector_cores": cores}},
    }
    with pytest.raises(InputError, match="promise is broken") as refusal:
        tilerules.load(write(json.dumps(overlay))).evaluate(name, arch="Lab1", **given)
    assert words in str(refusal.value)
