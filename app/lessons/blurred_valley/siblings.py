"""The planets of one star share the error in its radius."""

from collections.abc import Sequence

from occurrence.survey import SurveyResult, run_survey

from ...exercises import Choices, Option, Question, exercise
from ..lesson import Figure, OnPaper
from .plots import SIBLINGS
from .valley_survey import DEEP, ValleySurvey, contrast, ratio


@exercise("share-the-error", "All from the star")
def share_the_error(result: SurveyResult) -> Question | None:
    settings = result.settings
    blurred = contrast(result, "measured") < 0.8 * contrast(result, "selected")
    if settings.shared_error_fraction > 0.7 or not blurred:
        return None
    change = {"shared_error_fraction": 1}
    return Question(
        prompt=f"The radius error stays at **{settings.radius_error:.0%}**, but now **all** of it "
        "comes from the star. What happens, on average, to the valley in the measured histogram?",
        answer=Choices(
            [
                Option(
                    "sharper",
                    "It gets sharper",
                    "Within one system the pattern of sizes is now exact. But the histogram pools "
                    "hundreds of stars, and each is still wrong by its own factor.",
                ),
                Option(
                    "blurrier",
                    "It gets more blurred",
                    "Siblings now move together, but each planet's error is no larger than before.",
                ),
                Option("same", "It stays as it is", ""),
            ],
            "same",
        ),
        hint="Follow just one planet. How large is its error before, and after?",
        solution=f"Each planet's error is still {settings.radius_error:.0%}, wherever it comes "
        "from. So the matrix M is the same, and so is the expected histogram, with its ratio of "
        f"{ratio(result, 'measured')}. Only the link between siblings has changed.",
        change=change,
        outcome=lambda: (
            "Each star's planets now move in step. The red steps shift by chance, but the expected "
            f"ratio is still {ratio(run_survey(settings.but(**change)), 'measured')}."
        ),
    )


class SharedErrors(ValleySurvey):
    key, title = "siblings", "Siblings share a star"
    start = DEEP.but(radius_error=0.12, architecture="flat")
    control_keys = ("shared_error_fraction", "radius_error")
    exercise = share_the_error
    on_paper = OnPaper(
        "So far, only part of each planet's error comes from its star, and is shared with its "
        "siblings.",
        figures=("siblings",),
        fixed=("shared_error_fraction",),
    )

    def figures(self) -> Sequence[Figure]:
        return [
            Figure("siblings", SIBLINGS.update(self.result)),
            Figure("radii", self.histograms()),
        ]

    def readout(self) -> str:
        return (
            f"The star supplies **{self.controls.settings.shared_error_fraction:.0%}** of each "
            "error's variance. As measured, the peak-to-valley ratio is on average "
            f"**{ratio(self.result, 'measured')}**."
        )
