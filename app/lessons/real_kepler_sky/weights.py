"""Why ABC may weight candidates, when a likelihood may not take a fractional count."""

import math
from collections.abc import Sequence

from occurrence.digits import format_number, format_percent
from occurrence.inference import Posterior
from occurrence.kepler import KeplerSettings
from occurrence.lesson_models.kepler_sky import CountUncertainty, calibrated_rate

from ...components.snippets import kepler_snippet
from ...exercises import Number, Question, Slip, exercise
from ...hidden import Hidden
from ...plots.posterior import POSTERIOR
from ..lesson import Figure, OnPaper, Part


@exercise("left-out", "How much is left out?")
def left_out(doubt: CountUncertainty) -> Question | None:
    count, variance = doubt.result.expected_planets, doubt.variance
    if not count or doubt.widening < 0.02:
        return None
    total, extra = format_number(count), format_number(variance)
    plain, doubted = map(format_number, doubt.count_errors)
    return Question(
        prompt=rf"The candidates' probabilities give $\sum p$ = **{total}** and "
        rf"$\sum p (1 - p)$ = **{extra}**. By what share does the second sum widen the error bar "
        r"σ, compared with counting noise alone?",
        answer=Number(
            doubt.widening,
            tolerance=0.12,
            share=True,
            growth=True,
            slips=[
                Slip(
                    variance / count,
                    "That is how much the *variance* grows. An error bar is its square root.",
                ),
                Slip(
                    math.sqrt(variance / count),
                    "That adds the two error bars. Independent errors add as variances, so the "
                    "smaller one counts for much less.",
                ),
                Slip(
                    0,
                    "That would be so only if every $p_i$ were 0 or 1. The weights give the right "
                    "mean, but not the whole spread.",
                ),
            ],
        ),
        hint="Work out σ with and without the second sum, and take their ratio.",
        solution=f"Counting alone gives σ = √{total} = {plain}. With both sums, σ = √({total} + "
        f"{extra}) = {doubted}. That is {format_percent(doubt.widening)} wider.",
        hides=Hidden.POSTERIOR,
        outcome=lambda: (
            f"The full mixture gives {_with_sd(doubt.mixture)}. It has the same centre, and it is "
            f"{format_percent(doubt.widening)} wider."
        ),
    )


def _with_sd(rate: Posterior) -> str:
    return f"{rate.mean:.3f} ± {rate.sd:.4f}"


class Weights(Part[CountUncertainty]):
    key, title = "weights", "Did ABC break the rule?"
    start = KeplerSettings(shape="log-uniform")
    control_keys = ("unconfirmed_fpp",)
    exercise = left_out
    on_paper = OnPaper(
        r"Candidate $i$ is a planet with the probability $p_i$. The count has $\sigma^2 = \sum p_i "
        r"+ \sum p_i (1 - p_i)$: the first sum is counting noise, and the second is the "
        r"uncertainty about which candidates are real.",
        ranges={"unconfirmed_fpp": (0.01, 0.7), "radius_max": (1.5, 3)},
        tolerance=0.04,
    )

    def compute(self, settings: KeplerSettings) -> CountUncertainty:
        return CountUncertainty(calibrated_rate(settings))

    def figures(self) -> Sequence[Figure]:
        doubt = self.result
        drawing = POSTERIOR.update(
            None if self.hidden.posterior else doubt.mixture,
            ghost=doubt.shortcut,
            ghost_label="Counting noise alone",
            reach=1.2,
        )
        return [Figure("posterior", drawing)]

    def readout(self) -> str:
        doubt = self.result
        words = f"With counting noise alone, the rate is **{_with_sd(doubt.shortcut)}** per star."
        mixture = f" With the uncertain candidates too, it is **{_with_sd(doubt.mixture)}**."
        return words if self.hidden.posterior else words + mixture

    def snippet(self) -> str:
        return kepler_snippet(
            self.controls.settings,
            "p = result.probabilities",
            'print("counting", p.sum(), "doubt", (p * (1 - p)).sum())',
            'print("rate", result.log_uniform.mean, "+/-", result.log_uniform.sd)',
            "",
            "from occurrence.inference import wrong_fractional_posterior",
            "",
            "alone = wrong_fractional_posterior(p, result.exposure, prior=settings.prior)",
            'print("with counting noise alone", alone.mean, "+/-", alone.sd)',
        )
