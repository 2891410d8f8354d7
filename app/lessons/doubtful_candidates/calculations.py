"""Calculations for the worksheet: the chance that a catalogue holds a false candidate."""

from occurrence.digits import format_percent
from occurrence.lesson_models.by_hand import chance_of_any

from ...exercises import Number
from ..dice import Dice
from ..lesson import Calculation


def any_impostor(dice: Dice) -> Calculation:
    candidates, per_cent = dice.whole(5, 25), dice.whole(1, 6)
    chance = chance_of_any(per_cent / 100, candidates)
    return Calculation(
        "A clean catalogue?",
        f"Each of **{candidates}** independent candidates is false with a probability of "
        f"**{per_cent}%**. What is the chance that at least one of them is false?",
        Number(chance, share=True, tolerance=0.03),
        f"The chance that all are planets is ${1 - per_cent / 100:g}^{{{candidates}}}$ = "
        f"{format_percent(1 - chance, 3)}, and otherwise at least one is false.",
    )


CALCULATIONS = (any_impostor,)
