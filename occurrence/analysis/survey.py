"""The interface through which an analysis reads any real survey."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats
from ..inference import SelectionDoubt, SelectionMap
from ..inference.exposure import Selection
from ..learning import LearnedPopulation
from ..population import Region, SizeAxis, log_edges
from .settings import AnalysisSettings


@dataclass(frozen=True, eq=False)
class Candidates:
    """Each one's `period` [d], `radius` (or minimum mass) [Earth units] and `probability`."""

    name: NDArray[np.str_]
    period: Floats
    radius: Floats
    probability: Floats

    def __len__(self) -> int:
        return len(self.name)


class Calibrated(NamedTuple):
    """What a population is learned from: the candidates at which the selection is known."""

    periods: Floats
    radii: Floats
    probabilities: Floats
    selection: SelectionMap

    @classmethod
    def of(cls, found: Candidates, known: Bools, selection: SelectionMap) -> Self:
        """The candidates in `found` for which `known` is true, with the survey's `selection`."""
        return cls(found.period[known], found.radius[known], found.probability[known], selection)


class Survey(ABC):
    """Candidates, the selection that found them, the number of stars, and the axes.

    `selection` gives Σ_j q_j [stars], and 0 where that is not known. `mapped` is the part of the
    `plane` that the occurrence map shows.

    A survey never changes. Equal ones hash alike, so that they share their cached work.
    """

    title: ClassVar[str]
    """What a sentence calls it."""
    why_uncalibrated: ClassVar[str]
    """A sentence for whoever tries to fit a region that `reaches_uncalibrated`."""

    if TYPE_CHECKING:  # a subclass may hold these as fields

        @property
        def axis(self) -> SizeAxis: ...
        @property
        def stars(self) -> int: ...
        @property
        def catalogue(self) -> Candidates: ...
        @property
        def selection(self) -> Selection: ...
        @property
        def mapped(self) -> Region: ...

    @property
    @abstractmethod
    def plane(self) -> Region:
        """The largest region that can be analysed."""

    @property
    @abstractmethod
    def overview(self) -> SelectionMap:
        """The selection over the whole `plane`."""

    @property
    def doubt(self) -> SelectionDoubt | None:
        """How far the `overview` may be from the truth, or `None` if it is taken as exact."""
        return None

    @property
    @abstractmethod
    def population(self) -> LearnedPopulation:
        """The surface learned from the whole catalogue."""

    @property
    @abstractmethod
    def default_settings(self) -> AnalysisSettings:
        """The settings with which an analysis of this survey starts."""

    @property
    @abstractmethod
    def table_edges(self) -> Mapping[str, tuple[float, ...]]:
        """Round "period" and "radius" edges for a table of rates."""

    @abstractmethod
    def selection_over(self, region: Region) -> SelectionMap:
        """The star-summed selection [stars] as a map of `region`. It is 0 where it is not known."""

    @abstractmethod
    def selection_at_most(self, known: SelectionMap) -> SelectionMap:
        """The map `known`, from `selection_over`, with unknown completeness taken as 1."""

    @abstractmethod
    def reaches_uncalibrated(self, region: Region) -> bool:
        """Whether the completeness is unknown in part of `region`."""

    @abstractmethod
    def histogram_axes(self, region: Region) -> tuple[tuple[float, float], Floats]:
        """The periods [d] that a histogram of radii sums for `region`, and its bins' edges."""

    @abstractmethod
    def columns(self) -> dict[str, Any]:
        """The catalogue as a table."""

    def true_rate(self, region: Region) -> float | None:
        """The true rate [planets per star] in `region`, which only a simulated survey has."""
        return None

    def period_cells(self, region: Region) -> Floats:
        """Edges [d] that cut `region` into cells so narrow that the shape in one hardly matters."""
        return log_edges(region.period, max(math.ceil(log_steps(region.period, math.sqrt(2))), 1))


def log_steps(limits: tuple[float, float], ratio: float) -> float:
    """How many factors of `ratio` lie between `limits`, cleared of rounding error."""
    return round(math.log(limits[1] / limits[0], ratio), 9)
