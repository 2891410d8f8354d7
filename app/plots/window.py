"""The season as a strip: when the telescope is looking."""

from functools import lru_cache

import numpy as np

from occurrence.digits import format_count, format_number
from occurrence.survey import ObservingWindow

from .axes import Axis, round_up
from .marks import Boxes
from .palette import Colour
from .plot import Columns, Drawing, Plot


class WindowStrip(Plot):
    title = "Observing window"
    x, y = Axis("Time (days)"), None

    def __init__(self) -> None:
        self.marks = {"gaps": Boxes(Colour.PINK, alpha=0.3), "observing": Boxes(Colour.BLUE)}

    def update(self, window: ObservingWindow) -> Drawing:
        return _drawn(self, window)


@lru_cache(maxsize=128)
def _drawn(plot: Plot, window: ObservingWindow) -> Drawing:
    gaps = window.gaps
    layers = {"observing": spans(window.stretches, 0, 1), "gaps": spans(gaps, 0.3, 0.7)}
    summary = (
        f"{format_number(window.observed_days)} of {window.season_days:g} days are observed, "
        f"with {format_count(len(gaps), 'gap')}."
    )
    end = round_up(window.season_days, (1, 2, 4))
    return Drawing(plot, layers, (-0.015 * end, 1.015 * end), (0, 1), summary)


def spans(times: np.ndarray, bottom: float, top: float) -> Columns:
    """Boxes from each row's first time to its second."""
    ones = np.ones(len(times))
    return {"left": times[:, 0], "right": times[:, 1], "bottom": bottom * ones, "top": top * ones}


WINDOW = WindowStrip()
