"""`tilerules diff`: two rule sets, or two architectures of one."""

import os
from collections.abc import Sequence

from ... import limits
from ...api.ruleset import RuleSet, load
from ...errors import InputError
from ...resolve.library import Library
from ...resolve.verify import Verifier
from .. import Progress
from .findings import Differ, Side
from .impact import affected_tables, hardware_changes
from .report import DiffReport
from .snapshots import Snapshot, snapshot, working_tree


def diff(
    old: str | os.PathLike[str] | None = None,
    new: str | os.PathLike[str] | None = None,
    *,
    arch: str | None = None,
    against: str | None = None,
    rules: RuleSet | None = None,
    tables: Sequence[str] = (),
    path: str = "rules",
    time_limit: float = limits.PROOF_SECONDS,
    progress: Progress | None = None,
) -> DiffReport:
    """Compare OLD with NEW, each a rules folder or a git revision; or compare `arch` with `against` in `rules`.

    NEW defaults to the working tree. `path` is the rules folder within the repository. `time_limit` is in seconds,
    for each table and group of architectures.
    """
    if against is not None:
        if arch is None or old is not None or new is not None:
            raise InputError("to compare two architectures, give --arch and --against, and no OLD or NEW")
        library = (rules or load()).library
        targets = library.hardware.target(arch), library.hardware.target(against)
        options = tuple(sorted(library.sources.overlay_labels))
        before, after = (Side(str(target), library, options) for target in targets)
        differ = Differ(before, after, time_limit)
        names = [table.name for table in library.all_tables()]
        return differ.report(differ.chosen(names, tables), set(names), [targets], (), progress)
    if old is None:
        raise InputError("give OLD, a rules folder or a git revision such as HEAD; or --arch and --against")
    if rules is not None:
        raise InputError("--rules goes with --against; to review an overlay, give it as OLD or NEW")
    before, after = _open(snapshot(old, path)), _open(working_tree(path) if new is None else snapshot(new, path))
    differ = Differ(before, after, time_limit)
    names, affected = affected_tables(before.library, after.library)
    hardware = before.library.hardware, after.library.hardware
    archs = list({**hardware[0].architectures, **hardware[1].architectures})
    if arch is not None:
        archs = [hardware[1 if hardware[1].matching(arch) else 0].target(arch).arch]
    pairs = [tuple(each.of_architecture(name) for each in hardware) for name in archs]
    changes = hardware_changes(before.library, after.library)
    return differ.report(differ.chosen(names, tables), affected, pairs, changes, progress)


def _open(found: Snapshot) -> Side:
    library = Library(found.files)
    verifier = Verifier(library)
    verifier.overlays()
    for name in library.hardware.architectures:
        verifier.architecture(name)
    library.problems.raise_any()
    return Side(found.label, library, found.rules_option)
