"""A preset's own questions, posed away from the Lab."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from occurrence.errors import InputError
from occurrence.own_questions import OwnQuestion
from occurrence.presets import Preset
from occurrence.settings.numbers import readings
from occurrence.survey import SurveyResult, SurveySettings, run_survey

from ..exercises import Choices, Question
from ..exercises.own import own_exercises, pose_own, setting_in_words
from ..hidden import Hidden
from ..lessons import Figure
from ..lessons.dice import Dice
from ..plots.planet_map import PLANET_MAP
from .own_numbers import catalogue, given_for
from .variants import Task

_REACH = 2.5  # the factor by which a variant may raise or lower the rate or the stars
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def own_variant(preset: Preset, number: int) -> Iterator[Task]:
    """One variant of a preset's questions."""
    for own, exercise in zip(preset.questions, own_exercises(preset), strict=True):
        # Each question has its own universe, so that what one states does not answer another.
        dice = Dice(exercise.key, number)
        result = run_survey(_varied(own, preset.settings, dice))
        if question := pose_own(own, result.settings, result):
            yield _task(exercise.title, own, question, result, dice)


def _varied(own: OwnQuestion, settings: SurveySettings, dice: Dice) -> SurveySettings:
    """A new seed, and another rate or number of stars if the teacher's text would stay true."""
    if own.this_universe:
        return settings
    settings, change = settings.but(seed=dice.whole(2, 99_999)), dict(own.change)
    keys = {"": (), "exposure": ("stars",), "rate": ("rate",)}.get(own.number, ("rate", "stars"))
    for key in keys:
        value = getattr(settings, key)
        if value and key not in change and _quotes_only_others(own, settings, key):
            low, high = settings.setting(key).bounds
            drawn = dice.spread(max(value / _REACH, low), min(value * _REACH, high))
            with suppress(InputError):
                varied = settings.but(**{key: drawn})
                varied.but(**change)
                return varied
    return settings


def _quotes_only_others(own: OwnQuestion, settings: SurveySettings, key: str) -> bool:
    """Whether each number in the text is the value of a setting other than `key`."""
    others = {value for name, value in (*settings.values().items(), *own.change) if name != key}
    harmless = (others | {95}) - {getattr(settings, key)}  # 95 as in "a 95% upper limit"
    quoted = _NUMBER.findall(f"{own.prompt} {own.hint} {own.solution}")
    try:
        return all(harmless.intersection(readings(each)) for each in quoted)
    except InputError:
        return False


def _task(
    title: str, own: OwnQuestion, question: Question, result: SurveyResult, dice: Dice
) -> Task:
    answer, settings, solution = question.answer, result.settings, question.solution
    if isinstance(answer, Choices):
        answer = answer.reordered(dice.shuffled)
        sentence = catalogue(result)
        figures = [Figure("map", PLANET_MAP.update(result, Hidden.TRUTH))]
    else:
        given, figures = given_for(own, result), []
        answer = replace(answer, value=given.value, by_hand=(), placement=None)
        sentence = given.sentence
        solution = solution if own.solution else f"{given.working} ≈ {answer.right_answer}."
    keys = {"stars", "season_days", "noise_ppm", *settings.differences(SurveySettings())}
    stated = [
        f"{setting.label}: {setting_in_words(settings, key)}"
        for key, setting in settings.declared().items()
        if key in keys - {"seed", "rate", *question.change}
    ]
    prompt = f"{sentence} {question.prompt}"
    return Task(title, prompt, answer, solution, "; ".join(stated), figures, hint=question.hint)
