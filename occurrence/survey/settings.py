"""Everything that defines a synthetic survey: its universe, its telescope and its analyst."""

import math
from functools import cached_property, lru_cache, partial

import numpy as np

from ..constants import SUN_AT_ONE_DAY
from ..population import LogUniform, Region, Shape, SlopedValley, Valley
from ..population.valley import USUAL_POSITION
from ..settings import Choice, Count, Quantity, SettingError
from ..settings.common import PriorSettings, seed_setting
from .real_sky import REAL_SKY, RealSky
from .stars import MOST_STARS, USUAL_NOISE_SPREAD, USUAL_STAR_RADIUS
from .telescope import FEWEST_TRANSITS, SNR_THRESHOLD, Telescope
from .window import ObservingWindow

HIGHEST_RATE = 5
MOST_TRANSITING = 200_000
"""Every planet that transits is kept in memory. Only a universe of short periods has so many."""

_PERIODS = (0.5, 1000)
_RADII = (0.3, 20)
_NARROWEST = 1.01  # upper limit over lower limit

_period = partial(Quantity, bounds=_PERIODS, unit="d")
_radius = partial(Quantity, bounds=_RADII, unit="R⊕")
# A slider seldom changes the region or the window. Reusing the same objects speeds up the caches
# that take them as keys.
_region, _valley = lru_cache(256)(Region), lru_cache(256)(Valley)
_window = lru_cache(256)(ObservingWindow)


