"""A planet on a circular orbit as we would see it, and the starlight that it blocks."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats
from ..constants import SOLAR_RADIUS, SUN_AT_ONE_DAY
from ..settings import Quantity, Settings
from ..survey import Planets
from ..survey.transits import depth_ppm, transit_chance

_PUFFED_UP_GIANT = 0.16  # stellar radii: about the largest planets known, and so easy to see


@dataclass(frozen=True)
class Orbit:
    """Lengths are in stellar radii. The planet is nearest to us at a phase of one half."""

    distance: float
    tilt: float
    """From edge-on [degrees], which is 90° less the inclination."""
    size: float
    """The planet's radius."""

    @classmethod
    def around_the_sun(cls, period: float, radius: float) -> Self:
        """An edge-on orbit of the Sun with this `period` [d] and `radius` [R⊕]."""
        return cls(period ** (2 / 3) / SUN_AT_ONE_DAY, 0, radius / SOLAR_RADIUS)

    @classmethod
    def of(cls, planet: Planets, star_radius: float) -> Self:
        """The orbit of `planet`, one planet of a survey with this `star_radius` [R☉]."""
        distance = 1 / transit_chance(planet.host, planet.period, star_radius).item()
        size = math.sqrt(depth_ppm(planet.host, planet.radius, star_radius).item() / 1e6)
        return cls(distance, tilts(planet, star_radius).item(), size)

    @property
    def impact(self) -> float:
        """How far from the star's centre the planet passes."""
        return self.distance * abs(math.sin(math.radians(self.tilt)))

    @property
    def chance(self) -> float:
        """The transit probability for a random orientation, counting grazing transits."""
        return min((1 + self.size) / self.distance, 1)

    @property
    def widest_tilt(self) -> float:
        """Beyond this [degrees], there is no dip."""
        return math.degrees(math.asin(self.chance))

    @property
    def dims(self) -> bool:
        """Whether the planet transits."""
        return abs(self.tilt) < self.widest_tilt

    @property
    def period(self) -> float:
        """By Kepler's third law, if the star is as dense as the Sun [d]."""
        return float((self.distance * SUN_AT_ONE_DAY) ** 1.5)

    def position(self, phase: Floats) -> tuple[Floats, Floats, Floats]:
        """The planet's offset at each `phase`: rightwards, downwards and towards us."""
        angle, tilt = 2 * np.pi * (phase - 0.5), math.radians(self.tilt)
        across, along = self.distance * np.sin(angle), self.distance * np.cos(angle)
        return across, along * math.sin(tilt), along * math.cos(tilt)

    def blocked(self, phase: Floats) -> Floats:
        """The fraction of the star's light that is blocked at each `phase`, for a uniform disc."""
        right, below, towards = self.position(phase)
        return np.where(towards > 0, _overlap(np.hypot(right, below), self.size) / np.pi, 0.0)


def tilts(planets: Planets, star_radius: float) -> Floats:
    """The angle from edge-on [degrees] of `planets`, of a survey with this `star_radius` [R☉]."""
    sine = planets.impact * transit_chance(planets.host, planets.period, star_radius)
    return np.asarray(np.degrees(np.arcsin(np.minimum(sine, 1))))


def _overlap(apart: Floats, size: float) -> Floats:
    """The area shared by a unit disc and a smaller one: two sectors, less the kite between them."""
    gap = np.clip(apart, 1 - size, 1 + size)
    at_planet = np.arccos(np.clip((gap**2 + size**2 - 1) / (2 * gap * size), -1, 1))
    at_star = np.arccos(np.clip((gap**2 + 1 - size**2) / (2 * gap), -1, 1))
    lens = size**2 * at_planet + at_star - gap * np.sin(at_star)
    return np.asarray(np.where(apart < 1 + size, lens, 0.0))


class OrbitSettings(Settings):
    tilt = Quantity(
        6,
        bounds=(-30, 30),
        step=0.5,
        unit="degrees",
        label="Tilt",
        doc="How far the orbit is tipped away from edge-on.",
    )
    distance = Quantity(
        4,
        bounds=(3, 10),
        step=0.1,
        unit="star radii",
        label="Distance",
        doc="How far the planet is from the centre of its star.",
    )


def giant_orbit(settings: OrbitSettings) -> Orbit:
    """The orbit of a very large planet, at the distance and tilt in `settings`."""
    return Orbit(settings.distance, settings.tilt, _PUFFED_UP_GIANT)
