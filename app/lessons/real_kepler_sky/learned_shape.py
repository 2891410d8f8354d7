"""A log-uniform shape can put fewer planets in a box than in a part of it. A learned one cannot."""

from collections.abc import Sequence
from dataclasses import replace

from occurrence.digits import format_count, format_exposure
from occurrence.lesson_models.kepler_sky import ShapeSettings, TwoShapes, two_shapes

from ...components.snippets import kepler_snippet
from ...exercises import Choices, Option, Question, exercise
from ...plots.survey_rate import SURVEY_RATE
from ...sentences import rate_in_words
from ..lesson import Figure, OnPaper, Part
from .sky_map import close_up

_SHORTEST = 0.5
_CLEAR_FALL = 0.8


@exercise("stretch-the-box", "A larger box")
def stretch_the_box(before: TwoShapes) -> Question | None:
    part = before.result
    after = two_shapes(part.settings.but(period_min=_SHORTEST))
    whole = after.result
    if after.log_uniform.median > _CLEAR_FALL * before.log_uniform.median:
        return None
    even, learned = (
        f"from {rate_in_words(old)} to {rate_in_words(new)}"
        for old, new in ((before.log_uniform, after.log_uniform), (before.learned, after.learned))
    )
    return Question(
        prompt=f"The box holds **{part.candidates:,}** candidates, and a log-uniform shape gives "
        f"**{rate_in_words(before.log_uniform)}** planets per star. Now stretch its left edge from "
        f"**{part.settings.period_min:g}** down to **{_SHORTEST:g} days**, which takes in "
        f"**{whole.candidates - part.candidates:,}** more. What happens to the *log-uniform* rate?",
        answer=Choices(
            [
                Option(
                    "rises",
                    "It rises, since the box holds more planets",
                    "The true rate must rise. But the estimate is a count over an exposure, and "
                    "here the exposure grows much faster than the count.",
                ),
                Option(
                    "same",
                    "It stays within its interval",
                    "It moves a long way. Planets are far rarer in the added part than in the rest "
                    "of the box, and the assumed shape does not allow for that.",
                ),
                Option(
                    "falls",
                    "It falls below its interval",
                    "No true rate can do that, so the assumed shape must be wrong.",
                ),
            ],
            "falls",
        ),
        hint="A log-uniform shape spreads planets evenly over the box. How easy are those in the "
        "added part to find? What does that do to the exposure?",
        solution="A log-uniform shape puts many planets at the shortest periods, where they are "
        f"easiest to find. So the exposure grows from {format_exposure(part.exposure)} to "
        f"{format_exposure(whole.exposure)} stars, while the count grows only from "
        f"{part.candidates:,} to {whole.candidates:,}. The rate goes {even}: the whole box seems "
        "to hold fewer planets than a part of it.",
        change={"period_min": _SHORTEST},
        outcome=lambda: f"The log-uniform rate goes {even}. The learned one goes {learned}.",
    )


class LearnedShape(Part[TwoShapes]):
    key, title = "learned-shape", "When the assumed shape is wrong"
    added_later = True
    start = ShapeSettings(period_max=100, radius_min=2, radius_max=4)
    control_keys = ("period_min",)
    exercise = stretch_the_box
    on_paper = OnPaper(
        "The rate is the count over the exposure. A log-uniform shape spreads planets evenly over "
        "the box, on these logarithmic axes.",
        figures=("sky",),
    )

    def compute(self, settings: ShapeSettings) -> TwoShapes:
        return two_shapes(settings)

    def figures(self) -> Sequence[Figure]:
        result = self.result.result
        rates = SURVEY_RATE.beside_other_shape(result)
        if rates.x[1] < 1:  # hold the axis still, so that the curves are seen to move
            rates = replace(rates, x=(-0.006, max(0.6, rates.x[1])))
        sky = close_up(result, periods=(0.3, 300), radii=(0.7, 8))
        return [Figure("sky", sky), Figure("rates", rates)]

    def readout(self) -> str:
        both = self.result
        return (
            f"The box holds **{format_count(both.result.candidates, 'candidate')}**. A log-uniform "
            f"shape gives **{rate_in_words(both.log_uniform)}** per star, and the learned shape "
            f"gives **{rate_in_words(both.learned)}**."
        )

    def snippet(self) -> str:
        return kepler_snippet(
            self.controls.settings,
            'print("candidates", result.candidates, "log-uniform exposure", result.exposure)',
            'print("log-uniform", result.log_uniform.median, *result.log_uniform.interval)',
            'print("learned", result.learned.median, *result.learned.interval)',
        )
