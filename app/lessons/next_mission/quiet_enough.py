"""PLATO: how quiet a detector must be to see the Earth cross the Sun."""

from collections.abc import Sequence

from occurrence.digits import format_number
from occurrence.lesson_models.by_hand import earth_depth_ppm, loudest_noise
from occurrence.presets import load_preset
from occurrence.survey import SurveyResult

from ...exercises import Number, Question, Slip, exercise
from ..lesson import Figure, OnPaper
from .flight import Flight

_HOURS = 13  # the Earth's central transit of the Sun


@exercise("noise-for-an-earth", "Quiet enough for an Earth")
def noise_for_an_earth(result: SurveyResult) -> Question:
    needed, threshold = result.settings.transits_needed, result.settings.snr_threshold
    depth = round(earth_depth_ppm(1))
    noise = loudest_noise(depth, needed * _HOURS, threshold)
    return Question(
        prompt=f"The Earth dims the Sun by **{depth} ppm** for **{_HOURS} hours**. You see "
        f"**{needed}** transits, and need an S/N of **{threshold:g}**. What is the most noise, in "
        "one hour, that will do?",
        answer=Number(
            noise,
            "ppm",
            tolerance=0.05,
            slips=[
                Slip(loudest_noise(depth, _HOURS, threshold), "That uses only one transit."),
                Slip(depth / threshold, "That is for one hour. The noise averages down over all."),
                Slip(
                    depth * needed * _HOURS / threshold,
                    "Noise averages down as the *square root* of the time.",
                ),
            ],
        ),
        hint="Set the S/N equal to the threshold, and solve for the noise.",
        solution=f"The transits last {needed * _HOURS} hours in all, so the noise may be "
        f"{depth} × √{needed * _HOURS} / {threshold:g} ≈ {format_number(noise)} ppm.",
    )


class QuietEnough(Flight):
    key, title = "quiet-enough", "PLATO: quiet and patient"
    start = load_preset("plato").settings
    control_keys = ("noise_ppm", "transits_needed", "snr_threshold")
    exercise = noise_for_an_earth
    on_paper = OnPaper(
        r"For $k$ transits of depth $\delta$ that last $T$ hours each, and a noise $\sigma$, the "
        r"signal-to-noise ratio is $(\delta/\sigma) \sqrt{k T}$.",
        fixed=("noise_ppm",),
        unstated=("noise_ppm",),
        ranges={"snr_threshold": (5, 16), "transits_needed": (2, 6)},
    )

    def figures(self) -> Sequence[Figure]:
        return [self.earths_along("noise_ppm")]
