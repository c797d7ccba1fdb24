"""Holds compiled tables equal to interpreted ones on every vector in a folder."""

import gzip
import json
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import tilerules
from tilerules.backends.python import compile_program
from tilerules.backends.reference import interpret

RULES = tilerules.load()


@cache
def compiled(table: str, arch: str) -> Callable[..., tilerules.Result]:
    return compile_program(RULES.program(table, arch), quiet=True)


def outcome(call: Callable[[], Any]) -> str:
    try:
        return repr(call())
    except tilerules.InputError as error:
        return str(error)


def main(folder: Path) -> int:
    function = cache(RULES.cann._function)
    compared = unreached = differing = 0
    for file in sorted(folder.rglob("*.jsonl.gz")):
        with gzip.open(file, "rt") as lines:
            vectors = [json.loads(line) for line in lines]
        for vector in vectors:
            try:
                program, inputs, _ = function(vector["fn"]).adapt(vector["arch"], vector["args"])
            except tilerules.InputError:
                unreached += 1
                continue
            compared += 1
            fast = partial(compiled(program.name, vector["arch"]), **inputs)
            if outcome(fast) != outcome(partial(interpret, program, inputs)):
                differing += 1
                print("differs:", vector)
    print(f"compiled equals interpreted on {compared - differing}/{compared} vectors; {unreached} reach no table")
    return int(differing > 0 or compared == 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
