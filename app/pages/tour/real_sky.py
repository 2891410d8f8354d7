"""The last scene: what Kepler found, what is there, and the radius valley."""

from functools import cache

import numpy as np

from occurrence.inference import RadiusHistogram
from occurrence.kepler import KeplerResult, KeplerSettings, analyse_kepler
from occurrence.kepler.valley import VALLEY_PERIODS, kepler_valley, valley_histogram, valley_shape
from occurrence.lesson_models.kepler_dots import kepler_dots
from occurrence.population import Region
from occurrence.population.valley import PIVOT_PERIOD
from occurrence.settings import Settings
from occurrence.solar_system import GIANTS, INNER_PLANETS

from ...plots.animation import Animation, listed
from .scene import Scene, Step

_PLANETS_PER_DOT = 20
_COUNTED = Region(VALLEY_PERIODS, (1, 4))


class RealSky(Scene[KeplerResult]):
    key, title = "kepler", "The real sky"
    steps = (Step("Add the missed planets"), Step("Look closer"))

    def compute(self, settings: Settings) -> KeplerResult:
        return _analysis()

    def animation(self) -> Animation:
        return _real_sky(self.step)


@cache
def _analysis() -> KeplerResult:
    return analyse_kepler(KeplerSettings().with_region(_COUNTED))


@cache
def _real_sky(step: int) -> Animation:
    result = _analysis()
    dots, sizes = kepler_dots(result, _PLANETS_PER_DOT), valley_histogram(result.survey)
    valley, valley_in_words = _valley(sizes) if step == 2 else (None, "")
    known = ~sizes.knows_nothing
    script = {
        "cue": step,
        # Thousandths of a power of ten are finer than a pixel, and short to send.
        "found": listed(1000 * np.log10(dots.found.T)),
        "there": listed(1000 * np.log10(dots.there.T)) if step else [[], []],
        "nearest": listed(dots.nearest) if step == 1 else [],
        "perDot": _PLANETS_PER_DOT,
        "blind": listed(dots.blind_edge, 3),
        "planets": INNER_PLANETS,
        "giants": GIANTS,
        "sizes": listed(np.c_[sizes.edges[:-1], sizes.edges[1:], sizes.rate][known], 4),
        "valley": valley,
    }
    summaries = (
        f"A map of Kepler's {len(dots.found):,} likely planets, by size and by the length of their "
        "year. Most are larger than the Earth, with a shorter year than Mercury's.",
        "With the missed planets added, the map is crowded with small planets on longer orbits. "
        "Mercury, Venus, the Earth and Mars lie where Kepler could not measure.",
        valley_in_words,
    )
    return Animation("kepler", script, summaries[step])


def _valley(sizes: RadiusHistogram) -> tuple[object, str]:
    """The fitted floor as a line across the map, and the same in words."""
    peaks, fit = valley_shape(sizes), kepler_valley(_analysis().survey)
    assert peaks, "the shipped catalogue has a valley"
    assert fit.floor
    periods = np.array(fit.region.period)
    _, floors, _ = fit.line(periods)
    return listed(np.c_[periods, floors], 3), (
        f"Planets are common at {peaks.first_peak:.1f} and {peaks.second_peak:.1f} times the "
        f"Earth's width. The valley between them is at {fit.floor.median:.1f} for a year of "
        f"{PIVOT_PERIOD:g} days, and lower for longer years."
    )
