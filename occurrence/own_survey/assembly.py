"""Building a survey from its tables. Anything ambiguous raises a question, not a guess."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np

from ..analysis import AnalysisSettings, Candidates
from ..arrays import Bools, Floats
from ..errors import InputError
from ..inference import SelectionMap
from ..population import RADIUS_AXIS, log_centres
from ..survey import SurveySettings
from ..survey.export import UNIVERSE_COLUMN, universe_from_text
from ..tables import Table
from ..tables.units import UNITS
from .bins import from_bins, on_one_grid
from .choices import METHODS, ReadingSettings
from .completeness import CompletenessMap, from_grid, from_injections
from .geometry import geometry_cautions, refuse_geometry_twice
from .hosts import check_stars
from .orbits import StarMasses
from .planet_rows import PlanetRows, names_in
from .stars import transit_chances, transiting_stars
from .survey import LeftOut, OwnSurvey
from .values import JUPITER, RoleReader, about
from .weighting import allow_for_spread, injection_weights

# A map that begins below the first size, or ends by the second, would also fit Jupiter units.
_EARTH_UNITS_DOUBTED = {"radius": (0.15, 3.0), "mass": (0.05, 20.0)}
_LARGEST_JUPITERS = {"radius": 3.0, "mass": 80.0}  # in Jupiter units; larger bodies are stars
_RIVAL_SHARE = 0.6  # of the planets on the map in Earth units, that are on it in Jupiter units too


@dataclass(frozen=True)
class Inputs:
    """The tables, ready to be read, and the choices that go with them."""

    planets: RoleReader
    search: RoleReader
    stars: RoleReader | None
    settings: ReadingSettings
    keep: Mapping[str, Collection[str]]


def assemble(inputs: Inputs) -> OwnSurvey:
    """The survey that the `inputs` describe."""
    axis, search = METHODS[inputs.settings.method], inputs.search
    masses = StarMasses(inputs.planets, search, inputs.stars, inputs.settings.star_mass)
    inputs.planets.star_mass = search.star_mass = masses.of_rows
    stars, rows = _count_stars(inputs), PlanetRows(inputs.planets)
    with about(inputs.planets.title):
        universe = _universe(inputs.planets.table) if axis == RADIUS_AXIS else None
        rows.keep_planets(inputs.keep, axis.name)
        listed = inputs.stars.table if inputs.stars else None
        rows.keep_hosts_among(listed, stars, inputs.settings.other_hosts)
    at_one_day, star_cautions = None, list[str]()
    with about(inputs.stars.title if inputs.stars else "The stars"):
        if inputs.stars and inputs.settings.geometry == "missing":
            at_one_day, star_cautions = transit_chances(inputs.stars)
    with about(search.title):
        cells = _completeness(inputs, axis.name, at_one_day)
    with about(inputs.planets.title):
        rows.keep_each_once(axis.name)
    with about(search.title):
        masses.doubt_days(cells.period_edges)
    reach = np.full(len(cells.values), float(stars))
    if at_one_day is not None:
        reach = transiting_stars(at_one_day, log_centres(cells.period_edges))
        with about(search.title):
            refuse_geometry_twice(cells, reach / stars)
    ceiling = SelectionMap(
        cells.period_edges, cells.size_edges, np.outer(reach, np.ones(cells.values.shape[1]))
    )
    with about(inputs.planets.title):
        catalogue, left_out = _planets(inputs.planets, axis.name, ceiling, cells.values, masses)
    readers = list(filter(None, (inputs.planets, search, inputs.stars)))
    included = axis == RADIUS_AXIS and inputs.settings.geometry == "included"
    return OwnSurvey(
        axis,
        stars,
        catalogue,
        ceiling,
        cells.values,
        cells.extent,
        tuple(taken for reader in readers for taken in reader.taken.values()),
        left_out,
        (*masses.cautions(), *star_cautions, *rows.cautions, *geometry_cautions(cells, included)),
        completeness_doubt=cells.doubt,
        omitted=tuple(rows.omitted),
        files=tuple((reader.file, reader.title) for reader in readers),
        universe=universe,
    )


def _count_stars(inputs: Inputs) -> int:
    if not inputs.stars:
        return int(inputs.settings.star_count)
    with about(inputs.stars.title):
        check_stars(inputs.stars.table, inputs.settings.star_count)
    return len(inputs.stars.table)


def _universe(planets: Table) -> SurveySettings | None:
    """The universe in which the Lab found the `planets`, if their table says."""
    texts = {x for each in planets.columns if each.name == UNIVERSE_COLUMN for x in each.texts}
    return universe_from_text(texts.pop()) if len(texts) == 1 else None


def _completeness(inputs: Inputs, size: str, chances: Floats | None) -> CompletenessMap:
    """The map. `chances` are the stars' chances to transit, if it is to be multiplied by them."""
    search, stars = inputs.search, inputs.stars
    if not len(search.table):
        raise InputError("The table has no rows.")
    if search.file == "completeness":
        return _grid(search, size)
    period, sizes = search.positive("period"), search.positive(size)
    _check_extent(search, size, period, sizes)
    recovered = search.flags("recovered")
    if recovered.all():
        raise InputError("Every injection was recovered; the table must hold the missed ones too.")
    weights = injection_weights(search, stars, chances)
    cells = from_injections(period, sizes, recovered, weights)
    if weights is None and stars and chances is not None:
        return allow_for_spread(cells, inputs.settings.spread, stars.positive("radius"), chances)
    return cells


