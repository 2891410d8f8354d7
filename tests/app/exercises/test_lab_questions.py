import dataclasses

import numpy as np
import pytest
from support.lab_questions import RAISED_BY, asking
from support.marking import right_response
from support.tab import Tab

from occurrence.inference import SelectionMap, posterior
from occurrence.presets import shipped_presets
from occurrence.survey import Fate, SurveySettings, run_survey
from occurrence_app.exercises import Choices
from occurrence_app.exercises.lab import LAB_EXERCISES

ENDS = ("noise_ppm", "season_days", "gap_fraction", "valley_strength", "stars", "rate")
ENDS += ("gap_cycle_days", "prior_shape", "prior_rate", "radius_error")
STATES = [
    *(preset.settings for preset in shipped_presets().values()),
    *(SurveySettings(seed=seed) for seed in range(2, 14)),
    *(SurveySettings(**{key: end}) for key in ENDS for end in SurveySettings.setting(key).bounds),
    SurveySettings(gap_fraction=0.9, season_days=10),
    SurveySettings(valley_strength=1, assumed_shape="log-uniform"),
    SurveySettings(architecture="flat", period_min=30, radius_max=1),
    SurveySettings(period_max=2.05, gap_fraction=0.5),
]
every_exercise = pytest.mark.parametrize("exercise", LAB_EXERCISES, ids=lambda each: each.key)


def asked(key):
    tab = Tab(asking(key))
    assert (tab.notices, tab.page.card.exercise.key) == ("", key)
    return tab


@every_exercise
def test_a_question_is_a_prediction(exercise):
    assert asked(exercise.key).page.card.question.predict_first


def test_every_state_has_a_question_that_hides_nothing():
    for settings in [*STATES, SurveySettings(season_days=3, rate=0, stars=100)]:
        tab = Tab("&".join(f"{key}={value}" for key, value in settings.values().items()))
        assert tab.page.card.question, settings
        assert not tab.page.hidden


def test_skipping_goes_through_at_least_eight_questions():
    tab = Tab()
    assert len({tab.do("next_question").text("prompt") for _ in range(12)}) == 12


@pytest.mark.parametrize("key", sorted(RAISED_BY.keys() - {"upper-limit", "tilt-the-valley"}))
def test_the_state_chooses_the_question(key):
    assert Tab(RAISED_BY[key]).page.card.exercise.key == key


def test_the_right_choice_is_computed_from_the_state():
    halve = next(each for each in LAB_EXERCISES if each.key == "halve-the-noise")
    answers = [halve.pose(run_survey(SurveySettings(noise_ppm=n))).answer for n in (278, 1000)]
    assert [answer.correct for answer in answers] == ["less", "more"]


def everything_sent(tab):
    """The page in each of its views, and its exports."""
    sent = []
    for view in tab.page.views:
        tab.do("show_view", view=view).do("next_planet", fate="TOO_SHALLOW")
        drawn = {name: repr(vars(drawing)) for name, drawing in tab.drawings.items()}
        sent += [tab.html, drawn, tab.link]
    return [*sent, tab.do("show_dialog", name="export").html, tab.download("download_data")]


def with_other_secrets(result, hides):
    """The same survey, except in everything that `hides` names."""
    other = dataclasses.replace(result)
    if hides.truth:

        def select(chosen):
            found = result.select(chosen)
            missed, planets = found.fates != Fate.DETECTED, found.planets
            return dataclasses.replace(
                found,
                planets=dataclasses.replace(planets, radius=np.where(missed, 1.5, planets.radius)),
                fates=np.where(missed, Fate.TOO_SHALLOW, found.fates).astype(np.int8),
            )

        other = dataclasses.replace(
            result, fate_counts={**result.fate_counts, Fate.LOST_IN_GAPS: 777}
        )
        histograms = dataclasses.replace(result.radius_histograms, true=np.arange(24))
        vars(other).update(
            select=select, in_pieces=lambda: [select(slice(None))], radius_histograms=histograms
        )
        vars(other)["true_rate"] = 3.21
    vars(other)["posterior"] = posterior(500, 100) if hides.posterior else result.posterior
    if hides.exposure:
        grid = result.selection
        wrong = SelectionMap(grid.period_edges, grid.radius_edges, grid.values / 3)
        vars(other).update(exposure=55.5, universe_selection=wrong)
    return other


@every_exercise
def test_no_answer_is_visible_before_the_student_commits(exercise):
    tab = asked(exercise.key)
    question, before = tab.page.card.question, tab.page.result
    assert not any(tab.text(part) for part in ("feedback", "solution", "outcome"))
    if question.hides:
        # Nothing that is sent depends on what is hidden, so nothing can give it away.
        twin = asked(exercise.key)
        twin.page.controls.result = with_other_secrets(before, question.hides)
        with np.printoptions(threshold=10**6):
            assert everything_sent(twin) == everything_sent(tab)
    else:
        assert before.settings.but(**question.change) != before.settings
    tab.do("commit", value=right_response(question.answer))
    assert (tab.page.result, tab.page.hidden) == (before, question.hides)
    assert tab.text("feedback") is None
    tab.do("observe")
    assert tab.text("feedback").startswith("Right")
    assert tab.page.controls.settings == before.settings.but(**question.change)
    assert not tab.page.hidden


