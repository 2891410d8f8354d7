"""A survey's candidates by period, size and reliability, over its selection."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from occurrence.analysis import Analysis
from occurrence.arrays import Floats
from occurrence.digits import format_count
from occurrence.population import Region

from ..hidden import Hidden
from ..sentences import region_in_words
from .axes import PERIOD
from .contours import with_contours
from .landmarks import LANDMARK_MARKS, MAP_RADIUS, landmark_layers
from .marks import Boxes, Line, Points, Shading
from .palette import Colour
from .plot import Columns, Drawing, Plot, outline

_GRADES = {"doubtful": 0.0, "likely": 0.5, "secure": 0.9}  # the lowest probability in each grade


class CandidateMap(Plot, ABC):
    """A subclass draws what its survey knows of the selection, and says more in `tooltip`."""

    x, y = PERIOD, MAP_RADIUS
    tooltip: str

    def __init__(self) -> None:
        tooltip = f"{self.tooltip}<br>Chance that it is a planet: @chance{{0%}}"
        candidates = {
            "secure": Points(
                Colour.BLUE, "Reliability over 90%", tooltip=tooltip, size=4, shaded=True
            ),
            "likely": Points(
                Colour.PINK, "50–90%", tooltip=tooltip, marker="diamond", size=5.5, shaded=True
            ),
            "doubtful": Points(Colour.RED, "Under 50%", tooltip=tooltip, size=5, hollow=True),
        }
        self.marks = {
            "selection": Shading(Colour.MUTED, alpha=0.3),
            "uncalibrated": Boxes(Colour.ORANGE, "Uncalibrated", alpha=0.12, hatch="/"),
            "known zero": Boxes(Colour.MUTED, "Known zero", alpha=0.3, hatch="x"),
            **with_contours(candidates),
            **LANDMARK_MARKS,
            "region": Line(Colour.INK, width=2.2),
        }
        self.backdrop = tuple(self.marks)[:-1]  # so a drag repaints the region alone

    @abstractmethod
    def details(self, result: Any) -> Columns:
        """What the tooltip says about each candidate, besides its place."""

    @abstractmethod
    def background(self, result: Any, hidden: Hidden) -> dict[str, Columns]: ...

    def update(self, result: Analysis, hidden: Hidden = Hidden.NOTHING) -> Drawing:
        region, plane = result.settings.region, result.survey.plane
        layers = {
            **self.background(result, hidden),
            **self._candidates(result),
            **landmark_layers(plane.period, plane.radius, result.axis),
            "region": outline(region.period, region.radius),
        }
        return Drawing(
            self,
            layers,
            plane.period,
            plane.radius,
            f"The region, {region_in_words(region)}, holds "
            f"{format_count(result.candidates, 'candidate')} of {len(result.catalogue):,}.",
            {"secure": "Candidate"} if (result.catalogue.probability == 1).all() else {},
        )

    def _candidates(self, result: Analysis) -> dict[str, Columns]:
        catalogue = result.catalogue
        columns = {
            "x": catalogue.period,
            "y": catalogue.radius,
            **self.details(result),
            "chance": catalogue.probability,
            "alpha": 0.75 * catalogue.probability,
        }
        grades = np.digitize(catalogue.probability, list(_GRADES.values())) - 1
        return {
            name: {key: values[grades == grade] for key, values in columns.items()}
            for grade, name in enumerate(_GRADES)
            if grade in grades
        }


def shading(chance: Floats, decades: tuple[float, float], box: Region) -> Columns:
    """Darker where a planet is harder to find, from darkest to clear across those `decades`."""
    darkness = np.interp(np.log10(np.maximum(chance, 1e-30)), decades, (1, 0))
    (left, right), (bottom, top) = box.period, box.radius
    corner = {"x": [left], "y": [bottom], "dw": [right - left], "dh": [top - bottom]}
    return {"image": darkness.T, **corner}
