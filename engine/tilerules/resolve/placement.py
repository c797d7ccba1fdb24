"""Where an architecture stands in one table: its group, its `by_arch` branches, its replaced values."""

from collections.abc import Callable, Mapping, Sequence

from ..errors import Position, Problems, quoted, suggestion
from ..hardware.targets import Hardware
from ..loading.model import ByArch, Definition, Input, Row, Table
from ..loading.scopes import as_read_in, keys_of


def except_keys(table: Table) -> set[str]:
    """All that an `except` may name in a table."""
    keys = {key for value in table.values.values() for key in keys_of(table, value)}
    defaulted = [name for name, found in table.inputs.items() if found.default]
    return keys | {f"{owner}.{name}" for name in defaulted for owner in (table.name, *table.parts)}


class Placement:
    def __init__(self, table: Table, arch: str, hardware: Hardware, asked: str | None = None) -> None:
        """`asked` is the table that the user called. Its `like_for` governs the tables that it calls too."""
        self._table = table
        self._hardware = hardware
        self.lineage = hardware.lineage(arch, asked or table.name)
        placed = {name for name in self.lineage if name in table.groups}
        lacking = {name for name in self.lineage if hardware.architectures[name].lacks(table.name, table.overlay)}
        # The nearest of the architecture and its models that is placed in the table or said to lack it.
        self.stands_as = next((name for name in self.lineage if name in placed | lacking | table.unsupported), None)
        self.supported = self.stands_as in placed
        self.group = table.groups.get(self.stands_as or "", "")

    def branch(self, body: ByArch, problems: Problems) -> list[Row]:
        key = self._key([(row.label, row.at) for row in body.rows], body.at, problems)
        return [row for row in body.rows if row.label == key]

    def choices(self, found: Input, problems: Problems) -> tuple[str, ...]:
        if not found.by_arch:
            return found.choices
        chosen = self._key([(key, at) for key, _, at in found.by_arch], found.at, problems)
        return next((choices for key, choices, _ in found.by_arch if key == chosen), found.choices)

    def replacement(self, value: Definition, stated: Callable[[str], Mapping[str, Definition]]) -> Definition | None:
        """The nearest `except` for a value."""
        for arch in self.lineage:
            replacements = stated(arch)
            for key in keys_of(self._table, value) if replacements else ():
                if found := replacements.get(key):
                    return as_read_in(self._table, found)
        return None

    def fixed_inputs(self, stated: Callable[[str], Mapping[str, Definition]]) -> dict[str, Definition]:
        """The nearest `except` for each input with a default."""
        table = self._table
        return {
            name: replacements[key]
            for replacements in filter(None, map(stated, reversed(self.lineage)))
            for owner in (*table.parts, table.name)
            for name, found in table.inputs.items()
            if found.default and (key := f"{owner}.{name}") in replacements
        }

    def _key(self, keys: Sequence[tuple[str, Position]], at: Position, problems: Problems) -> str | None:
        groups = self._table.groups
        names = {self._hardware.written(label, label_at): label for label, label_at in keys}
        for label, key_at in keys:
            key = self._hardware.written(label, key_at)
            if key not in self._hardware.architectures and key not in groups.values():
                hint = suggestion(key, dict.fromkeys([*filter(None, groups.values()), *groups]))
                problems.add(key_at, f"{quoted(key)} is neither a group nor an architecture; {hint}")
                return None
            if groups.get(key) in names:
                problems.add(key_at, f"{key} is also covered by the branch {groups[key]}; give it its own group")
        for arch in self.lineage:
            for key in (arch, groups.get(arch) or arch):
                if key in names:
                    return names[key]
        missing = f"{self.stands_as} (group {self.group})" if self.group else self.stands_as
        problems.add(at, f"`by_arch` has no branch for {missing}; add one")
        return None
