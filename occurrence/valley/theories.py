"""The rival explanations of the valley, and the slope that each predicts."""

from typing import NamedTuple

from ..units import plain_arguments
from .words import signed

LEEWAY = 0.02
"""Published slopes come with no error, so we take each to be good to this much either way."""


class Theory(NamedTuple):
    """An explanation, the least and greatest of its published `slopes`, and their `source`."""

    name: str
    slopes: tuple[float, float]
    source: str

    @property
    def prediction(self) -> str:
        """The `slopes` as text."""
        low, high = map(signed, self.slopes)
        return f"about {low}" if low == high else f"{low} to {high}"

    @property
    def allowed(self) -> tuple[float, float]:
        """The `slopes`, with `LEEWAY` at each end."""
        return self.slopes[0] - LEEWAY, self.slopes[1] + LEEWAY

    @plain_arguments()
    def fits(self, interval: tuple[float, float]) -> bool:
        """Whether any of the `allowed` slopes lies in a measured `interval`."""
        return self.allowed[0] <= interval[1] and interval[0] <= self.allowed[1]


THEORIES = {
    "starlight": Theory(
        "Stripped by starlight", (-0.25, -0.10), "Owen & Wu 2017; Affolter et al. 2023"
    ),
    "core-heat": Theory("Stripped by core heat", (-0.11, -0.11), "Gupta et al. 2022"),
    "born-rocky": Theory("Born rocky", (0.11, 0.11), "Lopez & Rice 2018"),
}
"""For starlight, the simplest models give −0.25 to −0.16, and hydrodynamic ones about −0.10."""
