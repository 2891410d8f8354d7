"""The large view of the radius valley, and its switches."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from occurrence.inference import RadiusHistogram
from occurrence.kepler import KeplerResult, analyse_kepler
from occurrence.kepler.survey import KeplerSurvey
from occurrence.kepler.tables import HOST_TEMPERATURES
from occurrence.kepler.valley import ValleyOptions, kepler_valley, valley_histogram
from occurrence.settings import Choice
from occurrence.valley import ValleyFit

from ...plots.plot import Drawing
from ...plots.valley import VALLEY, floors_of
from ...plots.valley_line import VALLEY_LINE
from ...text.tables import csv_pieces


class Switches(ValleyOptions):
    compare = Choice(
        "none",
        options={"none": "Off"} | {name: name for name in HOST_TEMPERATURES},
        label="Compare with other hosts",
        doc="A second sample of host stars, drawn on the same axes.",
    )
    published = Choice(
        "shown",
        options={"shown": "Show", "hidden": "Hide"},
        label="Fulton & Petigura 2018",
        doc="Their rates, in the same bins.",
    )


class _SwitchPicker:
    """One of the valley's switches. The page's own hosts are not offered for comparison."""

    def __init__(self, view: "ValleyView", key: str) -> None:
        self._view, self._key = view, key
        setting = Switches.setting(key)
        assert isinstance(setting, Choice)
        self.label, self._options = str(setting.label), setting.options

    @property
    def options(self) -> Mapping[str, str]:
        own = self._view.hosts[0]
        return {name: title for name, title in self._options.items() if name != own}

    @property
    def chosen(self) -> str:
        name: str = getattr(self._view.switches, self._key)
        return name if name in self.options else "none"

    def choose(self, name: str) -> None:
        self._view.switches = self._view.switches.but(**{self._key: name})


class ValleyView:
    def __init__(self, result: Callable[[], KeplerResult]) -> None:
        self._result, self.switches = result, Switches()
        self.pickers = {key: _SwitchPicker(self, key) for key in Switches.declared()}

    def link(self) -> Mapping[str, object]:
        return self.switches.differences(Switches())

    @property
    def hosts(self) -> list[str]:
        """The page's own sample, and then any other that it is compared with."""
        own, other = self._result().settings.hosts, self.switches.compare
        return [own] if other in ("none", own) else [own, other]

    def histograms(self) -> dict[str, RadiusHistogram]:
        return {hosts: valley_histogram(each, self.switches) for hosts, each in self._surveys()}

    def fits(self) -> dict[str, ValleyFit]:
        return {hosts: kepler_valley(each, self.switches) for hosts, each in self._surveys()}

    def histogram_drawing(self) -> Drawing:
        published = self.switches.published == "shown"
        return VALLEY.update(self.histograms(), floors_of(self.fits()), published=published)

    def line_drawing(self) -> Drawing:
        names, fits = [f"{hosts} dwarfs" for hosts in self.hosts], list(self.fits().values())
        return VALLEY_LINE.update(*fits, names=names)

    def _surveys(self) -> Iterator[tuple[str, KeplerSurvey]]:
        result = self._result()
        for hosts in self.hosts:
            yield hosts, analyse_kepler(result.settings.but(hosts=hosts), result.fpp).survey

    def table(self) -> Iterator[str]:
        parts = [_columns(hosts, histogram) for hosts, histogram in self.histograms().items()]
        return csv_pieces({key: np.concatenate([part[key] for part in parts]) for key in parts[0]})

    def snippet_lines(self) -> list[str]:
        options = ValleyOptions(radii=self.switches.radii, counting=self.switches.counting)
        return [
            "",
            "from occurrence.kepler.valley import ValleyOptions, kepler_valley, valley_histogram",
            "",
            f"options = {options!r}",
            f"for hosts in {self.hosts}:",
            "    sample = analyse_kepler(settings.but(hosts=hosts), result.fpp)",
            "    histogram = valley_histogram(sample.survey, options)",
            "    print(hosts, kepler_valley(sample.survey, options))",
            "    bins = zip(histogram.edges, histogram.rate, histogram.knows_nothing)",
            "    for edge, rate, blind in bins:",
            '        print(f"from {edge:.2f}:", "not measured" if blind else f"{rate:.4f}")',
        ]


def _columns(hosts: str, histogram: RadiusHistogram) -> dict[str, np.ndarray]:
    blind = histogram.knows_nothing
    rates = {"planets_per_star": histogram.rate, "low": histogram.low, "high": histogram.high}
    return {
        "hosts": np.full(len(blind), hosts),
        "radius_low_earth": histogram.edges[:-1],
        "radius_high_earth": histogram.edges[1:],
        "expected_planets": histogram.candidates,
        "measured": ~blind,
        **{title: np.where(blind, np.nan, values) for title, values in rates.items()},
    }
