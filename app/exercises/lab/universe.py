"""Predictions about a different universe, seen with the same telescope."""

import math

from occurrence.digits import format_exposure, format_number, rounded
from occurrence.lesson_models.by_hand import count_scatter
from occurrence.settings.common import next_seed
from occurrence.survey import SurveyResult, expectation

from ..answers import Choices, Number, Option, Slip
from ..question import Question, exercise
from .changes import band, expected_after, made_up, what_changed


@exercise("double-the-rate", "Twice the planets")
@made_up
def double_the_rate(result: SurveyResult) -> Question | None:
    change = {"rate": 2 * result.settings.rate}
    after = expected_after(result, change)
    if not after:
        return None
    exposure = result.exposure
    return Question(
        prompt=f"This search has an exposure of **{format_exposure(exposure)} stars**. Suppose "
        "that nature had made twice as many planets. What would its exposure be then?",
        answer=Number(
            after.exposure,
            "stars",
            before=rounded(exposure),
            slips=[
                Slip(2 * exposure, "The count doubles. The exposure describes the search alone."),
                Slip(exposure / 2, "That would keep the count f × E fixed, but the count doubles."),
                Slip(math.sqrt(2) * exposure, "√2 is the gain in precision, not in exposure."),
            ],
        ),
        hint="Could you work out the exposure before looking for a single planet?",
        solution=f"It stays at {format_exposure(after.exposure)} stars. The exposure depends on "
        "the stars, the telescope and the assumed shape, and not on how many planets there are. "
        f"The average count goes from {format_number(result.expected_count)} to "
        f"{format_number(after.expected_count)}, which is how the higher rate is measured.",
        change=change,
        outcome=what_changed(result, after),
    )


@exercise("open-the-valley", "A radius valley")
@made_up
def open_the_valley(result: SurveyResult) -> Question | None:
    settings = result.settings
    plain = settings.valley_strength < 0.3 and settings.assumed_shape == "true"
    after = expected_after(result, {"valley_strength": 1}) if plain else None
    ratio = after.exposure / result.exposure if after else 1
    trend = band(ratio, {"falls": (0, 0.96), "rises": (1.04, math.inf)})
    if not after or not trend:
        return None
    return Question(
        prompt=f"The radii now gather into two peaks, either side of {settings.valley_radius:g} "
        "R⊕, and few planets keep other sizes. The telescope stays the same. What happens to "
        f"the exposure of **{format_exposure(result.exposure)} stars**?",
        answer=Choices(
            [
                Option(
                    "falls",
                    "It falls",
                    "It would if planets moved to sizes that are harder to find. Here they do not.",
                ),
                Option(
                    "same",
                    "It stays the same",
                    "The chance of finding a planet of a given size is unchanged. But the exposure "
                    "averages that chance over the planets' sizes, and those change.",
                ),
                Option(
                    "rises",
                    "It rises",
                    "It would if planets moved to sizes that are easier to find. Here they do not.",
                ),
            ],
            trend,
        ),
        hint="Look at the contours on the map. Which sizes are hard to find?",
        solution="The exposure is the selection averaged over the shape. The two peaks put "
        f"{'more' if ratio > 1 else 'fewer'} planets where they can be found, so it goes from "
        f"{format_exposure(result.exposure)} to {format_exposure(after.exposure)} stars.",
        change={"valley_strength": 1},
        outcome=what_changed(result, after),
    )


@exercise("another-universe", "Another draw")
@made_up
def another_universe(result: SurveyResult) -> Question | None:
    change = {"seed": next_seed(result.settings.seed)}
    after = expectation(result.settings.but(**change))
    if after.expected_count < 10:
        return None
    mean, scatter = after.expected_count, count_scatter(after.expected_count)
    if result.settings.architecture != "independent":
        return None
    return Question(
        prompt=f"Universes like this one give **{format_number(mean)}** detections on average. "
        "Draw another, with the same rate and telescope. By about how many will its count "
        "typically differ from that average?",
        answer=Number(
            scatter,
            "planets",
            tolerance=0.3,
            out_of=mean,
            slips=[
                Slip(0, "The rate fixes the average count. Each draw scatters around it."),
                Slip(mean, "That is the variance. The typical difference is its square root."),
            ],
        ),
        hint="Independent planets give a Poisson count.",
        solution=f"A Poisson count with a mean of {format_number(mean)} scatters by its square "
        f"root, {format_number(scatter, 2)}. Two draws in three land within that. This scatter "
        "is why the answer is an interval.",
        change=change,
        outcome=what_changed(result, after),
    )
