"""In Python: reading a survey's files and tables of probabilities, up to their limits."""

from functools import partial

from occurrence.analysis import analyse
from occurrence.kepler import read_fpp
from occurrence.own_survey import load_survey
from occurrence.survey import SurveySettings, run_survey
from occurrence.survey.export import survey_files

from . import inputs
from .timing import Row, median_seconds

SURVEYS = ((50, 10_000), (50, 100_000), (20_000, 1_000_000))


def measure() -> list[Row]:
    rows = []
    for planets, injections in SURVEYS:
        files = inputs.own_survey(planets, injections)
        job = f"From {planets:,} planets and {injections:,} injections to a rate"
        seconds = median_seconds([partial(rate_from, files, stars=3 * planets, method="rv")] * 3)
        note = f"{len(files['injections']) / 1e6:.1f} MB"
        rows.append({"job": job, "seconds": seconds, "note": note})
    for settings in (SurveySettings(), SurveySettings(stars=100_000, rate=5)):
        job = f"Export a survey of {settings.stars:,} stars, and go from its tables to a rate"
        seconds = median_seconds(partial(_round_trip, settings.but(seed=n)) for n in range(3))
        rows.append({"job": job, "seconds": seconds})
    for content in map(inputs.probabilities, (150, 9500)):
        job = f"Read {len(content) / 1e6:.1f} MB of false-positive probabilities"
        rows.append({"job": job, "seconds": median_seconds([partial(read_fpp, content)] * 3)})
    return rows


def rate_from(files: dict[str, object], **options: object) -> object:
    return analyse(load_survey(**files, **options)).estimate


def _round_trip(settings: SurveySettings) -> object:
    return rate_from(survey_files(run_survey(settings)), method="transit", geometry="missing")
