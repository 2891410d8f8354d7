"""Which rows of a table are planets, by the archives' conventions or by the user's word."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import Bools
from ..errors import InputError
from ..tables import Column, Table, name_key
from .hosts import planet_names
from .roles import Heading, Question, with_name

BLANK, EVERY_VALUE = "blank", "all"
"""Stand for an empty cell, and for every value of a column, among the values to keep."""

_PLANETS = {"confirmed", "candidate", "validated", "planet", "planetcandidate", "pc", "cp", "kp"}
_NOT_PLANETS = {"falsepositive", "falsealarm", "refuted", "retracted", "eclipsingbinary"}
_NOT_PLANETS |= {"fp", "fa", "eb", "neb", "beb"}
# The values that mark planets in each archive's column, and those that mark other things.
_ARCHIVES = {
    "koidisposition": (_PLANETS, _NOT_PLANETS),
    "koipdisposition": (_PLANETS, _NOT_PLANETS),
    "disposition": (_PLANETS, _NOT_PLANETS),
    "tfopwgdisp": (_PLANETS | {"apc", BLANK}, _NOT_PLANETS),
    "tfopwgdisposition": (_PLANETS | {"apc", BLANK}, _NOT_PLANETS),
    "tessdisposition": (_PLANETS, _NOT_PLANETS | {"is", "v", "o"}),
    "defaultflag": ({"1"}, {"0"}),
}
_ARCHIVE_PREFIXES = ("koi", "pl", "st", "sy", "tess", "tfop")
_SAYS_NOT_A_PLANET = r"(is)?(fp|eb|falsepositive|falsealarm|rejected|retracted)(flag)?"
_STATUS = re.compile(
    rf".*(status|disposition|disp|verdict)|{_SAYS_NOT_A_PLANET}|discoverymethod|"
    r"(is)?(planet|real|confirmed|validated|candidate|vetted)(flag)?|"
    r"(planet|object|signal|vet|vetting)?(flag|class|classification|type|label|category)|vetting"
)
# A status that somebody has named for themselves has one of these words in its name or its cells.
_VERDICT_NAME = re.compile(
    r"vet(ted|ting|s)?|valid(ated|ation)?|keep|kept|accept(ed)?|reject(ed)?|pass(ed|es)?|"
    r"fail(ed|s)?|(in|ex)cluded?|drop(ped)?|used?|good|bad|ok|quality|grade|result|decision|"
    r"outcome|confirm(ed)?|real|genuine|spurious|bogus|junk|fp"
)
_VERDICT_VALUE = re.compile(
    r"bad|reject(ed)?|fail(ed)?|excluded?|drop(ped)?|discard(ed)?|spurious|bogus|junk|noise|"
    r"art[ei]fact|systematics?|binary|blend(ed)?|(not|non)a?(planet|real)|unlikely"
)
_MOST_VALUES, _MOST_GRADES = 40, 8


class Status(NamedTuple):
    """A `column` that may say which rows are planets.

    `values` holds each of its values with its number of rows. `planets` is those that are known to
    mark planets, or `None` if the user must say.
    """

    column: str
    values: tuple[tuple[str, int], ...]
    planets: tuple[str, ...] | None


def statuses(table: Table) -> list[Status]:
    """The columns of a `table` of planets that look like a status."""
    keys = {name_key(each.name) for each in table.columns}
    from_archive = not keys.isdisjoint(_ARCHIVES.keys() - {"disposition"})
    found = []
    for column in table.columns:
        key = name_key(column.name)
        named = key in _ARCHIVES or bool(_STATUS.fullmatch(key))
        hinted = any(map(_VERDICT_NAME.fullmatch, _words_in(column.name)))
        hinted &= not (from_archive and key.startswith(_ARCHIVE_PREFIXES))
        if not (named or hinted) and (from_archive or column.is_numeric):
            continue
        counts = Counter(_cells(column))
        named |= hinted and len(counts) <= _MOST_GRADES and _are_labels(column)
        words = {value: _word(value) for value in counts}
        seen = set(words.values())
        planets, others = _ARCHIVES.get(key, (_PLANETS, _NOT_PLANETS))
        if key in _ARCHIVES and seen <= planets | others:
            kept = tuple(value for value in counts if words[value] in planets)
        elif len(counts) > _MOST_VALUES:
            continue
        elif (
            seen & others or _has_verdicts(seen) or (named and _may_mark_others(key, counts, seen))
        ):
            kept = None
        else:
            continue
        found.append(Status(column.name, tuple(counts.most_common()), kept))
    return found


def not_planets(table: Table, keep: Mapping[str, Collection[str]]) -> Iterator[tuple[str, Bools]]:
    """Each reason why rows of `table` are not planets, and those rows.

    `keep` has the values that the user says mark planets, by column.
    """
    headings = [Heading(each.name, each.unit) for each in table.columns]
    chosen = {}
    for name, values in keep.items():
        if len(found := with_name(name, headings)) != 1:
            raise InputError(f"It has no single column called {name[:60]}, by which to keep rows.")
        chosen[found[0].name] = _checked(table.column(found[0].name), values)
    for name, values in chosen.items():
        yield from _marked(table.column(name), values)
    judged = {status.column: status for status in statuses(table)}
    for name, status in judged.items():
        if name in chosen:
            continue
        if status.planets is None:
            raise _question(status)
        for reason, rows in _marked(table.column(name), status.planets):
            yield reason, rows & ~_overruled(table, name)
    for column in table.columns:  # remarks, with too many different values to ask about
        if column.name not in {*judged, *chosen} and not judged and not column.is_numeric:
            values = {each for each in set(_cells(column)) if _word(each) not in _NOT_PLANETS}
            yield from _marked(column, values)


def with_usable_defaults(table: Table, complete: Bools) -> tuple[Table, int]:
    """`table`, with each incomplete default row's flag moved to the planet's first `complete` row.

    The Exoplanet Archive's default row is one paper's, which may give no size. Also returns how
    many flags were moved.
    """
    flags, names = default_flags(table), planet_names(table)
    if flags is None or names is None:
        return table, 0
    labels, is_default = names.texts.tolist(), flags.texts == "1"
    spare = {labels[row]: row for row in np.flatnonzero(complete & ~is_default).tolist()[::-1]}
    lacking = [row for row in np.flatnonzero(is_default & ~complete) if labels[row] in spare]
    texts = flags.texts.copy()
    texts[lacking], texts[[spare[labels[row]] for row in lacking]] = "0", "1"
    columns = (replace(x, values=texts) if x is flags else x for x in table.columns)
    return replace(table, columns=tuple(columns)), len(lacking)


def default_flags(table: Table) -> Column | None:
    """The Exoplanet Archive's column `default_flag`, if `table` has it."""
    return next((each for each in table.columns if name_key(each.name) == "defaultflag"), None)


