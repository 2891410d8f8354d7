"""Results in words, away from the defaults."""

import re

import numpy as np
import pytest
from obvious.survey import fate_of
from support.printed import SLOPPY
from support.tab import Tab, opened

from occurrence.survey import Fate, SurveySettings, run_survey
from occurrence_app.plots.planet_map import PLANET_MAP
from occurrence_app.sentences import fate_in_words

GAPPED = [
    SurveySettings(gap_fraction=0.8, gap_cycle_days=30, stars=12_000),
    SurveySettings(gap_fraction=0.45, noise_ppm=1500),
]


@pytest.mark.parametrize("settings", GAPPED)
def test_a_caption_names_the_rule_that_the_planet_failed(settings):
    result = run_survey(settings)
    for index in np.flatnonzero(result.planets.impact < 1.06):
        fate, seen, snr = fate_of(settings, result.planets, index)
        caption = fate_in_words(result, index)
        assert f" {fate.label.capitalize()}: " in caption
        assert not SLOPPY.search(caption), caption
        if fate == Fate.LOST_IN_GAPS:
            assert caption.endswith("and 3 are needed." if seen < 3 else "below 7.1."), caption
        if fate == Fate.NEVER_TRANSITS:
            assert float(re.search(r"passes (\S+)", caption)[1]) > 1
        if shown := re.search(r"(?:give an S/N of|S/N is) (−?\d+\.\d+)", caption):
            printed = float(shown[1].replace("−", "-"))
            assert printed == pytest.approx(snr, abs=0.051)
            assert (printed >= 7.1) == (fate == Fate.DETECTED), caption


@pytest.mark.parametrize("settings", GAPPED)
def test_a_tooltip_never_rounds_a_miss_up_to_the_threshold_or_to_minus_zero(settings):
    shown = PLANET_MAP.update(run_survey(settings)).layers["TOO_SHALLOW"]["snr"]
    assert not {f"{snr:.1f}" for snr in shown} & {"7.1", "-0.0"}


def test_no_rate_is_concluded_from_no_exposure():
    tab = opened(3, "season", "season_days=3")
    assert "exactly the prior" in tab.text("readout")
    assert "this season can find nothing" in tab.words
    assert "rate is below" not in tab.words


def test_a_limit_from_hardly_any_exposure_is_put_down_to_the_prior():
    for tab in (opened(3, "season", "season_days=4.1"), Tab("season_days=4.1")):
        assert "the prior largely sets" in tab.words


def test_gaps_that_never_come_are_not_described():
    unasked = opened(3, "gaps", "gap_cycle_days=200")
    assert unasked.page.part.card.exercise.pose(unasked.page.part.result) is None
    tab = opened(3, "gaps").do("skip").set(gap_cycle_days=200)
    assert tab.text("readout").startswith("The season ends before the first gap.")
    assert "gaps do not repeat" in tab.words
    assert "gaps do not repeat" not in tab.set(gap_cycle_days=10).words


def test_the_suggested_wrong_shape_does_bias_the_rate():
    tab = Tab("view=repeats")
    assert re.search("Radius valley up to 1.* assume a log-uniform shape", tab.words)
    right = tab.set(valley_strength=1).page.result.exposure
    assert tab.set(assumed_shape="log-uniform").page.result.exposure < 0.9 * right
