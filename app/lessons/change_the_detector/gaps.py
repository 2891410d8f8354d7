"""Gaps take the same share of every planet's transits, but not of the detections."""

from collections.abc import Sequence
from dataclasses import replace

from occurrence.digits import format_percent
from occurrence.lesson_models.by_period import gaps_recur
from occurrence.presets import shipped_presets
from occurrence.survey import SurveyResult, run_survey

from ...exercises import Question, exercise
from ...exercises.lab.changes import what_changed
from ...exercises.lab.telescope import close_the_gaps
from ...plots.plot import Drawing
from ...plots.window import WINDOW
from ..lesson import Figure, OnPaper
from .one_change import OneChange
from .period_plots import GAP_LOSSES


@exercise("cost-of-gaps", "Who pays for the gaps?")
def cost_of_gaps(result: SurveyResult) -> Question | None:
    settings = result.settings
    if settings.gap_fraction:
        return None
    gaps = shipped_presets()["repeated-gaps"].settings.gap_fraction
    gapped = run_survey(settings.but(gap_fraction=gaps))
    if (question := close_the_gaps.pose(gapped)) is None:
        return None
    return replace(
        question,
        prompt=f"Gaps will now take **{format_percent(gaps)}** of every "
        f"{settings.gap_cycle_days:g}-day cycle. At which periods do they take the larger *share* "
        "of the detections?",
        change={"gap_fraction": gaps},
        outcome=what_changed(result, gapped),
    )


class Gaps(OneChange):
    key, title = "gaps", "Gaps in the data"
    control_keys = ("gap_fraction", "gap_cycle_days")
    exercise = cost_of_gaps
    on_paper = OnPaper("A transit that falls in a gap is not seen.")
    extras = "lessons/parts/window.html"

    @property
    def window(self) -> Drawing:
        return WINDOW.update(self.result.settings.window)

    @property
    def gaps_recur(self) -> bool:
        return gaps_recur(self.result.settings.window)

    def readout(self) -> str:
        window = self.result.settings.window
        if window.gap_fraction and not len(window.gaps):
            return f"**The season ends before the first gap.** {super().readout()}"
        return super().readout()

    def figures(self) -> Sequence[Figure]:
        return [Figure("losses", GAP_LOSSES.update(self.result))]
