"""Our fits beside the published ones. Its template is the macro `fit_table` in `parts/fit.html`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from occurrence.analysis import AnalysisSettings
from occurrence.fitting import EARTH_LABELS, PUBLISHED, Fit, Percentiles, PublishedFit, ShapeFit
from occurrence.kepler import PAPER_BOX, KeplerSettings


class Row(NamedTuple):
    """Each of `cells` is a median and its two uncertainties as text.

    It is empty if there is no such number, and `None` if the fit withholds it.
    """

    name: str
    label: str
    extrapolated: bool
    cells: Mapping[str, tuple[str, ...] | None]


@dataclass(frozen=True)
class FitTable:
    """The published fits are for G and K hosts in the paper box, and shown only there."""

    settings: AnalysisSettings
    likelihood: ShapeFit
    abc: Fit | None = None
    abc_stale: bool = False

    @property
    def published(self) -> list[PublishedFit]:
        settings = self.settings
        if not isinstance(settings, KeplerSettings) or settings.hosts != "GK":
            return []
        if settings.region != PAPER_BOX or self.likelihood.model != Fit.model:
            return []
        with_reliability = settings.reliability != "none"
        return [fit for fit in PUBLISHED if fit.with_reliability == with_reliability]

    @property
    def sources(self) -> list[str]:
        return [fit.source for fit in self.published]

    @property
    def current(self) -> dict[str, ShapeFit]:
        """Our fits of the present settings, by method."""
        abc = None if self.abc_stale else self.abc
        return {fit.method: fit for fit in (self.likelihood, abc) if fit}

    @property
    def warnings(self) -> list[str]:
        """The warnings of both fits.

        ABC's reason for giving no rate is included only if the likelihood fit does give one.
        """
        ours, abc = self.likelihood, self.current.get("abc")
        sentences = [*ours.warnings, *(abc.cautions if abc else ())]
        if abc and abc.why_no_rate and ours.rate:
            sentences.append(f"By ABC: {abc.why_no_rate}")
        return sentences

    @property
    def columns(self) -> dict[str, Mapping[str, Percentiles | None]]:
        columns: dict[str, Mapping[str, Percentiles | None]] = {}
        for method, ours in (("likelihood", self.likelihood), ("abc", self.abc)):
            columns[method] = ours.summary() if ours else {}
            for fit in self.published:
                if fit.method == method:
                    columns[f"published-{method}"] = fit.summary
        return columns

    @property
    def rows(self) -> list[Row]:
        columns = self.columns
        return [
            Row(
                name,
                label,
                name in EARTH_LABELS,
                {
                    key: _parts(values[name], key) if name in values else ()
                    for key, values in columns.items()
                },
            )
            for name, label in self.likelihood.labels.items()
        ]

    @property
    def by_name(self) -> dict[str, Row]:
        return {row.name: row for row in self.rows}


def _parts(value: Percentiles | None, column: str) -> tuple[str, ...] | None:
    if value is None:
        return None
    if column.startswith("published"):  # as many decimals as the papers print
        return tuple(f"{x:.3f}".replace("-", "−") for x in (value.median, value.plus, value.minus))
    return value.texts
