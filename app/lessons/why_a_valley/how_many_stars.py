"""How many stars it takes to tell the theories apart."""

import math
from collections.abc import Mapping
from typing import ClassVar

from occurrence.digits import format_number, rounded
from occurrence.survey import SurveyResult
from occurrence.valley import measure_valley

from ...exercises import Number, Question, Slip, exercise
from ..lesson import OnPaper
from .theory_survey import STARLIGHT, TheorySurvey

_WANTED = 0.015


@exercise("stars-for-a-slope", "Enough stars")
def stars_for_a_slope(result: SurveyResult) -> Question | None:
    slope, stars = measure_valley(result).slope, result.settings.stars
    if not slope or slope.half_width < 1.5 * _WANTED:
        return None
    now = rounded(slope.half_width, 2)
    factor = now / _WANTED
    needed = stars * factor**2
    return Question(
        prompt=f"With **{stars:,}** stars, the slope's 95% interval reaches **{now:g}** to each "
        f"side. You want that to be **{_WANTED:g}**. About how many stars will it take?",
        answer=Number(
            rounded(needed),
            "stars",
            tolerance=0.1,
            before=stars,
            slips=[
                Slip(stars * factor, "An error falls more slowly than one over the count."),
                Slip(stars * math.sqrt(factor), "You took a square root where a square is needed."),
            ],
        ),
        hint="The error of a slope, like that of a mean, falls as one over the square root of the "
        "number of planets.",
        solution=f"The interval must be {format_number(factor)} times narrower. That takes "
        f"{format_number(factor**2)} times the planets, and so about {rounded(needed):,.0f} stars.",
    )


class HowManyStars(TheorySurvey):
    key, title = "how-many-stars", "Measure the slope"
    start = STARLIGHT.but(stars=10_000)
    control_keys = ("stars", "valley_slope")
    buttons: ClassVar[Mapping[str, str]] = {"new_universe": "New universe"}
    exercise = stars_for_a_slope
    on_paper = OnPaper(fixed=("valley_slope",), ranges={"stars": (7000, 25_000)})
