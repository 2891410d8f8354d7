"""The slope of the detections is not the slope of the planets."""

from collections.abc import Sequence

import numpy as np

from occurrence.digits import format_count
from occurrence.fitting import Parameters
from occurrence.lesson_models.slopes import (
    LARGE_SURVEY,
    TRANSIT_SLOPE,
    RawSlopes,
    Slopes,
    binned_density,
    power_density,
    study_slopes,
)
from occurrence.survey import SurveySettings

from ...exercises import Choices, Option, Question, exercise
from ...hidden import Hidden
from ...plots.axes import PERIOD, RADIUS, Axis, Limits
from ...plots.marks import Line, Points
from ...plots.palette import Colour
from ...plots.plot import Columns, Drawing, Plot
from ..lesson import Figure, OnPaper, Part

_ABOUT_RIGHT, _CLEARLY_OFF = 0.2, 0.4  # errors in a slope; between them, neither word fits
_SHOWN_RANGE = (0.018, 30)  # times the true density in the middle of the plot


class SlopePlot(Plot):
    """On two logarithmic axes, where a power law is a straight line."""

    def __init__(self, title: str, x: Axis, unit: str, name: str) -> None:
        self.title, self.x, self.y, self._name = title, x, Axis(f"Share per {unit}", log=True), name
        self.marks = {
            "true": Line(Colour.INK),
            "raw": Line(Colour.BLUE, dashed=True),
            "detected": Points(Colour.BLUE, "Detected planets", size=8),
        }

    def update(self, slopes: Slopes, hidden: Hidden) -> Drawing:
        observed = slopes.observed
        limits: Limits = getattr(observed.region, self._name)
        lines: dict[str, tuple[str, Parameters | RawSlopes]] = {"true": ("True", slopes.truth)}
        layers: dict[str, Columns] = {}
        if slopes.raw and not hidden.outcome:
            lines["raw"] = ("Raw", slopes.raw)
            values = observed.radii if self._name == "radius" else observed.periods
            layers["detected"] = dict(zip("xy", binned_density(values, limits), strict=True))
        ends, labels = np.array(limits), {}
        for layer, (word, parameters) in lines.items():
            slope = getattr(parameters, f"{self._name}_slope")
            layers[layer] = {"x": ends, "y": power_density(ends, limits, slope)}
            labels[layer] = f"{word} slope {signed(slope)}"
        middle = float(np.sqrt(layers["true"]["y"].prod()))
        heights = (middle * _SHOWN_RANGE[0], middle * _SHOWN_RANGE[1])
        summary = f"{self.title}: {', '.join(labels.values()).lower()}."
        return Drawing(self, layers, limits, heights, summary, labels)


RADIUS_SLOPE = SlopePlot("Radii", RADIUS, "R⊕", "radius")
PERIOD_SLOPE = SlopePlot("Periods", PERIOD, "day", "period")


def signed(slope: float) -> str:
    return f"{slope:+.1f}".replace("-", "−") if round(slope, 1) else "0.0"


def _both(parameters: Parameters | RawSlopes) -> str:
    return f"α = {signed(parameters.radius_slope)} and β = {signed(parameters.period_slope)}"


def _error(raw: RawSlopes, truth: Parameters) -> str | None:
    """The key of the option that describes `raw`, if one does."""
    if raw.period_slope > truth.period_slope - _CLEARLY_OFF:
        return None
    too_high = raw.radius_slope - truth.radius_slope
    if too_high > _CLEARLY_OFF:
        return "opposite"
    return "period" if abs(too_high) < _ABOUT_RIGHT else None


def _shifts_in_words(expected: RawSlopes, truth: Parameters) -> str:
    """With numbers that add up as they are printed."""
    radius = round(expected.radius_slope, 1) - truth.radius_slope
    period = round(expected.period_slope, 1) - truth.period_slope
    rest = round(period - round(TRANSIT_SLOPE, 1), 1)
    depth = "large planets make deep transits" if radius > 0.05 else "size hardly matters here"
    words = (
        f"On average the selection here adds {signed(radius)} to α, because {depth}. "
        f"It adds {signed(period)} to β"
    )
    if rest >= 0:
        return f"{words}, because distant planets seldom transit."
    return (
        f"{words}: {signed(TRANSIT_SLOPE)} because distant planets seldom transit, and "
        f"{signed(rest)} because those that do give fewer transits, and so are harder to detect."
    )


