"""Doubtful candidates give a probability for each whole count."""

from collections.abc import Sequence

from occurrence.digits import format_percent
from occurrence.lesson_models.candidates import Candidates

from ...exercises import Number, Question, Slip, exercise
from ...hidden import Hidden
from ..lesson import Figure, OnPaper
from .plots import COUNT_CHANCES
from .three import ThreeCandidates


@exercise("exactly-two", "Exactly two")
def exactly_two(result: Candidates) -> Question | None:
    a, b, c = result.settings.chances
    chances = result.count_chances
    if len(chances) != 4 or not 0.02 < chances[2] < 0.98:
        return None
    ways = [(a, b, 1 - c), (a, 1 - b, c), (1 - a, b, c)]
    products = [x * y * z for x, y, z in ways]
    sums = " + ".join(" × ".join(f"{factor:.6g}" for factor in way) for way in ways)
    rounding = "A candidate above 0.5 need not be a planet, and one below 0.5 need not be false."
    by_rounding = [Slip(1, rounding)] if sum(chance > 0.5 for chance in (a, b, c)) == 2 else []
    return Question(
        prompt=f"A, B and C are planets with probabilities **{a:g}**, **{b:g}** and **{c:g}**. "
        "What is the probability that exactly two of them are planets?",
        answer=Number(
            chances[2],
            share=True,
            tolerance=0,
            margin=min(0.008, 0.005 + 0.03 * chances[2]),
            slips=[
                Slip(max(products), "That is the likeliest way to get two. There are two others."),
                Slip(a * b, "That is the chance that A and B are planets, whatever C may be."),
                Slip(chances[2:].sum(), "That is two or more. Take away the case of all three."),
                Slip(
                    a * b + a * c + b * c,
                    "You have the three pairs. For each pair, the third candidate must also be "
                    "false.",
                ),
                Slip(
                    result.mean_count / 3,
                    "That is the mean of the three probabilities, not the chance of any count.",
                ),
                *by_rounding,
            ],
        ),
        hint="List the ways in which it can happen. In each, exactly one candidate is false.",
        solution=f"The false one is either C, B or A: {sums} = {chances[2]:.3f}.",
        hides=Hidden.OUTCOME,
        outcome=lambda: (
            f"The missing bars are {format_percent(chances[1], 3)} for one planet and "
            f"{format_percent(chances[2], 3)} for two."
        ),
    )


class HowMany(ThreeCandidates):
    key, title = "how-many", "How many are planets?"
    control_keys = ("chance_a", "chance_b", "chance_c")
    exercise = exactly_two
    on_paper = OnPaper(
        "The three candidates are independent.",
        figures=("counts",),
        ranges={"chance_b": (0.12, 0.9), "chance_a": (0.5, 0.95)},
    )

    def figures(self) -> Sequence[Figure]:
        withheld = (1, 2) if self.hidden.outcome else ()
        return [
            Figure("counts", COUNT_CHANCES.update(self.result.count_chances, withheld=withheld))
        ]

    def readout(self) -> str:
        none, *_, every = (f"{chance:.1%}" for chance in self.result.count_chances)
        return f"The chance of no planets is **{none}**, and that of all three is **{every}**."
