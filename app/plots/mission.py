"""A mission in the real universe: its yields, what it would take, and what it would teach us."""

import numpy as np

from occurrence.digits import format_count, format_interval, format_number
from occurrence.learning import LearnedRate
from occurrence.missions import EarthsLearned, Forecast, YieldCurve
from occurrence.population import Region
from occurrence.settings import Quantity
from occurrence.survey import TELESCOPE_KEYS, SurveySettings

from ..hidden import Hidden
from ..sentences import region_in_words, yield_in_words
from .axes import Axis, padded, round_up
from .marks import Area, Boxes, Labels, Line, Mark, Points, Rule
from .palette import Colour
from .plot import Columns, Drawing, Plot

_FEWEST = 0.03  # expected detections: the foot of a logarithmic axis
_PRECISIONS = tuple((share**-2, f"±{share:.0%}") for share in (1, 0.3, 0.1, 0.03, 0.01))


class Needs(Plot):
    """One figure for each setting, since that is its horizontal axis."""

    title = "What would I need? Count, and precision of the rate"
    y = Axis("Expected count", log=True, landmarks=_PRECISIONS)

    def __init__(self, key: str) -> None:
        setting = SurveySettings.setting(key)
        assert isinstance(setting, Quantity)
        self._setting, unit = setting, f" ({setting.unit})" if setting.unit else ""
        self.x = Axis(f"{setting.label}{unit}", log=not setting.step, whole=setting.whole)
        self.marks = {
            "band": Area(Colour.BLUE, "95% interval", alpha=0.22),
            "median": Line(Colour.BLUE, "Expected", width=2.5),
            "present": Rule(Colour.INK, "Now", dashed=True),
        }

    def update(self, curve: YieldCurve, region: Region) -> Drawing:
        low, high = np.maximum([each.interval for each in curve.yields], _FEWEST / 2).T
        medians = np.array([each.median or np.nan for each in curve.yields])
        layers: dict[str, Columns] = {
            "band": {"x": curve.values, "y1": low, "y2": high},
            "present": {"x": [curve.value]},
        }
        best_values = np.count_nonzero(medians > _FEWEST) > 1
        if best_values:
            layers["median"] = {"x": curve.values, "y": np.maximum(medians, _FEWEST / 2)}
        top = round_up(max(1.3 * high.max(), 15), (1.5, 5))
        bounds, box = self._setting.bounds, region_in_words(region)
        return Drawing(
            self,
            layers,
            padded(bounds) if self.x and self.x.log else bounds,
            (min(max(_FEWEST, 10 ** np.floor(np.log10(low.min())) * 0.7), top / 30), top),
            f"In {box}, expect {yield_in_words(curve.present)}. {precision_in_words(curve)}",
            {} if best_values else {"band": "Range (extrapolated)"},
        )


def precision_in_words(curve: YieldCurve) -> str:
    if curve.precision is None:
        return "That gives only a limit on the rate."
    best, worst = (format_number(100 * each, 2) for each in curve.precision)
    if np.isinf(curve.precision[1]):
        return f"At best, that gives the rate to ±{best}%."
    return f"That gives the rate to ±{best if best == worst else f'{best}–{worst}'}%."


class _Ranges(Plot):
    """Rows of intervals on a logarithmic axis. An extrapolated one has no best value."""

    y = None

    def __init__(self) -> None:
        self.marks: dict[str, Mark] = {
            "measured": Boxes(Colour.BLUE, "95% interval", alpha=0.35),
            "extrapolated": Boxes(Colour.ORANGE, "Range (extrapolated)", alpha=0.2, hatch="/"),
            "truth": Rule(Colour.INK, "Truth", dashed=True),
            "medians": Points(Colour.BLUE, size=9),
            "here": Points(Colour.INK, "This universe", marker="diamond", size=13, hollow=True),
            "names": Labels(Colour.INK, offset=(6, 0), bold=True, backed=True),
        }

    def _rows(
        self, rows: dict[str, tuple[tuple[float, float], float | None]], left: float
    ) -> dict[str, Columns]:
        """`rows` holds each label's interval and median. The first is drawn at the top."""
        heights = len(rows) - np.arange(len(rows)) - 0.7
        ends = np.maximum([interval for interval, _ in rows.values()], left / 2)
        medians = np.array([np.nan if each is None else each for _, each in rows.values()])
        known = ~np.isnan(medians)
        layers: dict[str, Columns] = {
            "names": {"x": np.full(len(rows), left), "y": heights + 0.42, "text": list(rows)},
            "medians": {"x": np.maximum(medians[known], left / 2), "y": heights[known]},
        }
        for name, chosen in (("measured", known), ("extrapolated", ~known)):
            if chosen.any():
                (low, high), y = ends[chosen].T, heights[chosen]
                layers[name] = {"left": low, "right": high, "bottom": y - 0.16, "top": y + 0.16}
        return layers


class Yields(_Ranges):
    title = "Expected detections, by size"
    x = Axis("Expected count", log=True)

    def update(self, forecast: Forecast, draw: int) -> Drawing:
        """`draw` is the posterior draw that is this universe's truth."""
        yields = {**forecast.by_size, "Earths": forecast.earths}
        rows = {
            f"{name}: {yield_in_words(y)}": (y.interval, y.median) for name, y in yields.items()
        }
        here = np.maximum([each.draws[draw] for each in yields.values()], _FEWEST / 2)
        layers = self._rows(rows, _FEWEST)
        layers["here"] = {"x": here, "y": len(rows) - np.arange(len(rows)) - 0.7}
        right = round_up(max(2 * forecast.total.interval[1], 5000), (5,))
        return Drawing(self, layers, (_FEWEST, right), (0, len(rows)), "; ".join(rows) + ".")


class EarthRates(_Ranges):
    title = "What would we learn? The rate of Earths"
    x = Axis("Earths per star", log=True)

    def update(self, learned: EarthsLearned, hidden: Hidden = Hidden.NOTHING) -> Drawing:
        mission = f"With this catalogue ({format_count(learned.found, 'Earth')})"
        rates = {"Kepler alone": learned.before, mission: learned.after}
        rows = {
            f"{name}: {earth_rate_in_words(rate)}": (
                rate.interval,
                rate.median if rate.measured else None,
            )
            for name, rate in rates.items()
        }
        limits = min(0.005, learned.after.interval[0] / 2), max(5, 2 * learned.after.interval[1])
        layers, summary = self._rows(rows, limits[0]), "; ".join(rows) + "."
        if not hidden.truth:
            layers["truth"] = {"x": [learned.truth]}
            summary += f" Truth: {format_number(learned.truth, 2)}."
        return Drawing(self, layers, limits, (0, len(rows)), summary)


def earth_rate_in_words(rate: LearnedRate) -> str:
    interval = format_interval(rate.interval)
    return f"{format_number(rate.median, 2)} ({interval})" if rate.measured else interval


NEEDS = {key: Needs(key) for key in TELESCOPE_KEYS}
YIELDS, EARTH_RATES = Yields(), EarthRates()