@exercise("raw-slope", "The slope of the detections")
def which_way(slopes: Slopes) -> Question | None:
    raw, expected = slopes.raw, slopes.expected_raw
    correct = _error(expected, slopes.truth)
    if raw is None or correct is None:
        return None

    def outcome() -> str:
        unlucky = _error(raw, slopes.truth) != correct
        luck = f" This draw was unlucky: on average, {_both(expected)}." if unlucky else ""
        return f"The raw detections give {_both(raw)}.{luck}"

    return Question(
        prompt=f"At a noise of **{slopes.survey.settings.noise_ppm:g} ppm** the survey finds "
        f"**{format_count(slopes.survey.detected, 'planet')}**. You fit power laws to the raw "
        "histograms, with no correction. On average, how do your slopes compare with the "
        "true −1?",
        answer=Choices(
            [
                Option(
                    "same",
                    "Both are about right: only the height is too low",
                    "That would be so if every planet had the same chance of being found. The "
                    "detected slope is the true one plus the slope of the selection.",
                ),
                Option(
                    "lower",
                    "Both are too low, that is, more negative",
                    "Losing planets lowers the height. The slope depends on *which* are lost, and "
                    "a lower α would need the large ones to be missed.",
                ),
                Option(
                    "opposite",
                    "α is too high, and β is too low",
                    "That is so in a noisy survey. This detector is so quiet that it finds small "
                    "planets almost as well as large ones.",
                ),
                Option(
                    "period",
                    "α is about right, and β is too low",
                    "You are right about β. But size matters too: a small planet makes a "
                    "shallow transit, and at this noise many are missed.",
                ),
            ],
            correct,
        ),
        hint="On each plot, which end holds the planets that are easier to find?",
        solution="The detections follow the population times the selection, and on logarithmic "
        f"axes the two slopes add. {_shifts_in_words(expected, slopes.truth)} That gives "
        f"{_both(expected)}.",
        hides=Hidden.OUTCOME,
        outcome=outcome,
    )


class RawSlope(Part[Slopes]):
    key, title = "raw-slope", "A shape with two slopes"
    start = LARGE_SURVEY
    control_keys = ("noise_ppm",)
    exercise = which_way
    on_paper = OnPaper(
        r"The density of planets goes as $R^\alpha P^\beta$, for a radius $R$ and a period $P$.",
        figures=("radius-slope", "period-slope"),
    )

    def compute(self, settings: SurveySettings) -> Slopes:
        return study_slopes(settings)

    def figures(self) -> Sequence[Figure]:
        return [
            Figure("radius-slope", RADIUS_SLOPE.update(self.result, self.hidden)),
            Figure("period-slope", PERIOD_SLOPE.update(self.result, self.hidden)),
        ]

    def readout(self) -> str:
        truth = f"The true slopes are {_both(self.result.truth)}."
        if self.hidden.outcome:
            return f"{truth} The detections are hidden until you predict."
        if self.result.raw is None:
            return f"{truth} The survey finds no planet, so there is no raw slope."
        found = format_count(self.result.survey.detected, "detection")
        return f"{truth} With no correction, a fit to {found} gives **{_both(self.result.raw)}**."

    def snippet(self) -> str:
        return slopes_snippet(
            self.controls.settings, "truth", "survey.detected", "raw", "expected_raw"
        )


def slopes_snippet(settings: SurveySettings, *names: str) -> str:
    lines = [
        "from occurrence.lesson_models.slopes import study_slopes",
        "from occurrence.survey import SurveySettings",
        "",
        f"slopes = study_slopes({settings!r})",
        *(f'print("{name}", slopes.{name})' for name in names),
    ]
    return "\n".join(lines) + "\n"
