"""Calculations for the worksheet: forecasts by hand."""

from occurrence.digits import format_number
from occurrence.lesson_models.by_hand import (
    count_for_precision,
    earth_depth_ppm,
    mission_yield,
    stars_for_count,
)

from ...exercises import Number
from ..dice import Dice
from ..lesson import Calculation


def forecast_by_hand(dice: Dice) -> Calculation:
    stars, rate, found = 1000 * dice.whole(10, 90), dice.whole(5, 60) / 100, dice.whole(15, 60)
    expected = mission_yield(stars, rate, 1 / 215, found / 100)
    return Calculation(
        "A forecast by hand",
        f"A mission watches **{stars:,}** stars like the Sun. Suppose that there are **{rate:g}** "
        f"Earths per star, that one in **215** transits, and that **{found}%** of those are found. "
        "How many Earths should it expect?",
        Number(expected, "planets"),
        f"Multiply them all: {stars:,} × {rate:g} × {found / 100:g} / 215 ≈ "
        f"{format_number(expected)}.",
    )


def depth_for_a_small_star(dice: Dice) -> Calculation:
    radius, sun = dice.whole(15, 60) / 100, round(earth_depth_ppm(1))
    depth = earth_depth_ppm(radius)
    return Calculation(
        "A red dwarf",
        f"The Earth dims the Sun by **{sun} ppm**. By how much would it dim a red dwarf of "
        f"**{radius:g}** solar radii?",
        Number(depth, "ppm"),
        f"The depth goes as $1/R_\\star^2$, so it is {sun} / {radius:g}², or about "
        f"{format_number(depth)} ppm.",
    )


def stars_to_count_earths(dice: Dice) -> Calculation:
    stars, count, per_cent = 1000 * dice.whole(8, 30), dice.whole(2, 9), dice.whole(10, 25)
    wanted = count_for_precision(per_cent / 100)
    needed = stars_for_count(wanted, count, stars)
    return Calculation(
        "The mission after that",
        f"A mission expects **{count}** Earths from **{stars:,}** stars. A count $n$ scatters by "
        f"$\\sqrt{{n}}$. How many such stars would give the rate of Earths to **{per_cent}%**?",
        Number(needed, "stars"),
        f"You need $1/\\sqrt{{n}}$ = {per_cent / 100:g}, so $n$ ≈ {format_number(wanted)}. That "
        f"takes {stars:,} × {format_number(wanted)} / {count} stars.",
    )


CALCULATIONS = (forecast_by_hand, depth_for_a_small_star, stars_to_count_earths)
