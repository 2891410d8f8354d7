import csv
import io
import re

import numpy as np
import pytest
from support.tab import Tab

from occurrence.presets import parse_preset, shipped_presets
from occurrence.survey import Fate, SurveySettings, run_survey

OWN = b'format = 1\ntitle = "<b>Mine</b>"\nnote = "<script>x</script>"\n[settings]\nstars = 800\n'


def test_a_link_sets_the_state_and_the_headline_reports_it():
    tab = Tab("?page=lab&preset=quieter-detector&seed=3&noise_ppm=300")
    expected = run_survey(SurveySettings(seed=3, noise_ppm=300))
    assert tab.link == "?page=lab&preset=quieter-detector&seed=3&noise_ppm=300"
    assert int(tab.text("detected")) == expected.detected
    assert float(tab.text("exposure")) == pytest.approx(expected.exposure, abs=0.5)
    assert float(tab.text("median")) == pytest.approx(expected.posterior.median, abs=0.005)


@pytest.mark.parametrize(
    ("bad", "named"),
    [
        ("noise_ppm=-4", "Detector noise"),
        ("noise_ppm=nan", "Detector noise"),
        ("stars=1e9", "300,000"),
        ("a=true", "“a”"),
        ("nosie_ppm=3", "noise_ppm"),
        ("preset=../pyproject", "../pyproject"),
        ("period_min=500", "The region"),
        ("view=nowhere", "nowhere"),
        ("planet=-1", "planet"),
        ("question=none", "“none”"),
        ("pin.rate=99", "rate"),
        ("page=nowhere", "nowhere"),
    ],
)
def test_a_bad_value_in_a_link_is_named_and_the_good_ones_are_kept(bad, named):
    tab = Tab(f"seed=3&{bad}&season_days=120")
    assert named in tab.notices
    assert tab.page.controls.settings == SurveySettings(seed=3, season_days=120)


def test_a_bad_typed_value_gets_a_sentence_and_the_picture_stays():
    tab = Tab().set(noise_ppm="loud")
    assert "must be a number from 20 to 2,000 ppm" in tab.words
    assert (tab.reply["plots"], tab.page.controls.settings) == ({}, SurveySettings())
    assert "must be" not in tab.set(noise_ppm="300").words


def test_the_link_carries_pin_planet_view_and_question():
    tab = Tab("preset=longer-season").do("pin").set(noise_ppm=100).do("new_universe")
    tab.do("next_question").do("next_question").do("next_planet", fate="TOO_SHALLOW")
    other = Tab(tab.link)
    assert other.link == tab.link
    for part in ("pinned", "planet-story", "prompt", "median"):
        assert other.text(part) == tab.text(part) is not None


def test_shipped_presets_share_the_universe_and_reset_returns_to_the_preset():
    tab = Tab().do("new_universe").do("choose_preset", name="repeated-gaps").do("pin")
    gaps = shipped_presets()["repeated-gaps"].settings
    assert tab.page.controls.settings == gaps.but(seed=2)
    assert tab.do("reset").link == "?page=lab&preset=repeated-gaps"


def test_the_zero_cases_are_said_in_words():
    assert "below 0.0160 per star" in Tab("rate=0").words
    assert "exactly the prior" in Tab("season_days=3").words


def test_the_map_draws_a_stable_sample_and_says_so():
    tab = Tab("stars=50000")
    layers = tab.drawings["map"].layers
    periods = np.sort(np.concatenate([layers[fate.name]["x"] for fate in Fate]))
    layers = tab.set(noise_ppm=100).drawings["map"].layers
    assert np.array_equal(periods, np.sort(np.concatenate([layers[f.name]["x"] for f in Fate])))
    assert "sample of those that never transit" in tab.words
    assert "sample of" not in Tab().words


FAR = "stars=100000&season_days=730&noise_ppm=30&universe_period_max=860&period_max=860"


@pytest.mark.parametrize("link", ["period_min=30", "rate=5&period_min=30"])
def test_every_counted_detection_is_on_the_map(link):
    tab = Tab(f"stars=100000&{link}")
    drawn = tab.drawings["map"].layers[Fate.DETECTED.name]["x"]
    assert (drawn >= tab.page.result.settings.period_min).sum() == int(tab.text("detected")) > 0


def test_the_headline_says_how_much_of_the_region_cannot_be_seen():
    """Three transits fit into 730 d only below 365 d: ln(860/365) / ln(860/237) is 66%."""
    tab = Tab(f"{FAR}&period_min=237&radius_min=2")
    assert tab.notices == "" and re.search("6[5-7]% of the region cannot be seen", tab.words)
    assert Tab().text("unseen") is None


def test_only_the_layers_that_changed_are_sent():
    plots = Tab().set(noise_ppm=400).reply["plots"]
    assert "layer:DETECTED" in plots["map"]
    assert not {"layer:NEVER_TRANSITS", "x", "y"} & plots["map"].keys()
    assert "window" not in plots


