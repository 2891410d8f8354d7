"""A lesson's exercises, posed on paper with numbers of their own for each variant."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from occurrence.errors import InputError
from occurrence.settings import Quantity

from ..exercises import Choices, Number
from ..lessons import Figure, Lesson, OnPaper, Part
from ..lessons.dice import Dice
from ..session.links import href
from ..session.sliders import slider, typed, value_at
from ..session.visit import Visit

_REACH = 0.06  # the share of a slider's track by which a variant may move it
_TRIES = 6


@dataclass(frozen=True)
class Task:
    """One problem as a student sees it before answering, with its key.

    With the prompt and the figures, `settings` states all that the key uses. `link` opens the
    problem on screen, if a lesson has it.
    """

    title: str
    prompt: str
    answer: Choices | Number
    solution: str
    settings: str = ""
    figures: Sequence[Figure] = ()
    link: str = ""
    hint: str = ""


def variant(lesson: Lesson, number: int, visit: Visit) -> Iterator[Task]:
    """The same `number` always gives the same tasks, so that a key fits its worksheet."""
    for kind in lesson.parts:
        if kind.exercise and kind.on_paper:
            dice = Dice(lesson.progress_key(kind), number)
            yield _from_part(lesson, kind(visit), kind.on_paper, dice)
    for calculate in lesson.calculations:
        made = calculate(Dice(f"{lesson.folder}/{calculate.__name__}", number))
        yield Task(made.title, made.prompt, made.answer, made.solution)


def _from_part(lesson: Lesson, part: Part[Any], on_paper: OnPaper, dice: Dice) -> Task:
    sliders = _movable(part, on_paper)
    _vary(part, sliders, on_paper, dice)
    card, settings = part.card, part.controls.settings
    assert card
    assert card.question
    question, answer = card.question, card.question.answer
    if isinstance(answer, Choices):
        answer = answer.reordered(dice.shuffled)
    elif on_paper.tolerance is not None:
        answer = replace(answer, tolerance=on_paper.tolerance, margin=0)
    given = on_paper.given if isinstance(on_paper.given, str) else on_paper.given(part.result)
    stated = (
        f"{quantity.label}: {typed(part.controls.value(key))} {quantity.unit}".strip()
        for key, quantity in sliders.items()
        if key not in (*question.change, *on_paper.unstated)  # a prompt states what it changes
    )
    figures = [
        Figure(figure.id, card.with_guess(figure.id, figure.drawing))
        for figure in part.figures()
        if figure.id in on_paper.figures
    ]
    keys = {**settings.differences(part.start), **card.link()}
    part.close()
    return Task(
        card.exercise.title,
        f"{given} {question.prompt}".strip(),
        answer,
        question.solution,
        "; ".join(stated),
        figures,
        href(page="lessons", lesson=lesson.number, part=part.key, **keys),
        question.hint,
    )


def _movable(part: Part[Any], on_paper: OnPaper) -> dict[str, Quantity]:
    sliders = {}
    for key in part.control_keys:
        quantity, value = part.start.setting(key), getattr(part.start, key)
        # A slider that starts at its end is switched off, and the question may rely on that.
        if isinstance(quantity, Quantity) and value and value not in quantity.bounds:
            sliders[key] = quantity
    return {key: each for key, each in sliders.items() if key not in ("seed", *on_paper.fixed)}


def _vary(part: Part[Any], sliders: dict[str, Quantity], on_paper: OnPaper, dice: Dice) -> None:
    """Draw a new universe and nudge the sliders, so long as the question still makes sense."""
    assert part.card
    tries = (
        _nudges(part, sliders, dice) | _drawn(part, on_paper, dice, first=not again)
        for again in range(_TRIES)
    )
    for changes in [*tries, {}]:
        with suppress(InputError):
            part.controls.show(part.start.but(**changes))
            part.card.begin(part.card.exercise)
            if part.card.question:
                return


def _drawn(part: Part[Any], on_paper: OnPaper, dice: Dice, *, first: bool) -> dict[str, object]:
    changes: dict[str, object] = {}
    for key, ends in on_paper.ranges.items():
        value = (dice.spread if first and not changes else dice.between)(*ends)
        setting = part.start.setting(key)
        changes[key] = round(value) if isinstance(setting, Quantity) and setting.whole else value
    return changes


def _nudges(part: Part[Any], sliders: dict[str, Quantity], dice: Dice) -> dict[str, object]:
    changes: dict[str, object] = {}
    if "seed" in part.start.declared():
        changes["seed"] = dice.whole(2, 99_999)
    for key, quantity in sliders.items():
        track = slider(quantity, getattr(part.start, key), part.controls.bounds(key))
        reach = _REACH * (track.high - track.low) * (2 * dice.share() - 1)
        position = track.position + round(reach / track.step) * track.step
        changes[key] = value_at(quantity, f"{min(max(position, track.low), track.high):.10g}")
    return changes
