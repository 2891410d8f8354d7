"""What Kepler adds to the rate in one region: the limits of its own model."""

from occurrence.inference import RateDistribution
from occurrence.kepler import KeplerResult

from ...plots.kepler_map import KEPLER_MAP
from ..analysis import RateView

_WEAKER = 0.9
_NOTICEABLE = 0.001


class KeplerRateView(RateView):
    map_plot = KEPLER_MAP

    @property
    def exposure_if_weaker(self) -> float:
        """The share of the exposure that is lost if every MES is 10% lower, or 0 if negligible."""
        loss = self._kepler.exposure_lost_at(_WEAKER)
        return loss if loss > _NOTICEABLE else 0.0

    def snippet_lines(self) -> list[str]:
        result, lines = self._kepler, super().snippet_lines()
        if result.settings.stellar_radius_shift and isinstance(result.estimate, RateDistribution):
            lines += ['print("membership_only", result.membership_only)']
        return lines

    @property
    def _kepler(self) -> KeplerResult:
        result = self._result()
        assert isinstance(result, KeplerResult)
        return result
