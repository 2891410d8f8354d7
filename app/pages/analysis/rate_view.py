"""The rate in one region: its plots, its candidates as a table, and its numbers as Python."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from occurrence.analysis import Analysis
from occurrence.inference import Envelope
from occurrence.learning import Unmeasured

from ...plots.candidate_map import CandidateMap
from ...plots.corrected_radii import CORRECTED_RADII
from ...plots.own_map import OWN_MAP
from ...plots.plot import Drawing
from ...plots.size_axis import for_axis
from ...plots.survey_rate import SURVEY_RATE, with_truth
from ...text.tables import as_text, csv_pieces


class RateView:
    map_plot: ClassVar[CandidateMap] = OWN_MAP

    def __init__(self, result: Callable[[], Analysis]) -> None:
        self._result = result

    @property
    def map(self) -> Drawing:
        result = self._result()
        return for_axis(self.map_plot.update(result), result.axis)

    @property
    def posterior(self) -> Drawing:
        result = self._result()
        truth = result.survey.true_rate(result.settings.region)
        if truth is None:
            return SURVEY_RATE.beside_other_shape(result)
        return with_truth(SURVEY_RATE.beside_other_shape(result, reach=1.1 * truth), truth)

    @property
    def by_size(self) -> Drawing:
        result = self._result()
        return for_axis(CORRECTED_RADII.update(result.radius_histogram), result.axis)

    def table(self) -> Iterator[str]:
        result = self._result()
        columns = result.survey.columns() | {"in_region": result.in_region}
        names = {"name": [*map(as_text, columns["name"])]} if "name" in columns else {}
        return csv_pieces(columns | names)

    def snippet_lines(self) -> list[str]:
        result = self._result()
        rate = result.estimate
        lines = [
            'print("candidates", result.candidates)',
            'print("expected_planets", result.expected_planets)',
            'print("exposure", result.exposure)  # for a log-uniform shape',
            'print("measured", result.measured)',
        ]
        if isinstance(rate, Unmeasured):
            return [*lines, 'print("lower_limit", result.estimate.lower_limit)']
        if isinstance(rate, Envelope):
            lines += ['print("exposure_max", result.exposure_max)']
            return [*lines, 'print("envelope", result.estimate.low, result.estimate.high)']
        if rate.reported_limit is not None:
            lines += ['print("upper_limit", result.estimate.upper_limit)']
        else:
            lines += ['print("median", result.estimate.median)']
            lines += ['print("interval", *result.estimate.interval)']
        other = "log_uniform" if result.settings.shape == "learned" else "learned"
        lines += [f'print("{other}", result.{other})']
        return lines
