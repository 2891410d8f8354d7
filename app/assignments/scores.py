"""The rules by which an exercise earns its share of the score."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..lessons.progress import Answer


class Rule(NamedTuple):
    """`counted` completes "3 of 5 exercises …", and `told` is what students are told."""

    counted: str
    told: str
    earns: Callable[[Sequence[Answer]], bool]


def _right_at_first(answers: Sequence[Answer]) -> bool:
    return bool(answers) and answers[0].correct and not answers[0].after_reveal


RULES = {
    "first": Rule(
        "right at first answer",
        "Only your first answer to each counts, and only if you give it before you see the result.",
        _right_at_first,
    ),
    "any": Rule(
        "right at any try",
        "You may try each as often as you like.",
        lambda answers: any(answer.correct for answer in answers),
    ),
    "effort": Rule("answered", "A wrong answer counts as much as a right one.", bool),
}
