"""Which tables an entry of `scratch` stands for, however it names them. `fit` and `diff` must agree on that."""

import pytest

import tilerules
from tilerules import InputError

BASE = """
base: true
architectures: {A: {api_reserve_bytes: 64}}
chips:
  A1: {arch: A, ub_bytes: 4096, vector_cores: 2}
  A2: {arch: A, ub_bytes: 8192, vector_cores: 2}
dtypes: {float16: 2, float32: 4}
"""


def table(name, outputs, more="", archs="A"):
    return f"  {name}: {{archs: [{archs}], inputs: {{n: int}}, outputs: {{{outputs}}}, {more}}}\n"


def size(name, archs="A"):
    return table(name, "min_bytes: n, max_bytes: n", archs=archs)


def user(scratch, more=""):
    rows = f"largest: {{from: 1, to: n}}, scratch: [{{table: {scratch}, n: candidate}}], otherwise: 0, {more}"
    return table("op.user", "x: rows", f"values: {{rows: {{{rows}}}}}")


def verdict(write, text, old, new, name):
    assert old in text
    for side, stated in (("old", text), ("new", text.replace(old, new))):
        write(BASE, f"{side}/architectures.yaml")
        folder = write("tables:\n" + stated, f"{side}/own.yaml").parent
    report = tilerules.diff(folder.parent / "old", folder)
    return {finding.verdict for finding in report.findings if finding.table == name}


@pytest.mark.parametrize(("name", "typed"), [("my.size", "My.Size"), ("helper", "helper"), ("helper", "HELPER")])
def test_a_table_is_a_dependency_however_it_is_typed(write, name, typed):
    write("tables:\n" + size(name) + user(typed), "rules/own.yaml")
    library = tilerules.load(write(BASE, "rules/architectures.yaml").parent).library
    assert {found.name for found in library.tables_using([name])} == {name, "op.user"}


@pytest.mark.parametrize("typed", ["my.size", "MY.size"])
def test_a_change_of_the_kernel_reaches_the_tile(write, typed):
    text = size("my.size") + table("my.kernel", "touched_bytes: 2 * n") + user(typed)
    assert verdict(write, text, "2 * n", "4 * n", "op.user") == {"changed"}


def test_a_shadowed_operator_keeps_its_kernel(write):
    write(
        "tables:\n" + size("my.size") + table("my.kernel", "touched_bytes: 4 * n") + user("my.size"), "rules/own.yaml"
    )
    rules = tilerules.load(write(BASE, "rules/architectures.yaml").parent, write("tables:\n" + size("my.size")))
    # Derived: (4096 - 64) // 4.
    assert rules.evaluate("op.user", arch="A1", n=9999).x == 1008
    plan = {"arch": "A1", "vary": {"n": {"from": 1, "to": 9999}}, "scratch": [{"table": "shipped.my.size", "n": "n"}]}
    assert tilerules.fit(plan, rules=rules).tile == {"n": 1008}


def test_a_shipped_kernel_with_other_inputs_leaves_an_overlays_table_alone(write):
    rules = tilerules.load(write("tables:\n" + size("reduce_max.own_size", "DAV_3510")))
    plan = {"arch": "DAV_3510", "ub_bytes": 4096, "scratch": [{"table": "reduce_max.own_size", "n": 512}]}
    assert tilerules.fit(plan, rules=rules).scratch_bytes == 512


def test_a_callees_refusal_of_its_budget_reaches_the_caller(write):
    text = size("my.size") + user("my.size", "ub_bytes: 4000").replace("to: n", "to: 8")
    text += table("op.outer", "y: op.user(n=n).x")
    assert verdict(write, text, "ub_bytes: 4000", "ub_bytes: 9000", "op.outer") == {"changed"}


def test_a_stated_budget_is_compared_on_every_chip(write):
    """Only A1 has less UB than the new budget."""
    text = size("my.size") + user("my.size", "ub_bytes: 4000").replace("to: n", "to: 8")
    assert verdict(write, text, "ub_bytes: 4000", "ub_bytes: 5000", "op.user") == {"changed"}


