"""A chip, and a target: the chips that one name stands for."""

from typing import NamedTuple

from ..errors import InputError

# The facts that the engine itself reads of every chip.
FACTS = ("ub_bytes", "usable_ub_bytes", "vector_cores")


class Chip(NamedTuple):
    name: str
    family: str | None
    arch: str
    ub_bytes: int
    usable_ub_bytes: int
    vector_cores: int | None
    other_facts: tuple[tuple[str, int], ...] = ()

    def facts(self) -> tuple[tuple[str, int], ...]:
        """Each fact that is known of it, with its short name."""
        known = [(name, getattr(self, name)) for name in FACTS if getattr(self, name) is not None]
        return (*known, *self.other_facts)

    def fact(self, name: str) -> int | None:
        return dict(self.facts()).get(name)


class Target(NamedTuple):
    """What `arch` means in a call: an architecture, and the chips whose shared facts apply."""

    name: str
    arch: str
    kind: str
    chips: tuple[Chip, ...]
    as_vendor: bool = False  # The reading that a table is linked in.

    def __str__(self) -> str:
        return self.name if self.name == self.arch else f"{self.name} ({self.arch})"

    def fact(self, name: str) -> int:
        values = {value for chip in self.chips if (value := chip.fact(name)) is not None}
        if not values or any(chip.fact(name) is None for chip in self.chips):
            way_out = "state it for a chip of your own" if self.chips else "describe its chip"
            raise InputError(f"the rules give no {name} for {self.name}; {way_out} under `chips`")
        if len(values) > 1:
            raise InputError(
                f"the chips of {self.name} have {min(values)} to {max(values)} {name}; "
                f"name the exact chip, such as {self.chips[-1].name} (`tilerules chips` lists them)"
            )
        return values.pop()


def chip_target(chip: Chip) -> Target:
    return Target(chip.name, chip.arch, "chip", (chip,))
