"""Axes with plain ticks, and limits that seldom move."""

import math
from dataclasses import dataclass

Limits = tuple[float, float]


@dataclass(frozen=True)
class Axis:
    """An axis whose `label` names the quantity and its unit.

    Each of a vertical axis's `landmarks` is a value with a name. It gets a line across the plot,
    and its name stands in the right margin, where it covers no data.
    """

    label: str
    log: bool = False
    whole: bool = False
    landmarks: tuple[tuple[float, str], ...] = ()

    def ticks(self, limits: Limits) -> list[float]:
        """Round values inside `limits`, few enough to be read on a phone."""
        low, high = limits
        return _log_ticks(low, high) if self.log else _linear_ticks(low, high, self.whole)


PERIOD = Axis("Orbital period (days)", log=True)
RADIUS = Axis("Planet radius (R⊕)", log=True)
RATE = Axis("Rate f (planets per star)")


def round_up(value: float, steps: tuple[float, ...] = (1, 1.5, 2, 3, 5, 7.5)) -> float:
    """The next round number at or above `value`, so that small changes leave an axis alone."""
    if value <= 0:
        return 1.0
    decade = 10.0 ** math.floor(math.log10(value))
    return next(step * decade for step in (*steps, 10) if step * decade >= value * (1 - 1e-9))


def padded(limits: Limits, share: float = 0.02) -> Limits:
    """Logarithmic `limits` with a margin, so that markers at the edge stay whole."""
    margin = (limits[1] / limits[0]) ** share
    return limits[0] / margin, limits[1] * margin


def _log_ticks(low: float, high: float) -> list[float]:
    decades = math.log10(high / low)
    steps = (1,) if decades > 3.2 else (1, 2, 5) if decades > 1.1 else (1, 1.5, 2, 3, 4, 5, 7)
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    ticks = [step * 10.0**power for power in powers for step in steps]
    inside = [tick for tick in ticks if low <= tick <= high]
    return inside if len(inside) > 2 else _linear_ticks(low, high, whole=False)


def _linear_ticks(low: float, high: float, whole: bool) -> list[float]:
    step = max(round_up((high - low) / 6.5, (1, 2, 5)), 1 if whole else 0)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    # In floating point 6 × 0.2 is just over 1.2, so that tick would fall off the axis.
    return [float(f"{index * step:.12g}") for index in range(first, last + 1)]
