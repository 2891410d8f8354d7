"""A synthetic survey as the tables that an astronomer would have, for `load_survey`."""

from typing import Any

import numpy as np

from ..population import log_uniform_quantiles
from .detection import detects
from .planets import Planets
from .result import SurveyResult
from .settings import SurveySettings
from .stars import star_sample

INJECTIONS = 100_000

Columns = dict[str, Any]


def planet_file(result: SurveyResult) -> Columns:
    """Every detection of `result`, inside its region or not, at its measured radius."""
    found = result.select(result.detections).planets
    return {"star": found.host, "period_days": found.period, "radius_earth": result.measure(found)}


def star_file(settings: SurveySettings) -> Columns:
    """The radius and mass [solar] of each star that `settings` search."""
    sample, count = star_sample(), settings.stars
    return {
        "star": np.arange(count),
        "radius_solar": sample.radius[:count],
        "mass_solar": sample.mass[:count],
    }


def injection_file(settings: SurveySettings, count: int = INJECTIONS) -> Columns:
    """Inject `count` transits into the stars of `settings`, and record which are recovered.

    Every injected planet transits, so their completeness leaves out the transit probability. Stars
    are chosen in proportion to their transit probability, as the hosts of real transiting planets
    are.
    """
    random, box = np.random.default_rng([settings.seed, count]), settings.universe
    chances = star_sample().one_day_transit_chance[: settings.stars]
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
        "recovered": detects(injected, settings.window, settings.noise_ppm).astype(int),
    }


def survey_files(result: SurveyResult) -> dict[str, Any]:
    """The three tables of `result`, keyed by the names of `load_survey`'s arguments."""
    return {
        "planets": planet_file(result),
        "injections": injection_file(result.settings),
        "stars": star_file(result.settings),
    }
