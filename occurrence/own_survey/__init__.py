"""A survey of your own, from a table of planets and a completeness grid or injections."""

from .loading import load_survey
from .opening import largest_measured
from .roles import Question
from .survey import LeftOut, Omitted, OwnSurvey, Taken

__all__ = [
    "LeftOut",
    "Omitted",
    "OwnSurvey",
    "Question",
    "Taken",
    "largest_measured",
    "load_survey",
]
