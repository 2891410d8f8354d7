"""Population Monte Carlo: each generation searches near the survivors of the last."""

from collections.abc import Callable, Iterable, Sequence

from occurrence.digits import format_number
from occurrence.fitting import PRIOR
from occurrence.lesson_models.slopes import LARGE_SURVEY, Slopes, study_slopes
from occurrence.survey import SurveySettings

from ...components.abc_run import AbcRun
from ...exercises import Number, Question, Slip, exercise
from ...sentences import with_errors
from ...session.visit import Visit
from ..lesson import Figure, OnPaper, Part


@exercise("haystack", "A needle in a haystack")
def haystack(slopes: Slopes) -> Question | None:
    if slopes.fit.rate is None:
        return None
    widths, ratios = slopes.posterior_widths, slopes.prior_over_posterior
    spans = [high - low for low, high in zip(PRIOR.low, PRIOR.high, strict=True)]
    factors = " × ".join(
        f"({span:g} / {width:g})" for span, width in zip(spans, widths, strict=True)
    )
    return Question(
        prompt="The posterior fits in a box about **{:g}** wide in $F_0$, **{:g}** in α and "
        "**{:g}** in β. The flat prior is **{:g}**, **{:g}** and **{:g}** wide. How many draws "
        "from the prior does it take, on average, to land in that box once?".format(
            *widths, *spans
        ),
        answer=Number(
            slopes.draws_for_a_hit,
            "draws",
            tolerance=0.1,
            slips=[
                Slip(ratios.f0, "That gets $F_0$ right. Both slopes must be right as well."),
                Slip(
                    sum(ratios),
                    "All three must be right in the same draw, so the chances multiply. They do "
                    "not add.",
                ),
                Slip(
                    1 / slopes.draws_for_a_hit,
                    "That is the chance for one draw. The number of draws is one over it.",
                ),
            ],
        ),
        hint="What share of the prior's volume does the box fill?",
        solution=f"The prior's volume over the box's is {factors} = "
        f"{format_number(slopes.draws_for_a_hit)}. And a draw inside the box must still "
        "pass all three tolerances.",
    )


class Generations(Part[Slopes]):
    key, title = "generations", "Generation by generation"
    start = LARGE_SURVEY
    exercise = haystack
    on_paper = OnPaper(figures=("corner",), ranges={"stars": (6000, 36_000)})
    extras = "lessons/parts/abc-run.html"

    def __init__(self, visit: Visit, on_progress: Callable[[], None] = lambda: None) -> None:
        super().__init__(visit, on_progress)
        self.abc = AbcRun(lambda: self.result.observed, visit, runs=1)

    def compute(self, settings: SurveySettings) -> Slopes:
        return study_slopes(settings)

    def figures(self) -> Sequence[Figure]:
        return [Figure("corner", self.abc.corner(self.result.fit))]

    def readout(self) -> str:
        fit = self.result.fit
        if fit.rate is None:
            return fit.why_no_rate
        likelihood = f"The likelihood gives $F_0$ = {with_errors(fit.rate)}."
        if abc := self.abc.fit:
            if abc.rate is None:
                return f"{likelihood} By ABC: {abc.why_no_rate}"
            return f"{likelihood} ABC gives {with_errors(abc.rate)}. Replay it to see how."
        return f"{likelihood} Run ABC, and see whether simulation alone can find it."

    def snippet(self) -> str:
        return (
            "from occurrence.fitting import fit_abc, fit_likelihood, observe_survey, pool_runs\n"
            "from occurrence.survey import SurveySettings, run_survey\n\n"
            f"observed = observe_survey(run_survey({self.controls.settings!r}))\n"
            f"generations = fit_abc(observed, runs=1, seed={self.abc.seed.chosen})\n"
            "for fit in (fit_likelihood(observed), pool_runs(observed, generations)):\n"
            "    numbers = [fit.summary()[name] for name in fit.parameters]\n"
            "    print(fit.method, *numbers, *fit.warnings, sep=' | ')\n"
        )

    def handlers(self) -> Iterable[object]:
        return (self.abc,)

    def close(self) -> None:
        self.abc.cancel_abc()
