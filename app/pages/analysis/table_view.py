"""The table of rates, with bin edges that the visitor chooses."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from occurrence.analysis import Analysis, AnalysisSettings, RateGrid, Survey, rate_table
from occurrence.analysis.grid import read_edges
from occurrence.cache import keep_recent
from occurrence.inference import RateDistribution

from ...rate_records import cell_texts, grid_columns
from ...session.choices import Field
from ...session.sliders import typed
from ...text.tables import csv_pieces

_SHADED_DECADES = 2.5  # the shading spans this many powers of ten below the highest rate


class Cell(NamedTuple):
    """`shade` runs from 0 to 1. It is None for a cell that has a limit in place of a rate."""

    value: str
    detail: str
    candidates: int
    measured: bool
    shade: float | None


class TableView:
    def __init__(self, result: Callable[[], Analysis]) -> None:
        self._result = result
        self._usual = {axis: _as_text(edges) for axis, edges in result().survey.table_edges.items()}
        self.fields = {
            f"{axis}_edges": Field(
                f"{result().axis.words(axis).capitalize()} edges", partial(self._tidied, axis), text
            )
            for axis, text in self._usual.items()
        }

    @property
    def edges(self) -> dict[str, tuple[float, ...]]:
        texts = {axis: self.fields[f"{axis}_edges"].chosen for axis in self._usual}
        return {axis: tuple(map(float, text.split())) for axis, text in texts.items()}

    def link(self) -> Mapping[str, object]:
        fields = zip(self.fields.items(), self._usual.values(), strict=True)
        return {key: field.chosen for (key, field), usual in fields if field.chosen != usual}

    def spans(self, axis: str) -> list[str]:
        return [f"{typed(low)}–{typed(high)}" for low, high in pairwise(self.edges[axis])]

    @property
    def grid(self) -> RateGrid:
        result = self._result()
        return _grid(self.edges["period"], self.edges["radius"], result.settings, result.survey)

    def rows(self) -> list[tuple[str, list[Cell]]]:
        """Each radius span with its cells, the largest planets first, as on the map."""
        results = self.grid.cells
        rates = [_median(result) for result in results]
        highest = max(filter(None, rates), default=1.0)
        cells = [
            Cell(
                *cell_texts(result.estimate),
                result.candidates,
                result.measured,
                rate and max(1 + math.log10(rate / highest) / _SHADED_DECADES, 0),
            )
            for result, rate in zip(results, rates, strict=True)
        ]
        spans = self.spans("radius")
        return [(span, cells[row :: len(spans)]) for row, span in enumerate(spans)][::-1]

    def table(self) -> Iterator[str]:
        return csv_pieces(grid_columns(self.grid))

    def snippet_lines(self) -> list[str]:
        return [
            "",
            "from occurrence.analysis import rate_table",
            "",
            f"period_edges = {list(self.edges['period'])}",
            f"size_edges = {list(self.edges['radius'])}",
            "for cell in rate_table(result, period_edges, size_edges).cells:",
            "    print(cell.settings.region, cell.candidates, cell.estimate)",
        ]

    def _tidied(self, axis: str, text: str) -> str:
        return _as_text(read_edges(text, axis, self._result()))


def _as_text(edges: tuple[float, ...]) -> str:
    return " ".join(map(typed, edges))


def _median(result: Analysis) -> float | None:
    rate = result.estimate
    if isinstance(rate, RateDistribution) and rate.reported_limit is None:
        return rate.median
    return None


@keep_recent(4)
def _grid(
    periods: tuple[float, ...], radii: tuple[float, ...], settings: AnalysisSettings, survey: Survey
) -> RateGrid:
    return rate_table(Analysis(settings, survey), periods, radii)
