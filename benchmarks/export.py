"""Times exported C++ beside hand-written C++, and what a header adds to a build. Needs g++ or clang++, and Linux."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from commands import CALC, installed, report
from core import ROOT

import tilerules

TABLES = ["softmax.size", "softmax.tiling", "op.add_rms_norm", "my.gating"]
BASELINE = "#include <algorithm>\n#include <array>\n"
CALL = "auto call(const tilerules::Platform& on, const tilerules::{0}::Inputs& in) {{ return run(on, in); }}\n"


def least_cpu_seconds(commands: dict[str, list[str]], rounds: int) -> dict[str, float]:
    """The commands take turns. A compiler's own children count."""
    best = dict.fromkeys(commands, float("inf"))
    for _ in range(rounds):
        for name, command in commands.items():
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
            _, process.returncode, usage = os.wait4(process.pid, 0)
            assert process.returncode == 0, command
            best[name] = min(best[name], usage.ru_utime + usage.ru_stime)
    return best


def calls(scratch: Path, compiler: str) -> None:
    header = tilerules.export(*TABLES, rules=tilerules.load(ROOT / "examples/gating.yaml"))
    (scratch / "tiling.h").write_text(header, encoding="utf-8")
    source, program = ROOT / "benchmarks/cpp/calls.cpp", scratch / "calls"
    subprocess.run([compiler, "-std=c++17", "-O2", f"-I{scratch}", source, "-o", program], check=True)
    runs = [subprocess.run(program, check=True, stdout=subprocess.PIPE, text=True).stdout for _ in range(3)]
    for lines in zip(*map(str.splitlines, runs), strict=True):
        whole, filled, by_hand = (min(float(line.split()[at]) for line in lines) for at in (1, 2, 3))
        report(f"{compiler}: {lines[0].split()[0]} / by hand", whole, by_hand, "1.5 or less", "ns")
        report("  with its Inputs filled beforehand", filled, by_hand, "1.5 or less", "ns")


def builds(scratch: Path, compiler: str, operators: list[str]) -> None:
    sources = {"baseline": BASELINE}
    for table in operators:
        (scratch / f"{table}.h").write_text(tilerules.export(table), encoding="utf-8")
        sources[table] = f'#include "{table}.h"\n'
        sources[f"{table}, called"] = sources[table] + CALL.format(table.replace(".", "_"))
    commands = {}
    for number, (name, text) in enumerate(sources.items()):
        (source := scratch / f"{number}.cpp").write_text(text)
        commands[name] = [compiler, "-std=c++17", "-O2", "-c", str(source), "-o", str(source.with_suffix(".o"))]
    took = least_cpu_seconds(commands, 3)
    for name in list(sources)[1:]:
        target = "none" if "," in name else "3 or less"
        report(f"{compiler}: {name} / two includes", took[name], took["baseline"], target)


def main(scratch: Path) -> None:
    operators = [table for table in tilerules.load().tables() if table.startswith("op.")]
    for compiler in filter(shutil.which, ("g++", "clang++")):
        calls(scratch, compiler)
        builds(scratch, compiler, operators)
    command = installed(scratch / "package", ROOT / "rules")
    took = least_cpu_seconds({"calc": command + CALC} | {each: [*command, "export", each] for each in operators}, 5)
    for table in operators:
        report(f"export of {table} / cold calc", took[table], took["calc"], "5 or less")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
