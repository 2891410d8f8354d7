"""Questions about a number that the Lab hides until the student has committed."""

from occurrence.digits import format_exposure, format_number, format_percent, rounded
from occurrence.lesson_models.by_hand import rough_upper_limit
from occurrence.survey import Fate, SurveyResult

from ...hidden import Hidden
from ...plots.axes import round_up
from ...sentences import rate_in_words
from ..answers import Choices, Number, Option, Placement, Slip
from ..limits import too_low_a_limit
from ..question import Question, exercise
from .changes import band, made_up


@exercise("place-the-median", "Where is the posterior?")
@made_up
def place_the_median(result: SurveyResult) -> Question | None:
    count, exposure, rate = result.detected, result.exposure, result.posterior
    if not _data_decide(result):
        return None
    return Question(
        prompt=f"You found **{count:,}** planets among {result.settings.stars:,} stars, with an "
        f"exposure of **{format_exposure(exposure)} stars**. Where is the posterior's median? "
        "Click on the empty plot, or use the slider.",
        answer=Number(
            rate.median,
            "per star",
            tolerance=0.12,
            slips=[
                Slip(result.naive_rate, "That is n/N, which supposes that no planet was missed."),
                Slip(exposure / count, "That is E/n: stars per planet, not planets per star."),
            ],
            placement=Placement("posterior", 0, round_up(1.8 * rate.median, (1.2, 5))),
        ),
        hint="A perfect survey of that many stars would find as many planets as yours.",
        solution=f"The search is as good as a perfect one of {format_exposure(exposure)} stars, "
        f"so the rate is near {count:,} / {format_exposure(exposure)} = "
        f"{format_number(count / rounded(exposure))}. With the prior, the median is "
        f"{format_number(rate.median)}.",
        hides=Hidden.POSTERIOR | Hidden.TRUTH,
        redraw="rate",
        outcome=lambda: f"The posterior gives {rate_in_words(rate)}.",
    )


@exercise("count-the-planets", "How many are out there?")
@made_up
def count_the_planets(result: SurveyResult) -> Question | None:
    count, stars, exposure = result.detected, result.settings.stars, result.exposure
    if not _data_decide(result):
        return None
    estimate = result.inferred_count
    return Question(
        prompt=f"You found **{count:,}** planets, with an exposure of "
        f"**{format_exposure(exposure)} stars**. What is your best estimate of the number that all "
        f"**{stars:,} stars** hold{_in_region(result)}?",
        answer=Number(
            round(estimate),
            "planets",
            tolerance=0.12,
            slips=[
                Slip(count, "Those are the ones that you found. Most planets never even transit."),
                Slip(
                    result.naive_rate, "That is detections per star. The question asks for a total."
                ),
                Slip(count / exposure, "That is the rate per star. Now multiply by all the stars."),
            ],
        ),
        hint="Find the rate per star first.",
        solution=f"The rate is near {count:,} / {format_exposure(exposure)}, and its median is "
        f"{format_number(result.posterior.median)}. Times {stars:,} stars, that makes about "
        f"{format_number(float(f'{estimate:.3g}'))} planets.",
        hides=Hidden.POSTERIOR | Hidden.TRUTH,
        redraw="rate",
        outcome=lambda: (
            f"This universe holds {result.generated:,}{_in_region(result)}. The best estimate "
            "differs from that only by chance, if the assumed shape is right."
        ),
    )


