"""The light curve of one planet, and the S/N that decides its fate."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from occurrence.digits import format_number, rounded
from occurrence.lesson_models.one_planet import OnePlanet, OnePlanetSettings, one_planet

from ...exercises import Number, Question, Slip, exercise
from ...hidden import Hidden
from ...plots.animation import Animation
from ...plots.light_curve import FOLDED_CURVE, SEASON_CURVE
from ...plots.orbit import planet_orbit
from ...sentences import fate_in_words, snr_in_words
from ...session.actions import action
from ..lesson import Figure, OnPaper, Part
from .funnel import GAPS


@exercise("expected-snr", "How strong is the signal?")
def expected_snr(planet: OnePlanet) -> Question | None:
    if planet.transits < 2:
        return None
    count, hours = planet.transits, planet.curve.duration_hours
    snr, one = planet.snr_after(planet.hours_in_transit), planet.snr_after(hours)
    depth, noise = format_number(planet.curve.depth_ppm), format_number(planet.star_noise_ppm)
    total, telescope = format_number(count * rounded(hours)), planet.curve.telescope
    return Question(
        prompt=f"This planet shows **{count}** transits, each **{format_number(hours)} hours** "
        f"long and **{depth} ppm** deep. Its star's noise is **{noise} ppm** in one hour. What "
        "S/N do you expect?",
        answer=Number(
            snr,
            tolerance=0.07,
            slips=[
                Slip(one, "That is for one transit. Folding adds them all together."),
                Slip(
                    planet.snr_after(1),
                    "That is for one hour. The noise averages down over a longer time.",
                ),
                Slip(one * count, "The transits add their noise too, so the gain is only √k."),
                Slip(planet.snr_after(count), "That counts each transit as one hour long."),
                Slip(
                    planet.snr_after(1) * planet.hours_in_transit,
                    "Noise averages down as the *square root* of the time.",
                ),
            ],
        ),
        hint="First find how many hours the planet spends in transit altogether.",
        solution=f"The transits last {count} × {format_number(hours)} = {total} hours in all. So "
        f"the S/N is ({depth} / {noise}) × √{total} ≈ {format_number(snr)}, against a threshold of "
        f"{telescope.snr_threshold:g}.",
        hides=Hidden.OUTCOME,
        outcome=lambda: (
            "The folded light curve gives an S/N of "
            f"{snr_in_words(planet.curve.folded.snr, telescope)}. "
            "Random noise during the transits makes that differ from the expected value, typically "
            "by about 1."
        ),
    )


class MissedPlanet(Part[OnePlanet]):
    key, title = "missed-planet", "A planet that was missed"
    start = OnePlanetSettings(gap_fraction=GAPS, example=2)  # the first only grazes its star
    control_keys = ("fate", "noise_ppm")
    exercise = expected_snr
    on_paper = OnPaper(
        r"For $k$ transits of depth $\delta$ that last $T$ hours each, and a noise $\sigma$, the "
        r"signal-to-noise ratio is $(\delta/\sigma) \sqrt{k T}$.",
        figures=("season", "fold"),
        # That is a typical star's noise, and the prompt gives this star's.
        unstated=("noise_ppm",),
    )
    illustration = "lessons/parts/orbit.html"
    buttons: ClassVar[Mapping[str, str]] = {"another_planet": "Another planet"}

    def compute(self, settings: OnePlanetSettings) -> OnePlanet:
        return one_planet(settings)

    def figures(self) -> Sequence[Figure]:
        curve, window = self.result.curve, self.controls.settings.window
        fold = FOLDED_CURVE.update(curve)
        if self.hidden.outcome:
            fold = replace(fold, summary="The transits, laid on top of one another and averaged.")
        return [Figure("season", SEASON_CURVE.update(curve, window)), Figure("fold", fold)]

    @property
    def orbit(self) -> Animation:
        return planet_orbit(self.result.survey, self.result.index)

    def readout(self) -> str:
        words = fate_in_words(self.result.survey, self.result.index)
        planet, _, _ = words.partition(". ")
        return f"{planet}. Can you see its transits?" if self.hidden.outcome else words

    def snippet(self) -> str:
        return f"""\
from occurrence.lesson_models.one_planet import OnePlanetSettings, one_planet

planet = one_planet({self.controls.settings!r})
orbit = planet.survey.select([planet.index]).planets
print("radius", *orbit.radius, "period", *orbit.period, "impact parameter", *orbit.impact)
print("transits", planet.transits, "of", planet.curve.duration_hours, "hours")
print("depth", planet.curve.depth_ppm, "noise", planet.star_noise_ppm)
print("expected S/N", planet.snr_after(planet.hours_in_transit))
print("measured S/N", planet.curve.folded.snr, "threshold", planet.curve.telescope.snr_threshold)
"""

    @action
    def another_planet(self) -> None:
        following = (self.controls.settings.example + 1) % self.controls.bounds("example")[1]
        self.controls.change({"example": following})
