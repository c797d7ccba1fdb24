"""A chip, and a target: the chips that one name stands for."""

from typing import NamedTuple

from ..errors import InputError


class Chip(NamedTuple):
    name: str
    family: str | None
    arch: str
    known: tuple[tuple[str, int], ...] = ()  # each fact that is known of it, with its short name
    exact: tuple[str, ...] = ()  # the facts that say nothing of the other chips of its kind

    def facts(self) -> tuple[tuple[str, int], ...]:
        return self.known

    def fact(self, name: str) -> int | None:
        return dict(self.known).get(name)


class Target(NamedTuple):
    """What `arch` means in a call: an architecture, and the chips whose shared facts apply."""

    name: str
    arch: str
    kind: str
    chips: tuple[Chip, ...]
    as_vendor: bool = False  # The reading that a table is linked in.

    def __str__(self) -> str:
        return self.name if self.name == self.arch else f"{self.name} ({self.arch})"

    def facts(self) -> dict[str, int]:
        """Those that all its chips have alike. One chip is too few to tell a family's core count by."""
        if not self.chips:
            return {}
        first, *others = self.chips
        doubtful = first.exact if self.kind != "chip" and not others else ()
        shared = set(first.known).intersection(*(chip.known for chip in others))
        return {name: value for name, value in first.known if (name, value) in shared and name not in doubtful}

    def fact(self, name: str) -> int:
        if name in (shared := self.facts()):
            return shared[name]
        values = [value for chip in self.chips if (value := chip.fact(name)) is not None]
        if not values or len(values) < len(self.chips):
            way_out = "state it for a chip of your own" if self.chips else "describe its chip"
            raise InputError(f"the rules give no {name} for {self.name}; {way_out} under `chips`")
        cause = f"the chips of {self.name} have {min(values)} to {max(values)} {name}"
        if len(values) == 1:
            cause = f"the one known chip of {self.name} has {values[0]} {name}, and others may differ"
        raise InputError(f"{cause}; name the exact chip, such as {self.chips[-1].name} (`tilerules chips` lists them)")


def chip_target(chip: Chip) -> Target:
    return Target(chip.name, chip.arch, "chip", (chip,))
