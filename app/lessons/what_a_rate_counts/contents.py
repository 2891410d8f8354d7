"""The parts of lesson 1, in order."""

from .log_ruler import LogRuler
from .log_uniform import LogUniformPeriods
from .more_planets import MorePlanets
from .planets_per_star import PlanetsPerStar
from .region import DrawTheRegion

PARTS = [PlanetsPerStar, MorePlanets, LogRuler, LogUniformPeriods, DrawTheRegion]
