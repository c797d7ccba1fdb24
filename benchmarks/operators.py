"""Times a whole operator's compiled tiling, with bytes(), beside hand-written Python that makes the same checks."""

import random
import struct
import time
from collections.abc import Callable, Sequence
from math import isfinite, prod
from pathlib import Path
from typing import Any

import tilerules

CALLS, ROUNDS = 2000, 15
GATING = Path(__file__).parents[1] / "examples/gating.yaml"

CHIP, CORES, UB_BYTES, USABLE_UB_BYTES = "Ascend910B3", 40, 196608, 196352
NORM_ROOM, GATING_ROOM = USABLE_UB_BYTES - 1024, USABLE_UB_BYTES - 8192
UINT32, INT64, FLOAT32 = (1 << 32) - 1, (1 << 63) - 1, 3.4028235e38
NORM_DTYPES = {"float16": (16, 10), "float32": (8, 20), "bfloat16": (16, 30)}  # elements in a block, and the key
NORM_MODES = {"full": 0, "pre": 100, "post": 1000}
GATING_SIZES = {"float16": 2, "float32": 4}
pack_norm = struct.Struct("<5I2f13I").pack
pack_gating = struct.Struct("<If16I").pack
pack_cut_gating = struct.Struct("<q").pack

Launch = tuple[int, int, bytes]  # the tiling key, the block count and the tiling data


