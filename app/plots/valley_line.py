"""The planets by period and measured radius, with the fitted valley running between them."""

from collections.abc import Sequence

import numpy as np

from occurrence.population import log_edges
from occurrence.population.sloped_valley import floor_at
from occurrence.survey import SurveySettings
from occurrence.valley import ValleyFit

from .axes import PERIOD, Axis, padded
from .marks import Area, Line, Points
from .palette import Colour
from .plot import Columns, Drawing, Plot

MOST_DRAWN = 3000


class ValleyLine(Plot):
    title = "The planets, by period and radius"
    x, y = PERIOD, Axis("Radius (R⊕)", log=True)

    def __init__(self) -> None:
        tooltip = "<b>@y{0.00} R⊕ at @x{0.0} days</b>"
        self.marks = {
            "first planets": Points(Colour.BLUE, size=3.8, shaded=True, tooltip=tooltip),
            "second planets": Points(
                Colour.ORANGE, marker="diamond", size=5, shaded=True, tooltip=tooltip
            ),
            "second band": Area(Colour.ORANGE, alpha=0.22),
            "first band": Area(Colour.INK, "95% interval", alpha=0.16),
            "second": Line(Colour.ORANGE, width=2.5, dashed=True),
            "first": Line(Colour.INK, "Fitted floor", width=2.5),
            "truth": Line(Colour.GREEN, "True floor", dashed=True),
        }

    def update(
        self,
        *fits: ValleyFit,
        names: Sequence[str] = ("Detected",),
        truth: Columns | None = None,
        fitted: bool = True,
    ) -> Drawing:
        """One or two `fits`, whose planets have these `names`. Unless `fitted`, only they show."""
        layers: dict[str, Columns] = {"truth": truth} if truth else {}
        labels, words = {}, []
        for place, fit, name in zip(("first", "second"), fits, names, strict=False):
            drawn = slice(MOST_DRAWN)
            layers[f"{place} planets"] = {
                "x": fit.period[drawn],
                "y": fit.radius[drawn],
                "alpha": 0.6 * fit.probability[drawn],
            }
            labels[f"{place} planets"] = name
            words.append(f"{name}: {len(fit.period):,} planets. {fit if fitted else ''}".strip())
            if fit.floor and fitted:
                periods = log_edges(fit.region.period, 12)
                low, median, high = fit.line(periods)
                layers[place] = {"x": periods, "y": median}
                layers[f"{place} band"] = {"x": periods, "y1": low, "y2": high}
        if len(fits) > 1:
            labels |= {"first": f"Floor for {names[0]}", "second": f"Floor for {names[1]}"}
        region, sampled = fits[0].region, len(fits[0].period) > MOST_DRAWN
        note = f"{MOST_DRAWN:,} are drawn; all are fitted." if sampled else ""
        limits = padded(region.period, 0.01), padded(region.radius, 0.01)
        return Drawing(self, layers, *limits, " ".join(words), labels, note)


def true_floor(settings: SurveySettings, fit: ValleyFit) -> Columns:
    """A simulated valley's line, across the periods of `fit`."""
    periods = np.array(fit.region.period)
    return {"x": periods, "y": floor_at(periods, settings.valley_radius, settings.valley_slope)}


VALLEY_LINE = ValleyLine()
