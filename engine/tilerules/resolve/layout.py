"""Writes out, as values of a program, where one tile's bytes go and whether it fits. `fit` and `largest` share it."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import limits
from ..errors import InputError, Position, listed, quoted, suggestion
from ..graph.structs import C_RANGES
from ..loading.layouts import COMPANIONS
from ..loading.model import (
    BOOL,
    CHOICE,
    DTYPE,
    FLOAT,
    IMPLIED,
    INT,
    SHAPE,
    UNKNOWN,
    Body,
    Buffer,
    Check,
    Expression,
    Input,
    Layout,
    Message,
    Operator,
    Range,
    Refusal,
    Row,
    Rows,
    Search,
    Stated,
    Table,
    name_node,
    named_choices,
)
from ..loading.syntax import FAULTY, parse_expression
from . import budget, literals, refusals
from .calls import ACCEPTED, bind
from .fold import Folder
from .names import Names, Scope
from .typecheck import mismatch

if TYPE_CHECKING:
    from .link import Linker

WORKSPACE, SAFE_WORKSPACE = "workspace_bytes", "safe_workspace_bytes"
_DEPTH = 24  # of the values here, between a search and what the user wrote

Tree = ast.expr
Guard = tuple[Tree, Sequence[str | Tree]]  # where to refuse, and with what words


def formula(text: str, *parts: Tree | int) -> Tree:
    """The tree of an expression in which `a`, `b` and so on stand for the parts."""
    named = {chr(ord("a") + at): ast.Constant(part) if isinstance(part, int) else part for at, part in enumerate(parts)}

    class Filler(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> Tree:
            return named.get(node.id, node)

    return Filler().visit(ast.parse(text, mode="eval").body)  # type: ignore[no-any-return]


def joined(operator: str, parts: Sequence[Tree]) -> Tree:
    """As a balanced tree, so that many parts do not make a deep one."""
    half = len(parts) // 2
    return formula(operator, joined(operator, parts[:half]), joined(operator, parts[half:])) if half else parts[0]


def _is_kernel_of(kernel: Table, size: Table) -> bool:
    """An overlay's table may be older than a shipped kernel of the same operator, and take other inputs."""
    lacks = any(found.required and name not in size.inputs for name, found in kernel.inputs.items())
    return "touched_bytes" in kernel.outputs and not (lacks and size.overlay and not kernel.overlay)


class Called(NamedTuple):
    """One table's part in a tile. `usable` is true or refuses."""

    linker: "Linker"
    usable: ast.Name
    warn: list[Check]

    def value(self, name: str) -> ast.Name:
        self.linker.value(name)
        return ast.Name(self.linker.prefix + name, ast.Load())


class Scratch(NamedTuple):
    use_max: bool
    asked: ast.Name
    need: ast.Name  # more than is asked where the kernel writes more
    size: Called
    tiling: Called | None = None


