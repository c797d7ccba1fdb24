"""simpleeval, cut down to the rule language's operators, and used through its public interface alone."""

import ast
import threading
from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any

from simpleeval import SimpleEval

from ..graph.builtins import OPERATORS, RUN
from ..loading.model import CALL

_OPERATORS = {kind: RUN[name] for kind, name in OPERATORS.items()} | {ast.NotIn: lambda item, items: item not in items}
_NOTHING: Mapping[str, Any] = {}
_building = threading.Lock()  # the constructor swaps the process's warning filters for a moment
_idle: list[Any] = []


def _new_evaluator() -> Any:
    with _building:
        evaluator = SimpleEval(operators=_OPERATORS, functions={}, names={})
    evaluate = evaluator.eval

    def call(node: Any) -> Any:  # the language has no methods or keywords here, and simpleeval's own case is slow
        name, args = node.func.id, node.args
        function = evaluator.names.call if name == CALL else evaluator.functions[name]
        if len(args) == 1:
            return function(evaluate("", args[0]))
        if len(args) == 2:
            return function(evaluate("", args[0]), evaluate("", args[1]))
        return function(*[evaluate("", arg) for arg in args])

    evaluator.nodes[ast.Call] = call
    evaluator.nodes[ast.Constant] = attrgetter("value")
    evaluator.nodes[ast.Tuple] = lambda node: tuple([evaluate("", item) for item in node.elts])
    return evaluator


class Evaluator:
    """Lends an evaluator for one `with` block. Threads must not share one, and making one takes longer than a table.

    A function of the table's own is worked out by the method `call` of `names`.
    """

    __slots__ = ("_lent",)

    def __init__(self, names: Mapping[str, Any], functions: Mapping[str, Callable[..., Any]]) -> None:
        try:
            self._lent = _idle.pop()
        except IndexError:
            self._lent = _new_evaluator()
        self._lent.names, self._lent.functions = names, functions

    def __enter__(self) -> Callable[[str, ast.expr], Any]:
        """Gives a function of an expression's text and its tree."""
        return self._lent.eval  # type: ignore[no-any-return]

    def __exit__(self, *_: object) -> None:
        self._lent.names = self._lent.functions = _NOTHING
        _idle.append(self._lent)
