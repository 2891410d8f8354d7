import numpy as np
import pytest

from occurrence.lesson_models.hosts import host_shares, share_with_any
from occurrence.survey import SurveySettings, run_survey


def test_at_the_usual_rate_45_per_cent_of_stars_have_planets_and_33_have_one():
    none, one = host_shares(SurveySettings(), 1)
    assert (1 - none, one) == pytest.approx((0.4512, 0.3293), abs=1e-4)


@pytest.mark.parametrize("architecture", ["independent", "flat"])
@pytest.mark.parametrize("changes", [{}, {"rate": 0}, {"rate": 2.5}, {"period_max": 10}])
def test_the_shares_are_those_of_a_simulated_universe(architecture, changes):
    settings = SurveySettings(stars=40_000, architecture=architecture, **changes)
    counted = np.bincount(run_survey(settings).planets_per_star, minlength=21) / settings.stars
    assert host_shares(settings, 20) == pytest.approx(counted, abs=0.01)
    assert share_with_any(settings) == pytest.approx(counted[1:].sum(), abs=0.01)
    assert host_shares(settings, 20).sum() == pytest.approx(1)
