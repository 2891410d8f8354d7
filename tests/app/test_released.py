"""What release 0.1.0 computed and stored means the same today. That release wrote the files."""

import json
from pathlib import Path

import pytest
from support.tab import Tab

from occurrence.survey import SurveySettings, repeat_survey, run_survey
from occurrence_app.lessons import course

RELEASED = Path(__file__).with_name("released")


def cases(name):
    return pytest.mark.parametrize("then", json.loads((RELEASED / name).read_bytes()))


@cases("surveys.json")
def test_a_seed_gives_the_same_universe_and_the_same_repeats(then):
    settings = SurveySettings(**then["settings"])
    result, (*_, coverage) = run_survey(settings), repeat_survey(settings, len(then["repeats"]))
    assert list(result.fate_counts.values()) == then["fates"]
    assert result.planets.period.sum() == pytest.approx(then["sum_of_periods"], rel=1e-8)
    assert coverage.counts.tolist() == then["repeats"]


@cases("links.json")
def test_a_link_opens_the_same_state(then):
    tab = Tab(then["link"])
    page, controls = tab.page, tab.page.open_controls()
    assert (tab.notices, page.name) == ("", then["page"])
    view = then["view"]
    if view == "fates":  # the Lab's first screen then had these three plots, which now have tabs
        view = "radii" if "view=radii" in then["link"] else "posterior"
    assert getattr(page, "view", None) == view
    assert {key: getattr(controls.settings, key) for key in then["settings"]} == then["settings"]
    card = page.subject()
    assert (card and card.exercise.key) == then["exercise"]


def test_a_whole_course_answered_wrongly_and_then_rightly_opens_whole():
    content, device = (RELEASED / "whole-course.json").read_bytes(), {}
    index = Tab("page=lessons", device=device).upload("restore_progress", "old.json", content)
    assert json.loads(index.download("download_progress")[1]) == json.loads(content)
    tenth = "6 of 7 parts. Part 7 is new since you began"
    assert [index.text(f"progress-{n}") for n in range(1, 11)] == [*["Finished"] * 9, tenth]
    entries = json.loads(content)["entries"]
    for number, lesson in course().items():
        for part in lesson.parts:
            if entries.get(lesson.progress_key(part), {}).get("answers"):
                tab = Tab(f"page=lessons&lesson={number}&part={part.key}", device=device)
                assert (tab.notices, tab.text("feedback")[:5]) == ("", "Right"), tab.link
                assert number == 10 or not tab.text("superseded"), "rewording is no change"
                tab.session.close()
    challenge = Tab("page=lessons&view=challenge", device=device)
    assert challenge.page.attempt.record() == entries["challenge"]["attempt"]


WEIGHTS = "page=lessons&lesson=10&part=weights"


def with_moved_answer(case, edit=lambda entry: entry):
    """A browser in which 0.1.0 stored a right answer to `WEIGHTS`, away from its start."""
    entry = edit(json.loads((RELEASED / "moved-answers.json").read_bytes())[case])
    return {"progress/real_kepler_sky/weights": json.dumps(entry)}


def test_an_answer_keeps_its_verdict_when_the_marked_answer_has_moved():
    device = with_moved_answer("marked differently")
    stored, tab = dict(device), Tab(WEIGHTS, device=device)
    assert not tab.page.part.card.question.answer.judge("5.9%").correct
    for each in (tab, tab.reloaded()):
        assert (each.notices, each.text("feedback")) == ("", "Right: 5.9%.")
        assert "∑p = 62.2" in each.text("superseded")
    assert device == stored
    tab = tab.do("explain").reloaded()
    assert tab.text("feedback") == "Right: 5.9%."
    assert tab.text("solution").startswith("The answer to today's question: 7.1%")

    tab.do("retry").do("commit", value="5.9%").do("observe")
    for each in (tab, tab.reloaded()):
        assert each.text("feedback").startswith("You said")
        assert each.text("superseded") is None


def test_an_answer_to_a_withdrawn_question_is_shown_until_another_is_given():
    device = with_moved_answer("withdrawn")
    stored, tab = dict(device), Tab(WEIGHTS, device=device)
    for each in (tab, tab.reloaded(), Tab(WEIGHTS + "&unconfirmed_fpp=0", device=device)):
        assert "∑p = 97.8" in each.text("withdrawn")
        assert each.text("withdrawn").endswith("Right: 1.1%.")
        assert (each.notices, each.text("earlier")) == ("", None)
    assert device == stored
    assert tab.do("commit", value="4%").text("withdrawn") is None


def test_a_prediction_that_was_never_revealed_does_not_take_an_earlier_verdict():
    def predicted_again(entry):
        return entry | {"attempt": entry["attempt"] | {"stage": "committed", "response": "50%"}}

    device = with_moved_answer("marked differently", predicted_again)
    tab = Tab(WEIGHTS, device=device).reloaded().do("observe").reloaded()
    assert tab.text("feedback").startswith("You said: 50%")
    answers = json.loads(*device.values())["answers"]
    assert [answer["response"] for answer in answers] == ["5.9%", "50%"]


def test_a_part_is_not_called_new_to_a_student_who_began_with_it():
    tab = Tab(WEIGHTS).do("commit", value="4%").do("observe")
    assert Tab("page=lessons", **tab.stores).text("progress-10") == "1 of 7 parts"


# A link can name a part by its number.
PARTS = {
    1: ["planets-per-star", "more-planets", "log-ruler", "log-uniform", "region"],
    2: ["funnel", "missed-planet", "how-many", "exposure"],
    3: ["noise", "season", "gaps", "five-surveys"],
    4: ["prior-times-likelihood", "all-high", "promise", "wrong-shape", "flat-systems"],
    5: ["how-many", "fractional-count", "keep-the-best", "false-events", "real-candidates"],
    6: ["no-detections", "nothing-searched", "blind-spot", "impossible", "uncalibrated"],
    7: ["hidden-valley", "radius-errors", "migration", "siblings"],
    8: ["raw-slope", "by-hand", "corner", "beyond"],
    9: ["one-at-a-time", "tolerance", "generations", "simulator"],
    10: ["valley", "reliability", "published", "weights", "stellar-radii", "eta-earth"],
}


@pytest.mark.parametrize("lesson", PARTS)
def test_a_numbered_link_opens_the_part_that_it_did(lesson):
    for number, key in enumerate(PARTS[lesson], 1):
        assert Tab(f"page=lessons&lesson={lesson}&part={number}").page.step == key
