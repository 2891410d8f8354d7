"""Finding the header and the separator of a text table, among titles and comments."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..errors import InputError
from .table import name_key, unit_in_name, unnamed
from .units import spelled_unit

_SEPARATORS = ",;\t| "
_MOST_LINES, _MOST_UNCOMMENTED = 5000, 60
_LONGEST_LINE = 40_000
_NUMBER = re.compile(r"[+-]?[\d.,]*\d(e[+-]?\d+)?\s*%?", re.IGNORECASE)
_RULE = re.compile(r"[-=\s,;|:]*-[-=\s,;|:]*")
_ERROR_CELL = re.compile(r'"?#(N/A|NV|[A-Z/0]{3,8}[!?]|#{3,})"?[,;\t]\D{0,40}\d')  # such as #DIV/0!
_ARCHIVE_UNIT = re.compile(r"# COLUMN (\w+):.*\[(.+)\]")


class Layout(NamedTuple):
    """The rows begin at the index `start` among the file's lines."""

    separator: str
    header: str
    names: list[str]
    units: list[str]
    start: int
    lacks_corner: bool = False


def is_comment(line: str) -> bool:
    """Whether `line` is a comment, even if a spreadsheet has put quotes around it."""
    return line.lstrip('" ').startswith("#") and not _ERROR_CELL.match(line)


def is_empty(line: str) -> bool:
    """Whether `line` holds only separators and quotes, Excel's "sep=," or a Markdown fence."""
    return not line.strip(' \t,;|"') or line.startswith(("sep=", "```"))


def split(line: str, separator: str) -> list[str]:
    """The cells of `line` between each `separator`, without outer spaces."""
    line = line[:_LONGEST_LINE]
    if separator == " ":
        line = line.replace("\t", " ").strip()
    return [
        cell.strip()
        for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    ]


def find_layout(lines: Sequence[str], known: Collection[str]) -> Layout:
    """Find the header and the separator of the table in `lines`.

    The header is the line with the most names whose `name_key` is in `known`, or failing that the
    line with the most names. If every line holds a number, there is no header.
    """
    top, rows = [], []
    for index, line in enumerate(lines[:_MOST_LINES]):
        if not is_empty(line) and not _RULE.fullmatch(line):
            top.append(index)
            rows += [] if is_comment(line) else [line]
            if len(rows) == _MOST_UNCOMMENTED:
                break
    if not rows:
        raise InputError("The file is empty, or holds only comments.")
    candidates = []
    for separator in _SEPARATORS:
        widths = Counter(len(split(row, separator)) for row in rows[::-1][:20])
        usual = widths.most_common(1)[0][0]
        for index, following in zip(top, [*top[1:], top[-1]], strict=True):
            comment = is_comment(lines[index])
            if comment and is_comment(lines[following]):
                continue
            names = _names(lines[index], separator)
            if (comment or separator == " ") and not len(names) == usual > 1:
                continue  # a sentence that mentions a column is no header
            familiar = len({name_key(name) for name in names}.intersection(known))
            if (familiar < 2 and any(map(_NUMBER.fullmatch, names))) or len(names) == 1 < usual:
                continue
            if len(names) == 1 and all(map(_NUMBER.fullmatch, names[0].split())):
                continue  # a row of numbers that this separator does not split
            fits = len(names) >= usual > 1
            filled = sum(map(bool, names)) if usual > 1 else 1
            rank = (familiar, fits, separator != " ", filled, not comment, -index)
            candidates.append((rank, index, separator, usual))
    # Rows that some separator splits are not one column of text.
    wide = [each for each in candidates if each[3] > 1 or each[0][0] > 1]
    has_cells = all(len(split(row, sep)) > 1 for row in rows[-1:] for sep in _likely(row))
    if not (wide or (candidates and not has_cells)):
        return _without_header(lines, top, rows)
    _, index, separator, _ = max(wide or candidates)
    return _with_units(lines, index, separator)


def _without_header(lines: Sequence[str], top: list[int], rows: list[str]) -> Layout:
    """The separator is the one that makes the most of the last `rows` into numbers."""

    def numbers(separator: str) -> float:
        cells = [cell for row in rows[-20:] for cell in split(row, separator) if cell]
        return sum(bool(_NUMBER.fullmatch(cell)) for cell in cells) / len(cells)

    separator = max(_SEPARATORS, key=numbers)
    width = Counter(len(split(row, separator)) for row in rows[::-1][:20]).most_common(1)[0][0]
    for start in top:
        cells = [] if is_comment(lines[start]) else split(lines[start], separator)
        count = sum(bool(_NUMBER.fullmatch(cell)) for cell in cells)
        if count == len(cells) == width - 1 > 1:  # the top row of a matrix, with nothing before it
            return Layout(separator, "", unnamed(width), [""] * width, start, lacks_corner=True)
        if count and len(cells) >= width:
            return Layout(separator, "", unnamed(width), [""] * width, start)
    raise InputError("The file has neither a header that names its columns, nor rows of numbers.")


def _likely(row: str) -> str:
    return next((separator for separator in _SEPARATORS[:-1] if separator in row), ",")


def _names(line: str, separator: str) -> list[str]:
    names = split(line.lstrip("# "), separator)
    if separator != " ":
        return names
    joined: list[str] = []
    for name in names:  # "period (days)" is one name
        if joined and name.startswith(("(", "[")):
            joined[-1] += f" {name}"
        else:
            joined.append(name)
    return joined


def _with_units(lines: Sequence[str], index: int, separator: str) -> Layout:
    """Units may stand in the names, in the NASA archive's comments, or in a row of their own."""
    names = _names(lines[index], separator)
    noted = {found[1]: found[2] for line in lines[:index] if (found := _ARCHIVE_UNIT.match(line))}
    units = [unit_in_name(name) or noted.get(name, "") for name in names]
    start = index + 1
    below, further = [*lines[start : start + 2], "", ""][:2]
    cells = [] if is_comment(below) else split(below, separator)
    if (
        _RULE.fullmatch(further)
        and further.count("-") > 2
        and not any(map(_NUMBER.fullmatch, cells))
    ):
        start += 2  # as VizieR writes it
    else:
        cells = [cell.strip("()[]") for cell in cells]
        if not any(map(spelled_unit, cells)) or any(map(_NUMBER.fullmatch, cells)):
            cells = []
        start += bool(cells or _RULE.fullmatch(below))
    if separator == " " and 0 < len(cells) < len(names):
        raise InputError("The row of units has gaps, so separate the columns with commas or tabs.")
    for position, cell in enumerate(cells[: len(names)]):
        units[position] = cell.strip("-") or units[position]
    titles = [name[:100] or other for name, other in zip(names, unnamed(len(names)), strict=True)]
    return Layout(separator, lines[index], titles, units, start)
