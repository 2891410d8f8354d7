import re

import pytest
from support.tab import Tab, opened

from occurrence_app.lessons.glossary import glossary
from occurrence_app.lessons.terms import explained, meanings_script


def terms(html):
    found = re.findall(r'aria-describedby="meaning-([\w-]+)">(.*?)</span>', html)
    return {words: key for key, words in found}


@pytest.mark.parametrize("decline", [True, False])
def test_the_tour_is_offered_until_it_is_declined_or_opened(decline):
    tab = Tab()
    assert "simulated search for exoplanets" in tab.words
    assert "five-minute tour" in tab.text("tour-offer")
    tab.do("decline_tour") if decline else tab.do("open", query="page=tour")
    later = Tab(device=tab.stores["device"])
    assert later.text("tour-offer") is None
    assert 'href="?page=tour"' in later.html
    assert Tab("present=1").text("tour-offer") is None


def test_a_presets_question_waits_until_it_is_asked_for():
    tab = Tab()
    question = tab.page.presets.current.question
    assert question not in tab.words
    assert question in tab.do("show_dialog", name="discussion").words


def test_the_first_screens_terms_point_to_their_glossary_entries():
    tab = Tab()
    wanted = {
        "worth": "exposure",
        "ppm": "ppm",
        "Naive n/N": "naive-rate",
        "Too shallow": "too-shallow",
    }
    assert wanted.items() <= terms(tab.html).items()
    assert "posterior" in terms(tab.html).values()
    for key in terms(tab.html).values():
        assert f'"key": "{key}"' in meanings_script()
    assert {"median", "variance", "poisson", "gamma", "bayes-rule"} <= glossary().keys()


def test_a_term_is_marked_once_and_only_in_plain_text():
    untouched = '<p title="ppm"><button>ppm</button><label><b>prior</b></label> priority 0.95%:</p>'
    assert explained(untouched) == untouched
    marked = explained("<p>The posterior's median in ppm, &lt;b&gt; ppm</p><p>ppm</p>")
    assert terms(marked) == {"posterior": "posterior", "median": "median", "ppm": "ppm"}
    assert marked.count("<span") == 3
    assert re.sub(r"</?span[^>]*>", "", marked).endswith("in ppm, &lt;b&gt; ppm</p><p>ppm</p>")


def test_a_pin_is_named_after_its_preset_and_its_changes():
    tab = Tab("preset=longer-season").do("pin").do("choose_preset", name="repeated-gaps")
    assert tab.text("pinned").startswith("Pinned: Longer season")
    tab = Tab().set(noise_ppm=100, rate=1.37).do("pin").set(noise_ppm=500)
    for each in (tab, tab.reloaded()):
        assert "hide, detector noise 100 ppm, true rate 1.37 per star" in each.text("pinned")
    assert "1.37" not in tab.do("toggle", flag="hide_truth").words


@pytest.mark.parametrize(
    ("fate", "words"), [("NEVER_TRANSITS", "never crosses"), ("DETECTED", "planet crosses")]
)
def test_a_picked_planet_shows_its_orbit_in_the_lab_and_in_lesson_2(fate, words):
    assert words in Tab().do("next_planet", fate=fate).html
    assert words in opened(2, "missed-planet", f"fate={fate.lower().replace('_', '-')}").html
    assert 'data-painter="sketch"' in opened(2, "funnel").html


def test_maps_mark_the_familiar_planets_that_they_reach():
    drawing = Tab().drawings["map"]
    sizes = {name: round(radius, 1) for radius, name in drawing.plot.y.landmarks}
    assert sizes == {"Earth": 1, "Neptune": 3.9, "Jupiter": 11.2}
    assert "solar system" not in drawing.layers
    layers = Tab("page=kepler").drawings["map"].layers
    earth = layers["solar system names"]["text"].index("Earth")
    assert [layers["solar system"][axis][earth] for axis in "xy"] == [365.25, 1]


def test_the_legend_names_the_contours_only_where_one_is_drawn():
    assert "Chance of detection" in Tab().html
    assert "Chance of detection" not in Tab("season_days=3").html
