"""The one number, or the one sum, in a line of text. Nothing here knows what was asked."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from occurrence.errors import InputError
from occurrence.settings.numbers import readings

from .spelling import (
    check_nothing_is_denied,
    check_nothing_is_lost,
    in_digits,
    with_fractions_as_sums,
)

LONGEST_RESPONSE = 60

_FUNCTIONS = {"sqrt": math.sqrt, "ln": math.log, "log": math.log10, "exp": math.exp}
_CONSTANTS = {"e": math.e, "pi": math.pi}
# Every number is a float, so a tower of powers overflows at once.
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_SCALES = {"%": 0.01, "hundred": 100.0, "k": 1e3, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_SCALES |= {"dozen": 12.0}
# Inside a sum, these show that it is really two things, as in "1 or -1".
_JOINING = {"or", "and", "to", "than", "by", "from", "with", "but", "if", "when", "then", "of"}
_AGREEMENT = 0.05  # how far a number may be from the working that is given for it
_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_SIGNS = str.maketrans("−–—×·⋅∗÷⁄[]{}’", "---****//()()'")
_AFTER_A_NUMBER, _BEFORE_A_NUMBER = r"(?<=[\d)%k])\s*", r"\s*(?=[-+.,]?\d|[(√]|sqrt|ln|log|exp)"


def _power(found: re.Match[str]) -> str:
    """Turns 1.5 × 10³ into the single number 1.5e3, which can then be divided by."""
    follows_a_number = re.search(r"(?<![\d.,e^])[\d.,]+$", found.string[: found.start()])
    return f"e{found[1] or found[2]}" if follows_a_number else found[0]


def _unless_an_interval(found: re.Match[str]) -> str:
    """Brackets around two rising numbers, with no sign before them, are not part of a sum."""
    lead = found.string[: found.start()]
    stands_apart = re.search(r"\d[^-+*/^(√]*$", lead) and not re.search(r"(sqrt|ln|exp)$", lead)
    return "" if stands_apart and readings(found[1])[0] < readings(found[2])[0] else found[0]


_REWRITES = (
    (r"\s*per ?cent\b", "%"),
    # An interval or an error after the number, as in "0.65 (0.52–0.81)" and "0.65 ± 0.07".
    (r"\([^()*/^+]*?([\d.,]+)%? ?- ?([\d.,]+)[^()\d]*\)(?=[^\d*/^]*$)", _unless_an_interval),
    (r"^(.*\d.*?)(?:±|\+/?-)\s*[\d.,]+%?", r"\1"),
    (r"±|\+/?-", " "),
    (r"\*\*", "^"),
    (r"^(\d/\d) ?%", r"(\1)%"),
    (r"⁻?[⁰¹²³⁴-⁹]+", lambda found: f"^({found[0].translate(_SUPERSCRIPTS)})"),
    (r"(?<=\d)'(?=\d{3})", ""),
    (r"\b(?:square )?root(?: of)?\b|√", " sqrt "),
    (r"\blog_?10(?=\s*\()", "log"),
    (r"π", " pi "),
    (r"(?<=[\de)]) to the (?:power (?:of )?)?", "^"),
    (r"\bsquared\b", "^2"),
    (r"\bcubed\b", "^3"),
    (rf"\b(?:minus|negative){_BEFORE_A_NUMBER}", "-"),
    (rf"%\s*of{_BEFORE_A_NUMBER}", "%*"),
    (rf"{_AFTER_A_NUMBER}(?:x|times){_BEFORE_A_NUMBER}", "*"),
    (rf"{_AFTER_A_NUMBER}plus{_BEFORE_A_NUMBER}", "+"),
    (rf"(?<=\d) (?:[a-z]+ )??(?:out of|in|of|over|per|divided by){_BEFORE_A_NUMBER}", "/"),
    (r"\s*\*\s*10\^(?:\(([-+]?\d+)\)|([-+]?\d+))(?![.,]?\d|\^)", _power),
    (r"^([^\d(]*)\*|\*(?=[^\d()]*$)(?!\s*(?:pi|e)\b)", r"\1 times "),
    (r"/\s*(?=stars?\b)", " per "),
)
_TOKEN = re.compile(
    r"(?P<number>(?:[1-9]\d{0,2}(?:\s\d{3})+(?!\d)|\d+|(?<![a-z])(?=[.,]\d))(?:[.,]\d+)*"
    r"(?:\.?e[-+]?\d+)?)"
    r"|(?P<sign>[-+*/^()]|e(?=\s*\^)|(?:sqrt|ln|log|exp|pi)(?![a-z]|-[a-z]))"
    r"|(?P<word>%|[a-wyz]_?\d\b(?![.,]\d)|[^\W\d]+(?:[-/](?!sqrt|ln|log|exp)[^\W\d]+)*⊕?)",
    re.ASCII,
)


@dataclass(frozen=True)
class Phrase:
    """The numbers and signs of a text, with the words before and after them."""

    signs: Sequence[str]
    numbers: Sequence[str]
    before: Sequence[str]
    after: Sequence[str]
    values: Sequence[float]
    """What it comes to. With two, the second takes "," for the decimal mark and "." for groups."""
    per_cent: bool

    @property
    def is_arithmetic(self) -> bool:
        return len(self.numbers) != 1 or not set(self.signs) <= {"+", "-"}


def tidied(typed: str) -> str:
    """`typed` in lower case, with plain signs, and with its whole numbers in digits."""
    if len(typed.strip()) > LONGEST_RESPONSE:
        raise InputError(f"An answer has {LONGEST_RESPONSE} characters at most.")
    text = " ".join(typed.lower().translate(_SIGNS).split())
    check_nothing_is_denied(text)
    return re.sub(r"(\d*) ?([¼-¾⅐-⅞])", _vulgar_fraction, in_digits(text))


def _vulgar_fraction(found: re.Match[str]) -> str:
    plain = unicodedata.normalize("NFKC", found[2]).translate(_SIGNS)
    return f" ({found[1]}+{plain})".replace("(+", "(")


def read_phrases(typed: str) -> list[Phrase]:
    """Each number or sum that `typed` may give as its answer, or an `InputError` if none."""
    # In "67 → 144" and in "F0 = 79/121 ≈ 0.65", the last step is the answer.
    *_, conclusion = _steps(with_fractions_as_sums(tidied(typed)), "→")
    *working, last = map(_rewritten, _steps(conclusion, "[=≈≃]"))
    if not any(found["number"] for found in _TOKEN.finditer(last)):
        raise InputError(f"“{typed.strip()}” is not a number.")
    phrases = _with_or_without_brackets(last)
    # In "0.65 when n = 79" it is not, so a step that disagrees is offered too.
    phrases = [each for each in _readable(working) if not _agree(each, phrases[0])] + phrases
    if after_a_dash := re.fullmatch(r"[a-z ]+ - (.*)", last):  # punctuation, or a minus sign
        phrases = [*_readable([after_a_dash[1]]), *phrases]
    return phrases


def _steps(text: str, divider: str) -> list[str]:
    return [step for step in re.split(divider, text) if re.search(r"\d", step)] or [text]


def _readable(texts: Sequence[str]) -> Iterator[Phrase]:
    for text in texts:
        with suppress(InputError):
            yield _phrase(text)


def _agree(one: Phrase, other: Phrase) -> bool:
    return any(
        math.isclose(a * scale, b, rel_tol=_AGREEMENT)
        for a in one.values
        for b in other.values
        for scale in (1, 100, 0.01)  # a share may be in per cent, without the sign
    )


def _with_or_without_brackets(text: str) -> list[Phrase]:
    """Brackets after a number may multiply it, or explain it as in "0.25 (1248/5000)"."""
    depth, start = 0, 0
    for place, sign in enumerate(text):
        start = place if sign == "(" and not depth else start
        depth += (sign == "(") - (sign == ")")
    head, (inside, _, tail) = text[:start], text[start + 1 :].rpartition(")")
    parts = [*_readable([f"{head} {tail}", inside])] if start and not re.search(r"\d", tail) else []
    if len(parts) != 2:
        return [_phrase(text)]
    number, aside = parts
    is_working = {"/", "*"} & {*number.signs, *aside.signs} or number.per_cent or aside.per_cent
    is_factor = head.endswith(")")
    said_twice = head.endswith(" ") and not aside.is_arithmetic
    if (is_working or said_twice) and _agree(number, aside) and not is_factor:
        return [number]
    if aside.before or set(aside.after) - {"%"}:
        raise InputError("Give one number, or one sum.")
    surely_a_product = is_factor or (aside.is_arithmetic and not head.endswith(" "))
    return [_phrase(text)] if surely_a_product else [number, _phrase(text)]


def _phrase(text: str) -> Phrase:
    """Raises an `InputError` unless `text` holds exactly one number or sum."""
    tokens = [(found.lastgroup, found[0]) for found in _TOKEN.finditer(text)]
    check_nothing_is_lost(text)
    kept = [place for place, (kind, _) in enumerate(tokens) if kind != "word"]
    numbers = [token for kind, token in tokens if kind == "number"]
    if not numbers:
        raise InputError("Give a number first.")
    if [token for kind, token in tokens if kind != "word"] == [numbers[0], "-", numbers[-1]]:
        low, high = (readings(each)[0] for each in numbers)
        if low <= high:
            raise InputError("Give one number, not a range.")
    if _JOINING & {token for _, token in tokens[kept[0] : kept[-1]]}:
        raise InputError("Give one number, or one sum.")
    values = [_value(_terms(tokens, choice)) for choice in _conventions(numbers)]
    after = [token for _, token in tokens[kept[-1] + 1 :]]
    return Phrase(
        [token for kind, token in tokens if kind == "sign"],
        numbers,
        [token for _, token in tokens[: kept[0]]],
        [word for word in after if word not in _SCALES],
        values,
        after[:1] == ["%"] and (tokens[kept[-1]][1] == ")" or ("sign", "/") not in tokens),
    )


def _rewritten(text: str) -> str:
    if re.search(r"log_?(?!10)\d+\s*\(", text):
        raise InputError("Use ln, or log for base 10.")
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return re.sub(r"\([^\d()]*\)", lambda found: f" {found[0][1:-1]} ", text)


def _conventions(numbers: Sequence[str]) -> list[int]:
    """Which of each number's readings to take. One text has one decimal mark throughout."""
    clear = [each for each in numbers if len(readings(each)) == 1]
    if len(clear) == len(numbers) or any("." in each or each.count(",") > 1 for each in clear):
        return [0]
    return [-1] if any("," in each for each in clear) else [0, -1]


