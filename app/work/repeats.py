"""The job of repeating a survey."""

from collections.abc import Iterator

from occurrence.survey import Coverage, SurveySettings, repeat_survey
from occurrence.survey.coverage import planets_drawn

from ..jobs import planned


@planned(seconds=lambda settings, count: 5e-8 * count * planets_drawn(settings), only_latest=True)
def repeated_surveys(settings: SurveySettings, count: int) -> Iterator[Coverage]:
    yield from repeat_survey(settings, count)
