"""Calculations for the worksheet: a stripped core's size, and a slope from two points."""

import math

from occurrence.digits import format_number, format_percent, rounded

from ...exercises import Number
from ..dice import Dice
from ..lesson import Calculation


def size_of_the_gas(dice: Dice) -> Calculation:
    mass, radius = dice.between(3, 8), dice.spread(2.1, 3.8)
    core = mass**0.25
    return Calculation(
        "What is left",
        "A rocky core's radius is the fourth root of its mass, both in units of the Earth's. A "
        f"planet of **{radius:g} R⊕** has a core of **{mass:g}** Earth masses, and loses all its "
        "gas. What share of its transit's depth is left?",
        Number((core / radius) ** 2, share=True, tolerance=0.04),
        f"The core's radius is {format_number(core)} R⊕. A depth goes as the radius squared, which "
        f"leaves {format_percent((core / radius) ** 2, 3)}.",
    )


def steepness_from_two_points(dice: Dice) -> Calculation:
    near, far, high = dice.whole(2, 5), 10 * dice.whole(4, 9), dice.between(1.9, 2.3)
    low = rounded(high * (far / near) ** -dice.spread(0.07, 0.22))
    fall = math.log(high / low) / math.log(far / near)
    return Calculation(
        "A slope from two points",
        f"A valley's floor is at **{high:g} R⊕** at **{near}** days, and at **{low:g} R⊕** at "
        f"**{far}** days. Its slope is $-k$, so that $R \\propto P^{{-k}}$. What is $k$?",
        Number(fall, tolerance=0.04),
        f"ln({high:g}/{low:g}) / ln({far}/{near}) = {format_number(fall)}.",
    )


CALCULATIONS = (size_of_the_gas, steepness_from_two_points)
