"""Calculations for the worksheet: how often a search finds nothing."""

from occurrence.digits import format_number, format_percent
from occurrence.inference import likelihood, posterior

from ...exercises import Number
from ..dice import Dice
from ..lesson import Calculation


def chance_of_nothing(dice: Dice) -> Calculation:
    exposure = dice.whole(20, 200)
    rate = dice.spread(0.4 / exposure, 3.5 / exposure)
    chance = float(likelihood(0, exposure, rate))
    return Calculation(
        "Bad luck",
        f"The true rate is **{rate:g}** per star, and a search has an exposure of **{exposure} "
        "stars**. Its count is Poisson, with the mean $fE$. What is the chance that it finds "
        "nothing?",
        Number(chance, share=True),
        f"The mean count is {rate:g} × {exposure} = {format_number(rate * exposure)}, so the "
        f"chance of none is $e^{{-fE}}$ = {format_percent(chance, 3)}.",
    )


def search_for_a_limit(dice: Dice) -> Calculation:
    exposure = round(dice.spread(150, 2500))
    limit = format_number(posterior(0, exposure).upper_limit)
    return Calculation(
        "Plan a search",
        f"You hope to show that a kind of planet is rarer than **{limit}** per star, as a 95% "
        "upper limit. If you find none, what exposure will that take?",
        Number(exposure, "stars"),
        f"With no detections the limit is about $1.92/E$, so $E$ ≈ 1.92 / {limit}.",
    )


CALCULATIONS = (chance_of_nothing, search_for_a_limit)
