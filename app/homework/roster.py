"""A course system's list of its students, which goes back to it with their marks."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from occurrence.errors import InputError

from ..text.own_text import one_line
from ..text.tables import as_text

LARGEST_ROSTER = 4_000_000
MOST_ROWS, MOST_COLUMNS = 5000, 2000
ENDINGS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_SEPARATORS = ",;\t:"  # Moodle offers all four
_POINTS = "Points Possible"
_FULL_MARK = 100  # the maximum of a new grade item in Moodle
_GRADE = re.compile(r"-?[\d.,]*")  # Moodle writes "-" for none
_HOW = "Export the grades from Moodle as a plain text file, or from Canvas as CSV."


@dataclass(frozen=True)
class Roster:
    """`rows` are all as long as `titles`. In Canvas's, the first few describe the columns."""

    file: str
    titles: list[str]
    rows: list[list[str]]
    separator: str

    @classmethod
    def read(cls, content: bytes, file: str) -> "Roster":
        file = one_line(file)[-100:]
        if len(content) > LARGEST_ROSTER:
            raise InputError(f"{file} is larger than the limit of {LARGEST_ROSTER // 10**6} MB.")
        if file.lower().endswith(ENDINGS[2:]):
            raise InputError(f"{file} is a spreadsheet, and a roster must be CSV. {_HOW}")
        try:
            text = content.decode("utf-8-sig").strip("\r\n")
        except UnicodeDecodeError:
            raise InputError(
                f"{file} is not text in UTF-8. Use the export as it came, or save it as CSV UTF-8."
            ) from None
        heading = re.sub(r'"[^"]*"', "", text.partition("\n")[0])
        separator = max(_SEPARATORS, key=heading.count)
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
        try:
            titles, *rows = [row for row in lines if any(row)] or [[]]
        except csv.Error as error:
            raise InputError(f"Line {lines.line_num} of {file} is not CSV ({error}).") from None
        if len(titles) < 2 or not rows or text.lstrip().startswith("{"):
            raise InputError(f"{file} is not a table of students. {_HOW}")
        if len(rows) > MOST_ROWS or len(titles) > MOST_COLUMNS:
            raise InputError(
                f"A roster can have up to {MOST_ROWS:,} rows and {MOST_COLUMNS:,} columns."
            )
        if long := next((row for row in rows if any(row[len(titles) :])), None):
            raise InputError(f"In {file}, the row of “{long[0][:60]}” has more cells than titles.")
        rows = [(row + [""] * len(titles))[: len(titles)] for row in rows]
        return cls(file, titles, rows, separator)

    @property
    def is_from_canvas(self) -> bool:
        return self.titles[0] in ("Student", "LastName") and {"ID", "Section"} <= {*self.titles}

    @cached_property
    def students(self) -> dict[int, list[str]]:
        """The rows that stand for students, by their places."""
        key = self.titles.index("ID") if self.is_from_canvas else None
        return {place: row for place, row in enumerate(self.rows) if key is None or row[key]}

    def filled(self, shares: Mapping[str, Mapping[int, float]]) -> str:
        """The roster with a column for each title, from the share that each row has earned.

        A column of that title is reused, and a row without a share keeps what it had there.
        """
        titles, rows = list(self.titles), [list(row) for row in self.rows]
        points = next((row for row in rows if row[0].strip() == _POINTS), None)
        if self.is_from_canvas and points is None:
            rows.append(points := [_POINTS] + [""] * (len(titles) - 1))
        # Canvas imports every column, so its other grades would overwrite any newer ones.
        kept = list(range(titles.index("Section") + 1 if self.is_from_canvas else len(titles)))
        for title, earned in shares.items():
            column = _column(title, titles, rows)
            full = _full_mark(points[column]) if points else _FULL_MARK
            if points:
                points[column] = f"{full:g}"
            for place, share in earned.items():
                rows[place][column] = f"{round(full * share, 2):g}"
            kept += [column] * (column not in kept)
        rows.sort(key=lambda row: row is not points)
        return self._text([[row[column] for column in kept] for row in (titles, *rows)])

    def _text(self, rows: Sequence[Sequence[str]]) -> str:
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows(
            [cell if _GRADE.fullmatch(cell) else as_text(cell) for cell in row] for row in rows
        )
        # Excel needs the mark, but Canvas would not know this one title with it.
        return "\N{BYTE ORDER MARK}" * (self.titles[0] != "LastName") + text.getvalue()


def _column(title: str, titles: list[str], rows: list[list[str]]) -> int:
    """The place of a column, added if need be. Canvas puts its own number after a title."""
    for place, each in enumerate(titles):
        if re.fullmatch(rf"{re.escape(title)}(?: \(\d+\))?", each):
            return place
    titles.append(title)
    for row in rows:
        row.append("")
    return len(titles) - 1


def _full_mark(cell: str) -> float:
    """Canvas's points for a column, which the teacher may have changed."""
    found = re.fullmatch(r"(\d[\d.,]{0,9}?)(?:[.,](\d\d?))?", cell.strip())
    return float(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}") if found else _FULL_MARK
