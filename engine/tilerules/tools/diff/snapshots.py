"""The rule files on one side of a diff: a folder, a file, or a git revision. The work tree is never touched."""

import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from ... import limits
from ...errors import InputError, printable, quoted
from ...loading.files import RULE_FILE, RuleFile, find_files, marks_whole_rule_set
from ...loading.schema import data_folder

_LINK_MODE = b"120000"


class Snapshot(NamedTuple):
    label: str
    files: list[RuleFile]
    rules_option: tuple[str, ...]  # what `calc` needs as --rules to see these files; nothing for a revision


def _git(*arguments: str, feed: bytes = b"") -> bytes | None:
    try:
        done = subprocess.run(["git", *arguments], input=feed, capture_output=True, check=False)
    except (OSError, ValueError):
        return None
    return done.stdout if done.returncode == 0 else None


def working_tree(folder: str) -> Snapshot:
    top = _git("rev-parse", "--show-cdup")
    path = Path(os.fsdecode(top or b"").strip(), folder)
    if not path.exists() and not top and folder == "rules":
        path = data_folder("rules")
    return of_path(path)


def of_path(path: Path) -> Snapshot:
    return Snapshot(str(path), find_files([path]), (str(path),))


def snapshot(name: str | os.PathLike[str], folder: str) -> Snapshot:
    """`folder` is where the rules lie in a revision, from the top of the repository."""
    typed = os.fspath(name)
    commit = isinstance(name, str) and _git(
        "rev-parse", "--verify", "--quiet", "--end-of-options", f"{typed}^{{commit}}"
    )
    if os.path.exists(typed):
        if commit and not typed.startswith((".", "/")):
            raise InputError(f"{typed} is both a path and a git revision; write ./{typed}, or {typed}^0")
        return of_path(Path(typed))
    if not commit:
        raise InputError(f"{quoted(typed)} is neither a rules folder nor a git revision of this repository; check it")
    files = _files_at(commit.decode().strip(), typed, Path(folder).as_posix())
    if not files:
        raise InputError(f"{typed} has no rule files in {folder}; name their folder with --path")
    marked = (file for file in files if file.label == f"{typed}:{Path(folder, 'architectures.yaml').as_posix()}")
    if not any(marks_whole_rule_set(file.raw) for file in marked):
        files = [*find_files([]), *(file._replace(overlay=True) for file in files)]
    return Snapshot(typed, files, ())


def _files_at(commit: str, label: str, folder: str) -> list[RuleFile]:
    listing = _git("ls-tree", "-r", "-z", "-l", "--full-tree", commit, "--", folder) or b""
    blobs: list[tuple[str, bytes, int]] = []
    for line in filter(None, listing.split(b"\0")):
        details, _, raw_path = line.partition(b"\t")
        mode, kind, name, size = details.split()
        path = os.fsdecode(raw_path)
        hidden = "/." in "/" + path.removeprefix(folder if folder != "." else "")
        if kind != b"blob" or hidden or not re.fullmatch(RULE_FILE, Path(path).name):
            continue
        if mode == _LINK_MODE:
            raise InputError(printable(f"{label}:{path} is a link; commit the file itself"))
        if int(size) > limits.FILE_BYTES or len(blobs) >= limits.FILES:
            limit = f"{limits.FILE_BYTES} bytes a file and {limits.FILES} files"
            raise InputError(printable(f"{label}:{path} is over the limit of {limit}; split it"))
        blobs.append((path, name, int(size)))
    contents = _git("cat-file", "--batch", feed=b"".join(name + b"\n" for _, name, _ in blobs)) or b""
    files, offset = [], 0
    for path, _, length in blobs:
        start = contents.index(b"\n", offset) + 1
        files.append(RuleFile(f"{label}:{path}", contents[start : start + length], False))
        offset = start + length + 1
    return files
