"""Kepler's candidates, over its selection and the periods at which that is not known."""

from functools import cache

import numpy as np

from occurrence.arrays import Floats
from occurrence.kepler import PLANE, UNCALIBRATED_PERIODS, ZERO_RECOVERY_PERIOD, KeplerResult
from occurrence.kepler.calibration import CALIBRATED_PERIODS, is_calibrated
from occurrence.kepler.tables import load_candidates
from occurrence.population import Region, log_centres

from ..hidden import Hidden
from .candidate_map import CandidateMap, shading
from .contours import contour_layers
from .plot import Columns

_CHANCES = (0.0001, 0.01)
_BELOW_THE_CANDIDATES = 0.4  # Earth radii
_SHADED_DECADES = (-5.5, -1.5)  # the range of log10(chance of detection) that is shaded
_CALIBRATED = Region(CALIBRATED_PERIODS, PLANE.radius)


class KeplerMap(CandidateMap):
    title = "Kepler's candidates and selection"
    tooltip = "<b>KOI @koi{0.00}</b><br>@y{0.00} R⊕ at @x{0.0} days, MES @mes{0.0}"

    def details(self, result: KeplerResult) -> Columns:
        return {"koi": _koi_numbers(result.settings.hosts), "mes": result.catalogue.mes}

    def background(self, result: KeplerResult, hidden: Hidden) -> dict[str, Columns]:
        layers = {
            "uncalibrated": _strips(*UNCALIBRATED_PERIODS),
            "known zero": _strips((ZERO_RECOVERY_PERIOD, PLANE.period[1])),
        }
        if hidden.exposure:
            return layers
        overview = result.overview
        chance = overview.values[is_calibrated(log_centres(overview.period_edges))] / result.stars
        return {
            **layers,
            "selection": shading(chance, _SHADED_DECADES, _CALIBRATED),
            **contour_layers(overview, result.stars, _CHANCES, label_at=_BELOW_THE_CANDIDATES),
        }


def _strips(*periods: tuple[float, float]) -> Columns:
    left, right = np.clip(periods, *PLANE.period).T
    bottom, top = (np.full(len(periods), radius) for radius in PLANE.radius)
    return {"left": left, "right": right, "bottom": bottom, "top": top}


@cache
def _koi_numbers(hosts: str) -> Floats:
    """K00701.04 as 701.04, since numbers cost the browser far less than names."""
    return np.array([float(name[1:]) for name in load_candidates(hosts).name])


KEPLER_MAP = KeplerMap()
