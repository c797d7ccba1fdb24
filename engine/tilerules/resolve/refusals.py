"""The words of the refusals that no rule states. Every back end says the same."""

from pathlib import PurePath
from typing import TypeVar

from .. import limits
from ..errors import Position
from ..loading.model import CHIP

Figure = TypeVar("Figure")


def absent(name: str) -> str:
    return f"the platform does not state {name}" if name.startswith(CHIP) else f"give {name}, which these inputs need"


def undefined(formula: str, why: object) -> str:
    return f"`{formula}` {why}"


def overflow(name: str, figure: Figure, c_type: str, too_large: bool, own: bool = False) -> tuple[str, Figure, str]:
    """`own` is for a user's table, whose types are not the vendor's."""
    whose = "its type, " if own else "the vendor's "
    fix = "use a smaller shape" if too_large else "these inputs are too small for the operator"
    return f"{name} comes to ", figure, f", which overflows {whose}{c_type}; {fix}"


def too_long(at: Position) -> str:
    place = at._replace(file=PurePath(at.file).name)
    return f"the search or list at {place} is over the limit of {limits.SEARCH_STEPS} steps"