def test_the_twin_test_notices_a_page_that_hides_nothing():
    tab, twin = Tab(), Tab()
    hides = asked("place-the-median").page.hidden
    twin.page.controls.result = with_other_secrets(tab.page.result, hides)
    assert everything_sent(twin) != everything_sent(tab)


def test_a_prompt_follows_the_sliders_until_the_commit_and_then_freezes():
    tab = Tab().set(noise_ppm=400)
    assert "400 ppm" in tab.text("prompt")
    tab.do("commit", value="less").set(noise_ppm=500)
    assert "400 ppm" in tab.text("prompt")
    tab.do("observe")
    assert tab.page.controls.settings.noise_ppm == 200
    assert "ghost" in tab.drawings["posterior"].layers


def test_the_outcome_stays_the_question_s_own_when_the_sliders_move_on():
    tab = Tab().do("commit", value="more").do("observe")
    outcome = tab.text("outcome")
    assert outcome.startswith(f"Detections 67 → {tab.text('detected')};")
    for each in (tab.set(noise_ppm=40), tab.reloaded()):
        assert each.text("outcome") == outcome
        assert "“Detector noise” at 139 ppm, not 40 ppm" in each.text("departures")


@pytest.mark.parametrize("start", ["", "seed=2", "stars=40000", "rate=0", "rate=3&stars=300"])
def test_the_lab_never_asks_for_a_number_that_it_has_just_shown(start):
    tab, redrawn = Tab(start), set()
    for _ in range(16):
        shown = tab.page.result
        question = tab.do("next_question").page.card.question
        if question.hides and question.answer.kind == "number":
            redrawn.add(tab.page.card.exercise.key)
            numbers = (shown.exposure, shown.generated, shown.true_rate, shown.posterior.median)
            numbers += (shown.posterior.upper_limit,) * (not shown.detected)
            alike = {"stars": numbers[:1], "planets": numbers[1:2], "per star": numbers[2:]}
            assert not any(map(question.answer.accepts, alike[question.answer.unit])), tab.link
            assert "new universe" in tab.text("redrawn")
            assert tab.reloaded().text("redrawn") == tab.text("redrawn")
    assert redrawn


def test_going_back_from_a_new_universe_brings_back_the_old_one():
    tab = Tab("question=double-the-season").do("next_question").do("next_question")
    assert tab.page.controls.settings != SurveySettings()
    assert tab.do("step_back").page.controls.settings == SurveySettings()


def test_making_the_change_first_counts_as_a_skip():
    assert Tab().set(noise_ppm=250).page.card.exercise.key == "double-the-season"


def test_moving_the_control_after_the_commit_is_observing():
    tab = Tab().do("commit", value="more").set(noise_ppm=200)
    assert tab.text("feedback") is None
    assert "Every S/N doubles" in tab.set(noise_ppm=130).text("feedback")


def test_a_question_that_was_begun_is_never_replaced():
    tab = Tab().do("draft", value="less").set(gap_fraction=0.5, rate=0)
    assert tab.page.card.exercise.key == "halve-the-noise"
    assert isinstance(tab.page.card.question.answer, Choices)


def test_an_unreadable_number_is_asked_about_and_not_committed():
    tab = asked("count-the-planets").do("commit", value="3,038 stars")
    assert "Answer in planets" in tab.words
    assert tab.page.card.stage == 0


def test_a_guess_is_drawn_beside_the_outcome():
    tab = asked("place-the-median").do("place_guess", x=0.3, y=1, x_beside=0.31, y_beside=1.1)
    assert "curve" not in tab.drawings["posterior"].layers
    layers = tab.do("commit", value="0.3").do("observe").drawings["posterior"].layers
    assert (layers["guess"]["x"], "curve" in layers) == ([0.3], True)


def test_an_unlucky_draw_is_called_unlucky():
    halve = next(each for each in LAB_EXERCISES if each.key == "halve-the-noise")
    outcomes = {}
    for seed in range(40):
        before = run_survey(SurveySettings(stars=300, seed=seed))
        gained = run_survey(before.settings.but(noise_ppm=139)).detected > before.detected
        outcomes.setdefault(gained, []).append("unlucky" in halve.pose(before).outcome())
    assert all(outcomes[False])
    assert not all(outcomes[True])


def test_an_answer_survives_a_reload_but_does_not_follow_another_link():
    tab = asked("count-the-planets").do("commit", value="67").set(season_days=100)
    back = tab.reloaded()
    assert (back.text("prompt"), back.page.hidden) == (tab.text("prompt"), tab.page.hidden)
    assert "Those are the ones" in back.do("observe").text("feedback")
    assert Tab("seed=5", **tab.stores).text("median")


def test_a_half_typed_answer_survives_a_reload_after_its_state_has_gone():
    tab = asked("find-the-exposure").do("draft", value="12").set(stars=100, season_days=3)
    back = tab.reloaded()
    assert (back.text("prompt"), back.page.card.response) == (tab.text("prompt"), "12")
    assert (back.link, back.notices) == (tab.link, "")


def test_questions_that_were_passed_stay_passed_after_a_reload():
    tab = Tab().do("next_question").do("next_question")
    assert tab.reloaded().do("next_question").link == tab.do("next_question").link


def test_trying_again_after_a_reload_puts_the_question_back_in_the_link():
    tab = asked("count-the-planets").do("commit", value="67").do("observe")
    assert "question=count-the-planets" in tab.reloaded().do("retry").link
