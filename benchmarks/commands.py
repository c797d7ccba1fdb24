"""Times whole commands, each in a new process, as ratios to one another. Runs on Linux."""

import compileall
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from core import BASE_FILES, ROOT, copy_core

CALC = ["calc", "softmax.size", "--arch", "Ascend910B1", "shape=8x1024", "dtype=fp16"]
SPREAD = "align_up(ceil_div(words, core_count), threads)"
EDITS = {
    "a coefficient": ("math/power.yaml", "float_copies: 3", "float_copies: 4"),
    "a part that 6 operators share": ("softmax/shared.yaml", "+ 4 * REPEAT_FLOATS", "+ 5 * REPEAT_FLOATS"),
    "a factor multiplied out": ("softmax/shared.yaml", "m * (TILE_ROWS + k)", "m * TILE_ROWS + m * k"),
    "a quotient made a product": ("softmax/shared.yaml", "m: prod(shape) // shape[-1]", "m: prod(shape[:-1])"),
    "two divisions made one": ("normalization/shared.yaml", "// copies // row_floats", "// (copies * row_floats)"),
    "two rows in the other order": (
        "select/select_simt.yaml",
        f"words < threads\n          then: words\n        - otherwise: {SPREAD}",
        f"words >= threads\n          then: {SPREAD}\n        - otherwise: words",
    ),
    "the most widely shared line": ("math/shared.yaml", "REPEAT_BYTES: arch.repeat_bytes", "REPEAT_BYTES: 128"),
}


def installed(folder: Path, rules: Path) -> list[str]:
    """The package laid out as a wheel installs it, with these rules. Returns the command that runs it."""
    package = shutil.copytree(ROOT / "engine/tilerules", folder / "tilerules")
    shutil.copytree(rules, package / "rules")
    shutil.copytree(ROOT / "schemas", package / "schemas")
    compileall.compile_dir(package, quiet=1)
    start = f"import sys; sys.path.insert(0, {str(folder)!r}); from tilerules.cli import main; sys.exit(main())"
    return [sys.executable, "-c", start]


def run(command: list[str]) -> tuple[float, int]:
    """Seconds, and peak memory in KiB."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode in (0, 1), command
    return time.perf_counter() - started, usage.ru_maxrss


def medians(commands: dict[str, list[str]], rounds: int) -> dict[str, float]:
    times = [{name: run(command)[0] for name, command in commands.items()} for _ in range(rounds)]
    return {name: statistics.median(each[name] for each in times) for name in commands}


def edited(folder: Path, file: str, old: str, new: str) -> str:
    path = shutil.copytree(ROOT / "rules", folder) / file
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))
    return str(folder)


def repeated(folder: Path, times: int) -> str:
    """The shipped tables and parts, this many times over under other names."""
    folder.mkdir()
    for name in BASE_FILES:
        shutil.copy(ROOT / "rules" / name, folder)
    texts = [path.read_text() for path in sorted((ROOT / "rules").glob("*/*.yaml"))]
    owners = sorted({name for text in texts for name in re.findall(r"(?m)^  ([\w.]+):", text)}, key=len, reverse=True)
    functions = r"\b(Get[A-Z]\w+|\w+TilingFunc|IsBasicBlockIn\w+|SelectSimtTiling)\b"
    names = re.compile(rf"(?<![\w.])({'|'.join(map(re.escape, owners))})\b|{functions}")
    for copy in range(times):
        for number, text in enumerate(texts):
            (folder / f"{copy}_{number}.yaml").write_text(names.sub(rf"c{copy}_\g<0>", text))
    return str(folder)


def report(what: str, measured: float, base: float, target: str, unit: str = "s") -> None:
    print(f"{what:58}{measured / base:6.2f}   target {target:12}({measured:.3f} / {base:.3f} {unit})")


def main(scratch: Path) -> None:
    whole, core = (
        installed(scratch / "whole", ROOT / "rules"),
        installed(scratch / "core", copy_core(scratch / "rules")),
    )
    imports = [sys.executable, "-c", "import argparse, yaml, simpleeval, jsonschema"]
    plan = [*whole, "fit", str(ROOT / "examples/reduce_sum.plan.yaml")]
    took = medians({"imports": imports, "calc": whole + CALC, "core": core + CALC, "fit": plan}, 21)
    report("cold calc / importing the libraries", took["calc"], took["imports"], "2 or less")
    report("cold calc / the same with the core alone", took["calc"], took["core"], "1.2 or less")
    report("fit / cold calc", took["fit"], took["calc"], "2 or less")

    news = {what: edited(scratch / f"edit{index}", *edit) for index, (what, edit) in enumerate(EDITS.items())}
    diffs = {what: [*whole, "diff", str(ROOT / "rules"), new] for what, new in news.items()}
    took = medians({"calc": whole + CALC, **diffs}, 5)
    for what in diffs:
        report(f"diff of {what} / cold calc", took[what], took["calc"], "10 or less")

    sweep = [*whole, "sweep", "softmax.size", "--arch", "A2", "dtype=fp16", "--format", "csv"]
    small, large = (min(run([*sweep, f"shape=1..{rows}x16..16000:16"]) for _ in range(3)) for rows in (100, 1000))
    report("sweep of 1,000,000 rows / 100,000: time", large[0], small[0], "11 or less")
    report("sweep of 1,000,000 rows / 100,000: memory", large[1] / 1024, small[1] / 1024, "1", "MiB")

    load = [sys.executable, "-c", "import sys, tilerules; tilerules.load(sys.argv[1])"]
    took = medians({str(times): [*load, repeated(scratch / f"times{times}", times)] for times in (1, 10)}, 3)
    report("loading and verifying 10 times the rules / once", took["10"], took["1"], "about 10")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
