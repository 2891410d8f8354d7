"""TESS: no number of stars makes up for a season that is too short."""

from collections.abc import Sequence

from occurrence.missions import EARTHS, forecast
from occurrence.presets import load_preset
from occurrence.survey import SurveyResult

from ...exercises import Choices, Option, Question, exercise
from ...plots.planet_map import PLANET_MAP
from ...sentences import yield_in_words
from ..lesson import Figure, OnPaper
from .flight import Flight

_TWO_YEARS = 730


@exercise("first-earth", "The first Earth")
def first_earth(result: SurveyResult) -> Question | None:
    settings = result.settings
    if settings.season_days >= EARTHS.period[0] or settings.transits_needed > 2:
        return None
    change = {"season_days": _TWO_YEARS}

    def outcome() -> str:
        earths = forecast(settings.but(**change).telescope).earths
        return f"With {_TWO_YEARS} days, the expected number of Earths is {yield_in_words(earths)}."

    return Question(
        prompt=f"A mission watches **{settings.stars:,} stars** for **{settings.season_days:g} "
        "days**, and needs two transits. Which change gives it a chance of finding an Earth, with "
        f"a period of {EARTHS.period[0]:g} days or more?",
        answer=Choices(
            [
                Option(
                    "stars",
                    "Ten times the stars",
                    "No star can show two such transits in this season, so more stars add none.",
                ),
                Option(
                    "noise",
                    "A tenth of the noise",
                    "That might show one transit clearly, but the second still comes too late.",
                ),
                Option("season", "A season of two years", ""),
            ],
            "season",
        ),
        hint="How long must you wait for the second transit?",
        solution="Two transits are a whole period apart. Until the season is longer than that, the "
        "selection is exactly zero, and nothing else can raise it.",
        change=change,
        outcome=outcome,
    )


class LongEnough(Flight):
    key, title = "long-enough", "TESS: wide, but brief"
    start = load_preset("tess").settings
    control_keys = ("season_days",)
    exercise = first_earth
    on_paper = OnPaper(figures=("map",), ranges={"stars": (2000, 9000)})

    def figures(self) -> Sequence[Figure]:
        if self.revealed:
            return [self.earths_along("season_days")]
        return [Figure("map", PLANET_MAP.update(self.result))]
