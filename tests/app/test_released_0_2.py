"""What the users of release 0.2.0 kept still opens whole. That release wrote the files."""

import csv
import io
import json
import shutil
import sqlite3
import time
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from support.rooms import Lecturer, bars
from support.tab import Tab

from occurrence_app.lessons import course

RELEASED = Path(__file__).with_name("released") / "0.2.0"
HAND_IN = (RELEASED / "hand-in.json").read_bytes()
LINKS, PROGRESS, ROOM = (
    json.loads((RELEASED / f"{name}.json").read_bytes()) for name in ("links", "progress", "room")
)


@pytest.mark.parametrize("then", LINKS)
def test_a_link_opens_the_same_settings_planets_and_question(then):
    tab = Tab(then["link"])
    controls, card = tab.page.open_controls(), tab.page.subject()
    assert tab.notices == ""
    assert then["settings"].items() <= controls.settings.values().items()
    assert (card.exercise.key if card else None) == then["exercise"]
    if then["prompt"]:
        assert tab.text("prompt") == then["prompt"]
    if then["detected"] is not None:
        assert controls.result.detected == then["detected"]


def test_a_saved_preset_is_the_one_in_its_link_and_is_saved_again_as_it_was():
    content = (RELEASED / "week-3.toml").read_bytes()
    tab = Tab().upload("upload_preset", "week-3.toml", content)
    preset = tab.page.presets.current
    assert len(preset.questions) == 3
    assert preset.questions == Tab(LINKS[0]["link"]).page.presets.current.questions
    texts = {"title": preset.title, "note": preset.note, "question": preset.question}
    today = tomllib.loads(tab.download("save_preset", with_questions=1, **texts)[1])
    then = tomllib.loads(content.decode())
    assert then.pop("settings").items() <= today.pop("settings").items()
    assert then == today


def test_every_stored_answer_is_shown_with_its_verdict():
    device, entries = dict(PROGRESS["device"]), json.loads(HAND_IN)["entries"]
    shown = {}
    for number, lesson in course().items():
        for part in lesson.parts:
            if entries.get(key := lesson.progress_key(part), {}).get("answers"):
                tab = Tab(f"page=lessons&lesson={number}&part={part.key}", device=device)
                assert (tab.notices, tab.text("superseded")) == ("", None), key
                shown[key] = tab.text("feedback").startswith("Right")
                tab.session.close()
    challenge = Tab("page=lessons&view=challenge", device=device)
    assert challenge.page.attempt.record() == entries.pop("challenge")["attempt"]
    given = {key: entry["answers"] for key, entry in entries.items()}
    assert shown == {key: answers[0]["correct"] for key, answers in given.items() if answers}
    assert device == PROGRESS["device"]


def test_the_browser_the_file_and_the_link_give_the_same_finished_course():
    fragment = PROGRESS["link"].partition("#")[2]
    for tab in (
        Tab("page=lessons", device=dict(PROGRESS["device"])),
        Tab("page=lessons").upload("restore_progress", "mine.json", HAND_IN),
        Tab("page=lessons").do("open_fragment", fragment=fragment),
    ):
        assert {tab.text(f"progress-{number}") for number in range(1, 11)} == {"Finished"}
        saved = json.loads(tab.download("download_progress")[1])
        assert saved["entries"] == json.loads(HAND_IN)["entries"]


def test_a_hand_in_file_gets_the_same_marks():
    tab = Tab("page=teach&view=marks").upload("add_hand_in", "hand-in.json", HAND_IN)
    (today,) = csv.DictReader(io.StringIO(tab.download("download_gradebook")[1]))
    (then,) = csv.DictReader((RELEASED / "gradebook.csv").read_text("utf-8").splitlines())
    assert then.items() <= today.items()


@pytest.fixture
def lecturer(tmp_path, monkeypatch):
    """The tab that was presenting a second round, reloaded after the upgrade."""
    monkeypatch.setenv("OCCURRENCE_LAB_DATA", str(tmp_path))
    with closing(sqlite3.connect(shutil.copy(RELEASED / "rooms.sqlite", tmp_path))) as db, db:
        db.execute("UPDATE rooms SET touched = ?", [time.time()])  # or it would have expired
    stores = ROOM["lecturer"]
    tab = Lecturer(stores["query"], tab=stores["tab"], device=dict(stores["device"]))
    tab.invitation = ROOM["invitation"]
    yield tab.settled()
    tab.session.close()


def test_an_open_room_keeps_its_results_and_the_vote_goes_on(lecturer):
    assert lecturer.results().splitlines() == ROOM["results"]
    voted, waiting, _ = (lecturer.phone(device=dict(each["device"])) for each in ROOM["phones"])
    assert "Counted: B." in voted.text("receipt")
    waiting.vote(2)
    assert bars(lecturer.counts(2).click()) == [[1, 0], [2, 1], [0, 1]]


@pytest.mark.parametrize(
    ("link", "votes"),
    [
        (LINKS[0]["link"], 1),
        ("page=lessons&lesson=3&part=noise", 1),
        ("question=place-the-median", 3),
    ],
)
def test_a_question_that_the_room_has_voted_on_comes_back_with_its_votes(lecturer, link, votes):
    assert lecturer.do("open", query=link).settled().text("votes") == str(votes)
