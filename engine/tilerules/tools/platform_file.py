"""Reads one of CANN's platform_config/<SoC>.ini files."""

import configparser
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError, printable, quoted
from ..hardware.facts import Fact
from ..loading.reader import read_bytes

NAME = re.compile(r"[A-Za-z][A-Za-z0-9_.+-]{0,60}")

_REQUIRED = ("chip.ub_bytes", "chip.vector_cores")
_SEPARATE_COUNTS = ("socinfo.vector_core_cnt", "socinfo.cube_core_cnt")


class Platform(NamedTuple):
    chip: str
    arch: str  # empty if the file lacks it
    facts: dict[str, int]  # by full name


def read_platform(path: str, facts: Iterable[Fact]) -> Platform:
    """The chip that the file describes, with those of these facts that it gives."""
    settings = _settings(path)

    def wanted(place: str, pattern: str) -> str:
        text = settings.get(place.lower(), "")
        if not re.fullmatch(pattern, text):
            section, _, key = place.partition(".")
            found = quoted(text) if text else "missing"
            raise InputError(f"{path}: {key} under [{section}] is {found}; give an unchanged CANN platform file")
        return text

    platform = Platform(wanted("version.SoC_version", NAME.pattern), wanted("version.NpuArch", "[0-9]{0,9}"), {})
    # Only where cube and vector cores are separate does the vendor count each kind.
    separate = settings.get("socinfo.core_type_list", "").replace(" ", "") == "CubeCore,VectorCore"
    for fact in facts:
        if fact.ini:
            place = "SoCInfo.ai_core_cnt" if fact.ini.lower() in _SEPARATE_COUNTS and not separate else fact.ini
            optional = "([1-9][0-9]{0,17})?" if fact.least else "[0-9]{0,18}"
            if text := wanted(place, "[1-9][0-9]{0,8}" if fact.name in _REQUIRED else optional):
                platform.facts[fact.name] = int(text)
    return platform


def _settings(path: str) -> dict[str, str]:
    """Each value by its `section.key`, in lower case."""
    parser = configparser.ConfigParser(interpolation=None, strict=False, inline_comment_prefixes=("#", ";"))
    try:
        parser.read_file(read_bytes(Path(path), path).decode("utf-8-sig").splitlines(), path)
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except configparser.Error as error:
        raise InputError(f"{path} is not a CANN platform file: {printable(error.message.splitlines()[0])}") from None
    return {f"{name.lower()}.{key}": text.strip() for name in parser.sections() for key, text in parser[name].items()}
