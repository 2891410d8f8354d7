"""The occurrence map, which shows either the planets that exist or those that were found."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from occurrence.analysis import Analysis, occurrence_map

from ...plots.occurrence_map import OCCURRENCE_MAP
from ...plots.plot import Drawing
from ...plots.size_axis import for_axis
from ...session.actions import action
from ...session.choices import Switch
from ...text.tables import csv_pieces
from .rate_view import RateView


class MapView:
    def __init__(self, result: Callable[[], Analysis]) -> None:
        self._result = result
        sides = {"found": f"What {result().survey.title} found", "there": "What is there"}
        self.side = Switch("Side of the map", sides, "there")

    @action
    def flip_map(self) -> None:
        self.side.choose("found" if self.side.chosen == "there" else "there")

    def link(self) -> Mapping[str, object]:
        return {} if self.side.chosen == "there" else {"side": self.side.chosen}

    @property
    def drawing(self) -> Drawing:
        result = self._result()
        return for_axis(OCCURRENCE_MAP.update(result, self.side.chosen), result.axis)

    def table(self) -> Iterator[str]:
        surface = occurrence_map(self._result().survey)
        periods, radii = np.meshgrid(surface.periods, surface.radii, indexing="ij")
        columns = {
            "period_days": periods,
            f"{self._result().axis.name}_earth": radii,
            "measured": ~surface.blind,
            "planets_per_star_per_doubling": surface.measured_planets,
            "ln_error": np.where(surface.blind, np.nan, surface.log_error),
            "found_per_doubling": np.where(surface.blind, np.nan, surface.found),
        }
        return csv_pieces({title: values.ravel() for title, values in columns.items()})

    def snippet_lines(self) -> list[str]:
        return [
            *RateView(self._result).snippet_lines(),
            "",
            "from occurrence.analysis import occurrence_map",
            "",
            "surface = occurrence_map(result.survey)  # a row for each of surface.periods",
            "print(surface.measured_planets)",
        ]
