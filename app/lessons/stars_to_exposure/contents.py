"""The parts of lesson 2, in order."""

from .exposure import Exposure
from .funnel import FunnelOfFates
from .how_many import HowMany
from .missed_planet import MissedPlanet

PARTS = [FunnelOfFates, MissedPlanet, HowMany, Exposure]
