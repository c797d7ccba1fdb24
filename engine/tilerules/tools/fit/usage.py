"""Where the bytes of one tile go, and what speaks against it."""

import ast
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from ...backends.reference import Evaluation, interpret
from ...backends.result import Result
from ...errors import InputError, listed
from ...layout.operators import WORKSPACE
from ...layout.tile import Use
from ...layout.values import Tree
from ...loading.model import AS_VENDOR, GIVEN, Table
from ...resolve.library import Library
from .plan import NAME, LinkedPlan, giving


class Filling(NamedTuple):
    """How full one memory is."""

    used_bytes: int
    budget_bytes: int
    spare_bytes: int  # negative when over


class Share(NamedTuple):
    """The bytes of a buffer, or of an operator's scratch, in one memory."""

    memory: str
    name: str
    use: str | None  # "min" or "max" for an operator
    phase: str | None
    bytes: int | None  # None if it refuses the tile
    counted: bool  # false where a larger phase, or a larger operator, holds its bytes too


class Usage:
    """What refuses the tile counts as no bytes, so that the rest can still be shown."""

    def __init__(self, library: Library, plan: LinkedPlan, tile: Mapping[str, int], strict: bool) -> None:
        self.library, self.plan, self.tile, self.strict = library, plan, tile, strict
        self._evaluation, layout = Evaluation(plan.program), plan.tile
        self.refusals: list[str] = []
        for demand in layout.demands:
            self.read(demand)
        self.broken, self.refusals = self.refusals, []
        self.objective, self.reserve = self.read(plan.objective), self.read(layout.reserve) or 0
        self.shares: list[Share] = []
        self.memories: dict[str, Filling] = {}
        for name, use in layout.uses.items():
            shares = self._shares(name, use)
            if name == layout.memories[0].name or any(each.bytes or not each.use for each in shares):
                used, budget = self.read(use.need) or 0, self.read(use.budget) or 0
                self.shares += shares
                self.memories[name] = Filling(used, budget, budget - used)
        self.over = [name for name, filling in self.memories.items() if filling.spare_bytes < 0]
        for operator, tiled in zip(layout.operators, layout.tiled, strict=True):
            if operator.tiling and tiled and not self.over and not self.refusals:
                self.read(tiled, operator.tiling.name)

    def read(self, tree: Tree, table: str = "") -> Any:
        """None if it refuses."""
        if not isinstance(tree, ast.Name):
            return getattr(tree, "value", None)
        self._evaluation.program = giving(self.plan.program, [tree])
        try:
            return self._evaluation.run(self.tile, [tree.id])[0][0]
        except InputError as error:
            why = str(error).removeprefix(f"{NAME}: ")
            self.refusals.append(why if table in why else f"{table}: {why}")
            self._evaluation[tree.id] = 0
            return None

    def _shares(self, memory: str, use: Use) -> list[Share]:
        sizes = [self.read(each.bytes, each.name if each.operator else "") for each in use.shares]
        peak = max(filter(None, use.phases), key=lambda phase: self.read(use.phases[phase]), default="")
        by_size = sorted(range(len(sizes)), key=lambda at: (sizes[at] or 0, -at))
        largest = {use.shares[at].phase: at for at in by_size if use.shares[at].operator}
        return [
            Share(
                memory,
                name,
                operator and ("max" if operator.use_max else "min"),
                phase or None,
                sizes[at],
                phase in ("", peak) and (not operator or largest[phase] == at),
            )
            for at, (name, phase, _, operator) in enumerate(use.shares)
        ]

    def scratch_bytes(self, memory: str) -> int:
        return sum(each.bytes or 0 for each in self.shares if each.memory == memory and each.use and each.counted)

    @cached_property
    def calls(self) -> list[tuple[Result | None, Result | None]]:
        """What each operator's size and tiling give when they are called alone."""
        layout, tiles = self.plan.tile, not self.over and not self.refusals
        return [
            (self.call(at, operator.size), self.call(at, operator.tiling) if operator.tiling and tiles else None)
            for at, operator in enumerate(layout.operators)
        ]

    def call(self, index: int, table: Table, as_vendor: bool = False) -> Result | None:
        operator, workspace = self.plan.tile.operators[index], self.plan.tile.workspaces[index]
        trees = {**operator.arguments, **({WORKSPACE: workspace} if workspace and table is operator.tiling else {})}
        given = {name: self.read(tree) for name, tree in trees.items() if name in table.inputs and self._given(tree)}
        try:
            return interpret(self.library.program(table, self.plan.target._replace(as_vendor=as_vendor)), given)
        except InputError:
            return None

    def _given(self, tree: Tree) -> bool:
        flag = getattr(tree, "id", "") + GIVEN
        return flag not in self.plan.program.values or bool(self.read(ast.Name(flag)))

    def vendor_asks(self, index: int) -> int | None:
        """What the vendor's function would have the operator take of the first memory."""
        operator, layout = self.plan.tile.operators[index], self.plan.tile
        size = self.call(index, operator.size, True) if AS_VENDOR not in operator.size.inputs else self.calls[index][0]
        outputs = layout.memories[0].scratch[: 1 + operator.use_max]
        return max((size[name] for name in outputs if name in size.keys()), default=0) if size else None  # noqa: SIM118

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(text for pair in self.calls for each in pair if each for text in each.warnings))

    def obstacle(self) -> str:
        """Empty if the tile fits."""
        reasons = [f"breaks a requirement ({message})" for message in self.broken]
        if self.refusals:
            reasons.append(f"is refused ({self.refusals[0]})")
        elif self.over:
            reasons.append("needs " + ", and ".join(map(self._overflow, self.over)))
        elif self.strict and self.warnings:
            reasons.append(f"is refused ({'; '.join(self.warnings)})")
        return listed(reasons)

    def _overflow(self, memory: str) -> str:
        used, budget, spare = self.memories[memory]
        where = "" if [*self.memories] == [self.plan.tile.memories[0].name] else f" in {memory}"
        text, scratch = f"{used:,} of {budget:,} bytes{where}, over by {-spare:,}", self.scratch_bytes(memory)
        if used - scratch > budget:
            return text if where else f"{text}: the buffers alone overflow"
        tables = (each.name for each in self.shares if each.memory == memory and each.use and each.counted)
        return f"{text}: the scratch of {listed(dict.fromkeys(tables))} does not fit"
