import json
from pathlib import Path

import pytest
from support.marking import right_response, wrong_responses
from support.tab import Tab

from occurrence_app.lessons import course

LESSON = course()[1]
FIRST, SECOND = [part for part in LESSON.parts if part.exercise][:2]
KEY = "progress/" + LESSON.progress_key(FIRST)
FORMAT_1 = Path(__file__).with_name("progress-format-1.json").read_bytes()


def at(part, device):
    return Tab(f"page=lessons&lesson=1&part={part.key}", device=device)


def answer(tab, *, rightly=True):
    given = tab.page.part.card.question.answer
    response = right_response(given) if rightly else next(iter(wrong_responses(given)))
    return tab.do("commit", value=response).do("observe")


def report(device):
    return Tab("page=lessons&view=report", device=device).words


def test_the_index_shows_progress_and_where_to_go_on():
    device = {}
    for part in LESSON.parts:
        answer(at(part, device))
    index = Tab("page=lessons", device=device)
    assert (index.text("progress-1"), index.text("continue")) == (
        "Finished",
        "Go on with lesson 2 →",
    )


def test_a_returning_student_is_offered_the_lesson_that_they_last_worked_in():
    device = {}
    assert Tab(device=device).text("continue") is None
    for day, (number, part) in enumerate([(7, "migration"), (3, "noise")], 1):
        answer(Tab(f"page=lessons&lesson={number}&part={part}", device=device))
        key = f"progress/{course()[number].folder}/{part}"
        device[key] = json.dumps(json.loads(device[key]) | {"changed": f"2020-01-0{day}"})
    Tab("page=lessons&lesson=5", device=device)  # only looked at
    lab, index = Tab(device=device), Tab("page=lessons", device=device)
    assert (lab.text("continue"), lab.text("tour-offer")) == ("Go on with lesson 3", None)
    assert "lesson=3&amp;part=noise" in lab.html
    assert index.text("continue") == "Go on with lesson 3 →"
    assert "lesson=3&amp;part=season" in index.html
    assert Tab("present=1", device=device).text("continue") is None


def test_skipped_exercises_do_not_finish_a_lesson():
    device = {}
    for part in LESSON.parts:
        at(part, device).do("skip")
    answer(at(FIRST, device).do("retry"))
    total = len(LESSON.parts)
    tally = f"1 of {total} parts, {total - 1} skipped"
    assert Tab("page=lessons", device=device).text("progress-1") == tally
    assert tally in report(device)


def test_a_solution_copied_after_skip_is_reported_as_such():
    device = {}
    answer(at(FIRST, device).do("skip").do("explain").do("retry"))
    answer(at(SECOND, device))
    assert report(device).count("First answer, given after the result was shown:") == 1
    assert report(device).count("First answer:") == 1


def test_a_solution_seen_through_a_shared_link_counts_as_shown():
    device = {}
    answer(Tab(at(FIRST, {}).do("skip").link, device=device).do("retry"))
    assert "given after the result was shown" in report(device)


@pytest.mark.parametrize("then", ["skip", "observe", "refresh"])
def test_a_committed_prediction_is_reported_once_whatever_follows(then):
    device = {}
    at(FIRST, device).do("commit", value="60%").do(then).reloaded().do("observe")
    assert [each["response"] for each in json.loads(device[KEY])["answers"]] == ["60%"]
    assert "First answer: 60% ✗" in report(device)


def test_a_prediction_that_the_first_release_left_committed_is_reported():
    attempt = {"stage": "committed", "response": "45%", "settings": FIRST.start.values()}
    device = {KEY: json.dumps({"format": 1, "done": False, "attempt": attempt, "answers": []})}
    assert at(FIRST, device).do("observe").text("feedback").startswith("Right")
    assert "First answer: 45% ✓" in report(device)


