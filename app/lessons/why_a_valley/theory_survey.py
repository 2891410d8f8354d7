"""What the parts that measure a simulated valley share."""

from collections.abc import Sequence

from occurrence.presets import load_preset
from occurrence.survey import SurveyResult, SurveySettings, run_survey
from occurrence.valley import ValleyFit, measure_valley

from ...components.snippets import survey_snippet, valley_lines
from ...plots.slopes import SLOPES
from ...plots.valley_line import VALLEY_LINE, true_floor
from ..lesson import Figure, Part

CORE_HEAT, STARLIGHT = (
    load_preset(f"valley-{theory}").settings for theory in ("core-heat", "starlight")
)


class TheorySurvey(Part[SurveyResult]):
    def compute(self, settings: SurveySettings) -> SurveyResult:
        return run_survey(settings)

    def figures(self) -> Sequence[Figure]:
        fit = measure_valley(self.result)
        line = VALLEY_LINE.update(fit, truth=true_floor(self.result.settings, fit))
        return [Figure("valley-line", line), Figure("slopes", SLOPES.update(fit))]

    def readout(self) -> str:
        return slope_readout(measure_valley(self.result))

    def snippet(self) -> str:
        return survey_snippet(self.controls.settings, *valley_lines("result"))


def slope_readout(fit: ValleyFit) -> str:
    if not fit.slope:
        return fit.why_none
    median, interval = fit.slope.digits(sign=True)
    return (
        f"From **{len(fit.period):,}** planets, the slope is **{median}**, with a 95% interval of "
        f"{interval}."
    )
