"""The Lab in the real universe."""

import re

import pytest
from support.tab import NONSENSE, Tab

from occurrence.missions import forecast
from occurrence.presets import load_preset
from occurrence.survey import TELESCOPE_KEYS, SurveySettings


def test_the_headline_gives_the_yield_and_earths_get_only_a_range():
    tab, expected = Tab("preset=plato"), forecast(load_preset("plato").settings.telescope)
    shown = [float(each) for each in re.findall(r"\d+", tab.text("yield"))]
    assert shown == pytest.approx([expected.total.median, *expected.total.interval], abs=0.51)
    assert re.search(r"500 d ?[\d.]+–[\d.]+† ?\d+$", tab.text("yields"))
    assert tab.do("new_universe").text("yield") == Tab("preset=plato").text("yield")
    assert Tab("").text("yield") is None


def test_the_slider_and_the_box_of_the_curve_travel_in_the_link():
    tab = Tab("preset=plato&view=needs&along=season_days").do("choose_box", box="earths")
    drawing = tab.drawings["needs-season_days"]
    assert list(drawing.layers["present"]["x"]) == [730]
    assert "median" not in drawing.layers
    assert tab.reloaded().text("needs") == tab.text("needs")
    assert "237–500 days" in tab.text("needs")
    assert "0.5–500 days" in tab.do("choose_box", box="all").text("needs")


@pytest.mark.parametrize("view", ["needs", "posterior"])
def test_a_rate_says_how_much_of_its_region_the_mission_cannot_see(view):
    # One 27-day sector reaches about half of the logarithmic range of 0.5–500 days.
    assert "cannot be seen" in Tab(f"preset=tess&view={view}").text("unseen")
    assert "cannot be seen" not in Tab(f"preset=tess&view={view}&period_max=5&radius_min=3").words


@pytest.mark.parametrize("key", TELESCOPE_KEYS)
def test_every_view_makes_sense_at_the_ends_of_each_setting(key):
    for end in SurveySettings.setting(key).bounds:
        tab = Tab(f"preset=plato&along={key}&{key}={end}")
        for view in ("needs", "earths", "posterior", "fates"):
            assert not NONSENSE.search(tab.do("show_view", view=view).words), (end, view)
            assert tab.notices == ""


def test_a_lesson_keeps_its_kind_of_universe():
    assert "cannot be swapped" in Tab("page=lessons&lesson=3&population=kepler").notices
    assert "cannot be swapped" in Tab("page=lessons&lesson=12&population=made-up").notices


def test_each_shipped_preset_is_in_a_group_of_at_most_six():
    groups = Tab("").page.presets.groups()
    assert "Yours" not in groups
    assert max(map(groups.count, groups)) <= 6
