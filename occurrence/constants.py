"""The IAU 2015 nominal Sun and Earth, in the forms that transits need."""

import math

_SOLAR_RADIUS_KM = 695_700
_EARTH_RADIUS_KM = 6378.1  # equatorial
_SOLAR_GM = 1.3271244e11  # km³/s²
_EARTH_GM = 3.986004e5
_AU_KM = 149_597_870.7

SOLAR_RADIUS = _SOLAR_RADIUS_KM / _EARTH_RADIUS_KM
"""[Earth radii]"""

YEAR = 2 * math.pi * math.sqrt(_AU_KM**3 / _SOLAR_GM) / 86_400
"""The period [d] of an orbit of 1 au around the Sun."""

EARTH_AMPLITUDE = 1000 * _EARTH_GM / math.sqrt(_SOLAR_GM * _AU_KM)
"""The speed [m/s] that one Earth mass on that orbit gives the Sun."""

SUN_AT_ONE_DAY = _SOLAR_RADIUS_KM / (_SOLAR_GM * (86_400 / (2 * math.pi)) ** 2) ** (1 / 3)
"""R★/a for an orbit of one day around the Sun, by Kepler's third law."""
