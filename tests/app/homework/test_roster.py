"""From a course system's zip and roster to a file that it can import."""

import csv
import io
import zipfile

import pytest
from support.hand_ins import GAPS, NOISE, hand_in, zipped
from support.tab import Tab

from occurrence_app.cli import main
from occurrence_app.lessons import course

EXERCISES = sum(bool(part.exercise) for part in course()[3].parts)
ONE, TWO = (f"{round(100 * count / EXERCISES, 2):g}" for count in (1, 2))
COLUMN = "Occurrence Lab Lesson 3"
MOODLE = """"First name","Last name","ID number",Institution,"Email address","Quiz: A (Real)"
Zoë,Student-A,007,,a@example.org,-
Student,B,008,,b@example.org,7.50
Student,B,009,,b2@example.org,-
明,李,010,,c@example.org,-
=1+1,D,011,,d@example.org,-
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (12),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"A, Student",101,007,sa,Astro,9.00,90.00
"B, Student",102,008,sb,Astro,,
"B, Student",103,009,sb2,Astro,,
"""


def right(name, *keys, minute=0):
    return hand_in(name, "Right", keys=keys or (NOISE,), minute=minute)


def filled(roster, files, separator=",", rule="first"):
    tab = Tab("page=teach&view=marks").upload("add_hand_in", "all.zip", zipped(files))
    tab.upload("add_hand_in", "grades.csv", roster.encode()).do("enter", key="score", value=rule)
    text = tab.download("download_roster")[1]
    return tab, list(csv.reader(io.StringIO(text), delimiter=separator))


def marks(rows):
    return [row[-1] for row in rows[1:]]


@pytest.mark.parametrize("separator", ",;\t:")
def test_moodles_roster_comes_back_whole_with_a_column_for_the_lesson(separator):
    files = {
        "Zoë Student-A_5_assignsubmission_file/x.json": right("Zo", NOISE, GAPS),
        "Student B_6_assignsubmission_file_x.json": right("B2@example.org"),
        "__MACOSX/._x.json": b"\0",
    }
    tab, rows = filled(MOODLE.replace(",", separator), files, separator)
    before = list(csv.reader(io.StringIO(MOODLE.replace("=1", "'=1"))))
    assert [row[:-1] for row in rows] == before
    assert [row[-1] for row in rows] == [COLUMN, TWO, "", ONE, "", ""]
    assert tab.text("matched") == "grades.csv: There are marks for 2 of the roster's 5 students."
    assert "example.org" not in str(tab.stores)


@pytest.mark.parametrize(
    ("typed", "row"),
    [("zoe student a", 0), ("Student-A, Zoë", 0), ("008", 1), ("李明", 3), (" C@example.org", 3)],
)
def test_a_loose_file_is_placed_by_what_its_student_typed(typed, row):
    assert marks(filled(MOODLE, {"a.json": right(typed)})[1]).index(ONE) == row


@pytest.mark.parametrize(
    ("typed", "why"),
    [("Student B", "fits 2 students"), ("Zoë", "fits no"), ("8", "fits no"), ("", "fits no")],
)
def test_a_doubtful_file_marks_nobody_and_is_listed_with_its_marks(typed, why):
    tab, rows = filled(MOODLE, {"a.json": right(typed), "b.json": right("李明", minute=1)})
    assert marks(rows) == ["", "", "", ONE, ""]
    assert why in tab.text("doubts")
    assert f"Lesson 3: {ONE}%" in tab.text("doubts")


def test_two_different_files_for_one_student_are_left_to_the_teacher():
    files = {"a.json": right("008"), "b.json": right("b@example.org", GAPS), "c.json": right("007")}
    tab, rows = filled(MOODLE, files)
    assert marks(rows) == [ONE, "", "", "", ""]
    assert tab.text("doubts").count("same student") == 2


@pytest.mark.parametrize("order", [1, -1])
def test_a_copied_file_costs_its_author_nothing(order):
    paths = ["astudent_101_9001_x.json", "bstudent_LATE_103_9002_x.json"][::order]
    tab, rows = filled(CANVAS, dict.fromkeys(paths, right("Student A")))
    assert marks(rows)[2:] == [ONE, "", ONE]
    assert "name of another student" in tab.text("doubts")


def test_canvas_gets_its_own_heading_and_none_of_its_other_grades():
    inner = zipped({"mine/x.json": right("Student B")})
    _, rows = filled(CANVAS, {"bstudent_102_9001_x.zip": inner})
    assert rows[0] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", COLUMN]
    assert rows[1] == ["    Points Possible", "", "", "", "", "100"]
    assert rows[4] == ["B, Student", "102", "008", "sb", "Astro", ONE]


