"""The real valley's slope, and the theories that survive it."""

from collections.abc import Sequence

from occurrence.kepler import KeplerResult, KeplerSettings, analyse_kepler
from occurrence.valley import THEORIES, measure_valley

from ...components.snippets import kepler_snippet, valley_lines
from ...exercises import Choices, Option, Question, exercise
from ...hidden import Hidden
from ...plots.slopes import SLOPES
from ...plots.valley_line import VALLEY_LINE
from ..lesson import Figure, OnPaper, Part
from .theory_survey import slope_readout


@exercise("judge-the-theories", "Kepler's verdict")
def judge_the_theories(result: KeplerResult) -> Question | None:
    fit = measure_valley(result.survey)
    ruled_out = [theory for theory, fits in fit.theories.items() if not fits]
    if not fit.slope or ruled_out != [THEORIES["born-rocky"]]:
        return None
    median, interval = fit.slope.digits(sign=True)
    return Question(
        prompt=f"Around Kepler's {result.settings.hosts} dwarfs the valley's slope is "
        f"**{median}**, with a 95% interval of **{interval}**. Which theories does that rule out?",
        answer=Choices(
            [
                Option("born-rocky", "Only that rocky planets are born so", ""),
                Option(
                    "all-but-core",
                    "All but stripping by core heat",
                    "The simplest models of starlight are too steep. But fuller ones give about "
                    "−0.10, which is as good as core heat.",
                ),
                Option(
                    "stripping",
                    "Both kinds of stripping",
                    "Look at the sign. Stripping makes the valley fall towards long periods, as "
                    "this one does.",
                ),
                Option(
                    "none",
                    "No theory yet",
                    "The whole interval lies below zero, far from a slope of +0.11.",
                ),
            ],
            "born-rocky",
        ),
        hint="A theory survives if any slope that it can give is in the interval, or close to it.",
        solution="The valley falls towards long periods, so most of these rocky planets were not "
        "born bare. Starlight and core heat can both give this slope, so it cannot separate them.",
        hides=Hidden.OUTCOME,
        outcome=lambda: "The band meets both kinds of stripping, and misses the third theory.",
    )


class AskKepler(Part[KeplerResult]):
    key, title = "ask-kepler", "Ask Kepler"
    start = KeplerSettings()
    control_keys = ("hosts",)
    exercise = judge_the_theories
    on_paper = OnPaper(
        "Theories of the valley predict these slopes. "
        + " ".join(f"{each.name}: {each.prediction}." for each in THEORIES.values())
    )

    def compute(self, settings: KeplerSettings) -> KeplerResult:
        return analyse_kepler(settings)

    def figures(self) -> Sequence[Figure]:
        fit = measure_valley(self.result.survey)
        line = VALLEY_LINE.update(fit, names=[f"Kepler, {self.result.settings.hosts} dwarfs"])
        slopes = SLOPES.update(None if self.hidden.outcome else fit)
        return [Figure("valley-line", line), Figure("slopes", slopes)]

    def readout(self) -> str:
        return slope_readout(measure_valley(self.result.survey))

    def snippet(self) -> str:
        return kepler_snippet(self.controls.settings, *valley_lines("result.survey"))
