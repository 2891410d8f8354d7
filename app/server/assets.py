"""Every file that a page loads, compressed once and served from memory under one version."""

import gzip
import hashlib
from functools import cache
from importlib.resources import files

import panel as pn
from bokeh.settings import settings

from .. import bundle

# Windows takes these from its registry, where they are often wrong, and modules then refuse to run.
TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml", "woff2": "font/woff2"}


@cache
def libraries() -> dict[str, bytes]:
    """Bokeh's and Panel's scripts, in the order in which they must run."""
    bokeh, panel = settings.bokehjs_path() / "js", files("panel") / "dist"
    loader = next((panel / "bundled/reactiveesm").iterdir()) / "dist/es-module-shims.min.js"
    tables = ["bokeh-tables"] if pn.__version__.startswith("1.9.") else []
    scripts = {
        "es-module-shims.js": loader,
        **{f"{name}.js": bokeh / f"{name}.min.js" for name in ("bokeh", "bokeh-widgets", *tables)},
        "panel.js": panel / "panel.min.js",
    }
    return {name: script.read_bytes() for name, script in scripts.items()}


@cache
def assets() -> dict[str, bytes]:
    contents = {**libraries(), "app.css": bundle.styles().encode()}
    contents |= {f"js/{name}": data for name, data in bundle.modules().items()}
    for folder in ("fonts", "images"):
        contents |= {f"{folder}/{name}": data for name, data in bundle.folder(folder).items()}
    return contents


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(assets()[name], compresslevel=6)


@cache
def assets_version() -> str:
    """A version that changes whenever any asset does, so that browsers can cache them for ever."""
    return hashlib.sha256(b"".join(assets().values())).hexdigest()[:12]
