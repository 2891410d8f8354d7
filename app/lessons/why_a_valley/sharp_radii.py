"""How good a radius it takes."""

from collections.abc import Mapping
from typing import ClassVar

from occurrence.digits import format_number
from occurrence.survey import SurveyResult, run_survey
from occurrence.valley import measure_valley

from ...exercises import Choices, Option, Question, exercise
from ..lesson import OnPaper
from .theory_survey import STARLIGHT, TheorySurvey

_ERROR = 0.12


@exercise("blur-the-slope", "Poorer radii")
def blur_the_slope(result: SurveyResult) -> Question | None:
    settings = result.settings
    before = measure_valley(result).slope if settings.radius_error <= 0.05 else None
    if not before:
        return None
    after = measure_valley(run_survey(settings.but(radius_error=_ERROR))).slope
    if not after or after.half_width < 1.4 * before.half_width:
        return None
    factor = after.half_width / before.half_width
    return Question(
        prompt=f"A survey measures radii to **{settings.radius_error:.0%}**, and fits the valley's "
        f"slope. Another finds the very same planets, with radii good to only "
        f"**{_ERROR:.0%}**. How does its interval for the slope compare?",
        answer=Choices(
            [
                Option(
                    "same",
                    "It is as wide, to within 20%",
                    "That holds for a rate, which needs only the count. A slope needs to know "
                    "which bank each planet is on.",
                ),
                Option("wider", "It is more than 20% wider", ""),
                Option(
                    "narrower",
                    "It is more than 20% narrower",
                    "More planets do land on the floor. But the line is found from where planets "
                    "are missing.",
                ),
            ],
            "wider",
        ),
        hint="Which is easier to trace: a sharp trench, or a gentle hollow?",
        solution="The errors fill the valley and soften its banks, so each planet says less about "
        f"where it runs. Here the interval is {format_number(factor, 2)} times as wide. To make "
        f"up for that would take about {format_number(factor**2, 2)} times the stars.",
        change={"radius_error": _ERROR},
        outcome=lambda: "The interval goes from {} to {} on each side.".format(
            *(format_number(each.half_width, 2) for each in (before, after))
        ),
    )


class SharpRadii(TheorySurvey):
    key, title = "sharp-radii", "How good a radius?"
    start = STARLIGHT.but(stars=100_000, radius_error=0.03)
    control_keys = ("radius_error", "stars")
    buttons: ClassVar[Mapping[str, str]] = {"new_universe": "New universe"}
    exercise = blur_the_slope
    on_paper = OnPaper(fixed=("radius_error",))
