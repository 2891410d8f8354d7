"""A valley's numbers as text, with no more digits than their intervals support."""

import math

from ..digits import format_number

_SURE = 1e6


def format_odds(log_odds: float) -> str:
    """The odds whose logarithm is `log_odds`, such as "15 to 1" or "1 to 3"."""
    if abs(log_odds) > math.log(_SURE):
        return "over a million to 1" if log_odds > 0 else "under 1 to a million"
    ratio = format_number(float(f"{math.exp(abs(log_odds)):.2g}"), 2)
    return f"{ratio} to 1" if log_odds >= 0 else f"1 to {ratio}"


def signed(slope: float, decimals: int = 2) -> str:
    """A `slope` with its sign and this many `decimals`, such as "+0.11"."""
    text = f"{slope:+.{decimals}f}".replace("-", "−")
    return text[1:] if round(slope, decimals) == 0 else text
