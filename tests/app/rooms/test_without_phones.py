"""A show of hands and a simulated class, with rooms and on a site that has none."""

import json
import re

import pytest
from support.pages import LESSON_PARTS
from support.rooms import Lecturer, bars, shows
from support.tab import NONSENSE, Tab

from occurrence.presets import shipped_presets
from occurrence_app.exercises.lab import LAB_EXERCISES
from occurrence_app.session.visit import Site

NO_ROOMS = Site(shipped_presets())
CHOICE, EXPERIMENT = "question=share-that-transit", "page=room&view=experiment"


def by_hands(query):
    return Lecturer(query, site=NO_ROOMS).do("toggle_hands")


def fill(lecturer, *texts):
    """Type in the empty boxes, in their order on the page."""
    boxes = re.findall(r'value="" data-action="count_hands" data-box="(.*?)"', lecturer.html)
    assert len(boxes) >= len(texts)
    for box, text in zip(boxes, texts, strict=False):
        lecturer.do("count_hands", box=box, value=text)
    return lecturer


def test_two_rounds_survive_a_reload_and_can_be_corrected():
    lecturer = fill(by_hands(CHOICE), 12, "", 30)
    assert bars(lecturer.click()) == [[12], [0], [30]]
    fill(lecturer.click(), 1, 4, 2)
    lecturer = Lecturer(lecturer.link, **lecturer.stores, site=NO_ROOMS)
    assert bars(lecturer.click()) == [[12, 1], [0, 4], [30, 2]]
    lecturer.click("back").do("count_hands", box="hands-1-1", value=40).click()
    assert lecturer.click().text("count") == "0 of 42 right, and then 40 of 43."


def test_guesses_that_are_called_out_pile_up_and_are_marked():
    lecturer = by_hands("question=place-the-median")
    fill(lecturer, 0.05, 3, f"{lecturer.page.result.posterior.median:.2f}", 2).click()
    assert len(lecturer.drawings["posterior"].layers["first vote"]["x"]) == 5
    fill(lecturer.click(), 1, 4).click().click()
    assert lecturer.text("count").endswith("2 of 5 right, and then 4 of 5.")


def test_every_exercise_takes_a_show_of_hands():
    lecturer, asked = by_hands(""), 0
    for link in [f"?question={each.key}" for each in LAB_EXERCISES] + LESSON_PARTS:
        card = lecturer.do("open", query=link).do("ask_the_class").page.subject()
        if card and not card.tally.poll.votes:
            answer, asked = card.question.answer, asked + 1
            guess = [] if answer.kind == "choice" else ["50%" if answer.share else 3]
            assert "of 7 right" in fill(lecturer, *guess, 7).click().do("observe").text("count")
            assert not NONSENSE.search(lecturer.words), link
    assert asked > 50


@pytest.mark.parametrize("typed", ["-1", "2.5", "<b>", "²", "1001", "9" * 5000])
def test_a_bad_count_is_named_and_holds_the_vote_open(typed):
    lecturer = fill(by_hands(CHOICE), "", typed)
    assert lecturer.text("tally-problem").startswith("B: ")
    assert lecturer.click().notices == lecturer.text("tally-problem")
    assert '<b>"' not in lecturer.html
    assert bars(lecturer.do("count_hands", box="hands-0-1", value=5).click()) == [[0], [5], [0]]


def test_a_count_freezes_the_question_and_damaged_counts_are_passed_over():
    lecturer = fill(by_hands("question=halve-the-noise"), 5).set(season_days=200)
    assert lecturer.text("votes") == "5"
    for junk in ("[", json.dumps({"step": "?", "hands-0-0": 5})):
        tab = {k: junk if k.startswith("hands/") else v for k, v in lecturer.stores["tab"].items()}
        assert Tab(lecturer.link, tab=tab, site=NO_ROOMS).text("votes") == "0"


def test_the_phones_wait_while_hands_are_counted_and_their_votes_come_back():
    lecturer = Lecturer(CHOICE).open_room()
    phone = lecturer.phone().vote(0)
    fill(lecturer.counts(1).do("toggle_hands").settled(), 9).counts(9)
    assert "next question" in phone.do("refresh").text("no-question")
    lecturer.do("toggle_hands").settled().counts(1)
    assert "Counted" in phone.do("refresh").text("receipt")


def test_the_simulated_class_is_labelled_and_its_surveys_are_the_labs():
    lecturer = Lecturer(f"{EXPERIMENT}&present=1", site=NO_ROOMS)
    assert "need the installed app" in lecturer.text("needs-installed-app")
    lecturer.click().click()
    assert lecturer.text("arrived-true") == lecturer.text("arrived-wrong") == "60"
    assert lecturer.words.count("Simulated students:") == 2
    assert Tab(lecturer.link, site=NO_ROOMS).words == lecturer.words
    surveys = lecturer.page.surveys(None)
    lab = Tab(f"valley_strength=1&seed={surveys[-1].seed}").page.result
    assert surveys[-1].true_shape.high == pytest.approx(lab.posterior.interval[1])
    assert len({each.seed for each in surveys + lecturer.click().page.surveys(None)}) == 120


def test_simulated_students_never_join_a_real_rooms_results():
    lecturer = Lecturer(EXPERIMENT).open_room()
    phone = lecturer.phone().vote()
    lecturer.do("toggle_simulated").settled()
    assert "next question" in phone.do("refresh").text("no-question")
    shows(lecturer.do("toggle_simulated"), lambda: lecturer.text("arrived-true") == "1")


@pytest.mark.parametrize("query", [CHOICE, EXPERIMENT, "page=teach", "page=room", "room=BCDFGH"])
@pytest.mark.parametrize("present", [0, 1])
def test_a_site_without_rooms_offers_none(query, present):
    tab = Tab(f"{query}&present={present}", site=NO_ROOMS)
    pages = tab.html + tab.do("show_dialog", name="room").html
    assert "need the installed app" in tab.text("needs-installed-app")
    assert not re.search(r'data-action="(\w+_room|download_votes)"', pages)
