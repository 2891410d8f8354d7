"""Predictions about a different telescope, pointed at the same universe."""

import math

from occurrence.digits import (
    format_count,
    format_exactly,
    format_exposure,
    format_interval,
    format_number,
    format_percent,
    printed_width,
)
from occurrence.inference import posterior
from occurrence.lesson_models.by_period import counts_either_side, gaps_recur
from occurrence.survey import Expectation, SurveyResult

from ..answers import Choices, Number, Option, Slip
from ..question import Question, exercise
from .changes import Scale, band, expected_after, growth_in_words, made_up, what_changed

_GROWTH = Scale({"same": (1.05, 0.006), "less": (2, 0.05)}, "more")
_GROWTH_LABELS = {
    "same": "Up by under 5%",
    "less": "Up by 5–100%",
    "more": "More than doubles",
}


def _growth_choices(correct: str, **replies: str) -> Choices:
    options = [Option(key, label, replies[key]) for key, label in _GROWTH_LABELS.items()]
    return Choices(options, correct)


@exercise("halve-the-noise", "A quieter detector")
@made_up
def halve_the_noise(result: SurveyResult) -> Question | None:
    noise = result.settings.noise_ppm
    change = {"noise_ppm": round(noise / 2)}
    after = expected_after(result, change)
    if after is None:
        return None
    growth = _GROWTH.clearly_holding(after.expected_count / result.expected_count)
    if not growth:
        return None
    return Question(
        prompt=f"You found **{format_count(result.detected, 'planet')}**. A new detector halves "
        f"the noise, from **{noise:g} ppm** to {change['noise_ppm']:g} ppm. On average, what "
        "happens to the count?",
        answer=_growth_choices(
            growth,
            same="That would be so if nearly every transit were deep enough already. Here some are "
            "not.",
            less="That is the usual case. But this survey already finds nearly every planet that "
            "shows enough transits, so there is little left to gain."
            if growth == "same"
            else "That holds once most transiting planets are found. Here so many lie just under "
            "the threshold that the gain is larger.",
            more="Every S/N doubles, but the count need not. Only the planets whose S/N was too "
            "low can be gained.",
        ),
        hint="Planets are missed for several reasons. Which of them depend on the noise?",
        solution="Halving the noise doubles each S/N. Depth is proportional to R², so the smallest "
        f"detectable radius shrinks by √2. {_averages(result, after)} The true rate has not moved.",
        change=change,
        outcome=what_changed(result, after, _GROWTH.borne_out(result, growth)),
    )


@exercise("double-the-season", "A longer season")
@made_up
def double_the_season(result: SurveyResult) -> Question | None:
    season = result.settings.season_days
    change = {"season_days": 2 * season}
    after = expected_after(result, change)
    if after is None:
        return None
    growth = _GROWTH.clearly_holding(after.exposure / result.exposure)
    if not growth:
        return None
    # With a long gap cycle, doubling the season need not double the time observed.
    if not 1.7 < after.settings.window.observed_days / result.settings.window.observed_days < 2.3:
        return None
    return Question(
        prompt=f"A season of **{season:g} days** gives an exposure of "
        f"**{format_exposure(result.exposure)} stars**. You watch twice as long, for "
        f"{2 * season:g} days. What happens to the exposure?",
        answer=_growth_choices(
            growth,
            same="The stars are the same, but each is searched better: more transits add up to a "
            "higher S/N, and planets with longer periods now show the transits needed.",
            less="That is the usual case. But this season already finds nearly every planet that "
            "transits, so there is little left to gain."
            if growth == "same"
            else "That is the usual case. This season misses so many of the planets that transit, "
            "though, that a longer one gains more.",
            more="Exposure counts stars, not star-days. A planet that is already found cannot be "
            "found twice, and one that never transits stays unseen.",
        ),
        hint="What does a second season add for a planet that you have already found?",
        solution="Twice as many transits raise each S/N by only √2, and the longest detectable "
        f"period doubles. The exposure goes {growth_in_words(result.exposure, after.exposure)}.",
        change=change,
        outcome=what_changed(result, after),
    )


@exercise("more-stars", "Four times the stars")
@made_up
def more_stars(result: SurveyResult) -> Question | None:
    stars = result.settings.stars
    change = {"stars": 4 * stars}
    after = expected_after(result, change) if result.detected >= 10 else None
    if not after:
        return None
    interval = result.posterior.interval
    width = printed_width(interval)
    then = posterior(4 * result.detected, after.exposure, prior=result.settings.prior)
    if abs(then.interval_width / (width / 2) - 1) > 0.1:
        return None  # a strong prior, and not the count, sets the width
    return Question(
        prompt=f"With **{stars:,} stars** the 95% interval is {format_interval(interval)}, so it "
        f"is **{format_exactly(width)}** wide. About how wide will it be with {4 * stars:,}?",
        answer=Number(
            then.interval_width,
            "per star",
            by_hand=[width / 2],
            before=width,
            tolerance=0.15,
            slips=[
                Slip(width / 4, "The count grows fourfold, but its scatter grows too, as √n."),
                Slip(width, "More stars give more detections, and those pin the rate down."),
                Slip(width * 2, "The scatter of the count doubles, but you divide it by 4 E."),
            ],
        ),
        hint="The rate is about n/E, and a count n scatters by √n.",
        solution="The width is about 4√n/E. Both n and E grow fourfold, so it shrinks by √4 = 2, "
        f"from {format_exactly(width)} to about {format_number(then.interval_width, 2)}. The new "
        "count is random, so the width that you see can differ a little.",
        change=change,
        outcome=what_changed(result, after),
    )


