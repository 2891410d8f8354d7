"""What a mission would need: its yield in one box, as one setting runs from end to end."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..population import Region, log_edges
from ..settings import Quantity
from ..survey import TELESCOPE_KEYS, SurveySettings
from ..survey.caches import AVERAGES
from .forecast import Yield, expected_yield

_STEPS = 12


@dataclass(frozen=True, eq=False)
class YieldCurve:
    """The expected detections in a box along one setting, with the others held.

    Attributes:
        key: The setting.
        value: Its present value.
        values: Its values, in increasing order. The present one is among them.
        yields: The yield at each.
        present: The yield at the present value.
    """

    key: str
    value: float
    values: Floats
    yields: tuple[Yield, ...]
    present: Yield

    @property
    def precision(self) -> tuple[float, float] | None:
        """The range of 1/√n at the present value: the rate's relative error, for a known shape.

        Less than one detection gives only a limit. If that may be expected, the range has no upper
        end. If it must be, the result is `None`.
        """
        low, high = self.present.interval
        return None if high < 1 else (high**-0.5, low**-0.5 if low >= 1 else math.inf)


def yield_along(settings: SurveySettings, key: str) -> YieldCurve:
    """Trace a mission's yield in its region along one setting.

    Args:
        settings: The mission, in the real universe (`population="kepler"`).
        key: One of `occurrence.survey.TELESCOPE_KEYS`.

    Returns:
        The yield at about a dozen values from one end of that setting's range to the other.
    """
    if key not in TELESCOPE_KEYS:
        keys = ", ".join(TELESCOPE_KEYS)
        raise InputError(f"A yield can be traced along {keys}; not “{key[:60]}”.")
    if not settings.real:
        raise InputError("A yield can be forecast only with population=kepler.")
    setting = settings.setting(key)
    held = settings.but(**{key: setting.default}, seed=1)
    present = expected_yield(settings.telescope, settings.region)
    value = getattr(settings, key)
    points = dict(_traced(held, key, settings.region)) | {value: present}
    values = sorted(points)
    return YieldCurve(key, value, np.array(values), tuple(points[each] for each in values), present)


@AVERAGES.cached
def _traced(held: SurveySettings, key: str, region: Region) -> tuple[tuple[float, Yield], ...]:
    setting = held.setting(key)
    assert isinstance(setting, Quantity)
    values = np.linspace(*setting.bounds, 9) if setting.step else log_edges(setting.bounds, _STEPS)
    if key == "season_days":  # the yield rises from nothing once the shortest period fits in
        first = region.period[0] * (held.transits_needed - 1)
        values = np.r_[values, first * np.array([1, 1.1, 1.4])].clip(*setting.bounds)
    return tuple(
        (value, expected_yield(held.but(**{key: value}).telescope, region))
        for value in np.unique(values.round() if setting.whole else values).tolist()
    )
