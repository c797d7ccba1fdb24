"""simpleeval, cut down to the rule language's operators, and used through its public interface alone."""

import ast
import threading
from collections.abc import Callable, Mapping
from typing import Any

from simpleeval import EvalWithCompoundTypes

from ..graph.builtins import OPERATORS, RUN

_OPERATORS = {kind: RUN[name] for kind, name in OPERATORS.items()} | {ast.NotIn: lambda item, items: item not in items}
_NOTHING: Mapping[str, Any] = {}
_building = threading.Lock()  # the constructor swaps the process's warning filters for a moment
_idle: list[Any] = []


class Evaluator:
    """Lends an evaluator for one `with` block. Threads must not share one, and making one takes longer than a table."""

    __slots__ = ("_lent",)

    def __init__(self, names: Mapping[str, Any], functions: Mapping[str, Callable[..., Any]]) -> None:
        try:
            self._lent = _idle.pop()
        except IndexError:
            with _building:
                self._lent = EvalWithCompoundTypes(operators=_OPERATORS, functions={}, names={})
        self._lent.names, self._lent.functions = names, functions

    def __enter__(self) -> Callable[[str, ast.expr], Any]:
        """Gives a function of an expression's text and its tree."""
        return self._lent.eval  # type: ignore[no-any-return]

    def __exit__(self, *_: object) -> None:
        self._lent.names = self._lent.functions = _NOTHING
        _idle.append(self._lent)
