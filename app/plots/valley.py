"""The radius valley, for one sample of host stars or for two."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from occurrence.digits import format_number
from occurrence.inference import RadiusHistogram
from occurrence.kepler.valley import FULTON_PETIGURA_2018
from occurrence.population import log_centres
from occurrence.valley import ValleyFit

from .axes import RADIUS, Axis, round_up
from .marks import Boxes, Labels, Line, Points, Segments
from .palette import Colour
from .plot import Columns, Drawing, Plot, bars, steps

_RADII = (1.0455, 5.08)  # both limits are bin edges
_APART = 1.016  # moves an error bar off the middle of its bin, clear of the others
_TOOLTIP = "<b>@left{0.00}–@right{0.00} R⊕</b><br>@top{0.000} planets per star"


class ValleyPlot(Plot):
    title = "Planets within 100 days, corrected for selection"
    x, y = RADIUS, Axis("Planets per star in each bin")

    def __init__(self) -> None:
        words: dict[str, Any] = {"align": "center", "bold": True, "size": 14}
        self.marks = {
            "blind": Boxes(Colour.FAINT, "Not measured", alpha=0.1, hatch="/"),
            "rate": Boxes(Colour.BLUE, alpha=0.2, tooltip=_TOOLTIP),
            "first": Line(Colour.BLUE, width=3.5),
            "first interval": Segments(Colour.BLUE, alpha=0.6, width=1.5),
            "second": Line(Colour.ORANGE, width=3.5),
            "second interval": Segments(Colour.ORANGE, alpha=0.7, width=1.5),
            "published errors": Segments(Colour.INK, width=1.5),
            "published": Points(Colour.INK, "Fulton & Petigura 2018", marker="diamond", size=12),
            "valley": Labels(Colour.BLUE, baseline="bottom", offset=(0, -4), backed=True, **words),
            "peaks": Labels(Colour.MUTED, baseline="top", offset=(0, 4), backed=True, **words),
        }

    def update(
        self,
        samples: Mapping[str, RadiusHistogram],
        floors: Mapping[str, float],
        *,
        published: bool = False,
    ) -> Drawing:
        """`samples` holds one or two histograms, by their hosts. `floors` has the fitted ones."""
        layers: dict[str, Columns] = {}
        labels, words, top = {}, [], 0.12 if published else 0.0
        main = next(iter(samples.values()))
        centres = log_centres(main.edges)
        shown = (centres > _RADII[0]) & (centres < _RADII[1])
        for place, (hosts, histogram) in zip(("first", "second"), samples.items(), strict=False):
            known = shown & ~histogram.knows_nothing
            crowded = published or len(samples) > 1
            x = centres[known] * _APART ** (1 if place == "second" else -crowded)
            low, high = histogram.low[known], histogram.high[known]
            layers[place] = steps(main.edges, np.where(known, histogram.rate, np.nan))
            layers[f"{place} interval"] = {"x0": x, "x1": x, "y0": low, "y1": high}
            labels[place] = f"{hosts} dwarfs, with 95% intervals"
            # The bars set the scale. The long interval of a poorly measured one may run off it.
            top = max(top, 1.3 * histogram.rate[known].max(initial=0))
            floor = floors.get(hosts)
            said = f"The valley's floor is at {format_number(floor, 2)} R⊕." if floor else ""
            words.append(f"The corrected radii around {hosts} dwarfs. {said}".strip())
        top = round_up(top, (1, 1.2, 1.4, 1.6, 1.8, 2, 2.5, 3, 4, 5, 7.5))
        for name, bins, heights in (
            ("rate", shown & ~main.knows_nothing, main.rate),
            ("blind", shown & main.knows_nothing, np.full(len(centres), top)),
        ):
            if bins.any():
                layers[name] = {key: each[bins] for key, each in bars(main.edges, heights).items()}
        if floor := floors.get(next(iter(samples))):
            height = min(main.high[np.digitize(floor, main.edges) - 1], 0.85 * top)
            layers["valley"] = {"x": [floor], "y": [height], "text": ["Valley"]}
            names = ["Super-Earths", "Sub-Neptunes"]
            layers["peaks"] = {"x": [1.4, 2.7], "y": [top, top], "text": names}
        if published:
            radius, rate, error = np.array(FULTON_PETIGURA_2018).T
            layers["published"] = {"x": radius, "y": rate}
            ends = {"y0": rate - error, "y1": rate + error}
            layers["published errors"] = {"x0": radius, "x1": radius, **ends}
        return Drawing(self, layers, _RADII, (0, top), " ".join(words), labels)


def floors_of(fits: Mapping[str, ValleyFit]) -> dict[str, float]:
    return {hosts: fit.floor.median for hosts, fit in fits.items() if fit.floor}


VALLEY = ValleyPlot()
