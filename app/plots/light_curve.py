"""One planet's light curve: the whole season, and its transits folded together."""

import numpy as np

from occurrence.digits import format_count, format_number
from occurrence.survey import LightCurve, ObservingWindow, Photometry

from ..sentences import snr_in_words
from .axes import Axis, Limits, round_up
from .marks import Boxes, Line, Points
from .palette import Colour
from .plot import Columns, Drawing, Plot
from .window import spans

_BRIGHTNESS = Axis("Flux (ppm)")


class SeasonCurve(Plot):
    title = "The whole season"
    x, y = Axis("Time (days)"), _BRIGHTNESS

    def __init__(self) -> None:
        self.marks = {
            "gaps": Boxes(Colour.PINK, alpha=0.12),
            "flux": Points(Colour.MUTED, alpha=0.5, size=2),
            "transits": Points(Colour.BLUE, "Transit", marker="triangle"),
            "missed": Points(Colour.PINK, "In a gap", marker="diamond", size=9),
        }

    def update(self, curve: LightCurve, window: ObservingWindow) -> Drawing:
        low, high = _limits(curve.season)
        layers: dict[str, Columns] = {
            "gaps": spans(window.gaps, low, high),
            "flux": {"x": curve.season.time, "y": curve.season.flux},
        }
        for name, times in (("transits", curve.transit_times), ("missed", curve.missed_times)):
            if len(times):
                layers[name] = {"x": times, "y": np.full(len(times), low + 0.05 * (high - low))}
        summary = (
            f"The season shows {format_count(len(curve.transit_times), 'transit')}, "
            f"and gaps hide {len(curve.missed_times):,} more."
        )
        return Drawing(self, layers, (0, window.season_days), (low, high), summary)


class FoldedCurve(Plot):
    title = "Folded on the period"
    x, y = Axis("Hours from transit"), _BRIGHTNESS

    def __init__(self) -> None:
        self.marks = {
            "flux": Points(Colour.MUTED, size=4),
            "model": Line(Colour.BLUE, "Without noise"),
        }

    def update(self, curve: LightCurve) -> Drawing:
        fold = curve.folded
        if not len(fold.time):
            nothing = "No transit was observed, so there is nothing to fold."
            return Drawing(self, {}, (-5, 5), _limits(curve.season), nothing, note=nothing)
        layers = {
            "flux": {"x": fold.time, "y": fold.flux},
            "model": {"x": fold.time, "y": fold.model},
        }
        summary = (
            f"The transit is {format_number(curve.depth_ppm)} ppm deep. "
            f"Its S/N is {snr_in_words(fold.snr, curve.telescope)}."
            if curve.depth_ppm
            else "There is no dip."
        )
        reach = 1.05 * fold.time[-1]
        return Drawing(self, layers, (-reach, reach), _limits(fold), summary)


def _limits(points: Photometry) -> Limits:
    noise = 3.5 * points.error
    return -round_up(noise - points.model.min(initial=0)), round_up(noise)


SEASON_CURVE, FOLDED_CURVE = SeasonCurve(), FoldedCurve()
