"""What a notebook asks for: learned populations, tables, fits and plots, small and large."""

from functools import partial

import numpy as np

from occurrence import learn_population
from occurrence.analysis import Analysis, analyse, rate_table
from occurrence.fitting import PoissonLikelihood, fit_broken_power_law, observe
from occurrence.own_survey import load_survey
from occurrence.population import PowerLaw
from occurrence.survey import SurveySettings, run_survey
from occurrence_app import Kepler, Lab, Lesson, plot
from occurrence_app.plots.catalogue import PLOTS

from . import inputs
from .timing import Row, median_seconds, timed

EDGES = np.geomspace(1.1, 900, 21)


def measure() -> list[Row]:
    rows = []
    for planets in (50, 20_000):
        files = inputs.own_survey(planets, 30_000)
        # Use a different number of stars each time, so that no result comes from a cache.
        surveys = [load_survey(**files, stars=3 * planets + n, method="rv") for n in range(3)]
        results = [analyse(survey) for survey in surveys]
        for name, job in {
            "The first rate": lambda each: each.estimate,
            "Learn the population": lambda each: learn_population(observe(each)),
            "A table of rates": _table,
            "A table of 20 × 20 rates": partial(_table, edges=EDGES),
            "A broken power law": lambda each: _broken(each).summary(),
            "1,000 likelihoods of a shape of one's own": _likelihoods,
        }.items():
            seconds = median_seconds(partial(job, result) for result in results)
            rows.append({"job": f"{name}, {planets:,} planets", "seconds": seconds})
        rows.append(_slowest_plot(f"{planets:,} planets", results[0]))
    for stars, rate in ((100, 0.6), (100_000, 5)):
        result = run_survey(SurveySettings(stars=stars, rate=rate))
        rows.append(_slowest_plot(f"a survey of {stars:,} stars", result))
    for name, page in (("Lab()", Lab), ("Kepler()", Kepler), ("Lesson(4)", partial(Lesson, 4))):
        seconds = timed(lambda page=page: page().__panel__())[1]
        rows.append({"job": f"The first `{name}`", "seconds": seconds})
    return rows


def _table(result: Analysis, edges: object = None) -> object:
    return [cell.estimate.interval for cell in rate_table(result, edges, edges).cells]


def _broken(result: Analysis):
    return fit_broken_power_law(observe(result))


def _likelihoods(result: Analysis) -> object:
    likelihood = PoissonLikelihood(observe(result))
    return [likelihood(PowerLaw(slope, -1), 0.5) for slope in np.linspace(-2, 0, 1000)]


def _slowest_plot(size: str, result: object) -> Row:
    times = {
        name: timed(lambda name=name: plot(name, result).__panel__())[1]
        for name in PLOTS[type(result)]
    }
    slowest = max(times, key=times.__getitem__)
    return {"job": f"The slowest `plot` of {size}", "seconds": times[slowest], "note": slowest}
