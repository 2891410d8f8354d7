"""Figures and drawings as the browser receives them."""

import hashlib
from binascii import b2a_base64
from functools import cache
from typing import Any

import numpy as np
from bokeh.embed import json_item

from .axes import Limits
from .figure import build_figure
from .palette import Colour
from .plot import Columns, Drawing, Plot

FIGURES: dict[str, dict[str, Any]] = {}
"""Bokeh's JSON for each plot so far, by `figure_key`. A site comes with them ready made."""

_DARK = {colour.light: colour.dark for colour in Colour}
_EMPTY: Columns = {}
_Packed = list[Any] | tuple[bytes, tuple[int, ...]]


class PlotFeed:
    """Remembers what one browser has been sent, and sends only what it lacks."""

    def __init__(self) -> None:
        self._plots: set[Plot] = set()
        self._sent: dict[str, _SentPlot | str] = {}

    @np.errstate(over="ignore")  # a typed guess that overflows 32 bits is off the plot anyway
    def changes(self, drawings: dict[str, Drawing]) -> dict[str, Any]:
        """`figures` that are new to the browser, and the changed parts of `plots`, by element."""
        figures, plots, before = {}, {}, self._sent
        self._sent = {}
        for element, drawing in drawings.items():
            plot, sent, parts = drawing.plot, before.get(element), {}
            if drawing.svg:
                self._sent[element] = drawing.svg
                if drawing.svg != sent:
                    plots[element] = {"svg": drawing.svg}
                continue
            if not isinstance(sent, _SentPlot) or sent.plot is not plot:
                sent, parts = _SentPlot(plot), {"figure": figure_key(plot)}
            self._sent[element] = sent
            if parts := parts | sent.changes(drawing):
                plots[element] = parts
            if plot not in self._plots:
                self._plots.add(plot)
                figures[figure_key(plot)] = figure_json(plot)
        # Figures are built in the light theme, and the browser swaps their colours.
        return {"figures": figures, "plots": plots} | ({"dark": _DARK} if figures else {})


class _SentPlot:
    """The axes and layers that have been sent to the browser for one plot element."""

    def __init__(self, plot: Plot) -> None:
        self.plot = plot
        self._limits: dict[str, Limits] = {}
        self._layers: dict[str, Columns] = {}
        self._packed: dict[str, dict[str, _Packed]] = {}

    def changes(self, drawing: Drawing) -> dict[str, Any]:
        parts: dict[str, Any] = {}
        for name, limits, axis in (("x", drawing.x, self.plot.x), ("y", drawing.y, self.plot.y)):
            start, end = limits = float(limits[0]), float(limits[1])
            if limits != self._limits.get(name):
                self._limits[name] = limits
                ticks = axis.ticks(limits) if axis else []
                parts[name] = {"start": start, "end": end, "ticks": ticks}
        for name in self.plot.layers:
            columns, before = drawing.layers.get(name, _EMPTY), self._layers.get(name)
            if columns is not before:  # a plot may reuse a layer that it has drawn before
                self._layers[name] = columns
                if (changed := self._changed_columns(name, columns, before)) is not None:
                    parts[f"layer:{name}"] = changed
        return parts

    def _changed_columns(self, name: str, now: Columns, before: Columns | None) -> Columns | None:
        """The layer's columns, with `None` in place of each one that the browser already has.

        If no column has changed, the result itself is `None`.
        """
        sent = self._packed.setdefault(name, {})
        columns: dict[str, Any] = dict.fromkeys(now)
        changed = before is None or len(now) != len(sent)
        for key, values in now.items():
            if not (before and values is before.get(key) and _is_read_only(values)):
                packed = _packed(values)
                if packed != sent.get(key):
                    sent[key], columns[key], changed = packed, _encoded(packed), True
        if len(sent) != len(now):
            self._packed[name] = {key: sent[key] for key in now}
        return columns if changed else None


@cache
def figure_key(plot: Plot) -> str:
    """A name for all that the plot's figure is built from, which is the same in every process."""
    recipe = repr((plot.x, plot.y, plot.layers, plot.backdrop))
    return hashlib.sha256(recipe.encode()).hexdigest()[:12]


def figure_json(plot: Plot) -> dict[str, Any]:
    if (key := figure_key(plot)) not in FIGURES:
        # Bokeh adds the definitions of Panel's own models, which no figure uses.
        FIGURES[key] = {**json_item(build_figure(plot))["doc"], "defs": []}
    return FIGURES[key]


def _is_read_only(values: Any) -> bool:
    return isinstance(values, np.ndarray) and not values.flags.writeable


def _packed(values: Any) -> _Packed:
    """A column in a form that is quick to compare with the one that was last sent."""
    array = np.asarray(values)
    if array.dtype.kind in "UO":
        return list(array.tolist())
    return array.astype("<f4").tobytes(), array.shape


def _encoded(column: _Packed) -> Any:
    """Text is a list, numbers are base64 of 32-bit floats, and an image also has its shape."""
    if isinstance(column, list):
        return column
    numbers, shape = b2a_base64(column[0], newline=False).decode(), column[1]
    return numbers if len(shape) == 1 else {"image": numbers, "shape": shape}
