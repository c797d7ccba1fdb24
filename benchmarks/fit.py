"""Times `fit` on wide ranges against a cold `calc`, and a compiled `largest` against a hand-written search."""

import json
import random
import struct
import tempfile
import time
from collections.abc import Callable, Sequence
from math import prod
from pathlib import Path
from typing import Any

from commands import CALC, installed, medians, report
from core import ROOT

import tilerules

SIZES = {"float16": 2, "float32": 4}
UINT32, CORES, BUDGET = (1 << 32) - 1, 40, 188160
WHOLE_ROWS, CUT_ROWS = struct.Struct("<If16I"), struct.Struct("<q")


def plan(arch: str, ends: dict[str, int], buffers: dict[str, tuple[str, str, int]], **operator: Any) -> dict[str, Any]:
    return {
        "arch": arch,
        "vary": {name: {"from": 1, "to": end} for name, end in ends.items()},
        "buffers": {
            name: {"shape": axes.split(), "dtype": dtype, "copies": copies}
            for name, (axes, dtype, copies) in buffers.items()
        },
        "scratch": [operator],
    }


SOFTMAX = {"table": "softmax.size", "dtype": "float32"}
PLANS = {
    "attention, 512 x 2048 x 256": plan(
        "910B3",
        {"q": 512, "kv": 2048, "d": 256},
        {"x": ("q kv", "float32", 2), "y": ("q d", "float32", 2), "v": ("kv d", "float16", 2)},
        **SOFTMAX,
        use="max",
        shape=["q", "kv"],
    ),
    "LayerNorm, 64 x 512 x 4096": plan(
        "910B3",
        {"b": 64, "s": 512, "h": 4096},
        {"x": ("b s h", "float16", 1)},
        table="layer_norm.size",
        use="max",
        shape=["b", "s", "h"],
        dtype="float16",
    ),
    "SoftMax, 4096 x 4096, no buffers": plan("A5", {"m": 4096, "k": 4096}, {}, **SOFTMAX, shape=["m", "k"]),
}


def softmax_split(m: int, k: int, rows: int) -> int:
    if 8 < rows < m:
        rows -= rows % 8
    if rows > 8 and m % 8 == 0 and k % 64 == 0:
        while m % rows:
            rows -= 8
        while rows * k >= 16384:
            rows //= 2
    return rows


def gating_by_hand(*, shape: Sequence[int], dtype: str, scale: float = 1.0) -> tuple[int, int, bytes]:
    """examples/gating.yaml on Ascend910B3. It counts down from the bound that the buffers give."""
    for axis in shape:
        if type(axis) is not int or axis < 0:
            raise ValueError("bad axis")
    if dtype not in SIZES or type(scale) is not float or not -1e38 < scale < 1e38:
        raise ValueError("bad dtype or scale")
    if not shape or not prod(shape):
        raise ValueError("empty")
    size, count = SIZES[dtype], prod(shape[:-1])
    k, lanes, core_rows = (shape[-1] + 31) // 32 * 32, 32 // size, -(-count // CORES)
    row_bytes = (lanes + k + 64) * 4
    for m in range(min(core_rows, BUDGET // (4 * k * size)), 0, -1):
        left = BUDGET - 4 * m * k * size
        if 0 < m * k <= UINT32 and m * row_bytes <= left and softmax_split(m, k, min(left // row_bytes, m)):
            break
    else:
        return 2, -(-count // core_rows), CUT_ROWS.pack(-(-k // 4096))
    rows = softmax_split(m, k, m)
    passes, tail = divmod(m, rows)
    whole, split = (m, k, m * k, m, lanes, m * lanes), (rows, k, rows * k, rows, lanes, rows * lanes)
    return 1, -(-count // core_rows), WHOLE_ROWS.pack(m, scale, *whole, *split, passes, tail, tail * k, tail * lanes)


def time_gating() -> None:
    gating = tilerules.load(ROOT / "examples/gating.yaml").compile("my.gating", arch="Ascend910B3")

    def compiled(*, shape: Sequence[int], dtype: str) -> tuple[int, int, bytes]:
        result = gating(shape=shape, dtype=dtype)
        return result.tiling_key, result.block_dim, bytes(result)

    rng = random.Random(0)
    shapes = [
        (rng.choice((1, 64)) * rng.randint(1, 512), rng.choice((8, 64)) * rng.randint(1, 64)) for _ in range(2000)
    ]
    inputs = [{"shape": shape, "dtype": rng.choice(list(SIZES))} for shape in shapes]
    assert all(compiled(**given) == gating_by_hand(**given) for given in inputs)
    functions: list[Callable[..., object]] = [compiled, gating_by_hand]
    best = dict.fromkeys(functions, float("inf"))
    for function in functions * 25:
        started = time.process_time()
        for given in inputs:
            function(**given)
        best[function] = min(best[function], (time.process_time() - started) / len(inputs) * 1e6)
    report("compiled my.gating with bytes / a search by hand", best[compiled], best[gating_by_hand], "2 or less", "us")


def time_plans(scratch: Path) -> None:
    command, commands = installed(scratch / "whole", ROOT / "rules"), {}
    for index, (what, stated) in enumerate(PLANS.items()):
        (scratch / f"{index}.yaml").write_text(json.dumps(stated))
        commands[what] = [*command, "fit", str(scratch / f"{index}.yaml")]
    commands["flash attention in five memories"] = [*command, "fit", str(ROOT / "examples/flash_attention.plan.yaml")]
    took = medians({"calc": command + CALC, **commands}, 5)
    for what in commands:
        report(f"fit of {what} / cold calc", took[what], took["calc"], "10 or less")


if __name__ == "__main__":
    time_gating()
    with tempfile.TemporaryDirectory() as folder:
        time_plans(Path(folder))
