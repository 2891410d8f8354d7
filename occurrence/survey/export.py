"""A synthetic survey as the tables that an astronomer would have, for `load_survey`."""

from typing import Any

import numpy as np

from ..errors import InputError
from ..population import log_uniform_quantiles
from .detection import detects
from .planets import Planets
from .result import SurveyResult
from .settings import SurveySettings
from .stars import USUAL_STAR_RADIUS, sample_holding

INJECTIONS = 100_000

UNIVERSE_COLUMN = "lab_universe"

Columns = dict[str, Any]

_TRUTH = ("rate", "valley_strength", "valley_radius", "valley_slope")


def planet_file(result: SurveyResult, *, truth: bool = True) -> Columns:
    """Every detection of `result`, inside its region or not, at its measured radius.

    With `truth`, a last column describes the universe, so that an analysis can be checked.
    """
    found = result.select(result.detections).planets
    columns = {
        "star": found.host,
        "period_days": found.period,
        "radius_earth": result.measure(found),
        "name": np.array([f"Planet {n}" for n in range(1, len(found.host) + 1)], dtype=str),
    }
    universe = {UNIVERSE_COLUMN: np.full(len(found.host), universe_text(result.settings))}
    return columns | universe if truth else columns


def universe_text(settings: SurveySettings) -> str:
    """Those `settings` that decide the true rate of any region, as "rate=0.6 valley_strength=1"."""
    values = {"rate": settings.rate} | settings.differences(SurveySettings())
    if settings.real:
        return f"population={settings.population} seed={settings.seed}"
    keys = (key for key in values if key in _TRUTH or key.startswith("universe_"))
    return " ".join(f"{key}={values[key]}" for key in keys)


def universe_from_text(text: str) -> SurveySettings:
    """Settings with the universe that `universe_text` wrote as `text`."""
    pairs = [each.partition("=") for each in str(text).split()]
    values: dict[str, Any] = {key: value for key, _, value in pairs}
    if not values.keys() & {"rate", "population"} or values.keys() - SurveySettings.declared():
        raise InputError(f"Column {UNIVERSE_COLUMN} is not as the Lab wrote it; remove it.")
    return SurveySettings(**values)


def star_file(settings: SurveySettings) -> Columns:
    """The radius and mass [solar] of each star that `settings` search."""
    star, scale = np.arange(settings.stars), settings.star_radius / USUAL_STAR_RADIUS
    sample = sample_holding(star)
    return {
        "star": star,
        "radius_solar": scale * sample.radius[star],
        "mass_solar": scale * sample.mass[star],
    }


def injection_file(settings: SurveySettings, count: int = INJECTIONS) -> Columns:
    """Inject `count` transits into the stars of `settings`, and record which are recovered.

    Every injected planet transits, so their completeness leaves out the transit probability. Stars
    are chosen in proportion to their transit probability, as the hosts of real transiting planets
    are.
    """
    random, box = np.random.default_rng([settings.seed, count]), settings.universe
    chances = sample_holding(np.arange(settings.stars)).one_day_transit_chance[: settings.stars]
    period_rank, radius_rank, impact, phase = random.random((4, count))
    injected = Planets(
        host=random.choice(settings.stars, count, p=chances / chances.sum()),
        period=log_uniform_quantiles(box.period, period_rank),
        radius=log_uniform_quantiles(box.radius, radius_rank),
        impact=impact,
        phase=phase,
        noise_deviate=random.standard_normal(count),
        radius_deviate=np.zeros(count),
    )
    return {
        "star": injected.host,
        "period_days": injected.period,
        "radius_earth": injected.radius,
        "recovered": detects(injected, settings.telescope).astype(int),
    }


def survey_files(result: SurveyResult) -> dict[str, Any]:
    """The three tables of `result`, keyed by the names of `load_survey`'s arguments."""
    return {
        "planets": planet_file(result),
        "injections": injection_file(result.settings),
        "stars": star_file(result.settings),
    }