def test_the_report_labels_its_times_and_keeps_a_long_name():
    given = {"prompt": "?", "response": "1", "correct": True, "time": "2026-03-01T23:59:58+00:00"}
    device = {KEY: json.dumps({"format": 1, "done": True, "attempt": None, "answers": [given]})}
    name = "María <b> de los Ángeles " * 4 + "Fernández"
    tab = Tab("page=lessons&view=report", device=device).do("sign_report", value=name).reloaded()
    assert tab.text("student") == f"Name: {name}"
    assert "2026-03-01 23:59 UTC" in tab.words


def test_trying_again_keeps_the_first_answer():
    device = {}
    answer(answer(at(FIRST, device), rightly=False).do("retry"))
    assert [each["correct"] for each in json.loads(device[KEY])["answers"]] == [False, True]
    assert "Last of 2 answers" in report(device)


def test_two_tabs_do_not_undo_each_other():
    device = {}
    one, other, stale = at(FIRST, device), at(SECOND, device), at(FIRST, device)
    answer(one)
    answer(other)
    stale.do("stored", device=json.dumps(device)).do("draft", value="1")
    assert report(device).count("✓ right") == 2
    assert at(FIRST, device).text("feedback").startswith("Right")
    assert stale.do("skip").text("earlier")
    assert at(FIRST, device).text("feedback").startswith("Right")


def test_progress_moves_to_another_computer_and_adds_to_what_is_there():
    home, library = {}, {}
    answer(at(FIRST, home))
    answer(at(SECOND, library))
    name, text = Tab("page=lessons", device=home).download("download_progress")
    for _ in range(2):
        Tab("page=lessons", device=library).upload("restore_progress", name, text.encode())
    assert library[KEY] == home[KEY]
    assert report(library).count("✓ right") == 2
    assert at(FIRST, library).text("feedback").startswith("Right")


@pytest.mark.parametrize(("here", "kept"), [({}, "Zoë 李"), ({"name": "Sam"}, "Sam")])
def test_a_file_or_a_link_brings_the_name_to_a_browser_that_has_none(here, kept):
    home = answer(at(FIRST, {"name": "Zoë 李"})).do("open", query="page=lessons")
    fragment = home.text("progress-link").partition("#")[2]
    name, text = home.download("download_progress")
    by_file = Tab("page=lessons", device=dict(here)).upload("restore_progress", name, text.encode())
    by_link = Tab("page=lessons", device=dict(here)).do("open_fragment", fragment=fragment)
    for tab in (by_file, by_link):
        assert f"Name: {kept}" in report(tab.stores["device"])


def with_attempt(response, done=False, **more):
    attempt = {"stage": "predict", "response": response, "settings": FIRST.start.values()}
    return {"format": 1, "done": done, "attempt": attempt, "answers": [], **more}


@pytest.mark.parametrize(
    ("here", "kept"),
    [({"changed": "2026-05"}, "here"), ({"changed": "2026-01"}, "file"), ({}, "here")],
    ids=["newer", "older", "undated"],
)
def test_restoring_replaces_only_an_attempt_that_is_known_to_be_older(here, kept):
    device = {KEY: json.dumps(with_attempt("here", **here))}
    in_file = with_attempt("file", done=True, changed="2026-03")
    content = progress_file(**{LESSON.progress_key(FIRST): in_file})
    Tab("page=lessons", device=device).upload("restore_progress", "mine.json", content)
    assert at(FIRST, device).page.part.card.response == kept


def test_a_file_of_format_1_opens_whole():
    device = {}
    tab = Tab("page=lessons", device=device).upload("restore_progress", "old.json", FORMAT_1)
    assert json.loads(tab.download("download_progress")[1]) == json.loads(FORMAT_1)
    entries = json.loads(FORMAT_1)["entries"]
    taken_up = 0
    for lesson in course().values():
        for part in lesson.parts:
            if entries.get(lesson.progress_key(part), {}).get("answers"):
                tab = Tab(f"page=lessons&lesson={lesson.number}&part={part.key}", device=device)
                assert (tab.notices, bool(tab.text("feedback"))) == ("", True)
                taken_up += 1
    challenge = Tab("page=lessons&view=challenge", device=device)
    assert (taken_up, challenge.notices) == (10, "")
    assert challenge.page.attempt.record() == entries["challenge"]["attempt"]


