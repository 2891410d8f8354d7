"""Reading a table of astrophysical false-positive probabilities (FPP), one for each candidate."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..errors import InputError, expect
from ..tables import Column, Table, name_key, read_table
from ..tables.units import spelled_unit
from ..units import plain_arguments
from .tables import ALL_HOSTS, load_candidates

LARGEST_FPP_BYTES = 20_000_000

_NAME_COLUMNS = ("kepoi_name", "koi_name", "koi")
_VALUE_COLUMNS = ("fpp_prob", "fpp")
_KOI = re.compile(r"(?:KOI|K)?[- ]?(\d{1,5})[.,](\d\d)", re.ASCII | re.IGNORECASE)


@plain_arguments()
@dataclass(frozen=True, repr=False)
class FppTable:
    """The FPP `values` of the catalogue's candidates with these `names`. `read_fpp` makes one."""

    names: tuple[str, ...]
    values: tuple[float, ...]

    def __post_init__(self) -> None:
        known = _catalogue_names().intersection(self.names)
        if not 0 < len(known) == len(self.names) == len(self.values):
            raise InputError("An FPP table needs one value for each of some catalogue candidates.")
        if not all(0 <= value <= 1 for value in self.values):
            raise InputError("Every false-positive probability must lie from 0 to 1.")

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        return f"<FppTable of {len(self):,} candidates>"

    def to_csv(self) -> str:
        """The text that `read_fpp` turns back into exactly this table."""
        rows = (f"{name},{value}\n" for name, value in zip(self.names, self.values, strict=True))
        return f"{_NAME_COLUMNS[0]},{_VALUE_COLUMNS[0]}\n{''.join(rows)}"

    @classmethod
    def from_csv(cls, text: str) -> Self:
        """Read the `text` of `to_csv`. This is quicker than `read_fpp`, and accepts no other."""
        rows = [line.partition(",") for line in text.splitlines()[1:]]
        try:
            return cls(tuple(row[0] for row in rows), tuple(float(row[2]) for row in rows))
        except ValueError:
            raise InputError("This text was not written by FppTable.to_csv.") from None


def read_fpp(data: bytes) -> FppTable:
    """Read a table with the columns `kepoi_name` and `fpp_prob`, in any format of `read_table`.

    It may come straight from the NASA Exoplanet Archive or by way of a spreadsheet. Every KOI's
    value is checked, but only the catalogue's candidates are kept. Blank values are left out.

    Args:
        data: The content of the file.

    Returns:
        The probabilities, to pass to `analyse_kepler`.
    """
    expect(data, bytes, "pass the file's content, as in read_fpp(Path(name).read_bytes())")
    if len(data) > LARGEST_FPP_BYTES:
        raise InputError(
            f"The file is larger than {LARGEST_FPP_BYTES // 10**6} MB; keep only the columns "
            "kepoi_name and fpp_prob."
        )
    table = read_table(data, {name_key(name) for name in _NAME_COLUMNS + _VALUE_COLUMNS})
    names, values = _columns(table)
    kois = np.array([_koi_name(each) for each in names.values.tolist()], dtype=str)
    table, kois = table.take(kois != ""), kois[kois != ""]
    in_percent = spelled_unit(values.unit) == "percent" and not values.has_percent_signs
    numbers = table.numbers(values.name) / (100 if in_percent else 1)
    found: dict[str, tuple[float, int]] = {}
    for row in np.flatnonzero(~np.isnan(numbers)).tolist():
        name, value = str(kois[row]), float(numbers[row])
        if not 0 <= value <= 1:
            raise InputError(
                f"{table.place(row)}, {name}: the probability {value:.15g} is outside 0–1."
            )
        earlier, earlier_row = found.setdefault(name, (value, row))
        if value != earlier:
            raise InputError(
                f"{name} appears twice with different probabilities: {earlier} on "
                f"{table.place(earlier_row).lower()} and {value} on {table.place(row).lower()}."
            )
    matched = sorted(_catalogue_names().intersection(found))
    if not matched:
        raise InputError(
            "No row gives a probability for a candidate in this catalogue, whose names look like "
            f"{load_candidates(ALL_HOSTS).name[0]}."
        )
    return FppTable(tuple(matched), tuple(found[name][0] for name in matched))


def _columns(table: Table) -> list[Column]:
    """That of the names, and that of the values."""
    found, missing = [], []
    for spellings in (_NAME_COLUMNS, _VALUE_COLUMNS):
        for spelling in spellings:
            named = [each for each in table.columns if name_key(each.name) == name_key(spelling)]
            if len(named) > 1:
                raise InputError(f"The file has two columns called {spelling}; keep one.")
            if named:
                found += named
                break
        else:
            missing.append(spellings[0])
    if missing:
        raise InputError(
            f"The file has no column called {' or '.join(missing)}; its header must name both "
            "kepoi_name and fpp_prob."
        )
    return found


def _koi_name(cell: str | float) -> str:
    """As the catalogue spells it, or "" if the cell names no KOI."""
    koi = _KOI.fullmatch(cell.lstrip("'") if isinstance(cell, str) else str(cell))
    return f"K{int(koi[1]):05}.{koi[2]}" if koi else ""


def _catalogue_names() -> set[str]:
    return set(load_candidates(ALL_HOSTS).name.tolist())
