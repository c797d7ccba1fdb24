"""Reads what a plan and a `largest` have in common: ranges, buffers, operators and the keys of the budget."""

import ast
import re
from typing import Any

from ..errors import Position, Problems
from .model import Argument, Buffer, Expression, Layout, Operator, Range
from .reader import REPORTED, Map, Seq, items, section
from .schema import validate
from .syntax import FAULTY, parse_expression

LAYOUT_KEYS = ("buffers", "scratch", "reserve", "ub_bytes", "api_reserve", "data_cache")
# OP.size is joined by these, where they exist.
COMPANIONS = ("kernel", "tiling")


def loose(source: Any, at: Position) -> Expression:
    """An expression, or a literal such as 3KiB or torch.half. Linking knows the kind, and so tells which."""
    found = parse_expression(source, at, Problems())
    return found._replace(tree=ast.Constant(0)) if found.tree is FAULTY else found


def _stated(owner: Map, key: str, otherwise: object = None) -> Any:
    node, at = owner.get(key, otherwise), owner.value_at.get(key, owner.at)
    if isinstance(node, Seq):
        return tuple(loose(*item) for item in items(owner, key))
    return loose(node, at) if key in owner or otherwise is not None else None


def read_layout(node: Map) -> Layout:
    buffers = (
        Buffer(name, _stated(each, "shape"), _stated(each, "dtype"), _stated(each, "copies", 1))
        for name, each in section(node, "buffers").items()
    )
    budget = _stated(node, "ub_bytes"), node.get("api_reserve", True), _stated(node, "data_cache", 0)
    operators = (_operator(each) for each, _ in items(node, "scratch"))
    return Layout(tuple(buffers), tuple(operators), _stated(node, "reserve", 0), *budget, node.at)


def _operator(node: Map) -> Operator:
    arguments = (Argument(key, _stated(node, key), node.key_at[key]) for key in node if key not in ("table", "use"))
    return Operator(node["table"].strip(), node.value_at["table"], node.get("use") == "max", tuple(arguments))


def read_range(owner: Map, key: str, problems: Problems) -> Range:
    node, at = owner[key], owner.key_at[key]
    if isinstance(node, Seq):
        node = owner.with_items({"step": node})
        node.value_at = {}
    step, step_at = node.get("step", 1), node.value_at.get("step", at)
    listed, factor = tuple(sorted(set(step))) if isinstance(step, Seq) else (), 0
    if isinstance(step, str) and step.lstrip().startswith("*"):
        found = re.fullmatch(r"\s*\*\s*([2-9]|[1-9][0-9]{1,8})\s*", step)
        factor = int(found[1]) if found else 2
        if not found:
            problems.add(step_at, 'a factor is a whole number of 2 or more, as in `step: "*2"`')
    if not listed and (missing := [f"`{end}`" for end in ("from", "to") if end not in node]):
        problems.add(at, f"add the missing {' and '.join(missing)}")
    first, last = _stated(node, "from", min(listed, default=1)), _stated(node, "to", max(listed, default=1))
    return Range(first, last, loose(1 if listed or factor else step, step_at), factor, listed, at)


def read_largest(node: Map, problems: Problems) -> tuple[Range, Layout] | None:
    """It is held to the schema of a plan that varies one name. None after a mistake."""
    as_plan = node.with_items({key: node[key] for key in LAYOUT_KEYS if key in node})
    as_plan["vary"] = node.with_items({"largest": node["largest"]})
    as_plan.key_at, as_plan.value_at = ({**places, "vary": node.at} for places in (node.key_at, node.value_at))
    if _holds_reported(as_plan) or validate(as_plan, "plan", problems):
        return None
    if not node.get("buffers") and not node.get("scratch"):
        problems.add(node.key_at["largest"], "there is nothing to fit; add `buffers` or `scratch` beside `largest`")
    return read_range(node, "largest", problems), read_layout(node)


def _holds_reported(node: Any) -> bool:
    members = node.values() if isinstance(node, Map) else node if isinstance(node, Seq) else ()
    return node is REPORTED or any(map(_holds_reported, members))
