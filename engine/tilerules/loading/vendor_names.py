"""Spells out `parameters` and `returns` that are written as lists, from the meanings under `vendor_names`."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..errors import Position, Problems, suggestion
from .reader import REPORTED, Map, Seq, items


class Feed(NamedTuple):
    """The input that a parameter gives, unless `inputs` says otherwise."""

    input: str
    formula: Any
    at: Position
    parameter: str


class Parameters(Map):
    def __init__(self, at: Position) -> None:
        super().__init__(at)
        self.feeds: list[Feed] = []


class UsualNames:
    def __init__(self, meanings: Callable[[Position], dict[str, Any]], problems: Problems) -> None:
        self._meanings = meanings
        self._problems = problems

    def spelled_out(self, body: Map) -> Any:
        """A valid table or part, with mappings for those lists. REPORTED if a name has no meaning."""
        before = self._problems.sightings
        changed = {"signature": self._signature(body["signature"])} if "signature" in body else {}
        if isinstance(stated := body.get("reproduces"), Seq):
            changed["reproduces"] = stated.with_items(map(self._signature, stated))
        return body.with_items({**body, **changed}) if self._problems.sightings == before else REPORTED

    def _signature(self, node: Any) -> Any:
        if not isinstance(node, Map):
            return node
        readers = {"parameters": self._parameters, "returns": self._returns}
        changed = {key: read(node) for key, read in readers.items() if isinstance(node.get(key), Seq)}
        return node.with_items({**node, **changed})

    def _parameters(self, node: Map) -> Map:
        built = Parameters(node["parameters"].at)
        for name, at, stated, meaning in self._listed(node, "parameters", "type", built):
            if meaning is None:
                built[name] = stated
                built.feeds.append(Feed(name, name, at, name))
                continue
            built[name] = f"{meaning['type']} ={stated}" if stated else meaning["type"]
            if "input" in meaning:
                built.feeds.append(
                    Feed(meaning["input"], meaning.get("as", name), meaning.value_at.get("as", at), name)
                )
        return built

    def _returns(self, node: Map) -> Map:
        built = Map(node["returns"].at)
        for name, _, stated, meaning in self._listed(node, "returns", "output", built):
            built[name] = stated if meaning is None else meaning["output"]
        return built

    def _listed(self, node: Map, key: str, needed: str, built: Map) -> Iterator[tuple[str, Position, Any, Map | None]]:
        """Each name and its position, with what the list states of it, and its meaning if it is written bare."""
        meanings = {name: body for name, body in self._meanings(node.at).items() if body is REPORTED or needed in body}
        for item, at in items(node, key):
            found: list[tuple[str, Position, Position, Any, Any]]
            if isinstance(item, Map):
                found = [(name, item.key_at[name], item.value_at[name], item[name], None) for name in item]
            else:
                name, _, default = item.partition("=")
                found = [(name.strip(), at, at, default, meanings.get(name.strip(), REPORTED))]
            for name, name_at, value_at, stated, meaning in found:
                if name in built:
                    self._problems.add(name_at, f"{name} is in `{key}` twice; keep one")
                elif meaning is REPORTED:
                    hint = suggestion(name, meanings, f"write `{name}: {needed.upper()}`")
                    self._problems.add(name_at, f"`vendor_names` gives no {needed} for {name}; {hint}")
                else:
                    built.key_at[name], built.value_at[name] = name_at, value_at
                    yield name, name_at, stated, meaning
