"""Where the planets went, and the colour and marker that each fate has everywhere."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from occurrence.survey import Fate, SurveyResult

from ..hidden import Hidden
from .marks import Boxes, Labels, Points
from .palette import Colour
from .plot import Columns, Drawing, Plot

FATE_MARKS = {
    Fate.NEVER_TRANSITS: Points(Colour.FAINT, alpha=0.55, size=3),
    Fate.TOO_FEW_TRANSITS: Points(Colour.GREEN, marker="square", size=6.5, hollow=True),
    Fate.LOST_IN_GAPS: Points(Colour.PINK, marker="diamond", size=11),
    Fate.TOO_SHALLOW: Points(Colour.ORANGE, marker="triangle", size=8),
    Fate.DETECTED: Points(Colour.BLUE, size=7.5),
}


class FateBars(Plot):
    title = "Where the planets went"
    x = y = None

    def __init__(self) -> None:
        self.marks = {
            "track": Boxes(Colour.GRID),
            **{f"{fate.name} bar": Boxes(mark.colour) for fate, mark in FATE_MARKS.items()},
            **{fate.name: replace(mark, alpha=1) for fate, mark in FATE_MARKS.items()},
            "names": Labels(Colour.INK, offset=(10, 0)),
            "counts": Labels(Colour.INK, align="right", bold=True),
        }

    def update(self, result: SurveyResult, hidden: Hidden = Hidden.NOTHING) -> Drawing:
        layers, counts, words = dict(_FIXED_LAYERS), [], []
        for fate, count in result.fate_counts.items():
            known = fate is Fate.DETECTED or not hidden.truth
            counts.append(f"{count:,}" if known else "?")
            if known:
                words.append(f"{fate.label}: {count:,}")
            if count and not hidden.truth:
                layers[f"{fate.name} bar"] = _bar(fate, count / result.generated)
        layers["counts"] = {"x": _ENDS, "y": _ROWS, "text": counts}
        return Drawing(self, layers, (0, 1), (0, len(Fate)), ", ".join(words).capitalize() + ".")


@lru_cache(maxsize=2048)
def _bar(fate: Fate, share: float) -> Columns:
    return row_bars(_ROWS[fate : fate + 1], np.array([share]))


def row_bars(rows: np.ndarray, lengths: np.ndarray) -> Columns:
    """A thin bar from 0 under each of `rows`, for `Boxes`."""
    return {"left": 0 * lengths, "right": lengths, "bottom": rows - 0.5, "top": rows - 0.3}


_ROWS = np.arange(len(Fate), 0, -1) - 0.35
_STARTS, _ENDS = np.full(len(Fate), 0.03), np.ones(len(Fate))
_FIXED_LAYERS: dict[str, Columns] = {
    "track": row_bars(_ROWS, _ENDS),
    "names": {"x": _STARTS, "y": _ROWS, "text": [fate.label.capitalize() for fate in Fate]},
    **{fate.name: {"x": _STARTS[:1], "y": _ROWS[[fate]]} for fate in Fate},
}
FATE_BARS = FateBars()
