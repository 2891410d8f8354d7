"""The Sun's planets on a map of period and radius, to give its axes a familiar scale."""

from dataclasses import replace
from functools import lru_cache
from operator import attrgetter

from occurrence.population import RADIUS_AXIS, SizeAxis
from occurrence.solar_system import EARTH, GIANTS, MARS, MERCURY

from .axes import RADIUS, Limits
from .marks import Labels, Mark, Points
from .palette import Colour
from .plot import Columns

_MARKED = (MERCURY, EARTH, MARS)  # the name of Venus would run into the Earth's

LANDMARK_MARKS: dict[str, Mark] = {
    "solar system": Points(Colour.INK, marker="diamond", size=10),
    "solar system names": Labels(
        Colour.INK, align="right", offset=(-7, 0), bold=True, backed=True, size=11
    ),
}


def familiar_sizes(axis: SizeAxis) -> tuple[tuple[float, str], ...]:
    """The radii or masses of the Earth and the giants, as the landmarks of an `Axis`."""
    return tuple((getattr(planet, axis.name), planet.name) for planet in (EARTH, *GIANTS))


MAP_RADIUS = replace(RADIUS, landmarks=familiar_sizes(RADIUS_AXIS))


@lru_cache(maxsize=64)
def landmark_layers(
    periods: Limits, radii: Limits, axis: SizeAxis = RADIUS_AXIS
) -> dict[str, Columns]:
    """A point and a name for each of the inner planets that lies on the map."""
    (left, right), (bottom, top) = periods, radii
    size = attrgetter(axis.name)
    inside = [p for p in _MARKED if left < p.period < right and bottom < size(p) < top]
    if not inside:
        return {}
    places = {"x": [p.period for p in inside], "y": [size(p) for p in inside]}
    names = [planet.name for planet in inside]
    return {"solar system": places, "solar system names": {**places, "text": names}}
