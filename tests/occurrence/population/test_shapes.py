"""The contract that every shape keeps, and what is special about the valley."""

import numpy as np
import pytest
from scipy import integrate, stats

from occurrence.errors import InputError
from occurrence.inference import SelectionMap, exposure
from occurrence.population import (
    BrokenPowerLaw,
    LogUniform,
    RadiusQuantiles,
    Region,
    Shape,
    SlopedValley,
    Valley,
    log_centres,
    log_edges,
)
from occurrence.population.power_law import PowerLaw
from occurrence.survey.real_sky import RealSky

RADII = (0.7, 4.0)
SHAPES = [
    LogUniform(),
    BrokenPowerLaw(
        period_break=10,
        period_slope_below=0.4,
        period_slope_above=-1,
        radius_break=2.7,
        radius_slope_below=-1,
        radius_slope_above=-6,
    ),
    Valley(limits=RADII),
    Valley(limits=RADII, strength=0.3, position=2.4),
    SlopedValley(limits=RADII, strength=0.8, periods=(2, 60), slope=-0.2),
    PowerLaw(radius_slope=-1, period_slope=-1),
    PowerLaw(radius_slope=2.5, period_slope=-3),
]


def test_every_kind_of_shape_is_put_to_the_contract():
    ours = {
        kind
        for kind in [*Shape.__subclasses__(), SlopedValley]
        if kind.__module__.startswith("occurrence.")
    }
    # Kepler's population has no value outside its own region, and is tested with the missions.
    assert ours == {RealSky, *map(type, SHAPES)}


@pytest.mark.parametrize("shape", SHAPES, ids=repr)
class TestContract:
    @pytest.mark.parametrize("limits", [RADII, (0.3, 0.31), (15, 20), (0.3, 1000)])
    def test_shares_sum_to_one_and_add_up_when_cells_merge(self, shape, limits):
        edges = log_edges(limits, 60)
        for shares in (shape.period_shares, shape.radius_shares):
            assert (shares(edges) >= 0).all()
            assert shares(edges).sum() == pytest.approx(1)
            assert shares(edges).reshape(-1, 5).sum(axis=1) == pytest.approx(shares(edges[::5]))

    def test_weights_do_not_depend_on_the_other_cells(self, shape):
        edges = log_edges(RADII, 10)
        for weights in (shape.period_weights, shape.radius_weights):
            assert weights(edges[3:6]) == pytest.approx(weights(edges)[3:5])

    def test_an_even_selection_is_its_own_exposure(self, shape):
        even = SelectionMap.of(lambda p, r: np.full((len(p), len(r)), 7.0), Region((2, 60), RADII))
        assert exposure(even, shape) == pytest.approx(7)

    def test_quantiles_invert_the_shares_even_in_the_tails(self, shape):
        edges = log_edges(RADII, 200)
        below = np.cumsum(shape.radius_shares(edges))[:-1]
        quantiles = RadiusQuantiles.of(shape, RADII)
        assert quantiles.radii(below) == pytest.approx(edges[1:-1], rel=3e-4)
        assert quantiles.shares(quantiles.radii(below)) == pytest.approx(below, abs=1e-13)

    def test_it_can_key_a_cache(self, shape):
        assert {shape: 1}[type(shape)(**vars(shape))] == 1


def test_log_uniform_puts_half_of_1_to_100_days_under_10():
    assert LogUniform().period_shares(np.array([1, 10, 100])) == pytest.approx([0.5, 0.5])


def test_the_valley_is_a_blend_of_log_uniform_and_two_log_normals():
    def peaks(r):
        return 0.4 * stats.lognorm.pdf(r, 0.15, scale=1.3) + 0.6 * stats.lognorm.pdf(
            r, 0.17, scale=2.4
        )

    edges = log_edges(RADII, 5)
    peaked = np.array([integrate.quad(peaks, *edges[i : i + 2])[0] for i in range(5)])
    blend = 0.25 / 5 + 0.75 * peaked / peaked.sum()
    assert Valley(limits=RADII, strength=0.75).radius_shares(edges) == pytest.approx(blend)


@pytest.mark.parametrize("position", [1.2, 1.72, 2.6])
def test_the_floor_of_the_valley_lies_at_its_position(position):
    edges = log_edges((position / 1.2, position * 1.2), 400)
    shares = Valley(limits=RADII, position=position).radius_shares(edges)
    assert log_centres(edges)[shares.argmin()] == pytest.approx(position, rel=0.003)


@pytest.mark.parametrize(
    "bad", [{"strength": 1.1}, {"position": 0}, {"limits": (4, 1)}, {"limits": (1e8, 1e9)}]
)
def test_an_impossible_valley_is_refused(bad):
    with pytest.raises(InputError, match="valley"):
        Valley(**{"limits": RADII, **bad})
