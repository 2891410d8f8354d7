"""One universe on linear and on logarithmic axes, which shows the factor 1/(P R)."""

from collections.abc import Sequence

from occurrence.digits import format_count, format_percent
from occurrence.lesson_models.log_axis import (
    RULER,
    Spread,
    SpreadSettings,
    linear_position,
    period_spread,
)

from ...exercises import Number, Question, Slip, exercise
from ...hidden import Hidden
from ..lesson import Figure, OnPaper, Part
from .planet_plots import PERIOD_BINS, TRUE_PLANETS


@exercise("share-under-the-cut", "Short periods")
def share_under_the_cut(spread: Spread) -> Question | None:
    share, cut = spread.expected_share, spread.settings.cut_days
    low, high = limits = spread.settings.universe.period
    if not 0.05 < share < 0.95:
        return None
    linear = float(linear_position(cut, limits))
    return Question(
        prompt=f"Periods are log-uniform from **{low:g} to {high:g} days**. What share of the "
        f"planets has a period under **{format_count(cut, 'day')}**?",
        answer=Number(
            share,
            tolerance=0,
            margin=0.03,
            share=True,
            slips=[
                Slip(
                    linear,
                    "That would be right if every *day* held as many planets as the next. Here, "
                    "equal *factors* in period hold equal numbers.",
                ),
                Slip(
                    1 - linear,
                    "That is the share of the linear axis beyond the line. Planets are not "
                    "spread evenly along that axis.",
                ),
            ],
        ),
        hint="Where would the dividing line fall on the logarithmic ruler?",
        solution=f"The share is a ratio of lengths on the logarithmic ruler: ln({cut:g}/{low:g}) "
        f"/ ln({high:g}/{low:g}) = {format_percent(share)}. On the linear axis those planets are "
        f"packed into {format_percent(linear)} of the width.",
        change={"axes": "log"},
        hides=Hidden.OUTCOME,
        outcome=lambda: (
            f"Here {spread.under_cut:,} of {len(spread.survey.planets):,} planets lie to the left "
            f"of the line. The expected number is {share * len(spread.survey.planets):,.0f}, and "
            "the difference is random scatter."
        ),
    )


class LogUniformPeriods(Part[Spread]):
    key, title = "log-uniform", "Evenly spread, in factors"
    start = SpreadSettings(universe_period_min=RULER[0], universe_period_max=RULER[1])
    control_keys = ("axes", "cut_days")
    exercise = share_under_the_cut
    on_paper = OnPaper(
        "Log-uniform means that every factor of two in period holds as many planets as any other.",
        ranges={"cut_days": (2, 60)},
    )

    def compute(self, settings: SpreadSettings) -> Spread:
        return period_spread(settings)

    def figures(self) -> Sequence[Figure]:
        axes = self.result.settings.axes
        return [
            Figure("map", TRUE_PLANETS[axes].under_cut(self.result, self.hidden)),
            Figure("bins", PERIOD_BINS[axes].update(self.result, self.hidden)),
        ]

    def readout(self) -> str:
        total, under = len(self.result.survey.planets), self.result.under_cut
        cut = f"{self.result.settings.cut_days:g} d"
        if self.hidden.outcome:
            return f"This universe holds **{total:,}** planets. The dashed line is at **{cut}**."
        share = format_percent(under / max(total, 1))
        return (
            f"Planets with a period under {cut}: **{under:,}** of {total:,}. That is **{share}**."
        )

    def snippet(self) -> str:
        return f"""\
from occurrence.lesson_models.log_axis import SpreadSettings, period_spread

spread = period_spread({self.controls.settings!r})
under, total = spread.under_cut, len(spread.survey.planets)
print("planets under", spread.settings.cut_days, "days:", under, "of", total)
print("share", under / max(total, 1))
print("expected share", spread.expected_share)
"""
