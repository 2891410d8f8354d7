import numpy as np
import pytest
from astropy import constants
from obvious import orbit as obvious

from occurrence.lesson_models.orbit import Orbit
from occurrence.solar_system import EARTH, JUPITER
from occurrence.survey import Fate, SurveySettings, light_curve, run_survey


@pytest.mark.parametrize("tilt", [0, 6, -13, 15.5, 30])
def test_the_position_and_the_dip_are_those_of_a_pixel_count(tilt):
    orbit, phases = Orbit(4, tilt, 0.16), np.r_[0, 0.02, 0.3, np.linspace(0.45, 0.55, 11)]
    places = np.array([obvious.position(4, tilt, phase) for phase in phases])
    assert np.transpose(orbit.position(phases)) == pytest.approx(places, abs=1e-9)
    counted = [obvious.blocked(4, tilt, 0.16, phase) for phase in phases]
    assert orbit.blocked(phases) == pytest.approx(counted, abs=3e-5)
    assert orbit.dims == any(counted)


@pytest.mark.parametrize("distance", [3, 10])
def test_the_chance_is_the_share_of_random_orbits_that_dim_the_star(distance):
    poles = np.random.default_rng(1).normal(size=(4000, 3))
    tilts = np.degrees(np.arcsin(poles[:, 2] / np.linalg.norm(poles, axis=1)))
    dims = [Orbit(distance, tilt, 0.16).blocked(np.array(0.5)) > 0 for tilt in tilts]
    assert Orbit(distance, 0, 0.16).chance == pytest.approx(np.mean(dims), abs=0.02)


def test_the_earth_and_jupiter_have_their_known_proportions():
    earth = Orbit.around_the_sun(EARTH.period, EARTH.radius)
    assert earth.distance == pytest.approx(float(constants.au / constants.R_sun), rel=1e-3)
    assert earth.period == pytest.approx(365.25)
    jupiter = Orbit.around_the_sun(JUPITER.period, JUPITER.radius)
    assert jupiter.size == pytest.approx(float(constants.R_jup / constants.R_sun), rel=1e-3)
    assert jupiter.distance / earth.distance == pytest.approx(5.20, abs=0.01)


def test_a_surveys_planet_is_drawn_as_its_fate_and_light_curve_have_it():
    result = run_survey(SurveySettings())
    for index in range(300):
        planet = result.select([index]).planets
        orbit = Orbit.of(planet, 0.95)
        assert orbit.impact == pytest.approx(planet.impact[0])
        assert (orbit.impact > 1) == (result.fates[index] == Fate.NEVER_TRANSITS)
        if orbit.impact < 0.9:
            depth = light_curve(result, index).depth_ppm
            assert 1e6 * orbit.blocked(np.array(0.5)) == pytest.approx(depth, rel=1e-3)
