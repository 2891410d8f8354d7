"""From what the user gave for one of the survey's tables, to a `Table`."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError
from ..steps import Steps, between
from ..tables import LARGEST_FILE, MOST_ROWS, Table, reading, table_of
from ..tables.limits import check_size
from .grids import one_row_a_cell
from .roles import KNOWN_NAMES
from .values import about

MOST_FILES = 5000

_TOTALS = ("total", "totals", "sum", "mean", "average")


class NamedFile(NamedTuple):
    """An upload: its path or its content, the `name` that errors call it by, and its bytes.

    It may be several files end to end, whose names and sizes are its `parts`.
    """

    source: str | bytes
    name: str
    size: int
    parts: tuple[tuple[str, int], ...] = ()


def title_of(file: str, given: Any) -> str:
    """What messages call `given`, which is the table for `file`."""
    if isinstance(given, NamedFile):
        return given.name
    if isinstance(given, list | tuple) and given:
        others = len(given) - 1
        return title_of(file, given[0]) + f" and {others:,} more" * bool(others)
    return str(given)[-200:] if isinstance(given, str | os.PathLike) else f"The {file} table"


def table_for(file: str, given: Any, known: frozenset[str] = KNOWN_NAMES) -> Steps[Table]:
    """Read `given` as the table for `file`. `known` is as for `read_table`.

    Injections may be a list of tables or files, which are joined.
    """
    with about(title_of(file, given)):
        parts = list(_parts(given))
        if not 0 < len(parts) <= (MOST_FILES if file == "injections" else 1):
            raise InputError(f"Give one table, or for injections up to {MOST_FILES:,}.")
    tables: list[Table] = []
    titles = [title_of(file, part) for part in parts]
    for index, (part, title) in enumerate(zip(parts, titles, strict=True)):
        with about(title):
            steps = _read(part, known, file)
            table = yield from between(index / len(parts), (index + 1) / len(parts), steps)
            _refuse_totals(table)
            tables.append(one_row_a_cell(table) if file == "completeness" else table)
            check_size(min(sum(map(len, tables)), MOST_ROWS + 1))
    if len(tables) == 1:
        return tables[0]
    _refuse_copies(tables, titles)
    return Table.joined(tables, titles)


def _parts(given: Any) -> Iterator[Any]:
    if not isinstance(given, NamedFile):
        yield from given if isinstance(given, list | tuple) else [given]
    elif not given.parts:
        yield given
    else:
        content, start = _content(given.source), 0
        for name, size in given.parts:
            yield NamedFile(content[start : start + size], name, size)
            start += size


def _read(given: Any, known: frozenset[str], file: str) -> Steps[Table]:
    source = given.source if isinstance(given, NamedFile) else given
    if not isinstance(source, bytes | str | os.PathLike):
        return table_of(source)
    return (yield from reading(_content(source), known, file))


def _content(source: bytes | str | os.PathLike[str]) -> bytes:
    if isinstance(source, bytes):
        return source
    try:
        with Path(source).expanduser().open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"{getattr(error, 'strerror', 'This is not a valid path')}.") from None


def _refuse_totals(table: Table) -> None:
    """A spreadsheet's last row of sums or means would pass for one more planet or star."""
    for column in table.columns[:1]:
        if len(table) and str(column.values[-1]).lower().rstrip(":") in _TOTALS:
            raise InputError(f"{table.place(-1)} sums up the other rows; remove it.")


def _refuse_copies(tables: list[Table], titles: list[str]) -> None:
    """A file that is given twice would count twice. Copies under other names may be two stars'."""
    seen = set()
    for table, title in zip(tables, titles, strict=True):
        numbers = b"".join(each.values.tobytes() for each in table.columns if each.is_numeric)
        if (mark := (title, hash(numbers))) in seen:
            raise InputError(f"{title} is given twice.")
        seen.add(mark)
