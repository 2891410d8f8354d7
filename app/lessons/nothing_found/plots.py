"""The limit against the exposure, the chance of a count, and the uncalibrated strip's plots."""

from dataclasses import replace

import numpy as np

from occurrence.digits import format_number, format_percent
from occurrence.inference import Posterior
from occurrence.lesson_models.small_counts import Claim, upper_limits
from occurrence.lesson_models.strip import CALIBRATED_RECOVERY, Strip, StripSettings

from ...plots.axes import RATE, Axis
from ...plots.marks import Boxes, Line, Points
from ...plots.palette import Colour
from ...plots.plot import Columns, Drawing, Plot, bars, steps
from ...plots.posterior import PosteriorPlot


class LimitCurve(Plot):
    title = "The limit at each exposure"
    x, y = Axis("Exposure E (stars)"), Axis("95% limit (per star)", log=True)

    def __init__(self) -> None:
        self.marks = {
            "curve": Line(Colour.BLUE),
            "ghost": Points(Colour.FAINT, "Before", size=11),
            "now": Points(Colour.BLUE, "This search", size=11),
        }

    def update(self, rate: Posterior, *, least: float, ghost: Posterior | None) -> Drawing:
        """The curve stops short of exposures below `least`."""
        exposures = np.linspace(least ** (1 / 3), 150 ** (1 / 3), 80) ** 3
        layers: dict[str, Columns] = {"curve": {"x": exposures, "y": upper_limits(rate, exposures)}}
        for name, shown in (("now", rate), ("ghost", ghost)):
            if shown:
                layers[name] = {"x": [shown.exposure], "y": [shown.upper_limit]}
        summary = f"At E = {rate.exposure:g} the limit is {format_number(rate.upper_limit)}."
        return Drawing(self, layers, (-4, 154), (0.004, 400), summary)


class CountChance(Plot):
    title = "How well each rate explains the count"
    x, y = RATE, Axis("Probability of this count (%)")

    def __init__(self) -> None:
        self.marks = {
            "ghost": Line(Colour.FAINT, "Before"),
            "curve": Line(Colour.BLUE, "Likelihood", width=3),
        }

    def update(self, claim: Claim, ghost: Claim | None) -> Drawing:
        rates = 2 * np.linspace(0, 1, 160) ** 2
        layers: dict[str, Columns] = {
            name: {"x": rates, "y": 100 * shown.chances(rates)}
            for name, shown in (("curve", claim), ("ghost", ghost))
            if shown
        }
        best = format_percent(claim.chances(rates).max())
        summary = f"The best rate on the plot gives this count a probability of {best}."
        top = 40 if claim.settings.count else 104
        return Drawing(self, layers, (-0.02, 2), (-0.03 * top, top), summary)


class Recovery(Plot):
    title = "The share of transiting planets found"
    x, y = Axis("Across the region (% of its planets)"), Axis("Recovery (%)")

    def __init__(self) -> None:
        self.marks = {
            "calibrated": Boxes(Colour.FAINT, "Calibrated", alpha=0.6),
            "strip": Boxes(Colour.ORANGE, "Uncalibrated: any height", alpha=0.12, hatch="/"),
            "supposed": Line(Colour.BLUE, "Supposed", width=2.5),
        }

    def update(self, settings: StripSettings) -> Drawing:
        edge, known = 100 * (1 - settings.strip), 100 * CALIBRATED_RECOVERY
        layers = {
            "calibrated": bars([0, edge], [known]),
            "strip": bars([edge, 100], [100]),
            "supposed": steps([edge, 100], [100 * settings.recovery]),
        }
        summary = (
            f"The recovery is {known:.0f}% in {edge:.0f}% of the region, and unknown in "
            f"{100 - edge:.0f}%."
        )
        return Drawing(self, layers, (0, 100), (-2, 102), summary)


class EnvelopePlot(PosteriorPlot):
    """The envelope, with the posterior for one supposed recovery as the comparison curve."""

    def __init__(self) -> None:
        super().__init__()
        self.marks = {**self.marks, "ghost": Line(Colour.BLUE, width=2.5)}

    def for_strip(self, strip: Strip) -> Drawing:
        drawing = self.update(
            strip.envelope,
            ghost=strip.supposed,
            ghost_label="At the supposed recovery",
            reach=1,
        )
        labels = {"most exposure": "Strip fully recovered", "least exposure": "Strip blind"}
        return replace(drawing, labels={**drawing.labels, **labels})


LIMIT_CURVE, COUNT_CHANCE = LimitCurve(), CountChance()
RECOVERY, ENVELOPE = Recovery(), EnvelopePlot()
