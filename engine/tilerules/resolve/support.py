"""Turns a table's documented support into warnings."""

import ast
from collections.abc import Sequence

from ..errors import listed
from ..loading.model import Check, Expression, Input, Message, Support, Table, name_node


def support_on(table: Table, lineage: Sequence[str]) -> Support | None:
    """What is stated for the architecture, or else for the nearest one that it is like."""
    return next((table.support[arch] for arch in lineage if arch in table.support), None)


def support_warnings(table: Table, lineage: Sequence[str], inputs: dict[str, Input], prefix: str) -> list[Check]:
    support, arch = support_on(table, lineage), lineage[0]
    if support is None:
        return []
    if not support.exists:
        others = [name for name, other in table.support.items() if other.exists]
        text = f"the vendor documents no such kernel on {arch}"
        if support.instead:
            text += f"; use {support.instead} there"
        elif others:
            text += f"; it is supported on {listed(sorted(others))}"
        return [Check(Expression("supported", ast.Constant(False), support.at), Message((text,)))]
    checks = []
    for name, names in support.only:
        if name in inputs and not (inputs[name].choices and set(inputs[name].choices) <= set(names)):
            documented = ast.Compare(
                name_node(prefix + name), [ast.In()], [ast.Tuple([*map(ast.Constant, names)], ast.Load())]
            )
            given = Expression(name, name_node(prefix + name), support.at)
            pieces = f"the vendor does not document {name} ", given, f" on {arch}; it supports {listed(names)}"
            checks.append(Check(Expression(f"{name} is supported", documented, support.at), Message(pieces)))
    return checks
