"""Mutates the core rules one constant, operator or architecture at a time, and scores `diff` against vendor vectors.

python benchmarks/mutants.py VECTOR_FOLDER [COUNT]
"""

import collections
import gzip
import json
import random
import re
import sys
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from core import CORE_FILES, copy_core

import tilerules

SWAPS = {
    **{" + ": " - ", " - ": " + ", " * ": " + ", " // ": " * ", " % ": " // ", " and ": " or ", " or ": " and "},
    **{" < ": " <= ", " <= ": " < ", " > ": " >= ", " >= ": " > ", " == ": " != ", " != ": " == "},
    **{"min(": "max(", "max(": "min(", "align_up(": "align_down(", "align_down(": "align_up("},
}
EXPECTED = {
    "value": {"answered", "warned"},
    "warning": {"warned"},
    "flagged": {"warned", "refused"},
    "refusal": {"refused"},
}


class Mutant(NamedTuple):
    kind: str
    file: str
    line: int
    text: str


def formula_lines(lines: list[str]) -> Iterator[tuple[int, str]]:
    """All but comments, prose and examples."""
    skipping_below = None
    for number, line in enumerate(lines):
        indent = len(line) - len(line.lstrip())
        if skipping_below is None or indent <= skipping_below:
            skipping_below = indent if re.match(r" *(examples|message|needs|about):", line) else None
            if skipping_below is None:
                yield number, re.split(r"#|about:", line)[0]


def mutants_of(file: str, text: str) -> Iterator[Mutant]:
    lines = text.splitlines()

    def replaced(kind: str, number: int, changes: dict[int, str]) -> Mutant:
        return Mutant(kind, file, number + 1, "\n".join(changes.get(index, line) for index, line in enumerate(lines)))

    for number, code in formula_lines(lines):
        line = lines[number]
        for found in re.finditer(rf"\b[0-9]+\b|{'|'.join(map(re.escape, SWAPS))}", code):
            constant = found[0].isdigit()
            for new in (str(int(found[0]) + 1), str(int(found[0]) * 2 or 2)) if constant else (SWAPS[found[0]],):
                changed = line[: found.start()] + new + line[found.end() :]
                yield replaced("constant" if constant else "operator", number, {number: changed})
        # An architecture moves to the group on a neighbouring line; from a lone list, it is dropped.
        for arch in re.findall(r"DAV_\d+", code) if "[DAV_" in code else ():
            changes = {number: re.sub(rf"{arch}, |(, )?{arch}", "", line)}
            for other in [index for index in (number - 1, number + 1) if "[DAV_" in lines[index]][:1]:
                changes[other] = lines[other].replace("[", f"[{arch}, ")
            yield replaced("architecture", number, changes)


def agrees(rules: tilerules.RuleSet, vector: dict[str, Any]) -> bool:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = getattr(rules.cann, vector["fn"])(arch=vector["arch"], **vector["args"])
        except tilerules.InputError:
            return "refused" in EXPECTED[vector["expect"]]
    if ("warned" if caught else "answered") not in EXPECTED[vector["expect"]]:
        return False
    return all((result if name == "return" else result[name]) == value for name, value in vector["out"].items())


def main(vector_folder: Path, count: int, scratch: Path) -> int:
    vectors = []
    for file in sorted(vector_folder.glob("*.jsonl.gz")):
        with gzip.open(file, "rt") as lines:
            vectors += map(json.loads, lines)
    rng = random.Random(0)
    rng.shuffle(vectors)
    old, new = copy_core(scratch / "old"), copy_core(scratch / "new")
    mutants = sorted({mutant for file in CORE_FILES for mutant in mutants_of(file, (old / file).read_text())})
    rng.shuffle(mutants)
    tally: collections.Counter[tuple[bool, str]] = collections.Counter()
    kinds: collections.Counter[str] = collections.Counter()
    for mutant in mutants:
        if tally.total() >= count:
            break
        copy_core(new)
        (new / mutant.file).write_text(mutant.text)
        try:
            rules = tilerules.load(new)
        except tilerules.RuleError:
            continue
        told_apart = not all(agrees(rules, vector) for vector in vectors)
        verdict = tilerules.diff(old, new).verdict
        tally[told_apart, verdict] += 1
        kinds[mutant.kind] += 1
        if verdict != "changed":
            line = mutant.text.splitlines()[mutant.line - 1].strip()
            print(f"{verdict}{', told apart' * told_apart}: {mutant.file}:{mutant.line}: {line}", flush=True)
    print(f"{tally.total()} mutants: {dict(kinds)}")
    for told_apart, label in ((True, "a vector tells apart"), (False, "no vector tells apart")):
        print(f"{label}: " + ", ".join(f"{tally[told_apart, v]} {v}" for v in ("changed", "unknown", "same")))
    return int(tally[True, "same"] > 0 or tally[True, "changed"] < 49 * tally[True, "unknown"])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 10_000, Path(folder)))
