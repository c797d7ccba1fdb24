"""Tiling structs, and where their bytes lie."""

import struct
from collections.abc import Iterator
from math import prod
from typing import NamedTuple

C_CODES = {
    **{"bool": "?", "float32": "f"},
    **{"int8": "b", "int16": "h", "int32": "i", "int64": "q"},
    **{"uint8": "B", "uint16": "H", "uint32": "I", "uint64": "Q"},
}
C_SIZES = {c_type: struct.calcsize("<" + code) for c_type, code in C_CODES.items()}
C_RANGES = {
    c_type: (0, 256**size - 1) if c_type[0] == "u" else (-(256**size) // 2, 256**size // 2 - 1)
    for c_type, size in C_SIZES.items()
    if "int" in c_type
}

# The vendor's tiling data starts each nested struct at a multiple of this, and pads each struct to one.
DATA_ALIGNMENT = 8


class Field(NamedTuple):
    """`values` names the program's value for each element, row by row. None is an element that stays zero."""

    name: str
    type: "str | Record"
    lengths: tuple[int, ...] = ()
    values: tuple[str | None, ...] = ()


class Record(NamedTuple):
    """Fields lie at their natural alignment, little-endian. `alignment` is the least that the whole has.

    Each struct nested in it is held to that too, so a plain C struct has 1.
    """

    name: str
    fields: tuple[Field, ...]
    alignment: int = DATA_ALIGNMENT


class Leaf(NamedTuple):
    """One element that is not always zero. `path` is as in `softmax.splitM` or `dims[1][0]`."""

    path: str
    c_type: str
    value: str
    offset: int


def offsets(record: Record) -> tuple[list[int], int]:
    """Where each field starts, and the size of the whole."""
    return _laid_out(record)[:2]


def _laid_out(record: Record) -> tuple[list[int], int, int]:
    """With its alignment."""
    starts, end, widest = [], 0, record.alignment
    for field in record.fields:
        if isinstance(field.type, Record):
            _, size, alignment = _laid_out(field.type)
            alignment = max(record.alignment, alignment)
        else:
            alignment, size = C_SIZES[field.type], C_SIZES[field.type] * prod(field.lengths)
        starts.append(end + -end % alignment)
        end, widest = starts[-1] + size + -size % alignment, max(widest, alignment)
    return starts, end + -end % widest, widest


def unfilled(record: Record) -> Record:
    """Its layout alone: every element stays zero."""
    return record._replace(
        fields=tuple(
            field._replace(type=unfilled(field.type))
            if isinstance(field.type, Record)
            else field._replace(values=(None,) * prod(field.lengths))
            for field in record.fields
        )
    )


def records_in(record: Record) -> Iterator[Record]:
    """Those nested in it at any depth, then itself."""
    for field in record.fields:
        if isinstance(field.type, Record):
            yield from records_in(field.type)
    yield record


def leaves(record: Record | None, path: str = "", offset: int = 0) -> Iterator[Leaf]:
    for field, start in zip(record.fields, offsets(record)[0], strict=True) if record else ():
        if isinstance(field.type, Record):
            yield from leaves(field.type, f"{path}{field.name}.", offset + start)
            continue
        for index, value in enumerate(field.values):
            if value is not None:
                places = divmod(index, field.lengths[-1])[-len(field.lengths) :] if field.lengths else ()
                name = path + field.name + "".join(f"[{place}]" for place in places)
                yield Leaf(name, field.type, value, offset + start + index * C_SIZES[field.type])


def packer(record: Record) -> struct.Struct:
    """Packs the values of the leaves, in their order."""
    codes, end = "<", 0
    for leaf in leaves(record):
        codes += f"{leaf.offset - end}x{C_CODES[leaf.c_type]}"
        end = leaf.offset + C_SIZES[leaf.c_type]
    return struct.Struct(f"{codes}{offsets(record)[1] - end}x")
