"""Store the posterior of Kepler's population, from which the Lab's real universes are drawn.

A fit differs in its last digits from one machine to the next, and a seed must give the same planets
everywhere. So the draws are stored. Running this again changes every real universe: do it only when
`tests/occurrence/test_missions.py` says that they no longer agree with the fit.
"""

from pathlib import Path

import numpy as np

from occurrence.inference import BLIND_BELOW
from occurrence.kepler import analyse_kepler
from occurrence.survey.real_sky import OFFSET_STEP, REAL_SKY, log_overlaps

TARGET = Path(__file__).parents[1] / "occurrence/kepler/data/population.npz"


def main() -> None:
    population = analyse_kepler().survey.population
    splines, seen = population.spline_draws(REAL_SKY), population.assured
    first, mirrored = np.split(splines.coefficients.astype(float), 2, axis=2)
    mean = (first + mirrored).mean(axis=2) / 2
    assert np.allclose(first + mirrored, 2 * mean[..., None], atol=1e-3), "draws come in pairs"
    rows = log_overlaps(splines.period_edges, seen.period_edges)
    columns = log_overlaps(splines.radius_edges, seen.radius_edges)
    areas = np.outer(columns.sum(axis=1), rows.sum(axis=1))
    np.savez_compressed(
        TARGET,
        period_edges=splines.period_edges,
        radius_edges=splines.radius_edges,
        period_splines=splines.period_splines,
        radius_splines=splines.radius_splines,
        mean=mean,
        offsets=np.round((first - mean[..., None]) / OFFSET_STEP).astype(np.int16),
        blind=columns @ (seen.values < BLIND_BELOW).T @ rows.T / areas,
    )


if __name__ == "__main__":
    main()
