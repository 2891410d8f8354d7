import csv
import html
import io
import math
import re
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
from support.lab_questions import asking
from support.pages import LESSON_PARTS
from support.rooms import Lecturer, Phone, bars, shows
from support.tab import NONSENSE, Tab

from occurrence_app.exercises import Choices, Number, Option
from occurrence_app.exercises.lab import LAB_EXERCISES
from occurrence_app.pages.teach.lectures import plans
from occurrence_app.rooms.ballot import Ballot
from occurrence_app.rooms.results import results_csv
from occurrence_app.rooms.room import Poll, Topic, Vote
from occurrence_app.session.actions import offers
from occurrence_app.text.prose import plain

CHOICE, PLACED = "question=share-that-transit", "question=place-the-median"
UNPLACED = "question=find-the-exposure"


def test_a_clicker_goes_through_two_rounds_and_back():
    lecturer = Lecturer(CHOICE).open_room()
    phones = [lecturer.phone() for _ in range(3)]
    for phone, choice in zip(phones, (0, 2, 2), strict=True):
        phone.vote(1).vote(choice)  # the second replaces the first
    assert "Counted: C. 1 in 4" in phones[2].text("receipt")
    assert bars(lecturer.counts(3)) == [[], [], []]
    assert bars(lecturer.click()) == [[1], [0], [2]]
    assert bars(lecturer.click().counts(0)) == [[], [], []]
    for phone in phones[:2]:
        assert "first vote was" in phone.do("refresh").text("receipt")
        phone.vote(1)
    assert bars(lecturer.counts(2).click()) == [[1, 0], [0, 2], [2, 0]]
    assert "✓" not in lecturer.html
    assert lecturer.click().text("count") == "0 of 3 right, and then 2 of 2."
    assert "You were right" in phones[0].do("refresh").text("feedback")
    assert "skims the star" in phones[2].do("refresh").text("feedback")
    assert phones[0].text("solution") is None
    lecturer.click()
    assert "No detector can find the rest" in phones[0].do("refresh").text("solution")

    asked = phones[0].text("prompt")
    lecturer.click()
    assert phones[0].do("refresh").text("prompt") not in (asked, None)
    for _ in range(4):
        lecturer.click("back")
    assert lecturer.key("on")[0] == "Show both"
    assert "Counted: B." in phones[0].do("refresh").text("receipt")


def test_an_empty_round_is_passed_over():
    lecturer = Lecturer(CHOICE).open_room()
    assert lecturer.key("on")[0] == "Reveal"
    lecturer.phone().vote(0)
    lecturer.counts(1).click().click()
    assert lecturer.key("on")[0] == "Reveal"
    assert bars(lecturer.click()) == [[1], [0], [0]]


@pytest.mark.parametrize("closing", ["show_votes", "vote_again", "observe", "next_question"])
def test_a_vote_after_the_close_is_refused_and_says_so(closing):
    lecturer = Lecturer(CHOICE).open_room()
    phone = lecturer.phone().vote(0)
    late = phone.ballot(1)
    lecturer.counts(1).do(closing).settled()
    assert "not counted" in phone.send(late).text("problem")
    assert [row["answer"] for row in csv.DictReader(io.StringIO(lecturer.results()))] == [
        "A. 1 in 200"
    ]


def test_a_vote_that_never_arrived_is_cast_on_the_next_visit_and_only_once():
    lecturer = Lecturer(CHOICE).open_room()
    phone = lecturer.phone()
    first = phone.ballot(0)
    phone.send(first).ballot(2)
    for _ in range(2):
        phone = lecturer.phone(**phone.stores)
        shows(phone, lambda phone=phone: "Counted: C." in phone.text("receipt"))
    assert "Counted: C." in phone.send(first).text("receipt")  # a stray copy of the older one
    assert bars(lecturer.counts(1).click()) == [[0], [0], [1]]


