"""The parts of lesson 10, in order."""

from .eta_earth import EtaEarth
from .learned_shape import LearnedShape
from .published import PublishedTable
from .reliability import MethodOrReliability
from .stellar_radii import StellarRadii
from .valley import RealValley
from .weights import Weights

PARTS = [
    RealValley,
    MethodOrReliability,
    PublishedTable,
    Weights,
    StellarRadii,
    EtaEarth,
    LearnedShape,
]
