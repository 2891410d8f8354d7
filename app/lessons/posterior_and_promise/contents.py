"""The parts of lesson 4, in order."""

from .all_high import AllHigh
from .flat_systems import InFlatSystems
from .prior_times_likelihood import PriorTimesLikelihood
from .promise import ThePromise
from .wrong_shape import TheWrongShape

PARTS = [PriorTimesLikelihood, AllHigh, ThePromise, TheWrongShape, InFlatSystems]
