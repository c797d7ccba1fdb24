"""Turns the rules' names into C++ ones."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

# Families of macros, such as INT32_MAX. reserved.txt has the keywords and the other macros of the standard headers.
_MACRO_FAMILIES = re.compile(
    r"(TILERULES|U?INT(_FAST|_LEAST)?\d*|U?INTMAX|U?INTPTR|FLT|L?DBL|FP|FE|LC|ATOMIC|SEEK|CLOCK|PTHREAD|SYS|HUGE|MATH)_\w+"
    r"|(PRI|SCN)[a-zX](FAST|LEAST|MAX|PTR)?\d*"
)

# Group 1 is a name in code that is no member's and no namespace's.
WORDS = re.compile(r'"(?:[^"\\]|\\.)*"|(?:\.|::)\w+|(\w+)')


@cache
def _reserved() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("reserved.txt").read_text(encoding="ascii").split())


def is_reserved(name: str) -> bool:
    return name in _reserved() or (not name.endswith("_") and bool(_MACRO_FAMILIES.fullmatch(name)))


def identifier(name: str) -> str:
    return re.sub(r"^(?=\d)|[^A-Za-z0-9_]", "_", name)


def spelled(names: Iterable[str], taken: Collection[str] = ()) -> dict[str, str]:
    """A distinct identifier for each name. One that C++ or `taken` has gets a trailing `_`."""
    wanted = {name: identifier(name) for name in names}
    used = {name for name, word in wanted.items() if name == word and name not in taken and not is_reserved(name)}
    for name in [name for name in wanted if name not in used]:
        while wanted[name] in used or wanted[name] in taken or is_reserved(wanted[name]):
            wanted[name] += "_"
        used.add(wanted[name])
    return wanted


class Locals:
    """Names for the variables of one function. No two are alike, and none has the capitals of a macro."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = tuple(taken)
        self._counts = dict.fromkeys(self._taken, 1)
        self._stems: dict[str, str] = {}

    def new(self, hint: str) -> str:
        stem = re.sub(r"[^a-z0-9]+", "_", re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", hint).lower()).strip("_")
        name = stem = stem if stem[:1].isalpha() else f"value{stem}"
        while name in self._counts or is_reserved(name):
            self._counts[stem] = self._counts.get(stem, 1) + 1
            name = f"{stem}_{self._counts[stem]}"
        self._counts[name], self._stems[name] = 1, stem
        return name

    def renumbered(self, lines: Iterable[str]) -> list[str]:
        """Many names go with code that was dropped. Those that are left are numbered anew, from the top."""
        fresh = Locals(self._taken)
        renamed = cache(lambda name: fresh.new(self._stems[name]))
        return [WORDS.sub(lambda word: renamed(word[1]) if word[1] in self._stems else word[0], line) for line in lines]
