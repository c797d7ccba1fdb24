"""The API: picks a table and runs it."""

import os
from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from ..backends.reference import interpret, issue_warnings
from ..backends.result import Result
from ..errors import InputError
from ..loading.files import find_files
from ..loading.model import AS_VENDOR
from ..resolve.library import Library
from ..resolve.literals import read_flag
from ..resolve.program import Program
from ..resolve.verify import Verifier
from .vendor import VendorFunctions

if TYPE_CHECKING:
    from ..backends.explain import Explanation

PATH_VARIABLE = "TILERULES_PATH"


class RuleSet:
    """Rules that are ready to answer, from any thread. `tilerules.load` makes one."""

    def __init__(self, library: Library) -> None:
        library.problems.raise_any()
        self.library = library
        self._programs: dict[tuple[str, str, bool], Program] = {}
        self._verified: set[str] = set()
        self.cann = VendorFunctions(self.library, partial(self.program, as_vendor=True))

    def evaluate(
        self, table: str, *, arch: str | None = None, strict: bool = False, as_vendor: Any = None, **inputs: Any
    ) -> Result:
        """Run a table on an architecture, chip or family. With `strict`, a warning is an InputError.

        `as_vendor=True` gives the vendor's own numbers, even where they are unsafe.
        """
        return self._evaluate(table, arch, strict, as_vendor, inputs)

    def explain(
        self, table: str, *, arch: str | None = None, strict: bool = False, as_vendor: Any = None, **inputs: Any
    ) -> "Explanation":
        """Run a table, and tell which rows fired and how each number came about."""
        return self._explain(table, arch, strict, as_vendor, inputs)

    def compile(self, table: str, *, arch: str | None = None, as_vendor: bool = False) -> Callable[..., Result]:
        """A fast function with the keyword inputs, results, refusals and warnings of `evaluate`."""
        from ..backends.python import compile_program

        return compile_program(self.program(table, arch, as_vendor=read_flag(AS_VENDOR, as_vendor)))

    def tables(self) -> list[str]:
        """The names of all tables."""
        names = [table.name for table in self.library.all_tables()]
        self.library.problems.raise_any()
        return names

    def architectures(self, table: str | None = None) -> list[str]:
        """All architectures, or those that one table exists on."""
        library = self.library
        return list(library.hardware.architectures) if table is None else library.supporting(library.table(table))

    def _evaluate(self, table: str, arch: Any, strict: bool, as_vendor: Any, inputs: dict[str, Any]) -> Result:
        result = interpret(self.program(table, arch, as_vendor=self._reading(table, as_vendor, inputs)), inputs)
        if result.warnings:
            issue_warnings(result.warnings, strict, stacklevel=4)
        return result

    def _explain(self, table: str, arch: Any, strict: bool, as_vendor: Any, inputs: dict[str, Any]) -> "Explanation":
        from ..backends.explain import explain_program
        from ..backends.remark import vendor_remark

        program = self.program(table, arch, False, self._reading(table, as_vendor, inputs))
        explanation = explain_program(program, inputs)
        issue_warnings(explanation.result.warnings, strict, stacklevel=4)
        remark = vendor_remark(program, lambda name: self.program(name, arch, False, True), inputs, explanation.result)
        return explanation._replace(remark=remark)

    def _reading(self, table: str, as_vendor: Any, inputs: dict[str, Any]) -> bool:
        """If the table has an input of its own called `as_vendor`, the keyword gives that input."""
        if as_vendor is not None and AS_VENDOR in self.library.table(table).inputs:
            inputs[AS_VENDOR] = as_vendor
            return False
        return as_vendor is not None and read_flag(AS_VENDOR, as_vendor)

    def program(self, table: str, arch: Any, folded: bool = True, as_vendor: bool = False) -> Program:
        """For the tools; like `library`, it is not part of the stable API."""
        if type(table) is not str or type(arch) is not str or not folded:
            return self._link(table, arch, folded, as_vendor)
        if (key := (table, arch, as_vendor)) not in self._programs:
            self._programs[key] = self._link(table, arch, True, as_vendor)
        return self._programs[key]

    def _link(self, name: str, arch: Any, folded: bool, as_vendor: bool) -> Program:
        library = self.library
        with library.lock:
            table = library.table(name)
            if arch is None:
                raise InputError(f"{table.name}: give arch, one of {', '.join(library.supporting(table))} or a chip")
            target = library.hardware.target(arch)._replace(as_vendor=as_vendor)
            # Base rules are not verified whole at each start, but a mistyped `except` must never pass silently.
            for model in set(library.hardware.lineage(target.arch, table.name)) - self._verified:
                Verifier(library).architecture(model)
                self._verified.add(model)
            return library.program(table, target, folded)


def environment_paths() -> list[str]:
    return [path for path in os.environ.get(PATH_VARIABLE, "").split(os.pathsep) if path.strip()]


def load(*paths: str | os.PathLike[str]) -> RuleSet:
    """The shipped rules, with the overlays in TILERULES_PATH and in these files and folders.

    Raises RuleError, with every mistake found, if an overlay is wrong.
    """
    library = Library(find_files([*environment_paths(), *paths]))
    if library.sources.replaces_shipped:
        Verifier(library).everything()
    else:
        Verifier(library).overlays()
    return RuleSet(library)


def default_rules() -> RuleSet:
    return _load_for(os.environ.get(PATH_VARIABLE))


@lru_cache(maxsize=1)
def _load_for(environment: str | None) -> RuleSet:
    return load()
