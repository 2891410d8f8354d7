"""Predictions about a mission's rule for a detection, its stars, and the real universe."""

import math

from occurrence.digits import format_exactly, format_number
from occurrence.lesson_models.by_hand import earth_depth_ppm, longest_period, smallest_radius
from occurrence.settings.common import next_seed
from occurrence.survey import SurveyResult, run_survey

from ..answers import Choices, Number, Option, Slip
from ..question import Question, exercise


def _counts(before: SurveyResult, change: dict[str, float]) -> str:
    after = run_survey(before.settings.but(**change))
    if after.detected == before.detected:
        return f"Detections still {before.detected:,}."
    return f"Detections {before.detected:,} → {after.detected:,}."


@exercise("another-real-universe", "What does Kepler leave open?")
def another_real_universe(result: SurveyResult) -> Question | None:
    """This applies whenever the universe is real, so the card is never empty there."""
    settings = result.settings
    if not settings.real:
        return None
    change = {"seed": next_seed(settings.seed)}

    def outcome() -> str:
        from occurrence.kepler import NAMED_REGIONS
        from occurrence.missions import EARTHS

        earths, neptunes = (
            " → ".join(
                format_number(each.true_rate_in(box), 2)
                for each in (settings, settings.but(**change))
            )
            for box in (EARTHS, NAMED_REGIONS["sub-neptunes"].region)
        )
        return f"In this draw, Earths per star went {earths}, and sub-Neptunes {neptunes}."

    return Question(
        prompt="Each universe is one population that agrees with Kepler's catalogue. From one to "
        "the next, which true rate typically changes by the larger factor?",
        answer=Choices(
            [
                Option(
                    "neptunes",
                    "Sub-Neptunes within 100 days",
                    "Kepler found hundreds of those, so every universe must have about as many.",
                ),
                Option("earths", "Earths in orbits of about a year", ""),
                Option(
                    "neither",
                    "Neither changes at all",
                    "That holds for a made-up universe, whose rate we set. The real rates are "
                    "known only as well as Kepler measured them.",
                ),
            ],
            "earths",
        ),
        hint="Which of the two could Kepler find easily?",
        solution="Kepler's hundreds of sub-Neptunes fix their rate to about a tenth. It was nearly "
        "blind to Earths, so universes with very different numbers of them all agree with it.",
        change=change,
        outcome=outcome,
    )


@exercise("one-more-transit", "A stricter rule")
def one_more_transit(result: SurveyResult) -> Question | None:
    season, needed = result.settings.season_days, result.settings.transits_needed + 1
    longest, change = longest_period(season, needed), {"transits_needed": float(needed)}
    if needed > 5 or longest > min(result.settings.universe.period[1], 900):
        return None  # the slips would lie too close, or the limit beyond every planet
    return Question(
        prompt=f"The season lasts **{format_exactly(season)} days**. A detection must now show "
        f"**{needed}** transits. Ignoring gaps, what is the longest period that can still be "
        "found, with luck?",
        answer=Number(
            longest,
            "days",
            tolerance=0.05,
            slips=[
                Slip(
                    season / needed,
                    "That period is sure to show them. A longer one can too, if its first transit "
                    "comes at the very start.",
                ),
                Slip(season, "One period holds only two transits, one at each end."),
            ],
        ),
        hint="How many whole periods lie between the first transit and the last?",
        solution=f"From the first transit to the last takes {needed - 1} periods, so the longest "
        f"is {format_exactly(season)} / {needed - 1} ≈ {format_number(longest)} days.",
        change=change,
        outcome=lambda: _counts(result, change),
    )


@exercise("smaller-stars", "Smaller stars")
def smaller_stars(result: SurveyResult) -> Question | None:
    radius = result.settings.star_radius
    smaller = max(round(radius / 3 * 20) / 20, 0.2)
    if radius < 1.9 * smaller:
        return None
    before, after = (round(earth_depth_ppm(each)) for each in (radius, smaller))
    change, ratio = {"star_radius": smaller}, radius / smaller
    return Question(
        prompt=f"In front of a star of **{radius:g}** solar radii, the Earth's transit is "
        f"**{before} ppm** deep. How deep is it for a star of **{smaller:g}** solar radii?",
        answer=Number(
            earth_depth_ppm(smaller),
            "ppm",
            before=before,
            slips=[
                Slip(before * ratio, "The planet blocks a share of the star's *area*."),
                Slip(before / ratio**2, "The same planet covers more of a smaller star, not less."),
            ],
        ),
        hint="The depth is the planet's area divided by the star's.",
        solution=f"The depth goes as 1/R★², so it is {before} × ({radius:g} / {smaller:g})², or "
        f"about {after:,} ppm. Fewer planets transit a smaller star, but far smaller ones show.",
        change=change,
        outcome=lambda: _counts(result, change),
    )


@exercise("raise-the-threshold", "A higher threshold")
def raise_the_threshold(result: SurveyResult) -> Question | None:
    threshold = result.settings.snr_threshold
    if threshold > 10:
        return None
    change, radius = {"snr_threshold": 2 * threshold}, smallest_radius(1.5, 2)
    return Question(
        prompt="On some orbit, the smallest planet that you can find has **1.5 R⊕**. To keep out "
        f"false alarms, you raise the S/N threshold from **{threshold:g}** to "
        f"**{2 * threshold:g}**. What is the smallest then?",
        answer=Number(
            radius,
            "R⊕",
            before=1.5,
            slips=[
                Slip(3, "The depth must double, and that goes as the radius squared."),
                Slip(1.5 / math.sqrt(2), "A higher threshold needs a larger planet."),
            ],
        ),
        hint="The S/N is proportional to the depth of the transit.",
        solution=f"R² must double, so R = 1.5 × √2 = {format_number(radius)} R⊕. Doubling the "
        "threshold costs about as much as doubling the noise.",
        change=change,
        outcome=lambda: _counts(result, change),
    )


@exercise("spread-the-noise", "Quiet stars and noisy ones")
def spread_the_noise(result: SurveyResult) -> Question | None:
    settings = result.settings
    if settings.noise_spread > 0.6:
        return None
    noise, spread = settings.noise_ppm, 0.8
    quiet, change = noise * math.exp(-spread), {"noise_spread": spread}
    return Question(
        prompt=f"The median star has **{format_exactly(noise)} ppm** of noise. The natural "
        f"logarithm of the noise now scatters by **{spread:g}** from star to star. What is the "
        "noise of a star that is one standard deviation quieter than the median?",
        answer=Number(
            quiet,
            "ppm",
            before=noise,
            slips=[
                Slip(noise * (1 - spread), "The scatter is in the logarithm, so it is a factor."),
                Slip(noise * math.exp(spread), "That star is noisier than the median."),
            ],
        ),
        hint="Subtracting from a logarithm divides the number itself.",
        solution=f"The noise is lower by the factor exp({spread:g}), which leaves about "
        f"{format_number(quiet)} ppm. The smallest planets are found around such stars.",
        change=change,
        outcome=lambda: _counts(result, change),
    )
