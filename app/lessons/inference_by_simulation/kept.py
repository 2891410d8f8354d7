"""What the parts about count-only ABC share: the histogram of the kept rates, and the script."""

import numpy as np

from occurrence.digits import format_estimate
from occurrence.lesson_models.kept_rates import KeptRates, ToleranceSettings

from ...plots.axes import RATE, round_up
from ...plots.marks import Boxes, Line, Rule
from ...plots.palette import Colour
from ...plots.plot import Columns, Drawing, Plot, bars, steps
from ...plots.posterior import DENSITY

_BINS = 60


class KeptPlot(Plot):
    title = "The rates that ABC kept"
    x, y = RATE, DENSITY

    def __init__(self) -> None:
        self.marks = {
            "kept": Boxes(Colour.ORANGE, "Kept rates", alpha=0.6),
            "ghost": Line(Colour.FAINT, "Before"),
            "exact": Line(Colour.BLUE, "Exact posterior", width=2.5),
            "truth": Rule(Colour.INK, "Truth"),
        }

    def update(
        self, result: KeptRates, ghost: KeptRates | None, *, exact: bool, truth: bool
    ) -> Drawing:
        """The axes depend on the real survey, and grow only if the kept rates need more room."""
        real, shown = result.survey.posterior, [each for each in (result, ghost) if each]
        furthest = max(float(np.quantile(each.rates, 0.998)) for each in shown)
        right = round_up(max(1.8 * real.upper_limit, furthest))
        edges = np.linspace(0, right, _BINS + 1)
        heights = [each.abc.density(each.settings.tolerance, edges) for each in shown]
        tallest = max(0.6 / real.sd, *(each.max() for each in heights))
        layers: dict[str, Columns] = {"kept": bars(edges, heights[0])}
        if ghost:
            layers["ghost"] = steps(edges, heights[1])
        if exact:
            layers["exact"] = dict(zip("xy", real.curve(120), strict=True))
        if truth:
            layers["truth"] = {"x": [result.survey.true_rate]}
        summary = f"The {len(result.rates):,} kept rates give {in_words(result)} per star."
        return Drawing(self, layers, (0, right), (0, round_up(tallest, (1, 2, 5))), summary)


KEPT = KeptPlot()


def in_words(result: KeptRates) -> str:
    return format_estimate(result.median, result.interval)


def kept_snippet(function: str, settings: ToleranceSettings, *lines: str) -> str:
    return (
        f"from occurrence.lesson_models.kept_rates import {type(settings).__name__}, {function}\n\n"
        f"result = {function}({settings!r})\n"
        'print("observed", result.abc.count)\n'
        'print("kept", len(result.rates), "of", len(result.kept))\n'
        "if len(result.rates):\n"
        '    print("median", result.median, "interval", *result.interval)\n'
    ) + "".join(f"{line}\n" for line in lines)
