"""Every planet by period, radius and fate, over the contours of the selection."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from occurrence.arrays import Floats, Integers
from occurrence.cache import keep_recent
from occurrence.digits import format_count
from occurrence.population import Region
from occurrence.survey import (
    Fate,
    Findings,
    SurveyResult,
    Telescope,
    selection_map,
)

from ..hidden import Hidden
from .axes import PERIOD, padded
from .contours import contour_layers, with_contours
from .fates import FATE_MARKS
from .landmarks import LANDMARK_MARKS, MAP_RADIUS, landmark_layers
from .marks import Line, Points
from .palette import Colour
from .plot import Columns, Drawing, Plot, outline
from .tap import Tap

MOST_PLANETS = 3300
_SAMPLED = "A sample is drawn; all are counted."
_THINNED = "Only a sample of those that never transit is drawn."
_MISSES_THINNED = "Beyond the region's detections, a sample is drawn."
_CHANCES = (0.001, 0.01, 0.03, 0.1)
_TRANSITS = "transits seen: @transits{0} (@needed{0} needed)"
_SNR = "S/N: @snr{0.0} (@threshold{0.0[0]} needed)"
_DETAILS = {
    Fate.NEVER_TRANSITS: "It passes @impact{0.0} stellar radii from the star's centre",
    Fate.TOO_FEW_TRANSITS: _TRANSITS.capitalize(),
    Fate.LOST_IN_GAPS: f"{_SNR}; {_TRANSITS}",
    Fate.TOO_SHALLOW: _SNR,
    Fate.DETECTED: f"{_SNR}; {_TRANSITS}",
}
_TRANSITING = [fate for fate in Fate if fate is not Fate.NEVER_TRANSITS]
_COLUMNS = {fate: ["x", "y", *re.findall(r"@(\w+)", text)] for fate, text in _DETAILS.items()}


class PlanetMap(Plot):
    title = "The planets, and what became of them"
    x, y = PERIOD, MAP_RADIUS
    backdrop = (Fate.NEVER_TRANSITS.name, *LANDMARK_MARKS)

    def __init__(self) -> None:
        planets = {
            fate.name: replace(
                mark,
                label=fate.label.capitalize(),
                tooltip="<b>@y{0.00} R⊕ at @x{0.0} days</b><br>"
                f"{fate.label.capitalize()}. {_DETAILS[fate]}.",
            )
            for fate, mark in FATE_MARKS.items()
        }
        cloud = {Fate.NEVER_TRANSITS.name: planets.pop(Fate.NEVER_TRANSITS.name)}
        self.marks = {
            **cloud,
            **LANDMARK_MARKS,
            **with_contours(planets),
            "region": Line(Colour.INK, "Region counted"),
            "chosen": Points(Colour.INK, size=17, hollow=True),
        }

    def update(
        self, result: SurveyResult, hidden: Hidden = Hidden.NOTHING, *, chosen: int | None = None
    ) -> Drawing:
        settings, telescope = result.settings, result.settings.telescope
        if hidden.truth:
            drawn = drawn_findings(result, hidden)
            layers = _points(drawn, [Fate.DETECTED], telescope)
            note = _SAMPLED * (len(drawn) == MOST_PLANETS)
        else:
            never, drawn = result.thinned(MOST_PLANETS)
            layers = _points(drawn, _TRANSITING, telescope)
            note = _THINNED * (len(never) + len(drawn) < result.planet_count)
            if len(drawn) < result.transiting_count:
                note = _SAMPLED if result.detected > MOST_PLANETS else _MISSES_THINNED
            cloud = {"x": never.period, "y": never.radius, "impact": never.impact}
            layers[Fate.NEVER_TRANSITS.name] = cloud
        if not hidden.exposure:
            layers |= _contours(settings.universe, telescope)
        if settings.region != settings.universe:
            layers["region"] = outline(settings.region.period, settings.region.radius)
        if chosen is not None:
            planet = result.select([chosen]).planets
            layers["chosen"] = {"x": planet.period, "y": planet.radius}
        found = format_count(result.detected, "detected planet")
        missed = "" if hidden.truth else f" and {result.generated - result.detected:,} missed"
        limits = padded(settings.universe.period), padded(settings.universe.radius)
        return Drawing(
            self,
            layers | landmark_layers(*limits),
            *limits,
            f"The region holds {found}{missed}.",
            note=note,
        )


def drawn_planets(result: SurveyResult, hidden: Hidden) -> Integers:
    if hidden.truth:
        found = result.detections
        if len(found) > MOST_PLANETS:
            found = found[np.argsort(~result.select(found).in_region, kind="stable")]
        return np.sort(found[:MOST_PLANETS])
    return result.thinned_indices(MOST_PLANETS)


def drawn_findings(result: SurveyResult, hidden: Hidden) -> Findings:
    """What became of the `drawn_planets`."""
    return result.select(drawn_planets(result, hidden))


def planet_at(result: SurveyResult, hidden: Hidden, tap: Tap) -> int | None:
    """The drawn planet nearest to a tap, if any is near. Large markers are easier to hit."""
    drawn = drawn_findings(result, hidden)
    distance = tap.pixels_to(drawn.planets.period, drawn.planets.radius)
    distance[drawn.fates != Fate.NEVER_TRANSITS.value] -= 7
    near = distance.min(initial=np.inf) < 20
    return int(drawn_planets(result, hidden)[distance.argmin()]) if near else None


@keep_recent(1500)
def _contours(box: Region, telescope: Telescope) -> dict[str, Columns]:
    """The selection's contours. They do not depend on the seed, so a class shares one copy."""
    return contour_layers(selection_map(box, telescope), telescope.stars, _CHANCES)


def _points(drawn: Findings, fates: Iterable[Fate], telescope: Telescope) -> dict[str, Columns]:
    columns: Columns = {
        "x": drawn.planets.period,
        "y": drawn.planets.radius,
        "transits": drawn.observed_transits,
        "snr": _snr_as_shown(drawn.snr, telescope.snr_threshold),
        "needed": np.full(len(drawn), telescope.transits_needed, dtype=np.int16),
        "threshold": np.full(len(drawn), telescope.snr_threshold),
    }
    layers: dict[str, Columns] = {}
    for fate in fates:
        (chosen,) = (drawn.fates == int(fate)).nonzero()
        layers[fate.name] = {name: columns[name].take(chosen) for name in _COLUMNS[fate]}
    return layers


def _snr_as_shown(snr: Floats, threshold: float) -> Floats:
    """To one decimal, but never rounded up to the threshold, nor to a negative zero."""
    shown = np.where(snr < threshold, np.minimum(snr, threshold - 0.1), snr)
    return shown.round(1) + 0.0


PLANET_MAP = PlanetMap()
