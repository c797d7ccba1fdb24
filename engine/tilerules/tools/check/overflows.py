"""Which outputs and fields may pass their C types, and what would settle one that does."""

from collections.abc import Iterator
from typing import NamedTuple

from ...backends.interval import survey
from ...backends.z3.terms import every
from ...errors import Position
from ...graph.structs import C_RANGES, C_SIZES, leaves
from ...graph.walker import rows_of
from ...loading.model import Expression
from .cases import Question
from .probes import Probe
from .trials import Trial


class Slot(NamedTuple):
    """An output or a field. The elements of an array are one."""

    at: Position
    label: str
    c_type: str


class Risk(NamedTuple):
    """`types` has the C types that are known to hold the value."""

    slot: Slot
    question: Question
    types: frozenset[str]


def risks(trial: Trial) -> Iterator[Risk]:
    """Those that intervals do not rule out. A promise refuses the call first, so it counts as kept."""
    bounds, program = survey(trial.graph), trial.program
    for each, guards, promises in trial.branches():
        sources = [(name, program.outputs[name], name) for name in each.outputs]
        sources += [leaf[:3] for leaf in leaves(each.data)]
        for (label, c_type, name), node in zip(sources, (*each.outputs.values(), *each.fields), strict=True):
            rows = rows_of(node) if node.op == "if" else []
            tests = [test for test, arm in rows if arm.op == "refuse" and arm.detail.what == "range"]
            if tests and (span := bounds.get(node.args[-1])):
                types = frozenset(
                    kind for kind, (low, high) in C_RANGES.items() if low <= span.low <= span.high <= high
                )
                slot = Slot(program.values[name].at, label.partition("[")[0], c_type)
                for test in tests if c_type not in types else ():
                    assumed = test, *guards, *(holds for _, holds in promises)
                    yield Risk(slot, Question((), every, assumed, template=each.template), types)


def overflowing(probe: Probe, slot: Slot) -> tuple[str, int] | None:
    """The name of the value, and what it comes to."""
    for label, (name, value) in probe.overflows.items():
        if label.partition("[")[0] == slot.label and probe.program.values[name].at == slot.at:
            return name, value
    return None


def advice(probe: Probe, slot: Slot, types: frozenset[str]) -> str:
    name, value = overflowing(probe, slot) or ("", 0)
    body, (low, high) = probe.program.values[name].body, C_RANGES[slot.c_type]
    read = slot.label if name in probe.program.outputs else body.text if isinstance(body, Expression) else ""
    test = f"{read} <= {high}" if value > high else f"{read} >= {low}"
    fixes = ["mend its formula"] * (value < 0)
    wider = sorted(types, key=lambda kind: (C_SIZES[kind], kind[0] != slot.c_type[0]))
    fixes += [f"make it {kind}" for kind in wider if C_SIZES[kind] >= C_SIZES[slot.c_type]][:1]
    fixes.append(f"refuse such inputs with a `require`{f' that `{test}`' * (bool(read) and ':' not in name)}")
    return f"{slot.label} can come to {value}, which its type, {slot.c_type}, cannot hold; {', or '.join(fixes)}"
