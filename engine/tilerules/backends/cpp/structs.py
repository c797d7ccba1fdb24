"""Tiling data as plain structs. Padding is written out, so that every byte is set and no compiler can move a field."""

from collections.abc import Collection, Iterator
from math import prod

from ...graph.structs import C_SIZES, Record, offsets, unfilled
from .names import spelled

_OTHER_TYPES = {"bool": "bool", "float32": "float"}


def c_type(name: str) -> str:
    return _OTHER_TYPES.get(name) or f"std::{name}_t"


class Structs:
    """Those of one table. If two of one name differ, the later gets a trailing `_`."""

    def __init__(self, namespace: str, taken: Collection[str]) -> None:
        self._namespace, self._taken = namespace, taken
        self.names: dict[Record, str] = {}

    def add(self, record: Record) -> str:
        record = unfilled(record)
        if record not in self.names:
            for field in record.fields:
                if isinstance(field.type, Record):
                    self.add(field.type)
            self.names[record] = spelled([record.name], {*self._taken, *self.names.values()})[record.name]
        return self.names[record]

    def members(self, record: Record) -> dict[str, str]:
        return spelled((field.name for field in record.fields), [self.add(record)])

    def member(self, record: Record, path: str) -> str:
        """A leaf's path, in C++."""
        first, dot, rest = path.partition(".")
        name, bracket, indexes = first.partition("[")
        inner = next(field.type for field in record.fields if field.name == name)
        below = self.member(inner, rest) if isinstance(inner, Record) else ""
        return self.members(record)[name] + bracket + indexes + dot + below

    def lines(self, borrowed: Collection[str] = ()) -> Iterator[str]:
        """`borrowed` names those that the toolkit defines for kernels."""
        for record, name in self.names.items():
            members, (starts, size) = self.members(record), offsets(record)
            is_ours = name not in borrowed
            yield from self._definition(record) if is_ours else [f"using {name} = ::AscendC::tiling::{record.name};"]
            yield f"static_assert(sizeof({name}) == {size});"
            for field, start in zip(record.fields, starts, strict=True):
                yield f"static_assert(offsetof({name}, {members[field.name]}) == {start});"

    def _definition(self, record: Record) -> Iterator[str]:
        members, (starts, size), end = self.members(record), offsets(record), 0
        yield f"struct {f'alignas({record.alignment}) ' if record.alignment > 1 else ''}{self.names[record]} {{"
        for field, start in zip(record.fields, starts, strict=True):
            yield from _padding(end, start, members.values())
            if isinstance(field.type, Record):
                kind, each = f"::{self._namespace}::{self.names[field.type]}", offsets(field.type)[1]
            else:
                kind, each = c_type(field.type), C_SIZES[field.type]
            yield f"  {kind} {members[field.name]}{''.join(f'[{length}]' for length in field.lengths)};"
            end = start + each * prod(field.lengths)
        yield from _padding(end, size, members.values())
        yield "};"


def _padding(start: int, end: int, taken: Collection[str]) -> list[str]:
    (name,) = spelled([f"padding_at_{start}"], taken).values()
    return [f"  std::uint8_t {name}[{end - start}];"] if end > start else []
