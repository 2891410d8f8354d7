"""A set of planets, together with the outcome of the search for each."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Integers
from .detection import Fate, search
from .planets import Planets
from .settings import SurveySettings


@dataclass(frozen=True, eq=False)
class Findings:
    """The outcome of the search, with an entry in each array for each of `planets`."""

    planets: Planets
    in_region: Bools
    """Whether the planet's true period and true radius lie in the region."""
    fates: NDArray[np.int8]
    """Each planet's `Fate`."""
    observed_transits: NDArray[np.int16]
    snr: Floats
    """The measured S/N, which is 0 where no transit was observed."""

    @classmethod
    def of(cls, planets: Planets, settings: SurveySettings) -> Self:
        """Search `planets` with the telescope of `settings`."""
        transiting = np.flatnonzero(planets.impact < 1)
        in_region = settings.region.contains(planets.period, planets.radius)
        if len(transiting) == len(planets):
            found = search(planets, settings.telescope)
            return cls(planets, in_region, found.fates, found.transits.astype(np.int16), found.snr)
        outcomes = cls.of(planets[transiting], settings)
        fates = np.full(len(planets), Fate.NEVER_TRANSITS.value, dtype=np.int8)
        transits, snr = np.zeros(len(planets), dtype=np.int16), np.zeros(len(planets))
        fates[transiting] = outcomes.fates
        transits[transiting] = outcomes.observed_transits
        snr[transiting] = outcomes.snr
        return cls(planets, in_region, fates, transits, snr)

    @property
    def counted(self) -> Bools:
        """Which planets were detected in the region."""
        counted: Bools = (self.fates == Fate.DETECTED.value) & self.in_region
        return counted

    def __len__(self) -> int:
        return len(self.fates)

    def __getitem__(self, chosen: Integers | Bools | slice) -> Self:
        return type(self)(**{name: values[chosen] for name, values in vars(self).items()})
