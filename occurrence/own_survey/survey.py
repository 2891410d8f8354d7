"""A user's survey, reduced to its planets and a map of a few thousand cells."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from ..analysis import AnalysisSettings, Candidates, MassSettings, Survey
from ..analysis.survey import Calibrated
from ..arrays import Bools, Floats
from ..cache import keep_recent
from ..digits import format_count
from ..inference import SelectionDoubt, SelectionMap, exposure
from ..inference.exposure import Selection
from ..learning import LearnedPopulation, learn_population
from ..population import MASS_AXIS, Region, SizeAxis, log_centres, log_edges
from ..survey import SurveySettings
from ..units import DAYS, EARTH_RADII, plain_arguments

LARGEST_UNKNOWN_SHARE = 0.02
"""Unknown completeness is taken as 0 in up to this fraction of a region, if no planet is there."""

EXAMPLES = 3
"""How many rows are named, of those that are left out for one reason."""

_ROUND_STEPS = ((1, 1.4, 2, 2.8, 4, 6), (1, 2, 5), (1, 3), (1,))
_GREATEST_SHORTFALL = 30
_TABLE_BINS, _HISTOGRAM_BINS = 6, 16
_BASES = {
    "file": "as the file says",
    "name": "as that column always is",
    "chosen": "as you chose",
    "default": "by default",
}


class Taken(NamedTuple):
    """The column that was read for a role. Its unit's `basis` says how that is known."""

    file: str
    role: str
    column: str
    unit: str
    basis: str

    @property
    def reading(self) -> tuple[str, str]:
        """The column and its unit, which together decide the values that are read."""
        return self.column, self.unit

    @property
    def unit_in_words(self) -> str:
        """The unit and where it came from, such as "days, as the file says"."""
        return f"{self.unit}, {_BASES[self.basis]}" if self.unit else "yes or no"

    def __str__(self) -> str:
        return f"{self.file}: {self.role} from “{self.column}” ({self.unit_in_words})"


class LeftOut(NamedTuple):
    """A planet that no rate can count. A `period` [d] or `size` [Earth units] may be missing."""

    name: str
    period: float | None
    size: float | None
    reason: str


class Omitted(NamedTuple):
    """How many `rows` of the table of planets are left out for one `reason`, with `examples`."""

    reason: str
    rows: int
    examples: tuple[str, ...]

    @classmethod
    def of(cls, reason: str, names: Sequence[str], rows: int) -> Self:
        """The `rows` that are left out for `reason`, the first of which have these `names`."""
        return cls(reason, rows, tuple(dict.fromkeys(names))[:EXAMPLES])

    def __str__(self) -> str:
        more = ", …" * (self.rows > len(self.examples))
        return f"{format_count(self.rows, 'row')} {self.reason} ({', '.join(self.examples)}{more})"


