"""Work out a table's outputs, on one architecture or several side by side."""

import argparse
import re
import sys
from collections.abc import Iterable
from typing import Any

from ..api.ruleset import load
from ..backends.columns import flat
from ..backends.result import Result, shown
from ..errors import InputError
from ..loading.model import Table
from .call import Answer, answer
from .options import add_call, add_common, architectures
from .output import console, print_json, print_table, print_warnings

_GAP = 3  # between the columns of a table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_call(parser, "an architecture, chip or family; repeatable; or `all`")
    add_common(parser)


def run(options: argparse.Namespace) -> int:
    rules = load(*options.rules)
    table = rules.library.table(options.table)
    archs = architectures(options.arch, rules, table.name)
    every = "all" in map(str.lower, options.arch)
    if len(archs) > 1 or every:
        return _side_by_side(table, {arch: answer(rules, arch, options) for arch in archs}, options, every)
    found = answer(rules, archs[0] if archs else None, options)
    result = found.accepted()
    if options.json:
        print_json(_as_json(result))
    else:
        print(f"{table.name} on {found.target}")
        lines = {name: _brief(value) for name, value in flat(result).items()}
        names, figures = max(map(len, lines)), max([0, *(len(text) for text in lines.values() if text[0] != "[")])
        for name, text in lines.items():
            print(f"  {name:{names}}  {text:>{figures}}{_unit(table, name)}")
        print_warnings(result.warnings)
    _print_remarks([found.remark], options)
    return 0


def _brief(value: Any) -> str:
    """An array with an item for each core or tensor is mostly unused."""
    return re.sub(r"(, 0){9,}\]", lambda zeros: f", then {zeros[0].count('0')} zeros]", shown(value))


def _print_remarks(remarks: list[str], options: argparse.Namespace) -> None:
    for remark in filter(None, remarks):
        print(f"note: {remark}", file=sys.stderr if options.json else sys.stdout)


def _unit(table: Table, output: str) -> str:
    return " bytes" if output in table.in_bytes else ""


def _as_json(result: Result) -> dict[str, Any]:
    return {**result.as_dict(), "warnings": list(result.warnings)}


def _side_by_side(table: Table, answers: dict[str, Answer], options: argparse.Namespace, every: bool) -> int:
    archs = list(answers)
    results = {arch: found.result for arch, found in answers.items() if found.result is not None}
    refusals = {arch: found.refusal for arch, found in answers.items() if found.result is None}
    reasons = _said_once(refusals.items())
    remarks = _said_once((arch, found.remark) for arch, found in answers.items() if found.remark)
    if not results:
        shared = set(refusals.values())
        raise InputError("\nnote: ".join([shared.pop() if len(shared) == 1 else "\nerror: ".join(reasons), *remarks]))
    if options.json:
        print_json({arch: _as_json(results[arch]) if arch in results else {"error": refusals[arch]} for arch in archs})
    else:
        _print_columns(table, archs, results)
    for reason in reasons:
        print(f"error: {reason}", file=sys.stderr)
    _print_remarks(remarks, options)
    # `all` asks where the call works; an architecture named outright must answer.
    return 2 if refusals and (options.strict or not every) else 0


def _print_columns(table: Table, archs: list[str], results: dict[str, Result]) -> None:
    """As many architectures abreast as the terminal holds, so that no number is broken."""
    figures = {arch: flat(result) for arch, result in results.items()}
    names = sorted(dict.fromkeys(name for found in figures.values() for name in found), key=lambda name: "." in name)
    cells = {
        arch: [_brief(figures[arch].get(name, "")) if arch in results else "refused" for name in names]
        for arch in archs
    }
    units = [_unit(table, name).strip() for name in names]
    labels = max(map(len, (table.name, *names))) + _GAP + len("bytes")
    widest = max(len(text) for arch in archs for text in (arch, *cells[arch])) + _GAP
    abreast = max((console().width - labels) // widest, 1)
    for start in range(0, len(archs), abreast):
        some = archs[start : start + abreast]
        rows = zip(names, *(cells[arch] for arch in some), units, strict=True)
        if start:
            print()
        print_table([table.name, *some, ""], rows, numeric=range(1, len(some) + 1))
    print_warnings(_said_once((arch, warning) for arch, result in results.items() for warning in result.warnings))


def _said_once(messages: Iterable[tuple[str, str]]) -> list[str]:
    """Each message once, after the architectures that share it. They share it even if each names itself in it."""
    shared: dict[str, dict[str, str]] = {}
    for arch, message in messages:
        shared.setdefault(re.sub(rf"\bon {re.escape(arch)}\b", "there", message), {})[arch] = message
    return [
        f"{', '.join(where)}: {next(iter(where.values())) if len(set(where.values())) == 1 else general}"
        for general, where in shared.items()
    ]
