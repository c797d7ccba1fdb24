"""The nearest definition wins, and shipped text never sees a user's names."""

import json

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
    assert shadowing == [[name, "hides"] for name in ("later.common", "later.size", "GetLaterSize")]


TENSOR = {"arch": "DAV_2201", "shape": [1024], "dtype": "float16"}


def test_shipped_tables_answer_as_before_whatever_an_overlay_hides(write):
    path = write("""
        parts:
          elementwise.size: {values: {ten: 10}}
        tables:
          trunc.factors:
            include: [elementwise.size]
            archs: [DAV_2201]
            inputs: {dtype: dtype}
            outputs: {live_copies: ten * shipped.trunc.factors(dtype=dtype).live_copies, extra_bytes: 0}
            reproduces: [{functions: {GetTruncMaxMinTmpSize: live_copies}, parameters: [dtype: dtype]}]
          power.kernel: {archs: [DAV_2201], outputs: {touched_bytes: 1000000}}
          SoftMax.size: {archs: [DAV_2201], outputs: {answer: shipped.sin.factors(dtype=float16).live_copies}}
    """)
    rules, call = tilerules.load(path), {"arch": "DAV_2201", "dtype": "float16"}
    copies = tilerules.evaluate("trunc.factors", **call).live_copies
    assert (
        rules.evaluate("trunc.factors", **call).live_copies
        == rules.cann.GetTruncMaxMinTmpSize(**call)
        == 10 * copies
        > 0
    )
    assert rules.evaluate("shipped.trunc.factors", **call).live_copies == copies
    assert rules.evaluate("SoftMax.size", arch="A2").answer == tilerules.evaluate("sin.factors", **call).live_copies
    power = {"base_shape": [100], "exponent_shape": [100], **call}
    for table, given in (("trunc.size", TENSOR), ("softmax.size", TENSOR | {"shape": [8, 64]}), ("power.size", power)):
        assert rules.evaluate(table, **given).as_dict() == tilerules.evaluate(table, **given).as_dict()
    report = tilerules.check(path)
    hidden = {notice.message.split()[0] for notice in report.notices if " hides " in notice.message}
    assert not report.problems and hidden == {
        "elementwise.size",
        "trunc.factors",
        "GetTruncMaxMinTmpSize",
        "power.kernel",
    }


@pytest.mark.filterwarnings("ignore::tilerules.TilingWarning")
def test_an_overlay_that_hides_every_name_changes_no_shipped_answer(write):
    library = tilerules.load().library
    tables = library.all_tables()
    own = {"archs": ["DAV_2201"], "outputs": {"x": 1}}
    structs = {table.struct.name for table in tables if table.struct}
    sections = {
        "tables": {table.name: own for table in tables} | {f"my.{name}": own | {"struct": name} for name in structs},
        "parts": {name: {} for name in library.sources.entries("parts")},
        "structs": {name: {"fields": ["uint8 x"]} for name in library.sources.entries("structs")},
        "vendor_names": {name: {"type": "bool"} for name in library.sources.entries("vendor_names")},
    }
    hiding = tilerules.load(write(json.dumps(sections)))
    for table in tables:
        example = next(each for each in library.examples(table) if not each.refused)
        call = {"arch": example.arch, "as_vendor": example.as_vendor, **example.given}
        before, after = tilerules.evaluate(table.name, **call), hiding.evaluate(f"shipped.{table.name}", **call)
        assert {**after.as_dict(), "warnings": ()} == {**before.as_dict(), "warnings": ()}, table.name
    call = {"arch": "DAV_2201", "srcShape": [8, 1024], "dataTypeSize": 2, "isReuseSource": False}
    assert hiding.cann.GetSoftMaxMinTmpSize(**call) == 4416


def test_a_shipped_struct_nests_the_shipped_one_of_a_name(release, write):
    (release / "nested.yaml").write_text(f"""
parts: {{inner.part: {{struct: Inner, outputs: {{a: 1}}}}}}
structs: {{Outer: {{fields: [Inner inner, uint32 b]}}}}
tables:
  inner.tiling: {{include: [inner.part], archs: {EVERYWHERE}}}
  outer.tiling: {{archs: {EVERYWHERE}, struct: Outer, data: {{b: 2}}}}
""")
    before = bytes(tilerules.load().evaluate("outer.tiling", arch="A2"))
    for own in (
        "structs: {Inner: {fields: ['uint64 wide[9]']}}",
        "parts: {inner.part: {}}\ntables: {my.inner: {archs: [DAV_2201], struct: Inner, outputs: {a: 1, b: 2, c: 3}}}",
    ):
        assert bytes(tilerules.load(write(own)).evaluate("outer.tiling", arch="A2")) == before


def test_a_hidden_table_is_still_unsupported_where_it_was(write):
    rules = tilerules.load(write(table_text(name="op.abs")))
    assert rules.architectures("shipped.op.abs") == tilerules.load().architectures("op.abs")


PARTS = f"""
parts:
  later.scaled:
    needs: {{n: the count, spare: bytes on top}}
    values: {{spare: 1, twice(x): 2 * x, scaled: "twice(n) * base + spare + gcd(4, 6) + (50 if as_vendor else 0)"}}
  later.whole:
    include: [later.common, later.scaled]
    archs: {EVERYWHERE}
    inputs:
      n: int
      mode: {{type: [low, high], default: low}}
    require: [{{that: base == 100, message: the base is lost}}]
    ensure: [{{that: base == 100, message: the base is lost}}]
    outputs: {{total: scaled if mode == low else 0}}
  later.settled:
    include: [later.whole]
    values: {{spare: 4}}
  later.cases:
    include: [later.whole]
    templates:
      only: {{values: {{step: 7}}, outputs: {{stepped: step * n}}}}
"""


