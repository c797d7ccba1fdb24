"""What all the tables of a header share: dtypes, the Platform, and a constant for each chip and architecture."""

import zlib
from collections.abc import Iterable, Iterator

from ...hardware.chips import chip_target
from ...hardware.targets import Target
from ...loading.model import CHIP
from ...resolve.library import Library
from .names import spelled
from .text import comment, in_namespace, once, string

_IS_ON = """\
constexpr Word bit_of(Arch arch) { return arch < Arch{64} ? Word{1} << static_cast<int>(arch) : 0; }
// By bits, since a row of comparisons would become a jump table, which is slower.
template <class... Others>
constexpr bool is_on(const Platform& platform, const Others&... others) {
  return (bit_of(platform.arch) & (bit_of(others.arch) | ...)) != 0 ||
         ((bit_of(others.arch) == 0 && platform.arch == others.arch) || ...);
}"""


class Platforms:
    """An overlay's chips and architectures stand apart, so that its header can be included beside one without them."""

    def __init__(self, library: Library, namespace: str) -> None:
        self.namespace, self._hardware = namespace, library.hardware
        hardware = library.hardware
        self.dtypes = spelled(library.dtypes.bits, ["Dtype"])
        self.archs, self.chips = spelled(hardware.architectures), spelled(hardware.chips)
        self.facts = spelled((fact.short for fact in hardware.facts_of(CHIP)), ["arch", "Platform", "unknown"])
        self._own_chips = {name for name, entry in library.sources.entries("chips").items() if entry.overlay}
        self._shipped = [name for name, found in hardware.architectures.items() if not found.entry.overlay]

    def constant(self, target: Target, qualified: bool = False) -> str:
        """The braces that fill a Platform for it."""
        root, known = f"::{self.namespace}::" * qualified, target.facts()
        facts = [str(known.get(short, f"{root}unknown")) for short in self.facts]
        while facts and not facts[-1].isdigit():
            facts.pop()
        is_shipped, own = target.arch in self._shipped, 1 << 31 | zlib.crc32(target.arch.encode())
        arch = f"Arch::{self.archs[target.arch]}" if is_shipped else f"Arch{{{own}u}}"
        return f"{{{', '.join([root + arch, *facts])}}}"

    def is_on(self, archs: Iterable[str]) -> str:
        return f"is_on({', '.join(['platform', *(f'archs::{self.archs[arch]}' for arch in archs)])})"

    def lines(self) -> Iterator[str]:
        hardware, namespace = self._hardware, self.namespace
        yield from once(namespace, "the dtypes and the declared facts", in_namespace(namespace, [*self._types()]))
        archs = {name: hardware.of_architecture(name) for name in self.archs}
        chips = {name: chip_target(chip) for name, chip in hardware.chips.items()}
        for group, targets, names, own in (
            ("archs", archs, self.archs, archs.keys() - self._shipped),
            ("chips", chips, self.chips, self._own_chips),
        ):
            lines = {
                name: f"inline constexpr Platform {names[name]}{self.constant(target)};"
                for name, target in targets.items()
            }
            parts = {f"the {group}": [line for name, line in lines.items() if name not in own]}
            parts |= {f"{group}::{names[name]}": [line] for name, line in lines.items() if name in own}
            for what, part in parts.items():
                yield from once(namespace, what, in_namespace(f"{namespace}::{group}", part))

    def _types(self) -> Iterator[str]:
        yield from enumeration("Dtype", ((word, code) for code, word in enumerate(self.dtypes.values(), 1)))
        yield from enumeration("Arch", ((self.archs[name], code) for code, name in enumerate(self._shipped, 1)))
        yield "inline constexpr Int unknown = -1;"
        yield "// Start from one of `chips` or `archs`, and set what the runtime reports."
        yield "struct Platform {"
        yield "  Arch arch{};"
        for fact in self._hardware.facts_of(CHIP):
            yield f"  std::int64_t {self.facts[fact.short]} = unknown;  {comment(fact.about)}"
        yield "};"
        names = wrapped(map(string, ["", *self.dtypes]))
        yield from in_namespace("detail", ["inline constexpr const char* dtype_names[] = {", *names, "};", _IS_ON])


def wrapped(items: Iterable[str]) -> list[str]:
    lines = [" "]
    for item in items:
        lines += [" "] if len(lines[-1]) + len(item) > 116 else []
        lines[-1] += f" {item},"
    return lines


def enumeration(name: str, members: Iterable[tuple[str, int]]) -> list[str]:
    """No member is 0, which stands for an input that is left out."""
    return [f"enum class {name} : std::uint32_t {{", *wrapped(f"{word} = {code}" for word, code in members), "};"]
