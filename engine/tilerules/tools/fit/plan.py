"""Reads a plan file into a program from a tile to its buffer sizes and operator inputs."""

import ast
import json
import math
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

from ... import limits
from ...api.ruleset import RuleSet
from ...backends.inputs import check_names, read_dtype, read_input, read_int, read_shape
from ...errors import InputError, Position, Problems, quoted, suggestion
from ...hardware.targets import Target
from ...loading.definitions import check_name
from ...loading.model import INT, SHAPE, Check, Definition, Expression, Input, Message, Table, name_node
from ...loading.reader import Map, Seq, items, read_bytes, read_yaml, section
from ...loading.schema import validate
from ...loading.syntax import parse_expression
from ...resolve import budget as budgets
from ...resolve.fold import fold
from ...resolve.link import link
from ...resolve.program import Program
from ...resolve.typecheck import Meter, mismatch

WORKSPACE, SAFE_WORKSPACE = "workspace_bytes", "safe_workspace_bytes"

# Outputs of a plan's program. No name that a user can type holds a space.
OBJECTIVE, FIXED, RESERVE, COPIES = "the objective", "buffers and reserve", "the reserve", "all copies"

PlanSource = str | os.PathLike[str] | Mapping[str, Any]


class Operator(NamedTuple):
    size: Program
    kernel: Program | None
    tiling: Program | None
    workspace: Program | None  # gives SAFE_WORKSPACE
    tile_rows: str | None
    use_max: bool
    settled: dict[str, Any]  # inputs that are the same for every tile
    computed: dict[str, str]  # input -> the plan's output that gives it


class Plan(NamedTuple):
    target: Target
    ub_bytes: int
    kept_back: dict[str, int]
    warnings: tuple[str, ...]  # those that every tile draws
    ranges: dict[str, range]
    buffers: dict[str, str]  # buffer -> the plan's output that gives its bytes
    operators: list[Operator]
    program: Program


def read_document(source: PlanSource) -> Map:
    problems = Problems()
    if isinstance(source, Mapping):
        label, raw = "<plan>", json.dumps(dict(source), indent=1, default=_plain).encode()
    else:
        label, raw = str(source), read_bytes(Path(source), str(source))
    document = read_yaml(raw, label, problems)
    if document is not None:
        validate(document, "plan", problems)
        if not problems and not document.get("buffers") and not document.get("scratch"):
            problems.add(document.at, "the plan holds nothing; add `buffers` or `scratch`")
    problems.raise_any()
    assert document is not None
    return document


def _plain(value: Any) -> Any:
    """NumPy and torch values, in a plan given as a dict."""
    return value.__name__ if isinstance(value, type) else value.tolist() if hasattr(value, "tolist") else str(value)


def _product(factors: list[ast.expr]) -> ast.expr:
    return reduce(lambda left, right: ast.BinOp(left, ast.Mult(), right), factors) if factors else ast.Constant(1)


def _call(function: str, tree: ast.expr, number: int) -> ast.expr:
    return ast.Call(name_node(function), [tree, ast.Constant(number)], [])


def _total(terms: list[ast.expr]) -> ast.expr:
    """Added as a balanced tree, so that many buffers do not make a deep one."""
    half = len(terms) // 2
    return ast.BinOp(_total(terms[:half]), ast.Add(), _total(terms[half:])) if half else terms[0]