@pytest.mark.parametrize(("points", "full"), [("10.00", 10), ('"2,50"', 2.5), ('"1,000.00"', 1000)])
def test_a_second_round_updates_canvass_column_and_keeps_the_other_students(points, full):
    roster = CANVAS.replace("Essay", COLUMN).replace("10.00", points)
    _, rows = filled(roster, {"x.json": right("sb")})
    assert rows[0][-2:] == ["Section", f"{COLUMN} (12)"]
    assert marks(rows)[2:] == ["9.00", f"{round(full / EXERCISES, 2):g}", ""]


def test_a_lesson_that_a_file_lacks_gets_no_zero():
    _, rows = filled(MOODLE, {"a.json": right("007"), "b.json": right("008", "challenge")})
    assert [row[-2:] for row in rows[1:3]] == [[ONE, ""], ["", "100"]]


def test_a_file_without_answers_is_not_counted_among_the_marks():
    tab, _ = filled(MOODLE, {"a.json": right("007"), "b.json": hand_in("008", keys=())})
    assert "marks for 1 of" in tab.text("matched")


def test_a_grading_worksheet_tells_namesakes_apart():
    roster = "ID,Vollständiger Name,E-Mail\nTeilnehmer/in5,A B,a@b.c\nTeilnehmer/in6,A B,d@b.c\n"
    assert marks(filled(roster, {"A B_6_assignsubmission_file/x.json": right("")})[1]) == ["", ONE]


@pytest.mark.parametrize(("rule", "mark"), [("first", "0"), ("any", ONE), ("effort", TWO)])
def test_the_teacher_picks_what_earns_a_mark(rule, mark):
    mixed = hand_in("007", "Up", "Right", keys=(NOISE, GAPS)).replace(b"true", b"false", 2)
    assert marks(filled(MOODLE, {"a.json": mixed}, rule=rule)[1])[0] == mark


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ods", b"PK\3\4", "plain text file"),
        ("a.csv", MOODLE[:90].encode("cp1252"), "UTF-8"),
        ("a.csv", b"", "not a table"),
        ("a.json", right("A"), "not"),
        ("a.csv", b'a,b\n"c,d\n', "Line 2"),
        ("a.csv", b"a,b\nc,d,e\n", "more cells"),
        ("a.csv", b"a,b\n" * 5002, "5,000 rows"),
    ],
    ids=lambda each: str(each)[:12],
)
def test_a_bad_roster_is_refused_and_the_good_one_stays(name, content, cause):
    tab, _ = filled(MOODLE, {"a.json": right("007")})
    assert cause in tab.upload("add_roster", name, content).notices
    assert "1 of the roster's 5" in tab.text("matched")


def test_a_faulty_zip_or_member_is_listed_and_the_rest_count():
    good = zipped({"a.json": right("A"), "big.json": b" " * 4_000_001, "b.pdf": b"%PDF"})
    tab = Tab("page=teach&view=marks").upload("add_hand_in", "good.zip", good)
    tab.upload("add_hand_in", "cut.zip", good[:-30])
    tab.upload("add_hand_in", "many.zip", zipped({f"{n}.json": b"" for n in range(501)}))
    tab.upload("add_hand_in", "odd.zip", zipped({"c.json": right("C")}, zipfile.ZIP_BZIP2))
    assert tab.text("marked") == "1 student from 6 files"
    for cause in ("limit of 4 MB", "b.pdf is damaged", "whole zip", "501 files", "be unpacked"):
        assert cause in tab.text("remarks")


def test_a_zip_that_expands_past_the_limit_is_stopped():
    large = zipped({f"{n}.json": bytes(4_000_000) for n in range(27)})
    assert "100 MB" in Tab("page=teach&view=marks").upload("add_hand_in", "a.zip", large).notices


def test_the_command_takes_a_zip_a_wildcard_and_a_roster(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "week [3]").mkdir()
    (tmp_path / "week [3]/a.json").write_bytes(right("Student A"))
    (tmp_path / "all.zip").write_bytes(zipped({"bstudent_103_1_x.json": right("B", NOISE, GAPS)}))
    (tmp_path / "roster.csv").write_text(CANVAS, "utf-8-sig")
    command = ["marks", "week [3]/*.json", "al?.zip", "none*.json", "--roster", "roster.csv"]
    assert main(command) == 0
    assert "not counted: none*.json" in capsys.readouterr().out
    text = (tmp_path / "gradebook.csv").read_text("utf-8")
    assert text.startswith("\ufeffStudent,")
    assert marks(list(csv.reader(io.StringIO(text))))[2:] == [ONE, "", TWO]
    assert main([*command, "--output", "roster.csv"]) == 2
    assert main(["marks", "all.zip", "--output", "all.zip"]) == 2
    assert (tmp_path / "roster.csv").read_text("utf-8-sig") == CANVAS
