"""The kinds of answer, and how each is marked. Replies are Markdown."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import ClassVar, Self

from occurrence.digits import (
    digits_of,
    format_count,
    format_exactly,
    format_number,
    format_percent,
    rounded,
)
from occurrence.errors import InputError

from .reading import Blank

_BY_PLACE = re.compile(
    r"\b(all|none|both|neither|either|any|each|some|more than one)( of)?( the)? "
    r"(these|those|them|above|below|others|previous|preceding|answers|choices|options)\b(?! \d)"
    r"|^\W*(both|neither|all (two|three|four|five)|other|something else)\W*$",
    re.IGNORECASE,
)
_BY_LETTER = re.compile(
    r"\b[A-E]\W*( and| or| nor|,) \W*[B-F]\b|\([a-f]\\?\)|\b(?i:answer|choice|option)s? [A-F1-6]\b"
    r"|\b(?i:the (first|last) (two|three|answer|choice|option))"
)


@dataclass(frozen=True)
class Verdict:
    """`reply` answers a mistake. `remark` is about the digits that were typed."""

    correct: bool
    reply: str
    remark: str = field(default="", compare=False)


@dataclass(frozen=True)
class Option:
    """One choice. Its `reply` says what is wrong with it, in the states where it is wrong."""

    key: str
    label: str
    reply: str


@dataclass(frozen=True)
class Choices:
    options: Sequence[Option]
    correct: str
    kind: ClassVar[str] = "choice"

    @property
    def right_answer(self) -> str:
        return self.describe(self.correct)

    @property
    def tolerance_in_words(self) -> str:
        return "Accept no other choice."

    def reordered(self, shuffle: Callable[[Sequence[Option]], list[Option]]) -> Self:
        """The choices in another order, so far as their words allow it.

        One such as "None of these" keeps its place, and no other moves past it. If one names
        others by their letters, nothing moves.
        """
        if any(_BY_LETTER.search(option.label) for option in self.options):
            return self
        options: list[Option] = []
        for fixed, run in groupby(self.options, lambda each: bool(_BY_PLACE.search(each.label))):
            together = list(run)
            options += together if fixed else shuffle(together)
        return replace(self, options=options)

    def describe(self, response: str) -> str:
        return self._option(response).label

    def judge(self, response: str) -> Verdict:
        option = self._option(response)
        return Verdict(True, "") if option.key == self.correct else Verdict(False, option.reply)

    def _option(self, response: str) -> Option:
        for option in self.options:
            if option.key == response:
                return option
        raise InputError("Choose one of the answers first.")


@dataclass(frozen=True)
class Slip:
    """The number that a typical mistake produces, and the reply to it."""

    value: float
    reply: str


@dataclass(frozen=True)
class Placement:
    """A guess goes on the x axis of the plot element `plot`, between `low` and `high`."""

    plot: str
    low: float
    high: float


@dataclass(frozen=True)
class Number:
    """A numerical answer.

    A response is right if it is within `tolerance` (a fraction of `value`) or within `margin`,
    whichever is larger. Unless the answer is `exact`, that range is stretched to hold `value`
    rounded to two or more digits.

    Where a sound shortcut, such as the hint's, gives a slightly different number, list it in
    `by_hand`. It gets the same leeway, and everything between it and `value` is right too.

    A `share` lies between 0 and 1, and may be typed in per cent with or without the sign. One that
    is a `growth` may also be typed as a ratio: 1.04 for 4%. A count that is `out_of` a total may
    be typed as a share of it. If the question is about a change, `before` is the value that its
    prompt gives, to which "half" and "the same" refer.
    """

    value: float
    unit: str = ""
    tolerance: float = 0.05
    margin: float = 0
    slips: Sequence[Slip] = ()
    share: bool = False
    placement: Placement | None = None
    by_hand: Sequence[float] = ()
    growth: bool = False
    out_of: float = 0
    before: float = 0
    exact: bool = False
    kind: ClassVar[str] = "number"

    @property
    def blank(self) -> Blank:
        """The reader of responses, which is told nothing about the value."""
        return Blank(self.unit, self.share, self.growth, self.out_of, self.before)

    @property
    def right_answer(self) -> str:
        return self._show(self.value)

    @property
    def accepted(self) -> tuple[float, float]:
        """The least and the greatest number that is right."""
        right = (self.value, *self.by_hand)
        ends = [each + side * self._leeway(each) for each in right for side in (-1, 1)]
        if not self.exact:
            ends += [short for each in right for short in roundings(each)]
        return min(ends), max(ends)

    @property
    def tolerance_in_words(self) -> str:
        """For whoever marks on paper, such as "Accept 0.58 to 0.72 per star."."""
        low, high = self.accepted
        one_count = self.exact and self.tolerance == 0 and self.margin < 1
        if one_count or high - low < 1e-11:
            return "Accept only this number."
        if self.share:
            low, high = 100 * max(low, 0), 100 * (high if self.growth else min(high, 1))
        least, most = _rounded_inwards(low, high)
        sign = "%" if self.share else ""
        return f"Accept {least}{sign} to {most}{sign} {self.unit}".strip() + "."

    @property
    def distinct_slips(self) -> list[Slip]:
        """The slips that can be recognised.

        At some settings a mistake gives nearly the same number as the right answer or as another
        mistake, and it is then left out.
        """
        kept: list[Slip] = []
        for slip in self.slips:
            others = [self.value, *self.by_hand, *(other.value for other in kept)]
            apart = all(abs(slip.value - other) > 1.2 * self._leeway(other) for other in others)
            if apart and not self.accepts(slip.value):
                kept.append(slip)
        return kept

    def accepts(self, number: float) -> bool:
        low, high = self.accepted
        return low <= number <= high

    def describe(self, response: str) -> str:
        return self.echo(self.blank.read(response))

    def echo(self, number: float) -> str:
        """A student's `number` with its unit, and with every digit that was marked."""
        return self._show(number, digits_of(rounded(number, 10)))

    def judge(self, response: str) -> Verdict:
        return self.mark(self.blank.read(response))

    def mark(self, number: float) -> Verdict:
        if self.accepts(number):
            return Verdict(True, "", self._as_rounded(number))
        slips = [s for s in self.distinct_slips if abs(number - s.value) <= self._leeway(s.value)]
        if slips:
            return Verdict(False, min(slips, key=lambda slip: abs(slip.value - number)).reply)
        return Verdict(False, f"That is too {'high' if number > self.value else 'low'}.")

    def _as_rounded(self, number: float) -> str:
        """Without this, the solution's shorter number would seem to be another one."""
        longer = self.echo(number) != self.right_answer
        rounds_to_it = self._show(number) == self.right_answer
        return f"That rounds to {self.right_answer}." if longer and rounds_to_it else ""

    def _leeway(self, target: float) -> float:
        # The extra 1e-9 keeps the ends of the range accepted despite floating-point rounding.
        return max(self.tolerance * abs(target), self.margin, 1e-12) * (1 + 1e-9)

    def _show(self, number: float, digits: int = 0) -> str:
        if self.share:
            return format_percent(number, max(digits, 2))
        number = rounded(number, 12)
        if number == 1 and self.unit.endswith("s"):
            return format_count(1, self.unit.removesuffix("s"))
        whole = number % 1 == 0 and abs(number) < 1e15
        return f"{format_number(number, 1 if whole else max(digits, 3))} {self.unit}".strip()


def roundings(value: float) -> set[float]:
    """`value` to two, three and four significant digits. A half may go either way."""
    near = (value * (1 - 1e-12), value * (1 + 1e-12))
    return {float(f"{each:.{digits}g}") for each in near for digits in (2, 3, 4)}


def _rounded_inwards(low: float, high: float) -> tuple[str, str]:
    """Both ends, rounded towards each other to the second significant digit of `high - low`."""
    step = 10.0 ** (math.floor(math.log10(high - low)) - 1)
    ends = math.ceil(low / step - 1e-9) * step, math.floor(high / step + 1e-9) * step
    least, most = (format_exactly(rounded(end, 12)) for end in ends)
    return least, most
