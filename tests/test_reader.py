"""What YAML would read otherwise than it was meant."""

import pytest

import tilerules

PLAN = """
arch: Ascend910B3
vary:
  rows: %s
buffers:
  x: {shape: %s, dtype: float32}
"""
RANGE = "{from: 1, to: 4096}"


def refusal(path):
    with pytest.raises(tilerules.RuleError) as caught:
        tilerules.fit(path)
    (problem,) = caught.value.problems
    return problem


@pytest.mark.parametrize(
    ("span", "shape", "line", "meant"),
    [
        (RANGE, "[rows, 2,048]", 5, "2048"),
        (RANGE, "[rows,2,048]", 5, "2048"),
        (RANGE, "[rows, 2, 048]", 5, "2048"),
        (RANGE, "[rows, 1,536]", 5, "1536"),
        (RANGE, "[rows * 1,536, 2]", 5, "rows * 1536"),
        ("{from: 1, to: 1,536}", "[rows, 8]", 3, "1536"),
        ("[512, 1,024]", "[rows, 8]", 3, "1024"),
    ],
)
def test_a_thousands_mark_does_not_part_a_number(write, span, shape, line, meant):
    problem = refusal(write(PLAN % (span, shape)))
    assert problem.at.line == line and f"write '{meant}', with no thousands mark" in problem.message


@pytest.mark.parametrize("shape", ["[rows,8,128]", "[rows, 8, 128]", "[1, rows,8,128]", "[rows, 1,1024]"])
def test_commas_that_part_axes(write, shape):
    assert tilerules.fit(write(PLAN % (RANGE, shape))).tile == {"rows": 188160 // 4096}


def test_a_thousands_mark_in_a_rule_file(write):
    text = """
        tables:
          my.rows:
            archs: [DAV_2201]
            outputs:
              rows: {largest: {from: 1, to: 64}, buffers: {x: {shape: [candidate, 2,048], dtype: float32}}}
    """
    (problem,) = tilerules.check(write(text)).problems
    assert "no thousands mark" in problem.message


@pytest.mark.parametrize("step", ["*2", "* 2", "*1.5"])
@pytest.mark.parametrize("span", ["{from: 1, to: 64, step: %s}", "\n    from: 1\n    to: 64\n    step: %s"])
def test_a_factor_without_quotes(write, span, step):
    assert 'in quotes, as in `step: "*2"`' in refusal(write(PLAN % (span % step, "[rows, 8]"))).message


@pytest.mark.parametrize("line", ["outputs: {y: s[0]}", "inputs: {sizes: list[200]}", "warn: [{message: a {n} b}]"])
def test_a_bracket_inside_braces(write, line):
    (problem,) = tilerules.check(write(f"tables:\n  my.size:\n    {line}")).problems
    assert problem.at.line == 3 and "ends the text at this bracket; put the text in quotes" in problem.message
