"""`matmul.size` against the vendor's kernel, and what it refuses."""

import pytest

import tilerules
from tilerules import InputError, TilingWarning
from vendor import replay

TILE = {"base_m": 128, "base_n": 256, "base_k": 64, "dtype": "float16"}


def size(arch="A2", **changes):
    return tilerules.evaluate("matmul.size", arch=arch, **TILE | changes)


@pytest.mark.filterwarnings("ignore::tilerules.TilingWarning")
@pytest.mark.parametrize("as_vendor", [False, True])
def test_both_readings_give_the_kernels_figures(as_vendor):
    vectors = list(replay.vectors(replay.HERE / "matmul" / "size.jsonl.gz"))
    archs = {vector["arch"] for vector in vectors}
    calls = {arch: tilerules.compile("matmul.size", arch=arch, as_vendor=as_vendor) for arch in archs}
    assert len(vectors) == 500
    assert [each for each in vectors if calls[each["arch"]](**each["given"]).as_dict() != each["out"]] == []


def test_a_turned_tile_can_pass_l1_where_the_vendor_reports_less():
    # A is padded from 784 to 800 rows: 20 * 800 * 32 + 20 * 32 * 32. The vendor reports 522,240.
    given = {"base_m": 784, "base_n": 32, "base_k": 32, "depth_a1": 20, "depth_b1": 20}
    assert size(dtype="int8", transpose_a=True, **given).l1_bytes == 532480


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"dtype": "hifloat8"}, "not supported"),
        ({"dtype": "int4", "arch": "A5"}, "not supported"),
        ({"arch": "310P"}, "it supports DAV_2201 and DAV_3510"),
    ],
)
def test_refusals(changes, words):
    with pytest.raises(InputError, match=words):
        size(**changes)


def test_norm_keeps_one_copy_in_l0c_and_warns_where_two_would_not_fit():
    with pytest.warns(TilingWarning, match="debug check counts two"):
        assert size(db_l0c=2).l0c_bytes == 4 * 128 * 256
    assert size("A5", db_l0c=2, strict=True).l0c_bytes == 4 * 128 * 256
    assert size(db_l0c=2, config="mdl", strict=True).l0c_bytes == 2 * 4 * 128 * 256
