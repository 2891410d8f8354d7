"""Formatting numbers with as many digits as their uncertainty justifies."""

import math

_PLAIN = (1e-7, 1e15)  # beyond these, a run of zeros is harder to read than a power of ten
_MOST_DIGITS = 10
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def format_number(value: float, digits: int = 3) -> str:
    """`value` to `digits` significant digits, keeping its whole part: 0.0158, 95.4, 63,479."""
    if value == 0:
        return "0"
    if not math.isfinite(value):
        text = str(value).replace("inf", "∞")
    elif _PLAIN[0] <= abs(value) < _PLAIN[1]:
        text = f"{value:,.{max(digits - 1 - _exponent(value, digits), 0)}f}"
    else:
        mantissa, power = f"{value:.{digits - 1}e}".split("e")
        text = f"{mantissa} × 10{str(int(power)).translate(_SUPERSCRIPTS)}"
    return text.replace("-", "−")


def rounded(value: float, digits: int = 3) -> float:
    """`value` rounded to `digits` digits, exactly as `format_number` prints it.

    Use it for arithmetic that is shown, so that a reader gets the same result from the printed
    numbers.
    """
    if not math.isfinite(value):
        return value
    return float(round(value) if 10**digits <= abs(value) < _PLAIN[1] else f"{value:.{digits}g}")


def format_exactly(value: float) -> str:
    """`value` with all its digits and no trailing zeros: 0.45, 4, 1,500."""
    return format_number(value, digits_of(value))


def digits_of(value: float) -> int:
    """The fewest digits with which `format_number` prints all of `value`: 2 for 0.45."""
    return next((n for n in range(1, _MOST_DIGITS) if rounded(value, n) == value), _MOST_DIGITS)


def format_beside(value: float, threshold: float) -> str:
    """`value` to one decimal, or more if it would look equal to `threshold`: 7.08 beside 7.1."""
    places = 1
    while places < _MOST_DIGITS and value != threshold and round(value, places) == threshold:
        places += 1
    return f"{value:z,.{places}f}".replace("-", "−")


def format_rate(rate: float, interval: tuple[float, float] | None = None) -> str:
    """`rate` with as many digits as the width of its `interval` justifies: 0.65."""
    return format_number(rate) if interval is None else _format_within(rate, interval)


def format_like(value: float, other: float) -> str:
    """`value` to the precision of `other`, with at most three digits: 0.110 beside 0.090."""
    if not (0 < other <= value < math.inf):
        return format_number(value, 2)
    return format_number(value, 3 if _exponent(value, 2) > _exponent(other, 2) else 2)


def format_interval(interval: tuple[float, float]) -> str:
    """Both ends of `interval`, with as many digits as its width justifies: 0.52–0.81."""
    return "–".join(_format_within(end, interval) for end in interval)


def printed_width(interval: tuple[float, float]) -> float:
    """The width of `interval` after rounding its ends for print: 0.26 for 0.44–0.70."""
    low, high = (rounded(end, _digits_within(end, interval)) for end in interval)
    return rounded(high - low, _MOST_DIGITS)


def format_estimate(rate: float, interval: tuple[float, float], *, unit: str = "") -> str:
    """`rate`, an optional `unit`, and `interval`: 0.65 per star (0.52–0.81)."""
    value = f"{format_rate(rate, interval)} {unit}".strip()
    return f"{value} ({format_interval(interval)})"


def format_exposure(stars: float) -> str:
    """An exposure of `stars` stars, without the unit: 0.0312, 95.4, 121, 2,809."""
    return format_number(stars)


def format_percent(fraction: float, digits: int = 2) -> str:
    """`fraction` as a percentage with `digits` digits: 1.6%, 45%. Only 1 is shown as 100%."""
    while digits < _MOST_DIGITS and fraction < 1 and float(f"{fraction:.{digits}g}") == 1:
        digits += 1
    return f"{format_number(100 * fraction, digits)}%"


def format_count(count: float, noun: str, plural: str | None = None) -> str:
    """`count` with `noun` or its `plural`: 1 planet, 1,984 candidates, 0.5 stars."""
    return f"{count:,.12g} {noun if count == 1 else plural or noun + 's'}"


def _format_within(value: float, interval: tuple[float, float]) -> str:
    return format_number(value, _digits_within(value, interval))


def _digits_within(value: float, interval: tuple[float, float]) -> int:
    """Down to the second digit of the interval's width, and with at least two digits."""
    width = interval[1] - interval[0]
    if value == 0 or not (0 < width < math.inf and math.isfinite(value)):
        return 3
    digits = _exponent(value, _MOST_DIGITS) - _exponent(width, 2) + 2
    return min(max(digits, 2), _MOST_DIGITS)


def _exponent(value: float, digits: int) -> int:
    """The power of ten of the first digit, after rounding to `digits` digits."""
    return int(f"{value:.{digits - 1}e}".partition("e")[2])
