import csv
import io
import json
from pathlib import Path

import pytest
from support.hand_ins import GAPS, NOISE, hand_in
from support.tab import Tab, opened

from occurrence_app.cli import main

FIRST_RELEASE = (Path(__file__).parents[1] / "lessons/progress-format-1.json").read_bytes()
COLUMN = "Lesson 3: Half the noise"


def marked(*files):
    tab = Tab("page=teach&view=marks")
    for place, content in enumerate(files):
        tab.upload("add_hand_in", f"{place}.json", content)
    return tab, list(csv.DictReader(io.StringIO(tab.download("download_gradebook")[1])))


def test_a_student_signs_and_hands_in_and_can_restore_the_same_file():
    student = opened(3, "noise").do("commit", value="truth").do("observe")
    student.do("open", query="page=lessons&view=report")
    assert "Type your name" in student.do("download_hand_in").notices
    name, text = student.do("sign_report", value="Zoë 李").download("download_hand_in")
    tab, (row,) = marked(text.encode())
    assert (name, row["Name"], row[COLUMN]) == ("occurrence-lab-zoë-李.json", "Zoë 李", "wrong")
    assert "1 × More detections, and a higher true rate" in tab.words
    assert Tab("page=lessons").upload("restore_progress", name, text.encode()).notices == ""


def test_sixty_files_give_one_gradebook_and_the_commonest_mistakes():
    kinds = [["Right"]] * 25 + [["Up", "Right"]] * 20 + [["Down"]] * 10 + [[]] * 5
    tab, rows = marked(*(hand_in(f"S{n:02}", *each, minute=n) for n, each in enumerate(kinds)))
    expected = ["right"] * 25 + ["right later"] * 20 + ["wrong"] * 10 + ["skipped"] * 5
    assert [row[COLUMN] for row in rows] == expected
    totals = ["Answered", "Right first time", "Right in the end", "Lesson 3 answered"]
    assert [sum(int(row[key]) for row in rows) for key in totals] == [55, 25, 45, 55]
    assert "30 of 55 wrong What now? 20 × Up 10 × Down" in tab.words
    assert tab.text("remarks") is None


def test_an_answer_after_the_reveal_is_not_right_first_time():
    tab, (row,) = marked(hand_in("A", "Right", after_reveal=True))
    assert (row[COLUMN], row["Right first time"], tab.page.book.tallies) == ("right later", "0", [])


@pytest.mark.parametrize("order", [1, -1])
def test_faulty_files_are_listed_and_the_rest_count(order):
    files = [
        hand_in("A B", "Up"),
        hand_in(" a  b", "Up", "Right"),
        hand_in("A B", "Down", minute=9),
        hand_in("C", "Right")[:-9],
        b"%PDF-1.7\n\xff",
        b" " * 4_000_001,
        FIRST_RELEASE,
        FIRST_RELEASE,
        hand_in("", "Up"),
    ]
    tab, rows = marked(*files[::order])
    kinds = sorted(remark.kind for remark in tab.page.book.remarks)
    assert kinds == [*["Damaged"] * 3, *["Duplicate"] * 2, "Same name", *["Unnamed"] * 2]
    assert sorted(row[COLUMN] for row in rows if row["Name"]) == ["right later", "wrong"]
    stored = json.loads(FIRST_RELEASE)["entries"].values()
    answered = sum(bool(entry["answers"]) for entry in stored)
    assert sorted(int(row["Answered"]) for row in rows if not row["Name"]) == [1, answered]
    assert tab.text("marked") == "4 students from 9 files"


def test_an_accent_typed_in_two_ways_is_one_name():
    _, (row,) = marked(hand_in("Zoë", "Up"), hand_in("Zoe\u0308", "Up", "Right"))
    assert row["Name"] == "Zoë"


def test_one_file_under_two_names_counts_twice_and_is_pointed_out():
    keys = NOISE, GAPS, "challenge"
    _, rows = marked(hand_in("A", "Up", keys=keys), hand_in("B", "Up", keys=keys))
    assert sorted(row["Note"] for row in rows) == ["", "Same answers"]


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=<b>1</b>"])
def test_names_and_answers_stay_text(name):
    tab, (row,) = marked(hand_in(name, "<b>1</b>\ud800"))
    assert row["Name"] == "'" + name.strip()
    assert "<b>1</b>" not in tab.html
    assert tab.html.encode()


def test_the_command_writes_the_gradebook_and_never_replaces_one_unasked(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class/b").mkdir(parents=True)
    (tmp_path / "class/a.json").write_bytes(hand_in("A\x1b[2J", "Up"))
    (tmp_path / "class/b/b.json").write_bytes(hand_in("B", "Right"))
    assert main(["marks", "class", "absent.json"]) == 0
    printed = capsys.readouterr().out
    assert all(each in printed for each in ("1 of 2", "1 × Up", "not counted: absent.json"))
    rows = csv.DictReader((tmp_path / "gradebook.csv").read_text("utf-8-sig").splitlines())
    assert [(row["Name"], row[COLUMN]) for row in rows] == [("A [2J", "wrong"), ("B", "right")]
    assert main(["marks", "class"]) == 2
    assert "--output gradebook.csv" in capsys.readouterr().err
    assert main(["marks", "class", "--output", "gradebook.csv"]) == 0
    assert main(["marks", "absent.json", "--output", "none.csv"]) == 2
    assert not (tmp_path / "none.csv").exists()


def test_a_reload_says_that_the_files_are_gone_and_the_browser_keeps_none_of_them():
    tab, _ = marked(hand_in("Student A", "Right"))
    assert "Student A" not in str(tab.stores)
    again = tab.reloaded()
    assert "Drop them in again" in again.text("lost-files")
    assert "lost-files" not in again.upload("add_hand_in", "a.json", hand_in("A", "Right")).html
    assert "lost-files" not in again.do("clear_hand_ins").reloaded().html
