"""Each kind of thing that a comparison must see, on small rule sets of its own."""

import contextlib
import itertools
import json
import shlex
import signal
import subprocess
import sys
import textwrap
import threading

import pytest

import tilerules
from tilerules import limits
from tilerules.backends.z3 import query
from tilerules.tools.diff import solver

BASE = """
base: true
architectures:
  A: {api_reserve_bytes: 64}
  B: {aliases: [b-vec]}
chips:
  A1: {arch: A, family: Small, ub_bytes: 4096, vector_cores: 2}
  A2: {arch: A, ub_bytes: 4096, vector_cores: 4}
  B1: {arch: B, ub_bytes: 8192, vector_cores: 2}
  B2: {arch: B, ub_bytes: 8192, vector_cores: 4}
dtypes: {float16: 2, float32: 4}
"""
NEEDLE = "n * 7 == 864192"  # no sample finds n = 123456


def table(outputs="{x: n}", more="", inputs="{n: int}", name="my.size"):
    return f"tables:\n  {name}:\n    archs: [A, B]\n    inputs: {inputs}\n    outputs: {outputs}\n" + textwrap.indent(
        textwrap.dedent(more).strip("\n") + "\n", "    "
    )


@pytest.fixture
def sides(write):
    """Two whole rule sets of these files, with `old` made `new` in the second."""

    def write_sides(files, old="", new=""):
        texts = {"architectures": BASE, **({"own": files} if isinstance(files, str) else files)}
        assert any(old in text for text in texts.values())
        for name, text in texts.items():
            paths = write(text, f"old/{name}.yaml"), write(text.replace(old, new), f"new/{name}.yaml")
        return [path.parent for path in paths]

    return write_sides


@pytest.fixture
def git(tmp_path, monkeypatch):
    def commit():
        for words in (["init"], ["add", "."], ["commit", "-m", "rules"]):
            identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
            subprocess.run(["git", *identity, *words], check=True, capture_output=True)

    monkeypatch.chdir(tmp_path)
    return commit


def changes(report):
    return [finding for finding in report.findings if finding.verdict != "same"]


OPERATOR = table(
    "{block_dim: 1}",
    """
    templates:
      small:
        when: n < 64
        outputs: {tiling_key: 1}
        require: [{that: n != 3, message: not three}]
        struct: Small
        data:
          rows: n
          int16 axis: axis
          int64 dims[4]: shape[:4]
          scale: scale
          inner: {struct: Inner, data: {int8 flag: 0, unset: 0}}
      large:
        outputs: {tiling_key: 2}
        warn: [{unless: n < 4096, message: long}]
        struct: Large
        data:
          best: {best_of: "count_up(1, 40)", where: candidate * 2 <= n, maximize: [candidate % 7], otherwise: 0}
          bias: len(bias) if given(bias) else 0
          wide: sum(1 for a in shape if a > 1)
          float32 zero: 0.0 if n > 99 else scale
    """,
    "{n: int, shape: shape, axis: signed int = -1, scale: float = 0.5, bias: optional shape}",
)
FITTED = {
    "size": table("{min_bytes: n, max_bytes: 2 * n}", "warn: [{unless: n % 8 == 0, message: m, in_fit: covered}]"),
    "kernel": table("{touched_bytes: n + 1}", name="my.kernel"),
    "tiling": table(
        "{rows: workspace_bytes // 16, tail: 1}",
        "tile_rows: rows\nvalues: {safe_workspace_bytes: n + 32}",
        "{n: int, workspace_bytes: int}",
        "my.tiling",
    ),
    "user": table(
        "{x: rows}",
        """
        values:
          rows:
            largest: {from: 1, to: n}
            buffers: {x: {shape: [candidate, 8], dtype: float16, copies: 2}}
            scratch: [{table: my.size, use: min, n: candidate * 8}]
            otherwise: 0
        """,
        name="op.user",
    ),
}
SUPPORTED = table(more="support: {A: [float16], B: use other.size}", inputs="{n: int, dtype: dtype}")
VENDOR = {
    "names": "vendor_names:\n  count: {type: int, input: n}\n  spare: {type: int, input: m}\n  least: {output: x}\n",
    "own": table("{x: n, y: 2}", "reproduces: [{functions: [GetMy], parameters: [count], returns: [least, most: y]}]"),
}
RENAMED = {
    "names": "renamed:\n  my.size.count: {to: n, warn: now n}\n  my.size.TWO: K\n  former.size: my.size\n",
    "own": table("{x: n * K}", "values: {K: 2, L: 3}"),
}
FACT = {"facts": "facts:\n  arch.lanes: {about: Lanes., default: 8}\n", "own": table("{x: n * arch.lanes}")}
ALIKE = "alike:\n  - tables: {a.size: {k: 2}, b.size: {k: 3}}\n    archs: [A]\n    outputs: {x: $k}\n"