@pytest.mark.parametrize(
    ("part", "own", "total", "mine"),
    [
        # With n = 3 the part gives 2 * 3 * 100 + 1 + 2.
        ("whole", "values: {base: 5}, outputs: {mine: base + shipped.base}", 603, 105),
        ("whole", "inputs: {base: int = 5}, outputs: {mine: base}", 603, 5),
        ("whole", "values: {twice(x): 3 * x}, outputs: {mine: twice(n)}", 603, 9),
        ("whole", "values: {'gcd(a, b)': a + b}, outputs: {mine: 'gcd(4, 6)'}", 603, 10),
        ("whole", "values: {as_vendor: true}, outputs: {mine: 1 if as_vendor else 0}", 603, 1),
        ("whole", "inputs: {as_vendor: bool = true}, outputs: {mine: 1 if as_vendor else 0}", 603, 1),
        ("whole", "values: {mode: 8, low: 9}, outputs: {mine: mode + low}", 603, 17),
        ("whole", "inputs: {way: {type: [base, b], default: base}}, outputs: {mine: 1 if way == base else 0}", 603, 1),
        ("whole", "outputs: {total: shipped.total + 1, mine: total}", 604, 604),
        ("whole", "templates: {one: {values: {base: 5}, outputs: {mine: base}}}", 603, 5),
        ("whole", "values: {spare: 11}, outputs: {mine: spare}", 613, 11),  # the part asks for it
        ("settled", "values: {spare: 11}, outputs: {mine: spare}", 606, 11),  # and another has answered
        ("cases", "values: {step: 2}, outputs: {mine: step}, ensure: [{that: step == 2, message: m}]", 603, 2),
    ],
)
def test_a_table_hides_the_names_of_a_shipped_part(release, write, part, own, total, mine):
    (release / "parts.yaml").write_text(PARTS)
    rules = tilerules.load(write(f"tables: {{my.size: {{include: [later.{part}], {own}}}}}"))
    for result in (rules.evaluate("my.size", arch="A2", n=3), rules.compile("my.size", arch="A2")(n=3)):
        assert (result.total, result.mine) == (total, mine)


def test_except_tells_a_hidden_value_from_the_one_that_hides_it(release, write):
    (release / "parts.yaml").write_text(PARTS)
    path = write("""
        tables:
          my.size: {include: [later.whole], values: {base: 5, scaled: 6}, outputs: {mine: base + scaled}}
        architectures:
          PART: {like: DAV_2201, except: {later.scaled.scaled: base + 1}}
          OWN: {like: DAV_2201, except: {my.size.scaled: base + 10}}
    """)
    rules = tilerules.load(path)
    results = [rules.evaluate("my.size", arch=arch, n=3) for arch in ("PART", "OWN")]
    assert [(each.total, each.mine) for each in results] == [(101, 11), (603, 20)]
    assert any("base hides the one of later.common" in each.message for each in tilerules.check(path).notices)


def test_two_definitions_by_a_user_are_still_a_mistake(write):
    with pytest.raises(tilerules.RuleError, match="trunc.size is already defined at .*one.yaml"):
        tilerules.load(*(write(table_text(name="trunc.size"), name) for name in ("one.yaml", "two.yaml")))
    with pytest.raises(tilerules.RuleError, match="unknown table 'shipped.toy.size'"):
        tilerules.load(write(table_text(output="shipped.toy.size(n=n).answer")))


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
    assert answer(rules, "own.size") == 203
    assert [answer(rules, "later.size", arch) for arch in ("BY_PART", "BY_TABLE", "BY_MODEL")] == [13, 23, 23]
    with pytest.raises(tilerules.RuleError, match="already replaced"):
        tilerules.load(write(text.replace("floor: 10", "floor: 10, later.common.base: 11")))


def test_a_value_that_shadows_a_later_dtype_is_pointed_out(release, write):
    (release / "more.yaml").write_text("dtypes: {int128: 16}")
    path = write(table_text("int128: 5", "n + int128", inputs="{n: int}"))
    assert answer(tilerules.load(path), "toy.size") == 8
    report = tilerules.check(path)
    assert report.problems == () and "int128 hides the dtype" in report.notices[0].message


def test_a_value_that_shadows_a_later_built_in_is_pointed_out(write):
    path = write(table_text("gcd(a, b): a + b\nsum: 5", "gcd(n, sum)", inputs="{n: int}"))
    assert answer(tilerules.load(path), "toy.size") == 8
    report = tilerules.check(path)
    assert report.problems == () and [each.message.split()[0] for each in report.notices] == ["gcd", "sum"]


@pytest.mark.parametrize("own", ["inputs: {n: int, max: int = 1, len: int = 2}", "values: {max(a): 1, len(a): 2}"])
def test_a_built_in_s_name_is_free_and_the_engine_s_formulas_keep_the_built_in(write, own):
    is_input = own.startswith("inputs")
    path = write(f"""
        tables:
          my.size:
            archs: [DAV_2201]
            {own}
            {"" if is_input else "inputs: {n: int}"}
            outputs:
              mine: {"max + len" if is_input else "max(n) + len(n)"}
              scratch: softmax.size(shape=(8, n), dtype=float16).min_bytes
              rows:
                largest: {{from: 1, to: n}}
                ub_bytes: 6400
                buffers: {{x: {{shape: [candidate, 32], dtype: float16}}}}
    """)
    rules = tilerules.load(path)
    for result in (rules.evaluate("my.size", arch="A2", n=1024), rules.compile("my.size", arch="A2")(n=1024)):
        assert (result.mine, result.scratch, result.rows) == (3, 4416, 100)
