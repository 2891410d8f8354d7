"""The first three scenes: the three ways in which one planet can be missed."""

import math

import numpy as np

from occurrence.digits import format_count, format_number
from occurrence.lesson_models.orbit import Orbit, OrbitSettings, giant_orbit
from occurrence.lesson_models.stacking import ORBIT_HOURS, ORBITS, Stacking, StackingSettings
from occurrence.lesson_models.watching import (
    PERIOD_DAYS,
    SPAN_DAYS,
    Watching,
    WatchingSettings,
    watch,
)
from occurrence.solar_system import EARTH, JUPITER
from occurrence.survey import FEWEST_TRANSITS

from ...plots.animation import Animation, listed
from ...plots.orbit import orbit_script
from .scene import Scene, Step

_SECONDS_FOR_A_DAY = 3.6
_HIDDEN_HOUR = 33.0  # the dip that is to be spotted is not where the first one was
_STACKS = np.unique(np.geomspace(1, ORBITS, 22).round().astype(int)).tolist()


class Tilt(Scene[Orbit]):
    key, title = "tilt", "A planet gives itself away"
    start, loops = OrbitSettings(), True
    last_controls = ("tilt", "distance")
    steps = (
        Step("Tilt it for me", {"tilt": 24}, ("tilt",), lambda scene: not scene.result.dims),
        Step(
            "Move it out for me",
            {"tilt": 3, "distance": 10},
            last_controls,
            lambda scene: scene.settings.distance >= 8,
        ),
    )
    earth = Orbit.around_the_sun(EARTH.period, EARTH.radius)

    def compute(self, settings: OrbitSettings) -> Orbit:
        return giant_orbit(settings)

    def animation(self) -> Animation:
        orbit = self.result
        odds = f"1 in {1 / orbit.chance:.0f}"
        script = {
            "eased": orbit_script(orbit),
            "lap": _SECONDS_FOR_A_DAY * orbit.period,
            "dims": orbit.dims,
            "odds": f"chance of a dip: {odds}",
        }
        seen = "crosses the star, whose brightness dips" if orbit.dims else "misses the star"
        return Animation(
            "tilt",
            script,
            f"The orbit is tilted {abs(orbit.tilt):g} degrees, and the planet {seen}. At this "
            f"distance, tilts up to {orbit.widest_tilt:.0f} degrees give a dip. For a random tilt, "
            f"the chance of that is about {odds}.",
        )


class Noise(Scene[StackingSettings]):
    key, title = "noise", "Small planets hide in the noise"
    start = StackingSettings()
    last_controls = ("radius", "noise")
    steps = (
        Step("Shrink it for me", {"radius": 1}, ("radius",), lambda it: it.settings.radius == 1),
        Step(
            "Add noise for me", {"noise": 100}, last_controls, lambda it: it.settings.noise >= 100
        ),
        Step(f"Stack {ORBITS} orbits", controls=(*last_controls, "guess")),
    )
    jupiter, earth = Stacking(JUPITER.radius, 0), Stacking(EARTH.radius, 0)
    orbits = ORBITS

    def compute(self, settings: StackingSettings) -> StackingSettings:
        return settings

    @property
    def guessed(self) -> bool:
        return bool(self.settings.guess != self.start.guess)

    @property
    def star(self) -> Stacking:
        middle = _HIDDEN_HOUR if self.step >= 2 else ORBIT_HOURS / 2
        return Stacking(self.settings.radius, self.settings.noise, middle)

    def animation(self) -> Animation:
        star, guessing = self.star, self.step == 2
        stacks = _STACKS if self.finished else [1]
        frames = [self._frame(star, orbits) for orbits in stacks]
        script = {
            "cue": self.finished,
            "hours": ORBIT_HOURS,
            "orbits": stacks,
            "eased": {"size": star.orbit.size, "first": frames[0]},
            "later": frames[1:],
            "name": {EARTH.radius: "Earth", JUPITER.radius: "Jupiter"}.get(star.radius),
            "guess": self.settings.guess if guessing or self.guessed else None,
            "dip": None if guessing else [star.middle, star.duration_hours],
        }
        dip = f"a dip of {format_number(star.depth_ppm, 2)} parts in a million"
        wobble = format_number(star.scatter(stacks[-1]), 2)
        return Animation(
            "noise",
            script,
            f"The star's brightness over {format_count(stacks[-1], 'orbit')} has {dip} "
            f"{'somewhere' if guessing else f'at hour {star.middle:g}'}. "
            f"Each point wobbles by about {wobble} parts in a million.",
        )

    def _frame(self, star: Stacking, orbits: int) -> dict[str, object]:
        """Without noise the scale stays that of Jupiter's dip, so the dip is seen to shrink."""
        reach = 1.15 * star.depth_ppm + 3.2 * star.scatter(orbits) + 40
        if not (star.noise_ppm or self.finished):
            reach = 1.15 * self.jupiter.depth_ppm
        above = max(0.15 * reach, 3.2 * star.scatter(orbits))
        return {"flux": listed(star.mean_of(orbits)), "zoom": [math.log(reach), above / reach]}


class Season(Scene[Watching]):
    key, title = "season", "We have to be looking"
    start, loops = WatchingSettings(), True
    last_controls = ("season", "breaks", "start")
    steps = (
        Step("Shorten it for me", {"season": 110}, ("season",), lambda it: not it.result.found),
        Step(
            "Add breaks for me",
            {"season": 180, "breaks": 40},
            ("season", "breaks"),
            lambda scene: len(scene.result.in_gaps) > 0,
        ),
        Step(
            "Slide it for me",
            {"start": 45},
            last_controls,
            lambda scene: abs(scene.settings.start - scene.start.start) >= 20,
        ),
    )
    period, needed = PERIOD_DAYS, FEWEST_TRANSITS
    _lap = orbit_script(giant_orbit(OrbitSettings(distance=5, tilt=6)))

    def compute(self, settings: WatchingSettings) -> Watching:
        return watch(settings)

    def animation(self) -> Animation:
        result, start = self.result, self.settings.start
        seen = format_count(len(result.seen), "dip")
        verdict = f"{seen} seen: the planet is {'found' if result.found else 'missed'}"
        script = {
            "orbit": self._lap,
            "period": PERIOD_DAYS,
            "span": SPAN_DAYS,
            "eased": {"start": start, "season": self.settings.season},
            "gaps": listed(result.gaps - start, 2),
            "seen": listed(result.seen),
            "inGaps": listed(result.in_gaps),
            "unwatched": listed(result.out_of_season),
            "found": result.found,
            "verdict": verdict,
        }
        return Animation(
            "season",
            script,
            f"The telescope watches from day {start:g} to day {start + self.settings.season:g}. "
            f"Breaks hide {format_count(len(result.in_gaps), 'dip')}. {verdict}.",
        )
