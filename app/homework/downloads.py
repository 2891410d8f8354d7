"""What a course system's "download all submissions" gives: a zip, with its own file names."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from occurrence.errors import InputError

from ..text.own_text import one_line

LARGEST_ZIP = 20_000_000
_MOODLE = re.compile(r"([^/\\]{1,200})_(\d+)_assignsubmission_")
_CANVAS = re.compile(r"(?:^|[/\\])[^/\\_]+_(?:LATE_|late_)?(\d+)_\d+_[^/\\]+(?:\.zip/.*)?$")
# The other methods have no limit on what one read may expand to.
_USUAL_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Sender:
    """Whose account uploaded a file. Moodle's `number` holds only within one assignment."""

    system: str
    number: str
    name: str = ""

    @classmethod
    def of(cls, path: str) -> "Sender | None":
        if found := _MOODLE.search(path[-1000:]):
            return cls("Moodle", found[2], one_line(found[1]))
        if found := _CANVAS.search(path[-1000:]):
            return cls("Canvas", found[1])
        return None

    def differs_from(self, other: "Sender") -> bool:
        return (self.system, self.number) != (other.system, other.number)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_stray(name: str) -> bool:
    """True for what lies among hand-ins without being one: hidden files, and gradebooks."""
    return name.startswith(".") or name.lower().endswith(".csv")


def members(content: bytes, *, most: int, largest: int) -> Iterator[tuple[str, bytes | None]]:
    """The path of each file in a zip, with up to `largest` + 1 of its bytes if it can be read."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _ZIP_ERRORS:
        raise InputError("It is not a whole zip file. Download it again.") from None
    files = [
        each
        for each in archive.infolist()
        if not (each.filename.endswith("/") or is_stray(each.filename.rpartition("/")[2]))
    ]
    if not 0 < len(files) <= most:
        raise InputError(f"It holds {len(files):,} files, and from 1 to {most} can be marked.")
    for each in files:
        yield each.filename, _start_of(archive, each, largest + 1)


def _start_of(archive: zipfile.ZipFile, member: zipfile.ZipInfo, size: int) -> bytes | None:
    if member.compress_type not in _USUAL_METHODS:
        return None
    try:
        with archive.open(member) as file:
            return file.read(size)
    except _ZIP_ERRORS:
        return None
