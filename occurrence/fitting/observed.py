"""What a fit is given: the candidates of one region, and the selection that found them."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..inference import SelectionDoubt, SelectionMap
from ..population import RADIUS_AXIS, Region, SizeAxis
from ..units import DAYS, EARTH_RADII, plain_arguments


@plain_arguments(periods=DAYS, radii=EARTH_RADII)
@dataclass(frozen=True, eq=False)
class Observed:
    """The data for a fit: the candidates in one region, and the survey's selection there.

    Two with the same content are equal and hash alike, so one can be the key of a cached fit.

    Args:
        periods: Each candidate's period [d].
        radii: Each candidate's radius [Earth radii].
        probabilities: Each candidate's probability of being a planet.
        selection: The star-summed selection. Its map must contain every candidate.
        axis: With `MASS_AXIS`, `radii` holds minimum masses [Earth masses].
        doubt: The uncertainty of the selection, which a fit adds to the errors that it quotes.
        learned: The 95% interval of the region's rate with no shape assumed [planets per star], if
            that was measured. A fit whose rate lies outside it gives no rate.
    """

    periods: Floats
    radii: Floats
    probabilities: Floats
    selection: SelectionMap
    axis: SizeAxis = RADIUS_AXIS
    doubt: SelectionDoubt | None = None
    learned: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        for name in ("periods", "radii", "probabilities"):
            values = np.array(getattr(self, name), dtype=float, ndmin=1)
            values.flags.writeable = False
            object.__setattr__(self, name, values)
        if not self.periods.shape == self.radii.shape == self.probabilities.shape == (len(self),):
            raise InputError("Each candidate needs one period, one radius and one probability.")
        if not ((self.probabilities >= 0) & (self.probabilities <= 1)).all():
            raise InputError("Every candidate's probability must be from 0 to 1.")
        if not self.region.contains(self.periods, self.radii).all():
            raise InputError("Every candidate must lie inside the selection map's region.")
        if self.count > 0 and not self.selection.values.any():
            raise InputError(
                "The region holds candidates, but the selection says that nothing there can be "
                "detected, so no population could have produced them."
            )

    def __len__(self) -> int:
        return len(self.periods)

    @property
    def region(self) -> Region:
        """The range of period and radius that the selection map covers."""
        return self.selection.region

    @property
    def count(self) -> float:
        """How many of the candidates are expected to be planets."""
        return float(self.probabilities.sum())

    @property
    def _content(self) -> tuple[bytes, ...]:
        selection = self.selection
        cells = (selection.period_edges, selection.radius_edges, selection.values)
        arrays: tuple[Floats, ...] = (
            self.periods,
            self.radii,
            self.probabilities,
            *cells,
            np.array(self.learned or ()),
        )
        arrays += tuple(each.values for each in vars(self.doubt).values()) if self.doubt else ()
        return self.axis.name.encode(), *(each.tobytes() for each in arrays)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Observed) and self._content == other._content

    def __hash__(self) -> int:
        return hash(self._content)
