"""Expected values are the vendor's, or are worked out in a comment."""

import inspect
import pickle
import pydoc
import re
import struct
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

import tilerules
from conftest import ROOT
from tilerules import InputError, TilingWarning, cann, evaluate

SOFTMAX = {"arch": "DAV_2201", "shape": (8, 1024), "dtype": "float16"}


def tiling(**changes):
    given = {"arch": "Ascend910B1", "shape": (96, 512), "dtype": "float32", "workspace_bytes": 140160}
    return evaluate("softmax.tiling", **given | changes)


def test_size_differs_by_architecture():
    assert evaluate("softmax.size", **SOFTMAX) == {"min_bytes": 4416, "max_bytes": 35328}
    assert evaluate("softmax.size", **SOFTMAX | {"arch": "DAV_3510"}).min_bytes == 34080


def test_tiling_bytes_are_the_struct():
    fields = (96, 512, 96 * 512, 96, 8, 96 * 8, 24, 512, 24 * 512, 24, 8, 24 * 8, 4, 0, 0, 0)
    assert (tiling().splitM, tiling().rangeM) == (24, 4)
    assert bytes(tiling()) == struct.pack("<16I", *fields)


def test_select_takes_cores_and_ub_from_the_chip():
    # 64 runs of 512 words. 1024 threads would give 32 cores work, under half of 72; 512 threads give 64.
    given = {"condition_shape": [64, 1], "shape": [64, 1024], "dtype": "float32"}
    result = evaluate("select_simt.tiling", arch="Ascend950PR_9599", **given)
    assert bytes(result) == struct.pack("<6q", 64, 512, 64, 512, 512, 512)
    assert (result.blockDim, result.tilingKey, result.localMemorySize) == (64, 65550, 253952 - 131072)
    with pytest.raises(InputError, match="8 to 72 vector_cores.*exact chip.*core_count"):
        evaluate("select_simt.tiling", arch="A5", **given)
    with pytest.raises(InputError, match="core_count is 0"):
        evaluate("select_simt.tiling", arch="A5", core_count=0, **given)


def test_result_is_an_immutable_record():
    result = evaluate("softmax.size", **SOFTMAX)
    assert result.as_dict() == dict(result) == {"min_bytes": 4416, "max_bytes": 35328}
    assert repr(result) == "softmax.size(min_bytes=4416, max_bytes=35328)"
    assert result.warnings == ()
    for name in ("min_bytes", "warnings", "other"):
        with pytest.raises(AttributeError):
            setattr(result, name, 0)
    with pytest.raises(AttributeError, match="it has min_bytes, max_bytes"):
        _ = result.minimum
    with pytest.raises(InputError, match="no struct"):
        bytes(result)


def test_results_and_errors_pickle():
    with pytest.warns(TilingWarning):
        result = tiling(workspace_bytes=0, as_vendor=True)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, copy.warnings, bytes(copy), hash(copy)) == (result, result.warnings, bytes(result), hash(result))
    with pytest.raises(tilerules.RuleError) as caught:
        tilerules.load("no-such-file.yaml")
    assert pickle.loads(pickle.dumps(caught.value)).file == "no-such-file.yaml"


def test_errors_share_a_base():
    assert issubclass(InputError, tilerules.Error) and issubclass(InputError, ValueError)
    assert issubclass(tilerules.RuleError, tilerules.Error)


@pytest.mark.parametrize(
    "call",
    [
        lambda **more: evaluate("softmax.size", arch="A2", shape=(8, 1000), dtype="fp16", **more),
        lambda **more: tilerules.explain("softmax.size", arch="A2", shape=(8, 1000), dtype="fp16", **more),
        lambda **more: tilerules.compile("softmax.size", arch="A2")(shape=(8, 1000), dtype="fp16", **more),
        lambda **more: cann.GetSoftMaxMinTmpSize(
            arch="A2", srcShape=[8, 1000], dataTypeSize=2, isReuseSource=0, **more
        ),
    ],
)
def test_warning_points_at_the_caller_and_strict_raises(call):
    with pytest.warns(TilingWarning, match="pad it to 1008") as caught:
        call()
    assert caught[0].filename == __file__
    with pytest.raises(InputError, match="pad it to 1008"):
        call(strict=True)


def test_small_workspace_names_the_least_that_works():
    # One row takes (8 + 512 + 64) floats.
    with pytest.warns(TilingWarning, match="workspace_bytes 2336 or more"):
        assert tiling(workspace_bytes=2335, as_vendor=True).splitM == 0
    with pytest.raises(InputError, match="workspace_bytes 2336 or more"):
        tiling(workspace_bytes=2335)
    assert tiling(workspace_bytes=2336, strict=True).splitM == 1


V2 = {"arch": "DAV_2201", "dtype": "float32", "update": True, "basic_block": True}


@pytest.mark.parametrize(
    ("table", "given", "expected", "words"),
    [
        ("softmax_flash_v2.size", V2 | {"shape": (24, 1536)}, {"min_bytes": 2304, "max_bytes": 1728}, "below its min"),
        ("softmax_flash_v2.size", V2 | {"shape": (8, 16384)}, {"max_bytes": 0}, "below its min"),
        (
            "power.size",
            {"arch": "DAV_2201", "base_shape": [8], "exponent_shape": [8], "dtype": "int16"},
            {"min_bytes": 1536, "max_bytes": 768},
            "below its min",
        ),
        # The first fold leaves 2 rows of 64 one-byte elements.
        (
            "reduce_max.size",
            {"arch": "A5", "shape": (4, 64), "dtype": "int64", "pattern": "RA"},
            {"min_bytes": 128},
            "one byte",
        ),
        ("softmax_flash_v3.size", {"arch": "DAV_3003", "shape": (256, 64)}, {"min_bytes": 928}, r"\[256, 512\]"),
        ("softmax.tiling", SOFTMAX | {"shape": (64, 16384), "workspace_bytes": 4530816}, {"splitM": 0}, "below 16384"),
    ],
)
def test_the_vendors_reading_gives_its_oddities_and_warns(table, given, expected, words):
    with pytest.warns(TilingWarning):
        result = evaluate(table, as_vendor=True, **given)
    assert {name: result[name] for name in expected} == expected
    assert re.search(words, "; ".join(result.warnings))


