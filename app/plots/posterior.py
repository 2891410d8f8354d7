"""The posterior of the rate, with whatever it is to be compared against."""

from weakref import WeakKeyDictionary

import numpy as np
from cachetools import cached

from occurrence.digits import format_number
from occurrence.inference import Envelope, RateDistribution
from occurrence.population import log_edges
from occurrence.survey import SurveyResult

from ..hidden import Hidden
from ..sentences import rate_in_words
from .axes import RATE, Axis, round_up
from .marks import Area, Line, Rule
from .palette import Colour
from .plot import Columns, Drawing, Plot, under

DENSITY = Axis("Density")


class PosteriorPlot(Plot):
    title = "What the detections say about the rate"
    x, y = RATE, DENSITY

    def __init__(self) -> None:
        self.marks = {
            "band": Area(Colour.BLUE, "95% interval", alpha=0.22),
            "ghost": Line(Colour.FAINT, "Before"),
            "curve": Line(Colour.BLUE, width=2.5),
            "most exposure": Line(Colour.ORANGE, "Greatest exposure"),
            "least exposure": Line(Colour.ORANGE, "Least exposure", dashed=True),
            "envelope": Line(Colour.INK, "Envelope"),
            "truth": Rule(Colour.INK, "Truth"),
            "naive": Rule(Colour.RED, "Naive n/N", dashed=True),
        }

    def update(
        self,
        rate: RateDistribution | Envelope | None,
        *,
        truth: float | None = None,
        naive: float | None = None,
        ghost: RateDistribution | Envelope | None = None,
        ghost_label: str = "Before",
        reach: float = 0,
    ) -> Drawing:
        """Draw each argument that is not `None`. The axis runs at least as far as `reach`.

        An envelope is not a credible interval, so it has no band: it is a bracket over its two
        extremes.
        """
        layers: dict[str, Columns] = {}
        labels, height = {"ghost": ghost_label}, 0.0
        words = ["The posterior is hidden."]
        curves = {"curve": rate, "ghost": ghost}
        if isinstance(rate, Envelope):
            # An envelope from 0 has nothing in its measured part to draw.
            curves["most exposure"] = rate.at_exposure_max if rate.low else None
            curves["least exposure"] = rate.at_exposure_min
        for name, shown in curves.items():
            if isinstance(shown, Envelope):
                reach = max(reach, shown.high * 1.05)
            elif shown:
                layers[name], bulk = _curve(shown)
                # Cut off a much taller comparison curve, which would make the present one look
                # flat.
                height = max(height, min(bulk, 4 * height) if name == "ghost" and height else bulk)
                reach = max(reach, shown.upper_limit * 1.15)
        if isinstance(rate, RateDistribution):
            band = rate.reported_interval
            layers["band"] = under(layers["curve"]["x"], layers["curve"]["y"], band)
            labels["band"] = (
                "95% interval" if rate.reported_limit is None else "Below the 95% limit"
            )
        if rate:
            words = [f"The rate is {rate_in_words(rate)} per star."]
            if isinstance(rate, RateDistribution) and rate.is_prior:
                words = ["Nothing was searched, so the curve is the prior."]
        for name, value in (("truth", truth), ("naive", naive)):
            if value is not None:
                layers[name] = {"x": [value]}
                words.append(f"{self.marks[name].label}: {format_number(value)}.")
                reach = max(reach, value * 1.1)
        right, top = round_up(reach, (1.2, 2, 3, 5, 8)), round_up(1.2 * height, (1, 2, 5))
        for name, spanned, level in (("envelope", rate, 0.92), ("ghost", ghost, 0.8)):
            if isinstance(spanned, Envelope):
                layers[name] = _bracket(spanned, level * top)
        return Drawing(self, layers, (-0.01 * right, right), (0, top), " ".join(words), labels)

    def for_survey(
        self,
        result: SurveyResult,
        hidden: Hidden = Hidden.NOTHING,
        *,
        ghost: SurveyResult | None = None,
        ghost_label: str = "Before",
    ) -> Drawing:
        return self.update(
            None if hidden.posterior else result.posterior,
            truth=None if hidden.truth else result.true_rate,
            naive=result.naive_rate,
            ghost=ghost.posterior if ghost and not hidden.posterior else None,
            ghost_label=ghost_label,
            # The truth does not move with the telescope, so an axis tied to it holds still.
            reach=0 if hidden.truth else 2 * result.true_rate,
        )


class WideEnvelope(Plot):
    """For an envelope whose ends are too far apart to share a linear axis."""

    title = PosteriorPlot.title
    x, y = Axis(RATE.label, log=True), Axis("Density in ln f")

    def __init__(self) -> None:
        self.marks = PosteriorPlot().marks

    def update(self, envelope: Envelope, ghost: Envelope | None, ghost_label: str) -> Drawing:
        limits = max(envelope.low / 3, envelope.high * 1e-6), envelope.high * 3
        rates = log_edges(limits, 200)
        ends = {"most": envelope.at_exposure_max, "least": envelope.at_exposure_min}
        layers: dict[str, Columns] = {
            f"{name} exposure": {"x": rates, "y": rates * end.density(rates)}
            for name, end in ends.items()
        }
        top = round_up(1.2 * max(curve["y"].max() for curve in layers.values()))
        layers["envelope"] = _bracket(envelope, 0.92 * top)
        if ghost:
            layers["ghost"] = _bracket(ghost, 0.8 * top)
        summary = f"The rate is {rate_in_words(envelope)} per star."
        return Drawing(self, layers, limits, (0, top), summary, {"ghost": ghost_label})


# Each curve is drawn again as the faint comparison for the next result.
@cached(WeakKeyDictionary(), key=lambda rate: rate)
def _curve(rate: RateDistribution) -> tuple[Columns, float]:
    """The density curve, and a typical height by which to scale the axis.

    The greatest height would not do, because the density can be infinite at zero.
    """
    rates, density = rate.curve(120)
    return {"x": rates, "y": density}, float(np.interp(rate.quantile(0.3), rates, density))


def _bracket(envelope: Envelope, height: float) -> Columns:
    ends = np.repeat([envelope.low, envelope.high], 2)
    return {"x": ends, "y": height * np.array([0.9, 1, 1, 0.9])}


POSTERIOR, WIDE_ENVELOPE = PosteriorPlot(), WideEnvelope()
