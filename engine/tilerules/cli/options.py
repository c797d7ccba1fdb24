"""Arguments that several commands share."""

import argparse
from collections.abc import Iterable, Mapping

from ..api.ruleset import RuleSet
from ..errors import InputError, quoted
from ..hardware.targets import Target
from ..tools import is_fact


def add_common(parser: argparse.ArgumentParser) -> None:
    add_rules(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules", action="append", default=[], metavar="PATH", help="an overlay file or folder; repeatable"
    )


def add_call(parser: argparse.ArgumentParser, arch_help: str) -> None:
    parser.add_argument("table", help="such as softmax.size; `tilerules list` shows them")
    parser.add_argument(
        "inputs", nargs="*", metavar="NAME=VALUE", help="such as shape=8x1024 dtype=fp16 chip.vector_cores=32"
    )
    parser.add_argument("--arch", action="append", default=[], help=arch_help)
    parser.add_argument("--strict", action="store_true", help="treat warnings as errors")
    add_as_vendor(parser)


def add_as_vendor(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--as-vendor", action="store_true", help="give the vendor's numbers, with a warning where they are unsafe"
    )


def seconds(text: str) -> float:
    if not 0 < float(text) < 1e6:
        raise argparse.ArgumentTypeError("give a number of seconds above 0")
    return float(text)


def assignment_lists(words: Iterable[str]) -> dict[str, list[str]]:
    given: dict[str, list[str]] = {}
    name = ""
    for word in words:
        if "=" not in word and name and given[name][-1].endswith(","):  # the shell split `[8, 1024]` at the space
            given[name][-1] += word
            continue
        name, equals, value = word.partition("=")
        if not equals:
            raise InputError(f"{quoted(word)} is not an input; write NAME=VALUE, such as shape=8x1024")
        name = name.strip().replace("-", "_")
        if name in ("arch", "strict"):
            raise InputError(f"{name} is an option, not an input; write --{name}")
        given.setdefault(name, []).append(value)
    return given


def assignments(words: Iterable[str]) -> dict[str, str]:
    given = assignment_lists(words)
    for name, values in given.items():
        if len(values) > 1:
            raise InputError(f"{name} is given twice; keep one, or use `tilerules sweep`")
    return {name: value for name, (value,) in given.items()}


def with_facts(rules: RuleSet, arch: str | None, given: Mapping[str, str]) -> tuple[Target | None, dict[str, str]]:
    """The target with the facts among `given`, such as chip.vector_cores=32, and the inputs that are left."""
    hardware, facts = rules.library.hardware, {name: value for name, value in given.items() if is_fact(name)}
    target = None if arch is None else hardware.target(arch)
    inputs = {name: value for name, value in given.items() if name not in facts}
    return hardware.with_facts(target, facts) if target and facts else target, inputs


def architectures(typed: Iterable[str], rules: RuleSet, table: str | None) -> list[str]:
    """`--arch` may be repeated or hold commas; `all` is every architecture that the table exists on."""
    names = [name.strip() for word in typed for name in word.split(",")]
    expanded = [arch for name in names for arch in (rules.architectures(table) if name.lower() == "all" else [name])]
    return list(dict.fromkeys(expanded))
