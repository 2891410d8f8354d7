"""The parts of lesson 5, in order."""

from .false_events import FalseEvents
from .fractional_count import FractionalCount
from .how_many import HowMany
from .keep_the_best import KeepTheBest
from .real_candidates import RealCandidates

PARTS = [HowMany, FractionalCount, KeepTheBest, FalseEvents, RealCandidates]
