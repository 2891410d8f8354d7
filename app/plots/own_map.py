"""The planets of a user's survey, over its selection and the places at which that is not known."""

import math
from dataclasses import replace

import numpy as np

from occurrence.analysis import Analysis
from occurrence.cache import keep_recent
from occurrence.own_survey import OwnSurvey

from ..hidden import Hidden
from .candidate_map import CandidateMap, shading
from .contours import contour_layers
from .marks import Points
from .palette import Colour
from .plot import Columns

_PIXELS = (120, 100)


class OwnMap(CandidateMap):
    title = "The survey's planets and selection"
    tooltip = "<b>@planet</b><br>@y{0.00} R⊕ at @x{0.0} days"

    def __init__(self) -> None:
        super().__init__()
        marks = dict(self.marks)
        secure, region = marks["secure"], marks.pop("region")
        assert isinstance(secure, Points)
        marks["secure"] = replace(secure, size=6)  # such a survey has far fewer planets
        marks["left out"] = Points(Colour.RED, "Left out", marker="diamond", size=9)
        self.backdrop, self.marks = tuple(marks), marks | {"region": region}

    def details(self, result: Analysis) -> Columns:
        return {"planet": result.catalogue.name}

    def background(self, result: Analysis, hidden: Hidden) -> dict[str, Columns]:
        assert isinstance(result.survey, OwnSurvey)
        return _background(result.survey)


@keep_recent(16)
def _background(survey: OwnSurvey) -> dict[str, Columns]:
    chance = survey.resampled(_PIXELS) / survey.stars
    best = survey.overview.values.max() / survey.stars
    decade = 10.0 ** math.floor(math.log10(best / 1.5))
    levels = (0.1, 0.5) if best > 0.6 else (decade / 10, decade)
    layers = {
        "selection": shading(chance, (math.log10(best) - 3, math.log10(best)), survey.plane),
        **contour_layers(survey.overview, survey.stars, levels),
    }
    if survey.unknown.values.any():
        layers["uncalibrated"] = _unknown_boxes(survey)
    period, size = np.array([each[1:3] for each in survey.left_out], dtype=float).reshape(-1, 2).T
    if (shown := survey.plane.contains(period, size)).any():
        layers["left out"] = {"x": period[shown], "y": size[shown]}
    return layers


def _unknown_boxes(survey: OwnSurvey) -> Columns:
    """One box for each unbroken run of unknown cells at one period."""
    unknown = survey.unknown
    changes = np.diff(unknown.values, axis=1, prepend=0, append=0)
    (row, first), (_, last) = np.nonzero(changes > 0), np.nonzero(changes < 0)
    periods, sizes = unknown.period_edges, unknown.radius_edges
    return {
        "left": periods[row],
        "right": periods[row + 1],
        "bottom": sizes[first],
        "top": sizes[last],
    }


OWN_MAP = OwnMap()
