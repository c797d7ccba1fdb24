"""Times one call of softmax size and tiling, beside ZEN and hand-written Python. Needs the extra `bench`."""

import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import peers

import tilerules

CALLS, ROUNDS = 2000, 15


def varied_inputs(with_workspace: bool) -> list[dict[str, Any]]:
    rng = random.Random(0)
    return [
        {
            "shape": (rng.choice((1, 8)) * rng.randint(1, 128), rng.choice((16, 64)) * rng.randint(1, 64)),
            "dtype": rng.choice(("float16", "float32")),
            **({"workspace_bytes": rng.randint(32768, 196352)} if with_workspace else {}),
        }
        for _ in range(CALLS)
    ]


def microseconds(functions: dict[str, Callable[..., Any]], inputs: list[dict[str, Any]]) -> dict[str, float]:
    """The best round of each. The contenders take turns, so that noise falls on all alike."""
    best = dict.fromkeys(functions, float("inf"))
    for _ in range(ROUNDS):
        for name, function in functions.items():
            started = time.perf_counter()
            for given in inputs:
                function(**given)
            best[name] = min(best[name], (time.perf_counter() - started) / len(inputs) * 1e6)
    return best


def measure(table: str, by_hand: Callable[..., Any], by_zen: Callable[..., Any]) -> None:
    inputs = varied_inputs(table.endswith("tiling"))
    compiled = tilerules.compile(table, arch="DAV_2201")
    for given in inputs:
        ours = compiled(**given).as_dict()
        assert ours == by_hand(**given)._asdict() and ours.items() <= by_zen(**given).items(), given
    evaluate = partial(tilerules.evaluate, table, arch="DAV_2201")
    took = microseconds({"compiled": compiled, "evaluate": evaluate, "by hand": by_hand, "ZEN": by_zen}, inputs)
    print(f"{table}: " + ", ".join(f"{name} {value:.2f} us" for name, value in took.items()))
    print(f"  ZEN / compiled      {took['ZEN'] / took['compiled']:5.2f}   target 3 or more")
    print(f"  compiled / by hand  {took['compiled'] / took['by hand']:5.2f}   target 2 or less")
    print(f"  evaluate / ZEN      {took['evaluate'] / took['ZEN']:5.2f}   target 6 or less")


if __name__ == "__main__":
    measure("softmax.size", peers.size_by_hand, peers.size_by_zen)
    measure("softmax.tiling", peers.tiling_by_hand, peers.tiling_by_zen)
