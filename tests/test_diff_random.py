"""Edits random small rule sets, overlays and chips, and holds `diff` to exhaustive evaluation."""

import itertools
import random
import re
from collections import Counter

import pytest

import tilerules
from tilerules.backends.reference import interpret
from tilerules.tools.diff import witness

TARGETS = {"A": ["A", "A1", "A2", "Fam", "Big"], "B": ["B", "B1"], "LAB": ["LAB", "L1"]}
KEYS = ["int64 y:", "warn:", "warn:", "  cores:", "LAB:", "Big:", "require:", "values:", "one:", "int64 x:"]
SHAPES = [(), (0,), (3,), (2, 1), (1, 3), (2, 3, 2)]
GRID = [{"n": n, "s": s, "f": f} for n, s, f in itertools.product((0, 1, 2, 3, 5, 8), SHAPES, (False, True))]
EDITS = {" + ": " - ", " * ": " + ", " < ": " <= ", " == ": " != ", " and ": " or ", "min(": "max(", " // ": " % "}
EDITS |= {"K": "2", "chip.vector_cores": "2", "arch.block_bytes": "32", "(n": "(0 + n", "len(s)": "sum(1 for a in s)"}


def number(rng, names, depth=2):
    if depth == 0:
        return rng.choice([*names, "n", "n", "1", "2", "3", "len(s)", "prod(s)", "sum(s)"])
    a, b = (number(rng, names, rng.randrange(depth)) for _ in range(2))
    forms = [f"({a} {sign} {b})" for sign in ("+", "+", "*", "-", "//")] + [f"min({a}, {b})", f"align_up({a}, 2)"]
    forms += [f"({a} if {truth(rng, names)} else {b})", f"sum(a + {b} for a in s if a < 3)", f"gcd({a}, {b})"]
    return rng.choice([*forms, f"(s[-1] + {a})"])


def truth(rng, names):
    a, b = number(rng, names, 0), number(rng, names, 0)
    return rng.choice([f"{a} < {b} + 2", f"{a} == {b}", f"f and {a} < 5", f"{a} + 1 < 9"])


def rule_files(rng):
    facts = ["K", "K", "chip.vector_cores", "arch.block_bytes"]
    names = [*facts, "v", "callee.size(n=n, s=s).y"]
    value = rng.choice(
        [
            f"'{number(rng, facts)}'",
            f"{{by_arch: {{A: '{number(rng, facts)}', B: '{number(rng, facts)}'}}}}",
            f"[{{when: '{truth(rng, facts)}', then: '{number(rng, facts)}'}}, {{otherwise: 2}}]",
            f"{{first_of: 'count_down(n, 1)', where: 'candidate * 2 < {number(rng, facts, 1)}', otherwise: 1}}",
            f"{{best_of: 'count_up(0, n)', where: 'candidate < {number(rng, facts, 0)}', maximize: [candidate % 3]}}",
        ]
    )
    return {
        "rules/architectures.yaml": """
            base: true
            architectures: {A: {}, B: {block_bytes: 16}}
            chips:
              A1: {arch: A, family: Fam, ub_bytes: 4096, vector_cores: 2}
              A2: {arch: A, family: Fam, ub_bytes: 4096, vector_cores: 2}
              B1: {arch: B, ub_bytes: 4096, vector_cores: 2}
            """,
        "rules/callee.yaml": f"""
            tables:
              callee.size:
                archs: [A, B]
                inputs: {{n: int, s: shape, f: bool = false}}
                outputs: {{int64 y: '{number(rng, facts[2:], 1)}'}}
            """,
        "rules/main.yaml": f"""
            tables:
              main.size:
                archs: [A, B]
                inputs: {{n: int, s: shape, f: bool}}
                require: [{{that: '{truth(rng, facts)} or n < 3', message: m}}]
                warn: [{{unless: '{truth(rng, names)}', message: m}}]
                values: {{K: 2, v: {value}}}
                outputs:
                  int64 x: K + v + callee.size(n=n, s=s).y + {number(rng, names, 1)}
                  cores: chip.vector_cores
                templates:
                  one: {{when: '{truth(rng, names)}', struct: S, data: {{int8 z: '{number(rng, names, 1)}'}}}}
                  two: {{outputs: {{key: 2}}}}
            """,
        "lab.yaml": f"""
            architectures:
              LAB: {{like: A, block_bytes: 64, except: {{main.size.K: {rng.randint(2, 3)}}}}}
            chips:
              L1: {{arch: LAB, ub_bytes: 4096, vector_cores: 2}}
              Big: {{arch: A, ub_bytes: 8192, vector_cores: 3}}
            """,
    }


def edited(rng, files, key):
    """One edit, on a line that holds the key."""
    pattern = "|".join([r"(?<![\w.])[0-9](?![0-9])", *(re.escape(old) + "(?![:=])" for old in EDITS)])
    places = [(name, found) for name, text in files.items() for found in re.finditer(pattern, text)]
    keyed = [(name, found) for name, found in places if key in files[name][: found.start()].rpartition("\n")[2]]
    name, found = rng.choice(keyed or places)
    new = EDITS.get(found[0]) or str(int(found[0]) + 1)
    return files | {name: files[name][: found.start()] + new + files[name][found.end() :]}


def answers(rules, arch):
    programs = [rules.program("main.size", target) for target in TARGETS[arch]]
    for program, inputs in itertools.product(programs, GRID):
        try:
            result = interpret(program, inputs)
            yield result.as_dict(), len(result.warnings)
        except tilerules.InputError:
            yield None


@pytest.mark.parametrize("seed", range(2))
def test_diff_never_says_same_where_evaluation_differs(write, monkeypatch, seed):
    # Samples would find most of these changes, and so hide a false proof.
    monkeypatch.setattr(witness.Pair, "search", lambda *_: None)
    rng, verdicts = random.Random(seed), Counter()
    for turn, key in enumerate(KEYS):
        old = rule_files(rng)
        sides = {"old": old, "new": edited(rng, old, key)}
        paths = [
            [write(text, f"{turn}/{side}/{name}") for name, text in files.items()] for side, files in sides.items()
        ]
        try:
            rules = [tilerules.load(files[0].parent, files[-1]) for files in paths]
        except tilerules.RuleError:
            continue
        if old["lab.yaml"] == sides["new"]["lab.yaml"]:
            compared, in_use = [files[0].parent for files in paths], paths[0][-1]
        else:
            compared, in_use = [files[-1] for files in paths], paths[0][0].parent
        report = tilerules.diff(*compared, rules=[in_use], time_limit=1)
        for finding in (finding for finding in report.findings if finding.table == "main.size"):
            for arch in finding.architectures if finding.verdict == "same" else ():
                assert list(answers(rules[0], arch)) == list(answers(rules[1], arch)), sides
            verdicts[finding.verdict] += 1
    assert verdicts["same"] and verdicts["changed"]
