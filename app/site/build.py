"""Every file of a site. Each name but the page's and the service worker's holds a content hash."""

import hashlib
import json
import re
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, get_args
from urllib.parse import urlencode

from .. import bundle
from ..session.links import read_query
from ..session.rendering import templates
from ..session.widgets import Kind
from .licences import licences
from .packs import Files, files_in, pack, squeeze
from .parts import Parts, fetch_parts
from .runtime import Runtime, prepare_runtime

_PAGE = Path(__file__).with_name("page")


def build_site(presets: Mapping[str, bytes], tell: Callable[[str], None]) -> Files:
    """`presets` are the teacher's own files, by name. `tell` is given a line for each step."""
    parts = fetch_parts(tell)
    tell("Compiling the app and drawing its first screens (about a minute)")
    with tempfile.TemporaryDirectory() as work:
        runtime = prepare_runtime(parts, presets, Path(work))

    scripts = bundle.libraries(parts.wheels / "bokeh/server/static", parts.wheels / "panel/dist")
    downloads = {"bokeh": pack({"bokeh.js": scripts.pop("bokeh.js")}), "panel": pack(scripts)}
    downloads |= runtime.at_start | runtime.on_demand
    paths = {name: f"packs/{name}-{_hash(each)}.bin" for name, each in downloads.items()}
    assets = _assets(parts, runtime)
    folder = f"assets-{_hash(repr(sorted(assets.items())).encode())}"
    links, screens = _first_screens(runtime.screens)
    files = {f"{folder}/{name}": content for name, content in assets.items()}
    small = sorted(files)
    files |= {paths[name]: content for name, content in downloads.items()} | screens
    build = _hash(repr((sorted(files), links)).encode())
    manifest = {
        "build": build,
        "policy": bundle.POLICY,
        "packs": {name: {"url": paths[name], "size": len(downloads[name])} for name in paths},
        "onDemand": list(runtime.on_demand),
        "panelScripts": list(scripts),
        "panelFiles": f"{folder}/panel/",
        "screens": links,
    }
    page = templates.get_template("site.html").render(
        assets=folder, modules=_imported_by("js/start.js", assets), manifest=manifest
    )
    listed = json.dumps({"name": build, "small": small, "all": sorted(files)})
    return files | {
        "index.html": page.encode(),
        "offline.js": f"const BUILD = {listed};\n".encode() + (_PAGE / "offline.js").read_bytes(),
        "licences.txt": licences(parts).encode(),
        ".nojekyll": b"",  # GitHub Pages then serves the files as they are
    }


def _assets(parts: Parts, runtime: Runtime) -> Files:
    assets = bundle.assets() | files_in(_PAGE, "js/")
    del assets["js/offline.js"]
    assets |= {
        f"js/widget-{kind}.js": bundle.widget_script(kind).encode() for kind in get_args(Kind)
    }
    for sheet in re.findall(r'"panel/([\w./-]+\.css)', runtime.document):
        assets[f"panel/{sheet}"] = (parts.wheels / "panel/dist" / sheet).read_bytes()
    return assets


def _first_screens(by_link: Mapping[str, Any]) -> tuple[dict[str, str], Files]:
    """The file for each link, with its keys in order, and those files."""
    links: dict[str, str] = {}
    files: Files = {}
    for link, screens in by_link.items():
        if screens:
            content = squeeze(json.dumps(screens, separators=(",", ":")).encode())
            files[path := f"screens/{_hash(content)}.bin"] = content
            # A reload comes with the link that the page has put in the address bar.
            for same in (link, screens[0]["reply"]["link"]):
                links.setdefault(urlencode(sorted(read_query(same).items())), path)
    return links, {path: files[path] for path in links.values()}


def _imported_by(script: str, assets: Files) -> list[str]:
    """The modules for the browser to fetch all at once, not one import after another."""
    found = [script]
    for name in found:
        imports = re.findall(r'^import .*"\./(.+)";', assets[name].decode(), re.MULTILINE)
        found += [f"js/{each}" for each in imports if f"js/{each}" not in found]
    return found


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]
