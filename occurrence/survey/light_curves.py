"""One planet's light curve, with the same noise that decided whether it was detected."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from .detection import Fate
from .randomness import Purpose, Stream
from .result import SurveyResult
from .telescope import Telescope
from .transits import depth_ppm, duration_hours, hourly_noise_ppm

_SLICES = 8  # of one transit
_FLANK = 2 * _SLICES  # on either side of it in the fold
_POINTS = 1500  # outside the transits; and inside, unless there are more transits than that
_SHORTEST_POINT_HOURS = 0.5


@dataclass(frozen=True, eq=False)
class Photometry:
    """Measurements of a star's brightness, in order of time.

    Attributes:
        time: In days for a season, and in hours from mid-transit for a folded light curve.
        flux: The change from the brightness outside transit [ppm].
    """

    time: Floats
    flux: Floats
    model: Floats
    """The flux without noise."""
    error: float
    """The standard deviation of one point [ppm]."""

    @property
    def snr(self) -> float:
        """The mean depth of the points in transit, divided by its standard error."""
        dips = -self.flux[self.model < 0]
        return float(dips.sum() / (self.error * math.sqrt(len(dips)))) if len(dips) else 0.0


@dataclass(frozen=True, eq=False)
class LightCurve:
    """A star's brightness as if this were its only planet."""

    season: Photometry
    """Every observed transit, and a sample of the points between them, against time [d]."""
    folded: Photometry
    """The mean observed transit, against the time from its middle [h]. Empty if none was seen."""
    transit_times: Floats
    """The middle of each observed transit [d]."""
    missed_times: Floats
    """The middle of each transit that fell in a gap [d]."""
    depth_ppm: float
    """0 if the planet never transits."""
    duration_hours: float
    """0 if the planet never transits."""
    fate: Fate
    telescope: Telescope


def light_curve(result: SurveyResult, planet_index: int) -> LightCurve:
    """Simulate the light curve of one planet, in a few thousand points at most.

    A planet that never transits is folded on the times at which it passes closest to the star.

    Args:
        result: The survey.
        planet_index: The planet's index in `result.planets`.

    Returns:
        The light curve over the season and folded. Its S/N is the one that the search measured.
    """
    if not 0 <= planet_index < result.planet_count:
        raise InputError(
            f"There is no planet {planet_index}: this universe has {result.planet_count:,}, "
            "numbered from 0."
        )
    settings, window = result.settings, result.settings.window
    found = result.select([planet_index])
    planet = found.planets
    period, phase, transits = planet.period[0], planet.phase[0], bool(planet.impact[0] < 1)
    size = settings.star_radius
    depth = float(depth_ppm(planet.host, planet.radius, size)[0]) * transits
    hours = float(duration_hours(planet.host, planet.period, planet.impact * transits, size)[0])
    hourly_noise = hourly_noise_ppm(planet.host, settings.telescope)[0]
    passes = (phase + np.arange(window.transits_in_season(planet.period, planet.phase)[0])) * period
    seen = window.observes(passes)
    middles = passes[seen]
    # Seed the noise with the planet's phase, since its index changes with the number of stars.
    stream = Stream(settings.seed, Purpose.LIGHT_CURVE, int(phase * 2**32))

    # Unit noise in slices of equal length, with a row for each observed transit.
    noise = stream.normal(len(middles), _SLICES + 2 * _FLANK)
    inside = noise[:, _FLANK:-_FLANK]
    if transits and len(middles):
        inside -= inside.mean() + planet.noise_deviate[0] / math.sqrt(inside.size)
    slice_error = hourly_noise / math.sqrt(hours / _SLICES)

    # In the season's plot, neighbouring slices merge until the points are few and long enough.
    points = _SLICES
    while points > 1 and (
        len(middles) * points > _POINTS or hours / points < _SHORTEST_POINT_HOURS
    ):
        points //= 2
    error = hourly_noise / math.sqrt(hours / points)
    dip_times = (middles[:, None] + _centres(points) * hours / points / 24).ravel()
    dip_noise = slice_error * inside.reshape(-1, _SLICES // points).mean(axis=1)
    # Sample the time between transits irregularly, since evenly spaced points could all fall into
    # gaps or transits.
    spacing = max(window.season_days / _POINTS, hours / points / 24)
    rest = np.arange(int(window.season_days / spacing))
    rest_times = (rest + stream.uniform(len(rest))) * spacing
    from_transit = np.abs((rest_times / period - phase + 0.5) % 1 - 0.5) * period * 24
    rest_times = rest_times[window.observes(rest_times) & (from_transit > hours / 2)]

    time = np.concatenate([dip_times, rest_times])
    model = np.where(np.arange(len(time)) < len(dip_times), -depth, 0.0)
    flux = model + np.concatenate([dip_noise, error * stream.normal(len(rest_times))])
    order = np.argsort(time)
    return LightCurve(
        season=Photometry(time[order], flux[order], model[order], error),
        folded=_fold(slice_error * noise, slice_error, depth, hours),
        transit_times=passes[seen & transits],
        missed_times=passes[~seen & transits],
        depth_ppm=depth,
        duration_hours=hours * transits,
        fate=Fate(found.fates[0]),
        telescope=settings.telescope,
    )


def _fold(noise: Floats, error: float, depth: float, hours: float) -> Photometry:
    transits, slices = noise.shape
    if transits == 0:
        return Photometry(np.empty(0), np.empty(0), np.empty(0), error)
    time = _centres(slices) * hours / _SLICES
    model = np.where(np.abs(time) < hours / 2, -depth, 0.0)
    return Photometry(time, model + noise.mean(axis=0), model, error / math.sqrt(transits))


def _centres(count: int) -> Floats:
    """`count` points, one apart, around zero."""
    return np.linspace((1 - count) / 2, (count - 1) / 2, count)
