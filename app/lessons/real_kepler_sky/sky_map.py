"""Part of Kepler's map: by default, the corner with the small planets in long orbits."""

from dataclasses import replace

from occurrence.kepler import PAPER_BOX, KeplerResult

from ...plots.axes import Limits
from ...plots.kepler_map import KeplerMap
from ...plots.landmarks import LANDMARK_MARKS, landmark_layers
from ...plots.marks import Line
from ...plots.palette import Colour
from ...plots.plot import Drawing, outline


class CloseUp(KeplerMap):
    def __init__(self) -> None:
        super().__init__()
        self.marks = {**self.marks, "fitted": Line(Colour.GREEN, "Paper box", dashed=True)}


CLOSE_UP = CloseUp()


def close_up(
    result: KeplerResult,
    *,
    periods: Limits = (30, 1100),
    radii: Limits = (0.42, 4.5),
    paper_box: bool = False,
) -> Drawing:
    """The contours are left out, since their labels lie off this part of the map."""
    drawing = CLOSE_UP.update(result)
    layers = {
        name: data
        for name, data in drawing.layers.items()
        if "contour" not in name and name not in LANDMARK_MARKS
    } | landmark_layers(periods, radii)
    if paper_box:
        layers["fitted"] = outline(PAPER_BOX.period, PAPER_BOX.radius)
    return replace(drawing, layers=layers, x=periods, y=radii)
