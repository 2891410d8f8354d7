"""The planets that are left after each test: on the map, and as bars."""

from dataclasses import replace

import numpy as np

from occurrence.lesson_models.funnel import LOSSES, Funnel

from ...plots.axes import PERIOD, padded
from ...plots.fates import FATE_MARKS, row_bars
from ...plots.landmarks import LANDMARK_MARKS, MAP_RADIUS, landmark_layers
from ...plots.marks import Boxes, Labels, Points
from ...plots.palette import Colour
from ...plots.planet_map import MOST_PLANETS
from ...plots.plot import Columns, Drawing, Plot

STAGES = (
    "All the planets",
    "1. It transits",
    "2. Three transits fit in the season",
    "3. The dips stand out from the noise",
    "4. The gaps leave enough of them",
)


class Survivors(Plot):
    title = "The planets that are left"
    x, y = PERIOD, MAP_RADIUS

    def __init__(self) -> None:
        self.marks = {
            **{
                fate.name: replace(FATE_MARKS[fate], label=fate.label.capitalize())
                for fate in LOSSES
            },
            "all": Points(Colour.BLUE, "Still in", alpha=0.7, size=3),
            "left": Points(Colour.BLUE, "Still in", size=6.5),
            **LANDMARK_MARKS,
        }

    def update(self, funnel: Funnel) -> Drawing:
        survey = funnel.survey
        drawn = survey.sample(MOST_PLANETS)
        fates, failed = survey.fates[drawn], LOSSES[: funnel.tests]
        groups = {"left" if failed else "all": drawn[~np.isin(fates, failed)]}
        groups |= {fate.name: drawn[fates == fate.value] for fate in failed[-1:]}
        layers: dict[str, Columns] = {
            name: {"x": survey.planets.period[chosen], "y": survey.planets.radius[chosen]}
            for name, chosen in groups.items()
        }
        universe, words = survey.settings.universe, f"Planets left: {funnel.survivors[-1]:,}."
        limits = padded(universe.period), padded(universe.radius)
        return Drawing(self, layers | landmark_layers(*limits), *limits, words)


class FunnelBars(Plot):
    title = "How many pass each test"
    x = y = None

    def __init__(self) -> None:
        self.marks = {
            "track": Boxes(Colour.GRID),
            "left": Boxes(Colour.BLUE),
            "names": Labels(Colour.INK),
            "counts": Labels(Colour.INK, align="right", bold=True),
        }

    def update(self, funnel: Funnel) -> Drawing:
        rows, ones = np.arange(len(STAGES), 0, -1) - 0.3, np.ones(len(STAGES))
        counts = [f"{count:,}" for count in funnel.survivors]
        shares = np.array(funnel.survivors) / max(funnel.survivors[0], 1)
        layers: dict[str, Columns] = {
            "track": row_bars(rows, ones),
            "left": row_bars(rows[: len(shares)], shares),
            "names": {"x": 0 * ones, "y": rows, "text": STAGES},
            "counts": {"x": ones, "y": rows, "text": counts + ["?"] * (len(rows) - len(counts))},
        }
        words = " ".join(f"{name}: {count}." for name, count in zip(STAGES, counts, strict=False))
        return Drawing(self, layers, (0, 1), (0, len(STAGES)), words)


SURVIVORS, FUNNEL_BARS = Survivors(), FunnelBars()
