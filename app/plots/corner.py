"""The posterior of a power law's three parameters: each alone, and each pair."""

import math
from collections.abc import Mapping, Sequence
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import cached

from occurrence.arrays import Floats
from occurrence.fitting import (
    CREDIBLE_LEVELS,
    LABELS,
    PAIRS,
    PARAMETERS,
    PRIOR,
    Fit,
    Generation,
    Parameters,
)

from .axes import Limits, round_up
from .corner_panels import X_RANGE, Y_RANGE, Curve, Panels, joined
from .marks import Labels, Line, Points, Polygons
from .palette import Colour
from .plot import Columns, Drawing, Plot

PRIOR_LIMITS: Mapping[str, Limits] = {
    name: (PRIOR.low[axis], PRIOR.high[axis]) for axis, name in enumerate(PARAMETERS)
}
_PARTICLE_BINS = 20
_LEAST_ROOM = 1e-6  # the least width of an axis, in case all particles coincide
_Rings = list[tuple[str, str, Floats]]


class CornerPlot(Plot):
    title = "The power law's three parameters"
    x = y = None
    backdrop = ("grid", "frames", "x ticks", "y ticks", "x titles", "y titles")

    def __init__(self) -> None:
        self.marks = {
            "grid": Line(Colour.GRID, width=1),
            "frames": Line(Colour.FAINT, width=1),
            "x ticks": Labels(Colour.MUTED, align="center", baseline="top", offset=(0, 4)),
            "y ticks": Labels(Colour.MUTED, align="right", offset=(-4, 0)),
            "x titles": Labels(Colour.INK, align="center", baseline="top", offset=(0, 20)),
            "y titles": Labels(Colour.INK, align="right", offset=(-45, 0), bold=True),
            "likelihood 95%": Polygons(Colour.BLUE, alpha=0.16),
            "likelihood 68%": Polygons(Colour.BLUE, alpha=0.3),
            "particles": Points(Colour.ORANGE, "ABC's particles", alpha=0.7, size=3.5),
            "likelihood": Line(Colour.BLUE, "Likelihood", width=1.6),
            "abc": Line(Colour.ORANGE, "ABC", dashed=True),
            "particle histograms": Line(Colour.ORANGE, width=1.4),
            "truth": Line(Colour.INK, "Truth", width=1.3),
            "chosen": Points(Colour.PINK, "Your fit", marker="diamond", size=13),
        }

    def update(
        self,
        likelihood: Fit | None,
        abc: Fit | None = None,
        *,
        particles: Generation | None = None,
        truth: Parameters | None = None,
        chosen: Parameters | None = None,
        limits: Mapping[str, Limits] | None = None,
        labels: Mapping[str, str] | None = None,
    ) -> Drawing:
        """Draw each argument that is not `None`.

        Without `limits`, the axes cover everything that is drawn except `chosen`.
        """
        fits = {name: fit for name, fit in (("likelihood", likelihood), ("abc", abc)) if fit}
        panels = Panels(limits or corner_limits(list(fits.values()), particles, truth))
        layers, labels = panels.axis_layers(), labels or {}
        peaks = {
            name: max((fit.corner.marginal(name)[1].max() for fit in fits.values()), default=0)
            for name in PARAMETERS
        }
        words = []
        for method, fit in fits.items():
            inner, outer = (_outlines(panels, rings) for rings in _rings(fit))
            layers[method] = joined([*inner, *outer, *_marginals(panels, fit, peaks)])
            if fit is likelihood:
                layers |= {"likelihood 68%": joined(inner), "likelihood 95%": joined(outer)}
            given = fit.summary()
            values = ", ".join(f"{LABELS[n]} {given[n] or 'not given'}" for n in PARAMETERS)
            words.append(f"{labels.get(method, self.marks[method].label)}: {values}.")
        if particles:
            layers["particles"] = _points(panels, particles.particles)
            layers["particle histograms"] = _histograms(panels, particles)
            words.append(
                f"{len(particles.weights)} particles of generation {particles.generation}."
            )
        if truth:
            layers["truth"] = _cross_hairs(panels, truth)
        if chosen:
            layers["chosen"] = _points(panels, np.array([chosen]))
        summary = " ".join(words) or "There is no fit to show yet."
        note = "Outlines hold 68% and 95%" if fits else ""
        return Drawing(
            self, layers, X_RANGE, Y_RANGE, summary, labels, note, _data(fits, particles)
        )


