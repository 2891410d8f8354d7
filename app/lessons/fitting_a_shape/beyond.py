"""A fitted shape can be extrapolated, but its error bars assume that the shape is right."""

from collections.abc import Sequence

from occurrence.digits import format_number, format_percent, rounded
from occurrence.lesson_models.extrapolation import (
    SMALL_RADII,
    Extrapolation,
    ExtrapolationSettings,
    extrapolate,
)
from occurrence.lesson_models.slopes import LARGE_SURVEY
from occurrence.population import log_edges

from ...exercises import Choices, Option, Question, exercise
from ...hidden import Hidden
from ...plots.axes import RADIUS, Axis
from ...plots.marks import Area, Boxes, Line
from ...plots.palette import Colour
from ...plots.plot import Columns, Drawing, Plot
from ...sentences import with_errors
from ..lesson import Figure, OnPaper, Part

_SOME, _MUCH = (1.75, 3), 3.5  # growths in the uncertainty that only one choice describes
_DENSITIES = (0.01, 30)
_SMALL = "{:g}–{:g} R⊕".format(*SMALL_RADII)


class ExtrapolationPlot(Plot):
    title = "The fitted power law, and where it leads"
    x, y = RADIUS, Axis("Planets per star, per unit of ln R", log=True)

    def __init__(self) -> None:
        self.marks = {
            "fitted": Boxes(Colour.FAINT, "Radii fitted", alpha=0.18),
            "small": Boxes(Colour.ORANGE, "Radii asked about", alpha=0.12),
            "band": Area(Colour.BLUE, "95% band", alpha=0.25),
            "median": Line(Colour.BLUE, "Fit", width=2.5),
            "beyond": Line(Colour.BLUE, "Extrapolation", width=2.5, dashed=True),
            "truth": Line(Colour.INK, "Truth"),
        }

    def update(self, result: Extrapolation, hidden: Hidden) -> Drawing:
        universe, fitted = result.settings.universe.radius, result.fit.observed.region.radius
        rate = result.small_rate
        carried_on = rate and not hidden.outcome
        radii = log_edges((universe[0], fitted[1]) if carried_on else fitted, 24)
        low, _, high = result.band(radii)
        layers = {
            "fitted": _strip(fitted),
            "small": _strip(SMALL_RADII),
            "band": {"x": radii, "y1": low, "y2": high},
            "median": _median(result, fitted),
        }
        words = result.fit.why_no_rate or (
            f"The fit gives {result.fit.rate} planets per star at the radii fitted."
        )
        if not hidden.outcome:
            layers["truth"] = dict(zip("xy", result.true_density, strict=True))
        if carried_on:
            if universe[0] < fitted[0]:
                layers["beyond"] = _median(result, (universe[0], fitted[0]))
            words += f" Extrapolated to {_SMALL}, it gives {rate}."
        return Drawing(self, layers, universe, _DENSITIES, words)


def _strip(radii: tuple[float, float]) -> Columns:
    sides = zip(("left", "right", "bottom", "top"), (*radii, *_DENSITIES), strict=True)
    return {side: [value] for side, value in sides}


def _median(result: Extrapolation, limits: tuple[float, float]) -> Columns:
    radii = log_edges(limits, 4)
    return {"x": radii, "y": result.band(radii)[1]}


EXTRAPOLATION = ExtrapolationPlot()


@exercise("lever", "How far can you trust it?")
def lever(result: Extrapolation) -> Question | None:
    if result.small_rate is None:
        return None
    spreads = [rounded(rate.spread, 2) for rate in (result.fit.f0, result.small_rate)]
    growth = spreads[1] / spreads[0]
    if not (_SOME[0] < growth < _SOME[1] or growth > _MUCH):
        return None
    fitted, small = map(format_percent, spreads)
    low, high = result.fit.observed.region.radius
    slope = with_errors(result.fit.radius_slope)
    return Question(
        prompt=f"The fit measures the rate at **{low:g}–{high:g} R⊕** to **±{fitted}**. Suppose "
        "that the planets really do follow a power law. How uncertain is its rate at "
        f"**{_SMALL}**?",
        answer=Choices(
            [
                Option(
                    "same",
                    "About as uncertain: it is the same power law",
                    "That would be so if only the height were uncertain. The slope is too, and "
                    "its error grows with distance from the data.",
                ),
                Option(
                    "some",
                    "Two or three times as uncertain",
                    "The right direction, but the fitted range is short and the extrapolation is "
                    "long, so the slope's error grows by more than that.",
                ),
                Option(
                    "much",
                    "More than three times as uncertain",
                    "The right direction, but this fit spans many radii and the extrapolation is "
                    "short.",
                ),
                Option(
                    "unknown",
                    "It gives no estimate, since it has no data there",
                    "It has no data there, but the formula gives a number at any radius. That is "
                    "what makes extrapolation both useful and risky.",
                ),
            ],
            "much" if growth > _MUCH else "some",
        ),
        hint="Lay a ruler along the blue line, and tilt it as far as the band allows.",
        solution=f"The fit gives α = {slope}. An error in α tilts the line, which pivots at the "
        "middle of the data. So the error in ln λ is the error in α times the distance from the "
        f"pivot in ln R. At {_SMALL} this makes the uncertainty ±{small}, which is "
        f"{format_number(growth, 2)} times the ±{fitted} where the data are.",
        hides=Hidden.OUTCOME,
        outcome=lambda: f"The band widens: the uncertainty grows from ±{fitted} to ±{small}.",
    )


class Beyond(Part[Extrapolation]):
    key, title = "beyond", "Beyond the data"
    start = ExtrapolationSettings(**LARGE_SURVEY.values())
    control_keys = ("smallest_fitted", "valley_strength")
    exercise = lever
    on_paper = OnPaper(figures=("extrapolation",))

    def compute(self, settings: ExtrapolationSettings) -> Extrapolation:
        return extrapolate(settings)

    def figures(self) -> Sequence[Figure]:
        return [Figure("extrapolation", EXTRAPOLATION.update(self.result, self.hidden))]

    def readout(self) -> str:
        result = self.result
        if result.small_rate is None:
            return f"{result.fit.why_no_rate} So there is nothing to extrapolate."
        if self.hidden.outcome:
            return (
                f"From {len(result.fit.observed):,} detections, the rate at the radii fitted is "
                f"{with_errors(result.fit.f0)} per star."
            )
        return (
            f"Extrapolated to {_SMALL}, the rate is {with_errors(result.small_rate)} per star. "
            f"The truth is {format_number(result.small.true_rate, 2)}."
        )

    def snippet(self) -> str:
        return (
            "from occurrence.lesson_models.extrapolation import "
            "ExtrapolationSettings, extrapolate\n\n"
            f"result = extrapolate({self.controls.settings!r})\n"
            'print("detections", len(result.fit.observed))\n'
            'print("fitted", result.fit.rate, *result.fit.warnings)\n'
            'print("extrapolated", result.small_rate)\n'
            'print("truth", result.small.true_rate)\n'
        )
