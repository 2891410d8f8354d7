"""The job of fitting by ABC."""

from collections.abc import Iterator

from occurrence.fitting import Observed, Snapshot, fit_abc

from ..jobs import planned


@planned(seconds=lambda observed, runs, *_: runs * (0.2 + len(observed) / 1000))
def abc_generations(observed: Observed, runs: int, seed: int) -> Iterator[Snapshot]:
    yield from fit_abc(observed, runs=runs, seed=seed)
