"""Find the largest tile whose buffers and scratch fit the chip, or check a fixed plan. Exits 1 if it does not fit."""

import argparse
import itertools
import textwrap

from .. import limits
from ..api.ruleset import load
from ..backends.result import shown
from ..errors import RuleError, listed, printable
from ..tools.fit.fitting import Fit, solve, tile_text
from ..tools.fit.plan import Plan
from ..tools.fit.usage import Filling
from .options import add_common, architectures, assignments, seconds
from .output import console, print_json, print_table, print_warnings, progress

_BAR_WIDTH = 60
_KEPT_BACK = {
    "api_reserve": "kept back for the toolkit's API",
    "fixed_reserve": "kept back by the toolkit",
    "data_cache": "kept back for the data cache",
}
_INKS = [("█", "blue"), ("▓", "cyan")]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("plan", metavar="PLAN.yaml")
    parser.add_argument("inputs", nargs="*", metavar="NAME=VALUE", help="the plan's inputs, such as half=256")
    parser.add_argument("--arch", action="append", default=[], help="overrides the plan's; repeatable; or `all`")
    parser.add_argument("--ub-bytes", metavar="SIZE", help="the budget, such as 192KiB or '1572864 bits'")
    parser.add_argument("--strict", action="store_true", help="a tile that draws a warning does not fit")
    parser.add_argument("--time-limit", type=seconds, default=limits.PLAN_SECONDS, metavar="SECONDS")
    add_common(parser)


def run(options: argparse.Namespace) -> int:
    rules = load(*options.rules)
    plan, given, answers = Plan(options.plan, rules), assignments(options.inputs), {}
    archs: list[str | None] = [*architectures(options.arch, rules, None)] or [None]
    named, left_out = {name.strip() for word in options.arch for name in word.split(",")}, {}
    for arch in archs:
        try:
            with progress("searching") as update:
                answers[arch] = solve(plan, arch, options.ub_bytes, given, options.strict, options.time_limit, update)
        except RuleError as error:  # `all` means all that the plan can be for
            if arch is None or arch in named:
                raise
            left_out[arch] = error
    if not answers:
        raise next(iter(left_out.values()))
    print_warnings(f"{arch} is left out: {error.problems[0].message}" for arch, error in left_out.items())
    if options.json:
        by_arch = {arch: answer.as_dict() for arch, answer in answers.items()}
        print_json(by_arch if len(archs) > 1 else by_arch.popitem()[1])
    else:
        for index, answer in enumerate(answers.values()):
            print(end="\n" if index else "")
            _print_answer(answer, rules.library.hardware.memories[0].name)
    return 0 if all(answer.fits for answer in answers.values()) else 1


def _print_answer(answer: Fit, first: str) -> None:
    """`first` is the memory that a plan's budget is for."""
    tile = tile_text(answer.tile or {})
    verdict = (
        f"{tile or 'the plan'} fits"
        if answer.fits
        else "no tile fits"
        if answer.tile is None
        else "the plan does not fit"
    )
    if list(answer.memories) == [first]:
        print(f"{answer.arch}: {verdict}; {_margin(answer.memories[first])}\n")
    else:
        print(f"{answer.arch}: {verdict}{_cause(answer)}\n")
    for name, filling in answer.memories.items():
        if list(answer.memories) != [first]:
            print(f"{name}: {_margin(filling)}")
        _print_memory(answer, name, name == first)
    for operator in answer.scratch:
        if operator.bytes and operator.asked_bytes is not None and operator.bytes > operator.asked_bytes:
            asks = f"the vendor's {operator.table} asks for {operator.asked_bytes:,} bytes"
            print(f"kernel: {asks}, but its kernel writes {operator.bytes:,}, so that is budgeted")
    for reason in answer.limits:
        print(f"limit: {reason}")
    for operator in answer.scratch:
        if operator.tiling:
            workspace = (
                "" if operator.workspace_bytes is None else f", for a workspace of {operator.workspace_bytes:,} bytes"
            )
            print(f"\ntiling of {operator.table}{workspace}:")
            fields = " ".join(f"{name}={shown(value)}" for name, value in operator.tiling.items())
            print(textwrap.fill(fields, 100, initial_indent="  ", subsequent_indent="  "))
    print_warnings(answer.warnings)


def _margin(filling: Filling) -> str:
    used, budget, spare = filling
    return f"{used:,} of {budget:,} bytes used, " + (f"{spare:,} spare" if spare >= 0 else f"over by {-spare:,}")


def _cause(answer: Fit) -> str:
    if answer.binds:
        return f"; {listed(answer.binds)} {'bind' if answer.fits else 'overflow'}{'s' * (len(answer.binds) == 1)}"
    fractions = {name: used / max(budget, 1) for name, (used, budget, _) in answer.memories.items()}
    return f"; {max(fractions, key=fractions.__getitem__)} is the fullest" if answer.fits and fractions else ""


def _print_memory(answer: Fit, memory: str, is_first: bool) -> None:
    """What shares its bytes with something larger has no ink, and no part of the bar."""
    filling, inks = answer.memories[memory], itertools.cycle(_INKS)
    lines: list[tuple[str, int | None, tuple[str, str] | None]] = []
    for share in (each for each in answer.shares if each.memory == memory):
        label = f"scratch of {share.name} ({share.use})" if share.use else share.name
        ink = None if not share.counted else ("▒", "yellow") if share.use else next(inks)
        lines.append((f"{label}, in phase {printable(share.phase)}" if share.phase else label, share.bytes, ink))
    lines += [("reserve", answer.reserve_bytes, ("░", "magenta"))] if is_first and answer.reserve_bytes else []
    lines.append(("spare", max(filling.spare_bytes, 0), ("·", "green")))
    lines += [(_KEPT_BACK[cause], size, None) for cause, size in answer.kept_back.items() if is_first]
    rows = [
        [
            f"{_drawable(ink[0]) if ink else ' '} {label}",
            "refused" if size is None else f"{size:,}",
            f"{size / max(filling.budget_bytes, 1):.1%}" if ink and size is not None else "",
        ]
        for label, size, ink in lines
    ]
    print_table(["", "bytes", "of budget"], rows, numeric=(1, 2))
    _print_bar([(size, *ink) for _, size, ink in lines if ink and size], filling)


def _drawable(ink: str) -> str:
    return ink if console().encoding.startswith("utf") else dict(zip("█▓▒░·", "#=%+.", strict=True))[ink]


def _print_bar(shares: list[tuple[int, str, str]], filling: Filling) -> None:
    from rich.text import Text

    scale = _BAR_WIDTH / max(filling.used_bytes, filling.budget_bytes, 1)
    bar, reached = Text(), 0
    for size, ink, colour in shares:
        reached += size
        bar.append(_drawable(ink) * (round(reached * scale) - len(bar)), colour)
    end = round(filling.budget_bytes * scale)
    overflow = bar[end:] if end < len(bar) else Text()
    overflow.stylize("red")
    console().print(Text.assemble("\n|", bar[:end], "|", overflow, "\n"))
