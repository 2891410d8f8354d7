"""Six panels inside one figure, which a browser paints far sooner than six figures.

Panel (column, row) fills most of the unit square there. Row 0 is at the top, and each panel on the
diagonal shows one parameter alone.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from occurrence.arrays import Floats
from occurrence.fitting import LABELS, PARAMETERS

from .axes import Limits
from .plot import Columns

X_RANGE, Y_RANGE = (-0.6, 2.97), (-0.4, 2.97)
_SIDE = 0.93
_SIZE = len(PARAMETERS)
_PANELS = [(x, y) for column, x in enumerate(PARAMETERS) for y in PARAMETERS[column:]]

Curve = tuple[ArrayLike, ArrayLike]


@dataclass(frozen=True)
class Panels:
    """Turns parameter values into places in the figure, given each parameter's `limits`."""

    limits: Mapping[str, Limits]

    def across(self, name: str, values: ArrayLike) -> Floats:
        return PARAMETERS.index(name) + _SIDE * self._share(name, values)

    def up(self, name: str, values: ArrayLike) -> Floats:
        return self.above(name, self._share(name, values))

    def above(self, name: str, share: ArrayLike) -> Floats:
        """The height that is `share` of the way up the row of `name`."""
        height: Floats = _SIZE - 1 - PARAMETERS.index(name) + _SIDE * np.asarray(share, dtype=float)
        return height

    def holds(self, name: str, values: ArrayLike) -> Floats:
        """`values`, with NaN for those beyond the limits."""
        low, high = self.limits[name]
        values = np.asarray(values, dtype=float)
        return np.where((values >= low) & (values <= high), values, np.nan)

    def axis_layers(self) -> dict[str, Columns]:
        """The frames, grid lines, tick labels and axis titles."""
        frames, grid = [], []
        for x, y in _PANELS:
            (left, right), (bottom, top) = self.across(x, self.limits[x]), self.above(y, (0, 1))
            frames.append(([left, left, right], [top, bottom, bottom]))
            grid += [([at, at], [bottom, top]) for at in self.across(x, self._ticks(x))]
            if x != y:
                grid += [([left, right], [at, at]) for at in self.up(y, self._ticks(y))]
        x_ticks = [(n, tick) for n in PARAMETERS for tick in self._ticks(n)]
        y_ticks = [(n, tick) for n, tick in x_ticks if n != PARAMETERS[0]]
        return {
            "grid": joined(grid),
            "frames": joined(frames),
            "x ticks": _words((self.across(n, t), 0, _tick_text(t)) for n, t in x_ticks),
            "y ticks": _words((0, self.up(n, t), _tick_text(t)) for n, t in y_ticks),
            "x titles": _words((i + _SIDE / 2, 0, LABELS[n]) for i, n in enumerate(PARAMETERS)),
            "y titles": _words((0, self.above(n, 0.5), LABELS[n][-1]) for n in PARAMETERS[1:]),
        }

    def _share(self, name: str, values: ArrayLike) -> Floats:
        share: Floats = np.interp(np.asarray(values, dtype=float), self.limits[name], (0, 1))
        return share

    def _ticks(self, name: str) -> list[float]:
        """The fewest round ticks that show the scale.

        None is near an end of the axis, where its label would run into the next panel's.
        """
        low, high = self.limits[name]
        margin, decade = 0.07 * (high - low), 10.0 ** math.floor(math.log10(high - low))
        for step in decade * np.array([5, 2, 1, 0.5, 0.25]):
            first, last = math.ceil((low + margin) / step), math.floor((high - margin) / step)
            if last > first:
                break
        ticks = [index * float(step) for index in range(first, last + 1)]
        crowded = sum(len(_tick_text(tick)) for tick in ticks) > 10
        return [ticks[0], ticks[-1]] if crowded else ticks


def joined(curves: Iterable[Curve]) -> Columns:
    """Several curves as one layer, with a break after each."""
    xs, ys = zip(*curves, strict=True)
    return {
        name: np.concatenate([piece for part in parts for piece in (part, [np.nan])])
        for name, parts in (("x", xs), ("y", ys))
    }


def _words(placed: Iterable[tuple[ArrayLike, ArrayLike, str]]) -> Columns:
    return dict(zip(("x", "y", "text"), zip(*placed, strict=True), strict=True))


def _tick_text(value: float) -> str:
    return f"{value:.6g}".replace("-", "−")
