"""What keeps rule files short: `alike`, usual vendor names, and examples apart from their tables."""

import tracemalloc

import pytest

import tilerules
from conftest import copy_rules, table_text
from tilerules import limits
from tilerules.errors import Position, Problems
from tilerules.loading import sources
from tilerules.loading.reader import read_yaml
from tilerules.tools.check.examples import differences

ALIKE = """
alike:
  - tables:
      twice.size: {op: Twice it, copies: 2, function: GetTwiceSize, extra: n + 1, key: size, zero: 10}
      thrice.size: {op: Thrice, copies: 3, function: GetThriceSize, extra: 0, key: total, zero: 0}
    about: Space for $op, at $$1.
    archs: [DAV_2201]
    inputs: {n: int}
    values:
      extra: $extra
    outputs:
      answer: $copies * n + 10 * extra
    reproduces:
      - {functions: [$function], parameters: [n: int], returns: {$key: answer}}
    examples:
      - {arch: DAV_2201, given: {n: 0}, expect: {answer: $zero}}
"""

VENDOR = """
tables:
  toy.size:
    archs: [DAV_2201]
    inputs: {shape: shape, dtype: dtype, reuse_source: bool = false, k: int = 1}
    outputs:
      min_bytes: k
      max_bytes: 0 if reuse_source else k * prod(shape) * sizeof(dtype)
    reproduces:
      - functions: [GetToySize]
        parameters: [srcShape, typeSize, isReuseSource = false, k: int, isUpdate = true]
        returns: [maxValue, least: min_bytes]
        require:
          - {that: k < 100, message: k is too large}
"""

CHECKED = """
tables:
  toy.size:
    archs: [DAV_2201]
    inputs: {n: int}
    require:
      - {that: n > 0, message: n is zero}
      - {that: n < 100, message: "{n} is too large"}
    warn:
      - {unless: n % 2 == 0, message: n is odd}
      - {unless: n % 3 != 0, message: n has a third}
    outputs: {answer: n}
"""


def messages(found):
    return [problem.message for problem in found]


def test_alike_tables_are_ordinary_tables(write):
    path = write(ALIKE + "architectures: {LAB: {like: DAV_2201, except: {thrice.size.extra: 7}}}")
    rules = tilerules.load(path)
    assert rules.evaluate("twice.size", arch="DAV_2201", n=5).answer == 2 * 5 + 10 * (5 + 1)
    assert rules.cann.GetThriceSize(arch="DAV_2201", n=5).total == 15
    assert rules.evaluate("thrice.size", arch="LAB", n=5).answer == 85
    assert rules.library.table("twice.size").about == "Space for Twice it, at $1."
    assert tilerules.check(path)[:3] == ((), 2, 2)


def test_alike_tables_are_found_without_opening_every_file(tmp_path, monkeypatch):
    folder = copy_rules(tmp_path / "rules", "reduce", "math")
    (folder / "toys.yaml").write_text(ALIKE)
    monkeypatch.setattr("tilerules.loading.files.data_folder", lambda name: folder)
    monkeypatch.setattr(sources.Sources, "open_all", None)
    assert tilerules.load().evaluate("thrice.size", arch="DAV_2201", n=5).answer == 15
    assert tilerules.load().cann.GetThriceSize(arch="DAV_2201", n=5).total == 15


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("copies: 3,", "copies: 1 + 2,", 4, "takes one name or number"),
        ("copies: 3,", "copys: 3,", 4, "gives no value for $copies; did you mean copys?"),
        ("copies: 3,", "copies: 3, spare: 1,", 4, "nothing reads the field 'spare'"),
        ("extra: 0,", "extra: m,", 4, "unknown name"),
        ("key: total", "key: [a]", 4, "must be a name"),
        ("[$function]", "[Get$function]", 13, "is a piece of a name"),
        ("archs:", "arhcs:", 6, "did you mean archs"),
        ("thrice.size:", "twice.size:", 4, "twice"),
    ],
)
def test_mistakes_in_alike(write, old, new, line, words):
    (problem,) = tilerules.check(write(ALIKE.replace(old, new))).problems
    assert problem.at.line == line and words in problem.message


def test_alike_cannot_multiply_a_file_past_the_limit(write):
    lines = "".join(f"      t{number}.size: {{x: {'a' * 50}}}\n" for number in range(3000))
    (problem,) = tilerules.check(write(f"alike:\n  - tables:\n{lines}    about: {'$x ' * 100_000}")).problems
    assert "written out, `alike` is over the limit" in problem.message


def test_usual_vendor_names(write):
    call = tilerules.load(write(VENDOR)).cann.GetToySize
    given = {"arch": "DAV_2201", "srcShape": [3, 5], "typeSize": 4, "k": 2}
    assert call(**given).as_dict() == {"maxValue": 2 * 15 * 4, "least": 2}
    assert call(**given, isReuseSource=True).maxValue == 0
    stated = VENDOR.replace("        returns:", "        inputs: {shape: 'srcShape[:1]'}\n        returns:")
    assert tilerules.load(write(stated)).cann.GetToySize(**given).maxValue == 2 * 3 * 4


