"""What the site's start is compared with: bare Pyodide with NumPy, and whole packages."""

import shutil
import zipfile
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from occurrence_app.site.parts import fetch_parts

FLOOR, WHOLE_PACKAGES = "floor.html", "whole/"

# The wheels that `panel convert` fetches leave out these folders of scripts.
_SCRIPTS = ("bokeh/server/static/", "panel/dist/bundled/", "panel/node_modules/")
_FLOOR_PAGE = """<!doctype html><html data-starting><link rel="icon" href="data:,"><script>
new Worker("floor.js", { type: "module" }).onmessage = () =>
  document.documentElement.removeAttribute("data-starting");
</script>"""
_FLOOR_WORKER = """import {{ loadWith }} from "./{loader}";
(await loadWith(["numpy"])).pyimport("numpy");
postMessage("ready");"""


def add_baselines(root: Path, site: Path) -> None:
    """Write both into `root`, which must be the top of a host. `site` is a built site."""
    parts = fetch_parts(print)
    stock = Path(shutil.copytree(parts.node_modules / "pyodide", root / "stock"))
    wheels = [pair for pair in _files(parts.wheels) if _is_shipped(pair[0])]
    _zip(stock / "numpy.zip", (pair for pair in wheels if pair[0].startswith("numpy")))
    _zip(stock / "libraries.zip", (pair for pair in wheels if not pair[0].startswith("numpy")))
    own = ("occurrence", "occurrence_app", "occurrence_presets")
    _zip(stock / "app.zip", (pair for name in own for pair in _files(Path(str(files(name))), name)))

    (loader,) = Path(shutil.copytree(site, root / WHOLE_PACKAGES)).glob("assets-*/js/python.js")
    shutil.copyfile(Path(__file__).with_name("stock_pyodide.js"), loader)
    (root / FLOOR).write_text(_FLOOR_PAGE)
    (root / "floor.js").write_text(_FLOOR_WORKER.format(loader=loader.relative_to(root).as_posix()))


def _files(folder: Path, prefix: str = ".") -> list[tuple[str, Path]]:
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return [((prefix / path.relative_to(folder)).as_posix(), path) for path in found]


def _is_shipped(name: str) -> bool:
    unused = name.startswith((*_SCRIPTS, "share/")) or "/tests/" in name
    return not unused and not (name.startswith("panel/dist/") and not name.endswith(".css"))


def _zip(target: Path, contents: Iterable[tuple[str, Path]]) -> None:
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, path in contents:
            archive.write(path, name)
