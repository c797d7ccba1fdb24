import textwrap

import pytest

import tilerules
from tilerules.tools.check.proofs import Prover


def proved(write, body, examples="[{arch: DAV_2201, given: {n: 1}, expect: {x: 1}}]"):
    head = f"tables:\n  my.size:\n    archs: [DAV_2201, DAV_3510]\n    examples: {examples}\n"
    body = textwrap.dedent(body).strip("\n")
    body = body if "inputs:" in body else f"inputs: {{n: int}}\n{body}"
    report = tilerules.check(write(head + textwrap.indent(body, "    ")), prove=True, time_limit=60)
    return [problem.message.partition(" --rules")[0] for problem in report.problems], report.undecided


TEMPLATES = """
    templates:
      small: {when: n < 64, outputs: {x: 1}}
      other: {when: WHEN, outputs: {x: 2}}
"""


def test_a_template_that_can_never_apply_is_named(write):
    assert proved(write, TEMPLATES.replace("WHEN", "n * n < 100")) == (
        ["the template other can never apply; remove it, or fix its `when` or the templates above it"],
        (),
    )


def test_a_template_that_no_example_reaches_gets_an_input(write):
    (message,), _ = proved(write, TEMPLATES.replace("WHEN", "n * 7 == 864192"))
    assert message.startswith("no example reaches the template other; add one") and message.endswith("n=123456")


def test_a_template_has_its_own_divisions_and_minimum(write):
    body = """
        outputs: {x: 1, max_bytes: 5}
        templates:
          small: {when: n < 64, outputs: {min_bytes: 5 // (64 - n)}}
          large:
            outputs: {min_bytes: 6 if n * 7 == 864192 else 0}
            struct: S
            data: {int64 rows: 9 // (n * 3 - 370371)}
    """
    examples = "[{arch: DAV_2201, given: {n: 1}, expect: {x: 1}}, {arch: DAV_2201, given: {n: 64}, expect: {x: 1}}]"
    messages, undecided = proved(write, body, examples)
    found = sorted(("divide by zero" in message, message.rpartition(" ")[2]) for message in messages)
    assert (found, undecided) == ([(False, "n=123456"), (True, "n=123457")], ())


def test_a_divisor_that_is_zero_on_one_architecture_may_be_guarded(write):
    body = """
        inputs: {n: int, packed: bool = false}
        require: [{that: not packed or LANES > 0, message: no packing here}]
        values: {LANES: {by_arch: {DAV_2201: 8, DAV_3510: 0}}}
        outputs: {x: "align_up(n, LANES) if packed else n"}
    """
    given = "given: {n: 8, packed: true}"
    examples = f"[{{arch: DAV_2201, {given}, expect: {{x: 8}}}}, {{arch: DAV_3510, {given}, refused: no packing}}]"
    assert proved(write, body, examples) == ([], ())


def test_a_row_that_only_a_vendor_function_reaches_is_not_called_dead(write):
    body = """
        outputs:
          y: n * 4
          x: [{when: n > pow2(31), then: 2}, {otherwise: 1}]
    """
    function = "    reproduces: [{functions: {GetX: x}, parameters: {n: int}, inputs: {n: n}}]"
    assert "can never fire" in proved(write, body)[0][0]
    assert "can never fire" not in proved(write, body + function)[0][0]


def test_nested_searches_end(write):
    search = "{{first_of: 'count_up(0, 16)', where: f{}(y + candidate) % 7 >= 0, otherwise: 0}}"
    functions = "".join(f"\n  f{level + 1}(y): {search.format(level)}" for level in range(4))
    body = f"values:\n  f0(y): y * 3 + n{functions}\noutputs: {{x: f4(n) + 2 // (n + 1)}}"
    assert proved(write, body) == ([], ())


@pytest.mark.parametrize(("test", "words"), [("n == 2999 * 3", "n=8997"), ("n == 3", "can never fire")])
def test_one_row_among_over_a_thousand_gets_a_verdict(write, test, words):
    rows = "".join(f"\n    - {{when: n == {row}, then: 1}}" for row in range(1200))
    path = write("tables:\n  my.size:\n    archs: [DAV_2201]\n    inputs: {n: int}\n")
    body = f"outputs:\n  x:{rows}\n    - {{when: {test}, then: 2}}\n    - otherwise: 3"
    path.write_text(path.read_text() + textwrap.indent(body, "    "))
    library = tilerules.load(path).library
    table = library.table("my.size")
    assert words in Prover(library, 60).row(table.values["x"].body.rows[-2].at, "x", [table])
