"""What the names in one expression mean: inputs, values, functions, choices, facts, and the variables of lists."""

import ast
from collections.abc import Sequence

from .. import limits
from ..errors import quoted, suggestion
from ..graph.builtins import FORMS, OVERLAY_DTYPE_OF_SIZE, SIGNATURES
from ..loading.definitions import RESERVED
from ..loading.model import (
    AS_VENDOR,
    BOOL,
    CALL,
    CHOICE,
    DTYPE,
    GIVEN,
    INT,
    SHAPE,
    SHIPPED,
    UNKNOWN,
    Each,
    Expression,
    Refusal,
    dotted,
    name_node,
)
from .typecheck import KIND_WORDS, SHAPE_COUNTS, Checker, Typed, mismatch
from .unit import Scope, Unit


class Names(Checker):
    def __init__(self, expression: Expression, linker: Unit, scope: Scope) -> None:
        super().__init__(expression, linker.meter, linker.problems)
        self.linker = linker
        self.scope = scope

    def name(self, node: ast.Name) -> Typed:
        linker, name = self.linker, node.id
        table = linker.table
        if name in self.scope.local:
            return self.scope.local[name]
        if name in linker.linked and not name.isidentifier() and name not in table.values:  # one that is derived
            self.meter.charge(self.expression, 0, linker.linked[name].height)
            return name_node(linker.prefix + name), linker.linked[name].kind
        if name in table.inputs or name in table.values:
            if self.scope.inputs_only:
                return self.fault(node, f"a default may read only the inputs above it, and {name} is not one")
            if name in table.inputs and name in linker.pending:
                return self.fault(node, f"the `except` for {name} depends on itself; define it without {name}")
            if name in table.inputs:
                kind = table.inputs[name].kind
                name = linker.fixed_input(name) if name in linker.fixed else name
                self.meter.charge(self.expression, 0, linker.linked[name].height if name in linker.linked else 0)
                return name_node(linker.prefix + name), kind
            return self.use(node, name, [])
        name = name.removeprefix(SHIPPED)
        if name in ("true", "false"):
            return ast.Constant(name == "true"), BOOL
        if name in linker.choices or name in self.scope.choices:
            return ast.Constant(name), CHOICE
        if name == AS_VENDOR:
            return ast.Constant(linker.as_vendor()), BOOL
        if (dtype := linker.context.dtypes.written(name, self.expression.at)) in linker.context.dtypes.bits:
            return ast.Constant(dtype), DTYPE
        if name in table.groups.values():
            return ast.Constant(name == linker.placement.group), BOOL
        return self.fault(node, f"unknown name {quoted(name)}; {self.way_out(name)}")

    def way_out(self, name: str) -> str:
        linker = self.linker
        if name.lower() in ("on", "off", "yes", "no"):
            return "write true or false"
        if name == "arch":
            return "name a group of `archs` alone, branch with `by_arch`, or read a fact such as arch.block_bytes"
        if name == "candidate":
            return "it exists only in a search's own lines, so pass it to a function, as in `fits(candidate)`"
        if owners := [other for other in linker.table.values if other.partition(".")[2] == name]:
            template = owners[0].partition(".")[0]
            return f"a template such as {template} keeps it to itself, so make it an output or a value of the table"
        if meant := linker.context.dtypes.find(name):
            return f"did you mean {meant}?"
        known = [*self.scope.local, *linker.table.inputs, *linker.table.values, *linker.choices]
        known += filter(None, set(linker.table.groups.values()))
        return suggestion(name, [*known[:500], *linker.context.dtypes.bits], "define it under `values`")

    def use(self, node: ast.expr, name: str, arguments: list[Typed]) -> Typed:
        linker = self.linker
        parameters = linker.table.values[name].parameters
        if len(parameters) != len(arguments):
            return self.fault(node, f"write {name}" + (f"({', '.join(parameters)})" if parameters else " alone"))
        if name in linker.pending:
            cycle = " -> ".join([*linker.pending[linker.pending.index(name) :], name])
            return self.fault(node, f"the values run in a cycle: {cycle}; define one without the others")
        seen = name in linker.linked
        linked = linker.value(name, tuple(kind for _, kind in arguments))
        self.meter.charge(self.expression, 0, linked.height)
        if not arguments:
            return name_node(linker.prefix + name), linked.kind
        self.meter.repeated += linked.steps
        self.meter.steps += linked.steps if seen else 0
        for wanted, (_, found) in zip(linked.parameter_kinds, arguments, strict=True):
            if message := mismatch(wanted, found):
                return self.fault(node, message)
        self.meter.charge(self.expression, 2)
        trees = [ast.Constant(linker.prefix + name), *(tree for tree, _ in arguments)]
        return ast.Call(name_node(CALL), trees, []), linked.kind

    def is_own_function(self, call: ast.expr, name: str) -> bool:
        """A rule's function hides a built-in, but not in the calls that the engine writes, which have no column."""
        value = None if self.scope.inputs_only else self.linker.table.values.get(name)
        is_built_in = name.removeprefix(SHIPPED) in (*SIGNATURES, *FORMS)
        return value is not None and (not is_built_in or (bool(value.parameters) and hasattr(call, "col_offset")))

    def function(self, node: ast.Call, name: str) -> Typed:
        table = self.linker.table
        if self.is_own_function(node, name):
            return self.use(node, name, [self.check(argument) for argument in node.args])
        name = name.removeprefix(SHIPPED)
        if name in FORMS:
            return self.given(node) if name == "given" else self.quantifier(node, name)
        if name not in SIGNATURES:
            known = [*SIGNATURES, *FORMS, *(value.name for value in table.values.values() if value.parameters)]
            return self.fault(node, f"unknown function {quoted(name)}; {suggestion(name, known)}")
        tree, kind = self.builtin(node, name)
        if (
            name == "dtype_of_size"
            and (table.overlay or self.linker.context.is_overlay(self.expression.at))
            and isinstance(tree, ast.Call)
        ):
            tree.func = name_node(OVERLAY_DTYPE_OF_SIZE)
        return tree, kind

    def optional_input(self, node: ast.expr) -> str | None:
        """The name, if it is that of an optional input."""
        found = self.linker.table.inputs.get(node.id) if isinstance(node, ast.Name) else None
        hidden = found and found.name in self.scope.local and not self.scope.inputs_only
        return found.name if found and found.optional and not hidden else None

    def given(self, node: ast.Call) -> Typed:
        if len(node.args) == 1 and dotted(node.args[0]).partition(".")[0] in ("arch", "chip"):
            fact = getattr(self.check(node.args[0])[0], "id", "")
            if fact in self.linker.space.facts:  # it comes at run time
                return name_node(fact + GIVEN), BOOL
            known = self.linker.values.get(fact)
            return ast.Constant(known is not None and not isinstance(known.body, Refusal)), BOOL
        name = self.optional_input(node.args[0]) if len(node.args) == 1 else None
        if name is None:
            return self.fault(
                node, "given takes a hardware fact, or an input that is declared as in `bias: optional shape`"
            )
        return name_node(self.linker.prefix + name + GIVEN), BOOL

    def quantifier(self, node: ast.Call, name: str) -> Typed:
        """Counts the items that pass, for `any`, or that fail, for `all`."""
        if len(node.args) != 1 or not isinstance(loop := node.args[0], ast.GeneratorExp):
            return self.fault(node, f"{name} takes a test for each item, as in `{name}(n > 1 for n in shape)`")
        test = loop.elt if name == "any" else ast.copy_location(ast.UnaryOp(ast.Not(), loop.elt), loop.elt)
        counted, _ = self.each(ast.copy_location(ast.GeneratorExp(ast.Constant(1), loop.generators), loop), test)
        count = ast.Call(name_node("len"), [counted], [])
        found = ast.Compare(count, [ast.Gt() if name == "any" else ast.Eq()], [ast.Constant(0)])
        return self.linker.implied(self.expression._replace(tree=found), BOOL, self.expression.at)

    def each(self, node: ast.GeneratorExp, *more_tests: ast.expr) -> Typed:
        loop, *others = node.generators
        if others or loop.is_async or not isinstance(loop.target, ast.Name) or loop.target.id in RESERVED:
            return self.fault(node, "a list has one `for` and one name of your own, as in `(n * 2 for n in shape)`")
        items, kind = self.listed(loop.iter)
        variable = self.linker.variable(
            loop.target.id, SHAPE if kind in SHAPE_COUNTS else INT if kind == SHAPE else kind
        )
        scope = self.scope.adding(loop.target.id, variable, self.linker.kinds[variable])
        inner, before = Names(self.expression, self.linker, scope), self.meter.repeated
        self.meter.depth += 3
        tests = [inner.check(test, BOOL)[0] for test in (*loop.ifs, *more_tests)]
        item, item_kind = inner.check(node.elt)
        self.meter.depth -= 3
        steps = self.meter.repeated - before
        self.meter.charge(self.expression, steps * (SHAPE_COUNTS.get(kind, limits.RANK) - 1))
        if item_kind == SHAPE and (tests or kind == SHAPE):
            return self.fault(
                node, "a list of shapes has a fixed length; make it from shapes as in `(a, b)`, with no `if`"
            )
        if item_kind not in (INT, SHAPE, UNKNOWN):
            return self.fault(
                node.elt, f"a list holds numbers or shapes, not {KIND_WORDS[item_kind]}; use any or all for tests"
            )
        where = ast.BoolOp(ast.And(), tests) if len(tests) > 1 else tests[0] if tests else ast.Constant(True)
        source, test, each = (self.expression._replace(tree=tree) for tree in (items, where, item))
        body = Each(source, test, each, variable, 1 + steps // limits.LIST_DISCOUNT)
        return self.linker.implied(
            body, kind if item_kind == SHAPE else SHAPE if item_kind == INT else UNKNOWN, self.expression.at
        )

    def listed(self, node: ast.expr) -> Typed:
        name = getattr(getattr(node, "func", None), "id", "")
        counts = name.removeprefix(SHIPPED) == "count_up" and not self.is_own_function(node, name)
        if isinstance(node, ast.Call) and counts and len(node.args) == 2:
            return ast.Call(name_node("counted"), [self.check(end, INT)[0] for end in node.args], []), SHAPE
        items, kind = self.check(node)
        if kind not in (SHAPE, UNKNOWN, *SHAPE_COUNTS):
            return self.fault(
                node, "`for` goes over a shape, over shapes as in `(a, b)`, or over count_up(start, stop)"
            )
        return items, kind

    def choices_of(self, tree: ast.expr) -> Sequence[str]:
        found = self.linker.table.inputs.get(tree.id) if isinstance(tree, ast.Name) else None
        return found.choices if found and found.kind == CHOICE else ()

    def attribute(self, node: ast.Attribute) -> Typed:
        if isinstance(node.value, ast.Name) and node.value.id in ("arch", "chip"):
            facts = self.linker.context.hardware.facts
            name = facts.written(f"{node.value.id}.{node.attr}", self.expression.at)
            if name not in facts:
                owner = "a chip" if node.value.id == "chip" else "an architecture"
                return self.fault(node, f"{owner} has no {node.attr}; {suggestion(name, facts)}")
            return self.linker.fact(name, self.expression.at)
        call, path = node.value, [node.attr]
        while isinstance(call, ast.Attribute):
            path.insert(0, call.attr)
            call = call.value
        if not isinstance(call, ast.Call) or call.args:
            return self.fault(node, "a dot reads only `chip.fact`, `arch.fact` or `op.size(input=value).output`")
        if self.scope.inputs_only:
            return self.fault(
                node, "a default cannot call a table; make the input optional, and choose with given(...)"
            )
        return self.linker.result_of(self.expression, self.scope, call, path)
