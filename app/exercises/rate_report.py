"""Marking a reported rate and interval against the student's own count and exposure.

Luck plays no part in the mark: a right interval can miss the truth, and a wrong one can hold it.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from occurrence.digits import (
    format_estimate,
    format_exposure,
    format_interval,
    format_number,
    rounded,
)
from occurrence.errors import InputError
from occurrence.lesson_models.by_hand import rough_rate
from occurrence.lesson_models.challenge import interval_by_hand, interval_by_scatter
from occurrence.survey import SurveyResult

from .answers import Number, Slip, Verdict, roundings
from .limits import usual_limit
from .reading import Blank

FIELDS = {"rate": "Rate", "low": "From", "high": "To"}
LIMIT_FIELDS = {"high": "Upper limit"}
BLANK = Blank("per star")

_LEEWAY = 0.115  # of an interval's width: room for rounding, but not for a 68% interval
_SMALL_EXPOSURE = 10  # stars; below this, the prior's b = 0.5 is not negligible


@dataclass(frozen=True)
class RateReport:
    """A rate and its interval, in planets per star.

    With no detections, `high` is the upper limit and the others are 0.
    """

    rate: float
    low: float
    high: float

    @classmethod
    def read(cls, typed: Mapping[str, str], result: SurveyResult) -> "RateReport":
        """The report that was `typed`, or an `InputError` that names the field at fault."""
        numbers = dict.fromkeys(FIELDS, 0.0)
        for key, label in fields_for(result).items():
            try:
                numbers[key] = BLANK.read(typed.get(key, ""))
            except InputError as error:
                raise InputError(f"{label}: {error}") from None
            if numbers[key] < 0 and key != "low":
                raise InputError(f"{label}: a rate cannot be negative.")
        # For a small count, n − 2√n is below zero. The interval then starts at zero.
        numbers["low"] = max(numbers["low"], 0)
        report = cls(**numbers)
        if report.low > report.high:
            raise InputError("The interval's ends are the wrong way round.")
        if not report.low <= report.rate <= report.high:
            raise InputError(
                "Your rate is outside your interval. Give its two ends, not a ± error."
            )
        return report

    @classmethod
    def exact(cls, result: SurveyResult) -> "RateReport":
        rate = result.posterior
        return cls(0 if needs_a_limit(result) else rate.median, *rate.reported_interval)

    def describe(self, result: SurveyResult) -> str:
        if needs_a_limit(result):
            return f"below {self.high:.4g} per star"
        return f"{self.rate:.4g} per star ({self.low:.4g}–{self.high:.4g})"

    def holds(self, truth: float) -> bool:
        return self.low <= truth <= self.high

    def judge(self, result: SurveyResult) -> dict[str, Verdict]:
        """A verdict on each thing that was reported, by its name."""
        if needs_a_limit(result):
            return {"limit": usual_limit(result.posterior).mark(self.high)}
        return {"rate": _rate(result).mark(self.rate), "interval": self._interval(result)}

    def is_right(self, result: SurveyResult) -> bool:
        return all(verdict.correct for verdict in self.judge(result).values())

    def _matches(self, low: float, high: float, leeway: float = _LEEWAY) -> bool:
        return all(
            abs(given - end) <= leeway * (high - low) or given in roundings(end)
            for given, end in ((self.low, low), (self.high, high))
        )

    def _interval(self, result: SurveyResult) -> Verdict:
        count, (low, high) = result.detected, result.posterior.interval
        if self._matches(low, high, 0.175 if count < 3 else _LEEWAY):
            return Verdict(True, "")
        for recipe in (interval_by_hand, interval_by_scatter):
            if any(self._matches(*recipe(count, stars)) for stars in _exposures(result)):
                rough = "With so little data, though, the exact interval differs from yours."
                return Verdict(True, rough)
        width = (self.high - self.low) / (high - low)
        if width == 0:
            reply = "It has no width, but the count would be different in another universe."
        elif 0.4 < width < 0.62:
            reply = "That is the width of ±1 standard deviation, which holds only 68%. Use ±2."
        elif math.isclose(width, result.exposure / result.settings.stars, rel_tol=0.25):
            reply = "That width comes from dividing by the number of stars. Divide by the exposure."
        elif math.isclose(width, result.exposure, rel_tol=0.25):
            reply = "That is the width for the count. Divide by the exposure to get a rate."
        elif width < 0.85:
            reply = "It is too narrow. The scatter of the count alone is √n."
        elif width > 1.2:
            reply = "It is too wide: your data constrain the rate better than that."
        else:
            side = "high" if self.low + self.high > low + high else "low"
            reply = f"Its width is about right, but it lies too {side}."
        return Verdict(False, reply)


def needs_a_limit(result: SurveyResult) -> bool:
    return result.posterior.reported_limit is not None


def fields_for(result: SurveyResult) -> Mapping[str, str]:
    """The label of each number to be reported, by its key."""
    return LIMIT_FIELDS if needs_a_limit(result) else FIELDS


def hint(result: SurveyResult) -> str:
    prior = f" The prior adds {result.posterior.prior.rate:g} to your exposure."
    if needs_a_limit(result):
        return (
            "Lesson 6 ruled out the rates at which you would expect more than about two planets."
            + prior
        )
    return (
        "A count n scatters by about √n, and a 95% interval reaches twice that on each side, but "
        "not below zero. For a small count, (√n − 1)² and (√n + 1)² are better ends. Then turn the "
        "counts into rates." + prior * (result.exposure < _SMALL_EXPOSURE)
    )


def worked_solution(result: SurveyResult) -> str:
    posterior, count = result.posterior, result.detected
    gamma = (
        f"Gamma({posterior.prior.shape + count:g}, "
        f"{format_number(posterior.prior.rate + result.exposure, 4)})"
    )
    if needs_a_limit(result):
        limit = f"95% of it lies below {format_number(posterior.upper_limit)} per star"
        learnt = " With no exposure, that is exactly the prior." if posterior.is_prior else ""
        return f"The posterior is {gamma}, and {limit}.{learnt}"
    exposure, added = rounded(result.exposure), ""
    stars = format_exposure(exposure)
    if result.exposure < _SMALL_EXPOSURE:
        exposure += posterior.prior.rate
        stars, added = f"({stars} + {posterior.prior.rate:g})", " with the prior added to E"
    return (
        f"By hand{added}, n/E = {count:,}/{stars} = {format_number(count / exposure)}, and "
        f"(√n ± 1)²/E gives {format_interval(interval_by_hand(count, exposure))}. The exact "
        f"posterior, {gamma}, "
        f"gives {format_estimate(posterior.median, posterior.interval, unit='per star')}."
    )


def _exposures(result: SurveyResult) -> tuple[float, float]:
    """What a student may divide by: the exposure alone, or with the prior's added."""
    return result.exposure, result.exposure + result.posterior.prior.rate


def _rate(result: SurveyResult) -> Number:
    count, exposure = result.detected, result.exposure
    low, high = result.posterior.interval
    return Number(
        result.posterior.median,
        margin=_LEEWAY * (high - low),
        tolerance=0,
        by_hand=[rough_rate(count, stars) for stars in _exposures(result)],
        slips=[
            Slip(result.naive_rate, "That is n/N, which supposes that no planet was missed."),
            Slip(exposure / count, "That is E/n: stars per planet, not planets per star."),
            Slip(count, "That is the count. Divide it by the exposure."),
        ],
    )
