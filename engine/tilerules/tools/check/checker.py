"""`tilerules check`: every mistake in a set of rule files, at once."""

import fnmatch
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ... import limits
from ...api.ruleset import environment_paths
from ...errors import InputError, Problem, RuleError, quoted, suggestion
from ...loading.files import find_files, is_whole_rule_set
from ...loading.model import Table
from ...resolve.library import Library
from ...resolve.verify import Verifier
from .. import Progress
from ..diff.comparison import NO_SOLVER, has_solver
from .examples import ExampleRunner
from .lint import note_shadowing, report_unlike_structs, report_unplaced, report_unused
from .promises import Promise
from .proofs import Prover


class CheckReport(NamedTuple):
    problems: tuple[Problem, ...]
    tables: int = 0
    examples: int = 0
    rows: int = 0
    undecided: tuple[str, ...] = ()  # questions that `prove` could not settle, other than promises
    notices: tuple[Problem, ...] = ()  # worth a look, but no mistake
    promises: tuple[Promise, ...] = ()


def check(
    *paths: str | os.PathLike[str],
    prove: bool = False,
    time_limit: float = limits.PROOF_SECONDS,
    progress: Progress | None = None,
    tables: Iterable[str] = (),
) -> CheckReport:
    """Check overlays, a whole rules folder, or with no paths the rules in use. Never raises RuleError.

    Promises are tried, and proofs made, only in `tables` if any are named. A name may hold `*`.
    """
    if prove and not has_solver():
        raise InputError(NO_SOLVER)
    try:
        named = _whole_sets(paths)
        library = Library(find_files([*environment_paths(), *named]))
        whole = not paths or library.sources.replaces_shipped
        verifier = Verifier(library)
        verifier.thorough = True
        verifier.allowed_steps *= 4  # the examples link each table again, for each chip and reading that they name
        verifier.everything() if whole else verifier.overlays()
        entries = [entry for entry in library.sources.opened("tables") if whole or entry.overlay]
        found = [table for entry in entries if (table := library.find_table(entry.name))]
        report_unplaced(library, found)
        if len(found) == len(entries) and not library.sources.has_unreadable_file:
            report_unused(library, found, whole)
        note_shadowing(library, found)
        report_unlike_structs(library, verifier.sound)
        runner = ExampleRunner(verifier)
        for table in [*verifier.sound, *_others_with_examples(library, whole)]:
            runner.run(table, only_overlays=not whole)
        unreached, rows = runner.unreached(found, whole)
        prover = Prover(library, time_limit if prove else None, [*dict.fromkeys(map(str, named))])
        for at, what in unreached.items():
            plain = f"no example reaches {what}; add one under `examples`"
            library.problems.add(at, prover.row(at, what, verifier.sound) if prove else plain)
        subjects = _subjects(verifier, [*tables])
        for done, (table, archs) in enumerate(subjects, start=1):
            prover.table(table, archs)
            if progress:
                progress(done, len(subjects))
    except RuleError as error:
        return CheckReport(error.problems)
    notices = tuple(sorted({*library.sources.notices, *runner.untripped(found, whole), *prover.notices}))
    counts = len(found), runner.examples, rows
    return CheckReport(tuple(library.problems.sorted()), *counts, (*prover.undecided,), notices, (*prover.promises,))


def _subjects(verifier: Verifier, patterns: list[str]) -> list[tuple[Table, list[str]]]:
    """The tables that were checked whole; then, on a user's architectures, those whose values these replace."""
    library, checked = verifier.library, {table.name for table in verifier.sound}
    own = [name for name, arch in library.hardware.architectures.items() if arch.entry.overlay]
    owners = {key.rsplit(".", dots)[0] for arch in own for key in library.replacements(arch) for dots in (1, 2)}
    others = [table for table in library.tables_using(owners) if table.name not in checked] if owners else []
    sound = [table for table in others if not table.overlay and not library.sources.replaces_shipped]
    subjects = [*((table, []) for table in verifier.sound), *((table, own) for table in sound)]
    names = [table.name for table, _ in subjects]
    for pattern in patterns:
        if not fnmatch.filter(names, pattern) and not len(library.problems):
            raise InputError(f"no table that is checked is called {quoted(pattern)}; {suggestion(pattern, names)}")
    return [each for each in subjects if any(fnmatch.fnmatchcase(each[0].name, name) for name in patterns or ["*"])]


def _others_with_examples(library: Library, whole: bool) -> list[Table]:
    """The shipped tables that overlays give examples for. Also reports examples of a table that does not exist."""
    entries = library.sources.examples(only_overlays=not whole)
    named = [library.called_table(entry.name, entry.at, library.problems) for entry in entries]
    return list({each.name: each for each in named if each and not whole and not library.is_overlay(each.at)}.values())


def _whole_sets(paths: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """A file of a whole rule set makes sense only with the rest of the set."""
    found = []
    for path in map(Path, paths):
        folders = [folder for folder in path.parents if is_whole_rule_set(folder)] if path.exists() else []
        found.append(folders[0] if folders else path)
    return found
