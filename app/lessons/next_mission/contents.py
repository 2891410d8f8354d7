"""The parts of lesson 12, in order."""

from .long_enough import LongEnough
from .quiet_enough import QuietEnough
from .real_universe import RealUniverse
from .small_stars import SmallStars
from .your_mission import YourMission

PARTS = [RealUniverse, LongEnough, QuietEnough, SmallStars, YourMission]
