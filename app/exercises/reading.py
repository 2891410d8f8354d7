"""What a typed answer means. Cards, votes and the challenge all read with this.

A `Blank` holds only what the question shows, so no reading can depend on the right answer.
"""

import re
from dataclasses import dataclass

from occurrence.digits import format_exactly, rounded
from occurrence.errors import InputError

from .arithmetic import Phrase, read_phrases, tidied
from .spelling import Factor, lone_factor

_COUNTED = ("planets", "stars", "draws", "intervals", "tries")
_COMMA_IS_THOUSANDS = (*_COUNTED, "ppm")
_NEVER_THOUSANDS = ("per star", "R⊕")
_SUM_DIGITS, _MOST_DIGITS = 3, 10

# How each unit's name begins. Any other word after a number is passed over.
_UNITS = {
    "per star": r"(planets? )?(per|a|for each) star",
    "planets": r"planet|detection",
    "stars": r"star",
    "days": r"d\b|day",
    "R⊕": r"r⊕|r_?e\b|r_?earth|earth",
    "intervals": r"interval|survey",
    "ppm": r"ppm\b|parts? per million",
    "other": r"(h|hrs?|hours?|min|minutes?|weeks?|months?|yrs?|years?|km|au|r_?j)\b|jup|solar",
}
_DOWN = re.compile(r"\b(fewer|less|down|lower|smaller|narrower|fall|drop|shrink|decreas)")
_UP = re.compile(r"\b(more|up|higher|larger|bigger|wider|rise|grow|increas)")


@dataclass(frozen=True)
class Reading:
    """One meaning of an entry. `text` gives it with its unit, and can be read in no other way."""

    value: float
    text: str


@dataclass(frozen=True)
class Shown:
    """What stands below the box: one reading, some to choose from, or why there is none."""

    readings: tuple[Reading, ...] = ()
    problem: str = ""


