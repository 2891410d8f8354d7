import json
from itertools import permutations

import pytest
from support.tab import Tab

from occurrence.presets import parse_preset, shipped_presets
from occurrence.settings import Quantity
from occurrence.survey import SurveySettings
from occurrence_app.conversation import Session
from occurrence_app.session import rendering
from occurrence_app.session.sliders import slider, value_at
from occurrence_app.session.visit import Site


@pytest.mark.parametrize(
    "message",
    [
        None,
        "[",
        "[]",
        '{"action": 3}',
        '{"action": "enter", "arguments": {"key": "stars", "value": 1e9}}',
        '{"action": "enter", "arguments": {"key": "stars"}}',
        '{"action": "enter", "arguments": {"key": "name", "value": "x"}}',
        '{"action": "show", "arguments": {}}',
        '{"action": "__init__", "arguments": {}}',
        '{"action": "enter", "arguments": {"key": "stars", "value": "1e9"}}',
        '{"action": "tap_planet", "arguments": {"x": "0"}}',
    ],
)
def test_a_malformed_message_gets_a_reply_and_changes_nothing(message):
    session = Session(Site(shipped_presets()))
    session.reply(json.dumps({"action": "open", "arguments": {"query": ""}}))
    assert "failed" not in session.reply(message)
    assert session.page.controls.settings == SurveySettings()


def test_notices_do_not_pile_up():
    tab = Tab()
    for _ in range(20):
        tab.do("upload_preset", name="empty.toml", size=0, data="", follows="yes")
    assert len(tab.session.visit.notices) == tab.words.count("empty.toml") == 8


@pytest.mark.parametrize("name", ["caf\udce9.toml", "a" * 90 + ".toml"], ids=["latin-1", "long"])
def test_any_file_name_can_name_a_preset(name):
    preset = parse_preset(b"format = 1", name)
    assert Tab("page=teach", site=Site({preset.name: preset})).notices == ""
    assert Tab().upload("upload_preset", name, b"format = 1").reloaded().page.presets.own


def test_text_from_a_link_stays_text():
    assert "<img" not in Tab("<img src=x>=1&preset=<img src=y>&noise_ppm=<img src=z>").html


def test_a_shared_link_uses_the_rooms_address_or_says_that_it_is_local():
    local = Tab("seed=4").do("show_dialog", name="share")
    assert "only on this computer" in local.words
    site = Site(shipped_presets(), room_url="http://room.test:5006/lab/")
    room = Tab("seed=4", site=site).do("show_dialog", name="share")
    assert room.text("shared-link") == "http://room.test:5006/lab/" + room.link
    assert "only on this computer" not in room.words


QUANTITIES = [each for each in SurveySettings.declared().values() if isinstance(each, Quantity)]


@pytest.mark.parametrize("quantity", [q for q in QUANTITIES if not q.step], ids=lambda q: q.name)
def test_a_logarithmic_slider_spans_its_bounds_and_passes_its_default(quantity):
    track = slider(quantity, quantity.default, quantity.bounds)
    values = [value_at(quantity, str(stop)) for stop in range(track.low, track.high + 1)]
    assert (values[0], values[-1]) == quantity.bounds
    assert values[track.position] == quantity.default
    positions = [slider(quantity, value, quantity.bounds).position for value in values]
    assert positions == list(range(len(values)))


def test_a_shared_link_leaves_presenter_mode_behind_but_keeps_the_truth_hidden():
    tab = Tab("present=1&hide_controls=1&hide_truth=1").do("show_dialog", name="share")
    assert tab.text("shared-link").endswith("preset=shallow-transits-hide&hide_truth=1")


def test_a_range_can_be_typed_from_left_to_right():
    tab = Tab("page=kepler&period_min=1&period_max=10").set(period_min=20, period_max=50)
    assert tab.page.controls.settings.region.period == (20, 50)
    assert tab.set(period_min=70, radius_max=3).page.controls.settings.period_min == 20
    assert tab.page.controls.settings.radius_max == 3


def test_a_reversed_range_in_a_link_is_quoted_as_given():
    assert "from 500 to 50." in Tab("page=kepler&period_min=500&period_max=50").notices


def test_an_action_that_the_app_does_not_have_is_an_error():
    assert "does not have" in Tab().do("new_univrese").notices
    assert Tab("page=sources").do("new_universe").notices == ""  # a click from the page before


@pytest.mark.parametrize(
    ("query", "limits"),
    [
        ("page=kepler&period_min=1&period_max=10&radius_min=1&radius_max=2", (20, 3, 50, 6)),
        ("period_max=10&radius_max=2", (20, 3, 50, 3.5)),
    ],
)
@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_a_regions_limits_can_be_typed_in_any_order(query, limits, order):
    keys, tab = ("period_min", "radius_min", "period_max", "radius_max"), Tab(query)
    for index in order:
        tab.set(**{keys[index]: limits[index]})
    controls = tab.page.controls
    assert tuple(getattr(controls.settings, key) for key in keys) == limits
    assert controls.problems == {}


def test_remembered_html_and_changed_lines_add_up_to_the_page_as_rendered_afresh():
    tab = Tab()
    steps = [
        ("set", {"key": "noise_ppm", "value": 500}),
        ("pin", {}),
        ("set", {"key": "architecture", "value": "flat"}),
        ("set", {"key": "radius_error", "value": 0.1}),
        ("draft", {"value": "less"}),
        ("toggle", {"flag": "present"}),
        ("toggle", {"flag": "hide_truth"}),
        ("show_view", {"view": "radii"}),
        ("next_question", {}),
        ("toggle", {"flag": "present"}),
        ("set", {"key": "noise_ppm", "value": 2000}),
        ("reset", {}),
        ("open", {"query": "page=kepler"}),
    ]
    for name, arguments in steps:
        tab.do(name, **arguments)
        rendering._drawn_once.cache_clear()
        html, _, slots = tab.session.render()
        assert (tab.html, tab.session.slots) == (html, slots), name


def test_a_move_sends_a_small_part_of_the_html():
    tab = Tab().set(noise_ppm=300).set(noise_ppm=310)
    assert 0 < sum(map(len, tab.reply["lines"].values())) < len(tab.html) / 4


def test_the_reply_after_a_failure_holds_the_whole_page(monkeypatch):
    tab = Tab()
    entry = {"action": "enter", "arguments": {"key": "noise_ppm", "value": "900"}}
    with monkeypatch.context() as broken:
        broken.setattr(Session, "_store_changes", lambda session: 1 / 0)
        failed = tab.session.reply(json.dumps(entry))
    assert failed["failed"]
    assert tab.do("refresh").text("detected") == Tab("noise_ppm=900").text("detected")
    assert "figure" in tab.reply["plots"]["map"]
