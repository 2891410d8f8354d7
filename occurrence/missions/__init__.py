"""What a transit mission would find in Kepler's learned population, and what it would teach us."""

from .earths import EarthsLearned, learn_earths
from .forecast import EARTHS, SIZES, Forecast, Yield, expected_yield, forecast
from .needs import YieldCurve, yield_along

__all__ = [
    "EARTHS",
    "SIZES",
    "EarthsLearned",
    "Forecast",
    "Yield",
    "YieldCurve",
    "expected_yield",
    "forecast",
    "learn_earths",
    "yield_along",
]
