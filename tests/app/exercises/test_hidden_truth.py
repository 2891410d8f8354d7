"""While the presenter hides the truth, no card may print a number from which it follows."""

import re

import pytest
from support.tab import Tab

from occurrence.digits import format_number
from occurrence.own_questions import MEASURES
from occurrence.survey import SurveySettings, run_survey
from occurrence_app.exercises.lab import LAB_EXERCISES
from occurrence_app.session.links import href

RATE = 0.613
# Every question applies to at least one of these. The small surveys often give an unlucky draw.
SURVEYS = [
    {},
    {"gap_fraction": 0.4, "valley_strength": 1},
    {"valley_strength": 1, "valley_slope": -0.2},
    {"stars": 100, "seed": 3},
    {"population": "kepler"},
    *({"stars": 310, "seed": seed} for seed in range(1, 9)),
]


def printed_secrets(tab, *settings):
    numbers = set(re.findall(r"\d[\d,.]*\d", tab.words))
    secrets = set()
    for result in map(run_survey, settings):
        secrets |= {format_number(result.true_rate), format_number(result.expected_count)}
        secrets |= {f"{result.generated:,}"}
    # A mean count of 100 or more is printed as a whole number, which the count itself may equal.
    return numbers & secrets - {f"{run_survey(each).detected:,}" for each in settings}


def step_through(tab):
    before = tab.page.controls.settings
    for action in ("refresh", "observe", "explain"):
        tab.do(action)
        assert not printed_secrets(tab, before, tab.page.controls.settings), (tab.link, action)
    return tab.words


def test_no_question_of_the_lab_gives_it_away():
    asked, words = set(), ""
    for change in SURVEYS:
        result = run_survey(SurveySettings(rate=RATE, **change))
        for exercise in LAB_EXERCISES:
            if exercise.pose(result) and (exercise.key not in asked or "seed" in change):
                asked.add(exercise.key)
                words += step_through(
                    Tab(href(change, rate=RATE, question=exercise.key, hide_truth=1))
                )
    assert asked == {exercise.key for exercise in LAB_EXERCISES}
    assert "unlucky" in words


@pytest.mark.parametrize("change", [{}, {"setting_1": "noise_ppm", "value_1": 100}])
@pytest.mark.parametrize("number", MEASURES)
def test_no_question_of_a_teachers_gives_it_away(number, change):
    tab = Tab(f"rate={RATE}").do("write_question")
    tab.do(
        "keep_question", prompt="Well?", preset_title="P", kind="number", number=number, **change
    )
    assert "Well?" in tab.text("prompt")
    step_through(tab.do("toggle", flag="hide_truth"))
