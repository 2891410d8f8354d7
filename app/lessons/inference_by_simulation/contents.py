"""The parts of lesson 9, in order."""

from .generations import Generations
from .one_at_a_time import OneAtATime
from .tolerance import Tolerance
from .wrong_simulator import WrongSimulator

PARTS = [OneAtATime, Tolerance, Generations, WrongSimulator]
