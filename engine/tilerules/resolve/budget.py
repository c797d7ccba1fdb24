"""How much of UB a kernel's buffers and scratch may take."""

import re
from contextlib import suppress
from typing import Any

from ..errors import InputError
from ..hardware.targets import Hardware, Target
from .literals import read_int

MOST_BUFFERS = 64
USABLE, WHOLE = "chip.usable_ub_bytes", "chip.ub_bytes"
FACTS = [f"arch.{name}_bytes" for name in ("block", "api_reserve", "fixed_reserve", "min_data_cache", "max_data_cache")]
TAKES_API_RESERVE = (
    "the kernel uses the part of UB that the toolkit keeps back, and this budget takes it; "
    "leave out `api_reserve: false` and `ub_bytes`"
)


def _fact(hardware: Hardware, target: Target, name: str, otherwise: int = 0) -> int:
    """A whole rule set of the first release states none of these."""
    with suppress(InputError):
        return hardware.fact(target, f"arch.{name}_bytes")
    return otherwise


def block_bytes(hardware: Hardware, target: Target) -> int:
    return _fact(hardware, target, "block", 32)


def read_ub_bytes(stated: Any) -> int:
    """Triton reports UB in bits."""
    bits = re.fullmatch(r"(?i)(.*[0-9])\s*bits?", stated.strip()) if isinstance(stated, str) else None
    return read_int("ub_bytes", bits[1]) // 8 if bits else read_int("ub_bytes", stated)


def data_cache(hardware: Hardware, target: Target, size: int | None, needs_simt: bool) -> int:
    least, most = (_fact(hardware, target, f"{end}_data_cache") for end in ("min", "max"))
    if size is None:
        raise InputError("the data cache is fixed when a kernel is built; give a size, or a value with `by_arch`")
    if size and not most and needs_simt:
        raise InputError(f"{target} has no SIMT, and so no data cache in UB; remove `data_cache`, or make it 0 there")
    if size and most and not least <= size <= most:
        span = f"{least / 1024:g}KiB to {most / 1024:g}KiB"
        raise InputError(f"the data cache of {target} takes {span}, not {size:,} bytes; give a size in that range")
    return size if most else 0


def kept_back(hardware: Hardware, target: Target, api_reserve: bool = True, data_cache: int = 0) -> dict[str, int]:
    """What the chip's usable UB loses, by cause."""
    kept = {
        "api_reserve": _fact(hardware, target, "api_reserve") if api_reserve else 0,
        "fixed_reserve": _fact(hardware, target, "fixed_reserve"),
        "data_cache": data_cache,
    }
    return {cause: size for cause, size in kept.items() if size}


def default_budget(hardware: Hardware, target: Target, data_cache: int = 0) -> int:
    return max(hardware.fact(target, USABLE) - sum(kept_back(hardware, target, True, data_cache).values()), 0)


def doubts(
    hardware: Hardware, target: Target, stated: int | None, api_reserve: bool, data_cache: int
) -> tuple[bool, list[str]]:
    """Whether the budget takes the API's part of UB, and the warnings about one that is stated."""
    takes_api_reserve, found = not api_reserve, []
    with suppress(InputError):
        usual, whole = default_budget(hardware, target, data_cache), hardware.fact(target, WHOLE)
        size = stated or 0
        takes_api_reserve |= size > usual
        if size > whole:
            in_bits = size % 8 == 0 and whole // 4 <= size // 8 <= whole
            hint = f"; if it counts bits, as Triton does, write '{size} bits'" if in_bits else ""
            found.append(f"the budget of {size:,} bytes is more than the {whole:,} of UB on {target}{hint}")
        elif data_cache and size > usual:
            found.append(f"the budget of {size:,} bytes is more than the {usual:,} that the data cache leaves")
    return takes_api_reserve and _fact(hardware, target, "api_reserve") > 0, found
