"""The command line. All printing lives in this package."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

from .. import __version__
from ..errors import Error, printable, suggestion

# Each command is a module with `add_arguments` and `run`, imported only when it is used.
COMMANDS = {
    "calc": ("calc", "work out a table's outputs"),
    "explain": ("explain", "show the rows that fired, and each formula with its numbers"),
    "list": ("listing", "find tables by their names or the vendor's"),
    "show": ("show", "describe a table's inputs, outputs and architectures"),
    "chips": ("chips", "list chips with their UB sizes and core counts"),
    "fit": ("fit", "find the largest tile that fits the on-chip memories"),
    "sweep": ("sweep", "run a table over ranges, lists or a CSV of cases"),
    "check": ("check", "find mistakes in rule files"),
    "diff": ("diff", "review a rule change by its effect"),
    "export": ("export", "write tables as a C++ header"),
    "new-arch": ("new_arch", "print an overlay that adds an architecture"),
}

# 1 is a command's own verdict, such as "changed", so no failure may end with it.
_REFUSED, _CRASHED, _INTERRUPTED, _PIPE_CLOSED = 2, 70, 130, 141

atexit.register(gc.freeze)  # else Python searches all that a command has made for garbage, as it exits


def main(argv: Sequence[str] | None = None) -> int:
    try:
        if sys.stdout is None:
            return _fail(_REFUSED, "the standard output is closed; send it to a file, or to /dev/null")
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except Error as error:
        return _fail(_REFUSED, str(error))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return _ended(_PIPE_CLOSED)
    except OSError as error:
        place = f"cannot use {error.filename}" if error.filename else "cannot write the output or read the input"
        return _fail(_REFUSED, f"{place}: {error.strerror or error}")
    except MemoryError:
        return _fail(_CRASHED, "tilerules ran out of memory; give it fewer or smaller files")
    except Exception as error:
        if sys.flags.dev_mode:
            sys.excepthook(type(error), error, error.__traceback__)
        return _fail(
            _CRASHED,
            f"tilerules stopped on a fault of its own ({type(error).__name__}: {printable(str(error))}); "
            "please report it, with the traceback that PYTHONDEVMODE=1 adds",
        )


def _fail(status: int, message: str) -> int:
    with suppress(OSError):
        print(f"error: {message}", file=sys.stderr)
    return _ended(status)


def _ended(status: int) -> int:
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again as it exits, and replace the status
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return status


def _run(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in COMMANDS:
        return _without_command(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a rule's text may be outside the terminal's encoding
    module, about = COMMANDS[arguments[0]]
    command = import_module(f".{module}", __name__)
    parser = argparse.ArgumentParser(prog=f"tilerules {arguments[0]}", description=command.__doc__ or about)
    for action in (None, "store_const"):
        parser.register("action", action, _Once)
    command.add_arguments(parser)
    given: dict[str, object] = {}
    options = parser.parse_intermixed_args(arguments[1:], argparse.Namespace(given_once=given))
    if getattr(options, "json", False) and given.get("format", "json") not in ("json", "jsonl"):
        parser.error(f"--json and --format {given['format']} ask for different formats; keep one")
    status: int = command.run(options)
    return status


class _Once(argparse.Action):
    """Takes the place of argparse's usual action, under which the last of two values wins in silence."""

    def __init__(self, option_strings: list[str], dest: str, **settings: Any) -> None:
        if "const" in settings:
            settings["nargs"] = 0
        super().__init__(option_strings, dest, **settings)

    def __call__(self, parser: Any, options: argparse.Namespace, value: Any, option_string: str | None = None) -> None:
        value = self.const if self.nargs == 0 else value
        if option_string and (first := options.given_once.setdefault(self.dest, value)) != value:
            parser.error(f"{option_string} is given twice, as {first} and as {value}; keep one")
        setattr(options, self.dest, value)


def _without_command(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="tilerules",
        usage="tilerules COMMAND [...]",
        description="On-chip memory sizes and tilings for Ascend NPU operators.\n\ncommands:\n"
        + "\n".join(f"  {name:10}{about}" for name, (_, about) in COMMANDS.items()),
        epilog="example:\n  tilerules calc softmax.size --arch Ascend910B1 shape=8x1024 dtype=fp16",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    parser.add_argument("--json", action="store_true", help="with --version, print it as JSON")
    if arguments and not arguments[0].startswith("-"):
        parser.error(f"unknown command {arguments[0]!r}; {suggestion(arguments[0], COMMANDS)}")
    options, others = parser.parse_known_args(arguments)
    if others:
        parser.error("options go after the command, as in `tilerules calc TABLE --rules PATH`")
    if options.version:
        print(f'{{"version": "{__version__}"}}' if options.json else f"tilerules {__version__}")
        return 0
    parser.print_help(sys.stderr)
    return 2
