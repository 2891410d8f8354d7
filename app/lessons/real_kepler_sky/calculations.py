"""Calculations for the worksheet: one candidate, and one box of the real catalogue."""

from occurrence.digits import format_exposure, format_number, format_percent, rounded
from occurrence.kepler import KeplerSettings, analyse_kepler
from occurrence.lesson_models.by_hand import planet_probability, rough_rate

from ...exercises import Number
from ..dice import Dice
from ..lesson import Calculation


def one_candidate(dice: Dice) -> Calculation:
    reliability, impostor = dice.whole(35, 98), dice.whole(3, 40)
    chance = planet_probability(reliability / 100, impostor / 100)
    return Calculation(
        "Two ways to be false",
        "A candidate is a real signal, and not a false alarm, with a probability of "
        f"**{reliability}%**. If it is real, it is an eclipsing binary or another impostor with a "
        f"probability of **{impostor}%**. What is the chance that it is a planet?",
        Number(chance, share=True, tolerance=0.02),
        f"It must pass both tests: {reliability / 100:g} × {1 - impostor / 100:g} = "
        f"{format_percent(chance, 3)}.",
    )


def a_real_box(dice: Dice) -> Calculation:
    shortest, smallest = round(dice.spread(2, 25)), dice.whole(10, 24) / 10
    longest, largest = shortest * dice.whole(2, 4), rounded(1.5 * smallest, 2)
    result = analyse_kepler(
        KeplerSettings(
            period_min=shortest, period_max=longest, radius_min=smallest, radius_max=largest
        )
    )
    planets, exposure = format_number(result.expected_planets), format_exposure(result.exposure)
    rate = rough_rate(result.expected_planets, result.exposure)
    return Calculation(
        "A box of your own",
        f"At {shortest}–{longest} days and {smallest:g}–{largest:g} R⊕, Kepler has "
        f"**{result.candidates}** candidates, whose probabilities add up to **{planets}**. The "
        f"exposure is **{exposure} stars** for a log-uniform shape. About how many planets per "
        "star does that give?",
        Number(rate, "per star"),
        f"The expected number of planets over the exposure is {planets} / {exposure} = "
        f"{format_number(rate)}.",
    )


CALCULATIONS = (one_candidate, a_real_box)
