"""The last lesson's questions, against the published values."""

import numpy as np
import pytest

from occurrence.errors import InputError
from occurrence.fitting import ETA_EARTH_REGION
from occurrence.kepler import PAPER_BOX, KeplerSettings
from occurrence.lesson_models.kepler_sky import (
    CountUncertainty,
    SkySettings,
    ValleySettings,
    calibrated_rate,
    find_valley,
    fit_paper_box,
    share_outside,
)


@pytest.mark.parametrize("longest", range(30, 101, 10))
def test_the_valley_lies_where_fulton_found_it(longest):
    valley = find_valley(ValleySettings(period_min=0.5, period_max=longest))
    assert 1.5 < valley.lowest < 2 < valley.peak < 3
    assert 1.5 < valley.fit.floor.median < 2


@pytest.mark.parametrize(("mode", "published"), [("none", 0.608), ("full", 0.432)])
def test_the_fit_is_within_the_matching_published_error_bar(mode, published):
    paper = fit_paper_box(SkySettings(reliability=mode))
    theirs = paper.published("likelihood")
    assert theirs.median == published
    assert theirs.low < paper.fit.f0.median < theirs.high


@pytest.mark.parametrize("fpp", [0, 0.16, 0.5])
def test_the_widening_is_that_of_the_full_mixture(fpp):
    doubt = CountUncertainty(calibrated_rate(KeplerSettings(unconfirmed_fpp=fpp)))
    assert doubt.mixture.mean == pytest.approx(doubt.shortcut.mean)
    assert doubt.mixture.sd / doubt.shortcut.sd - 1 == pytest.approx(doubt.widening, rel=0.02)


def test_the_share_outside_the_fitted_box():
    fit = fit_paper_box(SkySettings()).fit

    def part(inner, outer, slope):
        return (np.diff(np.power(inner, slope + 1)) / np.diff(np.power(outer, slope + 1))).item()

    inside = part((237, 400), (237, 860), fit.period_slope.median)
    inside *= part((0.75, 1.5), (0.5, 1.5), fit.radius_slope.median)
    assert share_outside(fit, ETA_EARTH_REGION) == pytest.approx(1 - inside, abs=0.02)
    assert share_outside(fit, PAPER_BOX) == 0


@pytest.mark.parametrize("analyse", [fit_paper_box, calibrated_rate])
def test_an_uncalibrated_region_is_refused(analyse):
    with pytest.raises(InputError, match="region"):
        analyse(KeplerSettings(period_max=600))