@pytest.mark.parametrize(
    ("files", "old", "new", "words"),
    [
        (OPERATOR, "n < 64", "n < 65", "template: large -> small"),
        (OPERATOR, "n < 64", f"n < 64 or {NEEDLE}", "n=123456"),
        (OPERATOR, "large:", "big:", "the template big is added"),
        (OPERATOR, "tiling_key: 2", "tiling_key: 3", "tiling_key: 2 -> 3"),
        (OPERATOR, "tiling_key: 2", "tiling_key: 2, more: 0", "the output more of the template large is added"),
        (OPERATOR, "n != 3", "n != 61", "refused"),
        (OPERATOR, "n < 4096", f"n < 4096 or {NEEDLE}", "call: warns"),
        (OPERATOR, "int16 axis", "int32 axis", "breaking: the layout of the struct of the template small"),
        (OPERATOR, "dims[4]", "dims[5]", "breaking: the layout"),
        (OPERATOR, "int8 flag", "int16 flag", "breaking: the layout"),
        (OPERATOR, "struct: Inner", "struct: Part", "the struct Inner is renamed to Part"),
        (OPERATOR, "unset: 0", "unset: 1 if n * 3 == 171 else 0", "data.inner.unset: 0 -> 1"),
        (OPERATOR, "shape[:4]", "shape[:3]", "data.dims[3]"),
        (OPERATOR, "axis: axis", "axis: axis if axis * 7 != -8645 else 0", "axis=-1235"),
        (OPERATOR, "scale: scale", "float32 scale: 1.0 if 1.5 < scale < 1.51 else scale", "data.scale: 1.5"),
        (OPERATOR, "zero: 0.0", "zero: -0.0", "data.zero: 0.0 -> -0.0"),
        (OPERATOR, "signed int = -1", "signed int = -2", "breaking: the default of axis changes from -1 to -2"),
        (OPERATOR, "float = 0.5", "float = 0.25", "breaking: the default of scale"),
        (OPERATOR, "given(bias) else 0", "given(bias) else 1", "data.bias: 0 -> 1"),
        (OPERATOR, "if a > 1", "if a > 1 and a * 7 != 864192", "123456"),
        (OPERATOR, "candidate % 7", "candidate % 7, candidate", "data.best"),
        (table(inputs="{n: int, m: optional int}"), "optional int", "int", "breaking: the input m changes"),
        (table(inputs="{n: int, m: signed int}"), "signed int", "int", "cannot be negative"),
        (table("{x: n, y: 2}"), "x: n, y: 2", "y: 2, x: n", "the outputs come in another order"),
        (SUPPORTED, "[float16]", "[float32]", "call: "),
        (SUPPORTED, "use other.size", "use third.size", "support changes from use other.size to use third.size"),
        (SUPPORTED.replace("[A, B]", "[A]"), "use other.size", "none", "support changes from use other.size to none"),
        (FITTED, "    warn:", "    uses_api_reserve: true\n    warn:", "uses_api_reserve changes from false to true"),
        (FITTED, "touched_bytes: n + 1", "touched_bytes: n * 3", "changed: op.user"),
        (FITTED, "workspace_bytes // 16", "workspace_bytes // 1024", "changed: op.user"),
        (
            {**FITTED, "kernel": FITTED["kernel"].replace("n + 1", "n * 3")},
            "my.kernel",
            "other.kernel",
            "changed: op.user",
        ),
        (
            {**FITTED, "user": FITTED["user"].replace("my.size", "My.Size")},
            "min_bytes: n",
            "min_bytes: 9 * n",
            "d: op.user",
        ),
        (FITTED, "copies: 2", "copies: 3", "changed: op.user"),
        (FITTED, "api_reserve_bytes: 64", "api_reserve_bytes: 640", "changed: op.user on A\n"),
        (table(), "api_reserve_bytes: 64", "api_reserve_bytes: 65", "the architecture A changes its api_reserve_bytes"),
        (table(), "family: Small, ", "", "the chip A1 changes its family from Small to none"),
        (table(), "b-vec", "b-cube", "the name b-vec is removed"),
        (FACT, "default: 8", "default: 9", "changed: my.size"),
        (VENDOR, "type: int, input: n", "type: int, input: n, as: count + 1", "changed: cann.GetMy"),
        (VENDOR, "input: m", "input: k", "the usual vendor name spare changes its input from m to k"),
        (VENDOR, "output: x", "output: y", "breaking: what it returns changes"),
        (VENDOR, "[least, most: y]", "[most: y, least]", "what it returns changes"),
        (
            VENDOR,
            "parameters: [count]",
            f"parameters: [count], inputs: {{n: 0 if count{NEEDLE[1:]} else count}}",
            "123456",
        ),
        (VENDOR, "parameters: [count]", "parameters: [count = 1]", "the default of count changes from none to 1"),
        (RENAMED, "  my.size.count: {to: n, warn: now n}\n", "", "the former name my.size.count is removed"),
        (FITTED, "tile_rows: rows", "tile_rows: tail", "what it tells fit changes"),
        (FITTED, "in_fit: covered", "in_fit: refused", "what it tells fit changes"),
        (FITTED, "n + 32", "n + 64", "what it tells fit changes"),
        (RENAMED, "TWO: K", "TWO: L", "the former name my.size.TWO changes its meaning from K to L"),
        (RENAMED, "former.size", "earlier.size", "the former name earlier.size is added"),
        (ALIKE, "k: 3", "k: 4", "changed: b.size"),
        (
            table(more="require: [{that: len(s) <= 9, message: m}]", inputs="{n: int, s: shape}"),
            "<= 9",
            "<= 8",
            "refused",
        ),
        (
            table("{x: 0}", inputs="{s: shape}"),
            "x: 0",
            "x: '1 if len(s) > 15 and s[-1] * 7 == 864192 else 0'",
            "123456",
        ),
        (table("{x: 1}", "warn: [{unless: n != 9, message: '{n}'}]"), "{n}'", "{1 // (n - 9)}'", "refused"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) and not value.startswith(("tables", "alike")) else "",
)
def test_a_change_is_seen(cli, sides, files, old, new, words):
    run = cli("diff", *sides(files, old, new), "--time-limit", 60)
    assert run.status == 1 and words in run.out, run.out + run.err


ROWS = "{x: (m * k + m) // 8}"
SHAPED = (
    "values: {k: 'shape[-1]', m: prod(shape) // k}\nrequire: [{that: len(shape) > 0 and prod(shape) > 0, message: m}]"
)
WORDS = "values: {threads: {first_of: halvings(1024), where: 'candidate < 256 or ceil_div(n, candidate) >= c // 2'}}"
CHECKS = "{that: n > 1, message: a}", "{that: 64 // n > 1, message: b}"


@pytest.mark.parametrize(
    ("files", "old", "new"),
    [
        (table(ROWS, SHAPED, "{shape: shape}"), "prod(shape) // k", "'prod(shape[:-1])'"),
        (
            table("{x: (n - 9) // c // k if k > 0 else 0}", "values: {c: 2 if f else 3}", "{n: int, k: int, f: bool}"),
            "// c // k",
            "// (c * k)",
        ),
        (
            table("{x: 'n if n < threads else align_up(ceil_div(n, c), threads)'}", WORDS, "{n: int, c: int}"),
            "n if n < threads else align_up(ceil_div(n, c), threads)",
            "align_up(ceil_div(n, c), threads) if n >= threads else n",
        ),
        (
            table(inputs="{shape: shape, n: {type: int, default: 'prod(shape[-1:])'}}"),
            "prod(shape[-1:])",
            "shape[-1] if len(shape) > 0 else 1",
        ),
        (
            table("{x: 'ceil_div(n, L) * L if f else n'}", "values: {L: {by_arch: {A: 8, B: 0}}}", "{n: int, f: bool}"),
            "ceil_div(n, L) * L",
            "align_up(n, L)",
        ),
        (table(more=f"require: [{', '.join(CHECKS)}]"), ", ".join(CHECKS), ", ".join(reversed(CHECKS))),
        (table("{x: n * 32}"), "* 32", "* arch.block_bytes"),
        (table("{x: n * chip.ub_bytes // 4096}"), "n * chip.ub_bytes // 4096", "{by_arch: {A: n, B: n + n}}"),
        (table("{x: 'gcd(n, 6) + 1'}"), "gcd(n, 6) + 1", "1 + gcd(6, n)"),
        (OPERATOR, "candidate * 2 <= n", "candidate <= n // 2"),
        (OPERATOR, "if a > 1", "if a >= 2"),
        (OPERATOR, "n < 64", "not 63 < n"),
        (OPERATOR, "unset: 0", "unset: n // 64"),
        (FITTED, "max_bytes: 2 * n", "max_bytes: n + n"),
        (FITTED, "touched_bytes: n + 1", "touched_bytes: 1 + n"),
        (VENDOR, "parameters: [count]", "parameters: {count: int}, inputs: {n: count * 2 // 2}"),
        (VENDOR, "  spare:", "  other: {type: bool, input: f}\n  spare:"),
        (RENAMED, "  my.size.TWO: K", "  my.size.TWO: K\n  my.size.THREE: L"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) and not value.startswith("tables") else "",
)
def test_a_refactoring_is_the_same(cli, sides, files, old, new):
    run = cli("diff", *sides(files, old, new), "--time-limit", 60)
    assert run.status == 0, run.out + run.err


def test_a_table_that_moves_into_alike_and_a_part_needs_no_solver(sides):
    moved = "parts: {p: {archs: [A]}}\n" + ALIKE.replace("archs: [A]", "include: [p]")
    plain = "tables:\n" + "".join(f"  {t}.size: {{archs: [A], outputs: {{x: {k}}}}}\n" for t, k in ("a2", "b3"))
    report = tilerules.diff(*sides(plain, plain, moved))
    assert report.verdict == "same" and not any(finding.proved for finding in report.findings)


def test_a_call_that_is_wrapped_before_its_dot_is_a_call(sides):
    caller = table("\n      x: >-\n        2 * my\n        .size(n=n).x", name="caller.size")
    report = tilerules.diff(*sides({"own": table(), "caller": caller}, "x: n}", "x: n + 8}"))
    assert {finding.table for finding in changes(report)} == {"caller.size", "my.size"}


def test_a_table_with_no_dot_in_its_name_reaches_the_tile_that_needs_it(sides):
    files = {name: FITTED[name].replace("my.size", "helper") for name in ("size", "user")}
    report = tilerules.diff(*sides(files, "min_bytes: n", "min_bytes: 9 * n"))
    assert {finding.table for finding in changes(report)} == {"helper", "op.user"}


@pytest.mark.parametrize(
    ("argument", "old", "new"),
    [
        ("n - 9", "n * 2", "n + n"),
        ("n - 9", "n", "max(n, 0)"),  # they differ for a negative number,
        ("n * n", "n // pow2(63)", "0"),  # for one over 63 bits,
        ("9 // n", "n - n", "0"),  # for an argument that refuses,
        ("n", "n", "min(n, pow2(32))"),  # and for an output that overflows
    ],
)
def test_no_caller_tells_apart_what_a_direct_call_cannot(sides, argument, old, new):
    def answer(rules, n):
        with contextlib.suppress(tilerules.InputError):
            return rules.evaluate("user.size", arch="A", n=n).y

    caller = table(f"{{y: 'my.size(n={argument}).x % 7 + 9'}}", name="user.size")
    paths = sides({"own": table(f"{{x: '{old}'}}"), "user": caller}, f"x: '{old}'", f"x: '{new}'")
    assert tilerules.diff(*paths).verdict == "same"
    before, after = ([answer(rules, n) for n in (0, 3, 10, 2**33)] for rules in map(tilerules.load, paths))
    assert before == after


def test_a_callee_is_compared_as_its_caller_places_it(sides):
    files = {"own": table("{x: {by_arch: {A: 1, B: 2}}}"), "user": table("{y: my.size(n=n).x}", name="user.size")}
    files["lab"] = "architectures:\n  LAB: {like: A, like_for: {user.size: B}}\n"
    assert [each.table for each in changes(tilerules.diff(*sides(files, "B: 2", "B: 3"), arch="LAB"))] == ["user.size"]


READINGS = table("{x: n + 1 if as_vendor else n + 2, y: n + 3}", "require: [{that: n > 4, message: m, vendor: warns}]")


@pytest.mark.parametrize(
    ("old", "new", "reading"),
    [
        ("n + 1", "n + 7", "vendor"),
        ("n + 1", f"n + (0 if {NEEDLE} else 1)", "vendor"),
        (", vendor: warns", "", "vendor"),
        ("n + 2", "n + 7", "safe"),
        ("n + 3", "n + 7", "both"),
    ],
)
def test_diff_says_which_reading_changed(cli, sides, old, new, reading):
    paths = sides({"own": READINGS, "user": table("{z: 'my.size(n=n, as_vendor=true).x'}", name="user.size")}, old, new)
    finding, *callers = changes(tilerules.diff(*paths, arch="A"))
    assert finding.reading == reading and (reading == "vendor") <= bool(callers)
    assert ("in the vendor's reading" in cli("diff", *paths, "--arch", "A").out) == (reading == "vendor")
    replayed = json.loads(cli(*shlex.split(finding.witness.command)[1:], "--json").out or "{}")
    assert replayed.get("x") == (finding.witness.new.outputs or {}).get("x")


def test_a_table_that_only_an_except_calls_reaches_its_caller(sides):
    files = {"own": table(), "user": table("{y: K}", "values: {K: 1}", name="user.size")}
    files["lab"] = "architectures:\n  LAB: {like: A, except: {user.size.K: my.size(n=1).x}}\n"
    found = changes(tilerules.diff(*sides(files, "x: n}", "x: n + 8}")))
    assert [finding.architectures for finding in found if finding.table == "user.size"] == [("LAB",)]


def test_an_overlays_chip_is_compared(write):
    text = """
        chips:
          BigChip: {arch: DAV_2201, ub_bytes: 524288, vector_cores: 48}
        tables:
          my.tiling: {archs: [DAV_2201], inputs: {n: int}, outputs: {rows: chip.ub_bytes // n}}
    """
    paths = write(text, "old.yaml"), write(text.replace("chip.ub_bytes", "196608"), "new.yaml")
    (witness,) = (finding.witness for finding in changes(tilerules.diff(*paths, tables=["my.tiling"])))
    assert witness.arch == "BigChip" and witness.old.outputs["rows"] == 524288 // witness.inputs["n"]


def test_a_family_is_compared(sides):
    """Its chips agree on one fact and not on the other, and those of the architecture agree on neither."""
    more = "  A3: {arch: A, family: Small, ub_bytes: 2048, vector_cores: 2}\n  B1:"
    files = {"architectures": BASE.replace("  B1:", more), "own": table("{x: chip.vector_cores}")}
    paths = sides(files, "x: chip.vector_cores", "x: chip.vector_cores + 0 * chip.ub_bytes")
    assert [finding.witness.arch for finding in changes(tilerules.diff(*paths, arch="A"))] == ["Small"]


def test_two_architectures_are_compared_on_their_chips(cli, sides):
    rules, _ = sides(table("{x: 'min(n, K * chip.vector_cores)'}", "values: {K: {by_arch: {A: 1, B: 2}}}"))
    run = cli("diff", "--rules", rules, "--arch", "A", "--against", "B")
    assert run.status == 1 and "the old side is A1" in run.out and "x: 2 -> 4" in run.out
    assert cli("diff", "--rules", rules, "--arch", "A", "--against", "A").status == 0


@pytest.mark.parametrize("how", ["environment", "option", "rule set"])
def test_overlays_in_use_stand_on_both_sides(cli, sides, write, monkeypatch, how):
    paths = sides(table("{x: L + 4 * K}", "values: {K: 64, L: K}"), "4 * K", "256")
    lab = write("architectures:\n  LAB: {like: A, except: {my.size.K: 128}}", "lab.yaml")
    assert cli("diff", *paths).status == 0
    if how == "environment":
        monkeypatch.setenv("TILERULES_PATH", str(lab))
    rules = {"environment": None, "option": [lab], "rule set": tilerules.load(paths[0], lab)}[how]
    (finding,) = changes(tilerules.diff(*paths, rules=rules))
    assert (finding.architectures, finding.witness.old.outputs) == (("LAB",), {"x": 640})
    assert json.loads(cli(*shlex.split(finding.witness.command)[1:], "--json").out)["x"] == 384
    assert cli("diff", *paths, "--rules", lab).status == 1


def test_an_overlay_under_review_may_also_be_in_use(cli, write, git, monkeypatch):
    base = write(BASE, "base/architectures.yaml").parent
    own = write(table(), "mine/own.yaml")
    git()
    own.write_text(table("{x: n + 1}"))
    monkeypatch.setenv("TILERULES_PATH", str(own))
    run = cli("diff", "HEAD", "--path", "mine", "--rules", base)
    assert run.status == 1 and "changed: my.size" in run.out
    monkeypatch.delenv("TILERULES_PATH")
    (command,) = (line for line in run.out.splitlines() if "tilerules calc" in line)
    assert cli(*shlex.split(command)[1:]).status == 0


def test_a_function_is_compared_on_what_it_returns(sides):
    function = "reproduces: [{functions: {GetMin: min_bytes}, parameters: {n: int}, inputs: {n: n}}]"
    paths = sides(table("{min_bytes: 256, max_bytes: n * 4}", function), "256", "256 if n < pow2(30) else 0")
    (finding,) = changes(tilerules.diff(*paths))
    assert (finding.function, finding.risk, finding.witness.new.outputs) == ("GetMin", True, {"min_bytes": 0})
    assert finding.witness.inputs["n"] >= 2**30


def test_a_mistake_on_an_added_architecture_is_an_error(cli, sides):
    run = cli("diff", *sides(table("{x: {by_arch: {A: 1}}}").replace("[A, B]", "[A]"), "[A]", "[A, B]"))
    assert run.status == 2 and "no branch for B" in run.err


def test_a_renamed_input_breaks_callers(sides):
    renamed = table("{x: m}", inputs="{m: int}") + "renamed: {my.size.n: m}\n"
    (finding,) = changes(tilerules.diff(*sides(table(), table(), renamed)))
    assert "the input n is removed" in finding.breaking


def test_a_proof_over_no_input_is_no_proof(cli, sides):
    run = cli("diff", *sides(table(more="require: [{that: n + 1 < n, message: m}]"), "x: n", "x: n + 1"))
    assert run.status == 3 and "a proof would be empty" in run.out


@pytest.mark.parametrize(("new", "verdict"), [("n * 2", "same"), ("n * 3", "unknown")])
def test_a_fact_that_no_chip_has_hides_no_change(sides, new, verdict):
    assert tilerules.diff(*sides(table("{x: n + n + chip.l1_bytes}"), "n + n", new)).verdict == verdict


def test_a_function_on_a_fact_that_no_chip_has_is_not_the_same(sides):
    function = "reproduces: [{functions: [GetMy], parameters: {n: int}, inputs: {n: n + 1}}]"
    assert tilerules.diff(*sides(table("{x: n + chip.l1_bytes}", function), "n + 1", "n + 2")).verdict == "unknown"


def test_over_a_thousand_rows_get_a_verdict(sides):
    rows = "".join(f"\n        - {{when: n == {3 * row}, then: {row}}}" for row in range(1200))
    text = table(f"\n      x:{rows}\n        - otherwise: 0")
    assert tilerules.diff(*sides(text, "n == 3597", "n * 2 == 7194"), arch="A", time_limit=60).verdict == "same"
    assert tilerules.diff(*sides(text, "then: 1199", "then: 7"), arch="A", time_limit=60).verdict == "changed"


CUBES = (
    table("{x: 0}", inputs="{a: int, b: int, c: int}"),
    "x: 0",
    "x: 1 if a > 0 < b and a*a*a + b*b*b == c*c*c else 0",
)


def test_work_ends_a_hard_proof_and_the_clock_does_not(sides, monkeypatch):
    def ask(session, lines, work, seconds):
        replies.append(asking(session, lines, work, seconds))
        return replies[-1]

    replies, asking = [], query.Session.ask
    monkeypatch.setattr(query.Session, "ask", ask)
    monkeypatch.setattr(solver, "_WORK_PER_SECOND", 1)
    paths, runs = sides(*CUBES), []
    for _ in range(2):
        assert tilerules.diff(*paths, arch="A", time_limit=300_000).verdict == "unknown"
        runs.append([replies.pop() for _ in replies[:]])
    assert runs[0] == runs[1] != []


def test_the_time_limit_is_the_outer_stop(sides, monkeypatch):
    monkeypatch.setattr(solver, "_WORK_PER_SECOND", 10**12)
    assert tilerules.diff(*sides(*CUBES), arch="A", time_limit=0.5).verdict == "unknown"


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_stops_a_proof(cli, sides, monkeypatch):
    def solve(*arguments):
        if next(count) == 0:
            threading.Timer(0.1, signal.pthread_kill, [threading.main_thread().ident, signal.SIGINT]).start()
        return solving(*arguments)

    count, solving = itertools.count(), query.Session._solve
    monkeypatch.setattr(query.Session, "_solve", solve)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert cli("diff", *sides(*CUBES), "--time-limit", 100_000).status == 130
    finally:
        signal.signal(signal.SIGINT, previous)


def test_a_revision_has_a_limit_on_its_total_size(cli, write, git, monkeypatch):
    write(BASE, "rules/architectures.yaml")
    files = [write("#" * 200_000, f"rules/{number}.yaml") for number in range(8)]
    git()
    for file in files:
        file.unlink()
    monkeypatch.setattr(limits, "TOTAL_BYTES", 1_500_000)
    run = cli("diff", "HEAD")
    assert run.status == 2 and "HEAD:rules is over the limit" in run.err


WARNS = "warn: [{unless: n < 100, message: 'over {n}'}, {unless: n >= 100, message: slow}]"


@pytest.mark.parametrize(
    ("new", "verdict"),
    [
        ("warn: [{unless: n >= 100, message: 'over {n}'}, {unless: n < 100, message: slow}]", "changed"),
        ("warn: [{unless: n >= 100, message: 'over {n}'}, {unless: n < 100, message: reworded}]", "changed"),
        ("warn: [{unless: n >= 100, message: slow}, {unless: n < 100, message: 'over {n}'}]", "same"),
        ("warn: [{unless: n <= 99, message: reworded}, {unless: n > 99, message: slow}]", "same"),
        (WARNS.replace("100,", f"100 and not {NEEDLE},").replace("< 100 and not", "< 100 or"), "changed"),
    ],
)
def test_each_warning_keeps_its_own_condition(sides, new, verdict):
    assert tilerules.diff(*sides(table(more=WARNS), WARNS, new), arch="A").verdict == verdict


def test_a_warning_that_never_speaks_may_trade_places(cli, sides):
    old = "warn: [{unless: n < 9, message: first}, {unless: true, message: second}]"
    new = "warn: [{unless: true, message: first}, {unless: n < 9, message: second}]"
    assert "call: warns: my.size: first -> warns: my.size: second" in cli("diff", *sides(table(more=old), old, new)).out


@pytest.mark.parametrize("words", [["--arch", "A", "--arch", "B"], ["--arch", "A,B"], ["--arch", "all"]])
def test_each_architecture_that_is_named_is_compared(cli, sides, words):
    paths = sides(table("{x: {by_arch: {A: n, B: 2}}}"), "A: n", "A: n + 1")
    assert (cli("diff", *paths, *words).status, cli("diff", *paths, "--arch", "B").status) == (1, 0)


def test_each_against_is_compared(cli, sides):
    rules, _ = sides(table("{x: {by_arch: {A: n, B: 2}}}"))
    assert "my.size on B\n" in cli("diff", "--rules", rules, "--arch", "A", "--against", "B", "--against", "A").out
    assert cli("diff", "--rules", rules, "--arch", "A", "--arch", "B", "--against", "B").status == 2


def test_architectures_with_the_same_rules_differ_in_their_facts_alone(cli, sides):
    rules, _ = sides({f"t{k}": table(f"{{x: chip.ub_bytes // {k}}}", name=f"t{k}.size") for k in range(1, 6)})
    run = cli("diff", "--rules", rules, "--arch", "A", "--against", "B")
    fact, count = run.out.splitlines()[2:]
    assert "chip.ub_bytes is 4096 on A and 8192 on B" in fact and count.startswith("same: 5 tables")
    assert "x: 4096 -> 8192" in cli("diff", "--rules", rules, "--arch", "A1", "--against", "B1").out


@pytest.mark.parametrize("path", ["mine", "mine/own.yaml"])
def test_an_overlay_in_use_is_read_as_the_revision_has_it(cli, write, git, path):
    write(BASE, "rules/architectures.yaml")
    own = write(table(), "mine/own.yaml")
    git()
    assert cli("diff", "HEAD", "--rules", path, "--rules", write(table(name="untracked.size"))).status == 0
    own.write_text(table("{x: n + 1}"))
    run = cli("diff", "HEAD", "--rules", path)
    assert run.status == 1 and "old HEAD:mine/own.yaml" in run.out


def test_an_edited_rule_set_in_use_is_not_passed_over(cli, write, git):
    write(BASE, "rules/architectures.yaml")
    other = write(BASE, "other/architectures.yaml")
    git()
    other.write_text(BASE.replace("8192", "4096"))
    run = cli("diff", "HEAD", "--rules", "other")
    assert run.status == 2 and "--path" in run.err


COVER = "{that: share * 4 >= n, message: not covered}"
TAIL = "{that: tail >= LEAST, message: idle}"
PROMISED = table(
    "{share: 'ceil_div(n, 4)', cores: used}",
    f"""
    require: [{{that: n > 0, message: empty}}]
    values: {{used: 'ceil_div(n, share)', tail: n - (used - 1) * share, LEAST: 1}}
    ensure: [{COVER}, {TAIL}]
    """,
)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (f"{COVER}, ", "", "the promise `share * 4 >= n` is dropped"),
        ("share * 4 >= n", "share * 5 >= n", "the promise `share * 4 >= n` is weakened"),
        ("LEAST: 1", "LEAST: 0", "the promise `tail >= LEAST` is weakened"),
        ("tail: n - ", "tail: 1 + n - ", "the promise `tail >= LEAST` is weakened"),
        ("share * 4 >= n", "as_vendor or share * 4 >= n", "in the vendor's reading\n  note: the promise"),
        ("ceil_div(n, 4)", "ceil_div(n, 5)", "breaking: the edit breaks a promise"),
        # Most inputs only get another answer.
        ("ceil_div(n, 4)", f"n // 4 + (-1 if {NEEDLE} else 1)", "breaks a promise\n  for A n=123456"),
        # Both sides refuse n = 0, but the new one admits it first.
        ("n > 0", "n >= 0", "breaks a promise\n  for A n=0"),
        ("share * 4 >= n", "n <= 2 * (share + share)", "same"),
        ("LEAST: 1", "LEAST: 2 - 1", "same"),
        ("used", "launched", "same"),
        ("tail", "rest", "same"),
        ("ceil_div(n, 4)", "(n + 3) // 4", "same"),
    ],
)
def test_what_an_edit_does_to_promises(cli, sides, old, new, words):
    run = cli("diff", *sides(PROMISED, old, new), "--arch", "A")
    assert run.status == (words != "same") and words in run.out, run.out + run.err


