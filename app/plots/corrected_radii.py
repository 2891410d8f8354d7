"""How common each size of planet is, once the missed ones are allowed for."""

import numpy as np

from occurrence.arrays import Bools
from occurrence.digits import format_count, format_number
from occurrence.inference import RadiusHistogram
from occurrence.population import log_centres
from occurrence.population.valley import PIVOT_PERIOD

from .axes import RADIUS, Axis, round_up
from .marks import Boxes, Labels, Segments
from .palette import Colour
from .plot import Columns, Drawing, Plot, bars

_VAGUE = 3  # the axis ignores an interval whose top is over this many times its estimate
_TOOLTIP = "<b>@left{0.00}–@right{0.00} R⊕</b><br>@top{0.0000} planets per star"


class CorrectedRadii(Plot):
    title = "Radii, corrected for selection"
    x, y = RADIUS, Axis("Rate per bin")

    def __init__(self) -> None:
        self.marks = {
            "blind": Boxes(Colour.FAINT, "Not known", alpha=0.1, hatch="/"),
            "rate": Boxes(Colour.BLUE, "Planets per star", alpha=0.45, tooltip=_TOOLTIP),
            "vague": Boxes(Colour.BLUE, alpha=0.15, tooltip=_TOOLTIP),
            "floor": Segments(Colour.RED, width=2),
            "interval": Segments(Colour.INK, "95% confidence", alpha=0.6, width=1.2),
            "valley": Labels(
                Colour.RED, align="center", baseline="bottom", offset=(0, -2), bold=True
            ),
        }

    def update(self, histogram: RadiusHistogram, floor: float | None = None) -> Drawing:
        """`floor` is the radius of a fitted valley, to be pointed out."""
        edges, known = histogram.edges, ~histogram.knows_nothing
        centres = log_centres(edges)
        sharp = known & (histogram.high < _VAGUE * histogram.rate)
        highs = histogram.high[sharp if sharp.any() else known]
        top = round_up(1.3 * highs.max(initial=0))
        lines = {"x0": centres, "y0": histogram.low, "x1": centres, "y1": histogram.high}
        layers = {
            "blind": _only(~known, bars(edges, np.full(len(centres), top))),
            "rate": _only(sharp, bars(edges, histogram.rate)),
            "vague": _only(known & ~sharp, bars(edges, histogram.rate)),
            "interval": _only(known, lines),
        }
        periods = "–".join(f"{period:g}" for period in histogram.period)
        words = [f"Periods of {periods} days."]
        if sharp.any():
            peak = np.where(sharp, histogram.rate, 0).argmax()
            words.append(
                f"The highest well-measured bin is at {format_number(centres[peak], 2)} R⊕."
            )
        if floor:
            nearest = int(np.abs(np.log(centres / floor)).argmin())
            height = histogram.high[max(nearest - 2, 0) : nearest + 3].max()
            layers["valley"] = {"x": [floor], "y": [height], "text": ["Fitted floor"]}
            layers["floor"] = {"x0": [floor], "y0": [0], "x1": [floor], "y1": [height]}
            at = f"{format_number(floor)} R⊕ at {PIVOT_PERIOD:g} days"
            words.append(f"The valley's fitted floor is at {at}.")
        if not known.all():
            words.append(
                f"Too little exposure to know: {format_count(int((~known).sum()), 'bin')}."
            )
        return Drawing(
            self,
            {name: columns for name, columns in layers.items() if columns},
            (edges[0], edges[-1]),
            (0, top),
            " ".join(words),
            note=f"{periods} d",
        )


def _only(bins: Bools, columns: Columns) -> Columns:
    return {name: values[bins] for name, values in columns.items()} if bins.any() else {}


CORRECTED_RADII = CorrectedRadii()
