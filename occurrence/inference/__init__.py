"""From a selection to an exposure, and from a count to a posterior."""

from .cells import BLIND_BELOW, Cells, CellSum, RadiusHistogram
from .distribution import RateDistribution
from .doubt import SelectionDoubt
from .envelope import Envelope, envelope
from .exposure import Selection, SelectionMap, exposure
from .false_events import false_event_density, false_event_posterior
from .gamma import Intervals, Posterior, Prior, intervals, likelihood, posterior
from .mixture import count_distribution, mixture_posterior, wrong_fractional_posterior

__all__ = [
    "BLIND_BELOW",
    "CellSum",
    "Cells",
    "Envelope",
    "Intervals",
    "Posterior",
    "Prior",
    "RadiusHistogram",
    "RateDistribution",
    "Selection",
    "SelectionDoubt",
    "SelectionMap",
    "count_distribution",
    "envelope",
    "exposure",
    "false_event_density",
    "false_event_posterior",
    "intervals",
    "likelihood",
    "mixture_posterior",
    "posterior",
    "wrong_fractional_posterior",
]
