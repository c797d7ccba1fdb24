"""Reads what a plan and a `largest` have in common: ranges, buffers, operators, requirements and the budget."""

import ast
import re
from collections.abc import Mapping
from typing import Any

from ..errors import Position, Problems
from .model import Argument, Buffer, Check, Expression, Layout, Operator, Range
from .reader import REPORTED, Map, Seq, items, section
from .schema import validate
from .syntax import FAULTY, parse_expression, parse_message

_LAYOUT_KEYS = ("buffers", "scratch", "require", "reserve", "ub_bytes", "api_reserve", "data_cache")


def beside(size: str, role: str) -> str:
    """The name of the operator's table that has this role: OP.tiling, for OP.size."""
    return f"{size.rpartition('.')[0]}.{role}"


def loose(source: Any, at: Position) -> Expression:
    """An expression, or a literal such as 3KiB or torch.half. The kind that is wanted of it tells which."""
    found = parse_expression(source, at, Problems())
    return found._replace(tree=ast.Constant(0)) if found.tree is FAULTY else found


def phase_named(text: str, at: Position, problems: Problems) -> str:
    """Two phases share their bytes, so another spelling of one, or a word for several, is no new one."""
    name = re.sub(r"[\s_-]+", "_", text.strip().lower())
    if not re.fullmatch(r"[\w.]+", name) or re.fullmatch("all|always|any|both|none|null|.*_(and|or)_.*", name):
        problems.add(at, "expected the name of one phase; leave `phase` out where it is alive in several, or always")
    return name


def refuse_slips(phases: Mapping[str, Position], problems: Problems) -> None:
    """A letter that is left out or swapped would make a new phase, whose buffers seem to cost nothing."""
    for name, at in phases.items():
        letters = [found.start() for found in re.finditer("(?<=[a-z])[a-z]", name[:80])]
        slips = {name[:n] + name[n + 1 :] for n in letters}
        slips |= {name[: n - 1] + name[n] + name[n - 1] + name[n + 1 :] for n in letters}
        for other in sorted(slip for slip in slips - {name} if slip in phases and len(slip) > 3):
            advice = "spell them alike if they are one, or make them differ more"
            problems.add(at, f"the phases {other} and {name} look like one; {advice}")


def _stated(owner: Map, key: str, otherwise: object = None) -> Any:
    node, at = owner.get(key, otherwise), owner.value_at.get(key, owner.at)
    if isinstance(node, Seq):
        return tuple(loose(*item) for item in items(owner, key))
    return loose(node, at) if key in owner or otherwise is not None else None


def read_layout(node: Map, problems: Problems) -> Layout:
    buffers = section(node, "buffers")
    if not buffers and not node.get("scratch"):
        problems.add(node.at, "there is nothing to fit; add `buffers` or `scratch`")
    return Layout(
        tuple(_buffer(name, each, buffers.key_at[name], problems) for name, each in buffers.items()),
        tuple(_operator(each) for each, _ in items(node, "scratch")),
        tuple(_requirement(each, problems) for each, _ in items(node, "require")),
        _stated(node, "reserve", 0),
        _stated(node, "ub_bytes"),
        _stated(node, "data_cache", 0),
        None if node.get("api_reserve", True) else node.value_at["api_reserve"],
        node.at,
    )


def _buffer(name: str, node: Map, at: Position, problems: Problems) -> Buffer:
    stated = _stated(node, "shape"), _stated(node, "dtype"), _stated(node, "copies", 1)
    flags = tuple(flag for flag in ("dense", "k_last") if node.get(flag))
    phase = phase_named(str(node["phase"]), node.value_at["phase"], problems) if "phase" in node else ""
    return Buffer(name, *stated, node.get("memory"), phase, flags, at, node.value_at.get("memory", at))


def _operator(node: Map) -> Operator:
    arguments = (Argument(key, _stated(node, key), node.key_at[key]) for key in node if key not in ("table", "use"))
    return Operator(node["table"].strip(), node.value_at["table"], node.get("use") == "max", tuple(arguments))


def _requirement(node: Map, problems: Problems) -> Check:
    holds = parse_expression(node["that"], node.value_at["that"], problems)
    return Check(holds, parse_message(node["message"], node.value_at["message"], problems))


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
    as_plan = node.with_items({key: value for key, value in node.items() if key in _LAYOUT_KEYS})
    as_plan["vary"] = node.with_items({"largest": node["largest"]})
    as_plan.key_at, as_plan.value_at = ({**places, "vary": node.at} for places in (node.key_at, node.value_at))
    if _holds_reported(as_plan) or validate(as_plan, "plan", problems):
        return None
    return read_range(node, "largest", problems), read_layout(node, problems)


def _holds_reported(node: Any) -> bool:
    members = node.values() if isinstance(node, Map) else node if isinstance(node, Seq) else ()
    return node is REPORTED or any(map(_holds_reported, members))
