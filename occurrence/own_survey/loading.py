"""Building a survey from a user's tables. Anything ambiguous raises a question, not a guess."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..analysis import AnalysisSettings, Candidates
from ..arrays import Bools, Floats
from ..constants import SUN_AT_ONE_DAY
from ..errors import InputError
from ..inference import SelectionMap
from ..population import MASS_AXIS, RADIUS_AXIS, log_centres
from ..settings import Choice, Count, Quantity, Settings
from ..steps import Steps, between, finish
from ..survey import SurveySettings
from ..survey.export import UNIVERSE_COLUMN, universe_from_text
from ..tables import Table, name_key
from ..tables.units import UNITS
from ..units import Unit, plain
from .bins import from_bins, on_one_grid
from .completeness import CompletenessMap, from_grid, from_injections
from .grids import headings_of
from .hosts import check_stars, with_files_as_stars
from .orbits import StarMasses
from .planet_rows import PlanetRows, names_in
from .roles import KNOWN_NAMES, Answers, Question, with_name
from .sources import table_for, title_of
from .stars import transit_chances, transiting_stars
from .survey import LeftOut, OwnSurvey
from .values import JUPITER, RoleReader, about
from .weighting import allow_for_spread, injection_weights

MOST_STARS = 1_000_000_000
METHODS = {"transit": RADIUS_AXIS, "rv": MASS_AXIS}

# A map that begins below the first size, or ends by the second, would also fit Jupiter units.
_EARTH_UNITS_DOUBTED = {"radius": (0.15, 3.0), "mass": (0.05, 20.0)}
_LARGEST_JUPITERS = {"radius": 3.0, "mass": 80.0}  # in Jupiter units; larger bodies are stars
_RIVAL_SHARE = 0.6  # of the planets on the map in Earth units, that are on it in Jupiter units too
_LARGE_STAR = 4  # times the Sun's chance of a transit


class ReadingSettings(Settings):
    """What the tables cannot say about themselves."""

    method = Choice(
        "unset",
        options={"unset": "Choose…", "transit": "Transits", "rv": "Radial velocities"},
        label="Method",
        doc="Transits measure a radius, and radial velocities a minimum mass.",
    )
    geometry = Choice(
        "unset",
        options={
            "unset": "Choose…",
            "missing": "No: it is the share of transiting planets",
            "included": "Yes: it is the share of all planets",
        },
        label="Does the completeness include the chance to transit?",
        doc="Injected transits all transit, so their recovery does not include it.",
    )
    spread = Choice(
        "unset",
        options={
            "unset": "The files name each one's star",
            "even": "Evenly",
            "weighted": "By each star's chance to transit",
        },
        label="How were the injections shared among the stars?",
        doc="Large stars show more transits and hide more planets, so each star needs its weight.",
    )
    star_count = Count(
        0,
        bounds=(0, MOST_STARS),
        step=1,
        label="Number of stars",
        doc="All the stars that were searched, with or without planets.",
    )
    star_mass = Quantity(
        0,
        bounds=(0, 100),
        step=0.01,
        unit="M☉",
        label="Typical stellar mass",
        doc="For orbits in au or for amplitudes K, if the tables do not give the stars' masses.",
    )
    other_hosts = Choice(
        "unset",
        options={
            "unset": "Choose…",
            "omit": "Omit their planets: they were not searched",
            "count": "Count their planets: only the names differ",
        },
        label="Hosts that are not among the stars",
        doc="A planet counts only if its star is one of those that were searched.",
    )


@dataclass(frozen=True)
class _Inputs:
    planets: RoleReader
    search: RoleReader
    stars: RoleReader | None
    settings: ReadingSettings
    keep: Mapping[str, Collection[str]]


def load_survey(
    planets: Any,
    *,
    completeness: Any = None,
    injections: Any = None,
    stars: Any,
    method: str,
    geometry: str | None = None,
    spread: str | None = None,
    percent: bool = False,
    columns: Mapping[str, str] | None = None,
    units: Mapping[str, Any] | None = None,
    keep: Mapping[str, Any] | None = None,
    other_hosts: str | None = None,
    star_mass: float | None = None,
) -> OwnSurvey:
    """Read a survey from its tables. Each is a path, an astropy table or a pandas DataFrame.

    Args:
        planets: A period and a radius or minimum mass for each planet, and optionally a
            probability.
        completeness: A grid of points or bins, or a matrix. Give either this or `injections`.
        injections: One row for each injected planet, with a flag that says if it was recovered.
            It may be a list of tables.
        stars: The number of stars searched, or a table with one row for each.
        method: "transit" or "rv".
        geometry: For transits, "included" if the completeness includes the transit probability. If
            it is "missing", that is computed from the radius and mass of each of the `stars`.
        spread: For injected transits that name no star, "even" if every star got as many, or
            "weighted" if each got a share in proportion to its transit probability.
        percent: Whether the completeness is in percent.
        columns: The column to read for a role, where its name is not recognised. A key is a role or
            "FILE:ROLE", as in `{"planets:period": "P_orb"}`.
        units: The unit of a role's column, with the same keys.
        keep: The values that mark planets, by column of their table, as in
            `{"status": ["K", "C"]}`. "blank" stands for an empty cell, and "all" for any value.
        other_hosts: "omit" or "count" the planets whose hosts are not among the `stars`.
        star_mass: The stars' typical mass [solar], for tables in au or of velocity amplitudes.

    Returns:
        The survey, to pass to `occurrence.analysis.analyse`.

    Raises:
        InputError: If a table is invalid, or if a column or a unit would have to be guessed.
    """
    star_mass = plain(star_mass, "star_mass", Unit.SOLAR_MASSES)
    if (completeness is None) == (injections is None):
        raise InputError("Give either a completeness grid or injections.")
    if method not in METHODS:
        raise InputError(f"The method must be transit or rv, not “{str(method)[:60]}”.")
    if percent and completeness is None:
        raise InputError("Only a completeness grid can be in percent.")
    counted = isinstance(stars, int | float | np.number)
    settings = ReadingSettings(
        method=method,
        geometry=geometry or "unset",
        spread=spread or "unset",
        star_count=stars if counted else 0,
        star_mass=0 if star_mass is None else star_mass,
        other_hosts=other_hosts or "unset",
    )
    given = {"planets": planets, "completeness": completeness, "injections": injections}
    given["stars"] = None if counted else stars
    units = {**({"completeness:completeness": "percent"} if percent else {}), **(units or {})}
    tables = {file: table for file, table in given.items() if table is not None}
    kept = {str(name): _texts(values) for name, values in (keep or {}).items()}
    return finish(loading(tables, settings, Answers(columns or {}, units, kept)))


def _texts(values: Any) -> list[str]:
    several = isinstance(values, Collection) and not isinstance(values, str)
    return [str(each) for each in (values if several else [values])]


def loading(
    given: Mapping[str, Any], settings: ReadingSettings, answers: Answers
) -> Steps[OwnSurvey]:
    """`load_survey`, as a generator that yields the fraction done.

    Args:
        given: Each table, under its name in `FILES`.
        settings: The method, the geometry and the number of stars.
        answers: The columns, units and rows that the user chose.

    Returns:
        A generator whose return value is the survey.
    """
    check_choices(given, settings)
    answers.check(list(given), METHODS[settings.method].name)
    known = KNOWN_NAMES | {name_key(str(name)) for name in answers.columns.values()}
    tables, done = {}, 0.0
    for file, table in given.items():
        share = 0.8 if file in ("completeness", "injections") else 0.05
        tables[file] = yield from between(done, done := done + share, table_for(file, table, known))
    if "injections" in tables:
        stars, count = tables.get("stars"), settings.star_count
        tables["injections"] = with_files_as_stars(tables["injections"], stars, count)
    readers = {
        file: RoleReader(file, title_of(file, given[file]), each, answers, headings_of(file, each))
        for file, each in tables.items()
    }
    headings = [each for file in readers if file != "stars" for each in readers[file].headings]
    for role, name in answers.columns.items():
        if ":" not in role and name != "none" and not with_name(str(name), headings):
            raise InputError(f"No table has a column called {str(name)[:60]}, for the {role}.")
    search = readers.get("completeness") or readers["injections"]
    return _survey(
        _Inputs(readers["planets"], search, readers.get("stars"), settings, answers.keep)
    )


def check_choices(files: Mapping[str, Any], settings: ReadingSettings) -> None:
    """Refuse missing `files` or incomplete `settings`, before any file is read."""
    if "planets" not in files:
        raise InputError("Choose a table of planets.")
    if not files.keys() & {"completeness", "injections"}:
        raise InputError("Choose a completeness grid or a table of injections.")
    if settings.method == "unset":
        raise InputError("Choose the survey's method: transits or radial velocities.")
    if "stars" not in files and not settings.star_count:
        raise InputError("Give the number of stars that were searched, or a table of them.")
    if settings.method == "rv":
        if settings.geometry == "missing":
            raise InputError("A radial-velocity survey needs no chance to transit.")
    elif settings.geometry == "unset":
        raise Question(
            "The chance to transit changes the rate tenfold or more, so say whether the "
            "completeness includes it (included) or leaves it out (missing).",
            "geometry",
            "missing",
        )
    elif settings.geometry == "missing" and "stars" not in files:
        raise InputError(
            "The chance to transit depends on each star's radius and mass, so give a table of "
            "the stars with those two columns, and not only their number."
        )


def _survey(inputs: _Inputs) -> OwnSurvey:
    axis, search = METHODS[inputs.settings.method], inputs.search
    masses = StarMasses(inputs.planets, search, inputs.stars, inputs.settings.star_mass)
    inputs.planets.star_mass = search.star_mass = masses.of_rows
    stars, rows = _count_stars(inputs), PlanetRows(inputs.planets)
    with about(inputs.planets.title):
        universe = _universe(inputs.planets.table) if axis == RADIUS_AXIS else None
        rows.keep_planets(inputs.keep)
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
    ceiling = SelectionMap(
        cells.period_edges, cells.size_edges, np.outer(reach, np.ones(cells.values.shape[1]))
    )
    with about(inputs.planets.title):
        catalogue, left_out = _planets(inputs.planets, axis.name, ceiling, cells.values, masses)
    readers = list(filter(None, (inputs.planets, search, inputs.stars)))
    return OwnSurvey(
        axis,
        stars,
        catalogue,
        ceiling,
        cells.values,
        cells.extent,
        tuple(taken for reader in readers for taken in reader.taken.values()),
        left_out,
        (*masses.cautions(), *star_cautions, *_cautions(inputs, cells)),
        completeness_doubt=cells.doubt,
        omitted=tuple(rows.omitted),
        files=tuple((reader.file, reader.title) for reader in readers),
        universe=universe,
    )


def _count_stars(inputs: _Inputs) -> int:
    if not inputs.stars:
        return int(inputs.settings.star_count)
    with about(inputs.stars.title):
        check_stars(inputs.stars.table, inputs.settings.star_count)
    return len(inputs.stars.table)


def _universe(planets: Table) -> SurveySettings | None:
    """The universe in which the Lab found the `planets`, if their table says."""
    texts = {x for each in planets.columns if each.name == UNIVERSE_COLUMN for x in each.texts}
    return universe_from_text(texts.pop()) if len(texts) == 1 else None


def _completeness(inputs: _Inputs, size: str, chances: Floats | None) -> CompletenessMap:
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


def _cautions(inputs: _Inputs, cells: CompletenessMap) -> Iterator[str]:
    """What is possible but unusual in a reading that the user chose."""
    best = np.nan_to_num(cells.values).max(axis=1)
    solar = SUN_AT_ONE_DAY * log_centres(cells.period_edges) ** (-2 / 3)
    included = inputs.settings.method == "transit" and inputs.settings.geometry == "included"
    if included and (best > _LARGE_STAR * solar).any():
        yield (
            "The completeness is far higher than a Sun-like star's chance to transit. If it leaves "
            "that chance out after all, or is in percent, these rates are much too low."
        )
    elif not included and best.max() < 0.2:
        yield (
            f"The completeness never exceeds {100 * best.max():.2g}%. If it already includes the "
            "chance to transit, or is not in percent, these rates are much too high."
        )
