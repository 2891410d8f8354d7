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
    assert (tab.notices, page.name, getattr(page, "view", None)) == ("", then["page"], then["view"])
    assert {key: getattr(controls.settings, key) for key in then["settings"]} == then["settings"]
    card = page.subject()
    assert (card and card.exercise.key) == then["exercise"]


def test_a_whole_course_answered_wrongly_and_then_rightly_opens_whole():
    content, device = (RELEASED / "whole-course.json").read_bytes(), {}
    index = Tab("page=lessons", device=device).upload("restore_progress", "old.json", content)
    assert json.loads(index.download("download_progress")[1]) == json.loads(content)
    assert [index.text(f"progress-{n}") for n in course()] == [*["Finished"] * 9, "6 of 7 parts"]
    entries = json.loads(content)["entries"]
    for number, lesson in course().items():
        for part in lesson.parts:
            if entries.get(lesson.progress_key(part), {}).get("answers"):
                tab = Tab(f"page=lessons&lesson={number}&part={part.key}", device=device)
                assert (tab.notices, tab.text("feedback")[:5]) == ("", "Right"), tab.link
                tab.session.close()
    challenge = Tab("page=lessons&view=challenge", device=device)
    assert challenge.page.attempt.record() == entries["challenge"]["attempt"]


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
