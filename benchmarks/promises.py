"""Times `check --prove` on the tables in promises/, against a cold `calc`. Runs on Linux.

With `--shipped`, it counts the verdicts of the shipped promises instead. Other arguments then go to `check`.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from commands import CALC, installed, medians
from core import ROOT

TARGET = 10  # cold calcs, for the median table


def verdicts(command: list[str]) -> list[dict[str, str]]:
    return list(json.loads(subprocess.run([*command, "--json"], capture_output=True).stdout)["promises"])


def time_tables(tilerules: list[str]) -> None:
    paths = sorted((ROOT / "benchmarks/promises").glob("*.yaml"))
    commands = {path.stem: [*tilerules, "check", "--prove", str(path)] for path in paths}
    seconds = medians({"calc": [*tilerules, *CALC], **commands}, rounds=3)
    print(f"A cold calc takes {seconds['calc']:.2f} s.\n\n| Table | Verdict | Cold calcs |\n|---|---|---|")
    for name, command in commands.items():
        print(f"| {name} | {verdicts(command)[0]['verdict']} | {seconds[name] / seconds['calc']:.1f} |")
    for label, ending in (("table", ""), ("fixed table", ".fixed")):
        median = statistics.median(seconds[name] for name in commands if name.endswith(ending)) / seconds["calc"]
        print(f"The median {label} takes {median:.1f} cold calcs; the target is {TARGET} at most.")


def count_shipped(tilerules: list[str], options: list[str]) -> None:
    started = time.perf_counter()
    promises = verdicts([*tilerules, "check", "--prove", *options])
    print(f"The check took {time.perf_counter() - started:.0f} s.\n")
    counts = Counter(
        (each["table"] if each["table"].startswith("op.") else "sizes and tilings", each["verdict"])
        for each in promises
    )
    counts.update(("all", each["verdict"]) for each in promises)
    print("| Tables | Proved | Undecided | Broken |\n|---|---|---|---|")
    for group in sorted({group for group, _ in counts}, reverse=True):
        print(f"| {group} | {counts[group, 'proved']} | {counts[group, 'undecided']} | {counts[group, 'broken']} |")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        tilerules = installed(Path(folder), ROOT / "rules")
        count_shipped(tilerules, sys.argv[2:]) if sys.argv[1:2] == ["--shipped"] else time_tables(tilerules)


if __name__ == "__main__":
    main()