@pytest.mark.parametrize("damage", ["{broken", '{"format": 2}', "", '{"format": 1, "done": 3}'])
def test_a_damaged_entry_is_reported_and_never_overwritten(damage):
    device = {KEY: damage}
    tab = at(FIRST, device)
    assert "cannot be read" in tab.notices
    answer(tab)
    index = Tab("page=lessons", device=device)
    assert "cannot be read" in index.words
    assert list(json.loads(index.download("download_progress")[1])["damaged"].values()) == [damage]
    assert device == {KEY: damage}
    index.do("discard_damaged")
    assert device == {}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (FORMAT_1[:-40], "is damaged"),
        (b"\xff\xfe\x00", "is damaged"),
        (b'{"occurrence_lab_progress": 2}', "newer"),
        (FORMAT_1.replace(b'"correct": true', b'"correct": "yes"'), "the entry"),
        (b" " * 4_000_001, "limit of 4 MB"),
    ],
    ids=["cut", "binary", "newer", "entry", "large"],
)
def test_a_bad_file_is_named_and_changes_nothing(content, cause):
    device = {}
    answer(at(FIRST, device))
    before = dict(device)
    tab = Tab("page=lessons", device=device).upload("restore_progress", "mine.json", content)
    assert "mine.json" in tab.notices
    assert cause in tab.notices
    assert device == before


def progress_file(**entries):
    blank = {"format": 1, "done": True, "attempt": None, "answers": []}
    entries = {key: blank | entry for key, entry in entries.items()}
    return json.dumps({"occurrence_lab_progress": 1, "entries": entries}).encode()


def said(prompt):
    return {"answers": [{"prompt": prompt, "response": "1", "correct": True, "time": "2000"}]}


@pytest.mark.parametrize(
    "entry",
    [said("x" * 100_000), {"attempt": json.loads('{"a":' * 400 + "1" + "}" * 400)}],
    ids=["long", "deep"],
)
def test_an_entry_that_could_not_be_read_back_does_not_replace_a_good_one(entry):
    device = {}
    at(FIRST, device).do("draft", value="1")
    before = dict(device)
    content = progress_file(other={}, **{LESSON.progress_key(FIRST): entry})
    tab = Tab("page=lessons", device=device).upload("restore_progress", "mine.json", content)
    assert "Nothing was changed" in tab.notices
    assert device == before


def test_restoring_file_after_file_cannot_fill_the_store():
    tab = Tab("page=lessons")
    for file in range(2):
        entries = {f"{file}/{number}": said("x" * 90_000) for number in range(30)}
        tab.upload("restore_progress", "mine.json", progress_file(**entries))
    assert "too much" in tab.notices
    assert len(tab.stores["device"]) == 30


def test_a_committed_attempt_without_an_answer_is_reported():
    part = next(
        part
        for part in LESSON.parts
        if part.exercise and at(part, {}).page.part.card.question.predict_first
    )
    attempt = {"stage": "committed", "response": "", "settings": part.start.values()}
    entry = {"format": 1, "done": False, "attempt": attempt, "answers": []}
    tab = at(part, {"progress/" + LESSON.progress_key(part): json.dumps(entry)})
    assert "cannot be restored" in tab.notices


def test_a_reset_after_the_change_survives_a_reload():
    tab = Tab("page=lessons&lesson=2&part=funnel").do("skip")
    start = tab.page.part.start
    assert Tab("page=lessons&lesson=2&part=funnel", **tab.stores).page.part.result.tests > 0
    assert tab.do("reset").reloaded().page.part.controls.settings == start


def test_stored_text_stays_text_in_the_report():
    given = {"prompt": "<img src=x>", "response": "<img src=y>", "correct": True, "time": "<img>"}
    device = {KEY: json.dumps({"format": 1, "done": True, "attempt": None, "answers": [given]})}
    assert "<img" not in Tab("page=lessons&view=report", device=device).html


def test_starting_again_clears_everything():
    device = {}
    answer(at(FIRST, device))
    Tab("page=lessons", device=device).do("start_again")
    assert device == {}
