"""The Lab's files, analysed as anyone's own, give back the truth that made them."""

import pytest

from occurrence.analysis import analyse
from occurrence.own_survey import largest_measured, load_survey
from occurrence.own_survey.storing import survey_from_text, survey_text
from occurrence.population import Region
from occurrence.presets import shipped_presets
from occurrence.survey import SurveySettings, run_survey
from occurrence.survey.export import survey_files


def analysed(result):
    survey = load_survey(**survey_files(result), method="transit", geometry="missing")
    region = result.settings.region
    return analyse(survey, period=region.period, radius=region.radius)


@pytest.mark.parametrize("preset", ["shallow-transits-hide", "repeated-gaps", "longer-season"])
def test_the_injections_give_the_labs_own_exposure(preset):
    result = run_survey(shipped_presets()[preset].settings)
    own = analysed(result)
    assert own.exposure == pytest.approx(result.exposure, rel=0.02)
    assert own.candidates + len(own.survey.left_out) == result.detected


@pytest.mark.parametrize("preset", shipped_presets())
def test_every_preset_has_a_measured_region_and_knows_its_truth(preset):
    result = run_survey(shipped_presets()[preset].settings)
    survey = load_survey(**survey_files(result), method="transit", geometry="missing")
    region = largest_measured(survey)
    own = analyse(survey, period=region.period, radius=region.radius)
    assert own.estimate.median and own.candidates > 0.9 * result.detected
    assert (region == survey.mapped) == analyse(survey).measured
    # The Lab's own planets, found or not, are a sample of the truth.
    planets, stars = result.planets, result.settings.stars
    for box in (region, Region((1, 10), (1.5, 2)), Region((70, 80), (1, 2))):
        count = box.contains(planets.period, planets.radius).sum()
        assert survey.true_rate(box) * stars == pytest.approx(count, abs=4 * count**0.5)
    assert survey_from_text(survey_text(survey)) == survey


@pytest.mark.monte_carlo
def test_the_intervals_cover_the_truth():
    """Fewer than 52 of 60 would happen by chance 0.3% of the time."""
    held = {"learned": 0, "log_uniform": 0}
    for seed in range(60):
        result = run_survey(SurveySettings(seed=seed, stars=10_000, radius_min=1.4, period_max=30))
        own = analysed(result)
        for shape in held:
            low, high = getattr(own, shape).interval
            assert high < 2 * low
            held[shape] += low < result.true_rate < high
    assert min(held.values()) >= 52, held
