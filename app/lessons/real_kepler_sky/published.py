"""The published table, computed again, and what the agreement of two methods does not test."""

from collections.abc import Callable, Iterable, Sequence

from occurrence.digits import format_percent
from occurrence.lesson_models.kepler_sky import PaperFit, SkySettings, fit_paper_box

from ...components.abc_run import AbcRun
from ...components.fit_table import FitTable
from ...components.snippets import kepler_snippet
from ...exercises import Choices, Option, Question, exercise
from ...session.visit import Visit
from ..lesson import Figure, OnPaper
from .estimates import ESTIMATES, Estimate
from .reliability import METHODS, PaperPart

_WEAKER = 0.9


@exercise("both-agree", "Two methods agree")
def both_agree(paper: PaperFit) -> Question | None:
    settings = paper.result.settings
    if settings.mes_scale != 1:
        return None
    after = fit_paper_box(settings.but(mes_scale=_WEAKER))
    before, then = paper.fit.f0.median, after.fit.f0.median
    if then <= before:
        return None
    rise = (
        f"from {paper.fit.f0.texts[0]} to {after.fit.f0.texts[0]}, by "
        f"{format_percent(then / before - 1)}"
    )
    return Question(
        prompt=f"The likelihood gives $F_0$ = **{paper.fit.f0.texts[0]}**, and ABC agrees "
        "within its error bar. Now suppose that "
        f"real transits have a MES **{format_percent(1 - _WEAKER)} lower** than our model of the "
        "selection expects. You correct the model, and keep the same candidates. What happens?",
        answer=Choices(
            [
                Option(
                    "right",
                    "Very little: two methods agree, so the number is right",
                    "They agree because they were given the same selection. An error that both "
                    "share cannot show up as a difference between them.",
                ),
                Option(
                    "apart",
                    "The methods now disagree, which exposes the change",
                    "ABC's simulator and the likelihood read the same selection, so they move "
                    "together. Run ABC again and see.",
                ),
                Option("rise", "Both rise, and still agree", "Fewer planets are found."),
                Option(
                    "fall",
                    "Both fall, and still agree",
                    "Weaker signals do mean fewer detections at any one rate. But the detections "
                    "are fixed, so the inferred rate must change to make up for it.",
                ),
            ],
            "rise",
        ),
        hint="What does a weaker signal do to the exposure? Which of the methods uses it?",
        solution="Weaker signals mean that a smaller share of the planets was found, so the same "
        f"{paper.result.candidates} candidates stand for more. $F_0$ rises {rise}. ABC simulates "
        "with the same selection, so it follows. Their agreement tests the two programs, but not "
        "the data or assumptions that they share.",
        change={"mes_scale": _WEAKER},
        outcome=lambda: f"The likelihood's $F_0$ rises {rise}. Run ABC to see it follow.",
    )


class PublishedTable(PaperPart):
    key, title = "published", "Reproduce the published table"
    start = SkySettings()
    control_keys = ("reliability", "mes_scale")
    exercise = both_agree
    on_paper = OnPaper(
        "$F_0$ is the rate of small planets on long orbits, near the limit of what Kepler could "
        "see. The MES is Kepler's signal-to-noise ratio."
    )
    extras = "lessons/parts/published-table.html"

    def __init__(self, visit: Visit, on_progress: Callable[[], None] = lambda: None) -> None:
        super().__init__(visit, on_progress)
        self.abc = AbcRun(lambda: self.result.fit.observed, visit)

    @property
    def table(self) -> FitTable:
        abc = self.abc.fit
        return FitTable(self.controls.settings, self.result.fit, abc, bool(abc) and self.abc.stale)

    def figures(self) -> Sequence[Figure]:
        replaying = self.abc.finished and self.abc.shown
        if (self.abc.active or replaying) and (generations := self.abc.generations):
            return [Figure("generations", generations)]
        fits = {"likelihood": self.result.fit, "abc": None if self.abc.stale else self.abc.fit}
        rows = []
        for method, fit in fits.items():
            name, published = METHODS[method], self.result.published(method)
            rows.append(Estimate(f"Our {name}", "ours", fit.f0 if fit else None))
            rows.append(Estimate(f"Published {name}", "published", published))
        return [Figure("estimates", ESTIMATES.update(rows))]

    def snippet(self) -> str:
        seed = self.abc.seed.chosen
        abc = f"print(pool_runs(observed, fit_abc(observed, seed={seed})).summary())"
        return kepler_snippet(
            self.controls.settings,
            'print("stars", result.stars)',
            "observed = observe_kepler(result)",
            "print(fit_likelihood(observed).summary())",
            *([abc] if self.abc.fit and not self.abc.stale else []),
            fitting="fit_abc, fit_likelihood, observe_kepler, pool_runs",
        )

    def handlers(self) -> Iterable[object]:
        return (self.abc,)

    def close(self) -> None:
        self.abc.cancel_abc()
