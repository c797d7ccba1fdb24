"""The bytes that one buffer takes in its memory."""

import ast
import re

from .. import limits
from ..errors import quoted, suggestion
from ..hardware.memories import BITS, Memory, Padding
from ..loading.model import DTYPE, SHAPE, Buffer, Expression, Input
from .values import Site, Tree, Values, formula, joined


def memory_of(site: Site, buffer: Buffer) -> Memory:
    memories = site.hardware.memories
    found = memories[0] if buffer.memory is None else memories.find(buffer.memory)
    if found is None:
        names = [memory.name for memory in memories]
        close = suggestion(str(buffer.memory), names, " ").strip()
        hint = f"{close} The" if close else "the"
        way_out = f"{hint} memories are {', '.join(names)}; a rule file adds one under `memories`"
        site.problems.add(buffer.memory_at, f"unknown memory {quoted(buffer.memory)}; {way_out}")
    return found or memories[0]


def bytes_of(values: Values, buffer: Buffer, memory: Memory, copies: Tree) -> Tree:
    padding = next(memory.paddings[key] for key in (*buffer.flags, "padding") if key in memory.paddings)
    *outer, rows, columns = _axes(values, buffer, memory, padding)
    bits = values.keep(formula("bitsof(a)", values.piece(buffer.dtype, Input("dtype", DTYPE, buffer.at))))

    def rule(stated: Expression | None, otherwise: Tree | int = 1) -> Tree:
        return _rule(values, stated, bits) if stated else formula("a", otherwise)

    width, align, unit = rule(memory.element_bits, bits), rule(memory.align), rule(padding.row_bytes)
    rows = formula("align_up(a, b)", rows, rule(padding.rows)) if padding.rows else rows
    columns = formula("align_up(a, b)", columns, rule(padding.columns)) if padding.columns else columns
    lines = joined("a * b", [*outer, rows])
    if not padding.row_bytes:
        return formula("ceil_div(a * (b * c), 8 * d) * (d * e)", lines, columns, width, align, copies)
    row = formula("ceil_div(a * b, 8 * c)", columns, width, unit)
    if memory.align and memory.align.text == padding.row_bytes.text:  # whole rows are aligned already
        return formula("a * (b * (c * d))", lines, row, unit, copies)
    return formula("align_up(a * (b * c), d) * e", lines, row, unit, align, copies)


def _axes(values: Values, buffer: Buffer, memory: Memory, padding: Padding) -> list[Tree]:
    """At least two, of which the last two are the tile's own."""
    way_out = ", or add `dense: true` if it is no matrix" * ("dense" in memory.paddings)
    too_few = (
        f"{buffer.name} has fewer than two axes, and {memory.name} holds matrices; "
        f"give it rows and columns, as in [1, n]{way_out}"
    )
    if not isinstance(buffer.shape, Expression):
        if padding.rows and len(buffer.shape) < 2:
            values.site.problems.add(buffer.shape[0].at if buffer.shape else buffer.at, too_few)
        if len(buffer.shape) > limits.RANK:
            values.site.problems.add(buffer.shape[0].at, f"the shape is over the limit of {limits.RANK} axes")
        axes = [values.count(f"axis {at} of {buffer.name}", axis) for at, axis in enumerate(buffer.shape)]
        return [ast.Constant(1)] * (2 - len(axes)) + axes
    shape = values.piece(buffer.shape, Input(buffer.name, SHAPE, buffer.at))
    if padding.rows:
        shape = values.unless(formula("len(a) < 2", shape), values.refusal([too_few], buffer.at, True), shape, SHAPE)
    negative = values.refusal([f"an axis of {buffer.name} is negative"])
    shape = values.unless(formula("len(a) > 0 and min(a) < 0", shape), negative, shape, SHAPE)
    ends = "prod(a[:-2])", "a[-2] if len(a) > 1 else 1", "a[-1] if len(a) > 0 else 1"
    return [values.keep(formula(text, shape)) for text in ends]


def _rule(values: Values, stated: Expression, bits: Tree) -> Tree:
    """A formula of the memory's, for elements of this width."""
    if isinstance(stated.tree, ast.Constant) and stated.text.isdigit() and stated.tree.value:
        return stated.tree
    # Written anew as the engine's own text, in which no function of the table hides a built-in.
    tree = formula(re.sub(rf"(?<![\w.]){BITS}\b", "a", ast.unparse(stated.tree)), bits)
    value = values.keep(stated._replace(tree=tree))
    refusal = values.refusal([f"`{stated.text}` comes to ", value, "; make it 1 or more"], stated.at, firm=True)
    return values.unless(formula("a < 1", value), refusal, value)
