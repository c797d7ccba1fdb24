"""Sizes as people type them, such as `192KiB`."""

import re

from ..errors import InputError

_UNITS = {"": 1, "b": 1, "kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30}
_AMOUNT = r"([+-]?[0-9][0-9_]{0,40})(?:\.00?)?\s*([a-z]*)"


def read_amount(name: str, text: str) -> int | None:
    """None unless the text is a whole number, with or without a unit."""
    found = re.fullmatch(_AMOUNT, text.strip().lower())
    if found and found[2] not in _UNITS:
        raise InputError(f"the unit in {name}={text} is unclear; write bytes, KiB or MiB (1 KiB is 1024 bytes)")
    return int(found[1].replace("_", "")) * _UNITS[found[2]] if found else None