def corner_limits(
    fits: Sequence[Fit],
    particles: Generation | None = None,
    truth: Parameters | None = None,
    *,
    before: Mapping[str, Limits] | None = None,
) -> Mapping[str, Limits]:
    """Round axis limits that cover everything. Those in `before` are kept if they still fit."""
    if not (fits or particles):
        return PRIOR_LIMITS
    limits = {}
    for axis, name in enumerate(PARAMETERS):
        ends = [end for fit in fits for end in fit.corner.limits(name)]
        if particles:
            ends += [particles.particles[:, axis].min(), particles.particles[:, axis].max()]
        if truth:
            ends.append(truth[axis])
        low, high = min(ends) - _LEAST_ROOM, max(ends) + _LEAST_ROOM
        if before and _will_do(before[name], low, high):
            limits[name] = before[name]
            continue
        step = round_up((high - low) / 8, (1, 2, 5))
        low, high = step * math.floor(low / step), step * math.ceil(high / step)
        limits[name] = max(low, PRIOR.low[axis]), min(high, PRIOR.high[axis])
    return limits


def _will_do(limits: Limits, low: float, high: float) -> bool:
    """Whether `limits` cut off only the far tails of `low` to `high`, and are not far too wide."""
    tail = 0.06 * (high - low)
    holds = limits[0] <= low + tail and high - tail <= limits[1]
    return holds and limits[1] - limits[0] < 1.9 * (high - low)


def _data(fits: Mapping[str, Fit], particles: Generation | None) -> dict[str, Columns]:
    data: dict[str, Columns] = {
        f"{method}: {name}": dict(zip((name, "density"), fit.corner.marginal(name), strict=True))
        for method, fit in fits.items()
        for name in PARAMETERS
    }
    if particles:
        columns = dict(zip(PARAMETERS, particles.particles.T, strict=True))
        data["particles"] = columns | {"weight": particles.weights}
    return data


def _outlines(panels: Panels, rings: _Rings) -> list[Curve]:
    return [(panels.across(x, ring[:, 0]), panels.up(y, ring[:, 1])) for x, y, ring in rings]


@cached(WeakKeyDictionary(), key=lambda fit: fit)
def _rings(fit: Fit) -> list[_Rings]:
    """The contours at each level. They last as long as the fit, which each job report redraws."""
    return [
        [(x, y, ring) for x, y in PAIRS for ring in fit.corner.outlines(x, y, level)]
        for level in CREDIBLE_LEVELS
    ]


def _marginals(panels: Panels, fit: Fit, peaks: Mapping[str, float]) -> list[Curve]:
    curves: list[Curve] = []
    for name in PARAMETERS:
        values, density = fit.corner.marginal(name)
        across = panels.across(name, panels.holds(name, values))
        curves.append((across, panels.above(name, 0.95 * density / peaks[name])))
    return curves


def _points(panels: Panels, rows: Floats) -> Columns:
    held = {name: panels.holds(name, rows[:, axis]) for axis, name in enumerate(PARAMETERS)}
    return joined((panels.across(x, held[x]), panels.up(y, held[y])) for x, y in PAIRS)


def _histograms(panels: Panels, generation: Generation) -> Columns:
    curves = []
    for name, values in zip(PARAMETERS, generation.particles.T, strict=True):
        shares, edges = np.histogram(
            values, _PARTICLE_BINS, panels.limits[name], weights=generation.weights
        )
        heights = np.r_[0, np.repeat(0.95 * shares / (shares.max() or 1), 2), 0]
        curves.append((panels.across(name, np.repeat(edges, 2)), panels.above(name, heights)))
    return joined(curves)


def _cross_hairs(panels: Panels, truth: Parameters) -> Columns:
    at = {name: panels.holds(name, [getattr(truth, name)] * 2) for name in PARAMETERS}
    upright = [*PAIRS, *zip(PARAMETERS, PARAMETERS, strict=True)]
    return joined(
        [
            *((panels.across(x, at[x]), panels.above(y, (0, 1))) for x, y in upright),
            *((panels.across(x, panels.limits[x]), panels.up(y, at[y])) for x, y in PAIRS),
        ]
    )


CORNER = CornerPlot()
