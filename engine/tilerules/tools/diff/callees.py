"""Spares a large table a proof of its own, where only the tables that it calls are reworded."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property

from ...graph.nodes import TRUE, Node, after, branch, make, refuse
from ...hardware.targets import Target
from ...loading.model import BOOL, TEMPLATE, Input, Largest, Table, bodies
from ...resolve import budget
from ...resolve.library import Library
from ...resolve.link import PLATFORM
from ...resolve.lower import Lowering
from ...resolve.program import Program
from .calls import Call, accepted
from .comparison import Comparer, Verdict

_REFUSES = " refuses"


class _Unchecked(Lowering):
    def fitting(self, name: str, c_type: str, value: Node) -> Node:
        return value


class Callee(Call):
    """A table as another calls it. An argument may be any number, or refuse when read; outputs have no C range."""

    def __init__(self, program: Program) -> None:
        flags = {name + _REFUSES: Input(name + _REFUSES, BOOL, found.at) for name, found in program.inputs.items()}
        super().__init__(program._replace(inputs={**program.inputs, **flags}, warn=()))

    @cached_property
    def _lowerings(self) -> tuple[list[Lowering], list[Node]]:
        lowering, inputs = _Unchecked(self.program, worded=False, metered=False), self.program.inputs
        for name in (name for name in inputs if name + _REFUSES in inputs):
            refuses = make("input", BOOL, detail=name + _REFUSES)
            lowering.known[name] = branch([(refuses, refuse("rule"))], lowering.known[name])
        signed = {name: found._replace(signed=True) for name, found in inputs.items()}
        tested = [after([lowering.known[name]], TRUE) for name, found in inputs.items() if found.choices]
        return [lowering], [*accepted(self.program._replace(inputs=signed)), *tested]


class Callees:
    """`is_untouched` tells that only the entries of other tables, or of their parts, can differ."""

    def __init__(self, libraries: Sequence[Library], comparer: Comparer, is_untouched: Callable[[Table], bool]) -> None:
        self.libraries, self.comparer, self.is_untouched = libraries, comparer, is_untouched
        self._compared = cache(self._compare)

    def vouch_for(self, table: Table, target: Target) -> Verdict | None:
        """That it is the same, if no caller can tell the old of its callees from the new."""
        library = self.libraries[1]
        called = sorted(library.dependencies(table) - set(table.parts))
        # In each of these cases a callee is linked otherwise than it is alone.
        models = (library.hardware.architectures[name] for name in library.hardware.lineage(target.arch))
        if (
            any(model.like_for or library.replacements(model.name) for model in models)
            or any(isinstance(body, Largest) for value in table.values.values() for body in bodies(value.body))
            or library.dtypes.first_of_size != library.dtypes.first_of_size_in_overlays
        ):
            return None
        found: Verdict | None = Verdict() if called and self.is_untouched(table) else None
        for name in called:
            found = found and (verdict := self._compared(name, target)) and found.joined(verdict)
        return found

    def _compare(self, name: str, target: Target) -> Verdict | None:
        programs = []
        for library in self.libraries:
            table = library.find_table(name)
            if not table or TEMPLATE in table.values:  # a caller may read an output without choosing a template
                return None
            if library.supports(table, target.arch):
                programs.append(library.program(table, target._replace(kind=PLATFORM), folded=False))
            elif table.struct or table.cases:  # its struct takes room even where the call refuses
                return None
        if any(program.reads.issuperset(budget.FACTS) for program in programs):  # its layout warns the caller too
            return None
        return (
            self.comparer.by_pieces(*map(Callee, programs)) if len(programs) == 2 else None if programs else Verdict()
        )
