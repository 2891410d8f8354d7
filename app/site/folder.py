"""Writing a site into a folder, without touching anything that is someone else's."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from occurrence.errors import InputError

from ..bundle import SITE_RECORD
from ..session.messages import json_object
from .packs import Files


def files_to_replace(folder: Path) -> set[Path]:
    """The files of the site in `folder`. A folder that holds files but no site is refused."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return set()
    record = (
        json_object((folder / SITE_RECORD).read_bytes())
        if (folder / SITE_RECORD).is_file()
        else None
    )
    if not (record and isinstance(listed := record.get("files"), list)):
        raise InputError(
            f"{folder} already exists, and is not a site that this command made. "
            "Name a new folder, or an empty one."
        )
    present = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {present[name] for name in map(str, listed) if name in present}


def write_site(folder: Path, files: Files) -> None:
    """Files that others have added to an earlier site, such as a CNAME, are left alone."""
    outdated = files_to_replace(folder) - {folder / name for name in files}
    try:
        # The record comes first and the page last, so a build that is cut short can be repeated.
        _record(folder, [*files, *(path.relative_to(folder).as_posix() for path in outdated)])
        for name in sorted(files, key=lambda name: name == "index.html"):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(files[name])
        for path in outdated:
            path.unlink()
            with suppress(OSError):  # a folder that is not empty stays
                for parent in path.relative_to(folder).parents[:-1]:
                    (folder / parent).rmdir()
        _record(folder, files)
    except OSError as error:
        raise InputError(f"The site cannot be written to {folder}: {error.strerror}.") from None


def record_of(names: Iterable[str]) -> bytes:
    return json.dumps({"files": sorted(names)}, indent=0).encode()


def _record(folder: Path, names: Iterable[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / SITE_RECORD).write_bytes(record_of(names))
