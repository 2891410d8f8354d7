"""The parts of lesson 6, in order."""

from .blind_spot import BlindSpot
from .impossible import Impossible
from .no_detections import NoDetections
from .nothing_searched import NothingSearched
from .uncalibrated import Uncalibrated

PARTS = [NoDetections, NothingSearched, BlindSpot, Impossible, Uncalibrated]
