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
from ...layout.tile import Tile
from ...layout.values import Values, all_of, formula, joined
from ...loading.definitions import by_name, check_name, read_inputs, read_values
from ...loading.layouts import read_layout, read_range
from ...loading.model import (
    BOOL,
    GIVEN,
    INT,
    Definition,
    Expression,
    Input,
    Layout,
    Message,
    Range,
    Refusal,
    Search,
    Table,
    name_node,
)
from ...loading.reader import Map, holding, read_bytes, read_yaml, section
from ...loading.schema import validate
from ...loading.syntax import parse_expression
from ...resolve import refusals
from ...resolve.dependents import names_read
from ...resolve.link import Linker, link, program_of
from ...resolve.program import Program
from ...resolve.tiles import Tiles
from ...resolve.typecheck import Meter
from ...resolve.unit import Namespace, Scope
from ...resolve.verify import Verifier
from .. import is_fact

PlanSource = str | os.PathLike[str] | Mapping[str, Any]
NAME = "the plan"
GIVEN_BY_CALLER = Position("<ub_bytes>")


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
    problems.raise_any()
    assert document is not None
    return document


def _plain(value: Any) -> Any:
    """NumPy and torch values, in a plan given as a dict."""
    return value.__name__ if isinstance(value, type) else value.tolist() if hasattr(value, "tolist") else str(value)


class LinkedPlan(NamedTuple):
    """The inputs of `program` are the varied names. In a strict run, a tile that draws a warning fails `works`."""

    target: Target
    ranges: dict[str, Sequence[int]]
    tile: Tile
    objective: ast.Name
    works: ast.Name
    fits: ast.Name  # refuses only for want of a fact or an input
    program: Program


def giving(program: Program, values: Sequence[ast.Name]) -> Program:
    return program.giving(value.id for value in values)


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
        self.layout = read_layout(document, problems)
        stated = "maximize" in document
        self.objective = (
            parse_expression(document["maximize"], document.value_at["maximize"], problems) if stated else None
        )
        problems.raise_any()

    @property
    def memories(self) -> list[str]:
        """The names of those that its buffers lie in."""
        known = self.rules.library.hardware.memories
        used = [known.find(buffer.memory) if buffer.memory else known[0] for buffer in self.layout.buffers]
        return [memory.name for memory in known if memory in used]

    def link(self, layout: Layout, arch: str | Target | None, given: Mapping[str, Any], strict: bool) -> LinkedPlan:
        """`layout` is its own, perhaps with another budget."""
        library, at, problems = self.rules.library, self.document.at, Problems()
        with library.lock:
            facts = {name: value for name, value in given.items() if is_fact(str(name))}
            given = {name: value for name, value in given.items() if name not in facts}
            target = library.hardware.with_facts(self._target(arch), facts)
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
                    absent = Refusal(Message((refusals.absent(name),)), at, "absent")
                    body = Expression(key, ast.Constant(settled[key]), at) if key in settled else absent
                    linker.store(Definition(key, (), body, at, ""), kind)
            linked = self._linked(linker, layout, varied, strict)
            library.problems.raise_any()
            return linked

    def _linked(self, linker: Linker, layout: Layout, varied: dict[str, Input], strict: bool) -> LinkedPlan:
        tiles, problems = Tiles(linker, Scope()), linker.problems
        values = Values(tiles, "the plan's", layout.at, in_plan=True)
        ends = {name: [*map(values.keep, values.ends(span))] for name, span in self.ranges.items()}
        tile = Tile(values, layout, self._varying())
        objective = values.keep(self.objective or joined("a * b", [*map(name_node, varied)], 1))
        works = values.keep(all_of([tile.works, *([tile.silent()] if strict else [])]), BOOL)
        tests = all_of([formula("a == a", objective), *tile.demands, *tile.within, works])
        once, passes, none = map(values.written, (formula("count_up(1, 2)"), tests, formula("0")))
        fits = values.keep(formula("a > 0", values.keep(Search(once, passes, none, forgiving=True))), BOOL)
        tiles.link(values)
        program = program_of(linker, thorough=True)._replace(inputs={})
        problems.raise_any()

        def settle(names: Sequence[ast.Name], at: Position) -> tuple[int, ...]:
            try:
                return Evaluation(giving(program, names)).run({}, [each.id for each in names])[0]
            except InputError as error:
                reads_tile = any(f"give {name}," in str(error) for name in varied)
                why = "this cannot read a varied name" if reads_tile else str(error).removeprefix(f"{NAME}: ")
                raise (InputError(why) if at == GIVEN_BY_CALLER else RuleError(Problem(at, why))) from None

        for premise, at in values.premises:
            settle([premise], at)
        ranges = {
            name: _values(name, span, settle(ends[name], span.at), problems) for name, span in self.ranges.items()
        }
        if math.prod(map(len, ranges.values())) > limits.PLAN_TILES:
            message = f"the ranges are over the limit of {limits.PLAN_TILES} tiles; narrow them or add a `step`"
            problems.add(self.document.key_at["vary"], message)
        problems.raise_any()
        return LinkedPlan(linker.target, ranges, tile, objective, works, fits, program._replace(inputs=varied))

    def _varying(self) -> set[str]:
        """The varied names, and the values that read one at any remove."""
        found = set(self.ranges)
        reads = {name: names_read(value.body) for name, value in self.values.items()}
        while more := {name for name, read in reads.items() if read & found} - found:
            found |= more
        return found

    def _target(self, arch: str | Target | None) -> Target:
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
    if last >> limits.INPUT_BITS > 0:
        problems.add(span.at, f"{name} is over the limit of {limits.INPUT_BITS} bits")
    else:
        multiples = [first * span.factor**power for power in range(limits.INPUT_BITS if span.factor else 0)]
        chosen = [value for value in span.listed or multiples if first <= value <= last]
        values = chosen if span.listed or span.factor else range(first, last + 1, step)[: limits.PLAN_TILES + 1]
        if not values:
            problems.add(span.at, f"{name} has no values from {first} to {last}; make `to` at least `from`")
        return values
    return ()
