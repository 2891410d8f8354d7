"""Questions about a valley that slopes with period."""

import math

from occurrence.digits import format_exposure, format_number
from occurrence.population.sloped_valley import floor_at
from occurrence.population.valley import PIVOT_PERIOD
from occurrence.survey import SurveyResult

from ..answers import Choices, Option
from ..question import Question, exercise
from .changes import band, expected_after, made_up, what_changed

_SLOPE, _FAR = -0.2, 50


@exercise("tilt-the-valley", "A sloping valley")
@made_up
def tilt_the_valley(result: SurveyResult) -> Question | None:
    settings, change = result.settings, {"valley_slope": _SLOPE}
    level = settings.valley_strength >= 0.5 and settings.valley_slope == 0
    whole = settings.region == settings.universe and settings.assumed_shape == "true"
    both_sides = settings.universe_period_min < PIVOT_PERIOD < settings.universe_period_max
    after = expected_after(result, change) if level and whole and both_sides else None
    if not after or not band(after.exposure / result.exposure, {"rises": (1.05, math.inf)}):
        return None
    before, then = format_exposure(result.exposure), format_exposure(after.exposure)
    return Question(
        prompt=f"The valley now gets a slope of −{-_SLOPE:g}. Planets inside {PIVOT_PERIOD:g} days "
        "grow, and those outside shrink. No orbit changes. What happens to the exposure of "
        f"**{before} stars**?",
        answer=Choices(
            [
                Option(
                    "falls",
                    "It falls",
                    "The outer planets do get harder to find. But few of them transit anyway.",
                ),
                Option(
                    "same",
                    "It stays the same",
                    "The two sides do not count equally: the inner planets transit far more often.",
                ),
                Option("rises", "It rises", ""),
            ],
            "rises",
        ),
        hint="Look at the map. On which side of 10 days are most of the transiting planets?",
        solution="Most of the planets that transit are close in, and those are the ones that grow. "
        f"So the exposure goes from {before} to {then} stars.",
        change=change,
        outcome=what_changed(result, after),
    )


@exercise("which-bank", "Rock or gas?")
@made_up
def which_bank(result: SurveyResult) -> Question | None:
    settings = result.settings
    position, slope = settings.valley_radius, settings.valley_slope
    if settings.valley_strength < 0.5 or abs(slope) < 0.1 or settings.universe_period_max < _FAR:
        return None
    rival = -slope
    before, floor = (format_number(float(floor_at(_FAR, position, s))) for s in (slope, rival))
    trend, side = ("falls", "above") if rival < 0 else ("rises", "below")
    return Question(
        prompt=f"This valley's floor is at {position:g} R⊕ at {PIVOT_PERIOD:g} days. Its slope now "
        f"goes from {_signed(slope)} to **{_signed(rival)}**. Where will a planet of "
        f"**{position:g} R⊕** with a period of **{_FAR} days** be?",
        answer=Choices(
            [
                Option(
                    "above",
                    "Above the floor, with the sub-Neptunes",
                    "It would be if the floor fell with period. Here it rises.",
                ),
                Option("on", "On the floor", "That would need a level valley."),
                Option(
                    "below",
                    "Below the floor, with the super-Earths",
                    "It would be if the floor rose with period. Here it falls.",
                ),
            ],
            side,
        ),
        hint="The planet's radius is fixed. Which way does the floor move as the period grows?",
        solution=f"The floor {trend} with period, to {floor} R⊕ at {_FAR} days, so "
        f"the planet is {side} it. A histogram of all periods mixes the two kinds, which blurs the "
        "valley. The Valley tab measures the slope from your detections.",
        change={"valley_slope": rival},
        outcome=lambda: f"The floor at {_FAR} days: {before} → {floor} R⊕.",
    )


def _signed(slope: float) -> str:
    return f"{slope:+g}".replace("-", "−")
