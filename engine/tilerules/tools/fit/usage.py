"""Works out where one tile's bytes go."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ...backends.python import compile_program
from ...backends.result import Result
from ...errors import InputError
from ...loading.model import Program
from .plan import FIXED, WORKSPACE, Operator, Plan


class Usage(NamedTuple):
    """`refusal` is why the tile cannot work, other than its size."""

    needs: tuple[int, ...] = ()
    tilings: tuple[Result | None, ...] = ()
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
        self._sizes = [(_Call(operator.size, operator), operator.use_max) for operator in plan.operators]
        self._tilings = [operator.tiling and _Call(operator.tiling, operator) for operator in plan.operators]

    def usage(self, layout: Result) -> Usage:
        left = self.plan.ub_bytes - layout[FIXED]
        needs: list[int] = []
        warnings: tuple[str, ...] = ()
        try:
            for size, use_max in self._sizes:
                result = size(layout, self._strict)
                # Some maxima are below their minima.
                needs.append(max(result["min_bytes"], result["max_bytes"]) if use_max else result["min_bytes"])
                warnings += result.warnings
            if max(needs, default=0) > left:
                return Usage(tuple(needs), (), warnings)
            tilings = tuple(
                self._tiling(*pair, layout, left) for pair in zip(self.plan.operators, self._tilings, strict=True)
            )
        except InputError as error:
            return Usage(tuple(needs), (), warnings, str(error))
        warnings += tuple(warning for tiling in tilings if tiling for warning in tiling.warnings)
        return Usage(tuple(needs), tilings, warnings, fits=True)

    def _tiling(self, operator: Operator, call: _Call | None, layout: Result, left: int) -> Result | None:
        if call is None or operator.tiling is None:
            return None
        tiling = call(layout, self._strict, **({WORKSPACE: left} if WORKSPACE in operator.tiling.inputs else {}))
        if operator.tile_rows and tiling[operator.tile_rows] == 0:
            raise InputError(f"{operator.tiling.name} has no rows in the {left} bytes that are left")
        return tiling

    def measure(self, tile: Mapping[str, int]) -> tuple[Result | None, Usage]:
        try:
            layout = self.layout(**tile)
        except InputError as error:
            return None, Usage(refusal=str(error))
        return layout, self.usage(layout)
