"""Times the refusal of hostile rule files, each in a new process under a 1 GiB cap. Runs on Linux."""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HEAD = "    archs: [DAV_2201]\n    inputs: {n: int}\n"


def table(output: str, values: list[str] | None = None, name: str = "toy.size") -> str:
    lines = "".join(f"      {value}\n" for value in values or ["unused: 0"])
    return f"  {name}:\n{HEAD}    values:\n{lines}    outputs:\n      answer: {output}\n"


def chain(count: int, formula: str) -> str:
    return table(f"v{count}", ["v0: n", *(f"v{i + 1}: {formula.format(f'v{i}')}" for i in range(count))])


def doubling(count: int) -> list[str]:
    return ["f0(x): x", *(f"f{i + 1}(x): f{i}(x) + f{i}(x + 1)" for i in range(count))]


def endless(where: str) -> str:
    return f"{{first_of: 'count_down(pow2(60), 1)', where: '{where}'}}"


TABLES = {
    "600 terms": table("+".join(["1"] * 600)),
    "a chain of 4,000 values": chain(4000, "{} + 1"),
    "30 squarings": chain(30, "{0} * {0}"),
    "functions that double 40 times": table("f40(n)", doubling(40)),
    "tables that double 40 times": table("t0.size(n=n).answer")
    + "".join(table(f"t{i + 1}.size(n=n).answer + t{i + 1}.size(n=n + 1).answer", name=f"t{i}.size") for i in range(40))
    + table("n", name="t40.size"),
    "an endless search": table(endless("candidate < n")),
    "an endless search on huge numbers": table(endless("pow2(2000) // (pow2(1000) + candidate) < n")),
    "an endless search for divisors": table(endless("largest_divisor(pow2(61) - 1, 60000 + candidate % n) < 0")),
    "nested searches": table(endless("inner(candidate) < 0"), [f"inner(x): {endless('candidate < x - 50000')}"]),
    "an endless search for the best": table("{best_of: 'count_up(0, pow2(60))', maximize: candidate % n}"),
    "an endless search that calls a large table": table(endless("big.size(n=candidate % 7).answer < 0"))
    + table("f10(n)", doubling(10), "big.size"),
    "lists nested 30 deep": table("sum(" * 30 + "n" + " for x in (1, 2, 3))" * 30),
    "a huge array": table("n") + "    struct: S\n    data: {'a[99999999999][99999999999]': 0}\n",
    "structs that double 40 times": "".join(
        table("n", name=f"t{i}.size" if i else "toy.size")
        + f"    struct: S\n    data: {{a: t{i + 1}.size(n=n), b: t{i + 1}.size(n=n)}}\n"
        for i in range(40)
    )
    + table("n", name="t40.size")
    + "    struct: S\n    data: {a: 0}\n",
    "4,000 templates": table("n")
    + "    templates:\n"
    + "".join(f"      t{i}: {{when: n == {i + 9}}}\n" for i in range(4000)),
    "4,000 unknown names": table("n", [f"value_{i}: mistake_{i}" for i in range(4000)]),
}
FILES = {
    "a 100 MiB file": "#" * (100 << 20),
    "500,000 brackets": "a: " + "[" * 500_000,
    "400,000 list items": "a: [" + "1," * 400_000 + "]",
    "400,000 list items in 400 lists": "a: [" + f"[{'1,' * 1000}]," * 400 + "]",
    "one large part in 300 tables": "parts:\n"
    + table("f10(n)", doubling(10), "big")
    + "tables:\n"
    + "".join(f"  t{i}.size: {{include: [big]}}\n" for i in range(300)),
    "an alias bomb": "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40)),
    "4,000 malformed chips": "chips:\n" + "".join(f"  c{i}: 1\n" for i in range(4000)),
    "4,000 architectures": "architectures:\n" + "".join(f"  A{i}x: {{like: DAV_2201}}\n" for i in range(4000)),
    **{name: f"tables:\n{text}" for name, text in TABLES.items()},
}


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hostile.yaml")
        command = [sys.executable, "-m", "tilerules", "calc", "toy.size", "--arch", "A2", "n=3", "--rules", str(path)]
        for name, text in FILES.items():
            path.write_text(text)
            started = time.perf_counter()
            done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap_memory, timeout=60)
            assert done.returncode == 2 and "Traceback" not in done.stderr, done.stderr[-2000:]
            print(f"{name:36}{time.perf_counter() - started:6.2f} s   {done.stderr.splitlines()[-1][-70:]}")
