"""Narrows a diff to the tables that the changed files can reach, and compares what is not a table."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...errors import listed
from ...loading.sources import Entry
from ...resolve.library import Library


def affected_tables(old: Library, new: Library) -> tuple[list[str], set[str]]:
    """The names of all tables, and of those whose text, parts, called tables or hardware differ."""
    contents = [{file.raw for file in library.sources.files} for library in (old, new)]
    new.sources.open_all()
    old.sources.open_files(lambda file: file.raw not in contents[1])
    changed: set[str] = set()
    for kind in ("parts", "tables"):
        before, after = (
            {entry.name: entry for entry in library.sources.opened(kind) if entry.at.file in labels}
            for library, labels in ((old, _unmatched(old, contents[1])), (new, _unmatched(new, contents[0])))
        )
        changed |= {name for name in {**before, **after} if _text(before.get(name)) != _text(after.get(name))}
    names = sorted({entry.name for library in (old, new) for entry in library.sources.opened("tables")})
    changed |= {table.name for table in new.tables_using(changed)}
    # An `except` may call a changed table from any other.
    mentioned = (new.mentions(found.entry) for found in new.hardware.architectures.values())
    everything = _foundations(old) != _foundations(new) or any(changed & words for words in mentioned)
    return names, set(names) if everything else changed


def _unmatched(library: Library, others: set[bytes]) -> set[str]:
    return {file.label for file in library.sources.files if file.raw not in others}


def _text(entry: Entry | None) -> str | None:
    """As typed, in order and with types, but for examples."""
    body = entry and entry.body
    return entry and repr(
        {key: value for key, value in body.items() if key != "examples"} if isinstance(body, dict) else body
    )


def _foundations(library: Library) -> Any:
    """What any table may depend on."""
    hardware = library.hardware
    architectures = {name: _text(found.entry) for name, found in hardware.architectures.items()}
    facts = {name: {chip.facts() for chip in hardware.of_architecture(name).chips} for name in architectures}
    return architectures, facts, list(library.dtypes.bits.items())


def hardware_changes(old: Library, new: Library) -> tuple[str, ...]:
    chips = [{name: chip._asdict() for name, chip in each.hardware.chips.items()} for each in (old, new)]
    dtypes = [{name: {"bits": bits} for name, bits in each.dtypes.bits.items()} for each in (old, new)]
    names = [
        {
            **{
                name: {"meaning": listed(sorted(map(str, each.hardware.matching(name))), "or")}
                for name in each.hardware.spellings
            },
            **{name: {"meaning": dtype} for name, dtype in each.dtypes.spellings.items()},
        }
        for each in (old, new)
    ]
    own_names = {*chips[0], *chips[1], *dtypes[0], *dtypes[1]}
    aliases = [{name: facts for name, facts in each.items() if name not in own_names} for each in names]
    prefixes: list[Any] = [dict.fromkeys(each.sources.optional_prefixes, {}) for each in (old, new)]
    kinds = {"chip": chips, "dtype": dtypes, "name": aliases, "optional prefix": prefixes}
    return tuple(line for kind, (before, after) in kinds.items() for line in _changes(kind, before, after))


def _changes(kind: str, old: Mapping[str, Mapping[str, Any]], new: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    for name in {**old, **new}:
        if name not in old or name not in new:
            yield f"the {kind} {name} is {'removed (breaking)' if name in old else 'added'}"
            continue
        for fact, value in old[name].items():
            if value != new[name][fact]:
                yield f"the {kind} {name} changes its {fact} from {value} to {new[name][fact]}"
