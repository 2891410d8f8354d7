"""A survey of your own, from a table of planets and a completeness grid or injections."""

from .loading import load_survey
from .roles import Question
from .survey import LeftOut, Omitted, OwnSurvey, Taken

__all__ = ["LeftOut", "Omitted", "OwnSurvey", "Question", "Taken", "load_survey"]
