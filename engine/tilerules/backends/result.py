"""What a table answers."""

import struct
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, ClassVar, NamedTuple

from ..errors import InputError
from ..loading.model import Program, Struct

C_CODES = {
    **{"bool": "?", "float32": "f"},
    **{"int8": "b", "int16": "h", "int32": "i", "int64": "q"},
    **{"uint8": "B", "uint16": "H", "uint32": "I", "uint64": "Q"},
}


def _range(code: str) -> tuple[int, int]:
    span = 1 << 8 * struct.calcsize("<" + code)
    return (0, span - 1) if code.isupper() else (-span // 2, span // 2 - 1)


C_RANGES = {c_type: _range(code) for c_type, code in C_CODES.items() if "int" in c_type}


class Layout(NamedTuple):
    name: str
    fields: tuple[tuple[str, str], ...]  # each output with its C type
    struct: Struct | None


class Result(Mapping[str, Any]):
    """Immutable. Read an output as `result.min_bytes` or `result["min_bytes"]`."""

    __slots__ = ("_values", "_warnings")
    _layout: ClassVar[Layout]
    _index: ClassVar[dict[str, int]]
    _values: tuple[Any, ...]
    _warnings: tuple[str, ...]

    def __init__(self, values: tuple[Any, ...], warnings: tuple[str, ...] = ()) -> None:
        self._values = values
        self._warnings = warnings

    @property
    def warnings(self) -> tuple[str, ...]:
        """Reasons to distrust the numbers; usually empty."""
        return self._warnings

    def as_dict(self) -> dict[str, Any]:
        """The outputs, in the table's order."""
        return dict(zip(self._index, self._values, strict=True))

    def __getitem__(self, name: str) -> Any:
        return self._values[self._index[name]]

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"{self._layout.name} has no output {name!r}; it has {', '.join(self)}")

    def __iter__(self) -> Iterator[str]:
        return iter(self._index)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        shown = [f"{name}={value!r}" for name, value in self.items()]
        if self._warnings:
            shown.append(f"warnings={self._warnings!r}")
        return f"{self._layout.name}({', '.join(shown)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._layout, self._values, self._warnings)

    def __bytes__(self) -> bytes:
        """The struct as the kernel reads it: little-endian, each field at its natural alignment."""
        stated, types = self._layout.struct, dict(self._layout.fields)
        if stated is None:
            raise InputError(f"{self._layout.name} gives no struct; bytes() is for tiling tables")
        packed, align = b"", 1
        for name in stated.fields:
            field = struct.pack("<" + C_CODES[types[name]], self[name])
            packed += bytes(-len(packed) % len(field)) + field
            align = max(align, len(field))
        return packed + bytes(-len(packed) % align)


@cache
def result_class(layout: Layout) -> type[Result]:
    index = {name: position for position, (name, _) in enumerate(layout.fields)}
    outputs = {name: _output(position) for name, position in index.items()}
    return type("Result", (Result,), {"__slots__": (), "_layout": layout, "_index": index, **outputs})


def result_class_of(program: Program) -> type[Result]:
    return result_class(Layout(program.name, tuple(program.outputs.items()), program.struct))


def _output(position: int) -> property:
    return property(lambda result: result._values[position])


def _restore(layout: Layout, values: tuple[Any, ...], warnings: tuple[str, ...]) -> Result:
    return result_class(layout)(values, warnings)
