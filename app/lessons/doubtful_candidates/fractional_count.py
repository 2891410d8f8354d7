"""The mixture, and why the sum of the probabilities is not a count."""

from collections.abc import Sequence

from occurrence.digits import format_number
from occurrence.lesson_models.candidates import Candidates

from ...exercises import Choices, Option, Question, exercise
from ...hidden import Hidden
from ...sentences import rate_in_words
from ..lesson import Figure, OnPaper
from .plots import MIXTURE
from .three import ThreeCandidates


@exercise("fractional-count", "A fraction of a planet")
def fractional_count(result: Candidates) -> Question | None:
    mixture, shortcut, count = result.mixture, result.shortcut, f"{result.mean_count:g}"
    if mixture.sd < 1.02 * shortcut.sd:
        return None
    return Question(
        prompt=f"A colleague skips the mixture and uses **{count}** as the count. Her posterior, "
        f"the dashed curve, has the same mean as the mixture: **{format_number(mixture.mean)}**. "
        "How will the mixture's spread compare with hers?",
        answer=Choices(
            [
                Option(
                    "identical",
                    "Identical",
                    "Equal means do not make equal curves. Her count could have come from sure "
                    "candidates or from very doubtful ones, and her curve would be the same for "
                    "both.",
                ),
                Option(
                    "narrower",
                    "Narrower",
                    "Averaging measurements narrows a result. But the mixture's terms are rival "
                    "possibilities, each with its own centre, and the mixture must cover them all.",
                ),
                Option("wider", "Wider", ""),
            ],
            "wider",
        ),
        hint=f"What do you know about the count, apart from its mean of {count}?",
        solution="Both curves include the Poisson scatter. Only the mixture also includes the "
        "uncertainty of the count, whose variance is Σ p(1 − p) = "
        f"{format_number(result.count_variance)}. That raises the standard deviation from "
        f"{format_number(shortcut.sd)} to {format_number(mixture.sd)}. So the shortcut understates "
        "the uncertainty.",
        hides=Hidden.POSTERIOR,
        outcome=lambda: (
            f"The mixture gives {rate_in_words(mixture)}, and the shortcut "
            f"{rate_in_words(shortcut)}."
        ),
    )


class FractionalCount(ThreeCandidates):
    key, title = "fractional-count", "From a doubtful count to a rate"
    control_keys = ("chance_a", "chance_b", "chance_c")
    exercise = fractional_count
    on_paper = OnPaper(
        "The mixture weights the posterior for each whole count by that count's probability. "
        "The mean count is the sum of the candidates' probabilities.",
        figures=("mixture",),
    )

    def figures(self) -> Sequence[Figure]:
        result, name = self.result, f"Shortcut: a count of {self.result.mean_count:g}"
        mixture = None if self.hidden.posterior else result.mixture
        drawing = MIXTURE.against(mixture, result.shortcut, name, reach=0.7)
        return [Figure("mixture", MIXTURE.with_terms(drawing, result) if mixture else drawing)]

    def readout(self) -> str:
        shortcut = f"The shortcut gives **{rate_in_words(self.result.shortcut)}** per star."
        if self.hidden.posterior:
            return shortcut
        return f"{shortcut} The mixture gives **{rate_in_words(self.result.mixture)}**."
