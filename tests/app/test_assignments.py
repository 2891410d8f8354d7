"""An assignment in a course system: what it shows, how it is scored, and its stored record."""

import json
import random
from functools import partial
from pathlib import Path

import pytest
from support.marking import right_response, wrong_responses
from support.tab import NONSENSE, Tab

from occurrence.errors import InputError
from occurrence.presets import shipped_presets
from occurrence_app.assignments.assignment import Assignment
from occurrence_app.assignments.coursework import Coursework
from occurrence_app.assignments.record import read_record, write_record
from occurrence_app.lessons import course
from occurrence_app.lessons.progress import Answer, Entry, read_entries
from occurrence_app.session.visit import Site

OWN = (Path(__file__).parents[1] / "occurrence/fixtures/format-2.toml").read_text()


def launch(assignment, student="s1", record=""):
    tab = Tab(site=Site(shipped_presets(), coursework=partial(Coursework, assignment)))
    assert tab.reply["report"] is None  # nothing may be written before the record has been read
    return tab.do("resume", student=student, name="Doe, Jo", record=record)


def at(tab, lesson, part):
    return tab.do("open", query=f"page=lessons&lesson={lesson}&part={part}")


def answer(tab, *, rightly):
    key = tab.page.part.card.question.answer
    response = right_response(key) if rightly else next(iter(wrong_responses(key)), "123456")
    return tab.do("commit", value=response).do("observe")


def exercises(lesson):
    return [part.key for part in course()[lesson].parts if part.exercise]


@pytest.mark.parametrize(("rule", "earned"), [("first", 1), ("any", 3), ("effort", 4)])
def test_each_rule_scores_the_same_work_alike_before_and_after_a_break(rule, earned):
    assignment = Assignment((2, 3), rule=rule)
    tab, keys = launch(assignment), [(n, key) for n in (2, 3) for key in exercises(n)]
    answer(at(tab, *keys[0]), rightly=True)
    answer(answer(at(tab, *keys[1]), rightly=False).do("retry"), rightly=True)
    answer(at(tab, *keys[2]).do("skip").do("retry"), rightly=True)
    answer(at(tab, *keys[3]), rightly=False)
    report = tab.reply["report"]
    assert float(report["score"]) == pytest.approx(100 * earned / len(keys), abs=0.005)
    assert report["status"] == "incomplete"
    later = launch(assignment, record=report["record"])
    assert later.reply["report"] == report
    assert later.text("score").startswith(f"{earned} of {len(keys)} ")
    assert at(later, *keys[0]).text("feedback") == at(tab, *keys[0]).text("feedback")
    # A second visit gives no second first answer.
    answer(at(later, *keys[3]).do("retry"), rightly=True)
    assert later.text("score").startswith(f"{earned + (rule == 'any')} of")


def test_a_prediction_that_was_committed_comes_back_committed():
    assignment = Assignment((3,))
    tab = at(launch(assignment), 3, "noise")
    tab.do("commit", value=right_response(tab.page.part.card.question.answer))
    later = at(launch(assignment, record=tab.reply["report"]["record"]), 3, "noise")
    assert tab.text("score")[0] == later.text("score")[0] == "0"  # the verdict is still to come
    assert later.do("observe").text("feedback").startswith("Right")
    assert later.text("score").startswith("1 of")
    assert later.reply["report"]["score"] == tab.reply["report"]["score"] != "0"


@pytest.mark.parametrize(("rule", "warned"), [("first", True), ("any", False), ("effort", False)])
def test_skip_says_when_it_costs_the_mark(rule, warned):
    tab = at(launch(Assignment((3,), rule=rule)), 3, "noise")
    assert ("Skip, and lose the mark" in tab.words) == warned
    assert "lose the mark" not in tab.do("skip").do("retry").words