def test_parameters_in_a_mapping_give_nothing_by_themselves(write):
    text = VENDOR.replace(
        "[srcShape, typeSize, isReuseSource = false, k: int, isUpdate = true]",
        "{srcShape: shape, isReuseSource: bool, k: int}\n        inputs: {shape: srcShape, dtype: int8}",
    )
    call = tilerules.load(write(text)).cann.GetToySize
    assert call(arch="DAV_2201", srcShape=[3, 5], isReuseSource=True, k=2).maxValue == 15


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("[srcShape,", "[srcShap,", "did you mean srcShape?"),
        ("[srcShape,", "[srcShape, zzz,", "write `zzz: TYPE`"),
        ("[srcShape,", "[srcShape, srcShape,", "twice"),
        ("[srcShape,", "[srcShape, dataType,", "both give the input dtype"),
        ("[maxValue,", "[typeSize,", "gives no output for typeSize"),
        ("[maxValue,", "[extraBuf,", "'extra_bytes' is not an output"),
    ],
)
def test_mistakes_in_usual_names(write, old, new, words):
    (problem,) = tilerules.check(write(VENDOR.replace(old, new))).problems
    assert words in problem.message


def test_example_files_are_run_by_check_and_not_parsed_for_a_call(write, monkeypatch):
    example = "{arch: A2, given: {n: %d}, expect: {answer: %d}}"
    rule = write(table_text(inputs="{n: int}") + f"    examples: [{example % (1, 1)}]", "own/toy.yaml")
    apart = write(f"\ufeff# More\r\n---\r\nexamples:\r\n  toy.size:\r\n    - {example % (2, 3)}\r\n", "own/more.yaml")
    (problem,) = tilerules.check(rule.parent).problems
    assert problem.at[:2] == (str(apart), 5) and "expected 3, found 2" in problem.message

    parsed = []
    monkeypatch.setattr(sources, "read_yaml", lambda raw, *rest: parsed.append(raw) or read_yaml(raw, *rest))
    rules = tilerules.load(rule.parent)
    assert rules.evaluate("toy.size", arch="A2", n=4).answer == 4 and "softmax.size" in rules.tables()
    assert not [raw for raw in parsed if (b"\nexamples:" in raw and b"tables:" not in raw) or b"\nreserved:" in raw]
    assert [each.given["n"] for each in rules.library.examples(rules.library.table("toy.size"))] == [1, 2]


def test_an_overlay_may_hold_examples_of_a_shipped_table(write):
    text = "examples:\n  cosh.factors:\n    - {arch: A2, given: {dtype: half}, expect: {live_copies: 6}}"
    assert tilerules.check(write(text))[:3] == ((), 0, 1)
    assert "expected 7, found 6" in tilerules.check(write(text.replace("6", "7"))).problems[0].message
    assert "did you mean cosh.factors" in tilerules.check(write(text.replace("factors", "factor"))).problems[0].message


@pytest.mark.parametrize(
    ("example", "untripped"),
    [
        ("given: {n: 0}, refused: true", [6, 7, 9, 10]),
        ("given: {n: 0}, refused: toy.size", [6, 7, 9, 10]),
        ("given: {n: 0}, refused: is zero", [7, 9, 10]),
        ("given: {n: 0}, refused: is\xa0zero", [7, 9, 10]),
        ("given: {n: 200}, refused: ' is '", [6, 9, 10]),
        ("given: {n: 3}, expect: {answer: 3}, warns: odd", [6, 7, 10]),
        ("given: {n: 3}, expect: {answer: 3}, warns: [odd, third]", [6, 7]),
    ],
)
def test_a_check_is_tripped_by_an_example_that_names_it(write, example, untripped):
    report = tilerules.check(write(f"{CHECKED}    examples: [{{arch: DAV_2201, {example}}}]"))
    assert report.problems == () and [notice.at.line for notice in report.notices] == untripped


def test_every_listed_warning_must_come(write):
    example = "{arch: DAV_2201, given: {n: 5}, expect: {answer: 5}, warns: [odd, third]}"
    (problem,) = tilerules.check(write(f"{CHECKED}    examples: [{example}]")).problems
    assert "expected a warning with 'third'" in problem.message


def test_notices_do_not_fail(cli, write):
    path = write(CHECKED)
    run = cli("check", path)
    assert run.status == 0 and run.out.count(": notice: no example trips") == 4
    assert cli("check", path, "--github").out.startswith("::notice file=")


def test_an_example_may_call_a_vendor_function(write):
    assert "`function` and `refused" in tilerules.check(write(VENDOR)).notices[0].message
    call = "      - {arch: A2, function: GetToySize, given: {srcShape: [4], typeSize: 2, k: %d}, %s}\n"
    text = VENDOR + "    examples:\n" + call % (100, "refused: too large") + call % (3, "expect: {max_bytes: 24}")
    report = tilerules.check(write(text))
    assert (report.problems, report.notices, report.examples) == ((), (), 2)
    assert "expected 25" in tilerules.check(write(text.replace("24", "25"))).problems[0].message
    mistyped = text.replace("function: GetToySize", "function: GetToySiz")
    assert "did you mean GetToySize" in tilerules.check(write(mistyped)).problems[0].message


