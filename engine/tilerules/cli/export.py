"""Write tables as a C++17 header that needs only the standard library."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from ..api.ruleset import load
from ..backends.cpp.glue import Glue
from ..backends.cpp.header import NOTICE
from ..errors import InputError
from ..tools.export.examples import examples_program, untested
from ..tools.export.exporter import NAMESPACE, header_of
from ..tools.files import write_whole
from .options import add_as_vendor, add_rules, architectures
from .output import print_warnings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tables", nargs="+", metavar="TABLE", help="such as softmax.size; `tilerules list` shows them")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="the header; default: the standard output")
    parser.add_argument(
        "--arch", action="append", default=[], help="only this architecture, or this chip's; repeatable"
    )
    parser.add_argument("--namespace", default=NAMESPACE, help="in place of %(default)s")
    parser.add_argument("--gert", type=Path, metavar="FILE", help="also write the function for gert::TilingContext")
    parser.add_argument("--structs", type=Path, metavar="FILE", help="also write the tiling structs alone, for kernels")
    parser.add_argument("--tests", type=Path, metavar="FILE", help="also write a program that runs the examples")
    parser.add_argument("--check", action="store_true", help="write nothing, and exit with 1 if a file is stale")
    add_as_vendor(parser)
    add_rules(parser)


def run(options: argparse.Namespace) -> int:
    paths = [path for path in (options.output, options.gert, options.structs, options.tests) if path]
    if (options.tests or options.gert) and not options.output:
        raise InputError(
            f"the file of --{'gert' if options.gert else 'tests'} includes the header; name that with -o FILE"
        )
    if options.check and not paths:
        raise InputError("--check compares files; name the header with -o FILE")
    _check_targets(paths)
    rules = load(*options.rules)
    archs = architectures(options.arch, rules, None)
    header = header_of(options.tables, archs, rules, options.namespace, options.as_vendor)
    texts = {options.output: header.text()} if options.output else {}
    if options.gert:
        glue = Glue(header)
        texts[options.gert] = glue.text(_path_to(options.output, options.gert))
        print_warnings(glue.warnings)
    if options.structs:
        texts[options.structs] = header.structs()
    if options.tests:
        texts[options.tests] = examples_program(header, _path_to(options.output, options.tests))
        print_warnings(untested(header, str(options.tests)))
    if not paths:
        sys.stdout.buffer.write(header.text().encode())
    if not options.check:
        write_whole({path: text.encode() for path, text in texts.items()})
        return 0
    stale = [path for path, text in texts.items() if _text(path) != text]
    for path in stale:
        print(f"{path} is {'stale' if path.exists() else 'missing'}; run this command without --check")
    return int(bool(stale))


def _check_targets(paths: Sequence[Path]) -> None:
    if len({os.path.realpath(path) for path in paths}) < len(paths):
        raise InputError("-o, --gert, --structs and --tests each write a file of their own; give them different names")
    for path in paths:
        if path.suffix.lower() in (".yaml", ".yml"):
            raise InputError(f"{path} would be overwritten with C++; give rule files with --rules")
        if (opening := _text(path, 1 << 16)) and NOTICE not in opening.split("\n")[:2]:
            what = f"{path} links to {os.path.realpath(path)}, which" if path.is_symlink() else str(path)
            raise InputError(f"{what} was not written by `tilerules export`; choose another name, or delete it first")


def _text(path: Path, most: int = -1) -> str:
    """Git may have checked it out with other line ends."""
    if not path.is_file():
        return ""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(most)


def _path_to(header: Path, includer: Path) -> str:
    return Path(os.path.relpath(header, includer.parent)).as_posix()
