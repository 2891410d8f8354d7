"""The real catalogue, and the valley in its corrected radii."""

from collections.abc import Sequence
from dataclasses import replace

from occurrence.digits import format_number
from occurrence.lesson_models.kepler_sky import Valley, ValleySettings, find_valley
from occurrence.population.valley import PIVOT_PERIOD

from ...components.snippets import kepler_snippet, valley_lines
from ...exercises import Number, Placement, Question, Slip, exercise
from ...plots.corrected_radii import CORRECTED_RADII
from ..lesson import Figure, Part
from .sky_map import close_up

_RADII = (1.0, 6.0)
_GIANTS = 4.5  # Earth radii: well down the cliff


@exercise("find-the-valley", "Find the valley")
def find_the_valley(valley: Valley) -> Question | None:
    if (floor := valley.fit.floor) is None:
        return None
    lowest, peak = format_number(valley.lowest), format_number(valley.peak)
    return Question(
        prompt="The histogram shows the planets with periods under "
        f"**{valley.result.settings.period_max:g} days**, corrected for the selection. At what "
        "radius is the floor of the real radius valley?",
        answer=Number(
            floor.median,
            "R⊕",
            tolerance=0.1,
            by_hand=[valley.lowest],
            slips=[
                Slip(
                    valley.peak, "That is the peak of the sub-Neptunes, on the valley's far side."
                ),
                Slip(
                    _GIANTS,
                    "Planets are rare there, but they never become common again. That is the foot "
                    "of a cliff. A valley has higher bars on both sides.",
                ),
                Slip(
                    1.1,
                    "The bars may be lower there, but look at their error bars: so few small "
                    "planets are detected that the dip could be noise.",
                ),
            ],
            placement=Placement("radii", *_RADII),
        ),
        hint="Look for a dip with higher bars on both sides, where the error bars are short. The "
        "axis is logarithmic.",
        solution=f"The super-Earths are on the left, and the sub-Neptunes peak at {peak} R⊕. The "
        f"lowest bin between them is at {lowest} R⊕, but one bin is noisy and mixes all periods. "
        "A fit to the planets themselves puts the floor at {} R⊕ ({}), ".format(*floor.digits())
        + f"at {PIVOT_PERIOD:g} days.",
    )


class RealValley(Part[Valley]):
    key, title = "valley", "A real catalogue"
    start = ValleySettings(period_min=0.5, radius_min=_RADII[0], radius_max=_RADII[1])
    control_keys = ("period_max",)
    exercise = find_the_valley
    on_paper = None  # the real valley is in the same place in every variant

    def compute(self, settings: ValleySettings) -> Valley:
        return find_valley(settings)

    def figures(self) -> Sequence[Figure]:
        result = self.result.result
        sky = close_up(result, periods=(0.3, 1000), radii=(0.4, 25))
        floor = self.result.fit.floor if self.revealed else None
        radii = CORRECTED_RADII.update(result.radius_histogram, floor.median if floor else None)
        return [Figure("sky", sky), Figure("radii", replace(radii, x=_RADII, y=(0, 0.15)))]

    def readout(self) -> str:
        result = self.result.result
        return (
            f"**{result.stars:,}** stars have **{len(result.catalogue):,}** candidates. The "
            f"{result.candidates:,} in the box go into the histogram."
        )

    def snippet(self) -> str:
        return kepler_snippet(
            self.controls.settings,
            'print("stars", result.stars, "candidates", len(result.catalogue))',
            'print("candidates in the region", result.candidates)',
            "histogram = result.radius_histogram",
            "for radius, rate in zip(histogram.edges, histogram.rate):",
            '    print(f"from {radius:.2f} Earth radii: {rate:.4f} per star")',
            *valley_lines("result.survey"),
        )