def _grid(search: RoleReader, size: str) -> CompletenessMap:
    bins = {role: search.bins(role) for role in ("period", size)}
    # A bin that starts at 0 or has no end has no place on logarithmic axes.
    bounded = np.ones(len(search.table), dtype=bool)
    for ends in bins.values():
        bounded &= ends is None or (ends[0] > 0) & np.isfinite(ends[1])
    if not bounded.any():
        raise InputError("Every bin starts at 0 or has no end.")
    search.table = search.table.take(bounded)
    period, sizes = (
        search.positive(role)[None] if ends is None else ends[:, bounded]
        for role, ends in bins.items()
    )
    _check_extent(search, size, period, sizes)
    completeness = search.share("completeness", blanks=True)
    if len(period) == len(sizes) == 2:
        return from_bins(period, sizes, completeness)
    middles = (each.prod(axis=0) ** (1 / len(each)) for each in (period, sizes))
    return from_grid(*on_one_grid(*middles), completeness)


def _check_extent(search: RoleReader, size: str, period: Floats, sizes: Floats) -> None:
    least, greatest = _EARTH_UNITS_DOUBTED[size]
    if search.unit_is_assumed(size) and (sizes.min() < least or sizes.max() <= greatest):
        raise search.earth_or_jupiter(size)
    for role, key, values in (("period", "period_min", period), (size, "radius_min", sizes)):
        low, high = getattr(AnalysisSettings.setting(key), "bounds")  # noqa: B009
        wild = np.atleast_2d((values < low) | (values > high)).any(axis=0)
        search.refuse(wild, role, f"is too extreme for a {role}")


def _planets(
    planets: RoleReader, size: str, ceiling: SelectionMap, completeness: Floats, masses: StarMasses
) -> tuple[Candidates, tuple[LeftOut, ...]]:
    table = planets.table
    period, sizes = (planets.positive(role, blanks=True) for role in ("period", size))
    period = masses.on_the_map(period)
    probability = planets.share("probability")
    possible = replace(ceiling, values=1.0 * (completeness != 0))

    def findable(scale: float) -> Bools:
        return possible.at(period, sizes * scale) > 0

    plausible = 2 * (sizes <= _LARGEST_JUPITERS[size]).sum() >= len(sizes)
    rivals = plausible * findable(UNITS[JUPITER[size]].size).sum()
    if planets.unit_is_assumed(size) and rivals > _RIVAL_SHARE * findable(1).sum():
        raise planets.earth_or_jupiter(size)
    complete = ~np.isnan(period + sizes)
    inside = ceiling.region.contains(np.nan_to_num(period), np.nan_to_num(sizes))
    kept = inside & findable(1)
    if len(table) and not kept.any():
        raise InputError(
            "None of its planets lies where the map says that one can be found; check the "
            "columns and units of both."
        )
    names = names_in(table)
    reasons = np.select(
        [~complete, ~inside],
        [f"with no period or no {size}", "outside the map"],
        "where the map says that nothing can be found",
    )
    left_out = tuple(
        LeftOut(names[row], _number(period[row]), _number(sizes[row]), str(reasons[row]))
        for row in np.flatnonzero(~kept).tolist()
    )
    listed = np.array([name for name, keep in zip(names, kept, strict=True) if keep], dtype=str)
    return Candidates(listed, period[kept], sizes[kept], probability[kept]), left_out


def _number(value: float) -> float | None:
    return None if np.isnan(value) else float(value)
