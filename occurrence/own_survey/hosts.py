"""The names of planets and stars, and whether two tables speak of the same stars."""

import re
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from ..arrays import Integers
from ..errors import InputError
from ..tables import Column, Table, name_key
from ..tables.table import TEXT
from .roles import HOST_NAMES, LABELS, STAR_LABELS, Heading, named_for

_CATALOGUE = re.compile(r"^(kic|tic|epic|gaia(e?dr\d)?)?0*(?=\d+$)")
_CATALOGUES = {"kepid": "kic", "kicid": "kic", "tid": "tic", "ticid": "tic", "epicid": "epic"}
_NUMBERED = ("kic", "tic", "epic")
_STELLAR = re.compile(r"(st|koi)?s?(teff|logg|feh)|ra|dec|[a-z]{0,3}mag|plx|parallax|sptype")


def planet_names(table: Table) -> Column | None:
    """The column of `table` that names its planets, if it has one."""
    return next(iter(_columns(table, LABELS)), None)


def host_names(table: Table) -> Column | None:
    """The column of a `table` of planets or injections that names their stars, if it has one."""
    return next(iter(_columns(table, HOST_NAMES)), None)


def star_keys(column: Column) -> list[str]:
    """The names in `column`, without case or spaces. "KIC 0757450" and 757450 are one star."""
    texts = column.texts.tolist()
    if column.is_numeric:
        return list(texts)
    keys = {text: _key(text) for text in set(texts)}
    return [keys[text] for text in texts]


def host_rows(table: Table, stars: Table) -> tuple[Column, Column, Integers] | None:
    """Match the rows of `table` to the `stars`, or return `None` if their names cannot be compared.

    Returns:
        The column of each table that names the stars, and each row's index among the `stars`,
        which is −1 if its star is not there. Of several columns, those that match best are used.
    """
    matches = []
    for listed in _star_names(stars):
        for hosts in _columns(table, HOST_NAMES):
            rows = _rows_in(listed, hosts)
            catalogues = {_catalogue(hosts), _catalogue(listed)}
            if len(catalogues - {""}) < 2 and (
                hosts.is_numeric == listed.is_numeric or (rows >= 0).any()
            ):
                matches.append((hosts, listed, rows))
    return max(matches, key=lambda match: int((match[2] >= 0).sum()), default=None)


def in_one_catalogue(hosts: Column, listed: Column) -> bool:
    """Whether `hosts` and `listed` hold one archive's numbers, which cannot be spelled two ways."""
    return _catalogue(hosts) == _catalogue(listed) != ""


def with_files_as_stars(injections: Table, stars: Table | None, count: int) -> Table:
    """Name the star of each of the `injections`, if they came in one file for each star.

    That is so if each file's name or folder names one of the `stars`, or if there is no table of
    them and the files are as many as their `count`.
    """
    if injections.origins is None or host_names(injections):
        return injections
    names = [str(number) for number in range(count)] if count == len(injections.files) else []
    for listed in _star_names(stars) if stars else []:
        known = dict(zip(star_keys(listed), listed.texts.tolist(), strict=True))
        found = [_star_in(PurePath(file), known) for file in injections.files]
        if all(found):
            names = found
            break
    else:
        names = [] if stars else names
    if not names:
        return injections
    column = Column("star", np.array(names, TEXT)[injections.origins])
    return replace(injections, columns=(*injections.columns, column))


def check_stars(stars: Table, typed: int) -> None:
    """Refuse a table that does not have one row for each of the `stars`.

    `typed` is their number, or 0 if the user gave none.
    """
    if not len(stars):
        raise InputError("The table has no rows.")
    headings = [Heading(each.name, each.unit) for each in stars.columns]
    names = _star_names(stars)
    other = [
        each
        for role in ("period", "completeness", "radius", "mass")
        for each in named_for("planets", role, headings)
        if not _is_stellar(each) and name_key(each.name) != "a"
    ]
    if other:
        raise InputError(
            f"This does not look like a table of stars, because it has the column {other[0].name}. "
            "Give one row for each searched star, without that column, or only their number."
        )
    stellar = any(map(_is_stellar, headings))
    # In a bare list of names, the first star may have been taken for the header.
    bare = len(headings) == 1 and not stars.columns[0].is_numeric
    if not (names or stellar or (not bare and _could_name(stars.columns[0]))):
        raise InputError(
            "This does not look like a table of stars. Put a header such as “name” above their "
            "names, or give only their number."
        )
    _refuse_repeats(stars, names)
    if typed and typed != len(stars):
        raise InputError(
            f"It has {len(stars):,} rows, but the number of stars is given as {typed:,}. Remove "
            "the table, or set that number to 0."
        )


def _rows_in(listed: Column, hosts: Column) -> Integers:
    """The index in `listed` of each of the `hosts`, or −1."""
    if listed.is_numeric and hosts.is_numeric and len(listed.values):  # there may be a million
        order = np.argsort(listed.values)
        rows = order[np.searchsorted(listed.values[order], hosts.values).clip(max=len(order) - 1)]
        return np.where(listed.values[rows] == hosts.values, rows, -1)
    index = {key: row for row, key in enumerate(star_keys(listed)) if key}
    return np.array([index.get(key, -1) for key in star_keys(hosts)], dtype=np.intp)


def _refuse_repeats(stars: Table, names: list[Column]) -> None:
    """The two stars of a binary may share one name, but not all of them."""
    if not names or any(x.is_numeric and len(np.unique(x.values)) == len(stars) for x in names):
        return
    first: dict[tuple[str, ...], int] = {}
    for row, key in enumerate(zip(*map(star_keys, names), strict=True)):
        if any(key) and first.setdefault(key, row) != row:
            raise InputError(
                f"{stars.place(first[key])} and {stars.place(row).lower()} are both the star "
                f"{names[0].texts[row][:60]}, which would count twice; keep one row for each star."
            )


def _is_stellar(heading: Heading) -> bool:
    sized = any(named_for("stars", role, [heading]) for role in ("radius", "mass"))
    return sized or bool(_STELLAR.fullmatch(name_key(heading.name)))


def _could_name(column: Column) -> bool:
    whole = not column.is_numeric or bool((column.values == np.round(column.values)).all())
    return whole and len(set(star_keys(column))) == len(column.values)


def _columns(table: Table, keys: tuple[str, ...]) -> list[Column]:
    return [each for key in keys for each in table.columns if name_key(each.name) == key]


def _star_names(stars: Table) -> list[Column]:
    return _columns(stars, (*HOST_NAMES, *STAR_LABELS))


def _catalogue(column: Column) -> str:
    key = name_key(column.name)
    return key if key in _NUMBERED else _CATALOGUES.get(key, "")


def _key(name: str) -> str:
    return _CATALOGUE.sub("", re.sub(r"[\s_']+", "", name.lower()))


def _star_in(path: PurePath, known: dict[str, str]) -> str:
    stem = re.sub(r"[-_ ]?(recoveries|injections?|inj)[-_ ]?", "", path.stem, flags=re.IGNORECASE)
    return next((known[key] for key in map(_key, (stem, path.parent.name)) if key in known), "")
