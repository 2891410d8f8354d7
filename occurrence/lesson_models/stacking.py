"""A transit that noise hides in one orbit, and that the mean of many orbits shows."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..settings import Quantity, Settings
from ..solar_system import EARTH, JUPITER
from ..survey.randomness import Purpose, Stream
from .orbit import Orbit

ORBIT_HOURS = 48
ORBITS = 200

_POINTS = 120  # in each orbit
_LARGEST_WOBBLE = 3  # standard deviations, among that many points


class StackingSettings(Settings):
    radius = Quantity(
        JUPITER.radius,
        bounds=(EARTH.radius, JUPITER.radius),
        unit="× Earth",
        label="Planet's width",
        doc="From the size of the Earth to the size of Jupiter.",
    )
    noise = Quantity(
        0,
        bounds=(0, 200),
        step=5,
        unit="in a million",
        label="Noise",
        doc="How much the measured brightness wobbles from one hour to the next.",
    )
    guess = Quantity(
        ORBIT_HOURS / 2,
        bounds=(0, ORBIT_HOURS),
        step=0.5,
        unit="hours",
        label="Your guess",
        doc="When you think the dip happens.",
    )


@dataclass(frozen=True)
class Stacking:
    """A Sun-like star, with `noise_ppm` in one hour, whose transit comes at the hour `middle`."""

    radius: float
    noise_ppm: float
    middle: float = ORBIT_HOURS / 2

    @property
    def orbit(self) -> Orbit:
        return Orbit.around_the_sun(ORBIT_HOURS / 24, self.radius)

    @property
    def depth_ppm(self) -> float:
        return 1e6 * self.orbit.size**2

    @property
    def duration_hours(self) -> float:
        """From first contact to last."""
        return ORBIT_HOURS * self.orbit.widest_tilt / 180

    @property
    def hours(self) -> Floats:
        return (np.arange(_POINTS) + 0.5) * ORBIT_HOURS / _POINTS

    @property
    def model(self) -> Floats:
        """The change in brightness without noise [ppm]."""
        return -1e6 * self.orbit.blocked((self.hours - self.middle) / ORBIT_HOURS + 0.5)

    def scatter(self, orbits: int = 1) -> float:
        """The noise of one point [ppm], after averaging this many `orbits`."""
        return self.noise_ppm / math.sqrt(orbits * ORBIT_HOURS / _POINTS)

    @property
    def stands_out(self) -> bool:
        """Whether the dip in one orbit is deeper than the noise takes any point."""
        return self.depth_ppm > _LARGEST_WOBBLE * self.scatter()

    def mean_of(self, orbits: int) -> Floats:
        """The measured change in brightness [ppm], averaged over the first `orbits` orbits."""
        return np.asarray(self.model + self.scatter() * _deviates()[:orbits].mean(axis=0))

    def is_in_transit(self, hour: float) -> bool:
        """Whether the planet is in front of its star at this `hour` of the orbit."""
        return abs(hour - self.middle) <= self.duration_hours / 2


def _deviates() -> Floats:
    return Stream(0, Purpose.LIGHT_CURVE).normal(ORBITS, _POINTS)
