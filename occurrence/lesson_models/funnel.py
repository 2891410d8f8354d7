"""The tests that a planet must pass to reach the catalogue, one after another."""

from dataclasses import dataclass

from ..settings import Count
from ..survey import Expectation, Fate, SurveyResult, SurveySettings, run_survey
from ..survey.selection import transiting_stars

LOSSES = (Fate.NEVER_TRANSITS, Fate.TOO_FEW_TRANSITS, Fate.TOO_SHALLOW, Fate.LOST_IN_GAPS)
"""The fate of a planet that fails each test. Gaps come last: they take only what would be found."""


class FunnelSettings(SurveySettings):
    tests = Count(
        0,
        bounds=(0, len(LOSSES)),
        step=1,
        label="Tests applied",
        doc="How many of the tests the planets have been put through.",
    )


@dataclass(frozen=True, eq=False)
class Funnel:
    """`survivors` counts the planets at the start, and after each of the tests applied."""

    survey: SurveyResult
    survivors: tuple[int, ...]

    @property
    def tests(self) -> int:
        return len(self.survivors) - 1


def funnel(settings: FunnelSettings) -> Funnel:
    """Run the survey in `settings`, and count the planets that are left after each test."""
    survey = run_survey(settings)
    survivors = [survey.generated]
    for fate in LOSSES[: settings.tests]:
        survivors.append(survivors[-1] - survey.fate_counts[fate])
    return Funnel(survey, tuple(survivors))


def mean_chances(expected: Expectation) -> tuple[float, float]:
    """The `expected` mean transit probability, and the mean completeness of those that transit."""
    stars = expected.settings.stars
    transiting = transiting_stars(
        expected.settings.region, expected.settings.telescope, expected.settings.shape
    )
    return transiting / stars, expected.true_exposure / transiting
