"""The vendor's functions, generated from each table's `reproduces`."""

from collections.abc import Callable, Mapping
from typing import Any

from ..backends.reference import Evaluation, issue_warnings
from ..backends.result import Layout, result_class
from ..errors import InputError, suggestion
from ..loading.model import ADAPTED, Overload
from ..resolve.library import Library
from ..resolve.program import Program
from .wording import Wording

ProgramFinder = Callable[[str, Any], Program]


class VendorFunction:
    def __init__(self, overloads: list[Overload], library: Library, find_program: ProgramFinder) -> None:
        self.overloads = overloads
        self._library = library
        self._find_program = find_program
        self._adapters: dict[tuple[Any, ...], Program] = {}
        self._wordings: dict[tuple[Any, ...], Wording] = {}

    def overload(self, given: Mapping[str, Any]) -> Overload:
        """The one with the fewest parameters that takes every given name; else the closest, to word the error."""
        return min(self.overloads, key=lambda overload: len(given.keys() - overload.adapter.inputs.keys()))

    def adapt(self, arch: Any, given: Mapping[str, Any]) -> tuple[Program, dict[str, Any], tuple[str, ...]]:
        """The table's program and inputs for a vendor call, with any warnings about the parameters."""
        overload = self.overload(given)
        program = self._find_program(overload.table, arch)
        key = overload.at, program.target
        if key not in self._adapters:
            self._adapters[key] = self._library.adapter(overload, program.target)
        adapter = self._adapters[key]
        values, warnings = Evaluation(adapter).run(given, adapter.outputs)
        names = (name.removeprefix(ADAPTED) for name in adapter.outputs)
        return program, dict(zip(names, values, strict=True)), warnings

    def call(self, arch: Any, strict: bool, given: Mapping[str, Any]) -> Any:
        overload = self.overload(given)
        program, inputs, warnings = self.adapt(arch, given)
        returns = overload.returns or {name: name for name in program.outputs}
        returned = {"": returns} if isinstance(returns, str) else returns
        # Only what this function returns is held to its C type: the minimum stands where the maximum overflows.
        try:
            values, doubts = Evaluation(program).run(inputs, returned.values())
        except InputError as error:
            raise InputError(self._wording(overload, program).reword(str(error), inputs)) from None
        warnings += tuple([self._wording(overload, program).reword(doubt, inputs) for doubt in doubts])
        issue_warnings(warnings, strict, stacklevel=4)
        if isinstance(returns, str):
            return values[0]
        fields = tuple((name, program.outputs[output]) for name, output in returned.items())
        layout = Layout(
            overload.function, fields, None if overload.returns or not program.struct else program.cases[""].data
        )
        return result_class(layout)(values, warnings)

    def _wording(self, overload: Overload, program: Program) -> Wording:
        key = overload.at, program.target
        if key not in self._wordings:
            self._wordings[key] = Wording(self._adapters[key])
        return self._wordings[key]

    def as_function(self) -> Callable[..., Any]:
        from inspect import Parameter, Signature

        name, fullest = self.overloads[0].function, self.overloads[-1].adapter.inputs

        def function(*positional: Any, arch: Any = None, strict: bool = False, **given: Any) -> Any:
            if positional:
                raise InputError(f"{name} takes its parameters by name: arch, {', '.join(fullest)}")
            return self.call(arch, strict, given)

        defaults = {key: _default(found.default.text) for key, found in fullest.items() if found.default}
        listed = {
            "arch": Parameter.empty,
            **dict.fromkeys(fullest, Parameter.empty),
            **defaults,
            "strict": False,
        }
        parameters = [Parameter(key, Parameter.KEYWORD_ONLY, default=value) for key, value in listed.items()]
        function.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        function.__name__ = function.__qualname__ = name
        function.__module__ = "tilerules.cann"
        function.__doc__ = "\n\n".join(map(self._described, self.overloads))
        return function

    def _described(self, overload: Overload) -> str:
        table, returns = self._library.table(overload.table), overload.returns
        parameters = [
            f"{name}: {' | '.join(found.choices) or found.kind}" + (f" = {found.default.text}" if found.default else "")
            for name, found in overload.adapter.inputs.items()
        ]
        gives = returns if isinstance(returns, str) else f"a result with {', '.join(returns or table.outputs)}"
        heading = f"{overload.function}({', '.join(['arch', *parameters])})"
        return f"{heading}\n    {table.about}\n    Runs the table {table.name}, and returns {gives}."


def _default(text: str) -> Any:
    return int(text) if text.isdigit() else {"true": True, "false": False}.get(text, text)


class VendorFunctions:
    """Each vendor function as an attribute: `cann.GetSoftMaxMaxTmpSize(arch=..., srcShape=..., ...)`."""

    def __init__(self, library: Library, find_program: ProgramFinder) -> None:
        self._library = library
        self._find_program = find_program

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        function = self._function(name).as_function()
        setattr(self, name, function)
        return function

    def __dir__(self) -> list[str]:
        return sorted({overload.function for table in self._library.all_tables() for overload in table.reproduces})

    def _function(self, name: str) -> VendorFunction:
        overloads = self._library.overloads(name)
        self._library.problems.raise_any()
        if not overloads:
            hint = suggestion(name, dir(self), "`tilerules list` shows them all")
            raise AttributeError(f"there is no vendor function {name}; {hint}")
        return VendorFunction(overloads, self._library, self._find_program)
