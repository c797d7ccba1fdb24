"""`tilerules check`: every mistake in a set of rule files, at once."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..errors import Problem, RuleError
from ..library import Library
from ..ruleset import environment_paths
from ..sources import find_files, is_whole_rule_set
from ..verify import Verifier
from .examples import ExampleRunner
from .lint import report_unplaced, report_unused


class CheckReport(NamedTuple):
    problems: tuple[Problem, ...]
    tables: int = 0
    examples: int = 0
    rows: int = 0


def check(*paths: str | os.PathLike[str]) -> CheckReport:
    """Check overlays, a whole rules folder, or with no paths the rules in use. Never raises RuleError."""
    try:
        library = Library(find_files([*environment_paths(), *_whole_sets(paths)]))
        whole = not paths or library.sources.replaces_shipped
        verifier = Verifier(library)
        verifier.everything() if whole else verifier.overlays()
        entries = [entry for entry in library.sources.opened("tables") if whole or entry.overlay]
        tables = [table for entry in entries if (table := library.find_table(entry.name))]
        report_unplaced(library, tables)
        if len(tables) == len(entries) and not library.sources.has_unreadable_file:
            report_unused(library, tables, whole)
        runner = ExampleRunner(verifier)
        for table in verifier.sound:
            runner.run(table)
        rows = runner.report_unreached(tables, whole)
    except RuleError as error:
        return CheckReport(error.problems)
    return CheckReport(tuple(library.problems.sorted()), len(tables), runner.examples, rows)


def _whole_sets(paths: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """A file of a whole rule set makes sense only with the rest of the set."""
    found = []
    for path in map(Path, paths):
        folders = [folder for folder in path.parents if is_whole_rule_set(folder)] if path.exists() else []
        found.append(folders[0] if folders else path)
    return found