def _has_verdicts(words: set[str]) -> bool:
    return len(words) <= _MOST_GRADES and any(map(_VERDICT_VALUE.fullmatch, words))


def _words_in(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name[:200])]


def _are_labels(column: Column) -> bool:
    """Whether the cells are words or small whole numbers, and not measurements."""
    return not column.is_numeric or set(_cells(column)) <= {BLANK, *map(str, range(-1, 6))}


def _may_mark_others(key: str, counts: Counter[str], words: set[str]) -> bool:
    if key == "planet":  # more often a name, a letter or a number than a flag
        return words in ({"0", "1"}, {"true", "false"}, {"yes", "no"}, {"y", "n"})
    return len(counts) > 1 and not words <= _PLANETS


def _overruled(table: Table, name: str) -> Bools:
    """The rows for which the archive's column `name` does not have the last word."""
    by_key = {name_key(each.name): each for each in table.columns}
    if name_key(name) == "tessdisposition" and "tfopwgdisposition" in by_key:
        return np.asarray(by_key["tfopwgdisposition"].texts != "")  # follow-up knows better
    if name_key(name) == "defaultflag" and (names := planet_names(table)):
        # A planet whose default row was filtered out is still a planet.
        defaults = set(names.texts[by_key["defaultflag"].texts == "1"].tolist())
        return np.array([each not in defaults for each in names.texts.tolist()], dtype=bool)
    return np.zeros(len(table), dtype=bool)


def _marked(column: Column, planets: Collection[str]) -> Iterator[tuple[str, Bools]]:
    cells = np.array(_cells(column), dtype=object)
    others = sorted(set(cells).difference(planets))
    if len(others) > 5:
        yield f"with other values of {column.name}", np.array([x in planets for x in cells]) == 0
    else:
        yield from ((f"where {column.name} is {value}", cells == value) for value in others)


def _checked(column: Column, given: Collection[str]) -> set[str]:
    """The values of `column` that were `given`, whatever their case. A slip would lose planets."""
    values, kept = set(_cells(column)), set()
    for text in given:
        same = {value for value in values if value.lower() == text.strip().lower()}
        if not same and text != EVERY_VALUE:
            raise InputError(
                f"No row has “{text[:60]}” in column {column.name}, whose values are "
                f"{', '.join(sorted(values)[:12])}{', …' * (len(values) > 12)}."
            )
        kept |= {text} & values or same or values
    if not kept:
        raise InputError(f"Choose at least one value of column {column.name} that marks planets.")
    return kept


def _question(status: Status) -> Question:
    listed = ", ".join(f"{value} ({count:,})" for value, count in status.values[:12])
    values = [value for value, _ in status.values]
    likely = [value for value in values if _word(value) in _PLANETS]
    return Question(
        f"Column {status.column} looks like a status, with the values {listed}"
        f"{', …' * (len(values) > 12)}: say which of them are planets.",
        "keep",
        f"{status.column}={','.join(likely) or 'A,B'}",
    )


def _cells(column: Column) -> list[str]:
    return [text[:60] or BLANK for text in column.texts.tolist()]


def _word(value: str) -> str:
    """K2's "FALSE POSITIVE [CANDIDATE]" is a false positive."""
    return name_key(value) or value
