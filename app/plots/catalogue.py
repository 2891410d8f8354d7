"""The plots that each kind of result can be shown as, by name."""

from collections.abc import Callable, Mapping
from typing import Any

from occurrence.analysis import Analysis
from occurrence.errors import InputError
from occurrence.fitting import BrokenFit, Fit, ShapeFit
from occurrence.inference import Envelope, Posterior
from occurrence.kepler import KeplerResult
from occurrence.kepler.survey import KeplerSurvey
from occurrence.kepler.valley import kepler_valley, valley_histogram
from occurrence.population import RADIUS_AXIS
from occurrence.survey import Coverage, SurveyResult, light_curve
from occurrence.valley import ValleyFit

from .corner import CORNER
from .corrected_radii import CORRECTED_RADII
from .coverage import COVERAGE
from .fates import FATE_BARS
from .fitted_shape import PERIOD_SHAPE, RADIUS_SHAPE
from .generations import GENERATIONS
from .kepler_map import KEPLER_MAP
from .light_curve import FOLDED_CURVE, SEASON_CURVE
from .occurrence_map import OCCURRENCE_MAP
from .own_map import OWN_MAP
from .planet_map import PLANET_MAP
from .plot import Drawing
from .posterior import POSTERIOR
from .predicted_counts import PERIOD_COUNTS, RADIUS_COUNTS
from .radii import RADII
from .size_axis import for_axis
from .survey_rate import SURVEY_RATE
from .valley import VALLEY, floors_of
from .valley_line import VALLEY_LINE
from .window import WINDOW

_COUNTS: dict[str, Callable[..., Drawing]] = {
    "period-counts": lambda fit: PERIOD_COUNTS.update(fit.histograms.period),
    "radius-counts": lambda fit: RADIUS_COUNTS.update(fit.histograms.radius),
}


def _map_of_any(result: Analysis) -> Drawing:
    """`analyse` takes Kepler's survey too."""
    if isinstance(result.survey, KeplerSurvey):
        settings = result.survey.default_settings.with_region(result.settings.region)
        return KEPLER_MAP.update(KeplerResult(settings, result.survey))
    return OWN_MAP.update(result)


_ANY_SURVEY: dict[str, Callable[..., Drawing]] = {
    "posterior": SURVEY_RATE.beside_other_shape,
    "occurrence": lambda result: OCCURRENCE_MAP.update(result, "there"),
    "found": lambda result: OCCURRENCE_MAP.update(result, "found"),
    "radii": lambda result: CORRECTED_RADII.update(result.radius_histogram),
}

PLOTS: Mapping[type, Mapping[str, Callable[..., Drawing]]] = {
    SurveyResult: {
        "map": PLANET_MAP.update,
        "posterior": POSTERIOR.for_survey,
        "fates": FATE_BARS.update,
        "radii": RADII.update,
        "window": lambda result: WINDOW.update(result.settings.window),
        "light-curve": lambda result, planet=0: SEASON_CURVE.update(
            light_curve(result, planet), result.settings.window
        ),
        "fold": lambda result, planet=0: FOLDED_CURVE.update(light_curve(result, planet)),
    },
    ValleyFit: {"valley": VALLEY_LINE.update},
    Posterior: {"posterior": POSTERIOR.update},
    Envelope: {"posterior": POSTERIOR.update},
    Coverage: {"coverage": COVERAGE.update},
    KeplerResult: {
        "map": KEPLER_MAP.update,
        **_ANY_SURVEY,
        "valley": lambda result: VALLEY.update(
            {result.settings.hosts: valley_histogram(result.survey)},
            floors_of({result.settings.hosts: kepler_valley(result.survey)}),
        ),
    },
    Analysis: {"map": _map_of_any, **_ANY_SURVEY},
    Fit: {"corner": CORNER.update, **_COUNTS},
    BrokenFit: {
        "period-shape": PERIOD_SHAPE.update,
        "radius-shape": RADIUS_SHAPE.update,
        **_COUNTS,
    },
    list: {"thresholds": lambda snapshots: GENERATIONS.update(snapshots, snapshots[-1])},
}


def draw(name: str, result: object, **options: Any) -> Drawing:
    plots = next((plots for kind, plots in PLOTS.items() if isinstance(result, kind)), None)
    if plots is None:
        raise InputError(f"A {type(result).__name__} is not a result that can be plotted.")
    if name not in plots:
        raise InputError(
            f"A {type(result).__name__} has no plot called “{name}”. It has {', '.join(plots)}."
        )
    measured = result.observed if isinstance(result, ShapeFit) else result
    return for_axis(plots[name](result, **options), getattr(measured, "axis", RADIUS_AXIS))
