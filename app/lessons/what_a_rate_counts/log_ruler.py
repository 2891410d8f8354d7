"""The course's first logarithmic axis, beside a linear one."""

from collections.abc import Sequence

import numpy as np

from occurrence.digits import format_number, format_percent
from occurrence.lesson_models.log_axis import (
    RULER,
    Reading,
    RulerSettings,
    linear_position,
    log_position,
    read_ruler,
)

from ...exercises import Number, Question, Slip, exercise
from ...hidden import Hidden
from ...plots.marks import Labels, Points, Segments
from ...plots.palette import Colour
from ...plots.plot import Columns, Drawing, Plot
from ..lesson import Figure, OnPaper, Part

_LINEAR, _LOG = 0.75, 0.25  # the heights of the two rulers


class Rulers(Plot):
    title = "The same periods on two rulers"
    x = y = None

    def __init__(self) -> None:
        self.marks = {
            "links": Segments(Colour.FAINT, "Joins equal periods", width=1),
            "rulers": Segments(Colour.INK),
            "link": Segments(Colour.BLUE, width=2.5),
            "marker": Points(Colour.BLUE, "Marker", size=13),
            "numbers": Labels(Colour.INK, align="center"),
            "names": Labels(Colour.INK, align="center", bold=True),
            "reading": Labels(Colour.BLUE, align="center", bold=True),
        }

    def update(self, reading: Reading, hidden: Hidden) -> Drawing:
        linear = np.r_[1, 10:101:10]
        ticks = np.array([1, 10, 100]) if hidden.outcome else np.r_[1:10, 10:101:10]
        named = ticks[np.isin(ticks, (1, 2, 3, 5, 10, 20, 30, 50, 100))]
        above, below = linear_position(ticks, RULER), log_position(ticks, RULER)
        marks = np.r_[linear_position(linear, RULER), below]
        feet = np.r_[np.full(len(linear), _LINEAR), np.full(len(ticks), _LOG - 0.025)]
        value = "?" if hidden.outcome else f"{format_number(reading.period)} d"
        layers: dict[str, Columns] = {
            "links": _links(above, below),
            "rulers": {
                "x0": np.r_[0, 0, marks],
                "x1": np.r_[1, 1, marks],
                "y0": np.r_[_LINEAR, _LOG, feet],
                "y1": np.r_[_LINEAR, _LOG, feet + 0.025],
            },
            "numbers": {
                "x": np.r_[linear_position(linear, RULER), log_position(named, RULER)],
                "y": [_LINEAR + 0.055] * len(linear) + [_LOG - 0.055] * len(named),
                "text": [str(period) for period in (*linear, *named)],
            },
            "names": {
                "x": [0.5, 0.5],
                "y": [0.9, 0.05],
                "text": ["Linear: equal steps add", "Logarithmic: equal steps multiply"],
            },
            "marker": {"x": [reading.position], "y": [_LOG]},
            "reading": {"x": [reading.position], "y": [_LOG - 0.115], "text": [value]},
        }
        if not hidden.outcome:
            twin = linear_position([reading.period], RULER)
            layers["link"] = _links(twin, np.array([reading.position]))
            layers["marker"] = {"x": [reading.position, *twin], "y": [_LOG, _LINEAR]}
        words = f"Two rulers from 1 to 100 days. On the logarithmic one the marker reads {value}."
        return Drawing(self, layers, (-0.07, 1.07), (0, 1), words)


def _links(above: np.ndarray, below: np.ndarray) -> Columns:
    return {"x0": above, "x1": below, "y0": [_LINEAR] * len(above), "y1": [_LOG] * len(above)}


RULERS = Rulers()


def _place(reading: Reading) -> str:
    return (
        f"**{format_percent(reading.share)}** of the way from {reading.below:g} to "
        f"{reading.above:g} days"
    )


@exercise("read-the-ruler", "Between the labels")
def read_the_ruler(reading: Reading) -> Question | None:
    if not 0.05 < reading.share < 0.95:
        return None
    period, below, share = format_number(reading.period), reading.below, reading.share
    return Question(
        prompt=f"On the logarithmic ruler the marker is {_place(reading)}. What period does it "
        "stand for?",
        answer=Number(
            reading.period,
            "days",
            tolerance=0.1,
            slips=[
                Slip(
                    below + share * (reading.above - below),
                    "That takes a fraction of the *difference* between the two labels. On this "
                    "ruler, equal distances multiply the period by equal *factors*.",
                ),
                Slip(
                    RULER[0] + reading.position * (RULER[1] - RULER[0]),
                    "That is what the linear ruler reads, straight above the marker.",
                ),
            ],
        ),
        hint="The whole step multiplies by 10, and equal parts of it multiply by equal factors. "
        "Two half-steps, for example, must together multiply by 10.",
        solution=f"The whole step multiplies by 10, so {format_percent(share)} of it multiplies "
        f"by $10^{{{share:.2g}}}$ = {format_number(reading.period / below)}. Starting from "
        f"{below:g}, that gives {period} days.",
        hides=Hidden.OUTCOME,
        outcome=lambda: f"The marker is at {period} days. Follow its line up to the linear ruler.",
    )


class LogRuler(Part[Reading]):
    key, title = "log-ruler", "Reading a logarithmic axis"
    start = RulerSettings()
    control_keys = ("position",)
    exercise = read_the_ruler
    on_paper = OnPaper(
        figures=("rulers",), unstated=("position",), ranges={"position": (0.2, 0.96)}
    )

    def compute(self, settings: RulerSettings) -> Reading:
        return read_ruler(settings)

    def figures(self) -> Sequence[Figure]:
        return [Figure("rulers", RULERS.update(self.result, self.hidden))]

    def readout(self) -> str:
        value = "" if self.hidden.outcome else f", at **{format_number(self.result.period)} days**"
        along = f"{100 * self.result.position:g}% of the way along the whole ruler"
        return f"The marker is {along}. That is {_place(self.result)}{value}."

    def snippet(self) -> str:
        return f"""\
from occurrence.lesson_models.log_axis import RulerSettings, read_ruler

reading = read_ruler({self.controls.settings!r})
print("position", reading.position)
print("share", reading.share, "of the way from", reading.below, "to", reading.above)
print("period in days", reading.period)
"""
