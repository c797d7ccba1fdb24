"""The on-chip memories, as the rules declare them."""

import ast
import re
from collections.abc import Mapping
from typing import NamedTuple

from ..errors import InputError, Position, Problems, quoted, suggestion
from ..loading.model import Expression, dotted
from ..loading.reader import Map, items, read_bytes, read_yaml, section
from ..loading.schema import data_folder, validate
from ..loading.sources import Entry
from ..loading.syntax import FAULTY, parse_expression
from .facts import Facts
from .layers import Layers
from .units import read_amount

# The one name that a memory's formulas may read: the width of the buffer's dtype.
BITS = "bits"
_MOST_NODES = 200


class Padding(NamedTuple):
    """The multiples that a tile's last two axes, and then the bytes of each row, are rounded up to."""

    rows: Expression | None = None
    columns: Expression | None = None
    row_bytes: Expression | None = None


class Memory(NamedTuple):
    name: str
    at: Position
    size: str | int  # a fact's full name, or bytes
    whole: str | int
    align: Expression | None
    element_bits: Expression | None
    paddings: Mapping[str, Padding]  # under "padding", or the flag of a buffer that chooses it
    scratch: tuple[str, ...]  # the outputs that give an operator's least and greatest need of it
    exclusive: bool


def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


def _installed(problems: Problems) -> list[Entry]:
    """For a whole rule set that declares none."""
    path = data_folder("rules") / "memories.yaml"
    named = section(read_yaml(read_bytes(path, str(path)), str(path), problems) or Map(Position("")), "memories")
    return [Entry(name, body, named.key_at[name], False) for name, body in named.items()]


class Memories(list[Memory]):
    """The first is where a buffer lies unless it says otherwise."""

    def __init__(self, layers: Layers, facts: Facts, problems: Problems) -> None:
        self._facts, self._problems = facts, problems
        self._named: dict[str, int] = {}
        shipped = sorted(layers.entries("memories", False), key=lambda entry: entry.at)  # as they are written
        for entry in [*(shipped or _installed(problems)), *layers.entries("memories", True)]:
            if isinstance(entry.body, Map) and not validate(entry.body, "memory", problems):
                self._add(entry)

    def find(self, name: str) -> Memory | None:
        return self[self._named[_key(name)]] if _key(name) in self._named else None

    def _add(self, entry: Entry) -> None:
        """An entry under a name that is known changes the keys that it states."""
        body, place = entry.body, self._named.setdefault(_key(entry.name), len(self))
        if place == len(self):
            self.append(Memory(entry.name, entry.at, 0, 0, None, None, {"padding": Padding()}, (), False))
            if "size" not in body:
                hint = suggestion(entry.name, [each.name for each in self[:-1]], "add it")
                self._problems.add(entry.at, f"the new memory {entry.name} has no `size`; {hint}")
        old = self[place]
        paddings = {
            key: Padding(*(self._formula(body[key], field) for field in Padding._fields))
            for key in ("padding", "k_last", "dense")
            if key in body
        }
        size = self._size(body, "size", old.size)
        self[place] = old._replace(
            size=size,
            whole=self._size(body, "whole", size if "size" in body else old.whole),
            align=self._formula(body, "align") or old.align,
            element_bits=self._formula(body, "element_bits") or old.element_bits,
            paddings={**old.paddings, **paddings},
            scratch=tuple(body.get("scratch", old.scratch)),
            exclusive=body.get("exclusive", old.exclusive),
        )
        for alias, at in items(body, "aliases"):
            if (meant := self._named.setdefault(_key(alias), place)) != place:
                self._problems.add(at, f"{alias} already means {self[meant].name}; choose another name")

    def _size(self, body: Map, key: str, otherwise: str | int) -> str | int:
        if key not in body:
            return otherwise
        text, at = str(body[key]).strip(), body.value_at[key]
        try:
            amount = read_amount(key, text)
        except InputError as error:
            self._problems.add(at, str(error))
            return 0
        return self._fact(text, at) if amount is None else amount

    def _fact(self, text: str, at: Position) -> str:
        if (name := self._facts.written(text, at)) not in self._facts:
            hint = suggestion(text, self._facts, "declare it under `facts`, or give a number")
            self._problems.add(at, f"unknown fact {quoted(text)}; {hint}")
        return name

    def _formula(self, owner: Map, key: str) -> Expression | None:
        """It is written out inside users' tables, so it must not read their names."""
        if key not in owner:
            return None
        found = parse_expression(owner[key], owner.value_at[key], self._problems)
        nodes = list(ast.walk(found.tree))
        facts = [node for node in nodes if isinstance(node, ast.Attribute)]
        heads = [FAULTY, *(node.value for node in facts), *(node.func for node in nodes if isinstance(node, ast.Call))]
        for node in facts:
            self._fact(dotted(node), found.at)
        if len(nodes) > _MOST_NODES:
            self._problems.add(found.at, "this formula is too long for a memory; shorten it")
        elif others := [
            node.id for node in nodes if isinstance(node, ast.Name) and node not in heads and node.id != BITS
        ]:
            self._problems.add(found.at, f"unknown name {quoted(others[0])}; a memory reads only facts and `{BITS}`")
        else:
            return found
        return None