@dataclass(frozen=True, eq=False, repr=False)
class OwnSurvey(Survey):
    """A user's survey, reduced to its planets and a selection map. `load_survey` makes one.

    `ceiling` is the star-summed selection [stars] that a completeness of 1 would give.
    `completeness` is the fraction of it that the search achieved, with NaN where that is not known.
    `completeness_doubt` stacks the parts of its `doubt`, and is `None` if it is taken as exact.
    `omitted` counts the rows that are not planets of these stars, or that repeat one. `files` has
    the name of each table, and `universe` the settings that made a survey from the Lab.
    """

    title = "the survey"
    why_uncalibrated = (
        "The completeness is not known in part of this region, so no shape can be fitted: choose "
        "a region that the map or the injections cover."
    )

    axis: SizeAxis
    stars: int
    catalogue: Candidates
    ceiling: SelectionMap
    completeness: Floats
    mapped: Region
    taken: tuple[Taken, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    cautions: tuple[str, ...] = ()
    completeness_doubt: Floats | None = None
    omitted: tuple[Omitted, ...] = ()
    files: tuple[tuple[str, str], ...] = ()
    universe: SurveySettings | None = None

    def __repr__(self) -> str:
        return (
            f"<OwnSurvey: {len(self.catalogue):,} planets around {self.stars:,} stars, "
            f"{len(self.left_out):,} left out>"
        )

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the numbers and the planets' names, which ignores the layout of the files."""
        ceiling, digest = self.ceiling, hashlib.sha256(repr((self.axis, self.stars)).encode())
        arrays = [*vars(self.catalogue).values(), *vars(ceiling).values(), self.completeness]
        if self.completeness_doubt is not None:
            arrays.append(self.completeness_doubt.astype(np.float32))  # as it is stored
        for array in arrays:
            digest.update(np.ascontiguousarray(array).tobytes())
        return digest.hexdigest()

    @cached_property
    def _content(self) -> tuple[object, ...]:
        reading = self.taken, self.left_out, self.cautions, self.omitted, self.files
        return self.fingerprint, self.mapped, *reading, self.universe

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, OwnSurvey) and self._content == other._content)

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    @cached_property
    def plane(self) -> Region:
        """The region that the completeness map covers."""
        return self.ceiling.region

    @cached_property
    def overview(self) -> SelectionMap:
        """The star-summed selection over the whole `plane` [stars], and 0 where it is unknown."""
        return replace(self.ceiling, values=self.ceiling.values * np.nan_to_num(self.completeness))

    @cached_property
    def doubt(self) -> SelectionDoubt | None:
        """How far the `overview` may be from the truth."""
        if self.completeness_doubt is None:
            return None
        ceiling, (low, high, noise, assured) = self.ceiling, np.nan_to_num(self.completeness_doubt)
        # With a lower bound of 0, one planet would stand for infinitely many.
        low = np.maximum(low, np.nan_to_num(self.completeness) / _GREATEST_SHORTFALL)
        parts = low, high, noise * ceiling.values, assured
        return SelectionDoubt(*(replace(ceiling, values=ceiling.values * each) for each in parts))

    @cached_property
    def unknown(self) -> SelectionMap:
        """1 where the completeness is not known, and otherwise 0."""
        return replace(self.ceiling, values=1.0 * np.isnan(self.completeness))

    @cached_property
    def in_unknown(self) -> Bools:
        """Which planets of the catalogue lie where the completeness is not known."""
        return self.unknown.at(self.catalogue.period, self.catalogue.radius) > 0

    @property
    def population(self) -> LearnedPopulation:
        return _population(self)

    @property
    def default_settings(self) -> AnalysisSettings:
        kind = MassSettings if self.axis == MASS_AXIS else AnalysisSettings
        return kind().with_region(self.mapped)

    @property
    def table_edges(self) -> Mapping[str, tuple[float, ...]]:
        """Round "period" and "radius" edges for a table of rates."""
        return {axis: round_edges(*getattr(self.mapped, axis)) for axis in ("period", "radius")}

    @property
    def selection(self) -> Selection:
        """The star-summed selection [stars], as a function of periods [d] and sizes."""
        return self._selection

    @plain_arguments(period=DAYS, radius=EARTH_RADII)
    def _selection(self, period: Floats, radius: Floats) -> Floats:
        return self.overview.at(np.asarray(period)[:, None], np.asarray(radius))

    def selection_over(self, region: Region) -> SelectionMap:
        return self.overview.within(region)

    def selection_at_most(self, known: SelectionMap) -> SelectionMap:
        most = replace(self.ceiling, values=self.ceiling.values * self.unknown.values)
        return replace(known, values=known.values + most.within(known.region).values)

    def reaches_uncalibrated(self, region: Region) -> bool:
        found = self.catalogue
        if (self.in_unknown & region.contains(found.period, found.radius)).any():
            return True
        return exposure(self.unknown.within(region)) > LARGEST_UNKNOWN_SHARE

    def histogram_axes(self, region: Region) -> tuple[tuple[float, float], Floats]:
        return region.period, log_edges(self.mapped.radius, _HISTOGRAM_BINS)

    def columns(self) -> dict[str, Any]:
        found = self.catalogue
        return {
            "name": found.name,
            "period_days": found.period,
            f"{self.axis.name}_earth": found.radius,
            "planet_probability": found.probability,
        }

    def listed(self) -> list[LeftOut]:
        """`left_out`, and then the planets that only an envelope can count."""
        found, reason = self.catalogue, "where the completeness is not known"
        columns = (each[self.in_unknown].tolist() for each in vars(found).values())
        unknown = (LeftOut(a, b, c, reason) for a, b, c, _ in zip(*columns, strict=True))
        return [*self.left_out, *unknown]

    def not_counted(self) -> list[Omitted]:
        """Every row that no rate counts, by its reason: the `omitted`, and then the `listed`."""
        names: dict[str, list[str]] = {}
        for planet in self.listed():
            names.setdefault(planet.reason, []).append(planet.name)
        return [*self.omitted, *(Omitted.of(why, each, len(each)) for why, each in names.items())]

    def true_rate(self, region: Region) -> float | None:
        return self.universe.true_rate_in(region) if self.universe else None

    def resampled(self, cells: tuple[int, int]) -> Floats:
        """The selection [stars] on a logarithmic grid of `cells` (periods, sizes), for a plot."""
        plane = self.plane
        period = log_centres(log_edges(plane.period, cells[0]))[:, None]
        size = log_centres(log_edges(plane.radius, cells[1]))
        return self.overview.at(period, size)


@keep_recent(12)
def _population(survey: OwnSurvey) -> LearnedPopulation:
    calibrated = Calibrated.of(survey.catalogue, ~survey.in_unknown, survey.overview)
    return learn_population(calibrated, doubt=survey.doubt)


def round_edges(
    low: float,
    high: float,
    series: Sequence[Sequence[float]] = _ROUND_STEPS,
    most: int = _TABLE_BINS,
) -> tuple[float, ...]:
    """Edges from `low` to `high`, by the first of the `series` that keeps to the `most` bins."""
    for steps in series:
        rounds = (float(f"{step}e{power}") for power in range(-4, 8) for step in steps)
        inner = [each for each in rounds if 1.2 * low < each < high / 1.2]
        if len(inner) < most:
            break
    return (low, *inner, high)
