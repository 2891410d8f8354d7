"""A site and an assignment, as the ZIP file that a course system takes."""

import base64
import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from ..bundle import SITE_RECORD
from ..session.rendering import templates
from .assignment import Assignment

# A package shows no screen before it knows the student, and a course system does not work offline.
_LEFT_OUT = ("screens/", "offline.js", ".nojekyll")
_IDENTIFIER = "occurrence-lab-"

Reader = Callable[[str], bytes]
"""Gives one of a site's files, by its path."""


def write_package(assignment: Assignment, read: Reader, target: io.BytesIO) -> Iterator[float]:
    """Yields the share that is done after each file."""
    names = [
        name for name in json.loads(read(SITE_RECORD))["files"] if not name.startswith(_LEFT_OUT)
    ]
    checksum = zlib.crc32(repr(assignment).encode(errors="replace"))
    manifest = templates.get_template("assignment/imsmanifest.xml").render(
        identifier=f"{_IDENTIFIER}{checksum:08x}", title=assignment.heading, files=names
    )
    setting = templates.get_template("assignment/setting.html").render(assignment=assignment)
    with zipfile.ZipFile(target, "w") as archive:
        archive.writestr("imsmanifest.xml", manifest)
        for done, name in enumerate(names, start=1):
            content = read(name)
            if name == "index.html":
                content = content.replace(b"</head>", f"{setting}\n</head>".encode())
            squeezed = name.endswith((".bin", ".woff2"))
            archive.writestr(
                name, content, zipfile.ZIP_STORED if squeezed else zipfile.ZIP_DEFLATED
            )
            yield done / len(names)


def is_package(path: Path) -> bool:
    with suppress(OSError, KeyError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return _IDENTIFIER.encode() in archive.read("imsmanifest.xml")
    return False


def package_job(assignment: Assignment, read: Reader) -> Iterator[float | str]:
    """The shares that are done, and then the file in Base64."""
    yield from write_package(assignment, read, target := io.BytesIO())
    yield base64.b64encode(target.getbuffer()).decode()
