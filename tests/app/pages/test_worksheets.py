import re
from functools import cache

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


def test_the_hopeful_simulator_starts_from_the_noise_that_its_sheet_names():
    assert not any("simulated_noise" in task.link for tasks in variants(9) for task in tasks)


def test_the_dice_keep_their_throws():
    # `random.Random("kept").random()` is fixed by Python's own promise of compatibility.
    assert Dice("kept").whole(0, 999_999) == 624_490


def test_a_bad_worksheet_link_is_named():
    assert "from 1 to 40" in Tab("page=teach&worksheet=1&variants=1000000").notices