class SurveySettings(PriorSettings):
    """The settings of a simulated survey. The defaults are part of the preset format.

    Planets are counted in the *region*: the part of the universe between `period_min`,
    `period_max`, `radius_min` and `radius_max`. By default these limits are as wide as they can be,
    so the region is the whole universe. Each setting's unit, range and meaning are declared below.
    """

    seed = seed_setting("Picks the universe. The same seed always gives the same planets.")
    noise_ppm = Quantity(
        278,
        bounds=(20, 2000),
        unit="ppm",
        label="Detector noise",
        doc="The scatter of a typical star's brightness, measured over one hour.",
    )
    season_days = Quantity(
        90,
        bounds=(3, 2922),
        unit="d",
        label="Season length",
        doc="How long the stars are watched. By default a detection needs three transits.",
    )
    gap_fraction = Quantity(
        0,
        bounds=(0, 0.9),
        step=0.01,
        label="Gap fraction",
        doc="The share of every cycle in which the telescope is not looking.",
    )
    valley_strength = Quantity(
        0,
        bounds=(0, 1),
        step=0.01,
        label="Radius valley",
        doc="At 0 the true radii are log-uniform. At 1 they form two peaks with a valley between.",
    )
    stars = Count(
        5000,
        bounds=(100, MOST_STARS),
        label="Stars",
        doc="How many stars are searched.",
    )
    rate = Quantity(
        0.6,
        bounds=(0, HIGHEST_RATE),
        step=0.01,
        unit="per star",
        label="True rate",
        doc="The mean number of planets per star in the whole universe.",
    )
    gap_cycle_days = Quantity(
        13.7,
        bounds=(2, 400),
        unit="d",
        label="Gap cycle",
        doc="The time from the start of one gap to the start of the next.",
    )
    valley_radius = Quantity(
        USUAL_POSITION,
        bounds=(1.2, 2.6),
        step=0.01,
        unit="R⊕",
        label="Valley position",
        doc="The radius of the valley's floor at 10 days. Both peaks move with it.",
    )
    valley_slope = Quantity(
        0,
        bounds=(-0.3, 0.3),
        step=0.01,
        label="Valley slope",
        doc="The valley and both peaks lie at radii that go as the period to this power.",
    )
    universe_period_min = _period(
        2, label="Shortest period in the universe", doc="No planet has a shorter period."
    )
    universe_period_max = _period(
        60, label="Longest period in the universe", doc="No planet has a longer period."
    )
    universe_radius_min = _radius(
        0.7, label="Smallest radius in the universe", doc="No planet is smaller."
    )
    universe_radius_max = _radius(
        4, label="Largest radius in the universe", doc="No planet is larger."
    )
    period_min = _period(
        _PERIODS[0],
        label="Shortest period counted",
        doc="The region starts at this period, or at the edge of the universe if that is nearer.",
    )
    period_max = _period(
        _PERIODS[1],
        label="Longest period counted",
        doc="The region ends at this period, or at the edge of the universe if that is nearer.",
    )
    radius_min = _radius(
        _RADII[0],
        label="Smallest radius counted",
        doc="The region starts at this radius, or at the edge of the universe if that is nearer.",
    )
    radius_max = _radius(
        _RADII[1],
        label="Largest radius counted",
        doc="The region ends at this radius, or at the edge of the universe if that is nearer.",
    )
    assumed_shape = Choice(
        "true",
        options={"true": "The true shape", "log-uniform": "Log-uniform"},
        label="Assumed shape",
        doc="The distribution of periods and radii that is assumed in computing the exposure.",
    )
    radius_error = Quantity(
        0,
        bounds=(0, 0.3),
        step=0.01,
        label="Radius error",
        doc="The scatter of a measured radius, in ln R: 0.1 is about 10%.",
    )
    shared_error_fraction = Quantity(
        0.5,
        bounds=(0, 1),
        step=0.05,
        label="Shared error",
        doc="The share of that error's variance that is common to all planets of a star.",
    )
    architecture = Choice(
        "independent",
        options={"independent": "Independent planets", "flat": "Flat systems"},
        label="Architecture",
        doc="In a flat system all planets share one orbital plane, so they transit together.",
    )
    system_size = Count(
        6,
        bounds=(1, 10),
        step=1,
        label="System size",
        doc="The number of planets in each flat system. The other stars have none.",
    )
    transits_needed = Count(
        FEWEST_TRANSITS,
        bounds=(2, 10),
        step=1,
        label="Transits needed",
        doc="The fewest observed transits that make a detection.",
    )
    snr_threshold = Quantity(
        SNR_THRESHOLD,
        bounds=(5, 20),
        step=0.1,
        label="S/N threshold",
        doc="The lowest S/N that makes a detection. False alarms are not simulated.",
    )
    star_radius = Quantity(
        USUAL_STAR_RADIUS,
        bounds=(0.2, 1.5),
        step=0.05,
        unit="R☉",
        label="Star size",
        doc="The radius of the median star. The others are within 26% of it.",
    )
    noise_spread = Quantity(
        USUAL_NOISE_SPREAD,
        bounds=(0, 0.8),
        step=0.05,
        label="Spread of noise",
        doc="How much the noise differs from star to star, in its natural logarithm.",
    )
    population = Choice(
        "made-up",
        options={"made-up": "Made up", "kepler": "As Kepler found them"},
        label="Planets",
        doc="Kepler's are drawn from the population that its catalogue gives, so they forecast a "
        "real mission. The true rate, the valley, the architecture and the universe's limits then "
        "have no effect.",
    )

    def check(self) -> None:
        for axis, unit in (("period", "d"), ("radius", "R⊕")):
            keys = f"{axis}_min", f"{axis}_max"
            for low_key, high_key in ([f"universe_{key}" for key in keys], keys):
                low, high = getattr(self, low_key), getattr(self, high_key)
                if high < low * _NARROWEST:
                    raise SettingError(
                        f"{self.setting(high_key).label} ({high:g} {unit}) must be at least 1% "
                        f"above the {str(self.setting(low_key).label).lower()} ({low:g} {unit}).",
                        high_key,
                        low_key,
                    )
        for axis, unit in (("period", "d"), ("radius", "R⊕")):
            keys = f"{axis}_min", f"{axis}_max"
            low, high = self._counted(axis)
            if high < low * _NARROWEST:
                start, end = getattr(self.universe, axis)
                raise SettingError(
                    f"The region must reach into the universe, whose {axis} runs from {start:g} "
                    f"to {end:g} {unit}.",
                    *keys,
                )
        if not self.real and (transiting := self._roughly_transiting()) > MOST_TRANSITING:
            raise SettingError(
                f"About {round(transiting, -3):,.0f} planets would transit, and the limit is "
                f"{MOST_TRANSITING:,}: use fewer stars, a lower rate or longer periods.",
                "stars",
                "rate",
            )
        if self.flat and self.rate > self.system_size:
            raise SettingError(
                f"Flat systems of {self.system_size} cannot give a true rate of {self.rate:g} "
                "planets per star: lower the rate or enlarge the systems.",
                "system_size",
                "rate",
            )

    @property
    def real(self) -> bool:
        """Whether the planets come from Kepler's learned population."""
        return self.population == "kepler"

    @property
    def flat(self) -> bool:
        """Whether the planets come in flat systems."""
        return self.architecture == "flat" and not self.real

    @cached_property
    def sky(self) -> RealSky | None:
        """The draw of Kepler's population that is this universe's truth, if it is `real`."""
        return RealSky.of_seed(self.seed) if self.real else None

    @property
    def total_rate(self) -> float:
        """The true rate in the whole universe [planets per star]."""
        return self.sky.rate if self.sky else float(self.rate)

    @cached_property
    def universe(self) -> Region:
        """The range of period and radius that holds every planet."""
        if self.real:
            return REAL_SKY
        return _region(
            (self.universe_period_min, self.universe_period_max),
            (self.universe_radius_min, self.universe_radius_max),
        )

    @cached_property
    def region(self) -> Region:
        """The part of the universe in which planets are counted."""
        return _region(self._counted("period"), self._counted("radius"))

    @cached_property
    def shape(self) -> Shape:
        """The true distribution of the planets over period and radius."""
        if self.sky:
            return self.sky
        if self.valley_strength == 0:
            return LogUniform()
        level = _valley(
            limits=self.universe.radius, strength=self.valley_strength, position=self.valley_radius
        )
        if self.valley_slope == 0:
            return level
        return SlopedValley(**vars(level), periods=self.universe.period, slope=self.valley_slope)

    @property
    def analyst_shape(self) -> Shape:
        """The shape that `assumed_shape` names."""
        return self.shape if self.assumed_shape == "true" else LogUniform()

    @cached_property
    def window(self) -> ObservingWindow:
        """The observing window: the season and its gaps."""
        return _window(self.season_days, self.gap_fraction, self.gap_cycle_days)

    @staticmethod
    def limits_of(region: Region | None) -> dict[str, float]:
        """The values of the settings that count planets in `region`, or everywhere for `None`."""
        ends = (*region.period, *region.radius) if region else (*_PERIODS, *_RADII)
        return dict(
            zip(("period_min", "period_max", "radius_min", "radius_max"), ends, strict=True)
        )

    def true_rate_in(self, region: Region) -> float:
        """The true rate [planets per star] in any `region`. No planet lies beyond the universe."""
        whole = np.array([self.universe.period, self.universe.radius])
        inside = np.clip([region.period, region.radius], whole[:, :1], whole[:, 1:])
        if (inside[:, 0] >= inside[:, 1]).any():
            return 0.0
        part, total = (self.shape.cell_weights(*box).item() for box in (inside, whole))
        return float(self.total_rate * (part / total))

    @cached_property
    def telescope(self) -> Telescope:
        """Everything that decides whether a given planet is found."""
        return Telescope(
            self.window,
            self.stars,
            self.noise_ppm,
            self.transits_needed,
            self.snr_threshold,
            self.star_radius,
            self.noise_spread,
        )

    def _roughly_transiting(self) -> float:
        low, high = self.universe_period_min, self.universe_period_max
        fall = 1.5 * (low ** (-2 / 3) - high ** (-2 / 3)) / math.log(high / low)
        return float(self.stars * self.rate * SUN_AT_ONE_DAY * self.star_radius ** (2 / 3) * fall)

    def _counted(self, axis: str) -> tuple[float, float]:
        low, high = getattr(self.universe, axis)
        return max(getattr(self, f"{axis}_min"), low), min(getattr(self, f"{axis}_max"), high)
