"""Builds a plain Python function from a Program's graph.

Every variable name is generated, and every piece of text is passed in as an object; only the input names, which the
schema holds to identifiers, appear as they were typed. The function answers the usual call. Whatever else goes wrong
than a `require` is handed to the interpreter, which words the refusal.
"""

from collections.abc import Callable
from typing import Any

from ...resolve.program import Program
from ..reference import interpret, issue_warnings
from ..result import Result
from .function import MISSING, FunctionWriter


def compile_program(program: Program, quiet: bool = False, pruned: bool = True) -> Callable[..., Result]:
    """With `quiet`, warnings are attached to the result but not issued. Pruning pays from some 100,000 calls."""

    def interpreted(given: dict[str, Any], strict: bool, stacklevel: int = 4) -> Result:
        result = interpret(program, {name: value for name, value in given.items() if value is not MISSING})
        if strict or not quiet:
            issue_warnings(result.warnings, strict, stacklevel)
        return result

    function: Any
    try:
        writer = FunctionWriter(program, quiet, pruned)
        writer.namespace["_interpreted"] = interpreted
        exec(compile(writer.function(), f"<{program.name}>", "exec"), writer.namespace)
        function = writer.namespace["_table"]
    except (SyntaxError, RecursionError, MemoryError):  # more nesting or code than Python takes

        def function(*, strict: bool = False, **given: Any) -> Result:
            return interpreted(given, strict)

    function.__name__ = function.__qualname__ = program.name
    function.__doc__ = f"{program.name} on {program.target}."
    return function  # type: ignore[no-any-return]
