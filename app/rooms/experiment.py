"""The class as an experiment: each phone's vote is the survey of a universe of its own."""

from dataclasses import dataclass
from functools import lru_cache

from occurrence.lesson_models.class_experiment import Estimate, OwnSurvey, survey_universe
from occurrence.settings.common import LARGEST_SEED

from .room import Poll, digest

SIMULATED_STUDENTS = 60


@dataclass
class Experiment:
    """The lecturer's state. Each `run` gives every phone a new universe."""

    run: int = 1
    wrong_shape: bool = False


def own_survey(poll: Poll, voter: str) -> OwnSurvey:
    """One student's survey. A browser always gets the same one, so a miss cannot be retried."""
    return survey_universe(int(digest(voter, poll.topic.name), 16) % LARGEST_SEED)


@lru_cache(maxsize=8)
def simulated_class(run: int) -> list[OwnSurvey]:
    """The surveys of a class that is not there. Each has a universe of its own, as a phone does."""
    seeds = (digest("simulated student", number, run) for number in range(SIMULATED_STUDENTS))
    return [survey_universe(int(seed, 16) % LARGEST_SEED) for seed in seeds]


def surveys_in(poll: Poll) -> list[OwnSurvey]:
    """The class's surveys in order of arrival, which gives each student their number."""
    values = (vote.value for vote in poll.votes.values())
    return [
        OwnSurvey(seed, n, Estimate(*true), Estimate(*wrong)) for seed, n, true, wrong in values
    ]
