"""The operators under examples/operators, against the vendor's unit tests and recordings of its host code."""

import struct
from functools import cache

import pytest

import tilerules
from conftest import ROOT
from cpp.build import IN_FULL, SANITIZED
from cpp.launch import Context, Tensor, launched
from tilerules import InputError
from vendor import replay

FOLDER = ROOT / "examples/operators"
FILES = sorted(ROOT.glob("tests/example_operators/*.jsonl.gz"))  # in the format of tests/vendor
RECORDED = [vector for file in FILES for vector in replay.vectors(file)]
GE_NUMBERS = {"int8": 2, "int32": 3, "int4": 29, "hifloat8": 34}

# The made-up chips of the vendor's unit tests.
A2 = "Ascend910B3", {"ub_bytes": 196608, "vector_cores": 40}
A5 = "Ascend950PR_9599", {"ub_bytes": 196608, "vector_cores": 40}
DAV_2002 = "Ascend310P3", {"ub_bytes": 196608, "vector_cores": 48}
DAV_1001 = "Ascend910A", {"ub_bytes": 196608, "vector_cores": 48}
ANY_KEY, REFUSED = "any key", "refused"


@pytest.fixture(scope="module")
def rules():
    return tilerules.load(FOLDER)


def quant(chip, shape, dtype, smooth_shape=None, group_shape=None, dst_type="int8", **wrong):
    name, facts = chip
    smooth = smooth_shape and Tensor(smooth_shape, dtype)
    group = group_shape and Tensor(group_shape, wrong.get("group", "int32"))
    outputs = [Tensor(shape, wrong.get("y", dst_type)), Tensor(shape[:-1], wrong.get("scale", "float32"))]
    inputs = [Tensor(shape, dtype), smooth, group]
    return Context("my.dynamic_quant", name, inputs, outputs, [GE_NUMBERS[dst_type]], facts=facts)


def finite(chip, sizes, dtype):
    name, facts = chip
    tensors = [Tensor([size], dtype) for size in sizes]
    return Context("my.non_finite_check", name, [tensors], [Tensor([], "float32")], facts=facts)


UNIT_TESTS = [
    (quant(A2, [1, 128, 1023], "float16", [1023]), 3),
    (quant(A2, [1, 128, 1023], "bfloat16", [1023]), 2),
    (quant(A2, [1, 1, 11263], "bfloat16", [11263]), 0),
    (quant(A2, [1, 1, 15360], "bfloat16", [15360]), ANY_KEY),
    (quant(A2, [1, 128, 1024], "bfloat16", [8, 1024], [8]), 7),
    (quant(A2, [1, 128, 15000], "bfloat16", [8, 15000], [8]), 8),
    (quant(A2, [1, 128, 15000], "bfloat16", [8, 15000], [8], "int32", y="int8"), REFUSED),
    (quant(A2, [1, 128, 1024], "bfloat16", [1024]), 10),
    (quant(A2, [1, 128, 5120], "bfloat16", [5120]), 100),
    (quant(A2, [1, 128, 4096], "bfloat16", [4096]), 100),
    (quant(A5, [1, 128, 1024], "float16", [1024]), 97),
    (quant(A5, [1, 128, 1024], "bfloat16", [1024]), 97),
    (quant(A5, [1, 1, 11264], "bfloat16", [11264]), 96),
    (quant(A5, [1, 1, 15360], "bfloat16", [15360]), ANY_KEY),
    (quant(A5, [33, 65, 27185], "float16", [27185]), 99),
    (quant(A5, [1, 128, 0], "float16"), 12),
    (quant(A5, [1, 128, 1024], "bfloat16", [1024], [1024], group="bfloat16"), REFUSED),
    *((quant(chip, [13312], "bfloat16", [13312]), REFUSED) for chip in (A2, A5)),
    *((quant(chip, [1, 128, 1024], "bfloat16", [1021]), REFUSED) for chip in (A2, A5)),
    *((quant(chip, [1, 128, 1024], "bfloat16", [1024], y="float32"), REFUSED) for chip in (A2, A5)),
    *((quant(chip, [1, 128, 1024], "bfloat16", [1024], scale="float16"), REFUSED) for chip in (A2, A5)),
    (quant(DAV_2002, [8, 128], "float16"), 10100),
    (quant(DAV_2002, [8, 7168], "float16"), 11001),
    (quant(DAV_2002, [10, 1088], "float16"), 11000),
    (quant(DAV_1001, [10, 1088], "float16"), 11000),
]
# This test gives the UB as the runtime reports it, which on DAV_2201 is 256 bytes less than the chip has.
FINITE_TEST = finite(("Ascend910B1", {"ub_bytes": 196608 + 256}), [90], "float16")._replace(
    inputs=[[Tensor([3, 6, 5], "float16")]]
)
FINITE_WORDS = {0: 6597069815408, 1: 90}
FINITE_WORDS |= dict(enumerate([16, 32, 48, 64, 80], 290)) | dict(enumerate([15, 31, 47, 63, 79, 95], 353))


def assert_as_recorded(vector, answer):
    assert (answer.refusal is not None) == (vector["expect"] == "refusal"), (vector, answer)
    if answer.refusal is None:
        assert {name: answer.outputs[name] for name in vector["out"]} == vector["out"], vector
        assert answer.outputs.get("schedule_mode", 0) == vector["out"].get("schedule_mode", 0), vector
        assert (answer.data or b"").hex() == vector.get("bytes", "") and not answer.warnings, vector
    else:
        assert "promise" not in answer.refusal


def test_the_examples_check_without_a_notice(cli):
    run = cli("check", FOLDER)
    assert run.status == 0 and "notice" not in run.out + run.err


@pytest.mark.parametrize("compiled", [False, True])
def test_python_gives_the_recorded_bytes(rules, compiled):
    function = cache(lambda table, arch: rules.compile(table, arch=arch))
    assert len(RECORDED) > 500
    for vector in RECORDED if compiled else RECORDED[::13]:
        table, arch, given = vector["table"], vector["arch"], vector["given"]
        try:
            result = function(table, arch)(**given) if compiled else rules.evaluate(table, arch=arch, **given)
        except InputError as error:
            assert_as_recorded(vector, replay.Answer(refusal=str(error)))
        else:
            data = bytes(result) if "bytes" in vector else None
            assert_as_recorded(vector, replay.Answer(result.as_dict(), data, result.warnings))


def test_the_glue_passes_the_vendors_unit_tests_and_gives_the_recorded_bytes(rules, tmp_path):
    context_of = {"my.dynamic_quant": quant, "my.non_finite_check": finite}
    recorded = [context_of[vector["table"]]((vector["arch"], {}), **vector["given"]) for vector in RECORDED]
    too_many = finite(A2, [8] * 257, "float16")
    contexts = [FINITE_TEST, too_many, *(context for context, _ in UNIT_TESTS), *recorded]
    checked, refused, *answers = launched(rules, tmp_path, contexts, *(SANITIZED if IN_FULL else []))

    assert (checked.outputs["tiling_key"], checked.outputs["workspace_bytes"]) == (101, 1)
    assert struct.unpack("<417q", checked.data) == tuple(FINITE_WORDS.get(place, 0) for place in range(417))
    assert "256" in refused.refusal
    for (context, key), answer in zip(UNIT_TESTS, answers, strict=False):
        assert (answer.refusal is not None) == (key == REFUSED), (context, answer)
        assert key in (ANY_KEY, REFUSED) or answer.outputs["tiling_key"] == key, context
    for vector, answer in zip(RECORDED, answers[len(UNIT_TESTS) :], strict=True):
        assert_as_recorded(vector, answer)
