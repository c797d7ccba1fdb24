"""A message through `cann` names the parameters that the caller passed."""

import pytest

import tilerules
from conftest import ARCHS
from tilerules import InputError, TilingWarning, cann

TOY = """
tables:
  toy.size:
    archs: [%s]
    inputs: {shape: shape, groups: int, row_bytes: int, spare_rows: int = 0}
    require:
      - that: groups != 1
        message: groups is 1; give groups from 2 up, as equal groups need
      - that: groups != 2
        message: the shape {shape} has too few groups
      - that: groups != 3
        message: row_bytes is {row_bytes}; see toy.row_bytes, narrow_row_bytes or 'row_bytes', or give spare_rows
    outputs: {answer: groups + row_bytes + spare_rows + prod(shape)}
    reproduces:
      - functions: {GetToySize: answer}
        parameters: {srcShape: shape, groupNum: int, width: int, typeSize: int}
        values: {padded: "align_up(width, 8)"}
        inputs: {shape: srcShape, groups: groupNum, row_bytes: padded * typeSize}
"""


def refusal(function, **given):
    with pytest.raises(InputError) as caught:
        function(**given)
    return str(caught.value)


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        (1, "groupNum is 1; give groupNum from 2 up, as equal groups need"),
        (2, "the shape [4] has too few groups (see srcShape and groupNum)"),
        (
            3,
            "the row bytes from width and typeSize is 16; "
            "see toy.row_bytes, narrow_row_bytes or 'row_bytes', or give spare_rows",
        ),
    ],
)
def test_names_are_replaced_and_prose_is_kept(write, groups, message):
    function = tilerules.load(write(TOY % ", ".join(ARCHS))).cann.GetToySize
    assert refusal(function, arch="A2", srcShape=[4], groupNum=groups, width=5, typeSize=2) == f"toy.size: {message}"


def test_a_warning_and_its_strict_refusal():
    given = {"arch": "A2", "srcShape": [8, 1024], "dataTypeSize": 2, "localWorkSpaceSize": 64}
    message = refusal(cann.SoftMaxTilingFunc, strict=True, **given)
    assert "give localWorkSpaceSize" in message and "workspace_bytes" not in message
    with pytest.warns(TilingWarning, match="give localWorkSpaceSize"):
        result = cann.SoftMaxTilingFunc(**given)
    assert "give localWorkSpaceSize" in result.warnings[0]


def test_a_dtype_is_traced_to_the_size_that_gave_it():
    message = refusal(cann.GetMeanMaxMinTmpSize, arch="A2", n=64, srcTypeSize=2, accTypeSize=8, isReuseSource=False)
    assert "accTypeSize as int64 is not supported" in message and "dtype" not in message


def test_the_table_keeps_its_own_names():
    given = {"arch": "A2", "shape": [8, 1024], "dtype": "fp16", "workspace_bytes": 64, "strict": True}
    with pytest.raises(InputError, match="give workspace_bytes"):
        tilerules.evaluate("softmax.tiling", **given)
