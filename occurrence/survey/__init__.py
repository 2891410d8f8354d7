"""A simulated transit survey, in which the true rate and the fate of every planet are known."""

from .coverage import MOST_REPEATS, USUAL_REPEATS, Coverage, repeat_survey
from .detection import Fate
from .expectation import Expectation, expectation
from .findings import Findings
from .histograms import RadiusHistograms
from .light_curves import LightCurve, Photometry, light_curve
from .migration import migration_matrix
from .planets import Planets
from .result import SurveyResult, run_survey
from .selection import selection_map
from .settings import SurveySettings
from .stars import Stars, star_sample
from .telescope import FEWEST_TRANSITS, SNR_THRESHOLD, TELESCOPE_KEYS, Telescope
from .window import ObservingWindow
from .worked_examples import WORKED_EXAMPLES, WorkedExample

__all__ = [
    "FEWEST_TRANSITS",
    "MOST_REPEATS",
    "SNR_THRESHOLD",
    "TELESCOPE_KEYS",
    "USUAL_REPEATS",
    "WORKED_EXAMPLES",
    "Coverage",
    "Expectation",
    "Fate",
    "Findings",
    "LightCurve",
    "ObservingWindow",
    "Photometry",
    "Planets",
    "RadiusHistograms",
    "Stars",
    "SurveyResult",
    "SurveySettings",
    "Telescope",
    "WorkedExample",
    "expectation",
    "light_curve",
    "migration_matrix",
    "repeat_survey",
    "run_survey",
    "selection_map",
    "star_sample",
]
