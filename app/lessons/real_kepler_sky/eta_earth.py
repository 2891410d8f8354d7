"""The region of Earth-like planets extends beyond Kepler's calibration."""

from collections.abc import Sequence
from dataclasses import replace

from occurrence.digits import format_count, format_exposure, format_percent
from occurrence.fitting import ETA_EARTH_REGION, PUBLISHED, Fit, Percentiles
from occurrence.kepler import (
    CALIBRATED_PERIODS,
    PAPER_BOX,
    ZERO_RECOVERY_PERIOD,
    KeplerResult,
    KeplerSettings,
    analyse_kepler,
)
from occurrence.lesson_models.kepler_sky import EarthSettings, fit_paper_box, share_outside

from ...components.snippets import kepler_snippet
from ...exercises import Choices, Option, Question, exercise
from ...plots.plot import Drawing
from ...plots.survey_rate import SURVEY_RATE
from ...sentences import rate_in_words
from ..lesson import Figure, OnPaper, Part
from .sky_map import close_up

_LONGEST = ETA_EARTH_REGION.period[1]
_TALLEST = 5


def _exposures(result: KeplerResult) -> str:
    return f"{format_exposure(result.exposure)} to {format_exposure(result.exposure_max)} stars"


@exercise("whole-zone", "The whole habitable zone")
def whole_zone(result: KeplerResult) -> Question | None:
    if result.reaches_uncalibrated:
        return None
    after = analyse_kepler(result.settings.but(period_max=_LONGEST))
    exposures = _exposures(after)
    return Question(
        prompt=f"Out to **{result.settings.period_max:g} days**, the box holds "
        f"**{format_count(result.candidates, 'candidate')}**, and its exposure is "
        f"**{format_exposure(result.exposure)} stars**. Now stretch it to its full "
        f"**{_LONGEST:g} days**. What can Kepler's catalogue then say about η⊕?",
        answer=Choices(
            [
                Option(
                    "narrower",
                    "A narrow 95% interval, since more is searched",
                    "A larger box is not a larger search. Almost nothing could be found in the "
                    "part that you added.",
                ),
                Option(
                    "wider",
                    "A wide 95% interval",
                    "The range is wide, but it is not a 95% interval. That needs a known "
                    "exposure, and for some of these periods nobody measured the recovery.",
                ),
                Option(
                    "same",
                    "Just what it said before, since the added part is empty",
                    "It is nearly empty of candidates, which does not make it empty of planets. "
                    "Kepler would have missed nearly all of them.",
                ),
                Option("envelope", "Only an envelope, with no median", "The exposure is unknown."),
            ],
            "envelope",
        ),
        hint="Look at the hatched strips on the map. What is the exposure in each?",
        solution=f"Injected transits measured the recovery only out to {CALIBRATED_PERIODS[1]:g} "
        f"days. Beyond {ZERO_RECOVERY_PERIOD:g} days, three transits do not fit into the mission, "
        "so the recovery is zero. In between it could be anything, so the exposure is anywhere "
        f"from {exposures}, and the rate is {rate_in_words(after.estimate)}.",
        change={"period_max": _LONGEST},
        outcome=lambda: (
            "The box now extends beyond the calibrated periods. Its exposure is anywhere from "
            f"{exposures}, so the rate is {rate_in_words(after.estimate)}."
        ),
    )


def _held(drawing: Drawing) -> Drawing:
    """With a fixed height. One of an envelope's posteriors is a spike that would dwarf the rest."""
    layers = dict(drawing.layers)
    if "envelope" not in layers:
        return drawing
    bracket = layers["envelope"]
    layers["envelope"] = {**bracket, "y": bracket["y"] * _TALLEST / drawing.y[1]}
    return replace(drawing, layers=layers, y=(0, _TALLEST))


class EtaEarth(Part[KeplerResult]):
    key, title = "eta-earth", "How common are Earths?"
    start = EarthSettings().with_region(ETA_EARTH_REGION).but(period_max=PAPER_BOX.period[1])
    control_keys = ("period_max",)
    exercise = whole_zone
    on_paper = OnPaper(
        "η⊕ is the rate of Earth-sized planets in the habitable zone. The solid box shows that "
        "zone, cut short.",
        figures=("sky",),
    )

    zone = ETA_EARTH_REGION

    def compute(self, settings: EarthSettings) -> KeplerResult:
        result = analyse_kepler(settings)
        result.estimate  # noqa: B018 (refuses candidates that could not have been found)
        return result

    @property
    def fit(self) -> Fit:
        return fit_paper_box(KeplerSettings()).fit

    @property
    def share_outside(self) -> float:
        return share_outside(self.fit, self.zone)

    @property
    def published(self) -> Percentiles:
        return next(fit.summary["eta_earth"] for fit in PUBLISHED if "eta_earth" in fit.summary)

    def figures(self) -> Sequence[Figure]:
        rate = SURVEY_RATE.alone(self.result.estimate, reach=5)
        return [Figure("sky", close_up(self.result, paper_box=True)), Figure("rate", _held(rate))]

    def readout(self) -> str:
        result = self.result
        exposure = f"{format_exposure(result.exposure)} stars"
        return (
            f"The box holds **{format_count(result.candidates, 'candidate')}**, and its exposure "
            f"is **{_exposures(result) if result.reaches_uncalibrated else exposure}**. Kepler was "
            f"blind in **{format_percent(result.measurement.blind_area)}** of it, and the number "
            f"of planets per star is **{rate_in_words(result.estimate)}**."
        )

    def snippet(self) -> str:
        return kepler_snippet(
            self.controls.settings,
            'print("candidates", result.candidates)',
            'print("exposure from", result.exposure, "to", result.exposure_max)',
            'print("blind share of the box", result.measurement.blind_area)',
            'print("envelope", result.estimate.low, result.estimate.high)'
            if self.result.reaches_uncalibrated
            else "print(result.estimate)",
            "fit = fit_likelihood(observe_kepler(analyse_kepler()))  # of the paper box",
            'print("eta_earth", fit.eta_earth, "gamma_earth", fit.gamma_earth)',
            "",
            "from occurrence.lesson_models.kepler_sky import share_outside",
            "from occurrence.fitting import ETA_EARTH_REGION",
            "",
            'print("outside the fitted box", share_outside(fit, ETA_EARTH_REGION))',
            fitting="fit_likelihood, observe_kepler",
        )
