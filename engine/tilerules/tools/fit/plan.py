"""Reads a plan file, and links it for one chip and one set of inputs."""

import ast
import json
import math
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ... import limits
from ...api.ruleset import RuleSet
from ...backends.reference import Evaluation
from ...errors import InputError, Position, Problem, Problems, RuleError
from ...hardware.targets import Target
from ...loading.definitions import by_name, check_name, read_inputs, read_values
from ...loading.layouts import loose, read_layout, read_range
from ...loading.model import (
    BOOL,
    GIVEN,
    INT,
    Check,
    Definition,
    Expression,
    Input,
    Message,
    Range,
    Refusal,
    Table,
    name_node,
)
from ...loading.reader import Map, holding, read_bytes, read_yaml, section
from ...loading.schema import validate
from ...loading.syntax import parse_expression
from ...resolve import refusals
from ...resolve.budget import read_ub_bytes
from ...resolve.largest import stalls
from ...resolve.layout import Tile, joined
from ...resolve.link import Linker, Namespace, link, program_of
from ...resolve.names import Scope
from ...resolve.program import Program
from ...resolve.typecheck import Meter
from ...resolve.verify import Verifier

PlanSource = str | os.PathLike[str] | Mapping[str, Any]
NAME = "the plan"


def read_document(source: PlanSource) -> Map:
    problems = Problems()
    if isinstance(source, Mapping):
        label, raw = "<plan>", json.dumps(dict(source), indent=1, default=_plain).encode()
    else:
        label, raw = str(source), read_bytes(Path(source), str(source))
    document = read_yaml(raw, label, problems)
    if document is not None:
        validate(document, "plan", problems)
    if document is not None and not problems:
        # Inputs and values are those of a rule file.
        rules = document.with_items({key: document[key] for key in ("inputs", "values") if key in document})
        for key in ("plan", "parts"):
            rules = holding(key, rules, rules.at)
        validate(rules, "rules", problems)
        if not document.get("buffers") and not document.get("scratch"):
            problems.add(document.at, "the plan holds nothing; add `buffers` or `scratch`")
    problems.raise_any()
    assert document is not None
    return document


def _plain(value: Any) -> Any:
    """NumPy and torch values, in a plan given as a dict."""
    return value.__name__ if isinstance(value, type) else value.tolist() if hasattr(value, "tolist") else str(value)


class LinkedPlan(NamedTuple):
    """The inputs of `program` are the varied names. In a strict run, a tile that draws a warning fails `works`."""

    target: Target
    ub_bytes: int
    ranges: dict[str, Sequence[int]]
    tile: Tile
    objective: ast.Name
    within: ast.Name
    works: ast.Name
    fits: ast.Name  # never refuses
    warn: list[Check]
    program: Program


def giving(program: Program, values: Sequence[ast.Name]) -> Program:
    return program.giving(value.id for value in values)._replace(warn=())


