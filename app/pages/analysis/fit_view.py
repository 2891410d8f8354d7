""" "Fit a shape": the choice of model, its fits, and what they export."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from occurrence.analysis import Analysis
from occurrence.cache import keep_recent
from occurrence.errors import InputError
from occurrence.fitting import (
    MODELS,
    BrokenFit,
    Fit,
    Observed,
    Preference,
    ShapeFit,
    observe,
    preference_if_any,
)
from occurrence.population import Region

from ...components.abc_run import AbcRun
from ...components.fit_table import FitTable
from ...plots.fitted_shape import PERIOD_SHAPE, RADIUS_SHAPE
from ...plots.plot import Drawing
from ...plots.predicted_counts import PERIOD_COUNTS, RADIUS_COUNTS
from ...plots.size_axis import for_axis
from ...session.actions import action
from ...session.choices import Switch
from ...session.visit import Visit
from .fit_exports import fit_snippet, percentile_table

_TITLES = {Fit.model: "Power law", BrokenFit.model: "Broken power law"}
_COUNTS = {"period": PERIOD_COUNTS, "radius": RADIUS_COUNTS}
_SHAPES = {"period": PERIOD_SHAPE, "radius": RADIUS_SHAPE}

# Cached, so that a class that opens one link shares one fit.
_observe = keep_recent(16)(observe)
_preference = keep_recent(16)(preference_if_any)


@keep_recent(16)
def _fit(model: str, observed: Observed, seed: int) -> ShapeFit:
    return MODELS[model](observed, seed=seed)


class FitView:
    """Fits whatever `result` returns. That raises an `InputError` if there is nothing to fit."""

    wide_region = Region((1, 100), (1.8, 6))
    """For Kepler, this holds both breaks and lies above the valley, so a broken power law fits."""

    def __init__(
        self, result: Callable[[], Analysis], choose: Callable[[Region], None], visit: Visit
    ) -> None:
        self._result, self._choose = result, choose
        # Each step of the job queue redraws every waiting student, and a class can have more fits
        # than the shared caches hold. So a view also keeps its own, which is about 1 MB.
        self._observe = lru_cache(1)(_observe)
        self._fit = lru_cache(1)(_fit)
        self._preference = lru_cache(1)(_preference)
        self.model = Switch("Model to fit", _TITLES, Fit.model)
        self.abc = AbcRun(self._observed, visit)

    @property
    def broken(self) -> bool:
        return self.model.chosen == BrokenFit.model

    @property
    def fit(self) -> ShapeFit:
        """The likelihood fit of the chosen model."""
        return self._fit(self.model.chosen, self._observed(), self.abc.seed.chosen)

    @property
    def why_no_fit(self) -> str:
        """Empty if there is a `fit`."""
        try:
            self.fit  # noqa: B018 (it is cached)
        except InputError as error:
            return str(error)
        return ""

    @property
    def preference(self) -> Preference | None:
        return self._preference(self._observed())

    @property
    def table(self) -> FitTable:
        abc = None if self.broken else self.abc.fit
        return FitTable(self._result().settings, self.fit, abc, abc is not None and self.abc.stale)

    def counts(self, axis: str) -> Drawing:
        abc = self.table.current.get("abc")
        predicted = getattr(abc.histograms, axis) if abc else None
        return self.labelled(
            _COUNTS[axis].update(getattr(self.fit.histograms, axis), abc=predicted)
        )

    def labelled(self, drawing: Drawing) -> Drawing:
        return for_axis(drawing, self._result().axis)

    def shape(self, axis: str) -> Drawing:
        return self.labelled(_SHAPES[axis].update(self.fit))

    def handlers(self) -> Iterable[object]:
        return self, self.abc

    def link(self) -> dict[str, object]:
        run = self.abc.link()
        if not self.broken:
            return run
        return {"model": self.model.chosen} | {key: run[key] for key in run.keys() - {"abc"}}

    def csv(self) -> Iterator[str]:
        return percentile_table(self.table, self.preference)

    def snippet_parts(self) -> tuple[list[str], str]:
        return fit_snippet(self.table, self.preference, self.abc.seed.chosen)

    @action
    def choose_wide_region(self) -> None:
        self._choose(self.wide_region)

    def _observed(self) -> Observed:
        return self._observe(self._result())