LISTED = table("{x: 'len(s)'}", inputs="{s: 'list[40]'}")
DECLARED = {
    "own": table("{x: n}", "struct: S\ndata: {rows: n}"),
    "structs": "structs:\n  T: {layout: c, fields: [uint16 a]}\n  S: {layout: c, fields: [uint32 rows, T t]}\n",
}
KEYED = table("{x: {key_of: [{bool: n > 9}, {uint: n % 2, bits: 4, values: [0, 1]}]}}")


@pytest.mark.parametrize(
    ("files", "old", "new", "words"),
    [
        (LISTED, "list[40]", "list[39]", "breaking: the input s changes from list[40] to list[39]"),
        (LISTED, "list[40]", "signed list[40]", "note: the input s changes from list[40] to signed list[40]"),
        (LISTED, "len(s)", "min(len(s), 39)", "x: 40 -> 39"),
        (LISTED, "len(s)", "len(s) + (1 if len(s) > 30 and s[29] * 7 == 864192 else 0)", "123456"),
        (LISTED.replace("list[", "signed list["), "len(s)", "sum(1 for a in s if a >= 0)", "x: 2 -> 1"),
        (DECLARED, "uint16 a", "uint64 a", "breaking: the layout of the struct changes"),
        (DECLARED, "S: {layout: c", "Other: {layout: c", "breaking: the layout of the struct changes"),
        (
            table(more="context: {n: 'attr[0].int'}"),
            "[0]",
            "[1]",
            "n from `attr[0].int`, and now takes it from `attr[1]",
        ),
        (KEYED, "[0, 1]", "[1, 0]", "x: 0 -> 2"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) and not value.startswith("tables") else "",
)
def test_lists_declared_structs_and_keys(cli, sides, files, old, new, words):
    run = cli("diff", *sides(files, old, new), "--arch", "A")
    assert run.status == 1 and words in run.out, run.out + run.err


CUBE = {
    "memories": "memories: {UB: {size: 4096, align: 32}, L1: {size: 65536, padding: {rows: 32}, k_last: {rows: 16}}}",
    "own": table(
        "{x: rows, y: scaled}",
        """
        values:
          HALF: 0.5
          scaled: float32_mul(n, HALF)
          rows:
            largest: {from: 1, to: n}
            require: [{that: candidate != 7, message: m}]
            buffers:
              a: {memory: L1, shape: [candidate, 40], dtype: float32, k_last: true, phase: load}
              b: {memory: L1, shape: [candidate, 24], dtype: float32, phase: store}
            otherwise: 0
        """,
    ),
}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        # 65,536 bytes hold 409 rows of 160, and so 400 in whole groups of 16.
        ("size: 65536", "size: 32768", "the memory L1 changes its size from 65536 to 32768"),
        ("size: 65536", "size: 32768", " -> 192"),
        ("k_last: {rows: 16}", "k_last: {rows: 8}", "x: 400 -> 408"),
        (", k_last: true", "", "x: 400 -> 384"),
        ("phase: store", "phase: load", "x: 400 -> 256"),
        ("a: {memory: L1", "a: {memory: l1", "same"),
        ("b: {memory: L1", "b: {memory: UB", "-> 42"),
        ("!= 7", "!= 77", "changed: my.size"),
        ("HALF: 0.5", "HALF: 0.50000006", "changed: my.size"),
        ("HALF)", "HALF) if n != 0 else -0.0", "y: 0.0 -> -0.0"),
    ],
)
def test_memories_phases_and_floats(cli, sides, old, new, words):
    run = cli("diff", *sides(CUBE, old, new), "--arch", "A")
    assert run.status == (words != "same") and words in run.out, run.out + run.err


@pytest.mark.parametrize("body", ["3", "{size: [1]}", "{}"])
def test_a_malformed_memory_is_an_error(cli, sides, body):
    assert cli("diff", *sides({"m": "memories: {UB: {size: 64}}", "t": table()}, "{size: 64}", body)).status == 2


def test_a_long_array_is_told_in_brief(cli, sides):
    filled = table("{x: n}", "struct: S\ndata: {'int64 a[64]': '(n * 2 for i in count_up(0, 40))'}")
    run = cli("diff", *sides(filled, "n * 2", "n * 3"))
    assert run.out.count("data.a[") == 3 and "37 more of data.a:" in run.out
    refused = cli("diff", *sides(filled, "struct: S", "require: [{that: n != 8, message: m}]\n    struct: S")).out
    assert "x: 8 -> -" in refused and "data.a" not in refused
    assert ", 16, then 24 zeros]" in cli("calc", "my.size", "--rules", sides(filled)[0], "--arch", "A", "n=8").out
