"""Five estimates from one universe share its random fluctuation."""

from collections.abc import Sequence

import numpy as np

from occurrence.digits import format_count, format_number
from occurrence.lesson_models.by_hand import count_scatter
from occurrence.lesson_models.five_surveys import (
    MOST_UNIVERSES,
    TRUE_RATE,
    Universes,
    UniversesSettings,
    many_universes,
)
from occurrence.survey import WORKED_EXAMPLES

from ...exercises import Choices, Option, Question, exercise
from ...plots.axes import Axis
from ...plots.marks import Labels, Line, Points, Segments
from ...plots.palette import Colour
from ...plots.plot import Columns, Drawing, Plot
from ..lesson import Figure, OnPaper, Part

_RECORDED = [example.posterior.median for example in WORKED_EXAMPLES]
_DRAWN = 12
_RECORDED_AT = -1.5


class _Numbered(Axis):
    def ticks(self, limits: tuple[float, float]) -> list[float]:
        return [tick for tick in super().ticks(limits) if tick > 0]


class Clusters(Plot):
    title = "The five medians of each universe"
    x, y = _Numbered("Simulated universe", whole=True), Axis("Rate (per star)")

    def __init__(self) -> None:
        self.marks = {
            "truth": Line(Colour.INK, "Truth", width=1.5),
            "spans": Segments(Colour.BLUE, alpha=0.25, width=8),
            "recorded": Points(Colour.ORANGE, "The worked examples", marker="square"),
            "ours": Points(Colour.BLUE, "Our five presets", size=6),
            "name": Labels(Colour.INK, align="center", baseline="bottom", offset=(0, -9)),
        }

    def update(self, universes: Universes) -> Drawing:
        across = (3 * _RECORDED_AT, MOST_UNIVERSES + 1)
        layers: dict[str, Columns] = {
            "truth": {"x": across, "y": [TRUE_RATE] * 2},
            "recorded": {"x": [_RECORDED_AT] * len(_RECORDED), "y": _RECORDED},
            "name": {"x": [_RECORDED_AT], "y": [max(_RECORDED)], "text": ["Recorded"]},
        }
        if universes.medians:
            medians = np.array(universes.medians)
            x = np.arange(1, len(medians) + 1)
            layers["ours"] = {"x": x.repeat(medians.shape[1]), "y": medians.ravel()}
            layers["spans"] = {"x0": x, "x1": x, "y0": medians.min(1), "y1": medians.max(1)}
        words = "The recorded medians all lie above the truth. " + _tally(universes, "")
        return Drawing(self, layers, across, (0.35, 0.85), words)


CLUSTERS = Clusters()


def _tally(universes: Universes, bold: str = "**") -> str:
    if not universes.medians:
        return "No universe has been simulated yet."
    return (
        f"Of {format_count(len(universes.medians), 'simulated universe')}, all five medians are "
        f"high in {bold}{universes.all_high}{bold} and all five are low in "
        f"{bold}{universes.all_low}{bold}."
    )


@exercise("all-five-high", "Five out of five")
def all_five_high(universes: Universes) -> Question | None:
    if universes.medians:
        return None
    first = WORKED_EXAMPLES[0]
    mean = TRUE_RATE * first.exposure
    scatter = format_number(count_scatter(mean), 2)
    return Question(
        prompt=f"You run the same five surveys in each of **{_DRAWN} fresh universes**, all with a "
        f"true rate of {TRUE_RATE}. Where will each universe's five medians fall?",
        answer=Choices(
            [
                Option(
                    "biased",
                    "All high again, since the method is biased",
                    "Five results are strong evidence only if they are independent. These five "
                    "searched one draw of planets, so they are nearly one result.",
                ),
                Option(
                    "together",
                    "Often all high, and often all low",
                    "The five surveys share too few planets for that.",
                ),
                Option(
                    "scattered",
                    "Nearly always some high and some low",
                    "That is what five independent surveys would do. These five search the same "
                    "stars, with the same planets in transit.",
                ),
            ],
            "together",
        ),
        hint="How many of the planets that one survey finds does the next one find too?",
        solution=f"The first worked example should find {TRUE_RATE} × {first.exposure:g} = "
        f"{format_number(mean)} planets on average, give or take {scatter}. "
        f"It found {first.count}, which is an ordinary Poisson fluctuation. The other four search "
        "that same draw of planets, so they share the same excess.",
        change={"universes": _DRAWN},
        outcome=lambda: _tally(many_universes(UniversesSettings(universes=_DRAWN))),
    )


class AllHigh(Part[Universes]):
    key, title = "all-high", "Is the method biased?"
    start = UniversesSettings()
    control_keys = ("universes",)
    exercise = all_five_high
    on_paper = OnPaper(
        "Five different surveys of one universe all put the rate above the truth.",
        figures=("clusters",),
    )

    def compute(self, settings: UniversesSettings) -> Universes:
        return many_universes(settings)

    def figures(self) -> Sequence[Figure]:
        return [Figure("clusters", CLUSTERS.update(self.result))]

    def readout(self) -> str:
        if self.result.medians:
            return _tally(self.result)
        low, high = (format_number(end(_RECORDED), 2) for end in (min, max))
        return f"The recorded medians run from **{low} to {high}**. The truth is {TRUE_RATE}."

    def snippet(self) -> str:
        return f"""\
from occurrence.lesson_models.five_surveys import UniversesSettings, many_universes
from occurrence.survey import WORKED_EXAMPLES

print("recorded medians", *(example.posterior.median for example in WORKED_EXAMPLES))
print("truth", WORKED_EXAMPLES[0].true_rate)
universes = many_universes({self.controls.settings!r})
print("universes", len(universes.medians))
print("all five high", universes.all_high)
print("all five low", universes.all_low)
"""
