"""How much of UB a kernel's buffers and scratch may take."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from ..backends.inputs import read_int
from ..errors import InputError
from ..hardware.targets import Hardware, Target

MOST_BUFFERS = 64
_BLOCK_BYTES = 32  # for a rule set from before architectures stated theirs


class Budget(NamedTuple):
    bytes: int
    kept_back: dict[str, int]  # what the chip's usable UB has lost, by cause
    takes_api_reserve: bool = False
    warnings: tuple[str, ...] = ()


def arch_fact(hardware: Hardware, target: Target, name: str, otherwise: int = 0) -> int:
    with suppress(InputError):
        return hardware.fact(target, f"arch.{name}")
    return otherwise


def block_bytes(hardware: Hardware, target: Target) -> int:
    return arch_fact(hardware, target, "block_bytes", _BLOCK_BYTES)


def read_ub_bytes(stated: Any) -> int:
    """Triton reports UB in bits."""
    bits = re.fullmatch(r"(?i)(.*[0-9])\s*bits?", stated.strip()) if isinstance(stated, str) else None
    return read_int("ub_bytes", bits[1]) // 8 if bits else read_int("ub_bytes", stated)


def read_data_cache(hardware: Hardware, target: Target, stated: Any) -> int:
    size = read_int("data_cache", stated)
    least, most = (arch_fact(hardware, target, f"{end}_data_cache_bytes") for end in ("min", "max"))
    if size and not most:
        raise InputError(f"{target} has no SIMT, and so no data cache in UB; remove `data_cache`")
    if size and not least <= size <= most:
        span = f"{least / 1024:g}KiB to {most / 1024:g}KiB"
        raise InputError(f"the data cache of {target} takes {span}, not {size:,} bytes; give a size in that range")
    return size


def default_budget(hardware: Hardware, target: Target, api_reserve: bool = True, data_cache: int = 0) -> Budget:
    api = arch_fact(hardware, target, "api_reserve_bytes")
    kept = {
        "api_reserve": api if api_reserve else 0,
        "fixed_reserve": arch_fact(hardware, target, "fixed_reserve_bytes"),
        "data_cache": data_cache,
    }
    left = max(hardware.fact(target, "chip.usable_ub_bytes") - sum(kept.values()), 0)
    return Budget(left, {cause: size for cause, size in kept.items() if size}, bool(api) and not api_reserve)


def stated_budget(hardware: Hardware, target: Target, stated: int, api_reserve: bool, data_cache: int) -> Budget:
    """It is taken as it is. What is known of the chip only serves to doubt it."""
    takes_api_reserve, doubt = not api_reserve, ""
    with suppress(InputError):
        usual = default_budget(hardware, target, data_cache=data_cache).bytes
        whole = hardware.fact(target, "chip.ub_bytes")
        takes_api_reserve |= stated > usual
        if stated > whole:
            doubt = f"the budget of {stated:,} bytes is more than the {whole:,} of UB on {target}"
            if stated % 8 == 0 and whole // 4 <= stated // 8 <= whole:
                doubt += f"; if it counts bits, as Triton does, write '{stated} bits'"
        elif data_cache and stated > usual:
            doubt = f"the budget of {stated:,} bytes is more than the {usual:,} that the data cache leaves"
    takes_api_reserve &= arch_fact(hardware, target, "api_reserve_bytes") > 0
    return Budget(stated, {}, takes_api_reserve, (doubt,) if doubt else ())
