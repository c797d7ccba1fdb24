"""SoftMax size and tiling for DAV_2201, by hand and in the GoRules ZEN engine, to time tilerules against."""

import warnings
from collections.abc import Callable, Sequence
from math import prod
from typing import Any, NamedTuple

import zen

SIZES = {"float16": 2, "float32": 4}
UINT32 = (1 << 32) - 1


class Size(NamedTuple):
    min_bytes: int
    max_bytes: int


Tiling = NamedTuple(  # noqa: UP014
    "Tiling",
    [
        (name, int)
        for name in (
            *("srcM", "srcK", "srcSize", "outMaxM", "outMaxK", "outMaxSize", "splitM", "splitK", "splitSize"),
            *("reduceM", "reduceK", "reduceSize", "rangeM", "tailM", "tailSplitSize", "tailReduceSize"),
        )
    ],
)


def size_by_hand(*, shape: Sequence[int], dtype: str, reuse_source: bool = False) -> Size:
    for axis in shape:
        if type(axis) is not int or axis < 0:
            raise ValueError("bad axis")
    if dtype not in SIZES or type(reuse_source) is not bool:
        raise ValueError("bad dtype or flag")
    count = prod(shape)
    if not shape or not 0 < count <= UINT32:
        raise ValueError("empty or too large")
    k, lanes = shape[-1], 32 // SIZES[dtype]
    least = (lanes + k + 64) * 4
    most = count // k * least
    if most > UINT32:
        raise ValueError("overflow")
    if k % lanes:
        warnings.warn("unaligned", stacklevel=2)
    return Size(least, most)


# The checks are written out again, as a shared function would slow the peer.
def tiling_by_hand(*, shape: Sequence[int], dtype: str, workspace_bytes: int) -> Tiling:
    for axis in shape:
        if type(axis) is not int or axis < 0:
            raise ValueError("bad axis")
    if dtype not in SIZES or type(workspace_bytes) is not int or workspace_bytes < 0:
        raise ValueError("bad dtype or workspace")
    count = prod(shape)
    if not shape or not 0 < count <= UINT32:
        raise ValueError("empty or too large")
    k, lanes = shape[-1], 32 // SIZES[dtype]
    m = count // k
    rows = min(workspace_bytes // 4 // (lanes + k + 64), m)
    if 8 < rows < m:
        rows -= rows % 8
    if rows > 8 and m % 8 == 0 and k % 64 == 0:
        while m % rows:
            rows -= 8
        while rows * k >= 16384:
            rows //= 2
    if m * lanes > UINT32:
        raise ValueError("overflow")
    if k % lanes or not rows:
        warnings.warn("unaligned or no rows", stacklevel=2)
    passes, tail = divmod(m, rows) if rows else (0, 0)
    reduced = rows * lanes
    return Tiling(
        m, k, count, m, lanes, m * lanes, rows, k, rows * k, rows, lanes, reduced, passes, tail, tail * k, tail * lanes
    )


_WHOLE_TILE = "m*(8+k)+256+floor((m+7)/8)*8"
_SIZE_TABLE = {
    "hitPolicy": "first",
    "passThrough": False,
    "inputs": [{"id": "arch", "name": "arch", "field": "arch"}],
    "outputs": [{"id": name, "name": name, "field": name} for name in Size._fields],
    "rules": [
        {
            "_id": "0",
            "arch": '"DAV_3510","DAV_3003","DAV_5102"',
            "min_bytes": f"max([{_WHOLE_TILE},m*(32/size+k)])*4",
            "max_bytes": f"max([{_WHOLE_TILE},m*(32/size+k+64)])*4",
        },
        {"_id": "1", "arch": "", "min_bytes": "(32/size+k+64)*4", "max_bytes": "m*(32/size+k+64)*4"},
    ],
}
_TILING_FORMULAS = {
    "lanes": "32/size",
    "fit": "min([floor(floor(workspace/4)/($.lanes+k+64)), m])",
    "tiled": "$.fit > 8 and $.fit < m ? floor($.fit/8)*8 : $.fit",
    "divisor": "$.tiled > 8 and m%8 == 0 and k%64 == 0 ? 8*max(filter([1..floor($.tiled/8)], m%(#*8) == 0)) : 0",
    "splitM": "$.divisor > 0 ? max(filter(map([1,2,4,8,16], floor($.divisor/#)), #*k < 16384)) : $.tiled",
    "rangeM": "$.splitM > 0 ? floor(m/$.splitM) : 0",
    "tailM": "$.splitM > 0 ? m%$.splitM : 0",
    **{"srcM": "m", "srcK": "k", "srcSize": "m*k", "outMaxM": "m", "outMaxK": "$.lanes", "outMaxSize": "m*$.lanes"},
    **{"splitK": "k", "splitSize": "$.splitM*k", "reduceM": "$.splitM", "reduceK": "$.lanes"},
    **{"reduceSize": "$.splitM*$.lanes", "tailSplitSize": "$.tailM*k", "tailReduceSize": "$.tailM*$.lanes"},
}


def _graph(kind: str, content: dict[str, Any]) -> dict[str, Any]:
    nodes = [("in", "inputNode", {}), ("rule", kind, {"content": content}), ("out", "outputNode", {})]
    return {
        "nodes": [{"id": name, "name": name, "type": node_type, **more} for name, node_type, more in nodes],
        "edges": [
            {"id": "a", "sourceId": "in", "targetId": "rule"},
            {"id": "b", "sourceId": "rule", "targetId": "out"},
        ],
    }


_EXPRESSIONS = [{"id": key, "key": key, "value": value} for key, value in _TILING_FORMULAS.items()]
_GRAPHS = {
    "size": _graph("decisionTableNode", _SIZE_TABLE),
    "tiling": _graph("expressionNode", {"expressions": _EXPRESSIONS}),
}
# A static loader is ZEN's fastest set-up. It gets m and k ready-made, and checks no input.
_run: Callable[..., Any] = zen.ZenEngine({"loader": {"type": "static", "content": _GRAPHS}}).evaluate


def size_by_zen(*, shape: Sequence[int], dtype: str) -> Any:
    return _run("size", {"arch": "DAV_2201", "m": shape[0], "k": shape[1], "size": SIZES[dtype]})["result"]


def tiling_by_zen(*, shape: Sequence[int], dtype: str, workspace_bytes: int) -> Any:
    return _run("tiling", {"m": shape[0], "k": shape[1], "size": SIZES[dtype], "workspace": workspace_bytes})["result"]
