"""From a file's bytes, or a table in memory, to a `Table`."""

import codecs
import io
import re
import warnings
import zipfile
from collections.abc import Collection, Mapping
from typing import Any

from ..errors import InputError
from ..steps import Steps, finish
from .archives import archive_format, columns_of, read_archive, read_votable
from .arrays import read_fits, read_numpy
from .delimited import read_delimited
from .guards import blaming_the_file
from .limits import LARGEST_FILE, LARGEST_UNPACKED, MOST_ROWS, check_size
from .table import Column, Table, unit_in_name
from .workbook import read_workbook

_OTHER_KINDS = {
    (b"\xd0\xcf\x11\xe0",): "an old or a locked Excel workbook; save the table as xlsx or CSV",
    (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ"): "a compressed file; unpack it first",
}
_CONTROLS = re.compile("[\x0b\x0c\x1a\x1c-\x1e]")


def read_table(data: bytes, known: Collection[str] = ()) -> Table:
    """Read text with any usual separator, xlsx, npz, FITS, IPAC, VOTable, VizieR, MRT or ECSV.

    Args:
        data: The content of the file.
        known: The `name_key` of each column that may be present, to tell a header row from a title.

    Returns:
        The table, with its columns' units as the file spells them.
    """
    return finish(reading(data, known))


def reading(data: bytes, known: Collection[str] = (), part: str = "") -> Steps[Table]:
    """`read_table` for `data` and `known`, as a generator that yields the fraction done.

    Among several sheets or FITS tables, the one whose `name_key` is `part` is read.
    """
    steps = _steps(data, known, part)
    while True:
        with warnings.catch_warnings(action="ignore"):  # astropy's, about harmless departures
            try:
                share = next(steps)
            except StopIteration as end:
                table: Table = end.value
                return table
        yield share


def table_of(given: Any) -> Table:
    """Convert `given`, which is an astropy table, a pandas DataFrame or a dictionary of columns."""
    if hasattr(given, "colnames"):
        columns = columns_of(given)
    elif isinstance(given, Mapping) or hasattr(given, "iloc"):
        columns = [
            Column.of(str(name), values, _unit_of(values) or unit_in_name(str(name)))
            for name, values in given.items()
        ]
    else:
        raise InputError(
            f"Expected a path, an astropy table or a DataFrame, not {type(given).__name__}."
        )
    table = Table.of(columns)
    check_size(len(table), len(columns))
    return table


def _unit_of(values: Any) -> str:
    if hasattr(values, "iloc"):  # in pandas, `unit` would be a label
        return ""
    return str(getattr(values, "unit", None) or getattr(values, "units", None) or "")


def _zipped(data: bytes, known: Collection[str], part: str) -> Steps[Table]:
    with blaming_the_file("a workbook or a zip file"), zipfile.ZipFile(io.BytesIO(data)) as archive:
        names, size = archive.namelist(), sum(each.file_size for each in archive.infolist())
    if size > LARGEST_UNPACKED:
        raise InputError(f"The file unpacks to over the limit of {LARGEST_UNPACKED // 10**6} MB.")
    if "xl/workbook.xml" in names:
        return (yield from read_workbook(data, known, part))
    if all(name.endswith(".npy") for name in names):
        return read_numpy(data)
    raise InputError("This is a zip file, but neither xlsx nor npz; unpack it, or save it as CSV.")


def _steps(data: bytes, known: Collection[str], part: str) -> Steps[Table]:
    if len(data) > LARGEST_FILE:
        raise InputError(f"The file is larger than the limit of {LARGEST_FILE // 10**6} MB.")
    for signatures, advice in _OTHER_KINDS.items():
        if data.startswith(signatures):
            raise InputError(f"This is {advice}.")
    if data.startswith(b"PK\x03\x04"):
        return (yield from _zipped(data, known, part))
    if data.startswith(b"\x93NUMPY"):
        return read_numpy(data)
    if data.startswith(b"SIMPLE  ="):
        return read_fits(data, part)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # Excel's "Unicode text"
    text = data.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    if "\0" in text:
        raise InputError("This is not a text file in UTF-8; save the table as CSV.")
    if re.match(r"\s*<(\?xml|!|(\w+:)?VOTABLE|html)", text, re.IGNORECASE):
        if "VOTABLE" not in text[:10_000]:
            raise InputError("This is a web page or an XML file, but no VOTable.")
        del text
        return (yield from read_votable(data.removeprefix(codecs.BOM_UTF8).lstrip()))
    text = _CONTROLS.sub(" ", re.sub("\r+\n?", "\n", text))
    if text.count("\n") > 3 * MOST_ROWS:  # which allows for empty rows
        check_size(MOST_ROWS + 1)
    lines = text.split("\n")
    del text
    if archive := archive_format(lines):
        return (yield from read_archive(lines, *archive))
    return (yield from read_delimited(lines, known))
