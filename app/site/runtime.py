"""Python for the browser: Pyodide, the libraries and the app, in packs."""

import io
import json
import shutil
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from .packs import Files, files_in, module_name, pack, squeeze
from .parts import Parts, run

_SITE_PACKAGES = "lib/python3.14/site-packages/"
_KEPLER = "occurrence/kepler/data/"
# The page has these already, and Python reads only the widgets' scripts.
_PAGE_ONLY = (
    *(f"occurrence_app/static/{name}/" for name in ("css", "fonts", "idiomorph", "js")),
    *(f"occurrence_app/site/{name}/" for name in ("node", "page", "pins")),
)


@dataclass(frozen=True)
class Runtime:
    """`at_start` and `on_demand` are downloads by name, and `screens` are by link."""

    at_start: Files
    on_demand: Files
    screens: dict[str, Any]
    document: str


def prepare_runtime(parts: Parts, presets: Mapping[str, bytes], work: Path) -> Runtime:
    """`presets` are the teacher's files, and `work` is an empty folder."""
    _stage(presets, work)
    run("Node", ["node", Path(__file__).with_name("node") / "build.mjs", parts.folder], work)
    pyodide, out = parts.node_modules / "pyodide", work / "out"
    packages, stdlib = files_in(out / "packages"), files_in(out / "stdlib")
    in_use = {module_name(path) for path in (*packages, *stdlib)}
    kepler = {path: packages.pop(path) for path in list(packages) if path.startswith(_KEPLER)}
    spare = {
        path: content
        for path, content in _sources(pyodide / "python_stdlib.zip", parts.wheels).items()
        if module_name(path) not in in_use
    }
    on_demand = {"kepler": kepler, "spare": spare}
    modules = {name: sorted({*map(module_name, each)} - {""}) for name, each in on_demand.items()}
    python = files_in(work / "built", "built/") | {
        "built/on-demand.json": json.dumps(modules).encode(),
        **{
            _SITE_PACKAGES + path: content
            for path, content in packages.items()
            if not path.startswith(_PAGE_ONLY)
        },
    }
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    core = {
        "pyodide.js": (out / "pyodide.mjs").read_bytes(),
        "lock.json": json.dumps(lock).encode(),
        "stdlib.zip": _uncompressed_zip(stdlib),
    }
    return Runtime(
        {
            "pyodide": pack(core),
            "wasm": squeeze((pyodide / "pyodide.asm.wasm").read_bytes()),
            "python": pack(python),
        },
        {name: pack(each) for name, each in on_demand.items()},
        json.loads((out / "screens.json").read_bytes()),
        (out / "document.json").read_text(),
    )


def _stage(presets: Mapping[str, bytes], work: Path) -> None:
    for package in ("occurrence", "occurrence_app", "occurrence_presets"):
        source = str(files(package))
        shutil.copytree(source, work / "own" / package, ignore=shutil.ignore_patterns("__pyc*"))
    for folder in ("out", "built/templates", "built/presets"):
        (work / folder).mkdir(parents=True)
    (work / "built/figures.json").write_text("{}")
    for name, content in presets.items():
        (work / "built/presets" / name).write_bytes(content)


def _sources(stdlib: Path, wheels: Path) -> Files:
    """Every module that a library might yet import, apart from the libraries' own tests."""
    with zipfile.ZipFile(stdlib) as archive:
        sources = {path: archive.read(path) for path in archive.namelist() if module_name(path)}
    for file in (*wheels.rglob("*.py"), *wheels.rglob("*.so")):
        if "tests" not in (path := file.relative_to(wheels)).parts:
            sources[path.as_posix()] = file.read_bytes()
    return sources


def _uncompressed_zip(contents: Files) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for path in sorted(contents):
            archive.writestr(zipfile.ZipInfo(path), contents[path])
    return buffer.getvalue()
