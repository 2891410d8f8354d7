"""From the detections back to all the planets, with two corrections."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from occurrence.digits import format_count, format_number, format_percent, rounded
from occurrence.lesson_models.by_hand import corrected_count
from occurrence.lesson_models.funnel import mean_chances
from occurrence.survey import SurveyResult, SurveySettings, run_survey

from ...components.snippets import survey_snippet
from ...exercises import Number, Question, Slip, exercise
from ...hidden import Hidden
from ...plots.planet_map import PLANET_MAP
from ..lesson import Figure, OnPaper, Part

UNKNOWN_RATE = 0.45
"""Not the rate of lesson 1, whose total the student already knows."""


@exercise("undo-the-losses", "How many are out there?")
def undo_the_losses(result: SurveyResult) -> Question | None:
    count, stars = result.detected, result.settings.stars
    if count < 3:
        return None
    transit, found = (rounded(chance, 2) for chance in mean_chances(result))  # as in the prompt
    estimate, scatter = corrected_count(count, transit, found)
    unlucky = " This draw was an unlucky one." * (abs(estimate - result.generated) > 2 * scatter)
    return Question(
        prompt=f"You found **{count:,}** planets among **{stars:,}** stars. On average "
        f"**{format_percent(transit)}** of such planets transit, and your search is "
        f"**{format_percent(found)}** complete. About how many planets do these stars have?",
        answer=Number(
            round(estimate),
            "planets",
            tolerance=0.08,
            slips=[
                Slip(count, "Those are only the ones that passed every test."),
                Slip(
                    result.naive_rate,
                    "That is detections per star. It is not a total, and it corrects for nothing.",
                ),
                Slip(
                    count / found,
                    "That corrects for the search but not for geometry. It counts only the "
                    "planets that transit.",
                ),
                Slip(
                    count / transit,
                    "That corrects for geometry, but the search also misses some that transit.",
                ),
                Slip(estimate / stars, "That is the rate per star. Now multiply by the stars."),
            ],
        ),
        hint="What share of all the planets gets through both steps?",
        solution=f"The chance that a planet is found is {format_percent(transit)} × "
        f"{format_percent(found)} = {format_percent(transit * found, 3)}. So each detection stands "
        f"for about {format_number(1 / (transit * found))} planets, and {count:,} of them stand "
        f"for about {estimate:,.0f}.",
        hides=Hidden.TRUTH | Hidden.EXPOSURE,
        outcome=lambda: (
            f"This universe holds {result.generated:,}. An estimate from {count:,} detections is "
            f"typically off by {format_percent(scatter / estimate)}, by chance alone.{unlucky}"
        ),
    )


class HowMany(Part[SurveyResult]):
    key, title = "how-many", "Counting what you did not see"
    start = SurveySettings(rate=UNKNOWN_RATE)
    control_keys = ("noise_ppm",)
    exercise = undo_the_losses
    on_paper = OnPaper(
        "Completeness is the chance that a planet which transits is found.",
        figures=("map",),
        ranges={"rate": (0.15, 2)},
    )
    buttons: ClassVar[Mapping[str, str]] = {"new_universe": "New universe"}

    def compute(self, settings: SurveySettings) -> SurveyResult:
        return run_survey(settings)

    def figures(self) -> Sequence[Figure]:
        return [Figure("map", PLANET_MAP.update(self.result, self.hidden))]

    def readout(self) -> str:
        result = self.result
        found = f"You found **{format_count(result.detected, 'planet')}**"
        if self.hidden.truth:
            return f"{found} among {result.settings.stars:,} stars. The map shows only those."
        transit, complete = mean_chances(result)
        return (
            f"{found} of {result.generated:,}. On average {format_percent(transit)} transit, and "
            f"the search is **{format_percent(complete)}** complete."
        )

    def snippet(self) -> str:
        return survey_snippet(
            self.controls.settings,
            'print("share that transits, and completeness", *mean_chances(result))',
            examples={"funnel": "mean_chances"},
        )
