"""Files in the older forms. Each figure is derived beside it, and is also what the release gave."""

import pytest

import tilerules

SIZE = "  my.size: {archs: [DAV_2201, DAV_3510], inputs: {n: int}, outputs: {min_bytes: n, max_bytes: 2 * n}, MORE}\n"


def size(more=""):
    return SIZE.replace("MORE", more)


def kernel(touched, inputs="{n: int}", name="my.kernel", archs="DAV_2201"):
    return f"  {name}: {{archs: [{archs}], inputs: {inputs}, outputs: {{touched_bytes: '{touched}'}}}}\n"


def tiling(more):
    inputs, rows = "{n: int, workspace_bytes: int}", "workspace_bytes // (2 * n)"
    return f"  my.tiling: {{archs: [DAV_2201], inputs: {inputs}, outputs: {{rows: {rows}}}, {more}}}\n"


USER = """  op.user:
    archs: [DAV_2201]
    outputs:
      n: {largest: {from: 1, to: 2000}, ub_bytes: 1000, scratch: [{table: my.size, n: candidate}]}
"""


def fitted(rules, arch="DAV_2201", strict=False, **entry):
    scratch = {"table": "my.size", "n": "n"} if "table" not in entry else {}
    plan = {"vary": {"n": {"from": 1, "to": 2000}}, "ub_bytes": 1000, "scratch": [scratch | entry]}
    return tilerules.fit(plan, arch=arch, rules=rules, strict=strict)


@pytest.mark.parametrize(
    ("tables", "most"),
    [
        (size(), 1000),
        (size() + kernel("4 * n"), 250),
        (size() + kernel("n // 2"), 1000),
        (size() + kernel("my.size(n=n).max_bytes + 100"), 450),
        (size() + kernel("5 * n", archs="DAV_3510"), 1000),
        (size() + kernel("k * n", "{n: int, k: int = 8}"), 125),
        (size().replace("{n: int}", "{n: int, k: int = 10}") + kernel("k * n", "{n: int, k: int = 1}"), 100),
        (size().replace("{n: int}", "{n: int, as_vendor: bool = true}") + kernel("4 * n"), 250),
        (size("values: {as_vendor: true}, require: [{that: as_vendor, message: m}]") + kernel("4 * n"), 250),
        (size("templates: {big: {when: n > 100, outputs: {min_bytes: 5 * n}}, small: {}}") + kernel("4 * n"), 200),
        (size("templates: {big: {when: n > 100, outputs: {min_bytes: 3 * n}}, small: {}}") + kernel("4 * n"), 250),
        (size() + kernel("4 * n if as_vendor else 0", "{n: int, as_vendor: bool = true}"), 250),
        (size("warn: [{unless: n % 7 == 0, message: m, in_fit: refused}]"), 994),
        (size() + tiling("tile_rows: rows"), 500),
        (size() + tiling("warn: [{unless: rows >= 5, message: m, in_fit: refused}]"), 100),
        (size() + tiling("tile_rows: rows, values: {safe_workspace_bytes: 'align_down(workspace_bytes, 600)'}"), 300),
        (size() + tiling("tile_rows: rows, values: {safe_workspace_bytes: 2 * workspace_bytes}"), 500),
        (size() + tiling("include: [my.rows]") + USER + "parts: {my.rows: {tile_rows: rows}}\n", 500),
    ],
)
def test_what_spoke_to_fit_still_does(write, tables, most):
    rules = tilerules.load(write("tables:\n" + tables + ("" if USER in tables else USER)))
    assert fitted(rules).tile == {"n": most}
    assert rules.evaluate("op.user", arch="DAV_2201").n == rules.compile("op.user", arch="DAV_2201")().n == most
    assert rules.evaluate("op.user", arch="DAV_2201", as_vendor=True).n == most


def test_the_tables_answer_as_they_did(write):
    warn = "warn: [{unless: n < 5, message: it writes more, in_fit: covered}]"
    rules = tilerules.load(write("tables:\n" + size(warn) + kernel("4 * n") + tiling("tile_rows: rows")))
    with pytest.warns(tilerules.TilingWarning, match="it writes more"):
        assert rules.evaluate("my.size", arch="DAV_2201", n=9).min_bytes == 9
    assert rules.evaluate("my.tiling", arch="DAV_2201", n=9, workspace_bytes=0).rows == 0
    # The warning is dropped only where the kernel is budgeted.
    assert [fitted(rules, arch, strict=True).tile["n"] for arch in ("DAV_2201", "DAV_3510")] == [250, 4]


