"""The contract of the safe reading, on seeded inputs to every shipped size and tiling on every architecture."""

import math
import random
import re
from functools import cache

import pytest

from tilerules import InputError
from vendor import replay

RULES = replay.rules()  # shared, since linking every table takes most of the time
TABLES = RULES.tables()
SIZES = [name for name in TABLES if name.endswith(".size")]
TILINGS = [name for name in TABLES if name.endswith(".tiling")]
RAISED_FACTORS = ["lgamma", "sincos", "sin_config", "cos_config", "ascend_dequant", "dequantize", "power"]
LENGTHS = (0, 1, 1, 2, 3, 5, 7, 8, 8, 9, 16, 16, 24, 31, 32, 40, 64, 64, 72, 100, 128, 256, 512, 1000, 1024, 2048, 4096)
BLOCK_BYTES, REPEAT_BYTES = 32, 256
pytestmark = pytest.mark.filterwarnings("ignore::tilerules.TilingWarning")


def inputs_of(name):
    return RULES.library.table(name).inputs


@cache
def seeds(name):
    return [example.given for example in RULES.library.examples(RULES.library.table(name)) if not example.refused]


def calls(name, count):
    """Each architecture with `count` inputs: examples with their lengths, dtypes, choices and flags drawn anew."""
    rng = random.Random(name)
    for arch in RULES.architectures(name):
        inputs = RULES.program(name, arch).inputs
        for _ in range(count):
            given = dict(rng.choice(seeds(name)))
            lengths = {}  # so that axes which must agree still do
            for key, found in inputs.items():
                value = given.get(key)
                if isinstance(value, list | tuple):
                    given[key] = [lengths.setdefault(n, rng.choice((n, rng.choice(LENGTHS)))) for n in value]
                elif found.kind == "bool" and rng.random() < 0.3:
                    given[key] = rng.random() < 0.5
                elif found.choices and (rng.random() < 0.25 or (value and value not in found.choices)):
                    given[key] = rng.choice(found.choices[:3] if rng.random() < 0.7 else found.choices)
                elif key == "workspace_bytes":
                    given[key] = rng.choice((value, rng.randrange(1 << rng.randint(8, 18))))
            yield arch, given


def outcome(name, arch, given, **options):
    """The result for those of the inputs that the table takes, or the refusal. A broken promise is never excused."""
    taken = {key: value for key, value in given.items() if key in inputs_of(name)}
    try:
        return RULES.evaluate(name, arch=arch, **taken, **options)
    except InputError as error:
        assert not re.search("promise is broken|divides by zero|reads an axis", str(error)), (arch, given, str(error))
        return error


def refused(result):
    return isinstance(result, InputError)


def sibling(name, kind, arch):
    other = f"{name.rpartition('.')[0]}.{kind}"
    return other if other in TABLES and arch in RULES.architectures(other) else None


def in_blocks(result):
    """A buffer is whole blocks, so sizes that round to the same blocks are the same."""
    return {key: -(-n // BLOCK_BYTES) if key.endswith("_bytes") else n for key, n in result.as_dict().items()}


@pytest.mark.parametrize("name", [*SIZES, *TILINGS, *(f"{name}.factors" for name in RAISED_FACTORS)])
def test_the_vendors_reading_warns_where_it_differs_and_a_size_covers_every_known_need(name):
    answered = 0
    for arch, given in calls(name, 6):
        safe, vendors = outcome(name, arch, given), outcome(name, arch, given, as_vendor=True)
        case = arch, given, safe, vendors
        if not refused(vendors) and (refused(safe) or in_blocks(safe) != in_blocks(vendors)):
            assert vendors.warnings or "overflows" in str(safe), case
        if refused(safe):
            continue
        answered += 1
        if "min_bytes" not in safe.as_dict():
            continue
        assert safe.min_bytes <= safe.max_bytes, case
        assert refused(vendors) or (vendors.min_bytes <= safe.min_bytes and vendors.max_bytes <= safe.max_bytes), case
        if kernel := sibling(name, "kernel", arch):
            assert outcome(kernel, arch, given).touched_bytes <= safe.min_bytes, case
    assert answered


@pytest.mark.parametrize("name", [name for name in TILINGS if name.replace(".tiling", ".size") in SIZES])
def test_a_size_is_enough_for_a_tiling(name):
    rng, tiled = random.Random(name), 0
    size_name = name.replace(".tiling", ".size")
    # The size cannot know that an option which only the tiling has is wrong.
    options = {key for key, found in inputs_of(name).items() if not found.required} - inputs_of(size_name).keys()
    for arch, drawn in calls(name, 20):
        given = {key: value for key, value in drawn.items() if key not in options}
        size = outcome(size_name, arch, given)
        # A size warns of rows that are not padded yet, and the tiling may wait until they are.
        if refused(size) or any("pad" in warning for warning in size.warnings):
            continue
        for workspace in (size.min_bytes, size.max_bytes, size.min_bytes + rng.randrange(1 << rng.randint(1, 17))):
            tiling = outcome(name, arch, given | {"workspace_bytes": workspace})
            assert not refused(tiling) or "overflows" in str(tiling), (arch, given, size, workspace, tiling)
            tiled += not refused(tiling)
    assert tiled >= 20


@pytest.mark.parametrize("name", TILINGS)
def test_a_tiling_has_promises_so_that_every_call_tests_its_coverage_and_its_workspace(name):
    for arch in RULES.architectures(name):
        assert any(check.promise for check in RULES.program(name, arch, folded=False).require), arch


@pytest.mark.parametrize("name", RAISED_FACTORS)
def test_factors_promise_what_the_size_counts(name):
    compared = 0
    for arch, given in calls(f"{name}.size", 20):
        size = outcome(f"{name}.size", arch, given)
        if refused(size) or size.warnings:
            continue
        tensors = {f"{key}_is_tensor": given.get(f"{key}_shape") != [1] for key in ("base", "exponent")}
        factors = outcome(f"{name}.factors", arch, given | tensors)
        elements = max(math.prod(shape) for key, shape in given.items() if key.endswith("shape"))
        copy_bytes = max(elements * RULES.library.dtypes.bits[given.get("dtype", "int32")] // 8, REPEAT_BYTES)
        assert factors.live_copies * copy_bytes + factors.extra_bytes > size.max_bytes - BLOCK_BYTES, (arch, given)
        compared += 1
    assert compared


def test_sizes_cover_what_the_traced_kernels_touch():
    recorded = replay.vectors(replay.HERE / "kernels/touched.jsonl.gz")
    traced = [vector for vector in recorded if "kernel" in vector["table"]]
    compiled = cache(lambda name, arch: RULES.compile(name.replace(".kernel", ".size"), arch=arch))
    covered = 0
    for vector in traced:
        touched = vector["out"]["touched_bytes"]
        try:
            size = compiled(vector["table"], vector["arch"])(**vector["given"])
        except InputError as error:
            assert touched == 0, (vector, error)
        else:
            assert size.min_bytes >= touched, vector
            covered += touched > 0
    assert covered > 1000
