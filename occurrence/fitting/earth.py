"""Γ⊕ and η⊕, and the rule for when a fit may be extrapolated to the Earth."""

from ..kepler import NAMED_REGIONS
from ..population import RADIUS_AXIS
from .observed import Observed

EARTH_PERIOD = 365.25
ETA_EARTH_REGION = NAMED_REGIONS["habitable-zone"].region
"""SAG13's habitable zone."""

EARTH_LABELS = {"gamma_earth": "Γ⊕", "eta_earth": "η⊕"}

WIDEST_ETA_EARTH = 20
"""If η⊕'s 84th percentile is more than this many times its 16th, the fit says too little."""

_SHORTEST_REACH, _LARGEST_START = 300.0, 1.0  # the region's right [d] and lower [R⊕] edges
_NEAR_PERIOD, _NEAR_RADIUS, _FEWEST_NEAR = 100.0, 2.5, 10
_LEAST_SHARE_NEAR = 0.2  # otherwise planets unlike the Earth would determine the slopes


def why_out_of_reach(observed: Observed) -> str:
    """A clause that says why `observed` is too far from the Earth to extrapolate, or ""."""
    region = observed.region
    if observed.axis != RADIUS_AXIS:
        return "they are defined by radius, which this survey does not measure"
    if region.period[1] < _SHORTEST_REACH or region.radius[0] > _LARGEST_START:
        return (
            f"they need a region that reaches out to {_SHORTEST_REACH:g} d and down to "
            f"{_LARGEST_START:g} R⊕"
        )
    near = (observed.periods > _NEAR_PERIOD) & (observed.radii < _NEAR_RADIUS)
    planets = observed.probabilities[near].sum()
    where = f"beyond {_NEAR_PERIOD:g} d and under {_NEAR_RADIUS:g} R⊕"
    if planets < _FEWEST_NEAR:
        return f"the region holds fewer than {_FEWEST_NEAR} planets {where}"
    if planets < _LEAST_SHARE_NEAR * observed.count:
        return f"under {_LEAST_SHARE_NEAR:.0%} of the planets that set the shape lie {where}"
    return ""
