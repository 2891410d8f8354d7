"""Analysing the surveys of `survey_files`, and scoring each interval against the truth."""

from typing import NamedTuple

from occurrence import Envelope, InputError, Region
from occurrence.analysis import analyse
from occurrence.fitting import MODELS, observe
from occurrence.learning import Unmeasured
from occurrence.own_survey import load_survey

from .survey_files import simulate


class Score(NamedTuple):
    """One region. `held` is whether what was reported, a bound included, allows the truth."""

    has_number: bool
    held: bool
    empty: bool
    truth_over_upper_end: float


def load(simulated):
    return load_survey(**simulated.files, **simulated.answers)


def scores(folder, rng, regions, **kind):
    """Simulate one survey, fit both models to its first region, and score every region."""
    simulated = simulate(folder, rng, **kind)
    boxes = [simulated.random_region(rng) for _ in range(regions)]
    results = analyse(load(simulated)).in_each([Region(*box[:2]) for box in boxes])
    for fit in MODELS.values():
        try:
            fit(observe(results[0])).summary()
        except InputError:  # a refusal with its reason; anything else is a crash
            continue
    return [_score(result.estimate, box[2]) for result, box in zip(results, boxes, strict=True)]


def _score(estimate, truth):
    if isinstance(estimate, Unmeasured):
        return Score(False, estimate.lower_limit <= truth, False, 0)
    if isinstance(estimate, Envelope):
        return Score(False, estimate.low <= truth <= estimate.high, False, 0)
    low, high = estimate.reported_interval
    return Score(True, low <= truth <= high, estimate.nothing_found, truth / high)
