"""Cells that hold a range, such as "(2, 4]" or "2–4"."""

import re

import numpy as np

from ..arrays import Floats
from .table import Column

_END = r"\s*(-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|inf)\s*"
_RANGE = re.compile(
    rf"[(\[\]]{_END}[,;]{_END}[)\[\]]|{_END}(?:[-–—:]|to|\.\.){_END}", re.IGNORECASE
)


def ranges_in(column: Column) -> Floats | None:
    """The two ends of each cell of `column` as two rows, or `None` unless every cell is a range."""
    if column.is_numeric or not len(column.values) or not _ends(column.values[0]):
        return None
    texts = column.values.tolist()
    ends = {text: _ends(text) for text in set(texts)}
    return np.array([ends[text] for text in texts]).T if all(ends.values()) else None


def _ends(text: str) -> list[float]:
    found = _RANGE.fullmatch(text[:80])
    return [float(end) for end in found.groups() if end] if found else []
