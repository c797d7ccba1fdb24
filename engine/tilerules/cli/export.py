"""Write tables as a C++17 header that needs only the standard library."""

import argparse
import os
import sys
from pathlib import Path

from ..api.ruleset import load
from ..errors import InputError
from ..tools.export.exporter import NAMESPACE, header_of
from .options import add_rules, architectures
from .output import print_warnings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tables", nargs="+", metavar="TABLE", help="such as softmax.size; `tilerules list` shows them")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="the header; default: the standard output")
    parser.add_argument(
        "--arch", action="append", default=[], help="only this architecture, or this chip's; repeatable"
    )
    parser.add_argument("--namespace", default=NAMESPACE, help="in place of %(default)s")
    parser.add_argument("--structs", type=Path, metavar="FILE", help="also write the tiling structs alone, for kernels")
    parser.add_argument("--tests", type=Path, metavar="FILE", help="also write a program that runs the examples")
    parser.add_argument("--check", action="store_true", help="write nothing, and exit with 1 if a file is stale")
    add_rules(parser)


def run(options: argparse.Namespace) -> int:
    paths = [path for path in (options.output, options.structs, options.tests) if path]
    if options.tests and not options.output:
        raise InputError("the program of --tests includes the header; name that with -o FILE")
    if options.check and not paths:
        raise InputError("--check compares files; name the header with -o FILE")
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError("-o, --structs and --tests each write a file of their own; give them different names")
    if rule_file := next((path for path in paths if path.suffix.lower() in (".yaml", ".yml")), None):
        raise InputError(f"{rule_file} would be overwritten with C++; give rule files with --rules")
    rules = load(*options.rules)
    archs = architectures(options.arch, rules, None)
    header = header_of(options.tables, archs, rules, options.namespace)
    texts = {options.output: header.text()} if options.output else {}
    if options.structs:
        texts[options.structs] = header.structs()
    if options.tests:
        from ..tools.export.examples import examples_program

        include = Path(os.path.relpath(options.output, options.tests.parent)).as_posix()
        texts[options.tests] = examples_program(header, include)
        print_warnings(
            f"{each.table.name} has no examples, so {options.tests} tests nothing of it; add some under `examples`"
            for each in header.interfaces
            if not header.library.examples(each.table)
        )
    if not paths:
        sys.stdout.buffer.write(header.text().encode())
    stale = [path for path, text in texts.items() if not _holds(path, text)]
    for path in stale if options.check else ():
        print(f"{path} is {'stale' if path.exists() else 'missing'}; run this command without --check")
    for path, text in () if options.check else texts.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    return int(options.check and bool(stale))


def _holds(path: Path, text: str) -> bool:
    """Git may have checked it out with other line ends."""
    return path.is_file() and path.read_text(encoding="utf-8-sig", errors="replace") == text