class Plan:
    """As it is written."""

    def __init__(self, source: PlanSource, rules: RuleSet) -> None:
        document, problems = read_document(source), Problems()
        self.document, self.rules = document, rules
        varied = section(document, "vary")
        self.ranges = {name: read_range(varied, name, problems) for name in varied}
        for name in varied:
            check_name(name, varied.key_at[name], problems, ("strict",))
        taken = dict(varied.key_at)
        self.inputs = by_name(read_inputs(section(document, "inputs"), rules.library.dtypes, problems), taken, problems)
        self.values = by_name(read_values(NAME, document, problems), taken, problems)
        self.layout = read_layout(document)
        stated = "maximize" in document
        self.objective = (
            parse_expression(document["maximize"], document.value_at["maximize"], problems) if stated else None
        )
        problems.raise_any()

    def link(self, arch: str | None, ub_bytes: int | str | None, given: Mapping[str, Any], strict: bool) -> LinkedPlan:
        library, at, problems = self.rules.library, self.document.at, Problems()
        with library.lock:
            target = self._target(arch)
            for model in library.hardware.lineage(target.arch):
                Verifier(library).architecture(model)
            library.problems.raise_any()
            table = Table(NAME, "", at, {target.arch: ""}, frozenset(), self.inputs, {}, {}, overlay=True)
            varied = {name: Input(name, INT, span.at) for name, span in self.ranges.items()}
            context = library.context._replace(problems=problems)
            declared = link(table, target, context, Meter())
            problems.raise_any()
            settled = Evaluation(declared)
            settled.run(given, ())
            whole = table._replace(inputs=self.inputs | varied, values=self.values)
            linker = Linker(whole, target, context, Meter(limits.PLAN_STEPS), Namespace())
            for name, found in linker.inputs().items():
                for key, kind in ((name, found.kind), (name + GIVEN, BOOL)) if name not in varied else ():
                    absent = Refusal(Message((refusals.absent(name),)), at)
                    body = Expression(key, ast.Constant(settled[key]), at) if key in settled else absent
                    linker.store(Definition(key, (), body, at, ""), kind)
            linked = self._linked(linker, varied, ub_bytes, strict)
            library.problems.raise_any()
            return linked

    def _linked(self, linker: Linker, varied: dict[str, Input], ub_bytes: int | str | None, strict: bool) -> LinkedPlan:
        layout, scope, problems = self.layout, Scope(), linker.problems
        if ub_bytes is not None:
            layout = layout._replace(ub_bytes=loose(read_ub_bytes(ub_bytes), layout.at))
        tile = Tile(linker, scope, layout.at, in_plan=True)
        ends = {name: tile.ends(span) for name, span in self.ranges.items()}
        tile.lay_out(layout, scope)
        product = joined("a * b", [name_node(name) for name in varied] or [ast.Constant(1)])
        objective = tile.keep(linker.expression(self.objective, scope, INT)[0] if self.objective else product)
        warn = [*tile.warn, tile.too_many_buffers()]
        doubts = [
            *warn,
            *(check for each in tile.scratch for part in (each.size, each.tiling) if part for check in part.warn),
        ]
        tests = [tile.works, *(check.holds.tree for check in doubts if strict)]
        within, works = tile.keep(tile.within, BOOL), tile.keep(joined("a and b", tests), BOOL)
        fits = tile.keep(tile.attempt(joined("a and b", [within, works])), BOOL)
        program = program_of(linker, thorough=True)
        problems.raise_any()

        def settle(values: Sequence[ast.Name], at: Position, advice: str = "") -> tuple[int, ...]:
            try:
                return Evaluation(giving(program._replace(inputs={}), values)).run({}, [each.id for each in values])[0]
            except InputError as error:
                reads_tile = any(f"give {name}," in str(error) for name in varied)
                why = "this cannot read a varied name" if reads_tile else str(error).removeprefix(f"{NAME}: ") + advice
                raise RuleError(Problem(at, why)) from None

        stated_at = layout.ub_bytes.at if layout.ub_bytes else layout.at
        (budget,) = settle([tile.budget], stated_at, "" if layout.ub_bytes else ", or state `ub_bytes` in the plan")
        if budget < 0:
            problems.add(stated_at, f"the budget comes to {budget}; make it 0 or more")
        ranges = {
            name: _values(name, span, settle(ends[name], span.at), problems) for name, span in self.ranges.items()
        }
        if math.prod(map(len, ranges.values())) > limits.PLAN_TILES:
            message = f"the ranges are over the limit of {limits.PLAN_TILES} tiles; narrow them or add a `step`"
            problems.add(self.document.key_at["vary"], message)
        problems.raise_any()
        program = program._replace(inputs=varied)
        return LinkedPlan(
            linker.target, budget, ranges, tile, objective, within, works, fits, [*warn, *program.warn], program
        )

    def _target(self, arch: str | None) -> Target:
        hardware, document = self.rules.library.hardware, self.document
        if arch is not None:
            return hardware.target(arch)
        try:
            if "arch" not in document:
                raise InputError("the plan names no chip; add `arch`, or pass --arch")
            return hardware.target(document["arch"])
        except InputError as error:
            raise RuleError(Problem(document.value_at.get("arch", document.at), str(error))) from None


def _values(name: str, span: Range, ends: tuple[int, ...], problems: Problems) -> Sequence[int]:
    first, last, step = ends
    if first < 0:
        problems.add(span.at, f"{name} starts at {first}; start at 0 or more")
    elif (first if span.factor else step) < 1:
        problems.add(span.at, stalls(span))
    elif last >> limits.INPUT_BITS > 0:
        problems.add(span.at, f"{name} is over the limit of {limits.INPUT_BITS} bits")
    else:
        multiples = [first * span.factor**power for power in range(limits.INPUT_BITS if span.factor else 0)]
        chosen = [value for value in span.listed or multiples if first <= value <= last]
        values = chosen if span.listed or span.factor else range(first, last + 1, step)[: limits.PLAN_TILES + 1]
        if not values:
            problems.add(span.at, f"{name} has no values from {first} to {last}; make `to` at least `from`")
        return values
    return ()