@exercise("share-that-transit", "How many transit?")
@made_up
def share_that_transit(result: SurveyResult) -> Question | None:
    if result.generated < 200:
        return None
    share = result.transiting_share
    size = band(share, {"tiny": (0, 0.01), "few": (0.028, 0.1), "many": (0.17, 1)})
    if not size:
        return None
    shortest, longest = result.settings.region.period
    transiting = result.generated - result.fate_counts[Fate.NEVER_TRANSITS]
    return Question(
        prompt=f"These planets have periods from **{shortest:g} to {longest:g} days**, and their "
        "orbits are tilted at random. Roughly what share of them passes in front of its star?",
        answer=Choices(
            [
                Option(
                    "tiny",
                    "1 in 200",
                    "That is right for an orbit like the Earth's. These planets are closer in.",
                ),
                Option(
                    "few",
                    "1 in 20",
                    "That is right for planets about 20 stellar radii from their star, which "
                    "these are not.",
                ),
                Option(
                    "many",
                    "1 in 4",
                    "That needs an orbit that nearly skims the star, with a period under a day.",
                ),
            ],
            size,
        ),
        hint="The chance is the star's radius divided by the orbit's. For the Earth that is 1 in "
        "215, and an orbit's radius grows as its period to the power ⅔.",
        solution=f"The chance R★/a falls as P to the power −⅔. Averaged over these periods it is "
        f"{format_percent(share)}, or about 1 in {1 / share:.0f}. No detector can find the rest.",
        hides=Hidden.TRUTH,
        outcome=lambda: f"Here that is {transiting:,} of {result.generated:,} planets.",
    )


@exercise("find-the-exposure", "What is the search worth?")
@made_up
def find_the_exposure(result: SurveyResult) -> Question | None:
    if result.expected_count < 1 or result.settings.assumed_shape != "true":
        return None
    mean, rate, stars = result.expected_count, result.true_rate, result.settings.stars
    return Question(
        prompt=f"At a true rate of **{format_number(rate)}** per star, this survey of {stars:,} "
        f"stars finds **{format_number(mean)}** planets on average. How many stars would a "
        "survey that misses nothing need, to find as many?",
        answer=Number(
            result.exposure,
            "stars",
            slips=[
                Slip(stars, "Those are the stars searched, and most of their planets are missed."),
                Slip(mean, "That is the number of planets. Divide it by the rate to get stars."),
                Slip(mean * rate, "The count is f × E, so divide by the rate."),
            ],
        ),
        hint="A perfect survey of E stars finds f × E planets on average.",
        solution=f"E = {format_number(mean)} / {format_number(rate)} ≈ "
        f"{format_exposure(result.exposure)} stars: the exposure. A real survey does not know f, "
        "so it computes E from its own sensitivity instead.",
        hides=Hidden.EXPOSURE | Hidden.POSTERIOR,
        redraw="stars",
        outcome=lambda: f"The exposure is {format_exposure(result.exposure)} stars.",
    )


@exercise("upper-limit", "Nothing found")
@made_up
def upper_limit(result: SurveyResult) -> Question | None:
    exposure, limit = result.exposure, result.posterior.upper_limit
    # The hint's rule holds only if the limit, with this prior, is about 2/E to 3/E.
    if result.detected or exposure < 2 or not 1.5 < limit * exposure < 3.1:
        return None
    return Question(
        prompt=f"You found nothing, with an exposure of **{format_exposure(exposure)} stars**. "
        "Roughly how high could the rate still be? Give a 95% upper limit.",
        answer=Number(
            limit,
            "per star",
            tolerance=0.12,
            by_hand=[rough_upper_limit(exposure), 3 / exposure],
            slips=[
                Slip(0, "Finding none does not show that there are none: rare planets slip by."),
                too_low_a_limit(exposure),
                Slip(2 / result.settings.stars, "Use the exposure, not the number of stars."),
            ],
        ),
        hint="A survey that expects two or three detections seldom finds none. At which rate f is "
        "the expected count f × E that high?",
        solution="You would expect two or three detections at a rate of 2/E to 3/E. With your "
        f"prior, the limit is {format_number(limit)} per star. At a much higher rate, a search "
        "this good would very probably have found something.",
        hides=Hidden.POSTERIOR | Hidden.TRUTH,
        redraw="stars",
        outcome=lambda: f"The posterior puts 95% of its probability below {format_number(limit)}.",
    )


def _in_region(result: SurveyResult) -> str:
    return " in the region" * (result.settings.region != result.settings.universe)


def _data_decide(result: SurveyResult) -> bool:
    """Whether n/E is near enough to the median for a student to work it out."""
    if result.detected < 5:
        return False
    return abs(result.detected / result.exposure / result.posterior.median - 1) < 0.05
