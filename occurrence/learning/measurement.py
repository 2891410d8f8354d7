"""Deciding whether a region's rate was measured, or would mostly be an extrapolation."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..digits import format_number
from ..inference import Envelope
from ..units import plain_arguments
from .rate import LearnedRate

LARGEST_BLIND_SHARE = 0.5
"""A rate is measured only if the blind part of its region supplies no more than this share."""


@dataclass(frozen=True, repr=False)
class Unmeasured:
    """The result for a rate that would come mostly from the prior or from extrapolation.

    Attributes:
        lower_limit: The 95% lower limit [planets per star], from the part of the region in which
            the search is sensitive. It is 0 if nothing was found there.
        median: Always `None`.
        interval: Always `None`.
    """

    lower_limit: float
    median: None = None
    interval: None = None

    def __repr__(self) -> str:
        if not self.lower_limit:
            return "<Unmeasured>"
        return f"<Unmeasured: at least {format_number(self.lower_limit, 2)} per star (95% limit)>"


@dataclass(frozen=True, eq=False)
class Measurement:
    """A region's learned rate, and how much of it comes from where the search is sensitive.

    The search is called *blind* where the star-summed selection is below `BLIND_BELOW` stars.
    There, a rate can come only from the prior or from extrapolation. The blind part must be a small
    enough fraction both of the learned rate and of the region's logarithmic area, which is its
    fraction of a log-uniform rate. So the decision is the same for either shape.

    Attributes:
        whole: The rate in the whole region, including extrapolation.
        blind_area: The fraction of the region's logarithmic area that is blind.
    """

    whole: LearnedRate
    seen: LearnedRate
    """The rate in the part that is not blind."""
    blind_area: float

    @property
    def blind_share(self) -> float:
        """The blind part's fraction of the area or of the learned rate, whichever is larger."""
        return max(self.blind_area, 1 - self.seen.median / self.whole.median)

    @property
    def measured(self) -> bool:
        """Whether `blind_share` is at most `LARGEST_BLIND_SHARE`."""
        return self.blind_share <= LARGEST_BLIND_SHARE

    @property
    def bound(self) -> Unmeasured:
        """The 95% lower limit [planets per star] from the part that is not blind."""
        return Unmeasured(0.0 if self.seen.nothing_found else self.seen.quantile(0.05))

    @property
    def estimate(self) -> LearnedRate | Unmeasured:
        """What may be reported: the rate if it was measured, and otherwise only a bound."""
        return self.whole if self.measured else self.bound


@dataclass(frozen=True, eq=False)
class LearnedEnvelope(Envelope):
    """Bounds on the learned rate of a region whose completeness is partly unknown.

    The lower end counts only the part in which the search is sensitive. The upper end comes from
    extrapolating the surface over the whole region, as one must if the detection efficiency in the
    unknown part is 0.
    """

    mostly_extrapolated: bool

    @classmethod
    @plain_arguments()
    def of(
        cls,
        measurement: Measurement,
        exposure_min: float,
        exposure_max: float,
        unfitted: float = 0.0,
    ) -> Self:
        """Build the envelope of a region.

        Args:
            measurement: The region's learned rates.
            exposure_min: Its exposure if nothing is detectable where the completeness is unknown
                [stars].
            exposure_max: Its exposure if every transiting planet there is detected [stars].
            unfitted: The least rate that the candidates there imply [planets per star]. The
                extrapolation knows nothing of them, so it is kept from falling below that.

        Returns:
            The envelope.
        """
        whole, seen = measurement.whole, measurement.seen
        whole = replace(whole, draws=np.maximum(whole.draws, seen.draws + unfitted))
        return cls(
            replace(whole, exposure=exposure_min),
            replace(seen, exposure=exposure_max),
            mostly_extrapolated=seen.interval[1] < (1 - LARGEST_BLIND_SHARE) * whole.interval[1],
        )

    @property
    def low(self) -> float:
        """The 2.5% point of the part that is not blind, or 0 if nothing was found there."""
        return self.at_exposure_max.reported_interval[0]

    @property
    def prior_sets_upper_end(self) -> bool:
        return self.mostly_extrapolated