_SURVIVAL = Scale({"fewer": (0.45, 0.01), "half": (0.55, 0.01)}, "more")


@exercise("open-gaps", "Half the data")
@made_up
def open_gaps(result: SurveyResult) -> Question | None:
    change = {"gap_fraction": 0.5}
    after = expected_after(result, change) if result.settings.gap_fraction == 0 else None
    if after is None:
        return None
    survivors = _SURVIVAL.clearly_holding(after.expected_count / result.expected_count)
    if not survivors or result.detected < 2:
        return None
    window = after.settings.window
    if not gaps_recur(window) or window.observed_days > 0.56 * window.season_days:
        return None
    return Question(
        prompt=f"The telescope must now look away for half of every "
        f"{result.settings.gap_cycle_days:g}-day cycle. On average, what share of your "
        f"**{result.detected:,}** detections survives?",
        answer=Choices(
            [
                Option(
                    "fewer",
                    "Under 45%",
                    "That would be so if most planets were only just detected. Here many are well "
                    "above the S/N threshold.",
                ),
                Option(
                    "half",
                    "45% to 55%",
                    "Half of the transits go, but planets are not lost in proportion. What "
                    "counts is whether those left still reach the threshold.",
                ),
                Option(
                    "more",
                    "Over 55%",
                    "That would be so if most planets had a high S/N and many transits. Here many "
                    "are close to one of the two thresholds.",
                ),
            ],
            survivors,
        ),
        hint="If a planet loses half of its transits, how much of its S/N is left?",
        solution="With half of its transits a planet keeps 1/√2 of its S/N. It is lost only if "
        f"that is below {after.settings.snr_threshold:g}, or fewer than "
        f"{after.settings.transits_needed} transits remain. {_averages(result, after)}",
        change=change,
        outcome=what_changed(result, after, _SURVIVAL.borne_out(result, survivors)),
    )


@exercise("close-the-gaps", "What the gaps cost")
@made_up
def close_the_gaps(result: SurveyResult) -> Question | None:
    gaps = result.settings.gap_fraction
    costly = gaps >= 0.1 and gaps_recur(result.settings.window)
    after = expected_after(result, {"gap_fraction": 0}) if costly else None
    if not after:
        return None
    split = float(f"{math.sqrt(math.prod(result.settings.region.period)):.2g}")
    kept, whole = (counts_either_side(survey, split) for survey in (result, after))
    if min(whole) < 0.5:
        return None
    short, long = (1 - part / total for part, total in zip(kept, whole, strict=True))
    worst = band(long - short, {"short": (-1, -0.04), "long": (0.04, 1)})
    if not worst:
        return None
    days = format_count(split, "day")
    return Question(
        prompt=f"Gaps take **{format_percent(gaps)}** of every "
        f"{result.settings.gap_cycle_days:g}-day cycle. Before you close them: at which periods "
        "do they cost the larger *share* of the detections?",
        answer=Choices(
            [
                Option(
                    "short",
                    f"Under {days}",
                    "Short periods lose more transits, but they have many more to spare.",
                ),
                Option(
                    "long",
                    f"Over {days}",
                    "That is the usual case, but here the shorter periods are hit harder.",
                ),
                Option(
                    "alike",
                    "Both lose the same share",
                    "Every period loses the same share of its transits, but a planet with only "
                    "a few can fall below the number that it needs.",
                ),
            ],
            worst,
        ),
        hint="How many transits does each kind of planet have to begin with?",
        solution=f"On average the gaps cost {format_percent(max(short, 0))} of the detections "
        f"under {days} and {format_percent(max(long, 0))} of those over it. Every planet "
        "loses S/N, and those with few transits can also drop below the number needed.",
        change={"gap_fraction": 0},
        outcome=what_changed(result, after),
    )


def _averages(before: Expectation, after: Expectation) -> str:
    if before.exposure == before.true_exposure:
        growth = growth_in_words(before.exposure, after.exposure)
        return (
            f"The exposure goes {growth}, and the average count f × E changes by the same factor."
        )
    factor = format_number(after.true_exposure / before.true_exposure)
    return (
        f"The average count changes by a factor of {factor}. The exposure need not change by the "
        "same factor, because you assume the wrong shape."
    )
