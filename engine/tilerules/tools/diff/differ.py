"""`tilerules diff`: two rule sets, or two architectures of one."""

import os
from collections.abc import Iterator, Sequence

from ... import limits
from ...api.ruleset import RuleSet, environment_paths, load
from ...errors import InputError, listed
from ...hardware.targets import Target
from ...loading.files import find_files
from ...resolve.library import Library
from ...resolve.verify import Verifier
from .. import Progress
from .comparison import BOUNDS
from .findings import Differ, Side
from .impact import Impact, fact_changes, hardware_changes
from .report import SAME, DiffReport, Finding
from .snapshots import FilePath, Snapshot, with_overlays


def diff(
    old: FilePath | None = None,
    new: FilePath | None = None,
    *,
    arch: str | Sequence[str] | None = None,
    against: str | Sequence[str] | None = None,
    rules: RuleSet | Sequence[FilePath] | None = None,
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
    archs, others = ([each] if isinstance(each, str) else [*(each or ())] for each in (arch, against))
    if others:
        if len(archs) != 1 or old is not None or new is not None:
            raise InputError("to compare architectures, give one --arch, each other as --against, and no OLD or NEW")
        library = (given if isinstance(given, RuleSet) else load(*given)).library
        first = library.hardware.target(archs[0])
        pairs = [[first, other] for other in dict.fromkeys(_targets(others, library))]
        options = (*sorted(library.sources.overlay_labels),) if isinstance(given, RuleSet) else (*map(str, given),)
        before, after = (Side(listed(each), library, options) for each in ([first], [pair[1] for pair in pairs]))
        affected = names = [table.name for table in library.all_tables()]
        changes: tuple[str, ...] = ()
    elif old is None:
        raise InputError("give OLD, a rules folder or a git revision such as HEAD; or --arch and --against")
    else:
        paths = [] if isinstance(given, RuleSet) else [*environment_paths(), *given]
        files = given.library.sources.files if isinstance(given, RuleSet) else find_files(paths)
        before, after = map(_open, with_overlays(old, new, path, files, paths or [f.label for f in files if f.overlay]))
        impact = Impact(before.library, after.library)
        names, affected = ([], []) if tables else impact.tables()
        chosen = dict.fromkeys(target.arch for target in _targets(archs or ["all"], before.library, after.library))
        pairs = [[side.library.hardware.of_architecture(name) for side in (before, after)] for name in chosen]
        changes = hardware_changes(before.library, after.library)
    if tables:
        owners = (before.library if before.library.find_table(name) else after.library for name in tables)
        affected = names = sorted({library.table(name).name for library, name in zip(owners, tables, strict=True)})
    differ = Differ(before, after, time_limit, None if others else impact)
    findings = []
    for done, name in enumerate(names, start=1):
        untouched = Finding(name, tuple(pair[1].name for pair in pairs), SAME)
        findings += differ.table(name, pairs) if name in affected else [untouched]
        if progress:
            progress(done, len(names))
    changes += tuple(line for pair in pairs if others for line in fact_changes(pair, differ.facts_read))
    for side in (before, after):
        side.library.problems.raise_any()
    return DiffReport(before.label, after.label, tuple(findings), changes, BOUNDS, differ.comparer.wanted_solver)


def _targets(typed: Sequence[str], *libraries: Library) -> Iterator[Target]:
    """Each name as the last library that knows it has it. A name may be a list with commas, or `all`."""
    for name in (name.strip() for word in typed for name in word.split(",")):
        every = [each.hardware for each in libraries]
        if name.lower() == "all":
            yield from (hardware.of_architecture(arch) for hardware in every for arch in hardware.architectures)
        else:
            yield next((hardware for hardware in every[::-1] if hardware.matching(name)), every[-1]).target(name)


def _open(found: Snapshot) -> Side:
    library = Library(found.files)
    verifier = Verifier(library)
    verifier.overlays()
    for name, architecture in library.hardware.architectures.items():
        if not architecture.entry.overlay:
            verifier.architecture(name)
    _ = library.hardware.memories  # reading them reports their mistakes
    library.problems.raise_any()
    return Side(found.label, library, found.rules_option)
