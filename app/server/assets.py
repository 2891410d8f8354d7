"""Every file that a page loads, compressed once and served from memory under one version."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

import panel as pn
from bokeh.settings import settings

from .. import bundle

# Windows takes these from its registry, where they are often wrong, and modules then refuse to run.
TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml", "woff2": "font/woff2"}


@cache
def libraries() -> dict[str, bytes]:
    panel, old = Path(pn.__file__).with_name("dist"), pn.__version__.startswith("1.9.")
    return bundle.libraries(settings.bokehjs_path(), panel, with_tables=old)


@cache
def assets() -> dict[str, bytes]:
    return libraries() | bundle.assets()


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(assets()[name], compresslevel=6)


@cache
def assets_version() -> str:
    """A version that changes whenever any asset does, so that browsers can cache them for ever."""
    return hashlib.sha256(b"".join(assets().values())).hexdigest()[:12]
