"""The rival explanations of the valley, and the slope that each predicts."""

from typing import NamedTuple

from .fit import Measured
from .words import signed


class Theory(NamedTuple):
    """An explanation, the least and greatest of its published `slopes`, and their `source`."""

    name: str
    slopes: tuple[float, float]
    source: str

    @property
    def prediction(self) -> str:
        """The `slopes` as text."""
        return " to ".join(dict.fromkeys(map(signed, self.slopes)))

    def fits(self, slope: Measured) -> bool:
        """Whether any of the predicted slopes lies in the 95% interval of `slope`."""
        return self.slopes[0] <= slope.interval[1] and slope.interval[0] <= self.slopes[1]


THEORIES = {
    "starlight": Theory(
        "Stripped by starlight", (-0.25, -0.10), "Owen & Wu 2017; Affolter et al. 2023"
    ),
    "core-heat": Theory("Stripped by core heat", (-0.11, -0.11), "Gupta & Schlichting 2019"),
    "born-rocky": Theory("Born rocky", (0.11, 0.11), "Lopez & Rice 2018"),
}
"""For starlight, the simplest models give −0.25 to −0.16, and hydrodynamic ones about −0.10."""
