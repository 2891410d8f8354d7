"""Larger stars mean larger planets, and also another exposure."""

from collections.abc import Sequence
from dataclasses import replace

from occurrence.digits import format_exposure, format_percent
from occurrence.kepler import KeplerResult, KeplerSettings, analyse_kepler
from occurrence.lesson_models.kepler_sky import calibrated_rate

from ...components.snippets import kepler_snippet
from ...exercises import Choices, Option, Question, exercise
from ...plots.survey_rate import SURVEY_RATE
from ...sentences import rate_in_words
from ..lesson import Figure, OnPaper, Part
from .sky_map import close_up

_SHIFT = 0.1


@exercise("larger-stars", "Larger stars")
def larger_stars(result: KeplerResult) -> Question | None:
    if result.settings.stellar_radius_shift:
        return None
    after = analyse_kepler(result.settings.but(stellar_radius_shift=_SHIFT))
    if after.candidates >= result.candidates or after.exposure >= result.exposure:
        return None
    numbers = (
        f"Candidates {result.candidates} → {after.candidates}; exposure "
        f"{format_exposure(result.exposure)} → {format_exposure(after.exposure)} stars"
    )
    return Question(
        prompt=f"The box holds **{result.candidates}** candidates, and its exposure is "
        f"**{format_exposure(result.exposure)} stars**. New measurements make every star "
        f"**{format_percent(_SHIFT)} larger**. The light curves stay as they are. What happens?",
        answer=Choices(
            [
                Option(
                    "nothing",
                    "Nothing changes: the transits are the same",
                    "The depths are the same, but a depth gives only the ratio of two radii. The "
                    "box is drawn in Earth radii.",
                ),
                Option(
                    "both",
                    "The count falls, and so does the exposure",
                    "Both depend on the size of the stars.",
                ),
                Option(
                    "count",
                    "The count falls, and the exposure stays the same",
                    "The count does fall. But the exposure measures how well a planet of a given "
                    "size could be found, and that depends on its star.",
                ),
                Option(
                    "rises",
                    "The count falls, and the exposure rises",
                    "A planet is more likely to transit a larger star, and for large planets that "
                    "effect dominates. These planets, though, are near the detection limit, where "
                    "the shallower transit matters more.",
                ),
            ],
            "both",
        ),
        hint="Where do the points on the map go? And is a planet of 1.5 R⊕ easier or harder to "
        "find around a larger star?",
        solution=f"Every planet grows by {format_percent(_SHIFT)}, and many more leave by the top "
        "of the box than enter at the bottom. A planet of a given size now makes a shallower "
        f"transit, so the exposure falls too. {numbers}. Moving the candidates alone would give a "
        f"rate of {rate_in_words(after.membership_only)}, but the right one is "
        f"{rate_in_words(after.estimate)}.",
        change={"stellar_radius_shift": _SHIFT},
        outcome=lambda: (
            f"{numbers}; rate {rate_in_words(result.estimate)} → {rate_in_words(after.estimate)}."
        ),
    )


class StellarRadii(Part[KeplerResult]):
    key, title = "stellar-radii", "Know the star, know the planet"
    start = KeplerSettings()
    control_keys = ("stellar_radius_shift",)
    exercise = larger_stars
    on_paper = OnPaper(
        "A planet's radius is its star's, times the square root of the transit's depth.",
        figures=("sky",),
    )

    def compute(self, settings: KeplerSettings) -> KeplerResult:
        return calibrated_rate(settings)

    def figures(self) -> Sequence[Figure]:
        result = self.result
        half_done = result.membership_only if result.settings.stellar_radius_shift else None
        rate = SURVEY_RATE.alone(result.estimate, half_done, reach=1.4)
        rate = replace(rate, labels={**rate.labels, "half done": "Moving the candidates only"})
        return [Figure("sky", close_up(result)), Figure("posterior", rate)]

    def readout(self) -> str:
        result = self.result
        return (
            f"The box holds **{result.candidates}** candidates, and its log-uniform exposure "
            f"is **{format_exposure(result.exposure)}** stars. With the {result.settings.shape} "
            f"shape, the rate is **{rate_in_words(result.estimate)}** per star."
        )

    def snippet(self) -> str:
        return kepler_snippet(
            self.controls.settings,
            'print("candidates", result.candidates, "exposure", result.exposure)',
            'print("rate", result.estimate.median, *result.estimate.interval)',
            'print("moving the candidates only", result.membership_only)',
        )
