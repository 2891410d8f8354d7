"""The app's own scripts, styles and fonts, as a server or a notebook hands them to a browser."""

import base64
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from .lessons.terms import meanings_script
from .plots.palette import Colour

# Nothing may come from another host, and no markup can bring its own script. Panel loads each
# component from a blob, through a loader that needs WebAssembly and one inline script.
POLICY = (
    "default-src 'self'; script-src 'self' blob: 'wasm-unsafe-eval' 'nonce-{nonce}'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; connect-src 'self' blob:; "
    "base-uri 'none'; form-action 'none'"
)
SITE_RECORD = "occurrence-lab-site.json"
"""The file that marks a folder as a site, and lists its files."""

_STATIC = files(__package__) / "static"


def folder(name: str) -> dict[str, bytes]:
    """The files of one of the static folders, in order of their names."""
    inside = sorted((_STATIC / name).iterdir(), key=lambda file: file.name)
    return {file.name: file.read_bytes() for file in inside}


def modules() -> dict[str, bytes]:
    """The page's scripts, one of which is made from the glossary."""
    idiomorph = folder("idiomorph")["idiomorph-0.8.0.min.js"] + b"\nexport { Idiomorph };"
    return {**folder("js"), "idiomorph.js": idiomorph, "meanings.js": meanings_script().encode()}


def styles() -> str:
    light = "".join(f"{colour.variable}:{colour.light};" for colour in Colour)
    dark = "".join(f"{colour.variable}:{colour.dark};" for colour in Colour)
    # Bokeh gives a widget's wrapper variables of its own, some with the same names.
    inherited = "".join(f"{colour.variable}:inherit;" for colour in Colour)
    palette = (
        f"[data-slot]>*{{{inherited}}}"
        f":root,:host,.on-paper{{{light}}}"
        f".night{{{dark}}}"
        f"@media screen{{:root[data-theme=dark],:host([data-theme=dark]){{{dark}}}}}"
    )
    return "\n".join([palette, *(sheet.decode() for sheet in folder("css").values())])


def assets() -> dict[str, bytes]:
    """The app's own files, by their addresses beside a web page."""
    contents = {"app.css": styles().encode()}
    contents |= {f"js/{name}": script for name, script in modules().items()}
    for kind in ("fonts", "images"):
        contents |= {f"{kind}/{name}": data for name, data in folder(kind).items()}
    return contents


def libraries(bokeh: Path, panel: Path, *, with_tables: bool = False) -> dict[str, bytes]:
    """Bokeh's and Panel's scripts from their static folders, in the order in which they run."""
    loader = next((panel / "bundled/reactiveesm").iterdir()) / "dist/es-module-shims.min.js"
    names = ["bokeh", "bokeh-widgets", *["bokeh-tables"] * with_tables]
    scripts = {
        "es-module-shims.js": loader,
        **{f"{name}.js": bokeh / "js" / f"{name}.min.js" for name in names},
        "panel.js": panel / "panel.min.js",
    }
    return {name: script.read_bytes() for name, script in scripts.items()}


def frame_script() -> str:
    return folder("components")["frame.js"].decode()


def widget_script(name: str) -> str:
    scripts = folder("components")
    return (scripts["widget.js"] + scripts[f"{name}.js"]).decode()


@cache
def portable_files() -> dict[str, object]:
    """The contents of every file that a page needs.

    In a notebook or another app's web page there is no URL from which to load them.
    """
    fonts = folder("fonts")

    def inline(found: re.Match[str]) -> str:
        return f"url(data:font/woff2;base64,{base64.b64encode(fonts[found[1]]).decode()})"

    return {
        "modules": {name: script.decode() for name, script in modules().items()},
        "styles": re.sub(r"url\(fonts/([\w.-]+)\)", inline, styles()),
    }
