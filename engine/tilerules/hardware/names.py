"""What a typed name stands for: an architecture, a family or a chip."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from ..errors import Problems
from ..loading.reader import REPORTED, Map, items
from ..loading.sources import Entry
from .chips import Chip, Target, chip_target
from .layers import Layers

_KINDS = {"architecture": "architectures", "family": "families", "chip": "chips"}
_SPARE_GAP = re.compile(r"(?<![0-9])_|_(?![0-9])")


def key_of(name: object) -> str:
    return "_".join(str(name).lower().replace("-", "_").split())


def _loose_key(name: str) -> str:
    """A gap matters only between two digits."""
    return _SPARE_GAP.sub("", key_of(name))


class Names:
    """An overlay's names come first, and a name as it is spelt comes before one with other gaps."""

    def __init__(
        self,
        architectures: Mapping[str, Entry],
        chips: Sequence[tuple[Chip, Entry]],
        layers: Layers,
        optional_prefixes: Sequence[str],
        problems: Problems,
    ) -> None:
        self._layers, self._problems = layers, problems
        self._prefixes = ("", *optional_prefixes)
        self._own: dict[str, list[Target]] = {}
        self._shipped: dict[str, list[Target]] = {}
        self._loose: dict[str, list[Target]] = {}
        self.architectures: dict[str, Target] = {}
        self.spellings: list[str] = []
        # In two layers, so that an overlay's chip never alters the facts of a shipped name.
        for overlay in (False, True):
            of_layer = [(chip, entry) for chip, entry in chips if entry.overlay == overlay]
            members: defaultdict[str, list[Chip]] = defaultdict(list)
            for chip, entry in of_layer:
                self._name(chip_target(chip), entry)
                members[chip.arch].append(chip)
            families = self._families(of_layer)
            for name, entry in architectures.items():
                if entry.overlay == overlay:
                    self.architectures[name] = Target(name, name, "architecture", tuple(members[name]))
                    self._name(self.architectures[name], entry)
            self._name_families(families, overlay)

    def matching(self, name: str, sees_overlays: bool = True) -> list[Target]:
        own = self._find(self._own, name) if sees_overlays else []
        return own or self._find(self._shipped, name) or self._find(self._loose, name, _loose_key)

    def _find(self, index: dict[str, list[Target]], name: str, key: Callable[[str], str] = key_of) -> list[Target]:
        keys = (key(prefix + name.strip()) for prefix in self._prefixes)
        return next((index[each] for each in keys if each in index), [])

    def _families(self, chips: list[tuple[Chip, Entry]]) -> list[tuple[Target, Entry]]:
        """Each family with the entry of its first chip."""
        members: defaultdict[tuple[str, str], list[tuple[Chip, Entry]]] = defaultdict(list)
        for chip, entry in chips:
            if chip.family and not (entry.overlay and self._is_only_a_label(chip.family)):
                members[chip.family, chip.arch].append((chip, entry))
        return [
            (Target(name, arch, "family", tuple(chip for chip, _ in held)), held[0][1])
            for (name, arch), held in members.items()
        ]

    def _is_only_a_label(self, family: str) -> bool:
        """An overlay's chip may bear the name of known hardware without hiding it, unless `families` has it too."""
        described = any(entry.name == family for entry in self._layers.entries("families", True))
        known = any(target.facts() for target in self._find(self._shipped, family))
        return bool(self._find(self._own, family)) or (known and not described)

    def _name_families(self, families: list[tuple[Target, Entry]], overlay: bool) -> None:
        described = {entry.name: entry for entry in self._layers.entries("families", overlay)}
        for family, first in families:
            if [chip.name for chip in family.chips] != [family.name]:
                entry = described.get(family.name)
                self._name(family, entry or first._replace(body=REPORTED), may_share=entry is None)
        for name in described.keys() - {family.name for family, _ in families} if not self._problems else ():
            self._problems.add(described[name].at, f"no chip is of the family {name}; set `family` on one")

    def _name(self, target: Target, entry: Entry, may_share: bool = False) -> None:
        aliases = items(entry.body, "aliases") if isinstance(entry.body, Map) else []
        for spelling, at in [(target.name, entry.at), *((str(alias), at) for alias, at in aliases)]:
            key = key_of(spelling)
            # With a prefix left off, a name may capture another, as DAV_950 would 950.
            forms = [key.removeprefix(key_of(prefix)) for prefix in self._prefixes] if entry.overlay else []
            taken = [other for form in forms for other in self._find(self._own, form) if other != target]
            if taken and not may_share:
                self._problems.add(at, f"{spelling} already means {taken[0]}; choose another name")
                continue
            if hidden := [other for form in forms for other in self._find(self._shipped, form)]:
                self._layers.note_shadowing(_KINDS[target.kind], spelling, at, hidden[0])
            _add(self._own if entry.overlay else self._shipped, key, target)
            if not entry.overlay or _loose_key(key) not in self._loose:
                _add(self._loose, _loose_key(key), target)
            self.spellings.append(spelling)


def _add(index: dict[str, list[Target]], key: str, target: Target) -> None:
    if target not in index.setdefault(key, []):
        index[key].append(target)
