"""Every key follows from its sheet, and no answer can be copied from another variant."""

import re
from functools import cache
from pathlib import Path

import pytest
from support.printed import numbers_in, value_of, wrong_sums
from support.sheets import most_passed_by_one_number, solve

from occurrence.own_questions import MEASURES
from occurrence.presets import parse_preset, shipped_presets
from occurrence_app.homework.exports import Source
from occurrence_app.lessons import course
from occurrence_app.session.visit import Site, Visit
from occurrence_app.text.prose import plain

MANUAL = (Path(__file__).parents[3] / "docs/presets.md").read_text("utf-8")
WRONG_SHAPE = 'valley_strength = 1\nassumed_shape = "log-uniform"'
every_lesson = pytest.mark.parametrize("number", course())


def by_question(of, count=40):
    visit = Visit(Site(shipped_presets()))
    sheets = [list(Source(of).variant(number, visit)) for number in range(1, count + 1)]
    return list(zip(*sheets, strict=True))


of_lesson = cache(by_question)


def own(lines, settings="", prompt="Well?", count=40):
    text = f'format = 2\ntitle = "T"\n[settings]\n{settings}\n[[questions]]\nprompt = "{prompt}"\n'
    (tasks,) = by_question(parse_preset((text + lines).encode(), "t.toml"), count)
    return tasks


@every_lesson
def test_every_sheet_is_solved_from_what_is_printed_and_no_number_passes_over_a_quarter(number):
    for tasks in of_lesson(number):
        answers = [task.answer for task in tasks]
        if answers[0].kind == "choice":
            # The same choice is right whatever was drawn, so it rests on nothing unprinted.
            assert len({answer.correct for answer in answers}) == 1, tasks[0].title
            continue
        assert most_passed_by_one_number(answers) <= 10, tasks[0].title
        for task, answer in zip(tasks, answers, strict=True):
            solved = solve(task)
            assert answer.accepts(solved), (task.prompt, solved, answer.value)
            assert not answer.accepts(1.25 * solved), task.prompt
            low, high = numbers_in(answer.tolerance_in_words)
            assert low <= numbers_in(answer.right_answer)[0] <= high, answer


def test_a_sheet_gives_one_noise_for_one_question():
    for task in of_lesson(2)[0]:
        assert len(re.findall(r"noise(?: is|:) \**\d", f"{task.prompt} {task.settings}")) == 1


def test_the_manual_s_example_is_solved_by_scaling_the_count_on_its_sheet():
    example = re.search(r"## Own questions.*?```toml\n(.*?)```", MANUAL, re.S)[1]
    _, tasks = by_question(parse_preset(example.encode(), "week.toml"))
    for task in tasks:
        count = int(re.search(r"finds (\d+) planets", task.prompt)[1])
        assert "from **5000 to 20000**" in task.prompt
        assert task.answer.value == 4 * count
    assert most_passed_by_one_number([task.answer for task in tasks]) <= 10


def solve_own(number, task):
    def printed(pattern):
        found = re.search(pattern.replace("#", r"(\d[\d,]*\.?\d*)"), text)
        return found and [value_of(each) for each in found.groups()]

    text = f"{task.prompt} {task.settings}"
    stars = printed(r"Stars from \*\*# to #") or 2 * printed("Stars: #")
    rates = printed(r"True rate from \*\*# per star to #") or [1, 1]
    count, exposure = printed("finds # planets?, and has an exposure of #") or (None, None)
    if "After the change" in text:
        stars, rates = 2 * stars[1:], [1, 1]
    elif "when" in task.title:
        stars, rates = 2 * stars[:1], [1, 1]
    more, higher = stars[1] / stars[0], rates[1] / rates[0]
    if point := printed(r"below #/\$b"):
        return point[0] / (printed(r", # \+ \$E")[0] + exposure)
    if mean := printed("a rate of # per star, you would expect a survey to find #"):
        return mean[1] / mean[0]
    if rate := printed("true rate is # per star"):
        return rate[0] * (stars[0] if number == "planets" else printed("exposure of #")[0])
    return {
        "exposure": exposure * more,
        "rate": count / exposure * higher,
        "planets": count / exposure * higher * stars[1],
    }.get(number, count * more * higher)


@pytest.mark.parametrize("number", MEASURES)
@pytest.mark.parametrize("settings", ["", "stars = 200", "rate = 0", WRONG_SHAPE])
def test_any_number_of_a_teacher_s_is_solved_from_its_sheet(number, settings):
    changes = ["", *(f"change = {{ {each} }}" for each in ("stars = 9000", "rate = 1.2"))]
    changes += ["change = { noise_ppm = 100 }", changes[1] + '\nwhen = "before"\ntitle = "when"']
    for change in changes:
        for task in own(f'number = "{number}"\ntolerance = 0.01\n{change}', settings, count=2):
            assert task.answer.value == pytest.approx(solve_own(number, task)), task.prompt
            assert not wrong_sums(task.solution)


@pytest.mark.parametrize("number", MEASURES)
def test_no_number_passes_over_a_quarter_of_a_teacher_s_variants(number):
    assert most_passed_by_one_number([task.answer for task in own(f'number = "{number}"')]) <= 10


@pytest.mark.parametrize("prompt", ["At a rate of 0.6, how many?", "More than 70?"])
def test_a_rate_that_the_teacher_s_text_may_rest_on_is_not_varied(prompt):
    for task in own('number = "count"', prompt=prompt, count=3):
        assert "The true rate is 0.600 per star" in task.prompt


def orders_of(*texts):
    choices = (
        f'[[questions.choices]]\ntext = "{text}"\nreply = "r"\n{"correct = true" * (text == "x")}'
        for text in texts
    )
    tasks = own("\n".join(choices), count=20)
    return {tuple(plain(option.label) for option in task.answer.options) for task in tasks}


@pytest.mark.parametrize("last", ["None of the above", "All of these.", "Both", "neither of them"])
def test_a_choice_about_the_others_stays_last(last):
    assert orders_of("x", "It falls below 5", last) == {
        ("x", "It falls below 5", last),
        ("It falls below 5", "x", last),
    }


@pytest.mark.parametrize("third", ["A and B", "Both (a) and (b)", "The first two"])
def test_choices_that_are_named_by_their_places_are_not_shuffled(third):
    assert orders_of("x", "y", third, "z") == {("x", "y", third, "z")}
