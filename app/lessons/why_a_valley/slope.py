"""Each theory predicts a slope."""

from collections.abc import Sequence

from occurrence.digits import format_number
from occurrence.population.sloped_valley import floor_at
from occurrence.population.valley import PIVOT_PERIOD
from occurrence.survey import SurveyResult
from occurrence.valley import THEORIES, measure_valley
from occurrence.valley.words import signed

from ...components.snippets import survey_snippet
from ...exercises import Number, Question, Slip, exercise
from ...hidden import Hidden
from ...plots.valley_line import VALLEY_LINE, true_floor
from ..lesson import Figure, OnPaper
from .theory_survey import CORE_HEAT, TheorySurvey

_PERIOD = 50


@exercise("follow-the-floor", "Along the valley")
def follow_the_floor(result: SurveyResult) -> Question | None:
    settings = result.settings
    position, slope = settings.valley_radius, settings.valley_slope
    if abs(slope) < 0.06 or not settings.valley_strength:
        return None
    floor, mirrored = (float(floor_at(_PERIOD, position, each)) for each in (slope, -slope))
    ratio, size = _PERIOD / PIVOT_PERIOD, format_number(floor)
    return Question(
        prompt=f"A valley's floor is at **{position:g} R⊕** at {PIVOT_PERIOD:g} days, and its "
        f"slope is **{signed(slope)}**. At what radius is its floor at **{_PERIOD} days**?",
        answer=Number(
            floor,
            "R⊕",
            tolerance=0.02,
            slips=[
                Slip(mirrored, "That is for a slope of the other sign."),
                Slip(position, "That is a level valley. This one moves with the period."),
                Slip(
                    position + slope * ratio,
                    "The slope is a power: multiply the radius by a factor, and add nothing to it.",
                ),
            ],
        ),
        hint="Raise the ratio of the two periods to the power of the slope.",
        solution=f"The period is {ratio:g} times as long, and {ratio:g} to the power of "
        f"{signed(slope)} is {format_number(floor / position)}. That takes the floor to {size} R⊕.",
        hides=Hidden.OUTCOME,
        outcome=lambda: f"The dashed line is the true floor. At {_PERIOD} days it is at {size} R⊕.",
    )


class Slope(TheorySurvey):
    key, title = "slope", "Three theories, and one number"
    start = CORE_HEAT.but(stars=50_000, radius_error=0)
    control_keys = ("valley_slope",)
    exercise = follow_the_floor
    on_paper = OnPaper(
        r"A valley of slope $m$ has its floor at $R \propto P^m$.",
        ranges={"valley_radius": (1.3, 2.5)},
    )
    theories = THEORIES

    def figures(self) -> Sequence[Figure]:
        fit = measure_valley(self.result)
        truth = None if self.hidden.outcome else true_floor(self.result.settings, fit)
        drawing = VALLEY_LINE.update(fit, truth=truth, fitted=False)
        return [Figure("valley-line", drawing)]

    def snippet(self) -> str:
        theories = "from occurrence.valley import THEORIES", 'print(*THEORIES.values(), sep="\\n")'
        return survey_snippet(self.controls.settings, "", *theories)

    def readout(self) -> str:
        return (
            f"This survey finds **{self.result.detected:,}** planets, in a universe whose valley "
            f"has a slope of **{signed(self.result.settings.valley_slope)}**."
        )
