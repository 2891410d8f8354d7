"""The selection, averaged into the exposure."""

from collections.abc import Sequence

import numpy as np

from occurrence.digits import format_exposure, format_percent
from occurrence.lesson_models.exposure_grid import ExposureGrid, GridSettings, exposure_grid
from occurrence.population import log_centres

from ...exercises import Number, Question, Slip, exercise
from ...hidden import Hidden
from ...plots.axes import PERIOD, RADIUS
from ...plots.marks import Labels, Segments, Shading
from ...plots.palette import Colour
from ...plots.plot import Columns, Drawing, Plot
from ..lesson import Figure, OnPaper, Part
from .how_many import UNKNOWN_RATE

_MOST_LABELS = 24
_DARKEST = 0.15  # about the chance of a transit at the shortest period


class ChanceGrid(Plot):
    title = "The chance q that a planet is found"
    x, y = PERIOD, RADIUS

    def __init__(self) -> None:
        self.marks = {
            "chances": Shading(Colour.BLUE, "Stronger colour, higher chance", alpha=0.6),
            "borders": Segments(Colour.PAPER),
            "numbers": Labels(Colour.INK, align="center", bold=True),
        }

    def update(self, grid: ExposureGrid) -> Drawing:
        region, chances = grid.survey.settings.region, grid.chances
        (left, right), (bottom, top) = region.period, region.radius
        image = np.sqrt(chances.T / _DARKEST).clip(0, 1)
        place = {"x": [left], "y": [bottom], "dw": [right - left], "dh": [top - bottom]}
        layers: dict[str, Columns] = {"chances": {"image": image, **place}}
        words = f"The chance runs from {_percent(chances.min())} to {_percent(chances.max())}."
        if chances.size <= _MOST_LABELS:
            across, up = grid.period_edges[1:-1], grid.radius_edges[1:-1]
            layers["borders"] = {
                "x0": np.r_[across, np.full(len(up), left)],
                "x1": np.r_[across, np.full(len(up), right)],
                "y0": np.r_[np.full(len(across), bottom), up],
                "y1": np.r_[np.full(len(across), top), up],
            }
            periods, radii = log_centres(grid.period_edges), log_centres(grid.radius_edges)
            texts = [_percent(chance) for chance in chances.flat]
            layers["numbers"] = {
                "x": periods.repeat(len(radii)),
                "y": np.tile(radii, len(periods)),
                "text": texts,
            }
            words = f"The chances, column by column from the lower left: {', '.join(texts)}."
        return Drawing(self, layers, region.period, region.radius, words)


def _percent(chance: float) -> str:
    return f"{100 * chance:.1f}%"


CHANCE_GRID = ChanceGrid()


@exercise("average-the-grid", "What is the search worth?")
def average_the_grid(grid: ExposureGrid) -> Question | None:
    stars, cells = grid.survey.settings.stars, grid.chances.size
    if not grid.exposure:
        return None
    total, mean = float(grid.chances.sum()), format_percent(grid.mean_chance, 3)
    added = format_percent(total, 3)
    return Question(
        prompt=f"Each of the **{cells}** cells holds an equal share of the planets. "
        + (f"Their chances average **{mean}**. " if cells > 6 or total < 0.05 else "")
        + f"What is the exposure of this survey of **{stars:,}** stars?",
        answer=Number(
            grid.exposure,
            "stars",
            tolerance=0.08,
            slips=[
                Slip(stars, "Those are the stars searched. Most of their planets would be missed."),
                Slip(
                    stars * total,
                    "That adds the cells' chances. Each cell holds only a share of the planets, "
                    "so take the mean.",
                ),
                Slip(
                    grid.mean_chance,
                    "That is the mean chance for one star. Now sum over all the stars.",
                ),
                Slip(100 * grid.mean_chance, "That is the mean chance in per cent, for one star."),
                Slip(
                    stars * float(grid.chances.max()),
                    "That uses the best cell alone. The planets in the other cells count too.",
                ),
            ],
        ),
        hint="Pick a planet at random, from any of the cells. What is the chance that it is found?",
        solution=f"The chances add up to about {added}, so their mean over {cells} cells is "
        f"{mean}. Times {stars:,} stars, that is about {format_exposure(grid.exposure)} stars.",
        hides=Hidden.EXPOSURE,
        outcome=lambda: (
            f"These {stars:,} stars yield as many planets as {format_exposure(grid.exposure)} "
            "would if nothing were missed."
        ),
    )


class Exposure(Part[ExposureGrid]):
    key, title = "exposure", "One number for the whole search"
    start = GridSettings(rate=UNKNOWN_RATE)
    control_keys = ("grid", "noise_ppm")
    exercise = average_the_grid
    on_paper = OnPaper(
        "The exposure is the chance that a planet is found, averaged over the planets and "
        "summed over the stars.",
        figures=("grid",),
        ranges={"stars": (1500, 20_000)},
    )

    def compute(self, settings: GridSettings) -> ExposureGrid:
        return exposure_grid(settings)

    def figures(self) -> Sequence[Figure]:
        return [Figure("grid", CHANCE_GRID.update(self.result))]

    def readout(self) -> str:
        grid, stars = self.result, self.controls.settings.stars
        if self.hidden.exposure:
            return f"Each cell shows the chance $q$, averaged over all {stars:,} stars."
        return (
            f"The mean of the cells is **{format_percent(grid.mean_chance, 3)}**. Times {stars:,} "
            f"stars, the exposure is **{format_exposure(grid.exposure)} stars**."
        )

    def snippet(self) -> str:
        return f"""\
from occurrence.lesson_models.exposure_grid import GridSettings, exposure_grid

grid = exposure_grid({self.controls.settings!r})
print("chance in each cell", grid.chances)
print("mean chance", grid.mean_chance)
print("exposure", grid.exposure)
survey = grid.survey
print("detected", survey.detected, "true rate", survey.true_rate)
print("n/N", survey.naive_rate)
if grid.exposure:
    print("n/E", survey.detected / grid.exposure)
"""
