"""Works out where one tile's bytes go."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ...backends.python import compile_program
from ...backends.result import Result
from ...errors import InputError
from ...resolve.budget import MOST_BUFFERS
from ...resolve.program import Program
from .plan import COPIES, FIXED, SAFE_WORKSPACE, WORKSPACE, Operator, Plan


class Usage(NamedTuple):
    """`refusal` is why the tile cannot work, other than its size."""

    needs: tuple[int, ...] = ()
    asked: tuple[int, ...] = ()  # less than the need where the kernel writes more
    tilings: tuple[tuple[Result, int] | None, ...] = ()  # each with its workspace
    warnings: tuple[str, ...] = ()
    refusal: str | None = None
    fits: bool = False


class _Call:
    """A compiled table, with the part of an operator's inputs that it takes."""

    def __init__(self, program: Program, operator: Operator) -> None:
        self._function = compile_program(program, quiet=True)
        self._settled = {key: value for key, value in operator.settled.items() if key in program.inputs}
        self._computed = [(key, output) for key, output in operator.computed.items() if key in program.inputs]

    def __call__(self, layout: Result, strict: bool, **more: Any) -> Result:
        for key, output in self._computed:
            more[key] = layout[output]
        return self._function(strict=strict, **self._settled, **more)


class Gauge:
    def __init__(self, plan: Plan, strict: bool) -> None:
        self.plan = plan
        self.layout: Callable[..., Result] = compile_program(plan.program, quiet=True)
        self._strict = strict
        self._calls = [
            [program and _Call(program, each) for program in (each.size, each.kernel, each.tiling, each.workspace)]
            for each in plan.operators
        ]

    def usage(self, layout: Result) -> Usage:
        left, operators = self.plan.ub_bytes - layout[FIXED], self.plan.operators
        needs: list[int] = []
        asked: list[int] = []
        warnings = self.plan.warnings
        if layout[COPIES] > MOST_BUFFERS:
            warnings += (f"the plan has {layout[COPIES]} buffers, and a kernel at most {MOST_BUFFERS}; merge some",)
        try:
            for operator, (size, kernel, *_) in zip(operators, self._calls, strict=True):
                assert size
                result = size(layout, self._strict)
                # Some maxima are below their minima.
                asked.append(max(result["min_bytes"], result["max_bytes"] if operator.use_max else 0))
                needs.append(max(asked[-1], kernel(layout, False)["touched_bytes"] if kernel else 0))
                warnings += result.warnings
            if max(needs, default=0) > left:
                return Usage(tuple(needs), tuple(asked), (), warnings)
            if self._strict and warnings:
                raise InputError("; ".join(warnings))
            tilings = tuple(self._tiling(index, layout, left) for index in range(len(operators)))
        except InputError as error:
            return Usage(tuple(needs), tuple(asked), (), () if self._strict else warnings, str(error))
        warnings += tuple(warning for tiling in tilings if tiling for warning in tiling[0].warnings)
        return Usage(tuple(needs), tuple(asked), tilings, warnings, fits=True)

    def _tiling(self, index: int, layout: Result, left: int) -> tuple[Result, int] | None:
        operator, (*_, call, safe) = self.plan.operators[index], self._calls[index]
        if call is None or operator.tiling is None:
            return None
        if safe:
            left = min(left, safe(layout, False, **{WORKSPACE: left})[SAFE_WORKSPACE])
        tiling = call(layout, self._strict, **({WORKSPACE: left} if WORKSPACE in operator.tiling.inputs else {}))
        if operator.tile_rows and tiling[operator.tile_rows] == 0:
            raise InputError(f"{operator.tiling.name} has no rows in the {left} bytes that are left")
        return tiling, left

    def measure(self, tile: Mapping[str, int]) -> tuple[Result | None, Usage]:
        try:
            layout = self.layout(**tile)
        except InputError as error:
            return None, Usage(refusal=str(error))
        return layout, self.usage(layout)
