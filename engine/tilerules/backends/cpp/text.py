"""Puts a rule file's text and numbers into C++, where they stay text and numbers."""

import re
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from ...errors import InputError, quoted

LOWEST, HIGHEST = -(1 << 63), (1 << 63) - 1

# Letters and marks that are kept readable. The ranges are spelled out, so that no version of Unicode changes a header.
_OTHER = re.compile(
    r'[\\"]|(?<=\?)\?|[^ -~\u00a1-\u00ac\u00ae-\u02ff\u0391-\u045f\u2010-\u2027\u3001-\u9fff\uac00-\ud7a3\uff01-\uff9f]'
)


def beside(name: str) -> str:
    """A file of fixed text."""
    return Path(__file__).with_name(name).read_text("utf-8")


@cache
def toolkit() -> dict[str, Any]:
    return dict(yaml.safe_load(beside("gert.yaml")))


def _escaped(found: re.Match[str]) -> str:
    letter = found[0]
    if letter in '\\"?':
        return "\\" + letter
    if letter == "\0" or "\ud800" <= letter <= "\udfff":  # a C string cannot hold these
        return "\\" + repr(letter)[1:-1]
    return "".join(f"\\{byte:03o}" for byte in letter.encode())


def string(text: str) -> str:
    return f'"{_OTHER.sub(_escaped, text)}"'


def comment(text: str) -> str:
    """One line. A backslash at its end would take in the next."""
    return "// " + re.sub(r"\\$", r"\\.", string(" ".join(text.split()))[1:-1].replace('\\"', '"'))


def included(path: str) -> str:
    if re.search(r'["\\\x00-\x1f]|\?\?', path):
        raise InputError(f"C++ cannot include {quoted(path)}; give the header a plainer name")
    return f'#include "{path}"'


def number(value: int) -> str:
    return "INT64_MIN" if value == LOWEST else f"{value}u" if value > HIGHEST else str(value)


def real(value: float) -> str:
    digits = f"{value:.9g}"
    return digits + ("f" if "." in digits or "e" in digits else ".0f")


def indented(lines: Sequence[str]) -> list[str]:
    return [f"  {line}" if line else line for line in lines]


def in_namespace(name: str, lines: Sequence[str]) -> list[str]:
    return [f"namespace {name} {{", *lines, f"}}  // namespace {name}"]


def once(namespace: str, what: str, lines: Sequence[str], like: Sequence[str] = ()) -> list[str]:
    """Several headers may hold these lines, if they hold the same, or the ones that these are `like`."""
    words = re.sub(r"[^A-Za-z0-9]+", "_", what).upper()
    macro = f"TILERULES_{words}_{zlib.crc32(f'{namespace} {what}'.encode()):08X}"
    mark = f"0x{zlib.crc32(chr(10).join(like or lines).encode()):08X}"
    clash = f"two headers differ in {what}; export both from the same rules and --arch, or give one a --namespace"
    return [
        f"#ifndef {macro}",
        f"#define {macro} {mark}",
        *lines,
        f"#elif {macro} != {mark}",
        f"#error {string(clash)}",
        "#endif",
        "",
    ]
