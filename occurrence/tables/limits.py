"""How large a table may be."""

from ..errors import InputError

LARGEST_FILE = 50_000_000
LARGEST_UNPACKED = 400_000_000
MOST_ROWS = 1_000_000
CELLS_AT_A_TIME = 150_000

_MOST_COLUMNS, _MOST_CELLS = 2000, 30_000_000


def check_size(rows: int, columns: int = 1) -> None:
    """Raise an `InputError` if a table of `rows` by `columns` is too large to read."""
    if rows > MOST_ROWS:
        raise InputError(f"The table has more than the limit of {MOST_ROWS:,} rows.")
    if columns > _MOST_COLUMNS or rows * columns > _MOST_CELLS:
        raise InputError(f"The table has too many columns ({columns:,}); keep those that you need.")
