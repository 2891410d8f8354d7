"""Which moves the answer more: the method, or the treatment of doubtful candidates?"""

from collections.abc import Iterator, Sequence

from occurrence.digits import format_number, format_percent
from occurrence.kepler import KeplerSettings
from occurrence.lesson_models.kepler_sky import PaperFit, SkySettings, fit_paper_box, published_f0

from ...components.snippets import kepler_snippet
from ...exercises import Choices, Option, Question, exercise
from ...hidden import Hidden
from ...sentences import with_errors
from ...session.links import href
from ..lesson import Figure, Part
from .estimates import ESTIMATES, Estimate

METHODS = {"likelihood": "likelihood", "abc": "ABC"}
_MODES = {"none": "all trusted", "false-alarms": "false alarms only", "full": "with reliability"}


@exercise("method-or-reliability", "Method or reliability?")
def method_or_reliability(paper: PaperFit) -> Question | None:
    result = paper.result
    if result.settings.reliability != "none":
        return None
    after = fit_paper_box(result.settings.but(reliability="full"))
    trusting, careful = paper.fit.f0.median, after.fit.f0.median
    likelihood, abc = (paper.published(method).median for method in METHODS)
    by_method, by_reliability = abs(abc / likelihood - 1), 1 - careful / trusting
    if by_reliability < 2 * by_method:
        return None
    return Question(
        prompt=f"Trusting all **{result.candidates}** candidates, the likelihood gives $F_0$ = "
        f"**{paper.fit.f0.texts[0]}**. You could change the *method*, to ABC. Or you could "
        "allow for *reliability*, which expects "
        f"**{result.candidates - after.result.expected_planets:.0f}** of them to be false. Which "
        "moves $F_0$ more?",
        answer=Choices(
            [
                Option(
                    "method",
                    "The method",
                    "The two methods look very different, but they aim at the same posterior: "
                    "the same data, model and priors. Reliability changes the data.",
                ),
                Option(
                    "reliability",
                    "Reliability",
                    "It changes the data, and the method does not.",
                ),
                Option(
                    "alike",
                    "Both move it by about as much",
                    "The methods differ only by ABC's approximation. The reliability correction "
                    "removes candidates, above all the faint ones, which add the most to the rate.",
                ),
                Option(
                    "neither",
                    "Neither moves it by more than a few per cent",
                    "That is true of the method. But the doubtful candidates are the faint ones, "
                    "and each of those stands for many missed planets.",
                ),
            ],
            "reliability",
        ),
        hint="Which of the two changes what is fitted, and which changes only how the fit is "
        "computed?",
        solution=f"The published methods give {likelihood:.3f} and {abc:.3f}, which differ by "
        f"{format_percent(by_method, 1)}. Reliability takes our $F_0$ from "
        f"{paper.fit.f0.texts[0]} to {after.fit.f0.texts[0]}, down by "
        f"{format_percent(by_reliability)}. That is more than the "
        f"{format_percent(1 - after.result.expected_planets / result.candidates)} of candidates "
        "that it removes, because it also tilts the slopes away from the planets that are hardest "
        "to see.",
        change={"reliability": "full"},
        hides=Hidden.OUTCOME,
        outcome=lambda: (
            f"Reliability lowers $F_0$ from {paper.fit.f0.texts[0]} to {after.fit.f0.texts[0]}, by "
            f"{format_percent(by_reliability)}. In the "
            f"papers, the method moves it by {format_percent(by_method, 1)}."
        ),
    )


class PaperPart(Part[PaperFit]):
    """A part about the fit of the paper box."""

    def compute(self, settings: SkySettings) -> PaperFit:
        return fit_paper_box(settings)

    def workbench(self) -> tuple[str, str]:
        changes = KeplerSettings(**self.controls.settings.values()).differences(KeplerSettings())
        return "kepler", href(page="kepler", view="fit", **changes)


class MethodOrReliability(PaperPart):
    key, title = "reliability", "Two ways to change an answer"
    start = SkySettings(reliability="none")
    control_keys = ("reliability",)
    exercise = method_or_reliability
    on_paper = None  # the next question says that the two methods agree

    def figures(self) -> Sequence[Figure]:
        settings = self.controls.settings
        trusting = fit_paper_box(settings.but(reliability="none")).fit.f0
        mode, chosen = settings.reliability, self.result.fit.f0
        rows = [
            Estimate(f"Our likelihood, {_MODES['none']}", "ours", trusting),
            *self._published("none"),
            Estimate(f"Our likelihood, {_MODES['full']}", "ours", None)
            if mode == "none"
            else Estimate(f"Our likelihood, {_MODES[mode]}", "ours", chosen),
            *self._published("full"),
        ]
        return [Figure("estimates", ESTIMATES.update(rows))]

    def _published(self, mode: str) -> Iterator[Estimate]:
        for method, name in METHODS.items():
            f0 = published_f0(method, with_reliability=mode != "none")
            shown = None if self.hidden.outcome else f0
            yield Estimate(f"Published {name}, {_MODES[mode]}", "published", shown)

    def readout(self) -> str:
        result = self.result.result
        return (
            f"The box's {result.candidates} candidates count as "
            f"**{format_number(result.expected_planets)}** planets, and the likelihood gives "
            f"$F_0$ = {with_errors(self.result.fit.f0)} per star."
        )

    def snippet(self) -> str:
        return kepler_snippet(
            self.controls.settings,
            'print("candidates", result.candidates, "planets", result.expected_planets)',
            'print("F0", fit_likelihood(observe_kepler(result)).f0)',
            fitting="fit_likelihood, observe_kepler",
        )
