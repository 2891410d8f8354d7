"""Reducing a table of planets to one row for each planet of the searched stars."""

from collections.abc import Collection, Mapping

import numpy as np

from ..arrays import Bools
from ..digits import format_count
from ..errors import InputError
from ..tables import Table
from .hosts import host_names, host_rows, in_one_catalogue, planet_names, star_keys
from .repeats import copies
from .roles import Question
from .statuses import default_flags, not_planets, with_usable_defaults
from .survey import EXAMPLES, Omitted
from .values import RoleReader

MOST_PLANETS, LONGEST_NAME = 20_000, 40
_MANY_INCOMPLETE = 0.05


def names_in(table: Table) -> list[str]:
    """What to call each planet of `table`: its name, or else its place."""
    column = planet_names(table)
    labels = column.texts.tolist() if column else [""] * len(table)
    return [text[:LONGEST_NAME] or table.place(row) for row, text in enumerate(labels)]


class PlanetRows:
    """Takes rows out of the table of `planets`, and records in `omitted` which and why."""

    def __init__(self, planets: RoleReader) -> None:
        self._planets = planets
        self.omitted: list[Omitted] = []
        self.cautions: list[str] = []

    def keep_planets(self, keep: Mapping[str, Collection[str]], size: str) -> None:
        """Go by the table's statuses. `keep` has the user's values for planets, by column.

        `size` is the role of the column that sizes a planet: its radius or its mass.
        """
        planets = self._planets
        planets.table.check_shape()
        if default_flags(planets.table):
            complete = ~(planets.blanks("period") | planets.blanks(size))
            planets.table, moved = with_usable_defaults(planets.table, complete)
            if moved:
                self.cautions.append(
                    f"For {format_count(moved, 'planet')}, the default row has no period or no "
                    f"{size}, so the first of its other rows that has both was used."
                )
        self._omit(*not_planets(planets.table, keep))

    def keep_hosts_among(self, stars: Table | None, count: int, other_hosts: str) -> None:
        """Compare the hosts with the `stars`, or else with their `count`.

        `other_hosts` is the user's answer, as in `ReadingSettings`.
        """
        table = self._planets.table
        if match := host_rows(table, stars) if stars else None:
            hosts, listed, rows = match
            absent = (rows < 0) & (hosts.texts != "")
            if absent.any() and other_hosts == "unset" and not in_one_catalogue(hosts, listed):
                examples = ", ".join(list(dict.fromkeys(hosts.texts[absent].tolist()))[:EXAMPLES])
                raise Question(
                    f"For {format_count(int(absent.sum()), 'planet')} of {len(table):,}, the host "
                    f"is not in the stars' column {listed.name} ({examples[:150]}): say whether "
                    "such hosts were not searched (omit), or are there under other names (count).",
                    "other_hosts",
                    "omit",
                )
            if absent.any() and absent.all() and other_hosts != "count":
                raise InputError(f"None of its hosts is in the stars' column {listed.name}.")
            if other_hosts != "count":
                self._omit(("whose host is not among the stars", absent))
        names = host_names(self._planets.table)
        if names and (different := len(set(star_keys(names)) - {""})) > count:
            raise InputError(f"It names {different:,} hosts, but only {count:,} were searched.")

    def keep_each_once(self, size: str) -> None:
        """Take out copies of a planet, whose `size` is its "radius" or its "mass"."""
        planets = self._planets
        if len(planets.table) > MOST_PLANETS:
            raise InputError(f"The table has more than the limit of {MOST_PLANETS:,} planets.")
        values = (planets.positive(role, blanks=True) for role in ("period", size))
        self._omit(("with a copy in an earlier row", copies(planets.table, *values)))
        incomplete = (planets.blanks("period") | planets.blanks(size)).sum()
        if incomplete > _MANY_INCOMPLETE * len(planets.table):
            self.cautions.append(
                f"The period or the {size} is blank for {incomplete:,} of {len(planets.table):,} "
                "planets. If this survey found them, the rates are too low until you fill them in."
            )

    def _omit(self, *reasons: tuple[str, Bools]) -> None:
        table = self._planets.table
        kept = np.ones(len(table), dtype=bool)
        for reason, marked in reasons:
            if (rows := np.flatnonzero(marked & kept)).size:
                first = table.take(np.isin(np.arange(len(table)), rows[: 10 * EXAMPLES]))
                self.omitted.append(Omitted.of(reason, names_in(first), len(rows)))
                kept &= ~marked
        self._planets.table = table.take(kept)
