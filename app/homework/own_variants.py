"""A preset's own questions, posed away from the Lab."""

from collections.abc import Iterator
from dataclasses import replace

from occurrence.digits import format_count, format_exposure, format_number
from occurrence.own_questions import OwnQuestion
from occurrence.presets import Preset
from occurrence.survey import SurveyResult, SurveySettings, run_survey

from ..exercises import Choices, Number, Question
from ..exercises.own import own_exercises, setting_in_words
from ..hidden import Hidden
from ..lessons import Figure
from ..lessons.dice import Dice
from ..plots.planet_map import PLANET_MAP
from .variants import Task


def own_variant(preset: Preset, number: int) -> Iterator[Task]:
    """One variant of a preset's questions.

    A teacher's text may quote the settings, so only the seed and the order of the choices vary.
    """
    for own, exercise in zip(preset.questions, own_exercises(preset), strict=True):
        # Each question has its own universe, so that what one states does not answer another.
        dice = Dice(f"{exercise.key}/{number}")
        seed = preset.settings.seed if own.this_universe else dice.whole(2, 99_999)
        result = run_survey(preset.settings.but(seed=seed))
        if question := exercise.pose(result):
            yield _task(exercise.title, own, question, result, dice)


def _task(
    title: str, own: OwnQuestion, question: Question, result: SurveyResult, dice: Dice
) -> Task:
    answer, settings = question.answer, result.settings
    asked = "" if own.change and own.when == "after" else own.number
    if isinstance(answer, Choices):
        answer = replace(answer, options=dice.shuffled(answer.options))
    if isinstance(answer, Number):
        # On paper, the student cannot read the count off the Lab's page.
        by_hand = [result.expected_count] if asked == "count" else answer.by_hand
        answer = replace(answer, by_hand=by_hand, placement=None)
    keys = {"stars", "season_days", "noise_ppm", *settings.differences(SurveySettings())}
    stated = [
        f"{setting.label}: {setting_in_words(settings, key)}"
        for key, setting in settings.declared().items()
        if key in keys - {"seed", "rate", *question.change}
    ]
    shown = PLANET_MAP.update(result, question.hides | Hidden.TRUTH)
    return Task(
        title,
        f"{_given(asked, result)} {question.prompt}",
        answer,
        question.solution,
        "; ".join(stated),
        [] if asked else [Figure("map", shown)],
        hint=question.hint,
    )


def _given(asked: str, result: SurveyResult) -> str:
    """The numbers that the Lab would show, except the one that is `asked` for."""
    worth = f"is worth {format_exposure(result.exposure)} stars"
    rate = f"The true rate is {format_number(result.true_rate)} per star"
    if asked == "exposure":
        return f"{rate}, and a survey finds {format_number(result.expected_count)} on average."
    if asked in ("count", "expected-count"):
        return (
            f"{rate}, and a survey has an exposure of {format_exposure(result.true_exposure)} "
            "stars."
        )
    return f"A survey finds {format_count(result.detected, 'planet')}, and {worth}."