@pytest.mark.parametrize("declared", ["bool = false", "bool"])
def test_a_kernel_takes_the_defaults_of_its_size(write, declared):
    kernel = table("my.kernel", "touched_bytes: 9 * n if wide else 0", archs="DAV_3510")
    text = size("my.size", "DAV_3510").replace("n: int", "n: int, wide: bool = true")
    rules = tilerules.load(write("tables:\n" + text + kernel.replace("n: int", f"n: int, wide: {declared}")))
    for given, need in (({}, 900), ({"wide": False}, 100)):
        plan = {"arch": "DAV_3510", "ub_bytes": 512, "scratch": [{"table": "my.size", "n": 100, **given}]}
        found = tilerules.fit(plan, rules=rules)
        assert (found.fits, found.scratch_bytes) == (need <= 512, need)


WRAPPED = """
tables:
  wrapped.size:
    archs: [DAV_3510]
    inputs: {shape: shape}
    outputs:
      min_bytes: reduce_max.size(shape=shape, dtype=float32, pattern=AR).min_bytes
      max_bytes: min_bytes
  my.rows:
    archs: [DAV_3510]
    outputs:
      rows:
        largest: {from: 1, to: 4096}
        buffers: {x: {shape: [candidate, 1024], dtype: float32}}
        scratch: [{table: wrapped.size, shape: [candidate, 1024]}]
"""


@pytest.mark.parametrize("as_vendor", [False, True])
def test_a_table_of_ones_own_is_as_safe_as_the_one_that_it_wraps(write, as_vendor):
    # A row takes 4096 bytes, and the kernel writes 2048 for it. The vendor's 256 would allow 58 rows.
    rules = tilerules.load(write(WRAPPED))
    assert rules.evaluate("my.rows", arch="Ascend950PR_9599", as_vendor=as_vendor).rows == 253952 // 6144 == 41


def operator(size="", tiling=""):
    rows = "largest: {from: 1, to: 300}, scratch: [{table: my.size, n: candidate}]"
    text = table("my.size", "min_bytes: n * 32, max_bytes: n * 64", size, "DAV_2201")
    text += table("my.tiling", "tiling_key: 1", tiling, "DAV_2201") if tiling else ""
    return "tables:\n" + text + table("my.rows", f"rows: {{{rows}}}", archs="DAV_2201")


def templates(when, check):
    return f"templates: {{some: {{when: {when}, {check}, outputs: {{key: 1}}}}, rest: {{outputs: {{key: 0}}}}}}"


PLAN = {"arch": "910B3", "vary": {"n": {"from": 1, "to": 300}}, "scratch": [{"table": "my.size", "n": "n"}]}


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (operator(tiling="struct: MyTiling, data: {uint8 repeats: n}"), 255),
        (operator(templates("n < 100", "require: [{that: n <= 64, message: overruns}]")), 300),
        (operator(templates("n > 100", "require: [{that: n <= 200, message: overruns}]")), 200),
        (operator("ensure: [{that: n % 7 == 0, message: broken}]"), 294),
        (operator("values: {spare: 250 - n}").replace("min_bytes:", "left: spare, min_bytes:"), 250),
    ],
    ids=["a field overflows", "another template's check", "a template's check", "a promise", "an output is negative"],
)
def test_a_tile_passes_exactly_where_its_calls_would(write, text, rows):
    rules = tilerules.load(write(text))
    assert tilerules.fit(PLAN, rules=rules).tile == {"n": rows}
    assert rules.evaluate("my.rows", arch="910B3", n=0).rows == rules.compile("my.rows", arch="910B3")(n=0).rows == rows
    if rows < 300:
        with pytest.raises(InputError):
            rules.evaluate("my.tiling" if "my.tiling" in text else "my.size", arch="910B3", n=rows + 1)


def test_a_templates_warning_counts(write):
    rules = tilerules.load(write(operator(templates("n > 100", "warn: [{unless: n <= 200, message: overruns}]"))))
    with pytest.warns(tilerules.TilingWarning, match="my.size: overruns"):
        assert tilerules.fit(PLAN, rules=rules).tile == {"n": 300}
    answer = tilerules.fit(PLAN, rules=rules, strict=True)
    assert (answer.tile, answer.limits) == ({"n": 200}, ("n = 201 is refused (my.size: overruns)",))
