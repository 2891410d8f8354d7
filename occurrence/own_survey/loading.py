"""Loading a user's survey: opening its tables, and handing them to `assemble`."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from ..errors import InputError
from ..steps import Steps, between, finish
from ..tables import name_key
from ..units import Unit, plain
from .assembly import Inputs, assemble
from .choices import METHODS, ReadingSettings, check_choices
from .grids import headings_of
from .hosts import with_files_as_stars
from .roles import KNOWN_NAMES, Answers, with_name
from .sources import table_for, title_of
from .survey import OwnSurvey
from .values import RoleReader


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
    return assemble(
        Inputs(readers["planets"], search, readers.get("stars"), settings, answers.keep)
    )