class PlanReader:
    def __init__(self, document: Map, rules: RuleSet) -> None:
        self.document, self.rules = document, rules
        self.problems = Problems()
        self.typed: dict[str, Definition] = {}  # what the user wrote
        self.derived: dict[str, Definition] = {}
        self.warnings: list[str] = []
        self.numbers: list[str] = []  # those of `typed` that must be numbers

    def read(self, arch: str | None, ub_bytes: int | str | None) -> Plan:
        document = self.document
        target = self.target(arch)
        ranges = self.ranges()
        named = section(document, "values")
        for name, text in named.items():
            check_name(name, named.key_at[name], self.problems, ranges)
            formula = parse_expression(text, named.value_at[name], self.problems)
            self.typed[name] = Definition(name, (), formula, named.key_at[name], "plan")
        self.number(RESERVE, document.get("reserve", 0), document.value_at.get("reserve", document.at))
        if "maximize" in document:
            self.number(OBJECTIVE, document["maximize"], document.value_at["maximize"])
        else:
            self.derive(OBJECTIVE, _product([name_node(name) for name in ranges]), document.at)
        buffers = {name: self.buffer(name, node, target) for name, node in section(document, "buffers").items()}
        self.derive(FIXED, _total([name_node(RESERVE), *map(name_node, buffers.values())]), document.at)
        copies = [name_node(f"copies of {name}") for name in buffers]
        self.derive(COPIES, _total([ast.Constant(0), *copies]), document.at)
        budget = self.budget(target, ub_bytes)
        scratch = enumerate(items(document, "scratch"))
        found = [self.operator(index, node, target, budget) for index, (node, _) in scratch]
        operators = [operator for operator in found if operator]
        computed = [output for operator in operators for output in operator.computed.values()]
        program = self.program(target, ranges, [OBJECTIVE, FIXED, RESERVE, COPIES, *buffers.values(), *computed])
        return Plan(
            target,
            budget.bytes,
            budget.kept_back,
            (*budget.warnings, *self.warnings),
            ranges,
            buffers,
            operators,
            program,
        )

    def target(self, arch: str | None) -> Target:
        hardware, document = self.rules.library.hardware, self.document
        if arch is None:
            try:
                if "arch" not in document:
                    raise InputError("the plan names no chip; add `arch`, or pass --arch")
                return hardware.target(document["arch"])
            except InputError as error:
                self.problems.add(document.value_at.get("arch", document.at), str(error))
                self.problems.raise_any()
        return hardware.target(arch)

    def budget(self, target: Target, stated: int | str | None) -> budgets.Budget:
        document, hardware = self.document, self.rules.library.hardware
        size = None if stated is None else budgets.read_ub_bytes(stated)
        key, api_reserve = "data_cache", document.get("api_reserve", True)
        try:
            data_cache = budgets.read_data_cache(hardware, target, document.get(key, 0))
            key = "ub_bytes"
            if size is None and key not in document:
                return budgets.default_budget(hardware, target, api_reserve, data_cache)
            size = budgets.read_ub_bytes(document[key]) if size is None else size
            return budgets.stated_budget(hardware, target, size, api_reserve, data_cache)
        except InputError as error:
            advice = "" if key in document else ", or state `ub_bytes` in the plan"
            self.problems.add(document.value_at.get(key, document.at), f"{error}{advice}")
            return budgets.Budget(0, {})

    def ranges(self) -> dict[str, range]:
        varied = section(self.document, "vary")
        ranges = {name: range(node["from"], node["to"] + 1, node.get("step", 1)) for name, node in varied.items()}
        for name, values in ranges.items():
            check_name(name, varied.key_at[name], self.problems, ("strict",))
            if not values:
                self.problems.add(varied.key_at[name], f"{name} has no values; make `to` at least `from`")
            elif values[-1] >> limits.INPUT_BITS:
                self.problems.add(varied.key_at[name], f"{name} is over the limit of {limits.INPUT_BITS} bits")
        counts = ((values[-1] - values[0]) // values.step + 1 for values in ranges.values() if values)
        if math.prod(counts) > limits.PLAN_TILES:
            message = f"the ranges are over the limit of {limits.PLAN_TILES} tiles; narrow them or add a `step`"
            self.problems.add(self.document.key_at["vary"], message)
        return ranges

    def number(self, name: str, source: Any, at: Position) -> ast.expr:
        if not isinstance(source, str) or re.fullmatch(r"[1-9][0-9]* *[A-Za-z]+", source):
            try:
                source = read_int(name, source)
            except InputError as error:
                self.problems.add(at, str(error))
                source = 0
        self.typed[name] = Definition(name, (), parse_expression(source, at, self.problems), at, "plan")
        self.numbers.append(name)
        return name_node(name)

    def axes(self, name: str, owner: Map, key: str) -> list[ast.expr]:
        node, at = owner[key], owner.value_at[key]
        axes = list(zip(node, node.value_at, strict=True)) if isinstance(node, Seq) else [(node, at)]
        if isinstance(node, str):
            with suppress(InputError):
                axes = [(axis, at) for axis in read_shape(key, node)]
        return [self.number(f"axis {index} of {name}", *axis) for index, axis in enumerate(axes)]

    def derive(self, name: str, tree: ast.expr, at: Position) -> str:
        self.derived[name] = Definition(name, (), Expression(name, tree, at), at, "plan")
        return name

    def buffer(self, name: str, node: Map, target: Target) -> str:
        dtypes, bits = self.rules.library.dtypes, ast.Constant(0)
        try:
            bits = ast.Constant(dtypes.bits[read_dtype("dtype", node["dtype"], dtypes)])
        except InputError as error:
            self.problems.add(node.value_at["dtype"], str(error))
        copies = self.number(f"copies of {name}", node.get("copies", 1), node.value_at.get("copies", node.at))
        one = _call("ceil_div", _product([*self.axes(name, node, "shape"), bits]), 8)
        block = budgets.block_bytes(self.rules.library.hardware, target)
        return self.derive(f"bytes of {name}", _product([copies, _call("align_up", one, block)]), node.at)

    def operator(self, index: int, node: Map, target: Target, budget: budgets.Budget) -> Operator | None:
        library, at = self.rules.library, node.value_at["table"]
        try:
            table = library.table(node["table"])
            if not {"min_bytes", "max_bytes"} <= table.outputs.keys():
                raise InputError(f"{table.name} gives no min_bytes and max_bytes; name the operator's .size table")
            typed = [key for key in node if key not in ("table", "use")]
            kernel, tiling = (self.beside(table, role, target) for role in ("kernel", "tiling"))
            former = {**(tiling.former if tiling else {}), **table.former}
            given = {former[key].name if key in former else key: key for key in typed}
            if len(given) < len(typed):
                raise InputError("an input is given under both its name and its former one; keep one")
            self.warnings += [
                f"{table.name}: {former[key].warning}" for key in typed if key in former and former[key].warning
            ]
            if tiling and any(
                not found.default for key, found in tiling.inputs.items() if key not in (*given, WORKSPACE)
            ):
                tiling = None
            size = self.as_in_fit(table, target, kernel is not None)
            tiler = tiling and self.as_in_fit(tiling, target, kernel is not None)
            known = {key: wanted for key, wanted in tiler.inputs.items() if key != WORKSPACE} if tiler else {}
            known |= size.inputs
            if unknown := [key for key in given if key not in known]:
                at = node.key_at[given[unknown[0]]]
                raise InputError(f"{size.name} has no input {quoted(unknown[0])}; {suggestion(unknown[0], known)}")
            check_names(size.inputs, [key for key in given if key in size.inputs])
            settled, computed = {}, {}
            for key, written in given.items():
                at, label = node.value_at[written], f"{key} of operator {index + 1}"
                if known[key].kind == SHAPE:
                    computed[key] = self.derive(label, ast.Tuple(self.axes(label, node, written), ast.Load()), at)
                elif known[key].kind == INT:
                    self.number(label, node[written], at)
                    computed[key] = label
                else:
                    settled[key] = read_input(size, known[key], node[written])
        except InputError as error:
            self.problems.add(at, str(error))
            return None
        if table.uses_api_reserve and budget.takes_api_reserve:
            self.warnings.append(
                f"{table.name}: the kernel uses the part of UB that the toolkit keeps back, and this budget takes it; "
                "leave out `api_reserve: false` and `ub_bytes`"
            )
        workspace = None
        if tiling and SAFE_WORKSPACE in tiling.values:
            workspace = library.program(
                tiling._replace(outputs={SAFE_WORKSPACE: "uint64"}, warn=(), struct=None), target
            )
        writes = kernel and library.program(kernel._replace(warn=(), support={}), target)
        tile_rows = tiling.tile_rows if tiling else None
        return Operator(size, writes, tiler, workspace, tile_rows, node.get("use") == "max", settled, computed)

    def beside(self, size: Table, role: str, target: Target) -> Table | None:
        """The OP.kernel or OP.tiling that goes with OP.size, if it exists here."""
        library = self.rules.library
        name = f"{size.name.rpartition('.')[0]}.{role}"
        library.sources.open_mentioning(name, as_key=True)
        if not any(entry.name == name for entry in library.sources.opened("tables")):
            return None
        table = library.table(name)
        of_its_kind = role != "kernel" or "touched_bytes" in table.outputs
        return table if of_its_kind and library.supports(table, target.arch) else None

    def as_in_fit(self, table: Table, target: Target, covered: bool) -> Program:
        self.rules.program(table.name, target)  # verifies the architecture
        refused = tuple(check for check in table.warn if check.in_fit == "refused")
        warn = tuple(check for check in table.warn if not check.in_fit or (check.in_fit == "covered" and not covered))
        return self.rules.library.program(table._replace(require=table.require + refused, warn=warn), target)

    def program(self, target: Target, ranges: dict[str, range], outputs: list[str]) -> Program:
        context, at = self.rules.library.context._replace(problems=self.problems), self.document.at
        inputs = {name: Input(name, INT, at) for name in ranges}
        table = Table("the plan", "", at, {target.arch: ""}, frozenset(), inputs, self.typed, {})
        kinds = link(table._replace(name="plan"), target, context, Meter(), thorough=True).kinds
        for name in self.numbers:
            if message := mismatch(INT, kinds[name]):
                self.problems.add(self.typed[name].at, message)
        self.problems.raise_any()
        require = tuple(
            Check(
                Expression(name, ast.Compare(name_node(name), [ast.GtE()], [ast.Constant(0)]), at),
                Message((f"{name} is negative",)),
            )
            for name in self.numbers
            if name != OBJECTIVE
        )
        whole = table._replace(values=self.typed | self.derived, outputs=dict.fromkeys(outputs, ""), require=require)
        program = link(whole, target, context, Meter())
        self.problems.raise_any()
        return fold(program)[0]
