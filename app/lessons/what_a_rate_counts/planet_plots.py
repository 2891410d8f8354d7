"""The true planets, before any telescope: on a map, and counted by period."""

from dataclasses import replace

from occurrence.arrays import Bools
from occurrence.digits import format_count
from occurrence.lesson_models.log_axis import Spread
from occurrence.survey import SurveyResult

from ...hidden import Hidden
from ...plots.axes import PERIOD, Axis, Limits, padded, round_up
from ...plots.landmarks import LANDMARK_MARKS, MAP_RADIUS, landmark_layers
from ...plots.marks import Boxes, Line, Points, Rule
from ...plots.palette import Colour
from ...plots.planet_map import MOST_PLANETS
from ...plots.plot import Columns, Drawing, Plot, bars, outline, steps

_CUT = Rule(Colour.INK, dashed=True)
_WITHHELD = "The planets appear once you have predicted."


class TruePlanets(Plot):
    title = "The true planets"

    def __init__(self, *, log: bool) -> None:
        self.log = log
        self.x, self.y = replace(PERIOD, log=log), replace(MAP_RADIUS, log=log)
        self.marks = {
            "outside": Points(Colour.FAINT, alpha=0.7, size=3),
            "inside": Points(Colour.BLUE, alpha=0.7, size=3.5),
            **LANDMARK_MARKS,
            "region": Line(Colour.INK, "Region"),
            "cut": _CUT,
        }

    def in_region(self, survey: SurveyResult) -> Drawing:
        region = survey.settings.region
        layers = _points(survey, survey.in_region) | landmark_layers(*self._limits(survey))
        layers["region"] = outline(region.period, region.radius)
        words = f"The region holds {format_count(survey.generated, 'planet')}."
        labels = {"inside": "Counted", "outside": "Not counted"}
        return Drawing(self, layers, *self._limits(survey), words, labels)

    def under_cut(self, spread: Spread, hidden: Hidden) -> Drawing:
        survey, cut = spread.survey, spread.settings.cut_days
        layers: dict[str, Columns] = {"cut": {"x": [cut]}}
        if hidden.outcome:
            return Drawing(self, layers, *self._limits(survey), _WITHHELD, note=_WITHHELD)
        layers |= _points(survey, survey.planets.period < cut)
        words = "They fill the map evenly." if self.log else "They crowd into the lower left."
        labels = {"inside": f"Under {cut:g} d", "outside": f"Over {cut:g} d"}
        return Drawing(self, layers, *self._limits(survey), words, labels)

    def _limits(self, survey: SurveyResult) -> tuple[Limits, Limits]:
        universe = survey.settings.universe
        return _span(universe.period, self.log), _span(universe.radius, self.log)


class PeriodBins(Plot):
    title = "Their periods, in bins of equal width on this axis"
    y = Axis("Planets in the bin")

    def __init__(self, *, log: bool) -> None:
        self.log, self.x = log, replace(PERIOD, log=log)
        self.marks = {
            "counted": Boxes(Colour.BLUE, "Counted", alpha=0.4),
            "expected": Line(Colour.INK, "Expected", width=1.5),
            "cut": _CUT,
        }

    def update(self, spread: Spread, hidden: Hidden) -> Drawing:
        across = _span(spread.settings.universe.period, self.log)
        layers: dict[str, Columns] = {"cut": {"x": [spread.settings.cut_days]}}
        if hidden.outcome:
            total = len(spread.survey.planets)
            return Drawing(self, layers, across, (0, round_up(total)), _WITHHELD)
        layers["counted"] = bars(spread.edges, spread.counts)
        layers["expected"] = steps(spread.edges, spread.expected)
        words = f"The first bin holds {spread.counts[0]:,}, and the last {spread.counts[-1]:,}."
        return Drawing(self, layers, across, (0, round_up(1.05 * spread.counts.max())), words)


def _span(limits: Limits, log: bool) -> Limits:
    return padded(limits) if log else (0, 1.02 * limits[1])


def _points(survey: SurveyResult, inside: Bools) -> dict[str, Columns]:
    drawn, planets = survey.sample(MOST_PLANETS), survey.planets
    groups = {"inside": drawn[inside[drawn]], "outside": drawn[~inside[drawn]]}
    return {
        name: {"x": planets.period[chosen], "y": planets.radius[chosen]}
        for name, chosen in groups.items()
    }


TRUE_PLANETS = {"linear": TruePlanets(log=False), "log": TruePlanets(log=True)}
PERIOD_BINS = {"linear": PeriodBins(log=False), "log": PeriodBins(log=True)}
