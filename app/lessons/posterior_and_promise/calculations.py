"""Calculations for the worksheet: a posterior, and many intervals."""

from occurrence.digits import format_number, format_percent
from occurrence.inference import Prior, posterior
from occurrence.inference.distribution import TAIL
from occurrence.lesson_models.by_hand import chance_of_any

from ...exercises import Number
from ..dice import Dice
from ..lesson import Calculation


def update_a_prior(dice: Dice) -> Calculation:
    shape, rate = dice.whole(1, 6), dice.whole(2, 12)
    count, exposure = dice.whole(3, 25), dice.whole(10, 60)
    mean = posterior(count, exposure, prior=Prior(shape, rate)).mean
    return Calculation(
        "Update a prior",
        "A prior Gamma($a$, $b$) has the mean $a/b$, and counts as $a$ planets found in an "
        f"exposure of $b$ stars. Yours has $a$ = **{shape}** and $b$ = **{rate}**. You then find "
        f"**{count}** planets in an exposure of **{exposure} stars**. What is the posterior's "
        "mean?",
        Number(mean, "per star", tolerance=0.02),
        f"Counts add, and so do exposures: ({shape} + {count}) / ({rate} + {exposure}) = "
        f"{format_number(mean)}.",
    )


def width_of_an_interval(dice: Dice) -> Calculation:
    count, exposure = dice.whole(30, 200), round(dice.spread(70, 900))
    width = posterior(count, exposure).interval_width
    return Calculation(
        "The width of an interval",
        f"You find **{count}** planets in an exposure of **{exposure} stars**, and your prior is "
        "weak. A count $n$ scatters by $\\sqrt{n}$, and a 95% interval reaches about twice that on "
        "each side. How wide is the interval for the rate, from end to end?",
        Number(width, "per star", tolerance=0.06),
        f"It is about 4 × √{count} / {exposure}. The exact interval is "
        f"{format_number(width)} wide.",
    )


def a_table_of_rates(dice: Dice) -> Calculation:
    surveys = round(dice.spread(2, 30))
    chance = chance_of_any(2 * TAIL, surveys)
    return Calculation(
        "A table of results",
        f"A review lists the 95% intervals of **{surveys}** independent surveys, all with sound "
        "models. What is the chance that at least one of them misses its true rate?",
        Number(chance, share=True, tolerance=0.03),
        f"The chance that all of them hold the truth is $0.95^{{{surveys}}}$ = "
        f"{format_percent(1 - chance, 3)}, and otherwise at least one misses.",
    )


CALCULATIONS = (update_a_prior, width_of_an_interval, a_table_of_rates)
