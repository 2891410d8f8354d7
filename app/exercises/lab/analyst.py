"""Predictions about the same detections, analysed or measured differently."""

import math

from occurrence.digits import (
    format_count,
    format_exposure,
    format_number,
    format_percent,
    format_rate,
    rounded,
)
from occurrence.inference import posterior
from occurrence.survey import SurveyResult, expectation

from ..answers import Choices, Number, Option, Slip
from ..question import Question, exercise
from .changes import Scale, band, expected_after, made_up, what_changed


@exercise("assume-the-wrong-shape", "The wrong shape")
@made_up
def assume_the_wrong_shape(result: SurveyResult) -> Question | None:
    settings, change = result.settings, {"assumed_shape": "log-uniform"}
    unaware = settings.valley_strength >= 0.3 and settings.assumed_shape == "true"
    after = expected_after(result, change) if unaware and result.detected else None
    bias = result.exposure / after.exposure if after else 1
    trend = band(bias, {"lower": (0, 0.97), "higher": (1.03, math.inf)})
    if not after or not trend:
        return None
    hers = posterior(result.detected, after.exposure, prior=settings.prior)
    if abs(hers.median / result.posterior.median / bias - 1) > 0.025:
        return None  # the prior holds both rates far from n/E
    estimate = format_rate(result.posterior.median, result.posterior.interval)
    return Question(
        prompt=f"You infer **{estimate}** per star, knowing about the valley. A colleague has "
        f"the same **{format_count(result.detected, 'detection')}**, but assumes log-uniform "
        "radii. What rate does she infer?",
        answer=Choices(
            [
                Option(
                    "lower",
                    "A lower one",
                    "Her shape holds more of the planets that are hard to find, so she "
                    "corrects for more missed ones, not fewer.",
                ),
                Option(
                    "same",
                    "The same",
                    "The count is the same. But the rate is about n/E, and E depends on the shape.",
                ),
                Option(
                    "higher",
                    "A higher one",
                    "Her shape holds more of the planets that are easy to find, so she "
                    "corrects for fewer missed ones, not more.",
                ),
            ],
            trend,
        ),
        hint="Which of the two shapes holds more planets that are too small to find?",
        solution=f"Her exposure is {format_exposure(after.exposure)} stars and yours is "
        f"{format_exposure(result.exposure)}. The rate is about n/E, so hers is about "
        f"{format_number(rounded(result.exposure) / rounded(after.exposure))} times yours. Her "
        "interval does not include this error.",
        change=change,
        outcome=what_changed(result, after),
    )


@exercise("blur-the-radii", "Blurred radii")
@made_up
def blur_the_radii(result: SurveyResult) -> Question | None:
    change = {"radius_error": 0.2}
    after = expected_after(result, change) if result.settings.radius_error < 0.1 else None
    count = result.detected
    if not after or count < 10:
        return None
    return Question(
        prompt=f"Your catalogue holds **{count:,}** planets. Each radius is now measured with an "
        "error of 20%. How many planets does the catalogue hold then?",
        answer=Number(
            count,
            "planets",
            tolerance=0,
            margin=0.5,
            exact=True,
            out_of=count,
            before=count,
            slips=[
                Slip(round(0.8 * count), "A planet with a wrong radius is still a detection."),
                Slip(
                    round(1.2 * count), "An error changes a planet's radius. It makes no new one."
                ),
            ],
        ),
        hint="Which comes first: finding a planet, or measuring it?",
        solution=f"Still {count:,}. The error comes after detection, so it moves planets between "
        "the bins of the histogram, and a few beyond its ends, but it loses none.",
        change=change,
        outcome=what_changed(result, after),
    )


_SHIFT = Scale({"little": (0.1, 0.003), "some": (0.5, 0.01)}, "much")


@exercise("change-the-prior", "Does the prior matter?")
@made_up
def change_the_prior(result: SurveyResult) -> Question:
    """This question applies in every made-up universe, so the card is never empty."""
    shape, old = result.settings.prior_shape, result.posterior.median
    total = result.detected + shape
    # If a step of two planets lands too near the boundary between choices, use three.
    for step in (2, 3):
        change = {"prior_shape": round(shape + step if shape < 50 else shape - step, 6)}
        after = expectation(result.settings.but(**change))
        new = posterior(result.detected, result.exposure, prior=after.settings.prior).median
        shift = abs(new / old - 1)
        if _SHIFT.clearly_holding(shift) == _SHIFT.holding(step / total):
            break
    compare = f"Compare the change of {step} with the count plus $a$, which is {total:,.6g}."
    return Question(
        prompt=f"You found **{format_count(result.detected, 'planet')}**. The prior's shape "
        f"parameter, $a$ = {shape:g}, acts like that many more planets, found beforehand. If $a$ "
        f"were {change['prior_shape']:g} instead, how far would the posterior's median move?",
        answer=Choices(
            [
                Option(
                    "little", "By under 10%", f"That needs a count of over {10 * step}. {compare}"
                ),
                Option(
                    "some",
                    "By 10–50%",
                    f"That needs a {'smaller' if shift < 0.1 else 'larger'} count. {compare}",
                ),
                Option("much", "By over 50%", f"That needs a count of only a few. {compare}"),
            ],
            _SHIFT.holding(shift),
        ),
        hint="The posterior's median is roughly proportional to your count plus $a$.",
        solution=f"The count plus $a$ goes from {total:,.6g} to "
        f"{result.detected + change['prior_shape']:,.6g}, so the median goes from "
        f"{format_number(old)} to {format_number(new)}: a change of about "
        f"{format_percent(shift)}. The fewer the detections, the more the prior matters.",
        change=change,
        outcome=what_changed(result, after),
    )
