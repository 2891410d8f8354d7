"""The rate in a region of a real survey, beside what the other shape would give."""

from dataclasses import replace

from occurrence.analysis import Analysis, Estimate
from occurrence.digits import format_number
from occurrence.inference import Envelope, RateDistribution
from occurrence.kepler import KeplerResult
from occurrence.learning import LearnedEnvelope, Unmeasured

from ..sentences import rate_in_words
from .axes import round_up
from .marks import Boxes, Labels, Line
from .palette import Colour
from .plot import Columns, Drawing
from .posterior import WIDE_ENVELOPE, PosteriorPlot

_WIDE = 100  # an envelope is wide if its upper end is this many times its lower end
_HALF_DONE = "New planet radii alone"


class SurveyRate(PosteriorPlot):
    def __init__(self) -> None:
        super().__init__()
        self.marks = {
            **self.marks,
            "ghost": Line(Colour.ORANGE),
            "half done": Line(Colour.FAINT, _HALF_DONE),
            "possible": Boxes(Colour.FAINT, "Not ruled out", alpha=0.1, hatch="/"),
            "verdict": Labels(Colour.INK, align="center", bold=True, backed=True),
        }

    def beside_other_shape(self, result: Analysis, *, reach: float = 0) -> Drawing:
        """The rate under both shapes.

        If the stellar radii are shifted, it also shows the mistaken rate that uses the new planet
        radii with the old exposure.
        """
        learned = result.settings.shape == "learned"
        rate, other = result.estimate, result.log_uniform if learned else result.learned
        half_done = None
        if isinstance(result, KeplerResult) and result.settings.stellar_radius_shift:
            half_done = result.membership_only
        if not isinstance(rate, RateDistribution):
            return self.alone(rate, half_done, reach=reach)
        drawing = self.alone(rate, half_done, other=other, reach=reach)
        names = ("Learned shape", "Log-uniform")[:: 1 if learned else -1]
        labels = {"band": f"{names[0]}: {drawing.labels['band'].lower()}", "ghost": names[1]}
        summary = f"{drawing.summary} {names[1]}: {rate_in_words(other)}."
        return replace(drawing, labels=labels, summary=summary)

    def alone(
        self,
        rate: Estimate,
        half_done: Estimate | None = None,
        *,
        other: Estimate | None = None,
        reach: float = 0,
    ) -> Drawing:
        if isinstance(rate, Unmeasured):
            return self._bound(rate, reach)
        if isinstance(rate, Envelope):
            return self._envelope(rate, half_done, reach)
        layers: dict[str, Columns] = {}
        if isinstance(half_done, RateDistribution):
            layers["half done"] = dict(zip("xy", half_done.curve(120), strict=True))
            reach = max(reach, half_done.upper_limit * 1.15)
        ghost = other if isinstance(other, RateDistribution) else None
        drawing = self.update(rate, ghost=ghost, reach=reach)
        return replace(drawing, layers={**drawing.layers, **layers})

    def _envelope(self, rate: Envelope, half_done: Estimate | None, reach: float) -> Drawing:
        ghost = half_done if isinstance(half_done, Envelope) else None
        wide = rate.low > 0 and rate.high > _WIDE * rate.low
        if wide and not reach:
            drawing = WIDE_ENVELOPE.update(rate, ghost, _HALF_DONE)
        else:
            drawing = self.update(rate, ghost=ghost, ghost_label=_HALF_DONE, reach=reach)
            layers = dict(drawing.layers)
            if ghost:
                layers["half done"] = layers.pop("ghost")
            drawing = replace(drawing, layers=layers)
        if not isinstance(rate, LearnedEnvelope):
            return drawing
        names = {"most exposure": "Measured part", "least exposure": "Extrapolated"}
        return replace(drawing, labels={**drawing.labels, **names})

    def _bound(self, rate: Unmeasured, reach: float) -> Drawing:
        low = rate.lower_limit
        right = round_up(max(reach, 5 * low))
        layers = {
            "possible": {"left": [low], "right": [right], "bottom": [0], "top": [1]},
            "verdict": {"x": [(low + right) / 2], "y": [0.5], "text": [" Not measured "]},
        }
        summary = f"The rate is {rate_in_words(rate)}."
        data = {"Lower limit": {"x": [low]}}
        return Drawing(self, layers, (-0.01 * right, right), (0, 1), summary, data=data)


def with_truth(drawing: Drawing, truth: float) -> Drawing:
    """Mark the true rate on a `drawing` from `SurveyRate`."""
    layers = {**drawing.layers, "truth": {"x": [truth]}}
    return replace(
        drawing, layers=layers, summary=f"{drawing.summary} Truth: {format_number(truth)}."
    )


SURVEY_RATE = SurveyRate()
