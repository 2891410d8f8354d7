"""The parts of lesson 3, in order."""

from .five_surveys import FiveSurveys
from .gaps import Gaps
from .noise import LessNoise
from .season import LongerSeason

PARTS = [LessNoise, LongerSeason, Gaps, FiveSurveys]
