"""The result of a diff, as plain data."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .calls import Outcome
from .witness import Cause

SAME, CHANGED, ADDED, REMOVED, UNKNOWN = "same", "changed", "added", "removed", "unknown"
BOTH, SAFE, VENDOR = "both", "safe", "vendor"


class Witness(NamedTuple):
    """An input on which the two sides differ, replayed through the interpreter."""

    arch: str
    inputs: Mapping[str, Any]
    old: Outcome
    new: Outcome
    causes: tuple[Cause, ...]
    command: str

    def as_dict(self) -> dict[str, Any]:
        causes = [
            {"side": c.side, "name": c.name, "text": c.text, "file": c.at.file, "line": c.at.line} for c in self.causes
        ]
        return {**self._asdict(), "old": self.old.as_dict(), "new": self.new.as_dict(), "causes": causes}


class Finding(NamedTuple):
    """The verdict on one table, for architectures that change alike. `function` is set if only it is meant."""

    table: str
    architectures: tuple[str, ...]
    verdict: str
    function: str | None = None
    proved: bool = False  # "same" by the solver, within DiffReport.bounds, rather than identical
    risk: bool = False  # a minimum shrinks
    breaking: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    witness: Witness | None = None
    reading: str = BOTH

    def as_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "witness": self.witness and self.witness.as_dict()}


class DiffReport(NamedTuple):
    old: str
    new: str
    findings: tuple[Finding, ...]
    hardware: tuple[str, ...]  # changes to what is not a table, such as facts, chips, dtypes and names
    bounds: str
    solver_missing: bool = False

    @property
    def verdict(self) -> str:
        verdicts = {finding.verdict for finding in self.findings}
        return CHANGED if self.hardware or verdicts - {SAME, UNKNOWN} else UNKNOWN if UNKNOWN in verdicts else SAME

    @property
    def exit_status(self) -> int:
        return {SAME: 0, CHANGED: 1, UNKNOWN: 3}[self.verdict]

    def as_dict(self) -> dict[str, Any]:
        return {"verdict": self.verdict, **self._asdict(), "findings": [each.as_dict() for each in self.findings]}
