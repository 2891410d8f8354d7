import numpy as np
import pytest

from occurrence.errors import InputError
from occurrence.inference import SelectionMap, exposure
from occurrence.population import Region, Valley, log_centres

REGION = Region((2, 60), (0.7, 4))
SLOPED = SelectionMap.of(lambda period, radius: np.outer(100 / period, radius**2), REGION)


def test_the_exposure_matches_a_closed_form():
    over_periods = 100 * (1 / 2 - 1 / 60) / np.log(30)
    over_radii = (4**2 - 0.7**2) / 2 / np.log(4 / 0.7)
    assert exposure(SLOPED) == pytest.approx(over_periods * over_radii, rel=3e-4)
    assert SLOPED.region == REGION


def test_the_shape_weights_the_cells():
    halves = SelectionMap([1, 2], [0.7, 1.72, 4], [[10, 100]])
    valley = Valley(limits=(0.7, 4))
    assert exposure(halves, valley) == pytest.approx(0.4 * 10 + 0.6 * 100, rel=0.01)
    assert halves.cell_exposures(valley).sum() == exposure(halves, valley) > exposure(halves)


def test_a_contour_follows_its_level_and_is_absent_outside_the_map():
    exact = np.sqrt(30 * log_centres(SLOPED.period_edges) / 100)
    centres = log_centres(SLOPED.radius_edges)
    inside = (centres[0] < exact) & (exact < centres[-1])
    contour = SLOPED.contour(30)
    assert 0 < inside.sum() < len(inside)
    assert contour[inside] == pytest.approx(exact[inside], rel=1e-3)
    assert np.isnan(contour[~inside]).all()


def test_one_radius_cell_has_no_contour():
    assert np.isnan(SelectionMap([1, 2], [1, 2], [[5]]).contour(9)).all()


@pytest.mark.parametrize("edges", [[1], [2, 1], [0, 1], [1, np.inf], [1, np.nan], [[1, 2]]])
def test_bad_edges_are_refused(edges):
    with pytest.raises(InputError, match="radius edges"):
        SelectionMap([1, 2], edges, [[1]])


@pytest.mark.parametrize(
    ("values", "cause"),
    [([[1], [1]], "shape"), ([[1, -1]], "0 or more"), ([[1, np.nan]], "finite")],
)
def test_bad_values_are_refused(values, cause):
    with pytest.raises(InputError, match=cause):
        SelectionMap([1, 2], [1, 2, 3], values)


def test_the_parts_of_a_map_add_up_to_it():
    whole = SelectionMap([1, 2, 4, 8], [1, 3, 9], [[1, 2], [3, 4], [5, 6]])
    for cut in (1.5, 2, 7):
        short, long = (whole.within(Region(part, (1, 9))) for part in ((1, cut), (cut, 8)))
        share = np.log(cut) / np.log(8)
        assert share * exposure(short) + (1 - share) * exposure(long) == pytest.approx(3.5)
    assert exposure(whole.within(Region((2.5, 3), (4, 5)))) == pytest.approx(4)
    with pytest.raises(InputError, match="radius range, 1 to 10, reaches beyond"):
        whole.within(Region((1, 8), (1, 10)))


def test_several_contours_at_once_are_those_of_each_level():
    levels = [3, 30, 1e9]
    np.testing.assert_array_equal(SLOPED.contour(levels), [SLOPED.contour(each) for each in levels])
