"""A detection where nothing was searched refutes the model."""

from collections.abc import Sequence

from occurrence.digits import format_count
from occurrence.lesson_models.small_counts import Claim, CountSettings

from ...exercises import Choices, Option, Question, exercise
from ...sentences import finding
from ..lesson import Figure, OnPaper, Part
from .counting import count_snippet
from .plots import COUNT_CHANCE


@exercise("found-unsearched", "Found, but never searched for")
def found_unsearched(claim: Claim) -> Question | None:
    count = claim.settings.count
    if not (count and claim.settings.exposure):
        return None
    found = format_count(count, "detection")
    return Question(
        prompt=f"A corrected calculation puts the exposure at exactly **0**, yet the catalogue "
        f"still has **{found}**. What should you report for the rate?",
        answer=Choices(
            [
                Option("nothing", "No rate at all", ""),
                Option(
                    "huge",
                    "A very high rate",
                    "For a tiny exposure, yes. But with no exposure, the expected count f × 0 is "
                    "zero however high the rate.",
                ),
                Option(
                    "prior",
                    "The prior, as before",
                    "With no detections, the posterior was the prior, because every rate "
                    "explained the data equally well. Here every rate fails to explain them.",
                ),
                Option(
                    "formula",
                    "The usual Gamma, with E = 0",
                    "The formula does give a curve. But deriving it cancelled a power of E between "
                    "the numerator and the denominator, and here that is 0/0.",
                ),
            ],
            "nothing",
        ),
        hint="Which rates make this count probable? Try a few in the formula.",
        solution=f"The expected count is f × 0 = 0 for every f, so the probability of {found} is 0 "
        "for every f. Bayes' rule becomes 0/0, and there is no posterior. Either the count or the "
        "exposure is wrong, and the job now is to find out which.",
        change={"exposure": 0},
        outcome=lambda: "The likelihood drops to zero at every rate.",
    )


class Impossible(Part[Claim]):
    key, title = "impossible", "A planet from nowhere"
    start = CountSettings(count=1, exposure=3)
    control_keys = ("exposure", "count")
    exercise = found_unsearched
    on_paper = OnPaper(
        "At a rate $f$, the chance of $n$ detections is $(fE)^n e^{-fE} / n!$.",
        fixed=("exposure", "count"),
    )

    def compute(self, settings: CountSettings) -> Claim:
        return Claim(settings)

    def figures(self) -> Sequence[Figure]:
        return [Figure("chance", COUNT_CHANCE.update(self.result, self.before))]

    def readout(self) -> str:
        rate = self.result.rate
        if rate is None:
            return "**No rate can produce this count** with no exposure, so there is no posterior."
        return finding(rate)

    def snippet(self) -> str:
        return count_snippet(self.controls.settings)
