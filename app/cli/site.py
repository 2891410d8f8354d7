"""`occurrence-lab site`."""

import argparse
import io
import os
import shlex
import subprocess
from functools import partial
from pathlib import Path

from occurrence.errors import InputError
from occurrence.presets import load_preset, preset_files, preset_text, presets_in

from ..assignments.assignment import Assignment
from ..assignments.package import is_package, write_package
from ..assignments.scores import RULES
from ..bundle import SITE_RECORD
from ..site.build import build_site
from ..site.folder import files_to_replace, record_of, write_site
from ..site.packs import Files
from .terminal import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", nargs="?", type=Path, metavar="FOLDER", help="a new folder, or an earlier site")
    add("--presets", type=Path, metavar="DIR", help="also offer the preset files in this folder")
    add = parser.add_argument_group("a package for a course system").add_argument
    add("--scorm", type=Path, metavar="FILE.zip", help="write a SCORM 1.2 package")
    add("--lessons", type=int, nargs="+", default=[], metavar="N", help="the lessons to set")
    add("--tour", action="store_true", help="set the tour")
    add("--questions", metavar="PRESET.toml", help="set the questions in this preset file")
    add("--score", choices=RULES, help="what earns an exercise its share (default: first)")
    add("--title", help="default: the titles of what is set")


def run(arguments: argparse.Namespace) -> None:
    folder, package = arguments.folder, arguments.scorm
    if not (folder or package):
        raise InputError("Name a FOLDER for the site, or a package with --scorm FILE.zip.")
    # Refuse before the work, not after.
    assignment = _assignment(arguments)
    if folder:
        files_to_replace(folder)
    presets = _own_presets(arguments.presets) if arguments.presets else {}
    files = build_site(presets, partial(print, flush=True))
    if folder:
        write_site(folder, files)
        size = sum(map(len, files.values())) / 1e6
        print(f"Wrote {len(files)} files ({size:.0f} MB) to {printable(str(folder))}.")
        print("Copy that folder to any web host. To try it here, run this and open its address:")
        print(f"  python -m http.server --bind 127.0.0.1 --directory {printable(_quoted(folder))}")
    if assignment:
        _save_package(assignment, files, package)
        print(f"Wrote {printable(str(package))}. Upload it to your course as a SCORM package.")


def _assignment(arguments: argparse.Namespace) -> Assignment | None:
    package = arguments.scorm
    if not package:
        for option in ("lessons", "tour", "questions", "score", "title"):
            if getattr(arguments, option):
                raise InputError(f"--{option} belongs to a package, so it needs --scorm FILE.zip.")
        return None
    if package.suffix.lower() != ".zip":
        raise InputError(f"A package's name must end in .zip, unlike {package}.")
    if not package.parent.is_dir():
        raise InputError(f"There is no folder {package.parent} in which to write the package.")
    if package.exists() and not is_package(package):
        raise InputError(f"{package} already exists, and is not a package that this command made.")
    preset = preset_text(load_preset(arguments.questions)) if arguments.questions else ""
    rule, title = arguments.score or "first", arguments.title or ""
    return Assignment(tuple(arguments.lessons), arguments.tour, preset, rule, title)


def _save_package(assignment: Assignment, files: Files, path: Path) -> None:
    site, content = files | {SITE_RECORD: record_of(files)}, io.BytesIO()
    for _ in write_package(assignment, site.__getitem__, content):
        pass
    try:
        path.write_bytes(content.getbuffer())
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None


def _own_presets(folder: Path) -> dict[str, bytes]:
    """A site is not built without one of them, since nobody would see a warning once it is up."""
    presets, problems = presets_in(folder)
    if problems:
        raise InputError(" ".join(problems))
    if not presets:
        raise InputError(f"The folder {folder} holds no .toml files.")
    return {path.name: path.read_bytes() for path in preset_files(folder)}


def _quoted(folder: Path) -> str:
    return subprocess.list2cmdline([folder]) if os.name == "nt" else shlex.quote(str(folder))
