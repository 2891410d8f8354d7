"""What the Lab adds when its universe is the real one: the forecast, and its two plots."""

from typing import TYPE_CHECKING

from occurrence.population import Region
from occurrence.survey import TELESCOPE_KEYS, SurveyResult, SurveySettings

from ...hidden import Hidden
from ...plots.plot import Drawing
from ...session.actions import action
from ...session.choices import Switch
from ...session.links import one_of
from ...session.survey_controls import SurveyControls

if TYPE_CHECKING:
    from occurrence.missions import Forecast, Yield

_BOXES = {"all": "All planets", "earths": "Earths"}


class Mission:
    """It imports the forecast only when that is read, since a made-up universe has none."""

    boxes = _BOXES

    def __init__(self, controls: SurveyControls[SurveyResult]) -> None:
        self._controls = controls
        labels = {key: str(SurveySettings.setting(key).label) for key in TELESCOPE_KEYS}
        self.along = Switch("Along", labels, TELESCOPE_KEYS[0])

    @property
    def forecast(self) -> "Forecast":
        from occurrence.missions import forecast

        return forecast(self._controls.settings.telescope)

    @property
    def rows(self) -> list[tuple[str, "Yield", int]]:
        """Each class of planet, its expected yield, and the number found in this universe."""
        from occurrence.missions import EARTHS, SIZES

        found, forecast = self._controls.result.all_detected_planets, self.forecast
        boxes, yields = {**SIZES, "Earths": EARTHS}, {**forecast.by_size, "Earths": forecast.earths}
        return [
            (name, yields[name], int(box.contains(found.period, found.radius).sum()))
            for name, box in boxes.items()
        ]

    @property
    def box(self) -> str | None:
        return next((key for key in _BOXES if _region(key) == self._controls.settings.region), None)

    def needs(self) -> Drawing:
        from occurrence.missions import yield_along

        from ...plots.mission import NEEDS

        settings, key = self._controls.settings, self.along.chosen
        return NEEDS[key].update(yield_along(settings, key), settings.region)

    def earths(self, hidden: Hidden) -> Drawing:
        from occurrence.missions import learn_earths

        from ...plots.mission import EARTH_RATES

        return EARTH_RATES.update(learn_earths(self._controls.result), hidden)

    def link(self) -> dict[str, str]:
        return {} if self.along.chosen == TELESCOPE_KEYS[0] else {"along": self.along.chosen}

    @action
    def choose_box(self, box: str) -> None:
        earths = one_of(_BOXES, box, "box") == "earths"
        self._controls.change(SurveySettings.limits_of(_region(box) if earths else None))


def _region(box: str) -> Region:
    from occurrence.missions import EARTHS
    from occurrence.survey.real_sky import REAL_SKY

    return EARTHS if box == "earths" else REAL_SKY
