"""Find the largest tile whose buffers and scratch fit UB, or check a fixed plan. Exits 1 if it does not fit."""

import argparse
import textwrap

from .. import limits
from ..api.ruleset import load
from ..backends.result import shown
from ..tools.fit.fitting import Fit, solve, tile_text
from ..tools.fit.plan import Plan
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
    for arch in [*architectures(options.arch, rules, None)] if options.arch else (None,):
        with progress("searching") as update:
            answers[arch] = solve(plan, arch, options.ub_bytes, given, options.strict, options.time_limit, update)
    if options.json:
        by_arch = {arch: answer.as_dict() for arch, answer in answers.items()}
        print_json(by_arch if len(by_arch) > 1 else by_arch.popitem()[1])
    else:
        for index, answer in enumerate(answers.values()):
            print(end="\n" if index else "")
            _print_answer(answer)
    return 0 if all(answer.fits for answer in answers.values()) else 1


def _print_answer(answer: Fit) -> None:
    tile = tile_text(answer.tile or {})
    verdict = (
        f"{tile or 'the plan'} fits"
        if answer.fits
        else "no tile fits"
        if answer.tile is None
        else "the plan does not fit"
    )
    margin = f"{answer.spare_bytes:,} spare" if answer.spare_bytes >= 0 else f"over by {-answer.spare_bytes:,}"
    print(f"{answer.arch}: {verdict}; {answer.used_bytes:,} of {answer.ub_bytes:,} bytes used, {margin}\n")
    shares = [(name, size, *_INKS[index % 2]) for index, (name, size) in enumerate(answer.buffers.items())]
    shares.append(("scratch", answer.scratch_bytes, "▒", "yellow"))
    shares += [("reserve", answer.reserve_bytes, "░", "magenta")] if answer.reserve_bytes else []
    shares.append(("spare", max(answer.spare_bytes, 0), "·", "green"))
    rows = []
    for name, size, ink, colour in shares:
        rows.append([f"{_drawable(ink)} {name}", f"{size:,}", f"{size / max(answer.ub_bytes, 1):.1%}"])
        for operator in answer.scratch if colour == "yellow" else ():
            need = "refused" if operator.bytes is None else f"{operator.bytes:,}"
            rows.append([f"    {operator.table} ({operator.use})", need, ""])
    rows += [[f"  {_KEPT_BACK[cause]}", f"{size:,}", ""] for cause, size in answer.kept_back.items()]
    print_table(["", "bytes", "of budget"], rows, numeric=(1, 2))
    _print_bar(shares, answer)
    for operator in answer.scratch:
        if operator.bytes and operator.bytes != operator.asked_bytes:
            asks = f"{operator.table} asks for {operator.asked_bytes:,} bytes"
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


def _drawable(ink: str) -> str:
    return ink if console().encoding.startswith("utf") else dict(zip("█▓▒░·", "#=%+.", strict=True))[ink]


def _print_bar(shares: list[tuple[str, int, str, str]], answer: Fit) -> None:
    from rich.text import Text

    scale = _BAR_WIDTH / max(answer.used_bytes, answer.ub_bytes, 1)
    bar, reached = Text(), 0
    for _, size, ink, colour in shares:
        reached += size
        bar.append(_drawable(ink) * (round(reached * scale) - len(bar)), colour)
    end = round(answer.ub_bytes * scale)
    overflow = bar[end:] if end < len(bar) else Text()
    overflow.stylize("red")
    console().print(Text.assemble("\n|", bar[:end], "|", overflow, "\n"))
