"""A count of zero is a measurement, and gives an upper limit."""

from collections.abc import Sequence
from dataclasses import replace

from occurrence.digits import format_number
from occurrence.inference import Posterior, Prior, posterior
from occurrence.lesson_models.small_counts import CountSettings

from ...exercises import Placement, Question, Slip, exercise
from ...exercises.limits import usual_limit
from ...plots.axes import round_up
from ...plots.posterior import POSTERIOR
from ..lesson import Figure, OnPaper
from .counting import Counting

_REACH = 0.1


@exercise("place-the-limit", "Nothing found")
def place_the_limit(rate: Posterior) -> Question | None:
    exposure = rate.exposure
    if rate.nothing_found or exposure < 30 or rate.prior != Prior():
        return None
    empty = posterior(0, exposure)
    limit, total = empty.upper_limit, exposure + rate.prior.rate
    return Question(
        prompt=f"Suppose that this search, with an exposure of **{exposure:g}** stars, had "
        "found **nothing**. Below what rate would 95% of the posterior lie?",
        answer=usual_limit(
            empty,
            Slip(
                rate.upper_limit,
                "That is about the limit with the detections. Finding none must lower it.",
            ),
            placement=Placement("limit", 0, _REACH),
        ),
        hint="With our prior, finding none rules out the rates at which you would expect more "
        "than about two detections. How many do you expect at a rate $f$?",
        solution=f"With n = 0 the posterior is Gamma({rate.prior.shape:g}, {total:g}). A Gamma "
        "distribution with that shape parameter has 95% of its area below "
        f"{format_number(limit * total)} divided by its rate parameter, so the limit is "
        f"{format_number(limit * total)}/{total:g} ≈ {format_number(limit)}. In words: you can "
        "rule out the rates at which you would have expected more than about two planets.",
        change={"count": 0},
        outcome=lambda: (
            f"The posterior piles up at zero, with a tail: 95% lies below {format_number(limit)}."
        ),
    )


class NoDetections(Counting):
    key, title = "no-detections", "An empty catalogue"
    start = CountSettings(count=4)
    control_keys = ("count", "exposure")
    exercise = place_the_limit
    on_paper = OnPaper(
        "The figure shows a search that found a few planets. The posterior for a count $n$ is "
        "Gamma(0.5 + $n$, 0.5 + $E$), and Gamma(0.5, $b$) has 95% of its area below $1.92/b$.",
        figures=("limit",),
        ranges={"exposure": (30, 150)},
        tolerance=0.05,
    )

    def figures(self) -> Sequence[Figure]:
        rate = self.result
        drawing = POSTERIOR.update(rate, ghost=self.before, reach=_REACH)
        # One scale for every count, so that the spike at zero does not flatten the other curves.
        top = round_up(0.55 * (rate.prior.rate + rate.exposure))
        return [Figure("limit", replace(drawing, y=(0, top)))]
