"""The funnel of fates, one test at a time."""

from collections.abc import Sequence
from dataclasses import replace

from occurrence.lesson_models.funnel import LOSSES, Funnel, FunnelSettings, funnel
from occurrence.lesson_models.orbit import OrbitSettings, giant_orbit

from ...exercises import Question, exercise
from ...exercises.lab.hidden_numbers import share_that_transit
from ...hidden import Hidden
from ...plots.orbit import transit_sketch
from ..lesson import Figure, Part
from .funnel_plots import FUNNEL_BARS, SURVIVORS

GAPS = 0.2
"""The gap fraction of the first two parts, so that every fate has its examples."""


@exercise("first-test", "The first test")
def first_test(result: Funnel) -> Question | None:
    question = None if result.tests else share_that_transit.pose(result.survey)
    return replace(question, hides=Hidden.NOTHING, change={"tests": 1}) if question else None


class FunnelOfFates(Part[Funnel]):
    key, title = "funnel", "The funnel of fates"
    start = FunnelSettings(gap_fraction=GAPS)
    control_keys = ("tests",)
    exercise = first_test
    illustration = "lessons/parts/transit.html"
    transit = transit_sketch(giant_orbit(OrbitSettings()))
    on_paper = None  # "How many are out there?" states the share that transits

    def compute(self, settings: FunnelSettings) -> Funnel:
        return funnel(settings)

    def figures(self) -> Sequence[Figure]:
        return [
            Figure("map", SURVIVORS.update(self.result)),
            Figure("funnel", FUNNEL_BARS.update(self.result)),
        ]

    def readout(self) -> str:
        *earlier, left = self.result.survivors
        if not earlier:
            return f"We start with all **{left:,}** planets."
        ending = "the catalogue holds" if len(earlier) == len(LOSSES) else "that leaves"
        return (
            f"Test {len(earlier)} removes **{earlier[-1] - left:,}**. Of the {earlier[0]:,} "
            f"planets, {ending} **{left:,}**."
        )

    def snippet(self) -> str:
        return f"""\
from occurrence.lesson_models.funnel import FunnelSettings, funnel

settings = {self.controls.settings!r}
left = funnel(settings).survivors
print("planets left after each test", *left)
print("removed by each", *(before - after for before, after in zip(left, left[1:])))
"""
