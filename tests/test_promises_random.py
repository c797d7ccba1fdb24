"""Holds the verdicts on seeded random tables, and on their mutants, to exhaustive search over small ranges."""

import itertools
import os
import random
from collections import Counter

import pytest

import tilerules
from tilerules.backends.reference import interpret
from tilerules.tools.check import cases, trials

SEEDS = int(os.environ.get("TILERULES_RANDOM_TABLES", 8))
SHAPES = [shape for rank in range(3) for shape in itertools.product((0, 1, 3), repeat=rank)]
GRID = [
    dict(zip("nksd", each, strict=True))
    for each in itertools.product((0, 1, 2, 3, 4, 5, 6), (-2, -1, 0, 1, 2), SHAPES, ("int8", "float32"))
]
HARDWARE = """
    base: true
    architectures: {A: {}}
    dtypes: {int8: {bytes: 1}, float32: {bytes: 4}}
    chips:
      A1: {arch: A, ub_bytes: 4096, vector_cores: 2}
      A2: {arch: A, ub_bytes: 4096, vector_cores: 3}
"""
TABLE = """
tables:
  my.tiling:
    archs: [A]
    inputs: {{n: int, k: signed int, s: shape, d: [int8, float32]}}
    require:
      - {{that: 'n <= 6 and -2 <= k <= 2 and len(s) <= 2 and all(a in (0, 1, 3) for a in s)', message: out of range}}
      - {{that: '{guard}', message: not admitted}}
    values: {{u: {u}, v: {v}}}
    outputs: {{int64 x: '{formula}'}}
"""


def number(rng, names, depth):
    if depth == 0:
        return rng.choice([*names, *names, "n", "n", "k", "2", "3", "sizeof(d)", "chip.vector_cores", "prod(s)"])
    a, b = (number(rng, names, rng.randrange(depth)) for _ in range(2))
    divisor = rng.choice([f"max({b}, 1)", f"(2 * {b} - 1)", "4"])
    forms = [f"({a} {sign} {b})" for sign in "+-**"] + [f"{name}({a}, {b})" for name in ("min", "max", "gcd")]
    forms += [f"({a} {sign} {divisor})" for sign in ("//", "%")]
    forms += [f"{name}({a}, {divisor})" for name in ("ceil_div", "align_up", "align_down")]
    forms += [f"({a} if {a} < {b} else n)", f"sum(i + {b} for i in s if i < {a})", f"prod(s[k:] + ({a},))"]
    return rng.choice(
        [*forms, f"max((0,) + s[:{a}])", f"len(i for i in count_up(k, n) if i != {a})", f"floor_pow2({a})"]
    )


def value(rng, names):
    a, b = number(rng, names, 1), number(rng, names, 1)
    source = rng.choice(["count_down(n, 2)", "count_up(k, n)", "halvings(n * 3)", "s"])
    searches = [f"first_of: '{source}'", f"best_of: '{source}', maximize: [candidate % 3]"]
    found = f"{{{rng.choice(searches)}, where: 'candidate * {a} <= {b}', otherwise: 1}}"
    return rng.choice([found, f"'{number(rng, names, 2)}'", f"'{number(rng, names, 2)}'"])


def results(path):
    rules, found = tilerules.load(path), set()
    for program, inputs in itertools.product([rules.program("my.tiling", chip) for chip in ("A1", "A2")], GRID):
        try:
            found.add(interpret(program, inputs)["x"])
        except tilerules.InputError as error:
            assert "not admitted" in str(error)
    return found


@pytest.mark.parametrize("seed", range(0, SEEDS, 4))
def test_verdicts_agree_with_exhaustive_search(write, monkeypatch, seed):
    """Each promise is at the very edge of the results, or one step inside it. Only the solver may decide."""
    monkeypatch.setattr(trials.Trial, "sample", lambda *_: None)
    monkeypatch.setattr(cases, "_SKETCHES", (3, 8))
    folder, seen = write(HARDWARE, "rules/architectures.yaml").parent, Counter()
    for rng in map(random.Random, range(seed, seed + 4)):
        guard = rng.choice(["n > 0", "0 not in s", f"{number(rng, [], 1)} >= k", "n != k"])
        formula = f"u {rng.choice('+-*')} v - {number(rng, ['u', 'v'], 1)}"
        text = TABLE.format(guard=guard, u=value(rng, []), v=value(rng, ["u"]), formula=formula)
        write(text, "rules/table.yaml")
        found = results(folder)
        low, high, middle = min(found), max(found), rng.choice(sorted(found)) + rng.randrange(2)
        holds = {f"{low} <= x <= {high}": True, f"x > {low}": False, f"x < {high}": False}
        holds[f"x != {middle}"] = middle not in found
        write(
            text + f"    ensure: [{', '.join(f'{{that: {that}, message: m}}' for that in holds)}]", "rules/table.yaml"
        )
        for promise in tilerules.check(folder, prove=True, time_limit=1.5).promises:
            assert promise.verdict != ("broken" if holds[promise.that] else "proved"), (promise, text)
            seen[promise.verdict] += 1
    assert seen.total() == 16 and seen["proved"] and seen["broken"], seen
