"""What the questions about a change of survey have in common."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps

from occurrence.digits import format_exposure, format_number, rounded
from occurrence.errors import InputError
from occurrence.survey import Expectation, SurveyResult, expectation, run_survey

from ...sentences import rate_in_words
from ..question import Question

_Pose = Callable[[SurveyResult], Question | None]

FEWEST_EXPECTED = 3
"""Below this many expected detections, Poisson noise hides the effect of a change."""


def made_up(pose: _Pose) -> _Pose:
    """For a question that takes for granted a rate and a shape that we set ourselves."""
    return wraps(pose)(lambda result: None if result.settings.real else pose(result))


def expected_after(result: SurveyResult, change: Mapping[str, float | str]) -> Expectation | None:
    """The expected survey after `change`.

    `None` if the change is invalid, or too few planets are found for its effect to be seen.
    """
    try:
        after = expectation(result.settings.but(**change))
    except InputError:
        return None
    enough = max(result.expected_count, after.expected_count) >= FEWEST_EXPECTED
    return after if enough and min(result.expected_count, after.expected_count) > 0.1 else None


def band(value: float, bands: Mapping[str, tuple[float, float]]) -> str | None:
    """The key of the band that holds `value`.

    `None` between bands, where the answer is too close to a boundary for a fair question.
    """
    return next((key for key, (low, high) in bands.items() if low <= value <= high), None)


@dataclass(frozen=True)
class Scale:
    """Choices that divide a number line between them, so that exactly one is true.

    Each of `limits` is the upper end of one choice, and how far from that end a value must be for
    the question to be fair. The choice `last` takes the rest.
    """

    limits: Mapping[str, tuple[float, float]]
    last: str

    def holding(self, value: float) -> str:
        return next((key for key, (end, _) in self.limits.items() if value < end), self.last)

    def clearly_holding(self, value: float) -> str | None:
        close = any(abs(value - end) < clearance for end, clearance in self.limits.values())
        return None if close else self.holding(value)

    def borne_out(self, before: SurveyResult, choice: str) -> Callable[[SurveyResult], bool]:
        """Whether a draw's count, as a multiple of the count `before`, falls in `choice`."""

        def check(after: SurveyResult) -> bool:
            if not before.detected:
                return self.holding(math.inf if after.detected else 1) == choice
            return self.holding(after.detected / before.detected) == choice

        return check


def what_changed(
    before: SurveyResult,
    expected: Expectation,
    as_expected: Callable[[SurveyResult], bool] = lambda after: True,
) -> Callable[[], str]:
    """The outcome of a change, with a note if this random draw is not `as_expected`."""

    def sentence() -> str:
        after = run_survey(expected.settings)
        numbers = {
            "Detections": [f"{result.detected:,}" for result in (before, after)],
            "exposure": [format_exposure(result.exposure) for result in (before, after)],
            "rate": [rate_in_words(result.posterior) for result in (before, after)],
        }
        parts = [
            f"{name} still {old}" if old == new else f"{name} {old} → {new}"
            for name, (old, new) in numbers.items()
        ]
        words = "; ".join(parts) + "."
        if as_expected(after):
            return words
        # Give only the ratio, because the mean counts themselves would reveal a hidden true rate.
        factor = format_number(expected.expected_count / before.expected_count)
        luck = f"This draw was unlucky: on average the count changes by a factor of {factor}."
        return f"{words} {luck}"

    return sentence


def growth_in_words(before: float, after: float) -> str:
    """Such as "from 121 to 171 stars, a factor of 1.41", for two exposures."""
    factor = format_number(rounded(after) / rounded(before))
    return f"from {format_exposure(before)} to {format_exposure(after)} stars, a factor of {factor}"
