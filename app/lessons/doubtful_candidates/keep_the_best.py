"""A cut on the probability is biased, and a larger survey makes that plain."""

from collections.abc import Sequence

from occurrence.digits import format_interval, format_number
from occurrence.lesson_models.candidates import Candidates, weigh_candidates

from ...exercises import Choices, Option, Question, exercise
from ...sentences import rate_in_words
from ..lesson import Figure, OnPaper
from .plots import MIXTURE
from .three import ThreeCandidates

_COPIES = 300


@exercise("keep-the-best", "A larger survey")
def keep_the_best(result: Candidates) -> Question | None:
    settings = result.settings
    if settings.copies > 10 or not result.kept:
        return None
    after = weigh_candidates(settings.but(copies=_COPIES))
    (low, high), median = after.cut.interval, after.mixture.median
    place = "above" if median < low else "below" if median > high else "around"
    kinds = f"{settings.chance_a:g}, {settings.chance_b:g} and {settings.chance_c:g}"
    return Question(
        prompt=f"The survey grows to an exposure of **{after.exposure:,.0f}** stars and "
        f"**{len(after.probabilities):,}** candidates, in three equal groups with probabilities "
        f"{kinds}. You keep those above "
        f"**{settings.threshold:g}**. Where will your 95% interval lie?",
        answer=Choices(
            [
                Option(
                    "above",
                    "Wholly above the mixture's median",
                    "That happens only if the false candidates that are kept clearly outnumber "
                    "the planets that are dropped.",
                ),
                Option(
                    "around",
                    "Around it: the cut's mistakes cancel",
                    "Random errors shrink in a large survey, but this error is systematic. The "
                    "false candidates that you keep need not balance the planets that you drop.",
                ),
                Option(
                    "below",
                    "Wholly below the mixture's median",
                    "The cut can drop real planets, but here it lets in even more impostors."
                    if place == "above"
                    else "The cut may drop real planets, but here the impostors make up for them.",
                ),
            ],
            place,
        ),
        hint="Of A, B and C, how many does the cut count? How many are planets, on average?",
        solution=f"The cut counts {after.kept:,} planets where {after.mean_count:,.0f} are "
        f"expected, a factor of {format_number(after.kept / max(after.mean_count, 1))}. That "
        "factor is the same in a survey of any size, while the interval narrows as one over the "
        "square root of the size.",
        change={"copies": _COPIES},
        outcome=lambda: (
            f"The cut's interval goes from {format_interval(result.cut.interval)} to "
            f"{format_interval((low, high))}. The mixture's median is {format_number(median)}."
        ),
    )


class KeepTheBest(ThreeCandidates):
    key, title = "keep-the-best", "Why not keep just the good ones?"
    control_keys = ("copies", "threshold")
    exercise = keep_the_best
    on_paper = OnPaper("Every candidate that you keep counts as one planet.")

    def figures(self) -> Sequence[Figure]:
        result, name = self.result, f"Cut at {self.result.settings.threshold:g}"
        return [Figure("cut", MIXTURE.against(result.mixture, result.cut, name, reach=0.4))]

    def readout(self) -> str:
        result = self.result
        return (
            f"The cut keeps **{result.kept:,}** of {len(result.probabilities):,} candidates, and "
            f"gives **{rate_in_words(result.cut)}** per star. "
            f"The mixture gives **{rate_in_words(result.mixture)}**."
        )
