"""A rate is a mean number of planets, not a share of stars."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from occurrence.digits import format_count, format_number, format_percent
from occurrence.lesson_models.hosts import host_shares, share_with_any
from occurrence.survey import SurveyResult, SurveySettings, run_survey

from ...exercises import Exercise, Number, Question, Slip, exercise
from ...hidden import Hidden
from ..lesson import Figure, OnPaper, Part
from .host_plots import HOST_BARS, STAR_FIELD


@exercise("share-with-planets", "How many stars have planets?")
def share_with_planets(result: SurveyResult) -> Question | None:
    rate, stars = result.true_rate, result.settings.stars
    if rate < 0.05 or result.settings.architecture != "independent":
        return None
    none, one = host_shares(result.settings, 1)
    share = share_with_any(result.settings)
    slips = [
        Slip(rate, "That is the rate. It would be the share only if no star had two planets."),
        Slip(one, "That is the share with *exactly* one. Stars with two or more count too."),
        Slip(none, "That is the share with no planet. You want all the others."),
    ]
    return Question(
        prompt=f"Planets are dealt out at random, **{rate:g} per star** on average. What share of "
        "the stars ends up with at least one?",
        answer=Number(
            share,
            tolerance=0,
            margin=min(0.025, 0.12 * share),
            share=True,
            slips=slips[rate > 1 :],
        ),
        hint="Which stars do *not* have at least one? The formula gives their share.",
        solution=f"The chance that a star has no planet is $e^{{-{rate:g}}}$ = {none:.3f}. "
        f"All the others have at least one: 1 − {none:.3f} = {share:.3f}.",
        hides=Hidden.OUTCOME,
        outcome=lambda: (
            f"Here {stars - result.multiplicity[0]:,} of the {stars:,} stars have planets. That "
            f"includes {format_count(int(sum(result.multiplicity[2:])), 'star')} with two or more."
        ),
    )


class PlanetsPerStar(Part[SurveyResult]):
    key, title = "planets-per-star", "Planets per star"
    start = SurveySettings()
    control_keys: ClassVar[Sequence[str]] = ("rate",)
    exercise: ClassVar[Exercise[Any]] = share_with_planets
    on_paper = OnPaper(
        "At a rate $f$, the chance that a star has exactly $k$ planets is $f^k e^{-f} / k!$.",
        ranges={"rate": (0.15, 2.2)},
    )
    buttons: ClassVar[Mapping[str, str]] = {"new_universe": "New universe"}

    def compute(self, settings: SurveySettings) -> SurveyResult:
        return run_survey(settings)

    def figures(self) -> Sequence[Figure]:
        return [
            Figure("stars", STAR_FIELD.update(self.result, self.hidden)),
            Figure("hosts", HOST_BARS.update(self.result, self.hidden)),
        ]

    def readout(self) -> str:
        stars, planets = self.result.settings.stars, self.result.generated
        words = (
            f"{stars:,} stars hold **{format_count(planets, 'planet')}**, which is "
            f"**{format_number(self.result.realised_rate)}** per star."
        )
        if self.hidden.outcome:
            return words
        share = format_percent(1 - self.result.multiplicity[0] / stars)
        return f"{words} **{share}** of the stars have at least one."

    def snippet(self) -> str:
        return f"""\
from occurrence.lesson_models.hosts import host_shares
from occurrence.survey import SurveySettings, run_survey

settings = {self.controls.settings!r}
result = run_survey(settings)
print("planets", result.generated, "per star", result.realised_rate)
print("expected planets", settings.rate * settings.stars)
print("stars with 0, 1, 2... planets", result.multiplicity)
print("share with at least one", 1 - result.multiplicity[0] / settings.stars)
print("expected shares", host_shares(settings, 6))
"""
