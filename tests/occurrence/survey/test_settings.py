import pytest

from occurrence.errors import InputError
from occurrence.population import LogUniform, Region, Valley
from occurrence.settings import Quantity
from occurrence.survey import TELESCOPE_KEYS, SurveySettings


def test_the_region_is_the_whole_universe_whatever_its_box():
    settings = SurveySettings(universe_period_max=300, universe_radius_min=0.5)
    assert settings.region == settings.universe == Region((2, 300), (0.5, 4))


def test_the_region_never_leaves_the_universe():
    settings = SurveySettings(period_min=10, period_max=500, radius_max=2)
    assert settings.region == Region((10, 60), (0.7, 2))


def test_the_analyst_may_assume_another_shape():
    settings = SurveySettings(valley_strength=0.5, valley_radius=2)
    assert settings.analyst_shape == Valley(limits=(0.7, 4), strength=0.5, position=2)
    assert settings.but(assumed_shape="log-uniform").analyst_shape == LogUniform()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"universe_period_min": 60}, "Longest period in the universe .60 d"),
        ({"radius_min": 3, "radius_max": 2}, "above the smallest radius counted"),
        ({"period_min": 100}, "period runs from 2 to 60 d"),
        ({"architecture": "flat", "system_size": 2, "rate": 2.5}, "lower the rate"),
    ],
)
def test_contradictions_are_explained(given, cause):
    with pytest.raises(InputError, match=cause):
        SurveySettings(**given)


def test_too_many_transiting_planets_are_refused_but_no_survey_of_100_000_stars_is():
    crowded = SurveySettings(
        stars=100_000, rate=5, universe_period_min=0.5, universe_period_max=0.51
    )
    with pytest.raises(InputError, match="would transit, and the limit is 200,000"):
        crowded.but(stars=300_000)
    assert SurveySettings(stars=300_000, rate=5, star_radius=1.5).stars == 300_000


def test_every_quantity_that_changes_the_telescope_is_in_telescope_keys():
    usual, changing = SurveySettings(gap_fraction=0.2), set()
    for key, setting in SurveySettings.declared().items():
        for end in setting.bounds if isinstance(setting, Quantity) else ():
            if usual.salvage({key: end})[0].telescope != usual.telescope:
                changing.add(key)
    assert changing == set(TELESCOPE_KEYS)
