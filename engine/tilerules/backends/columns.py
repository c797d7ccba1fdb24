"""A result as flat, named figures, for printing in lines or columns."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..graph.structs import Record
from ..resolve.program import Program


def flat(result: Mapping[str, Any], path: str = "") -> dict[str, Any]:
    """A field is named as in `data.softmax.splitM`. An array stays one figure."""
    found: dict[str, Any] = {}
    for name in result:
        value = result[name]
        found |= flat(value, f"{path}{name}.") if isinstance(value, Mapping) else {path + name: value}
    return found


def fields(record: Record, path: str = "data.") -> Iterator[tuple[str, str]]:
    """Each field's name as `flat` gives it, with its C type."""
    for field in record.fields:
        if isinstance(field.type, Record):
            yield from fields(field.type, f"{path}{field.name}.")
        else:
            yield path + field.name, field.type + "".join(f"[{length}]" for length in field.lengths)


def columns(programs: Iterable[Program]) -> list[str]:
    """Every name that `flat` can give for one of these, the fields last."""
    outputs: list[str] = []
    data: list[str] = []
    for program in programs:
        outputs += [*(["template"] if any(program.cases) else []), *program.outputs]
        records = (case.data for case in program.cases.values() if not program.struct)
        data += [name for record in records if record for name, _ in fields(record)]
    return list(dict.fromkeys(outputs + data))
