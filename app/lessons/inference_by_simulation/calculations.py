"""Calculations for the worksheet: how many simulations a result needs."""

from occurrence.digits import format_number
from occurrence.lesson_models.by_hand import count_for_precision, tries_for_precision

from ...exercises import Number
from ..dice import Dice
from ..lesson import Calculation


def enough_simulations(dice: Dice) -> Calculation:
    scatter, error, cost = dice.between(0.05, 0.2), dice.whole(2, 6) / 1000, dice.whole(15, 90)
    kept = count_for_precision(error / scatter)
    return Calculation(
        "Enough simulations",
        f"In another run, the kept rates have a standard deviation of **{scatter:g}**, and one try "
        f"in **{cost}** is kept. The error of their mean is that standard deviation divided by the "
        "square root of the number kept. How many tries does it take to bring the error down to "
        f"**{error:g}**?",
        Number(round(tries_for_precision(error / scatter, cost)), "tries"),
        f"You must keep ({scatter:g} / {error:g})² = {format_number(kept)} rates, and each takes "
        f"{cost} tries.",
    )


CALCULATIONS = (enough_simulations,)
