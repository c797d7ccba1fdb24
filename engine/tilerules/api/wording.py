"""Puts a table's refusals and warnings in the names of the vendor's parameters, which are what the caller passed."""

import ast
import re
from collections.abc import Mapping
from typing import Any

from ..errors import listed
from ..loading.model import ADAPTED, Expression, expressions_in, names_in
from ..resolve.program import Program

# A quoted value and a dotted name, such as a table's, are matched whole, so that no part of them is taken for an input.
_WORD = re.compile(r"(?<!\w)'[^']*'|\w+(?:\.\w+)*")
# An input may be called by a plain word. That is its name where a clause starts with it, or says to give or set it.
_BEFORE_A_NAME = re.compile(r"(?:^|[:;] |\b(?:give|set|clear|leave) )$")


class Wording:
    def __init__(self, adapter: Program) -> None:
        read: dict[str, set[str]] = {name: {name} for name in adapter.inputs}
        for name, definition in adapter.values.items():  # each comes after those that it reads
            names = (found for formula in expressions_in(definition.body) for found in names_in(formula.tree))
            read[name] = {parameter for found in names for parameter in read.get(found, ())}
        self._sources: dict[str, list[str]] = {}
        self._copied: set[str] = set()
        for output in adapter.outputs:
            name, body = output.removeprefix(ADAPTED), adapter.values[output].body
            if read[output] and name not in adapter.inputs:
                self._sources[name] = [parameter for parameter in adapter.inputs if parameter in read[output]]
                if isinstance(body, Expression) and isinstance(body.tree, ast.Name) and body.tree.id in adapter.inputs:
                    self._copied.add(name)

    def reword(self, message: str, inputs: Mapping[str, Any]) -> str:
        """A name is replaced. Prose, as in "the shape must be 2-D", stays, and is followed by what it is about."""
        about: list[str] = []

        def replace(found: re.Match[str]) -> str:
            name, before = found[0], message[: found.start()]
            if name not in self._sources:
                return name
            labels_value = message.startswith(f" {inputs[name]} ", found.end()) and not before.endswith("the ")
            if name.isalpha() and name.islower() and not (labels_value or _BEFORE_A_NAME.search(before)):
                about.extend(self._sources[name])
                return name
            sources = listed(self._sources[name])
            if name in self._copied:
                return sources
            # The message speaks of what was worked out from the parameters, which is not the value that was passed.
            return f"{sources} as" if labels_value else f"the {name.replace('_', ' ')} from {sources}"

        reworded = _WORD.sub(replace, message)
        unnamed = [name for name in dict.fromkeys(about) if name not in _WORD.findall(reworded)]
        return f"{reworded} (see {listed(unnamed)})" if unnamed else reworded
