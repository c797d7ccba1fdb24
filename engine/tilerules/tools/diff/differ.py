"""`tilerules diff`: two rule sets, or two architectures of one."""

import os
from collections.abc import Sequence

from ... import limits
from ...api.ruleset import RuleSet, environment_paths, load
from ...errors import InputError
from ...loading.files import find_files
from ...resolve.library import Library
from ...resolve.verify import Verifier
from .. import Progress
from .comparison import BOUNDS
from .findings import Differ, Side
from .impact import Impact, hardware_changes
from .report import SAME, DiffReport, Finding
from .snapshots import Snapshot, with_overlays

_Path = str | os.PathLike[str]


def diff(
    old: _Path | None = None,
    new: _Path | None = None,
    *,
    arch: str | None = None,
    against: str | None = None,
    rules: RuleSet | Sequence[_Path] | None = None,
    tables: Sequence[str] = (),
    path: str = "rules",
    time_limit: float = limits.PROOF_SECONDS,
    progress: Progress | None = None,
) -> DiffReport:
    """Compare OLD with NEW, each a rules folder, an overlay or a git revision; or compare `arch` with `against`.

    NEW defaults to the working tree. `path` is the rules folder within the repository. Both sides get the overlays in
    TILERULES_PATH and in `rules`, a rule set or a list of paths. `time_limit` is in seconds, for each comparison.
    """
    given = rules if isinstance(rules, RuleSet) else [rules] if isinstance(rules, str | os.PathLike) else rules or []
    if against is not None:
        if arch is None or old is not None or new is not None:
            raise InputError("to compare two architectures, give --arch and --against, and no OLD or NEW")
        library = (given if isinstance(given, RuleSet) else load(*given)).library
        pairs = [[library.hardware.target(arch), library.hardware.target(against)]]
        options = (*sorted(library.sources.overlay_labels),) if isinstance(given, RuleSet) else (*map(str, given),)
        before, after = (Side(str(target), library, options) for target in pairs[0])
        affected = names = [table.name for table in library.all_tables()]
        changes: tuple[str, ...] = ()
    elif old is None:
        raise InputError("give OLD, a rules folder or a git revision such as HEAD; or --arch and --against")
    else:
        files = (
            given.library.sources.files if isinstance(given, RuleSet) else find_files([*environment_paths(), *given])
        )
        before, after = map(_open, with_overlays(old, new, path, files))
        impact = Impact(before.library, after.library)
        names, affected = ([], []) if tables else impact.tables()
        hardware = before.library.hardware, after.library.hardware
        archs = list({**hardware[0].architectures, **hardware[1].architectures})
        if arch is not None:
            archs = [hardware[1 if hardware[1].matching(arch) else 0].target(arch).arch]
        pairs = [[each.of_architecture(name) for each in hardware] for name in archs]
        changes = hardware_changes(before.library, after.library)
    if tables:
        owners = (before.library if before.library.find_table(name) else after.library for name in tables)
        affected = names = sorted({library.table(name).name for library, name in zip(owners, tables, strict=True)})
    differ = Differ(before, after, time_limit, lambda table: against is None and impact.is_untouched(table))
    findings = []
    for done, name in enumerate(names, start=1):
        untouched = Finding(name, tuple(pair[1].name for pair in pairs), SAME)
        findings += differ.table(name, pairs) if name in affected else [untouched]
        if progress:
            progress(done, len(names))
    for side in (before, after):
        side.library.problems.raise_any()
    return DiffReport(before.label, after.label, tuple(findings), changes, BOUNDS, differ.comparer.wanted_solver)


def _open(found: Snapshot) -> Side:
    library = Library(found.files)
    verifier = Verifier(library)
    verifier.overlays()
    for name, architecture in library.hardware.architectures.items():
        if not architecture.entry.overlay:
            verifier.architecture(name)
    library.problems.raise_any()
    return Side(found.label, library, found.rules_option)
