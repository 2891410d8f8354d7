"""The checked values of one file's columns, in days, Earth or solar units, and fractions."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from ..arrays import Bools, Floats
from ..errors import InputError
from ..tables import Table, name_key
from ..tables.units import UNITS, spelled_unit, unit_size
from .roles import (
    KINDS,
    Answers,
    Heading,
    Question,
    is_false_positive_probability,
    other_edge,
    stated_unit,
    usual_unit,
)
from .survey import Taken

JUPITER = {"radius": "jupiterRad", "mass": "jupiterMass"}

_FLAGS = {
    True: ("1", "1.0", "true", "t", "yes", "y", "recovered", "detected", "found"),
    False: ("0", "0.0", "false", "f", "no", "n", "missed", "not recovered", "not detected"),
}
_ROUNDING = 1e-6


class RoleReader:
    """Reads the columns of one `file` by role, and records each column and unit in `taken`.

    Args:
        title: What messages call the file.
        table: Its contents.
        answers: The columns and units that the user has chosen.
    """

    def __init__(self, file: str, title: str, table: Table, answers: Answers) -> None:
        self.file, self.title, self.table, self._answers = file, title, table, answers
        self.headings = [Heading(column.name, column.unit) for column in table.columns]
        self.taken: dict[str, Taken] = {}

    def positive(self, role: str, *, blanks: bool = False) -> Floats:
        """The period, radius or mass that `role` names. With `blanks`, NaN is allowed."""
        heading = self._heading(role)
        assert heading
        if name_key(heading.name).startswith("log"):
            raise InputError(f"{heading.name} seems to be a logarithm; give the {role} itself.")
        if self.file == "completeness" and (twin := other_edge(heading, self.headings)):
            raise InputError(
                f"{heading.name} and {twin.name} seem to be the edges of bins, and either would "
                f"shift the map by half a bin; add a column with the {role} at each bin's centre."
            )
        usual = usual_unit(self.file, role)
        values = self.table.numbers(heading.name)
        bad = (values <= 0) | (np.isnan(values) & (not blanks))
        self.table.refuse(bad, heading.name, f"is not a {role}, which must be a positive number")
        return np.minimum(values, 1e100) * self._unit(role, heading, usual) / UNITS[usual].size

    def share(self, role: str, *, blanks: bool = False) -> Floats:
        """The completeness or probability that `role` names. With `blanks`, NaN is allowed.

        If the file has no column of probabilities, each is 1.
        """
        heading = self._heading(role)
        if heading is None:
            return np.ones(len(self.table))
        if role == "probability" and is_false_positive_probability(heading):
            raise InputError(
                f"{heading.name} seems to be the chance of a false positive; add a column with "
                "the chance of a planet, which is 1 minus that."
            )
        values = self.table.numbers(heading.name)
        if self.table.column(heading.name).has_percent_signs:
            self.taken[role] = Taken(self.file, role, heading.name, "percent", "file")
        else:
            values = values * self._unit(role, heading, "fraction")
        highest = np.fmax.reduce(values, initial=0)
        if 1 + _ROUNDING < highest <= 100 + _ROUNDING and self.taken[role].basis == "default":
            answer = ("percent",) if role == "completeness" else ("units", f"{role}=percent")
            raise Question(
                f"The {role} in column {heading.name} reaches {highest:.4g}, so it is not "
                "a fraction: if it is in percent, say so.",
                *answer,
            )
        bad = (values < 0) | (values > 1 + _ROUNDING) | (np.isnan(values) & (not blanks))
        self.table.refuse(bad, heading.name, f"is not a {role}, which lies from 0 to 1, or to 100%")
        return np.asarray(np.minimum(values, 1))

    def flags(self, role: str) -> Bools:
        """The true or false values in the column for `role`."""
        heading = self._heading(role)
        assert heading
        column = self.table.column(heading.name)
        if column.is_numeric:
            yes, no = column.values == 1, column.values == 0
        else:
            words = np.strings.lower(column.values)
            yes, no = (np.any([words == word for word in _FLAGS[f]], axis=0) for f in _FLAGS)
        self.table.refuse(~(yes | no), heading.name, "is neither 1 nor 0, nor true or false")
        self.taken[role] = Taken(self.file, role, heading.name, "", "file")
        return np.asarray(yes)

    def unit_is_assumed(self, role: str) -> bool:
        """Whether the unit for `role` is only the default, stated by neither file nor user."""
        return self.taken[role].basis == "default"

    def earth_or_jupiter(self, role: str) -> Question:
        """The question of whether the column for `role` is in Earth or Jupiter units."""
        earth, jupiter = UNITS[usual_unit(self.file, role)], UNITS[JUPITER[role]]
        return Question(
            f"Column {self.taken[role].column} states no unit, and its values could be "
            f"{earth.label} or {jupiter.label}: choose its unit.",
            "units",
            f"{self.file}:{role}=earth",
        )

    def _heading(self, role: str) -> Heading | None:
        heading = self._answers.column(self.file, role, self.headings)
        for other in self.taken.values():
            if heading and other.column == heading.name and other.role != role:
                raise InputError(f"{heading.name} cannot be both the {other.role} and the {role}.")
        return heading

    def _unit(self, role: str, heading: Heading, usual: str) -> float:
        """Its size. A unit for all files gives way to a file's own; one for this file does not."""
        chosen, stated = self._answers.unit(self.file, role), stated_unit(self.file, role, heading)
        if stated and f"{self.file}:{role}" not in self._answers.units:
            chosen = ""
        text = chosen or stated or usual
        size = unit_size(text, KINDS[role])
        if size is None:
            raise Question(
                f"“{text[:60]}” is not known as a unit of {role}: choose the unit of column "
                f"{heading.name}.",
                "units",
                f"{self.file}:{role}={usual}",
            )
        known = spelled_unit(text, KINDS[role])
        basis = "chosen" if chosen else "file" if stated else "default"
        self.taken[role] = Taken(
            self.file, role, heading.name, UNITS[known].label if known else text[:60], basis
        )
        return size


@contextmanager
def about(title: str) -> Iterator[None]:
    """A context in which every `InputError` is prefixed with the file's `title`."""
    try:
        yield
    except Question as error:
        raise Question(f"{title}: {error.sentence}", error.keyword, error.example) from None
    except InputError as error:
        raise InputError(f"{title}: {error}") from None