class Tile:
    """`within` is whether the bytes fit the budget, and `works` whether the tilings do. Either may refuse instead.

    A plan is for one chip, so there what the chip lacks is a mistake, and the operators' warnings are written out.
    A table serves many: it needs no data cache where there is none, and refuses where an operator is `missing`.
    """

    def __init__(self, linker: "Linker", scope: Scope, at: Position, in_plan: bool = False) -> None:
        self.linker, self.scope, self.at, self.in_plan = linker, scope, at, in_plan
        self.problems, self.meter = linker.problems, linker.meter
        self.guards: list[Guard] = []
        self.missing: list[Guard] = []
        self.warn: list[Check] = []
        self.kept_back: dict[str, int] = {}

    def lay_out(self, layout: Layout, outside: Scope) -> None:
        """The budget is written in the scope `outside`."""
        depth = 0 if self.in_plan else _DEPTH  # a plan has no caller to leave room for
        self.meter.depth += depth
        self.budget, takes_api_reserve = self._budget(layout, outside)
        self.reserve = self.number("the reserve", layout.reserve)
        sized = {buffer.name: self._buffer(buffer) for buffer in layout.buffers}
        self.buffers = {name: size for name, (size, _) in sized.items()}
        self.copies = self.keep(joined("a + b", [copies for _, copies in sized.values()] or [ast.Constant(0)]))
        self.total = self.keep(joined("a + b", [*self.buffers.values(), self.reserve]))
        self.scratch: list[Scratch] = []
        shallow = self.meter.deepest
        for operator in layout.operators:
            with self._from_depth(shallow):
                self.scratch += filter(None, [self._operator(operator, takes_api_reserve)])
        self.fixed = self.guarded(self.guards, self.total)
        self.needed = self.keep(joined("max(a, b)", [ast.Constant(0), *(each.need for each in self.scratch)]))
        self.within = formula("a + b <= c", self.fixed, self.needed, self.budget)
        tilings = [each.tiling.usable for each in self.scratch if each.tiling]
        self.works = self.keep(ast.BoolOp(ast.And(), [ast.Constant(True), ast.Constant(True), *tilings]), BOOL)
        self.meter.depth -= depth
        self.height = self.meter.deepest - self.meter.depth

    @contextmanager
    def _from_depth(self, deepest: int) -> Iterator[None]:
        """A table's inputs count as deep as all that was linked before, but these tables do not wait on each other."""
        outer, self.meter.deepest = self.meter.deepest, deepest
        yield
        self.meter.deepest = max(outer, self.meter.deepest)

    def ends(self, span: Range) -> list[ast.Name]:
        """Its `from`, `to` and `step`. The caller says what is wrong with them."""
        stated = {"from": span.first, "to": span.last, "step": span.step}
        return [self.piece(key, stated[key], Input(key, INT, span.at, signed=True), self.scope) for key in stated]

    def too_many_buffers(self) -> Check:
        most = budget.MOST_BUFFERS
        words = "there are ", self.copies, f" buffers, and a kernel has at most {most}; merge some"
        return Check(self.written(formula("a <= b", self.copies, most)), self.message(words))

    def written(self, tree: Tree, text: str = "the size of the tile") -> Expression:
        return Expression(text, tree, self.at)

    def message(self, words: Sequence[str | Tree]) -> Message:
        return Message(tuple(word if isinstance(word, str) else self.written(word) for word in words))

    def keep(self, body: Tree | Body, kind: str = INT) -> ast.Name:
        """As a value of its own, which is worked out once."""
        body = self.written(body) if isinstance(body, ast.expr) else body
        self.meter.charge(self.written(FAULTY), 2 + (2 * len(body.rows) if isinstance(body, Rows) else 0))
        name, _ = self.linker.implied(body, kind, self.at)
        assert isinstance(name, ast.Name)
        return name

    def guarded(self, guards: Sequence[Guard], value: Tree, kind: str = INT) -> ast.Name:
        rows = [
            Row(self.written(test), Refusal(self.message(words), self.at), self.at, IMPLIED) for test, words in guards
        ]
        return self.keep(Rows((*rows, Row(None, self.written(value), self.at, IMPLIED))), kind)

    def attempt(self, test: Tree) -> Tree:
        """False where the test refuses."""
        once, variable = self.written(formula("count_up(1, 2)")), self.linker.variable("attempt", INT)
        search = Search(once, self.written(test), self.written(ast.Constant(0)), variable, 0, forgiving=True)
        return formula("a > 0", self.keep(search))

    def constant(self, tree: Tree) -> Any:
        """Its value, if that depends on no input."""
        return getattr(Folder(self.linker.values, self.linker.context.functions).tree(tree), "value", None)

    def number(self, label: str, stated: Expression, scope: Scope | None = None) -> ast.Name:
        return self.piece(label, stated, Input(label, INT, stated.at), scope or self.scope)

    def piece(self, label: str, stated: Stated, wanted: Input, scope: Scope) -> ast.Name:
        """What the user wrote for an axis, a dtype or an operator's input."""
        if not isinstance(stated, Expression):
            if wanted.kind != SHAPE or len(stated) > limits.RANK:
                fault = mismatch(wanted.kind, SHAPE) or f"the shape is over the limit of {limits.RANK} axes"
                self.problems.add(stated[0].at if stated else wanted.at, fault)
            axes: list[Tree] = [self.number(f"axis {at} of {label}", axis, scope) for at, axis in enumerate(stated)]
            return self.keep(ast.Tuple(axes, ast.Load()), wanted.kind)
        tree, kind = self.literal_or_formula(stated, wanted, scope, self._reader(label, wanted, stated.at))
        value = self.keep(stated._replace(tree=tree), kind)
        if not isinstance(tree, ast.Constant) and kind in (INT, SHAPE) and not wanted.signed:
            test = "a < 0" if kind == INT else "len(a) > 0 and least(a) < 0"
            self.guards.append((formula(test, value), [f"{label} is negative"]))
        return self.keep(formula("(a,)", value), SHAPE) if (wanted.kind, kind) == (SHAPE, INT) else value

    def _reader(self, label: str, wanted: Input, at: Position) -> Callable[[str], Any]:
        dtypes, arch = self.linker.context.dtypes, self.linker.target.arch
        readers: dict[str, Callable[..., Any]] = {
            INT: partial(literals.read_int, signed=wanted.signed),
            DTYPE: lambda name, text: literals.read_dtype(
                name, dtypes.written(text, at), dtypes, wanted.choices, f" on {arch}"
            ),
            CHOICE: partial(literals.read_choice, choices=wanted.choices),
            SHAPE: literals.read_shape,
            FLOAT: literals.read_float,
        }
        return partial(readers.get(wanted.kind, literals.read_flag), label if wanted.kind == INT else wanted.name)

    def literal_or_formula(
        self, stated: Expression, wanted: Input, scope: Scope, read: Callable[[str], Any]
    ) -> tuple[Tree, str]:
        """A name of the table wins over a literal of the same spelling, such as `half`, only if its kind fits."""
        linker, name = self.linker, getattr(stated.tree, "id", "")
        value = linker.table.values.get(name)
        own = name in scope.local or name in linker.table.inputs or (value and not value.parameters)
        if own and (linked := linker.expression(stated, scope))[1] == wanted.kind:
            return linked[0].tree, wanted.kind
        try:
            return ast.Constant(read(stated.text)), wanted.kind
        except InputError as error:
            plain = r"(?!0x)-?[0-9][0-9_.,]* *[A-Za-z]*" if wanted.kind in (INT, SHAPE, FLOAT) else r"[\w.:]+"
            if not own and re.fullmatch(plain, stated.text):
                self.problems.add(stated.at, str(error))
                return FAULTY, UNKNOWN
        if parse_expression(stated.text, stated.at, self.problems).tree is FAULTY:
            return FAULTY, UNKNOWN
        found, kind = linker.expression(stated, scope, UNKNOWN if wanted.kind == SHAPE else wanted.kind)
        if wanted.kind == SHAPE and kind != INT and (fault := mismatch(SHAPE, kind)):
            self.problems.add(stated.at, fault)
        return found.tree, kind

    def _budget(self, layout: Layout, scope: Scope) -> tuple[ast.Name, bool]:
        """Also tells whether it takes the part of UB that is kept for the API."""
        linker = self.linker
        hardware, target = linker.context.hardware, linker.target
        linker.space.reads.update(budget.FACTS)
        faults = self.problems.sightings
        data_cache = self.constant(self.number("data_cache", layout.data_cache, scope))
        try:
            data_cache = budget.data_cache(hardware, target, data_cache, self.in_plan)
        except InputError as error:
            if self.problems.sightings == faults:
                self.problems.add(layout.data_cache.at, str(error))
        if layout.ub_bytes is None:
            self.kept_back = budget.kept_back(hardware, target, layout.api_reserve, data_cache or 0)
            usable, _ = linker.fact(budget.USABLE, layout.at)
            tree, stated = formula("max(a - b, 0)", usable, sum(self.kept_back.values())), None
        else:
            wanted = Input("ub_bytes", INT, layout.at)
            tree, _ = self.literal_or_formula(layout.ub_bytes, wanted, scope, budget.read_ub_bytes)
            stated = self.constant(tree)
            linker.space.reads.update((budget.USABLE, budget.WHOLE))  # they decide the warnings
        takes_api_reserve, doubts = budget.doubts(hardware, target, stated, layout.api_reserve, data_cache or 0)
        self.warn += map(self._always, doubts)
        return self.keep(tree), takes_api_reserve

    def _always(self, warning: str) -> Check:
        return Check(self.written(ast.Constant(False), "the layout is sound"), Message((warning,)))

    def _buffer(self, buffer: Buffer) -> tuple[ast.Name, ast.Name]:
        """Its bytes, and its copies."""
        shape = self.piece(buffer.name, buffer.shape, Input("shape", SHAPE, self.at), self.scope)
        dtype = self.piece(buffer.name, buffer.dtype, Input("dtype", DTYPE, self.at), self.scope)
        copies = self.number(f"copies of {buffer.name}", buffer.copies)
        block = budget.block_bytes(self.linker.context.hardware, self.linker.target)
        size = formula("ceil_div(prod(a) * bitsof(b), 8 * d) * (d * c)", shape, dtype, copies, block)
        self.meter.charge(self.written(size), 6)
        return self.keep(size), copies

    def _operator(self, operator: Operator, takes_api_reserve: bool) -> Scratch | None:
        linker, name, at = self.linker, operator.table, operator.at
        spellings = (linker.context.known_table(spelling, at) for spelling in (name, name.lower()))
        found = next(filter(None, spellings), None) or linker.context.called_table(name, at, self.problems)
        if found is None:
            return None
        size, fault = self._callee(found), ""
        if not {"min_bytes", "max_bytes"} <= found.outputs.keys():
            fault = f"{found.name} gives no min_bytes and max_bytes; name the operator's .size table"
        elif not size.placement.supported:
            fault = f"{found.name} is not supported on {linker.target}; it supports {listed(sorted(found.groups))}"
            if not self.in_plan:
                self.missing.append((ast.Constant(True), [fault]))
                return None
        kernel, tiling = (self._companion(size, role) for role in COMPANIONS)
        under_way = (*linker.callers, linker.table.name)
        if again := [each.table.name for each in (size, kernel, tiling) if each and each.table.name in under_way]:
            fault = f"the tables call each other in a cycle: {' -> '.join((*under_way, again[0]))}; rename one"
        if fault:
            self.problems.add(at, fault)
            return None
        former = {**(tiling.table.former if tiling else {}), **found.former}
        given = {former[each.name].name if each.name in former else each.name: each for each in operator.arguments}
        if tiling and any(each.required for key, each in tiling.table.inputs.items() if key not in (*given, WORKSPACE)):
            tiling = None
        known = {key: each for key, each in tiling.inputs().items() if key != WORKSPACE} if tiling else {}
        known |= size.inputs()
        unknown = [each for key, each in given.items() if key not in known]
        if missing := [key for key, each in found.inputs.items() if each.required and key not in given]:
            fault = f"{found.name} needs {listed(missing)}; add that to this entry"
        if len(given) < len(operator.arguments):
            fault = "an input is given under both its name and its former one; keep one"
        if unknown:
            at, fault = (
                unknown[0].at,
                f"{found.name} has no input {quoted(unknown[0].name)}; {suggestion(unknown[0].name, known)}",
            )
        if fault:
            self.problems.add(at, fault)
            return None
        doubts = [former[each.name].warning for each in operator.arguments if each.name in former]
        doubts += [budget.TAKES_API_RESERVE] if found.uses_api_reserve and takes_api_reserve else []
        self.warn += [self._always(f"{found.name}: {doubt}") for doubt in doubts if doubt]
        scope = self.scope._replace(choices=named_choices(found) + (named_choices(tiling.table) if tiling else ()))
        arguments = {
            key: self._argument(found.name, each.stated, known[key]._replace(at=each.at), scope)
            for key, each in given.items()
        }
        return self._scratch(operator.use_max, size, kernel, tiling, arguments)

    def _argument(self, table: str, stated: Stated, wanted: Input, scope: Scope) -> ast.Name:
        """An optional input that is passed on stays as it is written, so that it may be absent."""
        tree = stated.tree if isinstance(stated, Expression) and wanted.optional else None
        if isinstance(tree, ast.Name) and Names(self.written(tree), self.linker, scope).optional_input(tree):
            return tree
        return self.piece(f"{wanted.name} of {table}", stated, wanted, scope)

    def _scratch(
        self,
        use_max: bool,
        size: "Linker",
        kernel: "Linker | None",
        tiling: "Linker | None",
        given: dict[str, ast.Name],
    ) -> Scratch:
        shallow = self.meter.deepest
        sized = self._call(size, given, covered=kernel is not None)
        # Some maxima are below their minima.
        wish = formula("max(a, b)" if use_max else "a", sized.value("min_bytes"), sized.value("max_bytes"))
        need = asked = self.keep(formula("b if a else b", sized.usable, wish))
        if kernel is None and size.table.overlay and (wrapped := self._wrapped_kernels(size)):
            text = (
                f"it calls {listed(wrapped)}, whose kernel may write more than that table gives; "
                "list that under `scratch` too, or give your own table a .kernel"
            )
            sized.warn.append(self._always(text))
        if kernel:
            with self._from_depth(shallow):
                writes = self._call(kernel, self._defaults(size, kernel.table) | given, warned=False)
            need = self.keep(formula("max(a, c if b else c)", asked, writes.usable, writes.value("touched_bytes")))
        if tiling is None:
            return Scratch(use_max, asked, need, sized)
        left = self.keep(formula("max(a - b, 0)", self.budget, self.total))
        with self._from_depth(shallow):
            if SAFE_WORKSPACE in tiling.table.values:
                trial = self._call(self._callee(tiling.table), given | {WORKSPACE: left}, whole=False, warned=False)
                left = self.keep(formula("min(a, c if b else c)", left, trial.usable, trial.value(SAFE_WORKSPACE)))
            tiled = self._call(tiling, given | {WORKSPACE: left}, covered=kernel is not None)
        return Scratch(use_max, asked, need, sized, tiled)

    def _wrapped_kernels(self, caller: "Linker") -> list[str]:
        """The tables with a kernel here that it calls. What it makes of their sizes says nothing of that need."""
        callees = [call.callee for call in caller.calls.values() if call.callee.placement.supported]
        found = [callee.table.name for callee in callees if self._companion(callee, "kernel")]
        return sorted({*found, *(name for callee in callees for name in self._wrapped_kernels(callee))})

    def _defaults(self, size: "Linker", kernel: Table) -> dict[str, ast.Name]:
        """The kernel runs on the inputs that the size was for, whatever its own defaults are."""
        return {
            name: self.keep(name_node(size.prefix + name), found.kind)
            for name, found in size.table.inputs.items()
            if found.default and name in kernel.inputs and kernel.inputs[name].kind == found.kind
        }

    def _source(self, name: str) -> str:
        """Many fields of a tiling are one value under several names."""
        tree = getattr(self.linker.values[name].body, "tree", None) if name in self.linker.values else None
        return self._source(tree.id) if isinstance(tree, ast.Name) else name

    def _callee(self, table: Table, asked: str | None = None) -> "Linker":
        """It follows its own `like_for`, as it does when called alone, unless the caller has one."""
        linker = self.linker
        follows_caller = linker.placement.lineage != linker.context.hardware.lineage(linker.target.arch)
        prefix = linker.variable(linker.prefix + table.name, UNKNOWN) + ":"
        return linker.callee(table, prefix, linker.asked if follows_caller else asked or table.name)

    def _companion(self, size: "Linker", role: str) -> "Linker | None":
        table = self.linker.context.companion(size.table, role)
        if table is None or table is size.table or (role == "kernel" and not _is_kernel_of(table, size.table)):
            return None
        callee = self._callee(table, size.asked if role == "kernel" else None)
        return callee if callee.placement.supported else None

    def _call(
        self,
        callee: "Linker",
        given: dict[str, ast.Name],
        covered: bool = False,
        whole: bool = True,
        warned: bool = True,
    ) -> Called:
        """`covered` tells that what the kernel writes is budgeted. Unless `whole`, only the inputs are checked."""
        table, meter, caller = callee.table, self.meter, self.linker
        steps, repeated = meter.steps, meter.repeated
        local = {
            tree.id: (tree, caller.kinds[tree.id])
            for tree in given.values()
            if tree.id in caller.values and " " in tree.id
        }
        node = ast.Call(
            name_node(table.name), [], [ast.keyword(key, tree) for key, tree in given.items() if key in table.inputs]
        )
        node.col_offset = 0
        bind(Names(self.written(node), caller, Scope(local)), node, callee)
        called = Called(callee, ast.Name(callee.prefix + ACCEPTED, ast.Load()), [])
        guards: list[Guard] = [(formula("not a", called.usable), [])]
        always = [name for name in table.outputs if all(name in case.outputs for case in table.cases)]
        checked: dict[tuple[str, str], str] = {}
        for name in always if whole else ():
            c_type, value = callee.output_type(name), called.value(name)
            if checked.setdefault((c_type, self._source(value.id)), name) != name:
                continue
            if c_type not in C_RANGES:
                guards.append((formula("a != a", value), []))
            for test, end in zip(("a < b", "a > b"), C_RANGES.get(c_type, ()), strict=False):
                guards.append((formula(test, value, end), refusals.overflow(name, value, c_type, end > 0)))
        if whole and table.tile_rows:
            words = "it has no rows in the ", given.get(WORKSPACE, ast.Constant(0)), " bytes that are left"
            guards.append((formula("a == 0", called.value(table.tile_rows)), words))
        for check in (callee.check(check) for check in table.warn if whole and check.in_fit == "refused"):
            pieces = [piece if isinstance(piece, str) else piece.tree for piece in check.message.pieces]
            guards.append((formula("not a", check.holds.tree), pieces))
        dropped = ("refused", "covered") if covered else ("refused",)
        kept = [check for check in table.warn if check.in_fit not in dropped and not check.template]
        warn = callee.warnings(kept, callee.inputs()) if warned and self.in_plan else []
        called = Called(callee, self.guarded(guards, ast.Constant(True), BOOL), warn)
        meter.repeated = repeated + (meter.steps - steps) // limits.CALL_DISCOUNT
        return called