def _terms(tokens: Sequence[tuple[str | None, str]], choice: int) -> list[float | str]:
    """The sum without its words, and with the products that were left unwritten."""
    terms: list[float | str] = []
    for place, (kind, token) in enumerate(tokens):
        follows_a_value = bool(terms) and (terms[-1] in (")", *_CONSTANTS) or _is_number(terms[-1]))
        if kind == "number":
            if follows_a_value:
                raise InputError("Give one number, or one sum.")
            terms.append(readings(token)[choice])
        elif kind == "sign":
            if follows_a_value and token not in "+-*/^)":
                if tokens[place - 1][0] == "word" and tokens[place - 1][1] not in _SCALES:
                    raise InputError("Give one number, or one sum.")
                terms.append("*")
            terms.append(token)
        elif token in _SCALES and follows_a_value:
            if tokens[place - 1][0] == "word" and tokens[place - 1][1] not in _SCALES:
                raise InputError(f"Put “{token}” right after its number.")
            last, scale = terms.pop(), _SCALES[token]
            terms += [last, "*", scale] if isinstance(last, str) else [last * scale]
        elif token in _SCALES and len(token) > 1:
            raise InputError(f"Say how many {token}.")
    return terms


def _is_number(term: float | str) -> bool:
    return not isinstance(term, str)


def _value(terms: Sequence[float | str]) -> float:
    match terms:
        case [float(value)] | ["+", float(value)]:
            pass
        case ["-", float(size)]:
            value = -size
        case _:
            value = _evaluate(terms)
    if not abs(value) < 1e305:
        raise InputError("That number is too large.")
    return value


def _evaluate(terms: Sequence[float | str]) -> float:
    from simpleeval import InvalidExpression, SimpleEval  # most answers are one number

    # Brackets around each number let a function go without its own, as in √57.
    code = " ".join(term if isinstance(term, str) else f"({term!r})" for term in terms)
    if re.search(r"[-+*/^(] [*/^)]", code):
        raise InputError("That sum is not complete.")
    try:
        return float(SimpleEval(_OPERATORS, _FUNCTIONS, _CONSTANTS).eval(code.replace("^", "**")))
    except OverflowError:
        raise InputError("That number is too large.") from None
    except ZeroDivisionError:
        raise InputError("That divides by zero.") from None
    except ValueError:
        raise InputError("That sum has no value. Check its roots and logarithms.") from None
    except (SyntaxError, TypeError, InvalidExpression):
        raise InputError("That sum is not complete.") from None
