"""`tilerules check`: every mistake in a set of rule files, at once."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ... import limits
from ...api.ruleset import environment_paths
from ...errors import InputError, Problem, RuleError
from ...loading.files import find_files, is_whole_rule_set
from ...loading.model import Table
from ...resolve.library import Library
from ...resolve.verify import Verifier
from .. import Progress
from .examples import ExampleRunner
from .lint import note_shadowing, report_unplaced, report_unused

if TYPE_CHECKING:
    from .proofs import Prover


class CheckReport(NamedTuple):
    problems: tuple[Problem, ...]
    tables: int = 0
    examples: int = 0
    rows: int = 0
    undecided: tuple[str, ...] = ()  # questions that `prove` could not settle in time
    notices: tuple[Problem, ...] = ()  # worth a look, but no mistake


def check(
    *paths: str | os.PathLike[str],
    prove: bool = False,
    time_limit: float = limits.PROOF_SECONDS,
    progress: Progress | None = None,
) -> CheckReport:
    """Check overlays, a whole rules folder, or with no paths the rules in use. Never raises RuleError."""
    try:
        named = _whole_sets(paths)
        library = Library(find_files([*environment_paths(), *named]))
        whole = not paths or library.sources.replaces_shipped
        verifier = Verifier(library)
        verifier.thorough = True
        verifier.allowed_steps *= 4  # the examples link each table again, for each chip and reading that they name
        verifier.everything() if whole else verifier.overlays()
        entries = [entry for entry in library.sources.opened("tables") if whole or entry.overlay]
        tables = [table for entry in entries if (table := library.find_table(entry.name))]
        report_unplaced(library, tables)
        if len(tables) == len(entries) and not library.sources.has_unreadable_file:
            report_unused(library, tables, whole)
        note_shadowing(library, tables)
        runner = ExampleRunner(verifier)
        for table in [*verifier.sound, *_others_with_examples(library, whole)]:
            runner.run(table, only_overlays=not whole)
        unreached, rows = runner.unreached(tables, whole)
        prover = _prover(verifier, time_limit, named) if prove else None
        for at, what in unreached.items():
            plain = f"no example reaches {what}; add one under `examples`"
            library.problems.add(at, prover.row(at, what, verifier.sound) if prover else plain)
        if prover:
            prover.run(progress)
    except RuleError as error:
        return CheckReport(error.problems)
    undecided = tuple(prover.undecided) if prover else ()
    notices = tuple(sorted({*library.sources.notices, *runner.untripped(tables, whole)}))
    return CheckReport(tuple(library.problems.sorted()), len(tables), runner.examples, rows, undecided, notices)


def _others_with_examples(library: Library, whole: bool) -> list[Table]:
    """The shipped tables that overlays give examples for. Also reports examples of a table that does not exist."""
    entries = library.sources.examples(only_overlays=not whole)
    named = [library.called_table(entry.name, entry.at, library.problems) for entry in entries]
    return list({each.name: each for each in named if each and not whole and not library.is_overlay(each.at)}.values())


def _prover(verifier: Verifier, time_limit: float, paths: list[Path]) -> "Prover":
    from ..diff.comparison import NO_SOLVER, has_solver

    if not has_solver():
        raise InputError(NO_SOLVER)
    from .proofs import Prover

    return Prover(verifier, time_limit, [*dict.fromkeys(map(str, paths))])


def _whole_sets(paths: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """A file of a whole rule set makes sense only with the rest of the set."""
    found = []
    for path in map(Path, paths):
        folders = [folder for folder in path.parents if is_whole_rule_set(folder)] if path.exists() else []
        found.append(folders[0] if folders else path)
    return found
