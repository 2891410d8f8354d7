"""Uploads that arrive in pieces. A large file is written to disk, not held in memory."""

import os
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any

from occurrence.errors import InputError
from occurrence.own_survey.sources import NamedFile

from ..session.messages import uploaded_bytes
from .upload_folder import UploadFolder, upload_folder

PIECE = 2**20  # bytes; handling one piece takes the server a few hundredths of a second
LARGEST_KEPT = 300_000
"""A file of up to this many bytes stays in the browser's tab, and so survives a reload."""

_LONGEST_NAME = 100
_MOST_ON_DISK = 1_000_000_000  # bytes, for each server process
_on_disk: "weakref.WeakSet[Arrival]" = weakref.WeakSet()


class Arrival:
    def __init__(self, file: str, name: str, size: int) -> None:
        self.file, self.name, self.size, self.received = file, name, size, 0
        self._content, self._path = b"", ""
        self.parts: tuple[tuple[str, int], ...] = ()
        self._folder: UploadFolder | None = None
        if size > LARGEST_KEPT:
            if size + sum(each.size for each in list(_on_disk)) > _MOST_ON_DISK:
                raise InputError("The server holds too many uploads; try again in a few minutes.")
            try:
                self._folder = upload_folder()
                descriptor, self._path = tempfile.mkstemp(dir=self._folder.path)
            except OSError as error:
                raise _cannot_store(error) from None
            os.close(descriptor)
            _on_disk.add(self)
        self._remove = weakref.finalize(self, _remove, self._path)

    @property
    def named(self) -> NamedFile:
        return NamedFile(self._path or self._content, self.name, self.size, self.parts)

    def divide(self, parts: Any) -> None:
        """Note that this is several files end to end, whose names and sizes are the `parts`."""
        try:
            listed = tuple((str(name)[-_LONGEST_NAME:], int(size)) for name, size in parts)
        except (ValueError, TypeError, OverflowError):
            listed = (("", -1),)
        sizes = [size for _, size in listed]
        if listed and (min(sizes) < 0 or sum(sizes) != self.size):
            raise InputError(f"{self.name} did not arrive whole. Try again.")
        self.parts = listed

    def add(self, piece: bytes) -> None:
        self.received += len(piece)
        if self.received > self.size or (self.size and not piece):
            raise InputError(f"{self.name} did not arrive whole. Try again.")
        if not self._path:
            self._content += piece
            return
        try:
            with Path(self._path).open("ab") as stream:
                stream.write(piece)
        except OSError as error:
            raise _cannot_store(error) from None

    def discard(self) -> None:
        _on_disk.discard(self)
        self._remove()
        self._folder = None


class Arrivals(dict[str, Arrival]):
    """The uploads that are under way, keyed by the role of each `file`, such as "planets"."""

    def __init__(self, limit: int) -> None:
        self._limit = limit

    def receive(self, file: str, name: str, size: str, offset: str, data: str) -> NamedFile | None:
        """Add one piece of an upload. Return the whole file after its last piece, else `None`."""
        name = name[-_LONGEST_NAME:]
        piece = uploaded_bytes(name, size, data, limit=self._limit)
        if offset == "0":
            self.discard(file)
            self[file] = Arrival(file, name, int(size))
        arrival = self.get(file)
        if not arrival or (name, offset) != (arrival.name, str(arrival.received)):
            return None  # a piece of an upload that was cancelled or replaced
        arrival.add(piece)
        return arrival.named if arrival.received == arrival.size else None

    def discard(self, file: str) -> None:
        if arrival := self.pop(file, None):
            arrival.discard()


def _cannot_store(error: OSError) -> InputError:
    return InputError(f"The server could not store the file ({error.strerror}).")


def _remove(path: str) -> None:
    with suppress(OSError):
        if path:
            Path(path).unlink()
