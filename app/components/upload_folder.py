"""The temporary folder for a process's large uploads, and clearing those of dead processes.

A process holds a lock in its folder, which the system releases however the process ends.
"""

import os
import shutil
import sys
import tempfile
import threading
import weakref
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

_PREFIX, _LOCK = "occurrence-lab-uploads-", "in-use"
_folders: "weakref.WeakSet[UploadFolder]" = weakref.WeakSet()
_making = threading.Lock()


class UploadFolder:
    """Readable only by the server's user. It is deleted once nothing refers to it."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix=_PREFIX))
        # The lock gets its name only once it is held, so that nobody clears a folder this new.
        lock = (self.path / (_LOCK if sys.platform == "win32" else "new")).open("wb")
        weakref.finalize(self, _remove, self.path, lock)
        if sys.platform != "win32":
            with suppress(ImportError, OSError):  # Pyodide has no locks, and no other processes
                _take(lock)
                Path(lock.name).rename(self.path / _LOCK)


def upload_folder() -> UploadFolder:
    with _making:
        for folder in list(_folders):
            if folder.path.is_dir() and folder.path.parent == Path(tempfile.gettempdir()):
                return folder
        clear_abandoned_uploads()
        _folders.add(folder := UploadFolder())
        return folder


def clear_abandoned_uploads() -> None:
    for path in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(ImportError, OSError):
            if sys.platform == "win32":
                (path / _LOCK).unlink()  # refused while any process has it open
            elif path.lstat().st_uid == os.getuid():
                with (path / _LOCK).open("r+b") as lock:
                    _take(lock)
            else:
                continue
            shutil.rmtree(path)


def _take(lock: BinaryIO) -> None:
    """Raises an `OSError` if it is held."""
    import fcntl

    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _remove(path: Path, lock: BinaryIO) -> None:
    lock.close()
    shutil.rmtree(path, ignore_errors=True)
