"""Settings to which an exercise does not apply are no way round its question."""

import pytest
from support.tab import NONSENSE, Tab, opened

from occurrence_app.lessons import course
from occurrence_app.lessons.progress import Progress

PARTS = [
    (number, part.key) for number, each in course().items() for part in each.parts if part.exercise
]


@pytest.mark.parametrize(("number", "key"), PARTS)
def test_at_the_end_of_any_control_the_question_stays_and_so_does_what_it_hides(number, key):
    tab = opened(number, key)
    part = tab.page.part
    hidden, locked = part.hidden, list(part.locked)
    for control in (each for each in part.control_keys if each not in locked):
        setting = part.start.setting(control)
        for end in getattr(setting, "options", None) or part.controls.bounds(control):
            tab.set(**{control: end})
            if part.card.exercise.pose(part.result) is None:
                for each in (tab, tab.reloaded()):
                    shown = each.page.part
                    assert (shown.hidden, list(shown.locked)) == (hidden, locked), tab.link
                    assert setting.label in each.text("departures")
                    assert not NONSENSE.search(each.words)
            tab.do("reset")


def test_a_link_to_settings_without_a_question_hides_the_result_too():
    tab = opened(7, "hidden-valley", "stars=100")
    assert tab.page.part.hidden.outcome
    assert "“Stars” at 5000, not 100" in tab.text("departures")
    assert tab.do("show_its_settings").text("departures") is None


@pytest.mark.parametrize("by_link", [False, True])
def test_an_answer_after_running_all_the_tries_is_reported_as_given_after_the_result(by_link):
    tab = opened(9, "one-at-a-time", "draws=500" * by_link)
    while tab.page.part.controls.settings.draws < 500:
        assert tab.text("departures") is None
        tab.do("simulate_until_kept")
    assert tab.text("outcome").startswith("Of 500 rates")
    tab.do("retry").do("commit", value="0.56")
    (answer,) = Progress(tab.stores["device"])["inference_by_simulation/one-at-a-time"].answers
    assert answer.after_reveal


def test_several_controls_that_have_left_the_question_are_all_named():
    tab = Tab("page=lessons&lesson=7&part=hidden-valley").do("commit", value="both")
    words = tab.set(noise_ppm=60, stars=50_000).text("departures")
    assert "“Stars” and “Detector noise”" in words or "“Detector noise” and “Stars”" in words
