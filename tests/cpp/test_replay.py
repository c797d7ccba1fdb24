"""Every shipped table is exported, and answers every vector and example as the vendor and the interpreter do."""

from collections import defaultdict
from functools import cache, partial

import pytest

from cpp.build import SANITIZED, Driver, built_and_run, in_full, tool
from tilerules.backends.python import compile_program
from tilerules.tools.export.examples import examples_program
from vendor import replay
from vendor.replay import rules

UNITS = 6


@cache
def calls_by_table():
    calls = defaultdict(list)
    for call in replay.table_calls(*sorted(replay.HERE.glob("*/*.jsonl.gz"))):
        calls[call.table].append(call)
    return calls


@cache
def in_python(table, arch):
    return compile_program(rules().program(table, arch, as_vendor=True), quiet=True)


def faults(driver, folder, calls, *flags):
    answers = driver.answers(folder, [call[:3] for call in calls], *flags)
    for call, found in zip(calls, answers, strict=True):
        if call.table.startswith("op."):
            # Their searches take the interpreter minutes. tests/vendor holds compiled Python to it on each vector.
            run = cache(partial(in_python(call.table, call.arch), **call.inputs))
            wanted = driver.as_answer(call.table, run)
        else:
            run, wanted = None, driver.interpreted(*call[:3])
        if not driver.agree(found, wanted):
            yield f"{call[:3]}: C++ gives {found}, and Python {wanted}"
            continue
        if run and not found.refusal:  # some records have fields in place of bytes, and the bytes are Python's
            found = found._replace(outputs={**found.outputs, "data": run().as_dict()["data"]})
        if fault := call.expectation.fault(found):
            yield f"{call[:3]}: {fault}"


@in_full
@pytest.mark.parametrize("unit", range(UNITS))
def test_every_table_and_vector(tmp_path, unit):
    tables = rules().tables()[unit::UNITS]
    driver = Driver(rules(), tables, as_vendor=True)
    calls = [call for table in tables for call in calls_by_table()[table]]
    assert len(calls) > 1000
    wrong = [*faults(driver, tmp_path, calls, *SANITIZED)]
    if wrong:
        pytest.fail("\n".join([f"{len(wrong)} faults; the first are:", *wrong[:10]]), pytrace=False)
    examples_pass(driver, tmp_path)


@in_full
@pytest.mark.parametrize("unit", range(UNITS))
def test_the_safe_reading_of_every_table(tmp_path, unit):
    """The vendor has no answers for it, so some of the vectors' inputs are held to the interpreter."""
    tables = rules().tables()[unit::UNITS]
    driver = Driver(rules(), tables)
    calls = [call[:3] for table in tables for call in calls_by_table()[table][:: 40 if table.startswith("op.") else 4]]
    for call, found in zip(calls, driver.answers(tmp_path, calls, using=tool("clang++")), strict=True):
        assert driver.agree(found, driver.interpreted(*call)), (call, found)
    examples_pass(driver, tmp_path)


def examples_pass(driver, folder):
    (folder / "examples.cpp").write_text(examples_program(driver.header, "tiling.h"), encoding="utf-8")
    status, printed = built_and_run(folder / "examples.cpp", using=tool("clang++"))
    assert (status, printed.partition(" ")[2]) == (0, "examples, 0 failures\n"), printed


def test_a_sample_of_the_vectors(tmp_path):
    files = [file for file in sorted(replay.HERE.glob("*/*.jsonl.gz")) if file.parent.name in ("core", "operators")]
    wanted = ("softmax.tiling", "reduce_sum.size", "op.select")
    sampled = filter(None, map(replay.table_call, list(replay.vectors(*files))[::25]))
    calls = [call for call in sampled if call.table in wanted]
    assert {call.table for call in calls} == set(wanted)
    assert [*faults(Driver(rules(), wanted, as_vendor=True), tmp_path, calls)] == []
