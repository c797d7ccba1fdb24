"""How much of each memory a kernel may take. The keys of a budget concern the first memory alone."""

import ast
import re
from collections.abc import Sequence
from typing import NamedTuple

from .. import limits
from ..errors import Position
from ..hardware.memories import Memory
from ..hardware.targets import Hardware, Target
from ..loading.layouts import loose
from ..loading.model import CHIP, INT, Expression, Input, Layout
from .operators import Scratch
from .values import Tree, Values, formula, joined

_API, _HIDDEN, _FIXED = (f"arch.{name}_reserve_bytes" for name in ("api", "hidden_api", "fixed"))
_LEAST_CACHE, _MOST_CACHE = (f"arch.{end}_data_cache_bytes" for end in ("min", "max"))
IN_BITS = re.compile(r"(?i)([0-9][0-9_]{0,17})\s*bits?")  # as Triton reports a budget
_NO_LIMIT = 1 << limits.INPUT_BITS - 1


class Budget(NamedTuple):
    bytes: Tree
    kept_back: dict[str, Tree]  # what the usable bytes lose, by cause


def default_budget(hardware: Hardware, target: Target, memory: Memory | None = None) -> int:
    """That of a plan with none of the keys."""
    first = hardware.memories[0]
    facts = (first.size, _API, _FIXED) if memory in (None, first) else ((memory or first).size,)
    size, *kept = (hardware.fact(target, each) if isinstance(each, str) else each for each in facts)
    return max(size - sum(kept), 0)


def size_of(values: Values, memory: Memory, at: Position, advice: str = "") -> Tree:
    """For a memory that the layout cannot do without."""
    size, target = values.fact(memory.size), values.site.target
    if unknown := values.why_unknown(memory.size):
        values.premise(False, [f"the size of {memory.name} is not known: {unknown}{advice}"], at)
    lacks = f"{target} has no {memory.name}; put the buffer in another memory, or choose a chip that has one"
    values.premise(formula("a > 0", size), [lacks], at)
    return size


def budget_of(values: Values, layout: Layout, operators: Sequence[Scratch], needed: bool) -> Budget:
    memory, target, freed = values.site.hardware.memories[0], values.site.target, layout.frees_api_reserve
    cache = _data_cache(values, layout.data_cache)
    if freed:
        no_option = f"the compiler cannot give the API's reserve back on {target}; remove `api_reserve: false`"
        values.premise(formula("a > 0", values.fact("arch.can_free_api_reserve", 0)), [no_option], freed)
        _spare_the_api_reserve(values, operators, ast.Constant(False), "remove `api_reserve: false`")
    gained = values.fact(_HIDDEN if freed else 0)
    if layout.ub_bytes is not None:
        return Budget(_stated(values, layout, layout.ub_bytes, operators, gained, cache), {})
    advice = ", or state `ub_bytes`"
    size = size_of(values, memory, layout.at, advice) if needed else values.fact(memory.size)
    if needed and (unknown := values.why_unknown(_API, _FIXED)):
        values.premise(False, [unknown + advice], layout.at)
    kept = {"api_reserve": values.fact(0 if freed else _API), "fixed_reserve": values.fact(_FIXED), "data_cache": cache}
    return Budget(values.keep(formula("max(a - (b - c), 0)", size, joined("a + b", [*kept.values()]), gained)), kept)


def _data_cache(values: Values, stated: Expression) -> Tree:
    """A table serves many architectures, and needs none where there is no SIMT. In a plan that is a mistake."""
    size, target = values.piece(stated, Input("data_cache", INT, stated.at), fixed=True), values.site.target
    if isinstance(size, ast.Constant) and not size.value:
        return size
    least, most = values.fact(_LEAST_CACHE), values.fact(_MOST_CACHE)
    if values.in_plan:
        no_simt = f"{target} has no SIMT, and so no data cache; remove `data_cache`, or make it 0 there"
        values.premise(formula("a == 0 or b > 0", size, most), [no_simt], stated.at)
    span = formula("a // 1024", least), "KiB to ", formula("a // 1024", most), "KiB, not "
    words = f"the data cache of {target} takes ", *span, size, " bytes; give a size in that range"
    values.premise(formula("a == 0 or c == 0 or b <= a <= c", size, least, most), words, stated.at)
    return values.keep(formula("a if a > 0 and b > 0 else 0", size, most))


def _stated(
    values: Values, layout: Layout, stated: Expression, operators: Sequence[Scratch], gained: Tree, cache: Tree
) -> Tree:
    memory, target, at = values.site.hardware.memories[0], values.site.target, stated.at
    in_bits = IN_BITS.fullmatch(stated.text)
    stated = loose(int(in_bits[1].replace("_", "")) // 8, at) if in_bits else stated
    size = values.piece(stated, Input("ub_bytes", INT, at), fixed=True)
    values.premise(formula("a >= 0", size), ["the budget comes to ", size, "; make it 0 or more"], at)

    least = _least_known(values, memory.whole)
    most = values.keep(formula("a + b - c", values.fact(memory.whole, least), gained, cache))
    advice, bits = "lower it, or describe a larger chip under `chips`", getattr(size, "value", 1)
    if not in_bits and bits % 8 == 0 and least // 4 <= bits // 8 <= least:
        advice = f"if it counts bits, as Triton does, write '{bits} bits'"
    beside = " beside the data cache" * (layout.data_cache.text != "0")
    words = "the budget of ", size, " bytes is more than the ", most, f" of {memory.name} on {target}{beside}; {advice}"
    values.premise(formula("a <= b", size, most), words, at)

    if operators:
        usable = values.fact(memory.size, _least_known(values, memory.size))
        api, fixed = values.fact(0 if layout.frees_api_reserve else _API, 0), values.fact(_FIXED, 0)
        usual = values.keep(formula("a + b - c - d - e", usable, gained, cache, api, fixed))
        way_out = "lower `ub_bytes` to ", usual, ", or leave it out"
        _spare_the_api_reserve(values, operators, formula("a == 0 or b <= c", api, size, usual), *way_out)
        taken = "the toolkit keeps ", fixed, f" bytes of {memory.name} from its operators' kernels; ", *way_out
        values.premise(formula("a == 0 or b <= c + d", fixed, size, usual, api), taken, at)
    return size


def _least_known(values: Values, size: str | int) -> int:
    """Stands in for a size that the target's chips differ in, or that its platform does not state."""
    site = values.site
    chips = site.hardware.of_architecture(site.target.arch).chips if site.chip_comes_later else site.target.chips
    known = (chip.fact(size.removeprefix(CHIP)) for chip in chips) if isinstance(size, str) else [size]
    return min(filter(None, known), default=_NO_LIMIT)


def _spare_the_api_reserve(values: Values, operators: Sequence[Scratch], spared: Tree, *way_out: str | Tree) -> None:
    memory = values.site.hardware.memories[0].name
    for operator in operators:
        if user := operator.reserve_user:
            taken = (
                f"the kernel of {user} uses the part of {memory} that the API keeps back, and this budget takes it; "
            )
            values.premise(spared, [taken, *way_out], operator.at)
