"""The radius valley in a survey of one's own."""

from collections.abc import Iterator

from occurrence.analysis import Survey
from occurrence.valley import measure_valley

from ...components.snippets import valley_lines
from ...plots.plot import Drawing
from ...plots.valley_line import VALLEY_LINE
from ...text.tables import csv_pieces


class OwnValley:
    def __init__(self, survey: Survey) -> None:
        self.fit = measure_valley(survey)

    @property
    def drawing(self) -> Drawing:
        return VALLEY_LINE.update(self.fit, names=["Your planets"])

    def table(self) -> Iterator[str]:
        """The planets that were fitted, each with the floor at its period if there is one."""
        fit = self.fit
        columns = {"period_days": fit.period, "radius_earth": fit.radius}
        if fit.floor:
            titles = ("floor_low_earth", "floor_earth", "floor_high_earth")
            columns |= dict(zip(titles, fit.line(fit.period), strict=True))
        return csv_pieces(columns)

    def snippet_lines(self) -> list[str]:
        return valley_lines("survey")
