"""What a later release adds or renames must not disturb an overlay that was written before it."""

import pytest

import tilerules
from conftest import ARCHS, copy_rules, table_text

EVERYWHERE = f"[{', '.join(ARCHS)}]"
LATER = f"""
parts:
  later.common:
    values: {{base: 100}}
tables:
  later.size:
    include: [later.common]
    archs: {EVERYWHERE}
    inputs: {{n: int}}
    outputs: {{answer: base + n}}
    reproduces: [{{functions: {{GetLaterSize: answer}}, parameters: [n: int]}}]
  user.size:
    archs: {EVERYWHERE}
    inputs: {{n: int}}
    outputs: {{answer: 2 * later.size(n=n).answer}}
examples:
  later.size:
    - {{arch: DAV_2201, given: {{n: 1}}, expect: {{answer: 101}}}}
"""
EARLIER = """
parts:
  later.common:
    values: {base: 7}
tables:
  later.size:
    include: [later.common]
    archs: [DAV_2201]
    inputs: {n: int}
    outputs: {answer: base * n}
    reproduces: [{functions: {GetLaterSize: answer}, parameters: {n: int}, inputs: {n: n}}]
  both.size:
    archs: [DAV_2201]
    inputs: {n: int}
    outputs: {answer: later.size(n=n).answer + user.size(n=n).answer}
architectures:
  LAB: {like: DAV_2201, except: {later.common.base: 8}}
"""
RENAMED = """
renamed:
  sooner.size: later.size
  sooner.common: later.common
  later.common.floor: base
"""


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Shipped rules that hold more than today's."""
    folder = copy_rules(tmp_path / "release")
    (folder / "later.yaml").write_text(LATER)
    (folder / "names.yaml").write_text(RENAMED)
    monkeypatch.setattr("tilerules.loading.files.data_folder", lambda name: folder)
    return folder


def answer(rules, table, arch="DAV_2201"):
    return rules.evaluate(table, arch=arch, n=3).answer


def test_an_overlay_shadows_a_later_table_part_and_function(release, write):
    rules = tilerules.load(write(EARLIER))
    assert (answer(rules, "later.size"), answer(rules, "later.size", "LAB")) == (21, 24)
    assert rules.cann.GetLaterSize(arch="DAV_2201", n=3) == 21
    assert answer(rules, "user.size") == answer(rules, "user.size", "LAB") == 206
    assert (answer(rules, "both.size"), answer(rules, "shipped.later.size")) == (227, 103)


@pytest.mark.parametrize("whole", [False, True])
def test_check_points_out_shadowing_without_failing(release, write, whole):
    report = tilerules.check(*[release] * whole, write(EARLIER))
    assert report.problems == () and report.examples == whole
    shadowing = [notice.message.split()[:2] for notice in report.notices]
    assert shadowing == [[name, "shadows"] for name in ("later.common", "later.size", "GetLaterSize")]


def test_without_a_record_every_name_is_reserved(release, write):
    (release / "reserved.yaml").unlink()
    with pytest.raises(tilerules.RuleError, match=r"later\.size is already defined"):
        tilerules.load(write(EARLIER))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("parts: {elementwise.size: {}}", "already defined"),
        ("reserved: {tables: mine.size}", "only a whole rule set"),
    ],
)
def test_released_names_stay_reserved(write, text, words):
    with pytest.raises(tilerules.RuleError, match=words):
        tilerules.load(write(text))


def test_an_overlay_does_not_capture_a_spelling_of_a_shipped_table(write):
    own = table_text(inputs="{n: int}", name="SoftMax.size")
    own += "    reproduces: [{functions: {GetMine: answer}, parameters: [n: int]}]\n"
    caller = write(table_text(inputs="{n: int}", output="SoftMax.size(n=n).answer + 1"), "caller.yaml")
    rules = tilerules.load(write(own), caller)
    given = {"arch": "DAV_2201", "shape": [8, 1024], "dtype": "float16"}
    assert rules.evaluate("SoftMax.size", **given) == tilerules.evaluate("softmax.size", **given)
    assert (answer(rules, "overlay.SoftMax.size"), answer(rules, "toy.size")) == (3, 4)
    assert rules.cann.GetMine(arch="DAV_2201", n=3) == 3
    report = tilerules.check(write(own))
    assert report.problems == () and "means the shipped softmax.size" in report.notices[0].message


def test_former_names_of_tables_parts_and_values(release, write):
    text = """
        tables:
          own.size:
            include: [sooner.common]
            archs: [DAV_2201]
            inputs: {n: int}
            outputs: {answer: floor + sooner.size(n=n).answer}
        architectures:
          BY_PART: {like: DAV_2201, except: {sooner.common.floor: 10}}
          BY_TABLE: {like: DAV_2201, except: {sooner.size.floor: 20}}
          BY_MODEL: {like: DAV_2201, like_for: {sooner.size: BY_TABLE}}
    """
    rules = tilerules.load(write(text))
    assert (answer(rules, "Sooner.size"), answer(rules, "own.size")) == (103, 203)
    assert [answer(rules, "later.size", arch) for arch in ("BY_PART", "BY_TABLE", "BY_MODEL")] == [13, 23, 23]
    with pytest.raises(tilerules.RuleError, match="already replaced"):
        tilerules.load(write(text.replace("floor: 10", "floor: 10, later.common.base: 11")))


def test_a_value_that_shadows_a_later_dtype_is_pointed_out(release, write):
    (release / "more.yaml").write_text("dtypes: {int128: 16}")
    path = write(table_text("int128: 5", "n + int128", inputs="{n: int}"))
    assert answer(tilerules.load(path), "toy.size") == 8
    report = tilerules.check(path)
    assert report.problems == () and "int128 shadows the dtype" in report.notices[0].message


def test_a_value_that_shadows_a_later_built_in_is_pointed_out(write):
    path = write(table_text("gcd(a, b): a + b\nsum: 5", "gcd(n, sum)", inputs="{n: int}"))
    assert answer(tilerules.load(path), "toy.size") == 8
    report = tilerules.check(path)
    assert report.problems == () and [each.message.split()[0] for each in report.notices] == ["gcd", "sum"]
