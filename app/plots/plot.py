"""What every plot shares: fixed layers, and a `Drawing` of them for each result."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .axes import Axis, Limits
from .marks import Mark, Rule
from .palette import Colour

Columns = Mapping[str, Any]

GUESS = Rule(Colour.PINK, "Your guess", width=3)


class Plot:
    """A figure that is built once, from `x`, `y` and `marks` (bottom layer first).

    A subclass adds `update(result)`, which returns a `Drawing`. It keeps no state, so one instance
    serves every student. An axis of `None` is not drawn.
    """

    title: str
    x: Axis | None
    y: Axis | None
    marks: Mapping[str, Mark]
    backdrop: tuple[str, ...] = ()
    """The bottom layers, if they are costly and seldom change. Like the axes, they are painted on
    a canvas of their own, which the other layers' changes leave alone."""

    @cached_property
    def layers(self) -> Mapping[str, Mark]:
        """The marks, and over them the student's guess, which any plot can be asked to show."""
        return {**self.marks, "guess": GUESS}


@dataclass(frozen=True, eq=False)
class Drawing:
    """One state of a plot: the data of each layer that is shown, and a summary in words.

    `labels` replaces legend labels, by layer. A `note` is printed beside the legend.
    """

    plot: Plot
    layers: Mapping[str, Columns]
    x: Limits
    y: Limits
    summary: str
    labels: Mapping[str, str] = field(default_factory=dict)
    note: str = ""
    data: Mapping[str, Columns] | None = None
    """What a CSV file holds, by series, if the layers are not in the data's own units."""
    svg: str = ""
    """A finished picture, which the browser shows in place of a Bokeh figure."""

    @property
    def legend(self) -> tuple[tuple[str, str], ...]:
        """The name and label of each labelled layer that is shown."""
        marks, labels = self.plot.layers, self.labels
        keys = [
            (name, labels.get(name, marks[name].label)) for name in marks if name in self.layers
        ]
        return tuple([key for key in keys if key[1]])


def bars(edges: ArrayLike, heights: ArrayLike) -> Columns:
    """A histogram, for `Boxes`."""
    edges, heights = np.asarray(edges), np.asarray(heights)
    return {"left": edges[:-1], "right": edges[1:], "bottom": 0 * heights, "top": heights}


def steps(edges: ArrayLike, heights: ArrayLike) -> Columns:
    """A histogram's outline, for a `Line`."""
    return {"x": np.asarray(edges).repeat(2)[1:-1], "y": np.asarray(heights).repeat(2)}


def under(x: ArrayLike, y: ArrayLike, between: Limits) -> Columns:
    """The part of the area under a curve that lies `between` two values of x, for an `Area`."""
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    inside = np.concatenate([between[:1], x[(x > between[0]) & (x < between[1])], between[1:]])
    return {"x": inside, "y1": 0 * inside, "y2": np.interp(inside, x, y)}


def outline(x: Limits, y: Limits) -> Columns:
    """A rectangle, for a `Line`."""
    return {"x": [x[0], x[1], x[1], x[0], x[0]], "y": [y[0], y[0], y[1], y[1], y[0]]}
