"""Why the rooms' file cannot be used, in words that name the cause and its cure."""

import errno
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from .store import FOLDER_VARIABLE

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_LEAST_ROOM = 100_000  # bytes; with less, SQLite can report a full disk as an I/O error


def is_full(error: Exception, path: Path) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    with suppress(OSError):
        if _code(error) in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
            return shutil.disk_usage(path.parent).free < _LEAST_ROOM
    return _code(error) == sqlite3.SQLITE_FULL


def in_words(error: Exception, path: Path) -> str:
    """Phones show this too, so it does not give the file's folder."""
    reason = getattr(error, "strerror", None) or error
    if is_full(error, path):
        cause = "its disk is full. Voting goes on as soon as some space is freed"
    elif _code(error) in _DAMAGED or isinstance(error, ValueError):
        cause = (
            f"its file {path.name} is damaged. Whoever runs it can stop it, move that file away "
            "and start it again. The server's log says where the file is"
        )
    elif _code(error) == sqlite3.SQLITE_BUSY:
        cause = f"another program has locked its file {path.name}"
    elif _code(error) == sqlite3.SQLITE_IOERR:
        cause = "its disk refuses to read or write. It may be over a quota, unplugged or failing"
    elif isinstance(error, OSError) or _code(error) in (
        sqlite3.SQLITE_READONLY,
        sqlite3.SQLITE_CANTOPEN,
    ):
        cause = f"{reason}. Whoever runs it can set {FOLDER_VARIABLE} to a writable folder"
    else:
        cause = str(reason)
    return f"The server cannot store votes: {cause}."


def _code(error: Exception) -> int:
    """SQLite's primary result code, or 0 for any other error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
