"""Which tables an entry of `scratch` stands for, however it names them. `fit` and `diff` must agree on that."""

import pytest

import tilerules

BASE = """
base: true
architectures: {A: {api_reserve_bytes: 64}}
chips:
  A1: {arch: A, ub_bytes: 4096, vector_cores: 2}
  A2: {arch: A, ub_bytes: 8192, vector_cores: 2}
dtypes: {float16: 2, float32: 4}
reserved: {tables: first.size}
renamed: {former.size: my.size}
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


@pytest.mark.parametrize("typed", ["my.size", "MY.size", "former.size", "Former.Size"])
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


def test_a_callees_warning_about_its_budget_reaches_the_caller(write):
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


def test_fit_warns_where_a_table_of_ones_own_hides_a_kernel(write):
    text = """
    tables:
      wrapped.size:
        archs: [DAV_2201, DAV_3510]
        inputs: {shape: shape}
        outputs:
          min_bytes: reduce_max.size(shape=shape, dtype=float32, pattern=AR).min_bytes
          max_bytes: min_bytes
    """
    rules = tilerules.load(write(text))
    plan = {"scratch": [{"table": "wrapped.size", "shape": [8, 1024]}]}
    with pytest.warns(tilerules.TilingWarning, match="wrapped.size: it calls reduce_max.size, whose kernel may write"):
        tilerules.fit(plan, arch="A5", rules=rules)
    assert not tilerules.fit(plan, arch="A5", rules=rules, strict=True).fits
    assert tilerules.fit(plan, arch="A2", rules=rules, strict=True).fits  # no kernel overruns there
