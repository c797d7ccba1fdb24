"""Printing that several commands share. rich is imported only where it draws something."""

import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ..errors import printable
from ..tools import Progress

_UNWRAPPED = 10_000
_PATIENCE_SECONDS = 0.3


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)


def console() -> Any:
    from rich.console import Console

    # Markup is off so that users' text stays text; a pipe gets whole lines.
    return Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else _UNWRAPPED)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], numeric: Iterable[int] = ()) -> None:
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    right = set(numeric)
    for index, heading in enumerate(headings):
        table.add_column(printable(heading), justify="right" if index in right else "left", overflow="fold")
    for row in rows:
        table.add_row(*(printable(str(cell)) for cell in row))
    screen = console()
    with screen.capture() as drawn:
        screen.print(table)
    print("\n".join(line.rstrip() for line in drawn.get().splitlines()))


@contextmanager
def progress(label: str, hidden: bool = False) -> Iterator[Progress]:
    """Yields `update(done, total)`. The bar shows on a terminal only, once a run proves long, and goes at its end."""
    started = time.monotonic()
    wanted = sys.stderr.isatty() and not hidden
    bar: Any = None

    def update(done: int, total: int | None) -> None:
        nonlocal bar
        if wanted and bar is None and time.monotonic() - started > _PATIENCE_SECONDS:
            from rich.console import Console
            from rich.progress import MofNCompleteColumn
            from rich.progress import Progress as Bar

            columns = *Bar.get_default_columns(), MofNCompleteColumn()
            bar = Bar(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
            bar.add_task(label, total=total)
            bar.start()
        if bar is not None:
            bar.update(bar.task_ids[0], completed=done, total=total)

    try:
        yield update
    finally:
        if bar is not None:
            bar.stop()
