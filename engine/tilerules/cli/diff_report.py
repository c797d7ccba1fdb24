"""A diff as text, or as Markdown for a pull-request comment."""

import itertools
import re
from collections.abc import Iterator

from ..backends.result import shown
from ..errors import printable
from ..tools.commands import as_typed
from ..tools.diff.calls import Outcome
from ..tools.diff.comparison import NO_SOLVER
from ..tools.diff.report import ADDED, BOTH, CHANGED, REMOVED, SAFE, SAME, UNKNOWN, VENDOR, DiffReport, Finding, Witness
from ..tools.diff.witness import flattened

_RISK = "a minimum shrinks, so kernels sized by it may overrun"
_UNDECIDED = "no difference found, and no proof"
_READINGS = {BOTH: "", SAFE: ", in the safe reading", VENDOR: ", in the vendor's reading"}
_NAMED_AT_MOST, _ITEMS_AT_MOST = 8, 3
_COMMENT_CHARACTERS = 60_000  # GitHub takes 65,536


def _sections(report: DiffReport) -> list[Finding]:
    """Risks and breaks first. Tables that merely gain or lose the same architectures share a section."""
    merged: dict[object, Finding] = {}
    for index, finding in enumerate(finding for finding in report.findings if finding.verdict != SAME):
        whole = finding.verdict in (ADDED, REMOVED) and not finding.function
        key = finding._replace(table="") if whole else index
        merged[key] = finding._replace(table=f"{merged[key].table}, {finding.table}") if key in merged else finding
    order = [CHANGED, REMOVED, UNKNOWN, ADDED]
    return sorted(merged.values(), key=lambda each: (not each.risk, order.index(each.verdict), not each.breaking))


def _subject(finding: Finding) -> str:
    return f"cann.{finding.function} ({finding.table})" if finding.function else finding.table


def _unchanged(report: DiffReport) -> list[str]:
    touched = {finding.table for finding in report.findings if finding.verdict != SAME}
    same = sorted({finding.table for finding in report.findings} - touched)
    proved = sorted({finding.table for finding in report.findings if finding.proved})
    names = f": {', '.join(same)}" if 0 < len(same) <= _NAMED_AT_MOST else ""
    lines = [f"same: {len(same)} {'other ' * bool(touched)}table{'s' * (len(same) != 1)}{names}"]
    if proved:
        in_part = {finding.table for finding in report.findings if finding.verdict != SAME and not finding.function}
        tables = (f"{table} (on its other architectures)" if table in in_part else table for table in proved)
        lines.append(f"proved equal: {', '.join(tables)}; for {report.bounds}")
    return lines + [NO_SOLVER] * report.solver_missing


def _state(outcome: Outcome) -> str:
    if outcome.outputs is None:
        return f"refused: {outcome.refusal}"
    return f"warns: {'; '.join(outcome.warnings)}" if outcome.warnings else "answers"


def _differences(witness: Witness) -> Iterator[tuple[str, str, str, str]]:
    """Each as what, old, new and by how much."""
    old, new = witness.old, witness.new
    if old.outputs is None or new.outputs is None or sorted(old.labels) != sorted(new.labels):
        yield "call", _state(old), _state(new), ""
    before, after = flattened(old.outputs or {}), flattened(new.outputs or {})
    names = [name for name in {**before, **after} if repr(before.get(name)) != repr(after.get(name))]
    names = names if before and after else [name for name in names if not name.startswith("data.")]
    for array, items in itertools.groupby(names, lambda name: name.partition("[")[0]):
        for name in itertools.islice(items, _ITEMS_AT_MOST):
            one, other, change = before.get(name), after.get(name), ""
            if type(one) is int and type(other) is int:
                change = f"{other - one:+}" + (f", {other / one - 1:+.1%}" if 0 < one < 1 << 64 > abs(other) else "")
            yield name, "-" if one is None else shown(one), "-" if other is None else shown(other), change
        if more := len([*items]):
            yield f"{more} more of {array}", "...", "...", ""


def _given(witness: Witness) -> str:
    return " ".join([witness.arch, *(f"{name}={as_typed(value)}" for name, value in witness.inputs.items())])


def _remarks(finding: Finding) -> list[tuple[str, str]]:
    remarks = [("risk", _RISK)] * finding.risk + [("breaking", reason) for reason in finding.breaking]
    return remarks + [("note", note) for note in (*finding.notes, *[_UNDECIDED] * (finding.verdict == UNKNOWN))]


def as_text(report: DiffReport) -> str:
    lines = [f"{report.old} -> {report.new}: {report.verdict}"]
    for finding in _sections(report):
        lines += ["", f"{finding.verdict}: {_subject(finding)} on {', '.join(finding.architectures)}"]
        lines[-1] += _READINGS[finding.reading]
        lines += [f"  {kind}: {text}" for kind, text in _remarks(finding)]
        if witness := finding.witness:
            lines.append(f"  for {_given(witness)}")
            for what, old, new, change in _differences(witness):
                lines.append(f"    {what}: {old} -> {new}" + (f" ({change})" if change else ""))
            lines += [f"  {c.side} {c.at.file}:{c.at.line}  {c.name}: {c.text}" for c in witness.causes]
            lines.append(f"  {witness.command}")
    lines += ["", *report.hardware, *_unchanged(report)]
    return "\n".join(map(printable, lines))


def _code(text: str) -> str:
    """Inside a code span nothing links, mentions or formats. The span's own marks are made harmless."""
    text = printable(text).replace("`", "'").replace("|", "\u00a6").replace("<", "< ").replace("<  ", "< ")
    return f"`{text.replace('< =', '<=').strip() or ' '}`"


def _markdown_section(finding: Finding) -> Iterator[str]:
    yield f"\n### {finding.verdict.capitalize()}: {_code(_subject(finding))}\n"
    yield f"On {', '.join(map(_code, finding.architectures))}{_READINGS[finding.reading]}.\n"
    for kind, text in _remarks(finding):
        yield f"**{kind.capitalize()}:** {text if text in (_RISK, _UNDECIDED) else _code(text)}\n"
    if witness := finding.witness:
        yield f"For {_code(_given(witness))}:\n\n| | Old | New | Change |\n|---|---|---|---|"
        for what, old, new, change in _differences(witness):
            yield f"| {_code(what)} | {_code(old)} | {_code(new)} | {change} |"
        yield ""
        for cause in witness.causes:
            yield f"- {cause.side}: {_code(f'{cause.at.file}:{cause.at.line}')} {_code(f'{cause.name}: {cause.text}')}"
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", witness.command))])
        yield f"\n{fence}sh\n{printable(witness.command)}\n{fence}"


def as_markdown(report: DiffReport) -> str:
    text = f"## Rule changes: {report.verdict}\n\nFrom {_code(report.old)} to {_code(report.new)}.\n"
    sections = ["\n".join(_markdown_section(finding)) + "\n" for finding in _sections(report)]
    sections += [f"\n- {_code(change)}" for change in report.hardware]
    for index, section in enumerate(sections):
        if len(text) + len(section) > _COMMENT_CHARACTERS:
            text += f"\n{len(sections) - index} more do not fit in a comment; run `tilerules diff` to see them.\n"
            break
        text += section
    closing = (re.sub(r"([_*\[\]^])", r"\\\1", line[0].upper() + line[1:]) for line in _unchanged(report))
    return text + "".join(f"\n\n{line}." for line in closing).removeprefix("\n")
