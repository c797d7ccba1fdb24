"""Unified Buffer sizes and tilings for Ascend NPU operators, from YAML rule tables."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import cann
from .api.ruleset import RuleSet, default_rules, load
from .backends.result import Result
from .errors import Error, InputError, RuleError, TilingWarning

if TYPE_CHECKING:
    from .backends.explain import Explanation
    from .tools.check.checker import check
    from .tools.diff.differ import diff
    from .tools.diff.report import DiffReport
    from .tools.export.exporter import export
    from .tools.fit.fitting import Fit, fit

__version__ = "0.1.0"
__all__ = [
    "Error",
    "Explanation",
    "InputError",
    "Result",
    "RuleError",
    "RuleSet",
    "TilingWarning",
    "cann",
    "compile",
    "evaluate",
    "explain",
    "load",
    "check",
    "fit",
    "Fit",
    "diff",
    "DiffReport",
    "export",
]

# Imported on first use, to keep the start short.
_LAZY = {
    "Explanation": ".backends.explain",
    "check": ".tools.check.checker",
    "diff": ".tools.diff.differ",
    "DiffReport": ".tools.diff.report",
    "export": ".tools.export.exporter",
    "fit": ".tools.fit.fitting",
    "Fit": ".tools.fit.fitting",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'tilerules' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_LAZY})


def evaluate(
    table: str, *, arch: str | None = None, strict: bool = False, as_vendor: Any = None, **inputs: Any
) -> Result:
    """Run a table on an architecture, chip or family. With `strict`, a warning is an InputError.

    `as_vendor=True` gives the vendor's own numbers, even where they are unsafe.
    """
    return default_rules()._evaluate(table, arch, strict, as_vendor, inputs)


def explain(
    table: str, *, arch: str | None = None, strict: bool = False, as_vendor: Any = None, **inputs: Any
) -> "Explanation":
    """Run a table, and tell which rows fired and how each number came about."""
    return default_rules()._explain(table, arch, strict, as_vendor, inputs)


def compile(table: str, *, arch: str | None = None, as_vendor: bool = False) -> Callable[..., Result]:
    """A fast function with the keyword inputs, results, refusals and warnings of `evaluate`."""
    return default_rules().compile(table, arch=arch, as_vendor=as_vendor)
