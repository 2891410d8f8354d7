"""The formats that describe their own columns: IPAC, ECSV, the journals' MRT, and VOTable."""

import io
import math
import re
from typing import Any
from xml.parsers import expat

from ..errors import InputError
from ..steps import Steps
from .guards import blaming_the_file
from .limits import CELLS_AT_A_TIME, check_size
from .table import Column, Table, unit_in_name

_TITLES = {
    "ipac": "an IPAC table",
    "ecsv": "an ECSV table",
    "mrt": "a machine-readable (CDS) table",
}
_LONGEST_HEAD = 10_000  # lines
_LONGEST_ARRAY, _MOST_CHARACTERS = 100_000, 200_000_000
_XML_AT_A_TIME = 2_000_000
_IPAC_TYPES = re.compile(r"(\|[ -]*(c|i|l|d|f|r)[a-z]*[ -]*)+\|\s*", re.IGNORECASE)


def columns_of(table: Any) -> list[Column]:
    """The columns of an astropy `table`."""
    units = (str(getattr(column, "unit", None) or "").strip("-") for column in table.itercols())
    return [
        Column.of(name, table[name], unit or unit_in_name(name))
        for name, unit in zip(table.colnames, units, strict=True)
    ]


def archive_format(lines: list[str]) -> tuple[str, int] | None:
    """astropy's name for the format of `lines` and the length of their header, or `None`."""
    head = lines[:_LONGEST_HEAD]
    if head[0].startswith("# %ECSV"):
        names = (index for index, line in enumerate(head) if line.strip() and line[0] != "#")
        return "ecsv", next(names, len(head)) + 1
    if any(line.lower().startswith("byte-by-byte description") for line in head):
        rules = [index for index, line in enumerate(head) if line.startswith(("------", "======"))]
        return "mrt", max(rules, default=0) + 1
    for index, line in enumerate(head):
        if line.strip() and line[0] != "\\":
            bars = [each.startswith("|") for each in head[index : index + 5]]
            count = [*bars, False].index(False)
            typed = count > 1 and _IPAC_TYPES.fullmatch(head[index + 1][:20_000])
            return ("ipac", index + min(count, 4)) if typed or count == 1 else None
    return None


def read_archive(lines: list[str], kind: str, start: int) -> Steps[Table]:
    """Read `lines` in the astropy format `kind`, whose rows begin at the index `start`."""
    head, rows = lines[:start], [line for line in lines[start:] if line.strip()]
    check_size(len(rows))
    longest = max(map(len, rows), default=1)
    size, batches = max(10 * CELLS_AT_A_TIME // max(longest, 30), 1), []
    if len(rows) * longest > _MOST_CHARACTERS:
        raise InputError("One row of the table is far longer than the others.")
    for first in range(0, len(rows) or 1, size):
        with blaming_the_file(_TITLES[kind]):
            from astropy.io import ascii

            batch = ascii.read(head + rows[first : first + size], format=kind, guess=False)
        batches.append(columns_of(batch))
        check_size(len(rows), len(batches[0]))
        yield first / (len(rows) or 1)
    return Table.of([Column.joined(parts) for parts in zip(*batches, strict=True)])


def read_votable(data: bytes) -> Steps[Table]:
    """Read the VOTable in `data`, after checking that it is safe to give to astropy."""
    parser, inspection = expat.ParserCreate(), _Inspection()
    parser.StartElementHandler, parser.EntityDeclHandler = inspection.element, inspection.entity
    with blaming_the_file("a VOTable"):
        from astropy.io import votable

        for first in range(0, len(data), _XML_AT_A_TIME):
            parser.Parse(data[first : first + _XML_AT_A_TIME])
            yield 0.3 * first / len(data)
        if inspection.tables != 1:
            raise InputError(f"The file holds {inspection.tables} VOTable tables; it needs one.")
        table = votable.parse_single_table(io.BytesIO(data), verify="ignore")
        check_size(len(table.array), len(table.fields))
        return Table.of(columns_of(table.to_table(use_names_over_ids=True)))


class _Inspection:
    """Refuses a VOTable for which astropy would open another file, or take too much memory."""

    def __init__(self) -> None:
        self.tables = self._rows = self._promised_rows = self._row_length = 0

    def element(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if name == "TD":
            return
        if name in ("FITS", "PARQUET") or (name == "STREAM" and "href" in attributes):
            raise InputError("This VOTable keeps its rows in another file; export them with it.")
        self._rows += name == "TR"
        if name == "TABLE":
            self.tables += 1
            self._promised_rows = int(attributes.get("nrows", 0))
        if name in ("FIELD", "PARAM"):
            self._row_length += math.prod(
                map(int, re.findall(r"\d+", attributes.get("arraysize", "")))
            )
        rows = max(self._rows, self._promised_rows)
        check_size(rows)
        if self._row_length > _LONGEST_ARRAY or rows * self._row_length > _MOST_CHARACTERS:
            raise InputError("The table's rows are too wide; keep the columns that you need.")

    def entity(self, *_: object) -> None:
        raise InputError("This XML file declares entities, which a VOTable does not need.")
