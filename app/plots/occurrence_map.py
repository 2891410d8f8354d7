"""Where the planets are, over period and radius, and where a survey found them."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
from bokeh.models import Patch
from bokeh.models.glyph import Glyph
from contourpy import contour_generator

from occurrence.analysis import Analysis, OccurrenceMap, Survey, occurrence_map
from occurrence.arrays import Floats
from occurrence.cache import keep_recent
from occurrence.digits import format_number
from occurrence.inference import BLIND_BELOW

from .axes import PERIOD
from .landmarks import LANDMARK_MARKS, MAP_RADIUS, landmark_layers
from .marks import Labels, Line, Mark, Points, Polygons
from .palette import Colour
from .plot import Columns, Drawing, Plot, outline

_LEVELS = {
    "there": (0.001, 0.003, 0.01, 0.02, 0.04, 0.07, 0.1, 0.15),
    "found": (1, 3, 10, 30, 60, 100, 200, 300),
}
_TONES = {
    "there": [(Colour.ORANGE, alpha) for alpha in (0.1, 0.21, 0.34, 0.5, 0.7, 0.95)]
    + [(Colour.HOT, 1), (Colour.HOTTEST, 1)],
    "found": [(Colour.BLUE, alpha) for alpha in (0.08, 0.16, 0.26, 0.37, 0.48, 0.6, 0.72, 0.84)],
}
_UNITS = {"there": "planets per star", "found": "planets found"}
_UNCERTAIN = np.log(2)  # the map is hatched where the error of ln(density) is larger
_SCALED_FOR = 3000  # candidates, at most: a smaller survey gets a lower scale of planets found


@dataclass(frozen=True)
class _Band(Polygons):
    """One step of a colour scale. Its legend key has the same colour and opacity."""

    def swatch(self) -> dict[str, Any]:
        return {"d": "M0 0h22v14H0z", "fill": "currentColor", "opacity": self.alpha}


@dataclass(frozen=True)
class _Hatched(Polygons):
    """Strokes over an area, through which its colour shows."""

    def glyph(self) -> Glyph:
        strokes: dict[str, Any] = {"hatch_color": self.colour.light, "hatch_alpha": 0.6}
        return Patch(line_color=None, fill_color=None, hatch_pattern="/", **strokes)


class OccurrenceMapPlot(Plot):
    title = "The occurrence map"
    x, y = PERIOD, MAP_RADIUS

    def __init__(self) -> None:
        marks: dict[str, Mark] = {
            f"{side} {level:g}": _Band(colour, f"{level:g}", alpha)
            for side, levels in _LEVELS.items()
            for level, (colour, alpha) in zip(levels, _TONES[side], strict=True)
        }
        self.marks = marks | {
            "uncertain": _Hatched(Colour.MUTED),
            "cleared": Polygons(Colour.PAPER),
            "unknown": Polygons(Colour.FAINT, alpha=0.22),
            "candidates": Points(Colour.INK, size=3, shaded=True),
            "blind": Line(Colour.MUTED, width=1.5, dashed=True),
            "blind label": Labels(
                Colour.MUTED, align="right", offset=(-10, -14), size=14, backed=True
            ),
            **LANDMARK_MARKS,
            "region's edge": Line(Colour.PAPER, alpha=0.8, width=5),  # to show on any colour
            "region": Line(Colour.INK, width=2.2),
        }
        self.backdrop = tuple(self.marks)[:-2]  # so a drag repaints the region alone

    def update(self, result: Analysis, side: str) -> Drawing:
        """Draw the planets that exist (`side` is "there"), or the detections ("found")."""
        drawing, region = _without_region(result.survey, side), result.settings.region
        box = outline(region.period, region.radius)
        return replace(drawing, layers={**drawing.layers, "region's edge": box, "region": box})


@keep_recent(16)
def _without_region(survey: Survey, side: str) -> Drawing:
    surface = occurrence_map(survey)
    mapped, scale = survey.mapped, 1.0
    if side == "found":
        scale = 10.0 ** np.ceil(np.log10(max(len(survey.catalogue), 1) / _SCALED_FOR))
    values = surface.planets if side == "there" else surface.found / scale
    bands = pairwise((*_LEVELS[side], np.inf))
    logs = np.log(values + 1e-30)
    layers = {f"{side} {low:g}": _band(surface, logs, *np.log([low, high])) for low, high in bands}
    layers |= landmark_layers(mapped.period, mapped.radius, survey.axis) | _blind_line(surface)
    if side == "there":
        layers["cleared"] = layers["unknown"] = _band(surface, surface.assured, -1, BLIND_BELOW)
        layers["uncertain"] = _band(surface, _uncertainty(surface), 0, np.inf)
    else:
        found = survey.catalogue
        layers["candidates"] = {
            "x": found.period,
            "y": found.radius,
            "alpha": 0.15 + 0.55 * found.probability,
        }
    sure = np.where((surface.log_error < _UNCERTAIN) & ~surface.blind, values, 0)
    row, column = np.unravel_index(sure.argmax(), sure.shape)
    peak = (
        f"Where it is well measured, it is highest near {format_number(surface.periods[row], 1)} "
        f"days and {format_number(surface.radii[column], 2)} R⊕."
    )
    return Drawing(
        OCCURRENCE_MAP,
        layers,
        mapped.period,
        mapped.radius,
        f"A map of {_UNITS[side]}. {peak if sure.any() else 'No part of it is well measured.'}",
        {f"{side} {level:g}": f"{level * scale:g}" for level in _LEVELS[side]},
        note=f"or more {_UNITS[side]}, for each doubling of period and of radius",
    )


def _band(surface: OccurrenceMap, values: Floats, low: float, high: float) -> Columns:
    """The area between two levels. Its holes are wound the other way, so they stay empty."""
    contours = contour_generator(
        surface.periods, surface.radii, values.T, fill_type="ChunkCombinedOffset"
    )
    filled: Any = contours.filled(low, high)
    (points,), (starts,) = filled
    if points is None:
        return {"x": [], "y": []}
    x, y = np.insert(points, starts[1:-1].astype(int), np.nan, axis=0).T
    return {"x": x, "y": y}


def _uncertainty(surface: OccurrenceMap) -> Floats:
    """Positive where the density is poorly known, unless it is surely below the lowest colour."""
    highest = np.log(surface.planets / _LEVELS["there"][0] + 1e-30) + 2 * surface.log_error
    return np.asarray(np.minimum(surface.log_error - _UNCERTAIN, highest))


def _blind_line(surface: OccurrenceMap) -> dict[str, Columns]:
    contours = contour_generator(
        surface.periods, surface.radii, surface.assured.T, line_type="ChunkCombinedNan"
    )
    lines: Any = contours.lines(BLIND_BELOW)
    layers: dict[str, Columns] = {}
    if lines[0][0] is not None:
        layers["blind"] = dict(zip("xy", lines[0][0].T, strict=True))
    if surface.blind[-1, 0]:
        corner = {"x": surface.periods[-1:], "y": surface.radii[:1], "text": ["Not measured"]}
        layers["blind label"] = corner
    return layers


OCCURRENCE_MAP = OccurrenceMapPlot()
