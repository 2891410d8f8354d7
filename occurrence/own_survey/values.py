"""The checked values of one file's columns, in days, Earth or solar units, and fractions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import numpy as np

from ..arrays import Bools, Floats
from ..constants import EARTH_AMPLITUDE, YEAR
from ..errors import InputError
from ..tables import Table, name_key
from ..tables.ranges import ranges_in
from ..tables.table import BLANKS
from ..tables.units import UNITS, spelled_unit, unit_size
from .roles import (
    KINDS,
    Answers,
    Heading,
    Question,
    has_usual_unit,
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
_STANDS_FOR = {"period": "orbit", "mass": "speed"}  # kinds of unit that need the star's mass


class RoleReader:
    """Reads the columns of one `file` by role, and records each column and unit in `taken`.

    Args:
        title: What messages call the file.
        table: Its contents.
        answers: The columns and units that the user has chosen.
        headings: Those of the table, with any roles that their values show.
    """

    star_mass: Callable[["RoleReader"], Floats | float]
    """Gives the mass [solar] of each row's star. It is called only for a column in au or m/s."""

    def __init__(
        self, file: str, title: str, table: Table, answers: Answers, headings: Sequence[Heading]
    ) -> None:
        self.file, self.title, self.table, self._answers = file, title, table, answers
        self.headings = headings
        self.taken: dict[str, Taken] = {}

    def positive(self, role: str, *, blanks: bool = False) -> Floats:
        """The period, radius or mass that `role` names. With `blanks`, NaN is allowed."""
        heading = self._heading(role)
        assert heading
        if name_key(heading.name).startswith("log"):
            raise InputError(f"{heading.name} seems to be a logarithm; give the {role} itself.")
        values = self.table.numbers(heading.name)
        bad = (values <= 0) | (np.isnan(values) & (not blanks))
        self.table.refuse(bad, heading.name, f"is not a {role}, which must be a positive number")
        return self._converted(role, heading, values)

    def blanks(self, role: str) -> Bools:
        """Which cells of the column for `role` are blank."""
        heading = self._heading(role)
        assert heading
        return np.isin(np.strings.lower(self.table.column(heading.name).texts), BLANKS)

    def bins(self, role: str) -> Floats | None:
        """The lower and upper edges of the bins of `role` as two rows, or `None` for points."""
        heading = self._heading(role)
        assert heading
        twin = other_edge(heading, self.headings)
        if twin:
            ends = np.array([self.table.numbers(each.name) for each in (heading, twin)])
        elif (ranges := ranges_in(self.table.column(heading.name))) is not None:
            ends = ranges
        else:
            return None
        if name_key(heading.name).startswith("log"):
            raise InputError(f"{heading.name} seems to be a logarithm; give the {role} itself.")
        ends = np.sort(ends, axis=0)
        self.table.refuse(~(ends[0] < ends[1]), heading.name, "does not give a bin two edges")
        converted = self._converted(role, heading, np.maximum(ends, 0))
        if twin:
            self.taken[role] = self.taken[role]._replace(column=f"{heading.name} to {twin.name}")
        return np.where(np.isinf(ends), np.inf, converted)

    @property
    def in_au(self) -> bool:
        """Whether the column for the period holds semi-major axes."""
        with suppress(InputError):
            heading = self._answers.column(self.file, "period", self.headings)
            return bool(heading and spelled_unit(self._unit_text("period", heading)[0], "orbit"))
        return False

    def is_unnamed(self, role: str) -> bool:
        """Whether only its values show that a column holds `role`."""
        heading = self._answers.column(self.file, role, self.headings)
        return bool(heading and heading.role and heading.name.lower()[0] != role[0])

    def share(self, role: str, *, blanks: bool = False) -> Floats:
        """The completeness or probability that `role` names. With `blanks`, NaN is allowed.

        If the file has no column of probabilities, each is 1.
        """
        heading = self._heading(role)
        if heading is None:
            return np.ones(len(self.table))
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
        if role == "probability":
            remedy = "fill it in, or go without this column by choosing none as the probability"
            self.table.refuse(np.isnan(values), heading.name, f"is not a probability; {remedy}")
        bad = (values < 0) | (values > 1 + _ROUNDING) | (np.isnan(values) & (not blanks))
        self.table.refuse(bad, heading.name, f"is not a {role}, which lies from 0 to 1, or to 100%")
        if role == "probability" and is_false_positive_probability(heading):
            self.taken[role] = self.taken[role]._replace(column=f"1 − {heading.name}")
            return np.asarray(np.maximum(1 - values, 0))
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

    def refuse(self, bad: Bools, role: str, complaint: str) -> None:
        """Raise an `InputError` with `complaint` about the first `bad` cell for `role`."""
        if heading := self._answers.column(self.file, role, self.headings):
            self.table.refuse(bad, heading.name, complaint)

    def unit_is_assumed(self, role: str) -> bool:
        """Whether the unit for `role` is only the default, stated by neither file nor user."""
        return self.taken[role].basis == "default"

    def earth_or_jupiter(self, role: str) -> Question:
        """The question of whether the column for `role` is in Earth or Jupiter units."""
        earth, jupiter = UNITS[usual_unit(self.file, role)], UNITS[JUPITER[role]]
        return Question(
            f"The {role} (“{self.taken[role].column}”) has no unit, and its values could be "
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

    def _converted(self, role: str, heading: Heading, values: Floats) -> Floats:
        usual = usual_unit(self.file, role)
        values = np.minimum(values, 1e100) * self._unit(role, heading, usual) / UNITS[usual].size
        if self.taken[role].unit == "au":
            return np.asarray(YEAR * np.sqrt(values**3 / self.star_mass(self)))
        if self.taken[role].unit == "m/s":
            has_shape = any(each.name == "inj_e" for each in self.headings)
            eccentricity = self.table.numbers("inj_e") if has_shape else np.zeros(len(values))
            bad = ~((eccentricity >= 0) & (eccentricity < 1))
            self.table.refuse(bad, "inj_e", "is not an eccentricity")
            scale = np.cbrt(self.positive("period", blanks=True) / YEAR * self.star_mass(self) ** 2)
            return np.asarray(values / EARTH_AMPLITUDE * scale * np.sqrt(1 - eccentricity**2))
        return values

    def _unit_text(self, role: str, heading: Heading) -> tuple[str, str]:
        """The unit, or "" for the usual one, and its basis as in `Taken`.

        A unit that was chosen for all files gives way to a file's own; one for this file does not.
        """
        chosen, stated = self._answers.unit(self.file, role), stated_unit(self.file, role, heading)
        if chosen and (not stated or f"{self.file}:{role}" in self._answers.units):
            return chosen, "chosen"
        return stated, "file" if stated else "name" if has_usual_unit(heading) else "default"

    def _unit(self, role: str, heading: Heading, usual: str) -> float:
        """Its size. The unit is recorded in `taken`."""
        text, basis = self._unit_text(role, heading)
        text, kind = text or usual, KINDS[role]
        if self.file != "stars" and role in _STANDS_FOR and spelled_unit(text, _STANDS_FOR[role]):
            kind = _STANDS_FOR[role]
        size = unit_size(text, kind)
        if size is None:
            raise Question(
                f"“{text[:60]}” is not known as a unit of {role}: choose the unit of column "
                f"{heading.name}.",
                "units",
                f"{self.file}:{role}={usual}",
            )
        known = spelled_unit(text, kind)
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
