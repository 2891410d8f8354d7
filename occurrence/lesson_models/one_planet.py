"""One planet of a survey, followed as the detector changes."""

import math
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..settings import Choice, Count
from ..survey import Fate, LightCurve, SurveyResult, SurveySettings, light_curve, run_survey
from ..survey.transits import hourly_noise_ppm

_FATES = {fate.label.replace(" ", "-"): fate for fate in Fate}
_USUAL_NOISE = SurveySettings().noise_ppm


class OnePlanetSettings(SurveySettings):
    """The planet is chosen by its fate at the usual noise, so `noise_ppm` never swaps it."""

    fate = Choice(
        "too-shallow",
        options={key: fate.label.capitalize() for key, fate in _FATES.items()},
        label=f"Fate at {_USUAL_NOISE:g} ppm",
        doc="Which kind of planet to look at.",
    )
    example = Count(
        0,
        bounds=(0, 999),
        step=1,
        label="Example",
        doc="Which of the planets with that fate. After the last comes the first again.",
    )


@dataclass(frozen=True, eq=False)
class OnePlanet:
    """The planet with this `index` in `survey`, and its light `curve`."""

    survey: SurveyResult
    index: int
    curve: LightCurve
    star_noise_ppm: float
    """Its star's noise in one hour [ppm]."""

    @property
    def transits(self) -> int:
        return len(self.curve.transit_times)

    @property
    def hours_in_transit(self) -> float:
        return self.transits * self.curve.duration_hours

    def snr_after(self, hours: float) -> float:
        """The expected S/N, once `hours` have been spent in transit."""
        return self.curve.depth_ppm / self.star_noise_ppm * math.sqrt(hours)


def one_planet(settings: OnePlanetSettings) -> OnePlanet:
    """The planet that `settings` choose, with its light curve."""
    fate = _FATES[settings.fate]
    alike = np.flatnonzero(run_survey(settings.but(noise_ppm=_USUAL_NOISE)).fates == fate.value)
    if not len(alike):
        raise InputError(f"No planet of this survey has the fate “{fate.label}”.")
    survey, index = run_survey(settings), int(alike[settings.example % len(alike)])
    noise = hourly_noise_ppm(survey.select([index]).planets.host, settings.telescope)[0]
    return OnePlanet(survey, index, light_curve(survey, index), float(noise))
