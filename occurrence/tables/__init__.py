"""The one reader of users' tables. It imports astropy only for the archives' formats."""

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
