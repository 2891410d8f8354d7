"""Regions of period and radius, and distributions of planets within them."""

from .broken_power_law import BrokenPowerLaw
from .power_law import PowerLaw
from .quantiles import RadiiByPeriod, RadiusQuantiles, log_uniform_quantiles, log_uniform_shares
from .region import Region, log_centres, log_edges
from .shapes import LogUniform, Shape
from .size_axis import MASS_AXIS, RADIUS_AXIS, SizeAxis
from .sloped_valley import SlopedValley
from .valley import Valley

__all__ = [
    "MASS_AXIS",
    "RADIUS_AXIS",
    "BrokenPowerLaw",
    "LogUniform",
    "PowerLaw",
    "RadiiByPeriod",
    "RadiusQuantiles",
    "Region",
    "Shape",
    "SizeAxis",
    "SlopedValley",
    "Valley",
    "log_centres",
    "log_edges",
    "log_uniform_quantiles",
    "log_uniform_shares",
]
