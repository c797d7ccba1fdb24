"""Writes files whole or not at all."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from ..errors import InputError


def write_whole(contents: Mapping[Path, bytes]) -> None:
    """No file is replaced until all are written. A link is followed, and a file keeps its permissions."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            if path.exists():
                with open(path, "ab") as present:  # refuses a folder, or a file that is read-only
                    if not path.is_file():  # a device or a pipe, which holds nothing to lose
                        present.write(content)
                        continue
            real = Path(os.path.realpath(path))
            real.parent.mkdir(parents=True, exist_ok=True)
            with open(real.with_name(f".tilerules-{os.urandom(6).hex()}"), "xb") as draft:
                drafts[path] = Path(draft.name)
                draft.write(content)
            if real.exists():
                shutil.copymode(real, drafts[path])
        for path, written in drafts.items():
            written.replace(os.path.realpath(path))
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        for written in drafts.values():
            written.unlink(missing_ok=True)
