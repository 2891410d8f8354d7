"""What a typed answer means. Cards, votes and the challenge all read with this.

A `Blank` holds only what the question shows, so no reading can depend on the right answer.
"""

import re
from dataclasses import dataclass

from occurrence.digits import format_exactly, rounded
from occurrence.errors import InputError

from .arithmetic import Phrase, read_phrase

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
_FACTORS = {
    r"same|unchanged|no change|\w*n[o'’]t change|all": 1.0,
    r"hal(f|ves?|ved)": 0.5,
    r"thirds?": 1 / 3,
    r"quarters?": 0.25,
    r"twice|doubl(es?|ed)": 2.0,
    r"tripl(es?|ed)": 3.0,
    r"quadrupl(es?|ed)|fourfold": 4.0,
}
_SMALL = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELT = {"none": 0, "nothing": 0, "twenty": 20} | {word: n for n, word in enumerate(_SMALL)}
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
        if not re.search(r"[\d½⅓⅔¼¾]", typed):
            if (value := self._from_words(typed.lower())) is not None:
                return (self.reading(rounded(value, _SUM_DIGITS)),)
            typed = _in_digits(typed)
        phrase = read_phrase(typed)
        self._check_unit(phrase)
        numbers = self._numbers(phrase)
        values = [each for number in numbers for each in self._meanings(number, phrase)]
        # The rounding comes before the marking, so that what is shown is what is marked.
        digits = _SUM_DIGITS if phrase.is_arithmetic else _MOST_DIGITS
        short = (float(f"{rounded(each, digits):.{_MOST_DIGITS}g}") for each in values)
        return tuple(map(self.reading, dict.fromkeys(short)))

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

    def _from_words(self, text: str) -> float | None:
        """The value of "half" or "the same", where the question says of what."""
        factors = [each for words, each in _FACTORS.items() if re.search(rf"\b({words})\b", text)]
        if len(factors) != 1:
            return None
        several = re.search(r"(\d+)[ -](third|quarter)", _in_digits(text))
        factor = factors[0] * (int(several[1]) if several else 1)
        if self.growth:
            return factor - 1
        if self.before:
            return factor * self.before
        whole = self.out_of or (1 if self.share else 0)
        return factor * whole if whole and (factor < 1 or re.search(r"\ball\b", text)) else None

    def _check_unit(self, phrase: Phrase) -> None:
        named = _unit_of(phrase)
        fits = named in ("", self.unit) or (named, self.unit) == ("planets", "per star")
        if not (fits or self.share or not self.unit or (phrase.per_cent and self._whole)):
            raise InputError(f"Answer in {self._unit_in_full}.")
        if phrase.per_cent and self.unit in _COUNTED and not (self._whole or phrase.is_arithmetic):
            raise InputError(f"The question asks for a number of {self.unit}, not a share.")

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
        with_comma = "," in phrase.numbers[0]
        return values[:1] if with_comma == (self.unit in _COMMA_IS_THOUSANDS) else values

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
        lead, before = " ".join(phrase.before), self.before
        if re.search(r"\b(to|than)\b", lead):
            lead = ""
        words = f"{lead} {' '.join(phrase.after)}"
        signed = {"+": 1, "-": -1}.get("".join(phrase.signs), 0) * phrase.per_cent
        way = signed or bool(_UP.search(words)) - bool(_DOWN.search(words))
        if _is_factor(phrase) and number:
            if way:
                return [before * max(number, 1 / number) ** way]
            return [before * number, *[before / number] * ("factor" in phrase.before)]
        step = abs(number) * (before if phrase.per_cent else 1)
        return [before + way * step] if way else []


def _in_digits(text: str) -> str:
    return re.sub(r"[A-Za-z]+", lambda word: str(_SPELT.get(word[0].lower(), word[0])), text)


def _is_factor(phrase: Phrase) -> bool:
    return bool({"x", "times", "factor", "fold"} & {*phrase.before, *phrase.after[:1]})


def _unit_of(phrase: Phrase) -> str:
    """The unit that is named right after the number. A sum's last term may have any unit."""
    words = "" if len(phrase.numbers) > 1 else " ".join(phrase.after)
    return next((unit for unit, name in _UNITS.items() if re.match(name, words)), "")
