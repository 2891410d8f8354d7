"""A preset's own questions, as ordinary exercises."""

import math
import zlib
from functools import lru_cache, partial

from occurrence.digits import rounded
from occurrence.own_questions import MEASURES, OwnQuestion
from occurrence.presets import Preset
from occurrence.settings import Choice, Quantity
from occurrence.survey import SurveyResult, SurveySettings, run_survey

from ..hidden import Hidden
from ..plots.axes import round_up
from ..session.sliders import typed
from ..text.own_text import as_markdown, one_line
from .answers import Choices, Number, Option, Placement, Slip
from .lab.changes import what_changed
from .question import Exercise, Question

ENOUGH_TO_ESTIMATE = 5  # detections
# What must be hidden when a question asks for each number. The count cannot be hidden.
_HIDES = {
    "expected-count": Hidden.TRUTH,
    "exposure": Hidden.EXPOSURE | Hidden.POSTERIOR,
    "rate": Hidden.POSTERIOR | Hidden.TRUTH,
    "upper-limit": Hidden.POSTERIOR | Hidden.TRUTH,
    "planets": Hidden.TRUTH,
}
_RANDOM = ("rate", "upper-limit", "planets")  # the hidden numbers that depend on the seed
_HINTS = {
    "": "Rule out the choices one by one, and say why each fails.",
    "count": "On average, the count is the true rate times the exposure.",
    "expected-count": "The mean count is the true rate times the exposure.",
    "exposure": "How many stars would a perfect search need, to find as many planets?",
    "rate": "The rate is close to the count divided by the exposure.",
    "upper-limit": "Which rate would almost always give more detections than this?",
    "planets": "Estimate the rate per star, and multiply by the number of stars.",
}


@lru_cache(maxsize=128)
def own_exercises(preset: Preset) -> tuple[Exercise[SurveyResult], ...]:
    """The preset's questions as exercises.

    Each key includes a checksum of its question, so a stored answer is never matched to a different
    one.
    """
    return tuple(
        Exercise(
            f"own-{place}-{zlib.crc32(ascii(own).encode()) % 0x10000:04x}",
            one_line(own.title) or f"Question {place}",
            partial(pose_own, own, preset.settings),
        )
        for place, own in enumerate(preset.questions, 1)
    )


def fits(own: OwnQuestion, written_for: SurveySettings, settings: SurveySettings) -> bool:
    """Whether the question applies at `settings`.

    A teacher's text is fixed, so it is true only at the settings for which it was written.
    """
    return settings.differences(written_for).keys() <= (set() if own.this_universe else {"seed"})


def setting_in_words(settings: SurveySettings, key: str) -> str:
    setting, value = settings.setting(key), getattr(settings, key)
    if isinstance(setting, Choice):
        return f"“{setting.options[value]}”"
    assert isinstance(setting, Quantity)
    return f"{typed(value)} {setting.unit}".strip()


def _scaled_up(number: str, before: SurveyResult, after: SurveyResult) -> float | None:
    """The `number` after a change, as estimated from the count and the exposure before it.

    `None` if those say too little about it.
    """
    if before.detected < ENOUGH_TO_ESTIMATE or not (before.expected_count and before.exposure):
        return None
    count = before.detected * after.expected_count / before.expected_count
    rate = count / after.exposure if after.exposure else None
    planets = None if rate is None else rate * after.settings.stars
    return {"count": count, "expected-count": count, "rate": rate, "planets": planets}.get(number)


def pose_own(
    own: OwnQuestion, written_for: SurveySettings, result: SurveyResult
) -> Question | None:
    if not fits(own, written_for, result.settings):
        return None
    change = dict(own.change)
    changed = result.settings.but(**change)
    stated = "; ".join(
        f"{changed.setting(key).label} from **{setting_in_words(result.settings, key)} to "
        f"{setting_in_words(changed, key)}**"
        for key in change
    )
    prompt = as_markdown(own.prompt) + (f" (The change: {stated}.)" if change else "")
    hint, solution = as_markdown(own.hint) or _HINTS[own.number], as_markdown(own.solution)

    def difference() -> str:
        return what_changed(result, run_survey(changed))() if change else ""

    if own.choices:
        right = next(choice for choice in own.choices if choice.correct)
        options = [
            Option(str(place), as_markdown(choice.text), as_markdown(choice.reply))
            for place, choice in enumerate(own.choices, 1)
        ]
        choices = Choices(options, str(own.choices.index(right) + 1))
        solution = f"{as_markdown(right.reply)} {solution}".strip()
        return Question(prompt, choices, hint, solution, change, outcome=difference)

    ahead = bool(change) and own.when == "after"
    answer = _number(own, run_survey(changed) if ahead else result, result if ahead else None)
    if not math.isfinite(answer.value):
        return None
    label = MEASURES[own.number].label + (f" {own.when} the change" if change else "")
    told = f"{label}: {answer.right_answer}."
    luck = " This number is random, so an answer near its expected value is right too."
    return Question(
        prompt,
        answer,
        hint,
        solution or told + luck * bool(answer.by_hand),
        change,
        Hidden.NOTHING if ahead else _HIDES.get(own.number, Hidden.NOTHING),
        lambda: f"{told} {difference()}".strip(),
        "seed" if own.number in _RANDOM and not (ahead or own.this_universe) else "",
    )


def _number(own: OwnQuestion, result: SurveyResult, before: SurveyResult | None) -> Number:
    measure, stars = MEASURES[own.number], result.settings.stars
    value = float(measure.of(result))
    slips = {
        "exposure": [
            Slip(stars, "Those are the stars searched. Most of their planets are missed.")
        ],
        "rate": [Slip(result.naive_rate, "That is n/N, as if no planet had been missed.")],
        "upper-limit": [Slip(result.posterior.median, "That is the median. The limit is higher.")],
        "planets": [Slip(result.detected, "Those are only the planets that were found.")],
    }.get(own.number, [])
    if before:
        slips.append(Slip(measure.of(before), "That is the value before the change."))
    # A random number cannot be predicted exactly, so what the page's numbers lead to is right too.
    fair = []
    if own.number == "planets":
        known = before or result.detected < ENOUGH_TO_ESTIMATE
        fair = [stars * (result.true_rate if known else result.posterior.median)]
    elif before and own.number in ("count", "rate"):
        fair = [result.expected_count if own.number == "count" else result.true_rate]
    if before and (scaled := _scaled_up(own.number, before, result)) is not None:
        fair.append(scaled)
    on_show = before and own.number in ("count", "exposure", "rate")
    on_plot = measure.unit == "per star"
    return Number(
        value,
        measure.unit,
        own.tolerance,
        margin=0.5 if own.number in ("count", "planets") else 0,
        slips=slips,
        placement=Placement("posterior", 0, round_up(1.8 * value, (1.2, 5))) if on_plot else None,
        by_hand=fair,
        before=rounded(measure.of(before)) if before and on_show else 0,
    )
