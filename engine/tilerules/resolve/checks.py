"""Sorts a table's checks, as they are written, into the refusals and the warnings of one reading."""

import ast
from collections.abc import Mapping, Sequence

from ..loading.model import CHIP, SHIPPED, Check, Input, Message, dotted, formula, name_node, names_in
from .support import no_kernel, undocumented
from .unit import Unit


def refusals_of(unit: Unit) -> list[Check]:
    blame = f"; the table {unit.table.name} is at fault, not the caller"
    kept = [check for check in _demands(unit) if not (check.vendor_warns and unit.as_vendor())]
    return [
        check._replace(message=Message(("a promise is broken: ", *check.message.pieces, blame)))
        if check.promise
        else check
        for check in kept
    ]


def warnings_of(unit: Unit, inputs: Mapping[str, Input], warn: Sequence[Check]) -> list[Check]:
    table, lineage = unit.table, unit.placement.lineage
    eased = [check._replace(promise=False) for check in _demands(unit) if check.vendor_warns and unit.as_vendor()]
    stated = [check for check in warn if not check.vendor_warns or unit.as_vendor()]
    documented = (_unless_said(check, eased) for check in undocumented(table, lineage, inputs))
    return [*map(_where_facts_are_known, (*eased, *stated, *documented))]


def is_given(name: ast.expr) -> ast.expr:
    return ast.Call(name_node(SHIPPED + "given"), [name], [])


def _where_facts_are_known(check: Check) -> Check:
    """A warning about the chip's limits has nothing to say where the chip is not known."""
    tree = check.holds.tree
    named = {dotted(node): node for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    for name, fact in named.items():
        if name.startswith(CHIP):
            tree = formula("not a or b", is_given(fact), tree)
    return check._replace(holds=check.holds._replace(tree=tree))


def _unless_said(check: Check, eased: Sequence[Check]) -> Check:
    """One mistake draws one warning: `support` stands back where a rule about the same input has spoken."""
    tree, about = check.holds.tree, set(names_in(check.holds.tree))
    for other in eased:
        if not other.template and about.intersection(names_in(other.holds.tree)):
            tree = formula("a or not b", tree, other.holds.tree)
    return check._replace(holds=check.holds._replace(tree=tree))


def _demands(unit: Unit) -> list[Check]:
    return [*no_kernel(unit.table, unit.placement.lineage), *unit.table.require]
