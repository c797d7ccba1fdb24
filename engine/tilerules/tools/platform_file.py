"""Reads one of CANN's platform_config/<SoC>.ini files."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError, quoted
from ..hardware.facts import Fact
from ..loading.reader import read_bytes

NAME = re.compile(r"[A-Za-z][A-Za-z0-9_.+-]{0,60}")

_REQUIRED = ("chip.ub_bytes", "chip.vector_cores")
_SEPARATE_COUNTS = ("socinfo.vector_core_cnt", "socinfo.cube_core_cnt")
_CORE_KINDS = r"(?i)((ai|cube|vector)core *(, *|$))*"
_FIX = "give an unchanged CANN platform file"


class Platform(NamedTuple):
    chip: str
    arch: str  # empty if the file lacks it
    facts: dict[str, int]  # by full name


def read_platform(path: str, facts: Iterable[Fact]) -> Platform:
    """The chip that the file describes, with those of these facts that it gives."""
    settings = _settings(path)

    def wanted(place: str, pattern: str) -> str:
        section, _, key = place.partition(".")
        (line, text), *later = settings.get(place.lower(), [("", "")])
        if other := next((where for where, again in later if again != text), None):
            raise InputError(f"{path}{other}: {key} under [{section}] has another value on line {line[1:]}; keep one")
        if not re.fullmatch(pattern, text):
            found = quoted(text) if text else "missing"
            raise InputError(f"{path}{line}: {key} under [{section}] is {found}; {_FIX}")
        return text

    platform = Platform(wanted("version.SoC_version", NAME.pattern), wanted("version.NpuArch", "[0-9]{0,9}"), {})
    # Only where cube and vector cores are separate does the vendor count each kind. A count of cube cores implies that.
    has_cubes = wanted("SoCInfo.cube_core_cnt", "[0-9]{0,9}").strip("0")
    kinds = wanted("SoCInfo.core_type_list", _CORE_KINDS + "(?<=.)" * bool(has_cubes))
    separate = set(re.findall("[a-z]+", kinds.lower())) == {"cubecore", "vectorcore"}
    for fact in facts:
        if fact.ini:
            place = "SoCInfo.ai_core_cnt" if fact.ini.lower() in _SEPARATE_COUNTS and not separate else fact.ini
            optional = "([1-9][0-9]{0,17})?" if fact.least else "[0-9]{0,18}"
            if text := wanted(place, "[1-9][0-9]{0,8}" if fact.name in _REQUIRED else optional):
                platform.facts[fact.name] = int(text)
    return platform


def _settings(path: str) -> dict[str, list[tuple[str, str]]]:
    """By `section.key` in lower case, every value that it is given, each after its `:LINE`."""
    try:
        text = read_bytes(Path(path), path).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    settings: dict[str, list[tuple[str, str]]] = {}
    section = ""
    for number, typed in enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1):
        line = re.split(r"(?:^|\s)[#;]", typed, maxsplit=1)[0].strip()
        key, *value = re.split("[=:]", line, maxsplit=1)
        if line.startswith("[") and line.endswith("]"):
            section = line[1:-1].strip()
        elif section and value:
            settings.setdefault(f"{section}.{key.strip()}".lower(), []).append((f":{number}", value[0].strip()))
        elif line:
            wanted = "key=value" if section else "a [section]"
            raise InputError(
                f"{path}:{number}: this is not a CANN platform file; expected {wanted}, not {quoted(line)}"
            )
    return settings
