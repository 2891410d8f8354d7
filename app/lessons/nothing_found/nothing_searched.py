"""With no exposure, the posterior is the prior."""

from collections.abc import Sequence

from occurrence.digits import format_number
from occurrence.inference import Posterior, posterior
from occurrence.lesson_models.small_counts import CountSettings

from ...exercises import Choices, Option, Question, exercise
from ...plots.posterior import POSTERIOR
from ..lesson import Figure
from .counting import Counting
from .plots import LIMIT_CURVE


@exercise("search-nothing", "Nothing searched")
def search_nothing(rate: Posterior) -> Question | None:
    if not (rate.nothing_found and rate.exposure):
        return None
    if rate.exposure < 0.1 * rate.prior.rate:
        return None  # the prior already sets the limit, which would hardly rise
    prior, limit = rate.prior, format_number(rate.upper_limit)
    unsearched = format_number(posterior(0, 0, prior=prior).upper_limit)
    return Question(
        prompt=f"No detections at **E = {rate.exposure:g}** give an upper limit on the rate. "
        "Now suppose that the telescope never opens, so there are no detections and **E = 0**. "
        "What happens to the limit?",
        answer=Choices(
            [
                Option(
                    "zero",
                    "It falls to 0",
                    "That is 0 ± 0 again: certainty that there are no planets, without having "
                    "looked for any.",
                ),
                Option(
                    "same",
                    "It stays the same",
                    "The count is the same, but it means less. A closed telescope finds nothing "
                    "whatever the rate, so its zero rules nothing out.",
                ),
                Option("finite", "It rises, but stays finite", ""),
                Option(
                    "infinite",
                    "It rises without any bound",
                    "The data no longer set a limit. But the posterior is the likelihood times "
                    "the prior, and the prior is still there.",
                ),
            ],
            "finite",
        ),
        hint="Put E = 0 into the likelihood. What is left of Bayes' rule?",
        solution="At E = 0 the likelihood is 1 for every rate, so the posterior is the prior, "
        f"Gamma({prior.shape:g}, {prior.rate:g}). Its 95% point is {unsearched} per star. You "
        "could have worked that out before the telescope was built.",
        change={"exposure": 0},
        outcome=lambda: f"The limit goes from {limit} to {unsearched} per star, and stops there.",
    )


class NothingSearched(Counting):
    key, title = "nothing-searched", "An empty search"
    start = CountSettings()
    control_keys = ("exposure", "prior_rate")
    exercise = search_nothing
    on_paper = None  # the formula of the question before, and a choice in the next, answer it

    def figures(self) -> Sequence[Figure]:
        least = 0 if self.revealed else self.result.exposure
        return [
            Figure("limits", LIMIT_CURVE.update(self.result, least=least, ghost=self.before)),
            Figure("rate", POSTERIOR.update(self.result)),
        ]
