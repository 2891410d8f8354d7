"""The fourth and fifth scenes: a whole survey, and the true rate inferred from it."""

from functools import cache

import numpy as np

from occurrence.digits import format_count
from occurrence.lesson_models.growing_survey import GrowingSurvey, Stage, growing_survey
from occurrence.lesson_models.orbit import tilts
from occurrence.settings import Quantity, Settings
from occurrence.survey import Fate, SurveyResult, SurveySettings, run_survey

from ...plots.animation import Animation, listed
from ...plots.fates import FATE_MARKS
from .scene import Scene, Step

_WITH_EVERY_FATE = SurveySettings(gap_fraction=0.3)
# The fourth scene gives its own answer away, so the guess is about another universe.
_UNKNOWN = SurveySettings(seed=_WITH_EVERY_FATE.seed + 1, stars=20_000, rate=1.2)
_MOST_GUESSED = 200  # planets for every 100 stars
_REASONS = {
    Fate.NEVER_TRANSITS: "wrong tilt",
    Fate.TOO_FEW_TRANSITS: "orbit too slow",
    Fate.LOST_IN_GAPS: "during breaks",
    Fate.TOO_SHALLOW: "hidden by noise",
    Fate.DETECTED: "found!",
}


class Sky(Scene[SurveyResult]):
    key, title = "sky", "Thousands of stars"
    steps = (Step("Zoom out"), Step("Run the search"))

    def compute(self, settings: Settings) -> SurveyResult:
        return run_survey(_WITH_EVERY_FATE)

    def animation(self) -> Animation:
        return _sky(self.step)


def _sky(step: int) -> Animation:
    result = run_survey(_WITH_EVERY_FATE)
    script = {
        "cue": step,
        "stars": result.settings.stars,
        "hosts": listed(result.planets.host),
        "opening": listed(
            np.sin(np.radians(tilts(result.planets, result.settings.star_radius))), 2
        ),
        "fates": listed(result.fates),
        "first": int(result.detections[0]),
        "piles": [
            {
                "name": fate.label.capitalize(),
                "reason": _REASONS[fate],
                "count": result.fate_counts[fate],
                "colour": mark.colour.name.lower(),
                "marker": mark.marker,
                "hollow": mark.hollow,
            }
            for fate, mark in FATE_MARKS.items()
        ],
    }
    piles = (
        f"{fate.label} ({why}): {result.fate_counts[fate]:,}" for fate, why in _REASONS.items()
    )
    summaries = (
        "A few stars, with orbits that are tilted every which way.",
        f"{result.settings.stars:,} stars and their {result.generated:,} planets.",
        f"The planets fall into five piles. {'; '.join(piles).capitalize()}.",
    )
    return Animation("sky", script, summaries[step])


class Guess(Settings):
    guess = Quantity(
        40,
        bounds=(0, _MOST_GUESSED),
        step=1,
        unit="per 100 stars",
        label="Your guess",
        doc="How many planets you think there are for every 100 stars.",
    )


class Estimate(Scene[GrowingSurvey]):
    key, title = "estimate", "Counting what we cannot see"
    start = Guess()
    steps = (Step("Work it out", controls=("guess",)), Step("Show the truth"))

    def compute(self, settings: Guess) -> GrowingSurvey:
        return _unknown_sky()

    @property
    def last(self) -> Stage:
        return self.result.stages[-1]

    def animation(self) -> Animation:
        last, truth = self.last, 100 * self.result.true_rate
        script = {
            "cue": self.step,
            "stars": last.stars,
            "hosts": listed(self.result.hosts),
            "most": _MOST_GUESSED,
            "eased": {"guess": self.settings.guess},
            "found": round(100 * last.naive_rate, 1),
            "stages": _stages() if self.step else None,
            "truth": round(truth) if self.finished else None,
        }
        words = [
            f"{format_count(last.found, 'planet')} were found among {last.stars:,} stars. "
            f"You guess {self.settings.guess:g} for every 100 stars.",
            "As stars are added, the estimate narrows from {} to {}.".format(
                *(_range(stage) for stage in (self.result.stages[0], last))
            ),
            f"The truth is {truth:.0f}.",
        ]
        return Animation("estimate", script, " ".join(words[: self.step + 1]))


@cache
def _unknown_sky() -> GrowingSurvey:
    return growing_survey(_UNKNOWN)


def _range(stage: Stage) -> str:
    return "{:.0f}–{:.0f}".format(*(100 * end for end in stage.rate.interval))


@cache
def _stages() -> list[dict[str, object]]:
    stages, rates = _unknown_sky().stages, (np.arange(_MOST_GUESSED) + 0.5) / 100
    curves = np.array([stage.rate.density(rates) for stage in stages])
    return [
        {"stars": stage.stars, "range": _range(stage), "curve": listed(1000 * curve / curves.max())}
        for stage, curve in zip(stages, curves, strict=True)
    ]
