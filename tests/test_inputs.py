import numpy as np
import pytest

from tilerules import InputError, evaluate, load


class TorchSize(tuple):
    pass


class TorchDtype:
    def __str__(self):
        return "torch.float16"


def size(**changes):
    return evaluate("softmax.size", **{"arch": "DAV_2201", "shape": (8, 1024), "dtype": "float16"} | changes).max_bytes


@pytest.mark.parametrize(
    "shape",
    [
        [8, 1024],
        TorchSize((8, 1024)),
        np.array([8, 1024]),
        (np.int32(8), np.uint64(1024)),
        "8x1024",
        "8 X 1024",
        "8,1024",
    ]
    + ["[8, 1024]", "(8, 1024,)", "8 1024", "8×1024", "8*1024", "torch.Size([8, 1024])", (2, 4, 1024)]
    + ["8\u00a01024", "8\u00a0x\u00a01024", "[8,\u00a01024]", "8\t1024", "8\uff0c1024", "[\u00a08, 1024\u00a0]"],
)
def test_shapes(shape):
    assert size(shape=shape) == 35328


@pytest.mark.parametrize(
    "dtype", ["fp16", "FP16", "half", "DT_FLOAT16", "ge::DT_FLOAT16", np.float16, np.dtype("float16"), TorchDtype()]
)
def test_dtypes(dtype):
    assert size(dtype=dtype) == 35328


@pytest.mark.parametrize("amount", [196608, np.int64(196608), "196608", "192KiB", "192 kib", "196_608", "196608.0"])
def test_amounts(amount):
    # 49152 floats hold 44 rows of 1104, rounded to 40; 1001 rows are no basic block.
    given = {"arch": "A2", "shape": (1001, 1024), "dtype": "fp16"}
    assert evaluate("softmax.tiling", workspace_bytes=amount, **given).splitM == 40


@pytest.mark.parametrize("shape", ["16,384", "16 384", "[16, 384]", "[16,\u00a0384]", "16\u3000384"])
def test_a_plain_separator_parts_axes_even_before_three_digits(shape):
    assert size(shape=shape) == 16 * (16 + 384 + 64) * 4


@pytest.mark.parametrize("mark", [",", " ", "\u00a0", "\u202f", "\u2009", ".", "'"])
def test_an_amount_with_a_thousands_mark_is_refused(mark):
    with pytest.raises(InputError, match="thousands mark"):
        evaluate("softmax.tiling", arch="A2", shape=(8, 64), dtype="fp16", workspace_bytes=f"196{mark}608")


@pytest.mark.parametrize(
    ("flag", "expected"),
    [(on, 0) for on in (True, 1, "true", "TRUE", "1", np.True_)] + [(off, 1024) for off in (False, 0, "false", "0")],
)
def test_flags(flag, expected):
    given = {"arch": "A2", "shape": (4, 128), "dtype": "fp32", "pattern": "ar"}
    assert evaluate("reduce_sum.size", reuse_source=flag, **given).min_bytes == expected


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"shape": (-1, 1024)}, "dynamic"),
        ({"shape": "-1x1024"}, "dynamic"),
        ({"shape": (-8, -1024)}, "negative"),
        ({"shape": (8.5, 1024)}, "whole number"),
        ({"shape": "8.5x1024"}, "whole number"),
        ({"shape": (True, 1024)}, "whole number"),
        ({"shape": True}, "must be a shape"),
        ({"shape": iter((8, 1024))}, "must be a shape"),
        ({"shape": np.array(2.5)}, "whole number"),
        ({"shape": None}, "must be a shape"),
        ({"shape": {8, 1024}}, "must be a shape"),
        ({"shape": "8x"}, "whole number"),
        ({"shape": "8x1,024"}, "thousands"),
        ({"shape": "4,096"}, "thousands"),
        ({"shape": "8x4\u00a0096"}, r"a no-break space \(U\+00A0\)"),
        ({"shape": "16\u202f384"}, r"a narrow no-break space \(U\+202F\)"),
        ({"shape": "[8, 16\u2009384]"}, r"space \(U\+2009\)"),
        ({"shape": "[8, 16 384]"}, "thousands"),
        ({"shape": "8 16,384"}, "thousands"),
        ({"shape": "8x16\t384"}, "thousands"),
        ({"shape": "8x16\uff0c384"}, "thousands"),
        ({"shape": "4\uff0c096"}, "thousands"),
        ({"shape": "8x512, 8x1024"}, "one kind of mark"),
        ({"shape": "[8"}, "bracket"),
        ({"shape": [1] * 17}, "limit of 16 axes"),
        ({"shape": (10**5000, 8)}, "limit of 63 bits"),
        ({"shape": "8x192KB"}, "KiB"),
        ({"dtype": 2}, "unknown dtype"),
        ({"dtype": float}, "unknown dtype"),
        ({"reuse_source": 2}, "true or false"),
        ({"reuse_source": "maybe"}, "true or false"),
        ({"reuse_source": 1.0}, "true or false"),
        ({"arch": ["A2"]}, "must name"),
    ],
)
def test_refused(changes, words):
    with pytest.raises(InputError, match=words):
        size(**changes)


@pytest.mark.parametrize(
    ("arch", "names"),
    [
        ("DAV_2201", "DAV_2201 dav-2201 2201 dav-c220 DAV-C220-VEC 910B A2 a3 910C ascend910_93 910B3 ascend910b4-1"),
        ("DAV_2201", "DAV_2201/Ascend910B"),
        ("DAV_3510", "A5 950 ascend950 950PR 950DT ascend910_95"),
        ("DAV_2002", "310P ascend310p dav-m200"),
        ("DAV_3002", "310B ascend310b dav-m300"),
        ("DAV_1001", "Ascend910A DAV_1001/Ascend910B"),
    ],
)
def test_hardware_names(arch, names):
    hardware = load().library.hardware
    assert {hardware.target(name).arch for name in names.split()} == {arch}


@pytest.mark.parametrize(
    ("name", "choices"),
    [("Ascend910B", "DAV_1001.*DAV_2201"), ("ascend910", "DAV_1001.*DAV_2201"), ("dav-c310", "DAV_3510")],
)
def test_ambiguous_name_gets_the_choices(name, choices):
    with pytest.raises(InputError, match=f"ambiguous.*{choices}"):
        size(arch=name)