def add_rms_norm_by_hand(
    *, shape: Sequence[int], gamma_shape: Sequence[int], dtype: str, epsilon: float = 1e-6, mode: str = "full"
) -> Launch:
    for axis in shape:
        if type(axis) is not int or axis < 0:
            raise ValueError("bad axis")
    for axis in gamma_shape:
        if type(axis) is not int or axis < 0:
            raise ValueError("bad axis")
    if dtype not in NORM_DTYPES or mode not in NORM_MODES:
        raise ValueError("bad dtype or mode")
    if type(epsilon) is not float or not 0 <= epsilon <= FLOAT32:
        raise ValueError("bad epsilon")
    rank, count = len(shape), prod(shape)
    if not 1 <= rank <= 8 or not 0 < count <= INT64:
        raise ValueError("bad rank, empty or too large")
    if gamma_shape != (shape[-len(gamma_shape) :] if mode == "full" else (1, shape[-1])):
        raise ValueError("gamma does not match")
    if mode != "full" and dtype == "float32":
        raise ValueError("no kernel")

    lanes, key = NORM_DTYPES[dtype]
    key += NORM_MODES[mode]
    half = lanes == 16
    cols = prod(gamma_shape)
    rows = count // cols
    padded = (cols + lanes - 1) // lanes * lanes
    if rows > UINT32 or padded > UINT32:
        raise ValueError("overflow")
    core_rows = (rows + CORES - 1) // CORES
    last_rows = (rows - 1) % core_rows + 1
    cores = (rows + core_rows - 1) // core_rows
    tile_rows, elements, merged, small_batch = 64, 12288 if half else 10240, 0, False
    if cols > elements:
        key += 1
        pieces = -(-cols // (12096 if half else 9696))
        step = pieces * lanes
        elements = (cols + step - 1) // step * lanes
        kept = 0 <= pieces * elements - cols < elements and elements * (16 if half else 20) <= UB_BYTES - 2560
    elif core_rows == 1:
        key += 3
        kept = True
    elif padded <= 2000:
        key += 2
        tile_rows = NORM_ROOM // (padded * (18 if half else 24) + 260)
        elements, merged = tile_rows * padded, padded
        kept = 0 < elements * (18 if half else 24) + tile_rows * 256 + (tile_rows + 7) // 8 * 32 <= UB_BYTES
        if half and len(gamma_shape) == 1 and shape[0] <= 512:
            small_batch = rank == 2 or (rank == 3 and shape[1] <= 8)
    elif dtype == "float16" and cols == padded and (fitting := (NORM_ROOM - 256 - 2 * cols) // (16 * cols + 64)):
        key += 4
        tile_rows, elements = fitting, fitting * cols
        kept = 16 * elements + 2 * cols + 64 * tile_rows <= UB_BYTES - 256
    else:
        kept = elements * (14 if half else 16) <= UB_BYTES - 512
    if not (kept and (cores - 1) * core_rows < rows <= cores * core_rows and cores <= CORES and rows * cols == count):
        raise ValueError("broken promise")
    data = pack_norm(
        rows, cols, core_rows, tile_rows, elements, epsilon, 1 / cols, padded, last_rows,
        (core_rows + tile_rows - 1) // tile_rows, (last_rows + tile_rows - 1) // tile_rows,
        (core_rows - 1) % tile_rows + 1, (last_rows - 1) % tile_rows + 1,
        merged // 64, merged % 64, merged // 8, merged // 128, merged % 128, merged // 16, small_batch,
    )  # fmt: skip
    return key, cores, data


def gating_by_hand(*, shape: Sequence[int], dtype: str, scale: float = 1.0) -> Launch:
    for axis in shape:
        if type(axis) is not int or axis < 0:
            raise ValueError("bad axis")
    if dtype not in GATING_SIZES or type(scale) is not float or not isfinite(scale) or abs(scale) > FLOAT32:
        raise ValueError("bad dtype or scale")
    count = prod(shape)
    if not shape or not count:
        raise ValueError("empty")

    size = GATING_SIZES[dtype]
    lanes, all_rows, cols = 32 // size, count // shape[-1], (shape[-1] + 31) // 32 * 32
    core_rows = (all_rows + CORES - 1) // CORES
    block_dim = (all_rows + core_rows - 1) // core_rows
    # The buffers and the scratch both grow by the row, so one division does for the search.
    rows = min(core_rows, GATING_ROOM // (4 * cols * size + (lanes + cols + 64) * 4))
    if not rows:
        return 2, block_dim, pack_cut_gating((cols + 4095) // 4096)
    split = rows
    if rows > 8 and rows % 8 == 0 and cols % 64 == 0:
        while split * cols >= 16384:
            split //= 2
    passes, tail = divmod(rows, split)
    data = pack_gating(
        rows, scale, rows, cols, rows * cols, rows, lanes, rows * lanes, split, cols, split * cols,
        split, lanes, split * lanes, passes, tail, tail * cols, tail * lanes,
    )  # fmt: skip
    return 1, block_dim, data


def norm_inputs(rng: random.Random) -> dict[str, Any]:
    cols = rng.choice((128, 768, 1000, 1536, 2560, 4096, 5120, 7168, 8192, 16384))
    batch = rng.choice(((rng.randint(1, 64),), (rng.randint(1, 8192),), (rng.randint(1, 32), rng.randint(1, 512))))
    return {"shape": (*batch, cols), "gamma_shape": (cols,), "dtype": rng.choice(list(NORM_DTYPES)), "epsilon": 1e-5}


def gating_inputs(rng: random.Random) -> dict[str, Any]:
    experts = rng.choice((8, 60, 64, 128, 160, 256, 384, 512, 1024, 32000))
    return {"shape": (rng.randint(1, 16384), experts), "dtype": rng.choice(list(GATING_SIZES)), "scale": 0.5}


def microseconds(loops: dict[str, Callable[[], object]]) -> dict[str, float]:
    """The best round of each, for one call. The contenders take turns, so that noise falls on all alike."""
    best = dict.fromkeys(loops, float("inf"))
    for _ in range(ROUNDS):
        for name, loop in loops.items():
            started = time.process_time()
            loop()
            best[name] = min(best[name], (time.process_time() - started) / CALLS * 1e6)
    return best


def measure(
    rules: tilerules.RuleSet,
    table: str,
    by_hand: Callable[..., Launch],
    draw: Callable[[random.Random], dict[str, Any]],
) -> None:
    rng = random.Random(0)
    inputs = [draw(rng) for _ in range(CALLS)]
    compiled = rules.compile(table, arch=CHIP)
    results = [compiled(**given) for given in inputs]
    for given, result in zip(inputs, results, strict=True):
        assert (result.tiling_key, result.block_dim, bytes(result)) == by_hand(**given), given

    def call_each(function: Callable[..., object]) -> None:
        for given in inputs:
            function(**given)

    def call_and_pack_each() -> None:
        for given in inputs:
            bytes(compiled(**given))

    def pack_each() -> None:
        for result in results:
            bytes(result)

    took = microseconds(
        {
            "compiled": lambda: call_each(compiled),
            "bytes": pack_each,
            "both": call_and_pack_each,
            "by hand": lambda: call_each(by_hand),
        }
    )
    print(f"{table}: " + ", ".join(f"{name} {value:.2f} us" for name, value in took.items()))
    print(f"  compiled with bytes / by hand  {took['both'] / took['by hand']:5.2f}   target 2 or less")
    print(f"  bytes / compiled               {took['bytes'] / took['compiled']:5.2f}   target 1 or less")


if __name__ == "__main__":
    measure(tilerules.load(), "op.add_rms_norm", add_rms_norm_by_hand, norm_inputs)
    measure(tilerules.load(GATING), "my.gating", gating_by_hand, gating_inputs)
