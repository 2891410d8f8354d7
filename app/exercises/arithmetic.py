"""The one number, or the one sum, in a line of text. Nothing here knows what was asked."""

import ast
import math
import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass

from occurrence.errors import InputError
from occurrence.settings.numbers import readings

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
_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_SIGNS = str.maketrans("−–—×·⋅∗÷⁄[]{}’", "---****//()()'")
_FRACTIONS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4"}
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
    (r"\bsquared\b", "^2"),
    (r"\bcubed\b", "^3"),
    (rf"\b(?:minus|negative){_BEFORE_A_NUMBER}", "-"),
    (
        rf"\b(?:half|twice|double)(?: of)?{_BEFORE_A_NUMBER}",
        lambda found: "(1/2)*" if "half" in found[0] else "2*",
    ),
    (rf"%\s*of{_BEFORE_A_NUMBER}", "%*"),
    (rf"{_AFTER_A_NUMBER}(?:x|times){_BEFORE_A_NUMBER}", "*"),
    (rf"{_AFTER_A_NUMBER}plus{_BEFORE_A_NUMBER}", "+"),
    (rf"(?<=\d) (?:[a-z]+ )??(?:out of|in|of|over|divided by){_BEFORE_A_NUMBER}", "/"),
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


def read_phrase(text: str) -> Phrase:
    """Raises an `InputError` unless `text` holds exactly one number or sum."""
    if len(text.strip()) > LONGEST_RESPONSE:
        raise InputError(f"An answer has {LONGEST_RESPONSE} characters at most.")
    tokens = [(found.lastgroup, found[0]) for found in _TOKEN.finditer(_tidied(text))]
    kept = [place for place, (kind, _) in enumerate(tokens) if kind != "word"]
    numbers = [token for kind, token in tokens if kind == "number"]
    if not numbers:
        raise InputError(f"“{text.strip()}” is not a number.")
    if [token for kind, token in tokens if kind != "word"] == [numbers[0], "-", numbers[-1]]:
        low, high = (readings(each)[0] for each in numbers)
        if low < high:
            raise InputError("Give one number, not a range.")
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


def _tidied(text: str) -> str:
    text = " ".join(text.lower().translate(_SIGNS).split())
    for fraction, plain in _FRACTIONS.items():
        text = re.sub(rf"(\d*) ?{fraction}", rf" (\g<1>+{plain})", text).replace("(+", "(")
    # In "F0 = 79/121 ≈ 0.65", the last step is the answer.
    steps = [step for step in re.split("[=≈≃→]", text) if re.search(r"\d", step)]
    text = steps[-1] if steps else text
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
            last, scale = terms.pop(), _SCALES[token]
            terms += [last, "*", scale] if isinstance(last, str) else [last * scale]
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