@dataclass(frozen=True)
class Blank:
    """The kind of number that a question asks for. The fields are those of `Number`."""

    unit: str = ""
    share: bool = False
    growth: bool = False
    out_of: float = 0
    before: float = 0

    def show(self, typed: str) -> Shown:
        try:
            return Shown(self.readings(typed)) if typed.strip() else Shown()
        except InputError as error:
            return Shown(problem=str(error))

    def read(self, typed: str) -> float:
        """The one number that `typed` means. If it could mean two, that is an `InputError`."""
        first, *others = self.readings(typed)
        if others:
            choices = " or ".join(each.text for each in (first, *others))
            raise InputError(f"Do you mean {choices}? Choose one first.")
        return first.value

    def readings(self, typed: str) -> tuple[Reading, ...]:
        """Everything that `typed` can mean. If there is nothing, an `InputError` says why."""
        if not typed.strip():
            raise InputError("Give a number first.")
        factor = lone_factor(tidied(typed))
        if factor and (value := self._from_words(factor)) is not None:
            return (self.reading(rounded(value, _SUM_DIGITS)),)
        values = [value for phrase in read_phrases(typed) for value in self._values(phrase)]
        return tuple(map(self.reading, dict.fromkeys(values)))

    def reading(self, value: float) -> Reading:
        digits = format_exactly(rounded(100 * value if self.share else value, _MOST_DIGITS))
        digits = digits.replace(",", "")
        if self.share:
            return Reading(value, f"{'+' * (self.growth and value >= 1)}{digits}%")
        if self.unit in _COMMA_IS_THOUSANDS and re.fullmatch(r"−?[1-9]\d{0,2}\.\d{3}", digits):
            digits += "0"  # or the point could mark thousands
        unit = self._unit_in_full
        if value == 1:
            unit = re.sub(r"^(planet|star|draw|interval|day)s", r"\1", unit)
        return Reading(value, f"{digits} {unit}".strip())

    def entry_for(self, reading: Reading) -> str:
        """What to put in the box for `reading`: without its unit, if that leaves no doubt."""
        bare = reading.text.split()[0]
        return bare if self.show(bare).readings == (reading,) else reading.text

    @property
    def _unit_in_full(self) -> str:
        return self.unit.replace("per star", "planets per star")

    def _values(self, phrase: Phrase) -> list[float]:
        self._check_unit(phrase)
        numbers = self._numbers(phrase)
        values = [each for number in numbers for each in self._meanings(number, phrase)]
        # The rounding comes before the marking, so that what is shown is what is marked.
        digits = _SUM_DIGITS if phrase.is_arithmetic else _MOST_DIGITS
        return [float(f"{rounded(each, digits):.{_MOST_DIGITS}g}") for each in values]

    def _from_words(self, factor: Factor) -> float | None:
        """The value of "half" or "the same", where the question says of what."""
        value, way = factor.value, _way(factor.before, factor.after)
        if factor.fraction and _named_unit(factor.after):
            return None  # as in "half a day"
        if self.growth:
            return value * (way or 1) if factor.fraction else value - 1
        if self.before and factor.fraction:
            return self.before * (1 + way * value if way else value)
        if self.before:
            falls = way < 0 or re.search(r"as (small|few|low|narrow)", factor.after)
            return self.before * (1 / value if falls and value > 1 else value)
        whole = self.out_of or (1 if self.share else 0)
        if whole and (value < 1 or factor.word == "all"):
            return value * whole
        if factor.fraction and value < 1 and self.unit not in ("", "per star"):
            raise self._not_a_share
        return None

    @property
    def _not_a_share(self) -> InputError:
        return InputError(f"The question asks for a number of {self.unit}, not a share.")

    def _check_unit(self, phrase: Phrase) -> None:
        named = _unit_of(phrase)
        fits = named in ("", self.unit) or (named, self.unit) == ("planets", "per star")
        any_will_do = self.share or not self.unit
        share_of_whole = phrase.per_cent and self._whole
        if not (fits or any_will_do or share_of_whole):
            raise InputError(f"Answer in {self._unit_in_full}.")
        if phrase.per_cent and self.unit in _COUNTED and not (self._whole or phrase.is_arithmetic):
            raise self._not_a_share

    @property
    def _whole(self) -> float:
        """What a share is a share of."""
        return self.before or self.out_of

    def _numbers(self, phrase: Phrase) -> list[float]:
        """The unit often tells whether a lone 1,700 or 1.700 is in thousands."""
        values = list(phrase.values)
        if phrase.is_arithmetic or len(values) == 1:
            return values
        if self.share or phrase.per_cent or self.unit in _NEVER_THOUSANDS:
            return [min(values, key=abs)]
        usual_mark = "," if self.unit in _COMMA_IS_THOUSANDS else "."
        return values[:1] if usual_mark in phrase.numbers[0] else values

    def _meanings(self, number: float, phrase: Phrase) -> list[float]:
        if self.share:
            return self._as_share(number, phrase)
        if self.before and (changed := self._as_change(number, phrase)):
            return changed
        part = number * self._whole
        if not self._whole or (_unit_of(phrase) and not phrase.per_cent):
            return [number]
        if phrase.per_cent and not phrase.is_arithmetic:
            return [part] if self.unit in _COUNTED else [part, number]
        if self.out_of and "/" in phrase.signs and 0 < number <= 1:
            return [part]
        simple_fraction = "/" in phrase.signs and all(len(each) == 1 for each in phrase.numbers)
        if (self.before and simple_fraction) or (self.unit in _COUNTED and 0 < number < 1):
            return [part, number]
        return [number]

    def _as_share(self, number: float, phrase: Phrase) -> list[float]:
        if phrase.per_cent or abs(number) < 1:
            shares = [number]
        else:
            shares = [number / 100, *[number] * (number == 1 and not self.growth)]
        as_ratio = self.growth and 1 <= number < 2 and list(phrase.signs) != ["+"]
        if as_ratio and _is_factor(phrase):
            return [number - 1]
        return [number - 1, *shares] if as_ratio else shares

    def _as_change(self, number: float, phrase: Phrase) -> list[float]:
        """The value after a change such as "×2", "20% fewer" or "up by 10", if this is one."""
        before = self.before
        signed = {"+": 1, "-": -1}.get("".join(phrase.signs), 0) * phrase.per_cent
        way = signed or _way(" ".join(phrase.before), " ".join(phrase.after))
        if _is_factor(phrase) and number:
            if way:
                return [before * max(number, 1 / number) ** way]
            return [before * number, *[before / number] * ("factor" in phrase.before)]
        step = abs(number) * (before if phrase.per_cent else 1)
        return [before + way * step] if way else []


def _way(before: str, after: str) -> int:
    """1 if the words around a number make it a rise, −1 if a fall, and 0 if it is the result."""
    words = after if re.search(r"\b(to|than)\b", before) else f"{before} {after}"
    return bool(_UP.search(words)) - bool(_DOWN.search(words))


def _is_factor(phrase: Phrase) -> bool:
    return bool({"x", "times", "factor", "fold"} & {*phrase.before, *phrase.after[:1]})


def _unit_of(phrase: Phrase) -> str:
    """The unit that is named right after the number. A sum may end in any of our units."""
    named = _named_unit(" ".join(phrase.after))
    return named if len(phrase.numbers) <= 1 or named == "other" else ""


def _named_unit(words: str) -> str:
    words = re.sub(r"^ ?(of )?(an? (?!star))?", "", words)
    return next((unit for unit, name in _UNITS.items() if re.match(name, words)), "")