def test_true_zero_is_an_answer():
    given = {"base_shape": [64], "exponent_shape": [64], "dtype": "int32"}
    assert evaluate("power.size", arch="DAV_3510", strict=True, **given) == {"min_bytes": 0, "max_bytes": 0}


@pytest.mark.parametrize(
    ("table", "changes", "words"),
    [
        ("softmax.size", {"shape": (32768, 32768)}, "4305453056.*overflows.*uint32"),
        ("softmax.size", {"shape": (0, 8)}, "no elements"),
        ("softmax.size", {"dtype": "int8"}, "int8 is not supported.*float16 or float32"),
        ("softmax.size", {"dtype": "flaot16"}, "did you mean float16"),
        ("softmax.size", {"shpae": 1}, "did you mean shape"),
        ("softmax.size", {"arch": None}, "give arch"),
        ("softmax.size", {"arch": "Ascend910B11"}, "unknown architecture or chip.*new-arch"),
        ("softmax.sise", {}, "did you mean softmax.size"),
        ("softmax", {}, "softmax.size.*softmax.tiling"),
        ("GetSoftMaxMinTmpSize", {}, "vendor's name for softmax.size"),
        ("softmax.tiling", {}, "give workspace_bytes"),
        ("reduce_sum.size", {"shape": [1024], "dtype": "fp32", "pattern": "AR"}, r"\[1, N\] with pattern AR"),
        ("reduce_sum.size", {"dtype": "int32", "pattern": "AR"}, "not supported on DAV_2201; use float32$"),
        ("transdata.size", {"arch": "310P"}, "supports DAV_2201, DAV_3510, DAV_5102"),
    ],
)
def test_refusal_names_the_cause_and_the_way_out(table, changes, words):
    with pytest.raises(InputError, match=words):
        evaluate(table, **SOFTMAX | changes)


def test_vendor_functions():
    given = {"arch": "DAV_2201", "srcShape": [8, 1024], "dataTypeSize": 2, "isReuseSource": False}
    assert cann.GetSoftMaxMaxTmpSize(**given) == 35328
    # The minimum, (16 + 32768 + 64) floats, stands although the maximum overflows.
    assert cann.GetSoftMaxMinTmpSize(**given | {"srcShape": [32768, 32768]}) == 131392
    assert cann.IsBasicBlockInSoftMax(arch="A2", srcK=128, tailM=0) is True
    assert cann.IsBasicBlockInSoftMax(arch="A2", srcK=64, tailM=0) is False  # the default size is 2
    power = cann.GetPowerMaxMinTmpSize(
        arch="DAV_2002", srcShape1=[65], srcShape2=[65], typeIsInt=False, typeSize=4, isReuseSource=False
    )
    assert (power.maxValue, power.minValue) == (1556, 1536)
    assert bytes(
        cann.SoftMaxTilingFunc(arch="A2", srcShape=[96, 512], dataTypeSize=4, localWorkSpaceSize=140160)
    ) == bytes(tiling())


def test_vendor_functions_can_be_explored():
    assert {"GetSoftMaxMaxTmpSize", "SelectSimtTiling"} <= set(dir(cann))
    assert inspect.signature(cann.SoftMaxGradTilingFunc).parameters["isFront"].default is False
    assert "softmax_grad.tiling" in pydoc.render_doc(cann.SoftMaxGradTilingFunc)
    assert "GetSoftMaxMaxTmpSize" in pydoc.render_doc(cann)
    with pytest.raises(AttributeError, match="did you mean GetSoftMaxMaxTmpSize"):
        _ = cann.GetSoftmaxMaxTmpSize
    with pytest.raises(InputError, match="by name"):
        cann.GetSoftMaxMaxTmpSize([8, 1024], 2, False)


def test_explain_gives_rows_and_filled_formulas():
    explanation = tilerules.explain("softmax.size", **SOFTMAX)
    steps = {step.name: step for step in explanation.steps}
    assert steps["plain_row_floats"].filled == "16 + 1024 + 64"
    (row,) = steps["max_floats"].rows
    line = (ROOT / "rules/softmax/softmax.yaml").read_text().splitlines()[row.at.line - 1]
    assert (row.condition, line.strip()) == ("by_arch row_by_row", "row_by_row: m * plain_row_floats")
    assert explanation.result.max_bytes == 35328
    assert "= 8 * 1104" in str(explanation)


def test_threads_share_a_rule_set():
    rules = tilerules.load()
    filters = list(warnings.filters)

    def work(start):
        shapes = [(rows, 64 * start) for rows in range(1, 400)]
        found = [rules.evaluate("softmax.size", arch="A2", shape=shape, dtype="fp32").max_bytes for shape in shapes]
        return found == [m * (8 + k + 64) * 4 for m, k in shapes]

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(work, range(1, 17)))
    assert warnings.filters == filters
