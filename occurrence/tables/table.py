"""A table as it was read, and the numbers in its columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Integers
from ..errors import InputError
from ..settings.numbers import readings
from .limits import check_size

TEXT = np.dtypes.StringDType()

BLANKS = ("", "-", "--", "---", "–", "—", "na", "n/a", "#n/a", "nan", "none", "null", "<na>")
_BRACKETED = re.compile(r"\s*(?:\(([^()]*)\)|\[(.*)\])\s*$")
_THOUSANDS = r"[+-]?[1-9]\d{0,2}(%s\d{3})+"


def name_key(name: str) -> str:
    """A column's `name` without its unit, case or punctuation: "P_orb (days)" gives "porb"."""
    return re.sub(r"[\W_]+", "", _BRACKETED.sub("", name[:200]).lower())


def unit_in_name(name: str) -> str:
    """The text in brackets at the end of a column's `name`, or "" if there is none."""
    found = _BRACKETED.search(name[:200])
    return (found[1] or found[2] or "").strip() if found else ""


def unnamed(count: int) -> list[str]:
    """What the `count` columns of a table with no header are called."""
    return [f"column {number}" for number in range(1, count + 1)]


@dataclass(frozen=True, eq=False)
class Column:
    """`values` are floats, with NaN for a blank, or else text. `unit` is as the file spells it."""

    name: str
    values: NDArray[Any]
    unit: str = ""

    @classmethod
    def of(cls, name: str, given: Any, unit: str = "") -> Self:
        """Make a column from an array, or from an astropy or pandas column.

        Args:
            name: The column's heading.
            given: Its values. Masked ones become blanks.
            unit: Its unit, as the source spells it.

        Returns:
            A numeric column if the values are numbers, and otherwise a column of text.
        """
        blank = np.asarray(given.isna() if hasattr(given, "isna") else getattr(given, "mask", 0))
        values = np.asarray(getattr(given, "unmasked", given))
        if values.ndim != 1:
            values, blank = np.full(len(values), "(an array)"), np.asarray(False)
        if values.dtype.kind == "f" and values.itemsize == 4:  # so that 0.1 stays 0.1
            values = values.astype(str).astype(float)
        if values.dtype.kind in "fiub":
            return cls(name, np.where(blank, np.nan, values.astype(float)), unit)
        if values.dtype.kind == "S":
            values = np.strings.decode(values, errors="replace")
        if values.dtype.kind not in "UOT":
            values = values.astype(str)
        return cls(name, np.strings.strip(np.where(blank, "", values.astype(TEXT))), unit)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """Concatenate the `parts` of one column. The result is text unless all are numeric."""
        numeric = all(part.is_numeric for part in parts)
        values = np.concatenate([part.values if numeric else part.texts for part in parts])
        return replace(parts[0], values=values)

    @property
    def is_numeric(self) -> bool:
        """Whether the values are floats, and not text."""
        return self.values.dtype.kind == "f"

    @property
    def texts(self) -> NDArray[Any]:
        """The values as text, with "" for a blank."""
        if not self.is_numeric:
            return self.values
        whole = np.isfinite(self.values) & (abs(self.values) < 1e15)
        whole[whole] = self.values[whole] % 1 == 0
        texts = np.where(np.isnan(self.values), "", self.values.astype(TEXT))
        texts[whole] = self.values[whole].astype(np.int64).astype(TEXT)
        return texts

    @property
    def has_percent_signs(self) -> bool:
        """Whether any value ends with a percent sign."""
        return not self.is_numeric and bool(np.strings.endswith(self.values, "%").any())


