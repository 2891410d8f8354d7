"""An answer stays with its question, on the card, in a link and under a presenter's keys."""

import html
import re
from dataclasses import replace

import pytest
from support.tab import Tab, opened

from occurrence.presets import shipped_presets
from occurrence.survey import SurveySettings, run_survey
from occurrence_app.pages.teach.lectures import plans
from occurrence_app.session.visit import Site


def press(tab, key):
    """As the browser does for a presenter's key."""
    tag = re.search(rf'<[^>]*aria-keyshortcuts="[^"]*{key}[^>]*>', tab.html)[0]
    if link := re.search(r'href="([^"]*)"', tag):
        return tab.do("open", query=html.unescape(link[1]))
    return tab.do(re.search(r'data-action="(\w+)"', tag)[1])


def test_a_typed_answer_comes_back_under_its_own_question():
    tab = opened(1, "planets-per-star").set(rate=2).do("draft", value="86%")
    back = Tab("page=lessons&lesson=1", device=tab.stores["device"])
    assert back.page.part.controls.settings.rate == 2
    assert back.do("commit", value=back.page.part.card.response).do("observe").text("feedback")
    assert back.text("feedback").startswith("Right: 86%")  # 1 − exp(−2)


def test_a_link_wins_over_a_stored_answer_and_does_not_erase_it():
    device = opened(1, "planets-per-star").do("commit", value="45%").do("observe").stores["device"]
    tab = Tab("page=lessons&lesson=1&rate=2", device=device).do("draft", value="8")
    assert (tab.page.part.card.asked_with.rate, tab.text("feedback")) == (2, None)
    tab.do("open", query=tab.page.earlier_answer)
    assert tab.text("feedback").startswith("Right: 45%")
    assert tab.page.part.controls.settings.rate == 0.6


def test_the_class_gets_the_question_that_a_drag_brought_up():
    tab = Tab().set(noise_ppm=160)
    assert Tab(tab.link).page.card.exercise.key == "double-the-season"


def test_a_revealed_question_travels_without_the_answer_that_was_given():
    tab = Tab().do("commit", value="more").do("observe")
    other = Tab(tab.link)
    assert "278 ppm" in other.text("prompt")
    assert (other.page.controls.settings.noise_ppm, other.text("feedback")) == (139, None)


@pytest.mark.parametrize("plan", plans()[:2], ids=["1", "2"])
def test_a_rehearsed_plan_opens_as_it_did_the_first_time(plan):
    # The class experiment has no question, and begins with a new room each time.
    for step in (step for step in plan.steps if "page=room" not in step.link):
        link = f"{step.link}&present=1"
        tab = Tab(link)
        first = tab.words
        press(press(tab, "PageDown"), "PageDown")
        assert Tab(link, **tab.stores).words == first, link
        assert Tab(step.link, **tab.stores).text("solution") is None


@pytest.mark.parametrize("start", ["page=lab", "page=lessons&lesson=3&part=3"])
def test_the_clicker_goes_on_and_page_up_undoes_every_step(start):
    tab, pages = Tab(f"{start}&present=1"), []
    for _ in range(7):
        pages.append(
            (tab.reply["title"], tab.text("prompt"), tab.text("outcome"), tab.text("solution"))
        )
        press(tab, "PageDown")
    assert len(set(pages)) == 7
    for page in reversed(pages):
        press(tab, "PageUp")
        assert (
            tab.reply["title"],
            tab.text("prompt"),
            tab.text("outcome"),
            tab.text("solution"),
        ) == page


def test_a_student_can_show_a_truth_that_came_hidden():
    tab = Tab(Tab("present=1&hide_truth=1").session.link(for_others=True))
    assert "Show the truth" in tab.words
    assert tab.do("toggle", flag="hide_truth").page.drawing("posterior").layers["truth"]


def test_only_a_presenter_keeps_the_truth_hidden_from_page_to_page():
    assert not Tab("hide_truth=1").do("open", query="page=lab").page.hidden
    assert Tab("present=1&hide_truth=1").do("open", query="page=lab").page.hidden


def test_no_step_of_any_question_gives_away_a_hidden_truth():
    tab = Tab("present=1&hide_truth=1&question=find-the-exposure")
    assert tab.do("observe").text("exposure") is None
    assert press(tab, "PageDown").page.card.exercise.key != "find-the-exposure"
    for _ in range(40):
        assert f"{press(tab, 'PageDown').page.result.generated:,}" not in tab.words


def test_applying_the_change_keeps_what_else_was_set_and_reports_the_change_alone():
    tab = Tab().do("commit", value="less").set(season_days=200).do("observe")
    shown = SurveySettings(season_days=200, noise_ppm=139)
    assert tab.page.controls.settings == shown
    assert f"→ {run_survey(SurveySettings(noise_ppm=139)).detected};" in tab.text("outcome")
    assert "at 90 d, not 200 d" in tab.text("departures")
    assert tab.do("retry").page.controls.settings == SurveySettings(season_days=200)


def test_after_an_overshoot_the_outcome_is_that_of_the_change_that_was_asked_about():
    tab = Tab().do("commit", value="less").set(noise_ppm=40)
    outcome = tab.text("outcome")
    assert tab.do("show_its_settings").page.controls.settings.noise_ppm == 139
    assert f"→ {tab.text('detected')};" in outcome
    assert tab.text("departures") is None


@pytest.mark.parametrize(
    ("part", "choice", "moved"),
    [
        ("reliability", "method", {"reliability": "false-alarms"}),
        ("stellar-radii", "both", {"stellar_radius_shift": 0.15}),
        ("eta-earth", "wider", {"period_max": 600}),
    ],
)
def test_a_lesson_states_no_outcome_that_its_figure_does_not_show(part, choice, moved):
    tab = opened(10, part).do("commit", value=choice).set(**moved)
    assert tab.text("outcome") is None
    outcome = tab.do("observe").do("show_its_settings").text("outcome")
    assert outcome == opened(10, part).do("skip").text("outcome") is not None
    assert tab.set(**moved).text("outcome") is None


def finished(tab):
    return tab.wait_for(lambda: not tab.page.repeats.ticket.active)


def test_finished_repeats_travel_even_when_they_are_for_earlier_settings():
    tab = finished(Tab("view=repeats&stars=500").do("repeat"))
    for _ in range(2):
        assert finished(Tab(tab.link)).text("coverage") == tab.text("coverage") is not None
        tab.set(noise_ppm=500)


def test_an_abc_run_in_a_lesson_travels():
    tab = opened(9, "generations").set(abc_seed=5).do("run_abc")
    other = Tab(tab.link)
    assert (other.link, other.page.part.abc.seed.chosen) == (tab.link, 5)
    assert other.page.part.abc.ticket
    for each in (tab, other):
        each.session.close()


def test_a_served_file_with_the_name_of_the_default_preset_is_used_on_arrival():
    name, shipped = next(iter(shipped_presets().items()))
    own = replace(shipped, settings=SurveySettings(stars=800))
    site = Site({**shipped_presets(), name: own})
    tab = Tab(site=site)
    assert tab.page.controls.settings == tab.reloaded().page.controls.settings == own.settings
    lesson = opened(3, "noise").do("skip").do("reset").page.part
    for link in ("noise_ppm=278", lesson.workbench()[1]):
        assert Tab(link, site=site).reloaded().page.controls.settings == SurveySettings()


def test_a_typed_challenge_report_survives_a_restart():
    tab = (
        Tab("page=lessons&view=challenge").do("run").do("draft_report", field="high", value="0.71")
    )
    assert 'value="0.71"' in tab.reloaded().html
