"""Numbers that are written in words, and the words that cannot be passed over."""

import re
from typing import NamedTuple

from occurrence.errors import InputError

_BELOW_TWENTY = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_CARDINALS = {word: value for value, word in enumerate(_BELOW_TWENTY)}
_CARDINALS |= {word: 10 * place for place, word in enumerate(_TENS, 2)}
_CARDINALS |= {"none": 0, "nothing": 0, "nought": 0}
_CARDINAL = re.compile(
    rf"\b(?:({'|'.join(_TENS)})[ -]?({'|'.join(_BELOW_TWENTY[1:10])})|({'|'.join(_CARDINALS)}))\b"
)
_ZEROS = {"hundred": 2, "thousand": 3, "million": 6}
_JOINED = "|".join([*_CARDINALS, *_ZEROS, "and"])

_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7}
_PARTS |= {"eighth": 8, "ninth": 9, "tenth": 10, "twentieth": 20, "hundredth": 100}
_PARTS |= {"thousandth": 1000}
_FRACTION = re.compile(
    rf"(?:(?<![\d.,])(?P<whole>\d+) and )?(?:(?<![\d.,])(?P<count>\d+)[ -]|\ban? )?"
    rf"\b(?P<part>{'|'.join(_PARTS)})s?\b"
)
_UNCHANGED = r"same|unchanged|no change|\w*n[o']t change"
_CHANGES = {
    r"halve[sd]?": 0.5,
    r"twice|doubl(?:e[sd]?|ing)|twofold": 2.0,
    r"thrice|tripl(?:e[sd]?|ing)|treble[sd]?|threefold": 3.0,
    r"quadrupl(?:e[sd]?|ing)|fourfold": 4.0,
    r"tenfold": 10.0,
}
_FACTORS = {rf"{_UNCHANGED}|(?<!at )all": 1.0, **_CHANGES}
_ANY_CHANGE = "|".join(_CHANGES)

# "No more than 0.02" gives a limit, and "no change" a value.
_DENIAL = re.compile(
    rf"≠|!=|\b(?!{_UNCHANGED})(?:not|no|never|neither|nor|cannot|\w+n't|isnt|doesnt|wont|except|"
    r"(?:all|\w+thing) but|other than|rather than|instead of)\b"
    r"(?! (?:more|less|fewer|greater|higher|lower) than| above| below| over| under| exceed)"
)
_ALTERS_A_NUMBER = re.compile(
    rf"‰|\b(?:{_ANY_CHANGE}|plus|minus|negative|divided|multiplied|inverse|reciprocal|power|"
    r"square|cube|factorial|sin|cos|tan|point|again|m|grand|mil|mille|bn|trillion|"
    r"(?:ten|dozen|hundred|thousand|million|billion)s|\w+(?:teenth|tieth|illionth)s?)\b"
)


class Factor(NamedTuple):
    """A word such as "half" or "doubles", with the words on each side of it.

    A `fraction` is a part of something, and the others are changes.
    """

    word: str
    value: float
    fraction: bool
    before: str
    after: str


def in_digits(text: str) -> str:
    """`text`, which is in lower case, with "two hundred and eighty" as 280."""
    text = re.sub(rf"\b({_JOINED})-(?=(?:{_JOINED})\b)", r"\1 ", text)
    text = _CARDINAL.sub(lambda found: str(sum(_CARDINALS.get(w, 0) for w in found.groups())), text)
    text = re.sub(
        r"(?:(\d) |\b)point((?: \d+)+)\b",
        lambda found: f"{found[1] or 0}.{found[2].replace(' ', '')}",
        text,
    )
    text = re.sub(r"\b(a|per) (?=(?:dozen|hundred|thousand|million)\b)", _one, text)
    for scale, zeros in _ZEROS.items():
        rest = rf"(?:,? (?:and )?(\d{{1,{zeros}}})(?![\d%]|[.,]\d|[ -](?:{'|'.join(_PARTS)})))?"
        text = re.sub(rf"(?<![\d.,])(\d+) ({scale})\b(?! and (?:a|1) half){rest}", _scaled, text)
    return text


def _one(found: re.Match[str]) -> str:
    return "per 1 " if found[1] == "per" else "1 "


def _scaled(found: re.Match[str]) -> str:
    return str(int(found[1]) * 10 ** _ZEROS[found[2]] + int(found[3] or 0))


def with_fractions_as_sums(text: str) -> str:
    """`text`, which is `in_digits`, with "2 and a half" as (2+1/2)."""
    # In "it halves, so 0.13", the number is the result.
    text = re.sub(rf"^\D*\b(?:{_ANY_CHANGE}|{'|'.join(_PARTS)})\b\D*\b(?:so|to)\b", "", text)
    text = re.sub(r"\b(?:twice|double) (?=[\d.(√])", "2*", text)
    spelt = rf"{_FRACTION.pattern}(?P<of>(?: of)?(?: an?)? ?(?=[\d%√]|per ?cent))?"
    return re.sub(spelt, _as_sum, text).replace(") of (", ")*(")


def _as_sum(found: re.Match[str]) -> str:
    whole = f"{found['whole']}+" if found["whole"] else ""
    multiplies = found["of"] is not None and found.string[found.end()] not in "%p"
    return f"({whole}{found['count'] or 1}/{_PARTS[found['part']]}){'*' * multiplies}"


def lone_factor(text: str) -> Factor | None:
    """The factor in `text`, which is `in_digits`, if it has just one and no other number."""
    factors = [
        (found, int(found["count"] or 1) / _PARTS[found["part"]] + int(found["whole"] or 0), True)
        for found in _FRACTION.finditer(text)
    ]
    for words, value in _FACTORS.items():
        factors += [(found, value, False) for found in re.finditer(rf"\b(?:{words})\b", text)]
    if len(factors) != 1:
        return None
    found, value, fraction = factors[0]
    before, after = text[: found.start()], text[found.end() :]
    if re.search(r"[\d%]|per ?cent|times|dozen|hundred|thousand|illion", before + after):
        return None
    check_nothing_is_lost(f"{before} {after}")
    return Factor(found[0], value, fraction, before, after)


def check_nothing_is_denied(text: str) -> None:
    if _DENIAL.search(text):
        raise InputError("Say what the number is, and leave out what it is not.")


def check_nothing_is_lost(passed_over: str) -> None:
    if found := _ALTERS_A_NUMBER.search(passed_over):
        raise InputError(f"“{found[0]}” cannot be read here. Give the number in digits.")
