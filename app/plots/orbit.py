"""A planet's orbit around its star, as we would see it."""

import numpy as np

from occurrence.digits import format_number
from occurrence.lesson_models.orbit import Orbit
from occurrence.survey import SurveyResult

from .animation import Animation, listed

_PHASES = np.linspace(0, 1, 241)


def orbit_script(orbit: Orbit) -> dict[str, object]:
    """One lap in equal steps of time. The `dip` is 1 when the whole planet covers the star."""
    right, below, _ = orbit.position(_PHASES)
    return {
        "x": listed(right, 3),
        "y": listed(below, 3),
        "dip": listed(orbit.blocked(_PHASES) / orbit.size**2, 2),
        "distance": orbit.distance,
        "size": orbit.size,
        "tilt": orbit.tilt,
        "widest": orbit.widest_tilt,
    }


def transit_sketch(orbit: Orbit) -> Animation:
    """One transit, over its trace of brightness."""
    return Animation(
        "sketch",
        {"eased": orbit_script(orbit)},
        "A planet passes in front of its star, and the star's brightness dips for as long as "
        "that lasts.",
    )


def planet_orbit(result: SurveyResult, planet: int) -> Animation:
    """One of a survey's planets, to scale."""
    return _to_scale(Orbit.of(result.select([planet]).planets, result.settings.star_radius))


def _to_scale(orbit: Orbit) -> Animation:
    crosses = orbit.impact < 1
    script = {
        "cue": orbit.distance,
        "orbit": orbit_script(orbit),
        "caption": "Crosses its star" if crosses else "Misses its star",
    }
    return Animation(
        "planet",
        script,
        f"The orbit is tilted {format_number(orbit.tilt, 2)}° from edge-on, so the planet "
        f"{'crosses' if crosses else 'never crosses'} its star.",
    )
