"""Tiling data as plain structs. Padding is written out, so that every byte is set and no compiler can move a field."""

from collections.abc import Collection, Iterator
from math import prod

from ...graph.structs import C_SIZES, Record, offsets
from .names import spelled

_OTHER_TYPES = {"bool": "bool", "float32": "float"}


def c_type(name: str) -> str:
    return _OTHER_TYPES.get(name) or f"std::{name}_t"


def layout(record: Record) -> Record:
    """Without the values that fill it."""
    fields = (
        field._replace(values=(), type=layout(field.type) if isinstance(field.type, Record) else field.type)
        for field in record.fields
    )
    return record._replace(fields=tuple(fields))


class Structs:
    """Those of one table. If two of one name differ, the later gets a trailing `_`."""

    def __init__(self, namespace: str, taken: Collection[str]) -> None:
        self._namespace, self._taken = namespace, taken
        self.names: dict[Record, str] = {}

    def add(self, record: Record) -> str:
        record = layout(record)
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

    def lines(self) -> Iterator[str]:
        for record, name in self.names.items():
            members, (starts, size), end = self.members(record), offsets(record), 0
            yield f"struct {f'alignas({record.alignment}) ' if record.alignment > 1 else ''}{name} {{"
            for field, start in zip(record.fields, starts, strict=True):
                yield from _padding(end, start, members.values())
                if isinstance(field.type, Record):
                    kind, end = f"::{self._namespace}::{self.names[field.type]}", start + offsets(field.type)[1]
                else:
                    kind, end = c_type(field.type), start + C_SIZES[field.type] * prod(field.lengths)
                yield f"  {kind} {members[field.name]}{''.join(f'[{length}]' for length in field.lengths)};"
            yield from _padding(end, size, members.values())
            yield "};"
            yield f"static_assert(sizeof({name}) == {size});"
            for field, start in zip(record.fields, starts, strict=True):
                yield f"static_assert(offsetof({name}, {members[field.name]}) == {start});"


def _padding(start: int, end: int, taken: Collection[str]) -> list[str]:
    (name,) = spelled([f"padding_at_{start}"], taken).values()
    return [f"  std::uint8_t {name}[{end - start}];"] if end > start else []
