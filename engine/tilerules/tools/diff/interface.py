"""Changes that need no input to show them: to what a table takes, gives and declares."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...backends.result import shown
from ...errors import listed
from ...graph.structs import Record
from ...loading.model import Input, Table
from ...resolve.library import Library
from ...resolve.support import support_on
from .calls import Call, domains


class Remarks(NamedTuple):
    breaking: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def joined(self, other: "Remarks") -> "Remarks":
        return Remarks(*(tuple(dict.fromkeys(own + more)) for own, more in zip(self, other, strict=True)))


def interface_changes(old: Call, new: Call) -> Remarks:
    found = [*_input_changes(old, new), *_result_changes(old, new)]
    return Remarks(*(tuple(text for breaks, text in found if breaks == wanted) for wanted in (True, False)))


def default_text(call: Call, other: Call, name: str) -> str:
    """As written; or as worked out, if that is what differs."""
    own, others = (each.entry.inputs[name].default for each in (call, other))
    node = call.defaults.get(name)
    moved = own and others and own.text == others.text and node and node.op == "const"
    return shown(node.detail) if moved and node else own.text if own else "none"


def _type(wanted: Input) -> str:
    kind = f"{'signed ' * wanted.signed}list[{wanted.longest}]" if wanted.is_list else wanted.kind
    return "optional " * wanted.optional + kind


def _input_changes(old: Call, new: Call) -> Iterator[tuple[bool, str]]:
    """Each after whether it breaks callers."""
    before, after = domains(old.entry), domains(new.entry)
    for name in {**before, **after}:
        one, other = before.get(name), after.get(name)
        if not other:
            yield True, f"the input {name} is removed"
        elif not one:
            yield other.required, f"the {'required' if other.required else 'optional'} input {name} is added"
        elif _type(one) != _type(other):
            narrower = one.optional > other.optional or one.signed > other.signed or one.longest > other.longest
            yield (
                one.kind != other.kind or narrower,
                f"the input {name} changes from {_type(one)} to {_type(other)}",
            )
        elif lost := [choice for choice in one.choices if choice not in other.choices]:
            yield True, f"the input {name} no longer takes {listed(lost, 'or')}"
        if one and other and (one.default is None) != (other.default is None):
            texts = default_text(old, new, name), default_text(new, old, name)
            yield True, f"the default of {name} changes from {texts[0]} to {texts[1]}"


def _result_changes(old: Call, new: Call) -> Iterator[tuple[bool, str]]:
    before, after = old.cases, new.cases
    for template in {**before, **after}:
        if template not in before or template not in after:
            if template:
                yield False, f"the template {template} is {'removed' if template in before else 'added'}"
            continue
        one, other, where = before[template], after[template], f" of the template {template}" if template else ""
        for name in dict.fromkeys((*one.outputs, *other.outputs)):
            types = old.program.outputs.get(name), new.program.outputs.get(name)
            if name not in one.outputs or name not in other.outputs:
                yield (
                    name in one.outputs,
                    f"the output {name}{where} is {'removed' if name in one.outputs else 'added'}",
                )
            elif types[0] != types[1]:
                yield True, f"the output {name} changes from {types[0]} to {types[1]}"
        if _layout(one.data) != _layout(other.data) or (
            one.data and bool(old.program.struct) != bool(new.program.struct)
        ):
            yield bool(one.data), f"the layout of the struct{where} changes"
        elif {*one.outputs} == {*other.outputs} and one.outputs != other.outputs:
            yield False, f"the outputs{where} come in another order"
        for names in zip(_names(one.data), _names(other.data), strict=False):
            if names[0] != names[1]:
                yield False, f"the struct {names[0]} is renamed to {names[1]}"


def _layout(record: Record | str | None) -> Any:
    if not isinstance(record, Record):
        return record
    return record.alignment, [(field.name, _layout(field.type), field.lengths) for field in record.fields]


def _names(record: Record | str | None) -> list[str]:
    return (
        [record.name, *(n for each in record.fields for n in _names(each.type))] if isinstance(record, Record) else []
    )


def declared(library: Library, table: Table, arch: str) -> dict[str, str]:
    """What no answer shows, but `fit`, `show`, plots or a message tell."""
    support = support_on(table, library.hardware.lineage(arch, table.name))
    documented = "not stated"
    if support and not support.exists:
        documented = f"use {support.instead}" if support.instead else "none"
    elif support:
        limits = [f"{name} {listed(sorted(names), 'or')}" for name, names in sorted(support.only)]
        documented = ", ".join(limits) or "any"
    reserve = not table.uses_api_reserve.isdisjoint(library.hardware.lineage(arch, table.name))
    told = library.sources.older.said_of_tiles(table)
    return {"support": documented, "uses_api_reserve": shown(reserve), "what it tells fit": told}


def declared_changes(tables: Sequence[Table], stated: Sequence[Mapping[str, str]]) -> Remarks:
    (old, new), (before, after) = tables, stated
    notes = [
        f"{key} changes from {value} to {after[key]}" + ", so `fit` may answer otherwise" * (key != "support")
        for key, value in before.items()
        if value != after[key]
    ]
    for name in {**old.context, **new.context}:
        was, now = (f"`{table.context[name][0]}`" if name in table.context else "nothing" for table in tables)
        if was.split() != now.split():
            notes.append(f"an operator's glue took {name} from {was}, and now takes it from {now}")
    for name in old.outputs:
        if name in new.outputs and (name in old.in_bytes) != (name in new.in_bytes):
            notes.append(f"the output {name} is {'now' if name in new.in_bytes else 'no longer'} labelled as bytes")
    return Remarks((), tuple(notes))
