"""The parts of lesson 11, in order."""

from .ask_kepler import AskKepler
from .how_many_stars import HowManyStars
from .sharp_radii import SharpRadii
from .slope import Slope
from .stripping import Stripping

PARTS = [Stripping, Slope, HowManyStars, SharpRadii, AskKepler]
