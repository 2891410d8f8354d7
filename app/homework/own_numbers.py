"""What a sheet states for a teacher's numerical question, and the number that follows from it.

On screen the answer is what the survey gives, luck included. On paper nobody sees that survey, so
the key is worked out from the printed numbers.
"""

from dataclasses import dataclass

from occurrence.digits import format_count, format_exposure, format_number, rounded
from occurrence.own_questions import MEASURES, OwnQuestion
from occurrence.survey import SurveyResult, run_survey

from ..exercises.own import ENOUGH_TO_ESTIMATE

_SCALE_SIMPLY = {"stars", "rate"}


@dataclass(frozen=True)
class Given:
    """The `sentence` on the sheet, the `value` that follows, and the `working` that leads to it."""

    sentence: str
    value: float
    working: str


def given_for(own: OwnQuestion, result: SurveyResult) -> Given:
    change = dict(own.change) if own.when == "after" else {}
    if not change:
        return _about(own, result)
    after = run_survey(result.settings.but(**change))
    scales = change.keys() <= _SCALE_SIMPLY and own.number != "upper-limit"
    if scales and _near_the_median(own, result) and _near_the_median(own, after):
        return _scaled(own.number, result, after)
    # Nobody can work out by hand what any other change does, so the sheet describes its result.
    given = _about(own, after)
    sentence = f"After the change, {given.sentence[0].lower()}{given.sentence[1:]}"
    return Given(sentence, given.value, given.working)


def catalogue(result: SurveyResult) -> str:
    found, exposure = format_count(result.detected, "planet"), format_exposure(result.exposure)
    return f"A survey finds {found}, and has an exposure of {exposure} stars."


def _near_the_median(own: OwnQuestion, result: SurveyResult) -> bool:
    """Whether n/E is a fair estimate of the rate."""
    if result.detected < ENOUGH_TO_ESTIMATE or not (result.exposure and result.true_rate):
        return False
    gap = abs(result.detected / result.exposure / result.posterior.median - 1)
    return own.number != "rate" or gap < own.tolerance / 2


def _scaled(number: str, before: SurveyResult, after: SurveyResult) -> Given:
    """The catalogue before a change of the stars or the rate, with which everything scales."""
    count, exposure, stars = before.detected, rounded(before.exposure), before.settings.stars
    more_stars = after.settings.stars / stars
    higher_rate = after.settings.rate / before.settings.rate
    rate = f"{count:,} / {format_exposure(exposure)}"
    value, working, factor = {
        "exposure": (exposure, format_exposure(exposure), more_stars),
        "rate": (count / exposure, rate, higher_rate),
        "planets": (count / exposure * stars, f"{rate} × {stars:,}", more_stars * higher_rate),
    }.get(number, (count, f"{count:,}", more_stars * higher_rate))
    return Given(catalogue(before), value * factor, f"{working} × {factor:.4g}")


def _about(own: OwnQuestion, result: SurveyResult) -> Given:
    """The numbers that the Lab would show for `result`, except the one that is asked for."""
    count, exposure, stars = result.detected, rounded(result.exposure), result.settings.stars
    rate, true_exposure = rounded(result.true_rate), rounded(result.true_exposure)
    truth = f"The true rate is {format_number(rate)} per star"
    estimate = f"{count:,} / {format_exposure(exposure)}"
    match own.number:
        case "count" | "expected-count":
            stated = format_exposure(true_exposure)
            sentence = f"{truth}, and a survey has an exposure of {stated} stars."
            return Given(sentence, rate * true_exposure, f"{format_number(rate)} × {stated}")
        case "exposure":
            rate = rate or 1
            mean = rounded(rate * result.exposure)
            sentence = (
                f"At a rate of {format_number(rate)} per star, you would expect a survey to find "
                f"{format_number(mean)} planets on average."
            )
            return Given(sentence, mean / rate, f"{format_number(mean)} / {format_number(rate)}")
        case "planets" if _near_the_median(own, result):
            return Given(catalogue(result), count / exposure * stars, f"{estimate} × {stars:,}")
        case "planets":
            return Given(f"{truth}.", rate * stars, f"{format_number(rate)} × {stars:,}")
        case "rate" if _near_the_median(own, result):
            return Given(catalogue(result), count / exposure, estimate)
    return _from_the_posterior(own.number, result)


def _from_the_posterior(number: str, result: SurveyResult) -> Given:
    """A limit, or the median of a small count, needs a point of the Gamma distribution."""
    prior = result.posterior.prior
    point = rounded(MEASURES[number].of(result) * (prior.rate + result.exposure))
    part = "half" if number == "rate" else "95%"
    sentence = (
        f"{catalogue(result)} The posterior is Gamma({prior.shape:g} + $n$, {prior.rate:g} + $E$), "
        f"and Gamma({prior.shape + result.detected:g}, $b$) has {part} of its area below "
        f"{format_number(point)}/$b$."
    )
    working = f"{format_number(point)} / ({prior.rate:g} + {format_exposure(result.exposure)})"
    return Given(sentence, point / (prior.rate + rounded(result.exposure)), working)