def test_every_exercise_reaches_a_phone_without_its_answer_or_the_key():
    lecturer = Lecturer().open_room()
    phone = lecturer.phone()
    links = [asking(each.key) for each in LAB_EXERCISES]
    for link in links + LESSON_PARTS:
        card = lecturer.do("open", query=link).settled().page.subject()
        assert lecturer.notices == "", link
        phone.heard, key = "", lecturer.stores["device"]["room/key"]
        if card is None:
            assert "next question" in phone.do("refresh").text("no-question")
            continue
        answer, solution = card.question.answer, card.question.solution
        assert phone.do("refresh").text("prompt") == lecturer.text("prompt")
        assert phone.page.poll.ballot.answer.right_answer == answer.right_answer
        phone.vote(0 if answer.kind == "choice" else "50%" if answer.share else "3")
        assert "Counted" in phone.text("receipt"), link
        for secret in (key, "The answer", "asked.", "seed=", html.escape(plain(solution))[:25]):
            assert secret not in phone.heard.replace(lecturer.text("prompt"), ""), link
        lecturer.counts(1).do("observe").settled()
        assert key not in lecturer.html + lecturer.link
        assert phone.do("refresh").text("right-answer")
        assert not NONSENSE.search(f"{lecturer.words} {phone.words}"), link
        if answer.kind == "number":
            assert sum("first vote" in each.layers for each in lecturer.drawings.values()) == 1
        if link == LESSON_PARTS[len(LESSON_PARTS) // 2]:
            # A room holds only so many questions.
            lecturer.do("end_room").settled().do("show_dialog", name="room").open_room()
            phone = lecturer.phone()


@pytest.mark.parametrize(
    ("answers", "typed"),
    [
        ([Number(0.005, share=True), Number(0.5, share=True)], "0.5"),
        ([Number(3038, "d"), Number(3.038, "d"), Number(7, "d")], "3,038"),
        ([Number(5, "planets", out_of=100), Number(0.05, "planets", out_of=100)], "0.05"),
    ],
)
def test_how_a_guess_is_read_gives_no_clue_to_the_answer(answers, typed):
    def reading(answer):
        try:
            return Ballot("", "", answer, "").read(typed)
        except ValueError as error:
            return str(error)

    assert len({reading(answer) for answer in answers}) == 1


def test_a_vote_is_read_as_on_the_card_and_an_ambiguous_one_is_not_counted():
    lecturer = Lecturer("page=lessons&lesson=2&part=how-many").open_room()
    phone = lecturer.phone().vote("1.700")
    assert phone.text("answer-reading") == "Which do you mean? 1.7 planets 1700 planets"
    assert "not voted yet" in phone.text("receipt")
    assert "Counted: 1,700 planets" in phone.vote("approx. 1.7k").text("receipt")


def test_votes_in_a_room_from_before_rounding_was_allowed_keep_their_marks():
    content = asdict(Ballot("", "", Number(0.1049, tolerance=0.01), ""))
    assert Ballot.from_content(content).mark(0.10).correct
    del content["answer"]["exact"], content["answer"]["before"]
    assert not Ballot.from_content(content).mark(0.10).correct


def test_a_lecturers_own_question_is_voted_on_like_any_other():
    week = (Path(__file__).parents[2] / "occurrence/fixtures/format-2.toml").read_bytes()
    lecturer = Lecturer("page=lab").upload("upload_preset", "week.toml", week).open_room()
    phone = lecturer.phone().vote(0)
    assert "from 300 ppm to 150 ppm" in phone.text("prompt")
    assert "makes no planets" not in phone.heard
    another_tab = Lecturer(lecturer.link, device=lecturer.stores["device"]).counts(1)
    another_tab.do("observe").settled()
    assert "A detector makes no planets." in phone.do("refresh").text("feedback")
    assert next(csv.DictReader(io.StringIO(lecturer.results())))["answer"] == "A. They rise"


def test_a_phone_can_neither_reveal_nor_control():
    lecturer = Lecturer(CHOICE).open_room()
    phone = lecturer.phone(device={"room/key": "a guess"}).vote(0)
    assert not any(offers(each, "observe") for each in phone.session.handlers())
    phone.do("toggle", flag="present")
    for action in ("lead_room", "show_votes", "vote_again", "end_room", "download_votes"):
        shows(phone.do(action), lambda: not phone.session.host.busy)
    assert "download" not in phone.heard.replace("download_votes", "")
    assert "You can change it" in phone.text("receipt")
    assert "room" not in Tab(lecturer.link).do("show_dialog", name="share").text("shared-link")


@pytest.mark.parametrize("typed", ["", "<b>", "nan", "1e400", "1e300", "3,0,0"])
def test_a_bad_guess_is_explained_and_the_last_good_one_stays(typed):
    phone = Lecturer(UNPLACED).open_room().phone().vote("about 120 stars").vote(typed)
    assert phone.text("problem")
    assert "<b>" not in phone.html
    assert "Counted: 120 stars" in phone.text("receipt")


def test_guesses_pile_up_on_the_plot_and_the_truth_joins_them_when_revealed():
    lecturer = Lecturer(PLACED).open_room()
    for guess in ("0.61", "0,61", "61%", "0.2", "40"):
        lecturer.phone().vote(guess)
    assert "first vote" not in lecturer.counts(5).drawings["posterior"].layers
    drawing = lecturer.click().drawings["posterior"]
    assert not {"truth", "answer", "curve"} & drawing.layers.keys()
    dots = drawing.layers["first vote"]
    assert dots["x"] == pytest.approx([0.2, 0.61, 0.61, 0.61, drawing.x[1]], abs=0.03)
    assert np.all(np.diff(dots["y"][1:4]) > 0)
    assert drawing.note.startswith("1 beyond")
    layers = lecturer.do("observe").drawings["posterior"].layers
    assert layers["truth"]["x"] == [0.6]
    assert layers["answer"]["x"] == [lecturer.page.result.posterior.median]


def test_a_question_follows_the_sliders_until_the_first_vote():
    lecturer = Lecturer("question=halve-the-noise").open_room()
    phone = lecturer.phone()
    lecturer.set(noise_ppm=400).settled()
    assert "400" in phone.vote(0).text("prompt")
    lecturer.counts(1).set(noise_ppm=350, season_days=200).settled()
    assert "400" in lecturer.text("prompt")
    again = Lecturer(lecturer.link, **lecturer.stores)
    assert "400" in again.counts(1).text("prompt")
    again.set(noise_ppm=200).settled()  # making the change by hand reveals
    assert phone.do("refresh").text("right-answer")


def test_only_a_presenting_tab_leads_and_a_reload_does_not_take_the_phones_back():
    first = Lecturer(CHOICE).open_room()
    phone, device = first.phone().vote(0), first.stores["device"]
    Lecturer(f"{PLACED}&stage=explain", device=device).settled()
    assert "Counted" in phone.do("refresh").text("receipt")
    second = Lecturer(f"{PLACED}&present=1", device=device).counts(0).settled()
    first = Lecturer(first.link, **first.stores)
    shows(first, lambda: first.key("on")[0] == "Ask the phones")
    assert phone.do("refresh").text("prompt") == second.text("prompt")
    first.click().counts(1)
    assert "Counted" in phone.do("refresh").text("receipt")


def test_a_question_that_the_projector_withholds_is_not_on_the_phones():
    lecturer = Lecturer(f"{UNPLACED}&hide_truth=1").open_room()
    assert "next question" in lecturer.phone().text("no-question")


def test_the_results_outlast_the_room():
    lecturer = Lecturer(UNPLACED).open_room()
    exposure, phones = lecturer.page.result.exposure, [lecturer.phone() for _ in range(2)]
    phones[0].vote("5000")
    phones[1].vote("-3")
    lecturer.counts(2).do("vote_again").settled()
    phones[0].vote(f"{exposure:.0f}")
    lecturer.do("end_room").settled()
    assert "from this browser for 7 days" in lecturer.do("open_room").words
    assert "has ended" in phones[0].do("refresh").text("no-question")
    rows = list(csv.DictReader(io.StringIO(lecturer.results())))
    by_answer = {float(row["answer"]): row for row in rows}
    assert {n: (row["round"], row["correct"]) for n, row in by_answer.items()} == {
        5000: ("1", "0"),
        -3: ("1", "0"),
        round(exposure): ("2", "1"),
    }
    assert by_answer[5000]["voter"] == by_answer[round(exposure)]["voter"] != by_answer[-3]["voter"]
    assert Tab(rows[0]["link"].partition("?")[2]).text("prompt") == rows[0]["prompt"]


def test_a_clicker_opens_no_new_room_and_earlier_rooms_can_be_downloaded():
    lecturer, codes = Lecturer(CHOICE), []
    for choice in (0, None, 2):
        codes.append(lecturer.open_room().invitation.removeprefix("?room="))
        if choice is not None:
            lecturer.phone().vote(choice)
        lecturer.do("show_dialog", name="room").do("end_room").settled()
        assert re.findall(r'"(\w+)" aria-keyshortcuts="PageDown"', lecturer.html) == [
            "hide_invitation"
        ]
    later = Lecturer("page=teach", device=lecturer.open_room().stores["device"])
    listed = later.do("show_dialog", name="room").settled().text("past-rooms")
    assert re.findall(r"1 question. Download (\w+)", listed) == [codes[2], codes[0]]
    assert "A. 1 in 200" in later.results(code=codes[0])
    assert "C. 1 in 4" in later.results(code=codes[2])
    later.do("download_votes", code=codes[1])
    assert "no such room" in later.html.partition("<dialog")[2], "or the dialog would cover it"


def test_ending_a_room_is_confirmed_first_and_a_clicker_keeps_it_open():
    lecturer = Lecturer(CHOICE).open_room().do("show_dialog", name="room")
    assert 'data-action="end_room"' not in lecturer.html
    assert "cannot be opened again" in lecturer.do("ask_to_end_room").text("about-to-end")
    (forward,) = re.findall(r'"(\w+)" aria-keyshortcuts="PageDown"', lecturer.html)
    assert lecturer.do(forward).do("show_dialog", name="room").settled().text("room-link")
    assert "has ended" in lecturer.do("ask_to_end_room").do("end_room").settled().words


def test_a_plan_puts_on_the_phones_only_the_votes_that_it_mentions():
    lecturer = Lecturer().open_room()
    phone = lecturer.phone()
    for step in (step for plan in plans()[:2] for step in plan.steps):
        lecturer.do("open", query=f"{step.link}&present=1").settled()
        asked = phone.do("refresh").text("no-question") is None
        assert asked == bool(re.search("vote|phone", step.do)), step.title
    lecturer.do("open", query="?view=repeats").settled().do("ask_the_class").settled()
    assert phone.do("refresh").text("prompt") == lecturer.text("prompt")


def test_a_lecturers_words_stay_text_in_a_spreadsheet():
    answer = Choices([Option("a", "=1+1", ""), Option("b", "1/2", "")], "a")
    content = {"title": "=1+2", "prompt": "@SUM(A1)", "solution": ""}
    content["answer"] = {"options": [vars(each) for each in answer.options], "correct": "a"}
    poll = Poll(1, Topic("", "", content, 0), rounds=({"x": Vote(0, 1), "y": Vote(1, 1)}, {}))
    rows = list(csv.DictReader(io.StringIO("".join(results_csv([poll], "")))))
    assert {(row["title"], row["prompt"]) for row in rows} == {("'=1+2", "'@SUM(A1)")}
    assert {row["answer"] for row in rows} == {"A. =1+1", "B. 1/2"}


def test_joining_by_code():
    code = Lecturer(CHOICE).open_room().invitation.removeprefix("?room=")
    phone = Phone("page=room").do("join_room", code="<b>")
    assert "not a room's code" in phone.notices
    shows(phone.do("join_room", code=f" {code.lower()}"), lambda: phone.text("prompt"))
    assert phone.link == f"?page=room&room={code}"
    lost = Phone("room=BBBBBB")
    shows(lost, lambda: "no room BBBBBB" in lost.words)


def test_a_folder_that_cannot_be_written_is_named_as_the_cause(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("OCCURRENCE_LAB_DATA", str(tmp_path / "file" / "rooms"))
    lecturer = Lecturer(CHOICE).do("open_room").settled()
    assert "cannot store votes: Not a directory" in lecturer.notices
    assert lecturer.text("room-link") is None
    lecturer.session.close()


def test_the_class_experiment():
    lecturer = Lecturer("page=room&view=experiment").open_room()
    phones = [lecturer.phone().vote() for _ in range(25)]
    again = lecturer.phone(**phones[3].stores)
    assert again.text("seat") == "4"
    assert again.text("own-survey") == phones[3].text("own-survey")
    shows(lecturer, lambda: lecturer.text("arrived-true") == "25")
    assert "wrong" not in lecturer.drawings
    for plot in ("true", "wrong"):
        rows = lecturer.drawings[plot].layers["missing"]["top"].round().tolist()
        told = [p.text("seat") for p in phones if "misses" in p.do("refresh").text("feedback")]
        assert list(map(int, told)) == rows
        assert lecturer.text(f"misses-{plot}").startswith(f"{len(told)} of 25")
        assert phones[6].drawings["class"].layers["own"]["y0"] == [7]
        lecturer.click()
    assert "Survey my universe" in phones[0].do("refresh").words
    shows(lecturer.click("back"), lambda: lecturer.text("arrived-wrong") == "25")

    rows = list(csv.DictReader(io.StringIO(lecturer.results())))
    assert (len(rows), len({row["seed"] for row in rows})) == (50, 25)
    lab = Tab(f"valley_strength=1&assumed_shape=log-uniform&seed={rows[-1]['seed']}").page.result
    assert int(rows[-1]["detected"]) == lab.detected
    assert math.isclose(float(rows[-1]["high"]), lab.posterior.interval[1])