def test_an_except_reaches_the_size_under_its_kernel(write):
    lab = (
        "architectures: {LAB: {like: DAV_2201, except: {my.size.min_bytes: MIN}}}\ntables:\n" + size() + kernel("4 * n")
    )
    found = [fitted(tilerules.load(write(lab.replace("MIN", least))), "LAB").tile["n"] for least in ("n", "8 * n")]
    assert found == [250, 125]


def test_a_kernel_for_a_shipped_size_counts_in_a_tile_alone(write):
    rules = tilerules.load(write("tables:\n" + kernel("50 * prod(shape)", "{shape: shape}", "gelu.kernel")))
    given = {"arch": "DAV_2201", "shape": [100], "dtype": "float32"}
    assert rules.evaluate("gelu.size", **given) == tilerules.evaluate("gelu.size", **given)
    assert fitted(rules, table="gelu.size", shape=["n"], dtype="float32").tile == {"n": 20}


def test_fallback_warns_only_where_no_support_is_stated(write):
    more = "support: {DAV_2201: any}, warn: [{unless: n < 5, message: too many, fallback: true}]"
    path = write("architectures: {LAB: {like: DAV_2201}}\ntables:\n" + size(more))
    rules = tilerules.load(path)
    assert not any(rules.evaluate("my.size", arch=arch, n=9).warnings for arch in ("DAV_2201", "LAB"))
    with pytest.warns(tilerules.TilingWarning, match="too many"):
        rules.evaluate("my.size", arch="DAV_3510", n=9)
    assert tilerules.check(path).problems == ()


FLASH = """
    tables:
      my.calling:
        archs: [DAV_2201]
        outputs:
          min_bytes: softmax_flash_v2.size(shape=(8, 512), dtype=float32, NAME=true).min_bytes
      my.including:
        include: [softmax_flash_v2.common]
        archs: [DAV_2201]
        outputs: {flag: NAME}
        examples:
          - {arch: DAV_2201, given: {shape: [8, 512], dtype: float32, NAME: true}, expect: {flag: true}}
      my.fitting:
        archs: [DAV_2201]
        outputs:
          rows:
            largest: {from: 1, to: 9999}
            scratch: [{table: softmax_flash_v2.size, use: max, shape: [candidate, 64], dtype: float32, NAME: true}]
    architectures:
      LAB:
        like: DAV_2201
        except: {softmax_flash_v2.size.NAME: true, my.including.flag: not NAME}
"""


def test_a_former_name_means_today_s_wherever_a_file_has_it(write):
    def answers(name):
        path = write(FLASH.replace("NAME", name))
        assert tilerules.check(path).problems == ()
        rules, given = tilerules.load(path), {"shape": [8, 512], "dtype": "float32"}
        plan = {"scratch": [{"table": "softmax_flash_v2.size", **given, name: True}]}
        return [
            rules.evaluate("my.calling", arch="DAV_2201").min_bytes,
            rules.evaluate("softmax_flash_v2.size", arch="LAB", **given).min_bytes,
            tilerules.fit(plan, arch="A2").scratch_bytes,
            rules.evaluate("my.including", arch="LAB", **given).flag,
            rules.evaluate("my.fitting", arch="Ascend910B3").rows,
        ]

    former = answers("broadcast_output")
    assert former == answers("compact_stats") and former[:4] == [2304, 2304, 2304, True]


def test_a_caller_is_told_the_inputs_of_today():
    with pytest.raises(tilerules.InputError, match="unknown input 'broadcast_output'.*compact_stats"):
        tilerules.evaluate("softmax_flash_v2.size", arch="A2", shape=[8, 64], dtype="fp32", broadcast_output=True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("tables:\n" + size("tile_rows: row"), "'row' is not an output"),
        ("tables:\n" + size("tile_rows: [1]"), "tile_rows"),
        ("tables:\n" + size("warn: [{unless: n > 0, message: m, in_fit: maybe}]"), "in_fit"),
        ("tables:\n" + size("warn: [{unless: n > 0, message: m, in_fit: [1], fallback: {}}]"), "in_fit"),
        ("renamed: {my.size.old: new}\ntables:\n" + size(), "my.size has no new"),
        ("renamed: {my.size.old: {warn: w}}\ntables:\n" + size(), "expected"),
    ],
)
def test_a_mistake_in_an_older_form_is_reported(write, text, words):
    with pytest.raises(tilerules.RuleError, match=words):
        tilerules.load(write(text))
