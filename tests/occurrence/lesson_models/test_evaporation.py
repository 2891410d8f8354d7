import numpy as np
import pytest
from obvious.evaporation import final_state

from occurrence.lesson_models.evaporation import EvaporationSettings, gap, life_of, neighbours


@pytest.mark.parametrize("period", [2.5, 4, 12, 80])
@pytest.mark.parametrize("mass", [2, 5, 12])
def test_a_planet_ends_as_a_plain_integration_says(period, mass):
    life = life_of(EvaporationSettings(period=period, core_mass=mass))
    gas, radius = final_state(period, mass)
    assert life.gas[-1] == pytest.approx(gas, abs=2e-4)
    assert life.radius[-1] == pytest.approx(radius, rel=0.01)
    assert life.stripped == (gas == 0)


def test_a_valley_that_falls_with_period_opens_where_none_was():
    planets, ((near, low), (far, lower), (_, high), (_, higher)) = neighbours(), gap()
    assert lower < low and high < higher
    close = planets.period < far
    along = np.log(planets.period[close] / near) / np.log(far / near)
    bottom, top = low * (lower / low) ** along, higher * (high / higher) ** along
    birth, height = np.log(planets.radius[close][:, [0, -1]].T / bottom) / np.log(top / bottom)
    assert birth.min() > 1
    below, inside, above = np.histogram(height, (-1, 0, 1, 2))[0]
    assert inside < 0.6 * min(below, above)
