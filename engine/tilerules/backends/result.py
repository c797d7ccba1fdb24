"""What a table answers."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, ClassVar, NamedTuple

from ..errors import InputError
from ..graph.arithmetic import float32
from ..graph.structs import Field, Record, leaves, packer
from ..resolve.program import Program


class Layout(NamedTuple):
    name: str
    fields: tuple[tuple[str, str], ...]  # each output with its C type
    struct: Record | None
    template: str = ""
    has_data: bool = False  # otherwise the outputs are the struct's fields


class Data(Mapping[str, Any]):
    """A tiling struct. Read a field as `data.rows` or `data["rows"]`; an array is a tuple."""

    __slots__ = ("_name", "_fields")

    def __init__(self, record: Record, values: Iterator[Any]) -> None:
        self._name = record.name
        self._fields = {field.name: _filled(field, values) for field in record.fields}

    def __getattribute__(self, name: str) -> Any:
        fields: Any = object.__getattribute__(self, "_fields") if name[0] != "_" else ()
        return fields[name] if name in fields else object.__getattribute__(self, name)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(
            name if name[0] == "_" else f"{self._name} has no field {name!r}; it has {', '.join(self)}"
        )

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mapping) and self._fields == {name: other[name] for name in other}

    def __hash__(self) -> int:
        return hash(frozenset(self._fields.items()))

    def __repr__(self) -> str:
        return f"{self._name}({', '.join(f'{name}={value!r}' for name, value in self._fields.items())})"

    def as_dict(self) -> dict[str, Any]:
        return _plain(self)  # type: ignore[no-any-return]


def _filled(field: Field, values: Iterator[Any]) -> Any:
    if isinstance(field.type, Record):
        return Data(field.type, values)
    zero = {"float32": 0.0, "bool": False}.get(field.type, 0)
    flat = tuple([zero if name is None else next(values) for name in field.values])
    if len(field.lengths) < 2:
        return flat if field.lengths else flat[0]
    return tuple(flat[start : start + field.lengths[1]] for start in range(0, len(flat), field.lengths[1]))


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _plain(value[name]) for name in value}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


class Result(Mapping[str, Any]):
    """Immutable. Read an output as `result.min_bytes` or `result["min_bytes"]`.

    A table with templates also gives `template`, and one with `data` gives that struct.
    """

    __slots__ = ("_values", "_warnings", "_bytes")
    _layout: ClassVar[Layout]
    _readers: ClassVar[dict[str, Callable[["Result"], Any]]]
    _sources: ClassVar[tuple[tuple[str, str, str], ...]]  # what the constructor takes: each label, C type and value
    _pack: ClassVar[Callable[[tuple[Any, ...]], bytes] | None] = None
    _values: tuple[Any, ...]
    _warnings: tuple[str, ...]
    _bytes: bytes

    def __init__(self, values: tuple[Any, ...], warnings: tuple[str, ...] = ()) -> None:
        """`values` has the outputs, and after them the fields of `data`, which are kept packed."""
        self._values = values[: len(self._layout.fields)]
        self._warnings = warnings
        if pack := type(self)._pack:
            self._bytes = pack(values)

    @property
    def warnings(self) -> tuple[str, ...]:
        """Reasons to distrust the numbers; usually empty."""
        return self._warnings

    def as_dict(self) -> dict[str, Any]:
        """The outputs in the table's order, with `data` as plain dicts and lists."""
        if self._layout.template or self._layout.has_data:
            return _plain(self)  # type: ignore[no-any-return]
        return dict(zip(self._readers, self._values, strict=True))

    def __getitem__(self, name: str) -> Any:
        return self._readers[name](self)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"{self._layout.name} has no output {name!r}; it has {', '.join(self)}")

    def __iter__(self) -> Iterator[str]:
        return iter(self._readers)

    def __len__(self) -> int:
        return len(self._readers)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        shown = [f"{name}={value!r}" for name, value in self.items()]
        if self._warnings:
            shown.append(f"warnings={self._warnings!r}")
        return f"{self._layout.name}({', '.join(shown)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._layout, self._values + self._fields(), self._warnings)

    def _fields(self) -> tuple[Any, ...]:
        return ()

    def __bytes__(self) -> bytes:
        """The struct as the kernel reads it."""
        raise InputError(f"{self._layout.name} gives no struct; bytes() is for tiling tables")


@cache
def result_class(layout: Layout) -> type[Result]:
    names, record = [name for name, _ in layout.fields], layout.struct
    readers: dict[str, Callable[[Result], Any]] = (
        {"template": lambda result: layout.template} if layout.template else {}
    )
    readers |= {name: _reader(position) for position, name in enumerate(names)}
    sources = [(name, c_type, name) for name, c_type in layout.fields]
    if record and layout.has_data:
        readers["data"] = lambda result: Data(record, iter(result._fields()))
        sources += [(leaf.path, leaf.c_type, leaf.value) for leaf in leaves(record)]
    members: dict[str, Any] = {name: property(reader) for name, reader in readers.items()}
    if record:
        places = (
            range(len(names), len(sources)) if layout.has_data else [names.index(each.name) for each in record.fields]
        )
        pack, unpack = packer(record).pack, packer(record).unpack
        members |= {"_fields": lambda result: unpack(result._bytes)} if layout.has_data else {}
        members["_pack"] = lambda values: pack(*[values[place] for place in places])
        members["__bytes__"] = lambda result: result._bytes
    members |= {"__slots__": (), "_layout": layout, "_readers": readers, "_sources": tuple(sources)}
    return type("Result", (Result,), members)


def result_class_of(program: Program, template: str = "") -> type[Result]:
    if template not in program.made:
        outputs, record = program.cases[template]
        fields = tuple((name, program.outputs[name]) for name in outputs)
        has_data = record is not None and program.struct is None
        program.made[template] = result_class(Layout(program.name, fields, record, template, has_data))
    return program.made[template]


def _reader(position: int) -> Callable[[Result], Any]:
    return lambda result: result._values[position]


def _restore(layout: Layout, values: tuple[Any, ...], warnings: tuple[str, ...]) -> Result:
    return result_class(layout)(values, warnings)


def shown(value: Any) -> str:
    """A value as rule files write it."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(shown, value))}]"
    if isinstance(value, float):  # in the fewest digits that give this float32
        texts = (f"{value:.{digits}g}" for digits in range(1, 10))
        return next((repr(float(text)) for text in texts if _reads_as(text, value)), repr(value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _reads_as(text: str, value: float) -> bool:
    return abs(float(text)) < 3.4028235e38 and float32(float(text)) == value
