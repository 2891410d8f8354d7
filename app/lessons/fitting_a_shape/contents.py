"""The parts of lesson 8, in order."""

from .beyond import Beyond
from .by_hand import ByHand
from .corner import EveryFit
from .raw_slope import RawSlope

PARTS = [RawSlope, ByHand, EveryFit, Beyond]
