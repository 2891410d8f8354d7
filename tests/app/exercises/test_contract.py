"""Every exercise, at every preset and corner of its controls, against the answer key."""

import traceback
from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules

import answer_key
import pytest
from answer_key.entries import ENTRIES, Case
from support.contract import check
from support.corners import lab_states, part_states
from support.printed import wrong_sums
from support.tab import opened

from occurrence.errors import InputError
from occurrence.presets import shipped_presets
from occurrence.survey import run_survey
from occurrence_app.exercises import Number
from occurrence_app.exercises.lab import LAB_EXERCISES
from occurrence_app.lessons import course

for module in iter_modules(answer_key.__path__):
    import_module(f"answer_key.{module.name}")

PARTS = {
    f"{number}-{part.key}": (number, part)
    for number, lesson in course().items()
    for part in lesson.parts
    if part.exercise
}


def test_the_key_has_an_entry_for_every_exercise_and_for_nothing_else():
    exercises = {*LAB_EXERCISES, *(part.exercise for _, part in PARTS.values())}
    assert sorted(exercise.key for exercise in exercises) == sorted(ENTRIES)


def faults(exercises, start, states, compute):
    """What is wrong, each with the first state in which it is, and how often it is."""
    found = {}
    for settings in states:
        try:
            result = compute(settings)
        except InputError:
            continue
        for exercise in exercises:
            if question := exercise.pose(result):
                case = Case(settings, result, question)
                try:
                    check(case, ENTRIES[exercise.key].solve(case))
                except AssertionError as error:
                    line = traceback.extract_tb(error.__traceback__)[-1].line
                    fault = f"{exercise.key} at {settings.differences(start)}: {str(error) or line}"
                    found.setdefault((exercise.key, line), []).append(fault)
    return "\n".join(f"{alike[0]} [{len(alike)} like it]" for alike in found.values())


@pytest.mark.parametrize("name", PARTS)
def test_a_lesson_s_exercise_agrees_with_the_key(name):
    number, kind = PARTS[name]
    part = opened(number, kind.key).page.part
    assert part.card.question
    more = ENTRIES[kind.exercise.key].states
    if found := faults([kind.exercise], kind.start, part_states(part, more), part.compute):
        pytest.fail(found, pytrace=False)


@pytest.mark.parametrize("name", shipped_presets())
def test_the_lab_s_exercises_agree_with_the_key(name):
    start = shipped_presets()[name].settings
    more = [state for each in LAB_EXERCISES for state in ENTRIES[each.key].states]
    states = lab_states(start, more)
    if start.real:  # the other presets try the made-up universe
        states = [each for each in states if each.real]
    if found := faults(LAB_EXERCISES, start, states, run_survey):
        pytest.fail(found, pytrace=False)


def spoilt(answer):
    """The answer, multiplied by 1.4 or moved to each of the other choices."""
    if isinstance(answer, Number):
        return [replace(answer, value=1.4 * answer.value)]
    return [replace(answer, correct=o.key) for o in answer.options if o.key != answer.correct]


def assert_key_notices(exercise, settings, result):
    question = exercise.pose(result)
    for answer in spoilt(question.answer):
        case = Case(settings, result, replace(question, answer=answer))
        with pytest.raises(AssertionError, match=r"should be|is marked right"):
            check(case, ENTRIES[exercise.key].solve(case))


@pytest.mark.parametrize("name", PARTS)
def test_the_key_notices_a_wrong_answer_in_a_lesson(name):
    number, kind = PARTS[name]
    assert_key_notices(kind.exercise, kind.start, opened(number, kind.key).page.part.result)


@pytest.mark.parametrize("exercise", LAB_EXERCISES, ids=lambda exercise: exercise.key)
def test_the_key_notices_a_wrong_answer_in_the_lab(exercise):
    states = [preset.settings for preset in shipped_presets().values()]
    result = next(filter(exercise.pose, map(run_survey, [*states, states[0].but(rate=0)])))
    assert_key_notices(exercise, result.settings, result)


def test_sums_are_checked_as_they_are_printed():
    assert wrong_sums("So 0.70 − 0.44 = 0.27, and (1,200 / 300) × √4.1 ≈ 9.")
    assert len(wrong_sums("It is 5.5% × 44% = 2.5%, or ln(10/1) / ln(100/1) = 51%.")) == 2
    assert not wrong_sums("Here n/E = 79/121 = 0.653 and 79/121 ≈ 0.651, but n/2 + 1 = 7.")
