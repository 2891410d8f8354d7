"""Calculations for the worksheet: what another telescope would give."""

from occurrence.digits import format_number
from occurrence.inference import posterior
from occurrence.lesson_models.by_hand import (
    count_for_precision,
    rough_rate,
    smallest_radius,
    stars_for_count,
)

from ...exercises import Number
from ..dice import Dice
from ..lesson import Calculation


def from_count_to_rate(dice: Dice) -> Calculation:
    stars, exposure = 500 * dice.whole(8, 20), dice.whole(70, 190)
    count = round(exposure * dice.spread(0.3, 1.5))
    median = posterior(count, exposure).median
    return Calculation(
        "Another survey",
        f"A survey of **{stars:,}** stars in another field finds **{count}** planets, and its "
        f"exposure is **{exposure} stars**. About where is the median of the rate's posterior?",
        Number(median, "per star", by_hand=[rough_rate(count, exposure)]),
        f"The rate is near the count over the exposure, {count} / {exposure} = "
        f"{format_number(count / exposure)}. The number of stars is already in the exposure.",
    )


def reach_smaller_planets(dice: Dice) -> Calculation:
    before, after, radius = dice.between(250, 700), dice.between(40, 160), dice.spread(1.1, 4)
    smallest = smallest_radius(radius, after / before)
    return Calculation(
        "The smallest planet",
        "A transit's S/N is proportional to the square of the planet's radius, divided by the "
        f"noise. At **{before:g} ppm**, the smallest planet that you can find on a certain orbit "
        f"has **{radius:g} R⊕**. What is the smallest at **{after:g} ppm**?",
        Number(smallest, "R⊕"),
        f"The threshold fixes $R^2/\\sigma$, so $R$ = {radius:g} × √({after:g} / {before:g}) = "
        f"{format_number(smallest)} R⊕.",
    )


def stars_for_a_precision(dice: Dice) -> Calculation:
    stars, count, per_cent = 1000 * dice.whole(3, 9), dice.whole(30, 90), dice.whole(3, 8)
    wanted = count_for_precision(per_cent / 100)
    needed = stars_for_count(wanted, count, stars)
    return Calculation(
        "How many stars?",
        f"A survey of **{stars:,}** stars finds **{count}** planets. A count $n$ scatters by "
        "$\\sqrt{n}$. With the same telescope, how many stars would you need for that scatter to "
        f"be **{per_cent}%** of the count?",
        Number(needed, "stars"),
        f"You need $1/\\sqrt{{n}}$ = {per_cent / 100:g}, so $n$ = {wanted:,.0f}. That takes "
        f"{stars:,} × {wanted:,.0f} / {count} stars.",
    )


CALCULATIONS = (from_count_to_rate, reach_smaller_planets, stars_for_a_precision)
