"""Finds the architectures that one function can serve: those whose graphs differ in nothing but their warnings."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...graph.graph import Branch, Condition, Graph
from ...graph.nodes import Node, make
from ...loading.model import CHOICE
from ...resolve.program import Program

# In a warning, this stands for the name of the architecture.
ARCH = make("input", CHOICE, detail="the architecture")


class Version(NamedTuple):
    """A table on one architecture, or on several. `only` has those that each warning of each template is for."""

    program: Program
    graph: Graph
    archs: tuple[str, ...]
    only: tuple[tuple[tuple[str, ...], ...], ...] = ()


def merged(versions: Iterable[Version]) -> list[Version]:
    groups: dict[object, list[Version]] = {}
    for version in versions:
        program, graph = version[:2]
        inputs = tuple((name, wanted.choices) for name, wanted in graph.inputs.items())
        branches = tuple((*each[:3], *each.outputs.items(), each.fields, each.data) for each in graph.branches)
        key = inputs, tuple(graph.defaults.items()), graph.require, branches, tuple(program.outputs.items())
        groups.setdefault(key, []).append(version)
    return [_as_one(group) for group in groups.values()]


def _as_one(group: list[Version]) -> Version:
    graph, archs = group[0].graph, tuple(version.archs[0] for version in group)
    branches, only = [], []
    for alike in zip(*(version.graph.branches for version in group), strict=True):
        warnings = _warnings(dict(zip(archs, alike, strict=True)))
        branches.append(alike[0]._replace(warn=tuple(condition for condition, _ in warnings)))
        only.append(tuple(tuple(where) for _, where in warnings))
    origin = {node: name for version in reversed(group) for node, name in version.graph.origin.items()}
    return Version(group[0].program, graph._replace(branches=tuple(branches), origin=origin), archs, tuple(only))


def _warnings(branches: Mapping[str, Branch]) -> list[tuple[Condition, list[str]]]:
    """Each with its architectures, in an order that keeps every architecture's own."""
    found: list[tuple[Condition, list[str]]] = []
    for arch, branch in branches.items():
        at = 0
        for holds, message in branch.warn:
            condition = Condition(holds, tuple(part for piece in message for part in _unplaced(piece, arch)))
            at = next((place for place in range(at, len(found)) if found[place][0] == condition), len(found))
            found[at:] = found[at:] or [(condition, [])]
            found[at][1].append(arch)
            at += 1
    return found


def _unplaced(piece: str | Node, arch: str) -> list[str | Node]:
    parts = re.split(rf"(?<= on ){re.escape(arch)}(?=;|$)", piece, maxsplit=1) if isinstance(piece, str) else []
    return [parts[0], ARCH, parts[1]] if parts[1:] else [piece]
