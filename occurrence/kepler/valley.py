"""The radius valley in a corrected histogram of Kepler's planets, and two ways to sharpen it."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..cache import keep_recent
from ..constants import SOLAR_RADIUS
from ..inference import Cells, RadiusHistogram
from ..population import log_centres, log_edges
from ..settings import Choice, Settings
from ..valley import ValleyFit, measure_valley
from ..valley.surveys import valley_with_radii
from .calibration import CALIBRATED_PERIODS, period_cells
from .detection import limb_darkening
from .survey import KeplerSurvey
from .tables import load_candidates

VALLEY_PERIODS = (CALIBRATED_PERIODS[0], 100.0)

TILT = -0.1
"""The valley lies near R ∝ P^TILT (Van Eylen et al. 2018)."""

TILT_PERIOD = 10.0
"""Counting along the tilt moves each planet to this period [d]."""

FULTON_PETIGURA_2018 = (
    (1.225, 0.074, 0.010),
    (1.361, 0.073, 0.008),
    (1.512, 0.060, 0.007),
    (1.680, 0.038, 0.006),
    (1.867, 0.050, 0.008),
    (2.074, 0.090, 0.011),
    (2.305, 0.105, 0.012),
    (2.561, 0.082, 0.010),
    (2.846, 0.078, 0.011),
    (3.162, 0.043, 0.008),
    (3.514, 0.008, 0.002),
    (3.904, 0.020, 0.005),
)
"""Each bin's central radius [Earth radii], planets per star within 100 d, and their error."""

_EDGES = log_edges((0.5, 20), 35)  # the bins of Fulton & Petigura, each 11% wide
_MEDIAN_IMPACT = np.array(0.5)
_SEARCH = (1.3, 2.4)  # Earth radii: between the super-Earths and the sub-Neptunes
_PEAKS = (1.15, 3.5)  # Earth radii: the two peaks lie between these


class ValleyOptions(Settings):
    """How the planets are sorted into radius bins."""

    radii = Choice(
        "fit",
        options={"fit": "Transit fit", "depth": "Transit depth"},
        label="Radii from",
        doc="A poorly fitted impact parameter inflates a radius. A radius computed from the "
        "transit depth alone avoids that.",
    )
    counting = Choice(
        "level",
        options={"level": "By radius", "tilted": "Along the tilt"},
        label="Count",
        doc="The valley moves to smaller radii at longer periods, so bins of fixed radius blur it.",
    )


class ValleyShape(NamedTuple):
    """The radii [Earth radii] of the valley's two peaks and of its minimum, the `floor`.

    `ratio` is the rate at the minimum divided by the rate at the lower peak.
    """

    first_peak: float
    floor: float
    second_peak: float
    ratio: float


def valley_histogram(
    survey: KeplerSurvey, settings: ValleyOptions | None = None
) -> RadiusHistogram:
    """Make a completeness-corrected histogram of the radii of planets within 100 d.

    The bins are those of Fulton & Petigura 2018. The rates are summed cell by cell with no
    smoothing, since the valley is the finest detail in the catalogue.

    Args:
        survey: Kepler under the assumptions of an analysis. Pass its `result.survey`.
        settings: Which radii to use, and whether to count along the valley's tilt.

    Returns:
        The rate in each bin [planets per star], with its 95% confidence interval.
    """
    settings, found = settings or ValleyOptions(), survey.catalogue
    radius = found.radius if settings.radii == "fit" else _depth_radii(survey)
    tilt = TILT if settings.counting == "tilted" else 0.0

    def selection(periods: Floats, radii: Floats) -> Floats:
        return survey.selection(periods, radii * (periods[:, None] / TILT_PERIOD) ** tilt)

    return Cells.of(
        selection,
        period_cells(VALLEY_PERIODS),
        _EDGES.copy(),
        period=found.period,
        radius=radius / (found.period / TILT_PERIOD) ** tilt,
        probability=found.probability,
    ).by_radius()


def kepler_valley(survey: KeplerSurvey, settings: ValleyOptions | None = None) -> ValleyFit:
    """Fit the valley's floor and slope, as `occurrence.valley.measure_valley` does.

    Args:
        survey: Kepler under the assumptions of an analysis. Pass its `result.survey`.
        settings: Which radii to use. The fit finds the tilt itself, so `counting` has no effect.

    Returns:
        The floor and the slope with their intervals, or the reason why there are none.
    """
    by_depth = settings is not None and settings.radii == "depth"
    return _valley_by_depth(survey) if by_depth else measure_valley(survey)


@keep_recent(12)
def _valley_by_depth(survey: KeplerSurvey) -> ValleyFit:
    return valley_with_radii(survey, _depth_radii(survey))


def valley_shape(histogram: RadiusHistogram) -> ValleyShape | None:
    """The lowest bin of `histogram`, or `None` unless each side has a higher measured bin.

    With few planets that bin is mere noise. `kepler_valley` measures where the valley is.
    """
    floor, centres = valley_bin(histogram), log_centres(histogram.edges)
    if floor is None:
        return None
    usable = (np.digitize(centres, _PEAKS) == 1) & ~histogram.knows_nothing
    rate = np.where(usable, histogram.rate, 0)
    first, second = rate[:floor].argmax(), floor + rate[floor:].argmax()
    lower_peak = min(rate[first], rate[second])
    if lower_peak <= rate[floor]:
        return None
    radii = centres.tolist()
    return ValleyShape(radii[first], radii[floor], radii[second], float(rate[floor] / lower_peak))


def valley_bin(histogram: RadiusHistogram) -> int | None:
    """The index of the valley's lowest measured bin in `histogram`, or `None` if there is none."""
    inside = np.digitize(log_centres(histogram.edges), _SEARCH) == 1
    between = np.flatnonzero(inside & ~histogram.knows_nothing)
    return int(between[histogram.rate[between].argmin()]) if len(between) else None


def _depth_radii(survey: KeplerSurvey) -> Floats:
    """R★ √(depth), less the limb darkening at the median impact parameter [Earth radii]."""
    table = load_candidates(survey.selection.hosts)
    ratio = np.sqrt(1e-6 * table.depth / limb_darkening(_MEDIAN_IMPACT))
    return np.asarray(ratio * table.star_radius * survey.size * SOLAR_RADIUS)
