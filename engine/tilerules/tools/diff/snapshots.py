"""The rule files on one side of a diff: a folder, a file, or a git revision. The work tree is never touched."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ... import limits
from ...errors import InputError, printable, quoted
from ...loading.files import RULE_FILE, RuleFile, find_files, is_whole_rule_set, marks_whole_rule_set
from ...loading.schema import data_folder

FilePath = str | os.PathLike[str]
_LINK_MODE = b"120000"


class Snapshot(NamedTuple):
    label: str
    files: list[RuleFile]
    rules_option: tuple[str, ...]  # what `calc` needs as --rules to see these files; nothing for a revision
    commit: str = ""


def with_overlays(
    old: FilePath, new: FilePath | None, folder: str, present: Sequence[RuleFile], in_use: Sequence[FilePath]
) -> list[Snapshot]:
    """Each side, with what it lacks of the rules in use: their overlays, and their base if it is an overlay itself."""
    sides = [_snapshot(old, folder), _of_path(_working_folder(folder)) if new is None else _snapshot(new, folder)]
    # What is under review must not stand on both sides as well.
    reviewed = {os.path.realpath(path) for side in sides for path in _paths(side)}
    base = [file for file in present if not file.overlay]
    overlays = [file for file in present if file.overlay and os.path.realpath(file.label) not in reviewed]
    marked = [Path(file.label) for file in base if not file.shipped and marks_whole_rule_set(file.raw)]
    wholes = [str(path.parent) for path in marked if os.path.realpath(path) not in reviewed]
    for number, side in enumerate(sides):
        own, lent = [file for file in side.files if not file.overlay], _as_of(side, base, wholes, reviewed)
        if own and sorted(file.raw for file in lent) != sorted(file.raw for file in base):
            raise InputError(f"the rule set {wholes[0]} differs from {side.label}; to review it, name it with --path")
        folders = [] if own else [str(path.parent) for path in marked]
        files = [*(own or lent), *_as_of(side, overlays, in_use, reviewed), *(f for f in side.files if f.overlay)]
        sides[number] = Snapshot(side.label, files, (*folders, *side.rules_option, *(file.label for file in overlays)))
    return sides


def _as_of(side: Snapshot, files: list[RuleFile], paths: Sequence[FilePath], reviewed: set[str]) -> list[RuleFile]:
    """The files in use, with those under the paths that git tracks as the side's revision has them."""
    if not side.commit or not files:
        return files
    top = os.path.realpath(_top() or "")
    found = {os.path.realpath(file.label): file for file in files}
    for path in (Path(os.path.realpath(os.path.expanduser(path))) for path in paths):
        if not path.is_relative_to(top) or is_whole_rule_set(path) == files[0].overlay:
            continue
        stored = _files_at(side.commit, side.label, path.relative_to(top).as_posix())
        if stored or _git("ls-files", "--", str(path)):
            by_path = {os.path.join(top, file.label.removeprefix(f"{side.label}:")): file for file in stored}
            found = {key: file for key, file in found.items() if key in by_path or not Path(key).is_relative_to(path)}
            found |= {key: f._replace(overlay=files[0].overlay) for key, f in by_path.items() if key not in reviewed}
    return list(found.values())


def _paths(side: Snapshot) -> list[Path]:
    """Where its files lie in the work tree."""
    top = Path() if side.rules_option else _top() or Path()
    return [top / file.label.removeprefix("" if side.rules_option else f"{side.label}:") for file in side.files]


def _git(*arguments: str, feed: bytes = b"") -> bytes | None:
    try:
        done = subprocess.run(["git", *arguments], input=feed, capture_output=True, check=False)
    except (OSError, ValueError):
        return None
    return done.stdout if done.returncode == 0 else None


def _top() -> Path | None:
    found = _git("rev-parse", "--show-cdup")
    return Path(os.fsdecode(found).strip()) if found else None


def _working_folder(folder: str) -> Path:
    top = _top()
    path = Path(top or "", folder)
    return data_folder("rules") if not path.exists() and not top and folder == "rules" else path


def _of_path(path: Path) -> Snapshot:
    whole, files = is_whole_rule_set(path), find_files([path])
    # A file of the installed rules is no overlay, and stands for them all.
    own = files if whole else [file for file in files if file.overlay] or files
    return Snapshot(str(path), own, (str(path),))


def _snapshot(name: FilePath, folder: str) -> Snapshot:
    """`folder` is where the rules lie in a revision, from the top of the repository."""
    typed = os.fspath(name)
    commit = isinstance(name, str) and _git(
        "rev-parse", "--verify", "--quiet", "--end-of-options", f"{typed}^{{commit}}"
    )
    if os.path.exists(typed):
        if commit and not typed.startswith((".", "/")):
            raise InputError(f"{typed} is both a path and a git revision; write ./{typed}, or {typed}^0")
        return _of_path(Path(typed))
    if not commit:
        raise InputError(f"{quoted(typed)} is neither a rules folder nor a git revision of this repository; check it")
    files = _files_at(commit.decode().strip(), typed, Path(folder).as_posix())
    if not files:
        raise InputError(f"{typed} has no rule files in {folder}; name their folder with --path")
    marked = (file for file in files if file.label == f"{typed}:{Path(folder, 'architectures.yaml').as_posix()}")
    if not any(marks_whole_rule_set(file.raw) for file in marked):
        files = [file._replace(overlay=True) for file in files]
    return Snapshot(typed, files, (), commit.decode().strip())


def _files_at(commit: str, label: str, folder: str) -> list[RuleFile]:
    listing = _git("ls-tree", "-r", "-z", "-l", "--full-tree", commit, "--", folder) or b""
    blobs: list[tuple[str, bytes, int]] = []
    total = 0
    for line in filter(None, listing.split(b"\0")):
        details, _, raw_path = line.partition(b"\t")
        mode, kind, name, size = details.split()
        path = os.fsdecode(raw_path)
        hidden = "/." in "/" + path.removeprefix(folder if folder != "." else "")
        if kind != b"blob" or hidden or not re.fullmatch(RULE_FILE, Path(path).name):
            continue
        if mode == _LINK_MODE:
            raise InputError(printable(f"{label}:{path} is a link; commit the file itself"))
        if int(size) > limits.FILE_BYTES:
            raise InputError(printable(f"{label}:{path} is over the limit of {limits.FILE_BYTES} bytes; split it"))
        total += int(size)
        if total > limits.TOTAL_BYTES or len(blobs) >= limits.FILES:
            limit = f"{limits.FILES} rule files and {limits.TOTAL_BYTES} bytes in all"
            raise InputError(printable(f"{label}:{folder} is over the limit of {limit}; name less of it with --path"))
        blobs.append((path, name, int(size)))
    contents = _git("cat-file", "--batch", feed=b"".join(name + b"\n" for _, name, _ in blobs)) or b""
    files, offset = [], 0
    for path, _, length in blobs:
        start = contents.index(b"\n", offset) + 1
        files.append(RuleFile(f"{label}:{path}", contents[start : start + length], False))
        offset = start + length + 1
    return files
