"""What a student has set by hand is there when they come back."""

import pytest
from support.tab import Tab

FIT = "page=lessons&lesson=8&part=by-hand"
BY_HAND = {"f0": 0.55, "radius_slope": -0.8, "period_slope": -0.9}
BOX = {"left": 5, "right": 20, "bottom": 1.5, "top": 2.5}


def again(tab, link):
    return Tab(link, device=tab.do("open", query="page=lessons").stores["device"])


@pytest.mark.parametrize("first", ["refresh", "skip"])
@pytest.mark.parametrize(
    ("link", "move"),
    [
        (FIT, lambda tab: tab.set(**BY_HAND)),
        ("page=lessons&lesson=1&part=region", lambda tab: tab.do("drag_region", **BOX)),
        ("page=lessons&lesson=6&part=blind-spot", lambda tab: tab.set(season_days=400)),
    ],
)
def test_a_part_comes_back_as_it_was_left(link, move, first):
    tab = move(Tab(link).do(first))
    shown = tab.text("readout"), tab.text("prompt")
    assert shown[0] != Tab(link).do(first).text("readout")
    back = again(tab, link)
    assert (back.text("readout"), back.text("prompt"), back.notices) == (*shown, "")


def test_going_back_to_the_questions_settings_is_remembered_too():
    tab = Tab(FIT).do("skip").set(**BY_HAND).do("show_its_settings")
    assert again(tab, FIT).text("readout") == Tab(FIT).text("readout")


def test_someone_elses_link_and_the_projector_leave_the_fit_alone():
    tab = Tab(FIT).set(**BY_HAND)
    fit = tab.text("readout")
    assert again(tab, f"{FIT}&f0=2").text("readout") != fit
    assert again(tab, f"{FIT}&present=1").text("readout") == Tab(FIT).text("readout")
    assert again(tab, FIT).text("readout") == fit


def test_starting_again_forgets_it():
    tab = Tab(FIT).set(**BY_HAND).do("open", query="page=lessons").do("start_again")
    assert tab.stores["device"] == {}


@pytest.mark.parametrize("stored", ["[", '{"f0": 99}', '{"self": 1}', '{"f0": [1]}'])
def test_damaged_settings_give_the_parts_own(stored):
    device = {"controls/fitting_a_shape/by-hand": stored}
    assert Tab(FIT, device=device).text("readout") == Tab(FIT).text("readout")
