"""The stars' masses, for tables that give an orbit's size or a velocity's amplitude."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..constants import YEAR
from ..errors import InputError
from .hosts import host_rows
from .roles import AXIS_NAMES, Answers, Question, named_for, with_name
from .values import RoleReader

_SHORTEST_IN_DAYS = 0.1


@dataclass
class StarMasses:
    """`given` is the user's typical mass [solar] for the stars, or 0."""

    planets: RoleReader
    search: RoleReader
    stars: RoleReader | None
    given: float

    @cached_property
    def typical(self) -> float:
        """The mass [solar] by which a map in au becomes one in period."""
        if self.given:
            return self.given
        for masses in (_own_masses(self.stars), self._of_hosts(self.planets)):
            if masses is not None and not np.isnan(masses).all():
                return float(np.nanmedian(masses))
        raise self._question("An orbit's size gives its period")

    def of_rows(self, reader: RoleReader) -> Floats | float:
        """The mass [solar] of the star in each row of `reader`, or one for them all."""
        if self.search.in_au:
            return self.typical
        masses = self._of_hosts(reader)
        if masses is not None and not np.isnan(masses).any():
            return masses
        if not self.given:
            what = "An orbit's size gives its period" if reader.in_au else "K gives a planet's mass"
            raise self._question(what)
        return self.given if masses is None else np.nan_to_num(masses, nan=self.given)

    def on_the_map(self, period: Floats) -> Floats:
        """Where planets of each `period` [d] lie on the map.

        On a map in au, that is at the period of the same orbit around the typical star.
        """
        if not self.search.in_au or self.planets.in_au:
            return period
        masses = self._of_hosts(self.planets)
        if masses is None:
            return period
        return np.asarray(period * np.sqrt(np.nan_to_num(masses / self.typical, nan=1)))

    def cautions(self) -> list[str]:
        """How to read the periods, if the map is in au."""
        if not self.search.in_au:
            return []
        return [
            f"The map is in au, so each period here stands for an orbit's size: that of an orbit "
            f"around a star of {self.typical:.3g} M☉, for which 1 au is "
            f"{YEAR / self.typical**0.5:.4g} d."
        ]

    def doubt_days(self, mapped: Floats) -> None:
        """Ask whether an axis with no name, whose values are `mapped`, is in days or in au."""
        search = self.search
        if not (search.unit_is_assumed("period") and search.is_unnamed("period")):
            return
        period = self.planets.positive("period", blanks=True)
        on_map = [
            ((each >= mapped.min()) & (each <= mapped.max())).sum()
            for each in (period, (period / YEAR) ** (2 / 3))
        ]
        if mapped.min() < _SHORTEST_IN_DAYS or on_map[1] > on_map[0]:
            raise Question(
                f"Its {search.taken['period'].column} states no unit, and could be in days or in "
                "au: choose its unit.",
                "units",
                f"{search.file}:period=day",
            )

    def _of_hosts(self, reader: RoleReader) -> Floats | None:
        """By Kepler's third law, or from a column, or from the table of stars."""
        axes = [each for name in AXIS_NAMES for each in with_name(name, reader.headings)]
        if reader is self.planets and self.search.in_au and axes and not reader.in_au:
            with suppress(InputError):
                axis = reader.table.numbers(axes[0].name)
                years = reader.positive("period", blanks=True) / YEAR
                masses = np.where(axis > 0, axis, np.nan) ** 3 / years**2
                if ((masses > 0.01) & (masses < 30)).any():  # or else it is not in au
                    return np.asarray(masses)
        own = _own_masses(reader)
        if own is None and self.stars and (listed := _own_masses(self.stars)) is not None:
            match = host_rows(reader.table, self.stars.table)
            return None if match is None else np.where(match[2] < 0, np.nan, listed[match[2]])
        return own

    @staticmethod
    def _question(what: str) -> Question:
        return Question(
            f"{what} only with the star's mass: give the stars' typical mass in solar masses.",
            "star_mass",
            "1",
        )


def _own_masses(reader: RoleReader | None) -> Floats | None:
    """The stellar masses [solar] in a table. Beside planets, a bare "mass" is not the star's."""
    if reader is None:
        return None
    found = named_for("stars", "mass", reader.headings)
    if reader.file != "stars":
        found = [each for each in found if not named_for("planets", "mass", [each])]
    if not found:
        return None
    if reader.file != "stars":
        answers = Answers({"stars:mass": found[0].name})
        reader = RoleReader("stars", reader.title, reader.table, answers, reader.headings)
    return reader.positive("mass", blanks=True)
