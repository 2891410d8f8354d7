"""What the three coverage experiments share."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from occurrence.lesson_models.promise import Experiment, Trial, run_experiment
from occurrence.survey import SurveySettings

from ...plots.axes import round_up
from ...plots.coverage import CoveragePlot
from ...plots.marks import Mark, Segments
from ...plots.plot import Drawing
from ...session.links import href
from ..lesson import Figure, Part

_FEW = 150


class Intervals(CoveragePlot):
    """The Lab's plot, with heavier lines when there is room for them."""

    def __init__(self) -> None:
        super().__init__()
        self.x = replace(CoveragePlot.x, whole=True)
        marks = dict(self.marks)
        heavy = {f"{name}, heavy": _heavier(marks[name]) for name in ("holding", "missing")}
        self.marks = heavy | marks

    def for_trial(self, trial: Trial) -> Drawing:
        drawing = self.update(trial.coverage)
        layers, done = dict(drawing.layers), trial.coverage.done
        if done <= _FEW:
            layers |= {f"{name}, heavy": layers.pop(name) for name in ("holding", "missing")}
        across = drawing.x if done > _FEW else (0.01, done + 0.99)
        top = max(2 * trial.coverage.truth, round_up(trial.coverage.highs.max(), (1.2, 1.5, 2)))
        words = tally(trial).replace("**", "")
        return replace(drawing, layers=layers, x=across, y=(0, top), summary=words)


def _heavier(mark: Mark) -> Mark:
    return Segments(mark.colour, mark.label, alpha=min(1, 2 * mark.alpha), width=3)


INTERVALS = Intervals()


def tally(trial: Trial) -> str:
    done, misses = trial.coverage.done, trial.misses
    if done == 1:
        return f"This survey's interval **{'misses' if misses else 'holds'}** the truth."
    # The usual error of a share means little after a handful of surveys.
    error = f" ± {trial.coverage.error:.1%}" if done >= 100 and misses else ""
    return (
        f"**{done - misses:,} of {done:,}** intervals hold the truth, or "
        f"**{trial.coverage.fraction:.1%}{error}**. Misses: "
        f"{trial.too_high:,} too high, and {trial.too_low:,} too low."
    )


def change_in_coverage(before: Trial, change: Mapping[str, str]) -> str:
    after = run_experiment(before.settings.but(**change))
    old, new = (f"{trial.coverage.fraction:.1%}" for trial in (before, after))
    return (
        f"Coverage goes from {old} to {new}. Of the misses, the number too high is "
        f"{after.too_high:,}, and the number too low is {after.too_low:,}."
    )


class ExperimentPart(Part[Trial]):
    def compute(self, settings: Experiment) -> Trial:
        return run_experiment(settings)

    def figures(self) -> Sequence[Figure]:
        return [Figure("coverage", INTERVALS.for_trial(self.result))]

    def readout(self) -> str:
        return tally(self.result)

    def snippet(self) -> str:
        settings = self.result.settings
        return f"""\
from occurrence.survey import SurveySettings, repeat_survey

*_, coverage = repeat_survey({settings.survey!r}, {settings.surveys})
print("held", coverage.held, "of", coverage.done)
print("coverage", coverage.fraction, "error", coverage.error)
print("wholly above", (coverage.lows > coverage.truth).sum())
print("wholly below", (coverage.highs < coverage.truth).sum())
"""

    def workbench(self) -> tuple[str, str]:
        return "lab", href(page="lab", **self.result.settings.survey.differences(SurveySettings()))