@dataclass(frozen=True, eq=False)
class Table:
    """A table as it was read from a file.

    Attributes:
        columns: Its columns, in order.
        places: The number of each row, for error messages.
        excess: Positive for a row with more cells than the header, and negative for one with too
            few to tell which are missing. Such a row is refused when numbers are asked for.
        by_line: Whether `places` counts the file's lines, and not the table's rows.
        files: The names of the files that were joined to make it, if there were several.
        origins: Then, the index in `files` of each row's file.
    """

    columns: tuple[Column, ...]
    places: Integers
    excess: Integers
    by_line: bool = False
    files: tuple[str, ...] = ()
    origins: Integers | None = None

    @classmethod
    def of(cls, columns: Sequence[Column]) -> Self:
        """A table of `columns`, which must be equally long."""
        rows = len(columns[0].values) if columns else 0
        if any(len(column.values) != rows for column in columns):
            raise InputError("The columns are not all equally long.")
        return cls(tuple(columns), np.arange(1, rows + 1), np.zeros(rows, dtype=np.intp))

    @classmethod
    def joined(cls, tables: Sequence[Self], files: Sequence[str]) -> Self:
        """The rows of all the `tables`, which came from `files`, in the columns that they share."""
        shared = [each.name for each in tables[0].columns]
        for table, file in zip(tables, files, strict=True):
            names = {each.name for each in table.columns}
            shared = [name for name in shared if name in names]
            if len(shared) < min(3, len(tables[0].columns)):
                raise InputError(f"{file} does not have the columns of {files[0]}.")
        check_size(sum(map(len, tables)), len(shared))
        columns = []
        for name in shared:
            parts = [table.column(name) for table in tables]
            for part, file in zip(parts, files, strict=True):
                if part.unit != parts[0].unit:
                    raise InputError(f"{file} and {files[0]} give column {name} different units.")
            columns.append(Column.joined(parts))
        return cls(
            tuple(columns),
            np.concatenate([table.places for table in tables]),
            np.concatenate([table.excess for table in tables]),
            all(table.by_line for table in tables),
            tuple(files),
            np.repeat(np.arange(len(tables)), [len(table) for table in tables]),
        )

    def __len__(self) -> int:
        return len(self.places)

    def place(self, row: int) -> str:
        """Where the index `row` is in the source, such as "Line 12", for an error message."""
        file = "" if self.origins is None else f" of {self.files[self.origins[row]]}"
        return f"{'Line' if self.by_line else 'Row'} {self.places[row]}{file}"

    def take(self, rows: Bools) -> Self:
        """A table of only the `rows` that are marked true."""
        columns = tuple(replace(each, values=each.values[rows]) for each in self.columns)
        places, excess = self.places[rows], self.excess[rows]
        origins = None if self.origins is None else self.origins[rows]
        return replace(self, columns=columns, places=places, excess=excess, origins=origins)

    def column(self, name: str) -> Column:
        """The column called `name`, or an `InputError` unless there is exactly one."""
        found = [column for column in self.columns if column.name == name]
        if not found:
            raise InputError(f"The file has no column called {name}.")
        if len(found) > 1:
            raise InputError(f"The file has two columns called {name}; keep one.")
        return found[0]

    def numbers(self, name: str) -> Floats:
        """The numbers in the column `name`, with NaN for a blank. "5%" is read as 0.05."""
        self.check_shape()
        column = self.column(name)
        numbers: Floats = column.values if column.is_numeric else self._from_text(column)
        self.refuse(np.isinf(numbers), name, "is not a number")
        return numbers

    def refuse(self, bad: Bools, name: str, complaint: str) -> None:
        """Raise an `InputError` with `complaint` about the first `bad` cell of column `name`."""
        if bad.any():
            row = int(bad.argmax())
            column = self.column(name)
            text = replace(column, values=column.values[row : row + 1]).texts[0]
            cell = f"“{text[:60]}”" if text else "a blank"
            raise InputError(f"{self.place(row)}, column {name}: {cell} {complaint}.")

    def check_shape(self) -> None:
        """Refuse a row whose cells cannot be matched to the columns."""
        for row in np.flatnonzero(self.excess)[:1].tolist():
            if self.excess[row] > 0:
                raise InputError(
                    f"{self.place(row)} has more cells than the header; if its numbers have "
                    "decimal commas, separate the columns with semicolons."
                )
            raise InputError(
                f"{self.place(row)} has fewer cells than the header, and spaces do not show which "
                "are missing; write NaN in each empty cell."
            )

    def _from_text(self, column: Column) -> Floats:
        texts = np.strings.lstrip(column.values, "'")
        short = np.flatnonzero(np.strings.str_len(texts) < 5)
        texts[short[np.isin(np.strings.lower(texts[short]).astype("U4"), BLANKS)]] = "nan"
        scale = np.where(np.strings.endswith(texts, "%"), 100, 1)
        texts = np.strings.rstrip(texts, "% \xa0\u202f")
        commas, points = (np.strings.find(texts, mark) >= 0 for mark in ",.")
        # One cell such as 0,25 or 12.5 shows which mark is the decimal one in the whole column.
        comma, point = (
            any(not re.fullmatch(_THOUSANDS % re.escape(mark), text) for text in texts[marked])
            for mark, marked in ((",", commas & ~points), (".", points & ~commas))
        )
        if not (commas.any() and (points.any() or not comma)):
            try:
                return np.asarray(np.strings.replace(texts, ",", ".").astype(float) / scale)
            except ValueError:
                pass
        decimal = "," if comma and not point else "." if point and not comma else ""
        if not commas.any():
            decimal = "."
        numbers = np.empty(len(texts))
        for row, text in enumerate(texts.tolist()):
            try:
                numbers[row] = _number(text, decimal)
            except InputError as error:
                self.refuse(np.arange(len(texts)) == row, column.name, str(error))
        return np.asarray(numbers / scale)


def _number(text: str, decimal: str) -> float:
    """`decimal` is the column's decimal mark, if its cells agree on one."""
    if text == "nan":
        return np.nan
    if re.fullmatch(_THOUSANDS % r"\." + r",\d+", text):
        text = text.replace(".", "").replace(",", ".")
        return float(text)
    try:
        possible = readings(text)
    except InputError:
        raise InputError("is not a number") from None
    if len(possible) == 1:
        return possible[0]
    small, large = sorted(possible, key=abs)
    if not decimal:
        raise InputError(
            f"could mean {small:g} or {large:g}; save the numbers with decimal points and "
            "without thousands separators"
        )
    return small if decimal in text else large
