"""A young star's X-rays strip the gas from some of its planets, and so carve the radius valley.

The star is like the Sun. A planet's size follows Lopez & Fortney 2014. Its gas escapes at the
energy-limited rate, dM/dt = η π R³ F / (G M), where F is the flux of X-rays and ultraviolet light.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from ..arrays import Floats
from ..population import log_uniform_quantiles
from ..settings import Quantity, Settings

AGES = np.geomspace(10, 5000, 49)
"""The times at which a history is given [Myr]."""

PERIODS = (2.0, 100.0)
"""The orbits of the `neighbours` [d]."""

BIRTH_GAS = 0.02
"""The gas that the lesson's own planet is born with, as a share of its core's mass."""

_BRIGHT_YOUTH = 100.0  # Myr; after it the X-rays fade as age^−1.5, and the gas starts to cool
_EFFICIENCY, _YOUNG_FLUX = 0.1, 10**-3.5 * 1361  # η, and F at 1 au [W/m²]
_EARTH_RADIUS, _EARTH_MASS, _GRAVITY, _MYR = 6.371e6, 5.972e24, 6.674e-11, 3.156e13  # SI
_LOSS = _EFFICIENCY * np.pi * _EARTH_RADIUS**3 * _YOUNG_FLUX / (_GRAVITY * _EARTH_MASS**2) * _MYR
_EARTH_SCALE_HEIGHT = 0.016  # Earth radii: of hydrogen and helium, at 279 K and 1 g
_TRACE = 1e-4
_STEPS_PER_AGE = 3
_NEIGHBOURS = 360


class EvaporationSettings(Settings):
    period = Quantity(
        4,
        bounds=(2.5, 80),
        unit="d",
        label="Period",
        doc="A shorter period means a smaller orbit, and fiercer starlight.",
    )
    core_mass = Quantity(
        5,
        bounds=(2, 12),
        step=0.5,
        unit="M⊕",
        label="Core mass",
        doc="The mass of the rock. A heavier core holds on to its gas more tightly.",
    )


@dataclass(frozen=True, eq=False)
class Histories:
    """Planets by row, and `AGES` by column: their `gas`, and their `radius` [Earth radii].

    The gas is a share of the core's mass. Each planet has one `period` [d] and `core_radius`.
    """

    period: Floats
    core_radius: Floats
    gas: Floats
    radius: Floats


@dataclass(frozen=True, eq=False)
class Life:
    """One planet's `gas`, as a share of its core's mass, and `radius` [Earth radii] at `AGES`."""

    settings: EvaporationSettings
    core_radius: float
    gas: Floats
    radius: Floats

    @property
    def stripped(self) -> bool:
        """Whether it ends as bare rock."""
        return bool(self.gas[-1] == 0)

    @property
    def stripped_at(self) -> float | None:
        """The first of the `AGES` at which it has no gas [Myr]."""
        return float(AGES[np.argmin(self.gas)]) if self.stripped else None


def x_rays(age: float) -> float:
    """The star's X-ray brightness at `age` [Myr], as a share of that in its youth."""
    return float((max(age, _BRIGHT_YOUTH) / _BRIGHT_YOUTH) ** -1.5)


def life_of(settings: EvaporationSettings) -> Life:
    """Follow the planet that `settings` describe, from its birth with `BIRTH_GAS`."""
    each = _evolve(*np.array([[settings.period], [settings.core_mass], [BIRTH_GAS]], dtype=float))
    return Life(settings, float(each.core_radius[0]), each.gas[0], each.radius[0])


@cache
def neighbours() -> Histories:
    """A few hundred planets, all born with gas. No valley is put in."""
    random = np.random.default_rng(0)
    period = log_uniform_quantiles(PERIODS, random.random(_NEIGHBOURS))
    core_mass = 4.5 * np.exp(0.5 * random.standard_normal(_NEIGHBOURS))
    gas = log_uniform_quantiles((0.01, 0.05), random.random(_NEIGHBOURS))
    return _evolve(period, core_mass, gas)


def gap() -> Floats:
    """The corners of the valley in this model, as rows of period [d] and radius [Earth radii].

    Its lower edge is the largest core that loses `BIRTH_GAS`. Its upper edge is the planet whose
    core is a third heavier. The corners run anticlockwise from the lower left.
    """
    ends, masses = np.array([2.0, 25.0]), np.geomspace(1, 16, 80)
    trials = _evolve(ends.repeat(len(masses)), np.tile(masses, 2), np.array(BIRTH_GAS))
    bare = (trials.gas[:, -1] == 0).reshape(2, -1)
    heaviest = np.where(bare, masses, 0).max(axis=1)
    upper = _evolve(ends, heaviest * 4 / 3, np.array(BIRTH_GAS)).radius[:, -1]
    return np.c_[np.r_[ends, ends[::-1]], np.r_[heaviest**0.25, upper[::-1]]]


def _evolve(period: Floats, core_mass: Floats, gas: Floats) -> Histories:
    light, core = (period / 365.25) ** (-4 / 3), core_mass**0.25  # relative to the Earth's
    thickness = 2.06 * core_mass**-0.21 * light**0.044
    # A clear outer layer, nine scale heights thick, lasts until nearly all the gas has gone.
    outer = 9 * _EARTH_SCALE_HEIGHT * light**0.25 * core**2 / core_mass

    def radius(gas: Floats, age: float) -> Floats:
        cooling = (max(age, _BRIGHT_YOUTH) / 5000) ** -0.11
        left = np.maximum(gas, 0)
        envelope = thickness * (left / 0.05) ** 0.59 * cooling
        return np.asarray(core + envelope + outer * np.tanh(left / _TRACE))

    def loss(gas: Floats, age: float) -> Floats:
        return np.asarray(_LOSS * light * x_rays(age) * radius(gas, age) ** 3 / core_mass**2)

    history = [np.broadcast_to(gas, core.shape)]
    times = np.geomspace(AGES[0], AGES[-1], (len(AGES) - 1) * _STEPS_PER_AGE + 1)
    for start, end in pairwise(times.tolist()):
        halfway = gas - (end - start) / 2 * loss(gas, start)
        gas = np.maximum(gas - (end - start) * loss(halfway, (start + end) / 2), 0)
        history.append(gas)
    kept = history[::_STEPS_PER_AGE]
    radii = [radius(each, age) for each, age in zip(kept, AGES.tolist(), strict=True)]
    return Histories(period, core, np.array(kept).T, np.array(radii).T)
