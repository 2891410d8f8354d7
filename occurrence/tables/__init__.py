"""Reading users' tables. astropy is imported only for the formats of astronomical archives."""

from .limits import LARGEST_FILE, MOST_ROWS
from .reader import read_table, reading, table_of
from .table import Column, Table, name_key

__all__ = [
    "LARGEST_FILE",
    "MOST_ROWS",
    "Column",
    "Table",
    "name_key",
    "read_table",
    "reading",
    "table_of",
]
