"""`occurrence-lab site`."""

import argparse
import os
import shlex
import subprocess
from functools import partial
from pathlib import Path

from occurrence.errors import InputError
from occurrence.presets import preset_files, presets_in

from ..site.folder import files_to_replace, write_site
from .terminal import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="a new folder, or an earlier site to replace")
    add("--presets", type=Path, metavar="DIR", help="also offer the preset files in this folder")


def run(arguments: argparse.Namespace) -> None:
    from ..site.build import build_site  # a refusal need not wait for Panel

    folder = arguments.folder
    files_to_replace(folder)  # refuse before the work, not after
    presets = _own_presets(arguments.presets) if arguments.presets else {}
    files = build_site(presets, partial(print, flush=True))
    write_site(folder, files)
    size = sum(map(len, files.values())) / 1e6
    print(f"Wrote {len(files)} files ({size:.0f} MB) to {printable(str(folder))}.")
    print("Copy that folder to any web host. To try it here, run this and open its address:")
    print(f"  python -m http.server --bind 127.0.0.1 --directory {printable(_quoted(folder))}")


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
