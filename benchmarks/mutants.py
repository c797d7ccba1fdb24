"""Mutates rules one constant, operator or architecture at a time, and scores `diff` against the vendor's vectors.

A vector tells a mutant apart if the vendor's reading gets it wrong, or if its inputs get another safe answer.
"""

import argparse
import collections
import random
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from core import CORE_FILES, ROOT

import tilerules
from tilerules.loading.files import find_files, holds_only_examples
from tilerules.resolve.library import Library

sys.path.insert(0, str(ROOT / "tests"))
from vendor import replay  # noqa: E402

TABLE_FILES = [
    f"{file.parent.name}/{file.name}"
    for file in sorted((ROOT / "rules").glob("*/*.yaml"))
    if not holds_only_examples(file.read_bytes())
]
SETS = {
    "core": CORE_FILES,
    "catalog": [
        name for name in TABLE_FILES if name not in CORE_FILES and not name.startswith(("operators", "matmul"))
    ],
    "operators": [name for name in TABLE_FILES if name.startswith("operators")],
}
SWAPS = {
    **{" + ": " - ", " - ": " + ", " * ": " + ", " // ": " * ", " % ": " // ", " and ": " or ", " or ": " and "},
    **{" < ": " <= ", " <= ": " < ", " > ": " >= ", " >= ": " > ", " == ": " != ", " != ": " == "},
    **{"min(": "max(", "max(": "min(", "align_up(": "align_down(", "align_down(": "align_up("},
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


def agrees(rules: tilerules.RuleSet, vector: replay.Vector) -> bool:
    def call() -> object:
        if "table" in vector:
            return rules.evaluate(vector["table"], arch=vector["arch"], as_vendor=True, **vector["given"])
        return getattr(rules.cann, vector["fn"])(arch=vector["arch"], **vector["args"])

    return replay.expectation(vector).fault(replay.answer(call)) is None


def safe_answer(rules: tilerules.RuleSet, vector: replay.Vector) -> object:
    if (call := replay.table_call(vector)) is None:
        return None
    answer = replay.answer(lambda: rules.evaluate(call.table, arch=call.arch, **call.inputs))
    return answer.outputs, answer.data, len(answer.warnings), answer.outcome


def vectors_reaching(file: Path, library: Library, vectors: list[replay.Vector]) -> list[replay.Vector]:
    library.sources.open_all()
    entries = [*library.sources.opened("parts"), *library.sources.opened("tables")]
    tables = library.tables_using(entry.name for entry in entries if entry.at.file == str(file))
    names = {name for table in tables for name in (table.name, *(each.function for each in table.reproduces))}
    return [vector for vector in vectors if vector.get("table", vector.get("fn")) in names]


def main(name: str, sample: int | None, seed: int, scratch: Path) -> int:
    rng = random.Random(seed)
    vectors = list(replay.vectors(*sorted((replay.HERE / name).glob("*.jsonl.gz"))))
    rng.shuffle(vectors)
    old, new = (shutil.copytree(ROOT / "rules", scratch / side) for side in ("old", "new"))
    original = tilerules.RuleSet(Library(find_files([old])))
    if not all(agrees(original, vector) for vector in vectors):
        sys.exit("the rules fail a vector before they are mutated; run the tests")
    safe = {id(vector): safe_answer(original, vector) for vector in vectors}
    mutants = sorted({mutant for file in SETS[name] for mutant in mutants_of(file, (old / file).read_text())})
    rng.shuffle(mutants)
    tally: collections.Counter[tuple[bool, str]] = collections.Counter()
    kinds: collections.Counter[str] = collections.Counter()
    for mutant in mutants:
        if tally.total() == sample:
            break
        (new / mutant.file).write_text(mutant.text)
        try:
            started, verdict = time.process_time(), tilerules.diff(old, new).verdict
            seconds, rules = time.process_time() - started, tilerules.RuleSet(Library(find_files([new])))
        except tilerules.RuleError:
            continue
        finally:
            shutil.copy(old / mutant.file, new / mutant.file)
        # A "same" meets every vector, so that a missed dependency cannot hide.
        tried = vectors if verdict == "same" else vectors_reaching(old / mutant.file, original.library, vectors)
        told_apart = not all(agrees(rules, each) and safe_answer(rules, each) == safe[id(each)] for each in tried)
        tally[told_apart, verdict] += 1
        kinds[mutant.kind] += 1
        line = mutant.text.splitlines()[mutant.line - 1].strip()
        print(
            f"{verdict}{', told apart' * told_apart} ({seconds:.0f} s): {mutant.file}:{mutant.line}: {line}", flush=True
        )
    print(f"{tally.total()} mutants that load, of {len(mutants)} written: {dict(kinds)}")
    for told_apart, label in ((True, "a vector tells apart"), (False, "no vector tells apart")):
        print(f"{label}: " + ", ".join(f"{tally[told_apart, v]} {v}" for v in ("changed", "unknown", "same")))
    return int(tally[True, "same"] > 0 or tally[True, "changed"] < 49 * tally[True, "unknown"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "rules", choices=SETS, help="the five core families, the other library tables, or the whole operators"
    )
    parser.add_argument("--sample", type=int, metavar="N", help="stop after N mutants that load; default: all")
    parser.add_argument("--seed", type=int, default=0, help="decides the order, and so the sample")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(options.rules, options.sample, options.seed, Path(folder)))
