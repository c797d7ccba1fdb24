"""Finds the files of a rule set: the base rules, and any overlays."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from .. import limits
from ..errors import Position, Problem, RuleError
from .reader import read_bytes
from .schema import data_folder

RULE_FILE = r"(?i)[^.].*\.ya?ml"

_TOP_LINE = re.compile(rb"(?m)^(?!---[ \t]*\r?$|format *:)[^\s#].*")


class RuleFile(NamedTuple):
    label: str
    raw: bytes
    overlay: bool
    shipped: bool = False


def find_files(paths: Iterable[str | os.PathLike[str]]) -> list[RuleFile]:
    """The base rules, then the overlays. A folder marked `base: true` takes the place of the shipped rules."""
    shipped, nearby = data_folder("rules"), Path("rules")  # in a checkout, messages show the short path
    base: dict[Path, RuleFile] = {}
    overlays: dict[Path, RuleFile] = {}
    for path in (Path(os.path.expanduser(path)) for path in paths):
        found = _read_path(path, {**base, **overlays})
        if not is_whole_rule_set(path):
            overlays.update(found)
        elif base and base.keys() != found.keys():
            raise RuleError(Problem(Position(str(path)), "this is a second whole rule set; give only one"))
        else:
            base = found
    if not base:
        found = _read_path(nearby if nearby.is_dir() and nearby.samefile(shipped) else shipped, {})
        base = {path: file._replace(shipped=True) for path, file in found.items()}
    added = [file._replace(overlay=True) for path, file in overlays.items() if path not in base]
    return [*base.values(), *added]


def is_whole_rule_set(folder: Path) -> bool:
    marked = folder / "architectures.yaml"
    return marked.is_file() and marks_whole_rule_set(read_bytes(marked, str(marked)))


def marks_whole_rule_set(raw: bytes) -> bool:
    return bool(re.search(rb"(?m)^(\xef\xbb\xbf)?base *: *(?i:true)\b", raw))


def holds_only_examples(raw: bytes) -> bool:
    """Then no answer depends on the file."""
    lines = _TOP_LINE.finditer(raw.removeprefix(codecs.BOM_UTF8))
    first = next(lines, None)
    return bool(first and re.match(rb"examples *:", first[0]) and next(lines, None) is None)


def _read_path(path: Path, earlier: dict[Path, RuleFile]) -> dict[Path, RuleFile]:
    """The limits hold for these files and the earlier ones together."""
    found = {}
    count, size = len(earlier), sum(len(file.raw) for file in earlier.values())
    for file, label in _rule_files(path):
        found[file] = earlier.get(file) or RuleFile(label, read_bytes(file, label), False)
        if file not in earlier:
            count, size = count + 1, size + len(found[file].raw)
        if count > limits.FILES or size > limits.TOTAL_BYTES:
            limit = f"{limits.FILES} rule files" if count > limits.FILES else f"{limits.TOTAL_BYTES} bytes in all"
            raise RuleError(Problem(Position(str(path)), f"over the limit of {limit}; name only the rules you need"))
    if not found:
        raise RuleError(Problem(Position(str(path)), "the folder holds no .yaml or .yml file; check the path"))
    return found


def _rule_files(path: Path) -> Iterator[tuple[Path, str]]:
    """Each with the name that messages give it."""
    root = Path(os.path.realpath(path))
    if not root.is_dir():
        yield root, str(path)
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        shown = path / Path(folder).relative_to(root)
        files = [name for name in sorted(names) if re.fullmatch(RULE_FILE, name)]
        for name in subfolders + files:
            file = Path(folder, name)
            if file.is_symlink() and not Path(os.path.realpath(file)).is_relative_to(root):
                message = "this link leads out of the rules folder; copy the file in, or give its own path"
                raise RuleError(Problem(Position(str(shown / name)), message))
        yield from ((Path(folder, name), str(shown / name)) for name in files)
