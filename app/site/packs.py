"""Many files as one download. page/packs.js reads it.

A pack is gzipped, since a plain host may compress nothing. Inside is a line of JSON that gives each
file's name and size, and then the files. Python's `zipfile` takes far longer to unpack as much.
"""

import gzip
import json
from collections.abc import Mapping
from pathlib import Path

Files = dict[str, bytes]


def pack(files: Mapping[str, bytes]) -> bytes:
    names = sorted(files)
    index = json.dumps([(name, len(files[name])) for name in names]).encode()
    return squeeze(b"".join([index, b"\n", *(files[name] for name in names)]))


def squeeze(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)  # the same content keeps its name from build to build


def files_in(folder: Path, prefix: str = "") -> Files:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def module_name(path: str) -> str:
    """The module in the file at this relative `path`, or "" if it is not one."""
    if not path.endswith((".py", ".pyc", ".so")):
        return ""
    *folders, name = path.split("/")
    return ".".join([*folders, name.partition(".")[0]]).removesuffix(".__init__")
