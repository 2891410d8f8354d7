"""What a survey should find on average. No planet is simulated, so this is cheap."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..inference import SelectionMap, exposure
from ..population import Region, Shape
from .caches import AVERAGES, TABLES
from .detection import Fate
from .selection import (
    map_edges,
    radius_cells,
    selection_map,
    stars_with_enough_transits,
    transiting_stars,
)
from .settings import SurveySettings
from .telescope import Telescope

_HOPELESS = 1e-5  # a planet's chance of being found, which even the largest survey would not see


@dataclass(frozen=True, eq=False)
class Expectation:
    """What a survey finds in its region on average, over all seeds.

    Each quantity is computed when it is first read.

    Attributes:
        settings: The survey.
    """

    settings: SurveySettings

    @cached_property
    def selection(self) -> SelectionMap:
        """The star-summed selection Σ_j q_j over the region [stars]."""
        return selection_map(self.settings.region, self.settings.telescope)

    @cached_property
    def universe_selection(self) -> SelectionMap:
        """The star-summed selection over all periods and radii of the universe [stars]."""
        if self.settings.universe == self.settings.region:
            return self.selection
        return selection_map(self.settings.universe, self.settings.telescope)

    @cached_property
    def exposure(self) -> float:
        """The exposure for the shape that the analyst assumes [stars]."""
        return float(self._exposure_by_radius(self.settings.analyst_shape).sum())

    @cached_property
    def true_exposure(self) -> float:
        """The exposure for the true shape [stars]."""
        if self.settings.assumed_shape == "true":
            return self.exposure
        return float(self._exposure_by_radius(self.settings.shape).sum())

    @cached_property
    def true_rate(self) -> float:
        """The true rate of planets in the region [planets per star]."""
        settings = self.settings
        if settings.region == settings.universe:
            return settings.total_rate
        return settings.true_rate_in(settings.region)

    @property
    def expected_count(self) -> float:
        """The mean number of detections, f E."""
        return self.true_rate * self.true_exposure

    @property
    def expected_by_radius(self) -> Floats:
        """The mean number of detections in each radius cell of `selection`."""
        return self.true_rate * self._exposure_by_radius(self.settings.shape)

    @property
    def expected_by_period(self) -> Floats:
        """The mean number of detections in each period cell of `selection`."""
        shape, region, values = self.settings.shape, self.settings.region, self.selection.values
        if shape.separable:
            return np.asarray(values @ _radius_shares(shape, region) * self.true_rate / len(values))
        return np.asarray(self.true_rate * (_cell_shares(shape, region) * values).sum(axis=1))

    @cached_property
    def expected_fate_counts(self) -> dict[Fate, float]:
        """The mean number of planets with each fate."""
        region, stars = self.settings.region, self.settings.stars
        window = replace(self.settings.window, gap_fraction=0)
        unbroken = replace(self.settings.telescope, window=window)
        # Each detection requirement lowers the exposure, and each drop is one fate's share.
        transiting = transiting_stars(region, unbroken, self.settings.shape)
        enough = stars_with_enough_transits(region, unbroken, self.settings.shape)
        without_gaps = exposure(selection_map(region, unbroken), self.settings.shape)
        losses = {
            Fate.NEVER_TRANSITS: stars - transiting,
            Fate.TOO_FEW_TRANSITS: transiting - enough,
            Fate.LOST_IN_GAPS: without_gaps - self.true_exposure,
            Fate.TOO_SHALLOW: enough - without_gaps,
            Fate.DETECTED: self.true_exposure,
        }
        return {fate: self.true_rate * max(loss, 0) for fate, loss in losses.items()}

    @cached_property
    def unseen_share(self) -> float:
        """The fraction of the region's logarithmic area in which next to no planet can be found."""
        return _overview(self.settings.region, self.settings.telescope).unseen_share

    @property
    def transiting_share(self) -> float:
        """The mean fraction of the region's planets that transit."""
        telescope, shape = self.settings.telescope, self.settings.shape
        return transiting_stars(self.settings.region, telescope, shape) / telescope.stars

    def _exposure_by_radius(self, shape: Shape) -> Floats:
        region, telescope = self.settings.region, self.settings.telescope
        if shape.separable:  # every such shape of ours is log-uniform in period
            by_radius = _overview(region, telescope).by_radius
            return np.asarray(by_radius * _radius_shares(shape, region))
        return _radius_exposures(shape, region, telescope)


class _Overview(NamedTuple):
    """The little that most moves need of a selection map, which is too large to keep for long."""

    by_radius: Floats
    """The mean over ln P [stars]."""
    unseen_share: float


@AVERAGES.cached
def _overview(region: Region, telescope: Telescope) -> _Overview:
    values = selection_map(region, telescope).values
    unseen = np.count_nonzero(values < _HOPELESS * telescope.stars)
    return _Overview(values.sum(axis=0) / len(values), float(unseen / values.size))


@AVERAGES.cached
def _radius_shares(shape: Shape, region: Region) -> Floats:
    return shape.radius_shares(radius_cells(region))


@AVERAGES.cached
def _radius_exposures(shape: Shape, region: Region, telescope: Telescope) -> Floats:
    values = selection_map(region, telescope).values
    return np.asarray(np.einsum("pr,pr->r", _cell_shares(shape, region), values))


@TABLES.cached
def _cell_shares(shape: Shape, region: Region) -> Floats:
    return shape.cell_shares(*map_edges(region))


def expectation(settings: SurveySettings) -> Expectation:
    """Compute a survey's selection, exposure and expected counts, without simulating planets.

    Args:
        settings: The survey. Its seed makes no difference.

    Returns:
        The averages over all seeds.

    Example:
        >>> round(expectation(SurveySettings()).exposure)
        120
    """
    return Expectation(settings)
