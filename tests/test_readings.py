"""The safe reading and the vendor's, promises, and what a call of another table refuses."""

import inspect
import warnings

import pytest

import tilerules
from conftest import table_text
from tilerules import InputError, RuleError, TilingWarning

RULES = """
tables:
  my.size:
    archs: [DAV_1001, DAV_2201, DAV_3510]
    no_kernel: [DAV_1001]
    inputs: {n: int}
    require:
      - {that: n > 0, message: there are no rows, vendor: warns}
    warn:
      - {unless: n < 8, message: the kernel writes more, vendor: warns}
    outputs:
      min_bytes: 8 if as_vendor else max(8, n)
  my.wrapper:
    archs: [DAV_2201]
    inputs: {n: int}
    outputs:
      inherited: my.size(n=n).min_bytes
      vendors: my.size(n=n, as_vendor=true).min_bytes
  my.own_input:
    archs: [DAV_2201]
    inputs: {as_vendor: int}
    outputs: {twice: 2 * as_vendor, size: my.size(n=100).min_bytes}
  my.own_value:
    archs: [DAV_2201]
    values: {as_vendor: 21}
    outputs: {twice: 2 * as_vendor, size: my.size(n=100).min_bytes}
  my.split:
    archs: [DAV_2201]
    inputs: {rows: int}
    ensure:
      - that: 4 * share >= rows
        message: the cores do not cover the {rows} rows
    templates:
      few:
        when: rows < 100
        require: [{that: rows != 7, message: seven is not allowed}]
        outputs: {share: rows // 4}
        struct: Few
        data: {uint8 small: 3 * rows, "int16 pair[3]": "(rows, 1)", inner: {struct: Inner, data: {x: rows + 1}}}
      many:
        warn: [{unless: rows < 1000, message: that is a lot}]
        ensure: [{that: rows != 404, message: not found}]
        outputs: {share: "ceil_div(rows, 4)", left: 2000 - rows}
        struct: Many
        data: {wide: rows}
  my.outer:
    archs: [DAV_2201]
    inputs: {rows: signed int}
    outputs: {share: my.split(rows=rows).share}
  my.reader:
    archs: [DAV_2201]
    inputs: {rows: int}
    outputs:
      small: my.split(rows=rows).data.small
      total: sum(my.split(rows=rows).data.pair) + my.split(rows=rows).data.inner.x
"""


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    path = tmp_path_factory.mktemp("readings") / "my.yaml"
    path.write_text(RULES)
    return tilerules.load(path)


@pytest.fixture(params=["evaluate", "compile", "explain"])
def call(request, rules):
    def run(table, arch="A2", as_vendor=False, **inputs):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", TilingWarning)
            if request.param == "compile":
                return rules.compile(table, arch=arch, as_vendor=as_vendor)(**inputs)
            found = getattr(rules, request.param)(table, arch=arch, as_vendor=as_vendor, **inputs)
        return getattr(found, "result", found)

    return run


def test_the_default_is_safe_and_the_vendor_reading_warns(call):
    safe, vendor = call("my.size", n=100), call("my.size", n=100, as_vendor=True)
    assert (safe.min_bytes, safe.warnings) == (100, ())
    assert (vendor.min_bytes, vendor.warnings) == (8, ("my.size: the kernel writes more",))
    with pytest.raises(InputError, match="there are no rows"):
        call("my.size", n=0)
    assert call("my.size", n=0, as_vendor=True).warnings == ("my.size: there are no rows",)


@pytest.mark.parametrize("name", ["evaluate", "explain", "compile", "export"])
def test_the_api_shows_the_keyword(name):
    assert "as_vendor" in inspect.signature(getattr(tilerules, name)).parameters


def test_an_architecture_with_no_kernel_is_refused(call):
    with pytest.raises(InputError, match="no such kernel on DAV_1001.*there is one on DAV_2201 and DAV_3510"):
        call("my.size", "DAV_1001", n=1)
    assert "no such kernel" in call("my.size", "DAV_1001", n=1, as_vendor=True).warnings[0]


def test_a_called_table_inherits_the_reading_unless_the_call_sets_it(call):
    assert call("my.wrapper", n=100) == {"inherited": 100, "vendors": 8}
    assert call("my.wrapper", n=100, as_vendor=True) == {"inherited": 8, "vendors": 8}


def test_a_name_of_ones_own_keeps_its_meaning(rules):
    assert rules.evaluate("my.own_input", arch="A2", as_vendor=5) == {"twice": 10, "size": 100}
    assert rules.compile("my.own_input", arch="A2")(as_vendor=5) == {"twice": 10, "size": 100}
    assert rules.evaluate("my.own_value", arch="A2") == {"twice": 42, "size": 100}
    assert rules.evaluate("my.own_value", arch="A2", as_vendor=True) == {"twice": 42, "size": 8}


def test_a_broken_promise_blames_the_table(call):
    assert call("my.split", rows=8).share == 2
    with pytest.raises(InputError, match="do not cover the 9 rows; the table my.split is at fault, not the caller"):
        call("my.split", rows=9)
    with pytest.raises(InputError, match="a promise is broken: not found"):
        call("my.split", rows=404)
    with pytest.raises(InputError, match="seven is not allowed$"):
        call("my.split", rows=7)


def test_a_call_refuses_exactly_where_the_table_alone_does(call):
    def share(table, rows):
        try:
            return call(table, rows=rows).share
        except InputError:
            return None

    # A negative input, a `require`, both promises, a field past its type, and an output that the caller never reads.
    wanted = {-4: None, 7: None, 8: 2, 9: None, 84: 21, 88: None, 101: 26, 404: None, 2000: 500, 2001: None}
    for table in ("my.split", "my.outer"):
        assert {rows: share(table, rows) for rows in wanted} == wanted


def test_a_called_tables_data_can_be_read(call):
    assert call("my.reader", rows=8) == {"small": 24, "total": 8 + 1 + 9}
    with pytest.raises(InputError, match="the template many of my.split gives no data.small"):
        call("my.reader", rows=200)


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("my.split(rows=n).data.smal", "no number or array smal; did you mean small"),
        ("my.split(rows=n).data", "read a field"),
        ("my.size(n=n, as_vendor=n > 1).min_bytes", "cannot depend on the inputs"),
    ],
)
def test_mistakes_in_a_call(write, formula, words):
    text = f"{RULES}  my.bad:\n    archs: [DAV_2201]\n    inputs: {{n: int}}\n    outputs:\n      x: {formula}\n"
    with pytest.raises(RuleError, match=words):
        tilerules.load(write(text))


def test_sibling_calls_do_not_count_as_a_chain(write):
    call = "log_softmax.tiling(shape=(8, 64 * {}), dtype=dtype, workspace_bytes=65536)"
    fields = "".join(f"      part{n}: {call.format(n)}\n" for n in range(1, 13))
    text = "tables:\n  my.many:\n    archs: [DAV_2201]\n    inputs: {dtype: dtype}\n    struct: Many\n    data:\n"
    data = tilerules.load(write(text + fields)).evaluate("my.many", arch="A2", dtype="float16").data
    assert [part.srcK for part in data.values()] == [64 * n for n in range(1, 13)]


def test_a_rule_can_ask_whether_a_fact_is_known(write):
    rules = tilerules.load(
        write(table_text(output="chip.vector_cores if given(chip.vector_cores) else 1", inputs="{}"))
    )
    assert [rules.evaluate("toy.size", arch=arch).answer for arch in ("910B1", "910B3", "A2")] == [48, 40, 1]
