"""The moving picture of a planet that loses its gas, and the same story as a plot."""

from functools import cache

import numpy as np

from occurrence.lesson_models.evaporation import AGES, PERIODS, Life, gap, neighbours, x_rays

from ...plots.animation import Animation, listed
from ...plots.axes import Axis
from ...plots.marks import Area, Line
from ...plots.palette import Colour
from ...plots.plot import Drawing, Plot

_FIERCEST_WIND = 0.0012  # gas lost between two ages, as a share of the core: it fills the tail


def evaporation(life: Life, plays: int) -> Animation:
    """It starts again whenever the planet or the number of `plays` changes."""
    settings, lost = life.settings, -np.gradient(life.gas)
    script = {
        "cue": f"{settings.period} {settings.core_mass} {plays}",
        "period": settings.period,
        "core": round(life.core_radius, 3),
        "radius": listed(life.radius, 3),
        "gas": listed(life.gas, 5),
        "wind": listed(np.minimum(lost / _FIERCEST_WIND, 1) * (life.gas > 0), 2),
        "rays": listed(np.sqrt([x_rays(age) for age in AGES]), 2),
        **_backdrop(),
    }
    words = "Its neighbours shrink too. Those close in become bare rock, and a valley opens."
    return Animation("evaporation", script, f"{_story(life)} {words}")


@cache
def _backdrop() -> dict[str, object]:
    others = neighbours()
    bare_from = (others.gas > 0).sum(axis=1) / (len(AGES) - 1)
    rows = zip(others.period, bare_from, np.round(100 * others.radius[:, ::3]), strict=True)
    return {
        "ages": listed(AGES[[0, -1]]),
        "periods": PERIODS,
        "others": [[round(a, 2), round(b, 2), *map(int, radii)] for a, b, radii in rows],
        "valley": listed(gap(), 2),
    }


def _story(life: Life) -> str:
    end = "as bare rock" if life.stripped else "with some of its gas"
    return f"The planet shrinks from {life.radius[0]:.1f} to {life.radius[-1]:.1f} R⊕, {end}."


class LifePlot(Plot):
    title = "This planet's radius as it ages"
    x, y = Axis("Age (millions of years)", log=True), Axis("R⊕", whole=True)

    def __init__(self) -> None:
        self.marks = {
            "gas": Area(Colour.BLUE, "Gas", alpha=0.35),
            "core": Area(Colour.ORANGE, "Rock", alpha=0.55),
            "before": Line(Colour.MUTED, "Before", dashed=True),
        }

    def update(self, life: Life, before: Life | None) -> Drawing:
        core = np.full(len(AGES), life.core_radius)
        layers = {
            "gas": {"x": AGES, "y1": core, "y2": life.radius},
            "core": {"x": AGES, "y1": 0 * core, "y2": core},
        }
        if before:
            layers["before"] = {"x": AGES, "y": before.radius}
        return Drawing(self, layers, (AGES[0], AGES[-1]), (0, 4.4), _story(life))


LIFE = LifePlot()
