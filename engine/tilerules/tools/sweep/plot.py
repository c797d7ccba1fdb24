"""Draws a sweep: sizes against one input, for each architecture, with a chart for each memory."""

import io
import itertools
import math
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...backends.columns import flat
from ...errors import InputError, listed, suggestion
from ...hardware.memories import Memory
from ...layout.budget import default_budget
from ...loading.model import FLOAT, INT, SHAPE
from ...resolve.literals import read_float, read_int
from ..commands import as_typed
from ..files import write_whole
from .grid import read_axes
from .subjects import Panel
from .sweep import Sweep, SweepRow

MOST_POINTS = 100_000
_MOST_LINES = 24
_FORMATS = (".png", ".svg", ".pdf")
_STYLES = ("-", "--", "-.", ":")

Series = dict[str, list[tuple[int, dict[str, float]]]]  # by label: each x, with the figures there


class Plot:
    """Collects the rows as they stream past. The one number that varies becomes the x axis."""

    def __init__(self, sweep: Sweep, path: str, x: str | None) -> None:
        try:
            from matplotlib.figure import Figure
        except ImportError:
            raise InputError('--plot needs matplotlib; in the tilerules checkout, run pip install ".[plot]"') from None
        self._sweep, self._path, self._x = sweep, Path(path), x
        self._panels = sweep.subject.panels
        self._outputs = [name for panel in self._panels for name in panel.outputs]
        if not self._outputs:
            raise InputError(f"{sweep.subject.name} gives no size in bytes to draw; plot a .size table")
        if self._path.suffix.lower() not in _FORMATS or not self._path.parent.is_dir():
            raise InputError(
                f"cannot write a plot to {path}; name a {listed(_FORMATS, 'or')} file in a folder that exists"
            )
        self._check_count(sweep.count or 0)
        self._figure = Figure(figsize=(8, 2.7 + 1.8 * len(self._panels)), dpi=110, layout="constrained")
        self._points: list[tuple[dict[str, Any], dict[str, float]]] = []

    def _check_count(self, count: int) -> None:
        if count > MOST_POINTS:
            raise InputError(f"the plot is over the limit of {MOST_POINTS} rows; add a step, as in 1..4096:16")

    def add(self, row: SweepRow) -> None:
        self._check_count(len(self._points) + 1)
        try:
            figures = flat(row.result.as_dict()) if row.result else {}
            sizes = {name: figures.get(name, math.nan) for name in self._outputs}
            self._points.append((self._coordinates(row), sizes))
        except InputError:
            return  # a row that cannot be read is already reported in place, and has no place on the axis

    def _coordinates(self, row: SweepRow) -> dict[str, Any]:
        found: dict[str, Any] = {}
        inputs = self._sweep.inputs
        for name, cell in zip(self._sweep.columns, row.cells, strict=True):
            kind = inputs[name].kind if name in inputs and cell != "" else None
            if kind == SHAPE and inputs[name].is_list:
                items = read_axes(inputs[name], cell)
                found |= {f"sum({name})": sum(items), f"len({name})": len(items)}
            elif kind == SHAPE:
                found |= {f"{name}[{index}]": axis for index, axis in enumerate(read_axes(inputs[name], cell))}
            elif kind in (INT, FLOAT):
                found[name] = (
                    read_int(name, cell, signed=True) if kind == INT else float(f"{read_float(name, cell):.7g}")
                )
            elif kind or name == "arch":
                found[name] = cell
        return found

    def save(self) -> None:
        names = dict.fromkeys(name for point, _ in self._points for name in point)
        spread = {name: {point.get(name) for point, _ in self._points} for name in names}
        numeric = [name for name, values in spread.items() if all(type(value) in (int, float) for value in values)]
        x = self._x or max(numeric, key=lambda name: len(spread[name]), default=None)
        if x is None or (not self._x and len(spread[x]) < 2):
            raise InputError("nothing to plot against; give one input a range, as in shape=1..64x1024")
        if x not in numeric:
            raise InputError(f"cannot plot against {x}; {suggestion(x, numeric)}")
        legend = [name for name in names if name != x and (name == "arch" or len(spread[name]) > 1)]
        series: Series = {}
        for point, sizes in self._points:
            label = ", ".join(str(point[n]) if n == "arch" else f"{n}={point.get(n)}" for n in legend)
            series.setdefault(label, []).append((point[x], sizes))
        if len(series) > _MOST_LINES:
            raise InputError(f"{len(series)} lines are over the limit of {_MOST_LINES}; vary fewer inputs beside {x}")
        fixed = ", ".join(f"{n}={as_typed(*spread[n])}" for n in names if n != x and n not in legend)
        self._draw(series, x, fixed, sorted(map(str, spread["arch"])))

    def _draw(self, series: Series, x: str, fixed: str, archs: list[str]) -> None:
        charts, name = (
            self._figure.subplots(len(self._panels), sharex=True, squeeze=False)[:, 0],
            self._sweep.subject.name,
        )
        for axes, panel in zip(charts, self._panels, strict=True):
            _draw_lines(axes, panel, series)
            for number, (size, names) in enumerate(sorted(self._room(panel.memory, archs).items())[::-1]):
                axes.axhline(size / 1024, color="0.35", linestyle=":", linewidth=1.2)
                text = _literal(f"usable {panel.memory and panel.memory.name} of {listed(names)}: {size / 1024:g} KiB")
                side = ("bottom", "top")[number % 2]  # so that close lines keep their words apart
                axes.text(0.01, size / 1024, text, transform=axes.get_yaxis_transform(), va=side, fontsize=8)
            axes.set_ylabel(_literal(panel.label + " (KiB)" * panel.in_bytes))
            axes.set_ylim(0, axes.get_ylim()[1] * 1.1)
            axes.grid(alpha=0.25)
        charts[0].set_title(_literal(f"{name}  ({fixed})" if fixed else name))
        charts[-1].set_xlabel(x)
        lines = {line.get_label(): line for axes in charts for line in axes.get_legend_handles_labels()[0]}
        columns = min(len(lines), max(len(series), 2), 3)
        self._figure.legend(
            handles=lines.values(), loc="outside lower center", ncols=columns, fontsize=8, frameon=False
        )
        self._figure.savefig(drawn := io.BytesIO(), format=self._path.suffix[1:].lower())
        write_whole({self._path: drawn.getvalue()})

    def _room(self, memory: Memory | None, archs: list[str]) -> dict[int, list[str]]:
        """Nothing for a chip that is not described, or whose facts the sweep replaces."""
        sizes: dict[int, list[str]] = {}
        hardware = self._sweep.rules.library.hardware
        for arch in archs if memory and not self._sweep.facts else ():
            with suppress(InputError):
                size = default_budget(hardware, hardware.target(arch), memory)
                sizes.setdefault(size, []).append(arch)
        return sizes


def _draw_lines(axes: Any, panel: Panel, series: Series) -> None:
    unit = 1024 if panel.in_bytes else 1
    for number, (label, points) in enumerate(series.items()):
        points.sort(key=lambda point: point[0])
        lines = {name: [figures[name] / unit for _, figures in points] for name in panel.outputs}
        same = len({*map(repr, lines.values())}) == 1
        # Earlier lines are wider, so that lines which coincide all stay in sight.
        width = 1.2 + 1.3 * (len(series) - 1 - number) / max(len(series) - 1, 1)
        for output, style in zip(panel.outputs[: 1 if same else None], itertools.cycle(_STYLES)):
            name = _literal(label if same else f"{label} {output.rpartition('.')[2]}")
            axes.plot([at for at, _ in points], lines[output], style, color=f"C{number}", linewidth=width, label=name)


def _literal(text: str) -> str:
    """matplotlib reads text between dollar signs as a formula."""
    return text.replace("$", r"\$")
