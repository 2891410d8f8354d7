"""The parts of lesson 7, in order."""

from .hidden_valley import HiddenValley
from .migration import Migration
from .radius_errors import RadiusErrors
from .siblings import SharedErrors

PARTS = [HiddenValley, RadiusErrors, Migration, SharedErrors]
