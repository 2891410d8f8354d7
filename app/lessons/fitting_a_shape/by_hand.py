"""Move a population until its predicted detections match the real ones."""

from collections.abc import Sequence
from dataclasses import replace

from occurrence.digits import format_exposure, format_number
from occurrence.fitting import Histogram
from occurrence.lesson_models.slopes import LARGE_SURVEY
from occurrence.lesson_models.trial_fit import TrialFit, TrialSettings, try_population

from ...exercises import Number, Question, Slip, exercise
from ...plots.axes import round_up
from ...plots.plot import Drawing
from ...plots.predicted_counts import PERIOD_COUNTS, RADIUS_COUNTS, PredictedCounts
from ...session.actions import action
from ..lesson import Figure, OnPaper, Part

_GOOD_FIT = 2  # in ln L: with three parameters, about the edge of the 68% region


@exercise("best-height", "The best height")
def best_height(fit: TrialFit) -> Question:
    f0, found, predicted = fit.trial.f0, fit.slopes.survey.detected, format_number(fit.predicted)
    exposure = format_exposure(fit.exposure)
    return Question(
        prompt=f"With $F_0$ = **{f0:g}**, your population predicts **{predicted}** detections. "
        f"The survey found **{found:,}**. If you keep these slopes, which $F_0$ has the highest "
        "likelihood?",
        answer=Number(
            fit.best_f0,
            "per star",
            before=f0,
            slips=[
                Slip(
                    f0 * fit.predicted / found,
                    "The ratio is upside down. Predicting too many calls for a lower rate, and "
                    "too few for a higher one.",
                ),
                Slip(
                    fit.slopes.survey.naive_rate,
                    "That divides by the number of stars, as if no planet were missed. Divide by "
                    "the exposure.",
                ),
                Slip(
                    fit.slopes.truth.f0,
                    "That is the true rate, but it fits only with the true slopes. Other slopes "
                    "give another exposure.",
                ),
                Slip(
                    found / fit.predicted,
                    "That is the factor by which $F_0$ must change. Now multiply by its present "
                    "value.",
                ),
            ],
        ),
        hint="The likelihood is highest when the population predicts as many detections as were "
        "found. Doubling $F_0$ doubles the prediction.",
        solution=r"$F_0$ enters $\ln L$ as $n \ln F_0 - F_0 E$. That peaks at $F_0 = n/E$, "
        "where the predicted count equals the observed one. "
        f"Your slopes give $E$ = {predicted} / {f0:g} ≈ "
        f"{exposure} stars, so $F_0$ = {found:,} / {exposure} ≈ {format_number(fit.best_f0)}.",
    )


class ByHand(Part[TrialFit]):
    key, title = "by-hand", "Fit it by hand"
    start = TrialSettings(**LARGE_SURVEY.values())
    control_keys = ("f0", "radius_slope", "period_slope")
    exercise = best_height
    on_paper = OnPaper(
        r"The rate $F_0$ enters the log-likelihood as $n \ln F_0 - F_0 E$, for a count $n$ and "
        "an exposure $E$. That is highest where the predicted count equals the observed one.",
        ranges={"rate": (0.3, 1.5)},
    )
    extras = "lessons/parts/best-fit.html"

    def compute(self, settings: TrialSettings) -> TrialFit:
        return try_population(settings)

    def figures(self) -> Sequence[Figure]:
        histograms = self.result.histograms
        return [
            Figure("radii", _held_still(RADIUS_COUNTS, histograms.radius)),
            Figure("periods", _held_still(PERIOD_COUNTS, histograms.period)),
        ]

    def readout(self) -> str:
        fit = self.result
        praise = " That is a good fit." if fit.shortfall < _GOOD_FIT else ""
        return (
            f"You predict **{format_number(fit.predicted)}** detections, and "
            f"{fit.slopes.survey.detected:,} were found. Your ln L is "
            f"**{fit.shortfall:,.1f}** below the highest possible.{praise}"
        )

    def snippet(self) -> str:
        return (
            "from occurrence.lesson_models.trial_fit import TrialSettings, try_population\n\n"
            f"fit = try_population({self.controls.settings!r})\n"
            'print("predicted", fit.predicted)\n'
            'print("ln L below the highest", fit.shortfall)\n'
            'print("found", fit.slopes.survey.detected)\n'
            'print("best", fit.best)\n'
            'print("truth", fit.slopes.truth)\n'
        )

    @action
    def go_to_best_fit(self) -> None:
        best = self.result.best._asdict()
        self.controls.change({key: round(value, 2) for key, value in best.items()})


def _held_still(plot: PredictedCounts, histogram: Histogram) -> Drawing:
    """The data alone set the axis, so that only the prediction moves."""
    drawing = plot.update(histogram, label="Your population")
    return replace(drawing, y=(0, round_up(1.6 * histogram.observed.max())))
