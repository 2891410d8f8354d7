"""The whole catalogue under one set of assumptions, and the population learned from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Self

from ..analysis import Candidates, Survey
from ..analysis.survey import Calibrated
from ..arrays import Bools, Floats
from ..cache import keep_recent
from ..constants import SOLAR_RADIUS
from ..inference import SelectionMap
from ..learning import LearnedPopulation, learn_population
from ..population import RADIUS_AXIS, Region, log_edges
from .calibration import (
    CALIBRATED_PERIODS,
    calibrated_part,
    is_calibrated,
    period_cells,
    reaches_uncalibrated,
)
from .fpp import FppTable
from .reliability import planet_probabilities
from .selection import KeplerSelection, kepler_selection, plane_map
from .settings import PLANE, KeplerSettings
from .tables import load_candidates, load_stars

TABLE_EDGES: Mapping[str, tuple[float, ...]] = {
    "period": (1.0, 3.0, 10.0, 30.0, 100.0, 200.0, 400.0),
    "radius": (0.5, 1.0, 1.4, 2.0, 2.8, 4.0, 8.0, 16.0),
}
MAPPED = Region(CALIBRATED_PERIODS, (0.5, 20))


@dataclass(frozen=True, eq=False)
class Catalogue(Candidates):
    """Every candidate. Each `radius` follows the shift of the stellar radii."""

    mes: Floats
    confirmed: Bools


@dataclass(frozen=True)
class KeplerSurvey(Survey):
    """Kepler DR25 as a `Survey`, for one choice of hosts, reliability, stellar radii and MES scale.

    The stellar radii are scaled by `size` for the candidates, and by `selection.size` for the
    selection. The two differ only when showing the mistake of changing one without the other.
    """

    title = "Kepler"
    why_uncalibrated = (
        "This region reaches periods at which Kepler's selection is uncalibrated, so no shape can "
        "be fitted: keep the periods between {:g} and {:g} d.".format(*CALIBRATED_PERIODS)
    )
    axis, plane, mapped, table_edges = RADIUS_AXIS, PLANE, MAPPED, TABLE_EDGES

    selection: KeplerSelection
    size: float
    reliability: str
    unconfirmed_fpp: float
    fpp: FppTable | None

    @classmethod
    def of(cls, settings: KeplerSettings, fpp: FppTable | None = None) -> Self:
        """The survey for `settings`, with the false-positive probabilities `fpp` if given."""
        selection = kepler_selection(settings)
        return cls(selection, selection.size, settings.reliability, settings.unconfirmed_fpp, fpp)

    @cached_property
    def catalogue(self) -> Catalogue:
        """Every candidate, with its radius and probability under these assumptions."""
        return _catalogue(self)

    @property
    def population(self) -> LearnedPopulation:
        """The learned population. It takes megabytes, so results share it through a cache."""
        return _population(self)

    @property
    def stars(self) -> int:
        return len(load_stars(self.selection.hosts))

    @property
    def overview(self) -> SelectionMap:
        return plane_map(self.selection)

    @property
    def default_settings(self) -> KeplerSettings:
        return KeplerSettings(
            hosts=self.selection.hosts,
            reliability=self.reliability,
            stellar_radius_shift=round(self.size - 1, 12),
            unconfirmed_fpp=self.unconfirmed_fpp,
            mes_scale=self.selection.mes_scale,
        )

    def selection_over(self, region: Region) -> SelectionMap:
        return self.selection.over(region)

    def selection_at_most(self, known: SelectionMap) -> SelectionMap:
        return self.selection.at_most(known)

    def reaches_uncalibrated(self, region: Region) -> bool:
        return reaches_uncalibrated(region.period)

    def period_cells(self, region: Region) -> Floats:
        return period_cells(region.period)

    def histogram_axes(self, region: Region) -> tuple[tuple[float, float], Floats]:
        return calibrated_part(region.period) or region.period, log_edges((0.5, 16), 40)

    def columns(self) -> dict[str, Any]:
        found, table = self.catalogue, load_candidates(self.selection.hosts)
        return {
            "kepoi_name": found.name,
            "period_days": found.period,
            "radius_earth": found.radius,
            "mes": found.mes,
            "confirmed": found.confirmed,
            "planet_probability": found.probability,
            "star_mass_solar": table.star_mass,
            "star_radius_solar": table.star_radius * self.size,
            "star_temperature_k": table.temperature,
        }


def _calibrated(survey: KeplerSurvey) -> Calibrated:
    return Calibrated.of(survey.catalogue, is_calibrated(survey.catalogue.period), survey.overview)


@keep_recent(16)
def _catalogue(survey: KeplerSurvey) -> Catalogue:
    hosts = survey.selection.hosts
    table = load_candidates(hosts)
    doubts = KeplerSettings(
        hosts=hosts, reliability=survey.reliability, unconfirmed_fpp=survey.unconfirmed_fpp
    )
    radius = table.radius_ratio * table.star_radius * survey.size * SOLAR_RADIUS
    probability = planet_probabilities(doubts, survey.fpp)
    radius.flags.writeable = probability.flags.writeable = False  # every caller shares them
    return Catalogue(table.name, table.period, radius, probability, table.mes, table.confirmed)


@keep_recent(12)
def _population(survey: KeplerSurvey) -> LearnedPopulation:
    """Every fit starts from the same one, so the order of the calls changes no answer."""
    hosts = survey.selection.hosts
    if survey == _default_survey(hosts):
        return _default_population(hosts)
    return learn_population(_calibrated(survey), like=_default_population(hosts))


@cache
def _default_survey(hosts: str) -> KeplerSurvey:
    return KeplerSurvey.of(KeplerSettings(hosts=hosts))


@cache
def _default_population(hosts: str) -> LearnedPopulation:
    return learn_population(_calibrated(_default_survey(hosts)))
