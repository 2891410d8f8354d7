"""The posterior of a rate in one region of a learned population."""

from dataclasses import dataclass

from ..inference.sampled import SampledRate


@dataclass(frozen=True, eq=False, repr=False)
class LearnedRate(SampledRate):
    """The posterior of the rate in one region, from a learned population.

    Attributes:
        draws: The rate in each posterior draw [planets per star]. Regions of one population use the
            same draws in the same order, so these arrays can be added, subtracted and divided.
        exposure: The star-summed selection, averaged over the learned shape [stars].
        count: The expected number of planets among the region's candidates.
        measured: False if the rate is mostly an extrapolation.
        could_hide: A rate that the search could have missed by chance [planets per star]. Neither
            the `upper_limit` nor the upper end of the `interval` is below it.
    """

    measured: bool = True
    could_hide: float = 0.0

    def __repr__(self) -> str:
        text = super().__repr__()
        return text if self.measured else f"{text[:-1]}; mostly extrapolated, not measured>"

    def _quantile(self, probability: float) -> float:
        return max(super()._quantile(probability), self.could_hide if probability >= 0.95 else 0)