def test_saved_answers_to_own_questions_are_listed_for_the_teacher():
    assignment = Assignment(preset=OWN)
    first, second = (part.key for part in assignment.course[0].parts[:2])
    tab = answer(at(launch(assignment), 0, first), rightly=True)
    answer(answer(at(tab, 0, second), rightly=False).do("retry"), rightly=True)
    name, text = tab.download("download_answers")
    marks = Tab("page=teach&view=marks").upload("add_hand_in", name, text.encode())
    assert "1 right at first answer, 2 right at any try, 2 answered" in marks.text("remarks")


@pytest.mark.parametrize("student", ["s1", "jo@example.edu"])
def test_everything_can_be_set_and_finished_in_a_universe_of_ones_own(student):
    assignment = Assignment(tuple(course()), tour=True, preset=OWN)
    tab = launch(assignment, student)
    for number, lesson in assignment.course.items():
        for part in lesson.parts:
            if at(tab, number, part.key).page.part.card:
                answer(tab, rightly=True)
            assert not NONSENSE.search(tab.words), tab.link
            assert tab.notices == ""
    assert "See how you did" in at(tab, 0, "summary").words
    assert tab.reply["report"]["status"] == "incomplete"
    tab.do("open", query="page=tour&scene=6")
    while not tab.page.ended:
        tab.do("tour_on")
    report = tab.reply["report"]
    assert (report["score"], report["status"]) == ("100", "completed")
    assert len(report["record"]) <= 4096
    assert launch(assignment, student, report["record"]).text("finished")


def test_a_universe_belongs_to_the_student_and_no_link_changes_it():
    assignment = Assignment((3,))
    seeds = [
        at(launch(assignment, student), 3, more).page.part.controls.settings.seed
        for student, more in [("s1", "noise"), ("s1", "noise&seed=1"), ("s2", "noise")]
    ]
    assert seeds[0] == seeds[1] != seeds[2]


@pytest.mark.parametrize(
    "query", ["page=lab", "page=tour", "page=lessons&lesson=4", "page=lessons&view=challenge"]
)
def test_only_what_was_set_can_be_opened(query):
    tab = at(launch(Assignment((3,))), 3, "noise")
    assert tab.do("open", query=query).notices == "That page is not part of this assignment."
    assert "part=noise" in tab.link
    assert "page=lab" not in tab.do("skip").html
    assert "Share" not in tab.words


def test_marks_survive_when_the_wordiest_answers_do_not_all_fit():
    chance, entries, starts = random.Random(1), {}, {}
    for lesson in course().values():
        for part in lesson.parts:
            words = "".join(chr(chance.randrange(0x4E00, 0x9FFF)) for _ in range(60))
            attempt = {"stage": "observed", "response": words, "settings": part.start.values()}
            answers = [Answer("?", words, chance.random() < 0.5, str(n), n > 0) for n in range(30)]
            key = lesson.progress_key(part)
            entries[key], starts[key] = Entry(True, attempt, tuple(answers)), part.start
    record = write_record(entries, starts)
    assert len(record) <= 4096
    restored = read_record(record, starts)
    for key, entry in entries.items():
        first, later = restored[key].answers
        assert first.correct == entry.answers[0].correct
        assert later.correct == any(each.correct for each in entry.answers[1:])
    assert restored[key].attempt == entry.attempt


def test_a_damaged_record_is_never_written_over():
    assignment = Assignment((3,))
    record = answer(at(launch(assignment), 3, "noise"), rightly=True).reply["report"]["record"]
    tab = answer(at(launch(assignment, record=record[:-9]), 3, "noise"), rightly=True)
    assert tab.reply["report"].keys() == {"problem"}
    _, text = tab.download("download_answers")
    assert json.loads(text)["name"] == "Doe, Jo"
    (entry,) = read_entries(text.encode(), "file").values()
    assert entry.answers[0].correct


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({}, "needs a lesson"),
        ({"lessons": (3, 99)}, "no lesson 99"),
        ({"tour": True, "title": 201 * "x"}, "at most 200"),
        ({"preset": 'format = 2\ntitle = "Bare"\n[settings]\nseed = 2'}, "has no questions"),
    ],
)
def test_an_impossible_assignment_is_refused(values, words):
    with pytest.raises(InputError, match=words):
        Assignment(**values)