def test_the_chosen_planet_stays_chosen_when_stars_are_added():
    tab = Tab().do("next_planet", fate="DETECTED").do("next_planet", fate="DETECTED")
    story = tab.text("planet-story")
    assert tab.set(stars=20000).text("planet-story") == story
    assert tab.do("new_universe").text("planet-story") is None


@pytest.mark.parametrize(
    ("query", "low", "high"),
    [
        ("", 0.93, 0.97),
        ("architecture=flat", 0.75, 0.83),
        ("valley_strength=1&assumed_shape=log-uniform", 0.6, 0.73),
    ],
)
def test_coverage_is_seen_to_hold_and_to_fail(query, low, high):
    tab = Tab(f"view=repeats&{query}").do("repeat")
    tab.wait_for(lambda: not tab.page.repeats.ticket.active)
    assert low < len(tab.drawings["coverage"].layers["holding"]["x0"]) / 1000 < high
    assert "earlier settings" not in tab.text("coverage")
    assert "earlier settings" in tab.set(noise_ppm=100).text("coverage")


def test_leaving_the_page_cancels_its_job():
    tab = Tab("stars=100000&rate=5").do("repeat")
    ticket = tab.page.repeats.ticket
    tab.do("open", query="page=lessons")
    assert ticket.state.name == "CANCELLED"


def test_the_csv_holds_every_planet():
    tab = Tab("stars=20000")
    rows = list(csv.DictReader(io.StringIO(tab.download("download_data")[1])))
    assert len(rows) == tab.page.result.generated
    assert sum(row["fate"] == "detected" for row in rows) == tab.page.result.detected


def test_the_snippet_reproduces_the_page(capsys):
    tab = Tab("preset=true-radius-valley&seed=7&radius_min=1&view=repeats").do("repeat")
    tab.wait_for(lambda: not tab.page.repeats.ticket.active)
    exec(tab.page.snippet(), {})
    printed = {
        line.split()[0]: float(line.split()[1]) for line in capsys.readouterr().out.splitlines()
    }
    for name in ("detected", "exposure", "median"):
        assert printed[name] == pytest.approx(float(tab.text(name)), rel=0.01)
    assert printed["coverage"] == tab.page.repeats.coverage.fraction


def test_an_uploaded_preset_is_private_text_and_spelt_out_in_links():
    tab = Tab().upload("upload_preset", "mine.toml", OWN)
    assert "<script>" not in tab.html
    assert tab.reloaded().text("preset-note") == "<script>x</script>"
    stranger = Tab(tab.link)
    assert (stranger.page.controls.settings.stars, stranger.notices) == (800, "")
    assert "Mine" not in stranger.html


def test_a_bad_preset_file_is_named_and_changes_nothing():
    tab = Tab().upload("upload_preset", "bad.toml", OWN.replace(b"800", b"8"))
    assert all(word in tab.notices for word in ("bad.toml", "stars", "100 to 300,000"))
    assert (tab.page.controls.settings, tab.stores["tab"]) == (SurveySettings(), {})


def test_saved_settings_load_again():
    tab = Tab("noise_ppm=123&seed=9")
    name, text = tab.download("save_preset", title='Week "3"', note="a\nb", question="Why?")
    preset = parse_preset(text.encode(), name)
    assert (name, preset.title, preset.note) == ("week-3.toml", 'Week "3"', "a\nb")
    assert preset.settings == tab.page.controls.settings


def test_the_presenter_can_hide_the_truth():
    tab = Tab("present=1").do("toggle", flag="hide_truth")
    assert "3,042" not in tab.words
    assert "truth" not in Tab(tab.link).drawings["posterior"].layers
    assert "3,042" in tab.do("toggle", flag="present").words


def test_a_question_that_states_the_truth_waits_while_the_truth_is_hidden():
    tab = Tab("present=1&hide_truth=1&question=find-the-exposure")
    assert "0.6" not in tab.words
    assert "0.600" in tab.do("toggle", flag="hide_truth").text("prompt")


@pytest.mark.parametrize(
    ("query", "beside"),
    [
        ("", "posterior"),
        ("view=fates", "fates"),
        ("question=blur-the-radii", "radii"),
        ("question=blur-the-radii&view=posterior", "posterior"),
    ],
)
def test_only_the_plot_beside_the_map_is_drawn_and_the_link_keeps_it(query, beside):
    tab = Tab(query)
    assert set(tab.drawings) == set(Tab(tab.link).drawings) == {"map", "window", beside}


def test_a_question_that_is_asked_for_opens_its_plot_and_one_that_comes_up_does_not():
    tab = Tab("view=repeats").set(gap_fraction=0.4).set(valley_strength=1).set(rate=0)
    assert tab.page.view == "repeats"
    tab, opened = Tab("view=fates"), {}
    for _ in tab.page.card.exercises:
        tab.do("show_view", view="fates").do("next_question")
        opened[tab.page.card.exercise.key] = tab.page.view
    expected = {"place-the-median": "posterior", "blur-the-radii": "radii", "open-gaps": "fates"}
    assert expected.items() <= opened.items()
