"""`diff` passes over tables and architectures that a change cannot tell apart. None of that may hide a change."""

import itertools

import pytest

import tilerules
from conftest import ROOT
from test_diff_coverage import changes
from tilerules.resolve.unit import PLATFORM
from tilerules.tools.diff import readings
from tilerules.tools.diff.calls import Call
from tilerules.tools.diff.mentions import Standings

BASE = """
base: true
architectures:
  X_1: {}
  X_2: {%s}
  X_3: {like: X_1}
chips:
  C1: {arch: X_1, ub_bytes: 4096, vector_cores: 1}
  C2: {arch: X_2, ub_bytes: 4096, vector_cores: 2}
  C3: {arch: X_3, ub_bytes: 4096, vector_cores: 1}
"""
TABLES = """
parts:
  my.part: {values: {EDITED: 1, SPARE: 0}}
tables:
  my.size: {include: [my.part], archs: [X_1, X_2], inputs: {n: int}, %s}
  other.size: {%s}
"""
PLAIN = "archs: [X_1, X_2], outputs: {y: 0}"


def changed_on(write, table, arch="", other=PLAIN, more=""):
    for side, value in (("old", 1), ("new", 2)):
        write(BASE % arch, f"{side}/architectures.yaml")
        path = write((TABLES % (table, other)).replace("EDITED: 1", f"EDITED: {value}") + more, f"{side}/my.yaml")
    found = changes(tilerules.diff(path.parent.parent / "old", path.parent))
    own = [finding for finding in found if (finding.table, finding.verdict) == ("my.size", "changed")]
    return sorted({arch for finding in own for arch in finding.architectures})


@pytest.mark.parametrize(
    ("table", "arch", "other"),
    [
        ("outputs: {x: {by_arch: {X_1: 0, X_2: EDITED}}}", "", PLAIN),
        ("outputs: {x: EDITED * (arch.block_bytes - 32)}", "block_bytes: 64", PLAIN),
        ("outputs: {x: EDITED * (chip.vector_cores - 1)}", "", PLAIN),
        ("outputs: {x: EDITED * other.size().y}", "", "archs: [X_1, X_2], outputs: {y: {by_arch: {X_1: 0, X_2: 1}}}"),
        (
            "outputs: {x: EDITED * other.size().y}",
            "",
            "archs: {one: [x-1], two: [x-2]}, outputs: {y: {by_arch: {one: 0, two: 1}}}",
        ),
    ],
)
def test_a_change_on_the_second_architecture_alone(write, table, arch, other):
    assert changed_on(write, table, arch, other) == ["X_2"]


@pytest.mark.parametrize(
    ("table", "stated"),
    [
        ("outputs: {x: SPARE}", "except: {my.part.SPARE: EDITED}"),
        ("outputs: {x: EDITED * other.size().y}", "except: {other.size.y: 1}"),
        ("outputs: {x: EDITED * (arch.block_bytes - 32)}", "block_bytes: 64"),
    ],
)
def test_a_change_on_an_architecture_that_no_table_names(write, table, stated):
    assert changed_on(write, table, more=f"architectures: {{X_4: {{like: X_1, {stated}}}}}") == ["X_4"]


def test_an_architecture_that_lacks_a_callee_refuses_on_both_sides(write):
    lacking = "architectures: {X_4: {like: X_1, unsupported: [other.size]}}"
    assert "X_4" not in changed_on(write, "outputs: {x: EDITED + other.size().y}", more=lacking)


def test_architectures_that_differ_in_their_kernels(write):
    assert changed_on(write, "no_kernel: [X_1], outputs: {x: 0 if as_vendor else EDITED}") == ["X_2"]


@pytest.mark.parametrize(
    ("table", "more"),
    [
        ("values: {f(a): a * EDITED}, outputs: {x: f(n)}", ""),
        ("require: [{that: n > EDITED, message: m}], outputs: {x: 0}", ""),
        ("outputs: {x: FORMER}", "renamed: {my.part.FORMER: EDITED}"),
        ("struct: S, data: {x: EDITED}", ""),
    ],
)
def test_each_way_to_read_a_parts_value(write, table, more):
    assert changed_on(write, table, more=more) == ["X_1", "X_2", "X_3"]


def test_a_function_follows_the_table_that_it_calls(write):
    function = "reproduces: [{functions: [GetMy], parameters: {n: int}, inputs: {n: other.size().y}}]"
    other = "include: [my.part], archs: [X_1, X_2], outputs: {y: EDITED}"
    assert changed_on(write, f"outputs: {{x: n + 0 * EDITED}}, {function}", other=other) == ["X_1", "X_2", "X_3"]


@pytest.mark.parametrize(("table", "comparisons"), [("outputs: {x: EDITED}", 1), ("outputs: {x: SPARE}", 0)])
def test_needless_comparisons_are_not_made(write, monkeypatch, table, comparisons):
    made, compare = [], readings.Readings.judged
    monkeypatch.setattr(readings.Readings, "judged", lambda *given: made.append(1) or compare(*given))
    assert len(changed_on(write, table)) == 3 * comparisons and len(made) == comparisons


def test_shipped_architectures_that_stand_alike_mean_the_same():
    library = tilerules.load(ROOT / "examples/gating.yaml").library
    hardware, standings, compared = library.hardware, Standings(library), 0
    for table, as_vendor in zip(library.all_tables()[::2], itertools.cycle((False, True))):
        first = {}
        for arch in library.supporting(table):
            target = hardware.of_architecture(arch)._replace(kind=PLATFORM, as_vendor=as_vendor)
            call = Call(library.program(table, target, folded=False))
            facts = [pair for pair in hardware.arch_facts(arch).items() if f"arch.{pair[0]}" in call.program.reads]
            twin = first.setdefault((standings.of(table, arch), *facts), call)
            if twin is not call:
                compared += 1
                assert call.meaning[:2] == twin.meaning[:2], (table.name, arch)
                assert sorted(call.meaning.doubts, key=id) == sorted(twin.meaning.doubts, key=id), (table.name, arch)
    assert compared > 200
