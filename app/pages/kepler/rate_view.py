"""What Kepler adds to the rate in one region: the valley, and the limits of its own model."""

from collections.abc import Mapping

from occurrence.cache import keep_recent
from occurrence.inference import RateDistribution
from occurrence.kepler import KeplerResult, KeplerSettings
from occurrence.kepler.survey import KeplerSurvey
from occurrence.kepler.valley import kepler_valley, valley_histogram

from ...plots.kepler_map import KEPLER_MAP
from ...plots.plot import Drawing
from ...plots.valley import SMALL_VALLEY
from ..analysis import RateView

_WEAKER = 0.9
_NOTICEABLE = 0.001


class KeplerRateView(RateView):
    map_plot = KEPLER_MAP

    @property
    def details(self) -> Mapping[str, str]:
        return {"valley": "The radius valley", "radii": "This region's periods"}

    def detail(self, name: str) -> Drawing:
        return _valley(self._kepler.survey) if name == "valley" else super().detail(name)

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


@keep_recent(16)
def _valley(survey: KeplerSurvey) -> Drawing:
    """The radius histogram. It does not depend on the region, so a drag does not redraw it."""
    hosts = survey.selection.hosts
    # Only the stars' radii move the label visibly, so one fit serves every slider's position.
    floor = kepler_valley(KeplerSurvey.of(KeplerSettings(hosts=hosts))).floor
    floors = {hosts: floor.median * survey.size} if floor else {}
    return SMALL_VALLEY.update({hosts: valley_histogram(survey)}, floors, small=True)
