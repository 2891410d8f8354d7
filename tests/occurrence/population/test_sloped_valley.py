import numpy as np
import pytest
from obvious.averages import Average
from scipy import stats

from occurrence.population import SlopedValley, log_centres, log_edges
from occurrence.survey import SurveySettings, expectation, run_survey

SLOPED = SurveySettings(stars=20_000, rate=2, valley_strength=0.9, valley_slope=-0.25)


@pytest.mark.parametrize("period", [2.5, 10, 50])
def test_the_floor_follows_the_power_law(period):
    shape, edges = (
        SlopedValley(limits=(0.7, 4), periods=(2, 60), slope=-0.2),
        log_edges((1, 3), 800),
    )
    (weights,) = shape.cell_weights(period * np.array([0.999, 1.001]), edges)
    (dip,) = np.flatnonzero((weights[1:-1] < weights[:-2]) & (weights[1:-1] < weights[2:]))
    assert log_centres(edges)[dip + 1] == pytest.approx(1.72 * (period / 10) ** -0.2, rel=0.004)


def test_the_planets_are_drawn_from_the_shape_and_keep_their_orbits():
    planets, level = run_survey(SLOPED).planets, run_survey(SLOPED.but(valley_slope=0)).planets
    assert np.array_equal(planets.period, level.period)
    edges = log_edges((2, 60), 8), log_edges((0.7, 4), 16)
    expected = len(planets) * SLOPED.shape.cell_shares(*edges).ravel()
    for each, fits in ((planets, True), (level, False)):
        counts = np.histogram2d(each.period, each.radius, edges)[0].ravel()
        assert (stats.chisquare(counts, expected).pvalue > 0.001) == fits


@pytest.mark.parametrize("region", [{}, {"period_min": 15, "radius_max": 1.8}, {"radius_min": 2.5}])
def test_the_averages_are_those_of_a_plain_sum_and_of_the_planets(region):
    settings = SLOPED.but(**region)
    ours, plain, drawn = expectation(settings), Average(settings), run_survey(settings)
    assert (ours.true_rate, ours.exposure) == pytest.approx(
        (plain.true_rate, plain.exposure), rel=0.04
    )
    for fate, mean in ours.expected_fate_counts.items():
        assert abs(drawn.fate_counts[fate] - mean) <= 4 * np.sqrt(mean) + 1e-6, fate
