"""Adding a mission's catalogue to Kepler's, to see what it teaches about Earths."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from occurrence.digits import format_count, format_number, rounded
from occurrence.lesson_models.by_hand import count_for_precision, stars_for_count
from occurrence.missions import EARTHS, expected_yield, learn_earths
from occurrence.presets import load_preset
from occurrence.survey import SurveyResult

from ...components.snippets import survey_snippet
from ...exercises import Number, Question, Slip, exercise
from ...plots.mission import EARTH_RATES, earth_rate_in_words
from ..lesson import Figure
from .flight import Flight

_PRECISION = 0.2


@exercise("stars-for-earths", "Enough Earths")
def stars_for_earths(result: SurveyResult) -> Question | None:
    settings = result.settings
    assert settings.sky
    mean = rounded(expected_yield(settings.telescope, EARTHS).draws[settings.sky.draw], 2)
    if not 1 <= mean <= 15:
        return None
    wanted = count_for_precision(_PRECISION)
    needed = stars_for_count(wanted, mean, settings.stars)
    return Question(
        prompt=f"In this universe, **{settings.stars:,} stars** give on average "
        f"**{format_count(mean, 'Earth')}**. How many such stars would measure the rate of Earths "
        f"to **{_PRECISION:.0%}**?",
        answer=Number(
            needed,
            "stars",
            slips=[
                Slip(
                    stars_for_count(1 / _PRECISION, mean, settings.stars),
                    "That gives five Earths. The relative error is 1/√n, not 1/n.",
                ),
                Slip(wanted, "That is the number of Earths. How many stars give that many?"),
            ],
        ),
        hint="A count $n$ scatters by $\\sqrt{n}$. First find the $n$ that you need.",
        solution=f"You need $1/\\sqrt{{n}}$ = {_PRECISION:g}, so $n$ = {wanted:.0f}. That takes "
        f"{settings.stars:,} × {wanted:.0f} / {mean:g} ≈ {format_number(rounded(needed))} stars.",
    )


class YourMission(Flight):
    key, title = "your-mission", "What would we learn?"
    start = load_preset("plato").settings
    control_keys = ("stars", "noise_ppm", "season_days")
    exercise = stars_for_earths
    on_paper = None  # the worksheet's calculation asks this without the forecast
    buttons: ClassVar[Mapping[str, str]] = {"new_universe": "New universe"}

    def figures(self) -> Sequence[Figure]:
        return [Figure("earths", EARTH_RATES.update(learn_earths(self.result)))]

    def readout(self) -> str:
        learned = learn_earths(self.result)
        verdict = "measured, at" if learned.after.measured else "still largely extrapolated:"
        return (
            f"You found **{format_count(learned.found, 'Earth')}**. With Kepler's catalogue, their "
            f"rate is {verdict} **{earth_rate_in_words(learned.after)}** per star."
        )

    def snippet(self) -> str:
        return survey_snippet(self.controls.settings, earths=True)
