"""Errors and warnings, and the positions in files that they point at."""

from collections.abc import Iterable
from typing import NamedTuple

from .limits import PROBLEMS


class Position(NamedTuple):
    file: str
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class Problem(NamedTuple):
    """One mistake in a rule or plan file."""

    at: Position
    message: str

    def __str__(self) -> str:
        return printable(f"{self.at}: {self.message}")


class Error(Exception):
    """Base of every error that tilerules raises."""


class InputError(Error, ValueError):
    """The call is refused: no right answer exists for these inputs."""


class RuleError(Error):
    """A rule or plan file is wrong. `problems` has every mistake found; the position is the first one's."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems
        self.file, self.line, self.column = problems[0].at

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class TilingWarning(UserWarning):
    """The number is the vendor's, but there is a reason to distrust it."""


class Problems:
    """Collects mistakes, so that one run reports them all, each once."""

    def __init__(self) -> None:
        self._found: dict[Problem, None] = {}
        self.sightings = 0  # also counts a mistake met again, so a pass can tell that it ran into one

    def add(self, at: Position, message: str) -> None:
        self._found[Problem(at, message)] = None
        self.sightings += 1
        if len(self._found) >= PROBLEMS:
            raise RuleError(*self.sorted(), Problem(at, f"stopped after {PROBLEMS} problems; fix these first"))

    def __len__(self) -> int:
        return len(self._found)

    def sorted(self) -> list[Problem]:
        return sorted(self._found)

    def raise_any(self) -> None:
        if self._found:
            raise RuleError(*self.sorted())


def printable(text: str) -> str:
    """Text from a file must not start a new line or drive the terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def quoted(value: object) -> str:
    """A user's value as a message shows it: short, whatever its size."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a {value.bit_length()}-bit number"
    try:
        text = repr(value)
    except ValueError:  # it holds an integer too long for Python to print
        text = f"this {type(value).__name__}"
    return text if len(text) <= 80 else text[:77] + "..."


def listed(names: Iterable[object], last: str = "and") -> str:
    *others, final = [str(name) for name in names] or ["none"]
    return f"{', '.join(others)} {last} {final}" if others else final


def nearest(name: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    spelled = {candidate.lower()[:80]: candidate for candidate in known}
    found = get_close_matches(name.lower()[:80], spelled, n=1, cutoff=0.7)
    return spelled[found[0]] if found else None


def suggestion(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """The way out of a mistyped name: the nearest one, else `otherwise`, else all of them."""
    known = list(known)
    close = nearest(name, known)
    return f"did you mean {close}?" if close else otherwise or f"use {listed(known[:40], 'or')}"
