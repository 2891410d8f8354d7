"""Any drawing about radii, relabelled for a survey that measures minimum masses."""

import copy
from dataclasses import replace
from functools import cache

from occurrence.population import RADIUS_AXIS, SizeAxis

from .landmarks import familiar_sizes
from .plot import Drawing, Plot


def for_axis(drawing: Drawing, axis: SizeAxis) -> Drawing:
    if axis == RADIUS_AXIS:
        return drawing
    layers = {
        name: {**columns, "text": [*map(axis.words, columns["text"])]}
        for name, columns in drawing.layers.items()
        if "text" in columns
    }
    return replace(
        drawing,
        plot=_relabelled(drawing.plot, axis),
        layers={**drawing.layers, **layers},
        summary=axis.words(drawing.summary),
        labels={name: axis.words(label) for name, label in drawing.labels.items()},
        note=axis.words(drawing.note),
    )


@cache
def _relabelled(plot: Plot, axis: SizeAxis) -> Plot:
    twin = copy.copy(plot)
    twin.title = axis.words(plot.title)
    twin.x, twin.y = (
        replace(each, label=axis.words(each.label)) if each else None for each in (plot.x, plot.y)
    )
    if twin.y and twin.y.landmarks:
        twin.y = replace(twin.y, landmarks=familiar_sizes(axis))
    twin.marks = {
        name: replace(mark, label=axis.words(mark.label), tooltip=axis.words(mark.tooltip))
        for name, mark in plot.marks.items()
    }
    return twin
