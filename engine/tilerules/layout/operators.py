"""An entry of `scratch`, as calls of the operator's size and of its tiling."""

import ast
from collections.abc import Mapping
from typing import NamedTuple

from ..errors import Position, listed, quoted, suggestion
from ..loading.layouts import phase_named
from ..loading.model import (
    AS_VENDOR,
    IN_TILE,
    INT,
    Argument,
    Expression,
    Input,
    Operator,
    Table,
    name_node,
    named_choices,
)
from .values import Tree, Values

WORKSPACE = "workspace_bytes"
_PHASE = "phase"


class Scratch(NamedTuple):
    size: Table
    tiling: Table | None
    use_max: bool
    phase: str
    arguments: Mapping[str, Tree]
    reserve_user: str
    at: Position

    def read(self, values: Values, table: Table, output: str, kind: str, **more: Tree) -> ast.Name:
        """A tile must hold what the kernel writes, so the call is of the safe reading whichever the caller has."""
        given = {name: tree for name, tree in {**self.arguments, **more}.items() if name in table.inputs}
        given |= {} if AS_VENDOR in table.inputs else {AS_VENDOR: ast.Constant(False)}
        call = ast.Call(name_node(IN_TILE + table.name), [], [ast.keyword(name, tree) for name, tree in given.items()])
        return values.keep(values.written(ast.Attribute(call, output, ast.Load()), table.name, self.at), kind)

    def needs(self, values: Values) -> dict[str, Tree]:
        """Its bytes in each memory that its table gives an output for."""
        found = {}
        for memory in values.site.hardware.memories:
            if memory.scratch and memory.scratch[0] in self.size.outputs:
                outputs = [name for name in memory.scratch[: 1 + self.use_max] if name in self.size.outputs]
                wishes: list[Tree] = [self.read(values, self.size, name, INT) for name in outputs]
                # Only an output of a signed type can be below 0.
                wishes += [ast.Constant(0)] * self.size.outputs[outputs[0]].startswith("int")
                found[memory.name] = ast.Call(name_node("max"), wishes, []) if wishes[1:] else wishes[0]
        return found


def scratch_of(values: Values, operator: Operator) -> Scratch | None:
    """None after a mistake, and where the target lacks the operator."""
    site, at = values.site, operator.at
    size = site.size_named(operator.table, at)
    if size is None:
        return None
    name, outputs = size.table.name, [memory.scratch[0] for memory in site.hardware.memories if memory.scratch]
    if size.table.outputs.keys().isdisjoint(outputs):
        site.problems.add(at, f"{name} gives no {listed(outputs, 'or')}; name the operator's .size table")
        return None
    if size.absent:
        values.premise(False, [size.absent], at)
        return None
    given = {each.name: each for each in operator.arguments}
    tiling = site.tiling_of(size.table, at)
    takes = {key: found for key, found in tiling.inputs.items() if key != WORKSPACE} if tiling else {}
    if tiling and (tiling.absent or any(found.required and key not in given for key, found in takes.items())):
        tiling, takes = None, {}
    takes |= size.inputs
    phase = _phase(values, given.pop(_PHASE)) if _PHASE in given.keys() - takes.keys() else ""
    if unknown := [each for key, each in given.items() if key not in takes]:
        hint = suggestion(unknown[0].name, [*takes, _PHASE])
        site.problems.add(unknown[0].at, f"{name} has no input {quoted(unknown[0].name)}; {hint}")
        return None
    if missing := [key for key, found in size.inputs.items() if found.required and key not in given]:
        site.problems.add(at, f"{name} needs {listed(missing)}; add that to this entry")
        return None
    choices = named_choices(size.table) + (named_choices(tiling.table) if tiling else ())
    arguments = {key: _argument(values, each, takes[key], choices) for key, each in given.items()}
    user = size.reserve_user or (tiling.reserve_user if tiling else "")
    return Scratch(size.table, tiling.table if tiling else None, operator.use_max, phase, arguments, user, at)


def _phase(values: Values, given: Argument) -> str:
    return phase_named(
        given.stated.text if isinstance(given.stated, Expression) else "", given.at, values.site.problems
    )


def _argument(values: Values, given: Argument, wanted: Input, choices: tuple[str, ...]) -> Tree:
    """An optional input that is passed on stays as it is written, so that it may be absent."""
    site, stated = values.site, given.stated
    if wanted.optional and isinstance(stated, Expression) and stated.text not in site.variables:
        own = site.table.inputs.get(stated.text)
        if own and own.optional and own.kind == wanted.kind:
            return stated.tree
    return values.piece(stated, wanted._replace(at=given.at), choices)
