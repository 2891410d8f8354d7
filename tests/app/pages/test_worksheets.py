import math
import re
from functools import cache
from itertools import pairwise
from urllib.parse import parse_qsl

import pytest
from support.marking import right_response
from support.tab import NONSENSE, Tab

from occurrence.presets import shipped_presets
from occurrence_app.homework.variants import variant
from occurrence_app.lessons import course
from occurrence_app.lessons.dice import Dice
from occurrence_app.session.visit import Site, Visit

ON_SCREEN_ONLY = re.compile(r"\b(click|slider|press|drag|run abc|you (have )?predict)", re.I)
every_lesson = pytest.mark.parametrize("number", course())

# What a student would do with the numbers that are printed in bold.
BY_HAND = {
    "The chance of a transit": lambda days: (365 / days) ** (2 / 3) / 215,
    "Another survey": lambda stars, count, exposure: count / exposure,
    "The smallest planet": lambda before, radius, after: radius * math.sqrt(after / before),
    "How many stars?": lambda stars, count, per_cent: stars / count * (100 / per_cent) ** 2,
    "Update a prior": lambda a, b, count, exposure: (a + count) / (b + exposure),
    "The width of an interval": lambda count, exposure: 4 * math.sqrt(count) / exposure,
    "A table of results": lambda surveys: 1 - 0.95**surveys,
    "A clean catalogue?": lambda count, per_cent: 1 - (1 - per_cent / 100) ** count,
    "Bad luck": lambda rate, exposure: math.exp(-rate * exposure),
    "Plan a search": lambda limit: 1.92 / limit,
    "Enough simulations": lambda scatter, cost, error: cost * (scatter / error) ** 2,
    "From a depth to a radius": lambda ppm, star: 109 * star * math.sqrt(ppm) / 1000,
    "The error of a radius": lambda star, depth: math.sqrt(star**2 + depth**2 / 4) / 100,
    "Along a power law": lambda steepness, radius: radius**steepness,
    "Two ways to be false": lambda real, impostor: real * (100 - impostor) / 1e4,
    "A box of your own": lambda candidates, planets, exposure: planets / exposure,
}


def finished(query):
    tab = Tab(query)
    while "Making the variants" in tab.html:
        tab.do("refresh")
    return tab


@cache
def variants(number):
    visit = Visit(Site(shipped_presets()))
    return [list(variant(course()[number], each, visit)) for each in range(1, 9)]


@every_lesson
def test_a_worksheet_has_variants_with_figures_and_a_key_that_the_lesson_accepts(number):
    sheets = finished(f"page=teach&worksheet={number}&first=6&variants=3")
    key = finished(f"page=teach&worksheet={number}&first=7&variants=1&show=key")
    prompts = [[task.prompt for task in tasks] for tasks in sheets.page.sheets().values()]
    assert len({tuple(variant) for variant in prompts}) == 3
    assert len(prompts[0]) >= 4
    named = sum(len(part.on_paper.figures) for part in course()[number].parts if part.on_paper)
    assert len(sheets.drawings) == 3 * named > 0
    assert not ON_SCREEN_ONLY.search(sheets.words + key.words)
    assert not NONSENSE.search(sheets.words + key.words)
    assert sheets.text("answer") is sheets.text("tolerance") is None

    tasks = key.page.sheets()[7]
    assert [task.prompt for task in tasks] == prompts[1]
    assert key.words.count("Accept ") == sum(task.answer.kind == "number" for task in tasks)
    for task in (task for task in tasks if task.link):
        on_screen = Tab(task.link).do("commit", value=right_response(task.answer))
        assert on_screen.do("observe").text("feedback").startswith("Right")


@every_lesson
def test_copying_from_the_next_variant_gives_wrong_answers(number):
    wrong = [
        sum(
            not ours.answer.accepts(theirs.answer.value)
            for ours, theirs in zip(one, other, strict=True)
            if ours.answer.kind == "number"
        )
        for one, other in pairwise(variants(number))
    ]
    assert sum(wrong) / len(wrong) > 1


@every_lesson
def test_every_value_that_a_variant_moves_is_on_its_sheet(number):
    for task in (task for tasks in variants(number) for task in tasks):
        for key, value in parse_qsl(task.link.removeprefix("?")):
            if key not in ("page", "lesson", "part", "stage", "seed"):
                assert f": {value}" in task.settings or value in task.prompt, (task.title, key)


def test_the_hopeful_simulator_starts_from_the_noise_that_its_sheet_names():
    assert not any("simulated_noise" in task.link for tasks in variants(9) for task in tasks)


@every_lesson
def test_a_calculation_follows_from_the_numbers_on_the_sheet(number):
    for calculate in course()[number].calculations:
        for throw in range(20):
            made = calculate(Dice(str(throw)))
            printed = re.findall(r"\*\*−?([\d.,]+)[^*]*\*\*", made.prompt)
            expected = BY_HAND[made.title](*(float(each.replace(",", "")) for each in printed))
            assert made.answer.accepts(expected), made
            assert made.answer.judge(made.answer.right_answer).correct, made
            assert not made.answer.accepts(1.15 * expected), made


def test_the_dice_keep_their_throws():
    # `random.Random("kept").random()` is fixed by Python's own promise of compatibility.
    assert Dice("kept").whole(0, 999_999) == 624_490


def test_a_bad_worksheet_link_is_named():
    assert "from 1 to 40" in Tab("page=teach&worksheet=1&variants=1000000").notices
