"""What the parts share: a mission in the real universe, and its forecast."""

from collections.abc import Sequence

from occurrence.missions import EARTHS, Forecast, forecast, yield_along
from occurrence.survey import SurveyResult, SurveySettings, run_survey

from ...components.snippets import survey_snippet
from ...plots.mission import NEEDS, YIELDS
from ...sentences import yield_in_words
from ..lesson import Figure, Part


class Flight(Part[SurveyResult]):
    def compute(self, settings: SurveySettings) -> SurveyResult:
        return run_survey(settings)

    @property
    def forecast(self) -> Forecast:
        return forecast(self.result.settings.telescope)

    def figures(self) -> Sequence[Figure]:
        sky = self.result.settings.sky
        assert sky
        return [Figure("yields", YIELDS.update(self.forecast, sky.draw))]

    def earths_along(self, key: str) -> Figure:
        settings = self.result.settings.but(**SurveySettings.limits_of(EARTHS))
        return Figure("needs", NEEDS[key].update(yield_along(settings, key), EARTHS))

    def readout(self) -> str:
        total, earths = self.forecast.total, self.forecast.earths
        return (
            f"Expected planets: **{yield_in_words(total)}**. "
            f"Expected Earths: **{yield_in_words(earths)}**."
        )

    def snippet(self) -> str:
        return survey_snippet(self.controls.settings)