@pytest.mark.parametrize(
    ("expected", "words"),
    [
        ("{rows: 34, inner: {m: 2}, dims: [1, 2], grid: [[1], [3, 4]], scale: 0.1, name: whole}", None),
        ("{inner: {m: 3}}", "data.inner.m on A2: expected 3, found 2"),
        ("{inner: {mm: 2}}", "there is no output 'data.inner.mm'"),
        ("{inner: {}}", "data.inner on A2"),
        ("{dims: [1, 3]}", "data.dims[1] on A2"),
        ("{dims: [1, 2, 0, 0]}", "data.dims on A2"),
        ("{dims: []}", "data.dims on A2"),
        ("{rows: {m: 1}}", "data.rows on A2"),
        ("{scale: 0.11}", "data.scale on A2"),
        ("{scale: [1]}", "data.scale on A2"),
        ("{name: part}", "data.name on A2"),
    ],
)
def test_expecting_part_of_a_struct(expected, words):
    data = {"rows": 34, "inner": {"m": 2, "k": 5}, "dims": (1, 2, 0), "grid": ((1, 2), (3, 4))}
    result = {"data": {**data, "scale": 0.10000000149011612, "name": "whole"}}
    node = read_yaml(expected.encode(), "", Problems())
    found = messages(differences(result, "data", node, Position(""), "data", "A2"))
    assert found == [] if words is None else len(found) == 1 and words in found[0]


def test_only_a_whole_rule_set_must_place_every_architecture(tmp_path, write):
    text = "tables: {toy.size: {archs: [DAV_2201], outputs: {answer: 1}}}"
    assert tilerules.check(write(text)).problems == ()
    folder = copy_rules(tmp_path / "rules")
    (folder / "toy.yaml").write_text(text)
    assert any("toy.size does not place DAV_1001" in each for each in messages(tilerules.check(folder).problems))


def test_dependencies_come_from_parsed_calls(write):
    wrapped = table_text(
        output="|\n        (cosh\n        .size(shape=shape, dtype=dtype).max_bytes)", name="caller.size"
    )
    talking = write(table_text(name="talker.size") + "    about: Unlike cosh.factors.", "talker.yaml")
    replacing = write(
        table_text("a: 1", "a", name="replaced.size")
        + "architectures: {LAB: {like: DAV_2201, except: {replaced.size.a: cosh.factors(dtype=dtype).live_copies}}}",
        "replaced.yaml",
    )
    library = tilerules.load(write(wrapped), talking, replacing).library
    found = {table.name for table in library.tables_using(["cosh.factors"])}
    assert found == {"cosh.factors", "cosh.size", "caller.size", "replaced.size"}


def test_the_files_of_a_rule_set_have_a_total_limit(tmp_path):
    for number in range(1100):
        with (tmp_path / f"{number}.yaml").open("wb") as file:
            file.truncate(limits.FILE_BYTES)
    tracemalloc.start()
    try:
        for paths in ([tmp_path], sorted(tmp_path.iterdir())):
            with pytest.raises(tilerules.RuleError, match="bytes in all"):
                tilerules.load(*paths)
        assert tracemalloc.get_traced_memory()[1] < 3 * limits.TOTAL_BYTES
    finally:
        tracemalloc.stop()


WHOLE = """
tables:
  toy.op:
    archs: [DAV_2201]
    inputs: {n: int}
    templates:
      small:
        when: n < 10
        require: [{that: n > 0, message: n is zero}]
        outputs: {tiling_key: 1}
        struct: Small
        data:
          uint32 rows: n
          uint32 dims[4]: (n, 2)
          float32 scale: float32_div(1, n)
          inner: {struct: Inner, data: {uint32 m: 2 * n, uint32 k: 7}}
      large:
        outputs: {tiling_key: 2}
    examples:
      - {arch: A2, given: {n: 0}, refused: n is zero}
      - {arch: A2, given: {n: 10}, expect: {template: large, tiling_key: 2}}
      - arch: A2
        given: {n: 3}
        expect: {template: small, tiling_key: 1, data: {dims: [3, 2, 0], scale: 0.33333334, inner: {m: 6}}}
"""


def test_examples_of_a_whole_operator(write):
    report = tilerules.check(write(WHOLE))
    assert (report.problems, report.notices) == ((), ())
    for old, new in (
        ("template: small", "template: large"),
        ("{m: 6}", "{m: 7}"),
        ("3, 2, 0", "3, 1"),
        ("0.333", "0.4"),
    ):
        (problem,) = tilerules.check(write(WHOLE.replace(old, new))).problems
        assert "fix the rule or the example" in problem.message


def test_except_names_the_value_of_a_template(write):
    rules = tilerules.load(
        write(WHOLE + "architectures: {LAB: {like: DAV_2201, except: {toy.op.large.tiling_key: 5}}}")
    )
    assert [rules.evaluate("toy.op", arch="LAB", n=n).tiling_key for n in (3, 10)] == [1, 5]
