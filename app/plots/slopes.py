"""The valley's measured slope, against the slopes that the theories predict."""

from occurrence.valley import THEORIES, ValleyFit

from .axes import Axis
from .marks import Boxes, Labels, Rule
from .palette import Colour
from .plot import Columns, Drawing, Plot

_SLOPES = (-0.33, 0.33)


class SlopePlot(Plot):
    title = "The slope, and what each theory predicts"
    x, y = Axis("Slope of the valley"), None

    def __init__(self) -> None:
        self.marks = {
            "interval": Boxes(Colour.BLUE, "95% interval", alpha=0.2),
            "theories": Boxes(Colour.ORANGE, "Predicted", alpha=0.85),
            "median": Rule(Colour.BLUE, "Measured"),
            "names": Labels(Colour.INK, offset=(6, 0), backed=True),
        }

    def update(self, fit: ValleyFit | None) -> Drawing:
        theories = THEORIES.values()
        left, right = zip(*(each.allowed for each in theories), strict=True)
        rows = [len(theories) - 0.5 - row for row in range(len(theories))]
        layers: dict[str, Columns] = {
            "theories": {
                "left": list(left),
                "right": list(right),
                "bottom": [row - 0.25 for row in rows],
                "top": [row + 0.25 for row in rows],
            },
            "names": {"x": list(right), "y": rows, "text": [each.name for each in theories]},
        }
        words = [f"{each.name}: {each.prediction}." for each in theories]
        if fit and fit.slope:
            low, high = fit.slope.interval
            layers["interval"] = {"left": [low], "right": [high], "bottom": [0], "top": [len(rows)]}
            layers["median"] = {"x": [fit.slope.median]}
            words.append("Measured: {} ({}).".format(*fit.slope.digits(sign=True)))
        return Drawing(self, layers, _SLOPES, (0, len(rows)), " ".join(words))


SLOPES = SlopePlot()
