"""The choices in an analysis of any survey: a region, a shape and a prior."""

from typing import ClassVar, Self

from ..errors import InputError
from ..population import MASS_AXIS, RADIUS_AXIS, Region, SizeAxis
from ..settings import Choice, Quantity
from ..settings.common import PriorSettings
from ..units import plain_arguments

WIDEST = Region((0.001, 1e7), (0.001, 1e6))

ROUNDING = 1.005
"""Two edges are equal if their ratio is below this, as it is when one has only three digits."""

_USUAL = Region((1, 100), (1, 4))
_NARROWEST = 1.0001  # the least ratio of a range's two ends


def region_settings(
    default: Region, plane: Region, axis: SizeAxis = RADIUS_AXIS
) -> tuple[Quantity, Quantity, Quantity, Quantity]:
    """Declare `period_min`, `period_max`, `radius_min` and `radius_max`.

    Args:
        default: The region that they describe unless they are changed.
        plane: The largest region allowed.
        axis: Whether the second axis is radius or minimum mass.

    Returns:
        The four settings, in that order.
    """

    def limit(name: str, end: int, label: str, edge: str) -> Quantity:
        return Quantity(
            getattr(default, name)[end],
            bounds=getattr(plane, name),
            unit="d" if name == "period" else axis.symbol,
            label=axis.words(f"{label} {name}"),
            doc=f"The region's {edge} edge.",
        )

    return (
        limit("period", 0, "Shortest", "left"),
        limit("period", 1, "Longest", "right"),
        limit("radius", 0, "Smallest", "lower"),
        limit("radius", 1, "Largest", "upper"),
    )


class AnalysisSettings(PriorSettings):
    """A region of a survey, the assumed distribution of planets within it, and the prior."""

    axis: ClassVar[SizeAxis] = RADIUS_AXIS

    period_min, period_max, radius_min, radius_max = region_settings(_USUAL, WIDEST)
    shape = Choice(
        "learned",
        options={"learned": "Learned", "log-uniform": "Log-uniform"},
        label="Shape",
        doc="Learn how planets are spread over period and radius, or assume an even spread.",
    )

    def check(self) -> None:
        try:
            region = self.region
        except InputError as error:
            raise InputError(self.axis.words(str(error))) from None
        self.check_width("period", region.period)
        self.check_width(self.axis.name, region.radius)

    @staticmethod
    @plain_arguments()
    def check_width(name: str, ends: tuple[float, float]) -> None:
        """Raise an `InputError` about the range `name` if its `ends` are nearly equal."""
        if ends[1] < ends[0] * _NARROWEST:
            raise InputError(
                f"The {name} range is too narrow: its ends must differ by at least "
                f"{_NARROWEST - 1:.2%}."
            )

    @property
    def region(self) -> Region:
        """The range of period and radius to analyse."""
        return Region((self.period_min, self.period_max), (self.radius_min, self.radius_max))

    def with_region(self, region: Region) -> Self:
        """A copy of these settings that analyses `region`."""
        return self.but(
            period_min=region.period[0],
            period_max=region.period[1],
            radius_min=region.radius[0],
            radius_max=region.radius[1],
        )

    def rounded_into(self, plane: Region) -> Self:
        """These settings, with any edge that passes `plane` only by rounding moved on to it."""
        moved = {}
        for axis in ("period", "radius"):
            (low, high), (start, end) = getattr(self.region, axis), getattr(plane, axis)
            if start / ROUNDING < low < start < high:
                moved[f"{axis}_min"] = start
            if low < end < high < end * ROUNDING:
                moved[f"{axis}_max"] = end
        return self.but(**moved) if moved else self

    def record(self) -> dict[str, object]:
        """`values`, with the second axis under its own name."""
        return {k.replace("radius_m", f"{self.axis.name}_m"): v for k, v in self.values().items()}


class MassSettings(AnalysisSettings):
    """For a survey of minimum masses [Earth masses], which `radius_min` and `radius_max` hold."""

    axis = MASS_AXIS

    period_min, period_max, radius_min, radius_max = region_settings(_USUAL, WIDEST, MASS_AXIS)
