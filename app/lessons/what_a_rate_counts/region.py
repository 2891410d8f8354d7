"""A rate belongs to a region."""

from collections.abc import Sequence

from occurrence.digits import format_count, format_number
from occurrence.survey import SurveyResult, SurveySettings, run_survey

from ...exercises import Number, Question, Slip, exercise
from ...hidden import Hidden
from ...sentences import region_in_words
from ..lesson import Figure, OnPaper, Part
from .planet_plots import TRUE_PLANETS


@exercise("rate-in-the-box", "The rate in your box")
def rate_in_the_box(result: SurveyResult) -> Question | None:
    count, stars, everywhere = result.generated, result.settings.stars, len(result.planets)
    if count < 2:
        return None
    hosts = stars - int(result.multiplicity[0])
    return Question(
        prompt=f"The **{stars:,}** stars have **{everywhere:,}** planets. The box holds "
        f"**{count:,}** of them, which orbit **{format_count(hosts, 'different star')}**. "
        "From these counts, what is the occurrence rate in the box?",
        answer=Number(
            result.realised_rate,
            "per star",
            slips=[
                Slip(count / everywhere, "That is the box's share of the planets, not a rate."),
                Slip(
                    hosts / stars, "That is the share of stars with such a planet. Count planets."
                ),
                Slip(count / hosts, "That leaves out the stars with nothing in the box."),
                Slip(everywhere / stars, "That is the whole universe's rate. Count only the box."),
            ],
        ),
        hint="A rate is a number of planets divided by a number of stars. Which planets, and which "
        "stars?",
        solution=f"Count the planets in the box, and divide by *all* the stars: {count:,} / "
        f"{stars:,} = {format_number(result.realised_rate)} per star.",
        hides=Hidden.OUTCOME,
        outcome=lambda: (
            f"The formula gives {format_number(result.true_rate)} per star for this box. The value "
            "counted in any one universe differs from that by chance."
        ),
    )


class DrawTheRegion(Part[SurveyResult]):
    key, title = "region", "Every rate has a region"
    start = SurveySettings(period_min=3, period_max=30, radius_min=1, radius_max=3)
    control_keys = ("period_min", "period_max", "radius_min")
    exercise = rate_in_the_box
    on_paper = OnPaper(figures=("map",), ranges={"rate": (0.2, 1.5)})

    def compute(self, settings: SurveySettings) -> SurveyResult:
        return run_survey(settings)

    def figures(self) -> Sequence[Figure]:
        drawing = TRUE_PLANETS["log"].in_region(self.result)
        return [Figure("map", drawing, region=self.result.settings.region)]

    def readout(self) -> str:
        count, settings = self.result.generated, self.result.settings
        planets = format_count(count, "planet")
        words = f"The box, {region_in_words(settings.region)}, holds **{planets}**."
        if self.hidden.outcome:
            return words
        return (
            f"{words} That is **{format_number(self.result.realised_rate)}** per star, where the "
            f"true rate is {format_number(self.result.true_rate)}."
        )

    def snippet(self) -> str:
        return f"""\
from occurrence.survey import SurveySettings, run_survey

result = run_survey({self.controls.settings!r})
print(result.settings.region)
print("planets in the region", result.generated)
print("per star", result.realised_rate)
print("true rate", result.true_rate)
"""
