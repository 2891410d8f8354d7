"""The contract that every lesson, part and exercise must meet."""

import re

import pytest
from support.corners import corners
from support.marking import right_response, wrong_responses
from support.printed import SLOPPY, wrong_sums
from support.tab import NONSENSE, Tab

from occurrence_app.exercises import Number
from occurrence_app.lessons import course
from occurrence_app.lessons.glossary import glossary

LESSONS = list(course().values())
PARTS = [(lesson, part) for lesson in LESSONS for part in lesson.parts]
EXERCISES = [(lesson, part) for lesson, part in PARTS if part.exercise]


def cases(pairs):
    names = [f"{lesson.number}-{part.key}" for lesson, part in pairs]
    return pytest.mark.parametrize(("lesson", "part"), pairs, ids=names)


def opened(lesson, part):
    return Tab(f"page=lessons&lesson={lesson.number}&part={part.key}")


def test_the_course_has_twelve_lessons_and_all_three_kinds_of_answer():
    assert list(course()) == list(range(1, 13))
    answers = [opened(*pair).page.part.card.question.answer for pair in EXERCISES]
    kinds = {
        (answer.kind, isinstance(answer, Number) and bool(answer.placement)) for answer in answers
    }
    assert kinds == {("choice", False), ("number", False), ("number", True)}


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: str(lesson.number))
def test_a_lesson_has_three_exercises_a_prediction_and_a_summary(lesson):
    cards = [opened(lesson, part).page.part.card for part in lesson.parts if part.exercise]
    assert len(cards) >= 3
    assert any(card.question.predict_first for card in cards)
    summary = Tab(f"page=lessons&lesson={lesson.number}&part=summary")
    assert re.findall("<h2>(.*?)</h2>", summary.html) == [
        "What to remember",
        "What the model assumes",
        "Further reading",
    ]
    assert not NONSENSE.search(summary.words)


@cases(PARTS)
def test_a_part_is_one_figure_with_few_controls_and_known_terms(lesson, part):
    tab = opened(lesson, part).do("skip")
    assert len(part.control_keys) <= 3
    assert all(drawing.layers and drawing.summary for drawing in tab.drawings.values())
    assert tab.drawings
    assert set(re.findall(r'data-name="term:([\w-]+)"', tab.html)) <= set(glossary())
    assert tab.notices == ""


@cases(PARTS)
def test_a_part_makes_sense_at_the_ends_of_its_controls(lesson, part):
    for revealed in (False, True):
        tab = opened(lesson, part).do("skip") if revealed else opened(lesson, part)
        for corner in corners(tab.page.part):
            tab.page.part.controls.change(corner)
            words = tab.do("refresh").words
            assert not NONSENSE.search(words), corner
            assert not SLOPPY.findall(words), corner
            assert not wrong_sums(words), corner


@cases(EXERCISES)
def test_each_expected_answer_gets_its_feedback_and_none_comes_early(lesson, part):
    question = opened(lesson, part).page.part.card.question
    wrong = list(wrong_responses(question.answer))
    assert wrong
    for response in [right_response(question.answer), *wrong]:
        tab = opened(lesson, part)
        assert tab.text("feedback") is tab.text("solution") is tab.page.snippet() is None
        tab.do("commit", value=response)
        if question.predict_first:
            assert tab.text("feedback") is None
            tab.do("observe")
        assert tab.text("feedback").startswith("You said" if response in wrong else "Right")
        assert tab.do("explain").reloaded().text("solution") == tab.text("solution")


@cases(EXERCISES)
def test_a_hidden_number_is_nowhere_on_the_page(lesson, part):
    tab = opened(lesson, part)
    question = tab.page.part.card.question
    if isinstance(question.answer, Number) and question.hides:
        digits = re.escape(question.answer.right_answer.split()[0])
        anywhere = tab.words + tab.download("download_data")[1] * (len(digits) > 4)
        assert not re.search(rf"(?<![\d.,]){digits}(?!\d|[.,]\d)", anywhere)
    before = tab.words
    assert tab.do("skip").words != before


@cases(EXERCISES)
def test_the_report_shows_the_question_without_its_markup(lesson, part):
    tab = opened(lesson, part)
    tab.do("commit", value=right_response(tab.page.part.card.question.answer)).do("observe")
    report = Tab("page=lessons&view=report", device=tab.stores["device"])
    assert "First answer" in report.words
    assert not NONSENSE.search(report.words)
