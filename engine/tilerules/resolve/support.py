"""Turns a table's `no_kernel` and `support` into checks."""

import ast
from collections.abc import Mapping, Sequence

from ..errors import Position, listed
from ..loading.model import Check, Expression, Input, Message, Support, Table, among, name_node


def support_on(table: Table, lineage: Sequence[str]) -> Support | None:
    """What is stated for the architecture, or else for the nearest one that it is like."""
    return next((table.support[arch] for arch in lineage if arch in table.support), None)


def lacks_kernel(table: Table, lineage: Sequence[str]) -> bool:
    return next((arch for arch in lineage if arch in table.groups or arch in table.no_kernel), "") in table.no_kernel


def no_kernel(table: Table, lineage: Sequence[str]) -> list[Check]:
    """The refusal on an architecture where only the host function exists."""
    if not lacks_kernel(table, lineage):
        return []
    support = support_on(table, lineage)
    way_out = _way_out(support, "there is one on", table.groups.keys() - table.no_kernel.keys())
    text = f"there is no such kernel on {lineage[0]}, where a call does nothing{way_out}"
    at = next(table.no_kernel[arch] for arch in lineage if arch in table.no_kernel)
    return [_never(text, at)._replace(vendor_warns=True)]


def undocumented(table: Table, lineage: Sequence[str], inputs: Mapping[str, Input]) -> list[Check]:
    """The warnings about calls that the vendor's documents do not list."""
    support, arch = support_on(table, lineage), lineage[0]
    if support is None or lacks_kernel(table, lineage):
        return []
    if not support.exists:
        others = {name for name, other in table.support.items() if other.exists}
        way_out = _way_out(support, "it is supported on", others)
        return [_never(f"the vendor documents no such kernel on {arch}{way_out}", support.at)]
    checks = []
    for name, names in support.only:
        if name in inputs and not (inputs[name].choices and set(inputs[name].choices) <= set(names)):
            given = Expression(name, name_node(name), support.at)
            pieces = f"the vendor does not document {name} ", given, f" on {arch}; it supports {listed(names)}"
            checks.append(Check(Expression(f"{name} is supported", among(name, names), support.at), Message(pieces)))
    return checks


def _way_out(support: Support | None, words: str, others: set[str]) -> str:
    if support and support.instead:
        return f"; use {support.instead} there"
    return f"; {words} {listed(sorted(others))}" if others else ""


def _never(text: str, at: Position) -> Check:
    return Check(Expression("supported", ast.Constant(False), at), Message((text,)))
